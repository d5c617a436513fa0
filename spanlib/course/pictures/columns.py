"""Where a picture's columns lie, in pixels, and which of them it is about."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from spanlib._internal.escapes import printable
from spanlib.course.pictures.glyphs import NARROWEST, glyph
from spanlib.course.pictures.rows import Band, Bar, Bars, Boxes, Row, Text, Ticks

STRETCHED_WIDTH = 560  # a text this narrow gets columns wide enough for two digits
PHONE_WIDTH = 240  # and one this narrow gets wider ones, as long as it still fits on a phone
ROOMY, WIDEST = 20, 48  # pixels to a column
NEARLY_EQUAL, EVENED_WIDTH = 1.5, 660  # such columns become equal, if the picture stays this narrow
MARGIN = 24  # room for a handle beyond the first and last columns
LETTER_WIDTH = 7  # in a label
MOST_NUMBERED = 100  # past this many columns, numbering every tick would spread the text too thin
_STRIKING = ("bad", "good", "mark")


class Columns:
    """The columns from ``first`` to ``last``, each as wide as its glyphs and numbers need."""

    def __init__(self, rows: Sequence[Row], first: int, last: int) -> None:
        self.first, self.last = first, last
        self.numbers_every_tick = last - first <= MOST_NUMBERED
        count = max(last - first, 1)
        on_a_page = min(ROOMY, STRETCHED_WIDTH // count)
        on_a_phone = min(WIDEST, PHONE_WIDTH // count)
        self._widths = [max(NARROWEST, on_a_page, on_a_phone)] * count
        for row in rows:
            if isinstance(row, Text):
                self._fit_glyphs(row)
            elif isinstance(row, Ticks) and self.numbers_every_tick:
                self._fit_numbers(row)
            elif isinstance(row, Boxes):
                self._fit_boxes(row)
        widest = max(self._widths)
        if widest <= NEARLY_EQUAL * min(self._widths) and widest * count <= EVENED_WIDTH:
            self._widths = [widest] * count  # or a reader would look for a meaning in the widths
        self._edges = list(accumulate(self._widths, initial=MARGIN))
        self.right = self._edges[-1]

    def x(self, column: float) -> int:
        place = min(max(column, self.first), self.last) - self.first
        whole = min(int(place), len(self._widths) - 1)
        return round(self._edges[whole] + (place - whole) * self._widths[whole])

    def column_at(self, x: float) -> int:
        return self.first + bisect_right(self._edges, x) - 1

    def _fit_glyphs(self, row: Text) -> None:
        for index, shape in enumerate(map(glyph, row.text), start=row.at - self.first):
            if shape.width > self._widths[index]:
                self._widths[index] = shape.width

    def _fit_numbers(self, row: Ticks) -> None:
        ticks = sorted((column, len(row.name(n))) for n, column in row.axis.items())
        for (left, a), (right, b) in pairwise(ticks):
            if left < right:
                self._widen(left, right, LETTER_WIDTH * (a + b) / 2 + 6)

    def _fit_boxes(self, row: Boxes) -> None:
        for box in row.boxes:
            if box.start < box.end:
                self._widen(box.start, box.end, max(map(room_for, (box.text, *box.under))) + 10)

    def _widen(self, left: float, right: float, pixels: float) -> None:
        needed = math.ceil(pixels / (right - left))
        for index in range(math.floor(left) - self.first, math.ceil(right) - self.first):
            self._widths[index] = max(self._widths[index], needed)


@lru_cache(maxsize=4096)
def room_for(label: str) -> int:
    """The pixels that a label takes."""
    return LETTER_WIDTH * sum(1 + (glyph(c).width >= ROOMY) for c in printable(label))


def extent(rows: Sequence[Row]) -> tuple[int, int]:
    """The first and last column that any row reaches."""
    reached: list[float] = []
    for row in rows:
        if isinstance(row, Text):
            reached += [row.at, row.at + len(row.text)]
        elif isinstance(row, Ticks) and row.axis:
            reached += [min(row.axis.values()), max(row.axis.values())]
        elif isinstance(row, Bars):
            reached += [column for bar in row.bars if bar.placed for column in bar.columns]
        elif isinstance(row, Boxes):
            reached += [column for box in row.boxes for column in (box.start, box.end)]
    return math.floor(min(reached, default=0)), math.ceil(max(reached, default=0))


def main_span(rows: Sequence[Row], dragged: str | None = None) -> tuple[float, float]:
    """The columns to bring into view: the handle of the field ``dragged``, or else the span."""
    left, right = sorted(next(_candidates(rows, dragged), (0, 0)))
    return left, right


def _candidates(rows: Sequence[Row], dragged: str | None) -> Iterator[tuple[float, float]]:
    texts = [row for row in rows if isinstance(row, Text)]
    bars = [bar for row in rows if isinstance(row, Bars) for bar in row.bars if bar.placed]
    parts: list[Text | Bar] = [*bars, *texts]
    movable = [part for part in parts if any(part.drag)]
    for part in movable:
        if dragged and dragged in part.drag:
            column = part.columns[part.drag.index(dragged)]
            yield column, column
    yield from ((row.start, row.end) for row in rows if isinstance(row, Band))
    for text in texts:
        yield from ((text.at + a, text.at + b) for a, b, tone in text.marks if tone == "mark")
    yield from (part.columns for part in movable)
    for row in rows:
        if isinstance(row, Boxes) and (toned := [b for b in row.boxes if b.tone in _STRIKING]):
            yield toned[0].start, toned[-1].end
    yield from (bar.columns for bar in bars if bar.tone in _STRIKING)
    yield from (bar.columns for bar in bars)
