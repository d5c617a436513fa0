"""The table of causes. The search, ``--assume`` and the wording of a report all derive from it."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from spanlib.audit.diagnosis import copies
from spanlib.spans import Unit


@dataclass(frozen=True, eq=False)
class Rule:
    """How a producer with one cause counts. A cause that has variants has a rule for each."""

    unit: Unit | None = None
    #: Makes the copy of the text that was counted.
    change: copies.TextChange | None = None
    #: The number of the first character.
    base: int = 0
    inclusive: bool = False
    #: The span may take in white space that its quote lacks, or the reverse.
    loose: bool = False
    #: What was counted before the text, and has since been lost.
    lost: str = ""


class Cause(NamedTuple):
    name: str
    #: Causes of one group exclude each other.
    group: str
    lesson: str
    clause: str
    #: Empty for a cause that is no way of counting, and so cannot be assumed.
    rules: tuple[Rule, ...] = ()
    #: Changes to a text are made, and a quote is folded, in the order of their stages.
    stage: int = 0
    #: Removes the difference that this cause makes between a quote and its text.
    fold: Callable[[str], str] | None = None


def _on(*changes: copies.TextChange) -> tuple[Rule, ...]:
    return tuple(Rule(change=change) for change in changes)


_decomposed = partial(unicodedata.normalize, "NFD")

# fmt: off
_TABLE = (
    Cause("codepoint", "unit", "01-utf16-offsets", "the offsets count code points",
          (Rule(unit="codepoint"),)),
    Cause("utf16", "unit", "01-utf16-offsets", "the offsets count UTF-16 units",
          (Rule(unit="utf16"),)),
    Cause("utf8", "unit", "05-bytes-and-graphemes", "the offsets count UTF-8 bytes",
          (Rule(unit="utf8"),)),
    Cause("edge-whitespace", "edges", "09-subword-tokens",
          "white space at an edge was taken in or left out",
          (Rule(loose=True),), stage=6, fold=str.strip),
    Cause("inclusive-end", "end", "02-inclusive-ends", "the end is inclusive",
          (Rule(inclusive=True),)),
    Cause("base-1", "base", "00-start-here", "counting starts at 1",
          (Rule(base=1),)),
    Cause("crlf-as-one", "line ends", "06-lines-and-newlines",
          "each CRLF was counted as one character",
          _on(copies.replacing(r"\r\n", "\n")), stage=2),
    Cause("lf-as-two", "line ends", "06-lines-and-newlines",
          "each LF was counted as two characters",
          _on(copies.replacing(r"(?<!\r)\n", "\r\n")), stage=2),
    Cause("bom-counted", "bom", "06-lines-and-newlines",
          "a byte order mark was counted that the text no longer has",
          (Rule(lost="\ufeff"),)),
    Cause("bom-skipped", "bom", "06-lines-and-newlines",
          "the text's byte order mark was not counted",
          _on(copies.replacing(r"\A\ufeff", ""))),
    Cause("nfc", "form", "07-normalization", "the span was taken from a composed (NFC) copy",
          _on(copies.in_form("nfc")), stage=7, fold=_decomposed),
    Cause("nfd", "form", "07-normalization", "the span was taken from a decomposed (NFD) copy",
          _on(copies.in_form("nfd")), stage=7),
    Cause("grapheme", "unit", "05-bytes-and-graphemes", "the offsets count graphemes",
          (Rule(unit="grapheme"), Rule(unit="grapheme", change=copies.without_conjuncts)),
          stage=9),
    Cause("lower", "case", "07-normalization", "the span was taken from a lower-cased copy",
          _on(copies.in_case("lower")), stage=8, fold=str.lower),
    Cause("casefold", "case", "07-normalization", "the span was taken from a case-folded copy",
          _on(copies.in_case("casefold")), stage=8, fold=str.casefold),
    Cause("html-entities", "markup", "07-normalization",
          "HTML entities were escaped or decoded after counting",
          _on(*copies.ESCAPINGS, copies.decoding), stage=4, fold=copies.decoded),
    Cause("markup", "markup", "14-markup", "the offsets count the text without its markup",
          _on(*copies.MARKUP), stage=3, fold=copies.untagged),
    Cause("hyphens", "hyphens", "15-pdf-text",
          "soft or line-end hyphens were not counted",
          _on(*copies.HYPHENS), stage=5, fold=copies.unhyphenated),
    Cause("trimmed", "trim", "08-edits-and-revisions",
          "the start of the text was trimmed, before or after counting",
          (*_on(copies.replacing(r"\A\s+", "")), *(Rule(lost=" " * n) for n in range(1, 5))),
          stage=1),
    Cause("shifted", "shift", "08-edits-and-revisions",
          "neighbouring spans are off by the same amount"),
    Cause("line-relative", "origin", "06-lines-and-newlines",
          "counting starts again in each line or sentence"),
    Cause("case", "case", "11-anchoring-quotes", "the quote differs from the text only in case"),
    Cause("inner-whitespace", "spacing", "11-anchoring-quotes",
          "the quote differs from the text only in white space",
          stage=6, fold=lambda text: "".join(text.split())),
    Cause("nearby", "search", "11-anchoring-quotes", "the cause is not known"),
)
# fmt: on
CAUSES = {cause.name: cause for cause in _TABLE}

#: Causes that hold together. Each of a span's explanations explains it without the others.
Explanation = tuple[str, ...]


def in_order(causes: Iterable[str]) -> Explanation:
    named = set(causes)
    return tuple(cause for cause in CAUSES if cause in named)


def in_words(explanation: Explanation) -> str:
    """An explanation as a clause.

    >>> in_words(("utf16", "inclusive-end"))
    'the offsets count UTF-16 units and the end is inclusive'
    """
    *others, last = (CAUSES[cause].clause for cause in explanation)
    return f"{', '.join(others)} and {last}" if others else last
