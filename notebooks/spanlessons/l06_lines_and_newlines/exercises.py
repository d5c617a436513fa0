"""Lesson 06: the exercises, with their inputs and their claims."""

import re
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes
from .figures import line_row
from .reference import BOM, ENDING, oracle, position_oracle, split_at_ending, stops


def splits_a_pair(text: str, line: int, column: int) -> bool:
    found = stops(text, line)
    return column not in found and column < max(found, default=0)


def domain(text: Any, line: Any, column: Any) -> None:
    if re.search("[\ud800-\udfff]", kit.as_text(text, "text")):
        raise spanlib.SpanError("text holds half a surrogate pair. Write the whole character.")
    if min(kit.as_int(line, "line"), kit.as_int(column, "column")) < 0:
        raise spanlib.SpanError("Lines and columns count from 0, so neither can be negative.")
    if splits_a_pair(text, line, column):
        raise spanlib.SpanError(
            f"Column {column} is inside a character that takes two UTF-16 units."
        )


def every() -> Iterator[tuple[str, int, int]]:
    inputs = product(kit.strings("a😀\r\n\f", 3), range(4), range(4))
    return (args for args in inputs if not splits_a_pair(*args))


def sample(random: Random) -> tuple[str, int, int]:
    text = kit.hard_text(random, 4, 14, common=["a", "😀", "\f", *["\n", "\r\n", "\r"] * 2])
    line, column = random.randint(0, len(re.findall(ENDING, text)) + 1), random.randint(0, 6)
    return text, line, column + splits_a_pair(text, line, column)


def hard(piece: str) -> Iterator[tuple[str, int, int]]:
    text = f"{piece}a{piece}b\r\n{piece}c{piece}"
    for line in (0, 1):
        yield from ((text, line, column) for column in [*list(stops(text, line))[-3:], 20])


def long(length: int) -> Iterator[tuple[str, int, int]]:
    yield "a\n" * length + "b\r\nc", length + 1, 1  # the odd ending comes late
    yield "a\r\n" * length, length + 1, 0
    yield f"{kit.filler(length)}\rb", 1, 1
    yield f"a\n{kit.filler(length)}😀bc", 1, length + 3
    yield "ab\r\nc", 0, length


def picture(
    text: str,
    line: int,
    column: int,
    actual: Any,
    expected: int | None,
    cursor: int | None = None,
    whose: str = "returned",
) -> kit.Picture:
    """The nearby lines as in an editor, with offsets under those that hold a result.

    An explorer passes a ``cursor``, and says ``whose`` result ``actual`` is. It gets a copy of
    the line for each result, with an X inserted there.
    """
    lines, live = spanlib.Lines(text), cursor is not None
    results: list[tuple[int, str, kit.Tone]] = []
    if type(actual) is int and actual != expected:
        results.append((actual, whose, "bad"))
    if expected is not None:
        results.append((expected, whose if live and actual == expected else "correct", "good"))
    if cursor is not None and expected not in (None, cursor):
        results.append((cursor, "cursor", "plain"))
    rows: list[kit.Row] = []
    for n in range(max(min(line, len(lines)) - 3, 0), min(line + 4, len(lines))):
        (start, end), row = lines.span(n), line_row(text, lines, n)
        if n == line:
            # The spaces are room to drag past the line's end.
            axis = kit.unit_axis(text[start:end] + "   ", "utf16")
            drag = (None, "column" if live else None)
            bar = kit.Bar(column, column, f"column {column}", "mark", axis, drag=drag)
            rows += [*([kit.Divider()] if rows else []), kit.Bars("", [bar])]
        rows.append(row)
        last = start + len(row.text) - (n + 1 < len(lines))
        if here := [result for result in results if start <= result[0] <= last]:
            results = [result for result in results if result not in here]
            if not live:
                axis = kit.numbers(start, last, at=0)
                rows.append(kit.Ticks("offset", axis, [at for at, _, _ in here]))
            for at, name, tone in here:
                index = at - start
                if live:
                    with_x = f"{row.text[:index]}X{row.text[index:]}"
                    rows.append(
                        kit.Text(f"{name} ({at})", with_x, marks=[(index, index + 1, tone)])
                    )
                else:
                    rows.append(kit.Bars(name, [kit.Bar(index, index, str(at), tone)]))
    elsewhere = [kit.no_span(f"{name} {at}", tone) for at, name, tone in results]
    if expected is None:
        elsewhere.append(kit.no_span("None", "good"))
    if elsewhere:
        rows.append(kit.Bars("result", elsewhere))
    if cursor is not None and len(lines) > 4:  # some lines may be out of sight
        handle = kit.Bar(
            0, cursor, str(cursor), axis=kit.numbers(0, len(text)), drag=(None, "offset")
        )
        rows += [kit.Divider(), kit.Text("all lines", text), kit.Bars("offset", [handle])]
    said = "does not exist" if expected is None else f"is offset {expected}"
    return kit.Picture(rows, f"In {kit.quoted(text)}, line {line}, column {column} {said}.")


