"""Write it: the answer is a function, judged by what it does on many inputs."""

import inspect
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import spanlib
from spanlib._internal.testing.shrinking import Input, shrink, size, texts_in
from spanlib.course.checking import guard, naming
from spanlib.course.checking.base import Exercise, Misconception
from spanlib.course.checking.inputs import LENGTHS, PIECES
from spanlib.course.checking.source import source_of
from spanlib.course.checking.values import plain, show, type_mismatch
from spanlib.course.checking.verdict import Observation, Table, Verdict
from spanlib.course.pictures.picture import Picture

SECONDS_IN_ALL = 20
SECONDS_TO_SHRINK = 5  # only a slow answer meets this before it meets shrinking.BUDGET
_MOST_NAMED = 3  # characters of a counterexample


class Fixture(NamedTuple):
    """An input with a name, and the result that the contract demands."""

    name: str
    args: tuple[Any, ...]
    expected: Any


@dataclass(frozen=True, kw_only=True)
class WriteIt(Exercise):
    """A contract, and the inputs that it is tried on. book/writing-exercises.md has each field."""

    name: str
    parameters: Sequence[str]
    fixtures: Sequence[Fixture]
    oracle: Callable[..., Any]  # finds the right result, another way than spanlib does
    domain: Callable[..., object]  # raises SpanError for an input outside the contract
    every: Callable[[], Iterable[Input]]  # all the small inputs
    bounds: str  # finishes "all 99 inputs with"
    sample: Callable[[Random], Input]  # one larger input
    samples: int = 200
    hard: Callable[[str], Iterable[Input]] | None = None  # inputs around one of PIECES
    long: Callable[[int], Iterable[Input]] | None = None  # inputs of one of LENGTHS
    rebuild: Callable[..., Input] | None = None  # mends an argument that follows from another
    untried: str  # finishes "Not tried:"
    draw: Callable[..., Picture]  # (*args, actual, expected), where actual has any shape

    @cached_property
    def inputs(self) -> list[Fixture]:
        """The fixtures, then the generated inputs, which have no names."""
        generated = [args for group in self._groups.values() for args in group]
        return self._named + [Fixture("", args, plain(self.oracle(*args))) for args in generated]

    @cached_property
    def _named(self) -> list[Fixture]:
        return [Fixture(name, args, plain(expected)) for name, args, expected in self.fixtures]

    @cached_property
    def _groups(self) -> dict[str, list[Input]]:
        """The generated inputs, under the words that a pass uses for them."""
        random = Random(self.id)
        small = sorted(self.every(), key=size)
        larger = sorted((self.sample(random) for _ in range(self.samples)), key=size)
        hard = [args for piece in PIECES for args in self.hard(piece)] if self.hard else []
        long = [args for length in LENGTHS for args in self.long(length)] if self.long else []
        hard, long = list(filter(self.allows, hard)), list(filter(self.allows, long))
        return {
            f"all {len(small):,} inputs with {self.bounds}": small,
            f"{len(larger):,} larger random ones": larger,
            f"{len(hard):,} with hard text": hard,
            f"{len(long):,} long ones": long,
        }

    @cached_property
    def _known(self) -> list[naming.KnownAnswer]:
        return [
            naming.KnownAnswer(misconception, function, self.inputs)
            for misconception in self.misconceptions
            for function in misconception.functions
        ]

    def prepare(self) -> None:
        _ = [known.failures for known in self._known]

    def allows(self, args: Sequence[Any]) -> bool:
        """Whether ``args`` is inside the domain."""
        try:
            self.domain(*args)
        except spanlib.SpanError:
            return False
        return True

    def call_text(self, args: Sequence[Any], name: str | None = None) -> str:
        return f"{name or self.name}({', '.join(map(show, args))})"

    def cannot_call(self, answer: Any) -> str | None:
        """Why ``answer`` is no function with the contract's parameters."""
        wanted = f"`{self.name}({', '.join(self.parameters)})`"
        if not callable(answer):
            return f"The answer must be the function {wanted}. Hand in its name, with no brackets."
        try:
            inspect.signature(answer).bind(*self.parameters)
        except TypeError:
            return f"The checker could not call your function as {wanted}. Check its parameters."
        except ValueError:  # a built-in that does not say what it takes
            pass
        return None

    def judge(self, answer: Any) -> Verdict:
        if any(answer is getattr(spanlib, name) for name in spanlib.__all__):
            return Verdict(
                self.id, "not attempted", "That is `spanlib`'s function. Write your own."
            )
        untouched = Verdict(self.id, "not attempted", "Replace `...` with your code, then check.")
        if answer is ...:
            return untouched
        if problem := self.cannot_call(answer):
            return Verdict(self.id, "failed", problem)
        with guard.quiet() as printed:
            seen = observe(answer, self._named)
            if all(is_placeholder(observation.actual) for observation in seen):
                return untouched
            if not seen[-1].actual.fatal:
                seen += _unrepeatable(answer, seen[0]) or observe(answer, self.inputs[len(seen) :])
            verdict = self._pass() if all(o.passed for o in seen) else self._failure(answer, seen)
        notes = list(verdict.notes)
        if printed.getvalue():
            first = show(printed.getvalue().partition("\n")[0], limit=80)
            notes.append(f"It printed {first}. Only what it returns is judged.")
        return replace(
            verdict,
            notes=notes,
            table=Table([observation for observation in seen if observation.name]),
            observations=seen,
            source=source_of(answer),
            function=answer,
        )

    def try_on(self, answer: Any, args: Input) -> Observation:
        return Observation("", args, guard.call(answer, args), plain(self.oracle(*args)))

    def shrunk(self, answer: Any, failure: Observation) -> Observation:
        """A failure on an input that is as small as it can be made, inside the domain."""
        smallest, deadline = failure, monotonic() + SECONDS_TO_SHRINK

        def fails(args: Input) -> bool:
            nonlocal smallest
            if monotonic() > deadline:
                return False
            try:
                args = self.rebuild(*args) if self.rebuild else args
                self.domain(*args)
                seen = self.try_on(answer, args)
            except Exception:  # A cut can leave a shape that the domain never thought of.
                return False
            if seen.passed or seen.actual.fatal or size(args) > size(smallest.args):
                return False
            smallest = seen
            return True

        shrink(tuple(failure.args), fails)
        return smallest

    def _pass(self) -> Verdict:
        groups = [words for words, group in self._groups.items() if group]
        *most, last = f"the {len(self.fixtures)} fixtures", *groups
        headline = f"Right on {len(self.inputs):,} inputs: {', '.join(most)}, and {last}."
        return Verdict(self.id, "passed", headline, f"Not tried: {self.untried}.")

    def _failure(self, answer: Any, seen: list[Observation]) -> Verdict:
        wrong = [observation for observation in seen if not observation.passed]
        if wrong[-1].actual.fatal:
            worst, known, example, lead = wrong[-1], None, None, "Stopped on"
            headline = f"Your function {worst.actual.problem}, so the check stopped early."
            notes = [*worst.actual.notes, *self._before_stopping(wrong[:-1])]
        else:
            worst = self.shrunk(answer, min(wrong, key=lambda o: size(o.args)))
            known, example = self._likeliest(answer, seen)
            known = known or naming.blind_spot([worst, *seen])
            lead = "Smallest failing input"
            headline = f"Wrong on {len(wrong):,} of {len(seen):,} inputs."
            notes = [*_advice(worst, seen), *_character_names(worst.args)]
        counterexample, picture = self.present(lead, worst)
        illustrated = example and plain(example.args) != plain(worst.args)
        return Verdict(
            self.id,
            "failed",
            headline,
            explanation=known.explanation if known else "",
            misconception=known.name if known else None,
            counterexample=counterexample,
            arguments=tuple(worst.args),
            picture=picture,
            notes=notes,
            illustration=self.present("For example", example) if example and illustrated else None,
        )

    def _before_stopping(self, wrong: list[Observation]) -> list[str]:
        """A failure from before the stop, if the fixtures' table will not show one."""
        if not wrong or wrong[0].name:
            return []
        least = min(wrong, key=lambda o: size(o.args))
        told = f"{self.call_text(least.args)} {least.actual.told}; expected {show(least.expected)}"
        return [f"Before that, {told}."]

    def present(self, lead: str, seen: Observation) -> tuple[str, Picture]:
        """One failure, in words and as a picture."""
        text = f"{lead}: {self.call_text(seen.args)}\n"
        text += f"Yours {seen.actual.told}; expected {show(seen.expected)}"
        return text, self.draw(*seen.args, seen.actual.value, seen.expected)

    def _likeliest(
        self, answer: Any, seen: list[Observation]
    ) -> tuple[Misconception | None, Observation | None]:
        """The known mistake that goes wrong in the same way, and the answer on its example."""
        for known in naming.like(seen, self._known):
            example = self.try_on(answer, known.example) if known.example else None
            if not (example and example.passed):
                return known, example
        return None, None


