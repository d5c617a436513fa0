"""Lesson 07: the explorers."""

from functools import lru_cache
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE, cleaned_rows, require_match, source_rows
from .reference import Notes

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
METHODS = ("the same offsets", "one shift", "an offset map")


@lru_cache(maxsize=4)
def cleaned_by(source: str, cleaning: str) -> spanlib.Normalized:
    return spanlib.normalize(source, *CLEANINGS[cleaning])


def show(source: str, cleaning: str, method: str, start: int, end: int) -> kit.View:
    clean = cleaned_by(source, cleaning)
    axis = kit.numbers(0, len(clean.text))
    match = kit.Bar(start, end, str([start, end]), "mark", axis, drag=("start", "end"))
    rows = cleaned_rows("cleaned", source, clean, match)
    alt = f"{kit.quoted(source)} cleans to {kit.quoted(clean.text)}, "
    alt += f"where the match is {[start, end]}."
    facts = [("lengths", f"{len(source)} in the source, {len(clean.text)} once cleaned")]
    try:
        require_match(clean.text, start, end)
    except spanlib.SpanError as error:
        picture = kit.Picture([*rows, kit.Text("source", source)], alt)
        return kit.View(picture, None, f"Outside the domain. {error}", facts)

    run, growth = clean.to_source(start, end), len(clean.text) - len(source)
    tried = [[start, end], [start - growth, end - growth], list(run)][METHODS.index(method)]
    hidden = source[max(tried[0], 0) : max(tried[1], 0)]
    shown = "".join(source[n] for n in range(*run) if not tried[0] <= n < tried[1])
    found = kit.quoted(clean.text[start:end])
    message = f"For the match {found}, the redactor hides {kit.quoted(hidden)}."
    if shown:
        message += f" It leaks {kit.quoted(shown)}."
    elif tried != list(run):
        message += f" The run should be {list(run)}, not {tried}."
    facts.append(("the right run cleans to", kit.quoted(clean.to_target(*run).of(clean.text))))
    facts.append(("the map", repr(clean.map)))
    rows += source_rows(source, tried, list(run), "redactor")
    return kit.View(kit.Picture(rows, alt), tried == list(run), message, facts)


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
        kit.Choice("cleaning", "clean with", list(CLEANINGS)),
        kit.Choice("method", "go back by", METHODS),
        kit.Number("start", "match start"),
        kit.Number("end", "match end"),
        kit.TextBox("source", "source"),
    ],
    presets={
        "leaked letter": preset("Straße 5: Marzipan, ok", "casefold", "the same offsets", 11, 19),
        "half a letter": preset("Straße 5", "casefold", "an offset map", 0, 5),
        "dotted İ": preset("İzmir figs, İznik tiles", "lower", "one shift", 7, 11),
        "loose accents": preset(r"Re\u0301sume\u0301 no. 4471 sent", "NFC", METHODS[0], 11, 15),
        "ligature": preset("ﬁle 4471 is lost", "NFKC", "the same offsets", 5, 9),
        "trade mark": preset("Go™ in 30 days or less", "NFKC", "the same offsets", 8, 15),
        "equal lengths": preset("Straße 12,  rear", "casefold and white space", "one shift", 8, 10),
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
    folded = text.casefold()
    match = kit.Bar(
        start, end, f"{start} to {end}", axis=kit.numbers(0, len(folded)), drag=("start", "end")
    )
    rows: list[kit.Row] = [
        kit.Bars("match", [match]),
        kit.Text("copy", folded),
        kit.Text("ticket", text, marks=[(start, end, "mark")]),
        kit.Bars(
            "hidden", [kit.Bar(start, end, f"{start} to {end}", "mark", kit.numbers(0, len(text)))]
        ),
    ]
    message = f"The search finds {kit.quoted(folded[start:end])}."
    message += f" The script hides {kit.quoted(text[start:end])}."
    return kit.View(
        kit.Picture(rows, message), text[start:end].casefold() == folded[start:end], message
    )


FIRST = kit.compact(
    "black-bar",
    "Drag the match along the copy. At which letter do the two texts fall out of step?",
    show_black_bar,
    text="Straße 5: Marzipan, ok",
    start=11,
    end=19,
)
