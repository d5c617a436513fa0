"""Lesson 13: carry a quote through every version of a text to the browser."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, CHECK, REPAIRS, WHOLE
from .explorers import EXPLORER, FIRST
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WHOLE, BREAK, BOUND, *REPAIRS, CHECK],
    explorers=[EXPLORER, FIRST, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
