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
        trees.Rendered("the old script: one piece", PAGE, [(*in_first_node(NODES, *QUOTE), "bad")]),
        trees.Rendered("your function: three pieces", PAGE, marks),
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
        kit.Bars("span", [kit.Bar(*sent, f"{sent.start} to {sent.end}")]),
        kit.Text("browser", browser, marks=[(*sent, tone)]),
    ]


def extra_spaces() -> kit.Picture:
    html, word = "<p>Pay   30 euros now.</p>", "euros"
    visible = spanlib.normalize(html, "html").text
    joined = spanlib.normalize(html, "text-nodes").text
    sent = spanlib.Span(visible.index(word), visible.index(word) + len(word))
    alt = f"The server means {word!r}, and the browser marks {sent.of(joined)!r}."
    return kit.Picture(text_rows(visible, joined, sent, "bad"), alt)


def same_text() -> kit.Picture:
    joined = spanlib.normalize(WITH_HEADING, "text-nodes").text
    quote = "".join(NODES)[slice(*QUOTE)]
    sent = spanlib.Span(joined.index(quote), joined.index(quote) + len(quote))
    page = trees.Rendered("page", WITH_HEADING, [(*sent, "good")])
    rows: list[kit.Row] = [
        kit.Bars("span", [kit.Bar(*sent, f"{sent.start} to {sent.end}")]),
        kit.Text("browser", joined, marks=[(*sent, "good")]),
        page,
    ]
    return kit.Picture(rows, f"The span counts in {joined!r}, and the page marks {quote!r}.")


FIGURES = {
    "source-tree-page": source_tree_page,
    "three-pieces": three_pieces,
    "one-piece-or-three": before_and_after,
    "page-with-a-heading": with_a_heading,
    "extra-spaces": extra_spaces,
    "same-text": same_text,
}

PARCEL, START, END = ["Hi. Send ", "a 📦 ", "today"], 4, 12


def node_rows(step: int, number: int) -> list[kit.Row]:
    """One node of the worked example with its ruler and its bar, after a step."""
    node, at = PARCEL[number], starts_of(PARCEL)[number]
    first, last = max(START - at, 0), min(END - at, len(node))
    marks: kit.Marks = [(first, last, "mark")] if first < last else []
    axis = kit.unit_axis(node, "utf16" if step == 4 else "codepoint", at)
    if step == 1:
        first, last = START - at, END - at
        axis = kit.numbers(min(first, 0), max(last, len(node)), min(START, at))
    bar = kit.Bar(first, last, f"{first} to {last}", axis=axis)
    if step >= 3 and first >= last:
        bar = kit.Bar(0, len(node), "no piece", "dropped", axis)
    elif step == 4:
        [piece] = [p for p in pieces_oracle(PARCEL, START, END) if p[0] == number]
        bar = kit.Bar(piece[1], piece[2], str(piece), "good", axis)
    return [
        kit.Divider(),
        kit.Text(f"node {number}", node, at, marks),
        kit.Ticks("UTF-16 units" if step == 4 else "code points", axis),
        kit.Bars(f"span - {at}" if step == 1 else "piece", [bar]),
    ]


def parcel(step: int, alt: str) -> kit.Picture:
    """The worked example as it stands after a step, counted from 1."""
    rows = [row for number in range(len(PARCEL)) for row in node_rows(step, number)]
    return kit.Picture(rows[1:], alt)  # no divider above the first node


BY_HAND = kit.by_hand(
    "pieces-by-hand",
    "Cut the span 4 to 12 into pieces",
    [
        kit.Step(
            "Count from the node's start",
            "Count the characters before each node: 0, then 9, then 9 + 4 = 13. Subtract that "
            "number from the start and from the end. For node 1, 4 to 12 becomes -5 to 3.",
            parcel(1, "For the three nodes, the span is 4 to 12, -5 to 3, and -9 to -1."),
        ),
        kit.Step(
            "Stay inside the node",
            "A start below 0 becomes 0. An end that is too large becomes the node's length. "
            "Node 2 is after the span, so its end is now less than its start.",
            parcel(2, "That gives 4 to 9, 0 to 3, and 0 to -1."),
        ),
        kit.Step(
            "Skip a node with nothing to mark",
            "A node gets a piece only if the start is less than the end. Node 2 has 0 to -1, so "
            "it gets no piece.",
            parcel(3, "Node 2 gets no piece."),
        ),
        kit.Step(
            "Convert to UTF-16 units",
            "Convert the start and the end in the same way: count the units in `node[:offset]`. "
            "In node 1, the first 3 characters are 4 units, so the end 3 becomes 4.",
            parcel(4, "The pieces are [0, 4, 9] and [1, 0, 4]."),
        ),
    ],
)
