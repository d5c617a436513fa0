"""Lesson 10: the exercises, with their inputs and their claims."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes
from .reference import MOST_WAYS, Starts, locate_oracle, next_starts_oracle, placements

LONGEST = 10_000
MOST_DRAWN = 20  # starts in one picture
MOST_ROWS = 5  # when each start has a row of its own


def next_starts_domain(source: Any, previous_span: Any, chunk: Any) -> None:
    kit.as_span(previous_span, len(kit.as_text(source, "The source")), "The previous span")
    if not kit.as_text(chunk, "The chunk"):
        raise spanlib.SpanError("The chunk is empty. Give it at least one character.")
    if len(source) > LONGEST:
        raise spanlib.SpanError(f"The check is slow, so keep the source to {LONGEST:,} characters.")


def next_starts_every() -> Iterator[tuple[str, list[int], str]]:
    for source in kit.strings("a ", 4):
        for span in kit.spans(0, len(source)):
            yield from ((source, span, chunk) for chunk in kit.strings("a ", 2) if chunk)


def next_starts_sample(random: Random) -> tuple[str, list[int], str]:
    source = kit.hard_text(random, 4, 20, common=["ab", "ab", "a", " ", " ", "\n"])
    start, end = kit.random_span(random, 0, len(source) - 1)
    at = min(random.choice([random.randint(0, end), end + random.randint(0, 3)]), len(source) - 1)
    return source, [start, end], source[at : at + random.randint(1, 6)]


def next_starts_hard(piece: str) -> Iterator[tuple[str, list[int], str]]:
    chunk = f"a{piece}b"
    yield f"x{piece}y", [0, 1], "y"  # in the gap, where only white space may be
    yield f"{piece} {chunk}", [0, len(piece)], chunk
    yield chr(ord(piece[0]) ^ 1), [0, 0], piece[0]  # the code point beside it
    for other in kit.lookalikes(chunk):
        yield other, [0, 0], chunk


def next_starts_long(length: int) -> Iterator[tuple[str, list[int], str]]:
    words, gap = kit.filler(length), " " * length
    yield f"{words} x", [0, length], "x"
    yield f"{words}. x", [0, length + 1], f"{words}. x"  # a long overlap
    yield f"x{gap}y", [0, 1], "y"
    yield f"x{gap}.y", [0, 1], "y"  # the text in the gap comes late
    yield f"x.{gap}y", [0, 1], "y"  # or early
    yield f"{words}1", [0, 0], f"{words}2"
    yield f"1{words}", [0, 1], f"2{words}"
    yield "a" * length, [0, length], "a"


def rejected_rows(source: str, previous_span: list[int], chunk: str) -> list[kit.Row]:
    """For a chunk that has no start: its nearest match, and the rule that it breaks there."""
    start, end = previous_span
    at = min(kit.find_all(source, chunk), key=lambda match: abs(match - end), default=None)
    rule = 1 if at is None else 2 if at < start else 3
    at = end if at is None else at
    return [
        kit.Ticks("offset", {edge: edge for edge in sorted({start, end, at})}),
        kit.Text("source", source),
        kit.Bars("previous", [kit.Bar(start, end, str(previous_span))]),
        kit.Text(f"breaks rule {rule}", chunk, at, [(0, len(chunk), "bad")]),
        *([kit.Bars("skipped", [kit.Bar(end, at, tone="dropped")])] if rule == 3 else []),
    ]


def next_starts_draw(
    source: str, previous_span: list[int], chunk: str, actual: Any, expected: list[int]
) -> kit.Picture:
    listed = actual[:MOST_DRAWN] if isinstance(actual, list) else []
    given = {at for at in listed if type(at) is int and -2 <= at <= len(source)}
    slips = sorted(given.difference(expected) | set(expected[:MOST_DRAWN]) - given)
    shown = sorted([*slips, *sorted(given & set(expected))][:MOST_ROWS])
    start, end = previous_span
    edges = {start, end, *(at for at in shown if at >= 0)}
    rows: list[kit.Row] = [
        kit.Ticks("offset", {edge: edge for edge in sorted(edges)}),
        kit.Text("source", source),
        kit.Bars("previous", [kit.Bar(start, end, str(previous_span))]),
    ]
    for at in shown:
        word = "right" if at not in slips else "missing" if at in expected else "wrong"
        marks: kit.Marks = [(0, len(chunk), kit.tone_of(at not in slips))]
        rows.append(kit.Text(f"{at} is {word}", chunk, at, marks))
    alt = f"In {source!r}, after {previous_span}, the chunk {chunk!r} can start at {expected}."
    return kit.Picture(rows if shown else rejected_rows(source, previous_span, chunk), alt)


WRITE = kit.WriteIt(
    id="next-starts",
    name="next_starts",
    parameters=("source", "previous_span", "chunk"),
    fixtures=[
        kit.Fixture("the first chunk", ("go up", [0, 0], "go"), [0]),
        kit.Fixture("after a blank line", ("up\n\ngo", [0, 2], "go"), [4]),
        kit.Fixture("a match further back", ("go up go", [3, 5], "go"), [6]),
        kit.Fixture("the same text twice", ("go go", [0, 2], "go"), [0, 3]),
        kit.Fixture("an overlap", ("we go up", [0, 5], "go up"), [3]),
        kit.Fixture("would skip a word", ("go on up", [0, 2], "up"), []),
        kit.Fixture("not in the source", ("go up", [0, 2], "UP"), []),
    ],
    oracle=next_starts_oracle,
    domain=next_starts_domain,
    every=next_starts_every,
    bounds="a source of up to 4 characters and a chunk of up to 2, made of a's and spaces",
    sample=next_starts_sample,
    samples=400,
    hard=next_starts_hard,
    long=next_starts_long,
    untried="a source of over 300 characters, an empty chunk, and the chunks that come later",
    misconceptions=mistakes.WRITE,
    draw=next_starts_draw,
)


def jump_the_gap(source: str, previous_span: list[int], chunk: str) -> list[int]:
    start, end = previous_span
    next_word = len(source) - len(source[end:].lstrip())
    tries = [*range(start, end), next_word]
    return [at for at in tries if source.startswith(chunk, at)]


BREAK = kit.BreakIt(
    id="next-starts-break",
    contract=WRITE,
    suspect=jump_the_gap,
    flaw="Your chunk starts in the gap, and `jump_the_gap` never looks at the gap's "
    "white space. A splitter may skip white space, or keep it. For example, a chunk of Python "
    "code needs its indent.",
    nudge=lambda *args: (
        "`jump_the_gap` finds your chunk. Which offsets does it never try?"
        if WRITE.oracle(*args)
        else "Your chunk has no start that obeys the three rules, so there is nothing to miss."
    ),
)

BOUND = kit.BoundIt(
    id="next-starts-bound",
    claims=[
        kit.Claim(
            "If it returns several starts, the chunk is ambiguous.",
            False,
            "For chunk 1 of the teas that you dragged, it returns 0, 4 and 8. But only 8 is in a "
            "valid placement, so that chunk is not ambiguous.",
        ),
        kit.Claim(
            '`next_starts("tea pie", [0, 3], "tea pie")` returns `[0]`.',
            True,
            "The text matches, rule 2 allows an equal start, and no words are skipped.",
        ),
        kit.Claim(
            '`next_starts("tea pie", [0, 7], "pie")` returns `[4]`.',
            True,
            "The rules allow any overlap. So `pie` may be completely inside the previous chunk.",
        ),
        kit.Claim(
            r'It finds the chunk `"tea pie"` in the source `"tea\npie"`.',
            False,
            "Rule 1 needs the same characters. The chunk has a space where the source has a line "
            "break, so the result is `[]`.",
        ),
        kit.Claim(
            "It finds a chunk that comes after a gap of 1,000 spaces.",
            True,
            "Rule 3 asks what is in a gap, and not how long the gap is.",
        ),
    ],
)
MOST_CHUNKS_DRAWN = 8


def locate_domain(source: Any, chunks: Any) -> None:
    for chunk in kit.as_sequence(chunks, "chunks") or ["a"]:
        next_starts_domain(source, [0, 0], chunk)
    placements(source, tuple(chunks))


def locate_every() -> Iterator[tuple[str, list[str]]]:
    for source, count in product(kit.strings("a ", 4), range(4)):
        yield from ((source, list(chunks)) for chunks in product(["a", "aa", " a"], repeat=count))


def locate_sample(random: Random) -> tuple[str, list[str]]:
    """Chunks that touch, overlap or nest. Now and then they stop short, or skip a character."""
    source = kit.hard_text(random, 3, 8, common=["ab", "ab", "b", " "])
    chunks: list[str] = []
    start = reach = 0
    while start < len(source) and reach < len(source) and len(chunks) < 4:
        end = start + random.randint(1, 8)
        chunks.append(source[start:end])
        reach = max(reach, end)
        start = random.choice([reach, reach, reach + 1, random.randint(start, reach)])
    return source, chunks


def locate_hard(piece: str) -> Iterator[tuple[str, list[str]]]:
    chunk = f"a{piece}b"
    yield f"x{piece}y", ["x", "y"]
    yield f"x{piece}", ["x"]
    yield chr(ord(piece[0]) ^ 1), [piece[0]]  # the code point beside it
    for other in [chunk, *kit.lookalikes(chunk)]:
        yield f"{chunk} {other}", [chunk, chunk]


def locate_long(length: int) -> Iterator[tuple[str, list[str]]]:
    lines = [line for n in range(length // 2) for line in (f"{n}:", "no")]
    menu, words, gap = "\n".join(lines), kit.filler(length), " " * length
    yield menu, lines
    yield f"{menu}.", lines
    yield menu, [menu, "no"]  # many starts, which a set would not keep in order
    yield "go go", ["go"] * min(length, MOST_WAYS)  # one more attempt with each chunk
    yield f"{words}1", [f"{words}2"]
    yield f"{words}.", [words, "."]
    for between in (gap, f"{gap}.", f".{gap}"):
        yield f"x{between}y", ["x", "y"]
        yield f"x{between}", ["x"]


def locate_draw(source: str, chunks: list[str], actual: Any, expected: Starts) -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Text("source", source),
        kit.Ticks("", kit.numbers(0, len(source))),
    ]
    for n, starts in enumerate(expected[:MOST_CHUNKS_DRAWN] if any(expected) else []):
        bars = [kit.Bar(at, at + len(chunks[n]), f"at {at}") for at in starts[:MOST_DRAWN]]
        rows.append(kit.Bars(f"chunk {n}", bars))
    rows += [] if any(expected) else [kit.Bars("no placement", [])]
    return kit.Picture(rows, f"In {source!r}, the chunks {chunks} can start at {expected}.")


FURTHER = kit.WriteIt(
    id="locate-every-chunk",
    optional=True,
    name="locate",
    parameters=("source", "chunks"),
    fixtures=[
        kit.Fixture("an overlap", ("we go up", ["we go", "go up"]), [[0], [3]]),
        kit.Fixture("a dead end", ("go go up", ["go", "go", "up"]), [[0], [3], [6]]),
        kit.Fixture("ambiguous", ("go go", ["go", "go", "go"]), [[0], [0, 3], [3]]),
        kit.Fixture("one inside another", ("we go up x", ["we go up", "go", "x"]), [[0], [3], [9]]),
        kit.Fixture("text left over", ("go up", ["go"]), [[]]),
        kit.Fixture("no chunks", ("go", []), []),
    ],
    oracle=locate_oracle,
    domain=locate_domain,
    every=locate_every,
    bounds="a source of up to 4 a's and spaces, and up to 3 chunks from `a`, `aa` and ` a`",
    sample=locate_sample,
    hard=locate_hard,
    long=locate_long,
    untried=f"more than 260 chunks, or more than {MOST_WAYS} attempts at one time",
    misconceptions=mistakes.FURTHER,
    draw=locate_draw,
)
