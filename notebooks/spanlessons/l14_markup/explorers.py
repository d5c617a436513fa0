"""Lesson 14: the explorers."""

import json
from collections.abc import Callable
from functools import lru_cache
from html import escape
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE


class Page(NamedTuple):
    """What a browser makes of some HTML."""

    parsed: spanlib.Normalized
    nodes: list[str]
    starts: list[int]  # of each node in the text, and then the text's end


@lru_cache(maxsize=4)
def page_of(html: str) -> Page:
    nodes = kit.text_nodes(html)
    return Page(
        spanlib.normalize(html, "text-nodes"), nodes, list(accumulate(map(len, nodes), initial=0))
    )


class Extractor(HTMLParser):
    text = ""

    def handle_data(self, data: str) -> None:
        self.text += data


@lru_cache(maxsize=16)
def extract(html: str) -> str:
    extractor = Extractor()
    try:
        extractor.feed(html)
        extractor.close()
    except (AssertionError, ValueError) as error:  # older Pythons give up at "<![x"
        raise spanlib.SpanError(f"html.parser cannot read this page: {error}.") from None
    return extractor.text


RIGHT = "spanlib.normalize"
EXTRACTORS: dict[str, Callable[[str], str]] = {
    "html.parser": extract,
    "html.parser, CRLF mended": lambda html: extract(html.replace("\r\n", "\n")),
    RIGHT: lambda html: page_of(html).parsed.text,
}


def measured(html: str, extractor: str, start: int, end: int) -> spanlib.Span:
    """The server's offsets for a span of the browser's text: what it extracts before each edge."""
    in_html = page_of(html).parsed.to_source(start, end)
    if extractor == RIGHT:
        return spanlib.Span(start, end)
    return spanlib.Span(*sorted(len(EXTRACTORS[extractor](html[:edge])) for edge in in_html))


def compare(html: str, extractor: str, start: int, end: int) -> tuple[list[kit.Row], bool, str]:
    text, extracted = page_of(html).parsed.text, EXTRACTORS[extractor](html)
    first, last = sorted(min(edge, len(text)) for edge in (start, end))
    sent = measured(html, extractor, first, last)
    ok = sent == (first, last)
    tone: kit.Tone = "good" if ok else "bad"
    rows: list[kit.Row] = [
        kit.Text("server", extracted, marks=[(*sent, "good")]),
        kit.Ticks("", kit.numbers(0, len(extracted)), strong=sent),
        kit.Divider(),
        kit.Text("browser", text, marks=[(*sent, tone)]),
        kit.Ticks("", kit.numbers(0, len(text)), strong=sent),
        kit.Bars(
            "you mean", [kit.Bar(min(start, len(text)), min(end, len(text)), drag=("start", "end"))]
        ),
    ]
    message = f"The server sends {sent.start} to {sent.end}"
    if sent.end > len(text):
        return rows, ok, f"{message}, but the browser's text ends at {len(text)}."
    message += f", and the browser marks {kit.quoted(sent.of(text))}"
    return rows, ok, message + ("." if ok else f", not {kit.quoted(text[first:last])}.")


def show_small(html: str, start: int, end: int) -> kit.View:
    rows, ok, message = compare(html, "html.parser", start, end)
    return kit.View(kit.Picture(rows, message), ok, message)


def show(html: str, extractor: str, start: int, end: int) -> kit.View:
    page = page_of(html)
    rows, ok, message = compare(html, extractor, start, end)
    nodes = [kit.Bar(a, b, str(n), "dropped") for n, (a, b) in enumerate(pairwise(page.starts))]
    picture = kit.Picture([*rows, kit.Bars("nodes", nodes)], message)
    if start > end:
        return kit.View(picture, None, "The span ends before it starts. Move one of the handles.")
    facts = [("You mean, in the HTML", kit.quoted(page.parsed.to_source(start, end).of(html)))]
    sent = measured(html, extractor, start, end)
    in_page = json.dumps({"html": html, "text": page.parsed.text, **sent._asdict()})
    return kit.View(picture, ok, message, facts, in_page=in_page)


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
    return {"html": html, "extractor": RIGHT, "start": start, "end": end}


def bars(pieces: Any, html: str, **_: Any) -> list[kit.Bar]:
    page = page_of(html)
    return [
        kit.Bar(a, b, str([n, a, b]), axis=kit.unit_axis(page.nodes[n], "utf16", page.starts[n]))
        for n, a, b in pieces
    ]


def preset(html: str, extractor: str, start: int, end: int) -> kit.State:
    return {"html": kit.as_typed(html), "extractor": extractor, "start": start, "end": end}


MENDED = "html.parser, CRLF mended"
HTML = kit.TextBox("html", "the page's HTML", lines=3)
EXPLORER = kit.Explorer(
    id="page-ranges",
    title="The server's text, and your browser's",
    controls=[
        kit.Choice("extractor", "the server extracts with", list(EXTRACTORS)),
        kit.Number("start", "start", high=text_length),
        kit.Number("end", "end", high=text_length),
        HTML,
    ],
    presets={
        "Windows line ends": preset(
            "<h2>Hi</h2>\r\n<p>Pay <b>30</b> euros now.</p>", "html.parser", 3, 9
        ),
        "a pre": preset("<pre>\nDesk 4</pre><p>Pay <b>30</b> euros now.</p>", MENDED, 6, 12),
        "a style": preset("<p>Pay <style>b{}</style><b>30</b> euros.</p>", MENDED, 4, 6),
        "an emoji": preset("<p>📦 Pay</p><p>30&nbsp;€ now.</p>", RIGHT, 2, 5),
    },
    show=show,
    yours=[
        kit.Yours(WRITE, arguments=arguments, fields=fields, bars=bars),
        kit.Yours(
            FURTHER,
            arguments=lambda html, start, end, **_: (html, start, end),
            fields=lambda html, start, end: {
                "html": html,
                "extractor": RIGHT,
                "start": start,
                "end": end,
            },
        ),
    ],
)
FIRST = kit.compact(
    "first-page",
    "Drag the handles left. Where does the browser start to agree?",
    show_small,
    html=kit.as_typed("<p>Hi</p>\r\n<p>Ask</p>\r\n<p>in 30 days.</p>\r\n<p>Bye"),
    start=10,
    end=17,
)
