"""Lesson 08: two revisions joined by bands, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import spanlib
from spanlib.course import kit

from .reference import oracle

OLD = "https://a.io #hiking on Sunday"
TRIM = (0, 8, "")
MONDAY = (24, 30, "Monday")
HASHTAG = (13, 20)


def joined(revision: spanlib.Revision, span: Sequence[int], lost: bool = False) -> list[kit.Row]:
    """The old text and the new one, with a band for what is left of a span that is not lost."""
    links = []
    old: list[tuple[int, int, kit.Tone]] = [(span[0], span[1], "mark")]
    new: list[tuple[int, int, kit.Tone]] = []
    done = shift = 0
    length = len(revision.source)
    for start, end, inserted in [*revision.edits, (length, length, "")]:
        edges = sorted({done, start, *(edge for edge in span if done < edge < start)})
        for left, right in pairwise(edges):
            if span[0] <= left < span[1] and not lost:
                links.append(kit.Link((left, right), (left + shift, right + shift), "mark"))
        old.append((start, end, "dropped"))
        new.append((start + shift, start + shift + len(inserted), "plain"))
        done, shift = end, shift + len(inserted) - (end - start)
    new += [(int(k.below[0]), int(k.below[1]), "mark") for k in links]
    return [
        kit.Text("old", revision.source, marks=old),
        kit.Links(links),
        kit.Text("new", revision.text, marks=new),
    ]


def ticks(text: str, strong: Sequence[int]) -> kit.Ticks:
    """Every position of a short text. A longer one keeps to those that matter, and so fits."""
    shown = range(len(text) + 1) if len(text) <= 20 else {0, *strong, len(text)}
    return kit.Ticks("offset", {n: n for n in sorted(shown) if n <= len(text)}, strong)


def with_results(
    revision: spanlib.Revision, span: kit.Bar, results: Sequence[kit.Bar]
) -> list[kit.Row]:
    edges = [edge for bar in results[:1] if bar.placed for edge in (bar.start, bar.end)]
    old, bands, new = joined(revision, (span.start, span.end), lost=not edges)
    wrong = [(bar.start, bar.end, bar.tone) for bar in results[:1] if bar.tone == "bad"]
    if wrong:
        new = kit.Text("new", revision.text, marks=wrong)
    return [
        kit.Bars("span", [span]),
        ticks(revision.source, (span.start, span.end)),
        old,
        bands,
        new,
        ticks(revision.text, edges),
        kit.Bars("result", results),
    ]


def edit_bar(edit: Sequence[Any]) -> kit.Bar:
    start, end, inserted = edit
    said = f'"{inserted}"' if inserted.isalnum() or not inserted else kit.quoted(inserted)
    return kit.Bar(start, end, f"({start}, {end}, {said})", "dropped")


def outcome(label: str, old: str, span: Sequence[int], edit: tuple[int, int, str]) -> list[kit.Row]:
    """The text after one edit, and under it the span's result."""
    revision, moved = spanlib.Revision(old, [edit]), oracle(list(span), edit)
    marks: list[tuple[int, int, kit.Tone]] = [(edit[0], edit[0] + len(edit[2]), "plain")]
    result = kit.no_span("None")
    if moved:
        marks.append((moved[0], moved[1], "mark"))
        result = kit.Bar(moved[0], moved[1], str(moved), "mark")
    return [
        kit.Divider(),
        kit.Text(label, revision.text, marks=marks),
        kit.Bars("result", [result]),
    ]


def two_insertions(old: str = "the map") -> kit.Picture:
    span = (4, 7)
    rows: list[kit.Row] = [ticks(old, span), kit.Text("old", old, marks=[(*span, "mark")])]
    for at in (4, 5):
        rows += outcome(f"X at {at}", old, span, (at, at, "X"))
    return kit.Picture(rows, "An X before map moves the span. An X inside map gives None.")


