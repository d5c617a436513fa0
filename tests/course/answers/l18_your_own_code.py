import html
import re
import textwrap

from spanlib import Revision


def by_one_slice(text, start, end, excerpt):
    before, marked, after = excerpt
    first = start - len(before)
    fits = first >= 0 and len(marked) == end - start
    return fits and text[first : end + len(after)] == before + marked + after


def by_partition(text, start, end, excerpt):
    outwards = zip([text[:start][::-1], text[end:]], [excerpt[0][::-1], excerpt[2]], strict=True)
    return text[start:end] == excerpt[1] and all(a[: len(b)] == b for a, b in outwards)


def by_revision(text, start, end):
    starts = [len("".join(text.splitlines(True)[:n])) for n in range(len(text.splitlines()))]
    edits = [
        (at, at, "> ") for at, line in zip(starts, text.splitlines(), strict=True) if line.strip()
    ]
    return list(Revision(text, edits).map.to_target(start, end))


def by_the_real_function(text, start, end):
    quoted = textwrap.indent(text, "\udfff\udfff")
    kept = [found.start() for found in re.finditer("[^\udfff]", quoted)]
    return kept[start], kept[end - 1] + 1


def two_for_each_line(text, start, end):
    def moved(at):
        return at + 2 * len(text[: at + 1].splitlines())

    return [moved(start), moved(end - 1) + 1]


def after_cleaning(clean):
    def lands(text, start, end, excerpt):
        head, middle, tail = map(clean, (text[:start], text[start:end], text[end:]))
        before, marked, after = map(clean, excerpt)
        return head.endswith(before) and middle == marked and tail.startswith(after)

    return lands


RIGHT = {
    "excerpt-lands": [by_one_slice, by_partition],
    "excerpt-lands-break": [("aa", 1, 2, ["", "a", ""]), ("ab", 2, 2, ("", "", ""))],
    "quoted-span": [by_revision, by_the_real_function],
}
WRONG = {
    "excerpt-lands": [
        (
            lambda text, start, end, excerpt: text[start:end] == excerpt[1],
            "compared only the marked words",
            ("", 0, 0, ["", "", "a"]),
        ),
        (
            lambda text, start, end, e: (
                e[0] + text[start:end] + e[2] in text and e[1] == text[start:end]
            ),
            "found it anywhere",
            ("a", 1, 1, ["", "", "a"]),
        ),
        (
            lambda t, a, b, e: e[0] in t[:a] and e[1] == t[a:b] and e[2] in t[b:],
            "allowed a gap beside the selection",
            ("ab", 0, 0, ["", "", "b"]),
        ),
        (
            lambda t, a, b, e: t[:a].startswith(e[0]) and e[1] == t[a:b] and t[b:].endswith(e[2]),
            "compared the far ends",
            ("ab", 0, 0, ["", "", "b"]),
        ),
        (
            lambda t, a, b, e: (
                t[:a][-len(e[0]) :] == e[0] and t[a:b] == e[1] and t[b:].startswith(e[2])
            ),
            "slice with minus zero",
            ("a", 1, 1, ["", "", ""]),
        ),
        (after_cleaning(html.unescape), "True too often", ("&", 0, 1, ["", "&amp;", ""])),
        (
            after_cleaning(lambda piece: piece.replace("\r\n", "\n")),
            "fails on a carriage return",
            ("\r\n", 0, 2, ["", "\n", ""]),
        ),
    ],
    "quoted-span": [
        (two_for_each_line, "prefixed blank lines", (" ", 0, 1)),
        (lambda t, a, b: [a + 2, b + 2], "counted one prefix", ("a\na", 2, 3)),
        (
            lambda t, a, b: [len(textwrap.indent(t[:at], "> ")) for at in (a, b)],
            "indented only the text before",
            ("a", 0, 1),
        ),
    ],
}
OUTSIDE = {
    "excerpt-lands-break": [
        (("ab", 1, 3, ["", "b", ""]), "out of range"),
        (("ab", 1, 2, "b"), "three strings"),
    ],
}
