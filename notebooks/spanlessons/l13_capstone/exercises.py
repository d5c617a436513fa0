"""Lesson 13: the exercises, with their inputs and their claims."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import figures, mistakes, reference


def units(page: str) -> int:
    return len(page.encode("utf-16-le")) // 2


Citation = tuple[str, int, str]  # a page, a chunk's number and a quote
PIECES = ("a", ". ", "\r\n", "ß", "🎁")
SMALL = "a text of up to 3 pieces (a letter, a sentence's end, CRLF, `ß` or `🎁`)"
WORDS = ("Mugs", "gift", "gift", "30", "days", "no", "no", "Café", "Straße", "ﬁve", "🎁", "👍🏽")
GAPS = (" ", " ", " ", "  ", "\r\n", "\n", "\t", "\xa0", "\r\n\r\n")


def as_page(data: Any) -> str:
    if not isinstance(data, bytes):
        raise spanlib.SpanError(
            f"The file is {kit.brief(data)}, not bytes. Put .encode() after a string."
        )
    try:
        return reference.read(data)
    except UnicodeDecodeError as error:
        raise spanlib.SpanError(f"The file is not UTF-8, from byte {error.start}.") from None


def as_file(page: str) -> bytes:
    try:
        return page.encode()
    except UnicodeEncodeError:
        raise spanlib.SpanError("A UTF-8 file cannot hold half of a surrogate pair.") from None


def cuts_a_letter(page: str, quote: str) -> bool:
    found = reference.copies(reference.clean(page), quote)
    return any(
        reference.clean(page[slice(*reference.trace(page, *span))]) != quote for span in found
    )


def check_citation(page: Any, number: Any, quote: Any) -> None:
    if not kit.as_text(page, "The page").strip():
        raise spanlib.SpanError("The page is blank, so there is no chunk to cite.")
    as_file(page)
    count = len(reference.split(page))
    if not 0 <= kit.as_int(number, "The chunk's number") < count:
        raise spanlib.SpanError(
            f"There is no chunk {number}. The chunks run from 0 to {count - 1}."
        )
    if not kit.as_text(quote, "The quote") or quote != reference.clean(quote).strip():
        raise spanlib.SpanError(
            f"The chatbot cannot quote {kit.brief(quote)}. A quote is cleaned, so it has small "
            "letters and single spaces. It is not empty, and has no space at either end."
        )
    if cuts_a_letter(page, quote):
        raise spanlib.SpanError(
            f"The quote {kit.brief(quote)} takes only part of a letter, such as ß."
        )


def small_citations() -> Iterator[Citation]:
    """Each small page, with each valid quote from it, cited in each of its chunks."""
    for length in (1, 2, 3):
        for page in map("".join, product(PIECES, repeat=length)):
            cleaned = reference.clean(page)
            quotes = {cleaned[start:end].strip() for start, end in kit.spans(0, len(cleaned))}
            for quote in sorted(quotes - {""}):
                if not cuts_a_letter(page, quote):
                    yield from (
                        (page, number, quote) for number in range(len(reference.split(page)))
                    )


def in_last_chunk(page: str, quote: str) -> Citation:
    return page, len(reference.split(page)) - 1, reference.clean(quote).strip()


def hard_citations(piece: str) -> Iterator[Citation]:
    yield in_last_chunk(f"{piece}q{piece}{piece} q. q{piece} x", "x")  # before the quote
    yield in_last_chunk(f"q x{piece}y q", f"x{piece}y")  # inside it
    yield in_last_chunk(f"x.{piece}y. y", "y")  # where it may end a sentence
    yield f"x.{piece}y", 0, "y"
    for other in kit.lookalikes(piece):
        yield in_last_chunk(f"x{other}y x{piece}y", f"x{piece}y")


def long_citations(length: int) -> Iterator[Citation]:
    words, gap = kit.filler(length).strip(), " " * length
    yield in_last_chunk(f"{words} 🎁🎁\r\nß  x", "x")
    yield in_last_chunk(f"{words}\r\n🎁🎁 x", f"{words} 🎁🎁")
    yield in_last_chunk(f"{words}1 {words}2", f"{words}2")
    yield in_last_chunk(f"1{words} 2{words}", f"2{words}")
    yield in_last_chunk(f"x {words} x", "x")
    yield in_last_chunk(f"{gap}x.{gap}y{gap}x", "x")
    yield in_last_chunk("🎁\r\n" * length + "x", "x")
    yield in_last_chunk("x. " * length + "x.", "x")


def random_page(random: Random) -> str:
    """A few sentences, of which some are repeated."""
    words = [*WORDS, *(f"x{kit.hard_text(random, 1, 3, 'xy')}" for _ in range(4))]

    def spaced(parts: list[str]) -> str:
        return "".join(part + random.choice(GAPS) for part in parts)

    stock = [spaced(random.choices(words, k=random.randint(1, 4))).strip() + "." for _ in range(3)]
    return random.choice(("", "", "\r\n ")) + spaced(random.choices(stock, k=random.randint(2, 5)))


def random_quote(random: Random, chunk: str) -> str:
    """Some words of the chunk. Now and then the model gets one of them wrong."""
    words = chunk.removesuffix(".").split() or ["."]
    quote = " ".join(words[slice(*random.choice(kit.spans(0, len(words), empty=False)))])
    return quote.replace("30", "90").replace("gift", "gifts") if random.random() < 0.2 else quote


def random_citation(random: Random) -> Citation:
    page = random_page(random)
    chunks = reference.split(reference.clean(page))
    number = random.randrange(len(chunks))
    quote = random_quote(random, chunks[number])
    return random_citation(random) if cuts_a_letter(page, quote) else (page, number, quote)


def page_rows(
    page: str, actual: Any, expected: reference.Pair | None, whose: str = "returned"
) -> list[kit.Row]:
    axis = kit.unit_axis(page, "utf16")
    return [
        kit.Text("original", page),
        kit.Ticks("UTF-16", axis, strong=expected or ()),
        kit.Bars("marked", kit.result_bars(actual, expected, axis, whose)),
    ]


Case = tuple[str, int, str, reference.Pair | None]


def domain(page: Any, number: Any, quote: Any, span: Any) -> None:
    check_citation(page, number, quote)
    if page.startswith("\ufeff"):
        raise spanlib.SpanError(
            "The page starts with U+FEFF. The browser has dropped the file's BOM."
        )
    if span is not None and kit.as_span(span, units(page)).start == span[1]:
        raise spanlib.SpanError("The span is empty. A viewer that marks nothing returns None.")


def results(page: str, number: int, quote: str) -> Iterator[Case]:
    """A refusal, and each span within the page that the pipeline gives with at most one bug."""
    seen: list[reference.Pair | None] = [None]
    if quote in reference.split(reference.clean(page))[number]:
        for bugs in [(), *zip(reference.STAGES)]:
            span = reference.run(page.encode(), number, quote, bugs).sent
            if span and span not in seen and span[1] <= units(page):
                seen.append(span)
    return ((page, number, quote, span) for span in seen)


def hard(piece: str) -> Iterator[Case]:
    for page, number, quote in hard_citations(piece):
        if not page.startswith("\ufeff"):
            right = reference.run(page.encode(), number, quote).sent
            yield page, number, quote, right
            if right:
                yield page, number, quote, None
    for other in kit.lookalikes(piece):  # the mark is on words that are only like the quote
        yield *in_last_chunk(f"x{other}y x{piece}y", f"x{piece}y"), [0, units(f"x{other}y")]
    yield *in_last_chunk(f"x{piece}", "x"), [0, units(f"x{piece}")]  # it takes in too much
    late = units(f"x{piece * 3} ")  # read as code points, these offsets reach the next sentence
    yield f"x{piece * 3} q. y", len(reference.split(f"x{piece * 3} q")) - 1, "q", [late, late + 1]
    yield *in_last_chunk(f"x.{piece}y. x.{piece}y", "y"), [units(piece) + 2, units(piece) + 3]


def long(length: int) -> Iterator[Case]:
    for page, number, quote in long_citations(length):
        yield from results(page, number, quote)
        if right := reference.run(page.encode(), number, quote).sent:
            start, end = right
            for span in ([start, end - 1], [start + 1, end], [start - 3, end - 3]):
                yield page, number, quote, span


def judging_sample(random: Random) -> Case:
    """A pipeline's result, or now and then one with an edge moved by a unit."""
    page, number, quote, span = random.choice(list(results(*random_citation(random))))
    if span and random.random() < 0.3:
        start, end = span
        span = random.choice(([max(start - 1, 0), end], [start, min(end + 1, units(page))]))
    return page, number, quote, span


