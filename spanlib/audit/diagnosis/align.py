"""Align the spans of one text, in order, with the places where their quotes occur.

An edit leaves the spans before it where they are, and gives those after it one shared shift::

    stored    Rinse 0   flask 10   Heat 17   flask 26   Cool 81   flask 90
    found           0         10   --------- deleted         17         26
    shift           0          0                             64         64

So the best assignment keeps the order, changes shift seldom and leaves few spans out. This is
Viterbi's algorithm with a beam, run forwards and backwards to price every other choice as well.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf, log2
from typing import NamedTuple

from spanlib.audit.diagnosis import costs, evidence
from spanlib.audit.diagnosis.conventions import Convention
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.model import Fragments, Mark

#: The paths kept at each span: at most this many, and no further than this behind the best.
_BEAM_PATHS, _BEAM_BITS = 16, 30.0
#: Spans this close in order are neighbours.
_NEIGHBOURS = 3


class Placed(NamedTuple):
    """A place for a span, if its offsets are ``shift`` too large."""

    position: Fragments
    shift: int
    cost: float = 0.0


#: For each choice of a span, the cost of the best assignment that makes it. None leaves it out.
Choices = dict[Placed | None, float]


class SpanOptions(NamedTuple):
    places: Sequence[Placed]
    #: What it costs to call every one of those places chance.
    left_out: float
    #: As stored, it begins before the span ahead of it ends.
    overlaps: bool
    #: Its own numbers or quote are at fault, so it says nothing about edits.
    is_faulty: bool = False


class EditCosts(NamedTuple):
    """What it costs that the next span keeps the shift, or changes it."""

    keep: float
    change: float
    #: That the shift goes from one amount to just this other one.
    size: Callable[[int, int], float]
    #: That a gap of spans with no place begins, and that it takes one more span.
    gap: float
    each_in_gap: float = 0.0


def few_edits(spans: int) -> EditCosts:
    change = min(log2(spans + 1), costs.EDIT)
    return EditCosts(0, change, lambda *_: costs.SIZE_OF_EDIT, change + costs.DELETION)


def many_edits(spans: int) -> EditCosts:
    def size(before: int, after: int) -> float:
        words = max(abs(after - before) / costs.WORD, 1)
        turns = (after - before) * before < 0
        small = costs.SIZE_OF_SMALL_EDIT + 2 * log2(words) + costs.TURN * turns
        return small if after != before else costs.EITHER

    return EditCosts(costs.EITHER, costs.EITHER, size, few_edits(spans).gap, costs.SMALL_GAP)


def shifts_of_copies(
    locator: Locator, marks: Sequence[Mark], convention: Convention
) -> list[dict[int, bool]]:
    """For spans in order: the shift to each near copy, and whether a neighbour has it too."""
    found: list[dict[int, bool]] = []
    last_seen: dict[int, int] = {}
    expected = 0  # the search follows the last shared shift, so it stays short in a long text
    for number, mark in enumerate(marks):
        start, shifts = mark.offsets[0][0], {}
        for index in locator.copies_near(mark, locator.index_of(start - expected, convention)):
            shift = start - locator.offset_of(index, convention)
            shifts[shift] = number - last_seen.get(shift, -inf) <= _NEIGHBOURS
            if shifts[shift] and last_seen[shift] < number:
                found[last_seen[shift]][shift] = True
            last_seen[shift] = number
        expected = next((shift for shift, shared in shifts.items() if shared), expected)
        found.append(shifts)
    return found


def span_options(
    locator: Locator, marks: Sequence[Mark], convention: Convention, shifts: Sequence[list[int]]
) -> Iterator[SpanOptions]:
    """Each span's places at its ``shifts``, and the price of calling them all chance."""
    last_end = -inf
    for mark, own in zip(marks, shifts, strict=True):
        start = mark.offsets[0][0]
        places = [place for shift in own if (place := placed(locator, mark, convention, shift))]
        # A span whose words were deleted still has their length, so that excuses no wrong end.
        wrong_end = evidence.has_wrong_length(mark, convention)
        left_out = evidence.rarity(locator.text, mark) + costs.WRONG_END * wrong_end
        yield SpanOptions(places, left_out, start < last_end, wrong_end and not places)
        last_end = start + len(mark.quote or "")


