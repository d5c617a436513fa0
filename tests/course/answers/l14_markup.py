import re
from html import unescape
from itertools import groupby

import spanlib


def size(text):
    return len(text) + sum(ord(char) > 0xFFFF for char in text)


def by_converting_first(nodes, start, end):
    text, pieces, at = "".join(nodes), [], 0
    start, end = size(text[:start]), size(text[:end])
    for number, node in enumerate(nodes):
        shared = range(max(start, at), min(end, at + size(node)))
        if shared:
            pieces.append((number, shared[0] - at, shared[-1] + 1 - at))
        at += size(node)
    return pieces


def by_characters(nodes, start, end, width=lambda char: len(char.encode("utf-16-le")) // 2):
    pieces, count = {}, 0
    for number, node in enumerate(nodes):
        unit = 0
        for char in node:
            if start <= count < end:
                pieces.setdefault(number, [number, unit, None])[2] = unit + width(char)
            unit, count = unit + width(char), count + 1
    return list(pieces.values())


def overlap_test(nodes, start, end):
    pieces, at = [], 0
    for number, node in enumerate(nodes):
        if at <= end and start <= at + len(node):
            edges = node[: max(start - at, 0)], node[: end - at]
            pieces.append([number, *(len(edge.encode("utf-16-le")) // 2 for edge in edges)])
        at += len(node)
    return pieces


def never_converts(nodes, start, end):
    return by_characters(nodes, start, end, lambda char: 1)


def in_bytes(nodes, start, end):
    return by_characters(nodes, start, end, lambda char: len(char.encode()))


def only_emoji(nodes, start, end):
    return by_characters(nodes, start, end, lambda char: 1 + (0x1F000 <= ord(char) < 0x20000))


def unescapes_again(nodes, start, end):
    return by_characters([unescape(node) for node in nodes], start, end)


def by_stretches(html, start, end, character=r"(?s)&.*?;|\r\n|.", tag="<[^>]*>"):
    parts = re.split(f"({tag})", html)
    for n in range(0, len(parts), 2):
        chars = re.findall(character, parts[n])
        first, last = max(start, 0), min(end, len(chars))
        if first < last:
            chars[first:last] = ["<mark>", *chars[first:last], "</mark>"]
            start, end = start + 2, end + 2
        parts[n], start, end = "".join(chars), start - len(chars), end - len(chars)
    return "".join(parts)


def with_entities(pattern):
    return lambda *args: by_stretches(*args, rf"(?s)&(?:{pattern});|\r\n|.")


def by_groups(html, start, end):
    parts = re.findall(r"(?s)<.*?>|&.*?;|\r\n|.", html)
    chosen = set([n for n, part in enumerate(parts) if part[0] != "<"][start:end])
    groups = groupby(range(len(parts)), chosen.__contains__)
    texts = [(inside, "".join(parts[n] for n in group)) for inside, group in groups]
    return "".join(f"<mark>{text}</mark>" if inside else text for inside, text in texts)


def splices_once(html, start, end):
    parts = [part for part in re.finditer(r"(?s)<.*?>|&.*?;|\r\n|.", html) if part[0][0] != "<"]
    if start == end:
        return html
    span = spanlib.Span(parts[start].start(), parts[end - 1].end())
    return f"{html[: span.start]}<mark>{span.of(html)}</mark>{html[span.end :]}"


def touches_the_node(nodes, start, end):
    pieces, at = [], 0
    for number, node in enumerate(nodes):
        if start < at + len(node) and end > at:
            pieces.append([number, size(node[: max(start - at, 0)]), size(node[: end - at])])
        at += len(node)
    return pieces


def first_below_zero(nodes, start, end):
    pieces, at = [], 0
    for number, node in enumerate(nodes):
        if max(start, at) < min(end, at + len(node)):
            pieces.append([number, size(node[: start - at]), size(node[: end - at])])
        at += len(node)
    return pieces


def counts_only_marked_nodes(nodes, start, end):
    pieces, at = [], 0
    for number, node in enumerate(nodes):
        first, last = max(start - at, 0), min(end - at, len(node))
        if first < last:
            pieces.append([number, size(node[:first]), size(node[:last])])
            at += len(node)
    return pieces


def last_is_a_length(nodes, start, end):
    pieces, at = [], 0
    for number, node in enumerate(nodes):
        first, last = max(start - at, 0), min(end - at, len(node))
        if first < last:
            pieces.append([number, size(node[:first]), size(node[first:last])])
        at += len(node)
    return pieces


def marking(html, start, end, close_at_the_end=True, tags_count=False, extra=0):
    result, count, is_open = "", 0, False
    for part in re.findall(r"(?s)<.*?>|&.*?;|\r\n|.", html):
        wanted = part[0] != "<" and start <= count < end + extra
        if wanted != is_open:
            result += "<mark>" if wanted else "</mark>"
        result, is_open, count = result + part, wanted, count + (tags_count or part[0] != "<")
    return result + "</mark>" * (is_open and close_at_the_end)


def never_closes(html, start, end):
    return marking(html, start, end, close_at_the_end=False)


def counts_tags(html, start, end):
    return marking(html, start, end, tags_count=True)


def marks_one_more(html, start, end):
    return marking(html, start, end, extra=1)


RIGHT = {
    "node-pieces": [by_converting_first, by_characters],
    "node-pieces-break": [(["😀", "a"], 0, 2), (("a", "𠮷野", "b"), 0, 4)],
    "add-marks": [by_stretches, by_groups],
}
WRONG = {
    "node-pieces": [
        (touches_the_node, "tested only for overlap", (["aa"], 1, 1)),
        (first_below_zero, "index below zero", (["a", "aa"], 0, 2)),
        (counts_only_marked_nodes, "did not count a skipped node", (["a", "a"], 1, 2)),
        (last_is_a_length, "gave a length for the end", (["aa"], 1, 2)),
        (never_converts, "pieces in code points", (["😀"], 0, 1)),
        (overlap_test, "kept an empty piece", ([""], 0, 0)),
        (in_bytes, "counted UTF-8 bytes", (["😀"], 0, 1)),
        (only_emoji, "fails on a two-unit character", (["𠮷"], 0, 1)),
        (unescapes_again, None, (["&amp;"], 0, 2)),
    ],
    "add-marks": [
        (never_closes, "left the last mark open", ("a", 0, 1)),
        (counts_tags, "counted a tag as a character", ("<a>a", 0, 1)),
        (marks_one_more, None, ("a", 0, 0)),
        (splices_once, "one mark across a tag", ("a<b>a", 0, 2)),
        (lambda *args: by_stretches(*args, r"(?s)&.*?;|."), "counted CRLF as two", ("\r\n", 0, 1)),
        (
            lambda *args: by_stretches(*args, r"(?s)\r\n|."),
            "counted the letters of an entity",
            ("&lt;", 0, 1),
        ),
        (with_entities(r"[a-zA-Z]+|#\d+"), "knew only some entities", ("&frac12;", 0, 1)),
        (with_entities(r"[a-zA-Z]+|#\w+"), None, ("&frac12;", 0, 1)),
        (with_entities("[^;]{1,8}"), "fails on a long input", ("&longrightarrow;", 0, 1)),
        (lambda *args: by_stretches(*args, tag="</?[a-zA-Z][^>]*>"), None, ("<!a>>", 0, 1)),
    ],
}
OUTSIDE = {
    "node-pieces-break": [
        ((["ab"], 0, 3), "out of range"),
        (("ab", 0, 1), "list of strings"),
        ((["\ud83d", "a"], 0, 2), "surrogate pair"),
    ],
}
