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
        [
            kit.Ticks("boundaries", in_the_gaps(TOKENS), strong=(1, 3)),
            drawn("tokens", MESSAGE),
            kit.Ticks("offsets", kit.numbers(0, len(MESSAGE))),
        ],
        "The tokens of the message, with their boundaries and offsets.",
    ),
)

MESSAGES = ["We fly to Oslo", "I go up to Oslo", "Rome/Oslo"]


def still_wrong() -> list[str]:
    def guess(text: str) -> int:
        before = len(tokenize(text)) - 1
        return add_widths(tokenize(text), before) + before

    return [text for text in MESSAGES if guess(text) != text.index("Oslo")]


ONE_SPACE = kit.Question(
    "one-space-each",
    "To find where “Oslo” starts, the author adds the lengths of the earlier tokens, plus 1 after "
    "each token. For which message is the result wrong?",
    [
        kit.Option(
            "`We fly to Oslo`",
            "The lengths add up to 7, and three spaces make 10. That is right.",
            value=MESSAGES[:1],
        ),
        kit.Option(
            "`I go up to Oslo`",
            "This message has more tokens, but one space follows each of them. The result, 11, "
            "is right.",
            value=MESSAGES[1:2],
        ),
        kit.Option(
            "`Rome/Oslo`",
            "These tokens touch, so there are no gaps. The author adds two spaces that do not "
            "exist, and gets 7 instead of 5.",
            value=MESSAGES[2:],
        ),
        kit.Option(
            "None of them", "Look at the picture. Does a space follow every token?", value=[]
        ),
    ],
    still_wrong,
    picture=kit.Picture(
        [*(drawn("tokens", text) for text in MESSAGES), kit.Ticks("offsets", kit.numbers(0, 15))],
        "The tokens of the three messages.",
    ),
)

QUESTIONS = [TWO_WORDS, ONE_SPACE]
