import spanlib


def by_first_and_last(windows, label):
    start, end = label
    mine = sorted(t for w in windows for t in w if t[0] == 1 and max(t[1], start) < min(t[2], end))
    return [
        (w.index(mine[0]), w.index(mine[-1]) + 1)
        if mine and mine[0] in w and mine[-1] in w
        else None
        for w in windows
    ]


def by_the_library(windows, label):
    whole = spanlib.Tokens(sorted({(a, b) for w in windows for s, a, b in w if s == 1}))
    found = whole.span_to_tokens(label)
    if not found:
        return [None] * len(windows)
    snapped = whole.tokens_to_span(found)
    each = [spanlib.Tokens([t[1:] if t[0] == 1 else (0, 0) for t in w]) for w in windows]
    return [tokens.span_to_tokens(snapped, "strict") for tokens in each]


def indexes(window, label):
    return [i for i, (s, a, b) in enumerate(window) if s == 1 and b > label[0] and a < label[1]]


def whatever_is_there(windows, label):
    return [(f[0], f[-1] + 1) if (f := indexes(w, label)) else None for w in windows]


def checks_the_edges(windows, label):
    return [
        found if found and w[found[0]][1] <= label[0] and w[found[1] - 1][2] >= label[1] else None
        for w, found in zip(windows, whatever_is_there(windows, label), strict=True)
    ]


def fullest_window(windows, label):
    most = max(len(indexes(w, label)) for w in windows)
    return [f if f and f[1] - f[0] == most else None for f in whatever_is_there(windows, label)]


def skips_only_specials(windows, label):
    found = [indexes([[int(s is not None), a, b] for s, a, b in w], label) for w in windows]
    needed = {tuple(w[i][1:]) for w, f in zip(windows, found, strict=True) for i in f}
    return [(min(f), max(f) + 1) if 0 < len(f) == len(needed) else None for f in found]


def inclusive(windows, label):
    return [f and (f[0], f[1] - 1) for f in by_first_and_last(windows, label)]


def collected(windows, label):
    return [w[i] for w in windows for i in indexes(w, label)]


def and_without_in(windows, label):
    c = collected(windows, label)
    return [
        [w.index(c[0]), w.index(c[-1]) + 1] if c and c[0] and c[-1] in w else None for w in windows
    ]


def offsets_for_indexes(windows, label):
    c = collected(windows, label)
    return [[c[0][1], c[-1][2]] if c and c[0] in w and c[-1] in w else None for w in windows]


def best_starts_at_zero(windows):
    chosen, best = {}, {}
    for w in windows:
        for i, token in enumerate(w):
            if (distance := min(i, len(w) - 1 - i)) > best.get(token[0], 0):
                chosen[token[0]], best[token[0]] = token, distance
    return with_from_bio([list(chosen.values())])


def one_sequence(windows, rank):
    votes = [
        (token[0], rank(n, min(i, len(w) - i - 1)), token)
        for n, w in enumerate(windows)
        for i, token in enumerate(w)
    ]
    return list({start: token for start, _, token in sorted(votes)}.values())


def with_from_bio(windows, rank=lambda n, margin: (margin, -n), by_word=True):
    tokens = one_sequence(windows, rank)
    words = [t[2] for t in tokens] if by_word else None
    return spanlib.from_bio([t[:2] for t in tokens], [t[3] for t in tokens], word_ids=words)


def with_a_dictionary_of_words(windows):
    words = {}
    for start, end, word, tag in one_sequence(windows, lambda n, margin: (margin, -n)):
        words.setdefault(word, [start, end, tag])[1] = end
    found, before = [], ""
    for start, end, tag in words.values():
        position, _, kind = tag.partition("-")
        if position == "I" and kind == before:
            start = found.pop()[0]
        if kind:
            found.append((start, end, kind))
        before = kind
    return found


def retagged(change):
    return lambda windows: with_a_dictionary_of_words(
        [[[*token[:3], change(token[3])] for token in window] for window in windows]
    )


A, B = [1, 0, 1], [1, 1, 2]
TIE = [[[0, 1, 0, "B-X"], [1, 2, 1, "B-X"]], [[1, 2, 1, "I-X"], [2, 3, 2, "B-X"]]]
RIGHT = {
    "window-ranges": [by_first_and_last, by_the_library],
    "window-ranges-break": [([[[1, 0, 3], [1, 4, 8]]], [3, 8]), ((((1, 2, 5),),), (0, 5))],
    "windows-read-back": [with_from_bio, with_a_dictionary_of_words],
}
WRONG = {
    "window-ranges": [
        (whatever_is_there, "taught part of a label", ([[A], [B]], [0, 2])),
        (checks_the_edges, "asked for every character", ([[A]], [0, 2])),
        (fullest_window, "chose the window with the most tokens", ([[A], [B]], [0, 2])),
        (skips_only_specials, "took the question for the text", ([[[0, 0, 2], B]], [0, 2])),
        (and_without_in, "looked for only one end", ([[A], [B]], [0, 2])),
        (offsets_for_indexes, "gave character offsets", ([[[1, 0, 2]]], [0, 1])),
        (inclusive, "gave the last token's index", ([[A]], [0, 1])),
    ],
    "windows-read-back": [
        (best_starts_at_zero, "lost the tokens at an edge", ([[[0, 1, 0, "B-X"]]],)),
        (
            lambda windows: [e for w in windows for e in with_from_bio([w])],
            "read each window alone",
            ([[[0, 1, 0, "B-X"]], [[1, 2, 1, "I-X"]]],),
        ),
        (
            lambda windows: with_from_bio(windows, by_word=False),
            "used the tag of a later token",
            ([[[0, 1, 0, "B-X"], [1, 2, 0, "B-X"]]],),
        ),
        (
            lambda windows: with_from_bio(windows, lambda n, margin: (margin, n)),
            "gave a tie to the later window",
            (TIE,),
        ),
        (
            lambda windows: with_from_bio(windows, lambda n, margin: n),
            "always believed the same window",
            (TIE,),
        ),
        (
            retagged(lambda tag: tag[:2] + tag[2:].replace("B-", "").replace("I-", "")),
            "cut the kind short",
            ([[[0, 1, 0, "B-I-X"]]],),
        ),
        (
            retagged(lambda tag: "O" if tag.split("-")[-1] == "O" else tag),
            "missing items",
            ([[[0, 1, 0, "B-O"]]],),
        ),
    ],
}
OUTSIDE = {
    "window-ranges-break": [
        (([[[1, 0, 2], [1, 1, 3]]], [0, 1]), "overlap"),
        (([[B], [A]], [0, 1]), "start later"),
        (([[A, [1, 2, 3]], [B]], [0, 1]), "unbroken run"),
        (([[[0, 0, 1]]], [0, 1]), "needs tokens of the text"),
        (([[A]], [1, 1]), "must hold a character"),
        (([[[0, 1]]], [0, 1]), "sequence, start, end"),
    ],
}
