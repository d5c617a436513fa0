"""Lesson 07: the exercises, with their inputs and their claims."""

import re
import unicodedata
from collections.abc import Iterator
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes
from .figures import bands, draw
from .reference import Notes, growth_so_far, map_oracle, oracle


def require_match(text: str, start: Any, end: Any) -> None:
    kit.as_span((start, end), len(text), "The match")
    if start == end:
        raise spanlib.SpanError(
            f"The match [{start}, {end}] is empty. Cover at least one character."
        )


def domain(source: Any, start: Any, end: Any) -> None:
    require_match(kit.as_text(source, "The source").casefold(), start, end)


def every() -> Iterator[tuple[str, int, int]]:
    for source in kit.strings("Sßİﬃ", 3):
        for start, end in kit.spans(0, len(source.casefold()), empty=False):
            yield source, start, end


def sample(random: Random) -> tuple[str, int, int]:
    source = kit.hard_text(random, 4, 16, common="aSs 5ßẞİﬁﬃΐ")
    start, end = sorted(random.sample(range(len(source.casefold()) + 1), 2))
    return source, start, end


def hard(piece: str) -> Iterator[tuple[str, int, int]]:
    source = f"{piece}{piece}ßa"
    width, length = len(piece.casefold()), len(source.casefold())
    yield from ((source, *match) for match in [(0, 1), (width, 2 * width), (length - 2, length)])


def long(length: int) -> Iterator[tuple[str, int, int]]:
    yield f"{kit.filler(length)}ßab", length + 2, length + 3  # the growth comes late
    yield f"ß{kit.filler(length)}", length, length + 1  # or long before the match
    yield f"{kit.filler(length)}ßab", 1, length + 3  # or late in a long match
    yield "ß" * length, 2 * length - 3, 2 * length - 2


WRITE = kit.WriteIt(
    id="unfold-span",
    name="unfold_span",
    parameters=("source", "start", "end"),
    fixtures=[
        kit.Fixture("nothing grows", ("Main Road", 5, 9), [5, 9]),
        kit.Fixture("before the ß", ("Straße 5", 0, 4), [0, 4]),
        kit.Fixture("after the ß", ("Straße 5", 8, 9), [7, 8]),
        kit.Fixture("around the ß", ("Straße 5", 0, 7), [0, 6]),
        kit.Fixture("ends in the middle of ss", ("Straße 5", 0, 5), [0, 5]),
        kit.Fixture("starts in the middle of ss", ("Straße 5", 5, 7), [4, 6]),
        kit.Fixture("between two that grow", ("Maß und Fuß", 5, 8), [4, 7]),
        kit.Fixture("after a dotted İ", ("İzmir", 2, 6), [1, 5]),
    ],
    oracle=oracle,
    domain=domain,
    every=every,
    bounds="a source of up to 3 characters from S, ß, İ and ﬃ",
    sample=sample,
    samples=300,
    hard=hard,
    long=long,
    untried="most of Unicode, sources of more than a few hundred characters, empty matches, and "
    "any cleaning other than case folding",
    misconceptions=mistakes.WRITE,
    draw=draw,
)

BREAK = kit.BreakIt(
    id="unfold-span-break",
    contract=WRITE,
    suspect=growth_so_far,
    flaw="`start` and `end` were measured in the copy, but they slice the source. "
    "That is the original bug again. After a ß the slice is too long. If it then "
    "includes another ß, the function subtracts too much.",
)

BOUND = kit.BoundIt(
    id="unfold-span-bound",
    claims=[
        kit.Claim(
            "In every test, the result had the same length as the match.",
            False,
            "The match `ss` has two characters. If it came from ß, the result has only one.",
        ),
        kit.Claim(
            "It is right for every character in Unicode.",
            False,
            "Code with its own table of only the tested letters would pass too, and fail on "
            "the next letter. To know, you must read the code or try every character.",
        ),
        kit.Claim(
            "When a test's match had only half of a folded ß, the result had the whole ß.",
            True,
            "This follows from the predicate: the result covers all the source characters of "
            "the match.",
        ),
        kit.Claim(
            "It also works if the script removes extra spaces from the copy.",
            False,
            "Only case folding was tried. If `a  b` becomes `a b`, the b moves to the left, and "
            "origins that were made by folding do not show that.",
        ),
    ],
)

FORMS = ("NFD", "NFC", "NFKC")
LONGEST = 1_000  # characters, since every start of the text is normalised afresh


def lengths(text: str, form: Any) -> list[int]:
    """Where each position of the text lies, once what comes before it is normalised."""
    return [len(unicodedata.normalize(form, text[:n])) for n in range(len(text) + 1)]


def form_domain(text: Any, form: Any) -> None:
    kit.check_choice(form, FORMS, "form")
    if len(kit.as_text(text, "The text")) > LONGEST:
        raise spanlib.SpanError(f"The check is slow, so keep the text to {LONGEST:,} characters.")


def nothing_moves(text: str, form: Any) -> bool:
    return len(unicodedata.normalize(form, text)) == len(text)


