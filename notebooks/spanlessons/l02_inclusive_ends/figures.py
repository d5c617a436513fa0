"""Lesson 02: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from .exercises import index_boxes
from .reference import NOTE

OFFSETS = kit.numbers(0, len(NOTE))

TWO_NUMBERINGS = kit.Picture(
    [
        kit.Bars("Python", [kit.Bar(5, 8, "5 to 8", "mark")]),
        kit.Ticks("offsets", OFFSETS, strong=(5, 8)),
        kit.Text("text", NOTE, marks=[(5, 8, "mark")]),
        index_boxes(0, len(NOTE), (5, 6, 7)),
        kit.Bars("the tool", [kit.Bar(5, 8, "5 to 7", "mark")]),
    ],
    "'120' lies between the offsets 5 and 8. Its characters have the indexes 5, 6 and 7.",
)

EMPTY_SPAN = kit.Picture(
    [
        kit.Bars("Python", [kit.Bar(5, 5, "5 to 5", "mark")]),
        kit.Ticks("offsets", OFFSETS, strong=[5]),
        kit.Text("text", NOTE, marks=[(5, 6, "bad")]),
        index_boxes(0, len(NOTE), [5], "bad"),
        kit.Bars("the tool", [kit.Bar(5, 6, "5 to 5", "bad")]),
    ],
    "For Python, 5 to 5 covers no character. For the tool, 5 to 5 covers the digit 1.",
)


def converting(indexes: Sequence[int], sent: kit.Bar, alt: str) -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Bars("missing name", [kit.Bar(5, 5, "5 to 5: left out", "dropped")]),
        kit.Bars("dose", [kit.Bar(5, 8, "5 to 8", "mark")]),
        kit.Ticks("offsets", OFFSETS, strong=(5, 8) if indexes else ()),
        kit.Text("text", NOTE, marks=[(n, n + 1, "mark") for n in indexes]),
        index_boxes(0, len(NOTE), indexes),
        kit.Bars("the tool", [sent]),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "inclusive-by-hand",
    'Convert `[5, 5, "missing name"]` and `[5, 8, "dose"]`',
    [
        kit.Step(
            "Skip an empty span",
            "In the first span, the start equals the end. Leave that span out, and go on to the "
            "dose.",
            converting([], kit.no_span("nothing yet"), "The span 5 to 5 is left out."),
        ),
        kit.Step(
            "Keep the start",
            "The first character of the dose comes just after offset 5. Its index is also 5, so "
            "`first` is 5.",
            converting([5], kit.Bar(5, 8, "5 to ?"), "The first character has index 5."),
        ),
        kit.Step(
            "Subtract 1 from the end",
            "The last character comes just before offset 8, so `last` is 7. The export is "
            '`[[5, 7, "dose"]]`.',
            converting(
                [5, 6, 7], kit.Bar(5, 8, "5 to 7", "mark"), "The last character has index 7."
            ),
        ),
    ],
)
FIGURES = {"two-numberings": TWO_NUMBERINGS, "empty-span": EMPTY_SPAN}
