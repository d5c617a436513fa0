"""Lesson 09: the right results, and what the exercises and their mistakes share."""

from collections.abc import Callable
from itertools import groupby
from typing import Any, TypeAlias

Tokens: TypeAlias = list[list[int]]
Range: TypeAlias = list[int] | None
Answer: TypeAlias = Callable[[Tokens, list[int]], Range]

BERT, GPT2, XLM_R = "bert-base-cased", "gpt2", "xlm-roberta-base"
OPENING, OSLO = "Kim left Oslo last May", [9, 13]
JAPANESE, TOKYO = "Fly to 東京 today", [7, 9]
# A text with its tokens from roberta-base.
TWO_SPACES = "Kim left  Oslo", [[0, 3], [4, 8], [9, 9], [10, 14]]


def covered(text: str, token: list[int]) -> str:
    """A token's characters, with its space made visible."""
    return text[token[0] : token[1]].replace(" ", "␣")


def token_range_oracle(tokens: Tokens, span: list[int]) -> Range:
    """Start from all the tokens, and peel off those at either end that hold no wanted character."""
    wanted, i, j = set(range(*span)), 0, len(tokens)
    while i < j and wanted.isdisjoint(range(*tokens[i])):
        i += 1
    while i < j and wanted.isdisjoint(range(*tokens[j - 1])):
        j -= 1
    return [i, j] if i < j else None


def taking(test: Callable[[int, int, int, int], bool], past_last: int = 1) -> Answer:
    """An answer that takes the tokens for which ``test(*token, *span)`` is true."""

    def answer(tokens: Tokens, span: list[int]) -> Range:
        hits = [n for n, token in enumerate(tokens) if test(*token, *span)]
        return [hits[0], hits[-1] + past_last] if hits else None

    return answer


def shares(left: int, right: int, start: int, end: int) -> bool:
    return max(left, start) < min(right, end)


def sharing(tokens: Tokens, span: list[int]) -> Range:
    """The oracle's result, fast enough for a drag."""
    start, end = span
    hits = [n for n, (a, b) in enumerate(tokens) if a < b and a < end and start < b]
    return [hits[0], hits[-1] + 1] if hits and start < end else None


touching = taking(lambda left, right, start, end: left <= end and start <= right)


def look_up(tokens: Tokens, span: list[int]) -> Range:
    first, last = (
        next((n for n, (left, right) in enumerate(tokens) if left <= position < right), None)
        for position in (span[0], span[1] - 1)
    )
    return None if first is None or last is None else [first, last + 1]


def stop_at_the_end(tokens: Tokens, span: list[int]) -> Range:
    """Read no further than the first token that reaches the span's end."""
    last = next((n for n, (_, end) in enumerate(tokens) if end >= span[1]), len(tokens))
    return sharing(tokens[: last + 1], span)


def stop_early(tokens: Tokens, span: list[int]) -> Range:
    found: Range = None
    for n, token in enumerate(tokens):
        if shares(*token, *span):
            found = [found[0] if found else n, n + 1]
        elif found:
            break
    return found


Labels: TypeAlias = list[list[Any]]
Trip: TypeAlias = list[Any] | None  # [tags, labels]


def owners(tokens: Tokens, labels: Labels) -> list[set[int]]:
    """For each token, the labels that have a character in it."""
    marked: dict[int, set[int]] = {}
    for number, (start, end, _) in enumerate(labels):
        for position in range(start, end):
            marked.setdefault(position, set()).add(number)
    return [{n for at in range(*token) if at in marked for n in marked[at]} for token in tokens]


def round_trip_oracle(tokens: Tokens, labels: Labels) -> Trip:
    """Ask each token who owns its characters. No range is looked up, and no tag is read."""
    owned = owners(tokens, labels)
    if max(map(len, owned), default=0) > 1 or len(set().union(*owned)) < len(labels):
        return None
    tags, back = ["O"] * len(tokens), []
    taken = [(min(owner), n) for n, owner in enumerate(owned) if owner]
    for owner, group in groupby(taken, key=lambda pair: pair[0]):
        held, name = [n for _, n in group], labels[owner][2]
        for n in range(held[0], held[-1] + 1):
            tags[n] = f"I-{name}" if n > held[0] else f"B-{name}"
        back.append([tokens[held[0]][0], tokens[held[-1]][1], name])
    return [tags, back]


WORDS = [[0, 4], [5, 9]]
