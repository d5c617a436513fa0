"""Spans without quotes. Nothing is proved: edges are only evidence, until a cause is assumed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spanlib.audit.diagnosis import evidence
from spanlib.audit.diagnosis.conventions import STORED, Convention
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.diagnosis.search import Case, best_conventions
from spanlib.audit.diagnosis.survey import SEARCH_SPANS, Sample
from spanlib.audit.model import Candidate, Document, Finding, Fragments, Mark, Status
from spanlib.spans import Unit

#: A convention that spoils some edges must mend this many for each that it misses.
_STRONG_MAJORITY = 4


class Hypothesis(NamedTuple):
    """The conventions that explain a file's edges equally well."""

    conventions: Sequence[Convention] = ()
    #: The user has confirmed them, so spans may be moved.
    assumed: bool = False


def survey_edges(
    documents: Iterable[Document], sample: Sample, unit: Unit | None, assumed: Sequence[Convention]
) -> Hypothesis:
    """What the edges of a whole file suggest. An assumption holds unless it makes them worse."""
    cases = _cases(sample, unit)
    # Edges are weak evidence: many conventions fit some of them by chance.
    found = best_conventions(cases, misses=len(cases) // 2, max_causes=3) or [STORED]
    found += found[0].in_other_units()  # a unit may show only in texts that were not sampled
    misses = dict.fromkeys([STORED, *assumed, *found], 0)
    spoil_some = set()
    for document in documents:
        locator = Locator(document, unit)
        for mark in _marks(document):
            missing = [each for each in misses if not locator.fit(mark, each)]
            for convention in missing:
                misses[convention] += 1
            if STORED not in missing:
                spoil_some.update(missing)

    def best(conventions: Sequence[Convention]) -> list[Convention]:
        least = min((misses[each], each.weight) for each in conventions)
        return [each for each in conventions if (misses[each], each.weight) == least]

    if assumed and misses[best(assumed)[0]] <= misses[STORED]:
        return Hypothesis(best(assumed), assumed=True)
    top = best(found)[0]
    majority = _STRONG_MAJORITY if top in spoil_some else max(top.weight - 1, 1)
    return Hypothesis(best(found) if misses[STORED] - misses[top] > majority * misses[top] else ())


def _marks(document: Document) -> list[Mark]:
    return [mark for mark in document.marks if mark.quote is None and mark.has_position]


def _cases(sample: Sample, unit: Unit | None) -> list[Case]:
    """Of each text that has a flawed edge: the last such spans, and its first spans."""
    cases = []
    for document in sample.documents:
        locator, marks = Locator(document, unit), _marks(document)
        if flawed := [mark for mark in marks if not locator.fit(mark, STORED)]:
            chosen = dict.fromkeys(flawed[-SEARCH_SPANS:] + marks[:SEARCH_SPANS])
            cases += [(locator, mark) for mark in chosen]
    return cases


def judge_edges(locator: Locator, marks: list[Mark], hypothesis: Hypothesis) -> list[Finding]:
    """A finding for each span."""
    if locator.declared:
        return [_move(locator, mark, [locator.declared]) for mark in marks]
    if not hypothesis.assumed:
        return [_weigh(locator, mark, hypothesis.conventions) for mark in marks]
    before, after = (
        sum(bool(locator.fit(mark, convention)) for mark in marks)
        for convention in (STORED, hypothesis.conventions[0])
    )
    if after < before:
        return [_weigh(locator, mark, []) for mark in marks]
    return [_move(locator, mark, hypothesis.conventions) for mark in marks]


def _move(locator: Locator, mark: Mark, variants: Sequence[Convention]) -> Finding:
    """Under an assumed cause, whose variants the edges may have failed to tell apart."""
    stored = locator.place(mark, STORED)
    position, *others = {_place(locator, mark, convention) for convention in variants}
    if others:
        found = _candidates(locator, mark, variants)
        note = "Programs differ in how they count under the assumed cause, and here it matters."
        return Finding(locator.document, mark, "suspect", stored or (), (), found, note)
    if position and position != stored:
        causes = (locator.needed(mark, position, variants[0]).causes,)
        return Finding(locator.document, mark, "repairable", position, causes)
    flaw = _flaw(locator, mark) or ("" if position else "It does not fit under the assumed cause.")
    status: Status = "suspect" if flaw else "unverified"
    return Finding(locator.document, mark, status, stored or (), note=flaw)


def _candidates(locator: Locator, mark: Mark, conventions: Iterable[Convention]) -> list[Candidate]:
    """Each position that the conventions give, with its simplest explanations."""
    found: dict[Fragments, list[Convention]] = {}
    for convention in conventions:
        if position := locator.fit(mark, convention):
            found.setdefault(position, []).append(convention)
    return [Candidate(at, locator.explanations(mark, at, fits)) for at, fits in found.items()]


def _place(locator: Locator, mark: Mark, convention: Convention) -> Fragments | None:
    position = locator.place(mark, convention)
    return evidence.stripped(locator.text, position) if position and convention.loose else position


def _weigh(locator: Locator, mark: Mark, conventions: Sequence[Convention]) -> Finding:
    stored, flaw = locator.place(mark, STORED), _flaw(locator, mark)
    found = _candidates(locator, mark, conventions)
    if not flaw and (not found or stored in [candidate.position for candidate in found]):
        return Finding(locator.document, mark, "unverified", stored or ())
    position = found[0].position if len(found) == 1 else stored or ()
    explanations = tuple(dict.fromkeys(e for candidate in found for e in candidate.explanations))
    note = flaw or "Its edges look right, but the cause that fits the other spans moves it too."
    return Finding(locator.document, mark, "suspect", position, explanations, found, note)


def _flaw(locator: Locator, mark: Mark) -> str:
    """Why a span looks wrong as it is stored, or an empty string."""
    if position := locator.place(mark, STORED):
        return locator.flaw(mark, position)
    if any(end is not None and end < start for start, end in mark.offsets):
        return "The span ends before it starts."
    length = locator.copy.offsets.length(locator.unit)
    inside = all(start >= 0 and (end or 0) <= length for start, end in mark.offsets)
    return "An edge falls inside a character." if inside else "An edge lies outside the text."
