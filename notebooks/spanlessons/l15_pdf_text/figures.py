"""Lesson 15: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from . import paper
from .exercises import dropped_runs
from .reference import NOTICE, SOFT, hyphens_oracle, in_source, pages_oracle

CLEANED, POSITIONS = hyphens_oracle(NOTICE)
JUNE = (CLEANED.index("June"), CLEANED.index("."))


def under_each(label: str, numbers: list[int], strong: tuple[int, ...] = ()) -> kit.Ticks:
    """A number under the middle of each character. ``strong`` counts in characters."""
    names = dict(enumerate(map(str, numbers)))
    return kit.Ticks(label, {n: n + 0.5 for n in names}, strong=strong, names=names)


def source_rows(source: str, marks: kit.Marks, strong: tuple[int, ...] = ()) -> list[kit.Row]:
    indexes = under_each("index", [*range(len(source))], strong)
    return [kit.Text("source", source, marks=marks), indexes]


def cleaned_rows(
    text: str, positions: list[int], marks: kit.Marks = (), strong: tuple[int, ...] = ()
) -> list[kit.Row]:
    return [
        kit.Text("cleaned", text, marks=marks),
        under_each("index", [*range(len(text))], strong),
        under_each("positions", positions, strong),
    ]


def kept_links(positions: list[int]) -> kit.Links:
    """A ribbon for each run of characters that were kept together."""
    starts = [n for n, at in enumerate(positions) if n == 0 or positions[n - 1] != at - 1]
    runs = zip(starts, [*starts[1:], len(positions)], strict=True)
    return kit.Links([kit.Link(in_source(positions, *run), run) for run in runs])


def page_and_source() -> kit.Picture:
    panels = [
        paper.sheet("the page", NOTICE),
        kit.Listing("the extractor's string", NOTICE),
    ]
    return kit.Picture(panels, "A page with three lines. The extractor puts line feeds between.")


def positions_picture() -> kit.Picture:
    gone: kit.Marks = [(*run, "bad") for run in dropped_runs(NOTICE, POSITIONS)]
    rows = [
        *source_rows(
            NOTICE, [*gone, (*in_source(POSITIONS, *JUNE), "mark")], (POSITIONS[JUNE[0]],)
        ),
        kept_links(POSITIONS),
        *cleaned_rows(CLEANED, POSITIONS, [(*JUNE, "mark")], (JUNE[0],)),
    ]
    return kit.Picture(rows, f"{CLEANED!r} comes from the positions {POSITIONS} of {NOTICE!r}.")


def before_and_after() -> kit.Picture:
    pages = [
        paper.sheet("with the same offsets", NOTICE, [(*JUNE, "bad")]),
        paper.sheet("with the positions", NOTICE, [(*in_source(POSITIONS, *JUNE), "good")]),
    ]
    return kit.Picture(pages, "The same offsets mark the word by. The positions mark June.")


def look_up_june() -> kit.Picture:
    ends = (JUNE[0], JUNE[1] - 1)
    found = tuple(POSITIONS[n] for n in ends)
    start, end = in_source(POSITIONS, *JUNE)
    rows = [
        kit.Bars("highlight", [kit.Bar(start, end, f"{start} to {end}", "mark")]),
        *source_rows(NOTICE, [(at, at + 1, "mark") for at in found], found),
        kit.Links([kit.Link(in_source(POSITIONS, n, n + 1), (n, n + 1), "mark") for n in ends]),
        *cleaned_rows(CLEANED, POSITIONS, [(n, n + 1, "mark") for n in ends], ends),
    ]
    return kit.Picture(rows, f"The indexes {ends} have the positions {found}.")


def two_pages() -> kit.Picture:
    first, second = pages = ["p1\nre-", "p2\nsign"]
    found = pages_oracle(pages, "resign")
    assert found is not None
    (_, start), (_, end) = found
    rows: list[kit.Row] = [
        kit.Text("page 1", first, marks=[(start, len(first), "mark")]),
        kit.Ticks("", kit.numbers(0, len(first)), strong=(start,)),
        kit.Divider(),
        kit.Text("page 2", second, marks=[(second.index("\n") + 1, end, "mark")]),
        kit.Ticks("", kit.numbers(0, len(second)), strong=(end,)),
    ]
    return kit.Picture(rows, f"The word starts at {start} on page 1, and ends at {end} on page 2.")


FIGURES = {
    "page-and-source": page_and_source,
    "kept-positions": positions_picture,
    "june-on-the-page": before_and_after,
    "look-up-june": look_up_june,
    "two-pages": two_pages,
}


def cleaning_steps() -> list[kit.Step]:
    source = f"Sev-\nen play{SOFT}\ners re{SOFT}turn"
    text, positions = hyphens_oracle(source)
    gone: kit.Marks = [(*run, "bad") for run in dropped_runs(source, positions)]
    kept = [*source_rows(source, gone), kept_links(positions), under_each("positions", positions)]
    return [
        kit.Step(
            "Find the breaks",
            "Indexes 3 and 4 are a break, with a letter on each side. Indexes 12 and 13 are a "
            "break too. We only note these indexes. Removing characters now would change the "
            "later indexes.",
            kit.Picture(source_rows(source, gone[:2]), "Indexes 3, 4, 12 and 13 are red."),
        ),
        kit.Step(
            "Find the soft hyphens",
            "Index 20 is a soft hyphen in the middle of a line. We note that index too.",
            kit.Picture(source_rows(source, gone), "Index 20 is red too."),
        ),
        kit.Step(
            "List the indexes that stay",
            "These are the positions: every number from 0 to 24, except the five that we noted.",
            kit.Picture(kept, f"The positions are {positions}."),
        ),
        kit.Step(
            "Build the text from the list",
            "Take the source's character at each position. The text is made from the list, so "
            "the two always agree.",
            kit.Picture([*kept[:-1], kit.Text("cleaned", text), kept[-1]], f"It is {text!r}."),
        ),
    ]


BY_HAND = kit.by_hand("positions-by-hand", "Clean “Seven players return”", cleaning_steps())
