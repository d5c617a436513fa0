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


def typo_minus_lie() -> int:
    typo, lie = (similarity(POLICY[:14], quote) for quote in ("Tents: 30 dais", "Tents: 90 days"))
    return (typo > lie) - (typo < lie)


BEST_SCORE = kit.Question(
    "highest-score",
    "The policy says `Tents: 30 days`. One quote has a typo, `Tents: 30 dais`. Another is false, "
    "`Tents: 90 days`. Which gets the higher score?",
    [
        kit.Option(
            "The quote with the typo",
            "It is closer in meaning, but the score knows nothing of meaning.",
            value=1,
        ),
        kit.Option(
            "The false quote",
            "Its words are spelled correctly, but the score knows nothing of words.",
            value=-1,
        ),
        kit.Option(
            "They get the same score",
            "Each shares 13 of its 14 characters with the policy, so both score 0.93.",
            value=0,
        ),
    ],
    typo_minus_lie,
)

QUESTIONS = [COUNT, BEST_SCORE]
