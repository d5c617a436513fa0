"""Lesson 13: the pipeline's picture, and the example that is worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from . import reference

TUESDAY = "Free.\r\nAdd 🎁. Free."


def edges(span: Sequence[int] | None) -> kit.Ticks:
    """Only the two numbers of a span."""
    return kit.Ticks("", {n: n for n in span or ()}, span or ())


def in_units(page: str) -> str:
    """One character for each UTF-16 unit, so an emoji is drawn twice."""
    return "".join(char * 2 if char > "\uffff" else char for char in page)


def marked(label: str, text: str, span: Sequence[int] | None, tone: kit.Tone = "mark") -> kit.Row:
    return kit.Text(label, text, marks=[(span[0], span[1], tone)] if span else [])


def numbered(
    label: str, text: str, span: Sequence[int] | None, tone: kit.Tone = "mark"
) -> list[kit.Row]:
    return [marked(label, text, span, tone), edges(span)]


def band(stage: str, above: Sequence[int] | None, below: Sequence[int] | None) -> kit.Row:
    if not above or not below:
        return kit.Links([], f"↓ {stage}")
    return kit.Links([kit.Link(above, below, "mark")], f"↓ {stage} {below[0] - above[0]:+}")


def stages(page: str, number: int, quote: str) -> list[list[kit.Row]]:
    """The quote in each version of the text. All but the first begin with the band from above."""
    cleaned, chunks = reference.chunked(reference.clean(page))
    _, in_cleaned, in_text, sent = reference.run(page.encode(), number, quote)
    in_chunk = reference.find(chunks[number], quote)
    return [
        numbered(f"chunk {number}", chunks[number], in_chunk),
        [band("place", in_chunk, in_cleaned), *numbered("cleaned", cleaned, in_cleaned)],
        [band("trace", in_cleaned, in_text), *numbered("page", page, in_text)],
        [band("send", in_text, sent), *numbered("browser", in_units(page), sent)],
    ]


def worked_example() -> list[kit.Step]:
    chunk, cleaned, page, browser = stages(TUESDAY, 2, "free")
    text, chunks = reference.chunked(reference.clean(TUESDAY))
    starts = reference.place(text, chunks)
    bars = [kit.Bar(at, at + len(chunks[n]), f"chunk {n}") for n, at in enumerate(starts)]
    first, last = starts[2], starts[2] + len("free")
    steps: list[tuple[str, str, list[kit.Row]]] = [
        (
            "Find the quote",
            "We search only chunk 2, and count from its first letter. `free` appears there once, "
            "at 0 to 4.",
            [
                kit.Text("page", TUESDAY),
                kit.Divider(),
                kit.Bars("chunks", bars),
                marked("cleaned", text, (first, last)),
                kit.Ticks("in chunk 2", {0: first, 4: last}, (0, 4)),
            ],
        ),
        (
            "Place the chunk",
            "Chunk 2 starts at 13 in the cleaned text. Add 13 to both ends, which gives 13 to 17.",
            [*chunk, *cleaned],
        ),
        (
            "Trace back",
            "Cleaning turned the CR and the LF into one space. So on the page, the quote is one "
            "position later: 14 to 18.",
            [*cleaned[1:], *page],
        ),
        (
            "Send UTF-16",
            "The browser counts the 🎁 as two units. The result is 15 to 19.",
            [*page[1:], *browser],
        ),
    ]
    return [kit.Step(name, words, kit.Picture(rows, words)) for name, words, rows in steps]


def three_highlights() -> kit.Picture:
    right = reference.run(TUESDAY.encode(), 2, "free").sent
    rows = [
        marked(f"{span[0]} to {span[1]}", in_units(TUESDAY), span, kit.tone_of(span == right))
        for span in ([14, 18], [0, 4], [15, 19])
    ]
    return kit.Picture(rows, "The highlights are ' Fre', the first 'Free', and the last 'Free'.")


BY_HAND = kit.by_hand("cite-by-hand", "Where is “free” from chunk 2?", worked_example())
FIGURES = {
    "citation-pipeline": kit.Picture(
        [row for rows in stages(reference.POLICY, 1, "30 days") for row in rows],
        "The quote '30 days' starts at 12 in chunk 1 (find), at 16 in the cleaned text (place), "
        "at 18 on the page (trace), and at 19 for the browser (send).",
    ),
    "stages-that-cancel": kit.Picture(
        [row for rows in stages(reference.CANCELLING, 0, "noon")[1:] for row in rows][1:],
        "“noon” starts at 13 in the cleaned text, at 12 on the page, and at 13 for the browser.",
    ),
    "three-highlights": three_highlights(),
}
