"""Lesson 10: where a chunk came from, when the splitter gave only its text."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FURTHER, WRITE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES, SEARCH_BY_HAND
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, FURTHER],
    explorers=[EXPLORER, FIRST, BY_HAND, SEARCH_BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
