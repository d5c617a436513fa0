import re
from difflib import SequenceMatcher


def by_find(source, quote, prefix, suffix):
    spans, start = [], source.find(quote)
    while quote and start != -1:
        end = start + len(quote)
        if source[:start].endswith(prefix) and source[end:].startswith(suffix):
            spans.append((start, end))
        start = source.find(quote, start + 1)
    return spans


def by_lookahead(source, quote, prefix, suffix):
    if not quote:
        return []
    found = re.finditer(f"(?={re.escape(prefix + quote + suffix)})", source)
    return [(m.start() + len(prefix), m.start() + len(prefix) + len(quote)) for m in found]


def from_the_last_end(source, quote, prefix, suffix):
    spans, joined, at = [], prefix + quote + suffix, 0
    while quote and (at := source.find(joined, at)) >= 0:
        spans.append([at + len(prefix), at + len(prefix) + len(quote)])
        at += len(joined)
    return spans


def no_guard(source, quote, prefix, suffix):
    return [
        [at, at + len(quote)]
        for at in range(len(source) + 1)
        if source[:at].endswith(prefix) and source[at:].startswith(quote + suffix)
    ]


def prefix_then_dollar(source, quote, prefix, suffix):
    copies = by_find(source, quote, "", suffix)
    return [span for span in copies if re.search(re.escape(prefix) + "$", source[: span[0]])]


def report(passage, quote, pairs):
    spans, said = [m.span() for m in re.finditer(r"\S+", passage)], quote.split()
    found, i, j = [], -1, -1
    for a, b in [*pairs, (len(spans), len(said))]:
        lost, added = spans[i + 1 : a], said[j + 1 : b]
        if lost or added:
            edges = (lost[0][0], lost[-1][1]) if lost else [spans[i][1] if i >= 0 else 0] * 2
            found.append((*edges, " ".join(added)))
        i, j = a, b
    return found


def by_rows(passage, quote, strip=""):
    row = [()] * (len(quote.split()) + 1)
    for i, word in enumerate(passage.split()):
        above, row = row, [()]
        for j, other in enumerate(quote.split()):
            same = word.strip(strip) == other.strip(strip)
            row.append((*above[j], (i, j)) if same else max(above[j + 1], row[j], key=len))
    return report(passage, quote, row[-1])


def by_chains(passage, quote):
    chains = [[(-1, -1)]]
    for i, word in enumerate(passage.split()):
        for j in [j for j, other in enumerate(quote.split()) if other == word]:
            before = (chain for chain in chains if chain[-1][0] < i and chain[-1][1] < j)
            chains.append([*max(before, key=len), (i, j)])
    return report(passage, quote, max(chains, key=len)[1:])


def with_difflib(passage, quote):
    codes = SequenceMatcher(None, passage.split(), quote.split()).get_opcodes()
    equal = [(a + n, c + n) for tag, a, b, c, _ in codes if tag == "equal" for n in range(b - a)]
    return report(passage, quote, equal)


def with_zip(passage, quote):
    both = zip(passage.split(), quote.split(), strict=False)
    return report(passage, quote, [(n, n) for n, (a, b) in enumerate(both) if a == b])


def from_the_joined_start(source, quote, prefix, suffix):
    starts = [at for at in range(len(source)) if source.startswith(prefix + quote + suffix, at)]
    return [[at, at + len(quote)] for at in starts if quote]


def with_in(source, quote, prefix, suffix):
    copies = by_find(source, quote, "", "")
    return [(a, b) for a, b in copies if prefix in source[:a] and suffix in source[b:]]


def to_the_first_space(passage, quote):
    found = by_rows(passage, quote)
    return [(a, a + len(re.match(r"\S*", passage[a:b])[0]), said) for a, b, said in found]


RIGHT = {
    "quote-differences": [by_rows, by_chains],
    "quote-matches": [by_find, by_lookahead],
    "quote-matches-break": [("a", "a", "", "b"), ("ly: closed", "closed", "July: ", "")],
}
WRONG = {
    "quote-differences": [
        (to_the_first_space, "covered only the first word", ("a a", "")),
        (with_difflib, "trusted difflib", ("c a b", "a x b c")),
        (lambda passage, quote: by_rows(passage, quote, strip=","), None, ("a,", "a")),
        (with_zip, "paired by position", ("a b", "b")),
    ],
    "quote-matches": [
        (from_the_joined_start, "forgot the prefix's length", ("aa", "a", "a", "")),
        (with_in, "looked for the context anywhere", ("aba", "a", "", "a")),
        (lambda *args: by_find(*args)[:1], "stopped at one match", ("aa", "a", "", "")),
        (from_the_last_end, "jumped over an overlap", ("aaa", "aa", "", "")),
        (lambda s, q, p, x: by_find(s, q, "", ""), "ignored the context", ("a", "a", "", "a")),
        (no_guard, "found the empty quote", ("", "", "", "")),
        (prefix_then_dollar, "extra items", ("a\nb", "b", "a", "")),
    ],
}
OUTSIDE = {
    "quote-matches-break": [
        (("a", "a", None, ""), "The prefix"),
        (("a" * 6000, "a", "b", ""), "keep the source to"),
    ],
}
