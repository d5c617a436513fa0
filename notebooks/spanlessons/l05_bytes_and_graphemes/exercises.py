"""Lesson 05: the exercises, with their inputs and their claims."""

import re
from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import Any

from wcwidth import iter_graphemes

import spanlib
from spanlib.course import kit

from . import mistakes
from .figures import two_rulers
from .reference import FOUR_RULES, divide, edges, fit_oracle, oracle, spots_damage


def domain(text: Any, offset: Any) -> None:
    kit.as_int(offset, "offset")
    if re.search("[\ud800-\udfff]", kit.as_text(text, "text")):
        raise spanlib.SpanError("text holds half a surrogate pair, which UTF-8 cannot encode.")


def every() -> Iterator[tuple[str, int]]:
    for text in kit.strings("aé€😀", 3):
        yield from ((text, offset) for offset in range(-1, edges(text)[-1] + 2))


def sample(random: Random) -> tuple[str, int]:
    text = kit.hard_text(random, 4, 12, common="a é€")
    anywhere = random.randint(-3, edges(text)[-1] + 3)
    return text, random.choice([anywhere, random.choice(edges(text))])


def hard(piece: str) -> Iterator[tuple[str, int]]:
    text = f"{piece}a{piece}"
    yield from ((text, offset) for offset in range(1, edges(text)[-1] + 2))


def long(length: int) -> Iterator[tuple[str, int]]:
    for text in (f"{kit.filler(length)}€a", f"é{kit.filler(length)}😀", "€😀" * length):
        yield from ((text, edges(text)[-1] + step) for step in range(-4, 2))


def draw(text: str, offset: int, actual: Any, expected: int | None) -> kit.Picture:
    axis = kit.unit_axis(text, "utf8")
    if expected is not None:
        said, bars = f"is Python offset {expected}", [kit.Bar(0, expected, str(expected), "good")]
    else:
        said = "is inside a code point" if offset in axis else "is out of range"
        bars = [kit.no_span("None", "good")]
    if type(actual) is int and actual != expected:
        bars.append(kit.Bar(0, actual, f"returned {actual}", "bad", kit.unit_axis(text)))
    rows: list[kit.Row] = [
        kit.Bars("result" if len(bars) > 1 else "right result", bars),
        *two_rulers(text, offset, expected),
        kit.Bars("input", [kit.Bar(0, offset, str(offset), "mark", axis)]),
    ]
    return kit.Picture(rows, f"In {kit.quoted(text)}, byte offset {offset} {said}.")


WRITE = kit.WriteIt(
    id="from-utf8",
    name="from_utf8",
    parameters=("text", "offset"),
    fixtures=[
        kit.Fixture("plain letters", ("tea", 2), 2),
        kit.Fixture("after an accented letter", ("née", 3), 2),
        kit.Fixture("inside an accented letter", ("née", 2), None),
        kit.Fixture("after an emoji", ("a😀b", 5), 2),
        kit.Fixture("inside an emoji", ("a😀b", 3), None),
        kit.Fixture("the very end", ("5 €", 5), 3),
        kit.Fixture("past the end", ("5 €", 6), None),
        kit.Fixture("negative", ("tea", -1), None),
    ],
    oracle=oracle,
    domain=domain,
    every=every,
    bounds='up to 3 code points from `"aé€😀"` and an offset from -1 to one past the last byte',
    sample=sample,
    samples=400,
    hard=hard,
    long=long,
    untried="more than a few hundred code points, and texts that hold half a surrogate pair",
    misconceptions=mistakes.WRITE,
    draw=draw,
)

BREAK = kit.BreakIt(
    id="from-utf8-break",
    contract=WRITE,
    suspect=spots_damage,
    flaw="The replacement character is an ordinary code point, and a text can already "
    "contain it. The function cannot tell that old damage from its own bad cut, so it "
    "returns `None` for every later offset.",
)

BOUND = kit.BoundIt(
    id="from-utf8-bound",
    claims=[
        kit.Claim(
            "The offsets that it returns are never inside a grapheme.",
            False,
            "A grapheme can have several code points. In `🇪🇸🇪🇪`, byte offset 4 converts to 1, "
            "which is the middle of Spain's flag.",
        ),
        kit.Claim(
            "It is also right for offsets from a browser, which counts UTF-16 units.",
            False,
            "It reads every number as a byte offset. For a browser, 2 is the end of `éa`. The "
            "function returns 1, and gives no warning.",
        ),
        kit.Claim(
            'It returns `None` for byte offset 2 in the text `"a€😀"`.',
            True,
            "That text has three code points from the list, so it was tried at every offset. "
            "Byte offset 2 is inside the €.",
        ),
        kit.Claim(
            "No Python string can make it raise an error.",
            False,
            "The tests tried only some strings. A string can hold half of a UTF-16 pair, and "
            'then `encode()` raises an error: try `"\\ud83d".encode()`.',
        ),
    ],
)


