"""Name the positions that the audit does not read, since a repair leaves them as they are."""

from collections.abc import Collection, Iterator
from typing import Any

from spanlib.audit.reading import names
from spanlib.audit.reading.values import SCALARS, Record, first_of, is_list, is_record, offset

#: How many objects down to look. It also ends the search in a record that refers to itself.
_DEPTH = 4


def position_note(name: object) -> str:
    return f'There seem to be positions in "{name}". They are not checked or moved.'


def unread_positions(record: Record, used: Collection[Any], prefix: str = "") -> Iterator[str]:
    """A note for each field with positions in it that is not among the dotted names in ``used``."""
    for key, value in record.items():
        if type(value) in SCALARS and not names.is_position(key):
            continue
        if (name := f"{prefix}{key}") in used:
            continue
        if any(str(each).startswith(f"{name}.") for each in used):
            if is_record(inner := first_of(value) if is_list(value) else value):
                yield from unread_positions(inner, used, f"{name}.")
        elif _has_position(key, value, _DEPTH):
            yield position_note(name)


def holds_numbers(value: Any) -> bool:
    while is_list(value):
        value = first_of(value)
    return offset(value) is not None


def _has_position(key: object, value: Any, depth: int) -> bool:
    """A list is judged by its first item."""
    if names.is_position(key) and holds_numbers(value):
        return True
    if type(value) in SCALARS or not depth:
        return False
    inner = first_of(value) if is_list(value) else value
    return is_record(inner) and any(_has_position(k, v, depth - 1) for k, v in inner.items())
