"""Lesson 14: the right results, and what the exercises and their mistakes share."""

from itertools import groupby
from typing import TypeAlias

Runs: TypeAlias = list[tuple[int, int]]


def places(html: str, whole: tuple[str, ...] = ("&", "\r\n")) -> Runs:
    """Where each character of the text is in the HTML. Only what is in ``whole`` is one."""
    found, at = [], 0
    while at < len(html):
        if html[at] == "<":
            at = html.index(">", at) + 1
            continue
        last = (
            html.index(";" if html[at] == "&" else "\n", at) if html.startswith(whole, at) else at
        )
        found.append((at, at := last + 1))
    return found


def runs(characters: Runs) -> Runs:
    joined: Runs = []
    for first, last in characters:
        joined.append((joined.pop()[0] if joined and joined[-1][1] == first else first, last))
    return joined


def wrapped(html: str, chosen: Runs) -> str:
    for first, last in reversed(chosen):
        html = f"{html[:first]}<mark>{html[first:last]}</mark>{html[last:]}"
    return html


def marks_oracle(html: str, start: int, end: int) -> str:
    """Map the characters back, join those that touch, and splice from the end."""
    return wrapped(html, runs(places(html)[start:end]))


Pieces: TypeAlias = list[list[int]]


def pieces_oracle(nodes: list[str], start: int, end: int) -> Pieces:
    """Give every character its address in the browser, slice those, and group them by node."""
    addresses = []
    for number, node in enumerate(nodes):
        at = 0
        for char in node:
            addresses.append((number, at, at := at + (2 if ord(char) > 0xFFFF else 1)))
    groups = (list(group) for _, group in groupby(addresses[start:end], lambda one: one[0]))
    return [[group[0][0], group[0][1], group[-1][2]] for group in groups]


# The lesson's own page, its text nodes, and the span of "You cannot return".
PAGE = "<p>You can<b>not</b> return it.</p>"
NODES = ["You can", "not", " return it."]
QUOTE = (0, 17)
WITH_HEADING = f"<h2>Gifts</h2>{PAGE}"


def in_first_node(nodes: list[str], start: int, end: int) -> tuple[int, int]:
    """The part of a span that the faulty script marks: it stops where the first node ends."""
    node_end = 0
    for node in nodes:
        node_end += len(node)
        if start < node_end:
            break
    return start, min(end, node_end)
