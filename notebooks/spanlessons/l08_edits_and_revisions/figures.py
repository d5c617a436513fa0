"""Lesson 08: two revisions joined by bands, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import pairwise

import spanlib
from spanlib.course import kit

OLD = "https://a.io #hiking on Sunday"
TRIM = (0, 8, "")
HASHTAG = (13, 20)


def joined(revision: spanlib.Revision, span: Sequence[int]) -> list[kit.Row]:
    """The old text and the new one, with a band for each part that no edit touched."""
    links = []
    old: list[tuple[int, int, kit.Tone]] = [(span[0], span[1], "mark")]
    new: list[tuple[int, int, kit.Tone]] = []
    done = shift = 0
    length = len(revision.source)
    for start, end, inserted in [*revision.edits, (length, length, "")]:
        edges = sorted({done, start, *(edge for edge in span if done < edge < start)})
        for left, right in pairwise(edges):
            tone: kit.Tone = "mark" if span[0] <= left < span[1] else "plain"
            links.append(kit.Link((left, right), (left + shift, right + shift), tone))
        old.append((start, end, "dropped"))
        new.append((start + shift, start + shift + len(inserted), "plain"))
        done, shift = end, shift + len(inserted) - (end - start)
    new += [(int(k.below[0]), int(k.below[1]), "mark") for k in links if k.tone == "mark"]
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
    return [
        kit.Bars("span", [span]),
        ticks(revision.source, (span.start, span.end)),
        *joined(revision, (span.start, span.end)),
        ticks(revision.text, edges),
        kit.Bars("result", results),
    ]


def three_edits() -> kit.Picture:
    rows: list[kit.Row] = []
    cases = [
        ("before", TRIM, kit.Bar(5, 12, "moves to [5, 12]", "mark")),
        ("after", (24, 30, "Monday"), kit.Bar(13, 20, "stays at [13, 20]", "mark")),
        ("into", (14, 16, "ba"), kit.Bar(13, 20, "None", "dropped")),
    ]
    for name, edit, result in cases:
        rows += [kit.Bars("edit", [kit.Bar(edit[0], edit[1], name, "dropped")])]
        rows += joined(spanlib.Revision(OLD, [edit]), HASHTAG)
        rows += [kit.Bars("result", [result]), kit.Divider()]
    alt = "Removing https:// moves #hiking. Changing Sunday to Monday does not. "
    return kit.Picture(rows[:-1], alt + "Changing #hiking to #baking gives None.")


def old_indexes() -> kit.Picture:
    new = spanlib.Revision(OLD, [TRIM]).text
    indexes = [str(index) for index in range(TRIM[1], len(OLD))]
    marks: kit.Marks = [(5, 12, "mark")]
    rows: list[kit.Row] = [
        kit.Text("new", new, marks=marks),
        kit.token_boxes("old index", indexes, marks=marks),
    ]
    return kit.Picture(
        rows, "In the new text, the characters of #hiking have old indexes 13 to 19."
    )


def worked_example(old: str = "my old map is wet") -> list[kit.Step]:
    span, revision = (7, 10), spanlib.Revision(old, [(3, 6, "paper")])

    def picture(alt: str, compared: Sequence[int], result: Sequence[kit.Bar] = ()) -> kit.Picture:
        rows: list[kit.Row] = [
            kit.Bars("", [kit.Bar(3, 6, "edit", "dropped"), kit.Bar(*span, "span", "mark")]),
            ticks(old, compared),
            *joined(revision, span),
            ticks(revision.text, [edge for bar in result for edge in (bar.start, bar.end)]),
            kit.Bars("", result),
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Is the edit after the span?",
            "An edit is after the span if it starts at the span's end, or later. Then the span "
            "stays where it is. This edit starts at 3 and the span ends at 10, so we go on.",
            picture("The edit starts at 3, and the span ends at 10.", (3, 10)),
        ),
        kit.Step(
            "Is the edit before the span?",
            "An edit is before the span if it ends at the span's start, or earlier. This one "
            "ends at 6 and the span starts at 7, so it is. If it ended at 8, it would remove "
            "the m. It would be neither after nor before, and the result would be `None`.",
            picture("The edit ends at 6, and the span starts at 7.", (6, 7)),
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
            picture("The result is 9 to 12.", span, [kit.Bar(9, 12, "[9, 12]", "good")]),
        ),
    ]


BY_HAND = kit.by_hand("move-by-hand", "Where is “map” in the new text?", worked_example())
FIGURES = {"three-edits": three_edits, "old-indexes": old_indexes}
