"""Lesson 15: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from . import paper
from .exercises import dropped_runs
from .reference import NOTICE, SOFT, dropping, hyphens_oracle, in_source, pages_oracle

CLEANED, POSITIONS = hyphens_oracle(NOTICE)
JUNE = (CLEANED.index("June"), CLEANED.index("."))


def under_each(label: str, numbers: list[int], strong: tuple[int, ...] = ()) -> kit.Ticks:
    """A number under the middle of each character. ``strong`` counts in characters."""
    names = dict(enumerate(map(str, numbers)))
    return kit.Ticks(label, {n: n + 0.5 for n in names}, strong=strong, names=names)


def source_rows(source: str, marks: kit.Marks, strong: tuple[int, ...] = ()) -> list[kit.Row]:
    indexes = under_each("index", [*range(len(source))], strong)
    return [kit.Text("source", source, marks=marks), indexes]


def positions_row(
    positions: list[int], strong: tuple[int, ...] = (), label: str = "positions"
) -> kit.Boxes:
    """Boxes, so that the list does not look like one more row of indexes."""
    boxes = [
        kit.Box(n, n + 1, str(at), "mark" if n in strong else None)
        for n, at in enumerate(positions)
    ]
    return kit.Boxes(label, boxes)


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
    sources = {"A": f"Players\nre{SOFT}turn\nin June.", "B": f"Players re{SOFT}\nturn in\nJune."}
    rows: list[kit.Row] = [paper.sheet(f"page {name}", text) for name, text in sources.items()]
    for name, text in sources.items():
        gone: kit.Marks = [(*run, "bad") for run in dropped_runs(text, hyphens_oracle(text)[1])]
        rows.append(kit.Text(f"source {name}", text, marks=gone))
    return kit.Picture(rows, "Inside a line a soft hyphen is invisible. At the end it shows.")


def passes() -> kit.Picture:
    source = f"re{SOFT}turn-\ning"
    between, kept = dropping(SOFT)(source)
    text, positions = hyphens_oracle(between)
    rows: list[kit.Row] = [
        kit.Text("source", source, marks=[(*run, "bad") for run in dropped_runs(source, kept)]),
        kept_links(kept),
        kit.Text(
            "after pass 1", between, marks=[(*r, "bad") for r in dropped_runs(between, positions)]
        ),
        kept_links(positions),
        kit.Text("after pass 2", text),
    ]
    return kit.Picture(rows, f"{source!r} becomes {between!r}, and then {text!r}.")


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
    rows: list[kit.Row] = [kit.Text("cleaned", CLEANED)]
    for label, positions in {"old list": [*range(len(CLEANED))], "our list": POSITIONS}.items():
        found = "".join(NOTICE[at] for at in positions)
        marks = [(n, n + 1, kit.tone_of(char == CLEANED[n])) for n, char in enumerate(found)]
        rows += [kit.Divider(), positions_row(positions, label=label)]
        rows.append(kit.Text("it spells", found, marks=marks))
    return kit.Picture(rows, "The old list is right only for Play. Ours spells the whole text.")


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
    "two-passes": passes,
    "two-pages": two_pages,
}


def break_tests(source: str, positions: list[int]) -> kit.Grid:
    """The three things to look at, for each hyphen of the source."""
    rows: list[list[str | kit.GridCell]] = []
    for i in (at for at, char in enumerate(source) if char == "-"):
        parts = [source[i - 1], source[i : i + 2], source[i + 2]]
        rows.append([str(i), *map(repr, parts), "no" if i in positions else "yes"])
    return kit.Grid(
        "", ["i", "source[i - 1]", "source[i : i + 2]", "source[i + 2]", "a break?"], rows
    )


def cleaning_steps() -> list[kit.Step]:
    source = f"Play-\ners re{SOFT}turn 2-\n3"
    text, positions = hyphens_oracle(source)
    gone: kit.Marks = [(*run, "bad") for run in dropped_runs(source, positions)]
    removed = [i for i in range(len(source)) if i not in positions]
    listed: list[kit.Row] = [
        *source_rows(source, gone),
        kept_links(positions),
        positions_row(positions),
    ]
    return [
        kit.Step(
            "Find the breaks",
            "At each index `i`, look for a hyphen and a line feed, with letters at `i - 1` and "
            "`i + 2`. We will remove 4 and 5. We keep 19 and 20, because 2-3 must not become 23.",
            kit.Picture(
                [*source_rows(source, gone[:1]), break_tests(source, positions)],
                "Indexes 4 and 5 are a break. Indexes 19 and 20 are between digits.",
            ),
        ),
        kit.Step(
            "Find the soft hyphens",
            "Index 12 is a soft hyphen, so we will remove it too. We do not change the source, "
            "because that would move the later characters.",
            kit.Picture(
                [*source_rows(source, gone), kit.Listing("indexes to remove", str(removed))],
                f"The indexes to remove are {removed}.",
            ),
        ),
        kit.Step(
            "List the indexes that stay",
            "These are the positions: every number from 0 to 21, except 4, 5 and 12.",
            kit.Picture(listed, f"The positions are {positions}."),
        ),
        kit.Step(
            "Build the text from the list",
            "Take the source's character at each position. The text is made from the list, so "
            "the two always agree.",
            kit.Picture([*listed, kit.Text("cleaned", text)], f"The cleaned text is {text!r}."),
        ),
    ]


BY_HAND = kit.by_hand("positions-by-hand", "Clean “Players return 2-3”", cleaning_steps())
