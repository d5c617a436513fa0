"""From a quote back to its place in the source (lesson 11).

The search takes four steps, and stops at the first that finds the quote in its context::

    source     The fee is not refundable after 30 days.
    literal        fee is not refundable                     exact
    folded         Fee is  not refundable                    approximate: case, spacing
    elided     The fee ...               after 30 days       approximate: elision
    similar        fee is     refundable after 90 days       approximate: word, number
"""

from collections.abc import Iterable, Iterator
from typing import Final, Literal, NamedTuple

from spanlib._internal.arguments import as_text
from spanlib._internal.quotes import elisions
from spanlib._internal.quotes.context import Context
from spanlib._internal.quotes.passages import closest, prepared
from spanlib._internal.quotes.wording import Difference, Match, differences, same_but_for_layout
from spanlib._internal.search import find_all
from spanlib.spans import Span


class Anchor(NamedTuple):
    """Where a quote is. ``span`` is ``None`` unless ``status`` is exact or approximate.

    ``candidates`` holds each passage that fits best. For a missing quote it holds the passages,
    if any, that were turned down, for their context or for cutting a word. ``differences`` says
    how the quote differs from the source, in order. An exact one has none unless it cuts a word.
    """

    status: Literal["exact", "approximate", "ambiguous", "missing"]
    span: Span | None
    candidates: tuple[Span, ...]
    differences: tuple[Difference, ...] = ()


def anchor(
    source: str, quote: str, prefix: str = "", suffix: str = "", *, whole_words: bool = False
) -> Anchor:
    """Find the one passage of ``source`` that matches ``quote`` and its context.

    Only a quote that re-slices is ``"exact"``. ``"approximate"`` says where a quote came from,
    not that it is faithful, so read the differences:

    >>> found = anchor("The fee is not refundable after 30 days.", "is refundable after 90 days")
    >>> found.status, found.span
    ('approximate', Span(start=8, end=39))
    >>> for difference in found.differences:
    ...     print(difference)
    word: the quote has '' where the source has 'not '
    number: the quote has '90' where the source has '30'

    ``prefix`` and ``suffix`` are the text just before and after the quote. They may differ from
    the source in white space, case and typography, but a passage among other words is refused.

    >>> anchor("Stir. Wait. Stir.", "Stir").candidates
    (Span(start=0, end=4), Span(start=12, end=16))
    >>> [anchor("Stir. Wait. Stir.", "Stir", before).status for before in ("", "Wait. ", "Boil. ")]
    ['ambiguous', 'exact', 'missing']

    A match with an edge inside a word or a number lists the rest among its differences. Unless
    the context shows that cut, it gives way to whole words that differ only in white space or
    line-end hyphens. ``whole_words=True`` refuses it. An apostrophe joins a word, and a hyphen
    within a line does not. Korean, and scripts without spaces, show no edges and are exempt.

    >>> print(*anchor("Take 2.5 mg.", "5 mg").differences)
    number: the quote has '' where the source has '2.'
    >>> anchor("Take 2.5 mg.", "5 mg", whole_words=True).status
    'missing'

    An inexact quote needs about four fifths of its characters in words that are right or
    misspelt and, unless it is a single word, one word right. At most twelve places are tried.
    An ellipsis stands for as little text as it can, and for at most 2,000 characters. An empty
    quote is missing. The last four sources stay prepared in memory, so a loop over many quotes
    prepares its source once.
    """
    source, quote = as_text(source, "The source"), as_text(quote, "The quote")
    context = Context(source, as_text(prefix, "The prefix"), as_text(suffix, "The suffix"))
    if not quote:
        return Anchor("missing", None, ())
    matches = (
        _same_words(source, quote, context, whole_words)
        or _elided(source, quote, context)
        or _similar(source, quote, context)
    )
    if whole_words:
        context.refused.update(match.span for match in matches if match.cuts_word(source))
        matches = [match for match in matches if not match.cuts_word(source)]
    spans = tuple(sorted({match.span for match in matches}))
    if not spans:
        return Anchor("missing", None, tuple(sorted(context.refused)))
    if len(spans) > 1:
        return Anchor("ambiguous", None, spans)
    status: Final = "exact" if spans[0].of(source) == quote else "approximate"
    return Anchor(status, spans[0], spans, tuple(differences(source, quote, matches[0])))


def _same_words(source: str, quote: str, context: Context, whole_words: bool) -> list[Match]:
    """The literal matches or else the folded ones, looking past those that all cut a word."""
    cutting: list[Match] = []
    for spans in _literal_then_folded(source, quote, context):
        matches = [Match.of(quote, span) for span in spans]
        if cutting and not whole_words:
            matches = [
                match
                for match in matches
                if not match.cuts_word(source) and same_but_for_layout(quote, match.span.of(source))
            ]
        if matches and not whole_words and context.cuts_word(quote):  # the cut is meant
            return matches
        if not all(match.cuts_word(source) for match in matches):
            return matches
        cutting = cutting or matches
    return cutting


def _literal_then_folded(source: str, quote: str, context: Context) -> Iterator[Iterable[Span]]:
    def literal(before: str, after: str) -> Iterator[Span]:
        for at in find_all(source, before + quote + after):
            yield Span(at + len(before), at + len(before) + len(quote))

    yield literal(context.prefix, context.suffix)
    if context.prefix or context.suffix:  # the context may differ in form where the quote does not
        yield filter(context.fits, literal("", ""))
    yield filter(context.fits, prepared(source).same(quote))


def _elided(source: str, quote: str, context: Context) -> list[Match]:
    parts = elisions.parts_of(quote)
    texts = [part.of(quote) for part in parts]
    found = elisions.find_parts(prepared(source), texts, context) if parts else []
    return [Match(parts, places) for places in found]


def _similar(source: str, quote: str, context: Context) -> list[Match]:
    changes = prepared(source).similar(quote, context.prefix, context.suffix)
    fitting = {span: count for span, count in changes.items() if context.fits(span)}
    return [Match.of(quote, span) for span in closest(fitting)]
