"""The checker refuses every mutant of a model solution that a larger sample shows to be wrong.

For the counts, and a larger sample: python -m tests.course.test_mutation [04 ...]
"""

import sys
import time
from dataclasses import dataclass, field, replace
from random import Random

import pytest

from spanlib.course import catalog
from spanlib.course.checking import WriteIt, guard
from spanlib.course.checking.values import show
from spanlib.course.checking.verdict import Observation
from tests.course.mutants import Mutant, define, mutants
from tests.course.other_inputs import other_inputs
from tests.lessons import tasks

SECONDS_PER_CALL = 0.1  # Many mutants loop for ever, and each one takes this long.
IN_THE_SUITE, BY_HAND = 500, 3000  # inputs in the larger sample
CASES = [
    (lesson, task, exercise)
    for lesson in catalog.lessons()
    for task in tasks(lesson.slug)
    if isinstance(exercise := catalog.exercise(task.id), WriteIt)
]


@dataclass
class Tally:
    """A mutant that is neither refused nor missed was right on the larger sample too."""

    made: int = 0
    refused: int = 0
    missed: list[str] = field(default_factory=list)

    def __str__(self):
        right = max(self.made - self.refused - len(self.missed), 0)
        counts = f"{self.made} made, {self.refused} caught, {right} not shown wrong"
        return "\n  ".join([f"{counts}, {len(self.missed)} missed", *self.missed])


def first_failure(mutant, inputs, call):
    """A verdict fails if any input does, so there is no need to run the rest."""
    for _, args, expected in inputs:
        if mutant.view is None or mutant.view(args) != args:
            seen = Observation("", args, call(mutant.function, args), expected)
            if not seen.passed:
                return seen
    return None


def tally(task, exercise, count=IN_THE_SUITE):
    result, larger = Tally(), other_inputs(exercise, count)
    checked = Random(0).sample(exercise.inputs, len(exercise.inputs))
    # The time limit slows every call, and only a `while` can need it.
    call = guard.call if "while " in task.model else guard.call_ours

    def report(words, mutant, failure):
        seen = exercise.shrunk(mutant.function, failure)
        told = f"{exercise.call_text(seen.args)} {seen.actual.told}, not {show(seen.expected)}"
        result.missed.append(f"{words}: {told}")

    with guard.quiet():
        model = Mutant("", define(task, task.model))
        if failure := first_failure(model, larger, call):
            report("The solution, the oracle and the domain disagree", model, failure)
            return result
        for mutant in mutants(task, exercise):
            result.made += 1
            if first_failure(mutant, checked, call):
                result.refused += 1
            elif failure := first_failure(mutant, larger, call):
                report(f"{mutant.name} passes, and yet", mutant, failure)
    return result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "exercise"),
    [
        pytest.param(task, exercise, id=f"{lesson.slug[:2]}-{task.id}")
        for lesson, task, exercise in CASES
    ],
)
def test_no_wrong_mutant_passes(task, exercise, monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_PER_CALL", SECONDS_PER_CALL)
    result = tally(task, exercise)
    print(f"{task.id}: {result}")
    assert not result.missed, str(result)
    assert result.refused


@pytest.mark.slow
def test_a_checker_without_long_inputs_is_found_out():
    task, exercise = next(case[1:] for case in CASES if case[1].id == "stitch-citation")
    assert any("last 32 of chunks" in m for m in tally(task, replace(exercise, long=None)).missed)


def main(prefixes):
    total, guard.SECONDS_PER_CALL = Tally(), SECONDS_PER_CALL
    for lesson, task, exercise in CASES:
        if lesson.slug.startswith(prefixes or ""):
            start, result = time.process_time(), tally(task, exercise, BY_HAND)
            print(f"{task.id} ({time.process_time() - start:.1f} s): {result}", flush=True)
            total.made += result.made
            total.refused += result.refused
            total.missed += result.missed
    print(f"In all: {str(total).splitlines()[0]}")
    return bool(total.missed)


if __name__ == "__main__":
    sys.exit(main(tuple(sys.argv[1:])))
