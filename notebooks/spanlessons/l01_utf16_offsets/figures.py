"""Lesson 01: the still pictures, and the example that is worked by hand."""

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
            kit.Text("characters", text, marks=[(3, 9, "mark")]),
            kit.Ticks("Python's ruler", kit.unit_axis(text), strong=(3, 9)),
            kit.Divider(),
            unit_row("units", text, [(5, 11, "mark")]),
            kit.Ticks("browser's ruler", kit.unit_axis(text, "utf16"), strong=(5, 11)),
        ],
        "Each pizza takes two UTF-16 units. So Naples is at 3 to 9 for Python, and at 5 to 11 "
        "for a browser.",
    )


def count_again(text: str = "🍕🍕 Naples") -> kit.Picture:
    def left_of(offset: int) -> list[kit.Bar]:
        return [kit.Bar(0, offset, f"{len(units(text[:offset]))} units → {offset} characters")]

    return kit.Picture(
        [
            kit.Text("characters", text, marks=[(3, 9, "mark")]),
            unit_row("units", text),
            kit.Bars("left of start", left_of(3)),
            kit.Bars("left of end", left_of(9)),
        ],
        "The 5 units to the left of the start are 3 characters. The 11 units to the left of the "
        "end are 9 characters.",
    )


def half_a_pair(source: str = "🍕 Rome") -> kit.Picture:
    half = kit.Box(0, 0.5, str(units(source)[0]), "mark")
    return kit.Picture(
        [
            kit.Text("source", source),
            unit_row("source units", source, [(0, 1, "mark")]),
            kit.Ticks("browser's ruler", kit.unit_axis(source, "utf16"), strong=(0, 1)),
            kit.Boxes("quote units", [half]),
        ],
        "The span 0 to 1 holds only the first unit of the pizza, and so does the quote.",
    )


def worked_example(source: str = "🍕 Rome", quote: str = "Rome") -> list[kit.Step]:
    axis, at = kit.unit_axis(source, "utf16"), source.index(quote)

    def picture(
        alt: str, strong: tuple[int, ...] = (3, 7), cut: kit.Marks = (), same: bool = False
    ) -> kit.Picture:
        rows: list[kit.Row] = [
            kit.Text("source", source),
            unit_row("source units", source, cut),
            kit.Ticks("browser's ruler", axis, strong=strong),
            kit.Divider(),
            kit.Text("quote", quote, at),
            unit_row("quote units", quote, [(0, 4, "good")] if same else (), at),
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Write both strings as units",
            "The source has 7 units, because the pizza takes two. The quote has 4 units.",
            picture("The source is 7 units, and the quote is 4.", strong=()),
        ),
        kit.Step(
            "Check the offsets",
            "We need `0 <= start <= end <= length`. Here that is `0 <= 3 <= 7 <= 7`, which is "
            "true. So the span is inside the source.",
            picture("The span 3 to 7 is inside the 7 units."),
        ),
        kit.Step(
            "Cut out the span",
            "Take the source's units between the offsets 3 and 7.",
            picture("The units from 3 to 7 are 82, 111, 109 and 101.", cut=[(3, 7, "mark")]),
        ),
        kit.Step(
            "Compare",
            "The quote has the same four units, in the same order. So the record passes.",
            picture("The span and the quote are equal.", cut=[(3, 7, "good")], same=True),
        ),
    ]


BY_HAND = kit.by_hand("reslice-by-hand", "Is “Rome” at 3 to 7?", worked_example())
FIGURES = {"two-rulers": two_rulers, "count-again": count_again, "half-a-pair": half_a_pair}
