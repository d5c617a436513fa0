def with_a_loop(spans):
    out = []
    for span in spans:
        if span[1] - span[0] > 0:
            out.append((span[0], span[1] - 1, span[2]))
    return tuple(out)


def breaks_out(spans):
    out = []
    for start, end, label in spans:
        if start == end:
            break
        out.append([start, end - 1, label])
    return out


RIGHT = {
    "inclusive-ends": [
        with_a_loop,
        lambda spans: [[a, max(range(a, b)), label] for a, b, label in spans if a != b],
    ],
    "inclusive-ends-break": [[[0, 1, "a"], [0, 1, "a"]], ((3, 9, 1), (0, 2, 2), (3, 9, 3))],
}
WRONG = {
    "inclusive-ends": [
        (
            lambda ss: [[a, b - 1, x] for a, b, x in ss if a is not b],
            "fails on a large number",
            ([[257, 257, "a"]],),
        ),
        (
            lambda ss: [[a + 1, b, x] for a, b, x in ss if a != b],
            "moved the start",
            ([[0, 1, "a"]],),
        ),
        (
            lambda ss: [[a, b + 1, x] for a, b, x in ss if a != b],
            "added 1 to the end",
            ([[0, 1, "a"]],),
        ),
        (breaks_out, "stopped at an empty span", ([[0, 0, "a"], [0, 1, "a"]],)),
        (lambda spans: spans, "end unchanged", ([[0, 0, "a"]],)),
        (lambda ss: [[a, b - 1, x] for a, b, x in ss], "kept the empty span", ([[0, 0, "a"]],)),
        (
            lambda ss: [[a, b - 1, x] for a, b, x in ss if a < b - 1],
            "dropped single characters",
            ([[0, 1, "a"]],),
        ),
    ],
}
OUTSIDE = {
    "inclusive-ends-break": [([[3, 1, "a"]], "reversed"), ([[1, 2]], "[start, end, label]")],
}
