"""Lesson 17: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence
from string import ascii_letters

from spanlib.course import kit

from .reference import ADDRESS, MESSAGE, NAME, PLACEHOLDER, Spans, from_the_end, merging_oracle


def bar(span: Sequence[int], tone: kit.Tone = "plain") -> kit.Bar:
    return kit.Bar(span[0], span[1], f"{span[0]} to {span[1]}", tone)


def two_replacements() -> kit.Picture:
    shorter = from_the_end(MESSAGE, [NAME])
    real_end = ADDRESS[1] - len(MESSAGE) + len(shorter)
    rows: list[kit.Row] = [
        kit.Text("message", MESSAGE),
        kit.Bars("name", [bar(NAME)]),
        kit.Bars("address", [bar(ADDRESS)]),
        kit.Divider(),
        kit.Text("step 1", shorter, marks=[(real_end, ADDRESS[1], "bad")]),
        kit.Bars("address", [bar(ADDRESS)]),
        kit.Divider(),
        kit.Text("step 2", from_the_end(MESSAGE, [NAME, ADDRESS])),
    ]
    alt = f"Replacing the name gives {shorter!r}. The address's span now covers the word not."
    return kit.Picture(rows, alt)


def one_block() -> kit.Picture:
    [block] = merging_oracle([ADDRESS, NAME])
    result = from_the_end(MESSAGE, [block])
    placeholder = (block[0], block[0] + len(PLACEHOLDER))
    rows: list[kit.Row] = [
        kit.Bars("block", [bar(block, "good")]),
        kit.Text("message", MESSAGE, marks=[(block[0], block[1], "good")]),
        kit.Links([kit.Link(block, placeholder, "good")]),
        kit.Text("result", result, marks=[(*placeholder, "good")]),
    ]
    return kit.Picture(rows, f"One block covers the address, and the result is {result!r}.")


def three_cases() -> kit.Picture:
    detections = [[0, 8], [2, 6], [10, 15], [13, 19], [21, 25], [25, 29]]
    cases = {"one inside": 4, "crossing": 14.5, "touching": 25}
    rows: list[kit.Row] = [
        kit.Ticks("", dict(enumerate(cases.values())), names=dict(enumerate(cases))),
        kit.Bars("detections", [kit.Bar(start, end) for start, end in detections]),
        kit.Divider(),
        kit.Bars("blocks", [kit.Bar(a, b, tone="good") for a, b in merging_oracle(detections)]),
    ]
    alt = "One inside another gives one block. So do two that cross. Two that touch give two."
    return kit.Picture(rows, alt)


def alphabet() -> kit.Picture:
    letters = ascii_letters[: len(MESSAGE)]
    result = from_the_end(letters, [ADDRESS, NAME])
    lost = [n for n in range(ADDRESS[1], len(letters)) if letters[n] not in result]
    marks: kit.Marks = [(ADDRESS[0], ADDRESS[1], "mark"), (lost[0], lost[-1] + 1, "bad")]
    rows: list[kit.Row] = [
        kit.Text("message", MESSAGE, marks=marks),
        kit.Text("letters", letters, marks=marks),
        kit.Divider(),
        kit.Text("result", result),
    ]
    return kit.Picture(rows, f"With the same detections, {letters!r} becomes {result!r}.")


FIGURES = {
    "alphabet": alphabet,
    "two-replacements": two_replacements,
    "three-cases": three_cases,
    "one-block": one_block,
}

ROAD = "Kim Lee York Rd+4755"
KINDS = {(4, 15): "street", (15, 20): "phone", (2, 2): "empty", (8, 12): "city", (0, 7): "name"}


def merging(spans: Spans, current: int, blocks: Spans, tone: kit.Tone = "plain") -> kit.Picture:
    """The spans, of which the step is about the one at ``current``, and the blocks so far."""
    rows: list[kit.Row] = [kit.Text("text", ROAD), kit.Ticks("", kit.numbers(0, len(ROAD)))]
    for n, (start, end) in enumerate(spans):
        one = kit.Bar(start, end, KINDS[start, end], "mark" if n == current else "plain")
        rows.append(kit.Bars(str([start, end]), [one]))
    found = [kit.Bar(start, end, str([start, end]), tone) for start, end in blocks]
    alt = f"The spans are {spans}. The blocks so far are {blocks}."
    return kit.Picture([*rows, kit.Divider(), kit.Bars("blocks", found)], alt)


def merging_steps() -> list[kit.Step]:
    given = [list(span) for span in KINDS]
    ordered = sorted(span for span in given if span[0] < span[1])
    return [
        kit.Step(
            "Remove the empty spans",
            "`[2, 2]` covers no character. If we kept it, it could become a placeholder that "
            "hides nothing.",
            merging(given, 2, []),
        ),
        kit.Step(
            "Sort by start",
            "Now we can go from left to right, and finish one block before we start the next. "
            "The first span, `[0, 7]`, starts the first block.",
            merging(ordered, 0, ordered[:1]),
        ),
        kit.Step(
            "Join a span that overlaps",
            "`[4, 15]` starts at 4, and the block ends at 7. So they overlap, and the span joins "
            "the block. The block now ends at 15.",
            merging(ordered, 1, merging_oracle(ordered[:2])),
        ),
        kit.Step(
            "Keep the larger end",
            "`[8, 12]` joins too, because 8 is less than 15. But a block must never get shorter. "
            "Its end stays 15, and does not become 12.",
            merging(ordered, 2, merging_oracle(ordered[:3])),
        ),
        kit.Step(
            "Or start a new block",
            "`[15, 20]` only touches the block, so it starts a new one. A later span would be "
            "compared with this last block. The result is `[[0, 15], [15, 20]]`.",
            merging(ordered, 3, merging_oracle(given), "good"),
        ),
    ]


BY_HAND = kit.by_hand("blocks-by-hand", "From five spans to two blocks", merging_steps())
