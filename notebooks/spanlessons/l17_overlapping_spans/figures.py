"""Lesson 17: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence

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
    cases = {"one inside": (0, 8), "crossing": (10, 19), "touching": (21, 29)}
    rows: list[kit.Row] = [
        kit.Boxes("", [kit.Box(start, end, name) for name, (start, end) in cases.items()]),
        kit.Bars("detections", [kit.Bar(start, end) for start, end in detections]),
        kit.Divider(),
        kit.Bars("blocks", [kit.Bar(a, b, tone="good") for a, b in merging_oracle(detections)]),
    ]
    alt = "One inside another gives one block. So do two that cross. Two that touch give two."
    return kit.Picture(rows, alt)


FIGURES = {
    "two-replacements": two_replacements,
    "three-cases": three_cases,
    "one-block": one_block,
}

ROAD = "Kim Lee Road 7B"


def merging(spans: Spans, blocks: Spans, tones: Sequence[kit.Tone | None], alt: str) -> kit.Picture:
    rows: list[kit.Row] = [kit.Text("text", ROAD), kit.Ticks("", kit.numbers(0, len(ROAD)))]
    for span, tone in zip(spans, tones, strict=True):
        rows.append(kit.Bars(str(span), [kit.Bar(span[0], span[1], tone=tone or "plain")]))
    found = [kit.Bar(start, end, str([start, end]), "good") for start, end in blocks]
    return kit.Picture([*rows, kit.Divider(), kit.Bars("blocks", found)], alt)


def merging_steps() -> list[kit.Step]:
    given = [[4, 14], [14, 15], [2, 2], [8, 12], [0, 7]]
    ordered = sorted(span for span in given if span[0] < span[1])
    return [
        kit.Step(
            "Remove the empty spans",
            "`[2, 2]` covers no character. If we kept it, it could become a placeholder that "
            "hides nothing.",
            merging(given, [], [None, None, "dropped", None, None], f"The spans are {given}."),
        ),
        kit.Step(
            "Sort by start",
            "Now we can go from left to right. A span can only join the last block, because "
            "it starts too late for the earlier ones. `[0, 7]` is the first block.",
            merging(ordered, ordered[:1], ["mark", None, None, None], f"Sorted: {ordered}."),
        ),
        kit.Step(
            "Join a span to the last block",
            "`[4, 14]` starts before the block's end, 7. So it joins, and the end becomes 14. "
            "`[8, 12]` also joins, but the block keeps the larger end, 14.",
            merging(
                ordered,
                merging_oracle(ordered[:3]),
                [None, "mark", "mark", None],
                "The block grows to [0, 14].",
            ),
        ),
        kit.Step(
            "Or start a new block",
            "`[14, 15]` does not start before 14, so it shares no character with the block. It "
            "becomes a new block. The result is `[[0, 14], [14, 15]]`.",
            merging(
                ordered, merging_oracle(given), [None, None, None, "mark"], "There are two blocks."
            ),
        ),
    ]


BY_HAND = kit.by_hand("blocks-by-hand", "From five spans to two blocks", merging_steps())
