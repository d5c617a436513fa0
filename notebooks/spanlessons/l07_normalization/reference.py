"""Lesson 07: the right results, and what the exercises and their mistakes share."""

import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import pairwise
from typing import Any

from spanlib.course import kit


def origins(source: str) -> list[int]:
    return [index for index, char in enumerate(source) for _ in char.casefold()]


def oracle(source: str, start: int, end: int) -> list[int]:
    """Search the source's positions for those that fold to just outside the match."""

    def folded(position: int) -> int:
        return len(source[:position].casefold())

    positions = range(len(source) + 1)
    return [bisect_right(positions, start, key=folded) - 1, bisect_left(positions, end, key=folded)]


def match_of(source: str, words: str) -> tuple[int, int]:
    start = source.casefold().index(words)
    return start, start + len(words)


def one_shift(source: str, start: int, end: int) -> list[int]:
    growth = len(source.casefold()) - len(source)
    return [start - growth, end - growth]


def growth_so_far(source: str, start: int, end: int) -> list[int]:
    def back(offset: int) -> int:
        before = source[:offset]
        return offset - (len(before.casefold()) - len(before))

    return [back(start), back(end - 1) + 1]


Notes = list[list[Any]]  # [char, start, end] for each cleaned character


@lru_cache(maxsize=4)
def cuts(source: str) -> list[int]:
    """Judge each position alone: no piece ends before a mark, or inside white space."""
    marks = set(filter(kit.is_mark, set(source)))
    inside = range(1, len(source))
    kept = [n for n in inside if source[n] not in marks and not source[n - 1 : n + 1].isspace()]
    return [0, *kept, len(source)]


def noted(source: str, edges: list[int], form: Any = "NFC") -> Notes:
    return [
        [char, start, end]
        for start, end in pairwise(edges)
        for char in (
            " " if source[start:end].isspace() else unicodedata.normalize(form, source[start:end])
        )
    ]


def map_oracle(source: str) -> Notes:
    return noted(source, cuts(source))
