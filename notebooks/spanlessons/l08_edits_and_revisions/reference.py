"""Lesson 08: the right results, and what the exercises and their mistakes share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

Edits: TypeAlias = Sequence[Sequence[Any]]


def survivors(span: list[int], edits: Edits) -> list[int]:
    """Paint the span's characters, make the edits in the order given, and find the paint."""
    painted = [False] * span[0] + [True] * (span[1] - span[0])
    for start, end, new_text in edits:
        painted[start:end] = [False] * len(new_text)
    return [at for at, paint in enumerate(painted) if paint]


def last_first(edits: Edits) -> Edits:
    return sorted(edits, key=lambda edit: -edit[0])


def around(places: list[int]) -> list[int] | None:
    return [places[0], places[-1] + 1] if places else None


def several_oracle(span: list[int], edits: Edits) -> list[int] | None:
    return around(survivors(span, last_first(edits)))


Place: TypeAlias = list[int] | None
Mover: TypeAlias = Callable[[list[int], Sequence[Any]], Place]


def oracle(span: list[int], edit: Sequence[Any]) -> Place:
    """Number the characters, really make the edit, and look for the span's numbers in a row."""
    edit_start, edit_end, new_text = edit
    characters: list[int | None] = list(range(max(span[1], edit_end)))
    characters[edit_start:edit_end] = [None] * len(new_text)
    if span[0] not in characters:
        return None
    start, wanted = characters.index(span[0]), list(range(*span))
    end = start + len(wanted)
    return [start, end] if characters[start:end] == wanted else None


def growth(edit: Sequence[Any]) -> int:
    return int(len(edit[2]) - (edit[1] - edit[0]))


def shifted(span: list[int], by: int) -> list[int]:
    return [span[0] + by, span[1] + by]


def stay_put(span: list[int], _edit: Sequence[Any]) -> Place:
    return span


def shift_later(span: list[int], edit: Sequence[Any]) -> Place:
    return shifted(span, growth(edit) if span[0] >= edit[0] else 0)


def guarded(span: list[int], edit: Sequence[Any]) -> Place:
    if span[0] < edit[0] < span[1] or span[0] < edit[1] < span[1]:
        return None
    return shift_later(span, edit)
