"""Lesson 07: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import CLOCK
from .reference import match_of, oracle, origins


def with_the_end_looked_up(source: str = CLOCK) -> str:
    start, end = match_of(source, "gros")
    return source[origins(source)[start] : origins(source)[end]]


LOOK_UP = kit.Question(
    "look-up-the-end",
    "In the same example, another match is `gros`, at 0 to 4. A colleague takes a shortcut, and "
    "returns `[origins[0], origins[4]]`. Which part of `Große Uhr` does that span cover?",
    [
        kit.Option(
            "`Gro`",
            "`origins[4]` is 3, and the span `[0, 3]` ends before the ß. The shortcut loses a "
            "character. That is why we look up the last character, and then add 1.",
            value="Gro",
        ),
        kit.Option(
            "`Groß`",
            "That is the right result, but the shortcut gives `[0, 3]`. Remember lesson 02: the "
            "character at the end offset is outside the span.",
            value="Groß",
        ),
        kit.Option(
            "`Große`",
            "That span would end at 5. Look at the row of origins: `origins[4]` is 3.",
            value="Große",
        ),
    ],
    with_the_end_looked_up,
)


def to_subtract(ticket: str = "Große Straße 5, Marzipan. Gruß, Anna") -> int:
    start, end = match_of(ticket, "marzipan")
    return start - oracle(ticket, start, end)[0]


SUBTRACT = kit.Question(
    "subtract-the-growth",
    "A ticket says `Große Straße 5, Marzipan. Gruß, Anna`. A script finds `marzipan` in the "
    "copy. How much must it subtract from the offsets of the match?",
    [
        kit.Option(
            "1",
            "That was right for the first ticket, which had one ß. Each ß on the left of the "
            "password moves it one place.",
            value=1,
        ),
        kit.Option(
            "2",
            "The ticket has three ß, but only two are on the left of the password. The third "
            "moves only the text after it.",
            value=2,
        ),
        kit.Option(
            "3",
            "That is the difference in length, which counts every ß. Does the ß of `Gruß` move "
            "the password?",
            value=3,
        ),
    ],
    to_subtract,
)

QUESTIONS = [LOOK_UP, SUBTRACT]
