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
    ]
    alt = f"{kit.quoted(text)} with half-open span {start} to {end}, and its export {export!r}."
    if start > end:
        picture = kit.Picture([*rows, kit.Text("text", text)], alt)
        return kit.View(picture, False, "A span cannot end before it starts.")
    exported = EXPORTS[export]([[start, end, label]])
    first, last = exported[0][:2] if exported else (0, -1)
    ok = exported == oracle([[start, end, label]])
    sent = kit.Bar(first, last + 1, f"{first} to {last}", kit.tone_of(ok))
    rows += [
        kit.Text("text", text, marks=[(first, last + 1, "mark")] if exported else []),
        index_boxes(0, len(text), range(first, last + 1)),
        kit.Bars("the tool", [sent if exported else kit.no_span("left out", "good")]),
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
    title="Python's span, and what the tool gets",
    controls=[
        kit.Choice("export", "how to export", list(EXPORTS)),
        kit.Number("start", "start", high=kit.length_of("text")),
        kit.Number("end", "end", high=kit.length_of("text")),
        kit.TextBox("text", "text"),
        kit.TextBox("label", "label"),
    ],
    presets={
        "minus one": preset(NOTE, 5, 8, "minus one"),
        "skip empty, then minus one": preset(NOTE, 5, 8, "skip empty spans"),
    },
    show=show,
    folded=["export", "start", "end", "text", "label"],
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
    marked = text[start : end + 1]
    # The tool's numbers name characters, so the end handle stands after the one that it names.
    firsts, lasts = kit.numbers(0, len(text) - 1), kit.numbers(0, len(text) - 1, at=1)
    sent = kit.Bar(start, end, f"{start} to {end}", "plain", firsts, lasts, ("start", "end"))
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(start, end + 1, "mark")]),
        index_boxes(0, len(text), (start, end)),
        kit.Bars("the tool", [sent]),
    ]
    message = f"You send {start} to {end}, and the tool highlights {kit.quoted(marked)}."
    return kit.View(kit.Picture(rows, message), marked == "120", message)


FIRST = kit.compact(
    "one-too-long",
    "Drag a blue handle until the tool highlights only “120”",
    show_what_the_tool_marks,
    text=NOTE,
    start=5,
    end=8,
)
