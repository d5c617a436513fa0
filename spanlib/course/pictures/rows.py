"""The rows that a picture is made of.

All rows share one line of columns, each one code point wide. An axis says at which column
each number of a coordinate space sits, so that several spaces can be read against each other::

    Text     |  A  |    😀     |  B  |
    Ticks    0     1     2     3     4      axis {0: 0, 1: 1, 2: 1.5, 3: 2, 4: 3}
    Bars           [=====)                  Bar(1, 2, axis=that axis)
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeAlias

import wcwidth

from spanlib.course.pictures.markup import Tone
from spanlib.course.pictures.panels import Marks, Panel

MOST_COLUMNS = 50_000  # a browser cannot lay out a much wider box
OVERHANG = 3  # columns

_CODECS = {"codepoint": ("utf-32-le", 4), "utf16": ("utf-16-le", 2), "utf8": ("utf-8", 1)}

UNIT_LABELS = {"codepoint": "Python", "utf16": "UTF-16", "utf8": "UTF-8", "grapheme": "graphemes"}

Axis: TypeAlias = Mapping[int, float]


def numbers(first: int, last: int, at: float | None = None) -> dict[int, float]:
    """An axis from ``first`` to ``last``, with ``first`` at column ``at`` (its own by default)."""
    shift = 0 if at is None else at - first
    return {number: number + shift for number in range(first, last + 1)}


def unit_axis(text: str, unit: str = "codepoint", at: float = 0) -> dict[int, float]:
    """The axis of ``text`` in a unit. A tick inside a character gets a fraction of its column."""
    if unit == "grapheme":
        return dict(enumerate(accumulate(map(len, wcwidth.iter_graphemes(text)), initial=at)))
    codec, size = _CODECS[unit]
    if len(text.encode(codec, "surrogatepass")) == size * len(text):
        return numbers(0, len(text), at)
    parts = {char: len(char.encode(codec, "surrogatepass")) // size for char in set(text)}
    fractions = {char: [part / count for part in range(count)] for char, count in parts.items()}
    columns = [at + n + fraction for n, char in enumerate(text) for fraction in fractions[char]]
    return dict(enumerate([*columns, at + len(text)]))


def column_of(axis: Axis | None, number: int) -> float:
    """Where a number sits. One that is off its axis is drawn a little beyond the end."""
    if not axis:
        return number
    if number in axis:
        return axis[number]
    nearest = min(axis, key=lambda known: abs(known - number))
    return axis[nearest] + max(-OVERHANG, min(OVERHANG, number - nearest))


@dataclass(frozen=True)
class Text:
    """A row of characters from column ``at``. A mark is ``(start, end, tone)`` within ``text``.

    ``drag`` puts handles on its two ends, as on a Bar.
    """

    label: str
    text: str
    at: int = 0
    marks: Marks = ()
    drag: tuple[str | None, str | None] = (None, None)

    @property
    def columns(self) -> tuple[float, float]:
        return self.at, self.at + len(self.text)


@dataclass(frozen=True)
class Ticks:
    """A row of numbers. Those in ``strong`` stand out. ``names`` replaces numbers by words."""

    label: str
    axis: Axis
    strong: Sequence[int] = ()
    names: Mapping[int, str] | None = None

    def name(self, number: int) -> str:
        return (self.names or {}).get(number, str(number))


@dataclass(frozen=True)
class Bar:
    """A span, in columns or in the numbers of ``axis`` (``end_axis`` if its end counts apart).

    ``drag`` names the explorer's fields that handles on the start and on the end will change.
    """

    start: int
    end: int
    label: str = ""
    tone: Tone = "plain"
    axis: Axis | None = None
    end_axis: Axis | None = None
    drag: tuple[str | None, str | None] = (None, None)
    placed: bool = True  # see no_span

    @cached_property
    def columns(self) -> tuple[float, float]:
        return column_of(self.axis, self.start), column_of(self.end_axis or self.axis, self.end)


def no_span(label: str, tone: Tone = "plain") -> Bar:
    """Words in a row of bars, for a result that is no span. They stand where the reader looks."""
    return Bar(0, 0, label, tone, placed=False)


@dataclass(frozen=True)
class Bars:
    """A row of spans. Those that would collide go on further lines."""

    label: str
    bars: Sequence[Bar]


@dataclass(frozen=True)
class Box:
    """A short text between two columns, such as a token or a byte, with notes ``under`` it."""

    start: float
    end: float
    text: str
    tone: Tone | None = None
    under: Sequence[str] = ()


@dataclass(frozen=True)
class Boxes:
    """A row of boxes, whose columns widen to fit them. ``framed`` draws a window around them."""

    label: str
    boxes: Sequence[Box]
    framed: bool = False


def token_boxes(
    label: str,
    pieces: Sequence[str],
    at: int = 0,
    marks: Marks = (),
    under: Sequence[Sequence[object]] = (),
    framed: bool = False,
) -> Boxes:
    """One token to a column. ``marks`` count in tokens, and ``under`` holds lines of notes."""
    boxes = []
    for n, piece in enumerate(pieces):
        tone = next((tone for start, end, tone in marks if start <= n < end), None)
        boxes.append(Box(at + n, at + n + 1, piece, tone, [str(notes[n]) for notes in under]))
    return Boxes(label, boxes, framed)


@dataclass(frozen=True)
class Link:
    """A ribbon from the columns ``above`` to the columns ``below``. Either span may be empty."""

    above: Sequence[float]
    below: Sequence[float]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Links:
    """Ribbons that join the row above this one to the row below it."""

    links: Sequence[Link]
    label: str = ""


@dataclass(frozen=True)
class Divider:
    """A line between two coordinate spaces."""


@dataclass(frozen=True)
class Band:
    """A stripe down the whole picture, between two columns."""

    start: float
    end: float


Row: TypeAlias = Text | Ticks | Bars | Boxes | Links | Divider | Band | Panel


def result_bars(
    actual: Any, expected: Sequence[int] | None, axis: Axis | None = None, whose: str = "returned"
) -> list[Bar]:
    """Bars for an expected ``[start, end]``, and for an actual one that differs from it."""
    pair = list(actual) if isinstance(actual, list | tuple) else []
    if expected is None:
        bars = [no_span("None" if actual is None else "right: None", "good")]
    else:
        label = f"{'' if pair == list(expected) else 'right: '}{list(expected)}"
        bars = [Bar(expected[0], expected[1], label, "good", axis)]
        bars += [no_span(f"{whose} None", "bad")] if actual is None else []
    drawable = len(pair) == 2 and all(type(n) is int and abs(n) < MOST_COLUMNS / 2 for n in pair)
    if drawable and pair != list(expected or ()):
        bars.append(Bar(pair[0], pair[1], f"{whose} {pair}", "bad", axis))
    return bars
