"""Lesson 08: the exercises, with their inputs and their claims."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from random import Random
from typing import Any, TypeAlias

import spanlib
from spanlib.course import kit

from . import mistakes
from .figures import with_results
from .reference import Edits, Place, guarded, last_first, oracle, several_oracle

Case: TypeAlias = tuple[list[int], Edits]
SEVERAL_FURTHEST = 10_000


def apart(edits: Edits) -> bool:
    return all(a[0] < b[0] and a[1] <= b[0] for b, a in pairwise(last_first(edits)))


def several_domain(span: Any, edits: Any) -> None:
    if kit.as_span(span, SEVERAL_FURTHEST).start == span[1]:
        raise spanlib.SpanError("The span is empty. Cover at least one character.")
    spanlib.Revision(
        " " * SEVERAL_FURTHEST, edits
    )  # refuses edits that overlap or have the wrong shape
    if any(start == end and not inserted for start, end, inserted in edits):
        raise spanlib.SpanError("Each edit must remove or insert at least one character.")
    if not apart(edits):
        raise spanlib.SpanError("Two edits start at the same position.")


def several_every() -> Iterator[Case]:
    single = [[a, b, text] for a, b in kit.spans(0, 4) for text in ("", "XY") if text or a < b]
    pairs = [list(pair) for pair in combinations(single, 2) if apart(pair)]
    for edits in [[], *([edit] for edit in single), *pairs, *(pair[::-1] for pair in pairs)]:
        yield from ((span, edits) for span in kit.spans(0, 4, empty=False))


def several_sample(random: Random) -> Case:
    starts, edits = sorted(random.sample(range(30), random.randint(3, 7))), []
    for start, following in pairwise(starts):
        end = random.choice([start, start + 1, following])
        edits.append([start, end, kit.hard_text(random, int(start == end), 2, "XY")])
    random.shuffle(edits)
    return sorted(random.sample(range(32), 2)), edits


def several_long(length: int) -> Iterator[Case]:
    """Deletions that touch, and so eat into the span one after another. Then one long edit."""
    nibbles = [[at, at + 1, ""] for at in range(length)]
    yield [0, length + 2], nibbles
    yield [0, length + 2], nibbles[::-1]
    yield [0, length], nibbles[1:]
    yield [length + 1, length + 3], [[0, 0, "X" * length], [1, length, ""]]
    far = min(length**2, SEVERAL_FURTHEST - 3)
    yield [far, far + 3], [[0, 1, "XY"], [far, far + 1, ""]]


def several_draw(span: list[int], edits: Edits, actual: Any, expected: Place) -> kit.Picture:
    old = kit.letters(max([span[1], *(edit[1] for edit in edits)]) + 1)
    revision = spanlib.Revision(old, [(start, end, text) for start, end, text in edits])
    results = kit.result_bars(actual, expected, kit.numbers(0, len(revision.text)))
    rows = with_results(revision, kit.Bar(span[0], span[1], str(list(span)), "mark"), results)
    return kit.Picture(rows, f"The edits {list(edits)} take the span {list(span)} to {expected}.")


FOLLOW = kit.WriteIt(
    id="follow-span",
    optional=True,
    name="follow_span",
    parameters=("span", "edits"),
    fixtures=[
        kit.Fixture("two edits before", ([4, 7], [[0, 1, ""], [2, 2, "XYZ"]]), [6, 9]),
        kit.Fixture("an insertion inside", ([4, 7], [[5, 5, "XY"]]), [4, 9]),
        kit.Fixture("its start replaced", ([4, 7], [[6, 6, "Z"], [3, 5, "X"]]), [4, 7]),
        kit.Fixture("deleted in two halves", ([4, 7], [[4, 5, ""], [5, 7, ""]]), None),
        kit.Fixture("no edits", ([4, 7], []), [4, 7]),
    ],
    oracle=several_oracle,
    domain=several_domain,
    every=several_every,
    bounds="up to 2 edits between positions 0 and 4, whose inserted text is empty or XY",
    sample=several_sample,
    hard=lambda piece: [([4, 7], [[5, 5, f"X{piece}"], [1, 2, piece * 2]])],
    long=several_long,
    untried="more than 260 edits, edits that overlap, and empty spans",
    misconceptions=mistakes.FOLLOW,
    draw=several_draw,
)
FURTHEST = 100_000


def domain(span: Any, edit: Any) -> None:
    start, end = kit.as_span(span)
    if start == end:
        raise spanlib.SpanError(
            f"The span [{start}, {end}] is empty. Cover at least one character."
        )
    if not kit.is_sequence(edit) or len(edit) != 3:
        raise spanlib.SpanError(
            f"The edit is {kit.brief(edit)}. Pass (edit_start, edit_end, inserted)."
        )
    removed = kit.as_span(edit[:2], what="The edit")
    if not kit.as_text(edit[2], "The inserted text") and removed.start == removed.end:
        raise spanlib.SpanError(
            "The edit does nothing. It must remove or insert at least one character."
        )
    if min(start, removed.start) < 0 or max(end, removed.end) > FURTHEST:
        raise spanlib.SpanError(
            f"The check builds the text, so keep positions from 0 to {FURTHEST:,}."
        )


def every() -> Iterator[tuple[list[int], list[Any]]]:
    for span, removed, inserted in product(
        kit.spans(0, 6, empty=False), kit.spans(0, 6), ("", "X", "XY")
    ):
        if inserted or removed[0] < removed[1]:
            yield span, [*removed, inserted]


def sample(random: Random) -> tuple[list[int], list[Any]]:
    span, (start, end) = sorted(random.sample(range(41), 2)), kit.random_span(random, 0, 40)
    end = random.choice([start, min(start + 3, end), end])
    inserted = kit.hard_text(random, int(start == end), 9, "XY ")
    return span, [start, end, inserted]


def hard(piece: str) -> Iterator[tuple[list[int], list[Any]]]:
    for inserted in (piece, f"X{piece}{piece}Y"):
        yield [4, 7], [1, 2, inserted]
    yield [4, 7], [5, 5, piece]


def long(length: int) -> Iterator[tuple[list[int], list[Any]]]:
    yield [2, 5], [1, 1, "X" * length]
    for edit in ([0, length, ""], [0, length + 1, ""], [2 * length - 1, 2 * length - 1, "X"]):
        yield [length, 2 * length], edit
    yield [10 * length, 10 * length + 3], [10 * length, 10 * length, "X"]


def draw(span: list[int], edit: Sequence[Any], actual: Any, expected: Place) -> kit.Picture:
    alt = f"The edit {tuple(edit)} " + (
        f"takes the span {list(span)} to {expected}."
        if expected
        else f"reaches into the span {list(span)}."
    )
    return kit.Picture(several_draw(span, [edit], actual, expected).rows, alt)


WRITE = kit.WriteIt(
    id="move-span",
    name="move_span",
    parameters=("span", "edit"),
    fixtures=[
        kit.Fixture("insertion before", ([4, 7], (1, 1, "XY")), [6, 9]),
        kit.Fixture("deletion before", ([4, 7], (0, 2, "")), [2, 5]),
        kit.Fixture("replacement before", ([4, 7], (1, 2, "XYZ")), [6, 9]),
        kit.Fixture("replacement after", ([4, 7], (8, 9, "XY")), [4, 7]),
        kit.Fixture("insertion at the start", ([4, 7], (4, 4, "X")), [5, 8]),
        kit.Fixture("insertion at the end", ([4, 7], (7, 7, "X")), [4, 7]),
        kit.Fixture("insertion inside", ([4, 7], (5, 5, "X")), None),
        kit.Fixture("deletion across the start", ([4, 7], (2, 5, "")), None),
        kit.Fixture("replacement across the end", ([4, 7], (6, 8, "XY")), None),
    ],
    oracle=oracle,
    domain=domain,
    every=every,
    bounds="positions from 0 to 6 and an inserted text that is empty, X or XY",
    sample=sample,
    samples=300,
    hard=hard,
    long=long,
    untried="positions past a few thousand, empty spans, and more than one edit at a time",
    misconceptions=mistakes.WRITE,
    draw=draw,
)

BREAK = kit.BreakIt(
    id="move-span-break",
    contract=WRITE,
    suspect=guarded,
    flaw="It asks whether the edit starts or ends inside the span. An edit that removes "
    "the whole span does neither. It is safer to test for the two harmless cases, "
    "before the span and after it, and to return `None` for everything else.",
)

BOUND = kit.BoundIt(
    id="move-span-bound",
    claims=[
        kit.Claim(
            "An X inserted at 2 moves the span `[2, 4]` to `[3, 5]`.",
            True,
            "That input was tested. The edit is before the span, and the shift is 1.",
        ),
        kit.Claim(
            "In the tests, an edit before the span always changed the span's offsets.",
            False,
            'The edit `(0, 1, "X")` removes one character and inserts one. The shift is 0, so '
            "the span `[2, 4]` stays.",
        ),
        kit.Claim(
            "In the tests, it never returned `None` for an undamaged span.",
            True,
            "The check counts an unnecessary `None` as a wrong result.",
        ),
        kit.Claim(
            "With two edits of the old text, you can call it once for each, in either order.",
            False,
            "The first edit can make the second one stale. Take the span `[3, 5]`. The edit "
            '`(0, 3, "")` moves it to `[0, 2]`. Then `(4, 4, "X")` seems to be after the '
            "span, but it was meant for its middle.",
        ),
        kit.Claim(
            'The edit `(2, 3, "X")` gives `None` for the span `[2, 4]`, even if it replaces an X.',
            True,
            "That input was tested, and the function never sees the old letters. An inserted X "
            "is always a new character.",
        ),
    ],
)
