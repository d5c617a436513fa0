"""Lesson 16: labels into a model's overlapping windows, and its tags back out of them."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FURTHER, WRITE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES, READ_BACK_BY_HAND
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, FURTHER],
    explorers=[EXPLORER, FIRST, BY_HAND, READ_BACK_BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