def three_edits() -> kit.Picture:
    edits = {"edit 1": TRIM, "edit 2": (14, 17, "bak"), "edit 3": MONDAY}
    bars = [kit.Bar(start, end, name, "dropped") for name, (start, end, _) in edits.items()]
    rows: list[kit.Row] = [
        kit.Bars("edits", bars),
        kit.Text("old", OLD, marks=[(*HASHTAG, "mark")]),
        ticks(OLD, HASHTAG),
    ]
    for name, edit in edits.items():
        rows += outcome(f"with {name}", OLD, HASHTAG, edit)
    alt = "Removing https:// moves #hiking. Changing #hiking to #baking gives None. "
    return kit.Picture(rows, alt + "Changing Sunday to Monday does not move it.")


def old_indexes(inserted: str = "www.") -> kit.Picture:
    new = spanlib.Revision(OLD, [(0, 8, inserted)]).text
    indexes = [-1] * len(inserted) + list(range(8, len(OLD)))
    start = indexes.index(HASHTAG[0])
    marks: kit.Marks = [(0, len(inserted), "plain"), (start, start + len("#hiking"), "mark")]
    rows: list[kit.Row] = [
        kit.Text("new", new, marks=marks),
        kit.token_boxes("old index", [str(index) for index in indexes], marks=marks),
    ]
    return kit.Picture(rows, "Each character of www. has -1. Those of #hiking have 13 up to 19.")


def worked_example(old: str = "my big map is wet") -> list[kit.Step]:
    span = (7, 10)

    def picture(
        alt: str, compared: Sequence[int], label: str, found: kit.Bar, edit_end: int = 6
    ) -> kit.Picture:
        revision = spanlib.Revision(old, [(3, edit_end, "paper")])
        rows: list[kit.Row] = [
            kit.Bars("edit", [kit.Bar(3, edit_end, f"3 to {edit_end}", "dropped")]),
            kit.Bars("span", [kit.Bar(*span, "7 to 10", "mark")]),
            ticks(old, compared),
            *joined(revision, span, lost=edit_end > span[0]),
            ticks(revision.text, (found.start, found.end) if found.placed else ()),
            kit.Bars(label, [found]),
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Is the edit after the span?",
            "An edit is after the span if it starts at the span's end, or later. Then the span "
            "stays where it is. This edit starts at 3 and the span ends at 10, so the answer "
            "is no.",
            picture(
                "The edit is not after the span.", (3, 10), "after?", kit.no_span("3 >= 10: no")
            ),
        ),
        kit.Step(
            "Is the edit before the span?",
            "An edit is before the span if it ends at the span's start, or earlier. This edit "
            "ends at 6 and the span starts at 7, so the answer is yes.",
            picture("The edit is before the span.", (6, 7), "before?", kit.no_span("6 <= 7: yes")),
        ),
        kit.Step(
            "Calculate the shift",
            "The edit inserts `paper`, which has 5 characters, and removes 6 - 3 = 3 "
            "characters. So the text after it moves by 2. That number is the shift. It is negative "
            "when an edit removes more than it inserts.",
            picture("Five characters replace three.", (3, 6), "shift", kit.no_span("5 - 3 = 2")),
        ),
        kit.Step(
            "Move both offsets",
            "Add the shift to the start and to the end. The span `[7, 10]` becomes `[9, 12]`, "
            "and it covers the same three characters.",
            picture("The result is 9 to 12.", span, "result", kit.Bar(9, 12, "[9, 12]", "mark")),
        ),
        kit.Step(
            "Otherwise, return None",
            "Here is another edit, which ends at 8. It is not after the span, and not before "
            "it. Such an edit always damages the span: this one removes the m.",
            picture("This edit removes the m.", (7, 8), "result", kit.no_span("None"), edit_end=8),
        ),
    ]


BY_HAND = kit.by_hand("move-by-hand", "Where is “map” in the new text?", worked_example())
FIGURES = {
    "three-edits": three_edits,
    "two-insertions": two_insertions,
    "old-indexes": old_indexes,
}
