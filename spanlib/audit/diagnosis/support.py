"""Spans that share a shift are evidence for each other. These are the ways in which that fails."""

from collections.abc import Mapping
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from spanlib.audit.diagnosis import costs, evidence
from spanlib.audit.diagnosis.align import Placed
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.model import Mark
from spanlib.spans import Span


class ShiftRun(NamedTuple):
    """Spans in a row that have one shift."""

    shift: int
    spans: list[Span]
    #: Where the span before them ends.
    after: int
    #: The shifts of the runs on each side. The last run has its own for the one after it.
    before: int
    following: int
    #: There are two or more, and they are not the words of one short phrase, which may recur.
    is_shared: bool


class Support:
    """The runs of a text's spans, given the place of each, or None if it has none."""

    def __init__(self, locator: Locator, places: Mapping[Mark, Placed | None]) -> None:
        self._locator, self._count = locator, len(places)
        placed = {mark: place for mark, place in places.items() if place}
        self._spans = {mark: place.position[0] for mark, place in placed.items()}
        groups = [(shift, [*run]) for shift, run in groupby(placed, lambda m: placed[m].shift)]
        self.runs: dict[Mark, ShiftRun] = {}
        before = after = 0
        for (shift, marks), (following, _) in zip(groups, groups[1:] + groups[-1:], strict=True):
            spans = [self._spans[mark] for mark in marks]
            start, ends = spans[0].start, [span.end for span in spans]
            stand_apart = spans[-1].start > min(ends) + 1
            is_shared = stand_apart or (len(spans) > 1 and max(ends) - start >= costs.LONG_PHRASE)
            run = ShiftRun(shift, spans, min(after, start), before, following, is_shared)
            self.runs.update(dict.fromkeys(marks, run))
            before, after = shift, max(ends)

    def is_between_neighbours(self, mark: Mark) -> bool:
        run = self.runs[mark]
        return run.before < run.shift < run.following or run.before > run.shift > run.following

    def may_be_stock_words(self, mark: Mark) -> bool:
        """Whether its run may have met the same words in another text, or in a twin sentence."""
        spans, left_out = self.runs[mark].spans, 1 - len(self.runs) / self._count
        if left_out > costs.LEFT_OUT:
            return True
        text, start, end = self._locator.text, spans[0].start, spans[-1].end
        is_short = len(spans) < self._count and end - start < costs.SENTENCE
        if not is_short or not self._text_repeats_itself:
            return False
        return left_out > 0 or text.count(text[start:end]) > 1

    @cached_property
    def _text_repeats_itself(self) -> bool:
        words = self._locator.text.split()
        phrases = list(zip(*(words[n:] for n in range(costs.PHRASE_WORDS)), strict=False))
        return len(set(phrases)) < (1 - costs.RECURRING) * len(phrases)

    def may_have_gone(self, mark: Mark) -> bool:
        """Whether it is a repeated word, and more than a word's length was removed beside it."""
        run, span = self.runs[mark], self._spans[mark]
        follows = span == run.spans[0] and run.after > 0 and run.shift - run.before > costs.WORD
        precedes = span == run.spans[-1] and run.following - run.shift > costs.WORD
        return (follows or precedes) and len(self._locator.copies(mark)) > 1

    def may_be_displaced(self, mark: Mark) -> bool:
        """Whether an edit that no other span shows may have brought another mention to its place.

        That is likely for a repeated word, and for the first word of a sentence.
        """
        spans, span = self.runs[mark].spans, self._spans[mark]
        if len(spans) == 1 and len(self._locator.copies(mark)) > 1:
            return True
        return span == spans[-1] and evidence.is_first_word(self._locator.text, span)
