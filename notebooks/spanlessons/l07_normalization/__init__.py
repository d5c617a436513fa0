"""Lesson 07: a match in a cleaned copy, traced back to the source."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FORM_BREAK, FURTHER, WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, FORM_BREAK, BOUND, FURTHER],
    explorers=[EXPLORER, FIRST],
)
