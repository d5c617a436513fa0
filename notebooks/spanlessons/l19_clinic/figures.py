"""Lesson 19: the worked example and the still pictures."""

import unicodedata

from spanlib.course import kit

from .cases import case
from .dealing import WORKED
from .faults import FAULTS, prefix_of
from .reference import System, before_a_letter, system_of
from .working import part_of, signed

SYSTEM = case(WORKED).system
REPORT, START, END = case(WORKED).reported


def errors(label: str, system: System, text: str) -> kit.Ticks:
    """At each position, the system's number minus Python's."""
    found = {n: error_after(system, text[:n]) for n in range(len(text) + 1)}
    names = {n: signed(error) for n, error in found.items()}
    return kit.Ticks(label, kit.unit_axis(text), names=names)


def shift_and_drift() -> kit.Picture:
    text = "ab😀cd😀ef"
    rows: list[kit.Row] = [
        errors("a shift", system_of(FAULTS["from-one"]), text),
        kit.Text("text", text),
        errors("a drift", system_of(FAULTS["utf16"]), text),
    ]
    alt = "A shift has an error of 1 everywhere. A drift starts at 0, and grows after each emoji."
    return kit.Picture(rows, alt)


def error_after(system: System, part: str) -> int:
    return system.stored(*before_a_letter(part))[0] - len(part)


def with_an_x() -> kit.Picture:
    """The experiment on the report's left half."""
    text, start, end = before_a_letter(REPORT[: START // 2])
    first, last = SYSTEM.stored(text, start, end)
    rows: list[kit.Row] = [
        kit.Text("left half", text, marks=[(start, end, "mark")]),
        kit.Ticks("position", kit.numbers(0, last), strong=(start, first)),
        kit.Boxes("stored x", [kit.Box(first, last, "x", "bad")]),
    ]
    return kit.Picture(rows, f"The x starts at {start}, and the system stores {first}.")


def halving() -> kit.Picture:
    """Each round cuts every part that still has an error."""
    text = REPORT[:START]
    rows: list[kit.Row] = [kit.Text("text", text)]
    parts = [(0, START)]
    while all(high - low > 1 for low, high in parts):
        halves = [h for a, b in parts for h in [(a, (a + b) // 2), ((a + b) // 2, b)]]
        found = {half: error_after(SYSTEM, text[slice(*half)]) for half in halves}
        boxes = [kit.Box(*half, signed(e), kit.tone_of(not e)) for half, e in found.items()]
        rows.append(kit.Boxes(f"cut {len(rows)}", boxes))
        parts = [half for half in halves if found[half]]
    left = " and ".join(text[low:high] for low, high in parts)
    return kit.Picture(rows, f"{len(rows) - 1} cuts leave the characters {left}.")


def similar_characters() -> kit.Picture:
    text = "éàñüêea7!🙂"
    found = [error_after(SYSTEM, char) for char in text]
    boxes = [kit.Box(n, n + 1, signed(e), kit.tone_of(not e)) for n, e in enumerate(found)]
    rows: list[kit.Row] = [kit.Text("we try", text), kit.Boxes("error", boxes)]
    return kit.Picture(rows, "é, à, ñ, ü and ê each give an error of +1, and the others give 0.")


def split_accents() -> kit.Picture:
    text, links, at = "Déjà", [], 0
    for n, char in enumerate(text):
        width = len(unicodedata.normalize("NFD", char))
        links.append(kit.Link((n, n + 1), (at, at + width), "bad" if width > 1 else "plain"))
        at += width
    alone = {"\u0301": "\u00b4", "\u0300": "`"}  # accents that need no letter under them
    copy = "".join(alone.get(char, char) for char in unicodedata.normalize("NFD", text))
    rows: list[kit.Row] = [
        kit.Text("text", text),
        kit.Links(links),
        kit.Text("NFD copy", copy),
    ]
    return kit.Picture(rows, "NFD writes é as e and an accent, and à as a and an accent.")


def the_middle() -> kit.Picture:
    text, system = "Say <b>hello", system_of(FAULTS["tags"])

    def box(side: str) -> kit.Box:
        low, high = part_of(side, len(text))
        error = error_after(system, text[low:high])
        return kit.Box(low, high, signed(error), kit.tone_of(not error))

    rows: list[kit.Row] = [
        kit.Text("text", text),
        kit.Boxes("halves", [box("left"), box("right")]),
        kit.Boxes("middle", [box("middle")]),
    ]
    return kit.Picture(rows, "The cut splits the tag, so only the middle has an error.")


def both_halves() -> kit.Picture:
    text, system = "Go to Café 2", system_of(FAULTS["nfd"], prefix_of(3))
    shift = error_after(system, "")
    halves = {side: part_of(side, len(text)) for side in ("left", "right")}
    found = {half: error_after(system, text[slice(*half)]) for half in halves.values()}
    boxes = [kit.Box(*half, signed(e), "bad" if e != shift else None) for half, e in found.items()]
    rows: list[kit.Row] = [
        kit.Text("plain", "one two"),
        kit.Boxes("error", [kit.Box(0, 7, signed(shift))]),
        kit.Divider(),
        kit.Text("text", text),
        kit.Boxes("halves", boxes),
    ]
    return kit.Picture(rows, "Plain text and the left half give +3. The right half gives +4.")


def last_report() -> kit.Picture:
    text, start, end = case(6).reported
    first, last = case(6).system.stored(text, start, end)
    rows: list[kit.Row] = [
        kit.Bars("selected", [kit.Bar(start, end, f"{start}-{end}", "mark")]),
        kit.Text("text", text, marks=[(start, end, "mark")]),
        kit.Bars("stored", [kit.Bar(first, last, f"{first}-{last}", "bad")]),
    ]
    return kit.Picture(rows, f"The selection {start} to {end} is stored as {first} to {last}.")


FIGURES = {
    "shift-and-drift": shift_and_drift,
    "with-an-x": with_an_x,
    "halving": halving,
    "similar-characters": similar_characters,
    "split-accents": split_accents,
    "the-middle": the_middle,
    "both-halves": both_halves,
    "last-report": last_report,
}


def by_hand(step: int) -> kit.Picture:
    text, is_last = REPORT[:END], step == 3
    widths = [2 if char in "éà" else 1 for char in text]
    boxes = [kit.Box(n, n + 1, str(w), "bad" if w > 1 else None) for n, w in enumerate(widths)]
    theirs = {sum(widths[:n]): n for n in range(len(text) + 1)}
    stored = SYSTEM.stored(text, START, END)
    rows: list[kit.Row] = [
        kit.Ticks("Python", kit.unit_axis(text), strong=(START, END) if is_last else ()),
        kit.Text("text", text),
        kit.Boxes("counts", boxes),
    ]
    if step > 1:
        rows.append(kit.Ticks("system", theirs, strong=stored if is_last else ()))
    if is_last:
        rows.append(kit.Bars("selected", [kit.Bar(START, END, text[START:END])]))
    return kit.Picture(rows, "The report, with Python's positions above the system's numbers.")


BY_HAND = kit.by_hand(
    "repair-by-hand",
    "The system stored 18 to 23. What was selected?",
    steps=[
        kit.Step(
            "Count as the system does",
            "Count 2 for `é` and for `à`. Count 1 for every other character.",
            by_hand(1),
        ),
        kit.Step(
            "Number every position",
            "Add up the counts from the left. That gives the system's number for each position.",
            by_hand(2),
        ),
        kit.Step(
            "Look up the stored numbers",
            "The system's 18 is Python's 16, and its 23 is Python's 21. The word was `valve`.",
            by_hand(3),
        ),
    ],
)
