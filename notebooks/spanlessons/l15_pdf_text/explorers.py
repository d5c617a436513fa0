"""Lesson 15: the explorers."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from spanlib.course import kit

from .exercises import FURTHER, WRITE, dropped_runs
from .reference import hyphens_oracle


def dropped_bars(result: Any, text: str, **_: Any) -> list[kit.Bar]:
    return [kit.Bar(start, end, "drop") for start, end in dropped_runs(text, result[1])]


cleaned = lru_cache(maxsize=4)(hyphens_oracle)

SAME, NEXT, RIGHT = "the same offsets", "positions[end]", "positions[end - 1] + 1"
# Each is given the positions with the source's length after them, and a span of the cleaned text.
WAYS_BACK: dict[str, Callable[[list[int], int, int], tuple[int, int]]] = {
    SAME: lambda _positions, start, end: (start, end),
    NEXT: lambda positions, start, end: (positions[start], positions[end]),
    RIGHT: lambda positions, start, end: (positions[start], positions[end - 1] + 1),
}


def show(text: str, start: int, end: int, way_back: str = SAME) -> kit.View:
    clean, positions = cleaned(text)
    start, end = min(start, len(clean)), min(end, len(clean))
    marks: list[tuple[int, int, kit.Tone]] = [
        (*run, "dropped") for run in dropped_runs(text, positions)
    ]
    bars, ok, message = [], None, "The match is empty. Drag its handles apart."
    if start < end:
        first, last = WAYS_BACK[way_back]([*positions, len(text)], start, end)
        right = WAYS_BACK[RIGHT](positions, start, end)
        ok = (first, last) == right
        bars = [kit.Bar(first, last, "", "good" if ok else "bad")]
        marks.append((first, last, bars[0].tone))
        message = f"The viewer marks {kit.quoted(text[first:last])}"
        message += "." if ok else f", not {kit.quoted(text[slice(*right)])}."
    rows: list[kit.Row] = [
        kit.Text("cleaned", clean),
        kit.Ticks("", kit.numbers(0, len(clean)), strong=(start, end)),
        kit.Bars("match", [kit.Bar(start, end, drag=("start", "end"))]),
        kit.Divider(),
        kit.Text("source", text, marks=marks),
        kit.Ticks(
            "", kit.numbers(0, len(text)), strong=[n for bar in bars for n in (bar.start, bar.end)]
        ),
        kit.Bars("viewer", bars),
    ]
    facts = [("The match reads", kit.quoted(clean[start:end]))]
    return kit.View(kit.Picture(rows, message), ok, message, facts)


def cleaned_length(text: str, **_: object) -> int:
    return len(cleaned(text)[0])


def fields(source: str) -> kit.State:
    return {"text": source, "way_back": RIGHT, "start": 0, "end": cleaned_length(source)}


def preset(text: str, way_back: str, start: int, end: int) -> kit.State:
    return {"text": kit.as_typed(text), "way_back": way_back, "start": start, "end": end}


EXPLORER = kit.Explorer(
    id="broken-words",
    title="From the cleaned text back to the extractor's",
    controls=[
        kit.Choice("way_back", "the viewer goes back with", list(WAYS_BACK)),
        kit.Number("start", "start", high=cleaned_length),
        kit.Number("end", "end", high=cleaned_length),
        kit.TextBox("text", "the source: paste some lines from a PDF", lines=3),
    ],
    presets={
        "drift": preset("an in-\njury or ill-\nness claim", SAME, 21, 26),
        "one too far": preset("any pay-\nment is due", NEXT, 4, 11),
        "nothing to see": preset("with\xadin ten days", SAME, 7, 10),
        "whose hyphen?": preset("a well-\nknown re-\ncord, 10-\n20", RIGHT, 2, 11),
    },
    show=show,
    yours=[
        kit.Yours(WRITE, arguments=lambda text, **_: (text,), fields=fields, bars=dropped_bars),
        kit.Yours(FURTHER),
    ],
)
FIRST = kit.compact(
    "first-hyphen",
    "Drag the match to the left, past each mended word",
    show,
    text="an in-\njury or ill-\nness pay",
    start=21,
    end=24,
)
