"""Lesson 02: the still picture, and the example that is worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from .exercises import index_boxes
from .reference import NOTE

OFFSETS = kit.numbers(0, len(NOTE))

TWO_NUMBERINGS = kit.Picture(
    [
        kit.Bars("Python", [kit.Bar(5, 7, "5 to 7", "mark")]),
        kit.Ticks("offsets", OFFSETS, strong=(5, 7)),
        kit.Text("text", NOTE, marks=[(5, 7, "mark")]),
        index_boxes(0, len(NOTE), (5, 6)),
        kit.Bars("the tool", [kit.Bar(5, 7, "5 to 6", "mark")]),
    ],
    "'50' lies between the offsets 5 and 7. Its two characters have the indexes 5 and 6.",
)


def converting(offsets: Sequence[int], indexes: Sequence[int], done: bool, alt: str) -> kit.Picture:
    given = [kit.Bar(9, 9, "9 to 9", "dropped"), kit.Bar(10, 15, "10 to 15", "mark")]
    rows: list[kit.Row] = [
        kit.Bars("Python", given),
        kit.Ticks("offsets", OFFSETS, strong=offsets),
        kit.Text("text", NOTE, marks=[(10, 15, "mark")] if indexes else []),
        index_boxes(0, len(NOTE), indexes),
        kit.Bars("the tool", [kit.Bar(10, 15, "10 to 14", "mark")] if done else []),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "inclusive-by-hand",
    'Convert `[9, 9, "missing"]` and `[10, 15, "when"]`',
    [
        kit.Step(
            "Skip an empty span",
            "The first span starts and ends at 9, so it is empty. It has no last character to "
            "name, so leave it out. The second span is not empty, so go on with that one.",
            converting([9], [], False, "The span 9 to 9 covers no character."),
        ),
        kit.Step(
            "Keep the start",
            "The first character, d, comes just after offset 10. Its index is also 10, so the "
            "start does not change.",
            converting([10], [10], False, "The character after offset 10 has index 10."),
        ),
        kit.Step(
            "Subtract 1 from the end",
            "The last character, y, comes just before offset 15. Its index is 14. The result is "
            '`[[10, 14, "when"]]`.',
            converting(
                [10, 15], range(10, 15), True, "The character before offset 15 has index 14."
            ),
        ),
    ],
)
FIGURES = {"two-numberings": TWO_NUMBERINGS}
