"""Lesson 19: the exercise that every case ends with, which is to write its repair."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import wraps
from itertools import pairwise
from random import Random
from typing import Any, ClassVar

from spanlib.course import kit

from . import mistakes
from .faults import FAULTS, PIECES
from .reference import PLAIN, PROBES, Experiment, System, before_a_letter

# The checker's other general explanations guess at a kind of character, and so at the cause.
_ABOUT_THE_CODE = {"wrong type", "name with no value", "always returns None"}
_WORDS = ["ab", "cd ", "ef", "word ", "X", "12 "]


class _CalledTheSystem(BaseException):
    """Not an Exception, so that it ends the check at once."""


def _is_a_count(answer: Any) -> bool:
    return inspect.isfunction(answer) and len(inspect.signature(answer).parameters) == 1


def _repair_with(counted: Callable[[str], int]) -> Callable[..., list[int | None]]:
    """The lesson's repair. An evidence record looks through it, and keeps the reader's source."""

    def repair(text: str, start: int, end: int) -> list[int | None]:
        position_of = {counted(text[:n]): n for n in range(len(text) + 1)}
        return [position_of.get(start), position_of.get(end)]

    repair.__signature__ = inspect.signature(repair)  # type: ignore[attr-defined]
    return wraps(counted)(repair)


@dataclass(frozen=True, kw_only=True)
class Repair(kit.WriteIt):
    """The answer is ``repair(text, start, end)``, or only ``counted(before)``.

    While one is being judged, no case's system answers.
    """

    system: System
    draws_counts: bool  # It is clear only where each character has a count of its own.
    _refusals: ClassVar[list[int]] = []  # of each check that is running

    @classmethod
    def refuse_during_a_check(cls) -> None:
        if cls._refusals:
            cls._refusals[-1] += 1
            raise _CalledTheSystem

    @staticmethod
    def as_repair(answer: Any) -> Any:
        return _repair_with(answer) if _is_a_count(answer) else answer

    def _count_in(self, answer: Any) -> Callable[[str], int] | None:
        """The answer, or the ``counted`` that it calls. A repair may handle a shift by itself."""
        if _is_a_count(answer):
            return answer  # type: ignore[no-any-return]
        if any(self.system.shift) or not inspect.isfunction(answer):
            return None
        counted = answer.__globals__.get("counted")
        return counted if "counted" in answer.__code__.co_names and _is_a_count(counted) else None

    def _about_the_count(self, verdict: kit.Verdict, counted: Callable[[str], int]) -> kit.Verdict:
        """Say where the count is wrong, on the plainest text that shows it."""
        if any(seen.actual.fatal for seen in verdict.observations):
            return verdict
        plainest = filter(self.system.can_be_repaired, PROBES)
        inputs: list[tuple[Any, ...]] = [
            (each.text, *self.system.stored(*each)) for each in plainest
        ]
        inputs.append(verdict.arguments or ())
        asked = [
            (args, args[0][:position], number)
            for args in inputs
            for position, number in zip(self.oracle(*args), args[1:], strict=True)
        ]
        befores = [before for _, before, _ in asked]
        found = self.try_on(lambda *_: list(map(counted, befores)), inputs[-1]).actual.value
        for (args, before, number), count in zip(asked, found or (), strict=False):
            if count != number:
                said = (
                    f"counted({kit.show_value(before)}) returned {kit.show_value(count)}, "
                    f"but the system counts {number}."
                )
                uses_json = "dumps" in counted.__code__.co_names
                name, explanation = mistakes.about_a_count(before, count, number, uses_json)
                if self._sees_empty_lines(counted):
                    name, explanation = mistakes.EMPTY_LINES, mistakes.ABOUT_EMPTY_LINES
                return replace(
                    verdict,
                    misconception=name,
                    explanation=explanation,
                    counterexample=said,
                    arguments=args,
                    illustration=None,
                    notes=[],
                    picture=None,
                    table=None,
                )
        return verdict

    def _sees_empty_lines(self, counted: Callable[[str], int]) -> bool:
        """Whether it has found that cause. What is left then is Python, and not diagnosis."""
        if FAULTS["pictures"] not in self.system.faults:
            return False
        sees = self.try_on(
            lambda *_: counted("a\n\nbc") > counted("a\nb\nc"), self.fixtures[0].args
        )
        return sees.actual.value is True

    def _with_the_report(self, verdict: kit.Verdict) -> kit.Verdict:
        """A pass includes the report, so its expected span is the one that the answer gave."""
        _, (text, first, last), (start, end) = self.fixtures[0]
        rows: list[kit.Row] = [
            kit.Bars("repaired", [kit.Bar(start, end, f"{start}-{end}", "good")]),
            kit.Text("text", text, marks=[(start, end, "good")]),
            kit.Bars("stored", [kit.Bar(first, last, f"{first}-{last}", "bad")]),
        ]
        if self.draws_counts:
            rows.insert(2, counts(self.system, text))
        cause = " ".join(fault.cause for fault in self.system.in_order)
        said = f"The report's highlight is in the right place again. The cause was this: {cause}"
        return replace(verdict, explanation=said, picture=kit.Picture(rows, said))

    def judge(self, answer: Any) -> kit.Verdict:
        self._refusals.append(0)
        try:
            with suppress(_CalledTheSystem):
                verdict = super().judge(self.as_repair(answer))
                if verdict.arguments and (counted := self._count_in(answer)):
                    verdict = self._about_the_count(verdict, counted)
        finally:
            refused = self._refusals.pop()
        if refused:
            return kit.Verdict(
                self.id,
                "failed",
                "Your repair calls the sealed system.",
                "Trying selections until `stored` agrees does not show what the system counts. "
                "Write a function of your own that counts in the same way, and use that.",
            )
        if verdict.passed:
            return self._with_the_report(verdict)
        # The starter leaves its three dots in a helper, where they raise an error.
        errors = [seen.actual.detail for seen in verdict.observations]
        if errors and all("'ellipsis'" in error for error in errors):
            return kit.Verdict(
                self.id, "not attempted", "Replace `...` with your code, then check."
            )
        known = mistakes.COUNTS_DIFFERENTLY
        explained = (
            _ABOUT_THE_CODE | mistakes.ABOUT_THE_COUNT | {each.name for each in self.misconceptions}
        )
        was_stopped = any(seen.actual.fatal for seen in verdict.observations)
        if not verdict.arguments or was_stopped or verdict.misconception in explained:
            return verdict
        return replace(verdict, misconception=known.name, explanation=known.explanation)


def counts(system: System, text: str) -> kit.Row:
    """What each character adds to the system's count, after any shift."""
    totals = [system.stored(*before_a_letter(text[:n]))[0] for n in range(len(text) + 1)]
    steps = [after - before for before, after in pairwise(totals)]
    boxes = [kit.Box(n, n + 1, str(c), None if c == 1 else "bad") for n, c in enumerate(steps)]
    shift = [kit.Box(-2, 0, f"{totals[0]:+}", "bad")] if totals[0] else []
    return kit.Boxes("counts as", shift + boxes)


