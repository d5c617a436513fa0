import spanlib

NAMES = ["codepoint", "utf16", "utf8", "inclusive-end"]


def gives_quote(name, text, start, end, quote):
    """Through the library's converter, which shares nothing with the lesson's oracle."""
    if name == "inclusive-end":
        name, end = "codepoint", end + 1
    try:
        start, end = spanlib.Offsets(text).convert_all([start, end], name, "codepoint")
    except spanlib.SpanError:
        return False
    return text[start:end] == quote


def by_elimination(rows):
    left = None
    for row in rows:
        if row[3] is not None:
            left = [name for name in (NAMES if left is None else left) if gives_quote(name, *row)]
    return left


def by_sets(rows, combine=set.intersection):
    sets = [{name for name in NAMES if gives_quote(name, *row)} for row in rows if row[3]]
    return tuple(sorted(combine(*sets), key=NAMES.index)) if sets else None


def never_refuses(rows):
    return [name for name in NAMES if all(gives_quote(name, *row) for row in rows if row[3])]


def places(row):
    """By each convention that gives the quote: where the row's span really is."""
    text, start, _, quote = row
    units = {name: name.replace("inclusive-end", "codepoint") for name in NAMES}
    fits = [name for name in NAMES if gives_quote(name, *row)]
    starts = {n: spanlib.Offsets(text).convert(start, units[n], "codepoint") for n in fits}
    return {name: (at, at + len(quote)) for name, at in starts.items()}


def by_groups(rows, key=lambda row: row[0]):
    found, names = [places(row) for row in rows], {}
    for row, options in zip(rows, found, strict=True):
        names.setdefault(key(row), set(NAMES)).intersection_update(options)
    left = [{options[n] for n in names[key(row)]} for row, options in zip(rows, found, strict=True)]
    return [each.pop() if len(each) == 1 else None for each in left]


def backwards(rows):
    return by_groups(rows[::-1])[::-1]


def whole_texts(rows):
    found = by_groups(rows)
    unsure = [row[0] for row, span in zip(rows, found, strict=True) if not span]
    return [None if row[0] in unsure else span for row, span in zip(rows, found, strict=True)]


def removes_while_looping(rows):
    if by_sets(rows) is None:
        return None
    left = ["codepoint", "utf16", "utf8", "inclusive-end"]
    for row in rows:
        fits = by_sets([row])
        for name in left:
            if fits is not None and name not in fits:
                left.remove(name)
    return left


RIGHT = {
    "repair-export": [by_groups, backwards],
    "fitting-conventions": [by_elimination, by_sets],
    "fitting-conventions-break": [
        [["ab", 0, 1, "x"], ["ab", 1, 2, "b"]],
        # One producer, and a last span that also fits code points by luck.
        [("😂😂 oh hahaha", 5, 7, "oh"), ("😂😂 oh hahaha", 8, 10, "ha")],
    ],
}
WRONG = {
    "repair-export": [
        (
            lambda rows: by_groups(rows, key=lambda row: "the file"),
            "one tool for the whole file",
            ([["a", 0, 1, "a"], ["", 0, 0, "a"]],),
        ),
        (
            lambda rows: by_groups(rows, key=id),
            "each row alone",
            ([["aaa", 0, 1, "a"], ["aaa", 0, 0, "a"]],),
        ),
        (
            lambda rows: by_groups(rows, key=lambda row: row[0].strip()),
            None,
            ([["a a", 0, 1, "a"], ["a a ", 0, 0, "a"]],),
        ),
        (
            whole_texts,
            "gave up on the whole text",
            ([["ha😂😂 hahaha", 0, 2, "ha"], ["ha😂😂 hahaha", 7, 9, "ha"]],),
        ),
    ],
    "fitting-conventions": [
        (removes_while_looping, "removed from the list in its own loop", ([["a", 0, 0, "a"]],)),
        (never_refuses, "trusted a file without quotes", ([],)),
        (lambda rows: never_refuses(rows) or None, "refused a file that failed", ([],)),
        (
            lambda rows: (fits := by_sets(rows)) and fits[:1],
            "stopped at the first fit",
            ([["aa", 0, 1, "a"]],),
        ),
        (
            lambda rows: by_sets(rows, set.union),
            "content with some rows",
            ([["aa", 0, 0, "a"], ["aa", 0, 1, "a"]],),
        ),
    ],
}
OUTSIDE = {
    "fitting-conventions-break": [
        (["Lima", 0, 4, "Lima"], "is not a row"),
        ([["Lima", "0", 4, "Lima"]], "not an integer"),
        ([["Lima", 0, 0, ""]], "never empty"),
        ([["\ud83d", 0, 1, "a"]], "surrogate"),
    ],
}
