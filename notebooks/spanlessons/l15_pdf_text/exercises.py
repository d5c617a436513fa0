"""Lesson 15: the exercises, with their inputs and their claims."""

from collections.abc import Callable, Iterator
from itertools import pairwise, product
from random import Random
from typing import Any, TypeAlias

import spanlib
from spanlib.course import kit

from . import mistakes
from .reference import IGNORED, SOFT, Cleaned, Found, hyphens_oracle, pages_oracle, two_passes

DASHES = "\u2010\u2011\u2014\u2212"  # these look like a hyphen, and the task keeps them


def hyphens_domain(source: Any) -> None:
    kit.as_text(source, "The source")


def hyphens_every() -> Iterator[tuple[str]]:
    return ((source,) for source in kit.strings(f"a-{SOFT}\n", 5))


def hyphens_sample(random: Random) -> tuple[str]:
    common = ["a", "B", "é", "1", "_", " ", "-", "\n", SOFT, "-\n", "a-\n", "-\nb", f"{SOFT}\n"]
    return (kit.hard_text(random, 2, 14, [*common, f"a{random.choice(DASHES)}\nb", "A-\nB"]),)


def hyphens_hard(piece: str) -> Iterator[tuple[str]]:
    yield (f"{piece}-\na b-\n{piece}",)
    yield (f"a{piece}\nb c-{piece}d e-{piece}\nf g-\n{piece}h{SOFT}i",)


def hyphens_long(length: int) -> Iterator[tuple[str]]:
    yield (f"{kit.filler(length)}a-\nb{SOFT}c",)
    yield ("ab-\n" * length + "c 1-\n2",)
    yield (f"a{SOFT}" * length + "b",)
    yield ("a\n" * length + "b-\nc",)


def dropped_runs(source: str, positions: list[int]) -> list[tuple[int, int]]:
    edges = pairwise([-1, *positions, len(source)])
    return [(before + 1, after) for before, after in edges if after > before + 1]


def result_rows(
    whose: str, text: str, positions: list[int], marks: kit.Marks = ()
) -> list[kit.Row]:
    """A cleaned text, with its position under each character."""
    names = {n: str(at) for n, at in enumerate(positions)}
    ticks = kit.Ticks("positions", {n: n + 0.5 for n in names}, names=names)
    return [kit.Text(whose, text, marks=marks), ticks]


def hyphens_draw(source: str, actual: Any, expected: Cleaned) -> kit.Picture:
    text, positions = expected
    gone = dropped_runs(source, positions)
    rows: list[kit.Row] = [
        kit.Text("source", source, marks=[(start, end, "dropped") for start, end in gone]),
        kit.Ticks("index", {at: at + 0.5 for at in range(len(source))}),
        kit.Divider(),
        *result_rows("expected", text, positions),
    ]
    match actual:
        case [str() as given, list() as places] if [given, places] != [text, positions]:
            if all(type(at) is int for at in places):
                extra = set(places) - set(positions)
                marks: kit.Marks = [
                    (n, n + 1, "bad") for n, at in enumerate(places[: len(given)]) if at in extra
                ]
                rows += [kit.Divider(), *result_rows("returned", given, places, marks)]
    return kit.Picture(rows, f"{source!r} is cleaned to {text!r}, from the positions {positions}.")


WRITE = kit.WriteIt(
    id="dehyphenate",
    name="dehyphenate",
    parameters=("source",),
    fixtures=[
        kit.Fixture("a broken word", ("fe-\ne",), ["fee", [0, 1, 4]]),
        kit.Fixture("two of them", ("a-\nb c-\nd",), ["ab cd", [0, 3, 4, 5, 8]]),
        kit.Fixture("a soft hyphen", (f"fe{SOFT}e",), ["fee", [0, 1, 3]]),
        kit.Fixture("one of each", (f"a{SOFT}b-\nc",), ["abc", [0, 2, 5]]),
        kit.Fixture("within a line", ("a-b\nc",), ["a-b\nc", [0, 1, 2, 3, 4]]),
        kit.Fixture("between digits", ("1-\n2",), ["1-\n2", [0, 1, 2, 3]]),
        kit.Fixture("no text", ("",), ["", []]),
    ],
    oracle=hyphens_oracle,
    domain=hyphens_domain,
    every=hyphens_every,
    bounds="up to 5 characters from a letter, a hyphen, a soft hyphen and a line feed",
    sample=hyphens_sample,
    samples=300,
    hard=hyphens_hard,
    long=hyphens_long,
    untried="more than 260 broken words, and whether the author typed a hyphen",
    misconceptions=mistakes.WRITE,
    draw=hyphens_draw,
)

