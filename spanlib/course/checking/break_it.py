"""Break it: the answer is an input on which a plausible function goes wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from spanlib._internal.testing.shrinking import Input
from spanlib.course.checking import guard
from spanlib.course.checking.base import Exercise
from spanlib.course.checking.values import plain
from spanlib.course.checking.verdict import Observation, Verdict
from spanlib.course.checking.write_it import WriteIt
from spanlib.spans import SpanError


@dataclass(frozen=True, kw_only=True)
class BreakIt(Exercise):
    """``suspect`` passes the contract's examples. ``flaw`` is told to whoever breaks it.

    ``nudge(*args)`` may say what an input lacks that did not break it.
    """

    contract: WriteIt
    suspect: Callable[..., Any]
    flaw: str
    nudge: Callable[..., str] = lambda *_args: ""

    def judge(self, answer: Any) -> Verdict:
        contract, name = self.contract, self.suspect.__name__
        args = read_input(self.id, contract, answer)
        if isinstance(args, Verdict):
            return args
        expected = plain(contract.oracle(*args))
        seen = Observation("", args, guard.call_ours(self.suspect, args), expected)
        if seen.passed:
            headline = f"`{name}` returns the right result for that input."
            explanation = self.nudge(*args) or "Try another input. The hint says where to look."
        else:
            headline = f"You broke `{name}`: it returns a wrong result for your input."
            explanation = self.flaw
        return Verdict(
            self.id,
            "failed" if seen.passed else "passed",
            headline,
            explanation,
            counterexample=describe(contract, name, seen),
            arguments=args,
            picture=contract.draw(*args, seen.actual.to_draw, expected),
            observations=[seen],
            source=repr(list(args)),
        )


def read_input(exercise_id: str, contract: WriteIt, answer: Any) -> Input | Verdict:
    """The arguments that a learner handed in, or the verdict that says what is wrong with them."""
    args = [plain(answer)] if len(contract.parameters) == 1 else plain(answer)
    if args is ... or (isinstance(args, list) and ... in args):
        return Verdict(exercise_id, "not attempted", "Replace each `...` with a value, then check.")
    if not isinstance(args, list) or len(args) != len(contract.parameters):
        wanted = f"`({', '.join(contract.parameters)})`"
        return Verdict(exercise_id, "failed", f"The answer must be one input: {wanted}.")
    try:
        contract.domain(*args)
    except SpanError as error:
        headline = "The task does not allow that input, so it cannot show a bug."
        return Verdict(exercise_id, "failed", headline, notes=[str(error)], source=repr(args))
    return tuple(args)


def describe(contract: WriteIt, name: str, seen: Observation) -> str:
    return f"{contract.call_text(seen.args, name)}\n{seen.sentences('It')}"
