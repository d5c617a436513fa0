"""Lesson 07: a source joined to its copy, and the example that is worked by hand."""

from collections.abc import Sequence
from typing import Any

import spanlib
from spanlib.course import kit

from .reference import origins

STREET = "Straße Nord"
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
    shown = range(len(text) + 1) if len(text) <= NEARBY else sorted({0, *strong, len(text)})
    return kit.Ticks("", {n: n for n in shown if 0 <= n <= len(text)}, strong)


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


def fold_the_beginning(source: str = STREET, offset: int = 7) -> kit.Picture:
    copy, length = spanlib.normalize(source, "casefold"), len(source[:offset].casefold())
    rows: list[kit.Row] = [
        ticks(source, [offset]),
        kit.Text("source", source, marks=[(0, offset, "mark")]),
        bands(copy, (0, length)),
        kit.Text("copy", copy.text, marks=[(0, length, "mark")]),
        ticks(copy.text, [length]),
    ]
    return kit.Picture(rows, f"The first {offset} characters fold to {length} characters.")


def shorter_copies(source: str = " cafe\u0301   open") -> kit.Picture:
    copy = spanlib.normalize(source.strip(), "nfc", "whitespace")
    links = [kit.Link((0, 1), (0, 0), "mark")]  # the space that strip() removes
    for link in bands(copy).links:
        start, end = link.above
        links.append(
            kit.Link((start + 1, end + 1), link.below, "mark" if end - start > 1 else "plain")
        )
    changes = [(0, 1, "strip"), (4, 6, "NFC"), (6, 9, "spaces")]
    rows: list[kit.Row] = [
        kit.Boxes("cleaning", [kit.Box(*change, "mark") for change in changes]),
        kit.Text("source", source),
        kit.Links(links),
        kit.Text("copy", copy.text),
    ]
    alt = "The first space is removed, e and its accent become é, and three spaces become one."
    return kit.Picture(rows, alt)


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


def worked_example(source: str = "Weiße Rose") -> list[kit.Step]:
    copy, found = spanlib.normalize(source, "casefold"), origins(source)

    def picture(alt: str, looked_up: Sequence[int], result: Sequence[kit.Bar] = ()) -> kit.Picture:
        in_copy: kit.Marks = [(n, n + 1, "mark") for n in looked_up]
        in_source: kit.Marks = [(found[n], found[n] + 1, "mark") for n in looked_up]
        links = [
            kit.Link(link.above, link.below, "mark" if link.below[0] in looked_up else "plain")
            for link in bands(copy).links
        ]
        rows: list[kit.Row] = [
            kit.Bars("result" if result else "", result),
            kit.Ticks("", kit.numbers(0, len(source))),
            kit.Text("source", source, marks=in_source),
            kit.Links(links),
            kit.Text("copy", copy.text, marks=in_copy),
            kit.Ticks("", kit.numbers(0, len(copy.text))),
            kit.Bars("match", [kit.Bar(7, 11, "[7, 11]", "mark")]),
            kit.token_boxes("origins", [str(index) for index in found], marks=in_copy),
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "List the origins",
            "Fold the source one character at a time. Each time, append that character's index "
            "to the list `origins`, once for every character that it becomes. The ß has index 3 "
            "and becomes two characters, so 3 is in the list twice.",
            picture(f"The origins are {found}.", [3, 4]),
        ),
        kit.Step(
            "Look up the first character",
            "The match starts at 7, with the r. `origins[7]` is 6, so the r came from index 6 "
            "of the source.",
            picture("The r at index 7 came from index 6.", [7]),
        ),
        kit.Step(
            "Look up the last character",
            "The match ends at 11, so its last character has index 10. `origins[10]` is 9. "
            "Do not look up 11: an end is outside its span, and here `origins[11]` does not "
            "exist.",
            picture("The e at index 10 came from index 9.", [7, 10]),
        ),
        kit.Step(
            "Make the span",
            "The result must contain the source characters 6, 7, 8 and 9. A span ends after "
            "its last character, so add 1 to the 9. The result is `[6, 10]`.",
            picture("The result is 6 to 10.", range(7, 11), [kit.Bar(6, 10, "[6, 10]", "good")]),
        ),
    ]


BY_HAND = kit.by_hand("origins-by-hand", "Where did “rose” come from?", worked_example())
FIGURES = {
    "copy-and-source": lambda: draw(STREET, 8, 12, [7, 11], [7, 11]),
    "half-of-ss": lambda: draw(STREET, 0, 5, [0, 5], [0, 5]),
    "fold-the-beginning": fold_the_beginning,
    "shorter-copies": shorter_copies,
    "normal-forms": normal_forms,
}
