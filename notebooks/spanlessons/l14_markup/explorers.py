"""Lesson 14: the explorers."""

import json
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import Any, NamedTuple

import spanlib
from spanlib.course import kit

from . import trees
from .exercises import FURTHER, WRITE
from .figures import starts_of, text_rows
from .reference import PAGE, QUOTE, WITH_HEADING, in_first_node

VISIBLE, JOINED = "the visible text", "the joined nodes"
STEPS: dict[str, kit.CleaningStep] = {VISIBLE: "html", JOINED: "text-nodes"}
MOST_HTML_DRAWN = 70  # characters


class Page(NamedTuple):
    """What a browser makes of some HTML."""

    parsed: spanlib.Normalized
    nodes: list[str]
    starts: list[int]  # of each node in the text, and then the text's end


@lru_cache(maxsize=8)
def text_of(html: str, extractor: str) -> spanlib.Normalized:
    return spanlib.normalize(html, STEPS[extractor])


@lru_cache(maxsize=4)
def page_of(html: str) -> Page:
    nodes = kit.text_nodes(html)
    return Page(text_of(html, JOINED), nodes, starts_of(nodes))


def measured(html: str, extractor: str, start: int, end: int) -> spanlib.Span:
    """The server's offsets for a span of the browser's text."""
    if extractor == JOINED:
        return spanlib.Span(start, end)
    return text_of(html, extractor).to_target(*page_of(html).parsed.to_source(start, end))


def show(html: str, extractor: str, start: int, end: int) -> kit.View:
    page = page_of(html)
    text, sent = page.parsed.text, measured(html, extractor, min(start, end), max(start, end))
    ok = sent == (start, end)
    rows: list[kit.Row] = [
        kit.Listing("", html if len(html) <= MOST_HTML_DRAWN else html[:MOST_HTML_DRAWN] + "…"),
        *text_rows(text_of(html, extractor).text, text, sent, kit.tone_of(ok)),
        kit.Bars("the quote", [kit.Bar(start, end, f"{start} to {end}", drag=("start", "end"))]),
    ]
    if start > end:
        message = "The span ends before it starts. Move one of the handles."
        return kit.View(kit.Picture(rows, message), None, message)
    message = f"The server sends {sent.start} to {sent.end}"
    if sent.end > len(text):
        message += f", but the browser's text ends at {len(text)}."
    else:
        message += f". The browser marks {kit.quoted(sent.of(text))}"
        message += "." if ok else f", not {kit.quoted(text[start:end])}."
    in_page = json.dumps({"html": html, "text": text, **sent._asdict()})
    return kit.View(kit.Picture(rows, message), ok, message, for_browser={"ranges": in_page})


def text_length(html: str, **_: Any) -> int:
    try:
        return len(page_of(html).parsed.text) if len(html) <= HTML.limit else len(html)
    except spanlib.SpanError:  # show reports it
        return len(html)


def arguments(html: str, extractor: str, start: int, end: int) -> tuple[Any, ...] | None:
    """The reader's function gets what the browser gets."""
    page = page_of(html)
    sent = measured(html, extractor, start, end) if start <= end else None
    return (page.nodes, *sent) if sent and sent.end <= len(page.parsed.text) else None


def fields(nodes: list[str], start: int, end: int) -> kit.State:
    html = "".join(f"<i>{escape(node)}</i>" for node in nodes).replace("\r", "&#13;")
    return {"html": html, "extractor": JOINED, "start": start, "end": end}


def bars(pieces: Any, html: str, **_: Any) -> list[kit.Bar]:
    page = page_of(html)
    return [
        kit.Bar(a, b, str([n, a, b]), axis=kit.unit_axis(page.nodes[n], "utf16", page.starts[n]))
        for n, a, b in pieces
    ]


def preset(html: str, extractor: str, start: int, end: int) -> kit.State:
    return {"html": kit.as_typed(html), "extractor": extractor, "start": start, "end": end}


HTML = kit.TextBox("html", "the page's HTML", lines=2)
EXPLORER = kit.Explorer(
    id="page-ranges",
    title="The server's text and the browser's text",
    controls=[
        kit.Choice("extractor", "the server uses", [VISIBLE, JOINED]),
        kit.Number("start", "start", high=text_length),
        kit.Number("end", "end", high=text_length),
        HTML,
    ],
    folded=["extractor", "start", "end", "html"],
    presets={
        "the heading": preset(WITH_HEADING, VISIBLE, 5, 22),
        "extra spaces": preset("<p>Pay    <b>30</b> euros now.</p>", VISIBLE, 10, 15),
    },
    show=show,
    yours=[
        kit.Yours(WRITE, arguments=arguments, fields=fields, bars=bars),
        kit.Yours(
            FURTHER,
            arguments=lambda html, start, end, **_: (html, start, end),
            fields=lambda html, start, end: {
                "html": html,
                "extractor": JOINED,
                "start": start,
                "end": end,
            },
        ),
    ],
)


def show_the_script(html: str, start: int, end: int) -> kit.View:
    nodes = page_of(html).nodes
    text = "".join(nodes)
    start, end = min(start, len(text)), min(end, len(text))
    first, last = sorted((start, end))
    marked = in_first_node(nodes, first, last)
    ok = marked == (first, last) if first < last else None
    message = f"The page marks {kit.quoted(text[slice(*marked)])}"
    message += "." if ok else f", not {kit.quoted(text[first:last])}."
    if ok is None:
        message = "The span is empty. Drag the handles apart."
    styles = zip(pairwise(starts_of(nodes)), ["normal", "bold", "normal"], strict=False)
    rows: list[kit.Row] = [
        kit.Boxes("", [kit.Box(*edges, style) for edges, style in styles]),
        kit.Text("text", text),
        kit.Ticks("", {edge: edge for edge in (0, start, end, len(text))}, strong=(start, end)),
        kit.Bars("span", [kit.Bar(start, end, drag=("start", "end"))]),
        trees.Rendered("page", html, [(*marked, kit.tone_of(ok))]),
    ]
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "first-page",
    "Drag the handles. Which spans does the page mark correctly?",
    show_the_script,
    html=PAGE,
    start=QUOTE[0],
    end=QUOTE[1],
)
