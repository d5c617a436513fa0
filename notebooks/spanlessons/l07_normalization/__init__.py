"""Lesson 07: from a match in a cleaned copy back to the source."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FORM_BREAK, FURTHER, WRITE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, FORM_BREAK, FURTHER],
    explorers=[EXPLORER, FIRST, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
