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
    "Suppose that a system's numbers are 1 too high. Perhaps it counts from 1. Or perhaps it "
    "adds one character in front of every text. How can you find the right theory?",
    [
        kit.Option(
            "Try a short, plain text",
            "Both theories predict +1.",
            value=["one "],
        ),
        kit.Option(
            "Try a text with an emoji",
            "Neither theory says anything about emoji. Both still predict +1.",
            value=["😀"],
        ),
        kit.Option(
            "Try a very long text",
            "Length makes a drift grow, but these are both shifts. The character is added once.",
            value=["one two " * 100],
        ),
        kit.Option(
            "No experiment can tell you",
            "Both theories predict +1 for every selection. Only the system's code can tell you "
            "which is right. You can still repair the spans, because one repair fits both.",
            value=[],
        ),
    ],
    texts_that_separate,
)

QUESTIONS = [WHICH_EXPERIMENT, SAME_NUMBERS]
