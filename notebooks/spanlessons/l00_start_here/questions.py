"""Lesson 00: the questions that `course.ask` shows."""

from spanlib.course import kit

from .reference import by_search, walk

AT_THE_START = ("", "4 days")
WITH_AN_ACCENT = ("Café gifts: ", "4 days")
AFTER_A_COPY = ("Toys: 14 days. Food: ", "4 days")


def counterexamples() -> list[tuple[str, str]]:
    inputs = [AT_THE_START, AFTER_A_COPY, WITH_AN_ACCENT]
    return [each for each in inputs if by_search(*each) != walk(*each)]


WHICH_COUNTEREXAMPLE = kit.Question(
    "which-counterexample",
    "Which call returns the wrong span?",
    [
        kit.Option(
            '`by_search("", "4 days")`',
            "An empty string is a good thing to try. But here `find` gives 0, and 0 is the right "
            "start.",
            value=[AT_THE_START],
        ),
        kit.Option(
            '`by_search("Toys: 14 days. Food: ", "4 days")`',
            "`find` stops at the first match, which is inside `14 days`. It gives the span "
            "`[7, 13]`, but the quote is at `[21, 27]`. You have found a counterexample.",
            value=[AFTER_A_COPY],
        ),
        kit.Option(
            '`by_search("Café gifts: ", "4 days")`',
            "An accent is a good thing to try. But `find` and a slice count it in the same way, "
            "so the span is right.",
            value=[WITH_AN_ACCENT],
        ),
        kit.Option(
            "None of them",
            "`find` always finds those characters. But does it always find them in the place "
            "that we mean?",
            value=[],
        ),
    ],
    counterexamples,
)

QUESTIONS = [WHICH_COUNTEREXAMPLE]
