"""Lesson 10: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import chunk_rows, source_rows
from .reference import TEAS

ORDER, PARTS = "tea pie jam", ["tea pie", "pie jam"]

FROM_THE_END = kit.Question(
    "search-from-the-end",
    "Chunks may overlap, as in lesson 04. A colleague begins each search where the previous chunk "
    "ends. Here `source.find('pie jam', 7)` begins at 7. What does it give?",
    [
        kit.Option(
            "4, where chunk 1 starts",
            "That is the right start, but this search never looks before position 7.",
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

CHUNKS, STARTS = kit.recorded.split(TEAS, 7, 3)


def broken_rules() -> list[int]:
    placed = list(zip(CHUNKS, STARTS, strict=True))
    covered = {at + n for chunk, at in placed for n in range(len(chunk))}
    kept = [
        all(TEAS.startswith(chunk, at) for chunk, at in placed),
        sorted(STARTS) == STARTS,
        all(char.isspace() or at in covered for at, char in enumerate(TEAS)),
    ]
    return [rule for rule, holds in enumerate(kept, start=1) if not holds]


WHICH_RULE = kit.Question(
    "which-rule-breaks",
    f"LangChain reports the starts `{STARTS}`. Which rule does this placement break?",
    [
        kit.Option(
            "Rule 1: same text",
            "Each chunk equals the source above it. A test that only slices and compares passes.",
            value=[1],
        ),
        kit.Option(
            "Rule 2: in order",
            "Chunks 1 and 2 have the same start, but neither goes back. Equal starts are allowed, "
            "because one chunk may repeat all of another.",
            value=[2],
        ),
        kit.Option(
            "Rule 3: nothing skipped",
            "No chunk covers the last two teas. LangChain expects an overlap, so it began "
            "its search inside chunk 0. It took the first `tea` that it found there.",
            value=[3],
        ),
        kit.Option(
            "None of them",
            "The guests asked for four teas. How many of them have a chunk under them?",
            value=[],
        ),
    ],
    broken_rules,
    kit.Picture(
        [*source_rows(TEAS, STARTS), *chunk_rows(CHUNKS, STARTS, ["plain"] * 3)],
        f"The chunks {CHUNKS} are placed at {STARTS}.",
    ),
)

QUESTIONS = [FROM_THE_END, WHICH_RULE]
