"""Lesson 06: from a line and a column, as LSP counts them, to a Python offset."""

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
