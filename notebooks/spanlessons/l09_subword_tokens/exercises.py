"""Lesson 09: the exercises, with their inputs and their claims."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes, reference

FURTHEST = 10_000
MOST_BARS = 200
NEAR = 80  # characters


def token_range_domain(tokens: Any, span: Any) -> None:
    spanlib.span_to_tokens(tokens, span)
    if not all(start >= 0 and end <= FURTHEST for start, end in [*tokens, span]):
        raise spanlib.SpanError(
            f"The check visits each character, so keep positions in 0 to {FURTHEST:,}."
        )


def token_range_every() -> Iterator[tuple[reference.Tokens, list[int]]]:
    for count, last in ((0, 3), (1, 3), (2, 3), (3, 2)):
        for tokens in product(kit.spans(0, last), repeat=count):
            with suppress(spanlib.SpanError):  # tokens that go backwards
                token_range_domain(tokens, [0, 0])
                yield from ((list(tokens), span) for span in kit.spans(0, last))


def token_range_sample(random: Random) -> tuple[reference.Tokens, list[int]]:
    tokens, end = [], random.randint(0, 3)
    for _ in range(random.randint(2, 6)):
        start = end + random.choice([0, 0, 1, 2])
        end = start + random.randint(1, 4)
        tokens.append([start, end])
        tokens += random.choice([[], [], [], [[end - 1, end]], [[end - 1, end]] * 2, [[end, end]]])
    if random.random() < 0.6:
        tokens = [[0, 0], *tokens, [0, 0]]
    return tokens, kit.random_span(random, 0, end + 1)


def token_range_long(length: int) -> Iterator[tuple[reference.Tokens, list[int]]]:
    """A late label, a long one, and long runs of tokens that are piled up, empty or far apart."""
    words, end = [[3 * n, 3 * n + 2] for n in range(length)], 3 * length
    yield [[0, 0], *words, [0, 0]], [end - 3, end]
    yield words, [1, end - 2]
    # Up to 1,040 tokens, which is past the 512 and 1,024 at which models cut a text short.
    yield [[n, n + 1] for n in range(4 * length)], [4 * length - 1, 4 * length]
    yield [[0, 1], *[[1, 2]] * length, [2, 3]], [1, 2]
    yield [[0, 1], *[[1, 1]] * length, [1, 2]], [0, 2]
    yield [[0, 1], [end, 2 * end]], [2 * end - 1, 2 * end]
    yield [[0, 1], [end, 2 * end]], [1, end + 1]


def token_rows(
    tokens: reference.Tokens,
    span: list[int],
    actual: Any,
    expected: reference.Range,
    text: str = "",
) -> list[kit.Row]:
    """Tokens that are rightly taken are green, extra ones red, and missed ones the label's yellow.

    In a long list, neighbours that are far from the label's edges share a bar, to keep a drag fast.
    """
    is_range = isinstance(actual, list) and [type(n) for n in actual] == [int, int]
    taken, wanted = range(*actual) if is_range else range(0), range(*expected or [0])
    few, (start, end) = len(tokens) <= MOST_BARS, span
    near = [
        n
        for n, (left, _) in enumerate(tokens)
        if few or abs(left - start) < NEAR or abs(left - end) < NEAR or n in (0, len(tokens) - 1)
    ]
    cuts = {*near, *(n + 1 for n in near), taken.start, taken.stop, wanted.start, wanted.stop}
    rows: dict[str, list[kit.Bar]] = {"tokens": [], "empty tokens": []}
    for n, stop in pairwise(sorted(cut for cut in cuts if 0 <= cut <= len(tokens))):
        left, right = tokens[n]
        if stop > n + 1:
            right = max(edge for _, edge in tokens[n:stop])
            label = f"tokens {n} to {stop - 1}: move the label here to see them"
        elif not text:
            label = f"token {n}"
        elif right - left < 3:  # no room for its characters
            label = str(n)
        else:
            label = f"{n}: {reference.covered(text, tokens[n])}".removesuffix(": ")
        tone: kit.Tone = "good" if n in taken else "plain"
        if (n in taken) != (n in wanted):
            tone = "bad" if n in taken else "mark"
            label += " (extra)" if n in taken else " (missed)"
        bar = kit.Bar(left, right, label, tone)
        rows["tokens" if left < right else "empty tokens"].append(bar)
    return [kit.Bars(title, bars) for title, bars in rows.items() if bars]


def label_rows(text: str, span: list[int], live: bool) -> list[kit.Row]:
    axis, drag = kit.numbers(0, len(text)), ("start", "end") if live else (None, None)
    return [
        kit.Text("text", text),
        kit.Ticks("offset", axis, strong=span),
        kit.Bars(
            "label", [kit.Bar(span[0], span[1], f"{span[0]} to {span[1]}", "mark", axis, drag=drag)]
        ),
        kit.Divider(),
        kit.Band(*span),
    ]


def range_row(title: str, tokens: reference.Tokens, found: Any, tone: kit.Tone) -> kit.Row:
    """A range as a bar under its tokens. Any other result is written out."""
    if isinstance(found, list) and [type(n) for n in found] == [int, int]:
        first, stop = found
        name = f"tokens[{kit.brief(first)}:{kit.brief(stop)}]"
        if held := [token for token in tokens[first:stop] if token[0] < token[1]]:
            return kit.Bars(title, [kit.Bar(held[0][0], held[-1][1], name, tone)])
        return kit.Bars(title, [kit.no_span(name, tone)])
    return kit.Bars(title, [kit.no_span(kit.brief(found), tone)])


def token_range_draw(
    tokens: reference.Tokens, span: list[int], actual: Any, expected: reference.Range
) -> kit.Picture:
    text = kit.letters(max(end for _, end in [*tokens, span]))
    known, its_tokens = reference.TWO_SPACES
    if tokens == its_tokens and len(text) == len(known):
        text = known
    rows = label_rows(text, span, live=False)
    rows += [*token_rows(tokens, span, actual, expected), kit.Divider()]
    rows.append(range_row("correct", tokens, expected, "good"))
    if actual != expected:
        rows.append(range_row("returned", tokens, actual, "bad"))
    alt = f"Tokens {tokens} and the span {span}. "
    alt += f"The token range is {expected}." if expected else "They share no character."
    return kit.Picture(rows, alt)


WRITE = kit.WriteIt(
    id="token-range",
    name="token_range",
    parameters=("tokens", "span"),
    fixtures=[
        kit.Fixture("between special tokens", ([[0, 0], [0, 2], [3, 6], [0, 0]], [3, 6]), [2, 3]),
        kit.Fixture("leading spaces", ([[0, 2], [2, 6], [6, 9]], [3, 6]), [1, 2]),
        kit.Fixture("a word in two pieces", ([[0, 3], [3, 8], [9, 12]], [0, 8]), [0, 2]),
        kit.Fixture("three tokens on one character", ([[0, 1], [0, 1], [0, 1]], [0, 1]), [0, 3]),
        kit.Fixture("ends in a gap", ([[0, 2], [4, 6]], [0, 3]), [0, 1]),
        kit.Fixture("only a gap", ([[0, 2], [3, 6]], [2, 3]), None),
        kit.Fixture("an empty token first", ([[1, 1], [2, 5]], [0, 5]), [1, 2]),
        kit.Fixture("empty span", ([[0, 4]], [2, 2]), None),
    ],
    oracle=reference.token_range_oracle,
    domain=token_range_domain,
    every=token_range_every,
    bounds="up to 2 tokens between positions 0 and 3, or 3 tokens between 0 and 2",
    sample=token_range_sample,
    samples=300,
    long=token_range_long,
    untried="more than 1,040 tokens, the tokens of two texts in one list, and real tokenizers",
    misconceptions=mistakes.WRITE,
    draw=token_range_draw,
)

BREAK = kit.BreakIt(
    id="token-range-break",
    contract=WRITE,
    suspect=reference.stop_early,
    flaw="An empty token shares no character, even in the middle of a label. `stop_early` stops "
    "there, and loses the rest of the label. With RoBERTa, `New␣␣York` would lose `York`. The "
    "correct range includes the empty token, because a slice cannot skip an item.",
    nudge=lambda *_: "Which kind of token shares nothing with the label, even inside the label?",
)

BOUND = kit.BoundIt(
    id="token-range-bound",
    claims=[
        kit.Claim(
            "The highlight is the label, with at most one space added.",
            False,
            "A token is taken whole. With GPT-2, the label `Peru` gives the highlight `Peruvian`.",
        ),
        kit.Claim(
            "The highlight covers at least all the characters of the label.",
            False,
            "BERT leaves each space in a gap. So the label `Oslo␣` gives the highlight `Oslo`.",
        ),
        kit.Claim(
            "If a colleague's function gives the same highlight, it found the same tokens.",
            False,
            "For 東京, `tokens[2:6]` and `tokens[2:7]` both give the highlight 6 to 9.",
        ),
        kit.Claim(
            "If one character of the label is in three tokens, the range has at least three "
            "tokens.",
            True,
            "All three tokens share that character with the label, so all three are in the range.",
        ),
    ],
)
NAMES = ["CITY", "CITY", "PER", "B", "O", "WORK-OF-ART", "SUB-TYPE", "ANTI-HERO", "place_name"]


def round_trip_domain(tokens: Any, labels: Any) -> None:
    token_range_domain(tokens, [0, 0])
    for label in kit.as_sequence(labels, "labels"):
        if (
            not kit.is_sequence(label)
            or len(label) != 3
            or not kit.as_text(label[2], "A label's name")
        ):
            raise spanlib.SpanError(f"{kit.brief(label)} is not [start, end, name], with a name.")
        kit.as_span(label[:2], FURTHEST, "A label")


def round_trip_every() -> Iterator[tuple[reference.Tokens, reference.Labels]]:
    for tokens, span in token_range_every():
        if span == [0, 0] and all(end <= 2 for _, end in tokens):
            yield tokens, []
            yield from ((tokens, [[*one, "A"]]) for one in kit.spans(0, 2))
            pairs = product([[0, 1], [1, 2]], repeat=2)
            yield from ((tokens, [[*one, "A"], [*other, "A"]]) for one, other in pairs)


def round_trip_sample(random: Random) -> tuple[reference.Tokens, reference.Labels]:
    tokens, _ = token_range_sample(random)
    edges = sorted(random.sample(range(max(end for _, end in tokens) + 2), 4))
    first, middle, last, whole = edges[:2], edges[1:3], edges[2:], edges[::3]
    chosen = random.choice([[first, last], [first, middle], [whole], [whole, middle]])
    random.shuffle(chosen)
    return tokens, [[*span, random.choice(NAMES)] for span in chosen]


def hard(piece: str) -> Iterator[tuple[reference.Tokens, reference.Labels]]:
    name = f"a{piece}"
    for other in [name, *kit.lookalikes(name)[:2]]:
        yield [[0, 1], [1, 2], [2, 3]], [[0, 2, name], [2, 3, other]]


def round_trip_long(length: int) -> Iterator[tuple[reference.Tokens, reference.Labels]]:
    tokens = [[3 * n, 3 * n + 2] for n in range(length)]
    each, end = [[*token, "CITY"] for token in tokens], tokens[-1][1]
    yield tokens, each
    yield tokens, [[0, end, kit.letters(length)]]
    yield tokens, [*each, [end, end + 1, "PER"]]  # the last label has no token
    yield tokens, [[end - 1, end, "PER"], [0, end, "CITY"]]  # the last token is wanted twice
    yield tokens, [each[-2], [0, end, "PER"]]  # so is one in the middle of a later label


def label_bars(trip: Any, **_fields: Any) -> list[kit.Bar]:
    return [kit.Bar(start, end, str(name)) for start, end, name in trip[1]] if trip else []


def round_trip_draw(
    tokens: reference.Tokens, labels: reference.Labels, actual: Any, expected: reference.Trip
) -> kit.Picture:
    text = kit.letters(max((item[1] for item in [*tokens, *labels]), default=0))
    tags = expected[0] if expected else [str(n) for n in range(len(tokens))]
    rows: list[kit.Row] = [
        kit.Text("text", text),
        kit.Ticks("", kit.numbers(0, len(text))),
        kit.Bars("labels", [kit.Bar(start, end, name, "mark") for start, end, name in labels]),
        kit.Bars("tokens", [kit.Bar(a, b, tag) for (a, b), tag in zip(tokens, tags, strict=True)]),
        kit.Divider(),
        kit.Bars("back" if expected else "refused", label_bars(expected)),
    ]
    result = "The tags are {}, and {} comes back.".format(*expected) if expected else "One is lost."
    return kit.Picture(rows, f"Tokens {tokens} and labels {labels}. {result}")


FURTHER = kit.WriteIt(
    id="bio-round-trip",
    optional=True,
    name="round_trip",
    parameters=("tokens", "labels"),
    fixtures=[
        kit.Fixture(
            "two tokens",
            (reference.WORDS, [[0, 9, "CITY"]]),
            [["B-CITY", "I-CITY"], [[0, 9, "CITY"]]],
        ),
        kit.Fixture(
            "part of a token", (reference.WORDS, [[5, 7, "PER"]]), [["O", "B-PER"], [[5, 9, "PER"]]]
        ),
        kit.Fixture(
            "neighbours",
            (reference.WORDS, [[5, 9, "PER"], [0, 4, "PER"]]),
            [["B-PER", "B-PER"], [[0, 4, "PER"], [5, 9, "PER"]]],
        ),
        kit.Fixture("no labels", (reference.WORDS, []), [["O", "O"], []]),
        kit.Fixture("a label in a gap", (reference.WORDS, [[4, 5, "PER"]]), None),
        kit.Fixture(
            "two labels in one token", (reference.WORDS, [[0, 2, "PER"], [2, 4, "CITY"]]), None
        ),
    ],
    oracle=reference.round_trip_oracle,
    domain=round_trip_domain,
    every=round_trip_every,
    bounds="up to 3 tokens between positions 0 and 2, and one label or two of one character",
    sample=round_trip_sample,
    hard=hard,
    long=round_trip_long,
    untried="more than 260 tokens, and tags that a model wrote, where an I may follow an O",
    misconceptions=mistakes.FURTHER,
    draw=round_trip_draw,
)
