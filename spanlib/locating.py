"""Where a splitter's chunks came from, given only their texts (lesson 10).

A *placement* gives each chunk a start. It is valid when every chunk re-slices, the starts never
decrease, and only white space is left uncovered::

    source    a b   a b   a b   a b
    "ab ab"  [---------)                 must cover the first letter, so it starts at 0
    "ab"                 [---)           also occurs at 0, 3 and 9, but only 6 and then 9
    "ab"                       [---)     leave nothing uncovered

A chunk's *candidates* are all the starts at which it re-slices. The rule of order and then the
rule of coverage strike candidates out, and a chunk is placed when one is left.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from sys import maxsize
from typing import Literal, NamedTuple

from spanlib._internal.arguments import as_sequence, as_text
from spanlib._internal.locating import placements
from spanlib._internal.locating.placements import Candidates, Section, Stretch
from spanlib.spans import Span

_MAX_SHOWN = 10  # enough candidates to see why a chunk is ambiguous


class Location(NamedTuple):
    """One chunk's place. ``span`` is ``None`` unless ``status`` is ``"exact"``.

    ``candidates`` holds the places that remain possible, up to the first ten. A result with no
    span is false.
    """

    status: Literal["exact", "ambiguous", "missing"]
    span: Span | None
    candidates: tuple[Span, ...]

    def __bool__(self) -> bool:
        return self.span is not None


def locate_chunks(source: str, texts: Sequence[str]) -> list[Location]:
    """One ``Location`` for each chunk, in order: ``"exact"`` when all valid placements agree.

    >>> [found.span.start for found in locate_chunks("ab ab ab ab", ["ab ab", "ab", "ab"])]
    [0, 6, 9]
    >>> [found.status for found in locate_chunks("ab ab ab ab", ["ab ab"] * 3)]
    ['exact', 'ambiguous', 'exact']

    A chunk is ``"missing"`` if it is not in the source, or not where its order allows. Around
    such a chunk, and around text that the splitter dropped, coverage proves nothing. There, up
    to the nearest chunks that order alone can place, each chunk must only end after the last.

    >>> [found.status for found in locate_chunks("# Tea. Stir. Stir.", ["Stir.", "?", "Stir."])]
    ['exact', 'missing', 'exact']

    A long run of one character can leave over a million possible starts in all. Past that limit
    a chunk that is still in doubt is ``"ambiguous"``, and chunks out of order are an error.
    """
    as_text(source, "The source")
    texts = [as_text(text, f"Chunk {i}") for i, text in enumerate(as_sequence(texts, "texts"))]
    candidates = placements.occurrences(source, texts)
    kept = [i for i, starts in enumerate(candidates) if starts]
    ordered = _in_order([candidates[i] for i in kept])
    if ordered is None:
        candidates, kept = placements.longest_ordered(candidates)
        ordered = _in_order([candidates[i] for i in kept]) or []

    sizes, whole = [len(texts[i]) for i in kept], Stretch.of(source)
    narrowed = _covering(ordered, sizes, whole) if len(kept) == len(texts) else None
    if narrowed is None:
        narrowed = _around_damage(ordered, sizes, placements.sections(ordered, kept, texts, whole))
    placed = dict(zip(kept, narrowed, strict=True))

    locations = []
    for i, text in enumerate(texts):
        starts = placed.get(i, candidates[i])[:_MAX_SHOWN]
        spans = tuple(Span(start, start + len(text)) for start in starts)
        if i in placed and len(spans) == 1:
            locations.append(Location("exact", spans[0], spans))
        else:
            locations.append(Location("ambiguous" if spans else "missing", None, spans))
    return locations


def _in_order(candidates: Candidates, steps: Sequence[int] = ()) -> Candidates | None:
    """The rule of order: the starts that no neighbour rules out, if each chunk keeps one.

    With ``steps``, chunk ``i + 1`` must start at least ``steps[i]`` after chunk ``i``.
    """
    kept, steps = list(candidates), steps or [0] * len(candidates)
    for i in range(1, len(kept)):
        earliest = kept[i - 1][0] + steps[i - 1]
        kept[i] = kept[i][bisect_left(kept[i], earliest) :]
        if not kept[i]:
            return None
    for i in reversed(range(len(kept) - 1)):
        latest = kept[i + 1][-1] - steps[i]
        kept[i] = kept[i][: bisect_right(kept[i], latest)]
    return kept


def _covering(candidates: Candidates, sizes: list[int], stretch: Stretch) -> Candidates | None:
    """The rule of coverage: the starts that belong to a valid placement, if there is one."""
    trimmed = placements.trim(candidates, sizes, stretch)
    if trimmed is None or placements.too_many(trimmed):
        return trimmed
    reaches = _no_gap_before(trimmed, sizes, stretch)
    kept = _no_gap_after(reaches, sizes, stretch)
    return kept if all(kept) else None


def _no_gap_before(
    candidates: Candidates, sizes: list[int], stretch: Stretch
) -> list[dict[int, int]]:
    """Forwards: keep a start if the earlier chunks can cover the text before it.

    Each start that is kept comes with its *reach*: how far the chunks so far can cover.
    """
    reaches = [{0: stretch.start}]  # before the first chunk, nothing is covered
    for starts, size in zip(candidates, sizes, strict=True):
        previous, previous_starts, current = reaches[-1], list(reaches[-1]), {}
        for start in starts:
            # The previous chunk reaches furthest from the latest start that order allows.
            latest = bisect_right(previous_starts, start) - 1
            reach = previous[previous_starts[latest]] if latest >= 0 else -1
            if reach >= stretch.text_end_before(start):
                current[start] = max(reach, start + size)
        reaches.append(current)
    return reaches[1:]


def _no_gap_after(reaches: list[dict[int, int]], sizes: list[int], stretch: Stretch) -> Candidates:
    """Backwards: keep a start if the later chunks can cover the text beyond its reach.

    Each start that is kept comes with its *demand*: how far the earlier chunks must cover.
    """
    kept: Candidates = []
    following = [(stretch.end, stretch.text_end_before(stretch.end))]
    for reach_from, size in zip(reversed(reaches), reversed(sizes), strict=True):
        current, least_demand = [], maxsize
        for start in reversed(reach_from):
            # The next chunk may take any start from here on, so the least demanding one counts.
            while following and following[-1][0] >= start:
                least_demand = min(least_demand, following.pop()[1])
            if start + size >= least_demand:
                current.append((start, stretch.text_end_before(start)))
            elif reach_from[start] >= least_demand:  # an earlier, longer chunk must meet it
                current.append((start, least_demand))
        following = current[::-1]
        kept.append([start for start, _ in following])
    return kept[::-1]


def _around_damage(
    candidates: Candidates, sizes: list[int], sections: Iterable[Section]
) -> Candidates:
    """Where the whole source cannot be covered, apply the rules to one section at a time."""
    kept = list(candidates)
    for inner, outer, stretch in sections:
        if stretch and (covering := _covering(kept[inner], sizes[inner], stretch)):
            kept[inner] = covering
        else:  # each chunk must only end after the one before
            steps = [max(before - size + 1, 0) for before, size in pairwise(sizes[outer])]
            kept[outer] = _in_order(kept[outer], steps) or kept[outer]
    return kept
