"""Lesson 00: the exercises, with their inputs and their claims."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from spanlib.course import kit

from . import mistakes
from .reference import walk


def sample(random: Random) -> tuple[str, str]:
    return kit.hard_text(random, 0, 12), kit.hard_text(random, 0, 12)


def hard(piece: str) -> Iterator[tuple[str, str]]:
    yield from ((piece, "a"), ("a", piece), (piece, piece), (f"a{piece}a", f"a{piece}a"))


def draw(before: str, quote: str, actual: Any, expected: list[int]) -> kit.Picture:
    text = before + quote
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(len(before), len(text), "mark")]),
        kit.Ticks("offsets", kit.numbers(0, len(text))),
        kit.Bars("span", kit.result_bars(actual, expected)),
    ]
    return kit.Picture(rows, f"After {before!r}, the quote {quote!r} is at {expected}.")


WRITE = kit.WriteIt(
    id="first-span",
    name="span_after",
    parameters=("before", "quote"),
    fixtures=[
        kit.Fixture("after a word", ("Gate ", "12"), [5, 7]),
        kit.Fixture("at the very start", ("", "Gate"), [0, 4]),
        kit.Fixture("empty quote", ("Gate", ""), [4, 4]),
    ],
    oracle=walk,
    domain=lambda before, quote: (kit.as_text(before, "before"), kit.as_text(quote, "quote")),
    every=lambda: product(kit.strings("ab ", 2), repeat=2),
    bounds='`before` and `quote` of up to 2 characters from `"ab "`',
    sample=sample,
    hard=hard,
    long=lambda length: [(kit.filler(length), "a"), ("a", kit.filler(length))],
    untried="strings of more than a few hundred characters, and anything that is not a string",
    misconceptions=mistakes.WRITE,
    draw=draw,
)
