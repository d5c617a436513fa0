"""Lesson 09: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import offsets, token_row
from .reference import (
    BERT,
    GPT2,
    JAPANESE,
    OPENING,
    TOKYO,
    shares,
    stop_at_the_end,
    token_range_oracle,
    touching,
)


def labels_that_break() -> list[list[int]]:
    tokens = offsets(BERT, OPENING)
    labels = [[9, 12], [9, 14], [9, 18]]
    return [span for span in labels if touching(tokens, span) != token_range_oracle(tokens, span)]


WITH_BERT = kit.Question(
    "touching-with-bert",
    "Can the bug happen with BERT too? For which label does the script take a wrong token?",
    [
        kit.Option(
            "`Osl`, 9 to 12",
            "This label shares three characters with the token `Oslo`, and touches no other "
            "token. So the script is correct.",
            value=[[9, 12]],
        ),
        kit.Option(
            "`Oslo␣`, 9 to 14",
            "The label crosses the gap, and ends where `last` starts. The script takes `last`, "
            "which shares no character with the label.",
            value=[[9, 14]],
        ),
        kit.Option(
            "`Oslo␣last`, 9 to 18",
            "The script takes `Oslo` and `last`, and both are in the label. A gap keeps `May` "
            "one character away.",
            value=[[9, 18]],
        ),
        kit.Option(
            "None of them",
            "A gap helps only while the label stays out of it. A person may select a space too.",
            value=[],
        ),
    ],
    labels_that_break,
    kit.Picture(
        [
            kit.Text("text", OPENING),
            token_row("BERT", OPENING, offsets(BERT, OPENING)),
            kit.Bars("label A", [kit.Bar(9, 12, "9 to 12", "mark")]),
            kit.Bars("label B", [kit.Bar(9, 14, "9 to 14", "mark")]),
            kit.Bars("label C", [kit.Bar(9, 18, "9 to 18", "mark")]),
        ],
        "BERT's tokens are the five words, with a gap at each space.",
    ),
)


def checks_that_fail() -> list[str]:
    tokens = offsets(GPT2, JAPANESE)
    first, stop = stop_at_the_end(tokens, TOKYO) or (0, 0)
    inside, outside = tokens[first:stop], tokens[:first] + tokens[stop:]
    passed = {
        "highlight": inside[0][0] <= TOKYO[0] and TOKYO[1] <= inside[-1][1],
        "inside": all(shares(*token, *TOKYO) for token in inside),
        "outside": not any(shares(*token, *TOKYO) for token in outside),
    }
    return [name for name, ok in passed.items() if not ok]


WHICH_CHECK = kit.Question(
    "check-the-shortcut",
    "The shortcut takes four of the five tokens of 東京. Which of these checks would find the "
    "mistake?",
    [
        kit.Option(
            "The highlight covers the whole label",
            "The span of token 5 covers all of 京, even without token 6. So this check finds "
            "nothing wrong.",
            value=["highlight"],
        ),
        kit.Option(
            "Each token that we took shares a character with the label",
            "All four tokens belong to 東京. This check finds an extra token, such as `␣last`, but "
            "it cannot find a missing token.",
            value=["inside"],
        ),
        kit.Option(
            "Each token that we skipped is outside the label",
            "Token 6 shares 京 with the label, but is outside the range. Our check with `#` finds "
            "this too: five pieces contain a `#`, and the shortcut selects only four.",
            value=["outside"],
        ),
    ],
    checks_that_fail,
)

QUESTIONS = [WITH_BERT, WHICH_CHECK]
