"""Lesson 12: which ways of counting explain every span in a file."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, REPAIR, WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, REPAIR],
    explorers=[EXPLORER, FIRST],
)
