"""Lesson 17: the explorers."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import WRITE, span_bars
from .reference import (
    ADDRESS,
    MESSAGE,
    NAME,
    PLACEHOLDER,
    STREET,
    STREET_SPANS,
    Spans,
    longest_only,
)

NAMES, SIDES = "abc", ("start", "end")
EACH, LONGEST, MERGED = "each detection", "only the longest", "merged blocks"
# What a redactor makes of the detections, before it replaces them from the end.
METHODS: dict[str, Callable[[Spans], Any]] = {
    EACH: list,
    LONGEST: longest_only,
    MERGED: spanlib.merge_spans,
}
MOST_QUOTED = 3  # stretches in one message


def runs(positions: set[int]) -> Spans:
    groups = groupby(enumerate(sorted(positions)), key=lambda pair: pair[1] - pair[0])
    stretches = ([position for _, position in group] for _, group in groups)
    return [[stretch[0], stretch[-1] + 1] for stretch in stretches]


def redacted(
    text: str, found: Spans, method: str, placeholder: str
) -> tuple[list[kit.Row], bool, str]:
    """The rows for a text and its redaction, whether that is right, and what to say of it."""
    # Each character of the result, with its position in the text if it came from there.
    cells: list[tuple[str, int | None]] = [(char, n) for n, char in enumerate(text)]
    for start, end in sorted(METHODS[method](found), reverse=True):
        cells[start:end] = [(char, None) for char in placeholder]
    survivors = {n for _, n in cells if n is not None}
    covered = {n for start, end in found for n in range(start, end)}
    leaked, lost = runs(covered & survivors), runs(set(range(len(text))) - covered - survivors)

    result = "".join(char for char, _ in cells)
    marks: list[tuple[int, int, kit.Tone]] = [(a, b, "mark") for a, b in runs(covered - survivors)]
    marks += [(start, end, "bad") for start, end in leaked + lost]
    showing = runs({index for index, (_, n) in enumerate(cells) if n in covered})
    edges = {0, len(text), *(edge for span in found + leaked + lost for edge in span)}
    damage = [kit.Bar(start, end, "leaked", "bad") for start, end in leaked]
    damage += [kit.Bar(start, end, "lost", "bad") for start, end in lost]
    rows: list[kit.Row] = [
        kit.Text("message", text, marks=marks),
        kit.Ticks("", {edge: edge for edge in sorted(edges)}),
        kit.Bars("", damage),
        kit.Divider(),
        kit.Text("result", result, marks=[(start, end, "bad") for start, end in showing]),
    ]
    faults = [
        f"The program {verb} "
        f"{' and '.join(kit.quoted(text[a:b]) for a, b in stretches[:MOST_QUOTED])}."
        for verb, stretches in (("leaks", leaked), ("loses", lost))
        if stretches
    ]
    return rows, not faults, " ".join(faults) or "Nothing leaks, and nothing is lost."


def detections(count: int, **fields: Any) -> Spans:
    return [[fields[f"start_{name}"], fields[f"end_{name}"]] for name in NAMES[:count]]


def show(text: str, method: str, placeholder: str, **edges: int) -> kit.View:
    found, axis = detections(**edges), kit.numbers(0, len(text))
    bars: list[kit.Row] = [
        kit.Bars(
            f"detection {NAMES.index(name) + 1}",
            [kit.Bar(start, end, axis=axis, drag=(f"start_{name}", f"end_{name}"))],
        )
        for name, (start, end) in zip(NAMES, found, strict=False)
    ]
    if any(end < start for start, end in found):
        message = "A detection cannot end before it starts. Move one of the handles."
        return kit.View(kit.Picture([*bars, kit.Text("message", text)], message), None, message)
    rows, ok, message = redacted(text, found, method, placeholder)
    return kit.View(kit.Picture(bars + rows, message), ok, message)


def edges_of(found: Spans) -> kit.State:
    padded = zip(NAMES, [*found, *[[0, 4]] * len(NAMES)], strict=False)
    edges = {f"{side}_{name}": span[n] for name, span in padded for n, side in enumerate(SIDES)}
    return {"count": len(found)} | edges


def preset(text: str, method: str, *found: list[int]) -> kit.State:
    return {"text": text, "method": method, "placeholder": PLACEHOLDER} | edges_of(list(found))


EXPLORER = kit.Explorer(
    id="redactor",
    title="What leaks, and what is lost",
    controls=[
        kit.Choice("method", "replace", list(METHODS)),
        kit.TextBox("placeholder", "placeholder", limit=40),
        kit.Number("count", "detections", high=len(NAMES)),
        *(
            kit.Number(
                f"{side}_{name}", f"{side} {NAMES.index(name) + 1}", high=kit.length_of("text")
            )
            for name in NAMES
            for side in SIDES
        ),
        kit.TextBox("text", "message", lines=2),
    ],
    folded=[
        "placeholder",
        "count",
        *(f"{side}_{name}" for name in NAMES for side in SIDES),
        "text",
    ],
    presets={
        "not to pay": preset(MESSAGE, EACH, ADDRESS, NAME),
        "the street": preset(STREET, LONGEST, *STREET_SPANS),
    },
    show=show,
    yours=[
        kit.Yours(
            WRITE,
            arguments=lambda **fields: (detections(**fields),),
            fields=lambda found: {"method": MERGED} | edges_of(found),
            bars=lambda blocks, **_fields: span_bars(blocks),
        ),
    ],
)


def show_the_name(text: str, start: int, end: int) -> kit.View:
    axis = kit.numbers(0, len(text))
    bars: list[kit.Row] = [
        kit.Bars("address", [kit.Bar(ADDRESS[0], ADDRESS[1], axis=axis)]),
        kit.Bars("name", [kit.Bar(start, end, axis=axis, drag=("start", "end"))]),
    ]
    name = sorted(min(edge, len(text)) for edge in (start, end))
    rows, ok, message = redacted(text, [ADDRESS, name], EACH, PLACEHOLDER)
    return kit.View(kit.Picture(bars + rows, message), ok, message)


FIRST = kit.compact(
    "first-redaction",
    "Drag the name's handles onto “Tell”, outside the address. Is “not” still lost?",
    show_the_name,
    text=MESSAGE,
    start=NAME[0],
    end=NAME[1],
)
