"""Lesson 11: the exercises, with their inputs and their claims."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes, reference

PARAMETERS = ("source", "quote", "prefix", "suffix")
LONGEST = 5000


def matches_domain(*texts: Any) -> None:
    for name, text in zip(PARAMETERS, texts, strict=True):
        if len(kit.as_text(text, f"The {name}")) > LONGEST:
            raise spanlib.SpanError(
                f"The check is slow, so keep the {name} to {LONGEST:,} characters."
            )


def matches_every() -> Iterator[tuple[str, ...]]:
    return product(
        kit.strings("ab", 4), kit.strings("ab", 2), kit.strings("ab", 1), kit.strings("ab", 1)
    )


def matches_sample(random: Random) -> tuple[str, ...]:
    source = kit.hard_text(random, 5, 25, common="aab")
    start = random.randrange(len(source))
    end = min(start + random.randint(1, 4), len(source))
    left, right = kit.random_span(random, 0, 3)[:: random.choice((1, -1))]
    parts = [source[start:end], source[max(start - left, 0) : start], source[end : end + right]]
    if random.random() < 0.4:  # one part is misremembered
        parts[random.randrange(3)] = "".join(random.choices(source, k=random.randint(1, 3)))
    return source, *parts


def matches_hard(piece: str) -> Iterator[tuple[str, ...]]:
    text = f"a{piece}b"
    yield f"{piece} {text} {text}", text, " ", ""
    yield chr(ord(piece[0]) ^ 1), piece[0], "", ""  # the code point beside it
    yield from ((f"a{piece}x{piece}b", "x", *context) for context in (("a", ""), ("", "b")))
    for other in kit.lookalikes(text):
        yield other, text, "", ""
        yield f"{other}x {text}x", "x", text, ""
        yield f"x{other} x{text}", "x", "", text


def matches_long(length: int) -> Iterator[tuple[str, ...]]:
    """Many matches, and two copies that only the far end of one part tells apart."""
    words = kit.filler(length)
    yield "a" * length, "a", "", ""
    yield f"{words}1 {words}2", f"{words}2", "", ""
    yield f"1{words} 2{words}", f"2{words}", "", ""
    for near, far in ((f"1{words}", f"2{words}"), (f"{words}1", f"{words}2")):
        yield f"{near}x {far}x", "x", far, ""
        yield f"x{near} x{far}", "x", "", far


def sparse_ticks(*positions: int) -> kit.Ticks:
    """Numbers only where something starts or ends, so that a whole sentence fits."""
    return kit.Ticks("", {position: position for position in sorted(positions)})


def matches_draw(
    source: str, quote: str, prefix: str, suffix: str, actual: Any, expected: reference.Spans
) -> kit.Picture:
    copies = reference.matches_oracle(source, quote, "", "")
    rows: list[kit.Row] = [
        kit.Text("source", source, marks=[(start, end, "mark") for start, end in expected]),
        sparse_ticks(0, len(source), *(edge for copy in copies for edge in copy)),
    ]
    if prefix or suffix:
        # The quote and its context, laid under each copy of the quote.
        for start, _ in copies[:4]:
            joined, at = prefix + quote + suffix, start - len(prefix)
            same = [at + i >= 0 and source.startswith(c, at + i) for i, c in enumerate(joined)]
            marks: list[tuple[int, int, kit.Tone]] = [
                (i, i + 1, "good" if agrees else "bad") for i, agrees in enumerate(same)
            ]
            rows.append(kit.Text(f"try {start}", joined, at, marks))
    bars = [kit.Bar(start, end, str([start, end]), "good") for start, end in expected]
    bars += [
        kit.Bar(start, end, "wrong context", "dropped")
        for start, end in copies
        if [start, end] not in expected
    ]
    rows.append(kit.Bars("copies" if bars else "no copies", bars))
    pairs = [pair for pair in actual if is_span(pair)] if isinstance(actual, list) else []
    if pairs and actual != expected:
        yours = [
            kit.Bar(a, b, str([a, b]), "good" if [a, b] in expected else "bad") for a, b in pairs
        ]
        rows += [kit.Divider(), kit.Bars("returned", yours[:20])]
    alt = f"In {source!r}, {quote!r} after {prefix!r} and before {suffix!r} is at {expected}."
    return kit.Picture(rows, alt)


def is_span(pair: Any) -> bool:
    return (
        isinstance(pair, list)
        and len(pair) == 2
        and all(type(edge) is int and abs(edge) <= LONGEST for edge in pair)
    )


WRITE = kit.WriteIt(
    id="quote-matches",
    name="quote_matches",
    parameters=PARAMETERS,
    fixtures=[
        kit.Fixture("one copy", (reference.SIGN, "July", "", ""), [[13, 17]]),
        kit.Fixture("two copies", (reference.SIGN, "closed", "", ""), [[5, 11], [19, 25]]),
        kit.Fixture("the prefix decides", (reference.SIGN, "closed", "July: ", ""), [[19, 25]]),
        kit.Fixture("the suffix decides", ("2 kg, 2 km", "2", "", " km"), [[6, 7]]),
        kit.Fixture("wrong context", (reference.SIGN, "closed", "June: ", ""), []),
        kit.Fixture("one digit off", ("in 30 days", "90 days", "", ""), []),
        kit.Fixture("copies that overlap", ("aaa", "aa", "", ""), [[0, 2], [1, 3]]),
        kit.Fixture("empty quote", (reference.SIGN, "", "", ""), []),
    ],
    oracle=reference.matches_oracle,
    domain=matches_domain,
    every=matches_every,
    bounds="only the letters a and b: a source of up to 4, a quote of up to 2, and up to 1 of "
    "context on each side",
    sample=matches_sample,
    samples=300,
    hard=matches_hard,
    long=matches_long,
    untried="sources of more than 600 characters, and quotes with a typo",
    misconceptions=mistakes.WRITE,
    draw=matches_draw,
)


def outwards(source: str, quote: str, prefix: str, suffix: str) -> reference.Spans:
    def agree(ours: str, theirs: str) -> bool:
        return all(a == b for a, b in zip(ours, theirs, strict=False))

    return [
        [start, end]
        for start, end in reference.every_match(source, quote, "", "")
        if agree(prefix[::-1], source[:start][::-1]) and agree(suffix, source[end:])
    ]


BREAK = kit.BreakIt(
    id="quote-matches-break",
    contract=WRITE,
    suspect=outwards,
    flaw="`agree` stops when the shorter string ends. At an edge of the source, a part of the "
    "context has nothing to be compared with, and the function accepts that part.",
)

BOUND = kit.BoundIt(
    id="quote-matches-bound",
    claims=[
        kit.Claim(
            "Adding characters to the end of the suffix never gives more spans.",
            True,
            "A place that matches the longer suffix matches the shorter one too. So more context "
            "can only remove matches.",
        ),
        kit.Claim(
            "If it returns no spans, the quote's meaning is false.",
            False,
            "`Tents: thirty days` is true to the policy, and has no match.",
        ),
        kit.Claim(
            "If it returns exactly one span, the source supports the chatbot's answer.",
            False,
            "The chatbot could answer about boots, and quote only `30 days`. That has one match "
            "in `Tents: 30 days. Boots: no.`",
        ),
        kit.Claim(
            "A quote that has a match still has at least one when you remove its context.",
            True,
            "The quote is still at the same place. Without the context, other copies may match.",
        ),
        kit.Claim(
            "It is exact, so it never finds a number inside a longer number.",
            False,
            "It compares characters, and knows nothing of numbers. It finds `0 days` in `30 days`.",
        ),
        kit.Claim(
            "For some inputs, two of its spans share a character.",
            True,
            "It returns every match. In `ha ha ha`, the quote `ha ha` is at 0 to 5 and at 3 to 8.",
        ),
    ],
)
MOST_WORDS = 110  # so that an answer may recurse once for each word


def differences_domain(passage: Any, quote: Any) -> None:
    ours, theirs = (
        kit.as_text(passage, "The passage").split(),
        kit.as_text(quote, "The quote").split(),
    )
    if max(len(ours), len(theirs)) > MOST_WORDS:
        raise spanlib.SpanError(f"Keep the passage and the quote to {MOST_WORDS} words each.")
    reference.paired(tuple(ours), tuple(theirs))


def differences_every() -> Iterator[tuple[str, ...]]:
    texts = [" ".join(words) for words in kit.strings("abc", 3)]
    return (args for args in product(texts, repeat=2) if FURTHER.allows(args))


def differences_sample(random: Random) -> tuple[str, str]:
    while True:
        passage = kit.hard_text(random, 4, 16, common=["a ", "b ", "c ", "ab ", "no  "])
        words = passage.split()
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(words))
            words[at : at + random.randint(0, 2)] = random.sample("abx", random.randint(0, 2))
        if FURTHER.allows(args := (passage, " ".join(words))):
            return args


def differences_hard(piece: str) -> Iterator[tuple[str, str]]:
    text = f"a{piece}b"
    yield f"{piece} x {text} y", f"x {text} z"
    for other in kit.lookalikes(text):
        yield f"x {text}", f"x {other}"
    yield from ((f"{char}a b{char}", "a b") for char in piece)  # an answer may strip it off a word


def differences_long(length: int) -> Iterator[tuple[str, str]]:
    words = kit.filler(5 * length).split()[: min(length, MOST_WORDS - 1)]
    text, word = " ".join(words), "x" * length
    yield f"{text} 30", f"{text} 90"
    yield f"not {text}", f"{text} now"
    yield f"{text} x", "x"
    yield "x", f"{text} x"
    yield f"{word}1", f"{word}2"
    yield " ".join(f"{word} x" for word in words[:40]), " 1 ".join(words[:40])


def difference_bars(result: reference.Differences, at: int = 0) -> list[kit.Bar]:
    return [kit.Bar(at + start, at + end, said or "left out") for start, end, said in result]


def differences_draw(
    passage: str, quote: str, actual: Any, expected: reference.Differences
) -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Text("passage", passage, marks=[(start, end, "mark") for start, end, _ in expected]),
        sparse_ticks(0, len(passage), *(edge for item in expected for edge in item[:2])),
        kit.Bars("in the quote", difference_bars(expected)),
    ]
    return kit.Picture(rows, f"{quote!r} differs from {passage!r} by {expected}.")


FURTHER = kit.WriteIt(
    id="quote-differences",
    optional=True,
    name="differences",
    parameters=("passage", "quote"),
    fixtures=[
        kit.Fixture("a changed number", ("in 30 days", "in 90 days"), [[3, 5, "90"]]),
        kit.Fixture("a word left out", ("is not free", "is free"), [[3, 6, ""]]),
        kit.Fixture("words added", ("is free", "is not always free"), [[2, 2, "not always"]]),
        kit.Fixture("a word added first", (" free", "not free"), [[0, 0, "not"]]),
        kit.Fixture("two places", ("No, in 30", "no in 9"), [[0, 3, "no"], [7, 9, "9"]]),
        kit.Fixture("only spacing", ("in\n30  days", "in 30 days"), []),
    ],
    oracle=reference.differences_oracle,
    domain=differences_domain,
    every=differences_every,
    bounds="up to 3 words on each side from a, b and c, and one longest pairing",
    sample=differences_sample,
    hard=differences_hard,
    long=differences_long,
    untried=f"more than {MOST_WORDS} words, and texts with several best ways to pair their words",
    misconceptions=mistakes.FURTHER,
    draw=differences_draw,
)
