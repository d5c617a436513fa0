"""One map between the offsets of a text and of a changed copy. It composes and runs both ways.

A map lists only what changed. Everything in between keeps its place, shifted::

    source   | Stra | ß  | e | CR LF | 5 |      two changes: (4, 5, 2) and (6, 8, 1)
    target   | stra | ss | e |  LF   | 5 |
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, cast

from spanlib._internal.arguments import as_int, as_sequence, brief, check_choice
from spanlib._internal.mapping.changes import GivenChange, Run, Stage, as_stage, follow_links
from spanlib.spans import Span, SpanError, SpanOrStart, as_pair, as_span

Grow = Literal["neither", "start", "end", "both"]

_SHOWN_CHANGES = 6  # for each stage, in a repr: about a line
_JSON_VERSION = 1


class OffsetMap:
    """Carries spans from a source text to a target text, and back.

    Each change is ``(start, end, new_length)`` in the source's offsets, in order and without
    overlap. A span that touches part of a change takes in all that the change produced, so a
    round trip may widen it. A change that reorders characters can be more exact: its fourth
    item lists each pair ``(i, j)`` for which its old character i went into its new character j.

    Two maps are equal when they list the same changes, made in the same stages.

    >>> folded = OffsetMap(6, [(4, 5, 2)])  # Straße -> strasse
    >>> folded.to_target(4, 6)
    Span(start=4, end=7)
    >>> folded.to_source(0, 5)  # stras
    Span(start=0, end=5)
    >>> longer = folded.then(OffsetMap(7, [(0, 0, 4)]))  # strasse -> die strasse
    >>> longer
    OffsetMap(6, [(4, 5, 2)]).then(OffsetMap(7, [(0, 0, 4)]))
    >>> longer.to_source(10, 11)  # the last e
    Span(start=5, end=6)
    """

    def __init__(self, source_length: int, changes: Iterable[GivenChange] = ()) -> None:
        self.source_length = as_int(source_length, "The source's length")
        if self.source_length < 0 or not isinstance(changes, Iterable):
            raise SpanError(
                f"OffsetMap({source_length}, {brief(changes)}) is not a map. "
                "Pass a length of 0 or more and a list of changes."
            )
        stage = as_stage(changes, self.source_length)
        self.target_length = self.source_length + _shift(stage, len(stage))
        self._stages: tuple[Stage, ...] = (stage,) if stage else ()

    def to_target(
        self, start: SpanOrStart, end: int | None = None, *, grow: Grow = "neither"
    ) -> Span:
        """The smallest run of the target that holds all that a source span became.

        Text inserted exactly at an edge stays outside, unless ``grow`` names that edge:
        ``"start"``, ``"end"`` or ``"both"``. A span whose text was all removed comes back
        empty. An empty span that does not grow stays empty: it goes after text inserted at
        its place, and to the start of a change that it lies inside.
        """
        check_choice(grow, ("neither", "start", "end", "both"), "grow")
        runs: set[Run] = {as_span(as_pair(start, end), self.source_length)}
        for stage in self._stages:
            # There is one run, unless a change that reorders has split it.
            pieces: set[Run] = set()
            for run in runs:
                pieces.update(follow_links(stage, run, _carry(stage, *run, grow)))
            runs = {(a, b) for a, b in pieces if a < b} or {min(pieces)}
        return Span(min(a for a, _ in runs), max(b for _, b in runs))

    def to_source(
        self, start: SpanOrStart, end: int | None = None, *, grow: Grow = "neither"
    ) -> Span:
        """The smallest run of the source that produced a target span: ``to_target`` in reverse."""
        return self._inverse.to_target(start, end, grow=grow)

    def then(self, other: "OffsetMap") -> "OffsetMap":
        """The map of this change followed by ``other``, whose source is this map's target."""
        if not isinstance(other, OffsetMap) or other.source_length != self.target_length:
            raise SpanError(
                f"A map to {self.target_length} code points cannot be followed by {other!r:.80}. "
                "Pass an OffsetMap whose source is that long, and check the order of the two."
            )
        return _chain(self.source_length, self._stages + other._stages, other.target_length)

    def inverse(self) -> "OffsetMap":
        """The same map with source and target exchanged."""
        return self._inverse

    def to_json(self) -> dict[str, Any]:
        """The map as plain JSON values, to store beside its text. It holds none of the text.

        >>> OffsetMap(6, [(4, 5, 2)]).to_json()
        {'version': 1, 'source_length': 6, 'stages': [[[4, 5, 2]]]}
        """
        stages = [[change.to_json() for change in stage] for stage in self._stages]
        return {"version": _JSON_VERSION, "source_length": self.source_length, "stages": stages}

    @staticmethod
    def from_json(value: object) -> "OffsetMap":
        """The map that ``to_json`` gave this value for."""
        if not isinstance(value, dict) or not value.keys() >= {
            "version",
            "source_length",
            "stages",
        }:
            raise SpanError(
                f"{brief(value)} is not a stored map. Pass the dict that to_json() gave. "
                "If you have it as text, read that with json.loads() first."
            )
        if as_int(value["version"], "The stored map's version") != _JSON_VERSION:
            raise SpanError(
                f"The stored map has version {value['version']}, and this spanlib reads "
                f"version {_JSON_VERSION}. Upgrade spanlib."
            )
        whole = OffsetMap(value["source_length"])
        for changes in as_sequence(value["stages"], 'The stored map\'s "stages"'):
            whole = whole.then(OffsetMap(whole.target_length, cast(Any, changes)))
        return whole

    @cached_property
    def _inverse(self) -> "OffsetMap":
        stages = [tuple(change.inverse() for change in stage) for stage in self._stages]
        return _chain(self.target_length, tuple(reversed(stages)), self.source_length)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OffsetMap):
            return NotImplemented
        return (self.source_length, self._stages) == (other.source_length, other._stages)

    def __hash__(self) -> int:
        return hash((self.source_length, self._stages))

    def __repr__(self) -> str:
        calls, length = [], self.source_length
        for stage in self._stages or [()]:
            shown = [repr(change) for change in stage[:_SHOWN_CHANGES]]
            if len(stage) > _SHOWN_CHANGES:
                shown.append(f"... {len(stage) - _SHOWN_CHANGES} more")
            calls.append(f"OffsetMap({length}, [{', '.join(shown)}])")
            length += _shift(stage, len(stage))
        return calls[0] + "".join(f".then({call})" for call in calls[1:])


