"""Write it: the answer is a function, judged by what it does on many inputs."""

import inspect
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import spanlib
from spanlib._internal.testing.shrinking import Input, shrink, size, texts_in
from spanlib.course.checking import general_mistakes, guard, naming
from spanlib.course.checking.base import Exercise, Misconception
from spanlib.course.checking.inputs import LENGTHS, PIECES
from spanlib.course.checking.source import source_of
from spanlib.course.checking.time_limit import Deadline
from spanlib.course.checking.values import plain, show, type_mismatch
from spanlib.course.checking.verdict import Observation, Score, Verdict
from spanlib.course.pictures.picture import Picture

# Seconds of processor time. Only a slow answer reaches any of these limits.
SECONDS_IN_ALL = 30
SECONDS_AFTER_A_FAILURE = 3  # The verdict is known by then. More inputs only help to explain it.
SECONDS_TO_SHRINK = 3
_MOST_NAMED = 3  # characters of a counterexample
_TWO_RESULTS = "returned two different results for one input"


class Fixture(NamedTuple):
    """An input with a name, and its right result."""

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
    rebuild: Callable[..., Input] | None = None  # recomputes an argument that depends on another
    untried: str  # finishes "Not tested:"
    draw: Callable[..., Picture]  # (*args, actual, expected), where actual has any shape
    in_words: Callable[..., str] | None = None  # an input, if it is hard to read as code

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
            f"{len(larger):,} larger random inputs": larger,
            f"{len(hard):,} inputs with difficult text": hard,
            f"{len(long):,} long inputs": long,
        }

    @cached_property
    def known_answers(self) -> list[naming.KnownAnswer]:
        return [
            naming.KnownAnswer(misconception, function, self.inputs)
            for misconception in self.misconceptions
            for function in misconception.functions
        ]

    def prepare(self) -> None:
        _ = [known.failures for known in self.known_answers]

    def allows(self, args: Sequence[Any]) -> bool:
        """Whether ``args`` is inside the domain."""
        try:
            self.domain(*args)
        except spanlib.SpanError:
            return False
        return True

    def call_text(self, args: Sequence[Any], name: str | None = None) -> str:
        if self.in_words and (words := self.in_words(*args)):
            return f"{name or self.name}, with {words}"
        return f"{name or self.name}({', '.join(map(show, args))})"

    def cannot_call(self, answer: Any) -> str | None:
        """Why ``answer`` is not a function with the contract's parameters."""
        wanted = f"`{self.name}({', '.join(self.parameters)})`"
        if not callable(answer):
            return f"The answer must be the function {wanted}. Give only its name, with no `()`."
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
                self.id, "not attempted", "That function comes from `spanlib`. Write your own."
            )
        untouched = Verdict(self.id, "not attempted", "Replace `...` with your code, then check.")
        if answer is ...:
            return untouched
        if problem := self.cannot_call(answer):
            return Verdict(self.id, "failed", problem)
        with guard.quiet() as printed:
            seen = observe(answer, self._named)
            # A starter may come with the lines that return None.
            needs_work = [each for each in seen if not (each.passed and each.expected is None)]
            if all(is_placeholder(observation.actual) for observation in needs_work):
                return untouched
            if not seen[-1].actual.fatal:
                if changed := _second_result(answer, seen[0]):
                    seen.append(changed)
                else:
                    seen = observe(answer, self.inputs, seen)
            verdict = self._verdict(answer, seen)
        notes = list(verdict.notes)
        if printed.getvalue():
            first = show(printed.getvalue().partition("\n")[0], limit=80)
            notes.append(f"Your function printed {first}. The checker ignores what is printed.")
        return replace(
            verdict,
            notes=notes,
            table=Score([observation for observation in seen if observation.name], self.draw),
            observations=seen,
            source=source_of(answer),
            function=answer,
        )

    def try_on(self, answer: Any, args: Input) -> Observation:
        return Observation("", args, guard.call(answer, args), plain(self.oracle(*args)))

    def shrunk(self, answer: Any, failure: Observation) -> Observation:
        """A failure on an input that is as small as it can be made, inside the domain."""
        smallest, deadline = failure, Deadline(SECONDS_TO_SHRINK)

        def fails(args: Input) -> bool:
            nonlocal smallest
            if deadline.has_passed():
                return False
            try:
                args = self.rebuild(*args) if self.rebuild else args
                self.domain(*args)
                expected = plain(self.oracle(*args))
            except Exception:  # A cut can leave a shape that `domain` cannot even read.
                return False
            seen = Observation("", args, guard.call(answer, args, patient=False), expected)
            if seen.passed or seen.actual.fatal or size(args) > size(smallest.args):
                return False
            smallest = seen
            return True

        shrink(tuple(failure.args), fails)
        return smallest

    def _verdict(self, answer: Any, seen: list[Observation]) -> Verdict:
        if all(observation.passed for observation in seen):
            return self._pass()
        if not seen[-1].actual.fatal:
            return self._wrong(answer, seen)
        *finished, last = seen
        if last.actual.problem == _TWO_RESULTS or all(o.passed for o in finished):
            return self._stopped(last)
        # A wrong result says more than a time-out does, so it comes first.
        verdict = self._wrong(answer, finished)
        note = f"The check ended early: {self.call_text(last.args)} {last.actual.problem}."
        return replace(verdict, notes=[*verdict.notes, note])

    def _pass(self) -> Verdict:
        groups = [words for words, group in self._groups.items() if group]
        tried = "; ".join([f"the {len(self.fixtures)} examples", *groups])
        headline = f"Your function is right on {len(self.inputs):,} inputs."
        explanation = f"Tested: {tried}. Not tested: {self.untried}."
        return Verdict(self.id, "passed", headline, explanation)

    def _stopped(self, last: Observation) -> Verdict:
        _, picture = self.present("", last)
        return Verdict(
            self.id,
            "failed",
            f"Your function {last.actual.problem}, so the check ended early.",
            counterexample=f"The last call was: {self.call_text(last.args)}",
            arguments=tuple(last.args),
            picture=picture,
            notes=last.actual.notes,
        )

    def _wrong(self, answer: Any, seen: list[Observation]) -> Verdict:
        wrong = [observation for observation in seen if not observation.passed]
        smallest = self.shrunk(answer, min(wrong, key=lambda o: size(o.args)))
        known, example = self.known_mistake(answer, seen)
        shown = example or smallest
        notes = [*_advice(shown), *_character_names(shown.args)]
        if not known:
            known, line = general_mistakes.find(answer, self.parameters, [smallest, *seen])
            notes += [line] if line else []
        counterexample, picture = self.present("Smallest failing input", smallest)
        if example and plain(example.args) == plain(smallest.args):
            example = None
        return Verdict(
            self.id,
            "failed",
            f"Your function is wrong on {len(wrong):,} of {len(seen):,} inputs.",
            explanation=known.explanation if known else "",
            misconception=known.name if known else None,
            counterexample=counterexample,
            arguments=tuple(smallest.args),
            picture=picture,
            notes=notes,
            illustration=self.present("For example", example) if example else None,
        )

    def present(self, lead: str, seen: Observation) -> tuple[str, Picture]:
        """One failure, in words and as a picture."""
        text = f"{lead}: {self.call_text(seen.args)}\n{seen.sentences()}"
        return text, self.draw(*seen.args, seen.actual.to_draw, seen.expected)

    def known_mistake(
        self, answer: Any, seen: list[Observation]
    ) -> tuple[Misconception | None, Observation | None]:
        """The known mistake that goes wrong in the same way, and the answer on its example."""
        if all(o.actual.value is None and not o.actual.problem for o in seen):
            return general_mistakes.ALWAYS_NONE, None  # It looks like any that returns None a lot.
        for known in naming.like(seen, self.known_answers):
            example = self.try_on(answer, known.example) if known.example else None
            if not (example and example.passed):
                return known, example
        return None, None


