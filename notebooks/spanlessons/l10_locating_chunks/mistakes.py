"""Lesson 10: the wrong answers that the checker can explain, under each exercise's name."""

import re
from collections.abc import Callable

from spanlib.course import kit

from .reference import Answer, Starts, find_from, locate_oracle, next_starts_oracle


def keeping(test: Callable[[int, int, int, str], bool]) -> Answer:
    """An answer that keeps the copies for which ``test(at, start, end, gap)`` is true."""

    def answer(source: str, previous_span: list[int], chunk: str) -> list[int]:
        start, end = previous_span
        return [at for at in kit.find_all(source, chunk) if test(at, start, end, source[end:at])]

    return answer


def by_finditer(source: str, previous_span: list[int], chunk: str) -> list[int]:
    found = re.compile(re.escape(chunk)).finditer(source, previous_span[0])
    return [m.start() for m in found if not source[previous_span[1] : m.start()].strip()]


def reaching_the_end(source: str, previous_span: list[int], chunk: str) -> list[int]:
    starts = next_starts_oracle(source, previous_span, chunk)
    return [at for at in starts if at + len(chunk) >= previous_span[1]]


def with_gap(gap: Callable[[int, int, int], slice]) -> Answer:
    """An answer whose gap is the slice ``gap(previous start, previous end, at)``."""

    def answer(source: str, previous_span: list[int], chunk: str) -> list[int]:
        start, end = previous_span
        copies = kit.find_all(source, chunk)
        return [at for at in copies if at >= start and not source[gap(start, end, at)].strip()]

    return answer


WRITE = [
    kit.Misconception(
        "searched from the top",
        "It finds a match that lies before the previous chunk. That breaks rule 2.",
        "Which argument tells you where the previous chunk was?",
        [find_from(None), keeping(lambda at, start, end, gap: not gap.strip())],
        example=("go up go", [3, 5], "go"),
    ),
    kit.Misconception(
        "stopped at the first match",
        "It stops at the first match from the previous start onwards. Other matches may fit "
        "as well, and a match fits only if no words are skipped to reach it.",
        "In `ha go hahaha`, after the chunk `go haha`, where could the next `ha` be?",
        [find_from(0), lambda *args: next_starts_oracle(*args)[:1]],
        example=("ha go hahaha", [3, 10], "ha"),
    ),
    kit.Misconception(
        "searched from the previous end",
        "It looks only after the previous chunk. But an overlapping chunk starts earlier.",
        "If two chunks share a word, does the second start before or after the first ends?",
        [find_from(1), keeping(lambda at, start, end, gap: at >= end and not gap.strip())],
        example=("hahaha", [0, 4], "ha"),
    ),
    kit.Misconception(
        "skipped over words",
        "It accepts a match that comes after skipped words. A later chunk cannot start earlier, "
        "so nothing would cover those words.",
        "What lies between the previous end and this start? Which chunk will cover it?",
        [keeping(lambda at, start, end, gap: at >= start)],
        example=("go on go", [0, 0], "go"),
    ),
    kit.Misconception(
        "too strict about the gap",
        "It drops a start that has only white space before it. A gap may be of any "
        "length, and may hold anything for which `str.isspace` is true.",
        "What does a splitter do with the blank line between two paragraphs?",
        [
            keeping(lambda at, start, end, gap: start <= at <= end),
            keeping(lambda at, start, end, gap: at >= start and not gap.strip(" ")),
            keeping(lambda at, start, end, gap: start <= at <= end + 1 and not gap.strip()),
            keeping(lambda at, start, end, gap: at >= start and gap in ("", " ")),
        ],
        example=("up go go\n\ngo", [0, 8], "go"),
    ),
    kit.Misconception(
        "demanded a gap",
        "It drops a chunk that touches or overlaps the previous one. There the gap is "
        'empty, and `"".isspace()` is false.',
        "What does your test of the gap say when there is no gap?",
        [
            keeping(lambda at, start, end, gap: gap.isspace()),
            keeping(lambda at, start, end, gap: start <= at < end or gap.isspace()),
        ],
        example=("gogo", [0, 2], "go"),
    ),
    kit.Misconception(
        "rejected an equal start",
        "It leaves out the previous chunk's own start. Rule 2 says that two starts may be equal.",
        "With `[0, 0]` as the previous span, can the first chunk start at 0?",
        [keeping(lambda at, start, end, gap: at > start and not gap.strip())],
        example=("hahaha", [0, 4], "haha"),
    ),
    kit.Misconception(
        "jumped over an overlap",
        "After a match it continues from that match's end, as `re.finditer` does. The next "
        "match may start sooner.",
        "Point at each `haha` in `hahahaha`. Where does your second search begin?",
        [by_finditer],
        example=("hahahaha", [0, 6], "haha"),
    ),
    kit.Misconception(
        "rejected a chunk inside the previous one",
        "It drops a chunk that ends before the previous one does. The rules put the "
        "starts in order, and say nothing about the ends.",
        "Which of the three rules would this start break?",
        [reaching_the_end],
        example=("go go go", [0, 8], "go"),
    ),
    kit.Misconception(
        "measured the gap from the start",
        "Its gap begins at the previous start, so the gap includes the previous chunk. The gap "
        "begins at the previous end.",
        "In `go up`, after the span `[0, 2]`, which text is in your gap?",
        [with_gap(lambda start, end, at: slice(start, at))],
        example=("we go go", [0, 5], "go"),
    ),
    kit.Misconception(
        "began the gap one too late",
        "It never looks at the first character after the previous chunk. An end is already the "
        "offset after the chunk, so add nothing to it.",
        "In `go,up`, after the span `[0, 2]`, which chunk covers the comma?",
        [with_gap(lambda start, end, at: slice(end + 1, at))],
        example=("go,go up go", [0, 2], "go"),
    ),
]


