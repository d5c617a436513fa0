"""Lesson 11: the questions that `course.ask` shows."""

from spanlib.course import kit

from .reference import POLICY, every_match, similarity


def sources_that_mislead_count() -> list[str]:
    return [
        source
        for source in ("no no", "no no no", "no no, no no", "No no")
        if (source.count("no no") == 1) != (len(every_match(source, "no no", "", "")) == 1)
    ]


COUNT = kit.Question(
    "count-the-copies",
    "A colleague tests for “exactly one match” with `source.count(quote) == 1`. The quote is "
    "`no no`. Which source is a counterexample?",
    [
        kit.Option(
            "`no no`",
            "There is one match, and `count` gives 1. A counterexample is an input on which the "
            "test is wrong.",
            value=["no no"],
        ),
        kit.Option(
            "`no no no`",
            "There are two matches, at 0 and at 3, and they overlap. `count` continues from the "
            "end of the first match, so it gives 1. The app would highlight an ambiguous quote.",
            value=["no no no"],
        ),
        kit.Option(
            "`no no, no no`",
            "The quote is ambiguous, but the test sees that: `count` gives 2.",
            value=["no no, no no"],
        ),
        kit.Option(
            "`No no`",
            "The capital N is another character, so there is no match. `count` agrees: it gives 0.",
            value=["No no"],
        ),
    ],
    sources_that_mislead_count,
)

QUOTES = ["Tents: thirty days", "tents - 30 days", "Tents: 90 days"]

BEST_SCORE = kit.Question(
    "highest-score",
    "The policy says `Tents: 30 days`. Which of these quotes gets the highest score?",
    [
        kit.Option(
            "`Tents: thirty days`",
            "It means the same, but the score knows nothing of meaning. Six of its characters are "
            "new, so it gets 0.75, the lowest of the three.",
            value=QUOTES[0],
        ),
        kit.Option(
            "`tents - 30 days`",
            "The changes are harmless, but three of its characters are new. It gets 0.83.",
            value=QUOTES[1],
        ),
        kit.Option(
            "`Tents: 90 days`",
            "Only one character differs, so it gets 0.93. It is also the only false quote here.",
            value=QUOTES[2],
        ),
    ],
    lambda: max(QUOTES, key=lambda quote: similarity(POLICY[:14], quote)),
)

QUESTIONS = [COUNT, BEST_SCORE]
