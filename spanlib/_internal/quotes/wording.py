"""What may be ignored in comparing two wordings, and how they differ (lesson 11)."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Literal, NamedTuple

from spanlib._internal.quotes import cuts
from spanlib._internal.words import INVISIBLE, LETTER, follows_letter, split, unbroken
from spanlib.spans import Span

Kind = Literal["spacing", "case", "typography", "punctuation", "number", "word", "elision"]

ELLIPSIS = re.compile(r"[\[(]?(?:\.{3,}|\.(?: \.){2,}|[…⋯]+)[\])]?")
# An editor's words, as in "approved [the deal]". Brackets on one letter, "[T]he", are not those.
BRACKETS = re.compile(r"(?<!\w)\[(?:\d|[^\[\]]{2,})\](?!\w)")

_PLAIN = str.maketrans("‘’‚‛‹›′ʼ“”„‟«»‐‒–—―−", "''''''''\"\"\"\"\"\"------", INVISIBLE)
# Python sorts a run of marks in quadratic time, and no language has a run this long.
_LONG_RUN_OF_MARKS = re.compile(r"[^\w\s]{200}")
_SPACE_BEFORE_LETTER = re.compile(rf"(?<!\s)\s+(?={LETTER})")
_LONGEST_UNIT = 4  # in letters, as in "Mbps"
_UNIT_AFTER_NUMBER = re.compile(r"\d\s?[^\W\d]{1,3}\Z")  # with four, "30 DAYS" would be one


class Difference(NamedTuple):
    """The quote says ``quote`` where the source, at ``span``, says ``source``. One may be empty.

    Where a match cuts a word or a number, ``source`` is the rest of it, just outside the match.

    ``kind`` is ``"spacing"``, ``"case"`` or ``"typography"`` for a change of form. It is
    ``"punctuation"``, ``"number"``, ``"word"`` or ``"elision"`` where the meaning may change.
    A space that parts a word ("not able") is ``"word"``, and so is the case of a unit ("5 MW").
    """

    kind: Kind
    quote: str
    source: str
    span: Span

    def __str__(self) -> str:
        return f"{self.kind}: the quote has {self.quote!r} where the source has {self.source!r}"


class QuoteMatch(NamedTuple):
    """The ``parts`` of a quote, and the ``places`` in the source that they stand for.

    A quote is one part, unless ellipses cut it into several.
    """

    parts: tuple[Span, ...]
    places: tuple[Span, ...]

    @classmethod
    def of(cls, quote: str, place: Span) -> "QuoteMatch":
        return cls((Span(0, len(quote)),), (place,))

    @property
    def span(self) -> Span:
        return Span(self.places[0].start, self.places[-1].end)

    def cuts_word(self, source: str) -> bool:
        """Whether one of its edges lies inside a word or a number."""
        return any(cuts.is_cut(source, edge) for place in self.places for edge in place)


def fold(text: str) -> str:
    """``text`` without its white space, case and typography.

    >>> fold("“Oﬃce  Hours”")
    '"officehours"'
    """
    if not text.isascii() and not _LONG_RUN_OF_MARKS.search(text):
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", text).casefold())
    return "".join(text.casefold().translate(_PLAIN).split()).replace("--", "-")


def fold_word(word: str) -> str:
    """``fold`` for one word, which a line-end hyphen may break."""
    return fold(unbroken(word))


def same_but_for_layout(one: str, other: str) -> bool:
    """Whether two texts differ only in white space and in where their lines break words."""

    def layouts(text: str) -> set[str]:
        return {"".join(form.replace("\u00ad", "").split()) for form in (text, unbroken(text))}

    return bool(layouts(one) & layouts(other))


def differences(source: str, quote: str, match: QuoteMatch) -> Iterator[Difference]:
    """How a quote differs from its match, in order, with the rest of any word that it cuts."""
    in_quote, in_source = 0, cuts.widened(source, match.span).start
    for k, (part, place) in enumerate(zip(match.parts, match.places, strict=True)):
        start, end = cuts.widened(source, place)
        # Two parts may cut the same word, and its middle is reported once.
        start = max(start, in_source)
        if k + 1 < len(match.places):
            end = min(end, match.places[k + 1].start)
        yield from _between_parts(quote[in_quote : part.start], source, Span(in_source, start))
        yield from _cut_off(source, Span(start, place.start), place.start)
        yield from _compare(part.of(quote), source, place)
        yield from _cut_off(source, Span(place.end, end), place.end)
        in_quote, in_source = part.end, end
    yield from _between_parts(quote[in_quote:], source, Span(in_source, in_source))


def _between_parts(said: str, source: str, gap: Span) -> Iterator[Difference]:
    if said != gap.of(source):
        if ELLIPSIS.search(said):
            yield Difference("elision", said, gap.of(source), gap)
        else:  # an editor's brackets, or white space
            yield from _difference(said, source, gap)


def _cut_off(source: str, rest: Span, edge: int) -> Iterator[Difference]:
    if written := rest.of(source):
        numeric = cuts.in_number(source, edge) or any(map(str.isdigit, written))
        yield Difference("number" if numeric else "word", "", written, rest)


def _compare(quote: str, source: str, place: Span) -> Iterator[Difference]:
    """How ``quote`` differs from the passage at ``place``, between the words that they share."""
    in_quote, in_source = 0, place.start
    for next_in_quote, next_in_passage in _shared_edges(quote, place.of(source)):
        stretch = Span(in_source, place.start + next_in_passage)
        yield from _difference(quote[in_quote:next_in_quote], source, stretch)
        in_quote, in_source = next_in_quote, stretch.end


def _difference(said: str, source: str, stretch: Span) -> Iterator[Difference]:
    """What was said for a stretch of the source, less the white space that they share."""
    start, written = stretch.start, stretch.of(source)
    while said[:1].isspace() and said[:1] == written[:1]:
        said, written, start = said[1:], written[1:], start + 1
    while said[-1:].isspace() and said[-1:] == written[-1:]:
        said, written = said[:-1], written[:-1]
    if said != written:
        span, kind = Span(start, start + len(written)), _kind(said, written)
        if kind == "case" and _is_unit(said, source, span):
            kind = "word"
        yield Difference(kind, said, written, span)


def _is_unit(said: str, source: str, span: Span) -> bool:
    """Whether a word looks like a unit, whose case is its meaning: mW is not MW."""
    written = span.of(source)
    if len(written) > _LONGEST_UNIT:
        return False
    mixed = any(word not in (word.lower(), word.upper(), word.title()) for word in (said, written))
    return mixed or bool(_UNIT_AFTER_NUMBER.search(source, max(span.start - 2, 0), span.end))


def _shared_edges(quote: str, passage: str) -> Iterator[tuple[int, int]]:
    """Where each word that the texts share starts and ends in both, and then where they end."""
    if quote != passage:
        # An editor's words are blanked, so that they come out as one difference.
        quoted = BRACKETS.sub(lambda m: m[0] if m[0] in passage else " " * len(m[0]), quote)
        ours, theirs = split(quoted, across_lines=True), split(passage, across_lines=True)
        matcher = SequenceMatcher(
            None,
            [fold_word(quote[start:end]) for start, end in ours],
            [fold_word(passage[start:end]) for start, end in theirs],
        )
        for i, j, size in matcher.get_matching_blocks():
            for our, their in zip(ours[i : i + size], theirs[j : j + size], strict=True):
                yield our.start, their.start
                yield our.end, their.end
    yield len(quote), len(passage)


def _kind(said: str, written: str) -> Kind:
    def numbers(text: str) -> list[str]:
        # Only plain digits are folded, or 10² would pass for 102.
        text = re.sub(r"[\d−–]", lambda match: fold(match[0]), text)
        return [text[i:j] for i, j in split(text) if any(map(str.isnumeric, text[i:j]))]

    def unpunctuated(text: str) -> str:
        return "".join(c for c in fold(text) if c in "%‰" or unicodedata.category(c)[0] != "P")

    if numbers(said) != numbers(written):
        return "number"
    if fold(said) == fold(written) and _parted(said) != _parted(written):
        return "word"
    if "".join(said.split()) == "".join(written.split()):
        return "spacing"
    if said.lower() == written.lower() or said == written.upper() or said.upper() == written:
        return "case"
    if fold(said) == fold(written) or fold_word(said) == fold_word(written):
        return "typography"
    return "punctuation" if unpunctuated(said) == unpunctuated(written) else "word"


def _parted(text: str) -> list[str]:
    """The folded text, cut wherever white space lies between two letters."""
    gaps = [m.end() for m in _SPACE_BEFORE_LETTER.finditer(text) if follows_letter(text, m.start())]
    return [fold(text[start:end]) for start, end in pairwise([0, *gaps, len(text)])]
