"""Lesson 15: where `make_pdf` draws each character, and a picture of that page.

Lengths are in points, from the page's top left corner.
"""

import re
from dataclasses import replace

from spanlib.course import kit

from .reference import SOFT
from .sheets import Rectangle, Sheet

LEFT, TOP, SIZE, LINE_HEIGHT = 36, 42.48, 12, 16
LINE = re.compile(r"[^\n]{0,40}\n|[^\n]{1,40}")  # a longer line would leave the picture
LINES_DRAWN = 3
# Helvetica's widths, in thousandths of the font's size.
USUAL_WIDTH = 556
WIDTHS = {
    char: width
    for width, chars in {
        0: "\n" + SOFT,
        222: "ijl",
        278: " !,./:;Ift",
        333: "()-r",
        500: "Jcksvxyz",
        611: "FTZ",
        667: "ABEKPSVXY",
        722: "CDHNRUw",
        778: "GOQ",
        833: "Mm",
        944: "W",
    }.items()
    for char in chars
}


def width(text: str) -> float:
    return sum(WIDTHS.get(char, USUAL_WIDTH) for char in text) * SIZE / 1000


def as_printed(source: str) -> str:
    """A soft hyphen shows only at the end of a line."""
    return source.replace(SOFT + "\n", "-\n")


def rectangles(source: str, start: int, end: int, top: float = TOP) -> list[Rectangle]:
    """One rectangle for each line that has a visible part of the span."""
    found = []
    for number, line in enumerate(LINE.finditer(as_printed(source))):
        left, right = (width(line[0][: max(edge - line.start(), 0)]) for edge in (start, end))
        if left < right:
            y = top + number * LINE_HEIGHT
            found.append((LEFT + left, y, LEFT + right, y + SIZE))
    return found


def in_column(label: str, source: str, column_width: float, marks: kit.Marks = ()) -> Sheet:
    """The lines, between two margins that show why each one ends."""
    page = sheet(label, source, marks)
    margins: list[tuple[Rectangle, kit.Tone]] = [
        ((x, 6, x + 0.1, page.height - 6), "plain") for x in (LEFT - 3, LEFT + column_width)
    ]
    return replace(page, highlights=[*margins, *page.highlights])


def sheet(
    label: str, source: str, marks: kit.Marks = (), page_width: int = 200, top: float = 12
) -> Sheet:
    """The lines around the first mark, with the marks as rectangles."""
    lines = [line.span() for line in LINE.finditer(source)] or [(0, 0)]
    marked = sum(end <= marks[0][0] for _, end in lines) if marks else 0
    lines = lines[max(min(marked - 1, len(lines) - LINES_DRAWN), 0) :][:LINES_DRAWN]
    at, part = lines[0][0], as_printed(source)[lines[0][0] : lines[-1][1]]
    words = [
        (word[0].replace(SOFT, ""), box)
        for first, last in lines
        for word in re.compile(r"\S+").finditer(part, first - at, last - at)
        for box in rectangles(part, *word.span(), top)
    ]
    highlights = [
        (box, tone)
        for start, end, tone in marks
        for box in rectangles(part, start - at, end - at, top)
    ]
    right = max((box[2] + LEFT for _, box in words), default=0)
    height = 2 * top + LINES_DRAWN * LINE_HEIGHT - 4
    return Sheet(label, max(page_width, right), height, words, highlights)
