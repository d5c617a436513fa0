"""Lesson 04: the exercises, with their inputs and their claims."""

from collections.abc import Callable, Collection, Iterator
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes
from .reference import SOURCE, TEST_SOURCE, Chunks, Piece, oracle, slip

FURTHEST = 1_000_000


def domain(chunks: Any, citation: Any) -> None:
    spanlib.stitch_citation(chunks, citation)
    if sum(end - start for start, end in chunks) > FURTHEST:
        raise spanlib.SpanError(
            f"The check builds the text, so keep the chunks to {FURTHEST:,} characters."
        )


def every() -> Iterator[tuple[Chunks, list[int]]]:
    yield [], [0, 0, 0]
    layouts: list[Chunks] = [[chunk] for chunk in kit.spans(0, 3, empty=False)]
    for chunks in layouts:
        if len(chunks) < 3:
            reach = max(end for _, end in chunks)
            following = [c for c in kit.spans(0, 3, empty=False) if chunks[-1][0] <= c[0] <= reach]
            layouts += [[*chunks, chunk] for chunk in following]
        for index, (start, end) in enumerate(chunks):
            yield from ((chunks, [index, *cited]) for cited in kit.spans(0, end - start))


def sample(random: Random) -> tuple[Chunks, list[int]]:
    chunks, start = [], random.randint(-5, 40)
    for _ in range(random.randint(2, 7)):
        chunks.append([start, start + random.randint(1, 12)])
        start = random.randint(start, max(end for _, end in chunks))
    index = random.randrange(len(chunks))
    return chunks, [index, *kit.random_span(random, 0, chunks[index][1] - chunks[index][0])]


def long(length: int) -> Iterator[tuple[Chunks, list[int]]]:
    """Many chunks, where the one that reaches furthest is the first or the last but one."""
    inside = [[5 + n, 7 + n] for n in range(length)]
    yield [[5, length + 9], *inside, [length + 5, length + 12]], [length + 1, 1, 6]
    yield [*inside, [length + 5, length + 12]], [length, 0, 6]
    # Two wide chunks, so that the overlap and the citation are long.
    yield [[length, 4 * length], [2 * length, 7 * length]], [1, length, 5 * length]


def chunk_rows(
    text: str, at: int, chunks: Chunks, citation: list[int], handles: Collection[str] = ()
) -> list[kit.Row]:
    """The source and its chunks. ``text`` starts at source position ``at``.

    ``handles`` names the explorer's fields that can be dragged.
    """

    def dragging(start: str, end: str) -> tuple[str | None, str | None]:
        return start if start in handles else None, end if end in handles else None

    index, first, last = citation
    edges = {n: n for n in sorted({at, *(edge for chunk in chunks for edge in chunk)})}
    rows: list[kit.Row] = [kit.Text("source", text, at), kit.Ticks("", edges), kit.Divider()]
    for n, (start, end) in enumerate(chunks):
        covered = max([start] + [chunk[1] for chunk in chunks[:n]])
        drag = dragging(f"start{n}", f"end{n}")
        piece = text[start - at : end - at]
        rows.append(kit.Text(f"chunk {n}", piece, start, [(0, covered - start, "dropped")], drag))
        if n == index:
            local = kit.numbers(0, len(piece), at=start)
            drag = dragging("start", "end")
            rows.append(
                kit.Bars(
                    "citation",
                    [kit.Bar(first, last, f"{first} to {last}", "mark", local, drag=drag)],
                )
            )
    return rows


def stitched_rows(stitched: str, origin: int, actual: Any, expected: Piece) -> list[kit.Row]:
    """The stitched text, drawn under the source characters that it came from."""
    axis = kit.numbers(0, len(stitched), at=origin)
    bars = kit.result_bars(actual, expected, axis)
    marks: kit.Marks = [(bar.start, bar.end, bar.tone) for bar in bars[-1:]]
    return [
        kit.Divider(),
        kit.Text("stitched", stitched, origin, marks),
        kit.Ticks("", axis, strong=expected or ()),
        kit.Bars("result", bars),
        *([kit.Band(origin + expected[0], origin + expected[1])] if expected else []),
    ]


def source_for(chunks: Chunks) -> str | None:
    """The lesson's own source, if these chunks look like its chunks."""
    origin, reach = chunks[0][0], max(end for _, end in chunks)
    if origin == 1 and reach == len(TEST_SOURCE):
        return TEST_SOURCE
    return SOURCE if origin >= 0 and len(SOURCE) // 2 < reach <= len(SOURCE) else None


