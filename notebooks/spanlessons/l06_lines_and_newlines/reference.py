"""Lesson 06: the right results, and what the exercises and their mistakes share."""

import re
from collections.abc import Callable
from typing import TypeAlias

Answer: TypeAlias = Callable[[str, int, int], int | None]
ENDING = r"\r\n|\r|\n"
PYTHON_ENDING = r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]"  # where splitlines() splits


def stops(text: str, line: int) -> dict[int, int]:
    """Walk a cursor through the text, and note the offset of each column of one line."""
    found, row, column = {}, 0, 0
    for offset, (before, char) in enumerate(zip(" " + text, text + " ", strict=True)):
        if before + char == "\r\n":
            continue
        if row == line:
            found[column] = offset
        row, column = (row + 1, 0) if char in "\r\n" else (row, column + 1 + (char > "\uffff"))
    return found


def oracle(text: str, line: int, column: int) -> int | None:
    found = stops(text, line)
    return found[min(column, max(found))] if found else None


def column_index(line_text: str, column: int) -> int:
    return len(line_text.encode("utf-16-le")[: 2 * column].decode("utf-16-le", "ignore"))


def splitting(
    ending: str = ENDING,
    *,
    one_each: bool = False,
    last_line: bool = True,
    index: Callable[[str, int], int] = column_index,
    reach: int = 1,
) -> Answer:
    """An answer that splits at the pattern ``ending``, with the slips that the options name.

    With a ``reach`` of 2 a column can run into its line's ending, and with more, beyond it.
    """

    def to_offset(text: str, line: int, column: int) -> int | None:
        parts = re.split(f"({ending})", text)  # a line, its ending, a line, ...
        if 2 * line >= len(parts) - (not last_line and not parts[-1]):
            return None
        before, own = parts[: 2 * line], parts[2 * line : 2 * line + reach]
        start = len("".join(before[::2])) + line if one_each else len("".join(before))
        return start + index("".join(own), column)

    return to_offset


def split_at_ending(text: str, line: int, column: int) -> int | None:
    ending = "\r\n" if "\r\n" in text else "\r" if "\r" in text else "\n"
    return splitting(ending)(text, line, column)


def plus_two(text: str, line: int, column: int) -> int | None:
    lines = re.split(ENDING, text)
    if line >= len(lines):
        return None
    return sum(map(len, lines[:line])) + 2 * line + column_index(lines[line], column)


plus_one = splitting(PYTHON_ENDING, one_each=True, last_line=False)
keep_ends = splitting(PYTHON_ENDING, last_line=False)

BOM = "\ufeff"


def position_oracle(data: bytes, offset: int) -> list[int] | None:
    """Walk a cursor through the file, and note its position at each byte where it can stand."""
    found, at, line, column = {0: [0, 0]}, 0, 0, 0
    for step in re.findall(r"\r\n|.", data.decode(), re.DOTALL):
        if step[0] in "\r\n":
            line, column = line + 1, 0
        elif at > 0 or step != BOM:
            column += 1 + (step > "\uffff")
        at += len(step.encode())
        found[at] = [line, column]
    return found.get(offset)
