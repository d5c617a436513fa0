"""A finding for each span. A wrong repair is worse than none, since no later audit can see it."""

from dataclasses import replace
from typing import NamedTuple

from spanlib.audit.diagnosis import costs, findings, lines
from spanlib.audit.diagnosis.conventions import STORED, simplest
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.diagnosis.survey import Survey
from spanlib.audit.diagnosis.unquoted import Hypothesis, judge_edges
from spanlib.audit.diagnosis.weigh import Weighing
from spanlib.audit.model import Document, Finding, Mark, Shift
from spanlib.spans import Unit


class FileFacts(NamedTuple):
    """All that is known about a file before its spans are judged."""

    unit: Unit | None
    survey: Survey = Survey()
    unquoted: Hypothesis = Hypothesis()


def diagnose(document: Document, facts: FileFacts) -> list[Finding]:
    """One finding for each span of a document, in order."""
    locator, survey = Locator(document, facts.unit), facts.survey
    found = [findings.no_position(locator, m) for m in document.marks if not m.has_position]
    marks = [mark for mark in document.marks if mark.has_position]
    if quoted := [mark for mark in marks if mark.quote is not None]:
        found += (
            _by_convention(locator, quoted, survey)
            or lines.by_lines(locator, quoted, locator.declared or survey.usual[0])
            or _by_weighing(locator, quoted, survey)
        )
    if unquoted := [mark for mark in marks if mark.quote is None]:
        found += judge_edges(locator, unquoted, facts.unquoted)
    by_mark = {finding.mark: finding for finding in found}
    return [findings.in_unit(locator, by_mark[mark]) for mark in document.marks]


def decide(mark: Mark, text: Weighing) -> Finding:
    """The verdict on a span with a quote, in a text that no convention settles."""
    locator, place = text.locator, text.places[mark]
    stored = locator.fit(mark, STORED)
    if place and place.position == stored:
        return findings.placed(locator, mark, stored)

    if place and _is_evidence(mark, text):
        if text.lead(mark, place.position) >= _margin(mark, text):
            return findings.moved(mark, text, place.position)
        if stored:
            return findings.in_doubt(mark, text, [place.position, stored])

    if stored and stored not in text.taken:
        return findings.placed(locator, mark, stored)
    if misquoted := findings.misquoted(mark, text):
        return misquoted
    if position := text.only_copy_of_long_quote(mark):
        return findings.moved(mark, text, position)
    return findings.in_doubt(mark, text, text.likely(mark))


def _is_evidence(mark: Mark, text: Weighing) -> bool:
    """A convention predicts a place. A shift leads to any copy, so other spans must support it."""
    support, run = text.support, text.support.runs[mark]
    if not run.shift:
        return text.survey.edits_are_rare or not support.may_be_displaced(mark)
    is_supported = run.is_shared or (text.best.many_edits and support.is_between_neighbours(mark))
    return is_supported and not text.survey.mismatched and not support.may_be_stock_words(mark)


def _margin(mark: Mark, text: Weighing) -> float:
    """The lead that a span needs to move. It is wide where the span has few others beside it."""
    run = text.support.runs[mark]
    is_usual = len(run.spans) >= costs.SEVERAL or text.survey.shifts_are_shared
    is_firm = run.is_shared and is_usual and not text.support.may_have_gone(mark)
    return costs.MARGIN if is_firm or (run.shift and text.best.many_edits) else costs.WIDE_MARGIN


def by_convention(document: Document, facts: FileFacts) -> list[Finding]:
    """What ``diagnose`` gives if the file's convention settles every span, or else nothing."""
    if any(mark.quote is None for mark in document.marks):
        return []
    locator = Locator(document, facts.unit)
    found = _by_convention(locator, document.marks, facts.survey)
    return [findings.in_unit(locator, finding) for finding in found]


def _by_convention(locator: Locator, marks: list[Mark], survey: Survey) -> list[Finding]:
    """The file's usual conventions fit every span, and agree on where they are."""
    fits = locator.fit_each(marks, [locator.declared] if locator.declared else survey.usual)
    best, places = next(iter(fits.items()), (None, None))
    if not best or not places or any(others != places for others in fits.values()):
        return []
    cost = survey.cost(best)
    # A span or two can fit by chance, unless hardly any text of the file was edited.
    is_sure = cost < costs.CAUSE and (len(marks) >= costs.SEVERAL or survey.edit > costs.CAUSE)
    if not (is_sure or locator.declared or best in survey.trusted):
        return []
    tied = [convention for convention in fits if survey.cost(convention) <= cost + costs.TIE]
    shift = None
    if best.shift:
        shift = Shift(best.shift, locator.in_unit(min(places), widen=True)[0][0], 0, best.shift)
    # Of several causes together, a span may show only some. One cause holds for every span.
    why = simplest(*tied) if all(convention.weight <= 1 for convention in tied) else ()
    return [
        findings.placed(locator, mark, at, why or locator.explanations(mark, at, tied), shift)
        for mark, at in zip(marks, places, strict=True)
    ]


def _by_weighing(locator: Locator, marks: list[Mark], survey: Survey) -> list[Finding]:
    # Several labels on the same words are one piece of evidence, and get one verdict.
    distinct = {(mark.offsets, mark.quote): mark for mark in marks}
    text = Weighing(locator, sorted(distinct.values(), key=lambda m: m.offsets[0][0]), survey)
    verdicts = {key: decide(mark, text) for key, mark in distinct.items()}
    found = ((mark, verdicts[mark.offsets, mark.quote]) for mark in marks)
    return [each if each.mark is mark else replace(each, mark=mark) for mark, each in found]
