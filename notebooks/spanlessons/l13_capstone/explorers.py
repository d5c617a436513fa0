"""Lesson 13: the explorers."""

import json
from collections.abc import Collection
from typing import Any

import spanlib
from spanlib.course import kit

from . import exercises
from .reference import STAGES, Pair, browser_slice, chunked, clean, place, read, run, split, trace

MONDAY = r"Hi.  Ok.\r\n🎁 in 30 days"  # the lesson's opening mistake, cut down to fit a phone


def loaded(page: str) -> str:
    """The field holds the file's text, which may start with a BOM."""
    return read(exercises.as_file(page))


def citation(page: str, start: int, end: int, **_: str) -> tuple[bytes, int, str]:
    """The file, and what the model says when it quotes the text between the handles."""
    cleaned = clean(loaded(page))
    selected = cleaned[start:end]
    first = start + len(selected) - len(selected.lstrip())
    number = sum(at <= first for at in place(cleaned, split(cleaned))[1:])
    return exercises.as_file(page), number, selected.strip()


def broken(fields: kit.State) -> list[str]:
    return [stage for stage in STAGES if fields[f"{stage}_stage"] == "broken"]


def quote_rows(page: str, start: int, end: int) -> list[kit.Row]:
    return [
        kit.Text("cleaned", clean(page), marks=[(start, end, "mark")]),
        kit.Bars("quote", [kit.Bar(start, end, tone="mark", drag=("start", "end"))]),
    ]


def show(page: str, start: int, end: int, **switches: str) -> kit.View:
    data, number, quote = citation(page, start, end)
    page = read(data)
    cleaned, chunks = chunked(clean(page))
    bars = [kit.Bar(at, at + len(chunks[n]), str(n)) for n, at in enumerate(place(cleaned, chunks))]
    rows = [kit.Bars("chunks", bars), *quote_rows(page, start, end)]
    alt = f"The model cites {kit.quoted(quote)} in chunk {number} of {kit.quoted(page)}."
    try:
        exercises.check_citation(page, number, quote)
    except spanlib.SpanError as error:
        return kit.View(kit.Picture(rows, alt), None, f"Outside the domain. {error}")

    bugs = broken(switches)
    actual, right = run(data, number, quote, bugs), run(data, number, quote).sent
    traced = [(actual.in_text[0], actual.in_text[1])] if actual.in_text else []
    rows += [
        kit.Divider(),
        kit.Text("as read", actual.text, marks=[(a, b, "mark") for a, b in traced]),
    ]
    rows += [kit.Divider(), *exercises.page_rows(page, actual.sent, right, "viewer")]

    def words(span: Pair | None) -> str:
        return f"{kit.quoted(browser_slice(page, *span))} at {span}" if span else "nothing"

    message = f"For {kit.quoted(quote)} in chunk {number}, the viewer marks {words(actual.sent)}."
    if actual.sent != right:
        message += f" It should mark {words(right)}."
    elif bugs:
        message += f" That is right, with {len(bugs)} of the 5 stages still broken."
    facts, twin = [], None
    if actual.sent:
        journey = f"{actual.in_cleaned} cleaned, {actual.in_text} as read, {actual.sent} sent"
        facts = [("the span", journey)]
    if actual.sent and right:
        span = {"id": "quote", "start": actual.sent[0], "end": actual.sent[1]}
        twin = json.dumps({"source": page, "spans": [span | {"text": browser_slice(page, *right)}]})
    return kit.View(kit.Picture(rows, alt), actual.sent == right, message, facts, twin)


def show_first(page: str, start: int, end: int) -> kit.View:
    """The old viewer sends the cleaned text's numbers straight to the browser."""
    exercises.as_file(page)
    marked, quote = browser_slice(page, start, end), clean(page)[start:end]
    message = (
        f"The model quotes {kit.quoted(quote)}. The customer sees {kit.quoted(marked)} marked."
    )
    ok = clean(marked) == quote
    mark = kit.Bar(start, end, tone="good" if ok else "bad", axis=kit.unit_axis(page, "utf16"))
    rows = [
        *quote_rows(page, start, end),
        kit.Divider(),
        kit.Text("page", page),
        kit.Bars("marked", [mark]),
    ]
    return kit.View(kit.Picture(rows, message), ok, message)


