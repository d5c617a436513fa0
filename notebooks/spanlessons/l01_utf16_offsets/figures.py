"""Lesson 01: the still picture, and the example that is worked by hand."""

from dataclasses import replace

from spanlib.course import kit

UNITS_UNDER_CHARACTERS = kit.Picture(
    [
        kit.Ticks("Python counts", kit.unit_axis("A😀B"), strong=(2, 3)),
        kit.Text("code points", "A😀B"),
        replace(kit.unit_boxes("A😀B", "utf16", [(1, 3, "mark")]), label="UTF-16 units"),
        kit.Ticks("a browser counts", kit.unit_axis("A😀B", "utf16"), strong=(3, 4)),
    ],
    "A😀B is three code points and four UTF-16 units, because the emoji takes two units.",
)


def unit_rows(label: str, text: str, marks: kit.Marks = (), at: int = 0) -> list[kit.Row]:
    boxes = kit.unit_boxes(text, "utf16", marks, at)
    return [kit.Text(label, text, at), replace(boxes, label="its units")]


def worked_example(source: str = "Hi 🐙 Bo") -> list[kit.Step]:
    axis = kit.unit_axis(source, "utf16")
    ticks, span = kit.Ticks("", axis, strong=(6, 8)), kit.Bar(6, 8, "6 to 8", axis=axis)
    at = source.index("Bo")
    return [
        kit.Step(
            "Write both texts as units",
            "The source has 7 characters but 8 units, because the octopus takes two. Each box "
            "shows one unit's number, in hexadecimal.",
            kit.Picture(
                [*unit_rows("source", source), kit.Divider(), *unit_rows("text", "Bo")],
                "The source is 8 units, and the text is 2.",
            ),
        ),
        kit.Step(
            "Check the offsets",
            "The start must be 0 or more, the end must not come before the start, and the end "
            "must not be past the last unit. Here `0 <= 6 <= 8 <= 8`, so we go on.",
            kit.Picture(
                [*unit_rows("source", source), ticks, kit.Bars("span", [span])],
                "The span 6 to 8 is inside the 8 units.",
            ),
        ),
        kit.Step(
            "Cut out the span",
            "Take the units between positions 6 and 8. There are two of them.",
            kit.Picture(
                [*unit_rows("source", source, [(6, 8, "mark")]), ticks],
                "The units from 6 to 8 are 0042 and 006F.",
            ),
        ),
        kit.Step(
            "Compare",
            "They are the same two units as in the text, so the record is right.",
            kit.Picture(
                [
                    *unit_rows("source", source, [(6, 8, "good")]),
                    kit.Divider(),
                    *unit_rows("text", "Bo", [(0, 2, "good")], at),
                ],
                "The units of the span equal the units of the text.",
            ),
        ),
    ]


BY_HAND = kit.by_hand("reslice-by-hand", "Is this record right?", worked_example())
FIGURES = {"units-under-characters": UNITS_UNDER_CHARACTERS}
