"""Lesson 04: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from .reference import SOURCE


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
        kit.Bars("links", [kit.Bar(0, 12, "opens chunk 0"), kit.Bar(12, 23, "opens chunk 1")]),
    ],
    "'six from' is cited in chunk 1, which drops 'six'. In the stitched text, 'six' is a link to "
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

CHUNK_INSIDE_CHUNK = kit.Picture(
    [
        kit.Text("source", SOURCE),
        kit.Ticks("", {n: n for n in (0, 5, 10, 17, 22, 28)}),
        kit.Divider(),
        kit.Text("chunk 0", SOURCE[5:22], 5),
        kit.Text("chunk 1", SOURCE[10:17], 10, [(0, 7, "dropped")]),
        kit.Text("chunk 2", SOURCE[17:], 17, [(0, 5, "dropped"), (5, 11, "mark")]),
        kit.Ticks("", {n: 17 + n for n in (0, 5, 11)}, strong=(5, 11)),
    ],
    "Chunk 0 is 5 to 22. Chunk 1 is 10 to 17, and drops everything. Chunk 2 is 17 to 28, and "
    "drops everything before 22. 'Pier B' is 5 to 11 in chunk 2.",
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
        kit.Ticks("", {n: 5 + n for n in (0, 17, 19)}),
        kit.Bars("result", [kit.Bar(22, 28, "17 to 23", "bad")]),
    ],
    "The chunks 5 to 13 and 17 to 28 leave out 'six'. In the stitched text, 17 to 23 covers "
    "only the end of 'Pier B'.",
)


def moved(start: int, result: tuple[int, int] | None, alt: str) -> kit.Picture:
    """The citation [2, 0, 8] on its way down, while it starts at ``start`` in the source."""
    rows: list[kit.Row] = [
        kit.Text("chunk 0", SOURCE[5:10], 5),
        kit.Text("chunk 1", SOURCE[10:17], 10),
        kit.Text("chunk 2", SOURCE[13:], 13, [(0, 8, "mark"), (0, start - 13, "dropped")]),
        kit.Ticks("", {0: 13, start - 13: start, 8: 21}, strong=(start - 13, 8)),
        kit.Divider(),
        kit.Text("source", SOURCE, marks=[(start, 21, "mark")]),
        kit.Ticks("", {n: n for n in (0, 5, 10, 13, 17, 21, 28)}, strong=(start, 21)),
        kit.Divider(),
        *ruled("stitched", 5, 28, result),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "citation-by-hand",
    "Where is the citation `[2, 0, 8]` in the stitched text?",
    [
        kit.Step(
            "Add the cited chunk's start",
            "Chunk 2 starts at 13 in the source, so add 13 to both offsets. The span 0 to 8 "
            "becomes 13 to 21.",
            moved(13, None, "0 to 8 in chunk 2 is 13 to 21 in the source."),
        ),
        kit.Step(
            "Cut off the dropped part",
            "The earlier chunks end at 10 and 17, so chunk 2 drops everything before 17. The new "
            "start is `max(13, 10, 17)`, which is 17. The span is now 17 to 21.",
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


FIGURES = {
    "stitching-two-chunks": STITCHING,
    "three-zeros": THREE_ZEROS,
    "partly-dropped": PARTLY_DROPPED,
    "chunk-inside-chunk": CHUNK_INSIDE_CHUNK,
    "stars": STARS,
    "a-gap": A_GAP,
}
