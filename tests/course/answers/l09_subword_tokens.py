from itertools import pairwise

import spanlib


def by_characters(tokens, span):
    hits = {n for at in range(*span) for n, (a, b) in enumerate(tokens) if a <= at < b}
    return (min(hits), max(hits) + 1) if hits else None


def by_the_library(tokens, span):
    return spanlib.span_to_tokens(tokens, span)


def familiar_overlap(tokens, span):
    hits = [n for n, (a, b) in enumerate(tokens) if b > span[0] and a < span[1]]
    return [min(hits), max(hits) + 1] if hits else None


def first_and_last_character(tokens, span):
    try:
        holders = [[a <= at < b for a, b in tokens].index(True) for at in (span[0], span[1] - 1)]
    except ValueError:
        return None
    return [holders[0], holders[1] + 1]


def closed_ends(tokens, span):
    hits = [n for n, (a, b) in enumerate(tokens) if not (b < span[0] or a > span[1])]
    return [hits[0], hits[-1] + 1] if hits else None


def without_special_tokens(tokens, span):
    return by_characters([token for token in tokens if token != [0, 0]], span)


def before_the_first_miss(tokens, span):
    found = by_characters(tokens, span)
    for n in range(*found or (0, 0)):
        if not by_characters([tokens[n]], span):
            return [found[0], n]
    return found


def trip_by_the_library(tokens, labels):
    lost = []
    encoding = spanlib.Tokens(tokens)
    ranges = [encoding.span_to_tokens(label[:2]) for label in labels]
    if None in ranges:
        return None
    inside = [
        [*encoding.tokens_to_span(r), label[2]] for r, label in zip(ranges, labels, strict=True)
    ]
    tags = ["O"] * len(tokens)
    for (i, j), label in zip(ranges, inside, strict=True):
        lost += [tag for tag in tags[i:j] if tag != "O"]
        tags[i:j] = [f"B-{label[2]}"] + [f"I-{label[2]}"] * (j - i - 1)
    return None if lost else (tags, encoding.from_bio(tags))


def trip(tokens, labels, skip_lost=False, collide=True, name_of=lambda name: name):
    ranges = [(by_characters(tokens, label[:2]), label[2]) for label in labels]
    if not skip_lost and not all(found for found, _ in ranges):
        return None
    ranges = sorted(pair for pair in ranges if pair[0])
    if collide and any(a[0][1] > b[0][0] for a, b in pairwise(ranges)):
        return None
    tags = {n: "BI"[n > i] + "-" + name for (i, j), name in ranges for n in range(i, j)}
    back = [(tokens[i][0], tokens[j - 1][1], name_of(name)) for (i, j), name in ranges]
    return [tags.get(n, "O") for n in range(len(tokens))], back


def trip_that_echoes(tokens, labels):
    return (found := trip(tokens, labels)) and [found[0], sorted(labels)]


def loop(
    test=lambda a, b, s, e: max(a, s) < min(b, e), result=lambda kept, _: [kept[0], kept[-1] + 1]
):
    def answer(tokens, span):
        kept = [n for n, token in enumerate(tokens) if test(*token, *span)]
        return result(kept, tokens) if kept else None

    return answer


def reread(retag=lambda tag: tag):
    """It changes the tags, and then reads only those that begin a label."""

    def answer(tokens, labels):
        if not (found := trip(tokens, labels)):
            return None
        tags = [retag(tag) for tag in found[0]]
        both = zip(tokens, tags, strict=True)
        return tags, [[*token, tag[2:]] for token, tag in both if tag[0] == "B"]

    return answer


MANY = [[n, n + 1] for n in range(520)], [519, 520]
RIGHT = {
    "bio-round-trip": [trip_by_the_library, trip],
    "token-range": [by_characters, by_the_library],
    "token-range-break": [
        ([[0, 1], [1, 1], [1, 2]], [0, 2]),
        (((10, 14), (0, 0), (15, 20)), (12, 16)),
    ],
}
WRONG = {
    "token-range": [
        (loop(result=lambda kept, _: kept), "listed every index", ([[0, 1]], [0, 1])),
        (
            loop(result=lambda k, t: [t[k[0]][0], t[k[-1]][1]]),
            "gave offsets for indexes",
            ([[0, 2]], [0, 1]),
        ),
        (loop(lambda a, b, s, e: min(a, s) < max(b, e)), "swapped min and max", ([[0, 0]], [0, 1])),
        (
            loop(lambda a, b, s, e: a < b and s <= a < e),
            "looked only at the token's start",
            ([[0, 2]], [1, 2]),
        ),
        (lambda tokens, span: by_characters(tokens[:512], span), "fails on a long input", MANY),
        (closed_ends, "touching for sharing", ([[0, 0]], [0, 0])),
        (first_and_last_character, "one token per character", ([[0, 1]], [0, 2])),
        (familiar_overlap, "shared with nothing", ([[0, 2]], [1, 1])),
        (without_special_tokens, "renumbered the tokens", ([[0, 0], [0, 1]], [0, 1])),
        (before_the_first_miss, "stopped at an empty token", ([[0, 1], [1, 1], [1, 2]], [0, 2])),
    ],
    "bio-round-trip": [
        (
            reread(lambda tag: "B" + tag[1:] if tag[0] == "I" else tag),
            "wrote B for every token",
            ([[0, 1], [0, 1]], [[0, 1, "a"]]),
        ),
        (reread(), "did not read the I tags", ([[0, 1], [0, 2]], [[0, 1, "a"]])),
        (
            lambda t, ls: trip(t, ls, name_of=lambda name: "B-" + name),
            "kept the B in the name",
            ([[0, 1]], [[0, 1, "a"]]),
        ),
        (
            lambda t, ls: trip(t, ls, name_of=lambda name: name.replace("B-", "")),
            "took too much off the name",
            ([[0, 9]], [[0, 9, "B-"]]),
        ),
        (
            lambda t, ls: trip(t, list(dict.fromkeys(map(tuple, ls)))),
            "fails on a repeated item",
            ([[0, 1]], [[0, 1, "A"]] * 2),
        ),
        (lambda t, ls: trip(t, ls, skip_lost=True), "dropped a label", ([], [[0, 1, "A"]])),
        (
            lambda t, ls: trip(t, ls, name_of=lambda name: name.split("-")[0]),
            "cut the name at a hyphen",
            ([[0, 9]], [[0, 9, "A-B"]]),
        ),
        (trip_that_echoes, "handed the labels back", ([[0, 2]], [[0, 1, "A"]])),
    ],
}
OUTSIDE = {
    "token-range-break": [
        (([[0, 2], [8, 9], [3, 5]], [0, 5]), "goes back"),
        (([[0, 2]], [2, 1]), "reversed"),
        (([[-1, 2]], [0, 1]), "goes back"),
        (([[0, 10**12]], [0, 1]), "keep positions"),
    ],
}
