"""Lesson 10: where a chunk came from, when the splitter gave only its text."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FURTHER, WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(__name__, exercises=[WRITE, BREAK, BOUND, FURTHER], explorers=[EXPLORER, FIRST])
