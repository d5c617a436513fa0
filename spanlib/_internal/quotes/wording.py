"""What may be ignored in comparing two wordings, and how they differ (lesson 11)."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from spanlib._internal.quotes import cuts
from spanlib._internal.words import INVISIBLE, split, unbroken
from spanlib.spans import Span

Kind = Literal["spacing", "case", "typography", "punctuation", "number", "word", "elision"]

_PLAIN = str.maketrans("‘’‚‛‹›′ʼ“”„‟«»‐‒–—―−", "''''''''\"\"\"\"\"\"------", INVISIBLE)
# Python sorts a run of marks in quadratic time, and no language has a run this long.
_LONG_RUN_OF_MARKS = re.compile(r"[^\w\s]{200}")


class Difference(NamedTuple):
    """The quote says ``quote`` where the source, at ``span``, says ``source``. One may be empty.

    Where a match cuts a word or a number, ``source`` is the rest of it, just outside the match.

    ``kind`` is ``"spacing"``, ``"case"`` or ``"typography"`` for a change of form. It is
    ``"punctuation"``, ``"number"``, ``"word"`` or ``"elision"`` where the meaning may change.
    """

    kind: Kind
    quote: str
    source: str
    span: Span

    def __str__(self) -> str:
        return f"{self.kind}: the quote has {self.quote!r} where the source has {self.source!r}"


class Match(NamedTuple):
    """The ``parts`` of a quote, and the ``places`` in the source that they stand for.

    A quote is one part, unless ellipses cut it into several.
    """

    parts: tuple[Span, ...]
    places: tuple[Span, ...]

    @classmethod
    def of(cls, quote: str, place: Span) -> "Match":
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


def differences(source: str, quote: str, match: Match) -> Iterator[Difference]:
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
        yield from compare(part.of(quote), place.of(source), place.start)
        yield from _cut_off(source, Span(place.end, end), place.end)
        in_quote, in_source = part.end, end
    yield from _between_parts(quote[in_quote:], source, Span(in_source, in_source))


def _between_parts(said: str, source: str, gap: Span) -> Iterator[Difference]:
    if said != gap.of(source):
        yield Difference("elision" if said.strip() else "spacing", said, gap.of(source), gap)


def _cut_off(source: str, rest: Span, edge: int) -> Iterator[Difference]:
    if written := rest.of(source):
        numeric = cuts.in_number(source, edge) or any(map(str.isdigit, written))
        yield Difference("number" if numeric else "word", "", written, rest)


def compare(quote: str, passage: str, offset: int) -> Iterator[Difference]:
    """How ``quote`` differs from ``passage``, which starts at ``offset`` in its source.

    >>> print(*compare("in 90 days", "in 30 days", 0))
    number: the quote has '90' where the source has '30'
    """
    in_quote = in_passage = 0
    for next_in_quote, next_in_passage in _shared_edges(quote, passage):
        said, written = quote[in_quote:next_in_quote], passage[in_passage:next_in_passage]
        start = offset + in_passage
        while said[:1].isspace() and said[:1] == written[:1]:
            said, written, start = said[1:], written[1:], start + 1
        while said[-1:].isspace() and said[-1:] == written[-1:]:
            said, written = said[:-1], written[:-1]
        if said != written:
            yield Difference(_kind(said, written), said, written, Span(start, start + len(written)))
        in_quote, in_passage = next_in_quote, next_in_passage


def _shared_edges(quote: str, passage: str) -> Iterator[tuple[int, int]]:
    """Where each word that the texts share starts and ends in both, and then where they end."""
    if quote != passage:
        ours, theirs = split(quote, across_lines=True), split(passage, across_lines=True)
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
    if "".join(said.split()) == "".join(written.split()):
        return "spacing"
    if said.lower() == written.lower() or said == written.upper() or said.upper() == written:
        return "case"
    if fold(said) == fold(written) or fold_word(said) == fold_word(written):
        return "typography"
    return "punctuation" if unpunctuated(said) == unpunctuated(written) else "word"
