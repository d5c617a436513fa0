"""Lesson 13: the right results, and what the exercises and their mistakes share."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from spanlib.course import kit

Pair: TypeAlias = list[int]
STAGES = ("read", "find", "place", "trace", "send")
NAMES = {stage: stage for stage in STAGES} | {"send": "convert"}  # as the lesson calls them
SKIPPED = ("trace", "send")  # what the old viewer leaves out
POLICY = "Hi.\r\nReturn  🎁 in 30 days."
CANCELLING = "Straße 🎁 at noon."  # the bugs in trace and send cancel here


def clean(text: str) -> str:
    return re.sub(r"\s+", " ", text.casefold())


def split(text: str) -> list[str]:
    return re.split(r"(?<=\.)\s+", text.strip())


def read(data: bytes) -> str:
    return data.decode().removeprefix("\ufeff")


def place(cleaned: str, chunks: list[str]) -> list[int]:
    """Walk along the text, stepping over a chunk and then over white space."""
    starts, at = [], 0
    for chunk in chunks:
        while cleaned[at : at + 1].isspace():
            at += 1
        starts.append(at)
        at += len(chunk)
    return starts


def copies(text: str, quote: str) -> list[Pair]:
    return [[at, at + len(quote)] for at in kit.find_all(text, quote)]


def find(chunk: str, quote: str) -> Pair | None:
    found = copies(chunk, quote)
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=8)  # an explorer asks about one text at every step of a drag
def origins(text: str) -> list[tuple[int, int]]:
    """Really clean the text, tagging each new character with the old ones that made it."""
    tags: list[tuple[int, int]] = []
    for at, char in enumerate(text):
        if char.isspace() and text[at - 1 : at].isspace():
            tags[-1] = (tags[-1][0], at + 1)
        else:
            tags += [(at, at + 1)] * len(char.casefold())
    return tags


def trace(text: str, start: int, end: int) -> Pair:
    tags = origins(text)
    return [tags[start][0], tags[end - 1][1]]


def send(text: str, start: int, end: int) -> Pair:
    return [at + sum(char > "\uffff" for char in text[:at]) for at in (start, end)]


def translating_read(data: bytes) -> str:
    return re.sub(r"\r\n?", "\n", read(data))


def place_from_the_top(cleaned: str, chunks: list[str]) -> list[int]:
    return [cleaned.find(chunk) for chunk in chunks]


def find_the_first(chunk: str, quote: str) -> Pair | None:
    return next(iter(copies(chunk, quote)), None)


def unchanged(_text: str, start: int, end: int) -> Pair:
    return [start, end]


class Run(NamedTuple):
    """The text as it was read, and the span after each of the last three stages."""

    text: str
    in_cleaned: Pair | None = None
    in_text: Pair | None = None
    sent: Pair | None = None


def run(data: bytes, number: int, quote: str, bugs: Collection[str] = ()) -> Run:
    """Carry one citation through the pipeline. ``bugs`` names the stages left as planted."""
    text = (translating_read if "read" in bugs else read)(data)
    cleaned = clean(text)
    chunks = split(cleaned)
    zero = (place_from_the_top if "place" in bugs else place)(cleaned, chunks)[number]
    found = (find_the_first if "find" in bugs else find)(chunks[number], quote)
    if found is None:
        return Run(text)
    in_cleaned = [zero + edge for edge in found]
    in_text = (unchanged if "trace" in bugs else trace)(text, *in_cleaned)
    return Run(text, in_cleaned, in_text, (unchanged if "send" in bugs else send)(text, *in_text))


def browser_slice(page: str, start: int, end: int) -> str:
    return page.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le", "replace")


def oracle(page: str, number: int, quote: str, span: Pair | None) -> bool:
    return span == run(page.encode(), number, quote).sent


BOM = b"\xef\xbb\xbf"


def chunked(cleaned: str) -> tuple[str, list[str]]:
    return cleaned, split(cleaned)


def with_bugs(*bugs: str) -> Callable[[bytes, int, str], Pair | None]:
    return lambda data, number, quote: run(data, number, quote, bugs).sent


SHOWN_BY = {
    "read": kit.Fixture("after a CRLF", (b"Hi.\r\nMugs", 1, "mugs"), [5, 9]),
    "place": kit.Fixture("in a repeated sentence", (b"No. No.", 1, "no"), [4, 6]),
    "find": kit.Fixture("twice in its chunk", (b"No, no", 0, "no"), None),
    "trace": kit.Fixture("after two spaces", (b"Big  mugs", 0, "mugs"), [5, 9]),
    "send": kit.Fixture("after an emoji", ("🎁 Mugs".encode(), 0, "mugs"), [3, 7]),
}
