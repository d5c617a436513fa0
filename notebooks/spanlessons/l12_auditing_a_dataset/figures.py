"""Lesson 12: the still pictures, and the grid that is worked by hand."""

from spanlib.course import kit

from .exercises import reading
from .reference import CONVENTIONS, EXPORT, POST, nearest, oracle


def ruled_reading(name: str, text: str, start: int, end: int, quote: str) -> list[kit.Row]:
    """The text as a convention reads it. Only the emoji and the span's ends are numbered."""
    bar, selected = reading(name, text, start, end)
    every, emoji = bar.axis or {}, text.index(" ")
    axis = {n: at for n, at in every.items() if at % 1 == 0 and (at <= emoji or n in (start, end))}
    ticks = kit.Ticks("", axis, strong=(start, end))
    if selected is None:
        units = [
            kit.Box(at, every[n + 1], "", "bad" if start <= n < end else None)
            for n, at in every.items()
            if at < emoji
        ]
        ends = kit.Ticks("", {n: every[n] for n in (start, end)}, strong=(start, end))
        return [ticks, kit.Text(name, text), kit.Boxes("its bytes", units), ends]
    left, right = bar.columns
    marks = [(int(left), int(right), kit.tone_of(selected == quote))]
    return [ticks, kit.Text(name, text, marks=marks)]


def four_readings() -> kit.Picture:
    text, start, end, quote = EXPORT[-1]
    rows: list[kit.Row] = []
    for name in CONVENTIONS:
        rows += [kit.Divider(), *ruled_reading(name, text, start, end, quote)]
    return kit.Picture(
        rows[1:],
        "From 13 to 18, codepoint reads 'in Pa', utf16 reads 'Paris', utf8 cuts two emoji, and "
        "inclusive-end reads 'in Par'.",
    )


def nearest_paris() -> kit.Picture:
    _, start, end, _ = nearest(*EXPORT[-1])
    rows: list[kit.Row] = [
        kit.Bars("matches", [kit.Bar(7, 12, "the woman"), kit.Bar(start, end, "the city", "bad")]),
        kit.Text("text", POST),
        kit.Ticks("Python", {n: n for n in (7, 13, start)}, strong=[13]),
        kit.Bars("distance", [kit.Bar(7, 13, str(13 - 7)), kit.Bar(13, start, str(start - 13))]),
    ]
    return kit.Picture(rows, f"The woman starts at 7, and the match nearest to 13 at {start}.")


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
    heads = [name if name in left else kit.GridCell(name, "dropped") for name in CONVENTIONS]
    panel = kit.Grid("", ["text", "span", "quote", *heads], lines)
    return kit.Picture([panel], f"After {read} rows, these conventions are left: {left}.")


BY_HAND = kit.by_hand(
    "fitting-by-hand",
    "Which conventions fit our five rows?",
    [
        kit.Step(
            "Skip rows without a quote",
            "The Rome row has no quote, so we cannot test it. We will test the other four rows.",
            grid(0),
        ),
        kit.Step(
            "Test a row",
            'In the Lima row, three conventions give the quote. `inclusive-end` gives "Lima" and '
            "a space, so we remove that convention.",
            grid(1),
        ),
        kit.Step(
            "Keep the correct ones",
            "We test the three other conventions on the Café row. The é is 2 bytes, so `utf8` "
            "reads one character too early. Two conventions remain.",
            grid(3),
        ),
        kit.Step(
            "List what remains",
            "The bicycle is 1 character but 2 UTF-16 units, so `codepoint` is wrong. "
            '`utf16` is correct in every row, so the result is `["utf16"]`.',
            grid(5),
        ),
    ],
)
FIGURES = {
    "four-readings": four_readings,
    "nearest-paris": nearest_paris,
}
