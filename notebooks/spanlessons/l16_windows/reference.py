"""Lesson 16: the right results, and what the exercises and their mistakes share."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import Any, TypeAlias

from spanlib.course import kit

BERT = "bert-base-cased"
LOG, CITY = "We sailed from Tromsø to New York City in May.", [25, 38]

Token: TypeAlias = list[Any]
Windows: TypeAlias = list[list[Token]]


def cut(tokens: list[Token], room: int, stride: int) -> Windows:
    return [tokens[part.start : part.stop] for part in kit.cuts(len(tokens), room, stride)]


Ranges: TypeAlias = list[list[int] | None]
QUESTION, TEXT = 0, 1
SPECIAL: Token = [None, 0, 0]


def ranges_oracle(windows: Windows, label: list[int]) -> Ranges:
    """Note which token holds each character, and look the label's characters up."""
    token_at = [
        {
            position: index
            for index, (sequence, start, end) in enumerate(window)
            if sequence == TEXT
            for position in range(start, end)
        }
        for window in windows
    ]
    wanted = sorted(set(range(*label)) & set().union(*token_at))
    return [
        [one_window[wanted[0]], one_window[wanted[-1]] + 1]
        if wanted and one_window.keys() >= {*wanted}
        else None
        for one_window in token_at
    ]


def in_text(offsets: Sequence[Sequence[int]]) -> list[Token]:
    return [[TEXT, start, end] for start, end in offsets]


SHORT, ADA_KING = "Ask Ada King about it", (4, 12)
SHORT_TOKENS = in_text([[0, 3], [4, 7], [8, 12], [13, 18], [19, 21]])
SHORT_WINDOWS = cut(SHORT_TOKENS, room=3, stride=1)


def framed(windows: Windows, *question: Sequence[int], padding: int = 0) -> Windows:
    """With BERT's special tokens, and the question's tokens if there are any."""
    asked = [[QUESTION, *span] for span in question] + [SPECIAL] * bool(question)
    return [[SPECIAL, *asked, *window, *[SPECIAL] * (1 + padding)] for window in windows]


def by_edges(windows: Windows, label: list[int]) -> Ranges:
    (start, end), ranges = label, []
    for window in windows:
        text = [i for i, token in enumerate(window) if token[0] == TEXT]
        opens = [i for i in text if window[i][1] <= start]
        closes = [i for i in text if window[i][2] >= end]
        ranges.append([opens[-1], closes[0] + 1] if opens and closes else None)
    return ranges


FOUR_WORDS = "We go to LA"
FOUR = in_text([[0, 2], [3, 5], [6, 8], [9, 11]])
OVERLAPPING, APART = cut(FOUR, 3, 2), cut(FOUR, 2, 0)

Entities: TypeAlias = list[list[Any]]
Vote: TypeAlias = tuple[int, str]  # a token's margin in one window, and its tag there


def widest(votes: list[Vote]) -> str:
    return sorted(votes, key=lambda vote: -vote[0])[0][1]


def tagged_words(windows: Windows, choose: Callable[[list[Vote]], str] = widest) -> Entities:
    """``[start, end, tag]`` for each word. ``choose`` picks among its first piece's votes."""
    votes: dict[tuple[int, int, int], list[Vote]] = {}
    for window in windows:
        for (start, end, word, tag), left, right in zip(
            window, range(len(window)), reversed(range(len(window))), strict=True
        ):
            votes.setdefault((word, start, end), []).append((min(left, right), tag))
    words = [list(pieces) for _, pieces in groupby(sorted(votes), key=lambda token: token[0])]
    return [[pieces[0][1], pieces[-1][2], choose(votes[pieces[0]])] for pieces in words]


def entities(words: Entities) -> Entities:
    """Go from the right, so that an entity is complete on reaching the word that opens it."""
    found, reach = [], 0
    for before, (start, end, tag) in reversed(list(pairwise([[0, 0, "O"], *words]))):
        reach = reach or end
        if tag != f"I{before[2][1:]}":
            found += [] if tag == "O" else [[start, reach, tag[2:]]]
            reach = 0
    return found[::-1]


def read_back_oracle(windows: Windows) -> Entities:
    return entities(tagged_words(windows))


def with_tags(windows: Windows, tags: Sequence[str]) -> Windows:
    remaining = iter(tags)
    return [[[*token, next(remaining)] for token in window] for window in windows]


def plain_words(count: int) -> list[list[int]]:
    return [[3 * n, 3 * n + 2, n] for n in range(count)]


def tagged(room: int, stride: int, *tags: str, words: Sequence[int] = ()) -> tuple[Windows]:
    """Each string holds one window's tags. ``words`` numbers the tokens, if any share a word."""
    each = [window.split() for window in tags]
    tokens = plain_words(sum(map(len, each)) - stride * (len(each) - 1))
    for n, word in enumerate(words):
        tokens[n][2] = word
        tokens[n][0] -= n > 0 and words[n - 1] == word
    return (with_tags(cut(tokens, room, stride), " ".join(tags).split()),)


ACROSS = tagged(2, 0, "O B-X", "I-X O")
DISPUTED = tagged(4, 2, "O O O B-X", "B-Y O O O")
