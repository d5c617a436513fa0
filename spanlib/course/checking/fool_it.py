"""Fool it: the answer is a wrong function that passes a small check, and an input that it fails."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from spanlib._internal.testing.shrinking import Input
from spanlib.course.checking import guard
from spanlib.course.checking.base import Exercise
from spanlib.course.checking.break_it import describe, read_input
from spanlib.course.checking.source import source_of
from spanlib.course.checking.values import fresh, plain
from spanlib.course.checking.verdict import Observation, Verdict
from spanlib.course.checking.write_it import WriteIt, is_placeholder, observe


@dataclass(frozen=True, kw_only=True)
class FoolIt(Exercise):
    """``check(function)`` is the small check, which the notebook shows under the same name.

    It calls the function inside the contract's domain, and returns False at the first result
    that it rejects. ``gap`` says what it cannot see, and is told to whoever fools it.
    """

    contract: WriteIt
    check: Callable[[Callable[..., Any]], bool]
    gap: str

    def prepare(self) -> None:
        _ = self.contract.inputs

    def judge(self, answer: Any) -> Verdict:
        untouched = Verdict(self.id, "not attempted", "Replace each `...`, then check.")
        if answer is ...:
            return untouched
        if not isinstance(answer, list | tuple) or len(answer) < 2:
            wanted = f"`(function, ({', '.join(self.contract.parameters)}))`"
            return Verdict(
                self.id, "failed", f"The answer must be a function and an input: {wanted}."
            )
        function, given = answer[0], answer[1] if len(answer) == 2 else answer[1:]
        if function is ...:
            return untouched
        if problem := self.contract.cannot_call(function):
            return Verdict(self.id, "failed", problem)
        args = read_input(self.id, self.contract, given)
        with guard.quiet():
            accepted, seen = self._run_check(function)
            if seen and all(is_placeholder(observation.actual) for observation in seen):
                return untouched
            if not accepted:
                verdict = self._caught(function, seen)
            elif isinstance(args, Verdict):
                lead = f"Your function passes `{self.check.__name__}`. The input is next."
                verdict = replace(args, headline=f"{lead} {args.headline}")
            else:
                verdict = self._expose(function, args, len(seen))
        return replace(verdict, source=source_of(function, plain(given)), function=function)

    def _run_check(self, function: Callable[..., Any]) -> tuple[bool, list[Observation]]:
        seen: list[Observation] = []

        def guarded(*args: Any) -> Any:
            seen.append(self.contract.try_on(function, fresh(args)))
            if seen[-1].actual.problem:
                raise RuntimeError(seen[-1].actual.problem)
            return fresh(seen[-1].actual.value)

        try:
            return bool(self.check(guarded)), seen
        except Exception:  # The function raised, or gave something that the check cannot read.
            return False, seen

    def _caught(self, function: Callable[..., Any], seen: list[Observation]) -> Verdict:
        failure = next((o for o in reversed(seen) if not o.passed), seen[-1])
        headline = f"Your function fails `{self.check.__name__}`. It must pass that check."
        return self._about(function, failure, Verdict(self.id, "failed", headline))

    def _expose(self, function: Callable[..., Any], args: Input, calls: int) -> Verdict:
        name, seen = f"`{self.check.__name__}`", self.contract.try_on(function, args)
        if seen.passed:
            headline = f"Your function passes {name}, but it is also right on your input."
            advice = "What kind of input does the check never try? What part of the result does "
            advice += "it never look at? Make your function wrong there, and give such an input."
            verdict = Verdict(self.id, "failed", headline, advice)
        elif seen.actual.fatal or is_placeholder(seen.actual):
            headline = f"Your function passes {name}, but returns nothing for your input."
            verdict = Verdict(self.id, "failed", headline, "Make it return a wrong result.")
        elif not self._is_repeatable(function, seen):
            headline = "Your function returns different results when it is called again."
            advice = "Its result must depend only on its arguments."
            verdict = Verdict(self.id, "failed", headline, advice)
        else:
            headline = (
                f"You fooled {name}: your function is wrong, but it passed all {calls:,} calls."
            )
            verdict = Verdict(self.id, "passed", headline, f"{self.gap} {self._in_full(function)}")
        return self._about(function, seen, verdict)

    def _is_repeatable(self, function: Callable[..., Any], seen: Observation) -> bool:
        """Counting calls would fool any check, and show nothing about this one."""
        accepted, _ = self._run_check(function)
        return accepted and guard.call(function, seen.args).is_like(seen.actual)

    def _in_full(self, function: Callable[..., Any]) -> str:
        seen = observe(function, self.contract.inputs)
        if wrong := sum(not observation.passed for observation in seen):
            return f"The course's own check finds it wrong on {wrong:,} of {len(seen):,} inputs."
        return f"Even the course's own check misses this bug, with {len(seen):,} inputs."

    def _about(self, function: Callable[..., Any], seen: Observation, verdict: Verdict) -> Verdict:
        name = getattr(function, "__name__", "")
        return replace(
            verdict,
            counterexample=describe(self.contract, name if name.isidentifier() else "", seen),
            arguments=tuple(seen.args),
            picture=self.contract.draw(*seen.args, seen.actual.to_draw, seen.expected),
            notes=seen.actual.notes,
            observations=[seen],
        )
