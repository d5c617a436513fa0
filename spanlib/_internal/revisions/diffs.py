"""Find the edits between two texts: match lines, then words, then the letters of similar words.

Working down from lines keeps a long document fast. It also stops the stray letters that any
two sentences share from passing for surviving text.
"""

import math
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from diff_match_patch import diff_match_patch

from spanlib._internal import words
from spanlib._internal.arguments import brief
from spanlib._internal.search import subsequence_ranks
from spanlib.spans import SpanError

_LINE = re.compile(r"\S[^\r\n]*")  # without its indentation
_ALIKE = 2 / 3  # the share of letters that a respelt word keeps: grey and gray, not May and June
_SHORTEST_STEM = 3  # letters: fewer turn up at the start or end of another word by chance

_Replacement = tuple[int, int, str]
_Pair = tuple[int, int]  # an index into the old tokens, and one into the new


class _SameRun(NamedTuple):
    """A stretch that is the same in both texts."""

    old_start: int
    new_start: int
    length: int


def differences(old: str, new: str, timeout: float | None) -> list[_Replacement]:
    """Edits ``(start, end, new_text)`` that turn ``old`` into ``new``."""
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise SpanError(f"The timeout is {brief(timeout)}. Pass seconds above 0, or None.")
    deadline = time.time() + (timeout or math.inf)
    edits = [(0, len(old), new)]
    for find_matches in (_same_lines, _same_words, _same_letters):
        finer = []
        for start, end, text in edits:
            replaced = old[start:end]
            for a, b, piece in _between(find_matches(replaced, text, deadline), replaced, text):
                finer.append((start + a, start + b, piece))
        edits = finer
    return edits


def _between(matches: Iterable[_SameRun], old: str, new: str) -> Iterator[_Replacement]:
    """What is left to replace between the matches."""
    i = j = 0
    for next_i, next_j, length in [*matches, (len(old), len(new), 0)]:
        if old[i:next_i] != new[j:next_j]:
            yield i, next_i, new[j:next_j]
        i, j = next_i + length, next_j + length


def _same_lines(old: str, new: str, deadline: float) -> Iterator[_SameRun]:
    """A repeated line could pair with the wrong copy, so it is left to be matched word by word."""
    a, b = list(_LINE.finditer(old)), list(_LINE.finditer(new))
    for i, j in _patience([line[0] for line in a], [line[0] for line in b]):
        yield _SameRun(a[i].start(), b[j].start(), len(a[i][0]))


def _same_words(old: str, new: str, deadline: float) -> Iterator[_SameRun]:
    """The words that occur once cut the job into gaps small enough for an ordinary diff."""
    old_spans, new_spans = _words(old), _words(new)
    a, b = [old[i:j] for i, j in old_spans], [new[i:j] for i, j in new_spans]
    pairs: list[_Pair] = []
    i = j = 0
    for next_i, next_j in [*_patience(a, b), (len(a), len(b))]:
        if i < next_i and j < next_j:
            pairs += [(i + x, j + y) for x, y in _same_in_gap(a[i:next_i], b[j:next_j], deadline)]
        pairs.append((next_i, next_j))
        i, j = next_i + 1, next_j + 1
    for i, j in pairs[:-1]:  # the last pair is the two ends
        yield _SameRun(old_spans[i][0], new_spans[j][0], len(a[i]))


def _words(text: str) -> list[tuple[int, int]]:
    """The text's words and signs. A name such as B12 or max_len is one word, not its parts."""
    spans: list[tuple[int, int]] = []
    for word in words.pattern().finditer(text):
        start, end = word.span()
        touches = spans and spans[-1][1] == start
        if touches and (words.splits_word(text, start) or "_" in text[start - 1 : start + 1]):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _patience(a: list[str], b: list[str]) -> list[_Pair]:
    """Patience diff: of the tokens that occur once on each side, the most that keep their order."""
    in_a, in_b = Counter(a), Counter(b)
    place = {token: j for j, token in enumerate(b) if in_a[token] == in_b[token] == 1}
    pairs = [(i, place[token]) for i, token in enumerate(a) if token in place]
    ranks = subsequence_ranks([j for _, j in pairs])
    chain, wanted = [], max(ranks, default=0)
    for pair, rank in zip(reversed(pairs), reversed(ranks), strict=True):
        if rank == wanted:
            chain.append(pair)
            wanted -= 1
    return chain[::-1]


