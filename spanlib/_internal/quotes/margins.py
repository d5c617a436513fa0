"""The white space at a quote's edges, which a search by words leaves out (lesson 11).

Without it, replacing an indented line at the span that was found would double the indent.
"""

import re

from spanlib._internal.quotes.wording import QuoteMatch
from spanlib.spans import Span

_BREAK = re.compile(r"\r\n|\n\r|[\n\r]")  # a leading margin is read backwards, so CRLF is too
_BLANKS = re.compile(r"[^\S\n\r]*")
_LINE_END = re.compile(f"{_BLANKS.pattern}(?:{_BREAK.pattern})")
_EXTRA_SPACE = 200  # how much longer than the quote's margin the source's may be: a deep indent


def with_margins(match: QuoteMatch, source: str, quote: str, within: Span) -> QuoteMatch:
    """The match, grown over the white space that stands for the quote's own at each edge."""
    parts, places = list(match.parts), list(match.places)
    leading, trailing = quote[: len(quote) - len(quote.lstrip())], quote[len(quote.rstrip()) :]
    (start, end), reach = match.span, len(leading + trailing) + _EXTRA_SPACE
    if leading and parts[0].start <= len(leading) and not source[start].isspace():
        before = source[max(start - reach, within.start) : start]
        parts[0] = Span(0, parts[0].end)
        places[0] = Span(start - _length(leading[::-1], before[::-1]), places[0].end)
    if trailing and parts[-1].end >= len(quote.rstrip()) and not source[end - 1].isspace():
        after = source[end : min(end + reach, within.end)]
        parts[-1] = Span(parts[-1].start, len(quote))
        places[-1] = Span(places[-1].start, end + _length(trailing, after))
    return QuoteMatch(tuple(parts), tuple(places))


def _length(margin: str, beyond: str) -> int:
    """How much of ``beyond`` stands for ``margin``: as many line ends, and then its blanks."""
    *lines, blanks = _BREAK.split(margin)
    taken = 0
    for _ in lines:
        if line_end := _LINE_END.match(beyond, taken):
            taken = line_end.end()
    if beyond.startswith(blanks, taken):
        taken += len(blanks)
    elif other_blanks := _BLANKS.match(beyond, taken):
        taken = other_blanks.end()
    # In wrapped prose, a space and a line end stand for each other. An indent never does.
    if not taken and (lines or margin == " "):
        other = _BREAK.match(beyond) or _BLANKS.match(beyond)
        return other.end() if other else 0
    return taken
