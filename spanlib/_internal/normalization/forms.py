"""What lets ``normalize`` follow a Unicode form quickly, and to the very character."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Literal

from spanlib._internal.mapping.changes import Links

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

#: The form that takes characters apart, which is the first half of each form's work.
_DECOMPOSED: dict[Form, Form] = {"NFC": "NFD", "NFD": "NFD", "NFKC": "NFKD", "NFKD": "NFKD"}
_LONG_RUN = 32  # marks in a row: more than any language uses, and still quick to sort slowly


def convert(form: Form, text: str) -> str:
    """``unicodedata.normalize``, spared the quadratic time that it takes on long runs of marks."""
    if len(text) >= _LONG_RUN and not text.isascii():
        parts = _parts(form, text)

        def in_order(run: re.Match[str]) -> str:
            decomposed = "".join(parts[char] for char in run[0])
            return "".join(sorted(decomposed, key=unicodedata.combining))

        text = re.sub(f"{one_of(_marks(parts))}{{{_LONG_RUN},}}", in_order, text)
    return unicodedata.normalize(form, text)


def unstable_clusters(form: Form, text: str, result: str) -> Iterator[tuple[int, int]]:
    """Where ``text`` may differ from ``result``, its converted copy, by more than one for one.

    A cluster is a character with all that may join it: marks, and parts such as Hangul vowels.
    Most are a single character that stays single, and one search skips all those.
    """
    if result == text:
        return
    parts = _parts(form, text)
    absorbed = {part for char in set(result) for part in unicodedata.normalize("NFD", char)[1:]}
    joining = _marks(parts) | {char for char in parts if parts[char][0] in absorbed}
    growing = {char for char in parts if len(unicodedata.normalize(form, char)) > 1}
    for found in re.finditer(f"{one_of(joining | growing)}{one_of(joining)}*", text):
        start, end = found.span()
        if start > 0 and text[start] in joining:
            start -= 1  # the character that it joins
        yield start, end


def trace(form: Form, cluster: str) -> tuple[int, Links] | None:
    """A cluster's new length and links, or ``None`` if each of its characters keeps its place.

    Both versions break down into the same parts, and equal parts never overtake each other.
    So the first acute accent on one side is the first on the other, wherever it has moved.
    """
    result = convert(form, cluster)
    owners: defaultdict[str, deque[int]] = defaultdict(deque)
    for i, char in enumerate(cluster):
        for part in unicodedata.normalize(_DECOMPOSED[form], char):
            owners[part].append(i)
    links = set()
    for j, char in enumerate(result):
        for part in unicodedata.normalize(_DECOMPOSED[form], char):
            links.add((owners[part].popleft(), j))
    if all(i == j for i, j in links):
        return None
    if len(links) == len(cluster) * len(result):
        return len(result), ()  # all went into all, which is what a change without links means
    return len(result), sorted(links)


def one_of(chars: Iterable[str]) -> str:
    """A pattern for any one of the characters. With none, it matches nothing."""
    listed = re.escape("".join(sorted(chars)))
    return f"[{listed}]" if listed else r"[^\s\S]"


def _parts(form: Form, text: str) -> dict[str, str]:
    """What each character of the text breaks down into."""
    return {char: unicodedata.normalize(_DECOMPOSED[form], char) for char in set(text)}


def _marks(parts: dict[str, str]) -> set[str]:
    return {char for char in parts if unicodedata.combining(parts[char][0])}
