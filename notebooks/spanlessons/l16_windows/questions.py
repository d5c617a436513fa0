"""Lesson 16: the questions that `course.ask` shows."""

import re

from spanlib.course import kit

from .figures import frame, log_pieces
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


def apart() -> kit.Picture:
    pieces, city = log_pieces()
    rows = [frame(n, pieces, part, city) for n, part in enumerate(kit.cuts(len(pieces), 9, 0))]
    return kit.Picture(rows, "Window 0 ends with New, and window 1 begins with York City.")


def words_of_ranges(overlap: int) -> list[str]:
    windows = cut(in_text(log_offsets()), room=9, stride=overlap)
    pairs = zip(windows, ranges_oracle(windows, CITY), strict=True)
    return [LOG[w[found[0]][1] : w[found[1] - 1][2]] for w, found in pairs if found]


PART_OF_A_WORD = kit.Question(
    "part-of-a-word",
    "Someone selects carelessly, and the label is “to New Yo”. Which windows keep this label? "
    "(␣ is a space.)",
    [
        kit.Option(
            "Both windows",
            "Both have `to` and `New`. But the label covers a part of `York`, so that is "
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
    "The overlap is 0. You call `token_ranges` for “New York City”, and "
    "check the words of each range. What does the check find?",
    [
        kit.Option(
            "One wrong answer: `New`",
            "That was our first bug. `token_ranges` gives `None` to a window with only a part.",
            value=["New"],
        ),
        kit.Option(
            "Two wrong answers: `New` and `York City`",
            "Each window has only a part of the label, so neither window gets a range.",
            value=["New", "York City"],
        ),
        kit.Option(
            "No wrong answers",
            "Both windows get `None`, so there are no words to check. The label is lost, and "
            "nothing warns you. You need a separate test for lost labels.",
            value=[],
        ),
    ],
    lambda: words_of_ranges(overlap=0),
    apart(),
)

QUESTIONS = [PART_OF_A_WORD, NO_OVERLAP]
