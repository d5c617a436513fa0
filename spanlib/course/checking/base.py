"""What the kinds of exercise have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from spanlib.course.checking.verdict import Verdict


@dataclass(frozen=True)
class Misconception:
    """A known way to be wrong, with a short name that a learner can tell a helper.

    ``ask`` is a helper's question to that learner. ``functions`` are typical wrong answers, the
    plainest first. ``example`` is an input that shows this mistake, and as few others as it can.
    """

    name: str
    explanation: str
    ask: str
    functions: Sequence[Callable[..., Any]] = ()
    example: tuple[Any, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """Anything with an id that can judge an answer. A lesson is done without its optional ones."""

    id: str
    optional: bool = False
    misconceptions: Sequence[Misconception] = ()

    @abstractmethod
    def judge(self, answer: Any) -> Verdict: ...

    def prepare(self) -> None:  # noqa: B027
        """Do ahead of time the work that every answer shares."""