def judging_draw(
    page: str, number: int, quote: str, span: reference.Pair | None, _actual: Any, _right: Any
) -> kit.Picture:
    right = reference.run(page.encode(), number, quote).sent
    alt = f"For {quote!r} in chunk {number} of {page!r}, the right result is {right}, given {span}."
    return kit.Picture(page_rows(page, span, right, "viewer"), alt)


CHECK = kit.WriteIt(
    id="pipeline-check",
    name="is_right",
    optional=True,
    parameters=("page", "number", "quote", "span"),
    fixtures=[
        kit.Fixture("right: after CRLF and an emoji", ("Hi.\r\n🎁 Mugs", 1, "mugs", [8, 12]), True),
        kit.Fixture("right: the second match", ("No. No.", 1, "no", [4, 6]), True),
        kit.Fixture("right: refuses a misquote", ("30 days", 0, "90 days", None), True),
        kit.Fixture("right: refuses to guess", ("No, no", 0, "no", None), True),
        kit.Fixture("the bug in read", ("Hi.\r\nMugs", 1, "mugs", [4, 8]), False),
        kit.Fixture("the bug in place", ("No. No.", 1, "no", [0, 2]), False),
        kit.Fixture("the bug in find", ("No, no", 0, "no", [0, 2]), False),
        kit.Fixture("the bug in trace", ("Big  mugs", 0, "mugs", [4, 8]), False),
        kit.Fixture("the bug in send", ("🎁 Mugs", 0, "mugs", [2, 6]), False),
        kit.Fixture("the later match", ("No. No.", 0, "no", [4, 6]), False),
        kit.Fixture("a viewer that marks nothing", ("Mugs", 0, "mugs", None), False),
    ],
    oracle=reference.oracle,
    domain=domain,
    every=lambda: (case for citation in small_citations() for case in results(*citation)),
    bounds=f"{SMALL}, a quote from it, and `None` or a span from a viewer with at most one bug",
    sample=judging_sample,
    samples=200,
    hard=hard,
    long=long,
    untried="a span that runs off the page. A test also cannot show that your check is independent",
    misconceptions=mistakes.CHECK,
    draw=judging_draw,
)


