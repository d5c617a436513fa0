import re


def copies(source, chunk):
    return [match.start() for match in re.finditer(f"(?={re.escape(chunk)})", source)]


def up_to_the_next_word(source, previous_span, chunk):
    start, limit = previous_span
    while limit < len(source) and source[limit].isspace():
        limit += 1
    return tuple(at for at in copies(source, chunk) if start <= at <= limit)


def by_repeated_find(source, previous_span, chunk):
    found, at = [], source.find(chunk, previous_span[0])
    while at != -1 and all(char.isspace() for char in source[previous_span[1] : at]):
        found.append(at)
        at = source.find(chunk, at + 1)
    return found


def first_copy_from(edge):
    return lambda source, span, chunk: [at for at in copies(source, chunk) if at >= edge(span)][:1]


def every_later_copy(source, previous_span, chunk):
    return [at for at in copies(source, chunk) if at >= previous_span[0]]


def gap_is_space(source, previous_span, chunk):
    return [at for at in copies(source, chunk) if source[previous_span[1] : at].isspace()]


def chained(source, chunks, starts=(), reach=0, tail=True):
    if not chunks:
        return [] if tail and source[reach:].strip() else [starts]
    return [
        way
        for at in by_repeated_find(source, [starts[-1] if starts else 0, reach], chunks[0])
        for way in chained(source, chunks[1:], (*starts, at), max(reach, at + len(chunks[0])), tail)
    ]


def columns(ways, chunks):
    return [sorted({way[n] for way in ways}) for n in range(len(chunks))]


def by_recursion(source, chunks):
    return columns(chained(source, chunks), chunks)


def chunk_by_chunk(source, chunks):
    ways = {(): 0}
    for chunk in chunks:
        ways = {
            (*way, at): max(reach, at + len(chunk))
            for way, reach in ways.items()
            for at in up_to_the_next_word(source, [max(way, default=0), reach], chunk)
        }
    return columns([way for way, reach in ways.items() if not source[reach:].split()], chunks)


def in_a_sets_order(source, chunks):
    return [list(set(starts)) for starts in by_recursion(source, chunks)]


def gap_from(edge):
    return lambda source, span, chunk: [
        at for at in every_later_copy(source, span, chunk) if not source[edge(span) : at].strip()
    ]


def to_the_very_end(source, chunks):
    def reach(way):
        return max((at + len(chunk) for at, chunk in zip(way, chunks, strict=True)), default=0)

    return columns([way for way in chained(source, chunks) if reach(way) == len(source)], chunks)


def with_repeats(source, chunks):
    ways = chained(source, chunks)
    return [sorted(way[n] for way in ways) for n in range(len(chunks))]


RIGHT = {
    "locate-every-chunk": [by_recursion, chunk_by_chunk],
    "next-starts": [up_to_the_next_word, by_repeated_find],
    "next-starts-break": [
        ("a  b", [0, 1], " b"),
        ("\n\n\n", (0, 0), "\n"),
        ("Cake:\n  No nuts.", [0, 5], "  No nuts."),
    ],
}
WRONG = {
    "locate-every-chunk": [
        (to_the_very_end, "allowed no white space at the end", ("a ", ["a"])),
        (with_repeats, "listed a start twice", ("aa", ["aa", "a"])),
        (
            lambda s, c: columns(chained(s, c, tail=False), c),
            "left the tail uncovered",
            ("aa", ["a"]),
        ),
        (lambda s, c: columns(chained(s, c)[:1], c), "picked one placement", ("aa", ["a"] * 3)),
        (in_a_sets_order, None, ("a" * 9, ["a" * 9, "a" * 9])),
    ],
    "next-starts": [
        (gap_from(min), "measured the gap from the start", ("aa", [0, 1], "a")),
        (gap_from(lambda span: span[1] + 1), "began the gap one too late", ("aa", [0, 0], "a")),
        (first_copy_from(lambda span: 0), "searched from the top", ("a", [1, 1], "a")),
        (first_copy_from(min), "stopped at the first match", ("a ", [0, 0], " ")),
        (first_copy_from(max), "searched from the previous end", ("a", [0, 1], "a")),
        (every_later_copy, "skipped over words", ("aa", [0, 0], "a")),
        (gap_is_space, "demanded a gap", ("a", [0, 0], "a")),
    ],
}
OUTSIDE = {
    "next-starts-break": [
        (("a b", [0, 1], ""), "The chunk is empty"),
        (("a b", [0, 9], "b"), "out of range"),
        (("a" * 10_001, [0, 1], "a"), "keep the source to"),
    ],
}
