"""Lesson 12: the exercises, with their inputs and their claims."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes, reference

LONGEST = 5000


def row_by(producer: str, text: str, start: int, end: int) -> list[Any]:
    return [text, *reference.written(producer, text, start, end), text[start:end]]


def check_text(text: Any) -> None:
    if len(kit.as_text(text, "The text")) > LONGEST:
        raise spanlib.SpanError(f"Keep each text to {LONGEST} characters.")
    if re.search("[\ud800-\udfff]", text):
        raise spanlib.SpanError(
            "The text holds half of a surrogate pair, which UTF-8 cannot store."
        )


def domain(rows: Any) -> None:
    if not isinstance(rows, list | tuple):
        raise spanlib.SpanError(
            f"The rows are {kit.brief(rows)}. Pass a list of [text, start, end, quote]."
        )
    for row in rows:
        if not isinstance(row, list | tuple) or len(row) != 4:
            raise spanlib.SpanError(
                f"{kit.brief(row)} is not a row. Pass a list of [text, start, end, quote]."
            )
        check_text(row[0])
        for edge in row[1:3]:
            if type(edge) is not int:
                raise spanlib.SpanError(f"The offset {kit.brief(edge)} is not an integer.")
        if row[3] is not None and not kit.as_text(row[3], "The quote"):
            raise spanlib.SpanError("A quote is never empty. Write None for a span without one.")


def every() -> Iterator[tuple[reference.Rows]]:
    rows: list[list[Any]] = [["aa", 0, 1, None], ["😀a", 3, 3, None]]
    rows += [[text, *span, "a"] for text, span in product(("aa", "😀a"), kit.spans(0, 3))]
    for count in range(3):
        yield from ((list(file),) for file in product(rows, repeat=count))


def sample(random: Random) -> tuple[reference.Rows]:
    texts = [kit.hard_text(random, 3, 10) for _ in range(2)]
    producer, rows = random.choice(reference.CONVENTIONS), []
    for text in random.choices(texts, k=random.randint(1, 5)):
        start = random.randrange(len(text))
        end = min(start + random.randint(1, 3), len(text))
        stray = random.random() < 0.1
        stored = reference.written(
            random.choice(reference.CONVENTIONS) if stray else producer, text, start, end
        )
        rows.append([text, *stored, None if random.random() < 0.1 else text[start:end]])
    return (rows,)


def hard(piece: str) -> Iterator[tuple[reference.Rows]]:
    text, size = f"{piece} a{piece}b", len(piece)
    for producer in ("codepoint", "utf16", "utf8"):
        yield ([row_by(producer, text, size + 1, len(text))],)
    yield ([row_by("codepoint", text, 0, size)],)
    for other in kit.lookalikes(f"a{piece}b"):
        yield ([[text, size + 1, len(text), other]],)
        yield ([[other, 0, len(other), f"a{piece}b"]],)


def long(length: int) -> Iterator[tuple[reference.Rows]]:
    words = kit.filler(length)
    plain = [row_by("utf16", f"{words} 😀 x", at, at + 1) for at in range(length)]
    yield ([*plain, row_by("utf16", f"{words} 😀 x", length + 3, length + 4)],)
    wrong = [f"{words} 😀 x", 0, 1, "?"]
    yield from (([*plain, wrong],), ([wrong, *plain],))
    yield ([[f"{words}1", 0, length + 1, f"{words}2"]],)
    yield ([row_by("utf8", f"é{number}", 1, 2) for number in range(length)],)


def reading(convention: str, text: str, start: int, end: int) -> tuple[kit.Bar, str | None]:
    """Stored numbers as a bar on the text, and what they select if they fall between characters."""
    inclusive = convention == "inclusive-end"
    axis, end = kit.unit_axis(text, "codepoint" if inclusive else convention), end + inclusive
    first, last = axis.get(start, 0.5), axis.get(end, 0.5)
    whole = first % 1 == last % 1 == 0 and first <= last
    return kit.Bar(start, end, axis=axis), text[int(first) : int(last)] if whole else None


def reading_row(convention: str, bar: kit.Bar, selected: str | None, fits: bool | None) -> kit.Row:
    tone: kit.Tone = "plain" if fits is None else "good" if fits else "bad"
    label = kit.quoted(selected or "").replace(" ", "␣")
    if selected is None:
        inside = bar.axis and bar.start in bar.axis and bar.end in bar.axis
        label = "cuts a character" if inside else "outside the text"
        label = "backwards" if bar.start > bar.end else label
    return kit.Bars(convention, [kit.Bar(bar.start, bar.end, label, tone, bar.axis)])


def worth_drawing(actual: Any, expected: reference.Fits) -> list[str]:
    """The conventions that either result names. If the results agree, Python's way too."""
    if not isinstance(actual, list):
        return reference.CONVENTIONS
    named = [*actual, *(expected or []), *(["codepoint"] if actual == expected else [])]
    return [name for name in reference.CONVENTIONS if name in named] or reference.CONVENTIONS


