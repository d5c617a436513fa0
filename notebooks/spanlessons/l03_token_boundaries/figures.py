"""Lesson 03: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from spanlib.course import kit

from .reference import MESSAGE, TOKENS, TWO_SPACES, Tokens, add_widths, in_the_gaps, oracle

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
    rows: list[kit.Row] = [
        sum_row(TOKENS[:OSLO], gap=1, limit=len(MESSAGE)),
        kit.Text("one space", MESSAGE, marks=[(start, end, "mark")]),
        kit.Ticks("offsets", {n: n for n in (0, start, end)}, strong=(start, end)),
        kit.Text("two spaces", TWO_SPACES, marks=[(start, end, "bad")]),
    ]
    alt = "The sum gives 10 to 14. With two spaces in each gap, that span has only the O of Oslo."
    return kit.Picture(rows, alt)


def sum_row(tokens: Tokens, gap: int, limit: int) -> kit.Boxes:
    """The lengths of the tokens and a guessed gap after each, end to end, as far as ``limit``."""
    widths = [width for start, end in tokens for width in (end - start, gap) if width]
    edges = accumulate(widths, initial=tokens[0][0] if tokens else 0)
    return kit.Boxes(
        "the sum", [kit.Box(a, b, str(b - a)) for a, b in pairwise(edges) if b <= limit]
    )


def two_ends() -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Ticks("boundaries", PLACES, strong=(3, 4)),
        kit.Text("text", MESSAGE),
        kit.Ticks("offsets", {n: n for n in (10, 14, 15)}),
        kit.Bars("too long", [kit.Bar(10, 15, "10 to 15", "bad")]),
        kit.Bars("correct", [kit.Bar(10, 14, "10 to 14", "good")]),
    ]
    return kit.Picture(rows, "10 to 15 is Oslo and a space. 10 to 14 is only Oslo.")


def small_lists() -> kit.Picture:
    lists = {
        "1 token": [[1, 5]],
        "2 tokens": [[0, 3], [5, 8]],
        "3 tokens": [[0, 2], [2, 4], [4, 7]],
    }
    rows: list[kit.Row] = [kit.Ticks("offsets", kit.numbers(0, 8))]
    for name, tokens in lists.items():
        rows.append(kit.Boxes(name, [kit.Box(a, b, f"[{a}, {b}]") for a, b in tokens]))
    return kit.Picture(rows, "Lists of one, two and three tokens, between the offsets 0 and 8.")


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
    "From a boundary to the start of a highlight",
    [
        kit.Step(
            "Take the next token's start",
            "Boundary 3 is followed by `tokens[3]`, which is “Oslo”. That token starts at 10, so "
            "the result is `10`.",
            looked_up(3, OSLO, "Boundary 3 gives 10."),
        ),
        kit.Step(
            "Handle the last boundary",
            "No token follows boundary 6, so there is nothing left to highlight. We return the "
            "place where the tokens end, `21`. For a message with no tokens, we return `0`.",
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
    "two-ends": two_ends(),
    "lengths-and-gaps": lengths_and_gaps(),
    "small-lists": small_lists(),
}
