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
        kit.Text("source", SOURCE, marks=[(22, 28, "mark")]),
        kit.Ticks("", {n: n for n in (0, 5, 13, 22, 28)}, strong=(22, 28)),
        *ruled("chunk 1", 13, 28, (9, 15)),
        *ruled("stitched", 5, 28, (17, 23)),
        kit.Band(22, 28),
    ],
    "'Pier B' is at 22 to 28 in the source, 9 to 15 in chunk 1, and 17 to 23 in the stitched text.",
)


PAPER_STRIPS = kit.Picture(
    [
        kit.Text("chunk 0", SOURCE[5:17]),
        kit.Text("chunk 1", SOURCE[13:], 8, [(0, 8, "mark")]),
        kit.Bars("dropped", [kit.Bar(8, 12, "cut off", "dropped")]),
        kit.Divider(),
        kit.Text("stitched", SOURCE[5:], marks=[(12, 16, "mark")]),
    ],
    "'six from' is marked in chunk 1, and 'six' is cut off. Only 'from' is still marked in the "
    "stitched text.",
)

CHUNK_INSIDE_CHUNK = kit.Picture(
    [
        kit.Text("source", SOURCE),
        kit.Ticks("", {n: n for n in (0, 5, 10, 17, 22, 28)}, strong=(22,)),
        kit.Text("chunk 0", SOURCE[5:22], 5),
        kit.Text("chunk 1", SOURCE[10:17], 10, [(0, 7, "dropped")]),
        kit.Text("chunk 2", SOURCE[17:], 17, [(0, 5, "dropped")]),
    ],
    "Chunk 0 is 5 to 22. Chunk 1 is 10 to 17, and drops everything. Chunk 2 is 17 to 28, and "
    "drops everything before 22.",
)

A_GAP = kit.Picture(
    [
        kit.Text("source", SOURCE),
        kit.Ticks("", {n: n for n in (0, 5, 13, 17, 28)}),
        kit.Bars(
            "chunks",
            [kit.Bar(5, 13, "chunk 0"), kit.Bar(13, 17, "gap", "bad"), kit.Bar(17, 28, "chunk 1")],
        ),
        kit.Divider(),
        kit.Text("stitched", SOURCE[5:13] + SOURCE[17:], 5, [(17, 19, "bad")]),
        kit.Ticks("", {n: 5 + n for n in (0, 17, 23)}, strong=(17, 23)),
    ],
    "The chunks 5 to 13 and 17 to 28 leave out 'six'. In the stitched text, 17 to 23 covers "
    "only the end of 'Pier B'.",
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
            "Add the cited chunk's start",
            "Chunk 1 starts at 13 in the source, so add 13 to both offsets. The span 0 to 8 "
            "becomes 13 to 21.",
            moved(13, None, "0 to 8 in chunk 1 is 13 to 21 in the source."),
        ),
        kit.Step(
            "Cut off the dropped part",
            "Chunk 0 ends at 17, so chunk 1 drops everything before 17. Raise the start from 13 "
            "to 17. That leaves 17 to 21. If nothing were left, the result would be `None`.",
            moved(17, None, "17 to 21 of the source is left."),
        ),
        kit.Step(
            "Subtract chunk 0's start",
            "The stitched text begins where chunk 0 begins, at 5 in the source. Subtract 5 from "
            "both offsets. The result is `[12, 16]`.",
            moved(17, (12, 16), "The result is 12 to 16."),
        ),
    ],
)


def too_high_by_one() -> kit.Picture:
    """The tests that fail when nothing is subtracted, before and after the colleague's fix."""
    rows: list[list[str | kit.GridCell]] = []
    for _, arguments, expected in WRITE.fixtures:
        if expected:
            results = [slip(subtracted)(*arguments) for subtracted in (0, 1)]
            cells = [kit.GridCell(str(got), kit.tone_of(got == expected)) for got in results]
            rows.append([f"test {len(rows) + 1}", str(expected), *cells])
    grid = kit.Grid("", ["", "expected", "before the fix", "after subtracting 1"], rows)
    return kit.Picture([grid], "In four tests, both numbers are 1 too high until 1 is subtracted.")


FIGURES = {
    "stitching-two-chunks": STITCHING,
    "three-zeros": THREE_ZEROS,
    "paper-strips": PAPER_STRIPS,
    "chunk-inside-chunk": CHUNK_INSIDE_CHUNK,
    "too-high-by-one": too_high_by_one(),
    "a-gap": A_GAP,
}
