"""Count UTF-8 bytes or UTF-16 units in a long text, without starting from the top each time.

The plain way to convert an index is ``len(text[:index].encode(...))``. A table that holds this
count for the start of each block of the text leaves at most one block to encode.
"""

from array import array
from bisect import bisect_right
from codecs import utf_8_encode, utf_16_le_encode
from itertools import accumulate

_BLOCK = 128  # code points: quick to encode, and the table stays a small fraction of the text
_CODECS = {"utf16": (utf_16_le_encode, 2), "utf8": (utf_8_encode, 1)}  # and bytes per unit


class Checkpoints:
    """One text, measured in ``"utf16"`` or ``"utf8"``. Arguments must be in range."""

    def __init__(self, text: str, unit: str) -> None:
        self._text = text
        self._encode, self._width = _CODECS[unit]
        sizes = (self._size(text[i : i + _BLOCK]) for i in range(0, len(text), _BLOCK))
        self._table = array("q", accumulate(sizes, initial=0))
        self.length = self._table[-1]

    def offsets(self, indices: list[int]) -> list[int]:
        """Each Python index in this unit: the last checkpoint, plus the text since."""
        text, table, encode, width = self._text, self._table, self._encode, self._width
        offsets, full_blocks = [], len(text) // _BLOCK
        for index in indices:
            block, since = index // _BLOCK, index % _BLOCK
            # A block with one unit to each code point needs no measuring.
            if block == full_blocks or table[block + 1] - table[block] != _BLOCK:
                # This is _size written out, because this loop is where the time goes.
                since = len(encode(text[index - since : index], "surrogatepass")[0]) // width
            offsets.append(table[block] + since)
        return offsets

    def index(self, offset: int) -> tuple[int, bool]:
        """The code points that lie wholly before ``offset``, and whether it is inside the next."""
        if offset == self.length:
            return len(self._text), False
        block = bisect_right(self._table, offset) - 1
        start, rest = block * _BLOCK, offset - self._table[block]
        text = self._text[start : start + _BLOCK]
        if self._table[block + 1] - self._table[block] == len(text):
            return start + rest, False
        whole = bisect_right(range(len(text)), rest, key=lambda n: self._size(text[:n])) - 1
        return start + whole, self._size(text[:whole]) < rest

    def _size(self, text: str) -> int:
        return len(self._encode(text, "surrogatepass")[0]) // self._width
