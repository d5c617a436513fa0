"""Lesson 15: the still pictures, and the example that is worked by hand."""

from collections.abc import Iterable

from spanlib.course import kit

from . import paper
from .exercises import dropped_runs
from .reference import FROM_PDFIUM, NOTICE, SOFT, hyphens_oracle, in_source, pages_oracle

CLEANED, POSITIONS = hyphens_oracle(NOTICE)
MAY = (CLEANED.index("May"), CLEANED.index("."))


def number_boxes(label: str, numbers: Iterable[int], marks: kit.Marks = ()) -> kit.Boxes:
    """One number to a character. Room for two digits in each box makes the columns even."""
    return kit.token_boxes(label, [f"{number:2}" for number in numbers], marks=marks)


def source_rows(source: str, marks: kit.Marks) -> list[kit.Row]:
    return [number_boxes("index", range(len(source)), marks), kit.Text("source", source, 0, marks)]


def kept_links(positions: list[int]) -> kit.Links:
    """A ribbon for each run of characters that were kept together."""
    starts = [n for n, at in enumerate(positions) if n == 0 or positions[n - 1] != at - 1]
    runs = zip(starts, [*starts[1:], len(positions)], strict=True)
    return kit.Links([kit.Link(in_source(positions, *run), run) for run in runs])


def soft_hyphen() -> kit.Picture:
    text = f"Players re{SOFT}turn in May."
    at = text.index(SOFT)
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(at, at + 1, "mark")]),
        paper.in_column("in a wide column", text, 130),
        paper.in_column(
            "in a narrow column", f"Players re{SOFT}\nturn in\nMay.", 62, [(at, at + 1, "mark")]
        ),
    ]
    return kit.Picture(rows, "Inside a line a soft hyphen is invisible. At the end it shows.")


def word_breaks() -> kit.Picture:
    rows: list[kit.Row] = [
        kit.token_boxes(label, ["a letter", hyphen, "LF", "a letter"], marks=[(1, 3, "bad")])
        for label, hyphen in {"with a hyphen": "-", "with a soft hyphen": "SHY"}.items()
    ]
    return kit.Picture(rows, "Between two letters: a hyphen or a soft hyphen, then a line feed.")


def lookup_rows(length: int, marks: kit.Marks) -> list[kit.Row]:
    """The start of the cleaned notice, with each character's index and position."""
    return [
        kit.Text("cleaned", CLEANED[:length], marks=marks),
        number_boxes("index", range(length), marks),
        number_boxes("positions", POSITIONS[:length], marks),
    ]


def positions_picture() -> kit.Picture:
    gone: kit.Marks = [(*run, "bad") for run in dropped_runs(NOTICE, POSITIONS)]
    m = (MAY[0], MAY[0] + 1)
    m_in_source = in_source(POSITIONS, *m)
    numbered = [0, *(end for _, end, _ in gone), m_in_source[0]]
    rows: list[kit.Row] = [
        kit.Ticks("index", {at: at + 0.5 for at in numbered}, strong=m_in_source[:1]),
        # No full stop, so that the numbers are large enough on a slide.
        kit.Text("source", NOTICE[:-1], marks=[*gone, (*m_in_source, "mark")]),
        kit.Links([kit.Link(m_in_source, m, "mark")]),
        *lookup_rows(len(CLEANED) - 1, [(*m, "mark")]),
    ]
    return kit.Picture(rows, f"{CLEANED!r} comes from the positions {POSITIONS} of {NOTICE!r}.")


def two_lookups() -> kit.Picture:
    rows: list[kit.Row] = [kit.Text("cleaned", CLEANED)]
    for label, positions in {"old list": [*range(len(CLEANED))], "positions": POSITIONS}.items():
        found = "".join(NOTICE[at] for at in positions)
        marks = [(n, n + 1, kit.tone_of(at == POSITIONS[n])) for n, at in enumerate(positions)]
        rows += [kit.Divider(), number_boxes(label, positions)]
        rows.append(kit.Text("it spells", found, marks=marks))
    return kit.Picture(rows, "The old list is right only for Play. Ours spells the whole text.")


def two_extractors() -> kit.Picture:
    rows: list[kit.Row] = []
    for name, source in {"pypdf": NOTICE, "PDFium": FROM_PDFIUM.replace("\ufffe", "◆")}.items():
        at = source.index("May")
        rows += [kit.Divider()] if rows else []
        rows.append(kit.Ticks("index", {at: at + 0.5}, strong=(at,)))
        rows.append(kit.Text(name, source, marks=[(at, at + len("May"), "mark")]))
    return kit.Picture(rows, "May starts at 22 for pypdf, and at 20 for PDFium.")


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
    "word-breaks": word_breaks,
    "two-lookups": two_lookups,
    "two-extractors": two_extractors,
    "two-pages": two_pages,
}


def break_tests(source: str, positions: list[int]) -> kit.Grid:
    """The three things to look at, for each hyphen of the source."""
    rows: list[list[str | kit.GridCell]] = [
        ["the rule", "a letter", r"'-\n' or SHY + '\n'", "a letter", ""]
    ]
    for i in (at for at, char in enumerate(source) if char == "-"):
        parts = [source[i - 1], source[i : i + 2], source[i + 2]]
        rows.append([f"i = {i}", *map(repr, parts), "no" if i in positions else "yes"])
    return kit.Grid(
        "", ["", "source[i - 1]", "source[i : i + 2]", "source[i + 2]", "word break?"], rows
    )


def cleaning_steps() -> list[kit.Step]:
    source = f"Play-\ners re{SOFT}turn 2-\n3"
    text, positions = hyphens_oracle(source)
    gone: kit.Marks = [(*run, "bad") for run in dropped_runs(source, positions)]
    removed = [i for i in range(len(source)) if i not in positions]
    listed: list[kit.Row] = [
        *source_rows(source, gone),
        kept_links(positions),
        number_boxes("positions", positions),
    ]
    return [
        kit.Step(
            "Find word breaks",
            "Indexes 4 and 5 are a word break, so we will remove them. The hyphen at index 19 is "
            "between digits, so it stays. Otherwise “2-3” would become “23”.",
            kit.Picture(
                [*source_rows(source, gone[:1]), break_tests(source, positions)],
                "Indexes 4 and 5 are a word break. Indexes 19 and 20 are between digits.",
            ),
        ),
        kit.Step(
            "Find soft hyphens",
            "There is a soft hyphen at index 12. Add 12 to the indexes to remove.",
            kit.Picture(
                [*source_rows(source, gone), kit.Listing("indexes to remove", str(removed))],
                f"The indexes to remove are {removed}.",
            ),
        ),
        kit.Step(
            "List what stays",
            "These are the positions: every number from 0 to 21, except 4, 5 and 12.",
            kit.Picture(listed, f"The positions are {positions}."),
        ),
        kit.Step(
            "Build the text",
            'Take the source\'s character at each position, and join them with `"".join(...)`. '
            "The last line feed is still there, because it is not in a word break.",
            kit.Picture([*listed, kit.Text("cleaned", text)], f"The cleaned text is {text!r}."),
        ),
    ]


BY_HAND = kit.by_hand(
    "positions-by-hand", "Clean a source that has three hyphens", cleaning_steps()
)
