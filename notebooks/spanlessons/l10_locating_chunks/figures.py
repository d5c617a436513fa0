"""Lesson 10: the still pictures, and the two examples that are worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from .reference import MENU, TEA_CHUNKS, TEA_STARTS, TEAS, next_starts_oracle, placements

CHUNKS, STARTS = kit.recorded.split(MENU, 10, 0)


def source_rows(source: str, starts: Sequence[int]) -> list[kit.Row]:
    return [
        kit.Ticks("start", {start: start for start in sorted(starts)}),
        kit.Text("source", source),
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
    starts: Sequence[int], tones: Sequence[kit.Tone], alt: str, below: Sequence[kit.Row] = ()
) -> kit.Picture:
    rows = chunk_rows(CHUNKS[: len(starts)], starts, tones)
    return kit.Picture([*source_rows(MENU, starts), *rows, *below], alt)


def ambiguous() -> kit.Picture:
    chunks = ("tea\ntea",) * 3
    valid = placements(TEAS, chunks)
    rows: list[kit.Row] = []
    for starts in valid:
        rows += [kit.Divider()] if rows else []
        rows += [
            *source_rows(TEAS, starts),
            *chunk_rows(chunks, starts, ["plain", "mark", "plain"]),
        ]
    return kit.Picture(rows, f"The valid placements are {valid}.")


def erased() -> kit.Picture:
    starts, left = [MENU.find(chunk) for chunk in CHUNKS], MENU
    bars = []
    for n, (chunk, at) in enumerate(zip(CHUNKS, starts, strict=True)):
        left = left[:at] + " " * len(chunk) + left[at + len(chunk) :]
        bars.append(kit.Bar(at, at + len(chunk), f"chunk {n}"))
    rows = [
        *source_rows(MENU, starts),
        kit.Bars("erase", bars),
        kit.Text("remains", left, marks=[(len(left) - len(left.lstrip()), len(left), "bad")]),
    ]
    return kit.Picture(rows, f"After the chunks are erased, {left.strip()!r} is left.")


def positions_tried() -> kit.Picture:
    source, tries = MENU[:21], [*range(6, 14), 16]
    rows: list[kit.Row] = [
        kit.Ticks("offset", {at: at for at in (6, 14, 15, 16)}),
        kit.Text("source", source, marks=[(6, 14, "mark"), (16, 17, "mark")]),
        kit.Text("previous", CHUNKS[1], 6, [(0, len(CHUNKS[1]), "plain")]),
    ]
    return kit.Picture(rows, f"In {source!r}, the function tries the offsets {tries}.")


FIGURES = {
    "erased": erased(),
    "positions-tried": positions_tried(),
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
    "equal-starts": kit.Picture(
        [
            *source_rows(MENU, [0]),
            *chunk_rows([CHUNKS[0], MENU[:14]], [0, 0], ["plain", "plain"]),
        ],
        "Chunk 0 is 'Soup:'. Chunk 1 repeats it and adds 'No nuts.', so both start at 0.",
    ),
    "skipped-text": on_the_menu(
        [0, 22],
        ["plain", "bad"],
        "With chunk 1 at 22, no chunk covers the words from 6 to 21.",
        [kit.Bars("", [kit.Bar(6, 21, "skipped", "dropped")])],
    ),
}


def next_steps() -> list[kit.Step]:
    previous, chunk = [4, 7], "tea\ntea"
    matches, kept = list(kit.find_all(TEAS, chunk)), next_starts_oracle(TEAS, previous, chunk)

    def picture(tones: Sequence[kit.Tone], alt: str, gap: kit.Marks = ()) -> kit.Picture:
        rows: list[kit.Row] = [
            kit.Ticks("offset", {at: at for at in sorted({*matches, *previous})}),
            kit.Text("source", TEAS, marks=gap),
            kit.Text("chunk 0", "tea", 0, [(0, 3, "plain")]),
            kit.Text("chunk 1", "tea", previous[0], [(0, 3, "plain")]),
            kit.Divider(),
        ]
        rows += [
            kit.Text(f"match at {at}", chunk, at, [(0, len(chunk), tone)])
            for at, tone in zip(matches, tones, strict=True)
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Find every match",
            "Rule 1: try each offset, and see whether the source has the chunk's text there. "
            "There are four matches.",
            picture(["mark"] * 4, f"The matches start at {matches}."),
        ),
        kit.Step(
            "Reject matches that are too early",
            "Rule 2: the previous chunk, chunk 1, starts at 4. The next must start at 4 or later. "
            "Reject the match at 0.",
            picture(["dropped", "mark", "mark", "mark"], "The match at 0 is rejected."),
        ),
        kit.Step(
            "Reject matches that skip text",
            "Rule 3: the gap from 7 to 12 (red) has a word, so reject the match at 12. The starts "
            "4 and 8 both obey the rules. We cannot choose yet, so we return both in a list.",
            picture(
                ["dropped", "good", "good", "dropped"], f"The result is {kept}.", [(7, 12, "bad")]
            ),
        ),
    ]


def search_steps() -> list[kit.Step]:
    def reach(starts: list[int]) -> int:
        return max(at + len(chunk) for at, chunk in zip(starts, TEA_CHUNKS, strict=False))

    def grown(starts: list[int]) -> list[list[int]]:
        found = next_starts_oracle(TEAS, [starts[-1], reach(starts)], TEA_CHUNKS[len(starts)])
        return [[*starts, at] for at in found]

    def picture(step: int, alt: str) -> kit.Picture:
        """A tree: each attempt stands to the right of the one that it grew from."""
        table: list[list[str | kit.GridCell]] = []
        for parent in grown([0]):
            for n, child in enumerate(grown(parent)):
                tone: kit.Tone = "good" if reach(child) == len(TEAS) else "dropped"
                last = kit.GridCell(f"{child}, reach {reach(child)}", tone if step > 3 else None)
                table.append(
                    [
                        "" if table else f"[0], reach {reach([0])}",
                        f"{parent}, reach {reach(parent)}" if step > 1 and not n else "",
                        last if step > 2 else "",
                    ]
                )
        grid = kit.Grid("", ["with chunk 0", "with chunk 1", "with chunk 2"], table)
        starts = [0, 8, 16][: min(step, 3)]
        rows = chunk_rows(TEA_CHUNKS[: len(starts)], starts, ["plain"] * len(starts))
        return kit.Picture([*source_rows(TEAS, TEA_STARTS), *rows, grid], alt)

    return [
        kit.Step(
            "Place chunk 0",
            "Chunk 0 can start only at 0, and it ends at 7. So we have one attempt, with reach 7.",
            picture(1, "One attempt, with the start 0."),
        ),
        kit.Step(
            "Grow each attempt",
            "Chunk 1 can start at 0, 4 or 8, so the attempt grows into three. The picture shows "
            "the last of them.",
            picture(2, f"The attempts are {grown([0])}."),
        ),
        kit.Step(
            "Grow them again",
            "Do the same with chunk 2. Each attempt grows into three. An attempt with no next "
            "start would end here.",
            picture(3, "There are nine attempts."),
        ),
        kit.Step(
            "Keep the complete attempts",
            "Only white space may come after the reach. Eight attempts leave a tea uncovered, so "
            "only one placement is valid.",
            picture(4, "Only the attempt 0, 8, 16 covers the whole source."),
        ),
    ]


BY_HAND = kit.by_hand("next-starts-by-hand", "Where can the next chunk start?", next_steps())
SEARCH_BY_HAND = kit.by_hand("locate-by-hand", "Every attempt for the five teas", search_steps())
