"""Lesson 03: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import pairwise

from spanlib.course import kit

from .reference import MESSAGE, TOKENS, TWO_SPACES, add_widths, in_the_gaps, oracle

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
    start, end = TOKENS[OSLO]
    edges = [edge for token in TOKENS[: OSLO + 1] for edge in token]
    widths = [kit.Box(a, b, str(b - a), "mark" if a == start else None) for a, b in pairwise(edges)]
    rows: list[kit.Row] = [
        kit.Boxes("the sum", widths),
        kit.Text("one space", MESSAGE, marks=[(start, end, "mark")]),
        kit.Ticks("offsets", {n: n for n in (0, start, end)}, strong=(start, end)),
        kit.Text("two spaces", TWO_SPACES, marks=[(start, end, "bad")]),
    ]
    alt = "The sum gives 10 to 14. With two spaces in each gap, that span has only the O of Oslo."
    return kit.Picture(rows, alt)


def looked_up(i: int, token: int | None, alt: str) -> kit.Picture:
    """The message, with the result for boundary ``i``."""
    result = oracle(TOKENS, i)
    places = PLACES if i in PLACES else PLACES | {i: len(MESSAGE) + 2}
    edges = {edge: edge for span in TOKENS for edge in span}
    rows: list[kit.Row] = [
        kit.Ticks("boundaries", places, strong=[i], names={7: "7?"}),
        token_row(TOKENS, token),
        kit.Ticks("offsets", edges, strong=[result]),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "boundary-by-hand",
    "Which offset belongs to a boundary?",
    [
        kit.Step(
            "Take the next token's start",
            "Boundary 3 is followed by `tokens[3]`, which is “Oslo”. That token starts at 10, so "
            "the result is `10`.",
            looked_up(3, OSLO, "Boundary 3 gives 10."),
        ),
        kit.Step(
            "Handle the last boundary",
            "For the last word, the model answers “5 to 6”. So boundary 6 exists, but no token "
            "follows it. The result is the end of the last token, `21`. (An empty message has no "
            "last token, so it ends at `0`.)",
            looked_up(6, 5, "Boundary 6 gives 21."),
        ),
        kit.Step(
            "Refuse other numbers",
            "There is no boundary 7, and no boundary is negative. For these numbers the result is "
            "`-1`, which tells the app that the model made a mistake.",
            looked_up(7, None, "There is no boundary 7, so it gives -1."),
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
}
