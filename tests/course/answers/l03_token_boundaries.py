def from_a_list(tokens, i):
    edges = [start for start, _ in tokens] + [tokens[-1][1] if tokens else 0]
    return edges[i] if i in range(len(edges)) else -1


def with_a_loop(tokens, i):
    last = 0
    for number, (start, end) in enumerate(tokens):
        if number == i:
            return start
        last = end
    return last if i == len(tokens) else -1


def widths(tokens, i):
    return sum(b - a for a, b in tokens[:i]) if i in range(len(tokens) + 1) else -1


def indexes(tokens, i):
    if not tokens:
        return 0
    return tokens[-1][1] if i >= len(tokens) else tokens[i][0]


def ends(tokens, i):
    edges = [tokens[0][0] if tokens else 0] + [end for _, end in tokens]
    return edges[i] if i in range(len(edges)) else -1


def needs_a_token(tokens, i):
    if i < 0 or i > len(tokens):
        return -1
    return tokens[i][0] if i < len(tokens) else tokens[-1][1]


MANY = [[n, n + 1] for n in range(520)]
RIGHT = {
    "token-boundary": [from_a_list, with_a_loop],
    "token-boundary-break": [([[0, 1], [2, 3], [3, 4]], 3), (((0, 1), (1, 2), (90, 95)), 2)],
}
WRONG = {
    "token-boundary": [
        (widths, "added the lengths", ([[1, 2]], 0)),
        (indexes, "did not check the boundary", ([], 1)),
        (needs_a_token, "forgot the empty list", ([], 0)),
        (lambda t, i: from_a_list(t[:100], i), "fails on a long input", (MANY[:110], 110)),
        (lambda t, i: from_a_list(t[:512], i), "fails on a long input", (MANY, 520)),
        (ends, "previous token's end", ([[0, 1], [2, 3]], 1)),
    ],
}
OUTSIDE = {
    "token-boundary-break": [(([[0, 3], [2, 5]], 1), "starts before"), (([[1, 1]], 0), "empty")],
}
