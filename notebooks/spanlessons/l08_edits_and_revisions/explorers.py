"""Lesson 08: the explorers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FOLLOW, WRITE
from .figures import HASHTAG, OLD, TRIM, edit_bar, joined, with_results
from .reference import Mover, Place, guarded, oracle, shift_later, stay_put

MOST_EDITS = 5  # that get a bar: more would crowd the picture
MOVERS: dict[str, Mover] = {
    "stay_put": stay_put,
    "shift_later": shift_later,
    "guarded": guarded,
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
    alt = f"The span {[start, end]} of {kit.quoted(before)}, now {kit.quoted(after)}."
    if start >= end:
        picture = kit.Picture(with_results(revision, span, []), alt)
        return kit.View(
            picture, None, "The span is empty or reversed. Cover at least one character."
        )

    expected = through(revision, [start, end], oracle)
    if rule in GROWS:
        moved = revision.move(start, end, grow=GROWS[rule]).span
        actual = list(moved) if moved else None
    else:
        actual = through(revision, [start, end], MOVERS[rule])
    ok: bool | None = actual == expected
    quote = kit.quoted(before[start:end])
    if actual is None:
        message = f"The result is None, because an edit damaged {quote}. The highlight is removed."
        result = kit.no_span("None", kit.tone_of(ok))
    else:
        if ok:
            message = f"The highlight is on the same {quote}, at {actual}."
        else:
            message = f"The highlight was on {quote}. It is now on "
            message += f"{kit.quoted(after[max(actual[0], 0) : max(actual[1], 0)])}."
            if rule in GROWS:
                ok = None
                message += " This rule lets the words change."
            else:
                message += f" The right result is {expected}."
        axis = kit.numbers(0, len(after))
        result = kit.Bar(actual[0], actual[1], str(actual), kit.tone_of(ok), axis)
    edits = kit.Bars("edit", [edit_bar(edit) for edit in revision.edits[:MOST_EDITS]])
    rows = [edits, *with_results(revision, span, [result])]
    return kit.View(kit.Picture(rows, alt), ok, message)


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
    """The app's edit is made, and the reader moves the highlight by hand."""
    revision = spanlib.Revision(text, [TRIM])
    ok = (start, end) == revision.move(*HASHTAG).span
    old, bands, _ = joined(revision, HASHTAG)
    axis = kit.numbers(0, len(revision.text))
    rows: list[kit.Row] = [
        kit.Bars("hashtag", [kit.Bar(*HASHTAG, "{} to {}".format(*HASHTAG), "mark")]),
        old,
        bands,
        kit.Text("new", revision.text, marks=[(start, end, kit.tone_of(ok))]),
        kit.Bars("highlight", [kit.Bar(start, end, f"{start} to {end}", axis=axis, drag=SIDES)]),
    ]
    message = f"The highlight is on {kit.quoted(revision.text[start:end])}."
    if ok:
        message += " The edit removed 8 characters, so both offsets are 8 lower."
    return kit.View(kit.Picture(rows, message), ok, message)


SIDES = ("start", "end")
EXPLORER = kit.Explorer(
    id="live-highlight",
    title="Edit a text that has a highlight",
    controls=[
        kit.TextBox("after", "new text (type here)"),
        kit.Choice("rule", "rule", [*MOVERS, *GROWS]),
        *(kit.Number(side, f"span {side}", high=kit.length_of("before")) for side in SIDES),
        kit.TextBox("before", "old text"),
    ],
    folded=["rule", "start", "end", "before"],
    presets={
        "change the hashtag": preset("guarded", OLD, "#hiking", OLD.replace("hiking on", "rest")),
        "shorten the link": preset("guarded", OLD, "#hiking", OLD.removeprefix("https://")),
        "no edit": preset("guarded", OLD, "#hiking", OLD),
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
    "Drag the two handles to put the highlight on “#hiking” in the new text",
    show_trimming,
    text=OLD,
    start=HASHTAG[0],
    end=HASHTAG[1],
)
