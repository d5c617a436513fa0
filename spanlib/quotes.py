"""From a quote back to its place in the source (lesson 11).

The search takes five steps, and stops at the first that finds the quote in its context::

    source     The fee is not refundable after 30 days.
    literal        fee is not refundable                     exact
    folded         Fee is  not refundable                    approximate: case, spacing
    elided     The fee ...               after 30 days       approximate: elision
    similar        fee is     refundable after 90 days       approximate: word, number
    bracketed      [It] is not refundable                    approximate: word
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Literal, NamedTuple

from spanlib._internal.arguments import as_text
from spanlib._internal.quotes import elisions
from spanlib._internal.quotes.context import Context
from spanlib._internal.quotes.margins import with_margins
from spanlib._internal.quotes.passages import closest
from spanlib._internal.quotes.wording import (
    ELLIPSIS,
    Difference,
    QuoteMatch,
    differences,
    same_but_for_layout,
)
from spanlib._internal.search import find_all
from spanlib.spans import Span, as_span


class Anchor(NamedTuple):
    """Where a quote is. ``span`` is ``None`` unless ``status`` is exact or approximate.

    ``candidates`` holds each passage that fits best. For a missing quote it holds the passages,
    if any, that were turned down, for their context or for cutting a word. ``differences`` says
    how the quote differs from the source, in order. An exact one has none unless it cuts a word.
    A result with no span is false.
    """

    status: Literal["exact", "approximate", "ambiguous", "missing"]
    span: Span | None
    candidates: tuple[Span, ...]
    differences: tuple[Difference, ...] = ()

    def __bool__(self) -> bool:
        return self.span is not None


def anchor(
    source: str,
    quote: str,
    prefix: str = "",
    suffix: str = "",
    *,
    whole_words: bool = False,
    within: Sequence[int] | None = None,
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

    The span takes in white space where the quote has it at an edge, such as a line's indent.

    ``prefix`` and ``suffix`` are the text just before and after the quote. They may differ from
    the source in white space, case and typography. If nothing fits so, they may also differ in
    punctuation, and by a typo in each word. A passage among other words or numbers is refused.
    With ``within``, the passage must lie in that span, though its context need not.

    >>> anchor("Stir. Wait. Stir.", "Stir").candidates
    (Span(start=0, end=4), Span(start=12, end=16))
    >>> [anchor("Stir. Wait. Stir.", "Stir", before).status for before in ("", "Wait. ", "Boil. ")]
    ['ambiguous', 'exact', 'missing']
    >>> anchor("Stir. Wait. Stir.", "Stir", within=(6, 17)).span
    Span(start=12, end=16)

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
    An ellipsis stands for as little text as it can, and for at most 2,000 characters. So do an
    editor's [words in brackets], for at most 100. An empty quote is missing. The last four
    sources stay prepared in memory, so a loop over many quotes prepares its source once.
    """
    source, quote = as_text(source, "The source"), as_text(quote, "The quote")
    prefix, suffix = as_text(prefix, "The prefix"), as_text(suffix, "The suffix")
    bounds = Span(0, len(source)) if within is None else as_span(within, len(source), "within")
    if not quote:
        return Anchor("missing", None, ())
    context = Context(source, bounds, prefix, suffix, lenient=False)
    matches = _search(source, quote, context, whole_words)
    if not matches and (prefix or suffix):
        context = Context(source, bounds, prefix, suffix, lenient=True)
        matches = _search(source, quote, context, whole_words)
    matches = [with_margins(match, source, quote, bounds) for match in matches]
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


def _search(source: str, quote: str, context: Context, whole_words: bool) -> list[QuoteMatch]:
    return (
        _same_words(source, quote, context, whole_words)
        or elisions.find_parts(quote, ELLIPSIS, context)
        or _similar(quote, context)
        or elisions.find_parts(quote, elisions.ELLIPSIS_OR_BRACKETS, context)
    )


def _same_words(source: str, quote: str, context: Context, whole_words: bool) -> list[QuoteMatch]:
    """The literal matches or else the folded ones, looking past those that all cut a word."""
    cutting: list[QuoteMatch] = []
    for spans in _literal_then_folded(source, quote, context):
        matches = [QuoteMatch.of(quote, span) for span in spans]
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
        low, high = max(context.within.start - len(before), 0), context.within.end + len(after)
        for at in find_all(source[low:high], before + quote + after):
            start = low + at + len(before)
            yield Span(start, start + len(quote))

    yield literal(context.prefix, context.suffix)
    if context.prefix or context.suffix:  # the context may differ in form where the quote does not
        yield filter(context.fits, literal("", ""))
    yield filter(context.fits, context.passages.same(quote))


def _similar(quote: str, context: Context) -> list[QuoteMatch]:
    plain = elisions.BRACKETED_INITIAL.sub(r"\1", quote)
    fits = context.passages.similar(plain, context.prefix, context.suffix)
    in_context = {span: fit for span, fit in fits.items() if context.fits(span)}
    return [QuoteMatch.of(quote, span) for span in closest(in_context)]
