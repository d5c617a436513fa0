"""Lesson 07: a source joined to its copy, and the example that is worked by hand."""

from collections.abc import Sequence
from typing import Any

import spanlib
from spanlib.course import kit

from .reference import match_of, one_shift, origins

STREET = "Straße Nord"
TICKET = "Straße 5, password Marzipan."
CLOCK = "Große Uhr"
NEARBY = 35  # characters on each side of a match's edges: about as many as a screen shows


def bands(copy: spanlib.Normalized, match: Sequence[int] = (0, 0)) -> kit.Links:
    """A band from each piece of the source to what it became. The match's bands stand out."""
    near = {n for edge in match for n in range(edge - NEARBY, edge + NEARBY)}
    made: dict[spanlib.Span, list[int]] = {}
    for n in sorted(n for n in near if 0 <= n < len(copy.text)):
        made.setdefault(copy.to_source(n, n + 1), []).append(n)
    links = []
    for piece, indexes in made.items():
        start, end = indexes[0], indexes[-1] + 1
        matched = max(start, match[0]) < min(end, match[1])
        links.append(kit.Link(piece, (start, end), "mark" if matched else "plain"))
    return kit.Links(links)


def ticks(text: str, strong: Sequence[int]) -> kit.Ticks:
    """Every position of a short text. A long one keeps to those that matter, for a fast drag."""
    shown = range(len(text) + 1) if len(text) <= 20 else sorted({0, *strong, len(text)})
    return kit.Ticks("offset", {n: n for n in shown if 0 <= n <= len(text)}, strong)


def joined(
    source: str, copy: spanlib.Normalized, match: kit.Bar, label: str, results: Sequence[kit.Bar]
) -> list[kit.Row]:
    """The source under its ``results``, joined by bands to the copy and its match."""
    span, last = (match.start, match.end), results[-1:]
    edges = [edge for bar in results[:1] for edge in (bar.start, bar.end)]
    return [
        kit.Bars(label, results),
        ticks(source, edges),
        kit.Text("source", source, marks=[(bar.start, bar.end, bar.tone) for bar in last]),
        bands(copy, span),
        kit.Text("copy", copy.text, marks=[(*span, "mark")]),
        ticks(copy.text, span),
        kit.Bars("match", [match]),
    ]


def draw(source: str, start: int, end: int, actual: Any, expected: list[int]) -> kit.Picture:
    copy = spanlib.normalize(source, "casefold")
    match = kit.Bar(start, end, str([start, end]), "mark")
    results = kit.result_bars(actual, expected, kit.numbers(0, len(source)))
    alt = f"The match {[start, end]} in {kit.quoted(copy.text)} came from {expected}"
    alt += f" in {kit.quoted(source)}."
    return kit.Picture(joined(source, copy, match, "result", results), alt)


def no_shorter_span() -> kit.Picture:
    start, end = spanlib.normalize(TICKET, "casefold").to_source(*match_of(TICKET, "marzipan"))
    rows: list[kit.Row] = [
        ticks(TICKET, [start, end]),
        kit.Text("source", TICKET, marks=[(start, end, "good")]),
        kit.Bars("result", [kit.Bar(start, end, "covers it", "good")]),
        kit.Bars("shorter", [kit.Bar(start + 1, end, "misses the M")]),
        kit.Bars("shorter", [kit.Bar(start, end - 1, "misses the n")]),
    ]
    return kit.Picture(rows, "The result covers Marzipan. A shorter span misses the M or the n.")


def shifted_too_far(source: str = "Use Marzipan. Straße 5") -> kit.Picture:
    match = match_of(source, "marzipan")
    start, end = one_shift(source, *match)
    rows = joined(
        source,
        spanlib.normalize(source, "casefold"),
        kit.Bar(*match, str(list(match)), "mark"),
        "result",
        [kit.Bar(start, end, str([start, end]), "bad")],
    )
    return kit.Picture(rows, f"Subtracting 1 hides {kit.quoted(source[start:end])}.")


