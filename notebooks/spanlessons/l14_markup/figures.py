"""Lesson 14: the still pictures, and the example that is worked by hand."""

import re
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
        kit.Ticks("characters", kit.numbers(0, len(text)), strong=(start, end)),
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
            kit.Bars("piece", [kit.Bar(at + first, at + last, str([number, first, last]))]),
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
    """One letter's way. The rows stop after the first node of the quote, to stay large."""
    html = WITH_HEADING[: WITH_HEADING.index("<b>")]
    visible, joined = (spanlib.normalize(html, step).text for step in ("html", "text-nodes"))
    seen, written, sent = (text.index("Y") for text in (visible, html, joined))
    tags: kit.Marks = [(*tag.span(), "plain") for tag in re.finditer("<.*?>", html)]
    rows: list[kit.Row] = [
        kit.Ticks("", {0: 0, seen: seen}, strong=[seen]),
        kit.Text("visible text", f"{visible}…", marks=[(seen, seen + 1, "mark")]),
        kit.Links([kit.Link((seen, seen + 1), (written, written + 1), "mark")]),
        kit.Text("source", f"{html}…", marks=[*tags, (written, written + 1, "mark")]),
        kit.Links([kit.Link((written, written + 1), (sent, sent + 1), "mark")]),
        kit.Text("joined nodes", f"{joined}…", marks=[(sent, sent + 1, "mark")]),
        kit.Ticks("", {0: 0, sent: sent}, strong=[sent]),
    ]
    alt = f"One Y of the source is at {seen} in the visible text, and {sent} in the joined nodes."
    return kit.Picture(rows, alt)


def heading_repaired() -> kit.Picture:
    visible = spanlib.normalize(WITH_HEADING, "html")
    start = visible.text.index("You")
    found = spanlib.Span(start, start + QUOTE[1])
    sent = spanlib.normalize(WITH_HEADING, "text-nodes").to_target(visible.to_source(found))
    spans: list[tuple[spanlib.Span, kit.Tone]] = [(found, "bad"), (sent, "good")]
    pages = [
        trees.Rendered(f"with {span.start} to {span.end}", WITH_HEADING, [(*span, tone)])
        for span, tone in spans
    ]
    return kit.Picture(pages, f"With {list(sent)}, the page highlights You cannot return.")


FIGURES = {
    "source-tree-page": source_tree_page,
    "three-pieces": three_pieces,
    "one-piece-or-three": before_and_after,
    "page-with-a-heading": with_a_heading,
    "through-the-source": through_the_source,
    "heading-repaired": heading_repaired,
}

PARCEL, START, END = ["Hi. Send ", "me a 📦, ", "please"], 4, 15


def node_rows(step: int, number: int) -> list[kit.Row]:
    """One node of the worked example with its ruler and its bar, after a step."""
    node, at = PARCEL[number], starts_of(PARCEL)[number]
    first, last = (min(max(offset - at, 0), len(node)) for offset in (START, END))
    ruler = kit.Ticks("characters", kit.numbers(0, len(node), at))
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
        kit.Bars({1: f"minus {at}", 4: "piece"}.get(step, "span"), [bar]),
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
            "The nodes start at 0, 9 and 17 in the text. Each start, `node_start`, is the sum of "
            "the earlier nodes' lengths. Subtract it from both offsets. A negative offset is "
            "left of the node.",
            parcel(1, "For the three nodes, the span is 4 to 15, -5 to 6, and -13 to -2."),
        ),
        kit.Step(
            "Stay inside the node",
            "An offset below 0 becomes 0. An offset that is too large becomes the node's length. "
            "In Python: `min(max(offset, 0), len(node))`.",
            parcel(2, "That gives 4 to 9, 0 to 6, and 0 to 0."),
        ),
        kit.Step(
            "Skip an empty span",
            "In node 2, the span 0 to 0 is empty, so this node gets no piece. A node gets a "
            "piece only if the start is less than the end.",
            parcel(3, "Node 2 gets no piece."),
        ),
        kit.Step(
            "Convert to units",
            "The 📦 is two units, so in node 1 the end changes from 6 to 7. You get a helper, "
            "`units`, that counts a string's units. Convert each offset with "
            "`units(node[:offset])`.",
            parcel(4, "The pieces are [0, 4, 9] and [1, 0, 7]."),
        ),
    ],
)
