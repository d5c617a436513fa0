"""Lesson 03: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .reference import MESSAGE, TOKENS, add_widths, in_the_gaps, tokenize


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

ROUTE = "Rome,Oslo"


def one_for_each_gap(text: str, i: int) -> int:
    return add_widths(tokenize(text), i) + i


NO_SPACES = kit.Question(
    "no-spaces",
    "A third customer types no spaces. The colleague still adds 1 after each token. "
    "Where does the colleague's highlight for “Oslo” start?",
    [
        kit.Option(
            "At 5, on the “O”",
            "That is where it should start. These tokens touch, so both gaps are 0 wide. But the "
            "colleague adds 1 for each of them.",
            value=5,
        ),
        kit.Option(
            "At 6, on the “s”",
            "The comma is a token too. So the sum adds 1 after “Rome”, and 1 more after the comma.",
            value=6,
        ),
        kit.Option(
            "At 7, on the “l”",
            "These tokens touch, so both gaps are 0 wide. But the colleague counts 4 for “Rome”, "
            "1 for the comma, and 1 for each gap. The customer sees only “lo” highlighted.",
            value=7,
        ),
    ],
    lambda: one_for_each_gap(ROUTE, 2),
    picture=kit.Picture(
        [
            drawn("tokens", ROUTE),
            kit.Text("text", ROUTE),
            kit.Ticks("offsets", kit.numbers(0, len(ROUTE))),
        ],
        "Rome,Oslo has three tokens that touch: Rome, the comma and Oslo.",
    ),
)

QUESTIONS = [TWO_WORDS, NO_SPACES]
