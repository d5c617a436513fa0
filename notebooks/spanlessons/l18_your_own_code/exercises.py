"""Lesson 18: the exercises, with their inputs and their claims."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any, TypeAlias

import spanlib
from spanlib.course import kit

from . import mistakes
from .figures import excerpt_rows, ticket_rows
from .reference import PREFIX, STAND_IN, VERSIONS, Excerpt, email, oracle, quoted_oracle

Case: TypeAlias = tuple[str, int, int, Excerpt]


def domain(text: str, start: int, end: int, excerpt: Excerpt) -> None:
    kit.as_span([start, end], len(kit.as_text(text)))
    if not kit.is_sequence(excerpt) or [type(piece) for piece in excerpt] != [str] * 3:
        raise spanlib.SpanError("An excerpt is three strings: [before, marked, after].")


def every() -> Iterator[Case]:
    excerpts = [list(pieces) for pieces in product(["", "a", "b"], repeat=3)]
    for text in kit.strings("ab", 3):
        for (start, end), excerpt in product(kit.spans(0, len(text)), excerpts):
            yield text, start, end, excerpt


def sample(random: Random) -> Case:
    text = kit.hard_text(random, 4, 14)
    start, end = kit.random_span(random, 0, len(text))
    if random.random() < 0.3:
        return text, start, end, email(text, start, end, *random.choices(VERSIONS, k=2))
    first, last = random.randint(0, start), random.randint(end, len(text))
    excerpt = [text[first:start], text[start:end], text[end:last]]
    if random.random() < 0.6:
        which = random.randrange(3)
        piece = excerpt[which]
        excerpt[which] = random.choice([piece[1:], piece[:-1], *kit.lookalikes(piece)])
    return text, start, end, excerpt


def around(right: Excerpt, which: int, piece: str) -> Case:
    """The text that ``right`` spells, with an excerpt that has ``piece`` in one place."""
    excerpt = [piece if index == which else each for index, each in enumerate(right)]
    return "".join(right), len(right[0]), len(right[0] + right[1]), excerpt


def hard(piece: str) -> Iterator[Case]:
    right = [f"a{piece}", f"{piece}b{piece}", f"{piece}c"]
    yield around(right, 0, right[0])
    for which, each in enumerate(right):
        yield from (around(right, which, other) for other in kit.lookalikes(each))


def long(length: int) -> Iterator[Case]:
    words = kit.filler(length)
    right = [f"1{words}", f"{words}2", f"{words}3"]
    yield around(right, 0, right[0])
    for which, other in enumerate([f"x{words}", f"{words}x", f"{words}x"]):
        yield around(right, which, other)


def draw(
    text: str, start: int, end: int, excerpt: Excerpt, _actual: Any, expected: Any
) -> kit.Picture:
    rows = [*ticket_rows(text, start, end), *excerpt_rows(text, start, end, excerpt)]
    verdict = "right" if expected else "wrong"
    return kit.Picture(
        rows, f"The excerpt {excerpt!r} is {verdict} for {start} to {end} of {kit.quoted(text)}."
    )


WRITE = kit.WriteIt(
    id="excerpt-lands",
    name="lands",
    parameters=("text", "start", "end", "excerpt"),
    fixtures=[
        kit.Fixture("right", ("pay the fee", 4, 7, ["y ", "the", " f"]), True),
        kit.Fixture("one too far", ("pay the fee", 4, 7, [" t", "he ", "fe"]), False),
        kit.Fixture("the other copy", ("no, no", 4, 6, ["", "no", ", no"]), False),
        kit.Fixture("changed context", ("Pay the fee", 4, 7, ["pay ", "the", ""]), False),
        kit.Fixture("no context", ("pay the fee", 8, 11, ["", "fee", ""]), True),
        kit.Fixture("empty selection", ("pay", 1, 1, ["p", "", "ay"]), True),
    ],
    oracle=oracle,
    domain=domain,
    every=every,
    bounds="a text of up to 3 letters from `ab`, and at most one letter in each piece",
    sample=sample,
    hard=hard,
    long=long,
    untried="a selection that does not fit its text, and texts of over a thousand characters",
    misconceptions=mistakes.WRITE,
    draw=draw,
)


def by_search(text: str, start: int, end: int, excerpt: Excerpt) -> bool:
    before, marked, after = excerpt
    if text[start:end] != marked:
        return False
    found = text.find(before + marked + after)
    return found != -1 and found == start - len(before)


def search_draw(
    text: str, start: int, end: int, excerpt: Excerpt, actual: Any, expected: Any
) -> kit.Picture:
    """Where the search stopped, if that is why it rejected a correct excerpt."""
    if actual == expected:
        return draw(text, start, end, excerpt, actual, expected)
    whole = "".join(excerpt)
    found = text.find(whole)
    rows: list[kit.Row] = [
        kit.Text("selected", text, marks=[(start, end, "mark")]),
        kit.Ticks("", kit.numbers(0, len(text)), strong=(start, end)),
        kit.Divider(),
        kit.Text("found", text, marks=[(found, found + len(whole), "bad")]),
        kit.Ticks("", {found: found}),
    ]
    return kit.Picture(rows, f"The selection starts at {start}, but `find` stops at {found}.")


BREAK = kit.BreakIt(
    id="excerpt-lands-break",
    contract=replace(WRITE, draw=search_draw),
    suspect=by_search,
    flaw="Your excerpt is also earlier in the ticket, and `find` stops there. So `by_search` "
    "reports a bug that does not exist. `lands` does not search: it looks only at the selection "
    "and its context.",
    nudge=lambda text, start, end, excerpt: (
        "Your excerpt is correct, and `find` finds it. When does `find` give another place?"
        if WRITE.oracle(text, start, end, excerpt)
        else f"You need a correct excerpt. Your numbers select {kit.quoted(text[start:end])}."
    ),
)

BOUND = kit.BoundIt(
    id="excerpt-lands-bound",
    claims=[
        kit.Claim(
            "In the tested e-mails, no context was missing.",
            False,
            "`lands` accepts an empty context. It passes an e-mail that shows only “refund”.",
        ),
        kit.Claim(
            "In the tested e-mails, the selected characters were marked.",
            True,
            "`lands` compares `marked` with `text[start:end]`, and it passed for every selection.",
        ),
        kit.Claim(
            "When a person selects words with the mouse, the program gets the correct numbers.",
            False,
            "The test chose the numbers itself, and never used a mouse. If the code that reads "
            "the selection adds 1 to each number, this test still passes.",
        ),
        kit.Claim(
            "If someone replaces the repair with `quick_fix`, this test will fail.",
            True,
            "Every run tries the same texts, and `quick_fix` has already failed on them.",
        ),
        kit.Claim(
            "Tickets that are much longer than the tested ones will work too.",
            False,
            "The longest text had 1,173 characters. A program that loses everything after "
            "10,000 characters passes this test too.",
        ),
    ],
)


def quoted_domain(text: str, start: int, end: int) -> None:
    kit.as_span([start, end], len(kit.as_text(text)))
    if start == end or STAND_IN in text:
        raise spanlib.SpanError(
            "The span must not be empty, and the text must be whole characters."
        )


def quoted_sample(random: Random) -> tuple[str, int, int]:
    text = kit.hard_text(random, 3, 14, common=["a", "b", " ", "\n", "\r\n", ">"])
    start, last = kit.random_span(random, 0, len(text) - 1)
    return text, start, last + 1


def quoted_hard(piece: str) -> Iterator[tuple[str, int, int]]:
    for text in (f"a{piece}b", f"{piece}\nb", f"a\n{piece}"):
        yield from ((text, len(text) - 1, len(text)), (text, 0, len(text) - 1))


def quoted_long(length: int) -> Iterator[tuple[str, int, int]]:
    for text in ("a\n" * length + "\nb", kit.filler(length) + "\rb", " " * length + "a\nb"):
        yield from ((text, len(text) - 1, len(text)), (text, 0, len(text)))


def quoted_draw(text: str, start: int, end: int, actual: Any, expected: list[int]) -> kit.Picture:
    indented = textwrap.indent(text, PREFIX)
    rows: list[kit.Row] = [
        kit.Text("text", text, marks=[(start, end, "mark")]),
        kit.Ticks("position", kit.numbers(0, len(text)), strong=(start, end)),
        kit.Divider(),
        kit.Text("quoted", indented),
        kit.Ticks("position", kit.numbers(0, len(indented)), strong=expected),
        kit.Bars("span", kit.result_bars(actual, expected)),
    ]
    return kit.Picture(
        rows, f"Once quoted, {start} to {end} of {kit.quoted(text)} is at {expected}."
    )


FURTHER = kit.WriteIt(
    id="quoted-span",
    name="quoted_span",
    optional=True,
    parameters=("text", "start", "end"),
    fixtures=[
        kit.Fixture("first line", ("Hi\nthe fee", 0, 2), [2, 4]),
        kit.Fixture("second line", ("Hi\nthe fee", 3, 6), [7, 10]),
        kit.Fixture("across a line break", ("Hi\nthe fee", 1, 6), [3, 10]),
    ],
    oracle=quoted_oracle,
    domain=quoted_domain,
    every=lambda: (
        (text, start, end)
        for text in kit.strings("a \n\r", 4)
        for start, end in kit.spans(0, len(text), empty=False)
    ),
    bounds="up to 4 letters, spaces, line feeds and carriage returns",
    sample=quoted_sample,
    hard=quoted_hard,
    long=quoted_long,
    untried="an empty span, and any other prefix",
    misconceptions=mistakes.FURTHER,
    draw=quoted_draw,
)
