"""Copy, compare and show the values that go into and come out of an answer."""

import ast
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from spanlib._internal.escapes import printable
from spanlib._internal.testing.literals import literal

_ITEMS_AT_EACH_END = 2
_SHORTEST = 40  # characters for an item, however many share the line
_MOST_RECORDED = 100_000  # characters of one value


@dataclass(frozen=True, repr=False)
class OtherType:
    """Stands for a value of a type that no contract uses, such as a generator."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def plain(value: Any) -> Any:
    """A copy in built-in types. Tuples become lists, because an answer may return either."""
    if value is None or value is ... or type(value) in (int, str, bool, float, bytes):
        return value
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, str):
        return "".join(value)
    if getattr(value, "shape", None) == ():  # one of NumPy's scalars
        return plain(value.item())
    return OtherType(type(value).__name__)


def fresh(value: Any) -> Any:
    """A copy that an answer may change without harm to the next check."""
    if type(value) in (list, tuple):
        return type(value)([fresh(item) for item in value])
    if type(value) is dict:
        return {key: fresh(item) for key, item in value.items()}
    # Adding makes a new object of a large number, as reading a file would, so `is` fails on it.
    return value + 0 if type(value) is int else value


def same(a: Any, b: Any) -> bool:
    """Equality of plain values under which neither ``True`` nor ``1.0`` is ``1``."""
    if type(a) is not type(b) or a != b:
        return False
    if isinstance(a, list):
        return all(map(same, a, b))
    return not isinstance(a, dict) or all(same(a[key], b[key]) for key in a)


def type_mismatch(actual: Any, expected: Any) -> str | None:
    """Says so when a value, or an item in it, has the wrong type. None is never one."""
    if actual is None or expected is None:
        return None
    if type(actual) is not type(expected):
        kind = actual.kind if isinstance(actual, OtherType) else type(actual).__name__
        return f"{kind} in place of {type(expected).__name__}"
    if isinstance(actual, list):
        return next(filter(None, map(type_mismatch, actual, expected)), None)
    return None


def show(value: Any, limit: int = 240) -> str:
    """A value as it would be typed, on one line. A long one keeps its start and its end."""
    try:
        text = _typed(value, limit)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "<a huge number>"
    if len(text) <= limit:
        return text
    if isinstance(value, list | tuple) and len(value) > 2 * _ITEMS_AT_EACH_END:
        ends = [*value[:_ITEMS_AT_EACH_END], *value[-_ITEMS_AT_EACH_END:]]
        items = [show(item, limit // len(ends)) for item in ends]
        items.insert(_ITEMS_AT_EACH_END, f"… {len(value) - len(ends):,} more …")
        return f"[{', '.join(items)}]"
    if isinstance(value, list | tuple) and value:  # Cut inside the items, so that quotes pair up.
        return f"[{', '.join(show(item, max(limit // len(value), _SHORTEST)) for item in value)}]"
    count = f" ({len(value):,} characters)" if isinstance(value, str) else ""
    return f"{text[: limit // 4]} … {text[-(limit // 4) :]}{count}"


def in_full(value: Any) -> str:
    """A value's ``repr``, for the evidence record."""
    try:
        return printable(repr(value))[:_MOST_RECORDED]
    except ValueError:
        return "<a huge number>"


def _typed(value: Any, limit: int) -> str:
    """Complete if it fits. More than ``limit`` items never do, so those are left out."""
    if type(value) is list or (type(value) is tuple and len(value) > 1):
        items = ", ".join(_typed(item, limit) for item in value[:limit])
        return f"[{items}]" if type(value) is list else f"({items})"
    if type(value) is bytes:
        return as_code(value)
    return "..." if value is ... else literal(value)


def as_code(value: Any) -> str:
    """``repr(value)``, but bytes that hold UTF-8 are written as their text.

    >>> print(as_code("é".encode()), as_code(b"\\xff"))
    'é'.encode() b'\\xff'
    """
    if type(value) is bytes:
        with suppress(UnicodeDecodeError):
            return f"{printable(repr(value.decode()))}.encode()"
    return repr(value)


def from_code(node: ast.expr) -> Any:
    """The value that ``as_code`` wrote. Nothing is run."""
    match node:
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "encode"), [], []):
            return text.encode()
    return ast.literal_eval(node)
