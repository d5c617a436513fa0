"""What keeps ``locate_chunks`` fast on repetitive text, and useful on damaged chunks."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from spanlib._internal.search import find_all, find_each, subsequence_ranks
from spanlib.spans import SpanError

# For each chunk, the starts that it may still have, in ascending order.
Candidates = list[Sequence[int]]

# Looking at this many starts one by one takes a few seconds.
_MAX_STARTS = 1_000_000
# Splitters drop white space and headings between chunks, and seldom more than a page.
_MAX_GAP = 4000
# Past this many readings of the source, chunk by chunk, one index for all of them is cheaper.
_MAX_READINGS = 2


class Stretch(NamedTuple):
    """A part of the source that some chunks must cover."""

    start: int
    end: int
    spaces: bytes  # for each character of the whole source, 1 if it is white space

    @classmethod
    def of(cls, source: str) -> "Stretch":
        return cls(0, len(source), bytes(map(str.isspace, source)))

    def text_end_before(self, position: int) -> int:
        """How far the chunks must cover, so that only white space is left before ``position``."""
        return max(self.spaces.rfind(0, self.start, position) + 1, self.start)


class Section(NamedTuple):
    """The chunks between two that are already placed."""

    inner: slice  # without those two
    outer: slice  # with them
    stretch: Stretch | None  # what the inner chunks must cover; None if one of them is missing


def occurrences(source: str, texts: Sequence[str]) -> Candidates:
    """The starts at which each text re-slices. Some that order rules out may be left out."""
    return _near_each_other(source, texts) or _everywhere(source, texts)


def _near_each_other(source: str, texts: Sequence[str]) -> Candidates | None:
    """The usual case, in which each chunk is soon after the last, or nowhere at all.

    A running ``find`` gives each chunk its earliest start, and a running ``rfind`` from the other
    end its latest. That reads the source twice, and builds no index of it.
    """
    earliest, start, end = {}, 0, 0
    for i, text in enumerate(texts):
        at = source.find(text, start, end + _MAX_GAP + len(text))
        if at >= 0:
            earliest[i], start, end = at, at, at + len(text)
    passed_over = (text for i, text in enumerate(texts) if i not in earliest)
    if any(find_each(source, passed_over).values()):
        return None

    latest, start = {}, len(source)
    for i in reversed(earliest):
        latest[i] = start = source.rfind(texts[i], earliest[i], start + len(texts[i]))
    if sum(latest[i] - earliest[i] for i in earliest) > _MAX_READINGS * len(source):
        return None

    candidates: Candidates = [()] * len(texts)
    for i, first in earliest.items():
        between = source[first : latest[i] + len(texts[i])]
        candidates[i] = tuple(first + at for at in find_all(between, texts[i]))
    return candidates


def _everywhere(source: str, texts: Sequence[str]) -> Candidates:
    # A slice of a memoryview is not a copy, so equal chunks can share one long list of starts.
    found = find_each(source, texts)
    shared = {text: memoryview(array("q", starts)) for text, starts in found.items()}
    return [shared[text] for text in texts]


def too_many(candidates: Candidates) -> bool:
    """Whether the chunks in doubt have too many starts to look at each."""
    return sum(len(starts) - 1 for starts in candidates if starts) > _MAX_STARTS


def trim(candidates: Candidates, sizes: list[int], stretch: Stretch) -> Candidates | None:
    """Drop starts that are plainly too early or too late to cover the stretch.

    It bisects, so it costs little however many starts there are. ``None`` if a chunk has none.
    """
    kept, longest_so_far = list(candidates), list(accumulate(sizes, max))
    demand = stretch.text_end_before(stretch.end)
    for i in reversed(range(len(kept))):
        kept[i] = kept[i][bisect_left(kept[i], demand - longest_so_far[i]) :]
        if not kept[i]:
            return None
        demand = stretch.text_end_before(kept[i][0])
    reach = stretch.start
    for i, size in enumerate(sizes):
        kept[i] = kept[i][: bisect_right(kept[i], reach, key=stretch.text_end_before)]
        if not kept[i]:
            return None
        reach = max(reach, kept[i][-1] + size)
    return kept


def sections(
    candidates: Candidates, kept: list[int], texts: Sequence[str], whole: Stretch
) -> Iterator[Section]:
    """Cut the chunks at those with one start left. ``kept`` gives each one's index in ``texts``."""
    ends = (starts[-1] + len(texts[i]) for i, starts in zip(kept, candidates, strict=True))
    reach_before = list(accumulate(ends, max, initial=0))
    placed = [k for k, starts in enumerate(candidates) if len(starts) == 1]
    # The two ends of the source close the first and the last section.
    for left, right in pairwise([-1, *placed, len(kept)]):
        first = kept[left] if left >= 0 else -1
        last = kept[right] if right < len(kept) else len(texts)
        end = candidates[right][0] if right < len(kept) else whole.end
        complete = last - first == right - left
        stretch = Stretch(reach_before[left + 1], end, whole.spaces) if complete else None
        yield Section(slice(left + 1, right), slice(max(left, 0), right + 1), stretch)


def longest_ordered(candidates: Candidates) -> tuple[Candidates, list[int]]:
    """For chunks out of order: keep as many as can be in order.

    This is the longest non-decreasing subsequence of their starts. Returns the starts that are
    in any such subsequence, and the chunks that all of them have at the same rank.
    """
    if too_many(candidates):
        raise SpanError(
            f"The chunks are out of order, and occur in over {_MAX_STARTS:,} places. "
            "Pass them in the order in which the splitter made them."
        )
    # A chunk's starts go in backwards, so that no subsequence can take two of them.
    pairs = [(i, start) for i, starts in enumerate(candidates) for start in reversed(starts)]
    before = subsequence_ranks([start for _, start in pairs])
    after = subsequence_ranks([-start for _, start in reversed(pairs)])[::-1]
    longest = max(before, default=0)
    starts_of, chunks_at_rank = defaultdict(list), defaultdict(set)
    for (i, start), rank, rest in zip(pairs, before, after, strict=True):
        if rank + rest == longest:
            starts_of[i].append(start)
            chunks_at_rank[rank].add(i)
    needed = sorted(min(chunks) for chunks in chunks_at_rank.values() if len(chunks) == 1)
    return [starts_of[i][::-1] for i in range(len(candidates))], needed