def draw(text: str, start: int, end: int, actual: Any, expected: list[int]) -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Text("text", text),
        kit.Ticks("Python", kit.unit_axis(text)),
        kit.Bars("stored", [kit.Bar(start, end, f"{start} to {end}", "dropped")]),
        kit.Bars("repaired", kit.result_bars(actual, expected, whose="yours")),
    ]
    return kit.Picture(rows, f"In {text!r}, the selection {expected} is stored as {[start, end]}.")


def repair_for(id: str, system: System, report: Experiment, draws_counts: bool) -> Repair:
    own = [piece for fault in system.in_order for piece in fault.pieces] or PIECES

    def as_stored(experiments: Iterable[Experiment]) -> Iterator[tuple[str, int, int]]:
        for experiment in filter(system.can_be_repaired, experiments):
            yield experiment.text, *system.stored(*experiment)  # type: ignore[misc]

    def around(piece: str, before: str = "") -> Iterator[tuple[str, int, int]]:
        """Selections after one piece, across another, and after both."""
        text, start = f"{before}{piece}ab{piece}cd", len(before + piece)
        spans = [(start, start + 2), (start, len(text)), (len(text) - 2, len(text) - 1)]
        return as_stored(Experiment(text, *span) for span in spans)

    def hard(piece: str) -> Iterator[tuple[str, int, int]]:
        text = f"{piece}{own[0]}z"
        yield from around(piece)
        yield from as_stored(Experiment(text, n, len(text)) for n in (len(piece), len(text) - 1))
        yield from as_stored([Experiment(text, 0, len(text) - 1)])

    def sample(random: Random) -> tuple[str, int, int]:
        while True:
            groups = random.choices([own, PIECES, _WORDS], [2, 1, 3], k=random.randint(3, 9))
            text = "".join(map(random.choice, groups))
            start, end = sorted(random.sample(range(len(text) + 1), 2))
            for args in as_stored([Experiment(text, start, end)]):
                return args

    def long(length: int) -> Iterator[tuple[str, int, int]]:
        yield from around(own[0], f"{kit.filler(length)}x")
        yield from around(own[0], f"{own[0]}x" * (length // 8))

    return Repair(
        id=id,
        system=system,
        draws_counts=draws_counts,
        name="repair",
        parameters=("text", "start", "end"),
        fixtures=[
            kit.Fixture(name, (each.text, *system.stored(*each)), [each.start, each.end])
            for name, each in (("the report", report), ("plain text", PLAIN))
        ],
        oracle=system.selection,
        domain=system.selection,
        every=lambda: (args for piece in PIECES for args in around(piece)),
        bounds="an unusual character or code",
        sample=sample,
        samples=80,
        hard=hard,
        long=long,
        untried="numbers that could mean two positions",
        misconceptions=mistakes.of_repairs(system, report),
        draw=draw,
    )
