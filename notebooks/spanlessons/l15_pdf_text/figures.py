"""Lesson 15: the still pictures, and the example that is worked by hand."""

from collections.abc import Iterable

from spanlib.course import kit

from . import paper
from .exercises import dropped_runs
from .reference import FROM_PDFIUM, NOTICE, SOFT, dropping, hyphens_oracle, in_source, pages_oracle

CLEANED, POSITIONS = hyphens_oracle(NOTICE)
JUNE = (CLEANED.index("June"), CLEANED.index("."))


def number_boxes(
    label: str, numbers: Iterable[int], marks: kit.Marks = (), digits: int = 2
) -> kit.Boxes:
    """One number to a character. Room for two digits in each box makes the columns even."""
    return kit.token_boxes(label, [f"{number:{digits}}" for number in numbers], marks=marks)


def source_rows(source: str, marks: kit.Marks) -> list[kit.Row]:
    return [number_boxes("index", range(len(source)), marks), kit.Text("source", source, 0, marks)]


def kept_links(positions: list[int]) -> kit.Links:
    """A ribbon for each run of characters that were kept together."""
    starts = [n for n, at in enumerate(positions) if n == 0 or positions[n - 1] != at - 1]
    runs = zip(starts, [*starts[1:], len(positions)], strict=True)
    return kit.Links([kit.Link(in_source(positions, *run), run) for run in runs])


def soft_hyphen() -> kit.Picture:
    text = f"Players re{SOFT}turn in June."
    at = text.index(SOFT)
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(at, at + 1, "mark")]),
        paper.in_column("in a wide column", text, 130),
        paper.in_column("in a narrow column", f"Players re{SOFT}\nturn in\nJune.", 62),
    ]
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
    j = (JUNE[0], JUNE[0] + 1)
    j_in_source = in_source(POSITIONS, *j)
    # Narrow boxes, and no full stop, so that the numbers are large enough on a slide.
    marks: kit.Marks = [*gone, (*j_in_source, "mark")]
    rows: list[kit.Row] = [
        number_boxes("index", range(len(NOTICE) - 1), marks, digits=1),
        kit.Text("source", NOTICE[:-1], marks=marks),
        kit.Links([kit.Link(j_in_source, j, "mark")]),
        kit.Text("cleaned", CLEANED[:-1], marks=[(*j, "mark")]),
        number_boxes("positions", POSITIONS[:-1], [(*j, "mark")], digits=1),
        kit.Ticks("", {j[0]: j[0] + 0.5}, names={j[0]: f"positions[{j[0]}]"}),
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
    for label, positions in {"old list": [*range(len(CLEANED))], "positions": POSITIONS}.items():
        found = "".join(NOTICE[at] for at in positions)
        marks = [(n, n + 1, kit.tone_of(char == CLEANED[n])) for n, char in enumerate(found)]
        rows += [kit.Divider(), number_boxes(label, positions)]
        rows.append(kit.Text("it spells", found, marks=marks))
    return kit.Picture(rows, "The old list is right only for Play. Ours spells the whole text.")


def two_extractors() -> kit.Picture:
    start, end = in_source(POSITIONS, *JUNE)
    rows: list[kit.Row] = [
        kit.Text("pypdf", NOTICE, marks=[(start, end, "good")]),
        kit.Ticks("", {start: start, end: end}, strong=(start, end)),
        kit.Text("PDFium", FROM_PDFIUM.replace("\ufffe", "◆"), marks=[(start, end, "bad")]),
    ]
    alt = f"{start} to {end} is June for pypdf, and {FROM_PDFIUM[start:end]!r} for PDFium."
    return kit.Picture(rows, alt)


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
            "Test each index `i` with the rule in the table. The hyphen at index 19 is between "
            "digits, so it stays. Otherwise “2-3” would become “23”.",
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
            "Take the source's character at each position, and join those characters.",
            kit.Picture([*listed, kit.Text("cleaned", text)], f"The cleaned text is {text!r}."),
        ),
    ]


BY_HAND = kit.by_hand("positions-by-hand", "Clean “Players return 2-3”", cleaning_steps())
