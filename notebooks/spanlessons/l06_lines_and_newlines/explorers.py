"""Lesson 06: the explorers."""

import re
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE, domain, picture
from .reference import BOM, ENDING, Answer, keep_ends, oracle, plus_one, splitting, stops

METHODS: dict[str, Answer] = {"plus_one": plus_one, "keep_ends": keep_ends, "LSP's rules": oracle}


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
        return kit.View(kit.Picture(drawn.rows, str(error)), None, f"Outside the domain. {error}")
    actual, expected = METHODS[method](text, line, column), oracle(text, line, column)

    def place(offset: int | None) -> str:
        if offset is None:
            return "no such line"
        return f"offset {offset}, " + (
            f"before {text[offset]!r}" if offset < len(text) else "at the end"
        )

    message = f"The script finds {place(actual)}."
    if actual != expected:
        message += f" The editor finds {place(expected)}."
    elif expected is not None and column not in stops(text, line):
        message += " The column is clamped to the end of its line."
    facts = [
        ("LSP's lines", kit.show_value(re.split(ENDING, text))),
        ("splitlines", kit.show_value(text.splitlines())),
    ]
    drawn = picture(text, line, column, actual, expected, offset)
    if offset - 1 == expected and text[offset - 1 : offset + 1] == "\r\n":
        message = f"Offset {offset} lies between CR and LF. No line and column lead there."
        return kit.View(drawn, None, message, facts)
    return kit.View(drawn, actual == expected, message, facts)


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


def offset_bar(result: int | None, **_: Any) -> list[kit.Bar]:
    return [] if result is None else [kit.Bar(0, result, f"offset {result}")]


TEXT = kit.TextBox("text", "text")
EXPLORER = kit.Explorer(
    id="line-and-column",
    title="A position and its offset",
    controls=[
        kit.Number("line", "line"),
        kit.Number("column", "column"),
        kit.Number("offset", "offset", high=kit.length_of("text")),
        kit.Choice("method", "the script uses", list(METHODS)),
        TEXT,
    ],
    presets={
        "Windows file": preset("plus_one", "tent\r\nrope\r\nmap", 2, 1),
        "pasted separator": preset("keep_ends", "tent\u2028pegs\nmap", 1, 1),
        "long column": preset("LSP's rules", "tent\r\nmap", 0, 3),
        "emoji": preset("LSP's rules", "tent\n🧭 map", 1, 3),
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
    domain(text, 0, 0)
    lines, axis = spanlib.Lines(text), kit.unit_axis(text)
    first, last = (lines.position(edge, "utf16", rounding="down") for edge in (start, end))
    script = splitting(one_each=True)
    left, right = script(text, *first) or 0, script(text, *last) or 0
    rows: list[kit.Row] = [
        kit.Bars(
            "editor", [kit.Bar(start, end, f"line {first.line}", axis=axis, drag=("start", "end"))]
        ),
        kit.Text("file", text, marks=[(left, right, "mark")]),
        kit.Bars("script", [kit.Bar(left, right, f"{left} to {right}", "mark")]),
    ]
    message = f"Line {first.line}, column {first.column} is offset {lines.offset(*first, 'utf16')}."
    message += f" The script says {left}, and marks {kit.quoted(text[left:right])}."
    return kit.View(kit.Picture(rows, message), (left, right) == (start, end), message)


FIRST = kit.compact(
    "slipping-lines",
    "Drag the start back through the list, and watch the script catch up",
    show_slip,
    text=kit.as_typed("hat\r\nmug\r\nmap\r\nLapalnd"),
    start=15,
    end=22,
)
