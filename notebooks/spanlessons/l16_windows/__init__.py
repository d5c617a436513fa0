"""Lesson 16: labels into a model's overlapping windows, and its tags back out of them."""

from spanlib.course import kit

from .exercises import BOUND, BREAK, FURTHER, WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(__name__, exercises=[WRITE, BREAK, BOUND, FURTHER], explorers=[EXPLORER, FIRST])