def ruled(label: str, text: str) -> list[kit.Row]:
    return [kit.Text(label, text), kit.Ticks("", kit.numbers(0, len(text)))]


def read_hard(piece: str) -> Iterator[tuple[bytes]]:
    for bom in (b"", reference.BOM):
        yield (bom + f"{piece}a{piece}b{piece}".encode(),)


def draw_read(data: bytes, actual: Any, expected: str) -> kit.Picture:
    rows = ruled("page", expected)
    if isinstance(actual, str) and actual != expected:
        rows.append(kit.Text("yours", actual[:200]))
    return kit.Picture(rows, f"A browser reads {data!r} as {expected!r}.")


READ = kit.WriteIt(
    id="pipeline-read",
    name="read_page",
    optional=True,
    parameters=("data",),
    fixtures=[
        kit.Fixture("empty file", (b"",), ""),
        kit.Fixture("a lone CR", (b"\r",), "\r"),
        kit.Fixture("only a BOM", (reference.BOM,), ""),
        kit.Fixture("LF", (b"a\nb",), "a\nb"),
        kit.Fixture("CRLF", (b"a\r\nb",), "a\r\nb"),
        kit.Fixture("an accent", ("Café".encode(),), "Café"),
    ],
    oracle=reference.read,
    domain=as_page,
    every=lambda: (
        (bom + text.encode(),) for text in kit.strings("aé\r\n", 4) for bom in (b"", reference.BOM)
    ),
    bounds="up to 4 characters out of `a`, `é`, CR and LF, with or without a BOM",
    sample=lambda random: (random.choice((b"", reference.BOM)) + random_page(random).encode(),),
    samples=100,
    hard=read_hard,
    long=lambda length: ((page.encode(),) for page, _, _ in long_citations(length)),
    untried="files that are not UTF-8",
    misconceptions=mistakes.READ,
    draw=draw_read,
)


