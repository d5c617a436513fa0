"""What a report shows, gathered span by span in bounded memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from spanlib.audit.diagnosis import costs
from spanlib.audit.diagnosis.causes import Explanation
from spanlib.audit.diagnosis.conventions import STORED, Convention, assumptions
from spanlib.audit.diagnosis.decide import FileFacts, by_convention, diagnose
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.diagnosis.survey import Sample, survey
from spanlib.audit.diagnosis.unquoted import Hypothesis, survey_edges
from spanlib.audit.model import STATUSES, Document, Finding, Problem, Shift, Status
from spanlib.spans import Unit

#: What a report keeps, so that its memory does not grow with the file.
_MAX_PROBLEMS, _MAX_NOTES, _MAX_FIELD_SETS, _MAX_KINDS, _EXAMPLES = 10, 10, 3, 50, 3

#: After this many faulty texts, the survey stops to see whether they have one convention. It
#: reads the whole file after all if more than this share of the texts turn out otherwise.
_HEAD, _EXCEPTIONS = 300, 0.01

#: Starts one pass over the input. It is told what the pass is for.
Read = Callable[[str], Iterable[Document | Problem]]

#: A status, its explanations, and a remark that the report counts apart: "misquoted", "doubted"
#: if the stored position is one of several candidates, "unproved" for a repair with no quote,
#: "suggested" for a span that stays and has one place where it may belong, "unreadable" for one
#: whose offsets are missing or are not numbers.
Kind = tuple[Status, tuple[Explanation, ...], str]


@dataclass
class Summary:
    name: str
    facts: FileFacts
    texts: int = 0
    formats: dict[str, None] = field(default_factory=dict)
    units: dict[Unit, None] = field(default_factory=dict)
    fields: dict[tuple[tuple[str, str], ...], None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    unread_quote: bool = False
    unanswered: int = 0
    counts: dict[Status, int] = field(default_factory=lambda: dict.fromkeys(STATUSES, 0))
    kinds: Counter[Kind] = field(default_factory=Counter)
    #: The first few findings of each kind.
    firsts: dict[Kind, list[Finding]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    problem_count: int = 0
    #: Up to two of each, which is enough to tell whether there is only one: the runs of shifted
    #: spans, each with the place of its text, and by how much repairable offsets are too large.
    shifts: set[tuple[str, Shift]] = field(default_factory=set)
    excesses: set[int] = field(default_factory=set)
    refused: Explanation = ()  # an assumption that made the edges worse

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def flagged(self) -> int:
        return self.total - self.counts["ok"] - self.counts["unverified"]

    @property
    def passed(self) -> bool:
        return bool(self.total) and not self.flagged and not self.problem_count

    def remarked(self, remark: str) -> int:
        return sum(number for kind, number in self.kinds.items() if kind[2] == remark)

    def documents(self, items: Iterable[Document | Problem]) -> Iterator[Document]:
        """Take note of each item of an input, and pass its documents on."""
        for item in items:
            if isinstance(item, Document):
                self._add_document(item)
                yield item
            else:
                self.problem_count += 1
                self.problems += [item] * (len(self.problems) < _MAX_PROBLEMS)

    def _add_document(self, document: Document) -> None:
        self.texts += 1
        self.formats[document.format] = None
        self.units[self.facts.unit or document.unit or "codepoint"] = None
        self.unread_quote |= document.unread_quote
        self.unanswered += document.unanswered
        if len(document.fields) > 1 and len(self.fields) < _MAX_FIELD_SETS:
            self.fields[document.fields] = None
        for note in document.notes:
            if len(self.notes) < _MAX_NOTES:
                self.notes[note] = None

    def add(self, finding: Finding) -> None:
        status, remark = finding.status, ""
        self.counts[status] += 1
        if status in ("ok", "unverified"):
            return
        if finding.repair:
            remark = "unproved" if finding.mark.quote is None else ""
            if len(self.excesses) < 2:
                (start, end), (first, last) = finding.mark.offsets[0], finding.repair[0]
                self.excesses.add(start - first)
                self.excesses.add(start - first if end is None else end - last)
        elif finding.misquoted:
            remark = "misquoted"
        elif not finding.mark.offsets:
            remark = "unreadable"
        elif status == "ambiguous" and not all(each.explanations for each in finding.candidates):
            remark = "doubted"
        elif status == "unresolved" and finding.suggestion:
            remark = "suggested"
        if finding.shift and len(self.shifts) < 2:
            self.shifts.add((finding.document.where, finding.shift))
        kind = (status, finding.explanations, remark)
        self.kinds[kind] = number = self.kinds[kind] + 1
        if number <= _EXAMPLES and len(self.firsts) < _MAX_KINDS:
            self.firsts.setdefault(kind, []).append(finding)

    def examples(self) -> list[Finding]:
        """One of each kind, the commonest kinds first, before a second of any."""
        firsts = [self.firsts.get(kind, []) for kind, _ in self.kinds.most_common(_EXAMPLES)]
        return [each for rank in zip_longest(*firsts) for each in rank if each][:_EXAMPLES]


def summarize(name: str, read: Read, unit: Unit | None, assume: str | Sequence[str]) -> Summary:
    """Audit one input. A clean one is read once, and so is a long one with one fault throughout."""
    assumed = assumptions(assume)
    summary, whole = _survey(name, read, unit, assumed, _HEAD)
    if summary.texts or summary.problem_count or _judge(summary, read, trial=not whole):
        return summary
    summary, _ = _survey(name, read, unit, assumed, None)
    _judge(summary, read, trial=False)
    return summary


def _survey(
    name: str, read: Read, unit: Unit | None, assumed: Sequence[Convention], stop: int | None
) -> tuple[Summary, bool]:
    """The summary of a clean input, or an empty one with its facts. And whether all was read."""
    summary, whole = Summary(name, FileFacts(unit)), True
    # Right texts in plain ASCII rule out few conventions, so they must not crowd out the others.
    wrong, plain, other = Sample(), Sample(), Sample()
    ok = unverified = 0
    has_unquoted = False
    for item in summary.documents(read("Reading")):
        locator, unquoted = Locator(item, unit), sum(mark.quote is None for mark in item.marks)
        is_right = not item.marks or (not locator.declared and locator.fit_all(item.marks, STORED))
        if not is_right or (assumed and unquoted):
            wrong.offer(item)
            has_unquoted = has_unquoted or bool(unquoted)
            if wrong.seen == stop and not has_unquoted:
                whole = False
                break
        else:
            (plain if item.text.isascii() else other).offer(item)
            ok, unverified = ok + len(item.marks) - unquoted, unverified + unquoted
    if not wrong.seen:
        summary.counts.update({"ok": ok, "unverified": unverified})
        return summary, whole

    def documents() -> Iterator[Document]:
        return (item for item in read("Trying conventions") if isinstance(item, Document))

    edges = survey_edges(documents(), wrong, unit, assumed) if has_unquoted else Hypothesis()
    usual = survey([wrong, other, plain], unit, assumed)
    if not edges.assumed and usual.usual[0] is not STORED:  # quotes are better evidence than edges
        edges = Hypothesis(usual.within(costs.TIE))
    summary = Summary(name, FileFacts(unit, usual, edges))
    if assumed and has_unquoted and not edges.assumed:
        summary.refused = assumed[0].causes
    return summary, whole


def _judge(summary: Summary, read: Read, *, trial: bool) -> bool:
    """Fill a summary. A trial, on facts from the head of a file, stops if the rest differs."""
    exceptions = 0
    for item in summary.documents(read("Judging spans")):
        findings = by_convention(item, summary.facts)
        if item.marks and not findings:
            exceptions += 1
            unquoted = any(mark.quote is None for mark in item.marks)
            if trial and (unquoted or exceptions > max(summary.texts, _HEAD) * _EXCEPTIONS):
                return False
            findings = diagnose(item, summary.facts)
        for finding in findings:
            summary.add(finding)
    return True
