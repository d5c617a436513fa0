"""Find which of an exercise's known mistakes a wrong answer has, from its results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from spanlib.course.checking.base import Misconception
from spanlib.course.checking.guard import Outcome, call_ours
from spanlib.course.checking.verdict import Observation

# The share of wrong results that an answer must have in common with a known wrong one. It is
# higher for True or False, where two unrelated mistakes give the same wrong result.
LIKENESS, YES_OR_NO_LIKENESS = 0.6, 0.85
_FIRST_COMPARED = 30  # failures, which rule most known answers out quickly


@dataclass(frozen=True)
class KnownAnswer:
    """One of a misconception's functions, with the exercise's ``(name, args, expected)`` inputs."""

    misconception: Misconception
    function: Callable[..., Any]
    inputs: Sequence[tuple[str, Any, Any]]

    @cached_property
    def failures(self) -> dict[int, Outcome]:
        outcomes = ((call_ours(self.function, args), right) for _, args, right in self.inputs)
        return {n: o for n, (o, right) in enumerate(outcomes) if o.problem or o.value != right}


def like(seen: Sequence[Observation], known: Sequence[KnownAnswer]) -> list[Misconception]:
    """The mistakes that go wrong on the same inputs and in the same way, the likeliest first."""
    mine = {n: o for n, o in enumerate(seen) if not o.passed}
    enough = YES_OR_NO_LIKENESS if type(seen[0].expected) is bool else LIKENESS
    first = Random(0).sample(list(mine.values()), min(len(mine), _FIRST_COMPARED))

    def likeness(other: KnownAnswer) -> float:
        # Running every known answer on every input would take most of a verdict's time.
        agree = sum(call_ours(other.function, o.args).is_like(o.actual) for o in first)
        if agree / len(first) < enough / 2:  # Halved, since a small sample can be unlucky.
            return 0
        # The check of a slow answer ends before the inputs do.
        theirs = {n: outcome for n, outcome in other.failures.items() if n < len(seen)}
        alike = sum(n in theirs and o.actual.is_like(theirs[n]) for n, o in mine.items())
        return alike / len(mine.keys() | theirs.keys())

    shares = sorted(((likeness(other), other) for other in known), key=lambda pair: -pair[0])
    return [other.misconception for share, other in shares if share > enough]