def _chain(source_length: int, stages: tuple[Stage, ...], target_length: int) -> OffsetMap:
    chain = OffsetMap(source_length)
    chain._stages, chain.target_length = stages, target_length
    return chain


def _carry(changes: Stage, start: int, end: int, grow: Grow) -> Run:
    """Where one stage takes a span. Two bisections find the changes that it overlaps."""
    # Those are changes[first:last]. An insertion exactly at an edge is not among them.
    first = bisect_right(changes, start, key=attrgetter("end"))
    last = bisect_left(changes, end, lo=first, key=attrgetter("start"))
    if grow != "neither":
        first, last = _with_insertions(changes, first, last, start, end, grow)

    # An edge moves as far as the changes before it have shifted the text...
    new_start = start + _shift(changes, first)
    new_end = end + _shift(changes, last)
    # ...unless it lies inside a change. Then it moves out to that change's edge.
    if first < last and changes[first].start < start:
        new_start = changes[first].new_start
    if first < last and changes[last - 1].end > end:
        new_end = changes[last - 1].new_end if start < end else new_start
    return new_start, new_end


def _shift(changes: Stage, count: int) -> int:
    """How far the first ``count`` changes have moved the text that follows them."""
    return changes[count - 1].new_end - changes[count - 1].end if count else 0


def _with_insertions(
    changes: Stage, first: int, last: int, start: int, end: int, grow: Grow
) -> tuple[int, int]:
    """Widen ``changes[first:last]`` by the insertions at the edges that ``grow`` names."""
    if start == end:
        grow = "both"  # an empty span's two edges are one place
    while grow != "end" and first > 0 and changes[first - 1].start == start:
        first -= 1
    while grow != "start" and last < len(changes) and changes[last].end == end:
        last += 1
    return first, last
