"""Checks on arguments. Each returns the value, or raises an error that names it."""

import reprlib
from collections.abc import Sequence
from typing import TypeGuard

from spanlib._internal.errors import SpanError


def brief(value: object) -> str:
    """A value's repr, cut short enough for an error message."""
    return reprlib.repr(value)


def is_sequence(value: object) -> TypeGuard[Sequence[object]]:
    """True for a list, a tuple or a NumPy array. A string is never a sequence of offsets."""
    if isinstance(value, list | tuple):
        return True
    return hasattr(value, "__array_interface__") and getattr(value, "ndim", 0) > 0


def as_sequence(value: object, what: str) -> Sequence[object]:
    """A list or a tuple itself, or a NumPy array as a list of Python's own values."""
    if not is_sequence(value):
        raise SpanError(f"{what} is {brief(value)}. Pass a list or a tuple, or a NumPy array.")
    return value.tolist() if hasattr(value, "tolist") else value


def as_text(value: object, what: str = "The text") -> str:
    """``value`` itself, once it is known to be a string."""
    if not isinstance(value, str):
        advice = ": decode it first" if isinstance(value, bytes | bytearray) else ""
        raise SpanError(f"{what} is {brief(value)}, not a str{advice}.")
    return value


def as_int(value: object, what: str) -> int:
    """``value`` as an int. NumPy's integers count; ``True``, ``1.0`` and ``"1"`` do not."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        try:
            return int(value.__index__())
        except TypeError:  # every NumPy array has the method, whatever it holds
            pass
    raise SpanError(f"{what} is {brief(value)}, not an integer. Convert it with int() first.")


def check_choice(value: object, choices: tuple[object, ...], what: str) -> None:
    """Refuse a misspelt option, and list the right spellings."""
    if value not in choices:
        raise SpanError(f"Unknown {what} {brief(value)}. Use {', '.join(map(repr, choices))}.")
