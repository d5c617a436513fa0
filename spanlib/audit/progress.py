"""A line that shows long work going on, in a terminal. A notebook would store it."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

#: Work shorter than this shows nothing, and the line changes no more often than the second.
QUIET_SECONDS, _REDRAW_SECONDS = 2.0, 0.2

Item = TypeVar("Item")


class _Line:
    def __init__(self, purpose: str, total: int) -> None:
        self.purpose, self.total, self.count = purpose, total, 0
        self._began = time.monotonic()
        self._due, self._width = self._began + QUIET_SECONDS, 0

    def draw(self) -> None:
        if (now := time.monotonic()) >= self._due:
            of = f" of {self.total:,}" if self.total >= self.count else ""
            line = f"{self.purpose}: text {self.count:,}{of}, {now - self._began:.0f} s"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            self._due, self._width = now + _REDRAW_SECONDS, len(line)

    def erase(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)


#: The line of each pass that is under way.
_lines: list[_Line] = []


def watched(items: Iterable[Item], purpose: str, total: int = 0) -> Iterator[Item]:
    """The same texts, counted on the line. ``total`` is how many are expected, if that is known."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    line = _Line(purpose, total)
    _lines.append(line)
    try:
        for item in items:
            line.count += 1
            line.draw()
            yield item
    finally:
        _lines.remove(line)
        line.erase()


def tick() -> None:
    """Keep the line's clock going. A slow loop inside one text calls this."""
    if _lines:
        _lines[-1].draw()
