"""Lesson 13: the wrong answers that the checker can explain, under each exercise's name."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import spanlib
from spanlib.course import kit

from . import reference


def lax(*, skips: str) -> Callable[..., bool]:
    """A check that does all of its job but one part."""

    def is_right(page: str, number: int, quote: str, span: reference.Pair | None) -> bool:
        chunk = reference.split(reference.clean(page))[number]
        once = (
            chunk.count(quote) if skips == "overlaps" else len(reference.copies(chunk, quote))
        ) == 1
        if span is None:
            return skips == "refusals" or not once
        cut = (lambda text, a, b: text[a:b]) if skips == "units" else reference.browser_slice
        torn = cut(page, 0, span[0] if skips == "first word" else span[1])
        in_chunk = skips == "chunk" or len(reference.split(torn)) == number + 1
        return (
            (once or skips == "copies") and in_chunk and reference.clean(cut(page, *span)) == quote
        )

    return is_right


def reslicing(refusal: bool) -> Callable[..., bool]:
    return lambda page, _, quote, span: (
        reference.clean(reference.browser_slice(page, *span)) == quote if span else refusal
    )


CHECK = [
    kit.Misconception(
        "always says no",
        "That rejects every bug, but it rejects the right viewer too.",
        "Which result would your check accept?",
        [lambda *_: False],
        ("Mugs", 0, "mugs", [0, 4]),
    ),
    kit.Misconception(
        "always says yes",
        "Nothing can fail this check, so a pass tells you nothing.",
        "Which result would your check reject?",
        [lambda *_: True],
        ("Big mugs", 0, "mugs", [0, 4]),
    ),
    kit.Misconception(
        "a re-slice and no more",
        "The bugs in `place` and `find` mark the right words in the wrong place, so both "
        "re-slice. And `None` is right for some citations and wrong for others.",
        "Your check never uses `number`. What could go wrong without it?",
        [reslicing(True), reslicing(False)],
        ("No. No, no", 1, "no", [0, 2]),
    ),
    kit.Misconception(
        "any chunk will do",
        "The bug in `place` gets through: the words are right, but they are in another chunk.",
        "How many sentences have begun by the end of the highlight?",
        [lax(skips="chunk")],
        ("No. No.", 1, "no", [0, 2]),
    ),
    kit.Misconception(
        "let a guess through",
        "The bug in `find` gets through. With two matches in the chunk, only `None` is right.",
        "What should the viewer mark when the quote is there twice?",
        [lax(skips="copies")],
        ("No, no", 0, "no", [0, 2]),
    ),
    kit.Misconception(
        "counted copies without overlaps",
        "`str.count` sees one `no no` in `no no no`. There are two, so only `None` is right.",
        "At how many positions of the chunk could this quote start?",
        [lax(skips="overlaps")],
        ("No no no", 0, "no no", None),
    ),
    kit.Misconception(
        "trusted every refusal",
        "A viewer that always returns `None` would pass this check.",
        "When is it wrong to mark nothing?",
        [lax(skips="refusals")],
        ("Mugs", 0, "mugs", None),
    ),
    kit.Misconception(
        "shared the pipeline's bug",
        "The check slices in code points, as a viewer without `convert` does. So it accepts "
        "that bug, and "
        "rejects the repair.",
        "Who does the slicing that the customer sees?",
        [lax(skips="units")],
        ("🎁 Mugs", 0, "mugs", [2, 6]),
    ),
    kit.Misconception(
        "counted sentences up to the start",
        "When the quote opens its sentence, none of that sentence comes before the highlight. "
        "Count up to the highlight's end.",
        "How many sentences does `split` find before this span?",
        [lax(skips="first word")],
        ("Hi. Mugs", 1, "mugs", [4, 8]),
    ),
]


READ = [
    kit.Misconception(
        "read in text mode",
        "Text mode turns CRLF and CR into LF. The browser keeps them, so its copy is longer "
        "by one for each Windows line end.",
        "How many characters does the browser have between two lines of this file?",
        [reference.translating_read, lambda data: reference.read(data).replace("\r\n", "\n")],
        (b"a\r\nb",),
    ),
    kit.Misconception(
        "one BOM too many",
        "The browser drops a byte order mark at the start. Keep it, and every offset is one "
        "too high.",
        "What is the first character of your text? What is the browser's?",
        [bytes.decode],
        (reference.BOM + b"Hi",),
    ),
    kit.Misconception(
        "dropped more than the BOM",
        "Only the file's first character can be a BOM. The browser keeps any other U+FEFF, "
        "and counts it.",
        "Two files that each begin with a BOM are joined. What is on the page?",
        [
            lambda data: data.decode().replace("\ufeff", ""),
            lambda data: data.decode().strip("\ufeff"),
            lambda data: data.decode().lstrip("\ufeff"),
        ],
        (reference.BOM + reference.BOM + b"Hi",),
    ),
]


def searching(resume: Callable[[int], int]) -> Callable[[str, list[str]], list[int]]:
    """An answer that looks for each chunk from ``resume(the last start)``."""

    def place(cleaned: str, chunks: list[str]) -> list[int]:
        starts: list[int] = []
        for chunk in chunks:
            starts.append(cleaned.find(chunk, resume(starts[-1]) if starts else 0))
        return starts

    return place


def adding(gap: int) -> Callable[[str, list[str]], list[int]]:
    return lambda _, chunks: [0, *accumulate(len(chunk) + gap for chunk in chunks[:-1])]


PLACE = [
    kit.Misconception(
        "took the first copy",
        "A search from the top puts a repeated sentence where its first match is. The words "
        "there are right, so a check of the words does not notice.",
        "Two chunks have the same text. What could tell them apart?",
        [reference.place_from_the_top],
        reference.chunked("no. ok. no."),
    ),
    kit.Misconception(
        "searched the last chunk again",
        "The search resumes inside the previous chunk, and can match there. These chunks "
        "never overlap.",
        "What is the earliest place at which the next sentence could begin?",
        [searching(lambda start: start), searching(lambda start: start + 1)],
        reference.chunked("free. ok. not free. free."),
    ),
    kit.Misconception(
        "lost the trimmed spaces",
        "The splitter drops white space, between the chunks and before the first. Adding up "
        "lengths misses some of it.",
        "Join the chunks together again. Is that the whole text?",
        [adding(0), adding(1)],
        reference.chunked(" hi. bye."),
    ),
]


def as_a_pattern(chunk: str, quote: str) -> reference.Pair | None:
    starts = [match.start() for match in re.finditer(f"(?={quote})", chunk)]
    return [starts[0], starts[0] + len(quote)] if len(starts) == 1 else None


FIND = [
    kit.Misconception(
        "guessed between copies",
        "The quote is in the chunk more than once, and nothing says which match the chatbot "
        "meant. Return `None`.",
        "How do you know that the chatbot meant the first one?",
        [reference.find_the_first],
        ("no box, no refund", "no"),
    ),
    kit.Misconception(
        "count skips overlaps",
        "`str.count` resumes after each match, so it sees one `aa` in `aaa`. There are two.",
        "At how many positions could this quote start?",
        [lambda c, q: reference.find_the_first(c, q) if c.count(q) == 1 else None],
        ("no no no", "no no"),
    ),
    kit.Misconception(
        "took the quote for a pattern",
        "In a regular expression, a full stop or a bracket does not stand for itself. Pass "
        "the quote through `re.escape`.",
        "What does the pattern `3.5` match, besides that number?",
        [as_a_pattern],
        ("385 or 3.5", "3.5"),
    ),
    kit.Misconception(
        "marked a misquote",
        "`anchor` also gives a span for a quote that is only close. A viewer that marks it "
        "supports a quote that is not on the page.",
        "What is the `status` of that result?",
        [lambda chunk, quote: spanlib.anchor(chunk, quote).span],
        ("back within 30 days", "within 90 days"),
    ),
    kit.Misconception(
        "took -1 for a place",
        "`find` gives -1 for a quote that is not there, and so does `rfind`. The two agree, "
        "but there is nothing to mark.",
        "What does your function return for a quote that the chatbot made up?",
        [
            lambda chunk, quote: (
                reference.find(chunk, quote) if quote in chunk else [-1, len(quote) - 1]
            )
        ],
        ("mugs", "free"),
    ),
]


def start_only(
    function: Callable[[str, int, int], reference.Pair],
) -> Callable[[str, int, int], reference.Pair]:
    """An answer that moves the start rightly, and keeps the old length."""

    def moved(text: str, start: int, end: int) -> reference.Pair:
        first = function(text, start, end)[0]
        return [first, first + end - start]

    return moved


def tracing(*steps: kit.CleaningStep) -> Callable[[str, int, int], reference.Pair]:
    return lambda text, start, end: list(spanlib.normalize(text, *steps).to_source(start, end))


def to_the_next_start(text: str, start: int, end: int) -> reference.Pair:
    starts = [first for first, _ in reference.origins(text)] + [len(text)]
    return [starts[start], starts[end]]


def one_past_the_last_start(text: str, start: int, end: int) -> reference.Pair:
    origins = reference.origins(text)
    return [origins[start][0], origins[end - 1][0] + 1]


TRACE = [
    kit.Misconception(
        "never left the cleaned text",
        "Cleaning changes lengths: two spaces become one, and `ß` becomes `ss`. Its offsets "
        "fit the cleaned text alone.",
        "Which of the two texts were these numbers counted in?",
        [reference.unchanged],
        ("Groß mug", 6, 9),
    ),
    kit.Misconception(
        "kept the cleaned length",
        "The start is right, but cleaning can also change the text inside the span. The end "
        "needs tracing too.",
        "Is the quote as long in the file as it is in the chunk?",
        [start_only(reference.trace)],
        ("Big  mug\r\nset", 4, 11),
    ),
    kit.Misconception(
        "undid another cleaning",
        "Use the same steps as `clean`. It turns `ß` into `ss`, which `lower()` "
        "does not do. It also turns each run of white space into one space.",
        "Is the text that you trace back from equal to `clean(text)`?",
        [tracing("casefold"), tracing("whitespace"), tracing("lower", "whitespace")],
        ("Groß\r\n\r\nmug set", 6, 9),
    ),
    kit.Misconception(
        "cleaned more than clean does",
        "It normalises as well. NFKC turns `™` into two letters and NFC joins an accent to "
        "its letter, but `clean` does neither, so the span was counted in another text.",
        "Which steps does your call name? Which does `clean` take?",
        [tracing(form, "casefold", "whitespace") for form in ("nfkc", "nfc")],
        ("Mug™ Cafe\u0301™ in 30 days", 15, 17),
    ),
    kit.Misconception(
        "ended where the next one starts",
        "Both letters of `ss` come from one `ß`. A span that stops between them still needs "
        "all of it, so take the end from the span's own last character.",
        "Which character of the text made the last one of this span?",
        [to_the_next_start],
        ("Groß", 0, 4),
    ),
    kit.Misconception(
        "ended inside a run of spaces",
        "One cleaned space stands for a whole run of white space. A span that ends with it "
        "takes in all of the run.",
        "How many characters of the text made that space?",
        [one_past_the_last_start],
        ("A  big  mug", 0, 6),
    ),
]


SEND = [
    kit.Misconception(
        "sent code points",
        "The browser slices in UTF-16 units, and most emoji take two. Each one before an "
        "offset leaves it one short.",
        "How long is this text in Python? How long in JavaScript?",
        [reference.unchanged],
        ("🎁 mug", 2, 5),
    ),
    kit.Misconception(
        "sent bytes",
        "These are UTF-8 offsets. They fit the file, but the browser slices the decoded text.",
        "How many bytes is `é`? How many UTF-16 units?",
        [lambda text, *span: spanlib.Offsets(text).convert_all(span, "codepoint", "utf8")],
        ("Café mug", 0, 4),
    ),
    kit.Misconception(
        "converted towards Python",
        "It reads the numbers as UTF-16 units and turns them into code points. They arrive "
        "as code points, and the browser needs UTF-16.",
        "After an emoji, is the browser's number higher or lower than Python's?",
        [lambda text, *span: spanlib.Offsets(text).convert_all(span, "utf16", "codepoint")],
        ("🎁 mug", 2, 5),
    ),
    kit.Misconception(
        "converted only the start",
        "An emoji inside the span makes it longer in UTF-16. Convert each end by itself.",
        "What if the quote itself has an emoji in it?",
        [start_only(reference.send)],
        ("🎁 a 🎁 set", 2, 9),
    ),
    kit.Misconception(
        "counted a byte order mark",
        '`encode("utf-16")` puts a byte order mark first, so both numbers are one too high. '
        '`"utf-16-le"` adds nothing.',
        'How long is `"".encode("utf-16")`?',
        [lambda text, *span: [edge + 1 for edge in reference.send(text, *span)]],
        ("a mug", 2, 5),
    ),
]


def cleaning_by(*steps: kit.CleaningStep) -> Callable[[bytes, int, str], reference.Pair | None]:
    """A viewer that is right but for its cleaning, which is not the search index's."""

    def cite(data: bytes, number: int, quote: str) -> reference.Pair | None:
        cleaned = spanlib.normalize(reference.read(data), *steps)
        chunks = reference.split(cleaned.text)
        zero, found = (
            reference.place(cleaned.text, chunks)[number],
            reference.find(chunks[number], quote),
        )
        return found and reference.send(
            reference.read(data), *cleaned.to_source(zero + found[0], zero + found[1])
        )

    return cite


