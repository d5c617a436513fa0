"""Lesson 00: the explorers."""

from typing import Any

from spanlib.course import kit

from .exercises import WRITE
from .reference import QUOTE, TEXT

LIMITS = "Toys: 14 days. Food: 4 days"
WANTED = kit.Bar(21, 27, "21 to 27", "good")


def picture(text: str, start: int, end: int, labels: tuple[str, str]) -> kit.Picture:
    axis = kit.numbers(0, len(text))
    bar = kit.Bar(start, end, f"{start} to {end}", axis=axis, drag=("start", "end"))
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(start, end, "mark")]),
        kit.Ticks(labels[0], axis, strong=(start, end)),
        kit.Bars(labels[1], [bar]),
    ]
    return kit.Picture(rows, f"{kit.quoted(text)}, marked from {start} to {end}.")


def show(text: str, quote: str, start: int, end: int) -> kit.View:
    sliced = text[start:end]
    message = f"text[{start}:{end}] is {kit.quoted(sliced)}, "
    message += (
        "which is the quote. The check passes."
        if sliced == quote
        else f"but the quote is {kit.quoted(quote)}."
    )
    if end > len(text):
        message += f" The text ends at {len(text)}."
    drawn = picture(text, start, end, ("offsets", "span"))
    if (text, quote) != (LIMITS, LIMITS[WANTED.start : WANTED.end]):
        return kit.View(drawn, sliced == quote, message)
    drawn = kit.Picture([kit.Bars("we want", [WANTED]), *drawn.rows], drawn.alt)
    if sliced == quote and start != WANTED.start:
        return kit.View(drawn, None, f"{message} But this is the wrong place.")
    return kit.View(drawn, sliced == quote, message)


def as_arguments(text: str, start: int, end: int, **_others: Any) -> tuple[str, str]:
    return text[:start], text[start:end]


def as_fields(before: str, quote: str) -> kit.State:
    text = before + quote
    return {"text": text, "quote": quote, "start": len(before), "end": len(text)}


EXPLORER = kit.Explorer(
    id="positions",
    title="Does the span pass the check?",
    controls=[
        kit.Number("start", "start"),
        kit.Number("end", "end"),
        kit.TextBox("text", "text"),
        kit.TextBox("quote", "quote"),
    ],
    presets={
        "inside “14 days”": {"text": LIMITS, "quote": "4 days", "start": 7, "end": 13},
        "past the end": {"text": LIMITS, "quote": "4 days", "start": 21, "end": 29},
    },
    folded=["start", "end", "text", "quote"],
    show=show,
    yours=[kit.Yours(WRITE, arguments=as_arguments, fields=as_fields, bars=kit.one_span)],
)


def show_the_highlight(text: str, quote: str, start: int, end: int) -> kit.View:
    ok = text[start:end] == quote
    message = f"The highlight covers {kit.quoted(text[start:end])}"
    if ok:
        message += f". The right numbers are {start} and {end}."
    # The words "offset" and "span" are not explained yet.
    return kit.View(picture(text, start, end, ("", "")), ok, message)


FIRST = kit.compact(
    "first-highlight",
    "Drag the two blue handles until the highlight covers “30 days”",
    show_the_highlight,
    text=TEXT,
    quote=QUOTE,
    start=10,
    end=17,
)
