"""Lesson 03: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from .reference import MESSAGE, TOKENS, add_widths, boundaries

PLACES = boundaries(TOKENS)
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


def looked_up(i: int | None, alt: str) -> kit.Picture:
    edges = {edge: edge for token in TOKENS for edge in token}
    rows: list[kit.Row] = [
        kit.Ticks("boundaries", PLACES, strong=(0, 6) if i is None else [i]),
        token_row(TOKENS, None if i is None else min(i, len(TOKENS) - 1)),
        kit.Ticks("offsets", edges, strong=[] if i is None else [PLACES[i]]),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "boundary-by-hand",
    "Where are the boundaries 7, 6 and 3?",
    [
        kit.Step(
            "Check that the boundary exists",
            "Six tokens have the boundaries 0 to 6. There is no boundary 7, and no boundary -1. "
            "For such a number, the result is -1, which means “not found”.",
            looked_up(None, "The boundaries go from 0 to 6."),
        ),
        kit.Step(
            "Handle the last boundary",
            "Boundary 6 exists, but no token comes after it. So use the end of the last token. "
            "That token is `[18, 21]`, and the result is 21.",
            looked_up(6, "Boundary 6 is at offset 21."),
        ),
        kit.Step(
            "Look up the token's start",
            "Every other boundary has a token after it, with the same number. For boundary 3, "
            "that is `tokens[3]`, which is `[10, 14]`. The result is its start, 10.",
            looked_up(3, "Boundary 3 is at offset 10."),
        ),
    ],
)

EXTRA_SPACE = kit.Picture(
    [
        kit.Ticks("boundaries", PLACES, strong=(3, 4)),
        kit.Text("text", MESSAGE, marks=[(10, 14, "mark"), (14, 15, "bad")]),
        kit.Ticks("offsets", {n: n for n in (10, 14, 15)}, strong=(10, 15)),
    ],
    "Boundary 4 is at offset 15, after the space that follows 'Oslo'.",
)

FIGURES = {"list-and-text": list_and_text(), "extra-space": EXTRA_SPACE}
