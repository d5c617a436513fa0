"""Lesson 03: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import pairwise

from spanlib.course import kit

from .reference import MESSAGE, TOKENS, add_widths, in_the_gaps, oracle, tokenize

PLACES = in_the_gaps(TOKENS)
OSLO = 3


def token_row(places: Sequence[Sequence[int]], marked: int | None) -> kit.Boxes:
    boxes = [
        kit.Box(left, right, MESSAGE[start:end], "mark" if n == marked else None)
        for n, ((left, right), (start, end)) in enumerate(zip(places, TOKENS, strict=True))
    ]
    return kit.Boxes("tokens", boxes)


def list_and_text() -> kit.Picture:
    """The tokens side by side, as in a list, each joined to its place in the text."""
    edges = {i: add_widths(TOKENS, i) for i in PLACES}
    packed = [(edges[n], edges[n + 1]) for n in range(len(TOKENS))]
    links = [kit.Link(packed[n], TOKENS[n], "mark" if n == OSLO else "plain") for n in range(6)]
    rows: list[kit.Row] = [
        kit.Ticks("boundaries", edges, strong=(3, 4)),
        token_row(packed, OSLO),
        kit.Links(links),
        kit.Text("text", MESSAGE, marks=[(10, 14, "mark")]),
        kit.Ticks("offsets", kit.numbers(0, len(MESSAGE)), strong=(10, 14)),
    ]
    return kit.Picture(rows, "Six tokens touch in the list. In the text, spaces lie between them.")


def without_gaps() -> kit.Picture:
    start, end = add_widths(TOKENS, OSLO), add_widths(TOKENS, OSLO + 1)
    rows: list[kit.Row] = [
        kit.Text("no spaces", MESSAGE.replace(" ", ""), marks=[(start, end, "mark")]),
        kit.Ticks("offsets", {n: n for n in (0, 2, 5, start, end)}, strong=(start, end)),
        kit.Text("text", MESSAGE, marks=[(start, end, "mark")]),
    ]
    return kit.Picture(rows, "Without spaces, 7 to 11 is Oslo. In the real text, it is “to O”.")


def lengths_and_gaps() -> kit.Picture:
    start = TOKENS[OSLO][0]
    edges = [edge for token in TOKENS[:OSLO] for edge in token] + [start]
    rows: list[kit.Row] = [
        token_row(TOKENS, OSLO),
        kit.Boxes("widths", [kit.Box(a, b, str(b - a)) for a, b in pairwise(edges)]),
        kit.Ticks("offsets", {0: 0, start: start}, strong=[start]),
    ]
    return kit.Picture(rows, "Three lengths and three gaps of 1 add up to 10.")


def small_lists() -> kit.Picture:
    texts = {"one token": "Bergen", "two tokens": "at six", "three tokens": "A to B"}
    rows: list[kit.Row] = [
        kit.Boxes(name, [kit.Box(start, end, text[start:end]) for start, end in tokenize(text)])
        for name, text in texts.items()
    ]
    rows.append(kit.Ticks("offsets", kit.numbers(0, 6)))
    return kit.Picture(rows, "Lists of one, two and three tokens, between the offsets 0 and 6.")


def looked_up(i: int, token: int | None, alt: str) -> kit.Picture:
    """The message, with the result for boundary ``i``."""
    result = oracle(TOKENS, i)
    if result >= 0:
        places, bar = PLACES, kit.Bar(result, result, str(result), "mark")
    else:
        places = PLACES | {i: len(MESSAGE) + 2}
        bar = kit.Bar(i, i, str(result), "bad", places)
    edges = {edge: edge for span in TOKENS for edge in span}
    rows: list[kit.Row] = [
        kit.Ticks("boundaries", places, strong=[i]),
        token_row(TOKENS, token),
        kit.Ticks("offsets", edges, strong=[result]),
        kit.Bars("result", [bar]),
    ]
    return kit.Picture(rows, alt)


NO_TOKENS = kit.Picture(
    [
        kit.Ticks("boundaries", {0: 0}, strong=[0]),
        kit.Bars("tokens", []),
        kit.Ticks("offsets", {0: 0}, strong=[0]),
        kit.Bars("result", [kit.Bar(0, 0, "0", "mark")]),
    ],
    "With no tokens, boundary 0 gives 0.",
)

BY_HAND = kit.by_hand(
    "boundary-by-hand",
    "Which offset belongs to a boundary?",
    [
        kit.Step(
            "Check the boundary",
            "Six tokens have the boundaries 0 to 6. But a faulty model might send 7, or a negative "
            "number. Then the result is `-1`, which means “no such boundary”.",
            looked_up(7, None, "There is no boundary 7, so it gives -1."),
        ),
        kit.Step(
            "Take the next token's start",
            "This is the usual case. After boundary 3 comes `tokens[3]`, which is `[10, 14]`. The "
            "result is the start of that token, 10.",
            looked_up(3, OSLO, "Boundary 3 gives 10."),
        ),
        kit.Step(
            "Handle the last boundary",
            "Boundary 6 exists, but no token comes after it. So the result is the end of the last "
            "token, 21. A highlight that starts there is empty.",
            looked_up(6, 5, "Boundary 6 gives 21."),
        ),
        kit.Step(
            "Handle an empty list",
            "An empty message has no last token. Its only boundary is 0, and the result is 0.",
            NO_TOKENS,
        ),
    ],
)

TWO_SIDES = kit.Picture(
    [
        kit.Ticks("boundaries", PLACES, strong=(3, 4)),
        token_row(TOKENS, OSLO),
        kit.Ticks("offsets", {n: n for n in (9, 10, 14, 15)}, strong=(10, 14)),
        kit.Bars("highlight", [kit.Bar(10, 14, "10 to 14", "mark")]),
    ],
    "Boundary 3 is in the gap from 9 to 10, and boundary 4 in the gap from 14 to 15.",
)

FIGURES = {
    "list-and-text": list_and_text(),
    "without-gaps": without_gaps(),
    "two-sides": TWO_SIDES,
    "lengths-and-gaps": lengths_and_gaps(),
    "small-lists": small_lists(),
}
