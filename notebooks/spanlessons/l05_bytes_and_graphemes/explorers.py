"""Lesson 05: the explorers."""

from bisect import bisect_right
from functools import lru_cache
from math import ceil
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE
from .figures import POST, Enlarged, byte_boxes, grapheme_boxes

UNITS: dict[str, spanlib.Unit] = {
    kit.UNIT_LABELS[unit]: unit for unit in ("utf8", "utf16", "codepoint", "grapheme")
}
SENT = (14, 21)  # the bytes of the hashtag
ROUNDINGS = ("none", "out to graphemes")


@lru_cache(maxsize=8)
def ruler(text: str, unit: spanlib.Unit) -> kit.Axis:
    return kit.unit_axis(text, unit)


def last_before(axis: kit.Axis, column: float) -> int:
    """The highest number of ``axis`` that is at ``column`` or to its left."""
    return bisect_right(range(len(axis)), column, key=axis.__getitem__) - 1


def show(text: str, unit: str, start: int, end: int, rounding: str) -> kit.View:
    axis, in_bytes = ruler(text, UNITS[unit]), ruler(text, "utf8")
    graphemes, length = ruler(text, "grapheme"), len(axis) - 1
    left, right = axis[min(start, length)], axis[min(end, length)]
    if rounding != "none":
        left, last = graphemes[last_before(graphemes, left)], last_before(graphemes, right)
        right = graphemes[last + (graphemes[last] < right)]

    def numbers_in(axis: kit.Axis) -> list[int]:
        return [last_before(axis, left), last_before(axis, right)]

    def ticks(label: str, axis: kit.Axis) -> kit.Ticks:
        return kit.Ticks(label, axis, [n for n in numbers_in(axis) if axis[n] in (left, right)])

    rows: list[kit.Row] = [
        ticks("Python offset", ruler(text, "codepoint")),
        kit.Text("text", text, marks=[(ceil(left), int(right), "mark")]),
        byte_boxes(in_bytes, numbers_in(in_bytes)),
        ticks("byte offset", in_bytes),
        *([ticks(unit, axis)] if unit in ("UTF-16", "graphemes") else []),
        kit.Bars("span", [kit.Bar(start, end, axis=axis, drag=("start", "end"))]),
        Enlarged("", "The span shows", text[ceil(left) : int(right)]),
    ]
    if len(graphemes) <= len(text):
        rows.insert(0, grapheme_boxes(text, graphemes, numbers_in(graphemes)))
    alt = f"{kit.quoted(text)} above its bytes, with the span {start} to {end} in {unit}."
    picture = kit.Picture(rows, alt)
    if not start <= end <= length:
        return kit.View(picture, None, f"That is not a span. Keep start <= end <= {length}.")
    sides = {"start": left, "end": right}
    for side, column in sides.items():
        if column != int(column):
            message = f"The {side} is inside the code point {text[int(column)]!r}."
            return kit.View(picture, False, f"{message} Python has no offset there.")
    message = f"Python slices {kit.quoted(text[int(left) : int(right)])}"
    message += f", from {int(left)} to {int(right)}."
    cuts = [side for side, column in sides.items() if column not in graphemes.values()]
    message += "".join(f" The {side} is inside a grapheme." for side in cuts)
    return kit.View(picture, not cuts, message)


def preset(text: str, unit: str, start: int, end: int) -> kit.State:
    return {
        "text": kit.as_typed(text),
        "unit": unit,
        "start": start,
        "end": end,
        "rounding": "none",
    }


def end_in_bytes(text: str, unit: str, end: int, **_: Any) -> tuple[str, int] | None:
    """Both exercises take the text and a number of bytes: the place of the span's end."""
    if UNITS[unit] == "utf8":
        return text, end
    try:
        return text, spanlib.Offsets(text).convert(end, UNITS[unit], "utf8")
    except spanlib.SpanError:
        return None


def up_to_byte(text: str, end: int) -> kit.State:
    return {"text": text, "unit": "UTF-8", "start": 0, "end": end, "rounding": "none"}


def index_bar(index: int | None, **_: Any) -> list[kit.Bar]:
    return [] if index is None else [kit.Bar(0, index, f"Python {index}")]


def kept_bar(kept: str, **_: Any) -> list[kit.Bar]:
    return [kit.Bar(0, len(kept), f"{len(kept.encode())} bytes")]


EXPLORER = kit.Explorer(
    id="four-rulers",
    title="A span in bytes, and what a person sees",
    controls=[
        kit.Number("start", "start"),
        kit.Number("end", "end"),
        kit.Choice("unit", "counted in", list(UNITS)),
        kit.Choice("rounding", "rounding", ROUNDINGS),
        kit.TextBox("text", "text"),
    ],
    folded=["start", "end", "unit", "rounding", "text"],
    presets={
        "two flags": preset("🇪🇸🇪🇪", "UTF-8", 4, 12),
        "thumbs up": preset("ok 👍🏽!", "UTF-8", 3, 7),
    },
    show=show,
    yours=[
        kit.Yours(WRITE, arguments=end_in_bytes, fields=up_to_byte, bars=index_bar),
        kit.Yours(FURTHER, arguments=end_in_bytes, fields=up_to_byte, bars=kept_bar),
    ],
)


def show_link(text: str, start: int, end: int) -> kit.View:
    """The network's bytes stay where they are, and the reader drags the app's link."""
    axis = ruler(text, "utf8")
    ok = (start, end) == (axis.get(SENT[0]), axis.get(SENT[1]))
    python = kit.unit_axis(text)
    tone: kit.Tone = "good" if ok else "mark"
    link = kit.Bar(start, end, f"Python {start} to {end}", tone, python, drag=("start", "end"))
    rows: list[kit.Row] = [
        kit.Bars("your link", [link]),
        kit.Ticks("Python offset", python, (start, end)),
        kit.Text("post", text, marks=[(start, end, tone)]),
        byte_boxes(axis, SENT, "plain"),
        kit.Ticks("byte offset", axis, SENT),
        kit.Bars("network", [kit.Bar(*SENT, "bytes {} to {}".format(*SENT), "plain", axis)]),
    ]
    message = f"The link is on {kit.quoted(text[start:end])}."
    if ok:
        message += f" Bytes {SENT[0]} to {SENT[1]} are Python's {start} to {end}."
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "byte-link",
    "Each empty box is a byte. Drag your link onto “#baking”. What are its Python offsets?",
    show_link,
    text=POST,
    start=SENT[0],
    end=SENT[1],
)