def preset(page: str, start: int, end: int, bugs: Collection[str] = STAGES) -> kit.State:
    switches = {f"{stage}_stage": "broken" if stage in bugs else "repaired" for stage in STAGES}
    return {"page": page, "start": start, "end": end} | switches


def citing(data: bytes, number: int, quote: str, bugs: Collection[str] = ()) -> kit.State | None:
    """The fields with the handles on a citation's quote, if its chunk has it."""
    span = run(data, number, quote, ["find"]).in_cleaned
    return preset(data.decode(), span[0], span[1], bugs) if span else None


def judged(**fields: Any) -> tuple[str, int, str, Pair | None]:
    """What ``is_right`` is asked: the citation, and the result with the switches as they are."""
    data, number, quote = citation(**fields)
    return read(data), number, quote, run(data, number, quote, broken(fields)).sent


def judging(page: str, number: int, quote: str, span: Pair | None) -> kit.State | None:
    for bugs in [(), *zip(STAGES)]:
        if run(page.encode(), number, quote, bugs).sent == span:
            return citing(page.encode(), number, quote, bugs)
    return None


def searched(**fields: Any) -> tuple[str, str]:
    data, number, quote = citation(**fields)
    return split(clean(read(data)))[number], quote


def sending(page: str, start: int, end: int, **_: str) -> tuple[Any, ...] | None:
    return (loaded(page), *trace(loaded(page), start, end)) if start < end else None


def in_browser(result: Any, page: str, **_: Any) -> list[kit.Bar]:
    axis = kit.unit_axis(loaded(page), "utf16")
    return [] if result is None else [kit.Bar(result[0], result[1], str(result), axis=axis)]


EXPLORER = kit.Explorer(
    id="five-bugs",
    title="Five switches and one highlight",
    controls=[
        *(kit.Choice(f"{stage}_stage", stage, ["broken", "repaired"]) for stage in STAGES),
        kit.TextBox("page", "page"),
        *(
            kit.Number(
                side,
                f"quote {side}",
                high=lambda page, **_: len(clean(page.removeprefix("\ufeff"))),
            )
            for side in ("start", "end")
        ),
    ],
    presets={
        "three early": preset(MONDAY, 13, 20),
        "two wrongs": preset("Große 🎁 at nine.", 9, 16),
        "twins": preset("Free. Mugs. Free.", 12, 16),
        "said twice": preset("No box, no refund.", 8, 10),
    },
    show=show,
    yours=[
        kit.Yours(exercises.WHOLE, arguments=citation, fields=citing, bars=in_browser),
        kit.Yours(exercises.CHECK, arguments=judged, fields=judging),
        kit.Yours(
            exercises.READ,
            arguments=lambda page, **_: (exercises.as_file(page),),
            fields=lambda data: preset(data.decode(), 0, 1, ()) if read(data).strip() else None,
        ),
        kit.Yours(
            exercises.PLACE,
            arguments=lambda page, **_: chunked(clean(loaded(page))),
            fields=lambda cleaned, chunks: citing(cleaned.encode(), len(chunks) - 1, chunks[-1]),
        ),
        kit.Yours(
            exercises.FIND,
            arguments=searched,
            fields=lambda chunk, quote: citing(chunk.encode(), 0, quote),
        ),
        kit.Yours(
            exercises.TRACE,
            arguments=lambda page, start, end, **_: (loaded(page), start, end),
            fields=lambda text, start, end: preset(text, start, end, ()),
            bars=kit.one_span,
        ),
        kit.Yours(
            exercises.SEND,
            arguments=sending,
            fields=lambda text, *span: preset(
                text, len(clean(text[: span[0]])), len(clean(text[: span[1]])), ()
            ),
            bars=in_browser,
        ),
    ],
)

FIRST = kit.compact(
    "monday",
    "Drag the model's quote to the left. Where does the highlight catch up?",
    show_first,
    page=MONDAY,
    start=13,
    end=20,
)
