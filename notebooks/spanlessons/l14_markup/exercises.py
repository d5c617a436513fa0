"""Lesson 14: the exercises, with their inputs and their claims."""

import re
from collections.abc import Iterator
from html import escape, unescape
from itertools import accumulate, product
from random import Random
from typing import Any, TypeAlias

import spanlib
from spanlib.course import kit

from . import mistakes
from .reference import Pieces, marks_oracle, pieces_oracle, places, runs

MarksInput: TypeAlias = tuple[str, int, int]

TAG = re.compile(r"<[!/]?[A-Za-z][^<>]*>")
ENTITY = re.compile(r"&#?[0-9A-Za-z]+;")
TAGS = ["<b>", "</b>", "<BR>", "<h2>", "<br/>", "<!DOCTYPE html>", '<a\nhref="?x&y;">']
ENTITIES = ["&amp;", "&lt;", "&Eacute;", "&#233;", "&#x1F600;", "&frac12;", "&longrightarrow;"]
PARTS = [*TAGS, *ENTITIES, "\r\n", "\r\n", ">", ";"]


def marks_domain(html: Any, start: Any, end: Any) -> None:
    for between in TAG.split(kit.as_text(html, "The HTML")):
        known = all(len(unescape(entity)) == 1 for entity in ENTITY.findall(between))
        if not known or re.search("[<&]", ENTITY.sub("", between)):
            raise spanlib.SpanError(
                "Each < must start a tag, and each & an entity for one character."
            )
    if "mark>" in html:
        raise spanlib.SpanError("The HTML has a mark already.")
    kit.as_span((start, end), len(places(html)))


def marks_every() -> Iterator[MarksInput]:
    for count in range(4):
        for html in map("".join, product(["a", "<b>", "&lt;", "\r\n"], repeat=count)):
            yield from ((html, start, end) for start, end in kit.spans(0, len(places(html))))


def marks_sample(random: Random) -> MarksInput:
    texts = (escape(kit.hard_text(random, 0, 3, "ab \r\n")) for _ in range(random.randint(1, 6)))
    html = "".join(text + random.choice(PARTS) for text in texts)
    start, end = kit.random_span(random, 0, len(places(html)))
    return html, start, end


def marks_hard(piece: str) -> Iterator[MarksInput]:
    text = escape(piece)
    size = len(places(text))
    yield f"{text}<i>a{text}</i>{text}b", size + 1, 3 * size + 1


def marks_long(length: int) -> Iterator[MarksInput]:
    words = kit.filler(length)
    yield f"{words}&amp;\r\n<b>ab</b>", length + 2, length + 3
    yield f'<a title="{words}">{words}</a>b', 1, length + 1
    yield "<i>a</i>" * length + "b", 1, length + 1


def marks_draw(html: str, start: int, end: int, actual: Any, expected: str) -> kit.Picture:
    text = "".join(unescape(html[first:last])[-1:] for first, last in places(html))
    bars = [kit.Bar(first, last, "mark", "good") for first, last in runs(places(html)[start:end])]
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(start, end, "mark")]),
        kit.Ticks("", kit.numbers(0, len(text)), strong=(start, end)),
        kit.Divider(),
        kit.Text("HTML", html, marks=[(*tag.span(), "dropped") for tag in TAG.finditer(html)]),
        kit.Bars("marks", bars),
    ]
    if isinstance(actual, str) and actual != expected:
        inside = re.finditer("<mark>(.*?)</mark>", actual, re.DOTALL)
        rows.append(kit.Text("returned", actual, marks=[(*mark.span(1), "bad") for mark in inside]))
    return kit.Picture(rows, f"{html!r} with {start} to {end} marked is {expected!r}.")