BREAK = kit.BreakIt(
    id="dehyphenate-break",
    contract=WRITE,
    suspect=two_passes,
    flaw="`replace` changes the text before `remove_word_breaks` sees it. Without its soft "
    "hyphen, a word break looks like an ordinary end of a line. `replace` can also bring a "
    "letter next to a hyphen, and so make a new word break. Always look for word breaks in the "
    "unchanged source.",
    nudge=lambda *_: "There are two kinds of word break. What is left of each after `replace`?",
)

Input: TypeAlias = tuple[list[str], str]
MOST_PAGES_DRAWN = 4


def pages_domain(pages: Any, quote: Any) -> None:
    if not all(
        "\n" in kit.as_text(page, "A page") for page in kit.as_sequence(pages, "The list of pages")
    ):
        raise spanlib.SpanError("Each page starts with a header, which ends in a line feed.")
    if not IGNORED.sub("", kit.as_text(quote, "The quote")):
        raise spanlib.SpanError(
            "The quote needs a character that is neither a hyphen nor white space."
        )


def pages_every() -> Iterator[Input]:
    for count in range(3):
        for bodies in product(kit.strings("ab-", 2), repeat=count):
            yield from (([f"a\n{body}" for body in bodies], q) for q in ("a", "b", "ab", "a-a"))


def pages_sample(random: Random) -> Input:
    common = "abc -\xad\n" + random.choice(DASHES)
    bodies = [kit.hard_text(random, 0, 8, common) for _ in range(random.randint(1, 4))]
    whole = "".join(bodies)
    start, end = kit.random_span(random, 0, len(whole))
    quote = whole[start:end].replace("\n", random.choice(["", " ", "-", "\xad", *DASHES[:1]]))
    pages = [f"{random.choice(['', 'a', 'ab c'])}\n{body}" for body in bodies]
    return pages, quote if IGNORED.sub("", quote) else "a"


def pages_hard(piece: str) -> Iterator[Input]:
    quote = f"a{piece}b"
    yield [f"x{piece}b\n{piece} a{piece}", f"{piece}x\nb"], quote
    yield ["\nx ab"], quote
    yield from (([f"\n{other}"], quote) for other in kit.lookalikes(quote))
    yield [f"\n{quote}"], "ab"
    yield [f"\na𠮷b {quote}"], quote


def pages_long(length: int) -> Iterator[Input]:
    words = kit.filler(length)
    yield ["h\na"] * length + ["h\nb"], "ab"
    yield [f"{words} x\n{words} x"], "x"
    yield [f"h\n{words}1 {words}", "h\n2"], f"{words}2"
    yield [f"h\n1{words} 2{words}"], f"2{words}"
    yield ["h\na" + "-\n" * length + "b"], "ab"


def pages_draw(pages: list[str], quote: str, actual: Any, expected: Found) -> kit.Picture:
    rows: list[kit.Row] = [kit.Text("quote", quote)]
    last = max(expected[1][0] if expected else 0, MOST_PAGES_DRAWN)
    for number, page in list(enumerate(pages, start=1))[:last][-MOST_PAGES_DRAWN:]:
        axis = kit.numbers(0, len(page))
        bars = [kit.Bar(*part, "", "good", axis) for part in part_on(number, page, expected)]
        if actual != expected:
            bars += [
                kit.Bar(*part, "returned", "bad", axis) for part in part_on(number, page, actual)
            ]
        header = page.index("\n") + 1
        rows += [kit.Divider(), kit.Text(f"page {number}", page, marks=[(0, header, "dropped")])]
        rows += [kit.Ticks("", axis), *([kit.Bars("found", bars)] if bars else [])]
    return kit.Picture(rows, f"In the pages {pages}, {quote!r} is at {expected}.")


