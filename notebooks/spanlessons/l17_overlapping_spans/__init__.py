"""Lesson 17: detections that overlap, merged before they are replaced."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FOOL, FURTHER, WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, FOOL, BOUND, FURTHER],
    explorers=[EXPLORER, FIRST],
)