FURTHER = kit.WriteIt(
    id="add-marks",
    optional=True,
    name="add_marks",
    parameters=("html", "start", "end"),
    fixtures=[
        kit.Fixture("no markup", ("Pay now", 4, 7), "Pay <mark>now</mark>"),
        kit.Fixture("into a tag", ("a<b>cd</b>", 0, 2), "<mark>a</mark><b><mark>c</mark>d</b>"),
        kit.Fixture("two tags", ("a<p><b>c", 0, 2), "<mark>a</mark><p><b><mark>c</mark>"),
        kit.Fixture("an entity", ("R&amp;D", 1, 2), "R<mark>&amp;</mark>D"),
        kit.Fixture("after CRLF", ("a\r\nb", 2, 3), "a\r\n<mark>b</mark>"),
        kit.Fixture("empty span", ("<p>ab", 1, 1), "<p>ab"),
    ],
    oracle=marks_oracle,
    domain=marks_domain,
    every=marks_every,
    bounds="up to 3 parts, each a letter, a tag, an entity or a CRLF",
    sample=marks_sample,
    samples=300,
    hard=marks_hard,
    long=marks_long,
    untried="comments, scripts, styles, a `>` in an attribute, and the first newline of a `pre`",
    misconceptions=mistakes.FURTHER,
    draw=marks_draw,
)
PiecesInput: TypeAlias = tuple[list[str], int, int]
MOST_NODES_DRAWN = 6


def pieces_domain(nodes: Any, start: Any, end: Any) -> None:
    if isinstance(nodes, str):
        raise spanlib.SpanError("The nodes are a list of strings, not one string.")
    text = "".join(
        kit.as_text(node, "A node") for node in kit.as_sequence(nodes, "The list of nodes")
    )
    if any("\ud800" <= char <= "\udfff" for char in text):
        raise spanlib.SpanError("A node holds half of a surrogate pair. Use whole characters.")
    kit.as_span((start, end), len(text))


def pieces_every() -> Iterator[PiecesInput]:
    for count, longest in [(0, 0), (1, 2), (2, 2), (3, 1)]:
        for nodes in product(kit.strings("a😀", longest), repeat=count):
            yield from ((list(nodes), a, b) for a, b in kit.spans(0, len("".join(nodes))))


def pieces_sample(random: Random) -> PiecesInput:
    nodes = [kit.hard_text(random, 0, 5, "ab \n😀") for _ in range(random.randint(1, 6))]
    start, end = kit.random_span(random, 0, len("".join(nodes)))
    return nodes, start, end


def pieces_hard(piece: str) -> Iterator[PiecesInput]:
    size = len(piece)
    yield [f"{piece}a", f"{piece}b"], 2 * size + 1, 2 * size + 2
    yield [f"a{piece}", piece, f"{piece}b"], 1, 3 * size + 1
    yield [f"{escape(piece)}a"], 0, len(escape(piece)) + 1  # in a node, "&amp;" is five characters


def pieces_long(length: int) -> Iterator[PiecesInput]:
    words = kit.filler(length)
    yield [*words, "😀ab"], length + 1, length + 2
    yield [*words, "😀ab"], 1, length + 2
    yield [f"{words}😀ab"], length + 1, length + 2
    yield [words, f"{words}😀", "ab"], length - 1, 2 * length + 2


def quick_pieces(nodes: list[str], start: int, end: int) -> Pieces:
    pieces = pieces_oracle(nodes, start, end)
    return [[n, first, len(nodes[n])] for n, first, _ in pieces[:-1]] + pieces[-1:]


def piece_bars(pieces: Any, number: int, axis: dict[int, float], tone: kit.Tone) -> list[kit.Bar]:
    """Those of a result's pieces, whatever its shape, that lie in one node."""
    listed = [list(p) for p in pieces if isinstance(p, list)] if isinstance(pieces, list) else []
    whole = [p for p in listed if len(p) == 3 and all(type(n) is int for n in p)]
    word = "wrong" if tone == "bad" else "right"
    return [kit.Bar(p[1], p[2], f"{word} {p}", tone, axis) for p in whole if p[0] == number]


