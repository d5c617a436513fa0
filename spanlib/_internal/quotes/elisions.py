"""Quotes that leave text out, and mark the place with an ellipsis (lesson 11)."""

import re
from bisect import bisect_left

from spanlib._internal.quotes.context import Context
from spanlib._internal.quotes.passages import Passages, closest
from spanlib._internal.words import trimmed
from spanlib.spans import Span

_ELLIPSIS = re.compile(r"[\[(]?(?:\.{3,}|\.(?: \.){2,}|[…⋯]+)[\])]?")
_MAX_ELISION = 2000  # about a page; parts further apart are not one passage


def parts_of(quote: str) -> tuple[Span, ...]:
    """The quote's text around its ellipses, trimmed. There are no parts without an ellipsis."""
    ellipses = [match.span() for match in _ELLIPSIS.finditer(quote)]
    if not ellipses:
        return ()
    starts = [0, *(end for _, end in ellipses)]
    ends = [*(start for start, _ in ellipses), len(quote)]
    parts = (trimmed(quote, start, end) for start, end in zip(starts, ends, strict=True))
    return tuple(part for part in parts if part.start < part.end)


def find_parts(passages: Passages, texts: list[str], context: Context) -> list[tuple[Span, ...]]:
    """Each way to find all the texts, in order and close together, and none inside another."""
    places = [passages.same(text) or closest(passages.similar(text)) for text in texts]
    places[0] = list(filter(context.prefix_fits, places[0]))
    places[-1] = list(filter(context.suffix_fits, places[-1]))
    chains: list[tuple[Span, ...]] = [(span,) for span in places[0]]
    for spans in places[1:]:
        extended = {}
        for chain in chains:
            k = bisect_left(spans, chain[-1].end, key=lambda span: span.start)
            if k < len(spans) and spans[k].start - chain[-1].end <= _MAX_ELISION:
                extended[k] = (*chain, spans[k])  # replaces any chain that started earlier
        chains = list(extended.values())
    return chains
