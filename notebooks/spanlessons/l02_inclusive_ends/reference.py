"""Lesson 02: the right results, and what the exercises and their mistakes share."""

from typing import Any, TypeAlias

Spans: TypeAlias = list[list[Any]]

NOTE = "Take 120mg"


def oracle(given: Spans) -> Spans:
    """List the indexes that a span covers, and read off the first and the last."""
    covered = [(range(start, end), label) for start, end, label in given]
    return [[indexes[0], indexes[-1], label] for indexes, label in covered if indexes]


def unchanged(given: Spans) -> Spans:
    return [[start, end, label] for start, end, label in given]


def minus_one(given: Spans) -> Spans:
    return [[start, end - 1, label] for start, end, label in given]
