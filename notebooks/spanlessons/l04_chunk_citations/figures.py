"""Lesson 04: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from .exercises import WRITE
from .reference import SOURCE, slip


def ruled(label: str, first: int, last: int, span: tuple[int, int] | None) -> list[kit.Row]:
    """A part of the source on a ruler of its own, which numbers only its 0 and the span."""
    shown = (0, *(span or ()))
    marks: kit.Marks = [(*span, "mark")] if span else []
    return [
        kit.Text(label, SOURCE[first:last], first, marks),
        kit.Ticks("", {n: first + n for n in shown}, strong=span or ()),
    ]


STITCHING = kit.Picture(
    [
        kit.Text("source", SOURCE),
        kit.Ticks("", {n: n for n in (0, 5, 13, 16, 28)}),
        kit.Text("chunk 0", SOURCE[5:16], 5),
        kit.Text("chunk 1", SOURCE[13:], 13, [(0, 3, "dropped")]),
        kit.Divider(),
        kit.Text("stitched", SOURCE[5:], 5),
    ],
    "Chunk 0 is 5 to 16 of the source, and chunk 1 is 13 to 28. Both contain 'six'. The stitched "
    "text drops the copy in chunk 1.",
)

THREE_ZEROS = kit.Picture(
    [
        *ruled("source", 0, 28, (22, 28)),
        *ruled("chunk 1", 13, 28, (9, 15)),
        *ruled("stitched", 5, 28, (17, 23)),
        kit.Band(22, 28),
    ],
    "'Pier B' is at 22 to 28 in the source, 9 to 15 in chunk 1, and 17 to 23 in the stitched text.",
)


def moved(start: int, result: tuple[int, int] | None, alt: str) -> kit.Picture:
    """The citation [1, 0, 8] on its way down, while it starts at ``start`` in the source."""
    rows: list[kit.Row] = [
        kit.Text("chunk 0", SOURCE[5:16], 5),
        kit.Text("chunk 1", SOURCE[13:], 13, [(0, 8, "mark"), (0, start - 13, "dropped")]),
        kit.Ticks("", {0: 13, 8: 21}, strong=(0, 8)),
        kit.Divider(),
        kit.Text("source", SOURCE, marks=[(start, 21, "mark")]),
        kit.Ticks("", {n: n for n in (0, 5, 13, 16, 21, 28)}, strong=(start, 21)),
        kit.Divider(),
        *ruled("stitched", 5, 28, result),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "citation-by-hand",
    "Where is the citation `[1, 0, 8]` in the stitched text?",
    [
        kit.Step(
            "Move to the source",
            "Only on the source can we compare two chunks, so go there first. Chunk 1 starts at "
            "13. Add 13 to both offsets: 0 to 8 becomes 13 to 21.",
            moved(13, None, "0 to 8 in chunk 1 is 13 to 21 in the source."),
        ),
        kit.Step(
            "Cut off the dropped part",
            "Find the largest end of all the earlier chunks. Here it is 16, so chunk 1 drops "
            "everything before 16. Our start is smaller, so raise it to 16. That leaves 16 to 21. "
            "If nothing is left, the result is `None`.",
            moved(16, None, "16 to 21 of the source is left."),
        ),
        kit.Step(
            "Move to the stitched text",
            "The stitched text has its 0 where chunk 0 starts, at 5 in the source. Subtract 5 "
            "from both offsets: 16 to 21 becomes 11 to 16. The result is `[11, 16]`.",
            moved(16, (11, 16), "The result is 11 to 16."),
        ),
    ],
)


def without_move_three() -> kit.Picture:
    """The examples that a function fails when it stays on the source's ruler."""
    rows = []
    for _, (chunks, citation), expected in WRITE.fixtures:
        if (actual := slip(0)(chunks, citation)) != expected:
            cells = [kit.GridCell(str(value)) for value in (chunks, citation, expected)]
            rows.append([*cells, kit.GridCell(str(actual), "bad")])
    grid = kit.Grid("", ["chunks", "citation", "right result", "without move 3"], rows)
    return kit.Picture([grid], "Four examples fail. In each, both numbers are 1 too high.")


FIGURES = {
    "stitching-two-chunks": STITCHING,
    "three-zeros": THREE_ZEROS,
    "without-move-three": without_move_three(),
}
