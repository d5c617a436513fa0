"""Lesson 13: the pipeline's picture, and the example that is worked by hand."""

import re
from collections.abc import Sequence

from spanlib.course import kit

from . import reference

TUESDAY = "Free.\r\nAdd 🎁. Free."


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
    """The span's way through one stage. Its label has a number if both ends move alike."""
    if not above or not below:
        return kit.Links([], f"↓ {stage}")
    moved = below[0] - above[0]
    label = f"↓ {stage} {moved:+}" if moved == below[1] - above[1] else f"↓ {stage}"
    return kit.Links([*causes, kit.Link(above, below, "mark")], label)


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


def stages(page: str, number: int, quote: str, placing: bool = False) -> list[list[kit.Row]]:
    """The quote in each version of the text. All but the first begin with the band from above.

    With ``placing``, the text before the chunk is blue too.
    """
    cleaned, chunks = reference.chunked(reference.clean(page))
    _, in_cleaned, in_text, sent = reference.run(page.encode(), number, quote)
    in_chunk = reference.find(chunks[number], quote)
    zero = reference.place(cleaned, chunks)[number]
    earlier = [kit.Link((0, 0), (0, zero))] if zero else []
    before = [kit.Link((0, zero), (0, zero))] if placing else []
    changed, wide = changed_by_cleaning(page), two_unit_characters(page)

    def rows(
        label: str, text: str, span: Sequence[int] | None, leaving: Sequence[kit.Link] = ()
    ) -> list[kit.Row]:
        """The numbers stand between a text and its bands, so a band's first cell is blue too."""
        start, end = span or (0, 0)
        causes = [map(int, link.above) for link in leaving]
        marks: kit.Marks = [(a, b, "plain") for a, b in causes if b <= start or a >= end]
        return [kit.Text(label, text, marks=[*marks, (start, end, "mark")]), edges(span)]

    return [
        rows(f"find in chunk {number}", chunks[number], in_chunk),
        [
            band("place", in_chunk, in_cleaned, earlier),
            *rows("cleaned", cleaned, in_cleaned, [*before, *changed]),
        ],
        [band("trace", in_cleaned, in_text, changed), *rows("original", page, in_text, wide)],
        [band("convert", in_text, sent, wide), *rows("browser", in_units(page), sent)],
    ]


def worked_example() -> list[kit.Step]:
    _, cleaned, page, browser = stages(TUESDAY, 2, "free")
    text, chunks = reference.chunked(reference.clean(TUESDAY))
    starts = reference.place(text, chunks)
    bars = [kit.Bar(at, at + len(chunks[n]), f"chunk {n}") for n, at in enumerate(starts)]
    span = starts[2], starts[2] + len("free")
    found = [
        kit.Bars("chunks", bars),
        marked("cleaned", text, span),
        kit.Ticks("in chunk 2", kit.numbers(0, len(chunks[2]), span[0]), (0, 4)),
    ]
    steps: list[tuple[str, str, list[kit.Row]]] = [
        (
            "Find the quote",
            "We search only chunk 2, and count from its first letter. `free` appears there once, "
            "at 0 to 4.",
            found,
        ),
        (
            "Place the chunk",
            "Chunk 2 starts at 13 in the cleaned text. Add 13 to both ends, which gives 13 to 17.",
            [*found, kit.Ticks("in cleaned", kit.numbers(0, len(text)), span)],
        ),
        (
            "Trace back",
            "Cleaning turned the CR and the LF into one space. So in the original, the quote is "
            "one position later: 14 to 18.",
            [*cleaned[1:], page[0], *numbered("original", TUESDAY, [14, 18])],
        ),
        (
            "Convert to UTF-16",
            "The browser counts the 🎁 as two units. The result is 15 to 19.",
            [*page[1:], *browser],
        ),
    ]
    return [kit.Step(name, words, kit.Picture(rows, words)) for name, words, rows in steps]


def three_highlights() -> kit.Picture:
    right = reference.run(TUESDAY.encode(), 2, "free").sent
    rows = [
        row
        for span in ([14, 18], [0, 4], [15, 19])
        for row in numbered("browser", in_units(TUESDAY), span, kit.tone_of(span == right))
    ]
    return kit.Picture(rows, "The highlights are ' Fre', the first 'Free', and the last 'Free'.")


BY_HAND = kit.by_hand("cite-by-hand", "Where is “free” from chunk 2?", worked_example())
FIGURES = {
    "citation-pipeline": kit.Picture(
        [row for rows in stages(reference.POLICY, 1, "30 days", placing=True) for row in rows],
        "The quote '30 days' starts at 12 in chunk 1 (find), at 16 in the cleaned text (place), "
        "at 18 in the original (trace), and at 19 for the browser (convert).",
    ),
    "stages-that-cancel": kit.Picture(
        [row for rows in stages(reference.CANCELLING, 0, "noon")[1:] for row in rows][1:],
        "“noon” starts at 13 in the cleaned text, 12 in the original, and 13 in the browser.",
    ),
    "three-highlights": three_highlights(),
}