WRITE = kit.WriteIt(
    id="lsp-offset",
    name="to_offset",
    parameters=("text", "line", "column"),
    fixtures=[
        kit.Fixture("after LF", ("ab\ncd", 1, 1), 4),
        kit.Fixture("after CRLF", ("ab\r\ncd", 1, 1), 5),
        kit.Fixture("after CR", ("ab\rcd", 1, 1), 4),
        kit.Fixture("after an emoji", ("😀b", 0, 2), 1),
        kit.Fixture("long column", ("ab\r\ncd", 0, 9), 2),
        kit.Fixture("pasted separator", ("a\u2028b\ncd", 1, 1), 5),
        kit.Fixture("empty last line", ("ab\n", 1, 0), 3),
        kit.Fixture("missing line", ("ab\ncd", 2, 0), None),
    ],
    oracle=oracle,
    domain=domain,
    every=every,
    bounds='up to 3 characters from `"a😀\\r\\n\\f"`, and a line and a column from 0 to 3 that '
    "split no emoji",
    sample=sample,
    samples=400,
    hard=hard,
    long=long,
    untried="more than a few hundred lines or columns, negative numbers, and a column inside a "
    "character",
    misconceptions=mistakes.WRITE,
    draw=picture,
)

BREAK = kit.BreakIt(
    id="lsp-offset-break",
    contract=WRITE,
    suspect=split_at_ending,
    flaw="It chooses one line ending for the whole text, and treats the other two as "
    "ordinary characters. The simple tests have all three endings, but never two kinds in "
    "one text.",
)

BOUND = kit.BoundIt(
    id="lsp-offset-bound",
    claims=[
        kit.Claim(
            "A function that counts 1 for every line ending would fail at least one test.",
            True,
            "In the second test it would give `3 + 1`, but the test expects 5.",
        ),
        kit.Claim(
            "After you read a Windows file with `open(path)`, the offsets are correct for the "
            "file on disk.",
            False,
            "`open(path)` turns each CRLF into LF. For the packing list the function then "
            "says 20, but in the file the word is at 23.",
        ),
        kit.Claim(
            "The quick fix, which counts 2 for every line ending, would fail these tests.",
            True,
            "In the first test it would give `3 + 2`, but the test expects 4.",
        ),
        kit.Claim(
            "The function also works with a tool that counts lines from 1.",
            False,
            "In the tests, line 1 is `tent`. For that tool, line 1 is `hat`.",
        ),
        kit.Claim(
            "The function works for any text whose line endings are LF or CRLF.",
            False,
            "No test has both endings in one text. `split_at_ending` passes all three tests, "
            "and it fails on such a text.",
        ),
    ],
)


