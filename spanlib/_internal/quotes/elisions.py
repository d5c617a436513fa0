"""Quotes that leave text out, and mark the place with an ellipsis or with brackets (lesson 11)."""

import re
from bisect import bisect_left
from itertools import pairwise

from spanlib._internal.quotes.context import Context
from spanlib._internal.quotes.passages import closest
from spanlib._internal.quotes.wording import BRACKETS, ELLIPSIS, QuoteMatch
from spanlib._internal.words import trimmed
from spanlib.spans import Span

ELLIPSIS_OR_BRACKETS = re.compile(f"{ELLIPSIS.pattern}|{BRACKETS.pattern}")
BRACKETED_INITIAL = re.compile(r"(?<!\w)\[([^\W\d])\]")

_MAX_ELISION = 2000  # about a page; parts further apart are not one passage
_MAX_REPLACED = 100  # an editor's words stand for a name or a phrase


def find_parts(quote: str, gap: re.Pattern[str], context: Context) -> list[QuoteMatch]:
    """Each way to find the parts around the gaps: in order, close, and none inside another."""
    edges = [0, *(edge for match in gap.finditer(quote) for edge in match.span()), len(quote)]
    around = [trimmed(quote, *span) for span in zip(edges[::2], edges[1::2], strict=True)]
    parts = tuple(part for part in around if part.start < part.end)
    texts = [part.of(quote) for part in parts]
    if gap is ELLIPSIS_OR_BRACKETS:
        texts = [text.replace("[", "").replace("]", "") for text in texts]
    if not parts or texts == [quote.strip()]:
        return []
    passages = context.passages
    places = [passages.same(text) or closest(passages.similar(text)) for text in texts]
    places[0] = list(filter(context.prefix_fits, places[0]))
    places[-1] = list(filter(context.suffix_fits, places[-1]))
    chains: list[tuple[Span, ...]] = [(span,) for span in places[0]]
    for (before, after), spans in zip(pairwise(parts), places[1:], strict=True):
        limit = _MAX_ELISION if ELLIPSIS.search(quote, before.end, after.start) else _MAX_REPLACED
        extended = {}
        for chain in chains:
            k = bisect_left(spans, chain[-1].end, key=lambda span: span.start)
            if k < len(spans) and spans[k].start - chain[-1].end <= limit:
                extended[k] = (*chain, spans[k])  # replaces any chain that started earlier
        chains = list(extended.values())
    return [QuoteMatch(parts, chain) for chain in chains]
