"""Lesson 04: a citation in one chunk, moved into the stitched text."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FOOL, WRITE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, FOOL],
    explorers=[EXPLORER, FIRST, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
