"""Find out by experiment whether a wrong answer comes from an index that counts from the end.

The answer is run again on texts and lists that can behave differently at one place in its code:
``text[-1]`` finds nothing there, or ``text[-0:]`` is empty. If that alone makes its results right,
that place is the cause.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any, Literal, NamedTuple

from spanlib.course.checking import guard
from spanlib.course.checking.time_limit import Deadline, is_learners
from spanlib.course.checking.verdict import Observation

Fault = Literal["below zero", "minus zero"]
_SAMPLE = 25  # failing inputs, and as many passing ones
_SECONDS = 1  # A slow answer goes without this explanation.


class _IndexSite(NamedTuple):
    """One index, or one bound of a slice, in the learner's code."""

    code: CodeType
    instruction: int
    line: int
    part: str


class _Experiment:
    """Notes the numbers that are used at each site, and corrects ``fault`` at ``site``."""

    def __init__(self, site: _IndexSite | None = None, fault: Fault | None = None) -> None:
        self.site, self.fault = site, fault
        self.numbers: dict[_IndexSite, set[int]] = defaultdict(set)

    def passes(self, answer: Callable[..., Any], seen: Observation) -> bool:
        outcome = guard.call(lambda *args: answer(*self.watched(args)), seen.args, patient=False)
        return Observation("", seen.args, outcome, seen.expected).passed

    def watched(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self.watched, value))
        if type(value) is list:
            value = _WatchedList(map(self.watched, value))
        elif type(value) is str:
            value = _WatchedText(value)
        else:
            return value
        value.experiment = self
        return value

    def corrected(self, site: _IndexSite, number: Any, length: int) -> Any:
        """The number to use in place of ``number``. An index below zero becomes None."""
        if type(number) is not int:
            return number
        self.numbers[site].add(number)
        if site == self.site and self.fault == "below zero" and number < 0:
            return None if site.part == "index" else 0
        if site == self.site and self.fault == "minus zero" and number == 0:
            return length
        return number


def _get_item(self: Any, key: Any) -> Any:
    frame, experiment = sys._getframe(1), self.experiment
    get = str.__getitem__ if isinstance(self, str) else list.__getitem__
    if not is_learners(frame):
        return get(self, key)

    def corrected(part: str, number: Any) -> Any:
        site = _IndexSite(frame.f_code, frame.f_lasti, frame.f_lineno, part)
        return experiment.corrected(site, number, len(self))

    if isinstance(key, slice):
        key = slice(corrected("start", key.start), corrected("stop", key.stop), key.step)
        return experiment.watched(get(self, key))
    index = corrected("index", key)
    return get(self, slice(0) if index is None else index)


class _WatchedText(str):
    __getitem__ = _get_item


class _WatchedList(list[Any]):
    __getitem__ = _get_item


def find(answer: Callable[..., Any], seen: Sequence[Observation]) -> tuple[Fault, str] | None:
    """The fault and its line, if correcting it makes the answer right on a sample of inputs."""
    failing, passing = [o for o in seen if not o.passed], [o for o in seen if o.passed]
    sample = [o for group in (failing, passing) for o in group[:: len(group) // _SAMPLE + 1]]
    first_run, deadline = _Experiment(), Deadline(_SECONDS)
    for observation in sample:
        if deadline.has_passed() or first_run.passes(answer, observation) != observation.passed:
            return None
    for site, numbers in first_run.numbers.items():
        faults: list[Fault] = []
        if min(numbers) < 0 <= max(numbers):  # A plain `[-1]` is always negative, and is meant.
            faults = ["below zero"] if site.part == "index" else ["below zero", "minus zero"]
        for fault in faults:
            experiment = _Experiment(site, fault)
            if all(not deadline.has_passed() and experiment.passes(answer, o) for o in sample):
                return fault, guard.line_at(site.code.co_filename, site.line)
    return None
