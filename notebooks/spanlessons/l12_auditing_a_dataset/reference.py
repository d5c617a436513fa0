"""Lesson 12: the right results, and what the exercises and their mistakes share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from spanlib.course import kit

Rows: TypeAlias = Sequence[Sequence[Any]]  # each is [text, start, end, quote]
Fits: TypeAlias = list[str] | None
CONVENTIONS = ["codepoint", "utf16", "utf8", "inclusive-end"]
POST = "😍😍😍😍😍😍 Paris in Paris!"
EXPORT: Rows = [
    ["Lima is warm", 0, 4, "Lima"],
    ["Rome at last", 0, 4, None],
    ["Café with Noor", 10, 14, "Noor"],
    ["🚲 Oslo by bike", 3, 7, "Oslo"],
    [POST, 13, 18, "Paris"],
]


def written(convention: str, text: str, start: int, end: int) -> list[int]:
    """The numbers that a producer with this convention stores for ``text[start:end]``."""
    if convention == "utf16":
        return [len(text[:edge].encode("utf-16-le")) // 2 for edge in (start, end)]
    if convention == "utf8":
        return [len(text[:edge].encode()) for edge in (start, end)]
    return [start, end - (convention == "inclusive-end")]


@lru_cache(maxsize=4096)  # the small files are made of the same few rows
def written_for(convention: str, text: str, start: int, end: int, quote: str) -> int | None:
    """Which copy of the quote this producer stores these numbers for, if any."""
    for at in kit.find_all(text, quote):
        if written(convention, text, at, at + len(quote)) == [start, end]:
            return at
    return None


def could_write(convention: str, text: str, start: int, end: int, quote: str) -> bool:
    return written_for(convention, text, start, end, quote) is not None


def nearest(text: str, start: int, end: int, quote: str) -> list[Any]:
    """The row with its span moved to the nearest copy of its quote, if there is one."""
    copies = [(abs(at - start), at, at + len(quote)) for at in kit.find_all(text, quote)]
    return [text, *min(copies, default=(0, start, end))[1:], quote]


def with_quotes(rows: Rows) -> Rows:
    return [row for row in rows if row[3] is not None]


def oracle(rows: Rows) -> Fits:
    """Never slice with the stored numbers: play each producer, and see if it writes them."""
    if not (rows := with_quotes(rows)):
        return None
    return [name for name in CONVENTIONS if all(could_write(name, *row) for row in rows)]


PLAIN, BIKE = ["To Lima", 3, 7, "Lima"], ["🚲 Oslo", 3, 7, "Oslo"]


def repaired(rows: Rows) -> list[list[int] | None]:
    """The oracle of the repair: which copies could the surviving producers have meant?"""
    texts = {row[0] for row in rows}
    survivors = {text: oracle([row for row in rows if row[0] == text]) for text in texts}
    found: list[list[int] | None] = []
    for row in rows:
        starts = {written_for(name, *row) for name in survivors[row[0]] or []}
        start = starts.pop() if len(starts) == 1 else None
        found.append(None if start is None else [start, start + len(row[3])])
    return found


TIE, TIE_BREAKER = ["😂😂 hahaha!", 5, 7, "ha"], ["😂😂 hahaha!", 11, 12, "!"]
HALF_TIED = [["ha😂😂 hahaha", 0, 2, "ha"], ["ha😂😂 hahaha", 7, 9, "ha"]]
