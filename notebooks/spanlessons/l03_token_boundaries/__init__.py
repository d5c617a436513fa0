"""Lesson 03: from a token's number to an offset, across gaps."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, WRITE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND],
    explorers=[EXPLORER, FIRST, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
