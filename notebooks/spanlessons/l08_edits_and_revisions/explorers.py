"""Lesson 08: the explorers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FOLLOW, WRITE, new_rows, old_rows
from .reference import Mover, Place, oracle, shift_later, stay_put

MOVERS: dict[str, Mover] = {
    "stay_put": stay_put,
    "shift_later": shift_later,
    "move_span": oracle,
}
GROWS: dict[str, kit.Grow] = {"stretch": "neither", "stretch and grow at the end": "end"}


def through(revision: spanlib.Revision, span: list[int], move: Mover) -> Place:
    """The last edit goes first, so that the offsets of the others stay true."""
    place: Place = span
    for edit in reversed(revision.edits):
        place = place and move(place, edit)
    return place


@lru_cache(maxsize=4)  # a drag asks for the same diff at every step
def diffed(before: str, after: str) -> spanlib.Revision:
    return spanlib.Revision.by_diff(before, after, timeout=2)


def show(before: str, after: str, rule: str, start: int, end: int) -> kit.View:
    revision = diffed(before, after)
    span = kit.Bar(start, end, str([start, end]), "mark", kit.numbers(0, len(before)), drag=SIDES)
    rows, alt = (
        old_rows(revision, span),
        f"The span {[start, end]} of {kit.quoted(before)}, now {kit.quoted(after)}.",
    )
    try:
        quote = kit.as_span((start, end), len(before)).of(before)
        if not quote:
            raise spanlib.SpanError("The span is empty. Cover at least one character.")
    except spanlib.SpanError as error:
        return kit.View(
            kit.Picture(rows + new_rows(revision, []), alt), None, f"Outside the domain. {error}"
        )

    expected, axis = through(revision, [start, end], oracle), kit.numbers(0, len(after))
    if rule in GROWS:
        moved = revision.move(start, end, grow=GROWS[rule]).span
        actual = list(moved) if moved else None
    else:
        actual = through(revision, [start, end], MOVERS[rule])
    bars = kit.result_bars(actual, expected, axis, "highlight")
    ok: bool | None = actual == expected
    if actual is None:
        message = f"The highlight is dropped, because an edit changed {kit.quoted(quote)}."
    elif ok:
        message = f"The highlight is on the same {kit.quoted(quote)}, at {actual}."
    else:
        message = f"The highlight was on {kit.quoted(quote)}. It is now on "
        message += f"{kit.quoted(after[max(actual[0], 0) : max(actual[1], 0)])}, at {actual}."
        if rule in GROWS:
            ok, bars = None, [kit.Bar(actual[0], actual[1], f"edited {actual}", "mark", axis)]
            message += " This rule lets the quote change."
        else:
            message += f" It belongs at {expected}." if expected else " It should be dropped."
    return kit.View(kit.Picture(rows + new_rows(revision, bars), alt), ok, message)


def preset(rule: str, before: str, quote: str, after: str) -> kit.State:
    start = before.index(quote)
    span = {"start": start, "end": start + len(quote)}
    return {"after": after, "rule": rule, "before": before} | span


def all_edits(before: str, after: str, start: int, end: int, **_: str) -> tuple[Any, ...]:
    return [start, end], [list(edit) for edit in diffed(before, after).edits]


def one_edit(**fields: Any) -> tuple[Any, ...] | None:
    span, edits = all_edits(**fields)
    return (span, edits[0]) if len(edits) == 1 else None


def making(span: list[int], edits: Sequence[Any]) -> kit.State:
    """Two texts that differ by these edits."""
    before = kit.letters(max([span[1], *(edit[1] for edit in edits)]) + 1)
    after = spanlib.Revision(before, edits).text
    return {"before": before, "after": after, "rule": "move_span", "start": span[0], "end": span[1]}


def show_trimming(text: str, start: int, end: int) -> kit.View:
    """The reader drags a deletion, and the tag's numbers stay as they are."""
    first = text.index(TAG) if TAG in text else 0
    last, (start, end) = first + len(TAG), sorted(min(at, len(text)) for at in (start, end))
    post = text[:start] + text[end:]
    ok = post[first:last] == TAG
    rows: list[kit.Row] = [
        kit.Bars("trimmed", [kit.Bar(start, end, drag=SIDES)]),
        kit.Text("draft", text, marks=[(first, last, "mark"), (start, end, "dropped")]),
        kit.Text("post", post, marks=[(first, last, "good" if ok else "bad")]),
    ]
    message = f"The tag's span stays at {[first, last]}, which is {kit.quoted(post[first:last])}."
    return kit.View(kit.Picture(rows, message), ok, message)


TAG = "#hiking"
SIDES = ("start", "end")
NOTICE = "The well is safe to drink from."
EXPLORER = kit.Explorer(
    id="live-highlight",
    title="Type under a highlight",
    controls=[
        kit.TextBox("after", "after (type here)"),
        kit.Choice("rule", "the highlight's rule", [*MOVERS, *GROWS]),
        *(kit.Number(side, f"span {side}", high=kit.length_of("before")) for side in SIDES),
        kit.TextBox("before", "before"),
    ],
    presets={
        "stale tag": preset(
            "stay_put",
            "https://maps.example #hiking on Sunday",
            "#hiking",
            "maps.example #hiking on Sunday",
        ),
        "untouched": preset("move_span", NOTICE, "safe to drink", NOTICE),
        "cut across the start": preset(
            "shift_later", "Meet at the old stone bridge.", "stone bridge", "Meet at the bridge."
        ),
        "at the edge": preset("move_span", "Bring the map along.", "map", "Bring the maps along."),
    },
    show=show,
    yours=[
        kit.Yours(
            WRITE,
            arguments=one_edit,
            fields=lambda span, edit: making(span, [edit]),
            bars=kit.one_span,
        ),
        kit.Yours(FOLLOW, arguments=all_edits, fields=making, bars=kit.one_span),
    ],
)

FIRST = kit.compact(
    "trim-the-draft",
    "Drag the trimmed part. Where can it go without harming the hashtag?",
    show_trimming,
    text="www.a.io #hiking on Sunday",
    start=0,
    end=4,
)
