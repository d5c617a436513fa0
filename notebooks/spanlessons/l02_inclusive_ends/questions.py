"""Lesson 02: the questions that `course.ask` shows."""

from itertools import product

import spanlib
from spanlib.course import kit

from .exercises import index_boxes
from .reference import NOTE, Spans, minus_one, oracle

BACK_AGAIN = kit.Question(
    "inclusive-span-sliced",
    "The pharmacist selects “120”, and the tool sends you 5 to 7. What "
    "does Python's `text[5:7]` give?",
    [
        kit.Option(
            "`'120'`",
            "That is what the tool means. But a slice stops before the character with index 7.",
            value="120",
        ),
        kit.Option(
            "`'12'`",
            "Python reads 7 as the offset between the 2 and the 0. In this direction, every span "
            "loses its last character, and 120 mg becomes 12 mg.",
            value="12",
        ),
        kit.Option(
            "`'120m'`",
            "That is our first bug, where the tool reads Python's 5 to 8.",
            value="120m",
        ),
        kit.Option(
            "`'20'`",
            "Both programs count from 0, so they agree about the start.",
            value="20",
        ),
    ],
    lambda: NOTE[5:7],
)


def spans_that_are_lost() -> list[str]:
    given: Spans = [[0, 4, "Take"], [5, 6, "2"], [6, 8, "mg"]]
    kept = [span for span in minus_one(given) if span[0] < span[1]]
    return [span[2] for span in oracle(given) if span not in kept]


WHICH_IS_LOST = kit.Question(
    "subtract-then-skip",
    "A colleague computes `last = end - 1`, and then keeps the span only if `start < last`. "
    "Which of these Python spans is lost by mistake?",
    [
        kit.Option(
            "0 to 4, the word “Take”",
            "It becomes 0 to 3. Its start does not change, and `0 < 3`, so it stays.",
            value=["Take"],
        ),
        kit.Option(
            "5 to 6, the digit “2”",
            "It becomes 5 to 5. With an inclusive end, two equal numbers mean one character. So "
            "test for an empty span before you subtract.",
            value=["2"],
        ),
        kit.Option(
            "6 to 8, the letters “mg”",
            "It becomes 6 to 7, which is inside the text. And `6 < 7`, so it stays.",
            value=["mg"],
        ),
        kit.Option(
            "None of them",
            "Work out `last` for the shortest span. Is `start < last` true for that span?",
            value=[],
        ),
    ],
    spans_that_are_lost,
    picture=kit.Picture(
        [kit.Text("text", "Take 2mg"), kit.Ticks("offsets", kit.numbers(0, 8))],
        "The text 'Take 2mg', with the offsets 0 to 8.",
    ),
)

WITH_A_PILL = "💊 120mg"


def causes_that_fit() -> list[tuple[bool, bool]]:
    """Each pair (the units are mixed up, the end is read as inclusive) that highlights '20mg'."""
    in_units = spanlib.Offsets(WITH_A_PILL).convert_all([2, 5], "codepoint", "utf16")
    fitting = []
    for mixed, inclusive in product([False, True], repeat=2):
        start, end = in_units if mixed else (2, 5)
        if WITH_A_PILL[start : end + inclusive] == "20mg":
            fitting.append((mixed, inclusive))
    return fitting


WHICH_CAUSE = kit.Question(
    "emoji-or-inclusive",
    "Someone selects “120” in a browser, which saves 3 to 6. A tool written in Python gets "
    "those numbers, and highlights “20mg”. What is the cause?",
    [
        kit.Option(
            "The browser counts 💊 as two, as in lesson 01.",
            "That moves the start and the end by the same amount, and gives `20m`. Why is the "
            "highlight four characters long?",
            value=[(True, False)],
        ),
        kit.Option(
            "The tool reads the end as inclusive.",
            "That moves only the end, and gives `120m`. Why is the start wrong too?",
            value=[(False, True)],
        ),
        kit.Option(
            "Both of these",
            "The emoji moves the whole span 1 to the right. The inclusive end makes it 1 longer. "
            "Look at the start and at the length separately, and you can see both bugs.",
            value=[(True, True)],
        ),
    ],
    causes_that_fit,
    picture=kit.Picture(
        [
            kit.Text("selected", WITH_A_PILL, marks=[(2, 5, "good")]),
            kit.Ticks("browser's ruler", kit.unit_axis(WITH_A_PILL, "utf16"), strong=(3, 6)),
            kit.Divider(),
            kit.Text("highlighted", WITH_A_PILL, marks=[(3, 7, "bad")]),
            index_boxes(0, len(WITH_A_PILL), range(3, 7), "bad"),
        ],
        "In '💊 120mg', '120' is selected and '20mg' is highlighted.",
    ),
)

QUESTIONS = [BACK_AGAIN, WHICH_IS_LOST, WHICH_CAUSE]
