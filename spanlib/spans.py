"""What every other module shares: the span, the units, and the one error.

Inside the library a span is half-open and counts code points, as a Python slice does::

      S p a n s
     0 1 2 3 4 5      Span(1, 4) is "pan"

Whatever takes a span takes it whole or as two numbers: ``to_source(span)``, ``to_source(1, 4)``.
That holds in a labelled span and in an edit too: ``(span, "CITY")``, ``(1, 4, "CITY")``.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args

from spanlib._internal.arguments import as_int, as_sequence, brief, is_sequence
from spanlib._internal.errors import SpanError

__all__ = ["UNITS", "Span", "SpanError", "Unit", "as_span", "merge_spans"]

Unit = Literal["codepoint", "utf16", "utf8", "grapheme"]
UNITS: tuple[Unit, ...] = get_args(Unit)
SpanOrStart = Sequence[int] | int


class Span(NamedTuple):
    """The characters from ``start`` up to, but not including, ``end``.

    >>> Span(1, 4).of("Spans")
    'pan'
    """

    start: int
    end: int

    def of(self, text: str) -> str:
        """The text under this span. Unlike a slice, it refuses a span that does not fit."""
        start, end = as_span(self, len(text))
        return text[start:end]


def as_span(value: object, length: int | None = None, what: str = "The span") -> Span:
    """A ``[start, end]`` pair as a Span. With ``length``, it must fit a text that long."""
    if not is_sequence(value) or len(value) != 2:
        raise SpanError(f"{what} is {brief(value)}. Pass a pair: [start, end].")
    start, end = as_int(value[0], f"{what}'s start"), as_int(value[1], f"{what}'s end")
    if start > end:
        raise SpanError(
            f"{what} [{start}, {end}] is reversed: it ends before it starts. "
            "Check whether the second number is a length."
        )
    if length is not None and (start < 0 or end > length):
        raise SpanError(
            f"{what} [{start}, {end}] is out of range: positions run from 0 to {length}. "
            "Check which text it was measured on, and in which unit."
        )
    return Span(start, end)


def as_pair(span_or_start: object, end: object) -> Any:
    """The span in two arguments, which are a start and an end, or a span and nothing."""
    return span_or_start if end is None else (span_or_start, end)


def flattened(item: Any) -> Any:
    """``(span, label)`` as ``(start, end, label)``. Anything else is left for its check."""
    if is_sequence(item) and len(item) == 2 and is_sequence(item[0]) and not is_sequence(item[1]):
        return (*item[0], item[1])
    return item


def merge_spans(spans: Sequence[Sequence[Any]]) -> list[Span]:
    """Sorted spans that cover the same characters as these, and none twice.

    Spans that share a character become one. Spans that only touch stay apart. Empty ones go.
    A span may have a label, which the result leaves out.

    >>> merge_spans([(9, 12), (0, 9), (2, 4), (7, 7), (11, 15)])
    [Span(start=0, end=9), Span(start=9, end=15)]
    """
    given = []
    for i, item in enumerate(map(flattened, as_sequence(spans, "spans"))):
        is_labelled = is_sequence(item) and len(item) == 3
        given.append(as_span(item[:2] if is_labelled else item, what=f"Span {i}"))
    merged: list[Span] = []
    for start, end in sorted(given):
        if start < 0:
            raise SpanError(
                f"The span [{start}, {end}] starts before 0. If it marks a miss, drop it."
            )
        if merged and start < merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, end))
        elif start < end:
            merged.append(Span(start, end))
    return merged
