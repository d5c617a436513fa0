"""Lesson 06: the wrong answers that the checker can explain, under each exercise's name."""

import re
from collections.abc import Callable

from spanlib.course import kit

from . import reference


def unclamped(line_text: str, column: int) -> int:
    return reference.column_index(line_text + " " * column, column)


def starting_at(start: Callable[[str, list[str], int], int]) -> reference.Answer:
    """An answer with its own way to find a line's start, from the text and the lines' contents."""

    def to_offset(text: str, line: int, column: int) -> int | None:
        lines = re.split(reference.ENDING, text)
        if line >= len(lines):
            return None
        return start(text, lines, line) + reference.column_index(lines[line], column)

    return to_offset


WRITE = [
    kit.Misconception(
        "one per line ending",
        "It adds 1 for each line ending. CRLF has two characters, so the result is too "
        "low by one for each earlier CRLF.",
        'How long is `"ab\\r\\n"`, and how long is the line that you got from it?',
        [
            reference.splitting(one_each=True),
            reference.plus_one,
            reference.splitting(reference.PYTHON_ENDING, one_each=True),
        ],
        example=("ab\r\ncd", 1, 1),
    ),
    kit.Misconception(
        "trusted splitlines",
        "`splitlines()` also splits at a form feed and some other rare characters, and it "
        "drops an empty last line. Here only LF, CR and CRLF end a line.",
        'How many lines does `"a\\fb".splitlines()` find? How many does LSP find?',
        [reference.splitting(reference.PYTHON_ENDING), reference.keep_ends],
        example=("a\u2028b\ncd", 1, 1),
    ),
    kit.Misconception(
        "split on LF alone",
        "A CR with no LF after it also ends a line. And the CR of a CRLF is part of the "
        "line ending, so a column stops before it.",
        'What is left at the end of each piece of `"a\\r\\nb\\r\\n".split("\\n")`?',
        [reference.splitting(r"\n"), reference.splitting(r"\r?\n")],
        example=("ab\rcd", 1, 1),
    ),
    kit.Misconception(
        "CRLF as two endings",
        "It ends one line at the CR and another at the LF. Side by side, they are one ending.",
        'How many lines are in `"a\\r\\nb"`? Which ending does your code look for first?',
        [reference.splitting(r"\r|\n")],
        example=("ab\r\ncd", 1, 2),
    ),
    kit.Misconception(
        "ran past the line's end",
        "A column that is too large stops before the line ending. Give `column_index` "
        "only the content of that line, without its ending.",
        "Where does an editor's cursor go when you click far to the right of a line?",
        [
            reference.splitting(reach=2),
            reference.splitting(reach=99),
            reference.splitting(index=unclamped),
            reference.splitting(index=lambda _, column: column),
        ],
        example=("ab\r\ncd", 0, 9),
    ),
    kit.Misconception(
        "column in code points",
        "It adds the column as it is, but a column counts UTF-16 units. `column_index` "
        "converts it.",
        'Which column is just after the emoji in `"😀b"`, and which offset?',
        [reference.splitting(index=lambda own, column: min(column, len(own)))],
        example=("😀b", 0, 2),
    ),
    kit.Misconception(
        "stripped the line",
        "It removes white space from the end of the line, together with the line ending. "
        "But a cursor can be after a space at the end of a line.",
        'What does `"ab \\r\\n".rstrip()` remove?',
        [
            reference.splitting(
                index=lambda own, column: reference.column_index(own.rstrip(), column)
            )
        ],
        example=("ab \ncd", 0, 3),
    ),
    kit.Misconception(
        "lost the empty last line",
        "After the last line ending there is one more line, even if it is empty. An empty "
        "text has a line 0.",
        "Where is the cursor after you type a word and press Enter?",
        [reference.splitting(last_line=False)],
        example=("ab\n", 1, 0),
    ),
    kit.Misconception(
        "one ending per file",
        "It chooses one kind of line ending for the whole text. Each line has its own ending.",
        "What if a Linux script appends a line to a file from Windows?",
        [reference.split_at_ending],
        example=("a\r\nb\nc", 2, 0),
    ),
    kit.Misconception(
        "left out the line endings",
        "It adds up only the content of the earlier lines. Their line endings are "
        "characters of the text too.",
        'How many characters come before the c in `"ab\\ncd"`?',
        [starting_at(lambda _, lines, line: len("".join(lines[:line])))],
        example=("ab\ncd", 1, 1),
    ),
    kit.Misconception(
        "searched for the line",
        "It uses `find` or `index` to look for the line's content. That finds the first "
        "place with the same characters, which may be in an earlier line. Add up the "
        "lengths instead.",
        "What if two lines are equal, or a line is empty?",
        [starting_at(lambda text, lines, line: text.find(lines[line]))],
        example=("ab\ncd\nab", 2, 1),
    ),
    kit.Misconception(
        "counted lines from 1",
        "It treats line 1 as the first line, as an editor's margin does. In LSP the first "
        "line is 0.",
        "How many line endings come before line 1?",
        [lambda text, line, column: reference.oracle(text, max(line - 1, 0), column)],
        example=("ab\ncd", 1, 1),
    ),
    kit.Misconception(
        "accepted a missing line",
        "For a line that does not exist, it returns the end of the text. The task asks for `None`.",
        "How could a caller tell your result from a real offset?",
        [
            lambda text, line, n: (
                reference.oracle(text, line, n) if reference.stops(text, line) else len(text)
            )
        ],
        example=("ab\ncd", 2, 0),
    ),
]


