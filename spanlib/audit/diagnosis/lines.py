"""Offsets that count from the start of each line, or of each sentence."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spanlib.audit.diagnosis import costs, evidence, findings
from spanlib.audit.diagnosis.align import Placed
from spanlib.audit.diagnosis.causes import in_order
from spanlib.audit.diagnosis.conventions import Convention
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.diagnosis.support import Support
from spanlib.audit.model import Candidate, Finding, Mark

_ORIGINS = {
    "line": re.compile(r"\r\n?|\n"),
    "sentence": re.compile(r"(?:[.!?।]\s|[。\r\n])\s*"),
}
#: The share of a text's spans that must fit. The rest may have faults of their own.
_MOST = 0.75
#: A quote with more places than this tells nothing, and would make the work quadratic.
_MAX_PLACES = 16


def by_lines(locator: Locator, marks: Sequence[Mark], usual: Convention) -> list[Finding]:
    """A finding for each span if counting began again in each line or sentence, or else nothing."""
    readings = list(_readings(locator, marks, usual))
    if not readings:
        return []
    origin, convention, places = max(readings, key=lambda each: sum(map(bool, each[2])))
    options = dict(zip(marks, places, strict=True))
    runs = Support(locator, {mark: own[0] for mark, own in options.items() if len(own) == 1}).runs

    def candidate(mark: Mark, place: Placed) -> Candidate:
        causes = locator.needed(mark, place.position, convention, place.shift).causes
        causes += ("shifted", "line-relative") if place.shift else ()
        return Candidate(place.position, (in_order(causes),) if causes else ())

    def finding(mark: Mark) -> Finding:
        found = [candidate(mark, place) for place in options[mark]]
        if mark not in runs:
            return findings.left_alone(locator, mark, found)
        shift = findings.shift_of(locator, runs[mark], origin=origin) if runs[mark].shift else None
        return findings.placed(locator, mark, *found[0], shift)

    return list(map(finding, marks))


def _readings(
    locator: Locator, marks: Sequence[Mark], usual: Convention
) -> Iterator[tuple[str, Convention, list[list[Placed]]]]:
    """Each origin and convention that gives enough spans a place."""
    # Within one line a wrong unit hardly shows, so the survey may have missed it.
    conventions = [usual] if locator.text.isascii() else [usual, *usual.in_other_units()]
    for origin, ends in _ORIGINS.items() if len(marks) >= costs.SEVERAL else ():
        starts = [0, *(found.end() for found in ends.finditer(locator.text))]
        for convention in conventions if len(starts) > 1 else ():
            if places := _places(locator, marks, convention, starts):
                yield origin, convention, places


def _places(
    locator: Locator, marks: Sequence[Mark], convention: Convention, starts: list[int]
) -> list[list[Placed]]:
    text = locator.text
    offsets = [locator.offset_of(index, convention) for index in [*starts, len(text)]]
    longest = max(end - start for start, end in pairwise(offsets))
    if any(mark.offsets[0][0] > longest for mark in marks):
        return []
    # For each quote, the shifts at which it stands at each distance from its origin.
    columns: dict[str, dict[int, list[int]]] = {}
    found = []
    for mark in marks:
        quote = evidence.first_part(mark)
        if quote not in columns:
            columns[quote] = {}
            for index in locator.copies(mark):
                shift = offsets[0] - offsets[bisect_right(starts, index) - 1]
                column = locator.offset_of(index, convention) + shift
                columns[quote].setdefault(column, []).append(shift)
        shifts = columns[quote].get(mark.offsets[0][0], [])
        fits = ((locator.fit(mark, convention, s), s) for s in shifts if len(shifts) <= _MAX_PLACES)
        found.append([Placed(position, shift) for position, shift in fits if position])
    fitting = [places for places in found if places]
    moved = {places[0] for places in fitting if places[0].shift}
    one_line = len({p.shift for places in fitting for p in places}) == 1  # that is a plain shift
    if one_line or len(moved) < costs.SEVERAL or len(fitting) < _MOST * len(marks):
        return []
    ordered = iter(_in_order(fitting))
    return [places and next(ordered) for places in found]


def _in_order(spans: list[list[Placed]]) -> list[list[Placed]]:
    """The places that keep the spans in the file's order, or all of them if none can."""
    kept = [spans[0]]
    for places in spans[1:]:
        kept.append([place for place in places if place.position > kept[-1][0].position])
        if not kept[-1]:
            return spans
    for number in reversed(range(len(kept) - 1)):
        limit = kept[number + 1][-1].position
        kept[number] = [place for place in kept[number] if place.position < limit]
    return kept
