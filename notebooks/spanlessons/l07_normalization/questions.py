"""Lesson 07: the questions that `course.ask` shows."""

from spanlib.course import kit

from .mistakes import one_shift
from .reference import oracle


def match_of(source: str, words: str) -> tuple[int, int]:
    start = source.casefold().index(words)
    return start, start + len(words)


def rejected_by_reslicing(source: str = "Straße 5") -> list[str]:
    rejected = []
    for words in ("strasse", "stras", "5"):
        start, end = oracle(source, *match_of(source, words))
        if source[start:end].casefold() != words:
            rejected.append(words)
    return rejected


RESLICE = kit.Question(
    "reslice-after-folding",
    "The source is `Straße 5`. You slice it at the result, fold that piece, and compare it "
    "with the words that the search found. For which words does this test reject a right result?",
    [
        kit.Option(
            "`strasse`",
            "The result slices `Straße`. That is one character shorter, but it folds to "
            "`strasse`, so the test passes.",
            value=["strasse"],
        ),
        kit.Option(
            "`stras`",
            "The result must take the whole ß, so it slices `Straß`. That folds to `strass`, "
            "which has one s too many. We need another check.",
            value=["stras"],
        ),
        kit.Option(
            "`5`",
            "The offsets change from `[8, 9]` to `[7, 8]`. But the test compares only the "
            "characters, and both are `5`.",
            value=["5"],
        ),
        kit.Option(
            "It never rejects a right result",
            "One of these matches ends in the middle of `ss`. What does its result slice?",
            value=[],
        ),
    ],
    rejected_by_reslicing,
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

QUESTIONS = [RESLICE, SUBTRACT]
