"""One change of an offset map: how it is checked and kept, and the rare one that reorders.

Unicode normalisation sorts combining marks, so a change may carry links: the pairs ``(i, j)`` for
which its old character i went into its new character j. A span that cuts such a change takes
only the characters that it is linked to, and these need not lie side by side.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from spanlib._internal.arguments import as_int, brief, is_sequence
from spanlib._internal.errors import SpanError

Links = Sequence[tuple[int, int]]
#: A change as the caller gives it: start, end, new length, and perhaps links.
GivenChange = tuple[int, int, int] | tuple[int, int, int, Links]
Run = tuple[int, int]


class Change(NamedTuple):
    """The source's ``[start, end)`` became the target's ``[new_start, new_end)``."""

    start: int
    end: int
    new_start: int
    new_end: int
    links: Links

    def __repr__(self) -> str:
        given = self.start, self.end, self.new_end - self.new_start
        return repr((*given, list(self.links)) if self.links else given)

    def to_json(self) -> list[object]:
        given = [self.start, self.end, self.new_end - self.new_start]
        return [*given, [list(link) for link in self.links]] if self.links else [*given]

    def inverse(self) -> "Change":
        start, end, new_start, new_end, links = self
        if links:
            links = tuple(sorted((j, i) for i, j in links))
        return Change(new_start, new_end, start, end, links)

    def linked(self, start: int, end: int) -> list[int]:
        """The new characters that the old ones from ``start`` to ``end`` went into."""
        first = bisect_left(self.links, (start - self.start,))
        last = bisect_left(self.links, (end - self.start,))
        return [self.new_start + j for _, j in self.links[first:last]]


#: The changes made in one pass over a text, in order.
Stage = tuple[Change, ...]


def as_stage(changes: Iterable[GivenChange], length: int) -> Stage:
    """Check the changes to a text of ``length``, and work out where each one ends up."""
    stage = []
    done = shift = 0
    for change in changes:
        if not is_sequence(change) or len(change) not in (3, 4):
            raise SpanError(f"A change is {brief(change)}. Pass (start, end, new_length).")
        start, end, size = change[0], change[1], change[2]
        if not type(start) is type(end) is type(size) is int:  # spares most changes three calls
            start, end, size = (as_int(n, "A change's number") for n in (start, end, size))
        if not done <= start <= end <= length or size < 0:
            raise SpanError(
                f"The change {brief(change)} must lie between {done} and {length}, "
                "with a new length of 0 or more. Give changes in order, without overlap."
            )
        links = _as_links(change[3], end - start, size) if len(change) == 4 else ()
        stage.append(Change(start, end, start + shift, start + shift + size, links))
        done = end
        shift += size - (end - start)
    return tuple(stage)


def _as_links(links: Links, old_length: int, new_length: int) -> Links:
    if not (len(links) if is_sequence(links) else links):
        return ()
    if is_sequence(links) and all(is_sequence(link) and len(link) == 2 for link in links):
        pairs = sorted((as_int(i, "A link"), as_int(j, "A link")) for i, j in links)
        old, new = {i for i, _ in pairs}, {j for _, j in pairs}
        fits = (len(old), len(new)) == (old_length, new_length)
        if fits and (old, new) == (set(range(old_length)), set(range(new_length))):
            return tuple(pairs)
    raise SpanError(
        f"The links {brief(links)} do not fit their change. Pass pairs (i, j) that name "
        f"each of its {old_length} old and {new_length} new characters, counted from 0."
    )


def follow_links(stage: Stage, run: Run, carried: Run) -> list[Run]:
    """The exact pieces of ``carried``, which took in whole the changes that ``run`` cuts."""
    (start, end), (new_start, new_end) = run, carried
    head, tail = _linked_change_around(stage, start), _linked_change_around(stage, end)
    if head and start == end:
        place = min(head.linked(start, head.end))
        return [(place, place)]
    singles = []
    if head:
        new_start = head.new_end
        singles += head.linked(start, end)
    if tail:
        new_end = tail.new_start
        singles += tail.linked(start, end)
    return [(new_start, max(new_start, new_end)), *((n, n + 1) for n in singles)]


def _linked_change_around(stage: Stage, offset: int) -> Change | None:
    index = bisect_right(stage, offset, key=attrgetter("end"))
    if index < len(stage) and stage[index].links and stage[index].start < offset:
        return stage[index]
    return None
