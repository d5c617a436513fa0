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
        kit.Ticks("", kit.numbers(0, len(text)), strong=(start, end)),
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
            kit.Text(f"node {number}", node, at, [(first, last, "mark")]),
            kit.Ticks(
                f"piece {[number, first, last]}", kit.numbers(0, len(node), at), (first, last)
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
        trees.Rendered("the script's one piece", PAGE, [(*in_first_node(NODES, *QUOTE), "bad")]),
        trees.Rendered("all three pieces", PAGE, marks),
    ]
    return kit.Picture(pages, "One piece marks You can. Three pieces mark You cannot return.")


def with_a_heading() -> kit.Picture:
    quote = "You cannot return"
    start = spanlib.normalize(WITH_HEADING, "html").text.index(quote)
    panels = trees.web_page(WITH_HEADING, [(start, start + len(quote), "bad")])
    return kit.Picture(panels, "With a heading above it, the highlight covers u cannot return i.")


def text_rows(server: str, browser: str, sent: spanlib.Span, tone: kit.Tone) -> list[kit.Row]:
    """The two texts, with the same offsets marked in both."""
    return [
        kit.Text("server", server, marks=[(*sent, "mark")]),
        kit.Ticks("it sends", {edge: edge for edge in sent}, strong=sent),
        kit.Text("browser", browser, marks=[(*sent, tone)]),
    ]


def same_text() -> kit.Picture:
    joined = spanlib.normalize(WITH_HEADING, "text-nodes").text
    quote = "".join(NODES)[slice(*QUOTE)]
    sent = spanlib.Span(joined.index(quote), joined.index(quote) + len(quote))
    page = trees.Rendered("page", WITH_HEADING, [(*sent, "good")])
    alt = f"Both sides have {joined!r}, and the page marks {quote!r}."
    return kit.Picture([*text_rows(joined, joined, sent, "good"), page], alt)


FIGURES = {
    "source-tree-page": source_tree_page,
    "three-pieces": three_pieces,
    "one-piece-or-three": before_and_after,
    "page-with-a-heading": with_a_heading,
    "same-text": same_text,
}

PARCEL, START, END = ["Hi. ", "Send ", "the 📦 back"], 4, 14


def parcel(step: int, alt: str) -> kit.Picture:
    """The worked example as it stands after a step, counted from 1."""
    rows = whole_text(PARCEL, START, END)
    for number, (node, at) in enumerate(zip(PARCEL, starts_of(PARCEL), strict=False)):
        axis = kit.unit_axis(node, "utf16" if step == 4 else "codepoint", at)
        first, last = max(START - at, 0), min(END - at, len(node))
        if step == 1:
            bar = kit.Bar(START, END, f"{START - at} to {END - at}")
        elif step == 4 and first < last:
            [piece] = [p for p in pieces_oracle(PARCEL, START, END) if p[0] == number]
            bar = kit.Bar(piece[1], piece[2], str(piece), "good", axis)
        else:
            words = f"{first} to {last}" if first < last else f"from {first} to {last}"
            bar = kit.Bar(first, last, words, axis=axis)
        skipped = step >= 3 and first >= last
        label = {1: f"minus {at}", 4: "piece"}.get(step, "span")
        rows += [
            kit.Text(f"node {number}", node, at, [(0, len(node), "dropped")] if skipped else []),
            kit.Bars(label, [] if skipped else [bar]),
        ]
    # Only the last node needs a ruler, because only there do the two units differ.
    rows.insert(-1, kit.Ticks("UTF-16" if step == 4 else "code points", axis))
    return kit.Picture(rows, alt)


BY_HAND = kit.by_hand(
    "pieces-by-hand",
    "Cut the span 4 to 14 into pieces",
    [
        kit.Step(
            "Count from the node's start",
            "Keep a total of the characters before each node: 0, then 4, then 4 + 5 = 9. "
            "Subtract that total from both ends. For node 2, the span 4 to 14 becomes -5 to 5.",
            parcel(1, "For the three nodes, the span is 4 to 14, 0 to 10, and -5 to 5."),
        ),
        kit.Step(
            "Stay inside the node",
            "A piece cannot go outside its node. A start below 0 becomes 0. An end that is too "
            "large becomes the node's length.",
            parcel(2, "Inside the nodes, that is 4 to 4, 0 to 5, and 0 to 5."),
        ),
        kit.Step(
            "Skip a node with nothing to mark",
            "Node 0 has 4 to 4, which covers no character. A node gets a piece only if the "
            "start is smaller than the end.",
            parcel(3, "Node 0 gets no piece."),
        ),
        kit.Step(
            "Convert to UTF-16 units",
            "`first` becomes the number of units in `node[:first]`, and `last` the number in "
            "`node[:last]`. In node 2, `node[:5]` is `the 📦`, which is 6 units. So 5 becomes 6.",
            parcel(4, "The pieces are [1, 0, 5] and [2, 0, 6]."),
        ),
    ],
)
