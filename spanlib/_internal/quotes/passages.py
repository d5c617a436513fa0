"""Passages that say what a quote says, or nearly (lesson 11).

The quote's rarest words vote for where it starts. Each likely place is then lined up with the
quote, word by word::

    quote            Teh  fee  is       refundable  after
    source    paid.  The  fee  is  not  refundable  after  noon
                     <--  [-----)  ---------------------->  from a shared run, out to each edge
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cache, cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from spanlib._internal.quotes.wording import fold
from spanlib._internal.search import find_all
from spanlib._internal.words import LINE_END_HYPHEN, pattern
from spanlib.spans import Span

_MIN_LIKENESS = 0.8  # of a passage: below it, invented quotes begin to find a place
_MIN_SPELLING = 0.6  # of a word, to count as misspelt: difflib's own cut-off for a close match
_MIN_EDGE_LIKENESS = 0.5  # of the last words of a quote: more alike than not
_VOTERS = 24  # the commoner words of a long quote cost the most and say the least
_PLACES = 12  # lining a place up is the slow step
_FAR_BEHIND = 3  # a place with this many times fewer votes than the best is not tried
_SLACK = 10  # words to look beyond a place, for those that the quote dropped
_EDGE_SLACK = 3  # words that the source may have more or fewer at the very edge
_DRIFT, _DRIFT_PER_WORD = 2, 5  # words that a shared run may be out of step; longer earns more
_DROPPED_WEIGHT = 1 / 3  # a dropped word is one mistake, so its letters count for less

_BREAK = "\n"  # marks a line-end hyphen in folded text, which has no other white space


class Fit(NamedTuple):
    """How well a passage fits a quote. The better of two fits sorts first."""

    changed_words: int
    unlikeness: float
    words: list[str]


class Passages:
    """A text, split into folded words once so that many quotes can be looked up in it."""

    def __init__(self, text: str, within: Span | None = None) -> None:
        found = pattern(across_lines=True).finditer(text, *(within or (0, len(text))))
        self.spans, fold_once = [Span(*word.span()) for word in found], cache(_fold_keeping_breaks)
        pieces = [fold_once(text[start:end]) for start, end in self.spans]
        self.folded = "".join(pieces)
        self.word_at = {at: i for i, at in enumerate(accumulate(map(len, pieces), initial=0))}
        self.has_breaks = _BREAK in self.folded
        self.words = [piece.replace(_BREAK, "") for piece in pieces] if self.has_breaks else pieces

    @cached_property
    def index(self) -> dict[str, list[int]]:
        """Where each word is, and each pair of words: one Thai letter alone says too little."""
        index = defaultdict(list)
        for terms in self.words, map(" ".join, pairwise(self.words)):
            for i, term in enumerate(terms):
                index[term].append(i)
        return index

    def same(self, quote: str) -> list[Span]:
        """The runs of whole words that differ from ``quote`` in nothing but form."""
        wanted = Passages(quote)
        if not wanted.folded:
            return []
        if self.has_breaks or wanted.has_breaks:
            found = _find_across_breaks(self.folded, wanted.folded)
        else:
            found = ((at, at + len(wanted.folded)) for at in find_all(self.folded, wanted.folded))
        return [
            self._span(self.word_at[start], self.word_at[end])
            for start, end in found
            if start in self.word_at and end in self.word_at
        ]

    def similar(self, quote: str, prefix: str = "", suffix: str = "") -> dict[Span, Fit]:
        """The passages much like ``quote``."""
        words, found = Passages(quote).words, {}
        in_context, words_before = f"{prefix} {quote} {suffix}", len(Passages(prefix).words)
        for place in self._likely_places(words, in_context, words_before):
            if aligned := self._align(words, place):
                first, stop = aligned
                theirs = self.words[first:stop]
                likeness, changes = _likeness(words, theirs)
                if likeness >= _MIN_LIKENESS:
                    found[self._span(first, stop)] = Fit(changes, 1 - likeness, theirs)
        return found

    def _likely_places(self, words: list[str], in_context: str, words_before: int) -> list[int]:
        """The indexes of the words at which the quote may start, by a vote of its rarest terms."""
        terms = Passages(in_context).index
        known = [term for term in terms if term in self.index]
        votes: Counter[int] = Counter()
        for term in sorted(known, key=lambda term: len(self.index[term]))[:_VOTERS]:
            shift = terms[term][0] - words_before
            votes.update([at - shift for at in self.index[term]])
        if len(words) == 1:  # a lone misspelt word has no neighbour to vote for it
            for word in get_close_matches(words[0], set(self.words), _PLACES, _MIN_LIKENESS):
                votes.update(self.index[word])
        most = max(votes.values(), default=0)
        return [place for place, count in votes.most_common(_PLACES) if _FAR_BEHIND * count >= most]

    def _align(self, words: list[str], place: int) -> tuple[int, int] | None:
        """The range of words near ``place`` that lines up with ``words``."""
        equal = [
            0 <= place + i < len(self.words) and self.words[place + i] == word
            for i, word in enumerate(words)
        ]
        runs = [list(run) for same, run in groupby(range(len(words)), equal.__getitem__) if same]
        if not runs:
            return (place, place + 1) if len(words) == 1 and 0 <= place < len(self.words) else None
        run = max(runs, key=len)
        left, right = words[: run[0]], words[run[-1] + 1 :]
        start, end, slack = place + run[0], place + run[-1] + 1, _SLACK + len(words) // 4
        before = self.words[max(place - slack, 0) : start]
        after = self.words[end : end + len(right) + slack]
        return start - _extend(left[::-1], before[::-1], -1), end + _extend(right, after, 1)

    def _span(self, first: int, stop: int) -> Span:
        return Span(self.spans[first].start, self.spans[stop - 1].end)


@lru_cache(maxsize=4)
def prepared(source: str, within: Span) -> Passages:
    """The passages of a source, kept for the next quote."""
    return Passages(source, within)


def _fold_keeping_breaks(word: str) -> str:
    return _BREAK.join(map(fold, LINE_END_HYPHEN.split(word)))


def _find_across_breaks(folded: str, wanted: str) -> Iterator[tuple[int, int]]:
    """``find_all``, where a line-end hyphen on either side stands for a hyphen or for nothing."""
    hyphens = {"-": f"[-{_BREAK}]", _BREAK: f"[-{_BREAK}]?"}
    either = re.compile("".join(hyphens.get(c, f"{re.escape(c)}{_BREAK}?") for c in wanted))
    at = 0
    while match := either.search(folded, at):
        yield match.span()
        at = match.start() + 1


def closest(fits: dict[Span, Fit]) -> list[Span]:
    """The passages in which the fewest words differ, each with the edges that fit it best."""
    fewest = min((fit.changed_words for fit in fits.values()), default=0)
    kept: list[Span] = []
    for span in sorted(fits, key=fits.__getitem__):
        # Overlapping spans with equal words are copies, as in "no no no", and all of them stay.
        others = (other for other in kept if fits[other].words != fits[span].words)
        if fits[span].changed_words == fewest and not any(_overlap(span, o) for o in others):
            kept.append(span)
    return sorted(kept)


def _overlap(one: Span, other: Span) -> bool:
    """Whether two spans share more than half of the shorter."""
    shared = min(one.end, other.end) - max(one.start, other.start)
    return 2 * shared > min(one.end - one.start, other.end - other.start)


def _extend(rest: list[str], beyond: list[str], direction: int) -> int:
    """How many of the words ``beyond`` a shared run stand for the ``rest`` of the quote.

    Both lists lead away from the run, so towards the quote's start they are reversed.
    """
    i = j = 0
    for a, b, size in SequenceMatcher(None, rest, beyond).get_matching_blocks():
        # A short run far out of step is chance: "the" is everywhere.
        allowed = _DRIFT + _DRIFT_PER_WORD * sum(map(is_word, rest[a : a + size]))
        if size and abs((b - j) - (a - i)) <= allowed:
            i, j = a + size, b + size
    return j + _extend_by_spelling(rest[i:], beyond[j:], direction)


def _extend_by_spelling(rest: list[str], beyond: list[str], direction: int) -> int:
    """``_extend`` for the last few words, which have no equal in the source."""
    if not rest:
        return 0

    def score(count: int) -> float:
        ours, theirs = "".join(rest[::direction]), "".join(beyond[:count][::direction])
        return SequenceMatcher(None, ours, theirs).ratio()

    real = sum(map(is_word, rest))
    slack = _EDGE_SLACK if real else 1  # punctuation alone stands for little
    fewest, most = max(len(rest) - _EDGE_SLACK, 1), min(len(rest) + 1 + slack, len(beyond))
    best = max(range(fewest, most + 1), key=score, default=0)
    if best and score(best) > _MIN_EDGE_LIKENESS:
        return best
    # Nothing is alike, so take word for word: the 30 must show when a quote ends in 45.
    count = min(real, len(beyond))
    while count and not is_word(beyond[count - 1]):
        count -= 1
    return count


def is_word(word: str) -> bool:
    return any(map(str.isalnum, word))


def _likeness(ours: list[str], theirs: list[str]) -> tuple[float, int]:
    """The share of characters that lie in equal or misspelt words, and how many words differ."""
    shared, total, changes = 0.0, 0.0, 0
    for tag, i, j, k, m in SequenceMatcher(None, ours, theirs).get_opcodes():
        a, b = "".join(ours[i:j]), "".join(theirs[k:m])
        ratio = 1.0 if tag == "equal" else SequenceMatcher(None, a, b).ratio()
        shared += ratio * (len(a) + len(b)) if ratio >= _MIN_SPELLING else 0
        total += len(a) + len(b) if a else len(b) * _DROPPED_WEIGHT
        changes += 0 if tag == "equal" else max(j - i, m - k)
    return shared / max(total, 1), changes
