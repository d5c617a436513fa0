"""Lesson 00: the still picture, and the example that is worked by hand."""

from spanlib.course import kit

from .reference import TEXT

OFFSETS = kit.numbers(0, len(TEXT))

BETWEEN_CHARACTERS = kit.Picture(
    [
        kit.Text("text", TEXT, marks=[(9, 16, "mark")]),
        kit.Ticks("offsets", OFFSETS, strong=(9, 16)),
        kit.Bars("span", [kit.Bar(9, 16, "9 to 16", "mark")]),
    ],
    "The offsets 0 to 17 lie between the characters. The span 9 to 16 covers '30 days'.",
)


def counted(bars: list[kit.Bar], found: list[int], alt: str) -> kit.Picture:
    marks: kit.Marks = [(9, 16, "mark")] if len(found) == 2 else []
    rows: list[kit.Row] = [
        kit.Bars("parts", bars),
        kit.Text("text", TEXT, marks=marks),
        kit.Ticks("offsets", OFFSETS, strong=found),
    ]
    return kit.Picture(rows, alt)


BEFORE_BAR, QUOTE_BAR = kit.Bar(0, 9, "before: 9"), kit.Bar(9, 16, "quote: 7", "mark")

BY_HAND = kit.by_hand(
    "span-by-hand",
    "Find the span of “30 days”",
    [
        kit.Step(
            "Find the start",
            'The text before the quote is `"You have "`. It has 9 characters, so the start is 9.',
            counted([BEFORE_BAR], [9], "Nine characters come before the quote."),
        ),
        kit.Step(
            "Measure the quote",
            '`"30 days"` has 7 characters. But 7 is not the end, because an offset counts from '
            "the start of the whole text.",
            counted([BEFORE_BAR, QUOTE_BAR], [9], "The quote has seven characters."),
        ),
        kit.Step(
            "Find the end",
            "Both parts are to the left of the span's end. The end is 9 + 7 = 16, so the span is "
            "`[9, 16]`.",
            counted([BEFORE_BAR, QUOTE_BAR], [9, 16], "The quote is at 9 to 16."),
        ),
    ],
)

COUNTED_FROM_ONE = kit.Picture(
    [
        kit.Boxes(
            "the shop",
            [kit.Box(n, n + 1, str(n + 1), "mark" if n == 9 else None) for n in range(len(TEXT))],
        ),
        kit.Text("text", TEXT, marks=[(10, 17, "bad")]),
        kit.Ticks("offsets", OFFSETS, strong=(10, 17)),
        kit.Bars("span", [kit.Bar(10, 17, "10 to 17", "bad")]),
    ],
    "Counted from 1, the '3' is character 10. But offset 10 comes after the '3'.",
)

FIGURES = {"between-characters": BETWEEN_CHARACTERS, "counted-from-one": COUNTED_FROM_ONE}
