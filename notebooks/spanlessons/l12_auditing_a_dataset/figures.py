"""Lesson 12: the still pictures, and the grid that is worked by hand."""

from math import ceil

from spanlib.course import kit

from .exercises import reading
from .reference import CONVENTIONS, EXPORT, POST, nearest, oracle


def ruled_reading(name: str, text: str, start: int, end: int, quote: str) -> list[kit.Row]:
    """The text as a convention reads it. Only the emoji and the span's ends are numbered."""
    bar, selected = reading(name, text, start, end)
    # The numbers of inclusive-end name characters, so they stand over their middles.
    every = kit.numbers(0, end, at=0.5) if name == "inclusive-end" else kit.unit_axis(text, name)
    axis = {start: every[start], end: every[end]}
    for n, at in every.items():
        whole = name == "inclusive-end" or at % 1 == 0
        has_room = min(abs(at - every[start]), abs(at - every[end])) > 1
        if whole and has_room and at <= text.index(" "):
            axis[n] = at
    left, right = bar.columns
    marks = [(int(left), ceil(right), kit.tone_of(selected == quote))]
    return [
        kit.Ticks("", dict(sorted(axis.items())), strong=(start, end)),
        kit.Text(name, text, marks=marks),
    ]


def four_readings() -> kit.Picture:
    text, start, end, quote = EXPORT[-1]
    rows: list[kit.Row] = []
    for name in CONVENTIONS:
        rows += [kit.Divider(), *ruled_reading(name, text, start, end, quote)]
    return kit.Picture(
        rows[1:],
        "From 13 to 18, codepoint reads 'in Pa', utf16 reads 'Paris', utf8 cuts an emoji, and "
        "inclusive-end reads 'in Par'.",
    )


def nearest_paris() -> kit.Picture:
    _, start, end, _ = nearest(*EXPORT[-1])
    rows: list[kit.Row] = [
        kit.Text("text", POST),
        kit.Ticks("Python", kit.numbers(7, start), strong=(7, 13, start)),
        kit.Bars("selected", [kit.Bar(7, 12, "the woman", "good")]),
        kit.Bars("stored", [kit.Bar(13, 18, "13 to 18", "mark")]),
        kit.Bars("nearest", [kit.Bar(start, end, "the city", "bad")]),
    ]
    return kit.Picture(rows, f"The woman starts at 7, and the match nearest to 13 at {start}.")


def skipped_row() -> kit.Picture:
    skipped, tested = ["Oslo, Lima", 0, 4, "Oslo"], ["Oslo, Lima", 6, 10, "Lima"]
    fits = ", ".join(oracle([tested]) or [])
    lines: list[list[str | kit.GridCell]] = [
        [str(text), f"{start} to {end}", f'"{quote}"', result]
        for (text, start, end, quote), result in [
            (skipped, kit.GridCell("not tested")),
            (tested, kit.GridCell(fits, "good")),
        ]
    ]
    panel = kit.Grid("", ["text", "span", "quote", "conventions that fit"], lines)
    return kit.Picture([panel], f"Only the Lima row is tested. These conventions fit: {fits}.")


def grid(read: int) -> kit.Picture:
    """The grid after the first ``read`` rows of the export."""
    lines: list[list[str | kit.GridCell]] = []
    left = CONVENTIONS
    for index, row in enumerate(EXPORT):
        text, start, end, quote = row
        cells: list[str | kit.GridCell] = []
        for name in CONVENTIONS:
            if quote is None or name not in left:
                cells.append(kit.GridCell("", "dropped"))
            elif index < read:
                selected = reading(name, text, start, end)[1]
                cells.append(kit.GridCell(f'"{selected}"', kit.tone_of(selected == quote)))
            else:
                cells.append(" " * 9)  # as wide as a reading, so that no column moves
        shown = kit.GridCell("None", "dropped") if quote is None else f'"{quote}"'
        lines.append([text.replace("😍" * 6, "😍…"), f"{start} to {end}", shown, *cells])
        if index < read and quote is not None:
            left = [name for name in left if name in (oracle([row]) or [])]
    heads = [kit.GridCell(name, "good" if name in left else "dropped") for name in CONVENTIONS]
    panel = kit.Grid("", ["text", "span", "quote", *heads], lines)
    return kit.Picture([panel], f"After {read} rows, these conventions are left: {left}.")


BY_HAND = kit.by_hand(
    "fitting-by-hand",
    "Which conventions fit our five rows?",
    [
        kit.Step(
            "Skip rows without a quote",
            "The Rome row has no quote, so there is nothing to compare. At the start, all four "
            "conventions are possible.",
            grid(0),
        ),
        kit.Step(
            "Test a row",
            "In the Lima row, three conventions pass: they agree on plain letters (a to z). "
            "`inclusive-end` reads a space too, so it is ruled out.",
            grid(1),
        ),
        kit.Step(
            "Go on with those that passed",
            "We test only those three on the Café row. The é is 2 bytes, so `utf8` starts too "
            "early, and is ruled out.",
            grid(3),
        ),
        kit.Step(
            "Return after the last row",
            "The bicycle is 1 character but 2 UTF-16 units, so `codepoint` is ruled out. "
            'The last row agrees with `utf16`, so the result is `["utf16"]`.',
            grid(5),
        ),
    ],
)
FIGURES = {
    "four-readings": four_readings,
    "nearest-paris": nearest_paris,
    "skipped-row": skipped_row,
}
