"""Lesson 01: the exercises, with their inputs and their claims."""

import unicodedata
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes
from .reference import oracle, units


def domain(source: Any, start: Any, end: Any, quote: Any) -> None:
    kit.as_int(start, "start")
    kit.as_int(end, "end")
    for name, value in (("source", source), ("quote", quote)):
        if any(unicodedata.category(char) == "Cs" for char in kit.as_text(value, name)):
            raise spanlib.SpanError(f"{name} holds half a surrogate pair. Use whole characters.")


def every() -> Iterator[tuple[str, int, int, str]]:
    for source in kit.strings("aé😀", 2):
        offsets = range(-1, len(units(source)) + 2)
        yield from product([source], offsets, offsets, kit.strings("aé😀", 2))


def sample(random: Random) -> tuple[str, int, int, str]:
    source = kit.hard_text(random, 3, 10, common="aA 😀😁")
    start, end = kit.random_span(random, 0, len(units(source)))
    piece = source.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le", "replace")
    text = random.choice([piece, piece, piece, piece.swapcase(), piece.strip(), source[start:end]])
    return source, start, end, text


def recorded(before: str, words: str, after: str, text: str) -> tuple[str, int, int, str]:
    """The browser's offsets for ``words``, with ``text`` as what was recorded."""
    return before + words + after, len(units(before)), len(units(before + words)), text


def hard(piece: str) -> Iterator[tuple[str, int, int, str]]:
    yield recorded(piece, "a", "b", "a")
    yield from (("😀", half, half + 1, piece) for half in (0, 1))  # no character stands for a half
    for text in (piece, *kit.lookalikes(piece)):
        yield recorded("", piece, "a", text)
        yield recorded("", text, "a", piece)


def long(length: int) -> Iterator[tuple[str, int, int, str]]:
    words = kit.filler(length)
    yield recorded(f"{words}😀", "a", words, "a")
    yield recorded("😀" * length, words, "", words)
    yield recorded("", f"{words}1", "", f"{words}2")
    yield recorded("", f"1{words}", "", f"2{words}")


def ruler(source: str, bar: kit.Bar) -> list[kit.Row]:
    axis = kit.unit_axis(source, "utf16")
    band = [kit.Band(axis[bar.start], axis[bar.end])] if {bar.start, bar.end} <= axis.keys() else []
    return [
        kit.Text("source", source),
        kit.Ticks("browser's ruler", axis, strong=(bar.start, bar.end)),
        kit.Bars("span", [kit.Bar(bar.start, bar.end, bar.label, bar.tone, axis, drag=bar.drag)]),
        *band,
    ]


def draw(source: str, start: int, end: int, text: str, _actual: Any, expected: bool) -> kit.Picture:
    said = f"{'is' if expected else 'is not'} {text!r}"
    rows = ruler(source, kit.Bar(start, end, f"{start} to {end} {said}"))
    return kit.Picture(rows, f"In {source!r}, UTF-16 span {start} to {end} {said}.")


WRITE = kit.WriteIt(
    id="utf16-reslice",
    name="reslices",
    parameters=("source", "start", "end", "quote"),
    fixtures=[
        kit.Fixture("before the emoji", ("A😀B", 0, 1, "A"), True),
        kit.Fixture("whole emoji", ("A😀B", 1, 3, "😀"), True),
        kit.Fixture("half a pair", ("A😀B", 1, 2, "😀"), False),
        kit.Fixture("last letter", ("A😀B", 3, 4, "B"), True),
        kit.Fixture("end past the length", ("A😀B", 3, 5, "B"), False),
        kit.Fixture("negative start", ("A😀B", -1, 4, "B"), False),
        kit.Fixture("empty span at the end", ("A😀B", 4, 4, ""), True),
    ],
    oracle=oracle,
    domain=domain,
    every=every,
    bounds='both strings of up to 2 characters from `"aé😀"` and offsets from -1 to one '
    "past the end",
    sample=sample,
    hard=hard,
    long=long,
    untried="sources of more than a few hundred characters, and strings that hold half a pair",
    misconceptions=mistakes.WRITE,
    draw=draw,
)


def emoji_count_two(source: str, start: int, end: int, text: str) -> bool:
    def slots(string: str) -> list[tuple[str, int]]:
        widths = [2 if unicodedata.category(char) == "So" else 1 for char in string]
        return [(char, n) for char, width in zip(string, widths, strict=True) for n in range(width)]

    return 0 <= start <= end <= len(slots(source)) and slots(source)[start:end] == slots(text)


BREAK = kit.BreakIt(
    id="utf16-reslice-break",
    contract=WRITE,
    suspect=emoji_count_two,
    flaw="A character takes two units when its code point is above 65,535. It does not matter "
    "whether it is an emoji. The emoji ☕ is below that limit, and the letter 𠮷 is above it.",
)

BOUND = kit.BoundIt(
    id="utf16-reslice-bound",
    claims=[
        kit.Claim(
            "Any other browser that slices this source at these offsets gets the quote.",
            True,
            "Only one browser was tried, but JavaScript counts UTF-16 units in all of them.",
        ),
        kit.Claim(
            "The span is at the place that the person selected.",
            False,
            'The source "no 🙂 no" has the quote "no" at 0 to 2, and again at 6 to 8. Both '
            "records pass, and the person selected only one.",
        ),
        kit.Claim(
            "The offsets do not cut an emoji in half.",
            False,
            'In "🍕 Rome", the span 0 to 1 is half of the pizza. It passes if the quote is '
            "that same half.",
        ),
        kit.Claim(
            "The quote has `end - start` units.",
            True,
            "The span is inside the source, so it holds `end - start` units. The quote has the "
            "same units.",
        ),
        kit.Claim(
            "Nobody has edited the source since the person made the selection.",
            False,
            'The span 0 to 4 with the quote "Rome" passes for "Rome is good". It still passes '
            'after someone changes the source to "Rome is bad".',
        ),
    ],
)
