"""Lesson 04: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .exercises import WRITE
from .reference import CHUNKS, CITATION, SOURCE, oracle, slip


def changes_that_help() -> list[str]:
    """Remove each suspected cause from the boat's input, and see if `minus_one` is then right."""
    without = {
        "overlap": ([[5, 13], [13, 28]], CITATION),
        "length": ([[5, 10], [6, 11]], [1, 4, 5]),
        "first start": ([[1, 17], [13, 28]], CITATION),
    }
    return [cause for cause, args in without.items() if slip(1)(*args) == oracle(*args)]


def tests_and_ferry() -> kit.Picture:
    tested = [arguments for _, arguments, expected in WRITE.fixtures if expected]
    inputs = {f"test {n}": arguments for n, arguments in enumerate(tested, start=1)}
    rows: list[list[str | kit.GridCell]] = []
    for name, (chunks, citation) in (inputs | {"ferry": (CHUNKS, CITATION)}).items():
        expected, got = oracle(chunks, citation), slip(1)(chunks, citation)
        result = kit.GridCell(str(got), kit.tone_of(got == expected))
        rows.append([name, *map(str, chunks), str(citation), str(expected), result])
    grid = kit.Grid("", ["", "chunk 0", "chunk 1", "citation", "expected", "minus_one"], rows)
    return kit.Picture([grid], f"It is right for {tested}, and wrong for {CHUNKS}, {CITATION}.")


WHY_MINUS_ONE = kit.Question(
    "why-minus-one-fails",
    "Why is `minus_one` right in the tests, but wrong for the ferry?",
    [
        kit.Option(
            "The ferry's chunks overlap by more characters.",
            "The cut handles an overlap of any size. With no overlap at all, `minus_one` would "
            "still miss the pier.",
            value=["overlap"],
        ),
        kit.Option(
            "The ferry's chunk 0 starts at another offset.",
            "The function must subtract chunk 0's start. In the tests, that start is always 1. "
            "For the ferry it is 5, so the result is 4 too high.",
            value=["first start"],
        ),
        kit.Option(
            "The ferry's chunks are longer.",
            "Nothing that we add or subtract is a length. `minus_one` is also wrong for the "
            "short chunks `[[5, 10], [6, 11]]`.",
            value=["length"],
        ),
    ],
    changes_that_help,
    picture=tests_and_ferry(),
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
