"""Lesson 17: the right results, and what the exercises and their mistakes share."""

from collections.abc import Callable
from typing import Any, TypeAlias

Spans: TypeAlias = list[list[int]]

PLACEHOLDER = "[X]"
MESSAGE, ADDRESS, NAME = "Tell dr.kim.lee@a.test not to pay.", [5, 22], [8, 15]
STREET, STREET_SPANS = "Ask for Kim Lee Street 12, by six.", [[8, 15], [12, 25]]


def from_the_end(text: str, given: Spans) -> str:
    for start, end in sorted(given, reverse=True):
        text = text[:start] + PLACEHOLDER + text[end:]
    return text


def merging_oracle(given: Spans) -> Spans:
    """A block has its edges at those positions that are strictly inside no span."""
    covered = {position for start, end in given for position in range(start, end)}
    inside = {position for start, end in given for position in range(start + 1, end)}
    starts = sorted(covered - inside)
    ends = sorted({position + 1 for position in covered} - inside)
    return [[start, end] for start, end in zip(starts, ends, strict=True)]


def longest_only(given: Spans) -> Spans:
    kept: Spans = []
    for start, end in sorted(given, key=lambda span: span[0] - span[1]):
        if start < end and all(end <= left or right <= start for left, right in kept):
            kept.append([start, end])
    return sorted(kept)


def by_neighbours(given: Spans) -> Spans:
    blocks: Spans = []
    previous_end = 0
    for start, end in sorted(span for span in given if span[0] < span[1]):
        if start < previous_end:
            blocks[-1][1] = max(blocks[-1][1], end)
        else:
            blocks.append([start, end])
        previous_end = end
    return blocks


Detections: TypeAlias = list[list[Any]]


def longest(members: Detections) -> str:
    return str(sorted(members, key=lambda each: each[0] - each[1])[0][2])


def redacting_oracle(
    text: str,
    detections: Detections,
    name: Callable[[Detections], str] = longest,
    merge: Callable[[Spans], Spans] = merging_oracle,
) -> list[Any]:
    """Give each character a cell, overwrite the hidden ones, and measure what lies before them."""
    cells, undo = list(text), []
    for start, end in merge([each[:2] for each in detections]):
        kind = name([each for each in detections if each[0] < end and start < each[1]])
        cells[start:end] = [f"[{kind}]"] + [""] * (end - start - 1)
        undo.append([len("".join(cells[:start])), len("".join(cells[:end])), text[start:end]])
    return ["".join(cells), undo]


TWO_KINDS = ("Kim, 42", [[5, 7, "AGE"], [0, 3, "NAME"]])
TWICE = ("Al, Bo", [[0, 2, "ID"], [4, 6, "ID"]])
