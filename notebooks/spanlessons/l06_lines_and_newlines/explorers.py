"""Lesson 06: the explorers."""

import re
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE, domain, picture
from .figures import PACKING, line_row
from .reference import BOM, Answer, keep_ends, oracle, plus_one, plus_two

METHODS: dict[str, Answer] = {
    "plus_one": plus_one,
    "plus_two": plus_two,
    "keep_ends": keep_ends,
    "LSP's rules": oracle,
}


def settle(state: kit.State, changed: set[str]) -> kit.State:
    """Moving the offset moves the position, and anything else moves the offset."""
    text = TEXT.read(state["text"])
    if "offset" in changed and not changed & {"line", "column"}:
        return spanlib.Lines(text).position(state["offset"], "utf16", rounding="down")._asdict()
    try:
        return {"offset": spanlib.Lines(text).offset(state["line"], state["column"], "utf16")}
    except spanlib.SpanError:
        return {}


def show(text: str, method: str, line: int, column: int, offset: int) -> kit.View:
    try:
        domain(text, line, column)
    except spanlib.SpanError as error:
        drawn = picture(text, line, column, None, None, offset)
        return kit.View(kit.Picture(drawn.rows, str(error)), None, str(error))
    actual, expected = METHODS[method](text, line, column), oracle(text, line, column)

    def place(offset: int | None) -> str:
        return "no such line" if offset is None else f"offset {offset}"

    whose = "quick fix" if method == "plus_two" else "script"
    message = f"The {whose} finds {place(actual)}."
    if actual != expected:
        message += f" The correct result is {place(expected)}."
    elif expected is not None and spanlib.Lines(text).position(expected, "utf16").column < column:
        message += " The column is too large, so it means the end of its line."
    drawn = picture(text, line, column, actual, expected, offset, whose)
    if offset - 1 == expected and text[offset - 1 : offset + 1] == "\r\n":
        message = f"Offset {offset} is between CR and LF. It has no line and column."
        return kit.View(drawn, None, message)
    return kit.View(drawn, actual == expected, message)


def preset(method: str, text: str, line: int, column: int) -> kit.State:
    position = {"line": line, "column": column, "offset": oracle(text, line, column)}
    return {"method": method, "text": kit.as_typed(text), **position}


def as_a_file(text: str, offset: int, **_: Any) -> tuple[bytes, int] | None:
    """None for a text with a BOM, to which the explorer gives a column."""
    if re.search(f"^{BOM}|[\ud800-\udfff]", text):
        return None
    return text.encode(), len(text[:offset].encode())


def from_a_file(data: bytes, offset: int) -> kit.State:
    before = data[:offset].decode(errors="ignore")
    return {"method": "LSP's rules", "text": data.decode(), "offset": len(before)}


def offset_bar(result: int | None, text: str, **_: Any) -> list[kit.Bar]:
    """A cursor in the result's own line, as in the picture."""
    if result is None:
        return []
    start = max(text.rfind(ending, 0, max(result, 0)) for ending in "\r\n") + 1
    return [kit.Bar(result - start, result - start, f"offset {result}")]


TEXT = kit.TextBox("text", "text")
EXPLORER = kit.Explorer(
    id="line-and-column",
    title="The quick fix counts 2 for each line ending",
    controls=[
        kit.Number("line", "line"),
        kit.Number("column", "column"),
        kit.Number("offset", "offset", high=kit.length_of("text")),
        kit.Choice("method", "script", list(METHODS)),
        TEXT,
    ],
    folded=["line", "column", "offset", "method", "text"],
    presets={
        "saved on Linux": preset("plus_two", PACKING.replace("\r\n", "\n"), 3, 7),
        "saved on Windows": preset("plus_two", PACKING, 3, 7),
    },
    show=show,
    settle=settle,
    yours=[
        kit.Yours(
            WRITE,
            arguments=lambda text, line, column, **_: (text, line, column),
            fields=lambda text, line, column: {
                "method": "LSP's rules",
                "text": text,
                "line": line,
                "column": column,
            },
            bars=offset_bar,
        ),
        kit.Yours(FURTHER, arguments=as_a_file, fields=from_a_file),
    ],
)


def show_slip(text: str, start: int, end: int) -> kit.View:
    """The reader drags the script's span along the last line, to its last word."""
    lines = spanlib.Lines(text)
    first, last = lines.span(len(lines) - 1)
    ok = (start, end) == (max(text.rfind(" ") + 1, first), last)
    axis = kit.numbers(first, last, at=0)
    tone: kit.Tone = "good" if ok else "mark"
    span = kit.Bar(start, end, f"{start} to {end}", tone, axis, drag=("start", "end"))
    rows: list[kit.Row] = [
        *(line_row(text, lines, n, [(start, end, tone)]) for n in range(len(lines))),
        kit.Ticks(
            "offset", {n: axis[n] for n in (first, start, end, last) if n in axis}, (start, end)
        ),
        kit.Bars("script", [span]),
    ]
    message = f"The script marks {kit.quoted(text[start:end])}."
    if ok:
        message += " It had missed one character on each earlier line."
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "slipping-lines",
    "Drag the two handles until the script marks “Lapalnd”",
    show_slip,
    text=kit.as_typed(PACKING),
    start=20,
    end=27,
)
