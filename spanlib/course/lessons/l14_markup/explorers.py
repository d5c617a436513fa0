"""A server measures some words in its own text, and a browser marks those offsets in another."""

import json
from collections.abc import Callable
from functools import lru_cache
from html import escape
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from spanlib.course.checking.yours import Yours
from spanlib.course.lessons.l14_markup.marks import FURTHER
from spanlib.course.lessons.l14_markup.pieces import WRITE
from spanlib.course.pictures.explorer import (
    Choice,
    Explorer,
    Number,
    State,
    TextBox,
    View,
    as_typed,
    compact,
    quoted,
)
from spanlib.course.pictures.markup import Tone
from spanlib.course.pictures.picture import (
    Bar,
    Bars,
    Divider,
    Picture,
    Row,
    Text,
    Ticks,
    numbers,
    unit_axis,
)
from spanlib.normalization import Normalized, normalize
from spanlib.spans import Span, SpanError


class Page(NamedTuple):
    """What a browser makes of some HTML."""

    parsed: Normalized
    nodes: list[str]
    starts: list[int]  # of each node in the text, and then the text's end


@lru_cache(maxsize=4)
def page_of(html: str) -> Page:
    from spanlib._internal.normalization.from_html import (
        nodes_of,  # a parser loads only when needed
    )

    nodes = nodes_of(html)
    return Page(normalize(html, "html"), nodes, list(accumulate(map(len, nodes), initial=0)))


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
        raise SpanError(f"html.parser cannot read this page: {error}.") from None
    return extractor.text


RIGHT = "spanlib.normalize"
EXTRACTORS: dict[str, Callable[[str], str]] = {
    "html.parser": extract,
    "html.parser, CRLF mended": lambda html: extract(html.replace("\r\n", "\n")),
    RIGHT: lambda html: page_of(html).parsed.text,
}


def measured(html: str, extractor: str, start: int, end: int) -> Span:
    """The server's offsets for a span of the browser's text: what it extracts before each edge."""
    in_html = page_of(html).parsed.to_source(start, end)
    if extractor == RIGHT:
        return Span(start, end)
    return Span(*sorted(len(EXTRACTORS[extractor](html[:edge])) for edge in in_html))


def compare(html: str, extractor: str, start: int, end: int) -> tuple[list[Row], bool, str]:
    text, extracted = page_of(html).parsed.text, EXTRACTORS[extractor](html)
    first, last = sorted(min(edge, len(text)) for edge in (start, end))
    sent = measured(html, extractor, first, last)
    ok = sent == (first, last)
    tone: Tone = "good" if ok else "bad"
    rows: list[Row] = [
        Text("server", extracted, marks=[(*sent, "good")]),
        Ticks("", numbers(0, len(extracted)), strong=sent),
        Divider(),
        Text("browser", text, marks=[(*sent, tone)]),
        Ticks("", numbers(0, len(text)), strong=sent),
        Bars("you mean", [Bar(min(start, len(text)), min(end, len(text)), drag=("start", "end"))]),
    ]
    message = f"The server sends {sent.start} to {sent.end}"
    if sent.end > len(text):
        return rows, ok, f"{message}, but the browser's text ends at {len(text)}."
    message += f", and the browser marks {quoted(sent.of(text))}"
    return rows, ok, message + ("." if ok else f", not {quoted(text[first:last])}.")


def show_small(html: str, start: int, end: int) -> View:
    rows, ok, message = compare(html, "html.parser", start, end)
    return View(Picture(rows, message), ok, message)


def show(html: str, extractor: str, start: int, end: int) -> View:
    page = page_of(html)
    rows, ok, message = compare(html, extractor, start, end)
    nodes = [Bar(a, b, str(n), "dropped") for n, (a, b) in enumerate(pairwise(page.starts))]
    picture = Picture([*rows, Bars("nodes", nodes)], message)
    if start > end:
        return View(picture, None, "The span ends before it starts. Move one of the handles.")
    facts = [("You mean, in the HTML", quoted(page.parsed.to_source(start, end).of(html)))]
    sent = measured(html, extractor, start, end)
    in_page = json.dumps({"html": html, "text": page.parsed.text, **sent._asdict()})
    return View(picture, ok, message, facts, in_page=in_page)


def text_length(html: str, **_: Any) -> int:
    try:
        return len(page_of(html).parsed.text) if len(html) <= HTML.limit else len(html)
    except SpanError:  # show reports it
        return len(html)


def arguments(html: str, extractor: str, start: int, end: int) -> tuple[Any, ...] | None:
    """The reader's function gets what the browser gets."""
    page = page_of(html)
    sent = measured(html, extractor, start, end) if start <= end else None
    return (page.nodes, *sent) if sent and sent.end <= len(page.parsed.text) else None


def fields(nodes: list[str], start: int, end: int) -> State:
    html = "".join(f"<i>{escape(node)}</i>" for node in nodes).replace("\r", "&#13;")
    return {"html": html, "extractor": RIGHT, "start": start, "end": end}


def bars(pieces: Any, html: str, **_: Any) -> list[Bar]:
    page = page_of(html)
    return [
        Bar(a, b, str([n, a, b]), axis=unit_axis(page.nodes[n], "utf16", page.starts[n]))
        for n, a, b in pieces
    ]


def preset(html: str, extractor: str, start: int, end: int) -> State:
    return {"html": as_typed(html), "extractor": extractor, "start": start, "end": end}


MENDED = "html.parser, CRLF mended"
HTML = TextBox("html", "the page's HTML", lines=3)
EXPLORER = Explorer(
    id="page-ranges",
    title="The server's text, and your browser's",
    controls=[
        Choice("extractor", "the server extracts with", list(EXTRACTORS)),
        Number("start", "start", high=text_length),
        Number("end", "end", high=text_length),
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
        Yours(WRITE, arguments=arguments, fields=fields, bars=bars),
        Yours(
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
FIRST = compact(
    "first-page",
    "Drag the handles left. Where does the browser start to agree?",
    show_small,
    html=as_typed("<p>Hi</p>\r\n<p>Ask</p>\r\n<p>in 30 days.</p>\r\n<p>Bye"),
    start=10,
    end=17,
)
