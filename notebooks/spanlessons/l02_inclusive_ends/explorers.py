"""Lesson 02: the explorers."""

from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import WRITE, index_boxes
from .reference import NOTE, Spans, minus_one, oracle, unchanged

EXPORTS: dict[str, Any] = {
    "unchanged": unchanged,
    "minus one": minus_one,
    "skip empty spans": spanlib.to_inclusive,
}


def show(text: str, start: int, end: int, export: str, label: str) -> kit.View:
    axis = kit.numbers(0, len(text))
    given = kit.Bar(start, end, f"{start} to {end}", axis=axis, drag=("start", "end"))
    rows: list[kit.Row] = [
        kit.Bars("Python", [given]),
        kit.Ticks("offsets", axis, strong=(start, end)),
        kit.Text("text", text, marks=[(start, end, "mark")]),
    ]
    alt = f"{kit.quoted(text)} with half-open span {start} to {end}, and its export {export!r}."
    if start > end:
        return kit.View(kit.Picture(rows, alt), False, "A span cannot end before it starts.")
    exported = EXPORTS[export]([[start, end, label]])
    first, last = exported[0][:2] if exported else (0, -1)
    ok = exported == oracle([[start, end, label]])
    bars = [kit.Bar(first, last + 1, f"{first} to {last}", kit.tone_of(ok))] if exported else []
    rows += [
        index_boxes(0, len(text), range(first, last + 1)),
        kit.Bars("the tool", bars),
    ]
    gets = f"The tool gets {first} to {last}"
    if not exported:
        message = "The span is empty, so it is left out."
    elif last < first:
        message = f"{gets}. Its last character would come before its first."
    elif last >= len(text):
        message = f"{gets}, but no character has index {last}."
    else:
        message = f"{gets}, and highlights {kit.quoted(text[first : last + 1])}."
        message += "" if ok else f" We meant {kit.quoted(text[start:end])}."
    return kit.View(kit.Picture(rows, alt), ok, message)


def as_fields(given: Spans) -> kit.State | None:
    """The handles hold one span. They leave its text as it is, since the export reads none."""
    if len(given) != 1 or not isinstance(given[0][2], str):
        return None
    start, end, label = given[0]
    return {"start": start, "end": end, "label": label, "export": "skip empty spans"}


def exported_bars(exported: Spans, **_fields: Any) -> list[kit.Bar]:
    return [kit.Bar(first, last + 1, f"{first} to {last}") for first, last, _ in exported]


def preset(text: str, start: int, end: int, export: str) -> kit.State:
    return {"text": text, "start": start, "end": end, "export": export, "label": "x"}


EXPLORER = kit.Explorer(
    id="two-ends",
    title="Python's span, and what the tool reads",
    controls=[
        kit.Choice("export", "how to export", list(EXPORTS)),
        kit.Number("start", "start", high=kit.length_of("text")),
        kit.Number("end", "end", high=kit.length_of("text")),
        kit.TextBox("text", "text"),
        kit.TextBox("label", "label"),
    ],
    presets={
        "the dose": preset(NOTE, 5, 7, "unchanged"),
        "last word": preset(NOTE, 10, 15, "unchanged"),
        "one character": preset(NOTE, 5, 6, "minus one"),
    },
    show=show,
    folded=["label"],
    yours=[
        kit.Yours(
            WRITE,
            arguments=lambda start, end, label, **_: ([[start, end, label]],),
            fields=as_fields,
            bars=exported_bars,
        )
    ],
)


def show_what_the_tool_marks(text: str, start: int, end: int) -> kit.View:
    axis, marked = kit.numbers(0, len(text)), text[start : end + 1]
    sent = kit.Bar(start, end, f"{start} to {end}", axis=axis, drag=("start", "end"))
    rows: list[kit.Row] = [
        kit.Bars("you send", [sent]),
        kit.Ticks("", axis, strong=(start, end)),
        kit.Text("the tool", text, marks=[(start, end + 1, "mark")]),
    ]
    message = f"You send {start} to {end}, and the tool highlights {kit.quoted(marked)}."
    return kit.View(kit.Picture(rows, message), marked == "50", message)


FIRST = kit.compact(
    "one-too-long",
    "Drag a blue handle until the tool highlights only “50”",
    show_what_the_tool_marks,
    text=NOTE,
    start=5,
    end=7,
)
