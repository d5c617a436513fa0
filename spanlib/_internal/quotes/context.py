"""Where a quote may lie, and the text that must stand around it (lesson 11)."""

from functools import lru_cache

from spanlib._internal.quotes.cuts import is_cut
from spanlib._internal.quotes.passages import Passages, is_word, prepared
from spanlib._internal.quotes.wording import fold, fold_word
from spanlib._internal.words import split, unbroken
from spanlib.spans import Span

# The source may hold more white space than the context does: an indent, or a blank line.
_EXTRA_SPACE = 80
_SHORTEST_TYPO = 3  # in a shorter word, one letter is the meaning: "Plan A", "Plan B"


class Context:
    """What must come before and after a passage, and the passages that failed on it.

    White space, case and typography never count. A ``lenient`` one forgives punctuation too, and
    a typo in each word.
    """

    def __init__(self, source: str, within: Span, prefix: str, suffix: str, lenient: bool) -> None:
        self.source, self.within, self.prefix, self.suffix = source, within, prefix, suffix
        self.refused: set[Span] = set()
        self._lenient = lenient
        self._before, self._after = _readings(prefix), _readings(suffix)
        self._window = 2 * len(prefix + suffix) + _EXTRA_SPACE

    @property
    def passages(self) -> Passages:
        return prepared(self.source, self.within)

    def prefix_fits(self, span: Span) -> bool:
        if not self.prefix:
            return True
        before = self.source[max(span.start - self._window, 0) : span.start]
        if self._lenient:
            return _nearly_begins(_backwards(_words(before)), _backwards(_words(self.prefix)))
        return any(reading.endswith(self._before) for reading in _readings(before))

    def suffix_fits(self, span: Span) -> bool:
        if not self.suffix:
            return True
        after = self.source[span.end : span.end + self._window]
        if self._lenient:
            return _nearly_begins(_words(after), _words(self.suffix))
        return any(reading.startswith(self._after) for reading in _readings(after))

    def cuts_word(self, quote: str) -> bool:
        """Whether the context itself shows that the quote starts or ends inside a word."""
        text, start = self.prefix + quote + self.suffix, len(self.prefix)
        return is_cut(text, start) or is_cut(text, start + len(quote))

    def fits(self, span: Span) -> bool:
        if self.prefix_fits(span) and self.suffix_fits(span):
            return True
        self.refused.add(span)
        return False


def _readings(text: str) -> tuple[str, ...]:
    """The folded text, with its line-end hyphens and, if it has any, without them."""
    return tuple(map(fold, {text, unbroken(text)}))


@lru_cache(maxsize=16)  # the context itself is asked for again at each candidate
def _words(text: str) -> list[str]:
    spans = split(text, across_lines=True)
    return [fold_word(word) for start, end in spans if is_word(word := text[start:end])]


def _backwards(words: list[str]) -> list[str]:
    return [word[::-1] for word in reversed(words)]


def _nearly_begins(written: list[str], said: list[str]) -> bool:
    """Whether the words agree but for typos. A context of fixed length may cut its last word."""
    if not said or len(written) < len(said):
        return not said
    last = len(said) - 1
    is_cut_short = last > 0 and written[last].startswith(said[last])
    return all(map(_same_but_for_a_typo, written, said[:last] if is_cut_short else said))


def _same_but_for_a_typo(one: str, other: str) -> bool:
    """Equal, or apart by one letter added, dropped or changed, or by two neighbours swapped."""
    if max(len(one), len(other)) < _SHORTEST_TYPO or any(map(str.isdigit, one + other)):
        return one == other
    shared = 0
    while shared < len(one) and one[shared] == other[shared : shared + 1]:
        shared += 1
    a, b = one[shared:], other[shared:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[:2][::-1] and a[2:] == b[2:])
