"""Lesson 01: the explorers."""

import json
import unicodedata
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import WRITE, ruler
from .reference import REVIEW, sliced, units

LONGEST_RECORD = 100_000  # characters: two full text boxes, even if JSON escapes all of them


def record_text(source: str, start: int, end: int, text: str) -> str:
    span = json.dumps({"start": start, "end": end, "text": text}, ensure_ascii=False)
    typed = f'{{"source": {json.dumps(source, ensure_ascii=False)},\n "spans": [{span}]}}'
    return kit.encodable(typed)


def parse(record: str) -> Any:
    try:
        return json.loads(record, parse_constant=lambda word: json.loads(f"<{word}>"))
    except (ValueError, RecursionError) as error:
        raise spanlib.SpanError(f"The record is not JSON yet: {error}.") from None


def fields_of(record: str) -> kit.State:
    """The record's first span as the explorer's fields, or nothing if they cannot hold it."""
    try:
        parsed = parse(record)
        span = parsed["spans"][0]
        texts = {"source": parsed["source"], "text": span["text"]}
        typed: kit.State = {key: kit.as_typed(kit.as_text(text)) for key, text in texts.items()}
        return typed | {key: kit.as_int(span[key], key) for key in ("start", "end")}
    except (spanlib.SpanError, LookupError, TypeError):
        return {}


def settle(state: kit.State, changed: set[str]) -> kit.State:
    """Editing the record moves the fields. Moving a field rewrites the record's first span."""
    if changed == {"record"} or ("record" in changed and fields_of(state["record"])):
        return fields_of(state["record"])
    source, text = kit.unescape(state["source"]), kit.unescape(state["text"])
    plain = record_text(source, state["start"], state["end"], text)
    if not fields_of(state["record"]):
        return {"record": plain}
    record = parse(state["record"])
    record["source"] = source
    record["spans"][0] |= {"start": state["start"], "end": state["end"], "text": text}
    if record == parse(plain):
        return {"record": plain}
    # Keep the ids and further spans that the reader typed.
    return {"record": kit.encodable(json.dumps(record, ensure_ascii=False))}


def show(source: str, start: int, end: int, text: str, record: str) -> kit.View:
    result, length = spanlib.evaluate(parse(record)), len(units(source))
    twin = {"twin": record}
    if not fields_of(record):
        needs = "To be drawn, a span needs a start and an end that are integers, and a text."
        return kit.View(None, result["pass"], f"{result['summary']} {needs}", for_browser=twin)
    piece = sliced(source, start, end)
    if not 0 <= start <= end <= length:
        message = f"{start} to {end} is no span here. It needs 0 <= start <= end <= {length}."
    else:
        half = any(unicodedata.category(char) == "Cs" for char in piece)
        message = f"The units from {start} to {end} spell {kit.quoted(piece)}"
        message += ", with half of a surrogate pair. " if half else ". "
        message += (
            "That is the quote." if piece == text else f"But the quote is {kit.quoted(text)}."
        )
    if len(result["checks"]) > 1:
        message = f"{result['summary']} The first span: {message}"
    rows = ruler(source, kit.Bar(start, end, f"{start} to {end}", drag=("start", "end")))
    picture = kit.Picture(rows, f"{kit.quoted(source)} with UTF-16 span {start} to {end}.")
    return kit.View(picture, result["pass"], message, for_browser=twin)


def preset(source: str, start: int, end: int, text: str) -> kit.State:
    record = record_text(source, start, end, text)
    return fields_of(record) | {"record": record}


EXPLORER = kit.Explorer(
    id="utf16-ruler",
    title="Re-slice the record",
    controls=[
        kit.Number("start", "start", low=-9),
        kit.Number("end", "end", low=-9),
        kit.TextBox("source", "source"),
        kit.TextBox("text", "quote"),
        kit.TextBox("record", "the record, as JSON", lines=3, escapes=False, limit=LONGEST_RECORD),
    ],
    presets={
        "the saved span": preset(REVIEW, 5, 11, "Naples"),
        "a wrong span": preset(REVIEW, 6, 12, "Naples"),
    },
    folded=["start", "end", "source", "text", "record"],
    show=show,
    settle=settle,
    yours=[
        kit.Yours(
            WRITE,
            arguments=lambda source, start, end, text, **_: (source, start, end, text),
            fields=lambda source, start, end, quote: {
                "source": source,
                "start": start,
                "end": end,
                "text": quote,
            },
        )
    ],
)


def show_python_slice(text: str, start: int, end: int) -> kit.View:
    selected, python = sliced(text, 5, 11), text[start:end]
    dragged = kit.Bar(
        start, end, f"{start} to {end}", axis=kit.unit_axis(text), drag=("start", "end")
    )
    rows: list[kit.Row] = [
        kit.Text("review", text, marks=[(start, end, "mark")]),
        kit.Ticks("offsets", kit.unit_axis(text), strong=(start, end)),
        kit.Bars("your slice", [dragged]),
    ]
    message = f"From {start} to {end}, Python slices {kit.quoted(python)}."
    if python == selected:
        message += " The browser calls the same word 5 to 11."
    return kit.View(kit.Picture(rows, message), python == selected, message)


FIRST = kit.compact(
    "two-slices",
    "Drag your slice onto “Naples”. Which numbers does Python need?",
    show_python_slice,
    text=REVIEW,
    start=5,
    end=11,
)
