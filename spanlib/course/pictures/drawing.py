"""Lay out a picture's rows, and write them as HTML that survives Jupyter's sanitiser.

Of a long text only a window of columns is written, since ten thousand boxes would make every
step slow. An explorer asks for another window as the reader scrolls.
"""

import html
import math
import textwrap
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from spanlib._internal.escapes import printable
from spanlib._io.text import to_html
from spanlib.course.pictures import markup, phrases
from spanlib.course.pictures.columns import (
    LETTER_WIDTH,
    MARGIN,
    STRETCHED_WIDTH,
    Columns,
    extent,
    main_span,
    room_for,
)
from spanlib.course.pictures.glyphs import glyph
from spanlib.course.pictures.markup import MONO, SIGNS, Tone, colour
from spanlib.course.pictures.panels import Panel, side_by_side
from spanlib.course.pictures.rows import (
    MOST_COLUMNS,
    Axis,
    Band,
    Bar,
    Bars,
    Boxes,
    Divider,
    Links,
    Row,
    Text,
    Ticks,
    numbers,
)
from spanlib.spans import SpanError

STILL_WINDOW = 400  # columns in a picture that cannot ask for more
LEAD_IN = 8  # of which this many come before the span
LIVE_WINDOW = 160  # more than two widths of an explorer, so that scrolling seldom shows a gap
LONGEST_ALT = 400  # characters; a screen reader cannot skim
TEXT_HEIGHT, TICKS_HEIGHT, BAR_HEIGHT = 28, 20, 26
BOX_HEIGHT, NOTE_HEIGHT, LINKS_HEIGHT = 24, 16, 44
HANDLE_WIDTH, LEADER_WIDTH = 14, 14


