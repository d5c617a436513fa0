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
from .figures import starts_of
from .reference import PAGE, QUOTE, WITH_HEADING, in_first_node

VISIBLE, JOINED = "the visible text", "the joined nodes"
STEPS: dict[str, kit.CleaningStep] = {VISIBLE: "html", JOINED: "text-nodes"}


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


def show(html: str, extractor: str, start: int, end: int) -> kit.View:
    measured, browser = text_of(html, extractor).text, page_of(html).parsed.text
    wanted, marked = measured[start:end], browser[start:end]
    ok = wanted == marked if start <= end else None
    message = f"The page highlights {kit.quoted(marked)}"
    message += "." if ok else f", not {kit.quoted(wanted)}."
    if ok is None:
        message = "The span ends before it starts. Move one of the handles."
    elif end > len(browser):
        message = f"The span ends at {end}, but the joined nodes end at {len(browser)}."
    elif ok and extractor == VISIBLE and measured[:end] == browser[:end]:
        message += " The two texts are the same up to the end of this span."
    rows: list[kit.Row] = [
        kit.Text(extractor.removeprefix("the "), measured, marks=[(start, end, "mark")]),
        kit.Bars("span", [kit.Bar(start, end, f"{start} to {end}", drag=("start", "end"))]),
        kit.Text("joined nodes", browser, marks=[(start, end, kit.tone_of(ok))]),
    ]
    picture = kit.Picture(rows, message)
    if extractor == VISIBLE or ok is None:
        return kit.View(picture, ok, message)
    # Once both sides have the same text, the reader's own browser confirms the pieces.
    in_page = json.dumps({"html": html, "text": browser, "start": start, "end": end})
    return kit.View(picture, ok, message, for_browser={"ranges": in_page})


def text_length(html: str, extractor: str, **_: Any) -> int:
    try:
        return len(text_of(html, extractor).text) if len(html) <= HTML.limit else len(html)
    except spanlib.SpanError:  # show reports it
        return len(html)


def arguments(html: str, start: int, end: int, **_: Any) -> tuple[Any, ...] | None:
    """The reader's function gets what the browser gets."""
    page = page_of(html)
    return (page.nodes, start, end) if start <= end <= len(page.parsed.text) else None


def fields(nodes: list[str], start: int, end: int) -> kit.State:
    html = "".join(f"<i>{escape(node)}</i>" for node in nodes).replace("\r", "&#13;")
    return {"html": html, "extractor": JOINED, "start": start, "end": end}


def bars(pieces: Any, html: str, **_: Any) -> list[kit.Bar]:
    page = page_of(html)
    return [
        kit.Bar(a, b, axis=kit.unit_axis(page.nodes[n], "utf16", page.starts[n]))
        for n, a, b in pieces
    ]


def preset(html: str, extractor: str, start: int, end: int) -> kit.State:
    return {"html": kit.as_typed(html), "extractor": extractor, "start": start, "end": end}


HTML = kit.TextBox("html", "the page's HTML", lines=2)
EXPLORER = kit.Explorer(
    id="page-ranges",
    title="Drag the span onto “Gifts”. Why is that word highlighted correctly?",
    controls=[
        kit.Choice("extractor", "the chatbot uses", [VISIBLE, JOINED]),
        kit.Number("start", "start", high=text_length),
        kit.Number("end", "end", high=text_length),
        HTML,
    ],
    folded=["extractor", "start", "end", "html"],
    presets={
        "this week": preset(WITH_HEADING, VISIBLE, 7, 24),
        "last week": preset(PAGE, VISIBLE, *QUOTE),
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
    message = f"The page highlights {kit.quoted(text[slice(*marked)])}"
    message += "." if ok else f", not {kit.quoted(text[first:last])}."
    if ok is None:
        message = "The span is empty. Drag the handles apart."
    elif ok:
        message += " This span works because it is all normal, or all bold."
    styles = zip(pairwise(starts_of(nodes)), ["normal", "bold", "normal"], strict=False)
    rows: list[kit.Row] = [
        kit.Boxes("", [kit.Box(*edges, style) for edges, style in styles]),
        kit.Text("text", text),
        kit.Ticks("", kit.numbers(0, len(text)), strong=(start, end)),
        kit.Bars("span", [kit.Bar(start, end, f"{start} to {end}", drag=("start", "end"))]),
        trees.Rendered("page", html, [(*marked, kit.tone_of(ok))]),
    ]
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "first-page",
    "Drag the handles. Find a span that the page highlights correctly.",
    show_the_script,
    html=PAGE,
    start=QUOTE[0],
    end=QUOTE[1],
)