def draw(rows: reference.Rows, actual: Any, expected: reference.Fits) -> kit.Picture:
    drawn: list[kit.Row] = []
    for text, start, end, quote in rows[:3]:
        wanted = "no quote" if quote is None else f"quote {kit.quoted(quote)}"
        heading = kit.no_span(f"{kit.brief(start)} to {kit.brief(end)}, {wanted}")
        letters = kit.Text("text", text) if text else kit.Bars("text", [kit.no_span("empty")])
        drawn += [kit.Divider(), kit.Bars("row", [heading]), letters]
        if quote is None:
            continue
        for name in worth_drawing(actual, expected):
            bar, selected = reading(name, text, start, end)
            drawn.append(reading_row(name, bar, selected, selected == quote))
    alt = f"Each convention's reading of {kit.brief(rows)}. "
    alt += "No row has a quote." if expected is None else f"Those that fit: {expected}."
    return kit.Picture(drawn[1:] or [kit.Bars("no rows", [])], alt)


WRITE = kit.WriteIt(
    id="fitting-conventions",
    name="fitting",
    parameters=("rows",),
    fixtures=[
        kit.Fixture("plain letters", ([reference.PLAIN],), ["codepoint", "utf16", "utf8"]),
        kit.Fixture("an emoji decides", ([reference.PLAIN, reference.BIKE],), ["utf16"]),
        kit.Fixture(
            "two spans in one text", ([["né ici", 0, 3, "né"], ["né ici", 4, 7, "ici"]],), ["utf8"]
        ),
        kit.Fixture("one letter short", ([["To Lima", 3, 6, "Lima"]],), ["inclusive-end"]),
        kit.Fixture("two tools", ([reference.BIKE, ["To Lima", 3, 6, "Lima"]],), []),
        kit.Fixture(
            "a row without a quote", ([reference.BIKE, ["To Rome", 3, 7, None]],), ["utf16"]
        ),
        kit.Fixture("nothing to check", ([],), None),
    ],
    oracle=reference.oracle,
    domain=domain,
    every=every,
    bounds="up to 2 rows, chosen from 22 very short rows",
    sample=sample,
    hard=hard,
    long=long,
    untried="more than 261 rows, negative offsets, and any convention beyond these four",
    misconceptions=mistakes.WRITE,
    draw=draw,
)


def furthest_only(rows: reference.Rows) -> reference.Fits:
    furthest = {row[0]: row for row in sorted(reference.with_quotes(rows), key=lambda row: row[2])}
    return reference.oracle(list(furthest.values()))


def two_people(before_noor: int, after_noor: int) -> reference.Rows:
    text = f"{'😍' * before_noor} Noor {'😍' * after_noor} Paris in Paris!"
    spans = [(text.index(name), text.index(name) + len(name)) for name in ("Noor", "Paris")]
    return [row_by("utf16", text, *span) for span in spans]


def hearts_in(rows: reference.Rows) -> list[int]:
    """The two numbers from which ``two_people`` makes these rows, if it does."""
    hearts = [part.count("😍") for part in rows[0][0].split("Noor")] if rows else []
    return hearts if len(hearts) == 2 and rows == two_people(*hearts) else []


def both_readings(rows: reference.Rows) -> list[kit.Row]:
    """The rows of one text, from a tool that counts UTF-16 units."""
    text, drawn = rows[0][0], []
    for name in ("utf16", "codepoint"):
        readings = [(*reading(name, *row[:3]), row[3]) for row in rows]
        marks = [
            (int(bar.columns[0]), int(bar.columns[1]), kit.tone_of(selected == quote))
            for bar, selected, quote in readings
        ]
        drawn.append(kit.Text(name, text, marks=marks))
    shifts = [(text.index(quote), start) for _, start, _, quote in rows]
    bars = [kit.Bar(at, start, str(start - at)) for at, start in shifts if start > at]
    return [*drawn, kit.Bars("shift", bars)]


def draw_break(rows: reference.Rows, actual: Any, expected: reference.Fits) -> kit.Picture:
    if not hearts_in(rows):
        return draw(rows, actual, expected)
    return kit.Picture(both_readings(rows), f"The conventions that fit both names: {expected}.")


def break_in_words(rows: reference.Rows) -> str:
    hearts = hearts_in(rows)
    return "{} emoji before Noor, and {} after Noor".format(*hearts) if hearts else ""


def nudge(rows: reference.Rows) -> str:
    if not (hearts := hearts_in(rows)):
        return ""
    if reference.could_write("codepoint", *rows[1]):
        return "`codepoint` fits both names, so skipping Noor does no harm. Give Noor a shift."
    return (
        f"Paris has a shift of {sum(hearts)}, because all the emoji come before it. `codepoint` "
        "is wrong there, so `furthest_only` sees the mistake. Which shift was lucky?"
    )


