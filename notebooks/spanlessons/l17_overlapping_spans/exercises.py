"""Lesson 17: the exercises, with their inputs and their claims."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes, reference

FURTHEST = 20_000  # the oracle goes through every position
MOST_DRAWN = 12  # bars in a row, which may each need a line


def merging_domain(given: Any) -> None:
    spanlib.merge_spans(given)
    if any(len(span) != 2 for span in given):
        raise spanlib.SpanError("Write each span as two numbers, [start, end].")
    if any(end > FURTHEST for _, end in given):
        raise spanlib.SpanError(
            f"The check visits every position, so keep them within {FURTHEST:,}."
        )


def merging_every() -> Iterator[tuple[reference.Spans]]:
    for count in range(4):
        yield from ((list(chosen),) for chosen in product(kit.spans(0, 3), repeat=count))


def random_detections(random: Random, length: int) -> reference.Spans:
    starts = [random.randrange(length) for _ in range(random.randint(2, 7))]
    return [[start, min(start + random.choice([1, 2, 3, 5, 12]), length)] for start in starts]


def merging_sample(random: Random) -> tuple[reference.Spans]:
    given = random_detections(random, random.choice([8, 20, 40]))
    empty = [[position, position] for position in random.sample(range(20), random.randint(0, 1))]
    return (random.sample(given + empty, len(given + empty)),)


def merging_long(length: int) -> Iterator[tuple[reference.Spans]]:
    """Many spans with one late overlap, a chain, many inside one, and two wide ones."""
    apart = [[3 * n, 3 * n + 2] for n in range(length)]
    yield ([*apart, [3 * length - 2, 3 * length]],)
    yield ([[n, n + 2] for n in reversed(range(length))],)
    yield ([*apart, [0, 3 * length]],)
    yield ([[length, 3 * length], [2 * length, 5 * length]],)


def span_bars(
    found: Any, right: reference.Spans | None = None, length: int = FURTHEST
) -> list[kit.Bar]:
    """Bars for whatever in ``found`` looks like a span."""
    pairs = [
        each for each in found if isinstance(each, list) and list(map(type, each)) == [int] * 2
    ]
    return [
        kit.Bar(
            pair[0],
            pair[1],
            kit.show_value(pair, 30),
            "plain" if right is None else kit.tone_of(pair in right),
        )
        for pair in pairs[:MOST_DRAWN]
        if all(abs(edge) <= length for edge in pair)
    ]


def merging_draw(given: reference.Spans, actual: Any, expected: reference.Spans) -> kit.Picture:
    length = max((end for _, end in given), default=0) + 1
    rows: list[kit.Row] = [
        kit.Bars("detections", span_bars(given)),
        kit.Text(
            "text", kit.letters(length), marks=[(start, end, "mark") for start, end in expected]
        ),
        kit.Ticks("", kit.numbers(0, length)),
        kit.Divider(),
        kit.Bars("blocks" if actual == expected else "expected", span_bars(expected, expected)),
    ]
    if isinstance(actual, list) and actual != expected:
        rows.append(kit.Bars("returned", span_bars(actual, expected, length + 9)))
    return kit.Picture(
        rows, f"The spans {kit.show_value(given)} merge into {kit.show_value(expected)}."
    )


WRITE = kit.WriteIt(
    id="merge-spans",
    name="merge_spans",
    parameters=("spans",),
    fixtures=[
        kit.Fixture("one inside another", ([[0, 9], [2, 5]],), [[0, 9]]),
        kit.Fixture("crossing, out of order", ([[3, 8], [1, 5]],), [[1, 8]]),
        kit.Fixture("found twice", ([[2, 4], [2, 4]],), [[2, 4]]),
        kit.Fixture("a chain", ([[0, 3], [2, 6], [5, 8]],), [[0, 8]]),
        kit.Fixture("only touching", ([[0, 3], [3, 5]],), [[0, 3], [3, 5]]),
        kit.Fixture("an empty one", ([[1, 2], [4, 4]],), [[1, 2]]),
        kit.Fixture("nothing found", ([],), []),
    ],
    oracle=reference.merging_oracle,
    domain=merging_domain,
    every=merging_every,
    bounds="up to 3 spans between positions 0 and 3, in any order",
    sample=merging_sample,
    samples=400,
    long=merging_long,
    untried="more than 261 spans, spans that end before they start, and the text itself",
    misconceptions=mistakes.WRITE,
    draw=merging_draw,
)

BREAK = kit.BreakIt(
    id="merge-spans-break",
    contract=WRITE,
    suspect=reference.by_neighbours,
    flaw="After a short span inside a long one, `previous_end` is the short span's end. The block "
    "ends later than that. So the next span inside the long one starts a new block, and the two "
    "blocks overlap.",
)


def privacy_test(merge: Callable[..., Any]) -> bool:
    cases: list[tuple[str, reference.Spans]] = [
        ("Tell dr.kimberly@example.org now", [[5, 28], [8, 16], [17, 24]]),
        ("Tell Kim Lee Street 12 now", [[9, 22], [5, 12]]),
        ("Tell 5550199 now", [[5, 12], [5, 12]]),
    ]
    for text, found in cases:
        secrets = {word for a, b in found for word in re.findall(r"\w+", text[a:b])}
        result = reference.from_the_end(text, merge(found))
        if any(secret in result for secret in secrets):
            return False
        if not (result.startswith("Tell ") and result.endswith(" now")):
            return False
    return True


FOOL = kit.FoolIt(
    id="merge-spans-fool",
    optional=True,
    contract=WRITE,
    check=privacy_test,
    gap="That test looks for whole words, so it accepts a secret with only one character hidden. "
    "Also, each of its cases has only one block, and no empty span.",
)


def redacting_domain(text: Any, detections: Any) -> None:
    kit.as_text(text)
    for each in kit.as_sequence(detections, "detections"):
        if not isinstance(each, list | tuple) or len(each) != 3:
            raise spanlib.SpanError(
                f"A detection is {kit.brief(each)}. Write it as [start, end, kind]."
            )
        start, end = kit.as_span(each[:2], len(text), "The detection")
        if start == end or not kit.as_text(each[2], "A kind"):
            raise spanlib.SpanError(
                f"The detection {kit.brief(each)} needs a character and a kind."
            )


def redacting_every() -> Iterator[tuple[str, reference.Detections]]:
    for count in range(4):
        for chosen in product(kit.spans(0, 3, empty=False), repeat=count):
            for kinds in (["A", "BB", "CCC"], ["CCC", "BB", "A"]):
                yield "aba", [[*span, kind] for span, kind in zip(chosen, kinds, strict=False)]


def redacting_sample(random: Random) -> tuple[str, reference.Detections]:
    text = kit.hard_text(random, 6, 30)
    found = random_detections(random, len(text))
    return text, [[*span, random.choice(["NAME", "EMAIL", "ID", "x"])] for span in found]


def hard(piece: str) -> Iterator[tuple[str, reference.Detections]]:
    size = len(piece)
    yield f"{piece}ab{piece}", [[size, size + 1, "ID"]]
    yield f"a{piece}bc", [[1, size + 1, "ID"], [size + 2, size + 3, "NAME"]]
    yield "[ID] ab", [[5, 6, "ID"], [6, 7, f"a{piece}"]]


def redacting_long(length: int) -> Iterator[tuple[str, reference.Detections]]:
    """One detection at either end, many blocks, a long chain, and a long kind."""
    text = kit.filler(length + 3)
    yield from ((text, [[start, start + 2, "ID"]]) for start in (0, length))
    yield text, [[n, n + 1, "ID"] for n in range(length + 1)]
    yield text, [*([n, n + 2, "ID"] for n in range(length)), [length, length + 3, "NAME"]]
    yield text, [[0, length, "ID"], [1, length + 2, "K" * length]]


def result_rows(name: str, result: Any, tone: kit.Tone) -> list[kit.Row]:
    if not (isinstance(result, list) and list(map(type, result)) == [str, list]):
        return []
    text, axis = result[0][:FURTHEST], kit.numbers(0, len(result[0][:FURTHEST]))
    bars = [
        kit.Bar(each[0], each[1], kit.show_value(each, 30), tone, axis)
        for each in result[1][:MOST_DRAWN]
        if isinstance(each, list) and list(map(type, each[:2])) == [int, int]
    ]
    return [kit.Divider(), kit.Text(name, text), kit.Ticks("", axis), kit.Bars("undo", bars)]


def redacting_draw(
    text: str, detections: reference.Detections, actual: Any, expected: list[Any]
) -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Bars("detections", [kit.Bar(*each) for each in detections[:MOST_DRAWN]]),
        kit.Text("text", text),
        kit.Ticks("", kit.numbers(0, len(text))),
        *result_rows("expected", expected, "good"),
        *(result_rows("returned", actual, "bad") if actual != expected else []),
    ]
    return kit.Picture(rows, f"{kit.quoted(text)} is redacted to {kit.quoted(expected[0])}.")


CROSSING = ("Kim Lee Road", [[0, 7, "NAME"], [4, 12, "PLACE"]])
TIED = ("abc", [[1, 3, "B"], [0, 2, "A"]])

FURTHER = kit.WriteIt(
    id="redact-and-undo",
    optional=True,
    name="redact",
    parameters=("text", "detections"),
    fixtures=[
        kit.Fixture("the longer one names it", CROSSING, ["[PLACE]", [[0, 7, "Kim Lee Road"]]]),
        kit.Fixture(
            "two blocks", reference.TWO_KINDS, ["[NAME], [AGE]", [[0, 6, "Kim"], [8, 13, "42"]]]
        ),
        kit.Fixture("equally long", TIED, ["[B]", [[0, 3, "abc"]]]),
        kit.Fixture(
            "one kind twice", reference.TWICE, ["[ID], [ID]", [[0, 4, "Al"], [6, 10, "Bo"]]]
        ),
        kit.Fixture("nothing found", ("Hello", []), ["Hello", []]),
    ],
    oracle=reference.redacting_oracle,
    domain=redacting_domain,
    every=redacting_every,
    bounds="up to 3 detections in `aba`, in any order, their kinds in two orders",
    sample=redacting_sample,
    hard=hard,
    long=redacting_long,
    untried="more than 261 detections, and a text that is edited before it is restored",
    misconceptions=mistakes.FURTHER,
    draw=redacting_draw,
)

BOUND = kit.BoundIt(
    id="merge-spans-bound",
    claims=[
        kit.Claim(
            "If no detected character leaks, then the result has no personal data.",
            False,
            "A detector can miss something. If both detectors find nothing in our message, "
            "then no detected character leaks, and the whole address is sent.",
        ),
        kit.Claim(
            "A word that no detection covers is still in the result.",
            True,
            "The blocks cover only detected characters, so every other character stays.",
        ),
        kit.Claim(
            "If one detection covers the word Kim, then Kim is nowhere in the result.",
            False,
            "A detection covers one place. With only 0 to 3 detected, `Kim is Kim` becomes "
            "`[X] is Kim`.",
        ),
        kit.Claim(
            "The same detections in another order give the same result.",
            True,
            "`merge_spans` sorts the spans first. The blocks depend only on which spans there are.",
        ),
        kit.Claim(
            "If you add a detection, the result has at least as many placeholders as before.",
            False,
            "It can join two blocks. `[0, 3]` and `[5, 8]` give two placeholders. Add `[2, 6]`, "
            "and there is only one.",
        ),
    ],
)