def place_domain(cleaned: Any, chunks: Any) -> None:
    if kit.as_text(cleaned) != reference.clean(cleaned) or not cleaned.strip():
        raise spanlib.SpanError("The text must be cleaned, and not blank.")
    as_file(cleaned)
    if list(kit.as_sequence(chunks, "chunks")) != reference.split(cleaned):
        raise spanlib.SpanError("The chunks must be those that split gives.")


def draw_place(cleaned: str, chunks: list[str], actual: Any, expected: list[int]) -> kit.Picture:
    given = actual if isinstance(actual, list) else []
    bars = [kit.Bar(at, at + len(chunks[n]), f"chunk {n}", "good") for n, at in enumerate(expected)]
    bars += [
        kit.Bar(at, at + len(chunks[n]), f"your {n}", "bad")
        for n, (at, right) in enumerate(zip(given, expected, strict=False))
        if type(at) is int and at != right and abs(at) < 200
    ]
    alt = f"The chunks of {cleaned!r} start at {expected}."
    return kit.Picture([*ruled("cleaned", cleaned), kit.Bars("chunks", bars)], alt)


def place_hard(piece: str) -> Iterator[tuple[str, list[str]]]:
    yield reference.chunked(reference.clean(f"{piece}x{piece}. {piece}x{piece}. y"))
    for other in kit.lookalikes(piece):
        yield reference.chunked(reference.clean(f"x{other}y. x{piece}y. x{other}y."))


def place_long(length: int) -> Iterator[tuple[str, list[str]]]:
    words = kit.filler(length).strip()
    yield reference.chunked("no. " * length + "ok. no.")
    yield reference.chunked(f"{words} {words}. {words}. ok. {words}.")


PLACE = kit.WriteIt(
    id="pipeline-place",
    name="place_chunks",
    optional=True,
    parameters=("cleaned", "chunks"),
    fixtures=[
        kit.Fixture("all different", reference.chunked("hi. bye."), [0, 4]),
        kit.Fixture("a repeated sentence", reference.chunked("no. ok. no."), [0, 4, 8]),
        kit.Fixture("twice in a row", reference.chunked("no. no."), [0, 4]),
        kit.Fixture("the end of another", reference.chunked("not free. free."), [0, 10]),
        kit.Fixture("a space in front", reference.chunked(" hi. bye."), [1, 5]),
    ],
    oracle=reference.place,
    domain=place_domain,
    every=lambda: (
        reference.chunked(t) for t in kit.strings("a. ", 6) if t.strip() and t == reference.clean(t)
    ),
    bounds="a cleaned text of up to 6 characters out of `a`, `.` and the space",
    sample=lambda random: reference.chunked(reference.clean(random_page(random))),
    samples=100,
    hard=place_hard,
    long=place_long,
    rebuild=lambda cleaned, _chunks: reference.chunked(reference.clean(cleaned)),
    untried="chunks that overlap, and a splitter that drops or rewrites words",
    misconceptions=mistakes.PLACE,
    draw=draw_place,
)


def find_domain(chunk: Any, quote: Any) -> None:
    as_file(kit.as_text(chunk, "The chunk"))
    if not kit.as_text(quote, "The quote"):
        raise spanlib.SpanError("The quote is empty.")
    if quote != " ".join(quote.split()) or chunk != re.sub(r"\s+", " ", chunk):
        raise spanlib.SpanError(
            "White space must be single spaces, with none at an end of the quote."
        )


def find_sample(random: Random) -> tuple[str, str]:
    chunk = reference.clean(random_page(random)).replace(".", "")
    chunk = " ".join(chunk.split())
    return chunk, random_quote(random, " ".join(chunk.split()[-4:]))


def find_hard(piece: str) -> Iterator[tuple[str, str]]:
    quote = f"x{piece}y"
    yield f"{piece}q{piece} x", "x"
    yield f"q {quote}", quote
    yield f"q x{piece}", f"x{piece}"
    for other in kit.lookalikes(piece):
        yield f"x{other}y", quote
        yield f"x{other}y {quote}", quote


