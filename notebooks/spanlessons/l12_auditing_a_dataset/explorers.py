"""Lesson 12: the explorers."""

from typing import Any

from spanlib.course import kit

from .exercises import WRITE, both_readings, check_text, reading, reading_row, row_by
from .reference import CONVENTIONS, POST, Rows, written, written_for

MOST_HEARTS = 10


def on_word_edges(text: str, bar: kit.Bar, selected: str | None) -> bool:
    if not selected or selected != selected.strip() or bar.axis is None:
        return False
    edges = int(bar.axis[bar.start]), int(bar.axis[bar.end])
    return not any(0 < at < len(text) and text[at - 1 : at + 1].isalnum() for at in edges)


def selection(start: int, end: int, stored: list[int]) -> kit.Row:
    label = f"{stored[0]} to {stored[1]}"
    return kit.Bars("tool stores", [kit.Bar(start, end, label, "mark", drag=("start", "end"))])


def tool_ruler(producer: str, text: str, stored: list[int]) -> kit.Row:
    axis = kit.unit_axis(text, "codepoint" if producer == "inclusive-end" else producer)
    return kit.Ticks("tool counts", axis, strong=stored)


def why_they_differ(text: str) -> str:
    """About the last character that the three units do not count alike."""
    char = next((char for char in reversed(text) if not char.isascii()), None)
    if char is None:
        return ""
    units, size = (written(name, char, 0, 1)[1] for name in ("utf16", "utf8"))
    return f" {kit.quoted(char)} counts as 1 in codepoint, {units} in utf16 and {size} in utf8."


def show(producer: str, stores: str, start: int, end: int, text: str) -> kit.View:
    check_text(text)
    quote, stored = text[start:end], written(producer, text, start, end)
    rows: list[kit.Row] = [
        selection(start, end, stored),
        tool_ruler(producer, text, stored),
        kit.Text("text", text, marks=[(start, end, "mark")]),
        kit.Divider(),
    ]
    alt = f"{kit.quoted(quote)} is selected in {kit.quoted(text)}, and stored as {stored}."
    if not quote:
        return kit.View(kit.Picture(rows, alt), None, "Select at least one character.")
    places, has_quote = {}, stores == "offsets and quote"
    for name in CONVENTIONS:
        bar, selected = reading(name, text, *stored)
        fits = selected == quote if has_quote else on_word_edges(text, bar, selected)
        rows.append(reading_row(name, bar, selected, fits))
        if fits and bar.axis:
            places[name] = bar.axis[bar.start], bar.axis[bar.end]
    test = "fit" if has_quote else "read whole words"
    message = f"Conventions that {test}: {', '.join(places) or 'none'}."
    if len(set(places.values())) > 1:
        ok, ending = None, "They read different places, so we cannot tell which was selected."
    elif len(places) > 1:
        ok, ending = None, "This selection does not separate them."
    elif list(places) == [producer]:
        ok, ending = True, "The other three are wrong."
    else:
        ok, ending = False, f"That is misleading, because the tool uses {producer}."
    return kit.View(kit.Picture(rows, alt), ok, f"{message} {ending}{why_they_differ(text[:end])}")


def preset(
    producer: str, text: str, start: int, end: int, stores: str = "offsets and quote"
) -> kit.State:
    return {"producer": producer, "stores": stores, "text": text, "start": start, "end": end}


def as_file(producer: str, stores: str, start: int, end: int, text: str, **_: Any) -> tuple[Rows]:
    row = row_by(producer, text, start, end)
    return ([row if stores == "offsets and quote" else [*row[:3], None]],)


def as_fields(rows: Rows) -> kit.State | None:
    """The fields hold one row, which some producer must be able to write."""
    if len(rows) == 1 and rows[0][3] is not None:
        for producer in CONVENTIONS:
            if (start := written_for(producer, *rows[0])) is not None:
                return preset(producer, rows[0][0], start, start + len(rows[0][3]))
    return None


EXPLORER = kit.Explorer(
    id="conventions",
    title="The tool stores your selection. What does each convention read?",
    controls=[
        kit.Choice("producer", "the tool's convention", CONVENTIONS),
        kit.Choice("stores", "it stores", ["offsets and quote", "offsets only"]),
        kit.Number("start", "start", high=kit.length_of("text")),
        kit.Number("end", "end", high=kit.length_of("text")),
        kit.TextBox("text", "text"),
    ],
    presets={
        "before the emoji": preset("utf16", "Oslo café 🚲 tour today", 0, 4),
        "after the emoji": preset("utf16", "Oslo café 🚲 tour today", 12, 16),
    },
    show=show,
    folded=["producer", "stores", "start", "end", "text"],
    yours=[kit.Yours(WRITE, arguments=as_file, fields=as_fields)],
)


def show_what_python_reads(text: str, start: int, end: int) -> kit.View:
    check_text(text)
    first, last = written("utf16", text, start, end)
    ok = (first, last) == (start, end)
    rows: list[kit.Row] = [
        kit.Text("selected", text, marks=[(start, end, "mark")]),
        selection(start, end, [first, last]),
        kit.Divider(),
        kit.Ticks("Python counts", kit.numbers(0, len(text)), strong=(first, last)),
        kit.Text("Python finds", text, marks=[(first, last, kit.tone_of(ok))]),
    ]
    message = (
        f"The tool stores {first} to {last}. There, Python finds {kit.quoted(text[first:last])}."
    )
    if "😍" in text[start:end]:
        message += " The tool counts each 😍 as 2, but Python counts it as 1."
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "which-paris",
    "Drag the left handle over the 😍, and watch the number that the tool stores.",
    show_what_python_reads,
    text=POST,
    start=7,
    end=12,
)


def show_luck(hearts: int) -> kit.View:
    text = POST.replace("😍" * 6, "😍" * hearts)
    row = row_by("utf16", text, hearts + 1, hearts + 6)
    count = kit.Bar(0, hearts, str(hearts), drag=(None, "hearts"))
    read = text[row[1] : row[2]]
    message = f"The shift is {hearts}, and codepoint reads {kit.quoted(read)}. "
    if read != row[3]:
        message += "That is not the quote, so codepoint does not fit."
    elif hearts:
        message += "It is the city, but it is spelt like the quote. So codepoint fits by luck!"
    else:
        message += "With no emoji, the two conventions count alike."
    # The ruler is as long as the longest post, so that the picture keeps its size.
    ruler = kit.numbers(0, len(text) - hearts + MOST_HEARTS)
    utf16, codepoint, shift = both_readings([row])
    rows = [
        kit.Bars("emoji", [count]),
        utf16,
        kit.Ticks("", {row[1]: hearts + 1, row[2]: hearts + 6}, strong=row[1:3]),
        kit.Divider(),
        codepoint,
        kit.Ticks("", ruler, strong=row[1:3]),
        shift,
    ]
    return kit.View(kit.Picture(rows, message), None, message)


LUCK = kit.Explorer(
    id="lucky-shift",
    title="Drag the handle to add emoji. Can codepoint become green?",
    controls=[kit.Number("hearts", "number of emoji", high=MOST_HEARTS)],
    presets={"opening": {"hearts": 3}},
    show=show_luck,
    compact=True,
)