def part_on(number: int, page: str, found: Any) -> list[tuple[int, int]]:
    """What a result, of any shape, covers of one page."""
    match found:
        case [[int(head), int(start)], [int(tail), int(end)]] if head <= number <= tail:
            body = page.index("\n") + 1
            return [(start if number == head else body, end if number == tail else len(page))]
    return []


FURTHER = kit.WriteIt(
    id="find-on-pages",
    optional=True,
    name="find_on_pages",
    parameters=("pages", "quote"),
    fixtures=[
        kit.Fixture("on one page", (["p1\nthe fee"], "fee"), [[1, 7], [1, 10]]),
        kit.Fixture("across a header", (["p1\nre-", "p2\nsign"], "re-sign"), [[1, 3], [2, 7]]),
        kit.Fixture("without its hyphen", (["p1\nre-\nsign"], "resign"), [[1, 3], [1, 11]]),
        kit.Fixture("at a page's end", (["p1\nfee", "p2\ndue"], "fee "), [[1, 3], [1, 6]]),
        kit.Fixture("twice", (["p1\nx", "p2\nfee fee"], "fee"), [[2, 3], [2, 6]]),
        kit.Fixture("only in a header", (["fee\nx"], "fee"), None),
    ],
    oracle=pages_oracle,
    domain=pages_domain,
    every=pages_every,
    bounds="up to 2 pages of up to 2 characters from `a`, `b` and `-`, and one of 4 quotes",
    sample=pages_sample,
    samples=300,
    hard=pages_hard,
    long=pages_long,
    untried="footers, footnotes, columns, and a page with no header",
    misconceptions=mistakes.FURTHER,
    draw=pages_draw,
)


def positions_are_right(source: str, text: str, positions: list[int]) -> bool:
    rising = all(a < b for a, b in pairwise([-1, *positions, len(source)]))
    return rising and [source[at] for at in positions] == list(text)


def word_check(function: Callable[..., Any]) -> bool:
    for word, hyphen in product(["fee", "indemnify", "Tromsø"], "-\xad"):
        for cut in range(1, len(word)):
            source = f"the {word[:cut]}{hyphen}\n{word[cut:]} here"
            text, positions = function(source)
            if text != f"the {word} here":
                return False
            if not positions_are_right(source, text, positions):
                return False
    return True


FOOL = kit.FoolIt(
    id="dehyphenate-fool",
    optional=True,
    contract=WRITE,
    check=word_check,
    gap="Every hyphen and every line feed in that test must be removed. So the test never sees "
    "whether a cleaner keeps the ones that must stay.",
)

BOUND = kit.BoundIt(
    id="dehyphenate-bound",
    claims=[
        kit.Claim(
            "A word has at least as many characters in the source as in the cleaned text.",
            True,
            "Each character of the word has its own position, and the positions increase. The "
            "span in the source has all of those characters, and perhaps a word break as well.",
        ),
        kit.Claim(
            "The cleaned text has the same words that the author wrote.",
            False,
            "The author wrote `re-sign`, and a correct `dehyphenate` gives `resign`.",
        ),
        kit.Claim(
            "The positions are still right in another extractor's string for the same PDF.",
            False,
            "Positions count in one string. The M of `May` is at 22 in the string from pypdf, "
            "and at 20 in the string from PDFium.",
        ),
        kit.Claim(
            "If a line ends with `pages 10-` and the next begins with `20`, the hyphen stays.",
            True,
            "A word break needs a letter on each side, and these are digits.",
        ),
        kit.Claim(
            "If `positions_are_right` accepts another app's result, that app removed the word "
            "breaks.",
            False,
            "That check looks only at the positions. A function that removes nothing, and returns "
            "0, 1, 2 and so on, also gets `True`.",
        ),
    ],
)
