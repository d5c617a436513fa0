"""Lesson 15: mend the words that a PDF breaks, and keep the way back to its pages."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FOOL, FURTHER, WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(
    __name__, exercises=[WRITE, BREAK, FOOL, BOUND, FURTHER], explorers=[EXPLORER, FIRST]
)