BREAK = kit.BreakIt(
    id="fitting-conventions-break",
    contract=replace(WRITE, draw=draw_break, in_words=break_in_words),
    suspect=furthest_only,
    flaw="It tests only the last span of each text. There, `codepoint` reads another copy of the "
    "word, so it is green by luck. The span that shows the mistake is red, but it was skipped. "
    "That is why an audit tests every row.",
    nudge=nudge,
)

BOUND = kit.BoundIt(
    id="fitting-conventions-bound",
    claims=[
        kit.Claim(
            "These 10,000 rows prove that the tool does not count bytes.",
            False,
            "`utf8` fits too. A tool that counts bytes stores 3 to 7 for the name in `To Lima`, "
            "exactly as Python does.",
        ),
        kit.Claim(
            "If the tool adds a new row, `text[start:end]` will be that row's quote.",
            False,
            "The tool may count UTF-16 units. Then it stores 3 to 7 for the name in `🚲 Oslo`, and "
            "Python's slice is `slo`.",
        ),
        kit.Claim(
            "At least in this file, `text[start:end]` is the quote in every row.",
            True,
            "`codepoint` is how Python counts. It fits, and every row has a quote.",
        ),
        kit.Claim(
            "No label is on the wrong copy of its word.",
            False,
            "In `Paris in Paris`, both 0 to 5 and 9 to 14 give the quote `Paris`. If a search "
            "moved a span to the wrong `Paris`, the same three conventions still fit.",
        ),
        kit.Claim(
            'If we add the row `["🚲 Oslo", 3, 7, "Oslo"]`, only one convention fits.',
            True,
            "🚲 counts as 1, 2 or 4 in these three. So `🚲 Oslo` with 3 to 7 leaves only `utf16`.",
        ),
    ],
)


def repair_domain(rows: Any) -> None:
    domain(rows)
    if len(reference.with_quotes(rows)) < len(rows):
        raise spanlib.SpanError("For the repair, every row has a quote.")


def repair_every() -> Iterator[tuple[reference.Rows]]:
    choices = product(("😀aa", "éaa"), kit.spans(1, 4))
    rows = [[text, *span, "a"] for text, span in choices]
    for count in range(3):
        yield from ((list(file),) for file in product(rows, repeat=count))


def repair_sample(random: Random) -> tuple[reference.Rows]:
    rows = [row for _ in range(2) for row in reference.with_quotes(*sample(random))]
    return (random.sample(rows, len(rows)),)


def repair_hard(piece: str) -> Iterator[tuple[reference.Rows]]:
    """Also texts that look alike, and come from different tools."""
    yield from hard(piece)
    text = f"a{piece}b"
    others = [row_by("inclusive-end", other, 0, 1) for other in kit.lookalikes(text)]
    yield ([row_by("codepoint", text, 0, 1), *others],)


def repair_long(length: int) -> Iterator[tuple[reference.Rows]]:
    """Only one input has many rows of one text, since an answer may read them all for each."""
    words = kit.filler(length)
    yield ([reference.TIE] * length + [reference.TIE_BREAKER],)
    yield ([row_by("utf16", f"{words} 😀 x", length + 3, length + 4)],)
    yield ([[f"{words}1", 0, length + 1, f"{words}2"]],)
    yield ([row_by(name, f"{words}é{name}", length, length + 1) for name in reference.CONVENTIONS],)
    yield ([row_by(reference.CONVENTIONS[n % 4], f"😀{n}", 1, 2) for n in range(length)],)


def draw_repair(rows: reference.Rows, _actual: Any, expected: Any) -> kit.Picture:
    return kit.Picture(
        draw(rows, None, []).rows, f"{kit.brief(rows)} is repaired to {kit.brief(expected)}."
    )


REPAIR = kit.WriteIt(
    id="repair-export",
    name="repair",
    optional=True,
    parameters=("rows",),
    fixtures=[
        kit.Fixture("two tools", ([reference.BIKE, ["To Lima", 3, 6, "Lima"]],), [[2, 6], [3, 7]]),
        kit.Fixture("conventions that agree", ([reference.PLAIN],), [[3, 7]]),
        kit.Fixture("conventions that disagree", ([reference.TIE],), [None]),
        kit.Fixture(
            "another row decides",
            ([reference.TIE, reference.PLAIN, reference.TIE_BREAKER],),
            [[3, 5], [3, 7], [9, 10]],
        ),
        kit.Fixture("they disagree on one row", (reference.HALF_TIED,), [[0, 2], None]),
        kit.Fixture("an edited text", ([["Lima", 3, 7, "Lima"]],), [None]),
    ],
    oracle=reference.repaired,
    domain=repair_domain,
    every=repair_every,
    bounds='up to 2 rows, the text `"😀aa"` or `"éaa"`, offsets from 1 to 4, and the quote `"a"`',
    sample=repair_sample,
    hard=repair_hard,
    long=repair_long,
    untried="more than 261 rows, negative offsets, and rows without a quote",
    misconceptions=mistakes.REPAIR,
    draw=draw_repair,
)
