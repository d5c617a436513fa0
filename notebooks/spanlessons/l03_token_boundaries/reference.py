"""Lesson 03: the right results, and what the exercises and their mistakes share."""

from functools import lru_cache
from typing import TypeAlias

from spanlib.course import kit

Tokens: TypeAlias = list[list[int]]

MESSAGE = "We fly to Oslo at six"
TWO_SPACES = "We  fly  to  Oslo  at  six"
TOKENS = [[0, 2], [3, 6], [7, 9], [10, 14], [15, 17], [18, 21]]


@lru_cache(maxsize=4)  # a drag asks again for the same text
def tokenize(text: str) -> Tokens:
    return [list(word) for word in kit.words.split(text)]


def boundaries(tokens: Tokens) -> dict[int, int]:
    """Walk along the edges from left to right, and number the places where a token opens."""
    opens = {start for start, _ in tokens}
    edges = sorted({edge for token in tokens for edge in token}) or [0]
    return dict(enumerate([edge for edge in edges if edge in opens] + edges[-1:]))


def oracle(tokens: Tokens, i: int) -> int:
    return boundaries(tokens).get(i, -1)


def in_the_gaps(tokens: Tokens) -> dict[int, float]:
    """Each boundary's column in a picture: the middle of its gap."""
    return {i: (previous_end(tokens, i) + at) / 2 for i, at in boundaries(tokens).items()}


def add_widths(tokens: Tokens, i: int) -> int:
    if not 0 <= i <= len(tokens):
        return -1
    return sum(end - start for start, end in tokens[:i])


def previous_end(tokens: Tokens, i: int) -> int:
    if not 0 <= i <= len(tokens):
        return -1
    if i == 0:
        return tokens[0][0] if tokens else 0
    return tokens[i - 1][1]