def pieces_draw(
    nodes: list[str], start: int, end: int, actual: Any, expected: Pieces
) -> kit.Picture:
    text, starts = "".join(nodes), list(accumulate(map(len, nodes), initial=0))
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(start, end, "mark")]),
        kit.Ticks("characters", kit.numbers(0, len(text)), strong=(start, end)),
    ]
    last = expected[-1][0] + 2 if expected else len(nodes)
    for number in range(len(nodes))[: max(last, MOST_NODES_DRAWN)][-MOST_NODES_DRAWN:]:
        axis = kit.unit_axis(nodes[number], "utf16", starts[number])
        bars = piece_bars(expected, number, axis, "good")
        edges = [edge for bar in bars for edge in (bar.start, bar.end)]
        first, stop = (max(offset - starts[number], 0) for offset in (start, end))
        in_span: kit.Marks = [(first, stop, "mark")]
        made = piece_bars(actual, number, axis, "bad")
        if bars and not made and isinstance(actual, list):
            bars = [
                kit.Bar(bar.start, bar.end, f"missing {[number, *edges]}", "bad", axis)
                for bar in bars
            ]
        elif [edge for bar in made for edge in (bar.start, bar.end)] != edges:
            bars += made
        rows += [kit.Divider(), kit.Text(f"node {number}", nodes[number], starts[number], in_span)]
        rows += [
            kit.Ticks("UTF-16 units", axis, strong=edges),
            *([kit.Bars("piece", bars)] if bars else []),
        ]
    return kit.Picture(rows, f"In the nodes {nodes}, {start} to {end} has the pieces {expected}.")


WRITE = kit.WriteIt(
    id="node-pieces",
    name="node_pieces",
    parameters=("nodes", "start", "end"),
    fixtures=[
        kit.Fixture("inside one node", (["Pay ", "now", "."], 5, 7), [[1, 1, 3]]),
        kit.Fixture("three nodes", (["Pay ", "now", "."], 2, 8), [[0, 2, 4], [1, 0, 3], [2, 0, 1]]),
        kit.Fixture("emoji in the node", (["📦 Pay"], 2, 5), [[0, 3, 6]]),
        kit.Fixture("emoji in an earlier node", (["📦 ", "Pay"], 2, 4), [[1, 0, 2]]),
        kit.Fixture("emoji in the span", (["Pay ", "📦 now"], 3, 6), [[0, 3, 4], [1, 0, 3]]),
        kit.Fixture("empty node", (["a", "", "b"], 0, 2), [[0, 0, 1], [2, 0, 1]]),
        kit.Fixture("empty span", (["Pay"], 1, 1), []),
    ],
    oracle=pieces_oracle,
    domain=pieces_domain,
    every=pieces_every,
    bounds="up to 2 nodes of up to 2 characters, or 3 of up to 1, from `a` and 😀",
    sample=pieces_sample,
    samples=300,
    hard=pieces_hard,
    long=pieces_long,
    untried="more than 261 nodes",
    misconceptions=mistakes.WRITE,
    draw=pieces_draw,
)

BREAK = kit.BreakIt(
    id="node-pieces-break",
    contract=WRITE,
    suspect=quick_pieces,
    flaw="`len(node)` counts characters, but a piece must count UTF-16 units. One of your nodes "
    "has a character of two units, so the red piece ends too early. Convert every offset that "
    "you give to a browser, even the end of a node.",
    nudge=lambda *_: "Her line runs only if the span goes past a node. What could that node hold?",
)

BOUND = kit.BoundIt(
    id="node-pieces-bound",
    claims=[
        kit.Claim(
            "If the span is right in the chatbot's text, the page highlights the right words.",
            False,
            "The chatbot may use the visible text. On the page with a heading, 7 to 24 "
            "covered the quote in that text, but the page highlighted `u cannot return i`.",
        ),
        kit.Claim(
            "If a span has two pieces, the second piece starts at 0.",
            True,
            "The span began in an earlier node, and a span has no gaps. So it covers the first "
            "character of the second piece's node, and each node counts from its own 0.",
        ),
        kit.Claim(
            "A span of 5 characters inside one node gives a piece that is 5 units long.",
            False,
            "The span counts characters, and the piece counts units. The node `the 📦` has 5 "
            "characters, and its piece is `[0, 0, 6]`.",
        ),
        kit.Claim(
            "The same span still covers the quote after someone adds a heading above it.",
            False,
            "The heading moves the quote. With the heading `Gifts`, 0 to 17 covers "
            "`GiftsYou cannot r` in the joined nodes.",
        ),
        kit.Claim(
            "A span of 3 characters can never have 4 pieces.",
            True,
            "Each piece has at least one of the span's characters, and no character is in two "
            "pieces. An empty node gets no piece.",
        ),
    ],
)
