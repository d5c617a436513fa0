"""Lesson 04: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from .exercises import WRITE, chunk_rows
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
        kit.Ticks("", {n: n for n in (0, 5, 13, 17, 28)}),
        kit.Text("chunk 0", SOURCE[5:17], 5),
        kit.Text("chunk 1", SOURCE[13:], 13, [(0, 4, "dropped")]),
        kit.Divider(),
        kit.Text("stitched", SOURCE[5:], 5),
    ],
    "Chunk 0 is 5 to 17 of the source, and chunk 1 is 13 to 28. Both contain 'six'. The stitched "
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


TWO_BOXES = kit.Picture(
    [
        kit.Text("chunk 1", SOURCE[13:], marks=[(0, 4, "dropped")]),
        kit.Bars("cited", [kit.Bar(0, 8, "“six from”")]),
        kit.Listing("chunk 0's element", SOURCE[5:17]),
        kit.Listing("chunk 1's element", SOURCE[17:], [(0, 4, "mark")]),
    ],
    "'six from' is cited in chunk 1. Only 'from' is in its element, so only 'from' is highlighted.",
)

GAP_OR_NO_GAP = kit.Picture(
    [
        kit.Ticks("", kit.numbers(0, 3)),
        kit.Text("source", "abc"),
        kit.Bars("no gap", [kit.Bar(0, 1), kit.Bar(1, 3)]),
        kit.Bars("a gap", [kit.Bar(0, 1), kit.Bar(2, 3)]),
    ],
    "The chunks [0, 1] and [1, 3] touch. The chunks [0, 1] and [2, 3] leave out the letter b.",
)


def moved(start: int, result: tuple[int, int] | None, alt: str) -> kit.Picture:
    """The citation [1, 0, 8] on its way down, while it starts at ``start`` in the source."""
    rows: list[kit.Row] = [
        kit.Text("chunk 0", SOURCE[5:17], 5),
        kit.Text("chunk 1", SOURCE[13:], 13, [(0, 8, "mark"), (0, start - 13, "dropped")]),
        kit.Ticks("", {0: 13, start - 13: start, 8: 21}, strong=(start - 13, 8)),
        kit.Divider(),
        kit.Text("source", SOURCE, marks=[(start, 21, "mark")]),
        kit.Ticks("", {n: n for n in (0, 5, 13, 17, 21, 28)}, strong=(start, 21)),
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
            "The list `chunks` uses the source's numbers, so we go to the source first. "
            "Chunk 1 starts at 13. Add 13 to both offsets: 0 to 8 becomes 13 to 21.",
            moved(13, None, "0 to 8 in chunk 1 is 13 to 21 in the source."),
        ),
        kit.Step(
            "Cut off the dropped part",
            "Chunk 0 ends at 17, so chunk 1 drops everything before 17. Our start is smaller, so "
            "raise it to 17. That leaves 17 to 21. If nothing is left, the result is `None`.",
            moved(17, None, "17 to 21 of the source is left."),
        ),
        kit.Step(
            "Move to the stitched text",
            "The stitched text has each character once, so it is the source from 5 onwards. That "
            "5 is where chunk 0 starts. Subtract it from both offsets. The result is `[12, 16]`.",
            moved(17, (12, 16), "The result is 12 to 16."),
        ),
    ],
)


def without_move_three() -> kit.Picture:
    """The examples that a function fails when it stays on the source's ruler."""
    rows: list[list[str | kit.GridCell]] = []
    for _, (chunks, citation), expected in WRITE.fixtures:
        if (actual := slip(0)(chunks, citation)) != expected:
            cells = map(str, (len(rows) + 1, *chunks, citation, expected))
            rows.append([*cells, kit.GridCell(str(actual), "bad")])
    grid = kit.Grid(
        "", ["test", "chunk 0", "chunk 1", "citation", "right result", "without move 3"], rows
    )
    chunks, citation = WRITE.fixtures[0].args
    first = chunk_rows(kit.letters(10), 0, chunks, citation, live=False)
    return kit.Picture([*first, grid], "Four examples fail. In each, both numbers are 1 too high.")


FIGURES = {
    "stitching-two-chunks": STITCHING,
    "three-zeros": THREE_ZEROS,
    "two-boxes": TWO_BOXES,
    "gap-or-no-gap": GAP_OR_NO_GAP,
    "without-move-three": without_move_three(),
}
