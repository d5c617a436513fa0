"""Lesson 07: the questions that `course.ask` shows."""

from spanlib.course import kit

from .mistakes import one_shift
from .reference import origins


def match_of(source: str, words: str) -> tuple[int, int]:
    start = source.casefold().index(words)
    return start, start + len(words)


def with_the_end_looked_up(source: str = "Weiße Rosen") -> str:
    start, end = match_of(source, "weis")
    return source[origins(source)[start] : origins(source)[end]]


LOOK_UP = kit.Question(
    "look-up-the-end",
    "In the same example, another match is `weis`, at 0 to 4. A colleague takes a shortcut, and "
    "returns `[origins[0], origins[4]]`. Which part of `Weiße Rosen` does that span cover?",
    [
        kit.Option(
            "`Wei`",
            "`origins[4]` is 3, and the span `[0, 3]` ends before the ß. The shortcut loses a "
            "character. That is why we look up the last character, and then add 1.",
            value="Wei",
        ),
        kit.Option(
            "`Weiß`",
            "That is the right result, but the shortcut gives `[0, 3]`. Remember lesson 02: the "
            "character at the end offset is outside the span.",
            value="Weiß",
        ),
        kit.Option(
            "`Weiße`",
            "That span would end at 5. Look at the row of origins: `origins[4]` is 3.",
            value="Weiße",
        ),
    ],
    with_the_end_looked_up,
)


def still_visible() -> list[str]:
    wrong = []
    for ticket in ("Große Straße, Marzipan", "STRASSE 5, Marzipan", "Marzipan, Straße 5"):
        start, end = one_shift(ticket, *match_of(ticket, "marzipan"))
        if ticket[start:end] != "Marzipan":
            wrong.append(ticket)
    return wrong


SUBTRACT = kit.Question(
    "subtract-the-growth",
    "A script subtracts `len(copy) - len(source)` from both offsets of the match. In which "
    "ticket does it fail to hide the password, Marzipan?",
    [
        kit.Option(
            "`Große Straße, Marzipan`",
            "The copy is 2 longer, and each ß comes before the password. Subtracting 2 is right.",
            value=["Große Straße, Marzipan"],
        ),
        kit.Option(
            "`STRASSE 5, Marzipan`",
            "Each of these capitals becomes one small letter. The script subtracts 0, which is "
            "right.",
            value=["STRASSE 5, Marzipan"],
        ),
        kit.Option(
            "`Marzipan, Straße 5`",
            "This ß comes after the password, so the password has not moved. The script still "
            "subtracts 1. Only the changes before an offset can move it.",
            value=["Marzipan, Straße 5"],
        ),
        kit.Option(
            "It hides the password in all three",
            "The difference in length counts every ß in the ticket. Does every ß move the "
            "password?",
            value=[],
        ),
    ],
    still_visible,
)

QUESTIONS = [LOOK_UP, SUBTRACT]