class Drawing:
    """One picture, laid out. ``handles`` says where an explorer puts its sliders.

    A ``live`` drawing has its window around the pixel ``looking_at``, or else around the handle
    of the field ``dragged``, or else around its span. Pixels count from the left of the whole
    picture, and the HTML begins ``left`` pixels in.
    """

    def __init__(
        self,
        rows: Sequence[Row],
        alt: str,
        *,
        live: bool = False,
        looking_at: float | None = None,
        dragged: str | None = None,
    ) -> None:
        first, last = extent(rows)
        if last - first > MOST_COLUMNS:
            raise SpanError(f"Too wide to draw: a ruler holds {MOST_COLUMNS:,} characters.")
        self._rows = [row for row in rows if not isinstance(row, Panel)]
        self._panels = [row for row in rows if isinstance(row, Panel)]
        self._panels_above = len(list(takewhile(lambda row: isinstance(row, Panel), rows)))
        self._alt = alt
        self._columns = Columns(rows, first, last)
        self._x = self._columns.x

        start, end = main_span(rows, dragged)
        self.span = self._x(start), self._x(end)
        if looking_at is not None:
            start = self._columns.column_at(looking_at)
        size, lead = (LIVE_WINDOW, LIVE_WINDOW // 2) if live else (STILL_WINDOW, LEAD_IN)
        self._from = first if last - first <= size else max(first, int(start) - lead)
        if live:  # Near the end of the text, the window keeps its size.
            self._from = max(first, min(self._from, last - size))
        self._to = min(self._from + size, last)
        self.left = self._x(self._from) - MARGIN
        self._right = self._columns.right if self._to == last else self._x(self._to)

        self.handles: list[dict[str, Any]] = []
        self._labels: list[str] = []
        self._boxes: list[str] = []
        self._top = 2
        self._draw_rows()

    @property
    def width(self) -> int:
        """Of the whole picture."""
        return max(self._right, self._columns.right) + MARGIN

    def html(self) -> str:
        alt = printable(self._alt)
        alt = html.escape(alt if len(alt) <= LONGEST_ALT else textwrap.shorten(alt, LONGEST_ALT))
        above, below = self._panels[: self._panels_above], self._panels[self._panels_above :]
        named = "" if self._rows else f'role="group" aria-label="{alt}" '
        return (
            f'<div class="spanlib-picture tex2jax_ignore mathjax_ignore" dir="ltr" {named}'
            'style="font-size:12px;white-space:nowrap;margin:4px 0">'
            f'<div class="spanlib-above">{side_by_side(above)}</div>{self._ruler(alt)}'
            f'<div class="spanlib-below">{side_by_side(below)}</div></div>'
        )

    def _ruler(self, alt: str) -> str:
        labels = [row.label for row in self._rows if not isinstance(row, Band | Divider)]
        margin = LETTER_WIDTH * max(map(len, labels), default=0)
        place = f"margin-left:{margin}px" if self._rows else "display:none"
        start, end = (x - self.left for x in self.span)
        return (
            '<div style="position:relative">'
            f'<div class="spanlib-labels" aria-hidden="true">{"".join(self._labels)}</div>'
            f'<div class="spanlib-scroller" tabindex="0" data-span="{start} {end}" '
            f'style="position:relative;overflow-x:auto;overflow-y:hidden;{place}">'
            f'<div class="spanlib-drawing" role="img" aria-label="{alt}" '
            f'style="position:relative;text-align:center;{MONO};'
            f'width:{self._right + MARGIN - self.left}px;height:{self._top + 2}px">'
            f"{''.join(self._boxes)}</div></div>{self._caption()}</div>"
        )

    def _caption(self) -> str:
        if (self._from, self._to) == (self._columns.first, self._columns.last):
            return ""
        drawn = f"{self._from:,} to {self._to:,} of {self._columns.last:,}"
        return f'<div class="spanlib-cropped">Only characters {drawn} are drawn.</div>'

    def _box(self, x: int, y: int, width: int, height: int, style: str, inner: str = "") -> None:
        self._boxes.append(
            f'<div style="position:absolute;left:{x - self.left}px;top:{y}px;width:{width}px;'
            f'height:{height}px;{style}">{inner}</div>'
        )

    def _clipped(self, start: float, end: float) -> tuple[int, int]:
        """The pixels of the part of a stretch that lies in the window."""
        left, right = (self._x(min(max(c, self._from), self._to)) for c in sorted((start, end)))
        return left, right

    def _draw_rows(self) -> None:
        stacked = [row for row in self._rows if not isinstance(row, Band)]
        for number, row in enumerate(stacked):
            if isinstance(row, Divider):
                grey = f"background-color:{colour('dropped', 0.35)}"
                self._box(self.left, self._top + 4, self._right + MARGIN - self.left, 1, grey)
                self._top += 10
            else:
                self._labels.append(
                    f'<div style="position:absolute;top:{self._top + 3}px;line-height:20px">'
                    f"{to_html(row.label)}</div>"
                )
                if isinstance(row, Text):
                    self._draw_text(row)
                elif isinstance(row, Ticks):
                    below = _rows_to_text(stacked[number + 1 :])
                    self._draw_ticks(row, below < _rows_to_text(stacked[:number][::-1]))
                elif isinstance(row, Boxes):
                    self._draw_boxes(row)
                elif isinstance(row, Links):
                    self._draw_links(row)
                else:
                    self._draw_bars(row)
        for band in (row for row in self._rows if isinstance(row, Band)):
            left, right = self._clipped(band.start, band.end)
            self._box(left, 0, right - left, self._top, f"background-color:{colour('mark', 0.14)}")
            self._boxes.insert(0, self._boxes.pop())  # behind the rest

    def _draw_text(self, row: Text) -> None:
        shown = range(max(self._from - row.at, 0), min(self._to - row.at, len(row.text)))
        marks = [mark for mark in row.marks if mark[0] < shown.stop and mark[1] > shown.start]
        for index in shown:
            left, right = self._x(row.at + index), self._x(row.at + index + 1)
            style = f"border:1px solid {colour('dropped', 0.5)};box-sizing:border-box;"
            for start, end, tone in marks:
                if start <= index < end:
                    style += f"background-color:{colour(tone, 0.33)};"
                    style += "text-decoration:line-through;" if tone == "dropped" else ""
            shape, name, _ = glyph(row.text[index])
            if shape and name:
                inner = f'<div style="font-size:14px">{to_html(shape)}</div>{to_html(name)}'
                style += "font-size:9px;line-height:13px"
            else:
                inner = to_html(name) if name else html.escape(shape)
                style += f"font-size:{10 if name else 16}px;line-height:{TEXT_HEIGHT - 2}px"
            self._box(left, self._top, right - left + 1, TEXT_HEIGHT, style, inner)
        as_bar = Bar(row.at, row.at + len(row.text), drag=row.drag)
        self._add_handles(as_bar, self._top + 4)
        self._top += TEXT_HEIGHT + 2

    def _draw_ticks(self, row: Ticks, point_down: bool) -> None:
        """The ticks point at the text that they measure."""
        tick_top, number_top = (self._top + y for y in ((17, 2) if point_down else (0, 5)))
        xs = {n: self._x(c) for n, c in row.axis.items() if self._from <= c <= self._to}
        numbered = xs.keys() if self._columns.numbers_every_tick else _worth_numbering(row, xs)
        for number, x in xs.items():
            self._box(x, tick_top, 0, 5, "border-left:1px solid")
            if number in numbered:
                style = "font-size:11px;line-height:15px"
                if number in row.strong:
                    fill = colour("mark", 0.4)
                    style += f";font-weight:bold;border-radius:4px;background-color:{fill}"
                name = row.name(number)
                width = _number_width(name)
                self._box(x - width // 2, number_top, width, 15, style, to_html(name))
        self._top += TICKS_HEIGHT + 2

    def _draw_boxes(self, row: Boxes) -> None:
        boxes = [box for box in row.boxes if box.start < self._to and box.end > self._from]
        height = BOX_HEIGHT + NOTE_HEIGHT * max((len(box.under) for box in boxes), default=0)
        padding = 5 if row.framed else 1
        if row.framed and boxes:
            left, right = self._clipped(boxes[0].start, boxes[-1].end)
            style = f"box-sizing:border-box;border:2px solid {colour('plain')};border-radius:7px"
            self._box(left - 3, self._top, right - left + 7, height + 2 * padding, style)
        top = self._top + padding
        for box in boxes:
            left, right = self._clipped(box.start, box.end)
            left, width = left + 2, right - left - 3
            style = f"{_bar_style(box.tone)};line-height:{BOX_HEIGHT - 2}px;white-space:pre"
            self._box(left, top, width, BOX_HEIGHT, f"{style};font-size:11px", to_html(box.text))
            for line, note in enumerate(box.under):
                y, style = top + BOX_HEIGHT + line * NOTE_HEIGHT, "font-size:11px;line-height:17px"
                self._box(left, y, width, NOTE_HEIGHT, style, to_html(note))
        self._top += height + 2 * padding + (6 if row.framed else 2)

    def _draw_links(self, row: Links) -> None:
        ribbons = []
        for link in row.links:
            ends = [*link.above, *link.below]
            if min(ends) <= self._to and max(ends) >= self._from:
                a, b, c, d = (self._x(column) - self.left for column in ends)
                ribbons.append(_ribbon((a, b), (c, d), link.tone))
        width = self._x(self._to) + MARGIN - self.left
        image = markup.image("".join(ribbons), width, LINKS_HEIGHT, "width:100%;height:100%")
        self._box(self.left, self._top - 2, width, LINKS_HEIGHT, "", image)
        self._top += LINKS_HEIGHT - 2

    def _draw_bars(self, row: Bars) -> None:
        lanes: list[list[tuple[int, int]]] = []  # the stretches of each line that are taken
        for bar in (bar for bar in row.bars if bar.placed):
            in_window = min(bar.columns) <= self._to and max(bar.columns) >= self._from
            self._add_handles(bar, self._draw_bar(bar, lanes) if in_window else self._top + 3)
        for bar in (bar for bar in row.bars if not bar.placed):
            self._draw_words(SIGNS.get(bar.tone, "") + bar.label, lanes)
        self._top += BAR_HEIGHT * max(len(lanes), 1)

    def _draw_words(self, words: str, lanes: list[list[tuple[int, int]]]) -> None:
        left, room = max(self.span[0], self._x(self._from)), room_for(words) + 4
        top = self._top + _take_lane(lanes, left, left + room) * BAR_HEIGHT + 4
        style = "font-size:11px;line-height:18px;text-align:left"
        self._box(left, top, room, 18, style, phrases.to_html(words))
        self._right = max(self._right, left + room - MARGIN)

    def _draw_bar(self, bar: Bar, lanes: list[list[tuple[int, int]]]) -> int:
        """Draw it in the first lane with room, and return its top."""
        left, right = self._clipped(*bar.columns)
        label = SIGNS.get(bar.tone, "") + bar.label
        room = room_for(label) + 4
        inside = not label or room <= right - left
        leader = right + (HANDLE_WIDTH if bar.drag[1] else 0)
        reach = right if inside else leader + LEADER_WIDTH + room
        top = self._top + _take_lane(lanes, left, max(reach, left + 1)) * BAR_HEIGHT + 3
        lettering, words = "font-size:11px;line-height:18px", phrases.to_html(label)
        style = f"{_bar_style(bar.tone)};{lettering}"
        if right - left > STRETCHED_WIDTH:
            style += ";text-align:left;padding-left:4px"  # its middle may be out of sight
        self._box(left, top, max(right - left, 2), 20, style, words if inside else "")
        if not inside:
            # Without the line, the label could belong to the next bar.
            line = f"border-top:1px solid {colour(bar.tone)}"
            self._box(leader + 2, top + 10, LEADER_WIDTH - 2, 0, line)
            self._box(reach - room, top + 1, room, 18, lettering, words)
        self._right = max(self._right, reach - MARGIN)
        return top

    def _add_handles(self, bar: Bar, y: int) -> None:
        sides = [("start", bar.start, bar.axis), ("end", bar.end, bar.end_axis or bar.axis)]
        for key, column, (side, value, axis) in zip(bar.drag, bar.columns, sides, strict=True):
            if key:
                place = {"key": key, "side": side, "value": value, "x": self._x(column), "y": y}
                whole = axis or numbers(self._columns.first, self._columns.last)
                self.handles.append(place | self._stops(whole, column))

    def _stops(self, axis: Axis, column: float) -> dict[str, list[list[int]]]:
        """The ``[number, x]`` places near a handle that it may move to, and the two farthest."""
        low, high = column - LIVE_WINDOW, column + LIVE_WINDOW
        ends = [min(axis), max(axis)]
        near = sorted(n for n, at in axis.items() if low <= at <= high) or ends
        return {
            name: [[n, self._x(axis[n])] for n in chosen]
            for name, chosen in (("stops", near), ("ends", ends))
        }


def _rows_to_text(rows: Sequence[Row]) -> float:
    """How many of these rows come before a text or its boxes. A divider ends the search."""
    near = takewhile(lambda row: not isinstance(row, Divider), rows)
    return next((n for n, row in enumerate(near) if isinstance(row, Text | Boxes)), math.inf)


def _number_width(name: str) -> int:
    return LETTER_WIDTH * len(name) + 6


def _worth_numbering(row: Ticks, xs: dict[int, int]) -> set[int]:
    """The strong ticks, then the tens, then the fives or the named, as far as there is room."""
    wanted = [n for n in xs if n in row.strong or n % 5 == 0 or row.names]
    lanes: list[list[tuple[int, int]]] = []
    chosen = set()
    for number in sorted(wanted, key=lambda n: (n not in row.strong, n % 10 != 0)):
        half = _number_width(row.name(number)) // 2
        if _take_lane(lanes, xs[number] - half, xs[number] + half) == 0:
            chosen.add(number)
    return chosen


def _take_lane(lanes: list[list[tuple[int, int]]], left: int, right: int) -> int:
    for number, lane in enumerate(lanes):
        if all(end <= left or right <= start for start, end in lane):
            lane.append((left, right))
            return number
    lanes.append([(left, right)])
    return len(lanes) - 1


def _ribbon(above: tuple[int, int], below: tuple[int, int], tone: Tone) -> str:
    # A gap on each side keeps neighbouring ribbons apart.
    (a, b), (c, d) = ((x + 3, y - 2) if x < y else (x, y) for x, y in (above, below))
    low, middle = LINKS_HEIGHT, LINKS_HEIGHT // 2
    path = f"M{a} 0C{a} {middle} {c} {middle} {c} {low}H{d}C{d} {middle} {b} {middle} {b} 0Z"
    dashes = ' stroke-dasharray="3 2"' if tone in ("bad", "dropped") else ""
    fill, edge = (0.14, 0.45) if tone in ("plain", "dropped") else (0.33, 1)
    return f'<path d="{path}" fill="{colour(tone, fill)}" stroke="{colour(tone, edge)}"{dashes}/>'


def _bar_style(tone: Tone | None) -> str:
    if tone is None:
        return (
            f"box-sizing:border-box;border:1px solid {colour('dropped', 0.5)};border-radius:3px;"
            f"background-color:{colour('dropped', 0.07)}"
        )
    edge = "dashed" if tone in ("bad", "dropped") else "solid"
    return (
        f"box-sizing:border-box;border:1px {edge} {colour(tone)};border-radius:3px;"
        f"background-color:{colour(tone, 0.25)}"
    )
