"""Lesson 03: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .exercises import measure_the_gap
from .reference import MESSAGE, TOKENS, in_the_gaps, tokenize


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
            kit.Divider(),
        ],
        "The tokens of the message, with their boundaries and offsets.",
    ),
)

MESSAGES = {
    "gaps of 1": "I go up to Oslo",
    "gaps of 2": "Fly  to  Oslo",
    "no gaps": "Rome/Oslo",
}


def still_wrong() -> list[str]:
    def guess(text: str) -> int:
        return measure_the_gap(tokenize(text), len(tokenize(text)) - 1)

    return [name for name, text in MESSAGES.items() if guess(text) != text.index("Oslo")]


THREE_WIDTHS = kit.Question(
    "three-widths",
    "The colleague's function measures the first gap, and adds that width after each token. For "
    "which message does it give the wrong start for “Oslo”?",
    [
        kit.Option(
            "The message with gaps of 1",
            "The lengths add up to 7, and four gaps of 1 make 11. “Oslo” does start at 11.",
            value=["gaps of 1"],
        ),
        kit.Option(
            "The message with gaps of 2",
            "The function measures a gap of 2. The lengths add up to 5, and two gaps make 9. "
            "“Oslo” does start at 9.",
            value=["gaps of 2"],
        ),
        kit.Option(
            "The message with no gaps",
            "The function measures a gap of 0. The lengths add up to 5, where “Oslo” starts.",
            value=["no gaps"],
        ),
        kit.Option(
            "None of them",
            "The function measures gaps of 1, 2 and 0, and is right each time. But these messages "
            "have something in common. Look at the gaps within one row.",
            value=[],
        ),
    ],
    still_wrong,
    picture=kit.Picture(
        [
            kit.Ticks("offsets", kit.numbers(0, 15)),
            *(drawn(name, text) for name, text in MESSAGES.items()),
            kit.Divider(),
        ],
        "The tokens of three messages: " + ", ".join(map(repr, MESSAGES.values())),
    ),
)

QUESTIONS = [TWO_WORDS, THREE_WIDTHS]
