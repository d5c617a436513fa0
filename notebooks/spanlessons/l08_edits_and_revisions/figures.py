"""Lesson 08: two revisions joined by bands, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import pairwise

import spanlib
from spanlib.course import kit

OLD = "https://a.io #hiking on Sunday"
TRIM = (0, 8, "")
MONDAY = (24, 30, "Monday")
HASHTAG = (13, 20)


def joined(revision: spanlib.Revision, span: Sequence[int]) -> list[kit.Row]:
    """The old text and the new one, with a band for what is left of the span."""
    links = []
    old: list[tuple[int, int, kit.Tone]] = [(span[0], span[1], "mark")]
    new: list[tuple[int, int, kit.Tone]] = []
    done = shift = 0
    length = len(revision.source)
    for start, end, inserted in [*revision.edits, (length, length, "")]:
        edges = sorted({done, start, *(edge for edge in span if done < edge < start)})
        for left, right in pairwise(edges):
            if span[0] <= left < span[1]:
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
    return kit.Ticks("", {n: n for n in sorted(shown) if n <= len(text)}, strong)


def with_results(
    revision: spanlib.Revision, span: kit.Bar, results: Sequence[kit.Bar]
) -> list[kit.Row]:
    edges = [edge for bar in results[:1] if bar.placed for edge in (bar.start, bar.end)]
    old, bands, new = joined(revision, (span.start, span.end))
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


def written(edit: tuple[int, int, str]) -> str:
    return '({}, {}, "{}")'.format(*edit)


def two_insertions(old: str = "my map") -> kit.Picture:
    rows: list[kit.Row] = []
    for at, result in [(3, kit.Bar(4, 7, "[4, 7]", "mark")), (4, kit.Bar(3, 7, "None", "dropped"))]:
        edit = (at, at, "X")
        rows += [kit.Bars("edit", [kit.Bar(at, at, written(edit), "dropped")]), ticks(old, [at])]
        rows += joined(spanlib.Revision(old, [edit]), (3, 6))
        rows += [kit.Bars("result", [result]), kit.Divider()]
    return kit.Picture(rows[:-1], "An X before map moves the span. An X inside map gives None.")


def three_edits() -> kit.Picture:
    rows: list[kit.Row] = []
    cases = [
        ("edit 1", TRIM, kit.Bar(5, 12, "moves to [5, 12]", "mark")),
        ("edit 2", MONDAY, kit.Bar(13, 20, "stays at [13, 20]", "mark")),
        ("edit 3", (14, 17, "bak"), kit.Bar(13, 20, "None", "dropped")),
    ]
    for name, edit, result in cases:
        rows += [kit.Bars(name, [kit.Bar(edit[0], edit[1], written(edit), "dropped")])]
        rows += joined(spanlib.Revision(OLD, [edit]), HASHTAG)
        rows += [kit.Bars("result", [result]), kit.Divider()]
    alt = "Removing https:// moves #hiking. Changing Sunday to Monday does not. "
    return kit.Picture(rows[:-1], alt + "Changing #hiking to #baking gives None.")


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


def two_edits() -> kit.Picture:
    start, end, _ = MONDAY
    between = spanlib.Revision(OLD, [MONDAY]).text
    new = spanlib.Revision(between, [TRIM]).text
    rows: list[kit.Row] = [
        kit.Text("old", OLD, marks=[(start, end, "dropped")]),
        kit.Bars("edit 2", [kit.Bar(start, end, f"{start} to {end}", "dropped")]),
        kit.Text("then", between, marks=[(0, 8, "dropped"), (start, end, "plain")]),
        kit.Bars("edit 1", [kit.Bar(0, 8, "0 to 8", "dropped")]),
        kit.Text("new", new, marks=[(start - 8, end - 8, "plain")]),
    ]
    return kit.Picture(rows, "Sunday becomes Monday first. Then https:// is still at 0 to 8.")


def worked_example(old: str = "my old map is wet") -> list[kit.Step]:
    span = (7, 10)
    before, after = (
        kit.Bar(0, 7, "before the span", "dropped"),
        kit.Bar(10, len(old), "after the span", "dropped"),
    )

    def picture(
        alt: str,
        compared: Sequence[int],
        result: Sequence[kit.Bar] = (),
        side: Sequence[kit.Bar] = (),
        edit_end: int = 6,
    ) -> kit.Picture:
        revision = spanlib.Revision(old, [(3, edit_end, "paper")])
        edges = [edge for bar in result if bar.placed for edge in (bar.start, bar.end)]
        rows: list[kit.Row] = [
            kit.Bars("edit", [kit.Bar(3, edit_end, f"3 to {edit_end}", "dropped")]),
            kit.Bars("", [kit.Bar(*span, "span", "mark"), *side]),
            ticks(old, compared),
            *joined(revision, span),
            ticks(revision.text, edges),
            kit.Bars("result", result),
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Is the edit after the span?",
            "An edit is after the span if it starts at the span's end, or later. Then the span "
            "stays where it is. This edit starts at 3 and the span ends at 10, so we go on.",
            picture("The edit starts at 3, and the span ends at 10.", (3, 10), side=[after]),
        ),
        kit.Step(
            "Is the edit before the span?",
            "An edit is before the span if it ends at the span's start, or earlier. This edit "
            "ends at 6 and the span starts at 7. So the edit is before the span.",
            picture("The edit ends at 6, and the span starts at 7.", (6, 7), side=[before]),
        ),
        kit.Step(
            "Calculate the shift",
            "The edit inserts 5 characters. It removes 3, from 3 to 6. So everything after it "
            "moves by `5 - 3`, which is 2. The shift is negative when an edit removes more "
            "than it inserts.",
            picture("Five characters replace three.", (3, 6), [kit.Bar(3, 8, "5 inserted")]),
        ),
        kit.Step(
            "Move both offsets",
            "Add the shift to the start and to the end. The span `[7, 10]` becomes `[9, 12]`, "
            "and it covers the same three characters.",
            picture("The result is 9 to 12.", span, [kit.Bar(9, 12, "[9, 12]", "mark")]),
        ),
        kit.Step(
            "Otherwise, return None",
            "Here is another edit, which ends at 8. It is not after the span, and not before "
            "it. Such an edit always damages the span: this one removes the m.",
            picture(
                "This edit removes the m.", (7, 8), [kit.Bar(8, 10, "None", "dropped")], edit_end=8
            ),
        ),
    ]


BY_HAND = kit.by_hand("move-by-hand", "Where is “map” in the new text?", worked_example())
FIGURES = {
    "three-edits": three_edits,
    "two-insertions": two_insertions,
    "old-indexes": old_indexes,
    "two-edits": two_edits,
}
