"""Lesson 10: the still pictures, and the two examples that are worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from .reference import MENU, TEAS, locate_oracle, next_starts_oracle

CHUNKS, STARTS = kit.recorded.split(MENU, 10, 0)


def source_rows(source: str, starts: Sequence[int], marks: kit.Marks = ()) -> list[kit.Row]:
    return [
        kit.Ticks("start", {start: start for start in sorted(starts)}),
        kit.Text("source", source, marks=marks),
    ]


def chunk_rows(
    chunks: Sequence[str], starts: Sequence[int], tones: Sequence[kit.Tone]
) -> list[kit.Row]:
    """Each chunk under the source, at its start."""
    return [
        kit.Text(f"chunk {n}", chunk, at, [(0, len(chunk), tone)])
        for n, (chunk, at, tone) in enumerate(zip(chunks, starts, tones, strict=True))
    ]


def on_the_menu(
    starts: Sequence[int], tones: Sequence[kit.Tone], alt: str, marks: kit.Marks = ()
) -> kit.Picture:
    rows = chunk_rows(CHUNKS[: len(starts)], starts, tones)
    return kit.Picture([*source_rows(MENU, starts, marks), *rows], alt)


def ambiguous() -> kit.Picture:
    chunks = kit.recorded.split(TEAS, 8, 4).chunks
    found = locate_oracle(TEAS, chunks)
    rows = source_rows(TEAS, found[1])
    for n, (chunk, starts) in enumerate(zip(chunks, found, strict=True)):
        tone: kit.Tone = "mark" if len(starts) > 1 else "plain"
        label = f"chunk {n}?" if len(starts) > 1 else f"chunk {n}"
        rows += [kit.Text(label, chunk, at, [(0, len(chunk), tone)]) for at in starts]
    return kit.Picture(rows, f"The three chunks can start at {found}.")


FIGURES = {
    "ambiguous-chunk": ambiguous(),
    "menu-in-chunks": on_the_menu(
        STARTS, ["plain"] * 4, f"The menu's four chunks start at {STARTS}."
    ),
    "wrong-text": on_the_menu(
        [0, 5], ["plain", "bad"], "At 5, chunk 1 is one position too far to the left."
    ),
    "wrong-order": on_the_menu(
        [MENU.find(chunk) for chunk in CHUNKS],
        ["plain", "plain", "plain", "bad"],
        "Chunk 3 is at 6, before chunk 2 at 16.",
    ),
    "skipped-text": on_the_menu(
        [0, 22],
        ["plain", "plain"],
        "With chunk 1 at 22, no chunk covers the words from 6 to 21.",
        [(6, 14, "bad"), (16, 21, "bad")],
    ),
}


def next_steps() -> list[kit.Step]:
    source, previous, chunk = "tea pie tea jam tea", [4, 7], "tea"
    copies, kept = list(kit.find_all(source, chunk)), next_starts_oracle(source, previous, chunk)

    def picture(tones: Sequence[kit.Tone], alt: str, gaps: Sequence[kit.Bar] = ()) -> kit.Picture:
        bars = [
            kit.Bar(at, at + len(chunk), str(at), tone)
            for at, tone in zip(copies, tones, strict=True)
        ]
        rows: list[kit.Row] = [
            kit.Ticks("offset", {at: at for at in sorted([*copies, *previous])}),
            kit.Text("source", source),
            kit.Bars("previous", [kit.Bar(previous[0], previous[1], "4 to 7", "mark")]),
            kit.Bars("copies", bars),
            kit.Bars("gaps", gaps),
        ]
        return kit.Picture(rows, alt)

    gaps = [kit.Bar(7, 8, tone="good"), kit.Bar(7, 16, "has words", "bad")]
    return [
        kit.Step(
            "Find every copy",
            "Rule 1: try each position, and see whether the source has `tea` there. It has a "
            "copy at 0, at 8 and at 16.",
            picture(["plain"] * 3, f"The copies start at {copies}."),
        ),
        kit.Step(
            "Drop copies that go back",
            "Rule 2: the previous chunk starts at 4, so this chunk must start at 4 or later. "
            "Drop the copy at 0.",
            picture(["dropped", "plain", "plain"], "The copy at 0 is dropped."),
        ),
        kit.Step(
            "Drop copies that skip text",
            "Rule 3: look at the gap from the previous end to the copy. From 7 to 8 there is only "
            f"a space. From 7 to 16 there are words, so drop that copy. The result is `{kept}`.",
            picture(["dropped", "good", "dropped"], "Only the copy at 8 is left.", gaps),
        ),
    ]


def search_steps() -> list[kit.Step]:
    source, chunks = "tea tea", ["tea"] * 3
    rounds: list[list[list[int]]] = [[[]]]

    def reach(starts: list[int]) -> int:
        return starts[-1] + 3 if starts else 0

    for chunk in chunks:
        rounds.append(
            [
                [*starts, at]
                for starts in rounds[-1]
                for at in next_starts_oracle(source, [max(starts, default=0), reach(starts)], chunk)
            ]
        )

    def picture(step: int, alt: str) -> kit.Picture:
        table: list[list[str | kit.GridCell]] = []
        for placed, attempts in enumerate(rounds):
            cells: list[str | kit.GridCell] = []
            for starts in attempts if step > 1 or not placed else []:
                tone: kit.Tone = "good" if reach(starts) == len(source) else "dropped"
                judged = step > 2 and placed == len(chunks)
                cells.append(
                    kit.GridCell(f"{starts}, reach {reach(starts)}", tone if judged else None)
                )
            table.append([str(placed), *cells, *[""] * (3 - len(cells))])
        grid = kit.Grid("", ["chunks placed", "attempt 1", "attempt 2", "attempt 3"], table)
        return kit.Picture([*source_rows(source, [0, 4]), grid], alt)

    return [
        kit.Step(
            "Start with one empty attempt",
            "No chunk is placed, so there are no starts, and the reach is 0.",
            picture(1, "One attempt, with no starts."),
        ),
        kit.Step(
            "Grow each attempt",
            "Give each attempt every start that the next chunk can have. This is `next_starts`, "
            "with the reach as the previous end. So `[0]` grows into `[0, 0]` and `[0, 4]`. An "
            "attempt with no next start is dropped.",
            picture(2, f"After three chunks the attempts are {rounds[-1]}."),
        ),
        kit.Step(
            "Keep the complete attempts",
            "Only white space may come after the reach. `[0, 0, 0]` leaves the second `tea` "
            "uncovered, so drop it.",
            picture(3, "Two attempts cover the whole source."),
        ),
        kit.Step(
            "Collect each chunk's starts",
            "In the two valid placements, chunk 0 is always at 0, and chunk 2 is always at 4. "
            f"Chunk 1 has both starts. The result is `{locate_oracle(source, chunks)}`.",
            picture(4, "Chunk 1 can start at 0 or at 4."),
        ),
    ]


BY_HAND = kit.by_hand("next-starts-by-hand", "Where can the next “tea” start?", next_steps())
SEARCH_BY_HAND = kit.by_hand(
    "locate-by-hand", "Place three chunks “tea” in the source “tea tea”", search_steps()
)
