"""Align the spans of one text, in order, with the places where their quotes occur.

An edit leaves the spans before it where they are, and gives those after it one shared shift::

    stored    Rinse 0   flask 10   Heat 17   flask 26   Cool 81   flask 90
    found           0         10   --------- deleted         17         26
    shift           0          0                             64         64

So a likely assignment keeps the order, changes shift seldom and leaves few spans out. This is the
forward-backward algorithm with a beam: it adds up the assignments in which a span has each place.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf, log2
from typing import NamedTuple

from spanlib.audit.diagnosis import costs, evidence
from spanlib.audit.diagnosis.conventions import Convention
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.model import Fragments, Mark

#: The paths kept at each span: at most this many, each with at least this share of the odds.
_BEAM_PATHS, _BEAM_SHARE = 16, 2**-30
#: How common a quote is, is judged within this many characters of its span.
_NEAR = 2000


class Placed(NamedTuple):
    """A place for a span, if its offsets are ``shift`` too large."""

    position: Fragments
    shift: int
    cost: float = 0.0


#: The probability of each choice of a span. None leaves it out.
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


def align(spans: Sequence[SpanOptions], *, many_edits: bool) -> tuple[float, list[Choices]]:
    """The cost of all assignments together, and the choices of each span."""
    paths: dict[_State, float] = {(0, -1, False): 1.0}
    lattice, cost = [], 0.0
    for span in spans:
        edges = [edge for state in paths for edge in _edges(state, span, many_edits)]
        lattice.append((paths, edges))
        reached: dict[_State, float] = defaultdict(float)
        for before, after, odds, _ in edges:
            reached[after] += paths[before] * odds
        best = sorted(reached, key=reached.__getitem__, reverse=True)[:_BEAM_PATHS]
        total = sum(reached.values())
        cost -= log2(total)
        least = total * _BEAM_SHARE
        paths = {state: reached[state] / total for state in best if reached[state] > least}

    found: list[Choices] = []
    to_end = dict.fromkeys(paths, 1.0)
    for paths, edges in reversed(lattice):
        choices: Choices = defaultdict(float)
        earlier: dict[_State, float] = defaultdict(float)
        for before, after, odds, place in edges:
            if after in to_end:
                earlier[before] += odds * to_end[after]
                choices[place] += paths[before] * odds * to_end[after]
        total = sum(choices.values())
        found.append({place: odds / total for place, odds in choices.items()})
        to_end = {state: odds / total for state, odds in earlier.items()}
    return cost, found[::-1]


def _edges(state: _State, span: SpanOptions, many_edits: bool) -> Iterator[_Edge]:
    """Each way to go on from a state with one more span."""
    shift, last, in_gap = state
    gap = (0 if in_gap else max(span.edit, costs.DELETION)) + costs.SMALL_GAP * many_edits
    yield state, (shift, last, in_gap or not span.is_faulty), 2 ** -(gap + span.left_out), None
    for place in span.places:
        start, change = place.position[0].start, place.shift - shift
        if start < last or (start == last and change):
            continue  # it would break the order
        if many_edits:
            cost = _small_edit(shift, place.shift)
        elif in_gap:  # a gap has paid for its edit already
            cost = costs.SIZE_OF_EDIT + costs.REPLACED * (change < 0)
        else:
            cost = span.edit + costs.SIZE_OF_EDIT if change else 0
        yield state, (place.shift, start, False), 2 ** -(cost + place.cost), place


def _small_edit(before: int, after: int) -> float:
    if after == before:
        return costs.NO_SMALL_EDIT
    words = max(abs(after - before) / costs.WORD, 1)
    turns = (after - before) * before < 0
    return costs.SMALL_EDIT + 2 * log2(words) + costs.TURN * turns
