"""Lesson 15: join the words that a PDF breaks, and find a match on the page again."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FOOL, FURTHER, WRITE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, FOOL, FURTHER],
    explorers=[EXPLORER, FIRST, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
