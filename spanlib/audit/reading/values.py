"""Values of any likely type: JSON's, NumPy's, pandas' or a spreadsheet's."""

import re
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any, TypeGuard

from spanlib.audit.model import Path

Record = Mapping[Any, Any]

SCALARS = frozenset({str, int, float, bool, type(None)})
_LISTS = (list, tuple)
#: How deep a search goes. It also ends one in a record that refers to itself.
_MAX_STEPS = 8
# In a German spreadsheet, 1.000 is a thousand.
_WHOLE = re.compile(r"\s*(?![1-9][0-9]{0,2}\.000\s*$)([-+]?[0-9]{1,18})(\.0*)?\s*")


class Malformed(Exception):
    """A record of a known format that cannot be audited. The records after it still can."""


def is_record(value: object) -> TypeGuard[Record]:
    return type(value) is dict or (type(value) not in SCALARS and isinstance(value, Mapping))


def is_list(value: object) -> bool:
    """True for a list, a tuple or a NumPy array."""
    return isinstance(value, _LISTS) or getattr(value, "ndim", 0) > 0


def is_blank(value: object) -> bool:
    """True for what stands for nothing: null, and the NaN and NA of pandas."""
    nan = isinstance(value, float) and value != value
    return value is None or nan or type(value).__name__ == "NAType"


def is_pair(value: Any) -> bool:
    """True for spaCy's ``(text, {"entities": ...})``, the one record that is not an object."""
    return is_list(value) and len(value) == 2 and isinstance(value[0], str) and is_record(value[1])


def first_of(value: Any) -> Any:
    """A list's first item, which shows what the list holds. None for anything else."""
    return value[0] if is_list(value) and len(value) else None


def offset(value: Any) -> int | None:
    """A whole number, however it was typed.

    >>> [offset(value) for value in (12, 12.0, "12", 12.5, True, None)]
    [12, 12, 12, None, None, None]
    """
    if type(value) is int:
        return value
    if isinstance(value, str):
        if value.isdigit() and value.isascii() and len(value) <= 18:
            return int(value)
        whole = _WHOLE.fullmatch(value)
        return int(whole[1]) if whole else None
    if isinstance(value, Real) and not isinstance(value, bool):
        number: Any = value
        return int(number) if abs(number) < 10**18 and number == int(number) else None
    return None


def dotted(path: Iterable[str | int]) -> str:
    """The name of the field at a path, with no indices."""
    return ".".join(step for step in path if isinstance(step, str))


def leaves(value: Any, path: Path = (), items: int = 1) -> Iterator[tuple[Path, Any]]:
    """Each plain value within a value, with its path. A list is judged by its first ``items``.

    >>> list(leaves({"a": [{"b": 7}, {"b": 8}], "c": []}))
    [(('a', 0, 'b'), 7), (('c',), [])]
    """
    if not (is_record(value) or is_list(value)) or not len(value):
        yield path, value
    elif len(path) < _MAX_STEPS:
        for step, inner in value.items() if is_record(value) else enumerate(value[:items]):
            yield from leaves(inner, (*path, step), items)


def walk(value: Any, name: str, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each value under a column's name or a dotted path. A list is walked, or indexed by a number.

    >>> list(walk({"a": [{"b": [7, 8]}, {"b": [9]}]}, "a.b.0"))
    [(('a', 0, 'b', 0), 7), (('a', 1, 'b', 0), 9)]
    """
    if not name:
        yield path, value
    elif is_record(value):
        for key in value:
            if f"{name}.".startswith(step := f"{key}."):
                yield from walk(value[key], name[len(step) :], (*path, key))
    elif is_list(value):
        step, _, rest = name.partition(".")
        for index, item in enumerate(value):
            if not step.isdecimal():
                yield from walk(item, name, (*path, index))
            elif index == int(step):
                yield from walk(item, rest, (*path, index))
