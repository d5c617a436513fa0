"""Lesson 10: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import chunk_rows
from .reference import MENU, TEA_CHUNKS, TEAS, locate_oracle

PARTS = [MENU[:14], MENU[6:21]]

FROM_THE_END = kit.Question(
    "search-from-the-end",
    "Another splitter makes chunks that overlap. Chunk 0 ends at 14, so a colleague searches for "
    "chunk 1 from there, with `menu.find(chunk_1, 14)`. What is the result?",
    [
        kit.Option(
            "6, where chunk 1 starts",
            "That is the right start, but this search never looks before offset 14.",
            value=6,
        ),
        kit.Option(
            "22, at the next “No nuts.”",
            "`find` looks for the whole chunk. At 22 there is “No nuts.”, but no “Cake:” after it.",
            value=22,
        ),
        kit.Option(
            "-1, for “not found”",
            "Chunk 1 starts before chunk 0 ends, so the search begins too late. That is why rule "
            "2 uses the previous chunk's start, and not its end.",
            value=-1,
        ),
    ],
    lambda: MENU.find(PARTS[1], len(PARTS[0])),
    kit.Picture(
        [
            kit.Ticks("offset", {at: at for at in (0, 6, 14, 22)}),
            kit.Text("menu", MENU),
            *chunk_rows(PARTS, [0, 6], ["plain", "plain"]),
        ],
        "Chunk 0 is at 0 to 14, and chunk 1 is at 6 to 21.",
    ),
)

WHICH_TEA = kit.Question(
    "which-tea",
    "A program tries chunk 1 at 0, and then at 4. Why can it reject both starts?",
    [
        kit.Option(
            "The source has other text there",
            "The source has the same two teas at 0, 4 and 8. Rule 1 rejects none of them.",
            value=[0, 4, 8],
        ),
        kit.Option(
            "Chunk 2 is too short to cover the rest",
            "Two or three teas remain, and chunk 2 can cover only one. So 8 is the true start. "
            "`next_starts` cannot know this, because it never sees the later chunks.",
            value=[8],
        ),
        kit.Option(
            "Chunk 1 must start later than chunk 0",
            "Rule 2 allows an equal start. Also, 4 is later than chunk 0's start.",
            value=[4, 8],
        ),
    ],
    lambda: locate_oracle(TEAS, TEA_CHUNKS)[1],
    kit.Picture(
        [
            kit.Ticks("offset", {at: at for at in (0, 4, 8)}),
            kit.Text("source", TEAS),
            kit.Bars("placed", [kit.Bar(0, 7, "chunk 0")]),
            *(
                kit.Bars(
                    f"try {at}",
                    [kit.Bar(at, at + 7, "chunk 1"), kit.Bar(at + 8, at + 11, "chunk 2")],
                )
                for at in (0, 4)
            ),
        ],
        "Chunk 1 has two teas, and is tried at 0 and 4. Chunk 2 is the one tea after it.",
    ),
)

QUESTIONS = [FROM_THE_END, WHICH_TEA]
