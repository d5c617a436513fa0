"""Lesson 19: the questions that `course.ask` shows."""

from spanlib.course import kit

from .explorers import by_accents, by_alphabet
from .faults import FAULTS
from .reference import before_a_letter, system_of

SYSTEMS = {key: system_of(fault) for key, fault in FAULTS.items()}


def telling_texts() -> list[str]:
    return [text for text in ["ö", "éé", "ß", "😀"] if by_alphabet(text) != by_accents(text)]


WHICH_EXPERIMENT = kit.Question(
    "letters-or-accents",
    "The alphabet theory: every letter outside the English alphabet gives +1. The accent theory: "
    "only a letter with an accent gives +1. Which experiment can show that one theory is wrong?",
    [
        kit.Option(
            "Try the German letter `ö`",
            "It is not an English letter, and it has an accent. Both theories predict +1.",
            value=["ö"],
        ),
        kit.Option(
            "Try two letters, `éé`",
            "Both theories predict +2. More of the same letter cannot separate them.",
            value=["éé"],
        ),
        kit.Option(
            "Try the German letter `ß`",
            "It is not an English letter, so the alphabet theory predicts +1. It has no accent, "
            "so the accent theory predicts 0. They cannot both be right.",
            value=["ß"],
        ),
        kit.Option(
            "Try the emoji `😀`",
            "It gave an error in lesson 01. But it is not a letter, so both theories predict 0.",
            value=["😀"],
        ),
    ],
    telling_texts,
)


def texts_that_separate() -> list[str]:
    def after_a_mark(text: str) -> int:
        return f"\ufeff{text}x".index("x")

    texts = ["one ", "😀", "one two " * 100]
    from_one = SYSTEMS["from-one"]
    return [t for t in texts if from_one.stored(*before_a_letter(t))[0] != after_a_mark(t)]


SAME_NUMBERS = kit.Question(
    "same-numbers",
    "One system counts from 1. Another counts from 0, but first puts one invisible character in "
    "front of every text. Which experiment shows the difference?",
    [
        kit.Option(
            "A short, plain text",
            "Both systems store numbers that are 1 too high.",
            value=["one "],
        ),
        kit.Option(
            "A text with an emoji",
            "Neither system treats an emoji specially. Both are still 1 too high.",
            value=["😀"],
        ),
        kit.Option(
            "A very long text",
            "Length makes a drift grow, but these are both shifts. The character is added once.",
            value=["one two " * 100],
        ),
        kit.Option(
            "No experiment does",
            "They store the same numbers for every selection. Only their code can tell you which "
            "one you have. You can still repair the spans, because one repair fits both.",
            value=[],
        ),
    ],
    texts_that_separate,
)

QUESTIONS = [WHICH_EXPERIMENT, SAME_NUMBERS]
