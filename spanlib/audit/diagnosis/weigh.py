"""Weigh what may have happened to one text: a convention alone, or edits on top of one."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from math import inf, log2
from typing import NamedTuple

from spanlib.audit.diagnosis import align, costs
from spanlib.audit.diagnosis.align import Choices, Placed
from spanlib.audit.diagnosis.conventions import STORED, Convention
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.diagnosis.search import best_conventions
from spanlib.audit.diagnosis.support import Support
from spanlib.audit.diagnosis.survey import Survey
from spanlib.audit.model import Fragments, Mark

#: A text's own convention is sought on this many spans, and it is aligned under this many.
_SEARCH_SPANS, _CONVENTIONS = 12, 2


class Scenario(NamedTuple):
    """What may have happened to a text, what that costs, and the choices of each span."""

    convention: Convention
    cost: float
    choices: list[Choices]
    many_edits: bool = False

    def places(self) -> list[Placed | None]:
        return [max(choices, key=choices.__getitem__) for choices in self.choices]


def _scenarios(locator: Locator, marks: Sequence[Mark], survey: Survey) -> Iterator[Scenario]:
    own = []
    if survey.edits_are_rare:
        spread = marks[:: len(marks) // _SEARCH_SPANS + 1]
        own = best_conventions([(locator, mark) for mark in spread if locator.copies(mark)])
    for convention in dict.fromkeys(filter(None, [locator.declared, *survey.costs, *own])):
        if locator.fit_all(marks, convention):
            places = [align.placed(locator, mark, convention, 0) for mark in marks]
            cost = sum(place.cost for place in places if place)
            yield Scenario(convention, survey.cost(convention) + cost, [{p: 1} for p in places])
    likely = survey.within(costs.MARGIN + costs.CAUSE)[:_CONVENTIONS]
    for convention in dict.fromkeys(filter(None, [locator.declared, *likely])):
        yield from _edited(locator, marks, convention, survey.cost(convention) + survey.edit)


def _edited(
    locator: Locator, marks: Sequence[Mark], convention: Convention, prior: float
) -> Iterator[Scenario]:
    copies = align.shifts_of_copies(locator, marks, convention)
    shared = ({0, *(shift for shift in own if own[shift])} for own in copies)
    spans = list(align.span_options(locator, marks, convention, shared))
    cost, choices = align.align(spans, many_edits=False)
    few = Scenario(convention, prior + cost, choices)
    yield few
    places = few.places()
    left_out = sum(bool(own) and not place for own, place in zip(copies, places, strict=True))
    changes = sum(1 for _ in groupby(place and place.shift for place in places)) - 1
    # Many small edits are weighed too if a few do not suffice, or leave a third of the spans out.
    if changes >= costs.SEVERAL or left_out >= max(costs.SEVERAL, len(marks) / 3):
        spans = list(align.span_options(locator, marks, convention, copies))
        cost, choices = align.align(spans, many_edits=True)
        yield Scenario(convention, prior + cost + costs.MANY_EDITS, choices, many_edits=True)


class Weighing:
    """What the scenarios of a text say of its spans, which are distinct and in order."""

    def __init__(self, locator: Locator, marks: Sequence[Mark], survey: Survey) -> None:
        self.locator, self.survey = locator, survey
        self.scenarios = sorted(_scenarios(locator, marks, survey), key=lambda each: each.cost)
        self.best = self.scenarios[0]
        self.places = dict(zip(marks, self.best.places(), strict=True))
        self.taken = {place.position for place in self.places.values() if place}
        self.support = Support(locator, self.places)
        self._placed = list(self.support.runs)
        #: For each span, the odds of each position, and of None: that it has none of them.
        self.odds: dict[Mark, dict[Fragments | None, float]] = {
            m: defaultdict(float) for m in marks
        }
        least = self.best.cost
        for _, cost, choices, _ in self.scenarios:
            for mark, own in zip(marks, choices, strict=True):
                for place, share in own.items():
                    self.odds[mark][place and place.position] += share * 2 ** (least - cost)

    def only_copy_of_long_quote(self, mark: Mark) -> Fragments | None:
        """The place of a quote that is too long to have stood in the text twice by chance."""
        quote, copies = mark.quote or "", self.locator.copies(mark)
        if len(quote) < costs.LONG_QUOTE or len(copies) != 1 or self.survey.mismatched:
            return None
        position = next(iter(self.locator.positions_near(mark)), None)
        is_own = (place := self.places[mark]) and place.position == position
        return position if is_own or position not in self.taken else None

    def shifts_beside(self, mark: Mark) -> set[int]:
        """The shifts of the nearest spans on each side that have a place."""
        at = bisect_left(self._placed, mark.offsets[0][0], key=lambda other: other.offsets[0][0])
        shifts = {self.support.runs[other].shift for other in self._placed[max(at - 1, 0) : at + 1]}
        return shifts if at else shifts | {0}

    def lead(self, mark: Mark, position: Fragments) -> float:
        """By how many bits a place is likelier than all of a span's other choices together."""
        elsewhere = sum(odds for other, odds in self.odds[mark].items() if other != position)
        return log2(self.odds[mark][position] / elsewhere) if elsewhere else inf

    def likely(self, mark: Mark) -> list[Fragments]:
        """The places that are within the margin of a span's best choice, the likeliest first."""
        odds = self.odds[mark]
        ranked = sorted(odds, key=lambda position: -odds[position])
        return [at for at in ranked if at and odds[at] > odds[ranked[0]] * 2**-costs.MARGIN]

    def predicting(self, mark: Mark, position: Fragments) -> list[Convention]:
        """The likeliest conventions that lead there with no shift, and that no span disproves."""
        fitting = [s for s in self.scenarios if self.locator.fit(mark, s.convention) == position]
        tied = (each.convention for each in fitting if each.cost <= fitting[0].cost + costs.TIE)
        return [each for each in dict.fromkeys(tied) if each not in self.disproved]

    @cached_property
    def disproved(self) -> set[Convention]:
        """The conventions that miss a span which is right as stored, and has no better place."""
        fit = self.locator.fit
        return {
            convention
            for convention in {each.convention for each in self.scenarios} - {STORED}
            for mark, place in self.places.items()
            if (stored := fit(mark, STORED)) and (not place or place.position == stored)
            if not fit(mark, convention, place.shift if place else 0)
        }
