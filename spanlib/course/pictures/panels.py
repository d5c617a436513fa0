"""Parts of a picture that do not lie on its line of columns: a text, or a grid.

Neighbouring panels stand side by side where there is room, and else one above the other.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, TypeAlias

from spanlib._io.text import to_html
from spanlib.course.pictures import phrases
from spanlib.course.pictures.glyphs import glyph
from spanlib.course.pictures.markup import MONO, SIGNS, Tone, colour

Marks: TypeAlias = Sequence[tuple[int, int, Tone]]

EDGE = f"1px solid {colour('dropped', 0.4)}"
FRAME = f"border:{EDGE};border-radius:6px;padding:8px 10px"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


@dataclass(frozen=True)
class Panel(ABC):
    label: str
    narrowest: ClassVar[int] = 220  # pixels; with less room, it goes below its neighbour

    @abstractmethod
    def html(self) -> str: ...


def side_by_side(panels: Sequence[Panel]) -> str:
    parts = []
    for panel in panels:
        label = f'<div style="margin-bottom:3px">{to_html(panel.label)}</div>'
        style = f"flex-grow:1;flex-basis:{panel.narrowest}px;min-width:0"
        parts.append(f'<div style="{style}">{label if panel.label else ""}{panel.html()}</div>')
    style = "display:flex;flex-wrap:wrap;gap:12px;margin:8px 0;white-space:normal"
    return f'<div style="{style}">{"".join(parts)}</div>' if parts else ""


def marked(text: str, marks: Marks, at: int = 0) -> str:
    """``text`` with its marks, which count from ``at`` characters before it."""
    edges = {min(max(edge - at, 0), len(text)) for mark in marks for edge in mark[:2]}
    parts = []
    for left, right in pairwise(sorted({0, len(text), *edges})):
        part = _with_names(text[left:right])
        for start, end, tone in marks:
            if start <= at + left < end:
                part = f'<span style="{_mark_style(tone)}">{part}</span>'
        parts.append(part)
    return "".join(parts)


def _mark_style(tone: Tone) -> str:
    if tone == "dropped":
        return f"background-color:{colour(tone, 0.2)};text-decoration:line-through"
    edge = "dashed" if tone == "bad" else "solid"
    return f"background-color:{colour(tone, 0.3)};border-bottom:2px {edge} {colour(tone)}"


def _with_names(text: str) -> str:
    """Each invisible character is written as its name, as on a ruler."""
    style = f"font-size:9px;border:{EDGE};border-radius:3px;padding:0 2px;margin:0 1px"
    names = {c: glyph(c).name for c in set(text) if not glyph(c).shape}
    parts = re.split(f"([{re.escape(''.join(names))}])", text) if names else [text]
    return "".join(
        f'<span style="{style}">{names[part]}</span>' if part in names else to_html(part)
        for part in parts
    )


@dataclass(frozen=True)
class Listing(Panel):
    """A text on several lines, with marks."""

    text: str
    marks: Marks = ()

    def html(self) -> str:
        rows = []
        for line in _LINE.finditer(self.text):
            style = "min-width:0;white-space:pre-wrap;overflow-wrap:break-word"
            words = f'<div style="{style}">{marked(line[0], self.marks, line.start())}</div>'
            rows.append(f'<div style="display:flex">{words}</div>')
        return f'<div style="{FRAME};{MONO};font-size:13px;line-height:22px">{"".join(rows)}</div>'


@dataclass(frozen=True)
class GridCell:
    """A cell of a Grid. A good or a bad one gets a sign, and a dropped one is struck out."""

    text: str
    tone: Tone | None = None


@dataclass(frozen=True)
class Grid(Panel):
    """A table of short cells. Each row begins with its heading."""

    head: Sequence[str | GridCell]
    rows: Sequence[Sequence[str | GridCell]]
    narrowest: ClassVar[int] = 300

    def html(self) -> str:
        lines = ["".join(_grid_cell(cell, "col") for cell in self.head)]
        lines += [
            _grid_cell(row[0], "row") + "".join(map(_grid_cell, row[1:])) for row in self.rows
        ]
        rows = "".join(f'<tr style="background-color:transparent">{line}</tr>' for line in lines)
        style = "margin:0;width:auto;border-collapse:collapse;table-layout:auto;color:inherit"
        table = f'<table style="{style}">{rows}</table>'
        return f'<div tabindex="0" style="overflow-x:auto">{table}</div>'


def _grid_cell(cell: str | GridCell, scope: str = "") -> str:
    text, tone = (cell.text, cell.tone) if isinstance(cell, GridCell) else (cell, None)
    style = f"padding:5px 8px;border:{EDGE};font-size:13px;text-align:left"
    words = phrases.to_html(text)
    if tone:
        style += f";background-color:{colour(tone, 0.2)}"
        words = f"<s>{words}</s>" if tone == "dropped" else SIGNS.get(tone, "") + words
    if scope and text:
        return f'<th scope="{scope}" style="{style};font-weight:600">{words}</th>'
    return f'<td style="{style};{MONO};white-space:pre">{words}</td>'
