"""Lesson 03: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from .reference import MESSAGE, TOKENS, add_widths, in_the_gaps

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


def looked_up(boundaries: Sequence[int], token: int | None, bar: kit.Bar, alt: str) -> kit.Picture:
    edges = {edge: edge for span in TOKENS for edge in span}
    rows: list[kit.Row] = [
        kit.Ticks("boundaries", PLACES, strong=boundaries),
        token_row(TOKENS, token),
        kit.Ticks("offsets", edges, strong=[bar.start] if bar.placed else []),
        kit.Bars("result", [bar]),
    ]
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "boundary-by-hand",
    "Where does a highlight start?",
    [
        kit.Step(
            "Check the boundary",
            "Six tokens have the boundaries 0 to 6, so our 3 exists. But a model can send any "
            "number. For 7 or -2, return -1, as Python's `find` does for “not found”. The app "
            "must then show no highlight.",
            looked_up([3], None, kit.no_span("boundary 3 exists"), "Boundary 3 is one of 0 to 6."),
        ),
        kit.Step(
            "Take the next token's start",
            "After boundary 3 comes `tokens[3]`, which is `[10, 14]`. The result is the start of "
            "that token, 10.",
            looked_up([3], OSLO, kit.Bar(10, 10, "10", "mark"), "Boundary 3 gives 10."),
        ),
        kit.Step(
            "Handle the last boundary",
            "If the model finds no city, it answers “6 to 6”, and the app puts the cursor after "
            "the last word. Boundary 6 has no next token, so take the end of the last token, 21.",
            looked_up([6], 5, kit.Bar(21, 21, "21", "mark"), "Boundary 6 gives 21."),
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

FIGURES = {"list-and-text": list_and_text(), "two-sides": TWO_SIDES}
