"""Lesson 03: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .exercises import measure_the_gap
from .reference import MESSAGE, TOKENS, in_the_gaps, tokenize


def drawn(label: str, text: str) -> kit.Boxes:
    return kit.Boxes(label, [kit.Box(a, b, text[a:b]) for a, b in tokenize(text)])


TWO_WORDS = kit.Question(
    "span-of-two-words",
    "Now the model answers with the boundaries 1 and 3. Which offsets should the highlight have?",
    [
        kit.Option(
            "2 to 9",
            "The end is correct. But 2 is before a gap, so the highlight starts with a space.",
            value=(2, 9),
        ),
        kit.Option(
            "3 to 8",
            "The start is correct. But an end is the offset after the last character, as in lesson "
            "00. This span loses the “o”.",
            value=(3, 8),
        ),
        kit.Option(
            "3 to 9",
            "“fly” starts at 3, and “to” ends at 9. The gap between the two words is inside the "
            "highlight.",
            value=(3, 9),
        ),
        kit.Option(
            "3 to 10",
            "The start is correct. But 10 is after a gap, so the highlight ends with a space.",
            value=(3, 10),
        ),
    ],
    lambda: tuple(spanlib.tokens_to_span(TOKENS, 1, 3) or ()),
    picture=kit.Picture(
        [
            kit.Ticks("boundaries", in_the_gaps(TOKENS), strong=(1, 3)),
            drawn("tokens", MESSAGE),
            kit.Ticks("offsets", kit.numbers(0, len(MESSAGE))),
        ],
        "The tokens of the message, with their boundaries and offsets.",
    ),
)

MESSAGES = {
    "long": "We fly " + "and fly " * 48 + "to Oslo",
    "wide": "We     fly     to     Oslo",
    "comma": "Hi, to Oslo",
}


def showing_the_bug() -> list[str]:
    def guess(text: str) -> int:
        return measure_the_gap(tokenize(text), len(tokenize(text)) - 1)

    return [name for name, text in MESSAGES.items() if guess(text) != text.index("Oslo")]


WHICH_TEST = kit.Question(
    "which-test",
    "`measure_the_gap` measures only the first gap of a message. Which of these tests would "
    "show its bug?",
    [
        kit.Option(
            "100 words, with one space in each gap",
            "All 99 gaps are as wide as the first, so the guess is correct. A longer test is not "
            "always a harder test.",
            value=["long"],
        ),
        kit.Option(
            "Four words, with five spaces in each gap",
            "The function measures 5, and adds 5 for each gap. The message looks strange, but the "
            "guess is correct.",
            value=["wide"],
        ),
        kit.Option(
            "A normal sentence, with a comma after its first word",
            "A comma is a token, and it touches the word before it. In `Hi, to Oslo`, the gaps "
            "are 0, 1 and 1 wide. The function adds 0 each time, and highlights `o Os`.",
            value=["comma"],
        ),
    ],
    showing_the_bug,
)

QUESTIONS = [TWO_WORDS, WHICH_TEST]
