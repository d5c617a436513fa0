"""Lesson 16: the questions that `course.ask` shows."""

import re

from spanlib.course import kit

from .figures import whole_text
from .reference import BERT, CITY, LOG, cut, in_text, ranges_oracle


def log_offsets() -> list[list[int]]:
    return [[token.start, token.end] for token in kit.recorded.text_tokens(BERT, LOG)]


def windows_that_keep(label: list[int], overlap: int) -> list[int]:
    ranges = ranges_oracle(cut(in_text(log_offsets()), room=9, stride=overlap), label)
    return [number for number, found in enumerate(ranges) if found]


def near_the_cut() -> kit.Picture:
    text = "… to New York City …"
    boxes = [kit.Box(*word.span(), word[0]) for word in re.finditer(r"\S+", text)]
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(2, 11, "mark")]),
        kit.Boxes("window 0", boxes[:3], framed=True),
        kit.Boxes("window 1", boxes[1:], framed=True),
    ]
    return kit.Picture(rows, "Window 0 ends with to New. Window 1 begins with to New York City.")


def first_nine() -> kit.Picture:
    pieces = [token.piece for token in kit.recorded.text_tokens(BERT, LOG)]
    city = range(pieces.index("New"), pieces.index("City") + 1)
    rows = [whole_text(pieces, city), kit.Bars("window 0", [kit.Bar(0, 9, "9 tokens")])]
    return kit.Picture(rows, "The first 9 tokens end with New.")


PART_OF_A_WORD = kit.Question(
    "part-of-a-word",
    "Someone selects carelessly, and the label is `to New Yo`. Which windows keep this label?",
    [
        kit.Option(
            "Both windows",
            "Both have `to` and `New`. But `York` shares two characters with the label, so it is "
            "one of the label's tokens too. Window 0 does not have it.",
            value=[0, 1],
        ),
        kit.Option(
            "Only window 1",
            "As in lesson 09, a label that ends inside a token takes the whole token. The label's "
            "tokens are `to`, `New` and `York`, and only window 1 has all three.",
            value=[1],
        ),
        kit.Option(
            "Neither window",
            "There is no token `Yo`, but the label does not need one. It takes the whole token "
            "`York`.",
            value=[],
        ),
    ],
    lambda: windows_that_keep([LOG.index("to New"), LOG.index("rk City")], overlap=2),
    near_the_cut(),
)

NO_OVERLAP = kit.Question(
    "no-overlap",
    "A window still holds 9 tokens, but now the overlap is 0. What happens "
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
    lambda: windows_that_keep(CITY, overlap=0),
    first_nine(),
)

QUESTIONS = [PART_OF_A_WORD, NO_OVERLAP]
