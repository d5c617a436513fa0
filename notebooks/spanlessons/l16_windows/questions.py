"""Lesson 16: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .reference import BERT, CITY, LOG, cut, in_text, ranges_oracle


def log_offsets() -> list[list[int]]:
    return [[token.start, token.end] for token in kit.recorded.text_tokens(BERT, LOG)]


def tokens_under(words: str) -> list[str]:
    start = LOG.index(words)
    first, stop = spanlib.span_to_tokens(log_offsets(), (start, start + len(words))) or (0, 0)
    return [token.piece for token in kit.recorded.text_tokens(BERT, LOG)[first:stop]]


PART_OF_A_WORD = kit.Question(
    "part-of-a-word",
    "In lesson 09, a label could end inside a token. Here a person labels only `New Yo`. "
    "Which are the label's tokens?",
    [
        kit.Option(
            "Only `New`",
            "`York` is not completely inside the label, but it shares two characters with it. "
            "One shared character is enough.",
            value=["New"],
        ),
        kit.Option(
            "`New` and `Yo`",
            "The text was cut into tokens before anyone looked at the label. There is no token "
            "`Yo`, and a model cannot point to half of a token.",
            value=["New", "Yo"],
        ),
        kit.Option(
            "`New` and `York`",
            "Each of them shares a character with the label. A window needs both to keep it.",
            value=["New", "York"],
        ),
    ],
    lambda: tokens_under("New Yo"),
)


def windows_that_keep_the_city() -> list[int]:
    ranges = ranges_oracle(cut(in_text(log_offsets()), room=9, stride=0), CITY)
    return [number for number, found in enumerate(ranges) if found]


NO_OVERLAP = kit.Question(
    "no-overlap",
    "Windows still hold 9 tokens of our text, but now they do not overlap. What happens "
    "to the label `New York City`?",
    [
        kit.Option(
            "Window 1 keeps it, as before",
            "Window 1 had `New` only because it repeated the end of window 0. Now it begins "
            "at `York`.",
            value=[1],
        ),
        kit.Option(
            "No window keeps it",
            "Window 0 has `New`, and window 1 has `York City`. Both get `None`. No window is "
            "wrong, and nothing raises an error, but the model is never taught this answer.",
            value=[],
        ),
        kit.Option(
            "Each window keeps its own part",
            "That was our first bug. `token_ranges` gives `None` to a window with only a part.",
            value=[0, 1],
        ),
        kit.Option(
            "Window 0 grows to fit it",
            "A window cannot grow, because its length is the model's limit. The tokenizer does "
            "not even know where the labels are.",
            value=[0],
        ),
    ],
    windows_that_keep_the_city,
)

QUESTIONS = [PART_OF_A_WORD, NO_OVERLAP]
