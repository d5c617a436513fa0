"""Lesson 07: the explorers."""

import re
from functools import lru_cache
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE, require_match
from .figures import TICKET, bands, joined
from .reference import Notes, growth_so_far

MOST_NOTED = 400  # characters for clean_with_map in the explorer: more notes would slow a drag

CLEANINGS: dict[str, tuple[kit.CleaningStep, ...]] = {
    "casefold": ("casefold",),
    "lower": ("lower",),
    "NFC": ("nfc",),
    "NFD": ("nfd",),
    "NFKC": ("nfkc",),
    "white space": ("whitespace",),
    "casefold and white space": ("casefold", "whitespace"),
    "NFC and white space": ("nfc", "whitespace"),
    "no accents": ("marks",),
}
METHODS = ("the same offsets", "one shift", "an offset map", "growth_so_far")


@lru_cache(maxsize=4)
def cleaned_by(source: str, cleaning: str) -> spanlib.Normalized:
    return spanlib.normalize(source, *CLEANINGS[cleaning])


def show(source: str, cleaning: str, method: str, start: int, end: int) -> kit.View:
    copy = cleaned_by(source, cleaning)
    axis = kit.numbers(0, len(copy.text))
    match = kit.Bar(start, end, str([start, end]), "mark", axis, drag=("start", "end"))
    alt = f"{kit.quoted(source)} cleans to {kit.quoted(copy.text)}, "
    alt += f"where the match is {[start, end]}."
    try:
        require_match(copy.text, start, end)
    except spanlib.SpanError as error:
        picture = kit.Picture(joined(source, copy, match, "result", []), alt)
        return kit.View(picture, None, str(error))

    right, growth = list(copy.to_source(start, end)), len(copy.text) - len(source)
    tried = {
        "the same offsets": [start, end],
        "one shift": [start - growth, end - growth],
        "an offset map": right,
        "growth_so_far": growth_so_far(source, start, end),
    }[method]
    hidden = source[max(tried[0], 0) : max(tried[1], 0)]
    visible = "".join(source[n] for n in range(*right) if not tried[0] <= n < tried[1])
    message = f"The match is {kit.quoted(copy.text[start:end])}."
    message += f" The script hides {kit.quoted(hidden)}"
    if visible:
        message += f", so {kit.quoted(visible)} stays visible."
    else:
        message += "." if tried == right else f". That is too much: the right span is {right}."
    tone = kit.tone_of(tried == right)
    bar = kit.Bar(tried[0], tried[1], str(tried), tone, kit.numbers(0, len(source)))
    rows = joined(source, copy, match, "result", [bar])
    if method == "growth_so_far":
        rows.insert(
            2, kit.Bars("slice", [kit.Bar(0, min(start, len(source)), f"source[:{start}]")])
        )
    return kit.View(kit.Picture(rows, alt), tried == right, message)


def preset(source: str, cleaning: str, method: str, start: int, end: int) -> kit.State:
    return {"source": source, "cleaning": cleaning, "method": method, "start": start, "end": end}


def folded_match(source: str, cleaning: str, start: int, end: int, **_: Any) -> Any:
    return (source, start, end) if cleaning == "casefold" else None


def joined_pieces(notes: Notes, **_: Any) -> list[kit.Bar]:
    """Bars for the pieces of more than one character. The others would crowd them out."""
    pieces = dict.fromkeys((start, end) for _, start, end in notes if end - start != 1)
    return [kit.Bar(start, end, f"{start}–{end}") for start, end in pieces]


EXPLORER = kit.Explorer(
    id="cleaning",
    title="From a cleaned copy back to the source",
    controls=[
        kit.Choice("method", "the script uses", METHODS),
        kit.Choice("cleaning", "cleaning", list(CLEANINGS)),
        kit.Number("start", "match start"),
        kit.Number("end", "match end"),
        kit.TextBox("source", "source (type here)", inserts=[("ß", "ß")]),
    ],
    folded=["method", "cleaning", "start", "end"],
    presets={
        "with growth_so_far": preset(TICKET, "casefold", "growth_so_far", 20, 28),
        "with an offset map": preset(TICKET, "casefold", "an offset map", 20, 28),
    },
    show=show,
    yours=[
        kit.Yours(
            WRITE,
            arguments=folded_match,
            fields=lambda source, *match: preset(source, "casefold", "an offset map", *match),
            bars=kit.one_span,
        ),
        kit.Yours(
            FURTHER,
            arguments=lambda source, **_: (source[:MOST_NOTED],),
            fields=lambda source: preset(source, "NFC and white space", "an offset map", 0, 1),
            bars=joined_pieces,
        ),
    ],
)


def show_black_bar(text: str, start: int, end: int) -> kit.View:
    """The match stays on the copy's last word, and the reader drags what the script hides."""
    copy = cleaned_by(text, "casefold")
    words = list(re.finditer(r"\w+", copy.text))
    if not words:
        raise spanlib.SpanError("The source has no word to hide.")
    match = words[-1].span()
    ok = (start, end) == copy.to_source(*match)
    axis = kit.numbers(0, len(text))
    hidden = kit.Bar(start, end, f"{start} to {end}", axis=axis, drag=("start", "end"))
    grown = [link for link in bands(copy).links if link.below[1] - link.below[0] > 1]
    above: kit.Marks = [(int(link.above[0]), int(link.above[1]), "plain") for link in grown]
    below: kit.Marks = [(int(link.below[0]), int(link.below[1]), "plain") for link in grown]
    rows: list[kit.Row] = [
        kit.Bars("hidden", [hidden]),
        kit.Text("source", text, marks=[*above, (start, end, kit.tone_of(ok))]),
        bands(copy, match),
        kit.Text("copy", copy.text, marks=[*below, (*match, "mark")]),
        kit.Bars("match", [kit.Bar(*match, "{} to {}".format(*match), "mark")]),
    ]
    shown = text[:start] + "█" * (end - start) + text[max(start, end) :]
    message = f"The script hides {kit.quoted(text[start:end])} and shows {kit.quoted(shown)}."
    if ok:
        message += " The word has other offsets in the source than in the copy."
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "black-bar",
    "Drag the two handles until the script hides exactly “Marzipan”",
    show_black_bar,
    text=TICKET,
    start=20,
    end=28,
)
