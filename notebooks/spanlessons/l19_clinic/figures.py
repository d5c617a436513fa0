"""Lesson 19: the worked example and the still pictures."""

from spanlib.course import kit

from .cases import case
from .explorers import signed
from .faults import FAULTS
from .reference import System, system_of


def errors(label: str, system: System, text: str) -> kit.Boxes:
    """Under each character, the error of a selection that starts there."""
    found = [system.stored(text, n, n + 1)[0] - n for n in range(len(text))]
    boxes = [
        kit.Box(n, n + 1, signed(error), "bad" if error else "good")
        for n, error in enumerate(found)
    ]
    return kit.Boxes(label, boxes)


def shift_and_drift() -> kit.Picture:
    text = "ab😀cd😀ef"
    rows: list[kit.Row] = [
        kit.Text("text", text),
        errors("shift", system_of(FAULTS["from-one"]), text),
        errors("drift", system_of(FAULTS["utf16"]), text),
    ]
    alt = "A shift has an error of 1 everywhere. A drift starts at 0, and grows after each emoji."
    return kit.Picture(rows, alt)


def halving() -> kit.Picture:
    """Each round keeps the first half that still fails."""
    text, start, end = case(1).reported
    before, word = text[:start], text[start:end]

    def error(part: str) -> int:
        return case(1).stored(part + word, len(part), len(part + word))[0] - len(part)

    def cell(part: str) -> kit.GridCell:
        return kit.GridCell(f"{part!r} {signed(error(part))}", kit.tone_of(not error(part)))

    rows: list[list[str | kit.GridCell]] = []
    while len(before) > 1:
        halves = before[: len(before) // 2], before[len(before) // 2 :]
        rows.append([str(len(rows) + 1), *map(cell, halves)])
        before = next(half for half in halves if error(half))
    grid = kit.Grid("", ["round", "first half, error", "second half, error"], rows)
    return kit.Picture([grid], f"{len(rows)} rounds of halving leave the character {before}.")


FIGURES = {"shift-and-drift": shift_and_drift, "halving": halving}

TEXT, STORED, SELECTED = "été ici", (6, 9), (4, 7)


def by_hand(step: int) -> kit.Picture:
    widths = [len(char.encode()) for char in TEXT]
    boxes = [kit.Box(n, n + 1, str(w), "mark" if w > 1 else None) for n, w in enumerate(widths)]
    theirs = {sum(widths[:n]): n for n in range(len(TEXT) + 1)}
    found = [kit.Bar(*SELECTED, "4 to 7", "good")]
    rows: list[kit.Row] = [
        kit.Text("text", TEXT, marks=[(*SELECTED, "mark")] if step == 3 else []),
        kit.Boxes("counts", boxes),
        kit.Ticks("system", theirs if step > 1 else {}, strong=STORED if step == 3 else ()),
        kit.Ticks("Python", kit.unit_axis(TEXT), strong=SELECTED if step == 3 else ()),
        kit.Bars("selected", found if step == 3 else []),
    ]
    return kit.Picture(rows, f"The text {TEXT}, with the system's numbers above Python's.")


BY_HAND = kit.by_hand(
    "repair-by-hand",
    "The system stored 6 to 9. What was selected?",
    steps=[
        kit.Step(
            "Count as the system does",
            "Our theory says that each `é` counts 2, and each other character here counts 1.",
            by_hand(1),
        ),
        kit.Step(
            "Number every position",
            "The system's number for a position is its count of everything before that position.",
            by_hand(2),
        ),
        kit.Step(
            "Look up the stored numbers",
            "The system's 6 is Python's 4, and its 9 is Python's 7. The selection was `ici`.",
            by_hand(3),
        ),
    ],
)
