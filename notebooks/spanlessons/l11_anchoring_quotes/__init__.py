"""Lesson 11: from a quote and its context to every passage that matches."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FURTHER, WRITE
from .explorers import EXPLORER, FIRST, MINIMUM
from .figures import BY_HAND, DIFFERENCES_BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, FURTHER],
    explorers=[EXPLORER, FIRST, MINIMUM, BY_HAND, DIFFERENCES_BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
