"""Lesson 04: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .reference import CHUNKS, CITATION, SOURCE, TEST_CHUNKS, TEST_CITATION, oracle, slip

INPUTS = {"the test": (TEST_CHUNKS, TEST_CITATION), "the ferry": (CHUNKS, CITATION)}


def errors_before_the_fix() -> list[int]:
    """By how much the colleague's first function is too high, for each of the inputs."""
    results = ((slip(0)(*args), oracle(*args)) for args in INPUTS.values())
    return [got[0] - expected[0] for got, expected in results if got and expected]


def before_the_fix() -> kit.Picture:
    rows: list[list[str | kit.GridCell]] = [
        [name, *(f"{start} to {end}" for start, end in chunks), f"{error} too high"]
        for (name, (chunks, _)), error in zip(INPUTS.items(), errors_before_the_fix(), strict=True)
    ]
    grid = kit.Grid("", ["", "chunk 0", "chunk 1", "result, before subtracting 1"], rows)
    return kit.Picture([grid], "The result was 1 too high in the test, and 5 for the ferry.")


WHY_MINUS_ONE = kit.Question(
    "why-minus-one-fails",
    "Subtracting 1 only hid the real bug. What was wrong with the colleague's function?",
    [
        kit.Option(
            "It counted from 1, and not from 0.",
            "The colleague thought so too. But then every result would be 1 too high, and the "
            "ferry's result was 5 too high. Where else is a 5 in the table?",
            value=[1, 1],
        ),
        kit.Option(
            "It did not cut the dropped part.",
            "Nothing is dropped from “two” or from “Pier B”. Without the cut, both results would "
            "still be right.",
            value=[0, 0],
        ),
        kit.Option(
            "It did not subtract chunk 0's start.",
            "Chunk 0 starts at 1 in the test, and at 5 for the ferry. Each result was too high "
            "by exactly that number.",
            value=[1, 5],
        ),
        kit.Option(
            "It counted the overlap twice.",
            "The chunks overlap by 2 characters in the test, and by 4 for the ferry. But the "
            "results were too high by 1 and by 5.",
            value=[2, 4],
        ),
    ],
    errors_before_the_fix,
    picture=before_the_fix(),
)


WITH_A_SHIP = {
    place: f"{SOURCE[:at]}🚢{SOURCE[at + 1 :]}"
    for place, at in {"title": 3, "chunk 0": 9, "chunk 1": 21}.items()
}


def places_that_break() -> list[str]:
    broken = []
    for place, source in WITH_A_SHIP.items():
        in_units = spanlib.Offsets(source[13:]).convert_all([9, 13], "codepoint", "utf16")
        if oracle(CHUNKS, [1, *in_units]) != oracle(CHUNKS, [1, 9, 13]):
            broken.append(place)
    return broken


WHICH_EMOJI = kit.Question(
    "emoji-and-chunks",
    "The chunks and the app count as Python does. A JavaScript chatbot cites “Pier” in chunk 1. "
    "In which source does the 🚢 make the highlight wrong?",
    [
        kit.Option(
            "In the title, before chunk 0",
            "Only Python counts the title. The chatbot starts counting at the start of chunk 1.",
            value=["title"],
        ),
        kit.Option(
            "In chunk 0, before chunk 1 starts",
            "Only Python counts that part, and it counts the 🚢 as one character every time.",
            value=["chunk 0"],
        ),
        kit.Option(
            "In chunk 1, before “Pier”",
            "The chatbot counts from the start of chunk 1, and counts the 🚢 as two. So both "
            "offsets are 1 too high. Convert them to Python's offsets first.",
            value=["chunk 1"],
        ),
        kit.Option(
            "In all three",
            "That would be true if the chatbot counted from the start of the source. Where is "
            "the citation's 0?",
            value=["title", "chunk 0", "chunk 1"],
        ),
    ],
    places_that_break,
    picture=kit.Picture(
        [
            kit.Bars("", [kit.Bar(5, 17, "chunk 0"), kit.Bar(13, 28, "chunk 1")]),
            *(
                kit.Text(letter, source, marks=[(22, 26, "mark")])
                for letter, source in zip("ABC", WITH_A_SHIP.values(), strict=True)
            ),
        ],
        "The ship is in the title in A, in chunk 0 only in B, and in chunk 1 before 'Pier' in C.",
    ),
)


def spans_that_change() -> list[str]:
    longer = [[start + 6, end + 6] for start, end in CHUNKS]
    changed = {
        "source": longer[1][0] + CITATION[1] != CHUNKS[1][0] + CITATION[1],
        "stitched": oracle(longer, CITATION) != oracle(CHUNKS, CITATION),
    }
    return [name for name, differs in changed.items() if differs]


LONGER_TITLE = kit.Question(
    "longer-title",
    "The title changes from “FAQ:” to “Ferry FAQ:”. The chunks have the same words as before. "
    "Which spans of “Pier B” change?",
    [
        kit.Option(
            "All three",
            "The title is not in chunk 1. So “Pier B” is still 9 characters from that chunk's 0.",
            value=["source", "chunk", "stitched"],
        ),
        kit.Option(
            "Only the span in the source",
            "Only the source has the title. The other two texts have their 0 after it.",
            value=["source"],
        ),
        kit.Option(
            "The spans in the source and in the stitched text",
            "The title is in no chunk, so the stitched text still starts at “Sail”.",
            value=["source", "stitched"],
        ),
    ],
    spans_that_change,
)

QUESTIONS = [LONGER_TITLE, WHY_MINUS_ONE, WHICH_EMOJI]