def find_long(length: int) -> Iterator[tuple[str, str]]:
    words = kit.filler(length).strip()
    yield f"{words} x", "x"
    yield f"x {words} x", "x"
    yield f"{words}1 {words}2", f"{words}2"
    yield f"1{words} 2{words}", f"2{words}"
    yield f"{words}1", f"{words}2"


def draw_find(chunk: str, quote: str, actual: Any, expected: reference.Pair | None) -> kit.Picture:
    found = reference.copies(chunk, quote)
    bars = kit.Bars("matches", [kit.Bar(start, end, tone="mark") for start, end in found])
    rows = [*ruled("chunk", chunk), bars, kit.Bars("result", kit.result_bars(actual, expected))]
    return kit.Picture(rows, f"In {chunk!r}, the matches of {quote!r} are {found}.")


FIND = kit.WriteIt(
    id="pipeline-find",
    name="find_quote",
    optional=True,
    parameters=("chunk", "quote"),
    fixtures=[
        kit.Fixture("once", ("in 30 days", "30 days"), [3, 10]),
        kit.Fixture("not there", ("in 30 days", "free"), None),
        kit.Fixture("nearly there", ("back within 30 days", "within 90 days"), None),
        kit.Fixture("twice", ("no box, no refund", "no"), None),
        kit.Fixture("twice, overlapping", ("no no no", "no no"), None),
    ],
    oracle=reference.find,
    domain=find_domain,
    every=lambda: (
        (chunk, quote) for chunk in kit.strings("ab", 4) for quote in kit.strings("ab", 2) if quote
    ),
    bounds="a chunk of up to 4 letters and a quote of 1 or 2, out of `a` and `b`",
    sample=find_sample,
    samples=100,
    hard=find_hard,
    long=find_long,
    untried="an empty quote, and a quote that comes with context",
    misconceptions=mistakes.FIND,
    draw=draw_find,
)


def trace_domain(text: Any, start: Any, end: Any) -> None:
    as_file(kit.as_text(text))
    if kit.as_span([start, end], len(reference.clean(text))).start == end:
        raise spanlib.SpanError("The span is empty.")


def trace_inputs() -> Iterator[tuple[str, int, int]]:
    for text in kit.strings("aß\n ", 3):
        yield from (
            (text, start, end)
            for start, end in kit.spans(0, len(reference.clean(text)), empty=False)
        )


def trace_sample(random: Random) -> tuple[str, int, int]:
    text = random_page(random)
    start, last = kit.random_span(random, 0, len(reference.clean(text)) - 1)
    return text, start, last + 1


def trace_hard(piece: str) -> Iterator[tuple[str, int, int]]:
    text = f"{piece}x{piece}{piece} y{piece}z"
    length = len(reference.clean(text))
    yield from (
        (text, start, end) for start, end in [(0, 1), (1, length - 1), (length - 1, length)]
    )
    yield f"x{piece}y", 0, 2  # it may end inside the piece


def at_the_end(text: str, length: int) -> Iterator[tuple[str, int, int]]:
    yield text, 1, length
    yield text, length - 1, length


def trace_long(length: int) -> Iterator[tuple[str, int, int]]:
    for page, _, _ in long_citations(length):
        yield from at_the_end(page, len(reference.clean(page)))


def draw_trace(
    text: str, start: int, end: int, actual: Any, expected: reference.Pair
) -> kit.Picture:
    rows = [
        *ruled("cleaned", reference.clean(text)),
        kit.Bars("given", [kit.Bar(start, end, tone="mark")]),
    ]
    rows += [
        kit.Divider(),
        *ruled("text", text),
        kit.Bars("result", kit.result_bars(actual, expected)),
    ]
    return kit.Picture(rows, f"Cleaned, {start} to {end} came from {expected} of {text!r}.")


TRACE = kit.WriteIt(
    id="pipeline-trace",
    name="trace_back",
    optional=True,
    parameters=("text", "start", "end"),
    fixtures=[
        kit.Fixture("only the case changes", ("Big Mug", 4, 7), [4, 7]),
        kit.Fixture("after two spaces", ("Big  mug", 4, 7), [5, 8]),
        kit.Fixture("after an ß", ("Groß mug", 6, 9), [5, 8]),
        kit.Fixture("across a line end", ("Big\r\nmug", 0, 7), [0, 8]),
        kit.Fixture("half of an ß", ("Groß", 0, 4), [0, 4]),
    ],
    oracle=reference.trace,
    domain=trace_domain,
    every=trace_inputs,
    bounds="up to 3 characters out of `a`, `ß`, LF and the space",
    sample=trace_sample,
    samples=100,
    hard=trace_hard,
    long=trace_long,
    untried="empty spans, and any other way of cleaning",
    misconceptions=mistakes.TRACE,
    draw=draw_trace,
)


