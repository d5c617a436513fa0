"""Repairs written from each cause's rule in words. They share no code with the sealed systems."""

import html
import json
import re
import unicodedata
from bisect import bisect_right

from wcwidth import iter_graphemes


def without_hyphens(text):
    lines = text.split("-\n")
    joined = lines[0]
    for line in lines[1:]:
        joined += line if joined[-1:].isalpha() and line[:1].isalpha() else f"-\n{line}"
    return joined


def with_pictures(text):
    *whole, last = text.split("\n")
    return "\n".join([*(line or "P" for line in whole), last])


def in_cells(text):
    wide = [c for c in text if unicodedata.east_asian_width(c)[0] in "WF"]
    return [c for c in [*text, *wide] if unicodedata.category(c) != "Mn"]


# What each cause counts, from the text before a position.
COPIES = {
    "hyphens": without_hyphens,
    "tags": lambda text: "".join(re.split(r"(?i)</?[a-z][^<>]*>", text, flags=re.ASCII)),
    "entities": lambda text: re.sub(r"&[#\w]+;", lambda found: html.unescape(found[0]), text),
    "colours": lambda text: "".join(re.split("\x1b" + r"\[[\d;]*m", text)),
    "bom": lambda text: text.removeprefix("\ufeff"),
    "trimmed": str.lstrip,
    "collapsed": lambda text: " ".join(f"<{text}>".split())[1:-1],
    "crlf": lambda text: "\n".join(text.split("\r\n")),
    "no-breaks": lambda text: text.translate({10: None, 13: None}),
    "pictures": with_pictures,
    "lf-as-two": lambda text: text + "r" * text.count("\n"),
    "paragraphs": lambda text: "".join(f"({line})" for line in text.split("\n"))[:-1],
    "tabs": str.expandtabs,
    "html-escaped": lambda text: html.escape(text, quote=False),
    "json": lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    "casefold": str.casefold,
    "nfc": lambda text: unicodedata.normalize("NFC", text),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "nfkc": lambda text: unicodedata.normalize("NFKC", text),
    "graphemes": lambda text: list(iter_graphemes(text)),
    "cells": in_cells,
    "utf16": lambda text: text.encode("utf-16-le")[::2],
    "utf8": str.encode,
}
SHIFTS = {"from-one": (1, 1), "inclusive": (0, -1), "prefix": (7, 7)}
SHIFTS |= {f"prefix-{n}": (n, n) for n in range(2, 10)}


def count_for(keys):
    def count(before):
        for key in keys:
            before = COPIES[key](before) if key in COPIES else before
        return len(before)

    return count


def by_trying(*keys):
    """Tries each position from the end, until its own count agrees."""
    count = count_for(keys)
    shifts = next((SHIFTS[key] for key in keys if key in SHIFTS), (0, 0))

    def repair(text, start, end):
        wanted, position, found = [start - shifts[0], end - shifts[1]], len(text), []
        for number in reversed(wanted):
            while position > 0 and count(text[:position]) != number:
                position -= 1
            found.insert(0, position)
        return found

    return repair


def by_halving(key, shift=0):
    def repair(text, start, end):
        def count(position):
            return shift + len(COPIES[key](text[:position]))

        return tuple(bisect_right(range(len(text) + 1), n, key=count) - 1 for n in (start, end))

    return repair


RIGHT = {
    "case-1": [by_trying("crlf"), by_halving("crlf")],
    "case-2": [by_trying("collapsed"), by_halving("collapsed")],
    "case-4": [by_trying("tabs"), by_halving("tabs")],
    "case-6": [by_trying("pictures"), by_halving("pictures")],
    "case-5": [by_trying("cells"), by_halving("cells")],
    "case-3": [by_trying("utf16", "prefix"), by_halving("utf16", 7)],
}


def counting(count):
    def repair(text, start, end):
        position_of = {count(text[:n]): n for n in range(len(text) + 1)}
        return [position_of[start], position_of[end]]

    return repair


def wrong(count, text, start, end):
    return counting(count), "counts differently", (text, start, end)


WRONG = {
    "case-1": [wrong(lambda text: len(text.replace("\r", "")), "a\raba\rcd", 2, 4)],
    "case-2": [
        wrong(lambda text: len(" ".join(text.split())), " ab cd", 1, 3),
        wrong(lambda text: len(re.sub(" +", " ", text)), "a\n\naba\n\ncd", 2, 4),
    ],
    "case-4": [wrong(lambda text: len(text) + 7 * text.count("\t"), "a\taba\tcd", 8, 10)],
    "case-6": [
        wrong(lambda text: len(text) + text.count("\n"), "a\naba\ncd", 2, 4),
        wrong(lambda text: len(text) + text.count("\n\n"), "\nab\ncd", 2, 4),
    ],
    "case-5": [wrong(count_for(["utf16"]), "中ab中cd", 2, 4)],
    "case-3": [wrong(lambda text: len(text) + 7, "😀ab😀cd", 9, 11)],
}
