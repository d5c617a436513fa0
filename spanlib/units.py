"""One position, counted in four units::

    text       |  a  |          😀           |  e  | U+0301 |
    codepoint  0     1                       2     3        4
    utf16      0     1           2           3     4        5
    utf8       0     1     2     3     4     5     6   7    8
    grapheme   0     1                       2              3

An offset converts when both rows have a tick at the edge of a character there.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import Literal

import wcwidth

from spanlib._internal.arguments import as_int, as_text, brief, check_choice
from spanlib._internal.units.checkpoints import Checkpoints
from spanlib.spans import UNITS, SpanError, Unit

Rounding = Literal["down", "up"]

_SHOWN = 20  # code points of a grapheme that an error quotes: one can be of any length


class Offsets:
    """Converts offsets into one text between units. Make one per text and reuse it.

    A lone surrogate counts as one code point, one UTF-16 unit and three UTF-8 bytes.

    >>> offsets = Offsets("a😀b")
    >>> offsets.convert(3, "utf16", "codepoint")
    2
    >>> offsets.convert(2, "utf16", "codepoint", rounding="down")
    1
    >>> offsets.convert_all([0, 1, 2, 3], "codepoint", "utf8")
    [0, 1, 5, 6]
    """

    #: The Unicode version whose rules (UAX #29, extended clusters) divide text into graphemes.
    unicode_version: str = wcwidth.list_versions()[-1]

    def __init__(self, text: str) -> None:
        self.text = as_text(text)
        self._tables: dict[Unit, Checkpoints] = {}

    def length(self, unit: Unit) -> int:
        """The length of the text in ``unit``."""
        check_choice(unit, UNITS, "unit")
        if unit == "grapheme":
            return len(self._graphemes) - 1
        return len(self.text) if unit == "codepoint" else self._checkpoints(unit).length

    def convert(
        self, offset: int, from_unit: Unit, to_unit: Unit, *, rounding: Rounding | None = None
    ) -> int:
        """The same position in another unit.

        An offset out of range, or inside a character of either unit, raises ``SpanError``.
        With ``rounding="down"`` or ``"up"`` it moves to that character's start or end, and
        one out of range moves to the nearer end of the text. To keep all of a span, round
        its start down and its end up.
        """
        return self.convert_all([offset], from_unit, to_unit, rounding=rounding)[0]

    def convert_all(
        self,
        offsets: Iterable[int],
        from_unit: Unit,
        to_unit: Unit,
        *,
        rounding: Rounding | None = None,
    ) -> list[int]:
        """``convert`` for many offsets, in any order, and faster than one call for each."""
        check_choice(to_unit, UNITS, "unit")
        check_choice(rounding, (None, "down", "up"), "rounding")
        if isinstance(offsets, str | bytes) or not isinstance(offsets, Iterable):
            raise SpanError(f"The offsets are {brief(offsets)}. Pass a list of integers.")
        length = self.length(from_unit)
        given = [n if type(n) is int else as_int(n, "The offset") for n in offsets]
        if rounding:
            given = [min(max(n, 0), length) for n in given]
        elif outside := [n for n in given if not 0 <= n <= length]:
            raise SpanError(
                f"The {from_unit} offset {outside[0]} is out of range: positions run from 0 to "
                f"{length}. Check which text it was measured on, and in which unit."
            )
        # Every conversion goes by way of Python's own indices.
        indices = given
        if from_unit != "codepoint":
            indices = [self._index(n, from_unit, rounding) for n in given]
        if to_unit == "grapheme":
            pairs = zip(indices, given, strict=True)
            return [self._grapheme(index, n, from_unit, rounding) for index, n in pairs]
        return indices if to_unit == "codepoint" else self._checkpoints(to_unit).offsets(indices)

    @cached_property
    def _graphemes(self) -> "array[int]":
        """The Python index of every grapheme boundary."""
        return array("q", accumulate(map(len, wcwidth.iter_graphemes(self.text)), initial=0))

    def _checkpoints(self, unit: Unit) -> Checkpoints:
        """A quick way to ``len(text[:index].encode(...))`` and back, for UTF-16 or UTF-8."""
        if unit not in self._tables:
            self._tables[unit] = Checkpoints(self.text, unit)
        return self._tables[unit]

    def _index(self, offset: int, unit: Unit, rounding: Rounding | None) -> int:
        """The Python index of an offset that is in range."""
        if unit == "grapheme":
            return self._graphemes[offset]
        index, inside = self._checkpoints(unit).index(offset)
        if not inside:
            return index
        return index + _round(rounding, offset, unit, f"character {self.text[index]!r}")

    def _grapheme(self, index: int, offset: int, unit: Unit, rounding: Rounding | None) -> int:
        """The graphemes before a Python index, which the caller gave as ``offset``."""
        count = bisect_right(self._graphemes, index) - 1
        if self._graphemes[count] == index:
            return count
        start, end = self._graphemes[count : count + 2]
        shown = self.text[start : min(end, start + _SHOWN)]
        return count + _round(rounding, offset, unit, f"grapheme {shown!r}")


def _round(rounding: Rounding | None, offset: int, unit: Unit, inside: str) -> int:
    """How many characters to add for an offset that falls inside one."""
    if rounding is None:
        raise SpanError(
            f"The {unit} offset {offset} falls inside the {inside}. "
            'Check its unit, or pass rounding="down" or rounding="up".'
        )
    return 1 if rounding == "up" else 0