def observe(answer: Any, inputs: Sequence[Fixture]) -> list[Observation]:
    """Call ``answer`` on each input, until they run out or there is no point in going on."""
    seen, deadline = [], monotonic() + SECONDS_IN_ALL
    for name, args, expected in inputs:
        actual = guard.call(answer, args)
        if monotonic() > deadline:
            detail = f"The inputs so far took {SECONDS_IN_ALL} seconds, so the check stopped."
            actual = guard.Outcome(None, "was too slow", detail, fatal=True)
        seen.append(Observation(name, args, actual, expected))
        if actual.fatal:
            break
    return seen


def _unrepeatable(answer: Any, first: Observation) -> list[Observation]:
    """The first fixture again, if its result has changed. No counterexample would then hold."""
    again = guard.call(answer, first.args)
    if again.is_like(first.actual):
        return []
    detail = f"First it {first.actual.told}, and later it {again.told}. Does it keep something "
    detail += "between calls, in a list outside the function or in a default argument?"
    changed = guard.Outcome(None, "gave two results for one input", detail, fatal=True)
    return [Observation("", first.args, again if again.fatal else changed, first.expected)]


def is_placeholder(outcome: guard.Outcome) -> bool:
    return outcome.value is ... or outcome.problem == "raised NotImplementedError"


def _advice(worst: Observation, seen: list[Observation]) -> list[str]:
    actual = worst.actual
    if actual.problem:
        return actual.notes
    if actual.value is ...:
        return ["This input reaches a line of the starter that still returns three dots."]
    if all(o.actual.value is None for o in seen):
        return ["It never returned anything but None. Is a return missing?"]
    mismatch = type_mismatch(actual.value, worst.expected)
    return [f"Wrong type: it gave {mismatch}."] if mismatch else []


def _character_names(args: Sequence[Any]) -> list[str]:
    """What survives shrinking usually matters, and may be invisible or look like another."""
    unusual = dict.fromkeys(c for _, text in texts_in(args) for c in text if not c.isascii())
    names = [f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip() for char in unusual]
    return [f"The input holds {', '.join(names)}."] if 0 < len(names) <= _MOST_NAMED else []
