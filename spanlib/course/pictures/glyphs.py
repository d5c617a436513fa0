"""How one code point is drawn in its cell of a ruler."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

NARROWEST = 13  # pixels
_BROAD, _WIDE, _SMALL_LETTER = 19, 20, 6
_BROAD_SCRIPTS = range(0x600, 0x1D00)  # Arabic, Devanagari and others that are seldom monospaced

_NAMES = {
    "\t": "TAB",
    "\n": "LF",
    "\x0b": "VT",
    "\x0c": "FF",
    "\r": "CR",
    "\x85": "NEL",
    "\xa0": "NBSP",
    "\xad": "SHY",
    "\u200b": "ZWSP",
    "\u200c": "ZWNJ",
    "\u200d": "ZWJ",
    "\u2028": "LS",
    "\u2029": "PS",
    "\ufe0e": "VS15",
    "\ufe0f": "VS16",
    "\ufeff": "BOM",
}
_FILLER_WORDS = {"ACCENT", "ABOVE", "BELOW"}


class Glyph(NamedTuple):
    shape: str
    name: str
    width: int  # the least room, in pixels, that it can be read in


@lru_cache(maxsize=4096)
def glyph(char: str) -> Glyph:
    """A visible character stands for itself. Any other gets a short name."""
    shape, name = _shape_and_name(char)
    for_name = _SMALL_LETTER * (len(name) + 1)  # with one letter's room as a margin
    return Glyph(shape, name, max(NARROWEST, for_name, *map(_width, shape)))


def _width(char: str) -> int:
    if ord(char) > 0xFFFF or unicodedata.east_asian_width(char) in "WF":
        return _WIDE
    return _BROAD if ord(char) in _BROAD_SCRIPTS else NARROWEST


def _shape_and_name(char: str) -> tuple[str, str]:
    category, number = unicodedata.category(char), f"{ord(char):04X}"
    if char == " ":
        return "␣", ""
    if char in _NAMES:
        return "", _NAMES[char]
    if category == "Cs":
        return "½", number
    if category.startswith("M"):
        words = [w for w in unicodedata.name(char, number).split() if w not in _FILLER_WORDS]
        return "◌" + char, words[-1].lower()[:9]
    # An unassigned code point may be an emoji newer than this Python, so the font gets a try.
    if category[0] in "CZ" and category != "Cn":
        return "", number
    return char, ""