def send_domain(text: Any, start: Any, end: Any) -> None:
    as_file(kit.as_text(text))
    kit.as_span([start, end], len(text))


def send_sample(random: Random) -> tuple[Any, ...]:
    text = random_page(random)
    return text, *kit.random_span(random, 0, len(text))


def send_hard(piece: str) -> Iterator[tuple[str, int, int]]:
    for page, _, _ in hard_citations(piece):
        yield page, len(page) - 1, len(page)
    yield f"{piece}x", 0, len(piece)
    yield f"{piece}🎁", 0, len(piece) + 1


def send_long(length: int) -> Iterator[tuple[str, int, int]]:
    for page, _, _ in long_citations(length):
        yield from at_the_end(page, len(page))


SEND = kit.WriteIt(
    id="pipeline-send",
    name="to_browser",
    optional=True,
    parameters=("text", "start", "end"),
    fixtures=[
        kit.Fixture("plain letters", ("a mug", 2, 5), [2, 5]),
        kit.Fixture("after an accent", ("é mug", 2, 5), [2, 5]),
        kit.Fixture("after an emoji", ("🎁 mug", 2, 5), [3, 6]),
        kit.Fixture("around an emoji", ("a 🎁 set", 0, 7), [0, 8]),
    ],
    oracle=reference.send,
    domain=send_domain,
    every=lambda: (
        (text, *span) for text in kit.strings("aé🎁", 3) for span in kit.spans(0, len(text))
    ),
    bounds="up to 3 characters out of `a`, `é` and `🎁`",
    sample=send_sample,
    samples=100,
    hard=send_hard,
    long=send_long,
    untried="a text that holds half of a surrogate pair",
    misconceptions=mistakes.SEND,
    draw=lambda text, start, end, actual, expected: kit.Picture(
        [
            kit.Ticks("Python", kit.numbers(0, len(text)), (start, end)),
            *page_rows(text, actual, expected),
        ],
        f"In {text!r}, Python's {start} to {end} is {expected} in UTF-16.",
    ),
)

REPAIRS = [READ, FIND, PLACE, TRACE, SEND]

LONGEST = 2000  # bytes, in the break-it: the colleague's search takes quadratic time


def as_files(citations: Iterable[Citation]) -> Iterator[tuple[bytes, int, str]]:
    for page, number, quote in citations:
        # A page can start with U+FEFF only if its file has a BOM before that.
        yield page.encode("utf-8-sig" if page.startswith("\ufeff") else "utf-8"), number, quote


def whole_sample(random: Random) -> tuple[bytes, int, str]:
    page, number, quote = random_citation(random)
    return page.encode(random.choice(("utf-8", "utf-8", "utf-8-sig"))), number, quote


def whole_draw(
    data: bytes, number: int, quote: str, actual: Any, expected: reference.Pair | None
) -> kit.Picture:
    page = reference.read(data)
    rows = page_rows(page, actual, expected)
    if expected:
        bars = kit.result_bars(actual, expected, kit.numbers(0, units(page)))
        rows = [*figures.stages(page, number, quote), kit.Bars("result", bars)]
    cited = f"{kit.quoted(quote)} in chunk {number} of {kit.quoted(page)}"
    return kit.Picture(rows, f"For {cited}, the right result is {expected}.")


def citation_in_words(data: bytes, number: int, quote: str) -> str:
    file = kit.show_value(data.decode())
    return f"the file {file}, chunk {number} and the quote {kit.show_value(quote)}"


