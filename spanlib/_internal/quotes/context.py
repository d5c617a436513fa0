"""The text that must stand around a quote (lesson 11)."""

from spanlib._internal.quotes.cuts import is_cut
from spanlib._internal.quotes.wording import fold
from spanlib._internal.words import unbroken
from spanlib.spans import Span

# The source may hold more white space than the context does: an indent, or a blank line.
_EXTRA_SPACE = 80


class Context:
    """What must come before and after a passage, and the passages that failed on it."""

    def __init__(self, source: str, prefix: str, suffix: str) -> None:
        self.source, self.prefix, self.suffix = source, prefix, suffix
        self.refused: set[Span] = set()
        self._before, self._after = _readings(prefix), _readings(suffix)
        self._window = 2 * len(prefix + suffix) + _EXTRA_SPACE

    def prefix_fits(self, span: Span) -> bool:
        if not self.prefix:
            return True
        before = self.source[max(span.start - self._window, 0) : span.start]
        return any(reading.endswith(self._before) for reading in _readings(before))

    def suffix_fits(self, span: Span) -> bool:
        if not self.suffix:
            return True
        after = self.source[span.end : span.end + self._window]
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
