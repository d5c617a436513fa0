def by_sets(chunks, citation):
    if len(chunks) == 0:
        return None
    index, start, end = citation
    earlier = {p for a, b in chunks[:index] for p in range(a, b)}
    kept = sorted(set(range(chunks[index][0] + start, chunks[index][0] + end)) - earlier)
    return (kept[0] - chunks[0][0], kept[-1] + 1 - chunks[0][0]) if kept else None


def by_running_length(chunks, citation):
    written, reach = 0, chunks[0][0] if chunks else 0
    for number, (a, b) in enumerate(chunks):
        dropped = reach - a
        if number == citation[0]:
            start, end = max(citation[1] - dropped, 0), citation[2] - dropped
            return [written + start, written + end] if end > start else None
        written, reach = written + max(b - reach, 0), max(reach, b)
    return None


def shifted(by):
    def answer(chunks, citation):
        piece = by_sets(chunks, citation)
        return piece and [edge + chunks[0][0] - by for edge in piece]

    return answer


def looks_one_back(chunks, citation):
    if not chunks:
        return None
    index, start, end = citation
    start, end = start + chunks[index][0], end + chunks[index][0]
    if index:
        start = max(start, chunks[index - 1][1])
    return None if start >= end else [start - chunks[0][0], end - chunks[0][0]]


def refuses_any_overlap(chunks, citation):
    index, start, _ = citation
    if chunks and any(chunks[index][0] + start < end for _, end in chunks[:index]):
        return None
    return by_sets(chunks, citation)


def looks_two_back(chunks, citation):
    index, start, end = citation
    origin, offset = chunks[0][0], chunks[index][0]
    start = max([offset + start] + [chunk[1] for chunk in chunks[:index][-2:]])
    return (start - origin, offset + end - origin) if start < offset + end else None


def counts_the_chunks(chunks, citation):
    evenly = [[chunks[0][0] + n, chunks[0][0] + n + b - a] for n, (a, b) in enumerate(chunks)]
    return by_sets(evenly, citation)


def after_move_one(finish):
    """A wrong answer, from what it does with the source's offsets."""

    def answer(chunks, citation):
        if not chunks:
            return None
        index, start, end = citation
        own, zero = chunks[index][0], chunks[0][0]
        covered = max([zero] + [chunk[1] for chunk in chunks[:index]])
        return finish(own + start, own + end, covered, own, zero)

    return answer


@after_move_one
def never_raises_the_start(start, end, covered, own, zero):
    return None if end <= covered or start == end else [start - zero, end - zero]


@after_move_one
def undoes_move_one(start, end, covered, own, zero):
    return None if max(start, covered) >= end else [max(start, covered) - own, end - own]


@after_move_one
def looks_only_at_the_end(start, end, covered, own, zero):
    return None if end <= covered else [max(start, covered) - zero, end - zero]


RIGHT = {
    "stitch-citation-fool": [
        (looks_two_back, ([[0, 9], [1, 2], [2, 3], [3, 12]], [3, 0, 9])),
        (counts_the_chunks, [[0, 5], [4, 9]], [1, 1, 3]),
    ],
    "stitch-citation": [by_sets, by_running_length],
    "stitch-citation-break": [
        ([[0, 2], [0, 1], [1, 2]], [2, 0, 1]),
        (((500, 9000), (600, 700), (650, 9100)), (2, 0, 100)),
    ],
}
WRONG = {
    "stitch-citation": [
        (lambda chunks, c: [c[1], c[2]], "copied local offsets", ([], [0, 0, 0])),
        (shifted(0), "stayed in source positions", ([[1, 2]], [0, 0, 1])),
        (shifted(1), "subtracted a constant", ([[0, 1]], [0, 0, 1])),
        (refuses_any_overlap, "refused a partial citation", ([[0, 1], [0, 2]], [1, 0, 2])),
        (never_raises_the_start, "kept the dropped part", ([[0, 1], [0, 2]], [1, 0, 2])),
        (undoes_move_one, "subtracted the wrong start", ([[0, 1], [1, 2]], [1, 0, 1])),
        (looks_only_at_the_end, "forgot the empty citation", ([[0, 1]], [0, 1, 1])),
        (looks_one_back, "previous end for furthest end", ([[0, 2], [0, 1], [0, 2]], [2, 0, 2])),
    ],
}
OUTSIDE = {
    "stitch-citation-break": [
        (([[0, 2], [3, 5]], [1, 0, 1]), "gap"),
        (([[0, 2]], [0, 0, 3]), "out of range"),
        (([[2, 4], [0, 5]], [1, 0, 1]), "Sort the chunks"),
        (([[0, 10**12]], [0, 0, 1]), "keep the chunks to"),
    ],
}
