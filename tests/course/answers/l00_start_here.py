import re

RIGHT = {
    "first-span": [
        lambda before, quote: (len(before), len(before + quote)),
        lambda before, quote: [(before + quote).rindex(quote), len(quote) + len(before)],
    ],
}
WRONG = {
    "first-span": [
        (lambda b, q: re.search(re.escape(q) + "$", b + q).span(), None, ("\n", "\n")),
        (lambda b, q: [len(b), len((b + "%s") % q)], None, ("%", "")),
        (lambda b, q: [len(b) + 1, len(b) + len(q) + 1], "counted from one", ("", "")),
        (lambda b, q: (len(b), len(b) + len(q) - 1), "stopped on the last letter", ("", "")),
        (lambda b, q: [len(b) - 1, len(b + q) - 1], "started a character early", ("", "")),
        (lambda b, q: [(b + q).index(q), len(b + q)], "found an earlier copy", ("a", "")),
        (lambda b, q: (b + q)[len(b) :], "wrong type", ("", "")),
    ],
}
OUTSIDE = {}
