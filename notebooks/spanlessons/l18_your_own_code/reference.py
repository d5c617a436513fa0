"""Lesson 18: the right results, and what the exercises and their mistakes share."""

import textwrap
from typing import TypeAlias

Excerpt: TypeAlias = list[str]  # before, marked, after


# Write it: the predicate


def oracle(text: str, start: int, end: int, excerpt: Excerpt) -> bool:
    """Give each character of the excerpt the position that it claims, and look that one up."""
    before, marked, _ = excerpt
    source = dict(enumerate(text))
    claims = enumerate("".join(excerpt), start - len(before))
    return len(marked) == end - start and all(source.get(at) == char for at, char in claims)


# Go further: a span carried through textwrap.indent

PREFIX = "> "
STAND_IN = "\ud800"  # half a surrogate pair, which no text of the domain holds


def quoted_oracle(text: str, start: int, end: int) -> list[int]:
    """Let the real function indent with a prefix that can be told from the text."""
    indented = textwrap.indent(text, STAND_IN * len(PREFIX))
    places = [at for at, char in enumerate(indented) if char != STAND_IN]
    return [places[start], places[end - 1] + 1]
