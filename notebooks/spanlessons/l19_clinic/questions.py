"""Lesson 19: the questions that `course.ask` shows."""

from spanlib.course import kit

from .faults import FAULTS
from .reference import before_a_letter, system_of

SYSTEMS = {key: system_of(fault) for key, fault in FAULTS.items()}


def telling_texts() -> list[str]:
    texts = ["ñ", "éé", "€", "abc"]
    return [t for t in texts if SYSTEMS["utf8"].differs(SYSTEMS["nfd"], before_a_letter(t))]


WHICH_EXPERIMENT = kit.Question(
    "bytes-or-accents",
    "Theory 1: the system counts UTF-8 bytes. Theory 2: it counts a letter and its accent as two "
    "characters. For which text do the two theories predict different counts?",
    [
        kit.Option(
            "`ñ`",
            "It is two bytes, and it is also a letter with an accent. Both theories predict an "
            "error of +1, so you learn nothing.",
            value=["ñ"],
        ),
        kit.Option(
            "`éé`",
            "Both theories predict +2. More of the same character cannot separate them.",
            value=["éé"],
        ),
        kit.Option(
            "`€`",
            "It is three bytes, and it has no accent. One theory predicts +2, and the other "
            "predicts 0. Whatever the system stores, one theory is ruled out.",
            value=["€"],
        ),
        kit.Option(
            "`abc`",
            "Both theories predict no error on plain letters.",
            value=["abc"],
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
    "front of every text. Which experiment tells them apart?",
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
