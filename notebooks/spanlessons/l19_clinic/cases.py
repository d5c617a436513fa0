"""Lesson 19: a case, which is a bug report and a sealed system."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from spanlib import SpanError
from spanlib.course import kit

from . import dealing
from .faults import FAULTS, Fault
from .reference import PLAIN, PROBES, Experiment, System, before_a_letter, system_of
from .repairs import Repair, repair_for

HIGHEST = 9999
_UPTO = [f"{lesson:02}" for lesson in range(2, 19)]  # before 02 there is too little to choose from
_FEWEST_TELLING = 4


def with_visible_spaces(text: str) -> str:
    """A space at either end, or beside another, is easy to miss. The pictures use this sign too."""
    return re.sub(r"\A +| +\Z| {2,}", lambda spaces: "␣" * len(spaces[0]), text)


def shown(text: str, longest: int = 24) -> str:
    """Anybody's text in quotation marks, as it would be typed. A backtick would end the code."""
    half = longest // 2
    short = text if len(text) <= longest else f"{text[:half]}⋯{text[-half:]}"
    return "'" + with_visible_spaces(kit.escape(short)).replace("`", "\\x60") + "'"


@dataclass(frozen=True, repr=False)
class ClinicCase:
    """``report``, ``text``, ``selection``, ``experiments`` and ``theories`` give nothing away.

    ``cause``, ``shortest_way``, ``repair``, ``lessons`` and ``sources`` are the key.
    """

    number: int
    upto: str | None

    def stored(self, text: str, start: int, end: int) -> list[int]:
        """The two numbers that the sealed system stores when ``text[start:end]`` is selected."""
        Repair.refuse_during_a_check()
        text, start, end = kit.as_text(text), kit.as_int(start, "start"), kit.as_int(end, "end")
        if not 0 <= start < end <= len(text):
            raise SpanError(
                f"{start} to {end} is not a selection in a text of length {len(text)}. "
                "Select at least one character, inside the text."
            )
        return self.system.stored(text, start, end)

    def check(self, repair: object) -> kit.Verdict:
        """Judge ``repair(text, start, end)``, or the ``counted(before)`` that it rests on."""
        return self.exercise.judge(repair)

    def for_a_notebook(
        self, check: Callable[[str, object], kit.Verdict], explore: Callable[[str], Any]
    ) -> "NotebookCase":
        return NotebookCase(self.number, self.upto, check, explore)

    def __repr__(self) -> str:
        return f"Case {self.number}. {self.report}"

    @property
    def is_in_the_lesson(self) -> bool:
        return dealing.is_in_the_lesson(self.number, self.upto)

    @property
    def is_a_pair(self) -> bool:
        return len(self.system.faults) == 2

    @property
    def id(self) -> str:
        return f"case-{self.number}" + (f"-upto-{self.upto}" if self.upto else "")

    @cached_property
    def explorer(self) -> kit.Explorer:
        from .explorers import explorer_of  # here, because an explorer can go to any other case

        return explorer_of(self)

    @cached_property
    def exercise(self) -> Repair:
        return repair_for(self.id, self.system, self.reported, self.is_in_the_lesson)

    @cached_property
    def system(self) -> System:
        return dealing.system_for(self.number, self.upto)

    @cached_property
    def reported(self) -> Experiment:
        return dealing.report_for(self.system, self.number, self.upto)

    @cached_property
    def offered(self) -> list[Fault]:
        return dealing.theories_for(self.system, self.reported, self.number, self.upto)

    @property
    def text(self) -> str:
        return self.reported.text

    @property
    def selection(self) -> list[int]:
        return [self.reported.start, self.reported.end]

    @property
    def report(self) -> str:
        story = dealing.story_for(self.number, self.upto)
        quote, got = (
            self.text[slice(*span)] for span in (self.selection, self.system.stored(*self.reported))
        )
        got = f"`{shown(got)}`" if got else "nothing at all"
        return (
            f"{story.reporter} writes: “{story.words.format(quote=f'`{shown(quote)}`', got=got)}”"
        )

    @cached_property
    def telling(self) -> list[Experiment]:
        """A few experiments that together rule out every wrong theory on offer."""
        found = [PLAIN]
        found += [before_a_letter(f.pieces[0]) for f in self.system.in_order if f.pieces]
        for theory in self.every_theory():
            probes = (p for p in [*found, *PROBES] if theory.differs(self.system, p))
            if (probe := next(probes, PLAIN)) not in found:
                found.append(probe)
        # With too few, a hint that lists them would point at the cause.
        spare = (before_a_letter(f.pieces[0]) for f in self.offered if f.pieces)
        found = list(dict.fromkeys([*found, *spare]))[: max(len(found), _FEWEST_TELLING)]
        return [PLAIN, *dealing.shuffled(found[1:], self.id)]

    def every_theory(self) -> list[System]:
        """Each cause on offer alone, and with each other one."""
        offered = self.offered
        return [system_of(a, b) for n, a in enumerate(offered) for b in offered[: n + 1]]

    @property
    def experiments(self) -> list[tuple[str, list[int], list[int]]]:
        """``(text, selection, stored)``: enough to solve the case on paper."""
        return [(e.text, [e.start, e.end], self.system.stored(*e)) for e in self.telling]

    @property
    def theories(self) -> list[str]:
        return [fault.cause for fault in self.offered]

    @property
    def cause(self) -> str:
        return " ".join(fault.cause for fault in self.system.in_order)

    @property
    def shortest_way(self) -> str:
        *earlier, last = self.system.in_order
        if not earlier:
            return last.shortest_way
        then = "Then look only at the error that is left."
        return f"{last.shortest_way} {then} {earlier[0].shortest_way}"

    @property
    def rule(self) -> str:
        return " Then: ".join(fault.rule for fault in self.system.in_order)

    @property
    def method(self) -> str:
        """What to do with the rule, which describes the system and not the way back."""
        if FAULTS["inclusive"] not in self.system.faults:
            return "Write that rule in `counted`, and use the `repair` of lesson 19."
        if len(self.system.faults) == 1:
            return "Return `[start, end + 1]`."
        return "Write only the first rule in `counted`. In `repair`, look up `start` and `end + 1`."

    @property
    def repair(self) -> str:
        return f"How the system counts: {self.rule} The repair: {self.method}"

    @property
    def lessons(self) -> list[str]:
        return list(dict.fromkeys(f.lesson for f in self.system.in_order if f.lesson))

    @property
    def sources(self) -> list[str]:
        return [f"https://github.com/{f.source}" for f in self.system.in_order]


@dataclass(frozen=True, repr=False)
class NotebookCase(ClinicCase):
    """A case that displays as its explorer, and records a pass if it is an exercise."""

    _check: Callable[[str, object], kit.Verdict]
    _explore: Callable[[str], Any]

    def check(self, repair: object) -> kit.Verdict:
        is_exercise = self.is_in_the_lesson and self.number != dealing.WORKED
        return self._check(self.id, repair) if is_exercise else super().check(repair)

    def _ipython_display_(self) -> None:
        self._explore(self.id)._ipython_display_()


def case(number: int, upto: str | None = None) -> ClinicCase:
    if not 0 <= kit.as_int(number, "The case's number") <= HIGHEST:
        raise SpanError(f"There is no case {number}. They go from 0 to {HIGHEST}.")
    if upto is not None and upto not in _UPTO:
        raise SpanError(
            f"upto is {kit.brief(upto)}. Give a lesson's number in quotes, from {_UPTO[0]!r} to "
            f"{_UPTO[-1]!r}, or leave it out to get every cause."
        )
    return _case(int(number), upto)


_case = cache(ClinicCase)
