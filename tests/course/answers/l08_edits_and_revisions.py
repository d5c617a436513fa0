def by_overlap(span, edit):
    (start, end), (a, b, text) = span, edit
    if a < end and start < b:
        return None
    shift = 0 if a >= end else len(text) + a - b
    return start + shift, end + shift


def by_painting(span, edit):
    (start, end), (a, b, text) = span, edit
    old = "." * start + "#" * (end - start) + "." * b
    found = (old[:a] + "." * len(text) + old[b:]).find("#" * (end - start))
    return None if found < 0 else [found, found + end - start]


def never_refuses(span, edit):
    a, b, text = edit
    return span if span[0] < a else [edge + len(text) + a - b for edge in span]


def refuses_a_touch(span, edit):
    return None if edit[0] <= span[1] and span[0] <= edit[1] else by_overlap(span, edit)


def adds_the_new_text(span, edit):
    if edit[1] <= span[0]:
        return [edge + len(edit[2]) for edge in span]
    return by_overlap(span, edit)


def forgets_the_brackets(span, edit):
    if edit[1] <= span[0]:
        return [edge + len(edit[2]) - edit[1] - edit[0] for edge in span]
    return by_overlap(span, edit)


def intersects_sets(span, edit):
    if set(range(*span)) & set(range(*edit[:2])):
        return None
    return by_overlap(span, edit) or span


def character_by_character(span, edits):
    left = [at for at in range(*span) if not any(a <= at < b for a, b, _ in edits)]
    moved = [
        at + sum(len(t) + a - b for a, b, t in edits if b <= at) for at in left[:1] + left[-1:]
    ]
    return (moved[0], moved[1] + 1) if left else None


def by_rebuilding(span, edits):
    old, new, done = "." * span[0] + "#" * (span[1] - span[0]), "", 0
    for a, b, text in sorted(edits):
        new, done = new + old[done:a] + "." * len(text), b
    new += old[done:]
    return [new.index("#"), new.rindex("#") + 1] if "#" in new else None


def move_span_for_each(span, edits):
    for edit in sorted(edits, reverse=True):
        span = span and by_overlap(span, edit)
    return span


def in_a_short_text(span, edits):
    return by_rebuilding([span[0], min(span[1], 5000)], edits)


RIGHT = {
    "follow-span": [character_by_character, by_rebuilding],
    "move-span": [by_overlap, by_painting],
    "move-span-break": [([0, 1], (0, 1, "X")), ((500, 510), [400, 9000, ""])],
}
WRONG = {
    "follow-span": [
        (in_a_short_text, "fails on a large number", ([5000, 5001], [])),
        (move_span_for_each, "gave up on a touched span", ([0, 2], [[1, 1, "XY"]])),
    ],
    "move-span": [
        (lambda span, edit: tuple(span), "left the span behind", ([0, 1], [0, 1, ""])),
        (never_refuses, "shifted whatever starts later", ([0, 1], [0, 1, ""])),
        (refuses_a_touch, "edge taken for inside", ([0, 1], [1, 2, ""])),
        (adds_the_new_text, "forgot the removed text", ([1, 2], [0, 1, ""])),
        (forgets_the_brackets, "miscounted the removed text", ([2, 3], [1, 2, ""])),
        (intersects_sets, "missed the insertion inside", ([0, 2], [1, 1, "X"])),
    ],
}
OUTSIDE = {
    "move-span-break": [
        (([3, 3], (0, 9, "")), "is empty"),
        (([3, 5], (4, 4, "")), "does nothing"),
        (([3, 5], (9, 0, "")), "reversed"),
        (([3, 5], (0, 9)), "inserted"),
        (([3, 5], (-1, 9, "")), "keep positions from 0"),
        (([3, 5], (0, 10**12, "")), "keep positions from 0"),
    ],
}
