"""Lesson 02: the explorers."""

from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import WRITE, index_ticks
from .reference import Spans, minus_one, oracle, unchanged

EXPORTS: dict[str, Any] = {
    "unchanged": unchanged,
    "minus one": minus_one,
    "skip empty spans": spanlib.to_inclusive,
}


def show(text: str, start: int, end: int, export: str, label: str) -> kit.View:
    axis = kit.numbers(0, len(text))
    rows: list[kit.Row] = [
        kit.Bars(
            "half-open",
            [kit.Bar(start, end, f"[{start}, {end}]", axis=axis, drag=("start", "end"))],
        ),
        kit.Text("we mean", text, marks=[(start, end, "mark")]),
        kit.Ticks("position", axis, strong=(start, end)),
    ]
    alt = f"{kit.quoted(text)} with half-open span {start} to {end}, and its export {export!r}."
    if start > end:
        return kit.View(kit.Picture(rows, alt), False, "A span cannot end before it starts.")
    exported = EXPORTS[export]([[start, end, label]])
    first, last = exported[0][:2] if exported else (0, -1)
    ok = exported == oracle([[start, end, label]])
    bars = [kit.Bar(first, last + 1, f"[{first}, {last}]", kit.tone_of(ok))] if exported else []
    rows += [
        kit.Band(start, end),
        kit.Divider(),
        kit.Text("they read", text, marks=[(first, last + 1, kit.tone_of(ok))]),
        index_ticks(0, len(text), (first, last) if exported else ()),
        kit.Bars("inclusive", bars),
    ]
    if not exported:
        message = "The span is empty. It has no last character, so it is left out."
    elif last < first:
        message = f"Exported as [{first}, {last}]: its last character comes before its first."
    elif last >= len(text):
        message = f"Exported as [{first}, {last}], but no character has index {last}."
    else:
        read = kit.quoted(text[first : last + 1])
        message = f"Exported as [{first}, {last}], which they read as {read}."
        message += "" if ok else f" We meant {kit.quoted(text[start:end])}."
    return kit.View(kit.Picture(rows, alt), ok, message)


def as_fields(given: Spans) -> kit.State | None:
    """The handles hold one span. They leave its text as it is, since the export reads none."""
    if len(given) != 1 or not isinstance(given[0][2], str):
        return None
    start, end, label = given[0]
    return {"start": start, "end": end, "label": label, "export": "skip empty spans"}


def exported_bars(exported: Spans, **_fields: Any) -> list[kit.Bar]:
    return [kit.Bar(first, last + 1, f"[{first}, {last}]") for first, last, _ in exported]


def preset(text: str, start: int, end: int, export: str) -> kit.State:
    return {"text": text, "start": start, "end": end, "export": export, "label": "x"}


EXPLORER = kit.Explorer(
    id="two-ends",
    title="Half-open above, inclusive below",
    controls=[
        kit.Choice("export", "export", list(EXPORTS)),
        kit.Number("start", "start", high=kit.length_of("text")),
        kit.Number("end", "end", high=kit.length_of("text")),
        kit.TextBox("text", "text"),
        kit.TextBox("label", "label"),
    ],
    presets={
        "the dose": preset("Take 50mg daily", 5, 7, "unchanged"),
        "last word": preset("Take 50mg daily", 10, 15, "unchanged"),
        "one character": preset("Take 5g daily", 5, 6, "minus one"),
    },
    show=show,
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
    rows: list[kit.Row] = [
        kit.Bars("you send", [kit.Bar(start, end, axis=axis, drag=("start", "end"))]),
        kit.Ticks("", axis, strong=(start, end)),
        kit.Text("it marks", text, marks=[(start, end + 1, "mark")]),
    ]
    message = f"You send [{start}, {end}], and the tool marks {kit.quoted(marked)}."
    return kit.View(kit.Picture(rows, message), marked == "50", message)


FIRST = kit.compact(
    "one-too-long",
    "Drag a blue handle until the review tool marks just the 50",
    show_what_the_tool_marks,
    text="Take 50mg daily",
    start=5,
    end=7,
)
