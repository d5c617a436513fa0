"""Spans without quotes. Nothing is proved: edges are only evidence, until a cause is assumed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spanlib.audit.diagnosis import evidence
from spanlib.audit.diagnosis.conventions import STORED, Convention
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.diagnosis.search import Case, best_conventions
from spanlib.audit.diagnosis.survey import ROUNDS, SEARCH_SPANS, SEARCH_TEXTS, Sample
from spanlib.audit.model import Candidate, Document, Finding, Fragments, Mark, Status
from spanlib.spans import Unit

#: A convention that spoils some edges must mend this many for each that it misses.
_STRONG_MAJORITY = 4


class Hypothesis(NamedTuple):
    """The conventions that explain a file's edges equally well."""

    conventions: Sequence[Convention] = ()
    #: The user has confirmed them, so spans may be moved.
    assumed: bool = False


@dataclass
class _EdgeScore:
    convention: Convention
    gains: int = 0  # edges that look wrong as stored, and right this way
    losses: int = 0  # the reverse
    misses: int = 0  # edges that look wrong this way
    missed: Sample = field(default_factory=Sample)


def survey_edges(
    documents: Callable[[], Iterable[Document]], unit: Unit | None, assumed: Sequence[Convention]
) -> Hypothesis:
    """What the edges of a whole file suggest. An assumption holds unless it makes them worse."""
    stored, *wanted = _tally(documents(), unit, [STORED, *assumed])
    if wanted and _leaders(wanted)[0].misses <= stored.misses:
        return Hypothesis([score.convention for score in _leaders(wanted)], assumed=True)
    best = [stored]
    cases: list[Case] = []
    for _ in range(ROUNDS):
        cases += _cases(best[0], unit)
        # Edges are weak evidence: many conventions fit some of them by chance.
        found = best_conventions(cases, misses=len(cases) // 2, max_causes=3)
        if not best[0].misses or not found or found == [score.convention for score in best]:
            break
        leaders = _leaders(_tally(documents(), unit, found))
        if leaders[0].misses >= best[0].misses:
            break
        best = leaders
    top = best[0]
    majority = _STRONG_MAJORITY if top.losses else max(top.convention.weight - 1, 1)
    tied = [score.convention for score in best if score.convention.weight == top.convention.weight]
    return Hypothesis(tied if top.gains > majority * top.misses else ())


def _marks(document: Document) -> list[Mark]:
    return [mark for mark in document.marks if mark.quote is None and mark.has_position]


def _cases(score: _EdgeScore, unit: Unit | None) -> list[Case]:
    cases = []
    for document in score.missed.documents[:SEARCH_TEXTS]:
        locator = Locator(document, unit)
        missed = [mark for mark in _marks(document) if not locator.fit(mark, score.convention)]
        chosen = dict.fromkeys(missed[-SEARCH_SPANS:] + _marks(document)[:SEARCH_SPANS])
        cases += [(locator, mark) for mark in chosen]
    return cases


def _leaders(scores: list[_EdgeScore]) -> list[_EdgeScore]:
    fewest = min(score.misses for score in scores)
    return [score for score in scores if score.misses == fewest]


def _tally(
    documents: Iterable[Document], unit: Unit | None, conventions: Sequence[Convention]
) -> list[_EdgeScore]:
    scores = [_EdgeScore(convention) for convention in conventions]
    for document in documents:
        locator, marks = Locator(document, unit), _marks(document)
        before = {mark for mark in marks if locator.fit(mark, STORED)}
        for score in scores:
            after = {mark for mark in marks if locator.fit(mark, score.convention)}
            score.gains += len(after - before)
            score.losses += len(before - after)
            score.misses += len(marks) - len(after)
            if len(after) < len(marks):
                score.missed.offer(document)
    return scores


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
        found = candidates(locator, mark, variants)
        note = "Programs differ in how they count under the assumed cause, and here it matters."
        return Finding(locator.document, mark, "suspect", stored or (), (), found, note)
    if position and position != stored:
        causes = (locator.needed(mark, position, variants[0]).causes,)
        return Finding(locator.document, mark, "repairable", position, causes)
    flaw = _flaw(locator, mark) or ("" if position else "It does not fit under the assumed cause.")
    status: Status = "suspect" if flaw else "unverified"
    return Finding(locator.document, mark, status, stored or (), note=flaw)


def candidates(locator: Locator, mark: Mark, conventions: Iterable[Convention]) -> list[Candidate]:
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
    found = candidates(locator, mark, conventions)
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
