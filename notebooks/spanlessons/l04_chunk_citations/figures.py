"""Lesson 04: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from .reference import SOURCE, TEST_SOURCE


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
        kit.Divider(),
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
        kit.Divider(),
        *ruled("chunk 1", 13, 28, (9, 15)),
        kit.Divider(),
        *ruled("stitched", 5, 28, (17, 23)),
    ],
    "'Pier B' is at 22 to 28 in the source, 9 to 15 in chunk 1, and 17 to 23 in the stitched text.",
)


PARTLY_DROPPED = kit.Picture(
    [
        kit.Text("chunk 0", SOURCE[5:17]),
        kit.Text("chunk 1", SOURCE[13:], 8, [(0, 8, "mark"), (0, 4, "dropped")]),
        kit.Bars("", [kit.Bar(8, 16, "cited", "mark")]),
        kit.Divider(),
        kit.Text("stitched", SOURCE[5:], marks=[(12, 16, "mark")]),
        kit.Bars("came from", [kit.Bar(0, 12, "chunk 0"), kit.Bar(12, 23, "chunk 1")]),
    ],
    "'six from' is cited in chunk 1, which drops 'six'. In the stitched text, 'six' comes from "
    "chunk 0, and only 'from' is highlighted.",
)

STARS = kit.Picture(
    [
        kit.Text("chunk 0", SOURCE[5:17]),
        kit.Text("chunk 1", "*" * 8 + SOURCE[21:], 8, [(0, 4, "dropped")]),
        kit.Divider(),
        kit.Text("stitched", SOURCE[5:17] + "*" * 4 + SOURCE[21:]),
        kit.Ticks("", {n: n for n in (0, 8, 12, 16)}, strong=(12, 16)),
    ],
    "Eight stars replace 'six from' in chunk 1. Four are dropped, and the other four are at 12 "
    "to 16 in the stitched text.",
)

A_TEAM_TEST = kit.Picture(
    [
        kit.Text("source", TEST_SOURCE),
        kit.Ticks("", {n: n for n in (0, 1, 4, 6, 9)}),
        kit.Divider(),
        kit.Text("chunk 0", TEST_SOURCE[1:6], 1),
        kit.Text("chunk 1", TEST_SOURCE[4:], 4, [(0, 2, "dropped"), (2, 5, "mark")]),
        kit.Divider(),
        kit.Text("stitched", TEST_SOURCE[1:], 1),
        kit.Ticks("", kit.numbers(0, 8, at=1)),
        kit.Bars("expected", [kit.Bar(6, 9, "5 to 8", "good")]),
        kit.Bars("result", [kit.Bar(7, 10, "6 to 9", "bad")]),
    ],
    "The source is '#Gate two', with the chunks 1 to 6 and 4 to 9. In the stitched text, 'two' "
    "is 5 to 8. The colleague's function returns 6 to 9.",
)

CHUNK_INSIDE_CHUNK = kit.Picture(
    [
        kit.Text("source", SOURCE),
        kit.Ticks("", {n: n for n in (0, 5, 13, 17, 22, 28)}),
        kit.Divider(),
        kit.Text("chunk 0", SOURCE[5:22], 5),
        kit.Text("chunk 1", SOURCE[5:17], 5, [(0, 12, "dropped")]),
        kit.Text("chunk 2", SOURCE[13:], 13, [(0, 9, "dropped"), (9, 15, "mark")]),
        kit.Ticks("", kit.numbers(0, 15, at=13), strong=(9, 15)),
        kit.Divider(),
        *ruled("stitched", 5, 28, (17, 23)),
    ],
    "Chunk 0 is 5 to 22. Chunk 1 is 5 to 17, and drops everything. Chunk 2 is 13 to 28, and "
    "drops everything before 22. 'Pier B' is 9 to 15 in chunk 2.",
)

A_GAP = kit.Picture(
    [
        kit.Text("source", SOURCE),
        kit.Bars(
            "chunks",
            [kit.Bar(5, 13, "chunk 0"), kit.Bar(13, 17, "gap", "bad"), kit.Bar(17, 28, "chunk 1")],
        ),
        kit.Divider(),
        kit.Text("stitched", SOURCE[5:13] + SOURCE[17:], 5, [(17, 19, "bad")]),
        kit.Ticks("", {n: 5 + n for n in (0, 17, 19)}),
        kit.Bars("result", [kit.Bar(22, 28, "17 to 23", "bad")]),
    ],
    "The chunks 5 to 13 and 17 to 28 leave out 'six'. In the stitched text, 17 to 23 covers "
    "only the end of 'Pier B'.",
)


def moved(start: int, end: int, result: tuple[int, int] | None, alt: str) -> kit.Picture:
    """A citation from the start of chunk 1, while it is ``start`` to ``end`` in the source."""
    left: kit.Marks = [(start, end, "mark")] if start < end else []
    rows: list[kit.Row] = [
        kit.Text("chunk 0", SOURCE[5:17], 5),
        kit.Text("chunk 1", SOURCE[13:], 13, [(0, end - 13, "mark"), (0, start - 13, "dropped")]),
        kit.Ticks("", {0: 13, end - 13: end}, strong=(0, end - 13)),
        kit.Divider(),
        kit.Text("source", SOURCE, marks=left),
        kit.Ticks("", {n: n for n in sorted({0, 5, 13, 17, end, 28})}, strong=(start, end)),
        kit.Divider(),
        *ruled("stitched", 5, 28, result),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "citation-by-hand",
    "Where is the citation `[1, 0, 8]` in the stitched text?",
    [
        kit.Step(
            "Add the chunk's start",
            "The cited chunk starts at 13 in the source, so add 13 to both offsets. The span 0 to "
            "8 becomes 13 to 21.",
            moved(13, 21, None, "0 to 8 in chunk 1 is 13 to 21 in the source."),
        ),
        kit.Step(
            "Cut the dropped part",
            "Chunk 0 ends at 17, so chunk 1 drops everything before 17. The new start is "
            "`max(13, 17)`. The span is now 17 to 21.",
            moved(17, 21, None, "17 to 21 of the source is left."),
        ),
        kit.Step(
            "Subtract chunk 0's start",
            "The stitched text starts where chunk 0 starts, at 5 in the source. Subtract 5 from "
            "both offsets. The result is `[12, 16]`.",
            moved(17, 21, (12, 16), "The result is 12 to 16."),
        ),
        kit.Step(
            "Anything left?",
            "Our span has characters left. But if only “six” is cited (13 to 16 in the source), "
            "the cut moves the start to 17. When `start >= end`, nothing is left: return `None`.",
            moved(17, 16, None, "For 'six', the start is 17 and the end is 16. Nothing is left."),
        ),
    ],
)


FIGURES = {
    "stitching-two-chunks": STITCHING,
    "three-zeros": THREE_ZEROS,
    "partly-dropped": PARTLY_DROPPED,
    "chunk-inside-chunk": CHUNK_INSIDE_CHUNK,
    "stars": STARS,
    "a-team-test": A_TEAM_TEST,
    "a-gap": A_GAP,
}
