"""The result of an audit.

It keeps counts and a few examples, and reads its source again for anything more. That keeps memory
flat on a large file, and is safe because a source always gives what it gave the first time.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from spanlib._internal.arguments import check_choice
from spanlib.audit.diagnosis.decide import diagnose
from spanlib.audit.model import Document, Finding, Problem, Status
from spanlib.audit.reading.sources.base import Output, Source, ValueEdit, edits_of
from spanlib.audit.reporting import page, wording
from spanlib.audit.reporting.examples import in_a_line
from spanlib.audit.reporting.summary import summarize
from spanlib.spans import UNITS, Unit

JSON_VERSION = 1
#: Wraps one pass over the input, given what it is for and how many texts to expect, as tqdm does.
ProgressBar = Callable[[Iterable[Any], str, int | None], Iterable[Any]]


class Report:
    """Displays itself in Jupyter. ``str()`` gives the plain text that the command prints."""

    def __init__(
        self,
        source: Source,
        unit: Unit | None = None,
        assume: str | Sequence[str] = (),
        progress: ProgressBar = lambda items, purpose, total: items,
    ) -> None:
        if unit is not None:
            check_choice(unit, UNITS, "unit")
        #: The input's name. Records in memory have none.
        self.name = source.name
        self._source, self._progress = source, progress
        self.summary = summarize(source.name, self._read, unit, assume)
        if unanswered := self.summary.unanswered:
            rows = wording.count(unanswered, "row")
            self.summary.notes[f"With no answer, and so with no span to check: {rows}."] = None

    def _read(self, purpose: str, total: int | None = None) -> Iterable[Document | Problem]:
        return self._progress(self._source.items(), purpose, total)

    def _judged(self, purpose: str) -> Iterator[tuple[Document, list[Finding]]]:
        for item in self._read(purpose, self.summary.texts):
            if isinstance(item, Document):
                yield item, diagnose(item, self.summary.facts)

    def _edits(self) -> Iterator[ValueEdit]:
        for document, findings in self._judged("Repairing"):
            yield from edits_of(document, findings, self.summary.facts.unit)

    @property
    def conclusion(self) -> str:
        """The sentence that leads the report."""
        return wording.conclusion(self.summary)

    @property
    def counts(self) -> dict[Status, int]:
        """How many spans have each status."""
        return dict(self.summary.counts)

    @property
    def passed(self) -> bool:
        """True when there are spans, none is wrong or suspect, and all of the input was read."""
        return self.summary.passed

    @property
    def problems(self) -> list[Problem]:
        """Faults that are not one span's, such as broken lines."""
        if not self.summary.problem_count:
            return []
        return [item for item in self._source.items() if isinstance(item, Problem)]

    def findings(self) -> Iterator[Finding]:
        """The finding for each span, in order, without holding them all in memory."""
        for _, findings in self._judged("Listing spans"):
            yield from findings

    @cached_property
    def spans(self) -> list[Finding]:
        """The finding for each span, in order."""
        return list(self.findings())

    def repaired(self) -> Any:
        """A copy with the repairable spans moved: records, or ``{name: bytes}`` for files."""
        return self._source.repaired(self._edits())

    def repaired_frame(self) -> Any:
        """A repaired copy of the frame or table that was audited, of its kind and column types."""
        return self._source.repaired_frame(self._edits())

    def repaired_files(self) -> Output:
        """The name of each repaired file and its blocks of bytes, one at a time."""
        return self._source.repaired_files(self._edits())

    def to_json(self) -> dict[str, Any]:
        """What ``spanlib audit --json`` prints."""
        return {k: list(v) if isinstance(v, Iterator) else v for k, v in as_json([self]).items()}

    def to_html(self, book: str = "", whole: bool = True) -> str:
        """A page that needs no other file, with each span highlighted before and after.

        ``book`` is the address of the book, for links to its lessons. Without ``whole``, it is
        the short report, to put inside another page.
        """
        return as_html([self], book) if whole else page.fragment(self.summary, book)

    def __str__(self) -> str:
        return wording.plain_text(self.summary)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return page.fragment(self.summary)


def as_text(reports: Sequence[Report]) -> str:
    """The plain report on several inputs."""
    parts = [str(report) for report in reports]
    if len(reports) > 1:
        parts.insert(0, wording.overall([report.summary for report in reports]))
    return f"\n\n{'-' * 40}\n\n".join(parts)


def as_html(reports: Sequence[Report], book: str = "") -> str:
    """One page on several inputs."""
    return page.whole_page([(report.summary, _flagged(report)) for report in reports], book)


def after_repair(reports: Sequence[Report], out: str) -> Iterator[str]:
    """The lines that say what was written to ``out``, and list each span that was left alone."""
    repaired = sum(report.counts["repairable"] for report in reports)
    left = sum(report.summary.flagged for report in reports) - repaired
    rest = f"Left alone: {left:,}." if left else "No wrong span was left alone."
    if problems := sum(report.summary.problem_count for report in reports):
        rest = f"Left alone: {left:,}. Still there: {wording.count(problems, 'other problem')}."
    yield f"Wrote {out} with {wording.count(repaired, 'span')} repaired. {rest}"
    for report in reports if left else ():
        name = f"{report.name}: " if len(reports) > 1 else ""
        yield from (f"  {name}{in_a_line(each)}" for each in _flagged(report) if not each.repair)


def _flagged(report: Report) -> Iterator[Finding]:
    if report.summary.flagged:
        yield from (each for each in report.findings() if each.status not in ("ok", "unverified"))


def as_json(reports: Sequence[Report]) -> dict[str, Any]:
    """The JSON report. Its two long lists are iterators, so that they can be streamed."""
    counts: Counter[str] = Counter()
    for report in reports:
        counts.update(report.counts)
    return {
        "version": JSON_VERSION,
        "passed": all(report.passed for report in reports),
        "counts": dict(counts),
        "files": [
            {
                "file": report.name,
                "conclusion": report.conclusion,
                "formats": [name for name in report.summary.formats if name],
                "units": list(report.summary.units),
                "counts": report.counts,
                "fields": [list(map("=".join, fields)) for fields in report.summary.fields],
                "notes": list(report.summary.notes),
            }
            for report in reports
        ],
        "problems": (
            {"file": report.name, **problem._asdict()}
            for report in reports
            for problem in report.problems
        ),
        "spans": (
            {"file": report.name, **finding.to_json()}
            for report in reports
            for finding in report.findings()
        ),
    }
