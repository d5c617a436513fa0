"""The changed copies of a text on which a producer may have counted, each with its map back."""

import codecs
import html
import re
import unicodedata
from collections.abc import Callable
from functools import cached_property, partial
from typing import Literal

from spanlib.mapping import OffsetMap
from spanlib.normalization import Step, normalize
from spanlib.spans import Span, SpanError, Unit
from spanlib.units import Offsets

_ENTITY = re.compile(r"&#?\w{1,32};")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_MARKDOWN = re.compile(r"\*\w|\]\(|`|^#+ ", re.MULTILINE)
_HYPHEN = re.compile(r"[-\u2010\u00ad][ \t]*\r?\n[ \t]*|\u00ad")
#: Any wrong span sets the parsers going, so a text with more tags or marks than this is spared.
_MAX_MARKUP = 5000
#: Up to this length, decoding the start of a text is the quickest way to convert an offset.
_SHORT = 2000
_CODECS = {
    "utf16": (codecs.utf_16_le_encode, codecs.utf_16_le_decode, 2),
    "utf8": (codecs.utf_8_encode, codecs.utf_8_decode, 1),
}

#: The changed text and its map, or None when the change moves no offset in this text.
ChangedText = tuple[str, OffsetMap] | None
TextChange = Callable[[str], ChangedText]


def replacing(pattern: str | re.Pattern[str], new: str | Callable[[str], str]) -> TextChange:
    compiled = re.compile(pattern)

    def change(text: str) -> ChangedText:
        changes = []

        def replacement(match: re.Match[str]) -> str:
            result = new if isinstance(new, str) else new(match[0])
            if result != match[0]:
                changes.append((*match.span(), len(result)))
            return result

        copy = compiled.sub(replacement, text)
        return (copy, OffsetMap(len(text), changes)) if changes else None

    return change


def _normalizing(step: Step, moves_offsets: Callable[[str], object]) -> TextChange:
    def change(text: str) -> ChangedText:
        if not moves_offsets(text):
            return None
        try:
            copy = normalize(text, step)
        except (SpanError, ModuleNotFoundError):
            return None  # the parser refuses it or, in a browser, is not loaded
        return copy.text, copy.map

    return change


def in_form(step: Step) -> TextChange:
    form: Literal["NFC", "NFD"] = "NFC" if step == "nfc" else "NFD"
    return _normalizing(step, lambda text: not unicodedata.is_normalized(form, text))


def in_case(step: Step) -> TextChange:
    convert = str.lower if step == "lower" else str.casefold

    def size(text: str) -> tuple[int, int]:
        return len(text), len(text.encode("utf-8", "surrogatepass"))

    def moves_offsets(text: str) -> bool:
        return not text.isascii() and any(size(convert(c)) != size(c) for c in set(text))

    return _normalizing(step, moves_offsets)


#: Libraries differ in which quotation marks they escape, and in how they write an apostrophe.
ESCAPINGS = (
    replacing("[&<>]", html.escape),
    replacing('[&<>"]', html.escape),
    replacing("[&<>\"']", html.escape),
    replacing("[&<>\"']", lambda char: "&#39;" if char == "'" else html.escape(char)),
)
decoding = replacing(_ENTITY, html.unescape)
decoded = partial(_ENTITY.sub, lambda entity: html.unescape(entity[0]))
untagged = partial(_TAG.sub, "")
unhyphenated = partial(_HYPHEN.sub, "")


def _is_html(text: str) -> bool:
    return 0 < len(_TAG.findall(text)) <= _MAX_MARKUP


def _is_markdown(text: str) -> bool:
    return bool(_MARKDOWN.search(text)) and sum(map(text.count, "*_`[<")) <= _MAX_MARKUP


def _markdown_nodes(text: str) -> ChangedText:
    """The text nodes of rendered Markdown, which is what BeautifulSoup's get_text gives."""
    if not _is_markdown(text):
        return None
    try:
        from spanlib._internal.normalization import from_markdown

        return from_markdown.text_of(text, laid_out=False)
    except (SpanError, ModuleNotFoundError):
        return None


#: A parser also decodes entities and drops scripts, where a regular expression only takes tags.
MARKUP = (
    replacing(_TAG, ""),
    _normalizing("text-nodes", _is_html),
    _normalizing("html", _is_html),
    _markdown_nodes,
    _normalizing("markdown", _is_markdown),
)
HYPHENS = (replacing("\u00ad", ""), _normalizing("hyphens", _HYPHEN.search))

# Before Unicode 15.1 a virama ended its grapheme, as an accent does. doccano still counts so.
_VIRAMAS = "".join(c for c in map(chr, range(0x900, 0x1C00)) if unicodedata.combining(c) == 9)
without_conjuncts = replacing(f"[{_VIRAMAS}]", "\u0300")


class Copy:
    """A text, or a changed copy of it. It remembers its work, since many conventions share it."""

    def __init__(self, text: str, to_stored: OffsetMap | None = None) -> None:
        self.text = text
        self._ascii = text.isascii()
        self._map = to_stored
        self._copies: dict[TextChange, Copy | None] = {}

    @cached_property
    def offsets(self) -> Offsets:
        return Offsets(self.text)

    def changed(self, change: TextChange) -> "Copy":
        """This copy after one more change: itself, if that moves nothing."""
        if change not in self._copies:
            self._copies[change] = None
            if result := change(self.text):
                text, step = result
                self._copies[change] = Copy(text, self._map.then(step) if self._map else step)
        return self._copies[change] or self

    def index(self, offset: int, unit: Unit) -> int | None:
        """An offset as an index into this copy."""
        if unit == "codepoint" or (self._ascii and unit != "grapheme"):
            return offset if 0 <= offset <= len(self.text) else None
        try:
            if unit == "grapheme" or len(self.text) > _SHORT:
                return self.offsets.convert(offset, unit, "codepoint")
            encode, decode, width = _CODECS[unit]
            encoded = encode(self.text[:offset], "surrogatepass")[0]
            before = decode(encoded[: offset * width], "surrogatepass", True)[0]
        except (SpanError, UnicodeDecodeError):
            return None  # it falls inside a character, or outside the text
        is_edge = 0 <= offset * width <= len(encoded) and self.text.startswith(before)
        return len(before) if is_edge else None

    def from_stored(self, index: int, unit: Unit) -> int:
        """The offset into this copy of the stored text's character at an index."""
        if self._map:
            index = self._map.to_target(index, min(index + 1, self._map.source_length)).start
        if unit == "codepoint" or (self._ascii and unit != "grapheme"):
            return index
        if unit in _CODECS and len(self.text) <= _SHORT:
            encode, _, width = _CODECS[unit]
            return len(encode(self.text[:index], "surrogatepass")[0]) // width
        return self.offsets.convert(index, "codepoint", unit, rounding="down")

    def to_stored(self, start: int, end: int | None, unit: Unit) -> Span | None:
        """Offsets into this copy as a span of the stored text. With no end, one character."""
        first = self.index(start, unit)
        if first is None:
            return None
        last = min(first + 1, len(self.text)) if end is None else self.index(end, unit)
        if last is None or last < first:
            return None
        return self._map.to_source(first, last) if self._map else Span(first, last)
