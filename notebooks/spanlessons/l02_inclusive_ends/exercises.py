"""Lesson 02: the exercises, with their inputs and their claims."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes
from .reference import Spans, oracle


def every() -> Iterator[tuple[Spans]]:
    labelled: Spans = [[*span, label] for span in kit.spans(-2, 2) for label in "ab"]
    for count in range(3):
        yield from ((list(chosen),) for chosen in product(labelled, repeat=count))


def sample(random: Random) -> tuple[Spans]:
    labels = ["PER", "LOC", "", 0, None]
    pool = [[*kit.random_span(random, -5, random.choice([0, 30])), label] for label in labels]
    return (random.choices(pool, k=random.randint(3, 8)),)


def hard(piece: str) -> Iterator[tuple[Spans]]:
    yield ([[0, 2, label] for label in (piece, *kit.lookalikes(piece))],)


def long(length: int) -> Iterator[tuple[Spans]]:
    plain: Spans = [[at, at + 2, "x"] for at in range(length)]
    yield ([*plain, [3, 3, "x"], plain[0]],)
    yield ([[-length, length, kit.filler(length)]],)
    yield ([[far, far + width, "x"] for far in (-10 * length, 10 * length) for width in (0, 1)],)


def index_boxes(
    low: int, high: int, strong: Sequence[int] = (), tone: kit.Tone = "mark"
) -> kit.Boxes:
    """An index names a character, so it gets a box under that character."""
    boxes = [kit.Box(n, n + 1, str(n), tone if n in strong else None) for n in range(low, high)]
    return kit.Boxes("indexes", boxes)


def draw(given: Spans, actual: Any, expected: Spans) -> kit.Picture:
    def drawable(span: Any) -> bool:
        whole = isinstance(span, list) and len(span) == 3
        return whole and all(type(n) is int and abs(n) < 1000 for n in span[:2])

    def bar(span: list[Any], good: bool) -> kit.Bar:
        return kit.Bar(span[0], span[1] + 1, kit.show_value(span, 30), kit.tone_of(good))

    edges = [n for span in given for n in span[:2]] or [0]
    low = min(edges)
    high = min(max(edges) + 1, low + 500)
    rows: list[kit.Row] = [
        kit.Bars(
            "half-open", [kit.Bar(span[0], span[1], kit.show_value(span, 30)) for span in given]
        ),
        kit.Ticks("offsets", kit.numbers(low, high)),
        kit.Divider(),
        index_boxes(low, high),
        kit.Bars(
            "inclusive" if actual == expected else "expected", [bar(s, True) for s in expected]
        ),
    ]
    if isinstance(actual, list) and actual != expected:
        rows.append(
            kit.Bars("returned", [bar(s, s in expected) for s in actual[:9] if drawable(s)])
        )
    return kit.Picture(rows, f"Half-open {given} is inclusive {expected}.")


WRITE = kit.WriteIt(
    id="inclusive-ends",
    name="to_inclusive",
    parameters=("spans",),
    fixtures=[
        kit.Fixture("plain span", ([[0, 3, "x"]],), [[0, 2, "x"]]),
        kit.Fixture("one character", ([[1, 2, "y"]],), [[1, 1, "y"]]),
        kit.Fixture("empty span is left out", ([[2, 2, "z"]],), []),
        kit.Fixture(
            "empty span among others",
            ([[1, 4, "a"], [5, 5, "b"], [7, 8, "c"]],),
            [[1, 3, "a"], [7, 7, "c"]],
        ),
        kit.Fixture("no spans", ([],), []),
        kit.Fixture("negative coordinates", ([[-2, 0, "q"]],), [[-2, -1, "q"]]),
        kit.Fixture("touching spans", ([[0, 1, "a"], [1, 2, "b"]],), [[0, 0, "a"], [1, 1, "b"]]),
    ],
    oracle=oracle,
    domain=spanlib.to_inclusive,
    every=every,
    bounds="up to 2 spans between -2 and 2, labelled `a` or `b`",
    sample=sample,
    hard=hard,
    long=long,
    untried="more than a few hundred spans, spans that end before they start, and the tool that "
    "reads the result",
    misconceptions=mistakes.WRITE,
    draw=draw,
)


def by_position(given: Spans) -> Spans:
    labels = {(start, end): label for start, end, label in given}
    return [[start, end - 1, label] for (start, end), label in labels.items() if start != end]


BREAK = kit.BreakIt(
    id="inclusive-ends-break",
    contract=WRITE,
    suspect=by_position,
    flaw="Its dictionary holds only one label for each start and end. So when two spans cover "
    "the same characters, the second replaces the first.",
)

BOUND = kit.BoundIt(
    id="inclusive-ends-bound",
    claims=[
        kit.Claim(
            "If you add 1 to each exported end, you get the original list back.",
            False,
            'The list `[[5, 5, "missing name"]]` is exported as `[]`. That span is gone.',
        ),
        kit.Claim(
            "Each exported span covers as many characters as its original.",
            True,
            "It covers the same characters, so it covers the same number of them.",
        ),
        kit.Claim(
            "The export has as many spans as the original list.",
            False,
            "If the list has an empty span, the export is shorter.",
        ),
        kit.Claim(
            "In every exported span, `first <= last`.",
            True,
            "Each exported span covers at least one character. With one character, `first` equals "
            "`last`. With more, `last` is larger.",
        ),
        kit.Claim(
            "The pharmacy's real tool will highlight the right characters.",
            False,
            "The check never ran the real tool. If that tool counts UTF-16 units, one 💊 before "
            "the dose moves the highlight.",
        ),
    ],
)
