"""Lesson 02: the still picture, and the example that is worked by hand."""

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
        kit.Bars("Python", [kit.Bar(4, 4, "the cursor: 4 to 4", "mark")]),
        kit.Ticks("offsets", OFFSETS, strong=[4]),
        kit.Text("text", NOTE),
    ],
    "The span 4 to 4 lies just after 'Take', and covers no character.",
)


def converting(given: kit.Bar, indexes: Sequence[int], sent: kit.Bar, alt: str) -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Bars("Python", [given]),
        kit.Ticks("offsets", OFFSETS, strong=(given.start, given.end)),
        kit.Text("text", NOTE, marks=[(n, n + 1, "mark") for n in indexes]),
        index_boxes(0, len(NOTE), indexes),
        kit.Bars("the tool", [sent]),
    ]
    return kit.Picture(rows, alt)


CURSOR, DOSE = kit.Bar(4, 4, "the cursor: 4 to 4", "mark"), kit.Bar(5, 8, "5 to 8", "mark")

BY_HAND = kit.by_hand(
    "inclusive-by-hand",
    'Convert `[4, 4, "cursor"]` and `[5, 8, "dose"]`',
    [
        kit.Step(
            "Skip an empty span",
            "The cursor starts and ends at 4, so it is empty. Leave it out, and go on to the dose.",
            converting(CURSOR, [], kit.no_span("left out"), "The span 4 to 4 is left out."),
        ),
        kit.Step(
            "Keep the start",
            "The first character of the dose comes just after offset 5. Its index is also 5, so "
            "the start does not change.",
            converting(DOSE, [5], kit.Bar(5, 8, "5 to ?"), "The first character has index 5."),
        ),
        kit.Step(
            "Subtract 1 from the end",
            "The last character comes just before offset 8. Its index is 7. The result is "
            '`[[5, 7, "dose"]]`.',
            converting(
                DOSE, [5, 6, 7], kit.Bar(5, 8, "5 to 7", "mark"), "The last character has index 7."
            ),
        ),
    ],
)
FIGURES = {"two-numberings": TWO_NUMBERINGS, "empty-span": EMPTY_SPAN}