def form_draw(text: str, form: Any, _actual: Any, expected: bool) -> kit.Picture:
    cleaned = unicodedata.normalize(form, text)
    moved = [n for n, now in enumerate(lengths(text, form)) if n != now]
    rows: list[kit.Row] = [
        kit.Ticks("", kit.numbers(0, len(text)), strong=moved),
        kit.Text("source", text),
        bands(spanlib.normalize(text, form.lower())),
        kit.Text(form, cleaned),
    ]
    said = "Nothing moves" if expected else f"Position {moved[0]} is the first to move"
    return kit.Picture(rows, f"{form} makes {kit.quoted(cleaned)} of {kit.quoted(text)}. {said}.")


FORM_BREAK = kit.BreakIt(
    id="normal-form-break",
    optional=True,
    contract=kit.WriteIt(
        id="normal-form",
        name="nothing_moves",
        parameters=("text", "form"),
        fixtures=[
            kit.Fixture("already joined", ("café", "NFC"), True),
            kit.Fixture("an accent splits off", ("café", "NFD"), False),
            kit.Fixture("a separate accent joins", ("cafe\u0301", "NFC"), False),
            kit.Fixture("a ligature is spelled out", ("ﬁne", "NFKC"), False),
        ],
        oracle=lambda text, form: lengths(text, form) == list(range(len(text) + 1)),
        domain=form_domain,
        every=lambda: ((text, form) for text in kit.strings("eé\u0301ﬁ", 3) for form in FORMS),
        bounds="up to 3 characters from e, é, a separate accent and ﬁ",
        sample=lambda random: (kit.hard_text(random, 4, 12), random.choice(FORMS)),
        untried="most of Unicode",
        draw=form_draw,
    ),
    suspect=nothing_moves,
    flaw="One form can make one part of a text longer, and another part shorter. Then the "
    "two lengths are equal, but everything between the two changes has moved.",
)


def map_domain(source: Any) -> None:
    if any(map(kit.is_mark, re.findall(r"(?:^|\s)(\S)", kit.as_text(source, "The source")))):
        raise spanlib.SpanError("A mark must follow a character that is not white space.")
    whole = re.sub(r"\s+", " ", unicodedata.normalize("NFC", source))
    if "".join([note[0] for note in map_oracle(source)]) != whole:
        raise spanlib.SpanError(
            "NFC joins two pieces of this source, as it does with Korean letters."
        )


def map_sample(random: Random) -> tuple[str]:
    common = [*"a \t\n", "e\u0301", "q\u0301", "o\u0302\u0301", "a\u0301\u0323"]
    while not FURTHER.allows([source := kit.hard_text(random, 3, 10, common)]):
        pass
    return (source,)


def map_long(length: int) -> Iterator[tuple[str]]:
    yield (f"{kit.filler(length)}  e\u0301",)
    yield (f"a{' ' * length}b",)
    yield ("a" + "\u0301" * length,)


def map_draw(source: str, _actual: Any, expected: Notes) -> kit.Picture:
    copy = "".join(char for char, _, _ in expected)
    made: dict[tuple[int, int], list[int]] = {}
    for n, (_, start, end) in enumerate(expected):
        made.setdefault((start, end), []).append(n)
    links = [kit.Link(piece, (found[0], found[-1] + 1)) for piece, found in made.items()]
    rows: list[kit.Row] = [
        kit.Ticks("", kit.numbers(0, len(source))),
        kit.Text("source", source),
        kit.Links(links),
        kit.Text("copy", copy),
        kit.token_boxes("span", [f"{start}, {end}" for _, start, end in expected]),
    ]
    return kit.Picture(rows, f"{kit.quoted(source)} cleans to {kit.quoted(copy)}.")


FURTHER: kit.WriteIt = kit.WriteIt(
    id="clean-with-map",
    optional=True,
    name="clean_with_map",
    parameters=("source",),
    fixtures=[
        kit.Fixture("nothing changes", ("ok",), [["o", 0, 1], ["k", 1, 2]]),
        kit.Fixture(
            "two white-space characters", ("a \tb",), [["a", 0, 1], [" ", 1, 3], ["b", 3, 4]]
        ),
        kit.Fixture("a line break at the end", ("a\n",), [["a", 0, 1], [" ", 1, 2]]),
        kit.Fixture("an accent joins", ("e\u0301s",), [["é", 0, 2], ["s", 2, 3]]),
        kit.Fixture("an accent stays separate", ("q\u0301",), [["q", 0, 2], ["\u0301", 0, 2]]),
    ],
    oracle=map_oracle,
    domain=map_domain,
    every=lambda: filter(FURTHER.allows, zip(kit.strings("eq\u0301 \n", 4))),
    bounds="up to 4 characters from e, q, an accent, a space and LF",
    sample=map_sample,
    hard=lambda piece: [(f"{piece}a{piece}{piece}",), (f"e\u0301 {piece} b",)],
    long=map_long,
    untried="most of Unicode, a mark with no letter before it, and letters that NFC joins",
    misconceptions=mistakes.FURTHER,
    draw=map_draw,
)
