"""Align the spans of one text, in order, with the places where their quotes occur.

An edit leaves the spans before it where they are, and gives those after it one shared shift::

    stored    Rinse 0   flask 10   Heat 17   flask 26   Cool 81   flask 90
    found           0         10   --------- deleted         17         26
    shift           0          0                             64         64

So the best assignment keeps the order, changes shift seldom and leaves few spans out. This is
Viterbi's algorithm with a beam, run forwards and backwards to price every other choice as well.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf, log2
from typing import NamedTuple

from spanlib.audit.diagnosis import costs, evidence
from spanlib.audit.diagnosis.conventions import Convention
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.model import Fragments, Mark
from spanlib.spans import Span

#: The paths kept at each span: at most this many, and no further than this behind the best.
_BEAM_PATHS, _BEAM_BITS = 16, 30.0
#: How common a quote is, is judged within this many characters of its span.
_NEAR = 2000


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
    #: What it costs that an edit begins between the span before it and this one.
    edit: float
    #: Its own numbers or quote are at fault, so leaving it out opens no gap.
    is_faulty: bool = False


def shifts_of_copies(
    locator: Locator, marks: Sequence[Mark], convention: Convention
) -> list[dict[int, bool]]:
    """For spans in order: the shift to each near copy, and whether a neighbour has it too."""
    found = []
    before: dict[int, bool] = {}
    expected = 0  # the search follows the last shared shift, so it stays short in a long text
    for mark in marks:
        start, copies = mark.offsets[0][0], locator.copies_near(mark, convention, expected)
        shifts = {start - locator.offset_of(index, convention): False for index in copies}
        shared = shifts.keys() & before.keys()
        for shift in shared:
            shifts[shift] = before[shift] = True
        if shared and expected not in shared:
            expected = min(shared, key=lambda shift: abs(shift - expected))
        found.append(shifts)
        before = shifts or before
    return found


def span_options(
    locator: Locator, marks: Sequence[Mark], convention: Convention, shifts: Iterable[Iterable[int]]
) -> Iterator[SpanOptions]:
    """The places of spans in order, each at its own ``shifts``."""
    last = -inf  # nothing is likelier than an edit before the first span
    for mark, own in zip(marks, shifts, strict=True):
        start = mark.offsets[0][0]
        places = [place for shift in own if (place := placed(locator, mark, convention, shift))]
        # A span whose words were deleted still has their length, so that excuses no wrong end.
        wrong_end = costs.WRONG_END * evidence.has_wrong_length(mark, convention)
        # The more of the text lies between two spans, the likelier an edit is there.
        edit = min(log2(1 + len(locator.text) / max(start - last, 1)), costs.EDIT)
        is_faulty = bool(wrong_end and not places)
        yield SpanOptions(places, _rarity(locator, mark) + wrong_end, edit, is_faulty)
        last = start


def _rarity(locator: Locator, mark: Mark) -> float:
    """Bits against a quote standing at one given place by chance: what a match there is worth."""
    copies, length = locator.copies(mark), len(locator.text)
    middle = min(max(mark.offsets[0][0], 0), length)
    low, high = max(middle - _NEAR, 0), min(middle + _NEAR, length) + 1
    others = max(bisect_left(copies, high) - bisect_left(copies, low) - 1, 0)
    return -log2(others / (high - low) + 2**-costs.RAREST)


def placed(locator: Locator, mark: Mark, convention: Convention, shift: int) -> Placed | None:
    """The place that a shift leads to. With no shift, it is enough that the quote starts there."""
    position, cost = locator.fit(mark, convention, shift), 0.0
    if not position and not shift and mark.quote and len(mark.offsets) == 1:
        without_end = Mark(((mark.offsets[0][0], None),), mark.quote)
        position, cost = locator.fit(without_end, convention), costs.WRONG_END
    if not position:
        return None
    if evidence.cuts_word(locator.text, position) and not locator.is_stored(mark, position):
        cost += costs.CUTS_WORD
    return Placed(position, shift, cost)


#: The shift and the start of the last place, and whether a gap has followed it.
_State = tuple[int, int, bool]
_Edge = tuple[_State, _State, float, Placed | None]


def align(spans: Sequence[SpanOptions], *, many_edits: bool) -> list[Choices]:
    """The choices of each span, in a text that was edited in a few places or every few words."""
    paths: dict[_State, float] = {(0, -1, False): 0.0}
    lattice: list[tuple[dict[_State, float], list[_Edge]]] = []
    for span in spans:
        edges = [edge for state in paths for edge in _edges(state, span, many_edits)]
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


def _edges(state: _State, span: SpanOptions, many_edits: bool) -> Iterator[_Edge]:
    """Each way to go on from a state with one more span."""
    shift, last, in_gap = state
    gap = (0 if in_gap else span.edit + costs.DELETION) + costs.SMALL_GAP * many_edits
    yield state, (shift, last, in_gap or not span.is_faulty), gap + span.left_out, None
    for place in span.places:
        start = place.position[0].start
        if start < last or (start == last and place.shift != shift):
            continue  # it would break the order
        if many_edits:
            cost = _small_edit(shift, place.shift)
        elif in_gap:
            cost = costs.SIZE_OF_EDIT  # a gap has paid for its edit already
        else:
            cost = 0 if place.shift == shift else span.edit + costs.SIZE_OF_EDIT
        yield state, (place.shift, start, False), cost + place.cost, place


def _small_edit(before: int, after: int) -> float:
    if after == before:
        return costs.NO_SMALL_EDIT
    words = max(abs(after - before) / costs.WORD, 1)
    turns = (after - before) * before < 0
    return costs.SMALL_EDIT + 2 * log2(words) + costs.TURN * turns


class ShiftRun(NamedTuple):
    """Spans in a row that have one shift."""

    shift: int
    spans: list[Span]
    #: Where the span before them ends.
    after: int
    #: The shifts of the runs on each side. The last run has none after it.
    before: int
    following: int | None


def shift_runs(places: Mapping[Mark, Placed | None]) -> dict[Mark, ShiftRun]:
    """The run of each span that has a place."""
    pairs = [(mark, place) for mark, place in places.items() if place]
    groups = [(shift, dict(run)) for shift, run in groupby(pairs, lambda pair: pair[1].shift)]
    runs, before, after = {}, 0, 0
    for number, (shift, run) in enumerate(groups, 1):
        spans = [place.position[0] for place in run.values()]
        following = groups[number][0] if number < len(groups) else None
        found = ShiftRun(shift, spans, min(after, spans[0].start), before, following)
        runs.update(dict.fromkeys(run, found))
        before, after = shift, max(span.end for span in spans)
    return runs