def _same_in_gap(a: list[str], b: list[str], deadline: float) -> Iterator[_Pair]:
    """The words that both lists start with, those that match in the middle, and the shared end."""
    shorter, head, tail = min(len(a), len(b)), 0, 0
    while head < shorter and a[head] == b[head]:
        head += 1
    while head + tail < shorter and a[-1 - tail] == b[-1 - tail]:
        tail += 1
    yield from ((n, n) for n in range(head))
    for i, j in _myers(a[head : len(a) - tail], b[head : len(b) - tail], deadline):
        yield head + i, head + j
    yield from ((len(a) - n, len(b) - n) for n in range(tail, 0, -1))


def _myers(a: list[str], b: list[str], deadline: float) -> Iterator[_Pair]:
    """Myers's diff on words. The library compares strings, so each is spelt as one character."""
    code = {word: chr(n) for n, word in enumerate(set(a) & set(b))}
    if not code:
        return
    left = [i for i, word in enumerate(a) if word in code]
    right = [j for j, word in enumerate(b) if word in code]
    spelt = "".join(code[a[i]] for i in left), "".join(code[b[j]] for j in right)
    for i, j, length in _same_runs(*spelt, deadline):
        yield from zip(left[i : i + length], right[j : j + length], strict=True)


def _same_letters(old: str, new: str, deadline: float) -> Iterator[_SameRun]:
    """What two unmatched stretches share: their outer white space, and letters if alike."""
    tool = diff_match_patch()
    head = tool.diff_commonPrefix(old[: len(old) - len(old.lstrip())], new)
    tail = tool.diff_commonSuffix(old[max(head, len(old.rstrip())) :], new[head:])
    yield _SameRun(0, 0, head)
    inner = old[head : len(old) - tail], new[head : len(new) - tail]
    for i, j, length in _runs_if_alike(*inner, deadline):
        yield _SameRun(head + i, head + j, length)
    yield _SameRun(len(old) - tail, len(new) - tail, tail)


def _runs_if_alike(a: str, b: str, deadline: float) -> list[_SameRun]:
    """Alike means that most letters match, or that a word was only added to or cut down."""
    tool, shorter = diff_match_patch(), min(len(a), len(b))
    at_the_ends = tool.diff_commonPrefix(a, b) + tool.diff_commonSuffix(a, b)
    is_stem = _SHORTEST_STEM <= shorter <= at_the_ends
    enough = shorter if is_stem else _ALIKE * (len(a) + len(b)) / 2
    if (Counter(a) & Counter(b)).total() < enough:
        return []  # no diff can match more letters than the two have in common
    runs = _same_runs(a, b, deadline)
    return runs if sum(run.length for run in runs) >= enough else []


def _same_runs(a: str, b: str, deadline: float) -> list[_SameRun]:
    """Each run that diff-match-patch finds in both strings."""
    tool = diff_match_patch()
    tool.Diff_Timeout = 0  # turns off a shortcut that can miss matches; the deadline still holds
    parts = tool.diff_main(a, b, False, deadline)
    if time.time() > deadline:  # the library has returned a coarse answer without saying so
        raise SpanError(
            "The diff ran out of time: the texts have long stretches with little in common. "
            "Check that they are versions of one document, or pass timeout=None to wait."
        )
    runs, i, j = [], 0, 0
    for kind, text in parts:
        if kind == tool.DIFF_EQUAL:
            runs.append(_SameRun(i, j, len(text)))
        if kind != tool.DIFF_INSERT:
            i += len(text)
        if kind != tool.DIFF_DELETE:
            j += len(text)
    return runs
