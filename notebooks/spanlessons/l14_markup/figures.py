"""Lesson 14: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import accumulate

import spanlib
from spanlib.course import kit

from . import trees
from .reference import NODES, PAGE, QUOTE, WITH_HEADING, in_first_node, pieces_oracle


def starts_of(nodes: Sequence[str]) -> list[int]:
    return list(accumulate(map(len, nodes), initial=0))


def whole_text(nodes: Sequence[str], start: int, end: int) -> list[kit.Row]:
    text = "".join(nodes)
    return [
        kit.Text("text", text, marks=[(start, end, "mark")]),
        kit.Ticks("code points", kit.numbers(0, len(text)), strong=(start, end)),
    ]


def source_tree_page() -> kit.Picture:
    alt = f"The HTML {PAGE} becomes a tree with the text nodes {NODES}, and then one line of text."
    return kit.Picture(trees.web_page(PAGE), alt)


def three_pieces() -> kit.Picture:
    rows, starts = whole_text(NODES, *QUOTE), starts_of(NODES)
    pieces = pieces_oracle(NODES, *QUOTE)
    for number, first, last in pieces:
        node, at = NODES[number], starts[number]
        rows += [
            kit.Divider(),
            kit.Text(f"node {number}", node, at, [(first, last, "mark")]),
            kit.Ticks("", kit.numbers(0, len(node), at), (first, last)),
            kit.Boxes(
                "piece", [kit.Box(at + first, at + last, str([number, first, last]), "plain")]
            ),
        ]
    return kit.Picture(rows, f"The span 0 to 17 has the pieces {pieces}.")


def before_and_after() -> kit.Picture:
    starts = starts_of(NODES)
    marks: kit.Marks = [
        (starts[number] + first, starts[number] + last, "good")
        for number, first, last in pieces_oracle(NODES, *QUOTE)
    ]
    pages = [
        trees.Rendered("with one piece", PAGE, [(*in_first_node(NODES, *QUOTE), "bad")]),
        trees.Rendered("with three pieces", PAGE, marks),
    ]
    return kit.Picture(pages, "One piece marks You can. Three pieces mark You cannot return.")


def with_a_heading() -> kit.Picture:
    quote = "You cannot return"
    start = spanlib.normalize(WITH_HEADING, "html").text.index(quote)
    panels = trees.web_page(WITH_HEADING, [(start, start + len(quote), "bad")])
    return kit.Picture(panels, "With a heading above it, the highlight covers u cannot return i.")


def through_the_source() -> kit.Picture:
    visible = spanlib.normalize(WITH_HEADING, "html")
    joined = spanlib.normalize(WITH_HEADING, "text-nodes")
    quote = "".join(NODES)[slice(*QUOTE)]
    start = visible.text.index(quote)
    found = spanlib.Span(start, start + len(quote))
    in_source = visible.to_source(found)
    sent = joined.to_target(in_source)
    rows: list[kit.Row] = [
        kit.Bars("", [kit.Bar(*found, f"{found.start} to {found.end}")]),
        kit.Text("visible text", visible.text, marks=[(*found, "mark")]),
        kit.Links([kit.Link(found, in_source, "mark")]),
        kit.Text("source", WITH_HEADING, marks=[(*in_source, "mark")]),
        kit.Links([kit.Link(in_source, sent, "good")]),
        kit.Text("joined nodes", joined.text, marks=[(*sent, "good")]),
        kit.Bars("", [kit.Bar(*sent, f"{sent.start} to {sent.end}")]),
        trees.Rendered("page", WITH_HEADING, [(*sent, "good")]),
    ]
    alt = (
        f"The quote is {list(found)} in the visible text, {list(in_source)} in the source, and "
        f"{list(sent)} in the joined nodes. The page highlights {quote!r}."
    )
    return kit.Picture(rows, alt)


FIGURES = {
    "source-tree-page": source_tree_page,
    "three-pieces": three_pieces,
    "one-piece-or-three": before_and_after,
    "page-with-a-heading": with_a_heading,
    "through-the-source": through_the_source,
}

PARCEL, START, END = ["Hi. Send ", "me a 📦 ", "today"], 4, 15


def node_rows(step: int, number: int) -> list[kit.Row]:
    """One node of the worked example with its ruler and its bar, after a step."""
    node, at = PARCEL[number], starts_of(PARCEL)[number]
    first, last = (min(max(offset - at, 0), len(node)) for offset in (START, END))
    ruler = kit.Ticks("code points", kit.numbers(0, len(node), at))
    bar = kit.Bar(at + first, at + last, f"{first} to {last}")
    if step == 1:
        bar = kit.Bar(START, END, f"{START - at} to {END - at}")
    elif step >= 3 and first == last:
        bar = kit.Bar(at, at + len(node), "no piece", "dropped")
    if step == 4:
        axis = kit.unit_axis(node, "utf16", at)
        # The tick inside the emoji gets a wider name, which makes room around it.
        roomy = {unit: f"  {unit}  " for unit, column in axis.items() if column % 1}
        ruler = kit.Ticks("UTF-16 units", axis, names=roomy)
        for piece in pieces_oracle(PARCEL, START, END):
            if piece[0] == number:
                bar = kit.Bar(piece[1], piece[2], str(piece), "good", axis)
    return [
        kit.Divider(),
        kit.Text(f"node {number}", node, at, [(first, last, "mark")]),
        ruler,
        kit.Bars(f"minus {at}" if step == 1 else "piece", [bar]),
    ]


def parcel(step: int, alt: str) -> kit.Picture:
    """The worked example as it stands after a step, counted from 1."""
    rows = [row for number in range(len(PARCEL)) for row in node_rows(step, number)]
    return kit.Picture([*whole_text(PARCEL, START, END), *rows], alt)


BY_HAND = kit.by_hand(
    "pieces-by-hand",
    f"Cut the span {START} to {END} into pieces",
    [
        kit.Step(
            "Subtract",
            "Let `before` be the number of characters before a node. Calculate `start - before` "
            "and `end - before`. For node 1, `before` is 9, so the span becomes -5 to 6.",
            parcel(1, "For the three nodes, the span is 4 to 15, -5 to 6, and -12 to -1."),
        ),
        kit.Step(
            "Stay inside the node",
            "An offset below 0 becomes 0. An offset that is too large becomes the node's length. "
            "In Python: `min(max(offset, 0), len(node))`.",
            parcel(2, "That gives 4 to 9, 0 to 6, and 0 to 0."),
        ),
        kit.Step(
            "Skip empty pieces",
            "In node 2, the piece 0 to 0 covers no characters. Keep a piece only if "
            "`piece_start < piece_end`.",
            parcel(3, "Node 2 gets no piece."),
        ),
        kit.Step(
            "Convert to units",
            "The 📦 is two units, so in node 1 the end changes from 6 to 7. To convert an offset, "
            "count the units before it: `units(node[:offset])`.",
            parcel(4, "The pieces are [0, 4, 9] and [1, 0, 7]."),
        ),
    ],
)
