import io
import re

import spanlib


def clean(text):
    return re.sub(r"\s+", " ", text.casefold())


def split(text):
    return re.split(r"(?<=\.)\s+", text.strip())


def js_slice(page, start, end):
    return page.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le", "replace")


def opened(**options):
    return lambda data: io.TextIOWrapper(io.BytesIO(data), **options).read()


def from_the_last_end(cleaned, chunks):
    starts, end = [], 0
    for chunk in chunks:
        starts.append(cleaned.index(chunk, end))
        end = starts[-1] + len(chunk)
    return starts


def one_space_apart(cleaned, chunks):
    lead = len(cleaned) - len(cleaned.lstrip())
    return [lead + sum(len(chunk) + 1 for chunk in chunks[:n]) for n in range(len(chunks))]


def from_both_ends(chunk, quote):
    start = chunk.find(quote)
    return (start, start + len(quote)) if 0 <= start == chunk.rfind(quote) else None


def by_lookahead(chunk, quote):
    found = [match.span(1) for match in re.finditer(f"(?=({re.escape(quote)}))", chunk)]
    return found[0] if len(found) == 1 else None


def by_prefixes(text, start, end):
    lengths = [len(clean(text[:at])) for at in range(len(text) + 1)]
    last = min(length for length in lengths if length >= end)
    return [sum(length <= edge for length in lengths) - 1 for edge in (start, last)]


def by_two_maps(text, start, end):
    folded = spanlib.normalize(text, "casefold")
    return folded.to_source(*spanlib.normalize(folded.text, "whitespace").to_source(start, end))