def draw(chunks: Chunks, citation: list[int], actual: Any, expected: Piece) -> kit.Picture:
    alt = f"Chunks {chunks} with citation {citation}. "
    alt += f"Stitched, it is at {expected}." if expected else "All of it is dropped."
    if not chunks:
        alt = "The list is empty, so there is nothing to highlight."
        return kit.Picture([kit.Listing("chunks", alt)], alt)
    origin, reach = chunks[0][0], max(end for _, end in chunks)
    known = source_for(chunks)
    at = 0 if known or 0 <= origin < 10 else origin - 1
    text = known or kit.letters(min(reach - at, 500))
    rows = chunk_rows(text, at, chunks, citation)
    stitched = text[origin - at : reach - at]
    return kit.Picture(rows + stitched_rows(stitched, origin, actual, expected), alt)


WRITE = kit.WriteIt(
    id="stitch-citation",
    name="stitch_citation",
    parameters=("chunks", "citation"),
    fixtures=[
        kit.Fixture("crosses the dropped prefix", ([[1, 6], [4, 9]], [1, 1, 4]), [5, 7]),
        kit.Fixture("wholly in the dropped prefix", ([[1, 6], [4, 9]], [1, 0, 2]), None),
        kit.Fixture("starts where the overlap ends", ([[1, 6], [4, 9]], [1, 2, 5]), [5, 8]),
        kit.Fixture("in the first chunk", ([[1, 6], [4, 9]], [0, 1, 3]), [1, 3]),
        kit.Fixture("chunks that only touch", ([[1, 3], [3, 5]], [1, 0, 2]), [2, 4]),
        kit.Fixture("empty citation", ([[1, 6], [4, 9]], [1, 2, 2]), None),
        kit.Fixture("no chunks", ([], [0, 0, 1]), None),
    ],
    oracle=oracle,
    domain=domain,
    every=every,
    bounds="up to 3 chunks between offsets 0 and 3",
    sample=sample,
    samples=500,
    long=long,
    untried="more than 262 chunks, chunks with gaps, and a citation that ends outside its chunk",
    misconceptions=mistakes.WRITE,
    draw=draw,
)


def reviewed(chunks: Chunks, citation: list[int]) -> Piece:
    return slip(clip="previous")(chunks, citation)


BREAK = kit.BreakIt(
    id="stitch-citation-break",
    contract=WRITE,
    suspect=reviewed,
    flaw="The chunks are sorted by their starts, but not by their ends. `reviewed` cuts only at "
    "the end of the previous chunk. In your input, a chunk before that one ends later, so the "
    "highlight includes dropped characters. The team's four tests could not show this bug, "
    "because they all have only two chunks.",
)


def small_check(function: Callable[..., Any]) -> bool:
    for first, lengths in product([0, 7], product([2, 3, 6], repeat=3)):
        chunks = [[first + n, first + n + lengths[n]] for n in range(3)]
        for index in range(3):
            citation = [index, 0, lengths[index]]
            if function(chunks, citation) != oracle(chunks, citation):
                return False
    return True


FOOL = kit.FoolIt(
    id="stitch-citation-fool",
    optional=True,
    contract=WRITE,
    check=small_check,
    gap="That check changes the first start and the lengths. But it always has three chunks, "
    "whose starts are 1 apart. And it always cites a whole chunk.",
)

BOUND = kit.BoundIt(
    id="stitch-citation-bound",
    claims=[
        kit.Claim(
            "It is right for every input with up to 262 chunks and no gap.",
            False,
            "Only a few large inputs were run. A function that is wrong only when there are "
            "exactly 100 chunks would pass.",
        ),
        kit.Claim(
            "It is right for the chunks `[[0, 2], [1, 3]]`, with any citation.",
            True,
            "These are two chunks between 0 and 3, with no gap. So each of their citations was "
            "run.",
        ),
        kit.Claim(
            "It is right for the ferry's chunks, `[[5, 17], [13, 28]]`, with any citation.",
            False,
            "These offsets are above 3, so they are not a small input. The other tests try only "
            "a few of the larger inputs. A function that is wrong only for “Pier B” would pass.",
        ),
        kit.Claim(
            "`minus_one` would fail these tests.",
            True,
            "`minus_one` is wrong when chunk 0 starts at 0. Some of the small inputs start there.",
        ),
        kit.Claim(
            "It is right for the chunks `[[0, 1], [2, 3]]`, with any citation.",
            False,
            "These chunks have a gap from 1 to 2, so they were never run. For `[1, 0, 1]`, "
            "adding and subtracting gives `[2, 3]`. But the stitched text has only two characters.",
        ),
    ],
)