def careless(slip: str) -> Callable[[str, list[str]], Starts]:
    """An answer that places one chunk after another, with the named slip."""

    def answer(source: str, chunks: list[str]) -> Starts:
        ways: list[tuple[list[int], int]] = [([], 0)]  # the starts so far, and how far they cover
        seen = []
        for chunk in chunks:
            copies, step = list(kit.find_all(source, chunk)), slip == "forces a step"
            ways = [
                ([*starts, at], max(at + len(chunk), 0 if slip == "forgets the reach" else reach))
                for starts, reach in ways
                for at in copies
                if (not starts or at >= starts[-1] + step) and not source[reach:at].strip()
            ]
            seen.append(sorted({starts[-1] for starts, _ in ways}))
        if slip == "keeps dead ends":
            return seen
        valid = [s for s, reach in ways if slip == "skips the tail" or not source[reach:].strip()]
        if slip == "wants no tail":
            valid = [starts for starts, reach in ways if reach == len(source)]
        if slip == "repeats starts":
            return [sorted(starts[n] for starts in valid) for n in range(len(chunks))]
        valid = valid[:1] if slip == "picks one" else valid
        return [sorted({starts[n] for starts in valid}) for n in range(len(chunks))]

    return answer


FURTHER = [
    kit.Misconception(
        "kept a dead end",
        "It lists a start that fits the chunks before it, but from which the later ones "
        "cannot cover the rest. Only finished placements count.",
        "If this chunk starts there, where does the next one go?",
        [
            careless("keeps dead ends"),
            lambda *args: (
                careless("keeps dead ends")(*args)
                if any(locate_oracle(*args))
                else locate_oracle(*args)
            ),
        ],
        example=("go go up", ["go", "go", "up"]),
    ),
    kit.Misconception(
        "left the tail uncovered",
        "It accepts a placement with text after its last chunk. The third rule holds up to "
        "the end of the source.",
        "Once the last chunk is placed, what do you still have to check?",
        [careless("skips the tail")],
        example=("go go go", ["go go", "go", "go go"]),
    ),
    kit.Misconception(
        "picked one placement",
        "It stops at the first valid placement, so an ambiguous chunk looks certain.",
        "How would your caller learn that there was a second?",
        [careless("picks one")],
        example=("go go", ["go", "go", "go"]),
    ),
    kit.Misconception(
        "forgot a longer chunk",
        "It measures a gap from the previous chunk's end. An earlier chunk may have covered "
        "more than that.",
        "After `we go up` and then `go`, how much of the source is covered?",
        [careless("forgets the reach")],
        example=("we go up x", ["we go up", "go", "x"]),
    ),
    kit.Misconception(
        "kept the starts apart",
        "It makes each chunk start after the one before. Two starts may be equal.",
        "Does rule 2 forbid two equal starts?",
        [careless("forces a step")],
        example=("go up", ["go", "go up"]),
    ),
    kit.Misconception(
        "gave up with one empty list",
        "With no valid placement there is still a list for each chunk, and each is empty.",
        "What should `result[0]` be, for a chunk that fits nowhere?",
        [lambda source, chunks: [starts for starts in locate_oracle(source, chunks) if starts]],
        example=("go", ["up"]),
    ),
    kit.Misconception(
        "allowed no white space at the end",
        "It keeps an attempt only if its reach is the end of the source. White space may be left "
        "after the last chunk.",
        "What comes after the reach in a source that ends with a line break?",
        [careless("wants no tail")],
        example=("go\n", ["go"]),
    ),
    kit.Misconception(
        "listed a start twice",
        "Two valid placements can give a chunk the same start. List that start once.",
        "What does `sorted(set(starts))` do?",
        [careless("repeats starts")],
        example=("go go", ["go", "go", "go"]),
    ),
]
