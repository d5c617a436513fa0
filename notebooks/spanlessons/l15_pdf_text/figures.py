"""Lesson 15: the still pictures, and the example that is worked by hand."""

import spanlib
from spanlib.course import kit

from . import paper
from .exercises import dropped_runs
from .reference import NOTICE, SOFT, hyphens_oracle, in_source

CLEANED, POSITIONS = hyphens_oracle(NOTICE)
JUNE = (CLEANED.index("June"), CLEANED.index("."))


def under_each(label: str, numbers: list[int], strong: tuple[int, ...] = ()) -> kit.Ticks:
    """A number under the middle of each character. ``strong`` counts in characters."""
    names = dict(enumerate(map(str, numbers)))
    return kit.Ticks(label, {n: n + 0.5 for n in names}, strong=strong, names=names)


def source_rows(source: str, marks: kit.Marks) -> list[kit.Row]:
    return [kit.Text("source", source, marks=marks), under_each("index", [*range(len(source))])]


def kept_links(positions: list[int]) -> kit.Links:
    """A ribbon for each run of characters that were kept together."""
    starts = [n for n, at in enumerate(positions) if n == 0 or positions[n - 1] != at - 1]
    runs = zip(starts, [*starts[1:], len(positions)], strict=True)
    return kit.Links([kit.Link(in_source(positions, *run), run) for run in runs])


def page_and_source() -> kit.Picture:
    panels = [paper.sheet("the page", NOTICE), kit.Listing("the extractor's string", NOTICE)]
    return kit.Picture(panels, "A page with three lines. The extractor puts line feeds between.")


def positions_picture() -> kit.Picture:
    gone: kit.Marks = [(*run, "dropped") for run in dropped_runs(NOTICE, POSITIONS)]
    rows = [
        *source_rows(NOTICE, [*gone, (*in_source(POSITIONS, *JUNE), "mark")]),
        kept_links(POSITIONS),
        kit.Text("cleaned", CLEANED, marks=[(*JUNE, "mark")]),
        under_each("positions", POSITIONS),
    ]
    return kit.Picture(rows, f"{CLEANED!r} comes from the positions {POSITIONS} of {NOTICE!r}.")


def before_and_after() -> kit.Picture:
    pages = [
        paper.sheet("with the same offsets", NOTICE, [(*JUNE, "bad")]),
        paper.sheet("with the positions", NOTICE, [(*in_source(POSITIONS, *JUNE), "good")]),
    ]
    return kit.Picture(pages, "The same offsets mark the word by. The positions mark June.")


def two_rectangles() -> kit.Picture:
    span = spanlib.normalize(NOTICE, "hyphens").to_source(8, 22)
    boxes = paper.rectangles(NOTICE, *span)
    rows = [
        [words, *(str(round(edge)) for edge in box)]
        for words, box in zip(span.of(NOTICE).split("\n"), boxes, strict=True)
    ]
    panels = [
        paper.sheet("the page", NOTICE, [(*span, "mark")], top=paper.TOP),
        kit.Grid("its rectangles", ["words", "left", "top", "right", "bottom"], rows),
    ]
    return kit.Picture(panels, "One rectangle covers re- and another covers sign by June.")


FIGURES = {
    "page-and-source": page_and_source,
    "kept-positions": positions_picture,
    "june-on-the-page": before_and_after,
    "two-rectangles": two_rectangles,
}


def cleaning_steps() -> list[kit.Step]:
    source = f"with{SOFT}in 2-\n3 sea-\nsons"
    text, positions = hyphens_oracle(source)
    soft: kit.Marks = [(4, 5, "dropped")]
    both: kit.Marks = [*soft, (16, 18, "dropped")]
    letters: kit.Marks = [(15, 16, "good"), (18, 19, "good"), (8, 9, "bad"), (11, 12, "bad")]
    kept = [*source_rows(source, both), kept_links(positions), under_each("positions", positions)]
    return [
        kit.Step(
            "Cross out the soft hyphens",
            "Index 4 is a soft hyphen, so we cross it out. We do not remove it yet, because "
            "that would change the later indexes.",
            kit.Picture(source_rows(source, soft), "Index 4 is crossed out."),
        ),
        kit.Step(
            "Cross out the breaks",
            "Indexes 16 and 17 have a letter on each side, so they are a break. Indexes 9 and 10 "
            "are between digits, so they stay. Otherwise 2-3 seasons would become 23 seasons.",
            kit.Picture(
                source_rows(source, [*both, *letters]), "Indexes 16 and 17 are crossed out."
            ),
        ),
        kit.Step(
            "List the other indexes",
            "The other indexes are the positions. So the list has every number from 0 to "
            "21, except 4, 16 and 17.",
            kit.Picture(kept, f"The positions are {positions}."),
        ),
        kit.Step(
            "Build the text from the list",
            "Take the source's character at each position. The text is made from the list, so "
            "the two always agree.",
            kit.Picture([*kept[:-1], kit.Text("cleaned", text), kept[-1]], f"It is {text!r}."),
        ),
    ]


BY_HAND = kit.by_hand("positions-by-hand", "Clean “within 2-3 seasons”", cleaning_steps())
