"""Lesson 04: a citation in one chunk, carried into the stitched output."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FOOL, WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, FOOL, BOUND],
    explorers=[EXPLORER, FIRST],
)