def by_encoding(text, start, end):
    return [len(text[:edge].encode("utf-16-le")) // 2 for edge in (start, end)]


def by_converting(text, start, end):
    offsets = spanlib.Offsets(text)
    return offsets.convert(start, "codepoint", "utf16"), offsets.convert(end, "codepoint", "utf16")


def viewer(find=from_both_ends, place=from_the_last_end, trace=by_two_maps, send=by_encoding):
    def cite(data, number, quote):
        page = data.decode("utf-8-sig")
        chunks = split(clean(page))
        zero, found = place(clean(page), chunks)[number], find(chunks[number], quote)
        return found and send(page, *trace(page, zero + found[0], zero + found[1]))

    return cite


def by_counting_full_stops(page, number, quote, span):
    wanted = from_both_ends(split(clean(page))[number], quote) is not None
    if span is None:
        return not wanted
    stops = len(re.findall(r"\.\s", js_slice(page, 0, span[0])))
    return wanted and stops == number and clean(js_slice(page, *span)) == quote


def by_a_second_viewer(page, number, quote, span):
    return viewer()(page.encode(), number, quote) == span


def only_reslices(page, number, quote, span):
    return span is None or clean(js_slice(page, *span)) == quote


def forgets_the_sentence(page, number, quote, span):
    if from_both_ends(split(clean(page))[number], quote) is None:
        return span is None
    return span is not None and only_reslices(page, number, quote, span)


def tears_in_code_points(page, number, quote, span):
    in_sentence = span is None or len(split(page[: span[1]])) == number + 1
    return in_sentence and forgets_the_sentence(page, number, quote, span)


def first_copy(chunk, quote):
    return [chunk.index(quote), chunk.index(quote) + len(quote)] if quote in chunk else None


def only_emoji_are_wide(text, start, end):
    return [at + len(re.findall("[\U0001f000-\U0001faff]", text[:at])) for at in (start, end)]


def assembled(*, place=True, trace=True, send=True, end=True, count=False):
    """The viewer as a learner joins it from the lesson's calls, with something left out."""

    def my_cite(data, number, quote):
        page = data.decode("utf-8-sig")
        cleaned = spanlib.normalize(page, "casefold", "whitespace")
        chunks = re.split(r"(?<=\.)\s+", cleaned.text.strip())
        chunk = chunks[number]
        if chunk.count(quote) != 1 if count else not from_both_ends(chunk, quote):
            return None
        start = chunk.find(quote)
        if place:
            start += spanlib.locate_chunks(cleaned.text, chunks)[number].span.start
        span = [start, start + len(quote)]
        if trace:
            span = cleaned.to_source(*span)
        if send:
            span = by_encoding(page, *span)
        return list(span) if end else [span[0], span[0] + len(quote)]

    return my_cite


RIGHT = {
    "pipeline-read": [
        opened(encoding="utf-8-sig", newline=""),
        lambda data: str(data.removeprefix(b"\xef\xbb\xbf"), "utf-8"),
    ],
    "pipeline-place": [from_the_last_end, one_space_apart],
    "pipeline-find": [from_both_ends, by_lookahead],
    "pipeline-trace": [by_prefixes, by_two_maps],
    "pipeline-send": [by_encoding, by_converting],
    "pipeline-check": [by_counting_full_stops, by_a_second_viewer],
    "pipeline": [viewer(), viewer(by_lookahead, one_space_apart, by_prefixes, by_converting)],
    "pipeline-break": [("A 🎁 set".encode(), 0, "a 🎁"), ("Hi. Große mugs".encode(), 1, "grosse")],
}
WRONG = {
    "pipeline-read": [
        (opened(encoding="utf-8-sig"), "read in text mode", (b"\r",)),
        (lambda data: data.decode("utf-8"), "one BOM too many", (b"\xef\xbb\xbf",)),
        (
            lambda data: data.replace(b"\xef\xbb\xbf", b"").decode(),
            "dropped more than the BOM",
            ("\ufeff\ufeff".encode(),),
        ),
    ],
    "pipeline-place": [
        (
            lambda text, chunks: [*map(text.index, chunks)],
            "took the first copy",
            (". .", [".", "."]),
        ),
    ],
    "pipeline-find": [
        (first_copy, "guessed between copies", ("aa", "a")),
        (lambda c, q: spanlib.anchor(c, q).span, "marked a misquote", ("aba", "aa")),
        (lambda c, q: from_both_ends(c.lower(), q.lower()), "fails on upper case", ("xAy", "xay")),
    ],
    "pipeline-trace": [
        (lambda _, a, b: (a, b), "never left the cleaned text", ("ß", 0, 2)),
        (
            lambda text, *span: spanlib.normalize(text, "casefold").to_source(*span),
            "undid another cleaning",
            ("\n\n", 0, 1),
        ),
    ],
    "pipeline-send": [
        (lambda _, a, b: (a, b), "sent code points", ("🎁", 0, 1)),
        (lambda t, a, b: [len(t[:n].encode()) for n in (a, b)], "sent bytes", ("é", 0, 1)),
        (only_emoji_are_wide, "fails on a two-unit character", ("𠮷", 0, 1)),
    ],
    "pipeline-check": [
        (lambda page, number, quote, span: False, "always says no", ("aa", 0, "a", None)),
        (only_reslices, "a re-slice and no more", ("a", 0, "a", None)),
        (forgets_the_sentence, "any chunk will do", (". . ", 1, ".", [0, 1])),
        (tears_in_code_points, "fails on a two-unit character", ("🎁🎁🎁 q. y", 0, "q", [7, 8])),
    ],
    "pipeline": [
        (viewer(find=first_copy), "find is still broken", (b"aa", 0, "a")),
        (assembled(place=False), "forgot the chunk's start", (b"a. a", 1, "a")),
        (assembled(end=False), "kept the quote's length", ("🎁".encode(), 0, "🎁")),
        (assembled(count=True), "count skips overlaps", (b"aaa", 0, "aa")),
        (
            assembled(trace=False, send=False),
            "trace and convert are both missing",
            ("🎁".encode(), 0, "🎁"),
        ),
    ],
}
OUTSIDE = {
    "pipeline-break": [
        (("Mugs", 0, "mugs"), ".encode()"),
        ((b"\xff", 0, "a"), "not UTF-8"),
        ((b" ", 0, "a"), "blank"),
        ((b"Mugs", 1, "mugs"), "no chunk 1"),
        ((b"Mugs", 0, "Mugs"), "cleaned"),
        (("Maß".encode(), 0, "mas"), "part of a letter"),
        ((b"a" * 9999, 0, "a"), "Keep it to"),
    ],
}
