"""Stop a learner's function that runs for too long.

Tracing is the one way that needs neither signals nor threads: Windows has no alarm signal, and
Pyodide has no threads. It cannot stop one long call into C, such as ``sum(itertools.count())``.
"""

import dis
import sys
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from time import monotonic, process_time
from types import CodeType, FrameType
from typing import Any

LIBRARIES = sys.stdlib_module_names | {"spanlib", "wcwidth", "diff_match_patch"}
# An answer that sleeps uses no processor time, so there is also a limit by the wall clock. It is
# this many times longer, because a busy machine makes every answer wait.
WALL_FACTOR = 15
# A long gap between two readings of a clock is a pause: a closed lid, or a frozen browser tab. It
# counts as this many seconds at most. That holds for processor time too, as Pyodide has no such
# clock and gives wall time in its place.
_LONGEST_PROCESSOR_GAP, _LONGEST_WALL_GAP = 0.5, 10
_SECONDS_BETWEEN_READINGS = 0.02  # Asking for processor time at every line would be slow.


def is_learners(frame: FrameType) -> bool:
    return _is_learners_module(frame.f_globals.get("__name__"))


@cache  # asked on every call that an answer makes
def _is_learners_module(name: str | None) -> bool:
    return str(name).partition(".")[0] not in LIBRARIES


class _Clock:
    """Adds up the seconds that one of Python's clocks shows, without the pauses."""

    def __init__(self, read: Callable[[], float], longest_gap: float) -> None:
        self._read, self._longest_gap = read, longest_gap
        self._last, self._total = read(), 0.0

    def now(self) -> float:
        before, self._last = self._last, self._read()
        # A forked process starts again from no processor time, so a gap can be negative.
        self._total += min(max(self._last - before, 0), self._longest_gap)
        return self._total


_PROCESSOR = _Clock(process_time, _LONGEST_PROCESSOR_GAP)
_WALL = _Clock(monotonic, _LONGEST_WALL_GAP)


class Deadline:
    """So many seconds of processor time from now, or ``WALL_FACTOR`` times that by the wall."""

    def __init__(self, seconds: float) -> None:
        self._processor_end = _PROCESSOR.now() + seconds
        self._wall_end = _WALL.now() + seconds * WALL_FACTOR

    def has_passed(self) -> bool:
        return self.processor_time_is_used() or _WALL.now() > self._wall_end

    def processor_time_is_used(self) -> bool:
        return _PROCESSOR.now() > self._processor_end


class _TimeIsUp(BaseException):
    """Not an Exception, so that the answer's own ``except Exception`` lets it through."""


class TimeLimit:
    """For one call. If time runs out, ``stopped_at`` is the file and line that were running."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._next_reading = monotonic() + _SECONDS_BETWEEN_READINGS
        self.stopped_at: tuple[str, int] | None = None

    def run(self, function: Callable[..., Any], args: Sequence[Any]) -> Any:
        previous = sys.gettrace()
        sys.settrace(self._enter)
        try:
            return function(*args)
        except _TimeIsUp:
            return None
        finally:
            sys.settrace(previous)

    def _enter(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        if not is_learners(frame):
            return None
        if _jumps_on_the_spot(frame.f_code):
            frame.f_trace_opcodes = True
        return self._watch

    def _watch(self, frame: FrameType, event: str, _arg: Any) -> Any:
        if monotonic() < self._next_reading:
            return self._watch
        if not self._deadline.has_passed():
            self._next_reading = monotonic() + _SECONDS_BETWEEN_READINGS
        elif event in ("line", "opcode") and _may_raise_in(frame):
            self.stopped_at = self.stopped_at or (frame.f_code.co_filename, frame.f_lineno)
            frame.f_trace_opcodes = False
            frame.f_trace = _WhenDropped(lambda: self._resume(frame))
            raise _TimeIsUp
        return self._watch

    def _resume(self, frame: FrameType) -> None:
        sys.settrace(self._enter)
        frame.f_trace = self._watch


class _WhenDropped:
    """Turns tracing on again, so that a bare ``except:`` is stopped at its own first line.

    When a trace function raises, Python turns tracing off and then drops the frame's
    ``f_trace``. That is the last moment at which any code of ours runs.
    """

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __call__(self, *_event: Any) -> None:
        """It stands in for a trace function, but is dropped before any event."""

    def __del__(self) -> None:
        self._action()


def _may_raise_in(frame: FrameType) -> bool:
    """On the way into or out of a handler, an error would leave ``sys.exc_info()`` set for good."""
    instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
    return instruction not in ("PUSH_EXC_INFO", "POP_EXCEPT", "RERAISE")


@lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """In Python 3.11, ``while True: pass`` is one instruction, and never reaches a new line."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))
