import io
import re

import spanlib


def index(own, column):
    return len(own.encode("utf-16-le")[: 2 * column].decode("utf-16-le", "ignore"))


def by_file_reading(text, line, column):
    stream = io.StringIO(text, newline="")
    skipped = [stream.readline() for _ in range(line)]
    if not all(earlier.endswith(("\r", "\n")) for earlier in skipped):
        return None
    return len("".join(skipped)) + index(stream.readline().rstrip("\r\n"), column)


def by_one_pattern(text, line, column):
    found = re.match(rf"(?:[^\r\n]*(?>\r\n|\r|\n)){{{line}}}([^\r\n]*)", text)
    return found and found.start(1) + index(found[1], column)


def adds_one(text, line, column):
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if line < len(lines):
        return sum(map(len, lines[:line])) + line + index(lines[line], column)
    return None


def keeps_ends(text, line, column):
    lines = text.splitlines(True)
    if line < len(lines):
        return len("".join(lines[:line])) + index(lines[line].rstrip("\r\n"), column)
    return None


def only_lf(text, line, column):
    lines = text.split("\n")
    if line < len(lines):
        return sum(map(len, lines[:line])) + line + index(lines[line], column)
    return None


def from_start(finish):
    def answer(text, line, column):
        start = by_file_reading(text, line, 0)
        return None if start is None else start + finish(text[start:], column)

    return answer


def by_the_library(data, offset):
    text = data.decode()
    try:
        index = spanlib.Offsets(text).convert(offset, "utf8", "codepoint")
        line, column = spanlib.Lines(text).position(index, "utf16")
    except spanlib.SpanError:
        return None
    return line, column - (line == 0 and column > 0 and text[0] == "\ufeff")


def counting(codec="utf-8-sig", crlf=True, wide=True, lone_cr=True, strip=""):
    def to_position(data, offset):
        if offset not in range(len(data) + 1) or (data + b".")[offset] >> 6 == 2:
            return None
        if crlf and offset and data[offset - 1 : offset + 1] == b"\r\n":
            return None
        before = data[:offset].decode(codec).replace(strip, "")
        if lone_cr:
            before = before.replace("\r\n", "\n").replace("\r", "\n")
        own = before.rpartition("\n")[2]
        return before.count("\n"), len(own) + wide * sum(ord(char) > 0xFFFF for char in own)

    return to_position


def two_bytes_make_a_bom(data, offset):
    return by_the_library(re.sub(b"^\xef\xbb.", b"\xef\xbb\xbf", data), offset)


def adds_only_contents(text, line, column):
    if by_file_reading(text, line, column) is None:
        return None
    start = by_file_reading(text, line, 0)
    return by_file_reading(text, line, column) - sum(char in "\r\n" for char in text[:start])


def finds_the_content(text, line, column):
    if (start := by_file_reading(text, line, 0)) is None:
        return None
    content = text[start : by_file_reading(text, line, 2 * len(text))]
    return text.index(content) + by_file_reading(text, line, column) - start


RIGHT = {
    "byte-position": [by_the_library, counting()],
    "lsp-offset": [by_file_reading, by_one_pattern],
    "lsp-offset-break": [("\n\r", 1, 0), ["a\nb\r\nc", 0, 9]],
}
WRONG = {
    "lsp-offset": [
        (
            lambda text, *position: by_file_reading(text.replace("|", "\r"), *position),
            None,
            ("|", 1, 1),
        ),
        (
            lambda text, *at: by_file_reading(text.replace("\u2029", "\r"), *at),
            None,
            ("\u2029", 1, 1),
        ),
        (adds_only_contents, "left out the line endings", ("\r", 1, 0)),
        (finds_the_content, "searched for the line", ("\r", 1, 0)),
        (adds_one, "one per line ending", ("\r\n", 1, 0)),
        (keeps_ends, "trusted splitlines", ("", 0, 0)),
        (only_lf, "split on LF alone", ("\r", 0, 1)),
        (from_start(index), "ran past the line's end", ("\r", 0, 1)),
        (
            from_start(lambda rest, column: len(re.match(r"[^\r\n]*", rest)[0][:column])),
            "column in code points",
            ("😀b", 0, 2),
        ),
    ],
    "byte-position": [
        (two_bytes_make_a_bom, None, ("\ufedf".encode(), 3)),
        (counting(crlf=False), "stood inside CRLF", (b"\r\n", 1)),
        (counting(codec="utf-8"), "gave the BOM a column", ("\ufeff".encode(), 3)),
        (counting(strip="\ufeff"), "hid every U+FEFF", ("a\ufeff".encode(), 4)),
        (counting(wide=False), "column in another unit", ("😀".encode(), 4)),
        (counting(lone_cr=False), "counted only LF", (b"\r", 1)),
    ],
}
OUTSIDE = {
    "lsp-offset-break": [
        (("a\r\nb\nc", -1, 0), "negative"),
        (("a\r\n😀\n", 1, 1), "inside a character"),
        (("\ud83d\r\n\n", 2, 0), "half a surrogate pair"),
    ],
}
