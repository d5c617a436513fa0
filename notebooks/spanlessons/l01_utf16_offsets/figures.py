"""Lesson 01: the still picture, and the example that is worked by hand."""

from spanlib.course import kit

from .reference import units


def unit_row(label: str, text: str, marks: kit.Marks = (), at: int = 0) -> kit.Boxes:
    """One box for each UTF-16 unit, with the number that it holds."""
    axis, boxes = kit.unit_axis(text, "utf16", at), []
    for n, unit in enumerate(units(text)):
        tone = next((tone for start, end, tone in marks if start <= n < end), None)
        boxes.append(kit.Box(axis[n], axis[n + 1], str(unit), tone))
    return kit.Boxes(label, boxes)


def two_rulers(text: str = "🍕🍕 Naples") -> kit.Picture:
    return kit.Picture(
        [
            kit.Ticks("Python counts", kit.unit_axis(text), strong=(3, 9)),
            kit.Text("characters", text, marks=[(3, 9, "mark")]),
            unit_row("UTF-16 units", text, [(5, 11, "mark")]),
            kit.Ticks("a browser counts", kit.unit_axis(text, "utf16"), strong=(5, 11)),
        ],
        "Each pizza takes two UTF-16 units. So Naples is at 3 to 9 for Python, and at 5 to 11 "
        "for a browser.",
    )


def widths(text: str = "🍕🍕 Naples") -> kit.Picture:
    boxes = [kit.Box(at, at + 1, str(len(units(char)))) for at, char in enumerate(text)]
    return kit.Picture(
        [
            kit.Text("characters", text, marks=[(3, 9, "mark")]),
            kit.Boxes("widths", boxes),
            kit.Bars("the start", [kit.Bar(0, 3, "sum: 5")]),
            kit.Bars("the end", [kit.Bar(0, 9, "sum: 11")]),
        ],
        "The widths add up to 5 before Naples, and to 11 at its end.",
    )


def same_place(text: str = "🍕🍕 Naples") -> kit.Picture:
    return kit.Picture(
        [*two_rulers(text).rows, kit.Band(3, 9)],
        "The browser's 5 is at the same place as Python's 3, and its 11 is at Python's 9.",
    )


def worked_example(source: str = "Hi 🐙 Bo") -> list[kit.Step]:
    axis, at = kit.unit_axis(source, "utf16"), source.index("Bo")

    def picture(
        alt: str, ticks: bool = True, cut: kit.Marks = (), same: bool = False
    ) -> kit.Picture:
        rows: list[kit.Row] = [
            kit.Text("source", source),
            unit_row("source units", source, cut),
            kit.Ticks("offsets", axis, strong=(6, 8) if ticks else ()),
            kit.Bars("span", [kit.Bar(6, 8, "6 to 8", axis=axis)] if ticks else []),
            kit.Divider(),
            kit.Text("saved text", "Bo", at),
            unit_row("saved units", "Bo", [(0, 2, "good")] if same else (), at),
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Write both texts as units",
            "The source has 7 characters but 8 units, because the octopus takes two. The saved "
            "text has 2 units.",
            picture("The source is 8 units, and the saved text is 2.", ticks=False),
        ),
        kit.Step(
            "Check the offsets",
            "We need `0 <= start <= end <= length`. The span is 6 to 8 and the length is 8, so "
            "that is true. A slice does not test this: from 6 to 99, it would give `Bo` too.",
            picture("The span 6 to 8 is inside the 8 units."),
        ),
        kit.Step(
            "Cut out the span",
            "Take the units between the offsets 6 and 8. They are 66 and 111.",
            picture("The units from 6 to 8 are 66 and 111.", cut=[(6, 8, "mark")]),
        ),
        kit.Step(
            "Compare",
            "The saved text has the same two units, so the record is right. With the span 5 to 7 "
            "we would cut out 32 and 66, and the record would be wrong.",
            picture("The span and the saved text are equal.", cut=[(6, 8, "good")], same=True),
        ),
    ]


BY_HAND = kit.by_hand("reslice-by-hand", "Is “Bo” at 6 to 8?", worked_example())
FIGURES = {"two-rulers": two_rulers, "same-place": same_place, "widths": widths}
