"""Every place where a text occurs, and how many places keep their order (lessons 10 and 11)."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

_HEAD_SIZES = (64, 32, 16, 8, 4)  # texts are grouped by the longest of these that they fill
_MIN_TO_SCAN = 1000  # with fewer characters in a group's heads, str.find for each is quicker


def find_all(source: str, text: str) -> Iterator[int]:
    """Each start of ``text`` in ``source``, in order.

    >>> list(find_all("aaa", "aa"))
    [0, 1]
    """
    previous, start = None, source.find(text)
    while start >= 0:
        yield start
        if previous is not None and (step := start - previous) < len(text):
            # Two copies overlap, so this is a run. Only the next few characters need a look.
            while source.startswith(text[-step:], start + len(text)):
                start += step
                yield start
        previous, start = start, source.find(text, start + 1)


def find_each(source: str, texts: Iterable[str]) -> dict[str, list[int]]:
    """``find_all`` for many texts, without reading the whole source once for each.

    >>> find_each("ab ab", ["ab"])
    {'ab': [0, 3]}
    """
    found: dict[str, list[int]] = {text: [] for text in texts}
    groups = defaultdict(list)
    for text in found:
        groups[next((size for size in _HEAD_SIZES if size <= len(text)), 0)].append(text)
    for size, group in groups.items():
        if len(group) * size < _MIN_TO_SCAN:
            found |= {text: list(find_all(source, text)) for text in group}
        else:
            for text, start in _scan(source, set(group), size):
                found[text].append(start)
    return found


def _scan(source: str, texts: set[str], size: int) -> Iterator[tuple[str, int]]:
    """Read the source once, and look the texts up by their heads: the first ``size`` characters."""
    lengths = defaultdict(set)
    for text in texts:
        lengths[text[:size]].add(len(text))
    # Probe the source at every few positions. A probe that falls on one of a text's first
    # few characters reads a slice of its head, so any other probe rules out all those starts.
    stride = size // 4
    width = size - stride + 1
    slices = {head[i : i + width] for head in lengths for i in range(stride)}
    for probe in range(0, len(source), stride):
        if source[probe : probe + width] in slices:
            for at in range(max(probe - stride + 1, 0), probe + 1):
                for length in lengths.get(source[at : at + size], ()):
                    text = source[at : at + length]
                    if len(text) == length and text in texts:
                        yield text, at


def subsequence_ranks(values: list[int]) -> list[int]:
    """For each value, how many earlier ones can lead up to it without a decrease.

    This is patience sorting: the answer is the number of the pile on which the value lands.
    """
    tops: list[int] = []  # tops[k] is the lowest value that ends a subsequence of k + 1
    ranks = []
    for value in values:
        pile = bisect_right(tops, value)
        tops[pile : pile + 1] = [value]
        ranks.append(pile)
    return ranks
