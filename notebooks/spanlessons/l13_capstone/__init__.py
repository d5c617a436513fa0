"""Lesson 13: a citation pipeline with five planted bugs."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, CHECK, REPAIRS, WHOLE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(
    __name__,
    exercises=[*REPAIRS, CHECK, BREAK, WHOLE, BOUND],
    explorers=[EXPLORER, FIRST],
)