def follows_four_rules(text: str) -> bool:
    return divide(text, FOUR_RULES) == list(iter_graphemes(text))


def fit_domain(text: Any, budget: Any) -> None:
    if kit.as_int(budget, "budget") < 0:
        raise spanlib.SpanError("A budget cannot be negative.")
    domain(text, budget)
    if not follows_four_rules(text):
        raise spanlib.SpanError(
            "Unicode needs more than the four rules to find this text's graphemes."
        )


def budgets(text: str, last: int = 0) -> Iterator[tuple[str, int]]:
    """The budgets on and just before each edge, or only the ``last`` few edges."""
    near = {max(edge - short, 0) for edge in edges(text)[-last:] for short in (0, 1)}
    return ((text, budget) for budget in sorted(near))


def fit_every() -> Iterator[tuple[str, int]]:
    for text in filter(follows_four_rules, kit.strings("e\u0301👩\u200d🇪", 3)):
        yield from ((text, budget) for budget in range(edges(text)[-1] + 2))


def fit_sample(random: Random) -> tuple[str, int]:
    common = [*"a \r\n🇪", "\r\n", "🇪🇸", "o\u0302\u0301", "👩🏽\u200d🚀", "1\ufe0f\u20e3"]
    while not follows_four_rules(text := kit.hard_text(random, 2, 8, common)):
        pass
    return text, random.choice(edges(text)) + random.randint(0, 1)


def fit_hard(piece: str) -> Iterator[tuple[str, int]]:
    yield from budgets(f"{piece}a{piece}", last=3)
    yield from budgets(f"🇪{piece}🇪🇸", last=3)  # an odd flag letter must not pair with a later one
    # A call shows only one edge, so each character gets its own: after a letter, and after itself.
    for char in piece:
        yield from ((first + char, edges(first)[-1]) for first in ("a", char))


def fit_long(length: int) -> Iterator[tuple[str, int]]:
    yield from budgets(f"{kit.filler(length)}e\u0301👍🏽", last=5)
    yield from budgets("🇪🇸" * (length // 2), last=2)
    yield from budgets("ae" + "\u0301" * length, last=2)  # one grapheme can be of any length


def fit_draw(text: str, budget: int, actual: Any, expected: str) -> kit.Picture:
    axis, cuts = kit.unit_axis(text, "utf8"), list(accumulate(map(len, iter_graphemes(text))))
    graphemes = [kit.Bar(start, end) for start, end in zip([0, *cuts], cuts, strict=False)]
    bars = [kit.Bar(0, len(expected), f"{edges(expected)[-1]} bytes", "good")]
    if isinstance(actual, str) and actual != expected and text.startswith(actual):
        bars.append(kit.Bar(0, len(actual), "returned", "bad"))
    rows: list[kit.Row] = [
        kit.Bars("budget", [kit.Bar(0, budget, f"{budget} bytes", "mark", axis)]),
        kit.Ticks("UTF-8", {edge: n for n, edge in enumerate(edges(text))}),
        kit.Text("text", text),
        kit.Bars("graphemes", graphemes),
        kit.Bars("kept", bars),
    ]
    return kit.Picture(
        rows, f"Of {kit.quoted(text)}, {kit.quoted(expected)} fits in {budget} bytes."
    )


FURTHER = kit.WriteIt(
    id="fit-bytes",
    optional=True,
    name="fit",
    parameters=("text", "budget"),
    fixtures=[
        kit.Fixture("room to spare", ("tea", 9), "tea"),
        kit.Fixture("an exact fit", ("née", 3), "né"),
        kit.Fixture("no room for the accent", ("cafe\u0301", 5), "caf"),
        kit.Fixture("no room for the skin colour", ("ok 👍🏽!", 8), "ok "),
        kit.Fixture("half an astronaut", ("a👩\u200d🚀", 9), "a"),
        kit.Fixture("half a line ending", ("a\r\nb", 2), "a"),
        kit.Fixture("a flag and a half", ("🇪🇸🇪🇪", 12), "🇪🇸"),
    ],
    oracle=fit_oracle,
    domain=fit_domain,
    every=fit_every,
    bounds="up to 3 code points from a letter, an accent, an emoji, a ZWJ and a flag letter, and "
    "a budget up to one byte more than they need",
    sample=fit_sample,
    samples=300,
    hard=fit_hard,
    long=fit_long,
    untried="graphemes that need Unicode's other rules, such as joined Hindi consonants",
    misconceptions=mistakes.FURTHER,
    draw=fit_draw,
)