def locating(
    ending: str = reference.ENDING,
    *,
    without_bom: Callable[[str], str] = lambda text: text.removeprefix(reference.BOM),
    width: Callable[[str], int] = lambda own: len(own.encode("utf-16-le")) // 2,
    inside_crlf: bool = False,
    errors: str = "strict",
) -> Callable[[bytes, int], list[int] | None]:
    """An answer that measures the text before the offset, with the slips that the options name."""

    def to_position(data: bytes, offset: int) -> list[int] | None:
        if not 0 <= offset <= len(data):
            return None
        if data[:offset].endswith(b"\r") and data[offset:].startswith(b"\n") and not inside_crlf:
            return None
        try:
            lines = re.split(ending, without_bom(data[:offset].decode(errors=errors)))
        except UnicodeDecodeError:
            return None
        return [len(lines) - 1, width(lines[-1])]

    return to_position


def steps_over_the_bom(data: bytes, offset: int) -> list[int] | None:
    inside = data.startswith(reference.BOM.encode()) and offset in (1, 2)
    return [0, 0] if inside else reference.position_oracle(data, offset)


FURTHER = [
    kit.Misconception(
        "stood inside CRLF",
        "When you cut after the CR, the bytes seem to end with a whole line ending. Look "
        "at the next byte too. If it is LF, return `None`.",
        "Which bytes does your code never look at?",
        [locating(inside_crlf=True)],
        example=(b"ab\r\ncd", 3),
    ),
    kit.Misconception(
        "gave the BOM a column",
        "It counts a U+FEFF at the very start of the file, which the editor hides.",
        "Which line's columns come out too high?",
        [locating(without_bom=str)],
        example=(f"{reference.BOM}ab".encode(), 4),
    ),
    kit.Misconception(
        "stood inside the BOM",
        "A byte order mark has no column, but it is still one code point of three bytes. "
        "For an offset inside it, return `None`.",
        "What does your code return for offset 1 in a file with a BOM?",
        [steps_over_the_bom],
        example=(f"{reference.BOM}ab".encode(), 1),
    ),
    kit.Misconception(
        "hid every U+FEFF",
        "Only the file's first character can be a byte order mark. A later U+FEFF takes a "
        "column, even straight after the first.",
        "How many of them can your code remove?",
        [
            locating(without_bom=lambda text: text.replace(reference.BOM, "")),
            locating(without_bom=lambda text: text.lstrip(reference.BOM)),
        ],
        example=(f"{reference.BOM}{reference.BOM}a".encode(), 7),
    ),
    kit.Misconception(
        "column in another unit",
        "It measures the last line in code points or in bytes. A column counts UTF-16 units.",
        "An emoji is four bytes and one code point. How many columns is it?",
        [locating(width=len), locating(width=lambda own: len(own.encode()))],
        example=("😀b".encode(), 4),
    ),
    kit.Misconception(
        "measured with a BOM",
        'The codec `"utf-16"` writes a byte order mark first, so every column is one too '
        'high. `"utf-16-le"` does not.',
        'How many bytes does `"".encode("utf-16")` give?',
        [locating(width=lambda own: len(own.encode("utf-16")) // 2)],
        example=(b"ab", 1),
    ),
    kit.Misconception(
        "counted only LF",
        "A CR with no LF after it starts a new line as well.",
        'On which line is the b of `b"a\\rb"`?',
        [locating(r"\n")],
        example=(b"ab\rcd", 3),
    ),
    kit.Misconception(
        "split where Python does",
        "It starts a line at a form feed or U+2028, as `splitlines()` does. LSP does not.",
        "Which three endings does LSP know?",
        [locating(reference.PYTHON_ENDING)],
        example=(b"a\fb", 3),
    ),
    kit.Misconception(
        "stood inside a code point",
        "It ignores or replaces the bytes that it cannot decode. So it returns a line and "
        "a column for an offset inside a code point.",
        "Where would the cursor be, two bytes into an emoji?",
        [locating(errors="ignore"), locating(errors="replace")],
        example=("😀b".encode(), 2),
    ),
]
