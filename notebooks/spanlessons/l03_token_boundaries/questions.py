"""Lesson 03: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .reference import MESSAGE, TOKENS, boundaries, previous_end, tokenize

TWO_WORDS = kit.Question(
    "span-of-two-words",
    "For “fly to”, the model answers “1 to 3”. Which span should the app highlight?",
    [
        kit.Option(
            "2 to 9",
            "The end is right. But 2 is before a gap, so the highlight starts with a space.",
            value=(2, 9),
        ),
        kit.Option(
            "3 to 8",
            "The start is right. But an end is the offset after the last character, as in lesson "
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
            "The start is right. But 10 is after a gap, so the highlight ends with a space.",
            value=(3, 10),
        ),
    ],
    lambda: tuple(spanlib.tokens_to_span(TOKENS, 1, 3) or ()),
    picture=kit.Picture(
        [kit.Text("text", MESSAGE), kit.Ticks("offsets", kit.numbers(0, len(MESSAGE)))],
        "The message, with its offsets.",
    ),
)

TESTS = ["Oslo!", "12+30", "to Oslo"]


def tests_that_fail() -> list[str]:
    return [t for t in TESTS if previous_end(tokenize(t), 1) != boundaries(tokenize(t))[1]]


def drawn(label: str, text: str) -> kit.Boxes:
    return kit.Boxes(label, [kit.Box(a, b, text[a:b]) for a, b in tokenize(text)])


WHICH_TEST = kit.Question(
    "which-test-finds-it",
    "A wrong function starts a highlight where the previous token ends. You test it on the second "
    "token of each text. Which text shows the bug?",
    [
        kit.Option(
            "`Oslo!`",
            "“Oslo” ends at 4, and “!” starts at 4. With no gap, the wrong rule gives the right "
            "number.",
            value=["Oslo!"],
        ),
        kit.Option(
            "`12+30`",
            "“12” ends at 2, and “+” starts at 2. So this test cannot tell the two rules apart.",
            value=["12+30"],
        ),
        kit.Option(
            "`to Oslo`",
            "“to” ends at 2, but “Oslo” starts at 3. Only a test with a gap can show this bug.",
            value=["to Oslo"],
        ),
        kit.Option(
            "All three",
            "The rule is wrong, but it often gives the right number. When does one token end "
            "exactly where the next one starts?",
            value=TESTS,
        ),
    ],
    tests_that_fail,
    picture=kit.Picture(
        [*map(drawn, "ABC", TESTS), kit.Ticks("offsets", kit.numbers(0, 7))],
        "The tokens of 'Oslo!' and of '12+30' have no gaps. 'to Oslo' has one.",
    ),
)

QUESTIONS = [TWO_WORDS, WHICH_TEST]
