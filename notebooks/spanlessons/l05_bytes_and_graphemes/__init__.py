"""Lesson 05: from a UTF-8 offset to Python's, and the graphemes that neither unit sees."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FURTHER, WRITE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, FURTHER],
    explorers=[EXPLORER, FIRST, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
