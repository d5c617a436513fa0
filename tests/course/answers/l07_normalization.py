import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate

import spanlib


def edges(source):
    return list(accumulate((len(char.casefold()) for char in source), initial=0))


def by_bisection(source, start, end):
    return bisect_right(edges(source), start) - 1, bisect_left(edges(source), end)


def by_overlap(source, start, end):
    at = edges(source)
    used = [i for i in range(len(source)) if at[i] < end and start < at[i + 1]]
    return [min(used), max(used) + 1]


def rounds_both_down(source, start, end):
    return [bisect_right(edges(source), offset) - 1 for offset in (start, end)]


def subtracts_the_difference(source, start, end):
    return [offset + len(source) - len(source.casefold()) for offset in (start, end)]


def adds_the_length(source, start, end):
    first = by_overlap(source, start, end)[0]
    return first, first + (end - start)


def by_growing(source, form="NFC", space=str.isspace, marks=("Mn", "Mc", "Me"), each=list):
    pieces = []
    for index, char in enumerate(source):
        joins = unicodedata.category(char) in marks
        if pieces and (joins or (space(char) and space(source[index - 1]))):
            pieces[-1][1] += 1
        else:
            pieces.append([index, index + 1])
    return [
        (char, a, b)
        for a, b in pieces
        for char in each(" " if space(source[a]) else unicodedata.normalize(form, source[a:b]))
    ]


def by_a_pattern(source):
    marks = "".join(char for char in source if unicodedata.category(char).startswith("M"))
    notes = []
    for piece in re.finditer(rf"(\s+)|.[{marks}]*" if marks else r"(\s+)|.", source):
        cleaned = " " if piece[1] else unicodedata.normalize("NFC", piece[0])
        notes.extend([char, *piece.span()] for char in cleaned)
    return notes


def only_if_shorter(source):
    notes = by_growing(source, each=lambda piece: [piece])
    pieces = [(source[a:b] if len(new) == b - a > 1 else new, a, b) for new, a, b in notes]
    return [(char, a, b) for piece, a, b in pieces for char in piece]


def owning(fold):
    def unfold_span(source, start, end):
        owners = [index for index, char in enumerate(source) for _ in fold(char)]
        return owners[start], owners[end - 1] + 1

    return unfold_span


def looks_up_the_end(source, start, end):
    origins = [index for index, char in enumerate(source) for _ in char.casefold()]
    return [origins[start], origins[end]]


def adds_cleaned_lengths(source):
    result, start = [], 0
    for piece, _, _ in by_growing(source, each=lambda piece: [piece]):
        result += [[char, start, start + len(piece)] for char in piece]
        start += len(piece)
    return result


RIGHT = {
    "clean-with-map": [by_growing, by_a_pattern],
    "normal-form-break": [("™e\u0301", "NFKC"), ["\u0958e\u0301", "NFC"]],
    "unfold-span": [by_bisection, by_overlap, owning(lambda char: char.lower().upper())],
    "unfold-span-break": [("ßß", 2, 3), ["oﬃce", 2, 4]],
}
WRONG = {
    "unfold-span": [
        (
            owning(lambda c: unicodedata.normalize("NFC", c).casefold()),
            None,
            ("\u0958\u0958", 0, 2),
        ),
        (owning(lambda c: c.casefold() if c < "\ufb05" else c), None, ("\ufb06", 1, 2)),
        (owning(lambda c: c.casefold() if c.islower() or c.isupper() else c), None, ("ᾈ", 1, 2)),
        (lambda source, start, end: (start, end), "reused the offsets", ("ß", 0, 2)),
        (subtracts_the_difference, "one shift for all", ("ß", 0, 1)),
        (rounds_both_down, "lost half a letter", ("ß", 0, 1)),
        (
            lambda source, *match: [edges(source)[min(at, len(source))] for at in match],
            "went from the source to the copy",
            ("ß", 0, 1),
        ),
        (
            lambda source, *match: spanlib.normalize(source, "nfkc", "casefold").to_source(*match),
            "cleaned more than was asked",
            ("½½", 0, 2),
        ),
        (adds_the_length, "kept the match's length", ("ß", 0, 2)),
        (looks_up_the_end, "looked up the end", ("a", 0, 1)),
        (
            owning(lambda c: "ab" if len(c.casefold()) > 1 else "a"),
            "two characters at most",
            ("ﬃ", 0, 3),
        ),
    ],
    "clean-with-map": [
        (adds_cleaned_lengths, "counted in the copy", ("  ",)),
        (
            lambda s: [(s[a] if c == " " else c, a, b) for c, a, b in by_growing(s)],
            "kept a tab or a line break",
            ("\n",),
        ),
        (only_if_shorter, None, ("q\u0301\u0323",)),
        (lambda s: by_growing(s, marks=("Mn", "Mc")), None, ("a\u20e3",)),
        (lambda s: by_growing(s, marks=()), "one character at a time", ("e\u0301",)),
        (lambda s: by_growing(s, form="NFKC"), "another normal form", ("™",)),
        (
            lambda s: by_growing(s, each=lambda piece: [piece]),
            "one item for each piece",
            ("q\u0301",),
        ),
        (
            lambda s: by_growing(s, space=lambda char: char in " \t\r\n"),
            "fails on rare white space",
            ("\u2028",),
        ),
    ],
}
OUTSIDE = {
    "unfold-span-break": [
        (("ßß", 2, 2), "is empty"),
        (("ßß", 2, 5), "out of range"),
        (("ßß", 3, 2), "reversed"),
    ],
    "normal-form-break": [
        (("ﬁe\u0301", "nfkc"), "NFKC"),
        (("ﬁe\u0301" * 500, "NFKC"), "keep the text to"),
    ],
}