def slipping(slip: str) -> Callable[[bytes, int, str], reference.Pair | None]:
    """A viewer with one mistake that the old viewer does not have."""

    def cite(data: bytes, number: int, quote: str) -> reference.Pair | None:
        page = reference.read(data)
        cleaned, chunks = reference.chunked(reference.clean(page))
        found = reference.find(chunks[number], quote)
        if slip == "count" and chunks[number].count(quote) == 1:
            found = reference.find_the_first(chunks[number], quote)
        if found is None:
            return None
        zero = 0 if slip == "no start" else reference.place(cleaned, chunks)[number]
        if slip == "only the chunk's start":
            found = [0, len(quote)]
        span = reference.trace(page, zero + found[0], zero + found[1])
        if slip == "units of cleaned":
            return spanlib.Offsets(cleaned).convert_all(span, "codepoint", "utf16")
        first, last = reference.send(page, *span)
        return [first, first + len(quote) if slip == "length" else last]

    return cite


def locating_in_the_original(data: bytes, number: int, quote: str) -> reference.Pair | None:
    page = reference.read(data)
    cleaned = spanlib.normalize(page, "casefold", "whitespace")
    chunks = reference.split(cleaned.text)
    if (found := reference.find(chunks[number], quote)) is None:
        return None
    span: Any = spanlib.locate_chunks(page, chunks)[number].span  # None raises, as for a learner
    return reference.send(page, *cleaned.to_source(span.start + found[0], span.start + found[1]))


