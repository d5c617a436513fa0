"""Lesson 19: the worked example and the still pictures."""

from dataclasses import replace

from spanlib.course import kit

from .cases import case
from .explorers import signed
from .faults import FAULTS, replacing
from .reference import PLAIN, System, system_of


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
        errors("a shift", system_of(FAULTS["from-one"]), text),
        errors("a drift", system_of(FAULTS["utf16"]), text),
    ]
    alt = "A shift has an error of 1 everywhere. A drift starts at 0, and grows after each emoji."
    return kit.Picture(rows, alt)


def plain_text() -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Text("text", PLAIN.text),
        errors("error", case(1).system, PLAIN.text),
    ]
    return kit.Picture(rows, f"In {PLAIN.text!r}, our system has no error anywhere.")


def halving() -> kit.Picture:
    """Each round keeps the first half that still has an error."""
    text, start, _ = case(1).reported

    def error(low: int, high: int) -> int:
        part = text[low:high]
        return case(1).stored(f"{part}x", len(part), len(part) + 1)[0] - len(part)

    rows: list[kit.Row] = [kit.Text("text", text[:start])]
    low, high = 0, start
    while high - low > 1:
        middle = (low + high) // 2
        halves = {half: error(*half) for half in [(low, middle), (middle, high)]}
        boxes = [kit.Box(*half, signed(e), kit.tone_of(not e)) for half, e in halves.items()]
        rows.append(kit.Boxes(f"cut {len(rows)}", boxes))
        low, high = next(half for half in halves if halves[half])
    return kit.Picture(rows, f"{len(rows) - 1} cuts leave the character {text[low:high]}.")


def bytes_and_system() -> kit.Picture:
    text = "🙂 Déjà vu"

    def counts(system: System) -> list[int]:
        stored = [system.stored(text, n, n + 1) for n in range(len(text))]
        return [end - start for start, end in stored]

    found = {"bytes": counts(system_of(FAULTS["utf8"])), "system": counts(case(1).system)}
    differ = [n for n in range(len(text)) if found["bytes"][n] != found["system"][n]]
    rows: list[kit.Row] = [kit.Text("text", text)]
    for label, row in found.items():
        boxes = [
            kit.Box(n, n + 1, str(c), "bad" if n in differ else None) for n, c in enumerate(row)
        ]
        rows.append(kit.Boxes(label, boxes))
    return kit.Picture(rows, "The emoji takes 4 bytes, but the system counts it as 1.")


def skipping() -> kit.Picture:
    text = "ab*cd"
    system = system_of(replace(FAULTS["tags"], edits=replacing(r"\*", "")))
    numbers = [system.stored(text, n, n + 1)[0] for n in range(len(text))]
    boxes = [
        kit.Box(n, n + 1, str(number), "mark" if numbers.count(number) > 1 else None)
        for n, number in enumerate(numbers)
    ]
    rows: list[kit.Row] = [
        kit.Text("text", text),
        kit.Boxes("start", [kit.Box(n, n + 1, str(n)) for n in range(len(text))]),
        kit.Boxes("stored", boxes),
        errors("error", system, text),
    ]
    return kit.Picture(rows, "A start at the star and a start at c are both stored as 2.")


FIGURES = {
    "shift-and-drift": shift_and_drift,
    "plain-text": plain_text,
    "halving": halving,
    "bytes-and-system": bytes_and_system,
    "skipping": skipping,
}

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
    "In “été ici”, the system stored 6 to 9. What was selected?",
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
