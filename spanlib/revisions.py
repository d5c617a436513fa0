"""Move spans into a revised text, through edits that you know or edits found by diff.

::

    old   The [quick] [brown fox] [jumps]
    new   A very [quick] [red fox] sleeps
                  kept    edited   deleted
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from spanlib._internal.arguments import as_sequence, as_text, brief, is_sequence
from spanlib._internal.revisions.diffs import differences
from spanlib.mapping import Grow, OffsetMap
from spanlib.spans import Span, SpanError, SpanOrStart, as_pair, as_span, flattened


class Edit(NamedTuple):
    """Replace the old text's ``[start, end)`` with ``text``. Either may be empty."""

    start: int
    end: int
    text: str


class Moved(NamedTuple):
    """What became of a span. ``span`` is its place in the new text, or ``None`` if deleted.

    A result with no span is false.
    """

    status: Literal["kept", "edited", "deleted"]
    span: Span | None

    def __bool__(self) -> bool:
        return self.span is not None


class Revision:
    """A ``source``, the ``edits`` made to it, the new ``text`` and the ``map`` between the two.

    Each edit is ``(start, end, new_text)`` in the offsets of the source. They may come in any
    order but must not overlap. Insertions at one place keep the order in which they are given.

    >>> revision = Revision("a brown fox", [(2, 7, "red"), (11, 11, "es")])
    >>> revision.text
    'a red foxes'
    >>> revision.move(8, 11)
    Moved(status='kept', span=Span(start=6, end=9))
    >>> revision.move(8, 11, grow="end")
    Moved(status='edited', span=Span(start=6, end=11))
    >>> revision.move(2, 7)
    Moved(status='deleted', span=None)
    """

    def __init__(self, source: str, edits: Sequence[Sequence[Any]]) -> None:
        self.source = as_text(source, "The source")
        if isinstance(edits, str):
            raise SpanError(f"{brief(edits)} is a text, not a list of edits. Use Revision.by_diff.")
        given = [
            _as_edit(flattened(edit), len(source))
            for edit in as_sequence(edits, "The list of edits")
        ]
        given.sort(key=lambda edit: (edit.start, edit.end))
        pieces, done = [], 0
        for edit in given:
            if edit.start < done:
                raise SpanError(
                    f"The edit {brief(tuple(edit))} overlaps one that ends at {done}. To replace "
                    "all that they cover, pass their spans through merge_spans first. If it was "
                    "measured after that one was made, give it a Revision of its own."
                )
            pieces += [source[done : edit.start], edit.text]
            done = edit.end
        self.text = "".join(pieces) + source[done:]
        self.edits = [edit for edit in given if source[edit.start : edit.end] != edit.text]
        self.map = OffsetMap(len(source), [(a, b, len(text)) for a, b, text in self.edits])
        # The same edits with nothing put in: what this map leaves of a span is its own text.
        self._survivors = OffsetMap(len(source), [(a, b, 0) for a, b, _ in self.edits])

    @classmethod
    def by_diff(cls, source: str, text: str, *, timeout: float | None = 10) -> "Revision":
        """The revision that turns ``source`` into ``text``, when nobody recorded the edits.

        A diff is a guess. It reads a moved passage as a deletion and an insertion, cannot know
        which of two equal neighbours was removed, and keeps a word that a rewritten passage
        happens to use again. After ``timeout`` seconds it raises ``SpanError``, rather than
        call the rest deleted. ``None`` lets it finish.

        >>> Revision.by_diff("the grey cat", "I saw the gray cat").edits
        [Edit(start=0, end=0, text='I saw '), Edit(start=6, end=7, text='a')]
        """
        return cls(source, differences(as_text(source, "The source"), as_text(text), timeout))

    @classmethod
    def by_pattern(
        cls,
        text: str,
        pattern: str | re.Pattern[str],
        replacement: str | Callable[[re.Match[str]], str],
    ) -> "Revision":
        r"""``re.sub(pattern, replacement, text)``, with the map kept. Each match is one edit.

        A match is replaced whole, even where a group such as ``\1`` puts part of it back. To
        keep the spans on that part, leave it out of the match: use a lookahead or a lookbehind.

        >>> Revision.by_pattern("call 555 0199 now", r"\d+ \d+", "[PHONE]").edits
        [Edit(start=5, end=13, text='[PHONE]')]
        """
        as_text(text)
        try:
            matches = re.finditer(pattern, text)
            if not callable(replacement):
                re.sub(pattern, as_text(replacement, "The replacement"), "")  # checks its groups
        except (re.error, TypeError, IndexError) as error:
            raise SpanError(
                f"{brief(pattern)} cannot be replaced by {brief(replacement)}: {error}. Pass them "
                "as re.sub takes them. For a literal, use re.escape or a function that returns it."
            ) from None
        if callable(replacement):
            return cls(text, [(*match.span(), replacement(match)) for match in matches])
        return cls(text, [(*match.span(), match.expand(replacement)) for match in matches])

    def inverse(self) -> "Revision":
        """The revision that undoes this one: it moves spans of the new text back to the source.

        >>> Revision("Ada wrote", [(0, 3, "[NAME]")]).inverse().move(7, 12)
        Moved(status='kept', span=Span(start=4, end=9))
        """
        undoing, shift = [], 0
        for start, end, text in self.edits:
            undoing.append((start + shift, start + shift + len(text), self.source[start:end]))
            shift += len(text) - (end - start)
        return type(self)(self.text, undoing)

    def move(self, start: SpanOrStart, end: int | None = None, *, grow: Grow = "neither") -> Moved:
        """Where a span of the source is now, and what happened to it.

        It is ``"deleted"`` if none of its characters is left, even if other text took their
        place; ``"kept"`` if it quotes the same text as before; and otherwise ``"edited"``.
        An empty span is deleted when the characters on both sides of it are.

        Text inserted exactly at an edge stays outside, unless ``grow`` names that edge:
        ``"start"``, ``"end"`` or ``"both"``. A replacement across an edge is taken in whole.
        """
        start, end = as_span(as_pair(start, end), len(self.source))
        span = self.map.to_target(start, end, grow=grow)
        if self._is_deleted(start, end):
            return Moved("deleted", None)
        return Moved("kept" if span.of(self.text) == self.source[start:end] else "edited", span)

    def _is_deleted(self, start: int, end: int) -> bool:
        if 0 < start == end < len(self.source):
            start, end = start - 1, end + 1  # an empty span shares the fate of its neighbours
        left = self._survivors.to_target(start, end)
        return start < end and left.start == left.end


def _as_edit(value: object, length: int) -> Edit:
    if not is_sequence(value) or len(value) != 3:
        raise SpanError(f"An edit is {brief(value)}. Pass a list of (start, end, new_text).")
    return Edit(*as_span(value[:2], length, "The edit"), as_text(value[2], "The edit's new text"))
