"""Lesson 18: the right results, and what the exercises and their mistakes share."""

import csv
import html
import io
import textwrap
from typing import TypeAlias

Excerpt: TypeAlias = list[str]  # before, marked, after


# The system under test. The notebook shows the same functions.

VERSIONS = ["broken", "repaired"]
REPORT = ("Can't get a refund", 12, 18)


def archive(text: str, version: str) -> str:
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_ALL).writerow([text])
    lines = sheet.getvalue().splitlines(keepends=version == "repaired")
    return next(csv.reader(lines))[0]


def email(
    text: str, start: int, end: int, archiving: str = "repaired", rendering: str = "broken"
) -> Excerpt:
    text = archive(text, archiving)
    if rendering == "repaired":
        return [text[:start], text[start:end], text[end:]]
    page = html.escape(text)
    return [html.unescape(piece) for piece in (page[:start], page[start:end], page[end:])]


# Write it: the predicate


def oracle(text: str, start: int, end: int, excerpt: Excerpt) -> bool:
    """Give each character of the excerpt the position that it claims, and look that one up."""
    before, marked, _ = excerpt
    source = dict(enumerate(text))
    claims = enumerate("".join(excerpt), start - len(before))
    return len(marked) == end - start and all(source.get(at) == char for at, char in claims)


# Go further: a span carried through textwrap.indent

PREFIX = "> "
STAND_IN = "\ud800"  # half a surrogate pair, which no text of the domain holds


def quoted_oracle(text: str, start: int, end: int) -> list[int]:
    """Let the real function indent with a prefix that can be told from the text."""
    indented = textwrap.indent(text, STAND_IN * len(PREFIX))
    places = [at for at, char in enumerate(indented) if char != STAND_IN]
    return [places[start], places[end - 1] + 1]
