"""Lesson 00: positions lie between characters."""

from spanlib.course import kit

from .exercises import WRITE
from .explorers import EXPLORER, FIRST

LESSON = kit.Lesson(__name__, exercises=[WRITE], explorers=[EXPLORER, FIRST])
