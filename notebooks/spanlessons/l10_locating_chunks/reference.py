"""Lesson 10: the right results, and what the exercises and their mistakes share."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import spanlib
from spanlib.course import kit

Answer: TypeAlias = Callable[[str, list[int], str], list[int]]

MENU = "Soup:\nNo nuts.\n\nCake:\nNo nuts."
TEAS = "tea\ntea\ntea\ntea\ntea"
TEA_STARTS = [0, 4, 8, 12, 16]
TEA_CHUNKS = ["tea\ntea", "tea\ntea", "tea"]


def next_starts_oracle(source: str, previous_span: list[int], chunk: str) -> list[int]:
    """Lay the chunk on the source at each position in turn, and look at what is left bare."""
    starts: list[int] = []
    bare = ""
    for position, char in enumerate(source):
        fits = source[position : position + len(chunk)] == chunk
        if fits and position >= previous_span[0] and not bare:
            starts.append(position)
        if position >= previous_span[1] and not char.isspace():
            bare += char
    return starts


def find_from(edge: int | None) -> Answer:
    """An answer that calls ``find`` once: from the top, or from one edge of the previous span."""

    def answer(source: str, previous_span: list[int], chunk: str) -> list[int]:
        at = source.find(chunk, 0 if edge is None else previous_span[edge])
        return [at] if at >= 0 else []

    return answer


Starts: TypeAlias = list[list[int]]
MOST_WAYS = 50  # to place the first few chunks, so that an answer can afford to list them


@lru_cache(maxsize=8)
def placements(source: str, chunks: tuple[str, ...]) -> list[tuple[int, ...]]:
    """Rub each chunk out of the source, whose bare characters are the bits of one number."""
    ink = sum(1 << at for at, char in enumerate(source) if not char.isspace())
    ways: dict[tuple[int, ...], int] = {(): ink}
    for chunk in chunks:
        copies, rubber = list(kit.find_all(source, chunk)), (1 << len(chunk)) - 1
        ways = {
            (*starts, at): bare & ~(rubber << at)
            for starts, bare in ways.items()
            for at in copies
            if (at,) >= starts[-1:] and not bare & ((1 << at) - 1)
        }
        if len(ways) > MOST_WAYS:
            raise spanlib.SpanError(f"The first chunks can be placed in over {MOST_WAYS} ways.")
    return [starts for starts, bare in ways.items() if not bare]


def locate_oracle(source: str, chunks: list[str]) -> Starts:
    valid = placements(source, tuple(chunks))
    return [sorted({starts[n] for starts in valid}) for n in range(len(chunks))]