def observe(
    answer: Any, inputs: Sequence[Fixture], earlier: Sequence[Observation] = ()
) -> list[Observation]:
    """Call ``answer`` on each input after the ``earlier`` ones, for as long as that is useful."""
    seen = list(earlier)
    right_so_far = all(observation.passed for observation in seen)
    deadline = Deadline(SECONDS_IN_ALL if right_so_far else SECONDS_AFTER_A_FAILURE)
    for name, args, expected in inputs[len(seen) :]:
        seen.append(Observation(name, args, guard.call(answer, args, right_so_far), expected))
        if seen[-1].actual.fatal:
            break
        if right_so_far and not seen[-1].passed:
            right_so_far, deadline = False, Deadline(SECONDS_AFTER_A_FAILURE)
        if deadline.has_passed():
            if right_so_far:
                advice = f"It was right on the first {len(seen):,} inputs. Make it do less work."
                detail = guard.why_stopped(deadline, SECONDS_IN_ALL, advice)
                too_slow = guard.Outcome(None, "was too slow", detail, fatal=True)
                seen[-1] = replace(seen[-1], actual=too_slow)
            break
    return seen


def _second_result(answer: Any, first: Observation) -> Observation | None:
    """The first example again, if its result has changed. No counterexample would then hold."""
    again = guard.call(answer, first.args)
    if again.is_like(first.actual):
        return None
    detail = f"First it {first.actual.told}, and later it {again.told}. Does it keep something "
    detail += "between calls, in a list outside the function or in a default argument?"
    changed = guard.Outcome(None, _TWO_RESULTS, detail, fatal=True)
    return Observation("", first.args, again if again.fatal else changed, first.expected)


def is_placeholder(outcome: guard.Outcome) -> bool:
    return outcome.value is ... or outcome.problem == "raised NotImplementedError"


def _advice(failure: Observation) -> list[str]:
    actual = failure.actual
    if actual.problem:
        return actual.notes
    if actual.value is ...:
        return ["This input reaches a line that still has the three dots. Put your code there."]
    mismatch = type_mismatch(actual.value, failure.expected)
    return [f"The type is wrong: {mismatch}."] if mismatch else []


def _is_familiar(char: str) -> bool:
    """ASCII, an emoji, or a letter such as é or ß."""
    is_latin = char.isalpha() and "\xc0" <= char <= "\xff"
    return char.isascii() or is_latin or unicodedata.category(char) == "So"


def _character_names(args: Sequence[Any]) -> list[str]:
    """Names the characters that may be invisible, or look like others."""
    unusual = dict.fromkeys(c for _, text in texts_in(args) for c in text if not _is_familiar(c))
    names = [f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip() for char in unusual]
    return [f"The input contains {', '.join(names)}."] if 0 < len(names) <= _MOST_NAMED else []
