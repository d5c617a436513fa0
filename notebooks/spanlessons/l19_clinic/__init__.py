"""Lesson 19: finding the cause of a bug that nobody has named."""

from spanlib.course import kit

from .cases import case
from .exercises import EXERCISES
from .explorers import FIRST, TWO_THEORIES
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=EXERCISES,
    explorers=[TWO_THEORIES, case(1).explorer, FIRST, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
    cases=case,
)