def placed(locator: Locator, mark: Mark, convention: Convention, shift: int) -> Placed | None:
    """The place that a shift leads to. With no shift, it is enough that the quote starts there."""
    position, cost = locator.fit(mark, convention, shift), 0.0
    if not position and not shift:
        position, cost = locator.fit_start(mark, convention), costs.WRONG_END
    if not position:
        return None
    if evidence.cuts_word(locator.text, position) and not locator.is_stored(mark, position):
        cost += costs.CUTS_WORD
    return Placed(position, shift, cost)


#: The last shift, the start and end of the last place, and whether a gap has followed it.
_State = tuple[int, int, int, bool]
_Edge = tuple[_State, _State, float, Placed | None]


def align(spans: Sequence[SpanOptions], edits: EditCosts) -> list[Choices]:
    """The choices of each span."""
    paths: dict[_State, float] = {(0, -1, -1, False): 0.0}
    lattice: list[tuple[dict[_State, float], list[_Edge]]] = []
    for span in spans:
        edges = [edge for state in paths for edge in _edges(state, span, edits)]
        lattice.append((paths, edges))
        reached: dict[_State, float] = {}
        for before, after, cost, _ in edges:
            if paths[before] + cost < reached.get(after, inf):
                reached[after] = paths[before] + cost
        best = sorted(reached, key=reached.__getitem__)[:_BEAM_PATHS]
        limit = reached[best[0]] + _BEAM_BITS
        paths = {state: reached[state] for state in best if reached[state] <= limit}

    found: list[Choices] = []
    to_end = dict.fromkeys(paths, 0.0)
    for paths, edges in reversed(lattice):
        choices: Choices = {}
        earlier: dict[_State, float] = {}
        for before, after, cost, place in edges:
            if after in to_end:
                rest = cost + to_end[after]
                if rest < earlier.get(before, inf):
                    earlier[before] = rest
                if paths[before] + rest < choices.get(place, inf):
                    choices[place] = paths[before] + rest
        found.append(choices)
        to_end = earlier
    return found[::-1]


def _edges(state: _State, span: SpanOptions, edits: EditCosts) -> Iterator[_Edge]:
    """Each way to go on from a state with one more span."""
    shift, last_start, last_end, in_gap = state
    left_out = span.left_out + edits.each_in_gap + (0 if in_gap else edits.gap)
    yield state, (shift, last_start, last_end, in_gap or not span.is_faulty), left_out, None
    for place in span.places:
        start, end = place.position[0]
        if place.shift == shift and start >= last_start:
            cost = edits.size(shift, shift) if in_gap else edits.keep
        elif start < (last_start + 1 if span.overlaps else last_end):
            continue  # it would break the order
        else:
            # A gap has paid for its edit already.
            cost = edits.size(shift, place.shift) + (0 if in_gap else edits.change)
        yield state, (place.shift, start, end, False), cost + place.cost, place


class ShiftRun(NamedTuple):
    """Spans in a row that have one shift."""

    shift: int
    #: Where the first and the last of them start, and where the span before them ends.
    start: int
    last: int
    after: int
    #: The shifts of the runs on each side. The last run has none after it.
    before: int
    following: int | None
    #: Two of them stand apart, or together they make a long phrase.
    is_shared: bool
    size: int


def shift_runs(places: Mapping[Mark, Placed | None]) -> dict[Mark, ShiftRun]:
    """The run of each span that has a place."""
    pairs = [(mark, place) for mark, place in places.items() if place]
    groups = [(shift, dict(run)) for shift, run in groupby(pairs, lambda pair: pair[1].shift)]
    runs, before, after = {}, 0, 0
    for number, (shift, run) in enumerate(groups, 1):
        spans = [place.position[0] for place in run.values()]
        start, end = spans[0].start, max(span.end for span in spans)
        apart = spans[-1].start > min(span.end for span in spans) + 1
        shared = apart or (len(spans) > 1 and end - start >= costs.LONG_PHRASE)
        following = groups[number][0] if number < len(groups) else None
        after = min(after, start)
        found = ShiftRun(shift, start, spans[-1].start, after, before, following, shared, len(run))
        runs.update(dict.fromkeys(run, found))
        before, after = shift, end
    return runs
