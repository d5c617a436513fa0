"""Edges of a match that fall inside a word or a number (lesson 11).

A reader takes "can't", "2.5", "-5", "1/2" and a word broken over two lines as one thing each,
though an edge in them need not lie between two letters or digits.
"""

import re
from collections.abc import Iterator

from spanlib._internal import words
from spanlib.spans import Span

# How far to look around an edge: past the longest number, or the indent of a broken line.
_NEARBY = 64

_DIGIT = re.compile(r"\d")
# What joins two parts of a word: an apostrophe, something invisible, or a line-end hyphen.
_WORD_LINK = re.compile(
    rf"(?:['’]|[\u00ad\u200c\u2060]+|{words.LINE_END_HYPHEN.pattern})(?={words.LETTER})"
)
# And of a number: 1/2, 10:30, 1e-3, and thousands set off by an apostrophe or by any space.
# Four digits before the space are a number of their own, as in "in 2019 100 people".
_NUMBER_LINK = re.compile(
    r"(?<=\d)(?:[/⁄:]|[eE][-+−])(?=\d)"
    r"|(?<=\d)(?<!\d{4})['’ \u00a0\u2000-\u200a\u202f\u205f\u3000](?=\d{3}(?!\d))"
    r"|(?<=\d)\r?\n(?=0\d\d(?!\d))"  # across lines, only a leading zero shows that it goes on
)


def is_cut(text: str, index: int) -> bool:
    """Whether ``index`` lies inside a word or a number.

    >>> [is_cut(text, 2) for text in ("cat", "2.5", "I'm", "a cat", "東京都")]
    [True, True, True, False, False]
    """
    return words.splits_word(text, index) or in_number(text, index) or _at_word_link(text, index)


def widened(text: str, span: Span) -> Span:
    """The span with the rest of the words that it cuts."""
    start, end = span
    while is_cut(text, start):
        start -= 1
    while is_cut(text, end):
        end += 1
    return Span(start, end)


def in_number(text: str, index: int) -> bool:
    """Whether ``index`` parts a number from some of its digits, its sign or its point."""
    if not _DIGIT.search(text, index, index + len("-$.5")):  # the furthest that a digit can be
        return False
    if any(number.start() < index < number.end() for number in _near(words.NUMBER, text, index)):
        return True
    return any(link.start() <= index <= link.end() for link in _near(_NUMBER_LINK, text, index))


def _at_word_link(text: str, index: int) -> bool:
    return any(
        link.start() <= index <= link.end() and words.follows_letter(text, link.start())
        for link in _near(_WORD_LINK, text, index)
    )


def _near(pattern: re.Pattern[str], text: str, index: int) -> Iterator[re.Match[str]]:
    return pattern.finditer(text, max(index - _NEARBY, 0), index + _NEARBY)
