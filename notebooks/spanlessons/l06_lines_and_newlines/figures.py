"""Lesson 06: lines with their endings visible, and the example that is worked by hand."""

import io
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
    rows.insert(-2, kit.Ticks("column", kit.numbers(0, 14), strong=[7]))
    return kit.Picture(
        rows,
        "Lines 0, 1 and 2 end with CR and LF. Line 3 starts at offset 16, and Lapalnd at 23.",
    )


def three_screens() -> kit.Picture:
    lines = spanlib.Lines(PACKING)
    places: list[tuple[str, int, kit.Tone]] = [
        ("X at column 7", lines.offset(3, 7, "utf16"), "mark"),
        ("X at offset 23", 23, "good"),
        ("X at offset 20", 20, "bad"),
    ]
    rows: list[kit.Row] = []
    start = lines.span(3).start
    for label, offset, tone in places:
        shown, at = PACKING[start:offset] + "X" + PACKING[offset:], offset - start
        rows.append(kit.Text(label, shown, marks=[(at, at + 1, tone)]))
    return kit.Picture(rows, "The first two Xs are before Lapalnd. The third is before of.")


def column_too_large(text: str = "hat\r\ntent", column: int = 6) -> kit.Picture:
    lines = spanlib.Lines(text)
    offset = lines.offset(0, column, "utf16")
    rows: list[kit.Row] = [
        line_row(text, lines, 0),
        kit.Ticks("column", kit.numbers(0, column), strong=[offset, column]),
        kit.Boxes("rule 1", [kit.Box(offset, column, f"← {column} becomes {offset}", "mark")]),
    ]
    return kit.Picture(rows, f"In the line hat, column {column} is offset {offset}, before the CR.")


def as_open_reads(text: str) -> str:
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8").read()


def after_open(text: str = "hat\r\ntent\r\nmug") -> kit.Picture:
    read = as_open_reads(text)
    links = [kit.Link((3, 5), (3, 4)), kit.Link((9, 11), (8, 9))]
    links.append(kit.Link((11, 14), (9, 12), "mark"))
    rows: list[kit.Row] = [
        kit.Ticks("offset", kit.numbers(0, len(text)), [11]),
        kit.Text("file", text, marks=[(3, 5, "plain"), (9, 11, "plain"), (11, 14, "mark")]),
        kit.Links(links),
        kit.Text("your string", read, marks=[(3, 4, "plain"), (8, 9, "plain"), (9, 12, "mark")]),
        kit.Ticks("offset", kit.numbers(0, len(read)), [9]),
    ]
    return kit.Picture(rows, "Each CRLF becomes one LF, so mug moves from offset 11 to offset 9.")


def worked_example(text: str = "pen\r\ntape\r\n🧭 map") -> list[kit.Step]:
    def picture(
        alt: str, marks: kit.Marks = (), strong: Sequence[int] = (), column: Sequence[int] = ()
    ) -> kit.Picture:
        rows = as_in_an_editor(text, marks, strong)
        rows.insert(-2, kit.Ticks("column", kit.unit_axis(text[11:], "utf16"), column))
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Split the text into lines",
            "Keep both parts of each line: its content and its ending. Line 0 is `pen` and CRLF. "
            "Line 1 is `tape` and CRLF. Line 2 has no ending.",
            picture("The text has three lines."),
        ),
        kit.Step(
            "Check that the line exists",
            "There are 3 lines, with the numbers 0, 1 and 2. So line 2 exists. For line 3, the "
            "result would be `None`.",
            picture("Line 2 is the last line.", [(11, 16, "mark")]),
        ),
        kit.Step(
            "Add up the earlier lines",
            "An offset counts everything before it. Line 0 has `3 + 2` characters, and line 1 "
            "has `4 + 2`. That makes 11, so line 2 starts at offset 11.",
            picture("Eleven characters come before line 2.", [(0, 11, "mark")], [11]),
        ),
        kit.Step(
            "Convert the column",
            "The emoji takes two columns, but it is one character in Python. So only 2 "
            "characters come before column 3: the emoji and the space.",
            picture("Two characters come before column 3.", [(11, 13, "mark")], [], [3]),
        ),
        kit.Step(
            "Add the two numbers",
            "11 characters come before the line, and 2 more come before the column. The offset "
            "is `11 + 2`, which is 13.",
            picture("Line 2, column 3 is offset 13.", [(0, 13, "good")], [13], [3]),
        ),
    ]


BY_HAND = kit.by_hand("offset-by-hand", "Where is line 2, column 3?", worked_example())
FIGURES = {
    "lines-and-endings": lines_and_endings,
    "three-screens": three_screens,
    "column-too-large": column_too_large,
    "after-open": after_open,
}
