"""Lesson 11: the questions that `course.ask` shows."""

from spanlib.course import kit

from .reference import POLICY, every_match, similarity


def sources_that_mislead_count() -> list[str]:
    return [
        source
        for source in ("ha ha", "ha ha ha", "ha ha, ha ha", "Ha ha")
        if (source.count("ha ha") == 1) != (len(every_match(source, "ha ha", "", "")) == 1)
    ]


COUNT = kit.Question(
    "count-the-copies",
    'A colleague tests for “exactly one match” with `source.count("ha ha") == 1`. After each '
    "match, `count` goes on from the end of that match. For which source is the test wrong?",
    [
        kit.Option(
            "`ha ha`",
            "There is one match, and `count` gives 1. The test is right.",
            value=["ha ha"],
        ),
        kit.Option(
            "`ha ha ha`",
            "There are two matches, at 0 and at 3, and they overlap. `count` continues from the "
            "end of the first match, so it gives 1. The app would highlight an ambiguous quote.",
            value=["ha ha ha"],
        ),
        kit.Option(
            "`ha ha, ha ha`",
            "The quote is ambiguous, but the test sees that: `count` gives 2.",
            value=["ha ha, ha ha"],
        ),
        kit.Option(
            "`Ha ha`",
            "The capital H is another character, so there is no match. `count` agrees: it gives 0.",
            value=["Ha ha"],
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
