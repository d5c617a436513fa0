"""Read the offsets of one document under any convention, and find the copies of its quotes."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property, partial

from spanlib._internal.search import find_all
from spanlib.audit.diagnosis import evidence
from spanlib.audit.diagnosis.causes import CAUSES, Explanation, Rule
from spanlib.audit.diagnosis.conventions import (
    CAUSE_OF,
    RULES,
    STORED,
    Convention,
    combine,
    simplest,
)
from spanlib.audit.diagnosis.copies import Copy, decoding
from spanlib.audit.model import Document, Fragments, Mark
from spanlib.spans import Span, Unit

#: The copies of a quote that are tried on each side of where it is expected.
_COPIES = 8


class Locator:
    """Says where the offsets of one document point, under any convention.

    A ``shift`` is how much too large they are besides, in the convention's own unit.
    """

    def __init__(self, document: Document, unit: Unit | None) -> None:
        self.document = document
        self.text = document.text
        self.unit: Unit = unit or document.unit or "codepoint"
        self.copy = Copy(self.text)
        #: The unit that the record declares, when another one was asked for.
        self.declared = None
        if document.unit and document.unit != self.unit:
            self.declared = combine(CAUSES[document.unit].rules[:1])
        self._countings: dict[Convention, tuple[Copy, Unit, int]] = {}
        self._copies: dict[str, list[int]] = {}

    @cached_property
    def rules(self) -> frozenset[Rule]:
        """The rules that can move an offset in this text."""
        alike = {self.unit}  # the units that count this text as the expected one does
        if self.unit == "codepoint" and self.copy.changed(decoding) is self.copy:
            if max(self.text, default="") < "\U00010000":
                alike.add("utf16")
            if self.text.isascii():
                alike.update(["utf8"] if "\r\n" in self.text else ["utf8", "grapheme"])
        found: dict[object, Rule] = {}
        # More than one lost character is a shift, which the alignment weighs.
        for rule in (rule for rule in RULES if rule.unit not in alike and len(rule.lost) <= 1):
            if not rule.change:
                found[rule] = rule
            elif (text := self.copy.changed(rule.change).text) != self.text:
                found.setdefault((CAUSE_OF[rule].name, text), rule)  # equal copies count once
        return frozenset(found.values())

    def _counting(self, convention: Convention) -> tuple[Copy, Unit, int]:
        """The copy that was counted, the unit, and the offset of the copy's first character."""
        if convention not in self._countings:
            unit, copy = convention.unit or self.unit, self.copy
            first = convention.base + convention.shift
            for change in convention.changes:
                copy = copy.changed(change)
            if convention.bom and not self.text.startswith("\ufeff"):
                first += 3 if unit == "utf8" else 1
            if convention.trim and not self.text[:1].isspace():
                first += convention.trim
            self._countings[convention] = copy, unit, first
        return self._countings[convention]

    def place(self, mark: Mark, convention: Convention, shift: int = 0) -> Fragments | None:
        """Where the offsets point if they were counted this way, whatever the text there says."""
        copy, unit, first = self._counting(convention)
        shift += first
        spans = []
        for start, end in mark.offsets:
            last = None if end is None else end - shift + convention.inclusive
            span = copy.to_stored(start - shift, last, unit)
            if span is None:
                return None
            if end is None:
                span = Span(span.start, span.start + len(mark.quote or ""))
            spans.append(span)
        return tuple(spans) or None

    def fit(self, mark: Mark, convention: Convention, shift: int = 0) -> Fragments | None:
        """The position this way, if the quote is there or, with no quote, the edges look right."""
        quote = mark.quote
        if quote and len(mark.offsets) == 1 and not convention.loose:
            copy, unit, first = self._countings.get(convention) or self._counting(convention)
            # The commonest case, made quick: the quote's length is the same in the unit.
            is_plain = unit == "codepoint" or (unit != "grapheme" and quote.isascii())
            if is_plain and copy is self.copy:
                (start, end), size = mark.offsets[0], len(quote)
                if end is not None and end + convention.inclusive != start + size:
                    return None
                offset = start - first - shift
                at = offset if unit == "codepoint" else copy.index(offset, unit)
                if at is None or at < 0 or not self.text.startswith(quote, at):
                    return None
                return (Span(at, at + size),)
        position = self.place(mark, convention, shift)
        if position is None:
            return None
        if mark.quote is None:
            if convention.loose and self.flaw(mark, position):  # a segment keeps its spaces
                position = evidence.stripped(self.text, position)
            return None if self.flaw(mark, position) else position
        if evidence.covered(self.text, position) == mark.quote:
            return position
        return evidence.move_edges(self.text, position, mark) if convention.loose else None

    def flaw(self, mark: Mark, position: Fragments) -> str:
        """Why a span with no quote looks wrong there. Segments that tile a text keep its spaces."""
        touches = not self._joints.isdisjoint(mark.offsets[0])
        return evidence.flaw(self.text, position, touches_another=touches)

    @cached_property
    def _joints(self) -> set[int | None]:
        """The stored offsets at which one span ends and another starts."""
        pairs = [mark.offsets[0] for mark in self.document.marks if mark.has_position]
        return {end for start, end in pairs if end != start} & {start for start, _ in pairs}

    def fit_all(self, marks: Iterable[Mark], convention: Convention) -> list[Fragments]:
        """The position of every span, or nothing if one of them does not fit."""
        found = []
        for mark in marks:
            if not (position := self.fit(mark, convention)):
                return []
            found.append(position)
        return found

    def fit_each(
        self, marks: Sequence[Mark], conventions: Iterable[Convention]
    ) -> dict[Convention, list[Fragments]]:
        """The conventions that fit every span. Those that count this text alike are tried once."""
        tried: dict[object, list[Fragments]] = {}
        found = {}
        for convention in conventions:
            way = (self._counting(convention), convention.inclusive, convention.loose)
            if way not in tried:
                tried[way] = self.fit_all(marks, convention)
            if tried[way]:
                found[convention] = tried[way]
        return found

    def is_stored(self, mark: Mark, position: Fragments) -> bool:
        if self.unit == "codepoint" and mark.offsets[0][1] is not None:
            return position == mark.offsets
        return position == self.place(mark, STORED)

    def offset_of(self, index: int, convention: Convention) -> int:
        """The start that a producer with this convention stores for an index."""
        copy, unit, first = self._counting(convention)
        is_plain = unit == "codepoint" and copy is self.copy
        return first + (index if is_plain else copy.from_stored(index, unit))

    def in_unit(self, position: Fragments, *, widen: bool = False) -> tuple[tuple[int, int], ...]:
        """A position in the expected unit. One that cuts a grapheme raises, unless it may widen."""
        if self.unit == "codepoint":
            return position
        convert = partial(self.copy.offsets.convert, from_unit="codepoint", to_unit=self.unit)
        if widen:
            return tuple(
                (convert(i, rounding="down"), convert(j, rounding="up")) for i, j in position
            )
        return tuple((convert(start), convert(end)) for start, end in position)

    def needed(
        self, mark: Mark, position: Fragments, convention: Convention, shift: int = 0
    ) -> Convention:
        """A convention without the rules that make no difference to a span that it placed."""
        for rule in convention.staged if shift or len(convention.rules) > 1 else ():
            if rule.base or (rule.inclusive and mark.offsets[0][1] is not None):
                continue  # these move every span
            less = convention.without(rule)
            moved = self.fit(mark, less, shift) if less.loose else None
            if (moved or self.place(mark, less, shift)) == position:
                convention = less
        return convention

    def explanations(
        self, mark: Mark, position: Fragments, fitting: Sequence[Convention]
    ) -> tuple[Explanation, ...]:
        """The simplest causes of a wrong span, among conventions that agree on its position."""
        return simplest(*(self.needed(mark, position, convention) for convention in fitting))

    def is_misquoted(self, mark: Mark) -> bool:
        """Whether the text at the stored offsets differs from the quote only in form."""
        position = self.place(mark, STORED)
        return bool(position and evidence.difference(self.text, position, mark))

    def copies(self, mark: Mark) -> list[int]:
        """Where each literal copy of the quote begins."""
        part = evidence.first_part(mark)
        if part not in self._copies:
            self._copies[part] = list(find_all(self.text, part)) if part else []
        return self._copies[part]

    def copies_near(self, mark: Mark, convention: Convention, shift: int = 0) -> list[int]:
        """The few copies on each side of where the offsets point."""
        copies, start = self.copies(mark), mark.offsets[0][0] - shift
        if len(copies) <= _COPIES:
            return copies
        middle = bisect_left(copies, start, key=lambda index: self.offset_of(index, convention))
        return copies[max(middle - _COPIES, 0) : middle + _COPIES]

    def positions_near(self, mark: Mark) -> list[Fragments]:
        """The copies closest to the stored start. A discontinuous span moves as one piece."""
        start = mark.offsets[0][0]
        shape = [(0, len(mark.quote or ""))]
        if len(mark.offsets) > 1:
            shape = [(first - start, (last or 0) - start) for first, last in mark.offsets]
        near = self.copies_near(mark, STORED)
        indices = sorted(near, key=lambda index: abs(self.offset_of(index, STORED) - start))
        found = (tuple(Span(at + first, at + last) for first, last in shape) for at in indices)
        inside = (position for position in found if min(position).start >= 0)
        return [at for at in inside if evidence.covered(self.text, at) == mark.quote]
