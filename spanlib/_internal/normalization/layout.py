"""The text that a reader would copy from a parsed page. spans.js follows the same rules.

The tree becomes a row of text nodes, with the edges of elements between them. White space
collapses, and the edges between two stretches of text decide what separates them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from justhtml import Text

from spanlib._internal.normalization.pieces import Piece

#: The elements that are not plainly inline, by the way a browser shows them.
_ELEMENTS = {
    "none": "annotation annotation-xml audio canvas datalist desc head iframe metadata noembed "
    "noframes noscript rp script style template title video",
    "paragraph": "h1 h2 h3 h4 h5 h6 p",
    "block": "address article aside blockquote caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form header hgroup hr legend li listing main menu nav ol "
    "optgroup option plaintext pre search section summary table text textarea tr ul xmp",
    "cell": "td th",
    "box": "button embed img input meter mi mn mo mtext object progress rt select svg",
    "struck": "del s strike",
    "br": "br",
    "sub": "sub",
    "sup": "sup",
}
ROLES = {name: role for role, names in _ELEMENTS.items() for name in names.split()}
_PREFORMATTED = {"listing", "plaintext", "pre", "textarea", "xmp"}
_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*(none|block|flex|grid)", re.IGNORECASE)
_KEEPS_SPACE = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)", re.IGNORECASE)
_WORDS = re.compile(r"[^ \t\n\f\r]+(?: [^ \t\n\f\r]+)*")
_EVERYTHING = re.compile(r".+", re.DOTALL)

_WORD_ENDING = "(?:st|nd|rd|th|er|re|ère|ème|me|lle)$"  # raised, but no exponent: 1st, Mme
#: An inline edge separates only where its pattern matches, from the last character before it.
_INLINE_EDGES = {
    "sup": ("^", re.compile(rf"[^ \t\n\xa0](?!{_WORD_ENDING})(?:[-+−–(]|\.?[^\W_])", re.I)),
    "/sup": (" ", re.compile(r"[^\W_]{2}")),
    "sub": ("_", re.compile(r"\d\d")),
    **dict.fromkeys(["/sub", "struck", "/struck"], (" ", re.compile(r"\d\d"))),
}


class _Style(NamedTuple):
    """What an element's style attribute says about its text."""

    display: str
    keeps_space: bool


def lay_out(root: Any) -> tuple[list[Any], list[Piece]]:
    """The runs of text that are shown, and the pieces that their joined text becomes."""
    runs: list[Any] = []
    pieces: list[Piece] = []
    edges: list[str] = []  # since the last piece
    at = 0
    for item, preformatted in _walk(root):
        if isinstance(item, str):
            edges.append(item)
            continue
        text = "".join(run.data for run in item)
        for words in (_EVERYTHING if preformatted else _WORDS).finditer(text):
            start, end = at + words.start(), at + words.end()
            if pieces:
                last = pieces[-1]
                between = _separator(last.text[-1], edges, words[0], spaced=last.end < start)
                pieces.append(Piece(last.end, start, between))
            pieces.append(Piece(start, end, words[0]))
            edges.clear()
        runs += item
        at += len(text)
    return runs, pieces


def _walk(root: Any) -> Iterator[tuple[Any, bool]]:
    """Each text node's runs, and each edge as "role" or "/role", with whether space is kept."""
    waiting = [(root, False)]
    while waiting:
        node, preformatted = waiting.pop()
        if isinstance(node, str | list):
            yield node, preformatted
        elif (role := _role(node)) != "none":
            if node.name in _PREFORMATTED or _style(node).keeps_space:
                preformatted = True
            inside: list[Any] = [role]
            for is_text, group in groupby(node.children or (), lambda n: isinstance(n, Text)):
                children = list(group)
                inside += [children] if is_text else children
            waiting += [(item, preformatted) for item in reversed([*inside, f"/{role}"])]


def _role(node: Any) -> str:
    role, attributes = ROLES.get(node.name, "inline"), getattr(node, "attrs", None) or {}
    if role == "none" or node.name in ("html", "body"):  # a hidden body waits for a script
        return role
    if attributes.get("hidden", "until-found") != "until-found" or _style(node).display == "none":
        return "none"
    if node.name == "dialog" and "open" not in attributes:
        return "none"
    is_element = not node.name.startswith(("#", "!"))
    is_block = _style(node).display or (
        is_element and _style(node.parent).display in ("flex", "grid")
    )
    return "block" if is_block and role in ("inline", "box") else role


def _style(node: Any) -> _Style:
    return _read_style((getattr(node, "attrs", None) or {}).get("style") or "")


@lru_cache(maxsize=64)  # every child asks about its parent's
def _read_style(style: str) -> _Style:
    displays = ["", *_DISPLAY.findall(style)]
    return _Style(displays[-1].lower(), bool(_KEEPS_SPACE.search(style)))


def _separator(before: str, edges: list[str], after: str, *, spaced: bool) -> str:
    """What stands between the character ``before`` some edges and the text ``after`` them."""
    breaks = tabs = 0
    inline = ""
    for edge in edges:
        if edge in ("paragraph", "/paragraph"):
            breaks, tabs = 2, 0
        elif edge in ("block", "/block"):
            breaks, tabs = max(breaks, 1), 0
        elif edge == "br":
            breaks, tabs = min(breaks + 1, 2), 0
        elif edge == "/cell":
            tabs += 1
        elif edge in ("box", "/box"):
            spaced = True
        elif edge in _INLINE_EDGES and _INLINE_EDGES[edge][1].match(before + after):
            inline = _INLINE_EDGES[edge][0]
    if breaks or tabs:
        return "\n" * (breaks - (before == "\n")) + "\t" * tabs
    return " " if spaced else inline
