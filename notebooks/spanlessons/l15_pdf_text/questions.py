"""Lesson 15: the questions that `course.ask` shows."""

from collections.abc import Callable

import spanlib
from spanlib.course import kit

from .figures import POSITIONS, lookup_rows
from .reference import NOTICE

WHICH_SPAN = kit.Question(
    "span-across-a-break",
    "The yellow characters are at 4 to 10 in the cleaned text. Which span of the source has "
    "exactly those characters?",
    [
        kit.Option(
            "4 to 10",
            "Those are the offsets in the cleaned text. The source has a word break before `ers`, "
            "so the letters are further to the right.",
            value=(4, 10),
        ),
        kit.Option(
            "6 to 11",
            "The last letter, `e`, has position 11. But a span ends after its last character, so "
            "this span does not include the `e`.",
            value=(6, 11),
        ),
        kit.Option(
            "6 to 12",
            "The first letter has position 6, and the last has position 11. Add 1 for the end. "
            "In Python, the span is `positions[start]` to `positions[end - 1] + 1`.",
            value=(6, 12),
        ),
        kit.Option(
            "6 to 14",
            "14 is `positions[end]`, the position of the next letter. That span includes the "
            "word break after `re`. At the end of the text there is no next letter, and "
            "`positions[end]` raises an `IndexError`.",
            value=(6, 14),
        ),
    ],
    lambda: tuple(spanlib.normalize(NOTICE, "hyphens").to_source(4, 10)),
    picture=kit.Picture(
        lookup_rows(14, [(4, 10, "mark")]),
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
    "Which rule would always give the word that the author wrote?",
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
            "same, so no program can know which word was meant. Search in the cleaned text, "
            "but show people the page.",
            value=[],
        ),
    ],
    rules_that_never_fail,
)

QUESTIONS = [WHICH_SPAN, WHOSE_HYPHEN]
