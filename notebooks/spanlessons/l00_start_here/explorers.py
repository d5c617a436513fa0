"""Lesson 00: the explorers."""

from typing import Any

from spanlib.course import kit

from .exercises import WRITE


def show(text: str, quote: str, start: int, end: int) -> kit.View:
    sliced, axis = text[start:end], kit.numbers(0, len(text))
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(start, end, "mark")]),
        kit.Ticks("position", axis, strong=(start, end)),
        kit.Bars("span", [kit.Bar(start, end, axis=axis, drag=("start", "end"))]),
    ]
    message = f"text[{start}:{end}] is {kit.quoted(sliced)}, "
    message += (
        "which is the quote." if sliced == quote else f"but the quote is {kit.quoted(quote)}."
    )
    if end > len(text):
        message += f" The text ends at {len(text)}, and Python did not complain."
    alt = f"{kit.quoted(text)}, marked from {start} to {end}."
    return kit.View(kit.Picture(rows, alt), sliced == quote, message)


def as_arguments(text: str, start: int, end: int, **_others: Any) -> tuple[str, str]:
    return text[:start], text[start:end]


def as_fields(before: str, quote: str) -> kit.State:
    text = before + quote
    return {"text": text, "quote": quote, "start": len(before), "end": len(text)}


EXPLORER = kit.Explorer(
    id="positions",
    title="Positions lie between characters",
    controls=[
        kit.Number("start", "start"),
        kit.Number("end", "end"),
        kit.TextBox("text", "text"),
        kit.TextBox("quote", "quote"),
    ],
    presets={
        "off by one": {"text": "Meet at gate 12.", "quote": "gate", "start": 9, "end": 13},
        "two copies": {"text": "gate 4, gate 12", "quote": "gate", "start": 0, "end": 4},
        "past the end": {"text": "Meet at gate 12", "quote": "12", "start": 13, "end": 18},
    },
    show=show,
    yours=[kit.Yours(WRITE, arguments=as_arguments, fields=as_fields, bars=kit.one_span)],
)

FIRST = kit.compact(
    "first-highlight",
    "Drag the blue handles until the highlight covers “within 30 days”",
    show,
    text="Returned within 30 days.",
    quote="within 30 days",
    start=6,
    end=20,
)