def locating_in_the_object(data: bytes, number: int, quote: str) -> reference.Pair | None:
    cleaned: Any = spanlib.normalize(reference.read(data), "casefold", "whitespace")
    chunks = reference.split(cleaned.text)
    if reference.find(chunks[number], quote):
        spanlib.locate_chunks(cleaned, chunks)  # raises, as for a learner
    return None


SYMPTOMS = {
    "read": "The highlight comes one place early for each CRLF before it.",
    "place": "A quote from a repeated sentence is marked in the first match.",
    "find": "A quote that is twice in its chunk gets marked. The result must be `None`.",
    "trace": "Your numbers still count in the cleaned text. `cleaned.to_source(start, end)` "
    "returns new numbers for the original: keep them in `start` and `end`.",
    "send": "The highlight comes one position early for each emoji before it. Convert both "
    'ends, from `"codepoint"` to `"utf16"`.',
}
EXAMPLES = {stage: fixture.args for stage, fixture in reference.SHOWN_BY.items()}
# After a CRLF alone, the bugs in read and trace give the same span.
EXAMPLES["read"] = (b"Hi.\r\nBig  mugs", 1, "mugs")
# With both an emoji and three spaces, one missing stage differs from two.
EXAMPLES["trace"] = ("🎁 big   mugs".encode(), 0, "mugs")
EXAMPLES["send"] = ("🎁 big   mugs".encode(), 0, "mugs")
# A first copy at 0 would look like a forgotten start.
EXAMPLES["place"] = (b"Hi. No. No.", 2, "no")


