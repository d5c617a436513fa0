"""Lesson 15: the right results, and what the exercises and their mistakes share."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import TypeAlias

Cleaned: TypeAlias = tuple[str, list[int]]
SOFT = "\xad"


def hyphens_oracle(source: str) -> Cleaned:
    """Go line by line, and ask of each whether it runs on into the next."""
    positions: list[int] = []
    start = 0
    for line, following in pairwise([*source.split("\n"), ""]):
        runs_on = line.endswith(("-", SOFT)) and line[-2:-1].isalpha() and following[:1].isalpha()
        end = start + len(line) + 1
        positions += range(start, end - 2 if runs_on else min(end, len(source)))
        start = end
    return keeping(source, [at for at in positions if source[at] != SOFT])


def keeping(source: str, positions: list[int]) -> Cleaned:
    return "".join([source[at] for at in positions]), positions


def dropping(pattern: str) -> Callable[[str], Cleaned]:
    """An answer that drops what ``pattern`` matches, and keeps a true map of the rest."""

    def clean(source: str) -> Cleaned:
        gone = {at for match in re.finditer(pattern, source) for at in range(*match.span())}
        return keeping(source, [at for at in range(len(source)) if at not in gone])

    return clean


def remove_word_breaks(source: str) -> str:
    """Remove both kinds of word break, and keep the other soft hyphens."""
    kept = set(hyphens_oracle(source)[1])
    for at, char in enumerate(source):
        if char == SOFT and (source[at + 1 : at + 2] != "\n" or at + 1 in kept):
            kept.add(at)
    return keeping(source, sorted(kept))[0]


def find_positions(source: str, cleaned: str) -> list[int]:
    """Take the first match for each character. A letter follows each word break, so it is right."""
    positions = [-1]
    for char in cleaned:
        positions.append(source.index(char, positions[-1] + 1))
    return positions[1:]


def two_passes(source: str) -> Cleaned:
    cleaned = remove_word_breaks(source.replace(SOFT, ""))
    return cleaned, find_positions(source, cleaned)


Found: TypeAlias = list[list[int]] | None
IGNORED = re.compile(r"[-\xad\s]")


def blank_header(page: str) -> str:
    return page[page.index("\n") :].rjust(len(page))


def search(pages: list[str], quote: str, ignored: re.Pattern[str] = IGNORED) -> Found:
    """Try the quote at each place of the joined pages in turn, stepping over what is ignored."""
    whole, wanted = "".join(pages), ignored.sub("", quote)
    starts = list(accumulate(map(len, pages), initial=0))
    for first in (at for at, char in enumerate(whole) if char == wanted[0]):
        rest = (at for at in range(first, len(whole)) if not ignored.match(whole[at]))
        for char in wanted:
            if (last := next(rest, None)) is None or whole[last] != char:
                break
        else:
            assert last is not None
            head, tail = bisect_right(starts, first), bisect_right(starts, last)
            return [[head, first - starts[head - 1]], [tail, last + 1 - starts[tail - 1]]]
    return None


def pages_oracle(pages: list[str], quote: str) -> Found:
    return search([blank_header(page) for page in pages], quote)


NOTICE = "Play-\ners re-\nsign by May."  # the lesson's own source
FROM_PDFIUM = "Play\ufffeers re\ufffesign by May."  # the same PDF, read by another extractor


def in_source(positions: list[int], start: int, end: int) -> tuple[int, int]:
    """A span of the cleaned text that is not empty, as a span of the source."""
    return positions[start], positions[end - 1] + 1
