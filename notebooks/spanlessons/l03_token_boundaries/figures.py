"""Lesson 03: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from .reference import MESSAGE, TOKENS, Tokens, add_widths, boundaries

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


def looked_up(tokens: Tokens, i: int, result: kit.Bar, alt: str) -> kit.Picture:
    places = boundaries(tokens)
    edges = {edge: edge for token in tokens for edge in token} or {0: 0}
    used = min(i, len(tokens) - 1) if i in places else None
    rows: list[kit.Row] = [
        kit.Ticks("boundaries", places, strong=[i]),
        token_row(tokens, used) if tokens else kit.Boxes("tokens", [kit.Box(0, 21, "(no tokens)")]),
        kit.Ticks("offsets", edges, strong=[places[i]] if i in places else []),
        kit.Bars("result", [result]),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "boundary-by-hand",
    "Where does a highlight start?",
    [
        kit.Step(
            "A token follows",
            "This is the usual case. After boundary 3 comes `tokens[3]`, which is `[10, 14]`. "
            "The result is its start, 10.",
            looked_up(TOKENS, 3, kit.Bar(10, 10, "10", "mark"), "Boundary 3 gives 10."),
        ),
        kit.Step(
            "The last boundary",
            "No token comes after boundary 6. So use the end of the last token. That token is "
            "`[18, 21]`, and the result is 21.",
            looked_up(TOKENS, 6, kit.Bar(21, 21, "21", "mark"), "Boundary 6 gives 21."),
        ),
        kit.Step(
            "No tokens",
            "An empty message has no tokens. It has only boundary 0, and the result is 0.",
            looked_up([], 0, kit.Bar(0, 0, "0", "mark"), "With no tokens, boundary 0 gives 0."),
        ),
        kit.Step(
            "No such boundary",
            "Our six tokens have no boundary 7, and no boundary is negative. The result is -1. "
            "It means “not found”, as it does for Python's `find`.",
            looked_up(TOKENS, 7, kit.no_span("-1"), "Boundary 7 does not exist."),
        ),
    ],
)

TWO_SIDES = kit.Picture(
    [
        kit.Ticks("boundaries", {3: 9.5, 4: 14.5}, strong=(3, 4)),
        kit.Text("text", MESSAGE, marks=[(10, 14, "mark")]),
        kit.Ticks("offsets", {n: n for n in (9, 10, 14, 15)}, strong=(10, 14)),
        kit.Bars("highlight", [kit.Bar(10, 14, "10 to 14", "mark")]),
    ],
    "Boundary 3 is in the gap from 9 to 10, and boundary 4 in the gap from 14 to 15.",
)

FIGURES = {"list-and-text": list_and_text(), "two-sides": TWO_SIDES}
