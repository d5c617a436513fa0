"""Lesson 13: the pipeline's picture, and the example that is worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from . import reference


def ruler(label: str, text: str, unit: str, strong: Sequence[int] = ()) -> kit.Ticks:
    """Numbers between characters. One inside an emoji would stretch that column in every row."""
    axis = {n: at for n, at in kit.unit_axis(text, unit).items() if at % 1 == 0}
    return kit.Ticks(label, axis, strong)


def edges(text: str, unit: str, span: Sequence[int]) -> kit.Ticks:
    """Only the two numbers of a span."""
    axis = kit.unit_axis(text, unit)
    return kit.Ticks("", {n: axis[n] for n in span if n in axis}, span)


def pipeline(page: str, number: int, quote: str, stages: int = 4) -> list[kit.Row]:
    """A quote in each version of the text. Only the first ``stages`` are marked."""
    cleaned, chunks = reference.chunked(reference.clean(page))
    right = reference.run(page.encode(), number, quote)
    in_chunk = reference.find(chunks[number], quote)
    # The stage that leads to a copy, its name, its text, the quote's columns and its offsets.
    copies = [
        ("↓ find", f"chunk {number}", chunks[number], in_chunk, in_chunk),
        ("↓ place", "cleaned", cleaned, right.in_cleaned, right.in_cleaned),
        ("↓ trace", "page", page, right.in_text, right.in_text),
        ("↓ send", "browser", page, right.in_text, right.sent),
    ]
    line_ends: kit.Marks = [(at, at + 2, "good") for at in kit.find_all(page, "\r\n")]
    above = in_chunk or [0, len(quote)]
    rows: list[kit.Row] = [kit.Text("quote", quote, above[0], [(0, len(quote), "mark")])]
    for index, (stage, name, text, columns, span) in enumerate(copies):
        links: list[kit.Link] = []
        marks: kit.Marks = []
        if columns and index < stages:
            links, marks = [kit.Link(above, columns, "mark")], [(columns[0], columns[1], "mark")]
            above = columns
        unit = "utf16" if name == "browser" else "codepoint"
        rows += [
            kit.Links(links, stage),
            kit.Text(name, text, marks=line_ends if name == "page" and not stages else marks),
            edges(text, unit, span) if span and marks else kit.Ticks("", {0: 0}),
        ]
    return rows


def worked_example(page: str = "Free.\r\nAdd 🎁. Free.") -> list[kit.Step]:
    steps = [
        (
            "Read the page",
            "The “page” row is the file's text. Keep its CR and LF (green), because the browser "
            "counts both. Cleaning and splitting give the two rows above it.",
            "The page has 19 characters, and the cleaned text has 18.",
        ),
        (
            "Find the quote",
            "Chunk 2 has `free` once, at `[0, 4]`. With no match or with two matches, we could not "
            "know what was meant, and we would return `None`.",
            "The quote is at 0 to 4 in chunk 2.",
        ),
        (
            "Place the chunk",
            "Chunk 2 starts at 13, so add 13 to get `[13, 17]`. A search for `free.` from the top "
            "would give 0, which is the wrong sentence.",
            "The quote is at 13 to 17 in the cleaned text.",
        ),
        (
            "Trace back",
            "Cleaning turned the CR and the LF into one space. So on the page, the quote is one "
            "position later: `[14, 18]`.",
            "The quote is at 14 to 18 on the page.",
        ),
        (
            "Send UTF-16",
            "The browser counts the 🎁 as two units. The result is `[15, 19]`.",
            "The quote is at 15 to 19 in UTF-16 units.",
        ),
    ]
    return [
        kit.Step(name, sentence, kit.Picture(pipeline(page, 2, "free", stages), alt))
        for stages, (name, sentence, alt) in enumerate(steps)
    ]


BY_HAND = kit.by_hand("cite-by-hand", "Where is “free” from chunk 2?", worked_example())
FIGURES = {
    "citation-pipeline": kit.Picture(
        pipeline(reference.POLICY, 1, "30 days"),
        "The quote '30 days' starts at 12 in chunk 1 (find), at 16 in the cleaned text (place), "
        "at 18 on the page (trace), and at 19 for the browser (send).",
    )
}