WHOLE = [
    kit.Misconception(
        f"{reference.NAMES[stage]} is still broken",
        SYMPTOMS[stage],
        f"Which line does the work of `{reference.NAMES[stage]}`? Is its result used?",
        [reference.with_bugs(stage)],
        EXAMPLES[stage],
    )
    for stage in reference.STAGES
] + [
    kit.Misconception(
        "trace and convert are both missing",
        "These numbers count in the cleaned text. Carry them back to the original, and then "
        "convert them to UTF-16 units.",
        "How far down the picture of step 1 does your span get?",
        [reference.with_bugs("trace", "send")],
        ("🎁  Mugs".encode(), 0, "mugs"),
    ),
    kit.Misconception(
        "forgot the chunk's start",
        "`find` counts from the start of the chunk. Add that start before you trace back.",
        "Your result is right for chunk 0. What is different about chunk 1?",
        [slipping("no start")],
        (b"Hi. Mugs", 1, "mugs"),
    ),
    kit.Misconception(
        "lost the quote's place in its chunk",
        "Your span begins where the chunk begins. Keep the `start` and `end` from stage 1, and add "
        "the chunk's start to both.",
        "Your result is right for a chunk's first word. What is different about its second?",
        [slipping("only the chunk's start")],
        (b"Big mugs", 0, "mugs"),
    ),
    kit.Misconception(
        "converted in the cleaned text",
        "After trace, your numbers count in the original. So `Offsets` needs `original`, and "
        "not `cleaned.text`.",
        "Which text were `start` and `end` counted in, at that line?",
        [slipping("units of cleaned")],
        ("Big  mug 🎁 set".encode(), 0, "🎁"),
    ),
    kit.Misconception(
        "looked for the chunks in the original",
        "The chunks were cut from the cleaned text, and the original has other letters and "
        "spaces. So `locate_chunks` needs `cleaned.text`.",
        "Is the chunk `mugs` in the text `Mugs`?",
        [locating_in_the_original],
        (b"Hi. Mugs", 1, "mugs"),
    ),
    kit.Misconception(
        "gave a tool something that is not a string",
        "`cleaned` is an object, and its string is `cleaned.text`. Give `cleaned.text` to "
        "`locate_chunks`, and `original` to `Offsets`.",
        "What is `type(cleaned)`?",
        [locating_in_the_object],
        (b"hi. mugs", 1, "mugs"),
    ),
    kit.Misconception(
        "kept the quote's length",
        "The start is right. The quote can have another length in the browser, so the end must "
        "pass through the same stages.",
        "Is the quote as long in the browser as it is in the chunk?",
        [slipping("length")],
        (b"A  big  mug", 0, "big mug"),
    ),
    kit.Misconception(
        "count skips overlaps",
        "`str.count` goes on after the end of each match, so it sees one `aa` in `aaa`. There "
        "are two. Compare `find` with `rfind`.",
        "At how many positions could this quote start?",
        [slipping("count")],
        (b"No no no", 0, "no no"),
    ),
    kit.Misconception(
        "cleaned for another index",
        "The chatbot quotes the chunks that `clean` made. Add NFKC or NFC to that cleaning, "
        "and its quotes stop matching the text that you search.",
        "Is your cleaned text equal to `clean(page)`, for a page with `™` in it?",
        [cleaning_by(form, "casefold", "whitespace") for form in ("nfkc", "nfc")],
        ("Cafe\u0301™ mugs".encode(), 0, "cafe\u0301™"),
    ),
    kit.Misconception(
        "lowered the case",
        "`clean` folds the case, which turns `ß` into `ss`. Lowering it leaves the `ß`, so "
        "the chatbot's quote is not found.",
        'What are `"ß".lower()` and `"ß".casefold()`?',
        [cleaning_by("lower", "whitespace")],
        ("Große mugs".encode(), 0, "grosse"),
    ),
    kit.Misconception(
        "one BOM too many",
        "The browser drops a byte order mark at the start of the file. Keep it, and every "
        "offset is one too high.",
        "Which encoding drops a BOM?",
        [
            lambda data, number, quote: (
                reference.run(data.decode().encode("utf-8-sig"), number, quote).sent
            )
        ],
        ("Mugs".encode("utf-8-sig"), 0, "mugs"),
    ),
]
