"""Lesson 15: the explorers."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from spanlib.course import kit

from . import paper
from .exercises import WRITE, dropped_runs
from .reference import NOTICE, hyphens_oracle, in_source


def dropped_bars(result: Any, text: str, **_: Any) -> list[kit.Bar]:
    return [kit.Bar(start, end, "removed") for start, end in dropped_runs(text, result[1])]


cleaned = lru_cache(maxsize=4)(hyphens_oracle)

SAME, NEXT, RIGHT = "the same offsets", "positions[end]", "positions[end - 1] + 1"
# Each is given the positions with the source's length after them, and a span of the cleaned text.
WAYS_BACK: dict[str, Callable[[list[int], int, int], tuple[int, int]]] = {
    SAME: lambda _positions, start, end: (start, end),
    NEXT: lambda positions, start, end: (positions[start], positions[end]),
    RIGHT: in_source,
}


def highlight(text: str, start: int, end: int, way_back: str) -> tuple[kit.Marks, bool | None, str]:
    """What the app marks in the source, whether that is right, and what to say of it."""
    if start >= end:
        return [], None, "The bar is empty. Drag its handles apart."
    positions = cleaned(text)[1]
    first, last = WAYS_BACK[way_back]([*positions, len(text)], start, end)
    right = in_source(positions, start, end)
    ok = (first, last) == right
    message = f"The app highlights {kit.quoted(text[first:last])}"
    message += "." if ok else f", not {kit.quoted(text[slice(*right)])}."
    return [(first, last, kit.tone_of(ok))], ok, message


def found_bar(start: int, end: int) -> kit.Bars:
    return kit.Bars("span", [kit.Bar(start, end, f"{start} to {end}", drag=("start", "end"))])


def show(text: str, start: int, end: int, way_back: str) -> kit.View:
    marks, ok, message = highlight(text, start, end, way_back)
    if (text, way_back) == (NOTICE, RIGHT) and start < len("Players re") < end:
        marks, ok = [(first, last, "mark") for first, last, _ in marks], False
        message = "The positions are right, but the club wrote 're-sign', not 'resign'."
    elif (text, way_back) == (NOTICE, RIGHT) and start < len("Play") < end:
        message = "This hyphen looks the same, but the club did not write it. Joining is right."
    rows: list[kit.Row] = [
        found_bar(start, end),
        kit.Text("cleaned", cleaned(text)[0], marks=[(start, end, "mark")]),
        kit.Links([kit.Link((start, end), (first, last), tone) for first, last, tone in marks]),
        kit.Text("source", text, marks=marks),  # last, as the "removed" bars count in the source
    ]
    return kit.View(kit.Picture(rows, message), ok, message)


def show_the_app(text: str, start: int, end: int) -> kit.View:
    clean = cleaned(text)[0]
    start, end = min(start, len(clean)), min(end, len(clean))
    marks, ok, message = highlight(text, start, end, SAME)
    if ok:
        message += " Nothing was removed before the end of this span."
    rows: list[kit.Row] = [
        kit.Text("cleaned", clean, marks=[(start, end, "mark")]),
        found_bar(start, end),
        paper.sheet("page", text, marks, page_width=280),
    ]
    return kit.View(kit.Picture(rows, message), ok, message)


def cleaned_length(text: str, **_: object) -> int:
    return len(cleaned(text)[0])


def fields(source: str) -> kit.State:
    return {"text": source, "way_back": RIGHT, "start": 0, "end": cleaned_length(source)}


def preset(text: str, way_back: str, start: int, end: int) -> kit.State:
    return {"text": kit.as_typed(text), "way_back": way_back, "start": start, "end": end}


EXPLORER = kit.Explorer(
    id="broken-words",
    title="Compare the two hyphens: drag the handles from “resign” to “Players”",
    controls=[
        kit.Choice("way_back", "the app uses", list(WAYS_BACK)),
        kit.Number("start", "start", high=cleaned_length),
        kit.Number("end", "end", high=cleaned_length),
        kit.TextBox("text", "the source: paste some lines from a PDF", lines=3),
    ],
    folded=["way_back", "start", "end", "text"],
    presets={"resign": preset(NOTICE, RIGHT, 8, 14), "Players": preset(NOTICE, RIGHT, 0, 7)},
    show=show,
    yours=[kit.Yours(WRITE, arguments=lambda text, **_: (text,), fields=fields, bars=dropped_bars)],
)
FIRST = kit.compact(
    "first-hyphen",
    "Drag the handles. Find a span that the app highlights correctly.",
    show_the_app,
    text=NOTICE,
    start=18,
    end=21,
)
