"""Call a learner's function so that its mistakes become findings, not tracebacks.

This is no sandbox: the function has all the rights of whoever runs the notebook.
"""

import builtins
import linecache
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, NoReturn

from spanlib._internal.escapes import printable
from spanlib._io.stdout import CappedOutput
from spanlib.course.checking.time_limit import WALL_FACTOR, Deadline, TimeLimit, is_learners
from spanlib.course.checking.values import fresh, plain, same, show

SECONDS_PER_CALL = 2  # of processor time. An endless loop nearly always shows on a short input.
# A long input gets this many times more, so that a loop inside a loop finishes on a slow laptop.
LONG_INPUT_FACTOR = 5
_LONG_INPUT = 200  # characters in the repr of the arguments
CHANGED_AN_ARGUMENT = "changed an argument"
_MOST_SHOWN = 200  # characters of a message, a line of code, or what was printed


class _AskedForInput(BaseException):
    """Not an Exception, so that the answer's own ``except Exception`` lets it through."""


@dataclass(frozen=True)
class Outcome:
    """What a call gave: a plain value, or else a ``problem`` such as "raised IndexError"."""

    value: Any = None
    problem: str | None = None
    detail: str = ""
    fatal: bool = False  # calling it again would only waste the learner's time
    line: str = ""  # where in the learner's code the problem came up

    def __str__(self) -> str:
        return self.problem or show(self.value)

    @property
    def told(self) -> str:
        """The words that finish "Your function ..."."""
        return self.problem or f"returned {self}"

    @property
    def to_draw(self) -> Any:
        """A call that gave no result must not be drawn as one that gave None."""
        return ... if self.problem else self.value

    @property
    def notes(self) -> list[str]:
        return [note for note in (self.detail, self.line) if note]

    def is_like(self, other: "Outcome") -> bool:
        return self.problem == other.problem and same(self.value, other.value)


@contextmanager
def quiet() -> Iterator[CappedOutput]:
    """Catch printing, and refuse ``input()``, for a whole run of calls."""

    def refuse(*_args: object, **_kwargs: object) -> NoReturn:
        raise _AskedForInput

    printed, ask = CappedOutput(_MOST_SHOWN), builtins.input
    builtins.input = refuse
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            yield printed
    finally:
        builtins.input = ask


def call(function: Callable[..., Any], args: Sequence[Any], patient: bool = True) -> Outcome:
    """Call an answer on a copy of ``args``. Only a ``patient`` call gives long inputs more time."""
    is_long = len(repr(args)) > _LONG_INPUT
    seconds = SECONDS_PER_CALL * (LONG_INPUT_FACTOR if is_long and patient else 1)
    given, deadline = fresh(args), Deadline(seconds)
    limit = TimeLimit(deadline)
    try:
        value = plain(limit.run(function, given))
    except _AskedForInput:
        detail = "Remove that call. Your function gets all that it needs in its arguments."
        return Outcome(None, "called input()", detail, fatal=True)
    except SystemExit:
        return Outcome(None, "called sys.exit()", "Use return to leave a function.", fatal=True)
    except Exception as error:
        return _raised(error)
    if limit.stopped_at:
        advice = "Look for an endless loop."
        if is_long:
            advice = (
                "This input is long. Look for three loops inside each other, or an endless loop."
            )
        detail = why_stopped(deadline, seconds, advice)
        return Outcome(None, "did not finish", detail, fatal=True, line=line_at(*limit.stopped_at))
    if given != args:
        detail = f"After the call, the arguments were {', '.join(map(show, given))}."
        return Outcome(None, CHANGED_AN_ARGUMENT, detail)
    return Outcome(value)


def why_stopped(deadline: Deadline, seconds: float, advice: str) -> str:
    """Which limit was reached. ``advice`` is for an answer that was working, and not waiting."""
    if deadline.processor_time_is_used():
        return f"The checker stopped it after {seconds:g} seconds of work. {advice}"
    return (
        f"The checker waited {seconds * WALL_FACTOR:g} seconds. Does your function sleep, or wait "
        "for something? If it does not, this computer is very busy. Check again later."
    )


def call_ours(function: Callable[..., Any], args: Sequence[Any]) -> Outcome:
    """Call one of the course's own wrong functions. They may raise, but they always end."""
    try:
        return Outcome(plain(function(*fresh(args))))
    except Exception as error:
        return Outcome(None, f"raised {_name(error)}")


def _raised(error: Exception) -> Outcome:
    name, message = _name(error), printable(str(error)[:_MOST_SHOWN])
    places = [
        (frame.f_code.co_filename, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_learners(frame)
    ]
    return Outcome(
        problem=f"raised {name}",
        detail=f"{name}: {message}" if message else "",
        # Running out of stack or memory is slow, and would happen on input after input.
        fatal=isinstance(error, RecursionError | MemoryError),
        line=line_at(*places[-1]) if places else "",
    )


def _name(error: Exception) -> str:
    return "re.error" if isinstance(error, re.error) else type(error).__name__


def line_at(file: str, number: int) -> str:
    code = printable(linecache.getline(file, number).strip()[:_MOST_SHOWN])
    return f"Line {number}: {code}" if code else f"Line {number}."
