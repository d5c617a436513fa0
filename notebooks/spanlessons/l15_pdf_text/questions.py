"""Lesson 15: the questions that `course.ask` shows."""

from collections.abc import Callable

import spanlib
from spanlib.course import kit

from .figures import CLEANED, POSITIONS, cleaned_rows
from .reference import NOTICE

WHICH_SPAN = kit.Question(
    "span-across-a-break",
    "A search finds `Players` at 0 to 7 in the cleaned text. Which span of the source should "
    "the app highlight?",
    [
        kit.Option(
            "0 to 7",
            "That is the length in the cleaned text. In the source, the word has a break inside "
            "it, so 0 to 7 ends after the `e`.",
            value=(0, 7),
        ),
        kit.Option(
            "0 to 8",
            "The last letter, `s`, has position 8. But a span ends after its last character, so "
            "this one leaves the `s` out.",
            value=(0, 8),
        ),
        kit.Option(
            "0 to 9",
            "The first letter has position 0, and the last has position 8. The span ends just "
            "after that last letter. As in lesson 07, a span can be longer in the source.",
            value=(0, 9),
        ),
        kit.Option(
            "2 to 9",
            "The break is after the `P`, so it does not move the start. Look up the two ends "
            "separately.",
            value=(2, 9),
        ),
    ],
    lambda: tuple(spanlib.normalize(NOTICE, "hyphens").to_source(0, 7)),
    picture=kit.Picture(
        cleaned_rows(CLEANED[:14], POSITIONS[:14], [(0, 7, "mark")]),
        f"The positions begin with {POSITIONS[:14]}.",
    ),
)

DICTIONARY = {"players", "resign", "re-sign"}
RULES: dict[str, Callable[[str, str], str]] = {
    "keep": lambda left, right: f"{left}-{right}",
    "dictionary": lambda left, right: left + ("" if left + right in DICTIONARY else "-") + right,
    "after re": lambda left, right: left + ("-" if left == "re" else "") + right,
}


def rules_that_never_fail() -> list[str]:
    broken = {"players": ("play", "ers"), "resign": ("re", "sign"), "re-sign": ("re", "sign")}
    return [
        name
        for name, rule in RULES.items()
        if all(rule(*halves) == word for word, halves in broken.items())
    ]


WHOSE_HYPHEN = kit.Question(
    "whose-hyphen",
    "The club wrote `re-sign` (sign again), and cleaning made it `resign` (leave the club). "
    "Which rule gives the author's word in every PDF?",
    [
        kit.Option(
            "Keep the hyphen, and remove only the line feed",
            "That gives `re-sign`, but it also gives `Play-ers`.",
            value=["keep"],
        ),
        kit.Option(
            "Remove the hyphen only if the result is in a dictionary",
            "`resign` is in the dictionary, so this rule makes the same mistake.",
            value=["dictionary"],
        ),
        kit.Option(
            "Keep the hyphen after `re`",
            "Another club writes `resign`, and its line ends at the same place. This rule tells "
            "those players to sign again.",
            value=["after re"],
        ),
        kit.Option(
            "No rule can do that",
            "`resign` and `re-sign` are both printed as `re-` and `sign`. The two pages are the "
            "same, so no program can tell them apart. Search in the cleaned text, but show "
            "people the page.",
            value=[],
        ),
    ],
    rules_that_never_fail,
)

QUESTIONS = [WHICH_SPAN, WHOSE_HYPHEN]