def shorter_copies(source: str = "cafe\u0301s") -> kit.Picture:
    copy = spanlib.normalize(source, "nfc")
    rows: list[kit.Row] = [
        kit.Text("source", source, marks=[(3, 5, "mark")]),
        bands(copy, (3, 4)),
        kit.Text("copy", copy.text, marks=[(3, 4, "mark")]),
    ]
    return kit.Picture(rows, "The e and its accent become é, so the s moves to the left.")


def normal_forms() -> kit.Picture:
    source = "é e\u0301 ﬁ ™"
    rows: list[kit.Row] = []
    forms: list[kit.CleaningStep] = ["nfc", "nfd", "nfkc"]
    for form in forms:
        copy = spanlib.normalize(source, form)
        links = []
        for link in bands(copy).links:
            same = link.above[1] - link.above[0] == link.below[1] - link.below[0]
            links.append(kit.Link(link.above, link.below, "plain" if same else "mark"))
        rows += [kit.Text("source", source), kit.Links(links)]
        rows += [kit.Text(form.upper(), copy.text), kit.Divider()]
    alt = "NFC joins e and its accent. NFD splits é. NFKC joins them too, and writes fi and TM."
    return kit.Picture(rows[:-1], alt)


def indexes(text: str, strong: Sequence[int]) -> kit.Ticks:
    """Each character's index, at the middle of its column."""
    return kit.Ticks("index", kit.numbers(0, len(text) - 1, at=0.5), strong)


def worked_example(source: str = CLOCK) -> list[kit.Step]:
    copy, found = spanlib.normalize(source, "casefold"), origins(source)

    def picture(alt: str, looked_up: list[int], result: Sequence[kit.Bar] = ()) -> kit.Picture:
        in_copy: kit.Marks = [(n, n + 1, "mark") for n in looked_up]
        in_source: kit.Marks = [(found[n], found[n] + 1, "mark") for n in looked_up]
        links = [
            kit.Link(link.above, link.below, "mark" if link.below[0] in looked_up else "plain")
            for link in bands(copy).links
        ]
        rows: list[kit.Row] = [
            kit.Bars("result" if result else "", result),
            indexes(source, [found[n] for n in looked_up]),
            kit.Text("source", source, marks=in_source),
            kit.Links(links),
            kit.Text("copy", copy.text, marks=in_copy),
            indexes(copy.text, looked_up),
            kit.token_boxes("origins", [str(index) for index in found], marks=in_copy),
            kit.Bars("match", [kit.Bar(7, 10, "[7, 10]", "mark")]),
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "List the origins",
            "Under each character of the copy, write the index that it came from. Both letters "
            f"of `ss` came from index 3. The list `origins` is `{found}`.",
            picture(f"The origins are {found}.", [3, 4]),
        ),
        kit.Step(
            "Look up the first character",
            "The match is `[7, 10]`, so its first character is the u at index 7. `origins[7]` "
            "is 6, so the u came from index 6 of the source.",
            picture("The u at index 7 came from index 6.", [7]),
        ),
        kit.Step(
            "Look up the last character",
            "The match ends at 10, so its last character is the r at index 9. `origins[9]` is "
            "8, so the r came from index 8 of the source.",
            picture("The r at index 9 came from index 8.", [9]),
        ),
        kit.Step(
            "Make the span",
            "The result must cover the source characters from index 6 to index 8. A span ends "
            "after its last character, so add 1 to the 8. The result is `[6, 9]`.",
            picture("The result is 6 to 9.", [7, 8, 9], [kit.Bar(6, 9, "[6, 9]", "good")]),
        ),
    ]


BY_HAND = kit.by_hand("origins-by-hand", "Where did “uhr” come from?", worked_example())
FIGURES = {
    "copy-and-source": lambda: draw(STREET, 8, 12, [7, 11], [7, 11]),
    "half-of-ss": lambda: draw(STREET, 5, 7, [4, 6], [4, 6]),
    "no-shorter-span": no_shorter_span,
    "one-shift": shifted_too_far,
    "shorter-copies": shorter_copies,
    "normal-forms": normal_forms,
}