def position_domain(data: Any, offset: Any) -> None:
    kit.as_int(offset, "offset")
    if not isinstance(data, bytes):
        raise spanlib.SpanError(f"data is {kit.brief(data)}. Pass bytes, as encode() gives them.")
    try:
        data.decode()
    except UnicodeDecodeError:
        raise spanlib.SpanError("data is not valid UTF-8.") from None


def last_offsets(text: str, count: int) -> Iterator[tuple[bytes, int]]:
    """The file with each of its last ``count`` offsets, of which one is past the end."""
    data = text.encode()
    return ((data, offset) for offset in range(-1, len(data) + 2)[-count:])


def position_every() -> Iterator[tuple[bytes, int]]:
    for text in kit.strings(f"a😀\r\n{BOM}", 3):
        yield from last_offsets(text, len(text.encode()) + 3)


def position_sample(random: Random) -> tuple[bytes, int]:
    text = random.choice(["", "", BOM]) + kit.hard_text(random, 4, 14, ["a", "\n", "\r\n", "\r"])
    edge = len(text[: random.randint(0, len(text))].encode())
    return text.encode(), edge + random.choice([0, 0, 0, 1])


def position_hard(piece: str) -> Iterator[tuple[bytes, int]]:
    yield from last_offsets(f"{piece}a{piece}", 3)
    yield from last_offsets(f"{piece}\r\n{piece}a", 3)


def position_long(length: int) -> Iterator[tuple[bytes, int]]:
    yield from last_offsets("a\n" * length + "b\r\nc", 5)
    yield from last_offsets(f"{BOM}{kit.filler(length)}😀b", 5)
    yield from last_offsets(f"a\r{kit.filler(length)}", 2)
    yield f"a\r\n{kit.filler(length)}".encode(), 2  # much of the file comes after the offset


def position_draw(data: bytes, offset: int, actual: Any, expected: list[int] | None) -> kit.Picture:
    text = data.decode()
    axis = kit.unit_axis(text, "utf8")
    said = (
        "has no line and column" if expected is None else "is line {}, column {}".format(*expected)
    )
    rows: list[kit.Row] = [
        kit.Bars("offset", [kit.Bar(0, offset, f"byte {offset} {said}", "mark", axis)]),
        kit.Ticks("bytes", axis, strong=[offset]),
        kit.Text("file", text),
    ]
    if expected is not None:
        start, end = spanlib.Lines(text).span(expected[0])
        start += start == 0 and text.startswith(BOM)
        columns = kit.unit_axis(text[start:end], "utf16", start)
        rows.append(kit.Ticks("column", columns, strong=[expected[1]]))
    return kit.Picture(rows, f"In {kit.quoted(text)}, byte {offset} {said}.")


FURTHER = kit.WriteIt(
    id="byte-position",
    optional=True,
    name="to_position",
    parameters=("data", "offset"),
    fixtures=[
        kit.Fixture("after CRLF", (b"ab\r\ncd", 5), [1, 1]),
        kit.Fixture("inside CRLF", (b"ab\r\ncd", 3), None),
        kit.Fixture("after CR", (b"ab\rcd", 3), [1, 0]),
        kit.Fixture("after an emoji", ("😀b".encode(), 4), [0, 2]),
        kit.Fixture("inside an emoji", ("😀b".encode(), 2), None),
        kit.Fixture("before the BOM", (f"{BOM}ab".encode(), 0), [0, 0]),
        kit.Fixture("after the BOM", (f"{BOM}ab".encode(), 4), [0, 1]),
        kit.Fixture("past the end", (b"ab", 3), None),
    ],
    oracle=position_oracle,
    domain=position_domain,
    every=position_every,
    bounds="up to 3 characters from a letter, an emoji, CR, LF and U+FEFF, and an offset from -1 "
    "to one past the last byte",
    sample=position_sample,
    samples=300,
    hard=position_hard,
    long=position_long,
    untried="more than a few hundred lines or columns, and files that are not UTF-8",
    misconceptions=mistakes.FURTHER,
    draw=position_draw,
)
