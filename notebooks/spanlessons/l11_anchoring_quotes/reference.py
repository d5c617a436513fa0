"""Lesson 11: the right results, and what the exercises and their mistakes share."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, TypeAlias

import spanlib
from spanlib.course import kit

Spans: TypeAlias = list[list[int]]


def matches_oracle(source: str, quote: str, prefix: str, suffix: str) -> Spans:
    """No search: begin with every position, and let each character strike some of them out."""
    characters = dict(enumerate(source))
    starts = list(characters) if quote else []
    for distance, character in enumerate(prefix + quote + suffix, start=-len(prefix)):
        starts = [start for start in starts if characters.get(start + distance) == character]
    return [[start, start + len(quote)] for start in starts]


def searching(starts: Callable[[str, str], Any]) -> Callable[..., Spans]:
    """An answer that looks for the joined text with ``starts(source, joined)``."""

    def answer(source: str, quote: str, prefix: str, suffix: str) -> Spans:
        found = starts(source, prefix + quote + suffix) if quote else []
        return [[at + len(prefix), at + len(prefix + quote)] for at in found]

    return answer


every_match = searching(kit.find_all)
first_match = searching(lambda source, joined: list(kit.find_all(source, joined))[:1])


SIGN = "May: closed. July: closed."
POLICY = "Tents: 30 days. Boots: no."
LONGER = "Tents: 30 days. Maps: 30 days. Boots: no."


def similarity(passage: str, quote: str) -> float:
    return SequenceMatcher(None, passage, quote).ratio()


Words: TypeAlias = Sequence[str]
Pairs: TypeAlias = list[tuple[int, int]]  # a word's number in the passage, and in the quote
Differences: TypeAlias = list[list[Any]]


def most_shared(ours: Words, theirs: Words) -> list[list[int]]:
    """``table[i][j]`` is the length of the longest common subsequence of the first i and j."""
    table = [[0] * (len(theirs) + 1)]
    for word in ours:
        above, row = table[-1], [0]
        for j, other in enumerate(theirs):
            row.append(above[j] + 1 if word == other else max(above[j + 1], row[j]))
        table.append(row)
    return table


@lru_cache(maxsize=16)
def paired(ours: tuple[str, ...], theirs: tuple[str, ...]) -> Pairs:
    """No pairing is built. Each two equal words are asked whether a longest one could hold them."""
    before, after = most_shared(ours, theirs), most_shared(ours[::-1], theirs[::-1])[::-1]
    longest = before[-1][-1]
    pairs = [
        (i, j)
        for i, j in product(range(len(ours)), range(len(theirs)))
        if ours[i] == theirs[j] and before[i][j] + 1 + after[i + 1][-j - 2] == longest
    ]
    if len(pairs) > longest:
        raise spanlib.SpanError("There is more than one way to pair that many words.")
    return pairs


def listing(pair: Callable[..., Pairs], word: str = r"\S+") -> Callable[[str, str], Differences]:
    """An answer that lists what lies between the pairs that ``pair(ours, theirs)`` makes."""

    def answer(passage: str, quote: str) -> Differences:
        found, theirs = list(re.finditer(word, passage)), tuple(re.findall(word, quote))
        starts, ends = [m.start() for m in found], [0, *(m.end() for m in found)]
        pairs = [(-1, -1), *pair(tuple(m[0] for m in found), theirs), (len(found), len(theirs))]
        return [
            [starts[i + 1] if a > i + 1 else ends[a], ends[a], " ".join(theirs[j + 1 : b])]
            for (i, j), (a, b) in pairwise(pairs)
            if (a, b) != (i + 1, j + 1)
        ]

    return answer


differences_oracle = listing(paired)
