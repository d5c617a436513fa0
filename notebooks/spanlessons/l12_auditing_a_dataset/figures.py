"""Lesson 12: the still pictures, and the grid that is worked by hand."""

from dataclasses import replace

from spanlib.course import kit

from .exercises import reading
from .reference import CONVENTIONS, EXPORT, POST, nearest, oracle


def ruled_reading(name: str, text: str, start: int, end: int, quote: str) -> list[kit.Row]:
    """A convention's ruler, and under it what the convention reads."""
    bar, selected = reading(name, text, start, end)
    if name == "inclusive-end":  # its numbers name characters
        axis = kit.numbers(0, len(text) - 1, at=0.5)
    else:  # a number inside an emoji would stretch its column
        axis = {n: at for n, at in kit.unit_axis(text, name).items() if at % 1 == 0}
    label = f"{start} and {end} are inside emoji" if selected is None else kit.quoted(selected)
    drawn = replace(bar, label=label, tone=kit.tone_of(selected == quote))
    return [kit.Ticks(name, axis, strong=(start, end)), kit.Bars("", [drawn])]


def two_places() -> kit.Picture:
    text = "😂😂 hahaha"
    rows: list[kit.Row] = [kit.Text("text", text)]
    for name in ("codepoint", "utf16"):
        rows += ruled_reading(name, text, 5, 7, "ha")
    return kit.Picture(rows, "From 5 to 7, codepoint reads the second 'ha', and utf16 the first.")


def four_readings() -> kit.Picture:
    text, start, end, quote = EXPORT[-1]
    rows: list[kit.Row] = [kit.Text("text", text)]
    for name in CONVENTIONS:
        rows += [kit.Divider(), *ruled_reading(name, text, start, end, quote)]
    return kit.Picture(
        rows,
        "From 13 to 18, codepoint reads 'in Pa', utf16 reads 'Paris', utf8 cuts an emoji, and "
        "inclusive-end reads 'in Par'.",
    )


def nearest_paris() -> kit.Picture:
    _, start, end, _ = nearest(*EXPORT[-1])
    rows: list[kit.Row] = [
        kit.Text("text", POST),
        kit.Ticks("Python", kit.numbers(0, len(POST)), strong=(7, 13, start)),
        kit.Bars("selected", [kit.Bar(7, 12, "the person", "good")]),
        kit.Bars("stored", [kit.Bar(13, 18, "13 to 18", "mark")]),
        kit.Bars("nearest", [kit.Bar(start, end, "the city", "bad")]),
    ]
    return kit.Picture(rows, f"The person starts at 7, and the match nearest to 13 at {start}.")


def grid(read: int, started: bool = True, striking: bool = True) -> kit.Picture:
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
                cells.append("")
        shown = kit.GridCell("None", "dropped") if quote is None else f'"{quote}"'
        lines.append([text.replace("😍" * 6, "😍…"), f"{start}, {end}", shown, *cells])
        if striking and index < read and quote is not None:
            left = [name for name in left if name in (oracle([row]) or [])]
    heads = [
        kit.GridCell(name, "good" if name in left else "dropped") if started else name
        for name in CONVENTIONS
    ]
    panel = kit.Grid("", ["text", "span", "quote", *heads], lines)
    return kit.Picture([panel], f"After {read} rows, these conventions are left: {left}.")


BY_HAND = kit.by_hand(
    "fitting-by-hand",
    "Which conventions fit our five rows?",
    [
        kit.Step(
            "Keep the rows with a quote",
            "The Rome row has no quote, so there is nothing to compare. We skip it.",
            grid(0, started=False),
        ),
        kit.Step(
            "Start with all four",
            "No row has been read yet, so any of the four could be right.",
            grid(0),
        ),
        kit.Step(
            "Take one row at a time",
            "For the Lima row, three conventions read the quote. `inclusive-end` reads a space "
            "too.",
            grid(1, striking=False),
        ),
        kit.Step(
            "Strike out what fails",
            "One wrong reading is enough. We strike out `inclusive-end`, and never try it again.",
            grid(1),
        ),
        kit.Step(
            "Return what is left",
            "Repeat steps 3 and 4 for each row. The é rules out `utf8`, and the bicycle rules out "
            '`codepoint`. The result is `["utf16"]`.',
            grid(5),
        ),
    ],
)
FIGURES = {"four-readings": four_readings, "nearest-paris": nearest_paris, "two-places": two_places}
