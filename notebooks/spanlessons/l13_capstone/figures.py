"""Lesson 13: the pipeline's picture, and the example that is worked by hand."""

import re
from collections.abc import Sequence

from spanlib.course import kit

from . import reference

TUESDAY = "No fee.\r\nAdd 🎁. No fee."


def edges(span: Sequence[int] | None) -> kit.Ticks:
    """Only the two numbers of a span."""
    return kit.Ticks("", {n: n for n in span or ()}, span or ())


def in_units(page: str) -> str:
    """One character for each UTF-16 unit, so an emoji is drawn as two halves."""
    return "".join("◖◗" if char > "\uffff" else char for char in page)


def marked(label: str, text: str, span: Sequence[int] | None, tone: kit.Tone = "mark") -> kit.Row:
    return kit.Text(label, text, marks=[(span[0], span[1], tone)] if span else [])


def numbered(
    label: str, text: str, span: Sequence[int] | None, tone: kit.Tone = "mark"
) -> list[kit.Row]:
    return [marked(label, text, span, tone), edges(span)]


def band(
    stage: str,
    above: Sequence[int] | None,
    below: Sequence[int] | None,
    causes: Sequence[kit.Link] = (),
) -> kit.Row:
    """The span's way through one stage. Its label says how far each end moves."""
    if not above or not below:
        return kit.Links([], f"↓ {stage}")
    moves = dict.fromkeys(f"{to - at:+}" for at, to in zip(above, below, strict=True))
    beside = [link for link in causes if not above[0] <= link.above[0] < above[1]]
    return kit.Links([*beside, kit.Link(above, below, "mark")], f"↓ {stage} {', '.join(moves)}")


def changed_by_cleaning(page: str) -> list[kit.Link]:
    """From the cleaned text to the original, for each piece whose length changes."""
    links, at = [], 0
    for piece in re.finditer(r"\s+|\S", page):
        length = len(reference.clean(piece[0]))
        if length != len(piece[0]):
            links.append(kit.Link((at, at + length), piece.span()))
        at += length
    return links


def two_unit_characters(page: str) -> list[kit.Link]:
    """From the original to the browser's units."""
    wide = [at for at, char in enumerate(page) if char > "\uffff"]
    return [kit.Link((at, at + 1), (at + n, at + n + 2)) for n, at in enumerate(wide)]


def with_numbers(label: str, text: str, span: Sequence[int] | None, tone: kit.Tone) -> kit.Row:
    """The numbers are in the label, so that a band touches the cells on both of its sides."""
    return marked(f"{label}: {span[0]}-{span[1]}" if span else label, text, span, tone)


def stages(page: str, number: int, quote: str, done: int = 4) -> list[kit.Row]:
    """The chunk, the cleaned text, the original and the browser's text, with a band between each.

    Only the first ``done`` of them show the quote.
    """
    _, *later = reference.run(page.encode(), number, quote)
    cleaned, chunks = reference.chunked(reference.clean(page))
    versions = [
        ("find", f"in chunk {number}", chunks[number], reference.find(chunks[number], quote), []),
        ("place", "cleaned", cleaned, later[0], []),
        ("trace", "original", page, later[1], changed_by_cleaning(page)),
        ("convert", "browser", in_units(page), later[2], two_unit_characters(page)),
    ]
    rows: list[kit.Row] = []
    above = None
    for count, (stage, label, text, span, causes) in enumerate(versions, start=1):
        span = span if count <= done else None
        rows += [band(stage, above, span, causes), with_numbers(label, text, span, "mark")]
        above = span
    return rows[1:]


def worked_example() -> list[kit.Step]:
    steps = {
        "Find the quote": "We search only chunk 2, and count from its first letter. `fee` appears "
        "there once, at 3 to 6.",
        "Place the chunk": "Chunk 2 starts at 15 in the cleaned text. Add 15 to both ends, which "
        "gives 18 to 21.",
        "Trace back": "Cleaning turned the CR and the LF into one space. So in the original, the "
        "quote is one position later: 19 to 22.",
        "Convert to UTF-16": "The browser counts the 🎁 as two units. The result is 20 to 23.",
    }
    return [
        kit.Step(name, words, kit.Picture(stages(TUESDAY, 2, "fee", done), words))
        for done, (name, words) in enumerate(steps.items(), start=1)
    ]


def three_highlights() -> kit.Picture:
    rows: list[kit.Row] = []
    for label, bugs in ("wrong words", ["send"]), ("wrong chunk", ["place"]), ("right", []):
        start, end = reference.run(TUESDAY.encode(), 2, "fee", bugs).sent or (0, 0)
        text = marked(label, in_units(TUESDAY), (start, end), kit.tone_of(not bugs))
        rows += [kit.Divider(), text, edges((start, end))]
    return kit.Picture(rows[1:], "The highlights are ' fe', the first 'fee', and the last 'fee'.")


BY_HAND = kit.by_hand("cite-by-hand", "Where is “fee” from chunk 2?", worked_example())
FIGURES = {
    "citation-pipeline": kit.Picture(
        stages(reference.POLICY, 1, "30 days"),
        "The quote '30 days' starts at 12 in chunk 1 (find), at 16 in the cleaned text (place), "
        "at 18 in the original (trace), and at 19 for the browser (convert).",
    ),
    "stages-that-cancel": kit.Picture(
        stages(reference.CANCELLING, 0, "noon")[2:],
        "“noon” starts at 13 in the cleaned text, 12 in the original, and 13 in the browser.",
    ),
    "three-highlights": three_highlights(),
}