WHOLE = kit.WriteIt(
    id="pipeline",
    name="my_cite",
    parameters=("data", "number", "quote"),
    fixtures=[
        kit.Fixture("the demo", (b"Hi. Mugs", 1, "mugs"), [4, 8]),
        kit.Fixture("a misquote", (b"Back within 30 days", 0, "within 90 days"), None),
        *reference.SHOWN_BY.values(),
    ],
    oracle=reference.with_bugs(),
    domain=lambda data, number, quote: check_citation(as_page(data), number, quote),
    every=lambda: as_files(small_citations()),
    bounds=f"{SMALL} and a quote from it",
    sample=whole_sample,
    samples=150,
    hard=lambda piece: as_files(hard_citations(piece)),
    long=lambda length: as_files(long_citations(length)),
    untried="more than 261 sentences, other encodings, overlapping chunks, a file edited after it "
    "was cited, and a real browser",
    misconceptions=mistakes.WHOLE,
    draw=whole_draw,
    in_words=citation_in_words,
)


def rewritten(data: bytes, number: int, quote: str) -> reference.Pair | None:
    page, start, end = reference.read(data), 0, 0
    for sentence in reference.split(page)[: number + 1]:
        start = page.index(sentence, end)
        end = start + len(sentence)
    found = [at for at in range(start, end) if reference.clean(page[at:end]).startswith(quote)]
    if len(found) != 1:
        return None
    first = len(page[: found[0]].encode("utf-16-le")) // 2
    return [first, first + len(quote)]


def short_domain(data: Any, number: Any, quote: Any) -> None:
    if isinstance(data, bytes) and len(data) > LONGEST:
        raise spanlib.SpanError(f"The file has {len(data):,} bytes. Keep it to {LONGEST:,}.")
    WHOLE.domain(data, number, quote)


def break_draw(
    data: bytes, number: int, quote: str, actual: Any, expected: reference.Pair | None
) -> kit.Picture:
    """The right span with its first and last length, and then what the shortcut marks."""
    if not expected or not actual:
        return whole_draw(data, number, quote, actual, expected)
    page = reference.read(data)

    def length(span: reference.Pair, tone: kit.Tone) -> kit.Row:
        return kit.Bars("length", [kit.Bar(span[0], span[1], str(span[1] - span[0]), tone)])

    tone = kit.tone_of(actual == expected)
    rows = [
        length(reference.run(data, number, quote).in_cleaned or expected, "mark"),
        *figures.stages(page, number, quote)[2:],
        length(expected, "mark"),
        kit.Divider(),
        figures.with_numbers("rewritten", figures.in_units(page), actual, tone),
        length(actual, tone),
    ]
    return kit.Picture(rows, f"The browser needs {expected}, and rewritten gives {actual}.")


BREAK = kit.BreakIt(
    id="pipeline-break",
    contract=replace(WHOLE, domain=short_domain, draw=break_draw),
    suspect=rewritten,
    flaw="`len(quote)` is the length in the cleaned text. In the browser, your quote has another "
    "length: follow the yellow band. That is why both ends must go through every stage.",
)

BOUND = kit.BoundIt(
    id="pipeline-bound",
    claims=[
        kit.Claim(
            "The tests find this bug: the viewer always searches the last chunk.",
            False,
            "All four tests cite the last chunk of their text, so no result changes.",
        ),
        kit.Claim(
            "The tests find this bug: the viewer skips convert.",
            True,
            "Without that stage, `🎁 Mugs` gives `[2, 6]`, and the test expects `[3, 7]`.",
        ),
        kit.Claim(
            "The tests find this bug: the viewer uses the colleague's shortcut.",
            False,
            "That viewer passes all four tests. The quotes are `no` and `mugs`, and they have the "
            "same length in every version of the text.",
        ),
        kit.Claim(
            "The tests find this bug: the viewer always marks the first match in the text.",
            True,
            "For `No. No.`, that viewer gives `[0, 2]`, and the test expects `[4, 6]`.",
        ),
        kit.Claim(
            "The tests find this bug: the viewer forgets that cleaning turns `ß` into `ss`.",
            False,
            "None of the four tests has an `ß`. So that viewer passes them all, but it is wrong "
            "for `Straße`.",
        ),
        kit.Claim(
            "The tests find this bug: the viewer skips trace.",
            True,
            "Cleaning turns `\\r\\n` into one space. So without that stage, the last test gives "
            "`[4, 8]`, and it expects `[5, 9]`.",
        ),
    ],
)
