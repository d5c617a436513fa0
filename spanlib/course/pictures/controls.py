"""The fields of an explorer: numbers, texts and menus."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from spanlib._internal.arguments import as_int, as_text, brief
from spanlib._internal.escapes import encodable, printable
from spanlib._io.text import unescape
from spanlib.spans import SpanError, Unit
from spanlib.units import Offsets

State: TypeAlias = dict[str, Any]

MOST_CHARACTERS = 5_000  # a page or two, and a step still feels immediate in a browser
PAST_THE_END = 9  # an offset may overshoot, since that is a mistake worth seeing
TWO_DIGITS = 99

_UNCARRIED = re.compile("[\r\ud800-\udfff]")  # a text box drops the one, and Jupyter the others
_TYPED_AS_IS = "\n\t\u200c\u200d"  # the two joiners are part of Hindi and Persian spelling


@dataclass(frozen=True)
class Number:
    """A whole number. One beyond ``low`` or ``high`` is kept, but is shown as that limit.

    ``high`` may be a function of the fields, such as ``length_of("text")``. Left out, it lies
    past the end of the longest text, in any unit.
    """

    key: str
    label: str
    low: int = 0
    high: int | Callable[..., int] | None = None

    def clean(self, value: object) -> int:
        return as_int(value, self.label)

    def highest(self, fields: State) -> int:
        if self.high is not None:
            return max(self.high(**fields) if callable(self.high) else self.high, self.low)
        texts = [value for value in fields.values() if isinstance(value, str)]
        sizes = [len(text.encode("utf-8", "surrogatepass")) + PAST_THE_END for text in texts]
        return max([TWO_DIGITS, *sizes])


def length_of(key: str, unit: Unit = "codepoint") -> Callable[..., int]:
    """A ``high`` for a Number: the length of the text in the field ``key``."""
    return lambda **fields: Offsets(fields[key]).length(unit)


@dataclass(frozen=True)
class TextBox:
    """Text as it was typed. Unless ``escapes`` is off, ``show`` gets it with escapes read.

    Each of ``inserts`` is a button's label, and what that button types at the cursor.
    """

    key: str
    label: str
    lines: int = 1
    escapes: bool = True
    limit: int = MOST_CHARACTERS
    inserts: Sequence[tuple[str, str]] = ()

    def clean(self, value: object) -> str:
        typed = as_text(value, self.label)
        if self.escapes and _UNCARRIED.search(typed):
            return as_typed(unescape(typed))
        return encodable(typed)

    def read(self, typed: str) -> str:
        return unescape(typed) if self.escapes else typed

    def check_length(self, text: str) -> None:
        if len(text) > self.limit:
            raise SpanError(
                f"{self.label} has {len(text):,} characters, and {self.limit:,} fit here. "
                "Shorten it to see the picture."
            )


def as_typed(text: str) -> str:
    r"""What a TextBox must hold to mean ``text``. Ordinary text in any script stays as it is.

    >>> as_typed("नमस्ते\r\n")
    'नमस्ते\\r\n'
    """
    doubled = text.replace("\\", "\\\\")
    return "".join(char if char in _TYPED_AS_IS else printable(char) for char in doubled)


@dataclass(frozen=True)
class Choice:
    """One of a few named options."""

    key: str
    label: str
    options: Sequence[str]

    def clean(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise SpanError(f"{self.label} is {brief(value)}. Choose from {list(self.options)}.")
        return value


@dataclass(frozen=True)
class Hidden:
    """A text that the state carries, with no field on the page. Buttons and ``settle`` write it."""

    key: str

    def clean(self, value: object) -> str:
        return encodable(as_text(value, self.key))


Control: TypeAlias = Number | TextBox | Choice | Hidden
