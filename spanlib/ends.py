"""Half-open and inclusive ends (lesson 02).

::

      c a t s
     0 1 2 3 4      half-open [0, 3] names the position after "cat"
      0 1 2 3       inclusive [0, 2] names its last character
"""

from collections.abc import Sequence
from typing import Any

from spanlib._internal.arguments import as_int, as_sequence, brief, is_sequence
from spanlib.spans import SpanError, as_span, flattened


def to_inclusive(spans: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """Half-open ``[start, end, label]`` spans with inclusive ends, in order.

    An empty span has no last character, so it is left out.

    >>> to_inclusive([[0, 3, "pet"], [4, 4, "cursor"]])
    [[0, 2, 'pet']]
    """
    triples = _triples(spans)
    for index, (start, end, _) in enumerate(triples):
        as_span((start, end), what=f"Span {index}")
    return [[start, end - 1, label] for start, end, label in triples if start < end]


def from_inclusive(spans: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """Inclusive ``[first, last, label]`` spans with half-open ends, in order.

    >>> from_inclusive([[0, 2, "pet"]])
    [[0, 3, 'pet']]
    """
    triples = _triples(spans)
    for index, (first, last, _) in enumerate(triples):
        if first > last:
            raise SpanError(
                f"Span {index} [{first}, {last}] is reversed: its last character comes before "
                "its first. An inclusive span cannot be empty, so leave it out."
            )
    return [[first, last + 1, label] for first, last, label in triples]


def _triples(spans: object) -> list[tuple[int, int, object]]:
    triples = []
    for index, span in enumerate(map(flattened, as_sequence(spans, "spans"))):
        if not is_sequence(span) or len(span) != 3:
            raise SpanError(f"Span {index} is {brief(span)}. Pass [start, end, label].")
        start, end, label = as_sequence(span, f"Span {index}")
        what = f"Span {index}'s"
        triples.append((as_int(start, f"{what} start"), as_int(end, f"{what} end"), label))
    return triples
