"""Lesson 13: the pipeline's picture, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import pairwise

from spanlib.course import kit

from . import reference

TUESDAY = "Free.\r\nAdd 🎁. Free."
DRAWN = {" ": "␣", "\r": "CR", "\n": "LF"}  # as a row of text draws them


def in_columns(page: str, span: Sequence[int]) -> list[int]:
    """The characters that a browser marks, whole or in part."""
    return [len(reference.browser_slice(page, 0, edge)) for edge in span]


def ruler(label: str, text: str, unit: str, strong: Sequence[int] = ()) -> kit.Ticks:
    """Numbers between characters. One inside an emoji would stretch that column in every row."""
    axis = {n: at for n, at in kit.unit_axis(text, unit).items() if at % 1 == 0}
    return kit.Ticks(label, axis, strong)


def edges(text: str, unit: str, span: Sequence[int]) -> kit.Ticks:
    """Only the two numbers of a span."""
    axis = kit.unit_axis(text, unit)
    return kit.Ticks("", {n: axis[n] for n in span if n in axis}, span)


def marked(label: str, text: str, span: Sequence[int] | None, tone: kit.Tone = "mark") -> kit.Row:
    return kit.Text(label, text, marks=[(span[0], span[1], tone)] if span else [])


def numbered(label: str, text: str, span: Sequence[int]) -> list[kit.Row]:
    return [marked(label, text, span), edges(text, "codepoint", span)]


def in_browser(page: str, span: Sequence[int]) -> list[kit.Row]:
    """A column is a UTF-16 unit, so an emoji takes two."""
    starts = [unit for unit, at in kit.unit_axis(page, "utf16").items() if at % 1 == 0]
    boxes = [
        kit.Box(start, end, DRAWN.get(char, char), "mark" if span[0] <= start < span[1] else None)
        for char, (start, end) in zip(page, pairwise(starts), strict=True)
    ]
    return [kit.Boxes("browser", boxes), kit.Ticks("", {n: n for n in span}, span)]


def stages(page: str, number: int, quote: str) -> list[list[kit.Row]]:
    """The quote in each version of the text. All but the first begin with the band from above."""
    cleaned, chunks = reference.chunked(reference.clean(page))
    right = reference.run(page.encode("utf-8-sig"), number, quote)
    in_chunk = reference.find(chunks[number], quote)
    assert in_chunk and right.in_cleaned and right.in_text and right.sent

    def band(stage: str, above: list[int], below: list[int]) -> kit.Row:
        return kit.Links([kit.Link(above, below, "mark")], f"↓ {stage} +{below[0] - above[0]}")

    return [
        [kit.Text("quote", quote, in_chunk[0], [(0, len(quote), "mark")])],
        [
            kit.Links([kit.Link(in_chunk, in_chunk, "mark")], "↓ find"),
            *numbered(f"chunk {number}", chunks[number], in_chunk),
        ],
        [
            band("place", in_chunk, right.in_cleaned),
            *numbered("cleaned", cleaned, right.in_cleaned),
        ],
        [band("trace", right.in_cleaned, right.in_text), *numbered("page", page, right.in_text)],
        [band("send", right.in_text, right.sent), *in_browser(page, right.sent)],
    ]


def worked_example() -> list[kit.Step]:
    quote, chunk, cleaned, page, browser = stages(TUESDAY, 2, "free")
    text, chunks = reference.chunked(reference.clean(TUESDAY))
    bars = [
        kit.Bar(at, at + len(chunks[n]), f"chunk {n}")
        for n, at in enumerate(reference.place(text, chunks))
    ]
    steps: list[tuple[str, str, list[kit.Row], str]] = [
        (
            "Read the page",
            "Keep the CR and the LF (green), because the browser counts both. Then clean the "
            "page, and split the cleaned text into chunks.",
            [
                marked("page", TUESDAY, [5, 7], "good"),
                kit.Divider(),
                kit.Text("cleaned", text),
                kit.Bars("chunks", bars),
            ],
            "The page has 19 characters. The cleaned text has 18, in three chunks.",
        ),
        (
            "Find the quote",
            "Chunk 2 has `free` once, at 0 to 4. With no copy, or with two copies, we would "
            "stop here and return `None`.",
            [*quote, *chunk],
            "The quote is at 0 to 4 in chunk 2.",
        ),
        (
            "Place the chunk",
            "Chunk 2 starts at 13, so add 13. A search for `free.` would give 0, which is the "
            "wrong sentence.",
            [*chunk[1:], *cleaned],
            "The quote is at 13 to 17 in the cleaned text.",
        ),
        (
            "Trace back",
            "Cleaning turned the CR and the LF into one space. So on the page, the quote is one "
            "position later.",
            [*cleaned[1:], *page],
            "The quote is at 14 to 18 on the page.",
        ),
        (
            "Send UTF-16",
            "The browser counts the 🎁 as two units. The result is `[15, 19]`.",
            [*page[1:], *browser],
            "The quote is at 15 to 19 in UTF-16 units.",
        ),
    ]
    return [kit.Step(name, words, kit.Picture(rows, alt)) for name, words, rows, alt in steps]


def three_highlights() -> kit.Picture:
    spans = {"wrong words": [14, 18], "wrong sentence": [0, 4], "right": [15, 19]}
    rows = [
        marked(label, TUESDAY, in_columns(TUESDAY, span), kit.tone_of(label == "right"))
        for label, span in spans.items()
    ]
    return kit.Picture(rows, "The highlights are ' Fre', the first 'Free', and the last 'Free'.")


BY_HAND = kit.by_hand("cite-by-hand", "Where is “free” from chunk 2?", worked_example())
FIGURES = {
    "citation-pipeline": kit.Picture(
        [row for rows in stages(reference.POLICY, 1, "30 days") for row in rows],
        "The quote '30 days' starts at 12 in chunk 1 (find), at 16 in the cleaned text (place), "
        "at 18 on the page (trace), and at 19 for the browser (send).",
    ),
    "three-highlights": three_highlights(),
}
