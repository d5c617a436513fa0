"""Lesson 12: the still pictures, and the grid that is worked by hand."""

from math import ceil

from spanlib.course import kit

from .exercises import reading
from .reference import CONVENTIONS, EXPORT, POST, nearest, oracle, written


def ruled_reading(name: str, text: str, start: int, end: int, quote: str) -> list[kit.Row]:
    """The text as a convention reads it. Only the emoji and the span's ends are numbered."""
    bar, selected = reading(name, text, start, end)
    axis: kit.Axis
    if name == "inclusive-end":  # its numbers name characters
        axis = {start: start + 0.5, end: end + 0.5}
    else:  # a number inside an emoji would stretch its column
        edges = {n: at for n, at in kit.unit_axis(text, name).items() if at % 1 == 0}
        axis = {n: at for n, at in edges.items() if at <= text.index(" ") or n in (start, end)}
    left, right = bar.columns
    marks = [(int(left), ceil(right), kit.tone_of(selected == quote))]
    return [kit.Ticks("", axis, strong=(start, end)), kit.Text(name, text, marks=marks)]


def two_places() -> kit.Picture:
    text = "😂😂 hahaha"
    rows: list[kit.Row] = []
    for name in ("codepoint", "utf16"):
        rows += ruled_reading(name, text, 5, 7, "ha")
    return kit.Picture(rows, "From 5 to 7, codepoint reads the second 'ha', and utf16 the first.")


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


def four_tools() -> kit.Picture:
    lines: list[list[str | kit.GridCell]] = []
    for tool in CONVENTIONS:
        start, end = written(tool, POST, 7, 12)
        right = oracle([[POST, start, end, "Paris"]]) or []
        wrong = ["codepoint"] if POST[start:end] == "Paris" else []
        cells = [kit.GridCell(str(names), kit.tone_of(tool in names)) for names in (right, wrong)]
        lines.append([tool, f"{start}, {end}", *cells])
    panel = kit.Grid("", ["tool", "stores", "right function", "wrong function"], lines)
    return kit.Picture([panel], "The right function names each tool. The wrong one names only one.")


def grid(read: int, started: bool = True) -> kit.Picture:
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
        if index < read and quote is not None:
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
            "In the Lima row, three conventions read the quote. `inclusive-end` reads a space "
            "too. One wrong reading is enough to rule it out.",
            grid(1),
        ),
        kit.Step(
            "Take the next row",
            "Plain letters (a to z) count as 1 in every convention. But the é of Café is 2 bytes, "
            "so `utf8` starts too early, and is ruled out.",
            grid(3),
        ),
        kit.Step(
            "Keep only what fits",
            "The bicycle is 1 character, but 2 UTF-16 units. `codepoint` starts too late, so we "
            "keep only `utf16`.",
            grid(4),
        ),
        kit.Step(
            "Return what is left",
            '`utf16` reads the last quote too. The result is `["utf16"]`.',
            grid(5),
        ),
    ],
)
FIGURES = {
    "four-readings": four_readings,
    "four-tools": four_tools,
    "nearest-paris": nearest_paris,
    "two-places": two_places,
}
