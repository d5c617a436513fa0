"""Lesson 09: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .figures import offsets, token_row
from .reference import BERT, GPT2, OPENING, stop_at_the_end, token_range_oracle, touching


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
            "token. So the script is right.",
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
            kit.Ticks("offset", {edge: edge for edge in (0, 9, 12, 14, 18, 22)}),
            kit.Text("text", OPENING),
            token_row("BERT", OPENING, offsets(BERT, OPENING)),
            kit.Divider(),
        ],
        "BERT's tokens are the five words, with a gap at each space.",
    ),
)


def shortcuts_highlight() -> str:
    text = "Tea 🫖 time"
    tokens = offsets(GPT2, text)
    span = spanlib.tokens_to_span(tokens, stop_at_the_end(tokens, [4, 5]) or [0, 0])
    return span.of(text) if span else ""


HIGHLIGHT = kit.Question(
    "highlight-the-shortcut",
    "The shortcut takes only token 1, which has half of the teapot's bytes. You highlight the span "
    "of that token. What do you see?",
    [
        kit.Option(
            "Only the space",
            "Token 1 has the span 3 to 5. That is the space and the teapot.",
            value=" ",
        ),
        kit.Option(
            "The space, and the error sign \ufffd in place of the teapot",
            "Token 1 has two of the four bytes. But a highlight slices the text, and an offset "
            "cannot point inside a character.",
            value=" \ufffd",
        ),
        kit.Option(
            "The space and the whole teapot",
            "Token 1 covers 3 to 5, and so do all three tokens together. The wrong range and the "
            "right range give the same highlight.",
            value=" 🫖",
        ),
    ],
    shortcuts_highlight,
)

QUESTIONS = [WITH_BERT, HIGHLIGHT]
