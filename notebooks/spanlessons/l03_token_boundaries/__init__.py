"""Lesson 03: from a token index to a character position, across gaps."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(__name__, exercises=[WRITE, BREAK, BOUND], explorers=[EXPLORER, FIRST])
