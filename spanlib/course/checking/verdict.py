"""What ``check`` returns: it shows itself, reads as plain text, and saves as evidence."""

import json
import os
import platform
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import spanlib
from spanlib._internal.escapes import encodable
from spanlib._io.files import write_atomically
from spanlib._io.stdout import for_stdout
from spanlib._io.tables import html_table
from spanlib._io.text import to_html
from spanlib.course.checking.guard import CHANGED_AN_ARGUMENT, Outcome
from spanlib.course.checking.values import in_full, same, show
from spanlib.course.pictures import markup
from spanlib.course.pictures.picture import Picture

EVIDENCE_VERSION = 1
_MOST_ROWS = 20  # A taller picture would push the explanation off the screen.
_MOST_FAILURES = 3  # that get a picture
_SMALLEST = "Show the smallest input that fails"
Status = Literal["passed", "failed", "not attempted"]


@dataclass(frozen=True)
class Observation:
    """One input, and what became of it. Only examples and claims have a ``name``."""

    name: str
    args: Sequence[Any]
    actual: Outcome
    expected: Any

    @property
    def passed(self) -> bool:
        return not self.actual.problem and same(self.actual.value, self.expected)

    def sentences(self, subject: str = "Your function") -> str:
        """What the function did, and the right result if the fault was in the result."""
        did = f"{subject} {self.actual.told}."
        if self.passed:
            return f"{did} That is the right result."
        if self.actual.problem == CHANGED_AN_ARGUMENT:
            return did
        return f"{did} The right result is {show(self.expected)}."


@dataclass(frozen=True, repr=False)
class Score:
    """A function's results on named examples. ``passed`` counts the right ones.

    In a verdict, the exercise's ``draw`` pictures the first few examples that fail.
    """

    observations: Sequence[Observation]
    draw: Callable[..., Picture] | None = None

    @property
    def passed(self) -> int:
        return sum(seen.passed for seen in self.observations)

    @property
    def summary(self) -> str:
        return f"{self.passed} of {len(self.observations)} examples pass"

    def __repr__(self) -> str:
        return _as_text([self.summary, *map(_row_as_text, self.observations)])

    def _repr_html_(self) -> str:
        inner = _rows_as_html(self.observations) + markup.line(self.summary)
        return f'<div class="tex2jax_ignore mathjax_ignore">{inner}</div>'

    def failures_as_text(self, heading: str) -> list[str]:
        return [heading, *(_row_as_text(o) for o in self.observations if not o.passed)]

    def folded_html(self, heading: str) -> str:
        """Behind a closed heading, since a verdict already shows one input to think about."""
        failures_first = sorted(self.observations, key=lambda seen: seen.passed)
        return markup.folded(heading, _rows_as_html(failures_first) + self._failures_drawn())

    def _failures_drawn(self) -> str:
        if self.draw is None:
            return ""
        drawn = ""
        for seen in [seen for seen in self.observations if not seen.passed][:_MOST_FAILURES]:
            picture = self.draw(*seen.args, seen.actual.to_draw, seen.expected)
            drawn += markup.folded(f"Picture of “{seen.name}”", picture._repr_html_())
        return drawn


def _row_as_text(seen: Observation) -> str:
    row = f"{'✓ pass' if seen.passed else '✗ FAIL'}  {seen.name}: {seen.actual.told}"
    if seen.passed or seen.actual.problem == CHANGED_AN_ARGUMENT:
        return row
    return f"{row}, but the right result is {show(seen.expected)}"


