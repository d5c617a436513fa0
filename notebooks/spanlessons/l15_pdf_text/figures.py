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


def positions_row(positions: list[int], strong: tuple[int, ...] = ()) -> kit.Boxes:
    """Boxes, so that the list does not look like one more row of indexes."""
    boxes = [
        kit.Box(n, n + 1, str(at), "mark" if n in strong else None)
        for n, at in enumerate(positions)
    ]
    return kit.Boxes("positions", boxes)


def cleaned_rows(
    text: str, positions: list[int], marks: kit.Marks = (), strong: tuple[int, ...] = ()
) -> list[kit.Row]:
    return [
        kit.Text("cleaned", text, marks=marks),
        under_each("index", [*range(len(text))], strong),
        positions_row(positions, strong),
    ]


def kept_links(positions: list[int]) -> kit.Links:
    """A ribbon for each run of characters that were kept together."""
    starts = [n for n, at in enumerate(positions) if n == 0 or positions[n - 1] != at - 1]
    runs = zip(starts, [*starts[1:], len(positions)], strict=True)
    return kit.Links([kit.Link(in_source(positions, *run), run) for run in runs])


def soft_hyphen() -> kit.Picture:
    pages = [
        paper.sheet("SHY inside a line", f"Players\nre{SOFT}turn\nin June."),
        paper.sheet("SHY at the end of a line", f"Players re{SOFT}\nturn in\nJune."),
    ]
    return kit.Picture(pages, "Inside a line a soft hyphen is invisible. At the end it shows.")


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


def two_lookups() -> kit.Picture:
    rows: list[kit.Row] = [kit.Text("cleaned", CLEANED), kit.Divider()]
    for label, positions in {"app's list": range(len(CLEANED)), "our list": POSITIONS}.items():
        found = "".join(NOTICE[at] for at in positions)
        marks = [(n, n + 1, kit.tone_of(char == CLEANED[n])) for n, char in enumerate(found)]
        rows.append(kit.Text(label, found, marks=marks))
    return kit.Picture(rows, "The app's list is right only for Play. Ours spells the whole text.")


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
    "soft-hyphen": soft_hyphen,
    "kept-positions": positions_picture,
    "june-on-the-page": before_and_after,
    "two-lookups": two_lookups,
    "two-pages": two_pages,
}


def cleaning_steps() -> list[kit.Step]:
    source = f"Play{SOFT}\ners re{SOFT}turn 2-\n3"
    text, positions = hyphens_oracle(source)
    gone: kit.Marks = [(*run, "bad") for run in dropped_runs(source, positions)]

    def picture(marks: kit.Marks, kept: list[int], cleaned: str, alt: str) -> kit.Picture:
        rows: list[kit.Row] = [kept_links(kept) if kept else kit.Links([]), positions_row(kept)]
        return kit.Picture([*source_rows(source, marks), *rows, kit.Text("cleaned", cleaned)], alt)

    return [
        kit.Step(
            "Find the breaks",
            "Indexes 4 and 5 are a break, so we note them. Indexes 19 and 20 are between digits, "
            "so they stay. Without that hyphen, 2-3 would become 23.",
            picture(gone[:1], [], "", "Indexes 4 and 5 are red."),
        ),
        kit.Step(
            "Find the soft hyphens",
            "Index 12 is a soft hyphen inside a line, so we note it too. We remove nothing yet, "
            "because that would change the later indexes.",
            picture(gone, [], "", "Index 12 is red too."),
        ),
        kit.Step(
            "List the indexes that stay",
            "These are the positions: every number from 0 to 21, except 4, 5 and 12.",
            picture(gone, positions, "", f"The positions are {positions}."),
        ),
        kit.Step(
            "Build the text from the list",
            "Take the source's character at each position. The text is made from the list, so "
            "the two always agree.",
            picture(gone, positions, text, f"The cleaned text is {text!r}."),
        ),
    ]


BY_HAND = kit.by_hand("positions-by-hand", "Clean “Players return 2-3”", cleaning_steps())
