"""Lesson 13: the explorers."""

from collections.abc import Collection
from typing import Any

import spanlib
from spanlib.course import kit

from . import exercises
from .figures import band, changed_by_cleaning, in_units, marked, numbered, with_numbers
from .reference import (
    CANCELLING,
    NAMES,
    POLICY,
    SKIPPED,
    STAGES,
    Pair,
    browser_slice,
    chunked,
    clean,
    place,
    read,
    run,
    send,
    split,
    trace,
)


def loaded(page: str) -> str:
    """The field holds the file's text, which may start with a BOM."""
    return read(exercises.as_file(page))


def citation(page: str, start: int, end: int, **_: str) -> tuple[bytes, int, str]:
    """The file, and what the chatbot says when it quotes the text between the handles."""
    cleaned = clean(loaded(page))
    selected = cleaned[start:end]
    first = start + len(selected) - len(selected.lstrip())
    number = sum(at <= first for at in place(cleaned, split(cleaned))[1:])
    return exercises.as_file(page), number, selected.strip()


def broken(fields: kit.State) -> list[str]:
    return [stage for stage in STAGES if fields[f"{stage}_stage"] == "broken"]


def quote_bar(start: int, end: int) -> kit.Row:
    return kit.Bars(
        "quote", [kit.Bar(start, end, f"{start} to {end}", "mark", drag=("start", "end"))]
    )


def show(page: str, start: int, end: int, **switches: str) -> kit.View:
    data, number, quote = citation(page, start, end)
    page = read(data)
    try:
        exercises.check_citation(page, number, quote)
    except spanlib.SpanError as error:
        rows = [quote_bar(start, end), kit.Text("cleaned", clean(page))]
        return kit.View(kit.Picture(rows, str(error)), None, str(error))

    bugs = broken(switches)
    actual, correct = run(data, number, quote, bugs), run(data, number, quote)
    right = correct.sent
    ok, traced = actual.sent == right, actual.in_text == correct.in_text

    def stage(name: str, above: Pair | None, below: Pair | None) -> kit.Row:
        if name in bugs and above and below:
            return kit.Links([kit.Link(above, below, "dropped")], f"↓ no {NAMES[name]}")
        return band(NAMES[name], above, below)

    rows = [
        quote_bar(start, end),
        marked("cleaned", clean(page), actual.in_cleaned),
        stage("trace", actual.in_cleaned, actual.in_text),
        with_numbers("original", actual.text, actual.in_text, kit.tone_of(traced)),
        stage("send", actual.in_text, actual.sent),
        with_numbers("browser", in_units(page), actual.sent, kit.tone_of(ok)),
    ]

    def words(span: Pair | None) -> str:
        return f"{kit.quoted(browser_slice(page, *span))} at {span}" if span else "nothing"

    message = f"The browser marks {words(actual.sent)}."
    if not ok:
        message += f" It should mark {words(right)}."
    elif not traced:
        message += " The test passes, although the span is wrong in the middle row."
    if right is None:
        message += f" Chunk {number} does not have {kit.quoted(quote)} exactly once."
    return kit.View(kit.Picture(rows, message), ok, message)


def longer_in_the_browser(page: str) -> list[kit.Link]:
    """From the cleaned text straight to the browser, for each piece whose length changes."""
    emoji = [(at, at + 1) for at, char in enumerate(clean(page)) if char > "\uffff"]
    cleaned = [(int(link.above[0]), int(link.above[1])) for link in changed_by_cleaning(page)]
    return [kit.Link(span, send(page, *trace(page, *span))) for span in cleaned + emoji]


def show_first(page: str, start: int, end: int) -> kit.View:
    """The old viewer sends the cleaned text's numbers straight to the browser."""
    exercises.as_file(page)
    words, quote = browser_slice(page, start, end), clean(page)[start:end]
    message = f"The chatbot quotes {kit.quoted(quote)}. The customer sees {kit.quoted(words)}."
    ok = clean(words) == quote
    if quote and in_units(page)[:end].lower() == clean(page)[:end]:
        message += " The same numbers work only before the first blue band."
    rows = [
        quote_bar(start, end),
        marked("cleaned", clean(page), [start, end]),
        kit.Links(longer_in_the_browser(page)),
        *numbered("browser", in_units(page), [start, end], kit.tone_of(ok)),
    ]
    return kit.View(kit.Picture(rows, message), ok, message)


def preset(page: str, start: int, end: int, bugs: Collection[str] = SKIPPED) -> kit.State:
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


def in_browser(result: Any, **_: Any) -> list[kit.Bar]:
    return [] if result is None else [kit.Bar(result[0], result[1], str(result))]


EXPLORER = kit.Explorer(
    id="five-bugs",
    title="Repair the old viewer, one stage at a time",
    controls=[
        *(kit.Choice(f"{stage}_stage", NAMES[stage], ["broken", "repaired"]) for stage in STAGES),
        kit.TextBox("page", "original"),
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
        "old viewer": preset(CANCELLING, 13, 17),
        "repair convert": preset(CANCELLING, 13, 17, ["trace"]),
        "repair trace too": preset(CANCELLING, 13, 17, []),
    },
    show=show,
    folded=[*(f"{stage}_stage" for stage in STAGES), "page", "start", "end"],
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
    "Drag the quote onto “return”, and then onto “hi”",
    show_first,
    page=kit.as_typed(POLICY),
    start=16,
    end=23,
)
