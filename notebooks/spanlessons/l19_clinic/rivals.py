"""Lesson 19: wrong theories that fit a fault's smallest text, so that one experiment is not enough.

A fault has a row here if no other fault does that already. No sealed system counts in these ways.
"""

from dataclasses import replace

from .faults import FAULTS, NOT_ASCII, replacing

# The fault, its rival in words, what the rival replaces, and what it counts in its place.
_TABLE = [
    ("hyphens", "A hyphen and a line break are not counted, wherever they are.", "-\n", ""),
    ("tags", "Nothing from a `<` to a `>` is counted, even in `1 < 2 > 0`.", "<[^<>]*>", ""),
    ("entities", "Only `&amp;`, `&lt;` and `&gt;` count as one.", "&(amp|lt|gt);", "?"),
    (
        "colours",
        "A code such as `[31m` is not counted, with or without `\\x1b` in front.",
        r"\x1b?\[[0-9;]*m",
        "",
    ),
    ("bom", "The invisible character `\\ufeff` is not counted, wherever it is.", "\ufeff", ""),
    ("trimmed", "Spaces are not counted at all.", " ", ""),
    ("collapsed", "Several spaces in a row count as one, but each line break counts.", " +", " "),
    ("tabs", "A tab always counts as 8.", "\t", " " * 8),
    ("html-escaped", "`&` counts as 5, but `<` and `>` count as one each.", "&", "&amp;"),
    ("json", "Only a quotation mark counts as two, as in a CSV file.", '"', '""'),
    ("graphemes", "Only an emoji's skin tone is not counted.", "[\U0001f3fb-\U0001f3ff]", ""),
    (
        "cells",
        "Every character that English does not have, such as `é`, `€` or `中`, counts as two.",
        NOT_ASCII,
        "??",
    ),
]
RIVALS = {
    key: replace(FAULTS[key], cause=cause, edits=replacing(pattern, new))
    for key, cause, pattern, new in _TABLE
}
