"""Lesson 10: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import TEA_CHUNKS, chunk_rows, source_rows
from .reference import TEAS, locate_oracle

ORDER, PARTS = "bun pie jam", ["bun pie", "pie jam"]

FROM_THE_END = kit.Question(
    "search-from-the-end",
    "Chunks may overlap, as in lesson 04. Chunk 0 ends at 7, so a colleague searches for chunk 1 "
    "from there, with `source.find('pie jam', 7)`. What is the result?",
    [
        kit.Option(
            "4, where chunk 1 starts",
            "That is the right start, but this search never looks before offset 7.",
            value=4,
        ),
        kit.Option(
            "8, where its new word starts",
            "`find` looks for the whole chunk. At 8 there is only its second half.",
            value=8,
        ),
        kit.Option(
            "-1, for “not found”",
            "Chunk 1 starts before chunk 0 ends, so the search begins too late. That is why rule "
            "2 uses the previous chunk's start, and not its end.",
            value=-1,
        ),
    ],
    lambda: ORDER.find(PARTS[1], len(PARTS[0])),
    kit.Picture(
        [
            kit.Ticks("", {at: at for at in (0, 4, 7)}),
            kit.Text("source", ORDER),
            *chunk_rows(PARTS, [0, 4], ["plain", "plain"]),
        ],
        "Chunk 0 is at 0 to 7, and chunk 1 is at 4 to 11.",
    ),
)

WHICH_TEA = kit.Question(
    "which-tea",
    "Chunks 1 and 2 are both `tea`, and are not placed yet. Every tea needs a chunk. For chunk 1, "
    "`next_starts` gives `[0, 4, 8]`. Which start is the true one?",
    [
        kit.Option(
            "At 0, the first start in the list",
            "Then the teas at 8 and 12 still need a chunk, and chunk 2 can cover only one of them.",
            value=[0],
        ),
        kit.Option(
            "At 4, as an overlap with chunk 0",
            "Chunks may overlap, but then two teas are left for chunk 2. It can cover only one.",
            value=[4],
        ),
        kit.Option(
            "At 8, after chunk 0",
            "Chunk 0 leaves two teas, and there are two more chunks. Each must cover one of them.",
            value=[8],
        ),
        kit.Option(
            "Nobody can know, because the teas are all the same",
            "The words cannot tell us, but rule 3 can. Count the teas that still need a chunk.",
            value=[0, 4, 8],
        ),
    ],
    lambda: locate_oracle(TEAS, TEA_CHUNKS)[1],
    kit.Picture(
        [
            *source_rows(TEAS, [0, 4, 8, 12]),
            kit.Bars(
                "chunks",
                [
                    kit.Bar(0, 7, "chunk 0"),
                    kit.Bar(16, 19, "chunk 1", "mark"),
                    kit.Bar(20, 23, "chunk 2", "mark"),
                ],
            ),
        ],
        "The teas start at 0, 4, 8 and 12. Chunk 0 covers the first two. The others have no place.",
    ),
)

QUESTIONS = [FROM_THE_END, WHICH_TEA]