def _rows_as_html(observations: Sequence[Observation]) -> str:
    rows = [
        (
            f"{to_html(seen.name)}<br>{markup.code(', '.join(map(show, seen.args)))}",
            markup.code(str(seen.actual)),
            markup.code(show(seen.expected)),
            markup.outcome(seen.passed, "pass" if seen.passed else "fail"),
        )
        for seen in observations
    ]
    head = [("example", "result", "right result", "test")]
    return html_table(rows, head=head) if rows else ""


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of one ``check``.

    ``headline``, ``explanation`` and ``remarks`` are the course's words, with code in backticks.
    ``counterexample`` and ``notes`` may quote the learner, and are shown as they are.
    A remark is ``(judged rightly, the claim, a sentence on the choice and then why)``.
    ``illustration`` is a second failing input, chosen to show the misconception. ``arguments`` is
    the input that ``counterexample`` tells of, and ``function`` is the learner's, so that an
    explorer can open them.
    """

    exercise_id: str
    status: Status
    headline: str
    explanation: str = ""
    misconception: str | None = None
    counterexample: str | None = None
    picture: Picture | None = None
    table: Score | None = None
    remarks: Sequence[tuple[bool, str, str]] = ()
    notes: Sequence[str] = ()
    observations: Sequence[Observation] = ()
    source: str | None = None
    illustration: tuple[str, Picture] | None = None
    arguments: tuple[Any, ...] | None = None
    function: Callable[..., Any] | None = None
    opener: str = ""  # HTML: the button that opens the counterexample in an explorer
    illustration_opener: str = ""

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    @property
    def _opening(self) -> str:
        return {"passed": "✓ Passed.", "failed": "✗ Not yet."}.get(self.status, "Not attempted.")

    @property
    def _leads_with_example(self) -> bool:
        """Then the notes are about the named mistake's example, and not the smallest input."""
        return bool(self.misconception and self.illustration)

    def _heading_for(self, table: Score) -> str:
        """A bare "7 of 7 examples pass" would seem to contradict "Not yet"."""
        if self.passed or table.passed < len(table.observations):
            return table.summary
        return "The task's examples do not show this problem. The checker tries many more inputs."

    def __repr__(self) -> str:
        named = f'Likely mistake: "{self.misconception}". ' if self.misconception else ""
        lines = [f"{self._opening} {self.headline}", self.counterexample or ""]
        lines += [] if self._leads_with_example else self.notes
        for right, claim, why in self.remarks:
            lines += [claim, f"{'✓' if right else '✗'} {why}"]
        lines += [named + self.explanation, *(self.illustration or ())[:1]]
        lines += self.notes if self._leads_with_example else []
        if self.table:
            lines += self.table.failures_as_text(self._heading_for(self.table))
        return _as_text(lines)

    def _repr_html_(self) -> str:
        lines = [f"<strong>{self._opening}</strong> {markup.prose(self.headline)}"]
        # An explanation helps more than the smallest input, which is often a dull one.
        if self._leads_with_example:
            smallest = _as_html([*self._findings_html(), self.opener])
            lines += [*self._explanation_html(), markup.folded(_SMALLEST, smallest)]
        elif self.explanation:
            lines += [*self._explanation_html(), *self._findings_html(), self.opener]
        else:
            lines += [*self._findings_html(), self.opener, *self._explanation_html()]
        lines += [self.table.folded_html(self._heading_for(self.table)) if self.table else ""]
        tone = markup.tone_of(None if self.status == "not attempted" else self.passed)
        return markup.panel(_as_html(lines), tone)

    def _findings_html(self) -> list[str]:
        lines = [markup.code(part) for part in (self.counterexample or "").split("\n") if part]
        lines += [] if self._leads_with_example else map(to_html, self.notes)
        if self.picture:
            drawn = self.picture._repr_html_()
            has_another = self.illustration and not self._leads_with_example
            is_too_much = has_another or len(self.picture.rows) > _MOST_ROWS
            lines += [markup.folded("Show the picture", drawn) if is_too_much else drawn]
        for right, claim, why in self.remarks:
            # The sign judges the reader's choice. Beside the claim, it would seem to judge that.
            choice, _, reason = why.partition(". ")
            judged = f"{markup.outcome(right, choice + '.')} {markup.prose(reason)}"
            lines += [f"<strong>{markup.prose(claim)}</strong><br>{judged}"]
        return lines

    def _explanation_html(self) -> list[str]:
        named = f"Likely mistake: <strong>{to_html(self.misconception or '')}</strong>. "
        lines = [(named if self.misconception else "") + markup.prose(self.explanation)]
        if self.illustration:
            text, picture = self.illustration
            lines += map(markup.code, text.split("\n"))
            lines += map(to_html, self.notes) if self._leads_with_example else []
            lines += [picture._repr_html_()]
            lines += [self.illustration_opener]
        return lines

    def evidence(self) -> dict[str, Any]:
        """The answer's source and its SHA-256, the Python version, and each observation."""
        return {
            "version": EVIDENCE_VERSION,
            "exercise": self.exercise_id,
            "status": self.status,
            "claim": f"{self.headline} {self.explanation}".strip(),
            "misconception": self.misconception,
            "source": self.source,
            "source_sha256": spanlib.source_sha256(self.source) if self.source else None,
            "python": platform.python_version(),
            "spanlib": spanlib.__version__,
            "observations": [
                {
                    "name": seen.name or None,
                    "input": in_full(seen.args),
                    "actual": seen.actual.problem or in_full(seen.actual.value),
                    "expected": in_full(seen.expected),
                    "passed": seen.passed,
                }
                for seen in self.observations
            ],
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write ``evidence()`` as JSON. It replaces an earlier record, but no other file."""
        try:
            with open(path, encoding="utf-8") as file:
                replaceable = {"exercise", "observations"} <= json.load(file).keys()
        except FileNotFoundError:
            replaceable = True
        except (ValueError, AttributeError):
            replaceable = os.path.getsize(path) == 0
        if not replaceable:
            raise spanlib.SpanError(
                f"{path} exists, and it is not an evidence record. Choose another name."
            )
        record = json.dumps(self.evidence(), ensure_ascii=False, indent=1)
        write_atomically(Path(path), encodable(record))


def _as_html(lines: Sequence[str]) -> str:
    return "".join(map(markup.line, filter(None, lines)))


def _as_text(lines: Sequence[str]) -> str:
    text = "\n".join(filter(None, lines))
    if for_stdout("✓✗") != "✓✗":  # The word after each sign says the same.
        text = re.sub(r"(?m)^[✓✗] ", "", text)
    return for_stdout(text)
