"""Lesson 19: a system that counts wrongly, and the way back from its numbers."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from spanlib import SpanError
from spanlib.course import kit

from .faults import FAULTS, PIECES, Fault


class Experiment(NamedTuple):
    """A text, and what is selected in it."""

    text: str
    start: int
    end: int


def before_a_letter(piece: str) -> Experiment:
    return Experiment(f"{piece}x", len(piece), len(piece) + 1)


# The explorer's Insert buttons. They do not depend on a case's cause, so they give nothing away.
INSERTS = {
    **{char: char for char in ("é", "ß", "€", "ﬁ", "…", "中", "😀", "👍🏽")},
    "flag": "🇵🇹",
    "separate accent": "\u0301",
    "tab": "\t",
    "LF": "\n",
    "CRLF": "\r\n",
    "BOM": "\ufeff",
    "colour": "\x1b[31m",
}


def can_be_typed(text: str) -> bool:
    return all(char.isascii() or char in "".join(INSERTS.values()) for char in text)


def _awkwardness(piece: str) -> tuple[bool, bool, bool, int]:
    is_hard_to_see = not piece.isprintable() or piece.isspace()
    # A backslash is written twice, which confuses a question of what counts as two.
    return not can_be_typed(piece), "\\" in piece, is_hard_to_see, len(piece)


PLAIN = Experiment("one two", 4, 7)
# These tell apart any two theories that any experiment does. The plainest come first.
PROBES = [PLAIN, *map(before_a_letter, sorted([*PIECES, "a\ufeff"], key=_awkwardness))]


@dataclass(frozen=True, repr=False)
class System:
    """Turns a selection into two stored numbers. Its faults act in the order of the table."""

    faults: frozenset[Fault]

    @property
    def in_order(self) -> list[Fault]:
        keys = list(FAULTS)
        return sorted(self.faults, key=lambda fault: (keys.index(fault.key), fault.cause))

    @property
    def shift(self) -> tuple[int, int]:
        """The error of the start and of the end, on plain text."""
        return sum(f.shift[0] for f in self.faults), sum(f.shift[1] for f in self.faults)

    def drifts(self, experiment: Experiment) -> bool:
        """Whether the error differs from the error on plain text."""
        _, start, end = experiment
        return self.stored(*experiment) != [start + self.shift[0], end + self.shift[1]]

    def stored(self, text: str, start: int, end: int) -> list[int]:
        starts, ends = _numbers(self, text)
        return [starts[start], ends[end]]

    def fails(self, experiment: Experiment) -> bool:
        return self.stored(*experiment) != [experiment.start, experiment.end]

    def differs(self, other: "System", experiment: Experiment) -> bool:
        return self.stored(*experiment) != other.stored(*experiment)

    def ways_back(self, text: str) -> tuple[dict[int, int], dict[int, int]]:
        """For starts and for ends: each number that only one position gives, and that position."""
        starts, ends = _numbers(self, text)
        return _inverse(starts), _inverse(ends)

    def selection(self, text: Any, start: Any, end: Any) -> list[int]:
        """The one selection that is stored as these numbers."""
        starts, ends = self.ways_back(kit.as_text(text))
        first, last = starts.get(kit.as_int(start, "start")), ends.get(kit.as_int(end, "end"))
        if first is None or last is None or first >= last:
            raise SpanError("These numbers come from no selection, or from more than one.")
        return [first, last]

    def can_be_repaired(self, experiment: Experiment) -> bool:
        starts, ends = self.ways_back(experiment.text)
        return experiment.start in starts.values() and experiment.end in ends.values()


def system_of(*faults: Fault) -> System:
    return System(frozenset(faults))


def _inverse(numbers: list[int]) -> dict[int, int]:
    counts = Counter(numbers)
    return {number: position for position, number in enumerate(numbers) if counts[number] == 1}


@lru_cache(maxsize=512)
def _numbers(system: System, text: str) -> tuple[list[int], list[int]]:
    """The number that is stored for each position, as a start and as an end."""
    starts = ends = list(range(len(text) + 1))
    for fault in system.in_order:
        text, as_start, as_end = _copied(fault, text)
        starts, ends = [as_start[n] for n in starts], [as_end[n] for n in ends]
    start_shift, end_shift = system.shift
    return [n + start_shift for n in starts], [n + end_shift for n in ends]


def _copied(fault: Fault, text: str) -> tuple[str, list[int], list[int]]:
    """The copy that a fault counts in, and where each position goes.

    A selection that cuts a replaced part grows to cover that part.
    """
    copy, done = "", 0
    starts, ends = [0], [0]
    for start, end, new in [*fault.edits(text), (len(text), len(text), "")]:
        kept = range(len(copy) + 1, len(copy) + start - done + 1)
        copy += text[done:start] + new
        starts += kept
        ends += kept
        if start < end:
            starts += [len(copy) - len(new)] * (end - start - 1) + [len(copy)]
            ends += [len(copy)] * (end - start)
        done = end
    return copy, starts, ends
