"""Lesson 03: the exercises, with their inputs and their claims."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes
from .reference import Tokens, in_the_gaps, oracle


def every() -> Iterator[tuple[Tokens, int]]:
    for count in range(4):
        for tokens in combinations(kit.spans(0, 6, empty=False), count):
            if all(left[1] <= right[0] for left, right in pairwise(tokens)):
                yield from ((list(tokens), i) for i in range(-count - 2, count + 3))


def sample(random: Random) -> tuple[Tokens, int]:
    tokens, end = [], random.choice([0, 0, 50])
    for _ in range(random.randint(4, 10)):
        start = end + random.choice([0, 1, 1, 3])
        end = start + random.randint(1, 6)
        tokens.append([start, end])
    return tokens, random.randint(-2, len(tokens) + 2)


def long(length: int) -> Iterator[tuple[Tokens, int]]:
    """Evenly spaced tokens with one odd gap near the end, and then a very wide gap and token."""
    tokens = [[4 * n, 4 * n + 3] for n in range(length - 1)] + [[4 * length, 4 * length + 1]]
    yield from ((tokens, i) for i in (length - 2, length - 1, length, length + 1, -length))
    wide = [[0, 1], [length**2, length**2 + 10 * length]]
    yield from ((wide, i) for i in (1, 2))
    yield [[n, n + 1] for n in range(4 * length)], 4 * length  # past a model's 512 or 1,024


def draw(tokens: Tokens, i: int, actual: Any, expected: int) -> kit.Picture:
    places = in_the_gaps(tokens)
    widths = {n: str(b[0] - a[1]) for n, (a, b) in enumerate(pairwise(tokens), 1)}
    gaps = kit.Ticks("gap width", {n: places[n] for n in widths}, names=widths)
    boxes = [kit.Box(start, end, "·" * min(end - start, 20)) for start, end in tokens]
    rows: list[kit.Row] = [
        kit.Ticks("boundaries", places, strong=[i]),
        kit.Boxes("tokens", boxes) if tokens else kit.Bars("tokens", [kit.no_span("empty list")]),
        *([gaps] if len(widths) > 1 else []),
        kit.Ticks("offsets", kit.numbers(0, min(tokens[-1][1], 500) if tokens else 0)),
        kit.Bars("expected", [offset_bar(expected, "good")]),
    ]
    if type(actual) is int and actual != expected and actual < 1000:
        rows.append(kit.Bars("returned", [offset_bar(actual, "bad")]))
    return kit.Picture(rows, f"For tokens {tokens}, boundary {i} gives {expected}.")


def offset_bar(offset: int, tone: kit.Tone) -> kit.Bar:
    label = kit.show_value(offset, 30)
    if offset < 0:
        return kit.no_span(f"{label}: no such boundary" if offset == -1 else label, tone)
    return kit.Bar(offset, offset, label, tone)


WRITE = kit.WriteIt(
    id="token-boundary",
    name="token_boundary",
    parameters=("tokens", "i"),
    fixtures=[
        kit.Fixture("first token", ([[1, 3], [6, 8]], 0), 1),
        kit.Fixture("token after a gap", ([[0, 2], [5, 8]], 1), 5),
        kit.Fixture("final boundary", ([[1, 3], [6, 9]], 2), 9),
        kit.Fixture("negative index", ([[1, 3]], -1), -1),
        kit.Fixture("beyond the final boundary", ([[1, 3]], 2), -1),
        kit.Fixture("no tokens", ([], 0), 0),
        kit.Fixture("only token", ([[1, 2]], 0), 1),
    ],
    oracle=oracle,
    domain=spanlib.token_boundary,
    every=every,
    bounds="up to 3 tokens between offsets 0 and 6, with each boundary and a few numbers that are "
    "too small or too large",
    sample=sample,
    long=long,
    untried="more than 1,040 tokens, empty or overlapping tokens, and any real tokenizer",
    misconceptions=mistakes.WRITE,
    draw=draw,
)


def measure_the_gap(tokens: Tokens, i: int) -> int:
    if not 0 <= i <= len(tokens):
        return -1
    if not tokens:
        return 0
    gap = tokens[1][0] - tokens[0][1] if len(tokens) > 1 else 0
    widths = sum(end - start for start, end in tokens[:i])
    return tokens[0][0] + widths + gap * min(i, len(tokens) - 1)


BREAK = kit.BreakIt(
    id="token-boundary-break",
    contract=WRITE,
    suspect=measure_the_gap,
    flaw="The gaps in your message have different widths, but the function uses the first width "
    "for all of them. One comma or one extra space is enough. No single number can describe "
    "every gap, so the app must store the offsets.",
)

BOUND = kit.BoundIt(
    id="token-boundary-bound",
    claims=[
        kit.Claim(
            "It is correct at every boundary of “We fly to Oslo at six”.",
            False,
            "This message has six tokens, and no test had more than three. A function that reads "
            "only the first three tokens would pass the tests.",
        ),
        kit.Claim(
            "With any tokenizer, the highlight will start at the correct character.",
            False,
            "The tests never ran a tokenizer. If a tokenizer counts from 1, the function returns "
            "those wrong offsets unchanged.",
        ),
        kit.Claim(
            "It is correct at every boundary of “We fly”.",
            True,
            "Its list is `[[0, 2], [3, 6]]`. These two tokens fit in 8 characters, so the tests "
            "ran this list.",
        ),
        kit.Claim(
            "It raises no error when two tokens overlap.",
            False,
            "No test had tokens that overlap. A function that raises an error for "
            "`[[0, 3], [2, 5]]` would pass the tests.",
        ),
        kit.Claim(
            "It returns 0 for boundary 0 of an empty message.",
            True,
            "An empty message has zero tokens, so the tests ran it. The right result is 0.",
        ),
    ],
)
