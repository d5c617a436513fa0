"""Lesson 00: an offset is a place between two characters."""

from spanlib.course import kit

from .exercises import WRITE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE],
    explorers=[EXPLORER, FIRST, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
