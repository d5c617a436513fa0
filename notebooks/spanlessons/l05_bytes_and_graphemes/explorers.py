"""Lesson 05: the explorers."""

from functools import lru_cache
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE

UNITS: dict[str, spanlib.Unit] = {
    kit.UNIT_LABELS[unit]: unit for unit in ("utf8", "utf16", "codepoint", "grapheme")
}
ROUNDINGS = ("none", "out to graphemes")


@lru_cache(maxsize=4)
def rulers(text: str) -> dict[str, kit.Axis]:
    return {name: kit.unit_axis(text, unit) for name, unit in UNITS.items()}


def show(text: str, unit: str, start: int, end: int, rounding: str) -> kit.View:
    offsets, given = spanlib.Offsets(text), UNITS[unit]
    axes = rulers(text)
    axis, span = axes[unit], [start, end]
    rows: list[kit.Row] = [
        kit.Bars("span", [kit.Bar(start, end, axis=axis, drag=("start", "end"))])
    ]
    rows.append(kit.Text("text", text))
    alt = f"{kit.quoted(text)} on four rulers, with the span {start} to {end} in {unit}."
    if not start <= end <= offsets.length(given):
        rows += [kit.Ticks(name, ticks) for name, ticks in axes.items()]
        message = f"That is no span. Keep start <= end <= {offsets.length(given)} on this ruler."
        return kit.View(kit.Picture(rows, alt), None, message)
    prefix = ""
    if rounding != "none":
        span = [
            offsets.convert(start, given, "grapheme", rounding="down"),
            offsets.convert(end, given, "grapheme", rounding="up"),
        ]
        axis, prefix = axes["graphemes"], "Rounded outwards. "
    left, right = (axis[edge] for edge in span)
    for name, ticks in axes.items():
        rows.append(kit.Ticks(name, ticks, strong=[n for n in ticks if ticks[n] in (left, right)]))
    picture = kit.Picture([*rows, kit.Band(left, right)], alt)
    sides = {"start": left, "end": right}
    for side, column in sides.items():
        if column != int(column):
            message = f"The {side} is inside the code point {text[int(column)]!r}."
            return kit.View(picture, False, f"{message} Python has no position there.")
    message = f"{prefix}Python slices {kit.quoted(text[int(left) : int(right)])}"
    if cuts := [side for side, column in sides.items() if column not in axes["graphemes"].values()]:
        message += f", but a grapheme is cut at the {' and at the '.join(cuts)}."
        return kit.View(picture, False, message)
    return kit.View(picture, True, f"{message}, and cuts no grapheme.")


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
    title="One span on four rulers",
    controls=[
        kit.Number("start", "start"),
        kit.Number("end", "end"),
        kit.Choice("unit", "counted in", list(UNITS)),
        kit.Choice("rounding", "rounding", ROUNDINGS),
        kit.TextBox("text", "text"),
    ],
    presets={
        "thumbs up": preset("olé 👍🏽", "UTF-8", 5, 7),
        "family": preset("👨\u200d👩\u200d👧", "UTF-8", 0, 11),
        "flags": preset("🇪🇸🇪🇪", "Python", 1, 3),
        "two accents": preset("é or e\u0301", "Python", 5, 6),
        "Hindi": preset("नमस्ते", "graphemes", 2, 3),
    },
    show=show,
    yours=[
        kit.Yours(WRITE, arguments=end_in_bytes, fields=up_to_byte, bars=index_bar),
        kit.Yours(FURTHER, arguments=end_in_bytes, fields=up_to_byte, bars=kept_bar),
    ],
)


def show_link(text: str, start: int, end: int) -> kit.View:
    axis, label = kit.unit_axis(text, "utf8"), f"{start} to {end}"
    rows: list[kit.Row] = [
        kit.Bars(
            "network", [kit.Bar(start, end, f"bytes {label}", axis=axis, drag=("start", "end"))]
        ),
        kit.Text("post", text, marks=[(start, end, "mark")]),
        kit.Bars("app", [kit.Bar(start, end, label, "mark", kit.unit_axis(text))]),
    ]
    for edge in (start, end):
        if (column := axis.get(edge, 0)) != int(column):
            message = f"Byte {edge} is inside {text[int(column)]!r}."
            return kit.View(kit.Picture(rows, message), False, message)
    meant = text.encode("utf-8", "replace")[start:end].decode("utf-8", "ignore")
    message = f"The network means {kit.quoted(meant)}. The app links {kit.quoted(text[start:end])}."
    return kit.View(kit.Picture(rows, message), meant == text[start:end], message)


FIRST = kit.compact(
    "byte-link",
    "Drag the start to the left. Which letters take more than one step?",
    show_link,
    text="Crème brûlée 🍮 #baking at home",
    start=21,
    end=28,
)
