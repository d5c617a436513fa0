"""Lesson 08: the exercises, with their inputs and their claims."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from random import Random
from typing import Any, TypeAlias

import spanlib
from spanlib.course import kit

from . import mistakes
from .reference import Edits, Place, guarded, last_first, oracle, several_oracle, survivors

Case: TypeAlias = tuple[list[int], Edits]
SEVERAL_FURTHEST = 10_000


def old_text(span: list[int], edits: Edits) -> str:
    return kit.letters(max([span[1], *(edit[1] for edit in edits)]) + 1)


def apart(edits: Edits) -> bool:
    return all(a[0] < b[0] and a[1] <= b[0] for b, a in pairwise(last_first(edits)))


def several_domain(span: Any, edits: Any) -> None:
    if kit.as_span(span, SEVERAL_FURTHEST).start == span[1]:
        raise spanlib.SpanError("The span is empty. Cover at least one character.")
    spanlib.Revision(
        " " * SEVERAL_FURTHEST, edits
    )  # refuses edits that overlap or have the wrong shape
    if any(start == end and not new_text for start, end, new_text in edits):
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


def several_draw(
    span: list[int], edits: Edits, actual: Any, expected: list[int] | None
) -> kit.Picture:
    before = old_text(span, edits)
    after = spanlib.Revision(before, [(start, end, text) for start, end, text in edits]).text
    axis = kit.numbers(0, len(after))
    removed: list[tuple[int, int, kit.Tone]] = [(start, end, "dropped") for start, end, _ in edits]
    kept = survivors(span, last_first(edits))
    rows: list[kit.Row] = [
        kit.Text("before", before, marks=[(span[0], span[1], "mark"), *removed]),
        kit.Ticks("", kit.numbers(0, len(before)), span),
        kit.Bars(
            "edits", [kit.Bar(start, end, str([start, end, text])) for start, end, text in edits]
        ),
        kit.Divider(),
        kit.Text("after", after, marks=[(at, at + 1, "mark") for at in kept]),
        kit.Ticks("", axis, expected or ()),
        kit.Bars("result", kit.result_bars(actual, expected, axis)),
    ]
    return kit.Picture(rows, f"The edits {list(edits)} take the span {span} to {expected}.")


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
    bounds="up to 2 edits between positions 0 and 4, whose new text is empty or XY",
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
        raise spanlib.SpanError(f"The edit is {kit.brief(edit)}. Pass (start, end, new_text).")
    removed = kit.as_span(edit[:2], what="The edit")
    if not kit.as_text(edit[2], "The edit's new text") and removed.start == removed.end:
        raise spanlib.SpanError(
            "The edit does nothing. It must remove or insert at least one character."
        )
    if min(start, removed.start) < 0 or max(end, removed.end) > FURTHEST:
        raise spanlib.SpanError(
            f"The check builds the text, so keep positions from 0 to {FURTHEST:,}."
        )


def every() -> Iterator[tuple[list[int], list[Any]]]:
    for span, removed, new_text in product(
        kit.spans(0, 6, empty=False), kit.spans(0, 6), ("", "X", "XY")
    ):
        if new_text or removed[0] < removed[1]:
            yield span, [*removed, new_text]


def sample(random: Random) -> tuple[list[int], list[Any]]:
    span, (start, end) = sorted(random.sample(range(41), 2)), kit.random_span(random, 0, 40)
    end = random.choice([start, min(start + 3, end), end])
    new_text = kit.hard_text(random, int(start == end), 9, "XY ")
    return span, [start, end, new_text]


def hard(piece: str) -> Iterator[tuple[list[int], list[Any]]]:
    for new_text in (piece, f"X{piece}{piece}Y"):
        yield [4, 7], [1, 2, new_text]
    yield [4, 7], [5, 5, piece]


def long(length: int) -> Iterator[tuple[list[int], list[Any]]]:
    yield [2, 5], [1, 1, "X" * length]
    for edit in ([0, length, ""], [0, length + 1, ""], [2 * length - 1, 2 * length - 1, "X"]):
        yield [length, 2 * length], edit
    yield [10 * length, 10 * length + 3], [10 * length, 10 * length, "X"]


def ticks(text: str, strong: Sequence[int]) -> kit.Ticks:
    """Every position of a short text. A longer one keeps to those that matter, and so fits."""
    shown = range(len(text) + 1) if len(text) <= 20 else {0, *strong, len(text)}
    return kit.Ticks("", {n: n for n in sorted(shown) if n <= len(text)}, strong)


def old_rows(revision: spanlib.Revision, span: kit.Bar) -> list[kit.Row]:
    removed: list[tuple[int, int, kit.Tone]] = [(a, b, "dropped") for a, b, _ in revision.edits]
    edits = [kit.Bar(edit.start, edit.end, repr(tuple(edit))) for edit in revision.edits]
    return [
        kit.Bars("span", [span]),
        kit.Text("before", revision.source, marks=[(span.start, span.end, "mark"), *removed]),
        ticks(revision.source, (span.start, span.end)),
        kit.Bars("edits" if len(edits) != 1 else "edit", edits),
        kit.Divider(),
    ]


def new_rows(revision: spanlib.Revision, bars: list[kit.Bar]) -> list[kit.Row]:
    added = [revision.map.to_target(a, b, grow="both") for a, b, _ in revision.edits]
    marks: list[tuple[int, int, kit.Tone]] = [(start, end, "plain") for start, end in added]
    marks += [(bar.start, bar.end, bar.tone) for bar in bars[-1:]]
    return [
        kit.Text("after", revision.text, marks=marks),
        ticks(revision.text, [edge for bar in bars[:1] for edge in (bar.start, bar.end)]),
        kit.Bars("result", bars),
    ]


def draw(span: list[int], edit: Sequence[Any], actual: Any, expected: Place) -> kit.Picture:
    start, end, new_text = edit
    revision = spanlib.Revision(kit.letters(max(span[1], end) + 1), [(start, end, new_text)])
    bars = kit.result_bars(actual, expected, kit.numbers(0, len(revision.text)))
    rows = old_rows(revision, kit.Bar(span[0], span[1], str(list(span)), "mark"))
    alt = f"The edit {tuple(edit)} " + (
        f"takes the span {list(span)} to {expected}."
        if expected
        else f"changes the text inside the span {list(span)}."
    )
    return kit.Picture(rows + new_rows(revision, bars), alt)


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
    bounds="positions from 0 to 6 and a new text that is empty, X or XY",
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
    flaw="It asks whether either end of the edit lies inside the span. An edit that swallows the "
    "span whole has no end there, so the highlight outlives its words. It is safer to list the "
    "two ways to miss a span, before it and after it, and refuse everything else.",
)

BOUND = kit.BoundIt(
    id="move-span-bound",
    claims=[
        kit.Claim(
            "For the spans and edits that were run, its result should quote the same text as "
            "before, in any long enough document.",
            True,
            "The check followed the characters by number, and never looked at what they were. "
            "So the result holds whatever letters stand in those places.",
        ),
        kit.Claim(
            "A span that it keeps always means what it meant.",
            False,
            "Nothing about meaning was tested. Insert `not ` just before `safe to drink`, and "
            "the span is kept.",
        ),
        kit.Claim(
            "In all those runs, it never refused a span whose characters were still side by side.",
            True,
            "A needless `None` counts as a wrong result, so a function that gives up too "
            "readily cannot pass.",
        ),
        kit.Claim(
            "Two edits that were measured on the same old text can be passed to it one after "
            "the other, in either order.",
            False,
            "Every input had one edit. The first edit can move the place where the second "
            "belongs, so an edit's offsets go stale just as a span's do.",
        ),
        kit.Claim(
            "At least up to position 6, an X inserted at a span's edge stays outside it.",
            True,
            "Each of those spans was run with X inserted at each position, its own two edges "
            "among them.",
        ),
    ],
)
