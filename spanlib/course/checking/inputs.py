"""Ways to make inputs, which the lessons share."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, islice, product
from random import Random

from wcwidth import iter_graphemes

from spanlib.testing import TEXTS

# The hard parts of the hard texts: each of their graphemes that is not a plain small letter.
_GRAPHEMES = [
    piece
    for piece in dict.fromkeys(piece for text in TEXTS.values() for piece in iter_graphemes(text))
    if not re.fullmatch("[a-z]", piece)
]
# These do not move any offset. They catch an answer that treats some characters specially.
_OFTEN_FORGOTTEN = [
    *"\0|$_",  # taken as a stand-in or a separator, or left loose in a pattern
    "1\ufe0f\u20e3",  # a keycap, whose last mark is of the third and rarest kind
    "\u0958",  # NFC makes it longer
    "q\u0301\u0323",  # NFC only swaps its marks
    "\ufb06",  # it grows when folded, and short tables leave it out
    "\ufedf",  # an Arabic letter whose first two bytes are those of a byte order mark
]
# No list holds every character that an answer may single out, so these hold whole sets at once.
# Shrinking then finds the one that matters. CR and LF would only hide the others.
_SETS = [
    "".join(chr(point) for point in range(128) if chr(point) not in "\r\n"),
    "".join(chr(point) for point in range(128, 0x3001) if chr(point).isspace()),
    "👍🏻👍🏿🇦🇿\U0010ffff",  # the ends of the ranges of skin tones, flag letters and Unicode
    "ᾈʰ٣Ⅷ²‿«»±¤¨\ue000",  # the rarer of Unicode's categories, from title case to private use
]
PIECES = _GRAPHEMES + _OFTEN_FORGOTTEN + _SETS
# Just past the limits that people write: 10, 32, 100 or 128, and 256.
LENGTHS = (12, 40, 130, 260)


def strings(alphabet: str, longest: int) -> Iterator[str]:
    """Every string of up to ``longest`` characters from ``alphabet``."""
    for length in range(longest + 1):
        yield from map("".join, product(alphabet, repeat=length))


def spans(low: int, high: int, empty: bool = True) -> list[list[int]]:
    """Every ``[start, end]`` between two positions."""
    pairs = combinations_with_replacement(range(low, high + 1), 2)
    return [[start, end] for start, end in pairs if empty or start < end]


def random_span(random: Random, low: int, high: int) -> list[int]:
    return sorted(random.randint(low, high) for _ in range(2))


def letters(length: int) -> str:
    """A stand-in text, for a contract that deals in positions alone."""
    return "".join(chr(ord("a") + position % 26) for position in range(length))


def hard_text(random: Random, shortest: int, longest: int, common: Sequence[str] = "ab ") -> str:
    """A random text. About half of its pieces come from ``common``, and the rest are hard ones.

    It uses only three hard pieces, so that one of them often comes twice.
    """
    hard = random.sample(_GRAPHEMES, 3)
    count = random.randint(shortest, longest)
    return "".join(random.choice(random.choice((common, hard))) for _ in range(count))


def lookalikes(text: str) -> list[str]:
    """The other texts that a careless comparison takes for ``text``.

    >>> lookalikes("ﬁ")
    ['FI', 'fi', '\\ufeffﬁ', 'ﬁ ', 'ﬁ\\n']
    """
    changed = [
        text.swapcase(),
        text.casefold(),
        *(unicodedata.normalize(form, text) for form in ("NFC", "NFD", "NFKC")),
        re.sub(r"\s", " ", text),
        text.strip(),
        text.replace("\ufeff", ""),
        "\ufeff" + text,
        text + " ",
        re.sub(r"[.?*+]", "a", text),  # what it would match as a regular expression
        text + "\n",  # `$` matches before a last line feed
        text.replace("\r\n", "\n"),
        html.escape(text),
    ]
    return [other for other in dict.fromkeys(changed) if other != text]


def filler(length: int) -> str:
    """Plain words, none of them twice, to put before the hard part of a long text.

    >>> filler(10)
    'ba ca da f'
    """
    syllables = [consonant + vowel for vowel in "aeiou" for consonant in "bcdfghjklmnprstvwz"]
    words = ("".join(word) for count in (1, 2) for word in product(syllables, repeat=count))
    return " ".join(islice(words, length))[:length]
