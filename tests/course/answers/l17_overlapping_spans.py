import spanlib


def by_absorbing(spans):
    blocks = []
    for start, end in (span for span in spans if span[0] < span[1]):
        met = [block for block in blocks if block[0] < end and start < block[1]]
        edges = [start, end, *(edge for block in met for edge in block)]
        blocks = [block for block in blocks if block not in met] + [(min(edges), max(edges))]
    return sorted(blocks)


def by_depth(spans):
    events = sorted(e for a, b in spans if a < b for e in ((a, 1), (b, -1)))
    edges, depth = [], 0
    for position, change in events:
        if depth == 0 or depth + change == 0:
            edges.append(position)
        depth += change
    return list(zip(edges[::2], edges[1::2], strict=True))


def interview_answer(spans):
    blocks = []
    for start, end in sorted(spans):
        if not blocks or blocks[-1][1] < start:
            blocks.append([start, end])
        else:
            blocks[-1][1] = max(blocks[-1][1], end)
    return blocks


def by_a_mask(spans):
    hidden = {position for start, end in spans for position in range(start, end)}
    starts = sorted(p for p in hidden if p - 1 not in hidden)
    return list(zip(starts, sorted(p + 1 for p in hidden if p + 1 not in hidden), strict=True))


def takes_the_new_end(spans):
    blocks = []
    for start, end in sorted(span for span in spans if span[0] != span[1]):
        blocks.append((blocks.pop()[0] if blocks and start < blocks[-1][1] else start, end))
    return blocks


def skips_overlaps(spans):
    blocks = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start < end and (not blocks or start >= blocks[-1][1]):
            blocks.append((start, end))
    return blocks


def keeps_empty_ones(spans):
    blocks = by_depth(spans)
    empty = [(a, b) for a, b in spans if a == b and not any(c < a < d for c, d in blocks)]
    return sorted(blocks + empty)


def one_big_block(spans):
    return [[min(start for start, _ in spans), max(end for _, end in spans)]]


def spares_an_initial(spans):
    return [[start + 1, end] for start, end in by_depth(spans)]


def edits(text, found, order=list):
    for start, end in spanlib.merge_spans([each[:2] for each in found]):
        members = [each for each in order(found) if start <= each[0] < end]
        yield start, end, f"[{min(members, key=lambda each: each[0] - each[1])[2]}]"


def with_a_shift(text, found, order=list):
    result, undo = text, []
    for start, end, placeholder in edits(text, found, order):
        at = start + len(result) - len(text)
        result = result[:at] + placeholder + result[at + end - start :]
        undo.append((at, at + len(placeholder), text[start:end]))
    return result, undo


def from_the_right(text, found, move=True):
    undo = []
    for start, end, placeholder in reversed(list(edits(text, found))):
        by = move * (len(placeholder) - (end - start))
        undo = [(a + by, b + by, hidden) for a, b, hidden in undo]
        undo.insert(0, (start, start + len(placeholder), text[start:end]))
        text = text[:start] + placeholder + text[end:]
    return text, undo


def lists_the_blocks(text, found):
    return with_a_shift(text, found)[0], [(a, b, text[a:b]) for a, b, _ in edits(text, found)]


def growing(spans):
    blocks = []
    for start, end in spans:
        if blocks and start < blocks[-1][1]:
            blocks[-1][1] = max(blocks[-1][1], end)
        else:
            blocks.append([start, end])
    return blocks


def filled(spans):
    return [span for span in spans if span[0] < span[1]]


def sorts_by_end(spans):
    return growing(sorted(filled(spans), key=lambda span: span[1]))


def starts_with_the_first(spans):
    spans = sorted(filled(spans))
    return growing([spans[0], *spans])


def forgets_the_last_block(spans):
    blocks, current = [], None
    for start, end in sorted(filled(spans)):
        if current and start < current[1]:
            current[1] = max(current[1], end)
        else:
            if current:
                blocks.append(current)
            current = [start, end]
    return blocks


def replacing(text, detections, tail=True, brackets=True, by_search=False, longest=True):
    result, undo, done = "", [], 0
    for start, end in spanlib.merge_spans([each[:2] for each in detections]):
        inside = [each for each in detections if start <= each[0] < end]
        kind = max(inside, key=lambda each: each[1] - each[0] if longest else 0)[2]
        result += text[done:start] + f"[{kind}]"
        at = result.find(f"[{kind}]") if by_search else len(result) - len(kind) - 2
        undo.append([at, at + len(kind) + 2 * brackets, text[start:end]])
        done = end
    return result + text[done:] * tail, undo


def forgets_the_tail(text, detections):
    return replacing(text, detections, tail=False)


def forgets_the_brackets(text, detections):
    return replacing(text, detections, brackets=False)


def searches_afterwards(text, detections):
    return replacing(text, detections, by_search=True)


def takes_the_first_kind(text, detections):
    return replacing(text, detections, longest=False)


RIGHT = {
    "merge-spans": [by_absorbing, by_depth],
    "merge-spans-break": [[[0, 4], [1, 2], [2, 3]], ((50, 70), (10, 60), (20, 30))],
    "merge-spans-fool": [(one_big_block, [[0, 1], [5, 6]]), (spares_an_initial, [[0, 4]])],
    "redact-and-undo": [with_a_shift, from_the_right],
}
WRONG = {
    "merge-spans": [
        (sorts_by_end, "sorted by the end", ([[1, 2], [0, 2]],)),
        (starts_with_the_first, "assumed a first span", ([],)),
        (forgets_the_last_block, "forgot the last block", ([[0, 1]],)),
        (interview_answer, "joined spans that only touch", ([[0, 0]],)),
        (by_a_mask, "joined spans that only touch", ([[0, 1], [1, 2]],)),
        (takes_the_new_end, "shrank the block", ([[0, 3], [1, 2]],)),
        (skips_overlaps, "dropped the loser", ([[0, 2], [1, 3]],)),
        (keeps_empty_ones, "kept an empty span", ([[0, 0]],)),
    ],
    "redact-and-undo": [
        (forgets_the_tail, "lost the end of the text", ("a", [])),
        (forgets_the_brackets, "did not count the brackets", ("a", [[0, 1, "a"]])),
        (searches_afterwards, "searched for the placeholder", ("aa", [[0, 1, "aa"], [1, 2, "aa"]])),
        (
            takes_the_first_kind,
            "took the first kind in the list",
            ("aa", [[0, 1, "a"], [0, 2, "aa"]]),
        ),
        (lists_the_blocks, "offsets into the original", ("a", [[0, 1, "A"]])),
        (
            lambda text, found: from_the_right(text, found, move=False),
            "forgot the earlier placeholders",
            ("ab", [[0, 1, "A"], [1, 2, "A"]]),
        ),
        (
            lambda text, found: with_a_shift(text, found, sorted),
            "named by the first to start",
            ("abc", [[1, 3, "B"], [0, 2, "A"]]),
        ),
    ],
}
OUTSIDE = {
    "merge-spans-break": [
        ([[-1, 2]], "before 0"),
        ([[1, 2, "ID"]], "two numbers"),
        ([[0, 10**9]], "keep them within"),
    ],
}
