"""Lesson 03: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .reference import MESSAGE, TOKENS, boundaries, previous_end, tokenize

NOT_FOUND = kit.Question(
    "slice-with-not-found",
    "The model makes a mistake, and answers “3 to 9”. Your function returns 10 and -1. The app "
    "forgets to test for -1, and slices `message[10:-1]`. What happens?",
    [
        kit.Option(
            "Python raises an error.",
            "An index can raise an error, but a slice accepts any numbers. Lesson 00 showed that "
            "for an end that is too large.",
            value=IndexError,
        ),
        kit.Option(
            "Nothing is highlighted.",
            "That would be true for `message[10:0]`. But Python counts a negative number from the "
            "end of the text.",
            value="",
        ),
        kit.Option(
            "`Oslo at si` is highlighted.",
            "For a slice, -1 means “one before the end”. Nothing warns you, so test for -1 before "
            "you slice.",
            value="Oslo at si",
        ),
    ],
    lambda: MESSAGE[spanlib.token_boundary(TOKENS, 3) : spanlib.token_boundary(TOKENS, 9)],
)

TESTS = ["Oslo", "12+30", "to Oslo"]


def tests_that_fail() -> list[str]:
    return [t for t in TESTS if previous_end(tokenize(t), 1) != boundaries(tokenize(t))[1]]


def drawn(label: str, text: str) -> kit.Boxes:
    return kit.Boxes(label, [kit.Box(a, b, text[a:b]) for a, b in tokenize(text)])


WHICH_TEST = kit.Question(
    "which-test-finds-it",
    "A wrong function puts a boundary where the previous token ends. You ask it for boundary 1 "
    "in these three texts. Which text shows the bug?",
    [
        kit.Option(
            "`Oslo`",
            "With one token, boundary 1 is the last boundary. That one really is at the end of "
            "the previous token.",
            value=["Oslo"],
        ),
        kit.Option(
            "`12+30`",
            "These tokens touch. Token 0 ends at 2 and token 1 starts at 2, so the wrong rule "
            "gives the right number.",
            value=["12+30"],
        ),
        kit.Option(
            "`to Oslo`",
            "Token 0 ends at 2, but token 1 starts at 3. Only a test with a gap can show this bug.",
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
        "'Oslo' is one token. '12+30' is three that touch. 'to Oslo' is two, with a gap.",
    ),
)

QUESTIONS = [NOT_FOUND, WHICH_TEST]
