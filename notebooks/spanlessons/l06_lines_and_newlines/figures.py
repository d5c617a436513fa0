"""Lesson 06: lines with their endings visible, and the example that is worked by hand."""

from collections.abc import Sequence

import spanlib
from spanlib.course import kit

PACKING = "hat\r\ntent\r\nmug\r\nmap of Lapalnd"


def line_row(text: str, lines: spanlib.Lines, n: int, marks: kit.Marks = ()) -> kit.Text:
    """Line ``n`` with its ending in blue. ``marks`` count in the whole text."""
    start, end = lines.span(n)
    following = lines.span(n + 1).start if n + 1 < len(lines) else end
    own = [(a - start, b - start, tone) for a, b, tone in [(end, following, "plain"), *marks]]
    return kit.Text(f"line {n}", text[start:following], marks=own)


def as_in_an_editor(text: str, marks: kit.Marks = (), strong: Sequence[int] = ()) -> list[kit.Row]:
    """Each line from the left edge, with its offsets under it."""
    lines = spanlib.Lines(text)
    rows: list[kit.Row] = []
    for n in range(len(lines)):
        row, start = line_row(text, lines, n, marks), lines.span(n).start
        # The offset after a line ending is drawn once, at the start of the next line.
        last = start + len(row.text) - (n + 1 < len(lines))
        rows += [kit.Divider(), row, kit.Ticks("offset", kit.numbers(start, last, at=0), strong)]
    return rows[1:]


def lines_and_endings() -> kit.Picture:
    rows = as_in_an_editor(PACKING, [(23, 30, "mark")], (16, 23))
    return kit.Picture(
        [kit.Ticks("column", kit.numbers(0, 14), strong=[7]), kit.Divider(), *rows],
        "Lines 0, 1 and 2 end with CR and LF. Line 3 starts at offset 16, and Lapalnd at 23.",
    )


def worked_example(text: str = "pen\r\ntape\r\npad") -> list[kit.Step]:
    def picture(alt: str, marks: kit.Marks = (), strong: Sequence[int] = ()) -> kit.Picture:
        return kit.Picture(as_in_an_editor(text, marks, strong), alt)

    return [
        kit.Step(
            "Split the text into lines",
            "Keep both parts of each line: its content and its ending. Line 0 is `pen` and CRLF. "
            "Line 1 is `tape` and CRLF. Line 2 is `pad`, with no ending.",
            picture("The text has three lines."),
        ),
        kit.Step(
            "Check that the line exists",
            "There are 3 lines, with the numbers 0, 1 and 2. So line 2 exists. For line 3, the "
            "result would be `None`.",
            picture("Line 2 is pad.", [(11, 14, "mark")]),
        ),
        kit.Step(
            "Add up the earlier lines",
            "An offset counts everything before it. Line 0 has `3 + 2` characters, and line 1 "
            "has `4 + 2`. That makes 11, so line 2 starts at offset 11.",
            picture("Eleven characters come before line 2.", [(0, 11, "mark")], [11]),
        ),
        kit.Step(
            "Add the column",
            "Column 1 is one character into `pad`, so the offset is `11 + 1`, which is 12. Use "
            "only the line's content here. Then a column that is too large stops before the "
            "line ending.",
            picture("Line 2, column 1 is offset 12.", [(0, 11, "mark"), (11, 12, "good")], [12]),
        ),
    ]


BY_HAND = kit.by_hand("offset-by-hand", "Where is line 2, column 1?", worked_example())
FIGURES = {"lines-and-endings": lines_and_endings}
