"""Lesson 04: the right results, and what the exercises and their mistakes share."""

from collections.abc import Callable
from typing import TypeAlias

Chunks: TypeAlias = list[list[int]]
Piece: TypeAlias = list[int] | None

SOURCE = "FAQ: Sail at six from Pier B"
CHUNKS, CITATION = [[5, 17], [13, 28]], [1, 9, 15]
# One of the team's tests, which are the exercise's fixtures.
TEST_SOURCE = "#Gate two"
TEST_CHUNKS, TEST_CITATION = [[1, 6], [4, 9]], [1, 2, 5]


def oracle(chunks: Chunks, citation: list[int]) -> Piece:
    """Really stitch, from characters tagged with their chunk and offset, and look."""
    stitched: dict[int, tuple[int, int]] = {}
    for index, (start, end) in enumerate(chunks):
        for offset, position in enumerate(range(start, end)):
            stitched.setdefault(position, (index, offset))
    index, start, end = citation
    tags = enumerate(stitched.values())
    places = [place for place, tag in tags if tag[0] == index and start <= tag[1] < end]
    return [places[0], places[-1] + 1] if places else None


def copy_offsets(_chunks: Chunks, citation: list[int]) -> Piece:
    return citation[1:]


def slip(origin: int | None = None, clip: str = "furthest") -> Callable[..., Piece]:
    """An answer that subtracts a fixed ``origin``, or clips at the wrong place."""

    def stitch(chunks: Chunks, citation: list[int]) -> Piece:
        if not chunks:
            return None
        index, start, end = citation
        ends = [chunks[0][0]] + [chunk[1] for chunk in chunks[:index]]
        covered = {"furthest": max(ends), "previous": ends[-1], "nowhere": ends[0]}[clip]
        start, end = max(chunks[index][0] + start, covered), chunks[index][0] + end
        zero = chunks[0][0] if origin is None else origin
        return [start - zero, end - zero] if start < end else None

    return stitch
