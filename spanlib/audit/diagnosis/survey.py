"""Learn what is usual in a file from a sample of its texts, so that memory stays flat."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import log2
from typing import NamedTuple

from spanlib.audit.diagnosis import costs, evidence
from spanlib.audit.diagnosis.align import shifts_of_copies
from spanlib.audit.diagnosis.conventions import STORED, Convention, combine
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.diagnosis.search import Case, best_conventions, extended
from spanlib.audit.model import Document, Mark
from spanlib.spans import Unit

#: The texts of each kind in a sample, and the spans of each that are looked at.
_TEXTS, _SPANS = 48, 24
#: The search tries thousands of conventions, so it sees fewer. Beneath edits it sees these in all.
_SEARCH_TEXTS, SEARCH_SPANS, _SCORED_SPANS = 10, 5, 80
#: Each round looks for the conventions of the texts that the rounds before it left unexplained.
_ROUNDS = 4


class Sample:
    """An even draw of documents (reservoir sampling). A file always gives the same draw."""

    def __init__(self) -> None:
        self.documents: list[Document] = []
        self.seen = 0
        self._random = random.Random(0)

    def offer(self, document: Document) -> None:
        self.seen += 1
        if self.seen <= _TEXTS:
            self.documents.append(document)
        elif (slot := int(self._random.random() * self.seen)) < _TEXTS:
            self.documents[slot] = document


@dataclass(frozen=True)
class Survey:
    """What things cost in one file, in bits. The defaults are for a file that is right."""

    #: The conventions that its texts show, the cheapest first.
    costs: Mapping[Convention, float] = field(default_factory=lambda: {STORED: 0.0})
    #: Any other convention, before its causes are counted.
    unseen: float = 0.0
    #: That a text was edited.
    edit: float = 0.0
    #: Hardly any sampled text is one that no convention fits.
    edits_are_rare: bool = True
    #: The conventions that settle any text which they fit, even one with a single span.
    trusted: frozenset[Convention] = frozenset([STORED])
    #: Most wrong spans have no copy in their text, so the labels seem to be other texts'.
    mismatched: bool = False
    #: Most shifted spans have the shift of a neighbour, so two that agree are seldom chance.
    shifts_are_shared: bool = False

    def cost(self, convention: Convention) -> float:
        return self.costs.get(convention, self.unseen + costs.CAUSE * convention.weight)

    @cached_property
    def usual(self) -> list[Convention]:
        """The file's likeliest convention, and those that are too likely to rule out."""
        return self.within(costs.CAUSE + costs.TIE)

    def within(self, bits: float) -> list[Convention]:
        least = min(self.costs.values())
        return [convention for convention, cost in self.costs.items() if cost < least + bits]


class _Text(NamedTuple):
    locator: Locator
    marks: list[Mark]

    def fits(self, convention: Convention) -> bool:
        return bool(self.locator.fit_all(self.marks, convention))


def survey(samples: Iterable[Sample], unit: Unit | None, assumed: Sequence[Convention]) -> Survey:
    """Find the file's conventions, and let each sampled text vote for those that fit it."""
    texts = [text for sample in samples for text in _texts(sample, unit)]
    wrong = [text for text in texts if not text.fits(STORED)]
    if not wrong:
        return Survey()
    right = [text for text in texts if text.fits(STORED)]
    found = list(dict.fromkeys([STORED, *assumed, *_exact_conventions(wrong, right)]))
    edited = [text for text in wrong if not any(map(text.fits, found))]
    beneath = _beneath_edits(wrong, found) if edited else STORED
    found = list(dict.fromkeys([*found, beneath, *_shared_shift(edited, len(texts), beneath)]))

    fitting = [{c for c in found if text.fits(c)} for text in texts]
    edited = [text for text, fits in zip(texts, fitting, strict=True) if not fits]
    missed = [(t.locator, m) for t in wrong for m in t.marks if not t.locator.fit(m, STORED)]
    priced = _prices(found, [fits or {beneath} for fits in fitting], assumed)
    everywhere = [c for c in found if all(c in fits for fits in fitting)]
    trusted = [c for c in everywhere if c in assumed or _is_borne_out(c, missed)]
    if trusted:  # one program wrote the file, so a span that is right by luck moves too
        priced[STORED] = min(map(priced.__getitem__, trusted)) + costs.MARGIN
    absent = sum(not locator.copies(mark) for locator, mark in missed)
    return Survey(
        costs=dict(sorted(priced.items(), key=lambda pair: pair[1])),
        unseen=log2(1 + (len(texts) - 1) / costs.DEFAULT_WEIGHT),
        edit=log2((len(texts) + 1) / (len(edited) + 0.5)),
        edits_are_rare=len(edited) < costs.SEVERAL,
        trusted=frozenset([STORED, *trusted]),
        mismatched=absent > costs.MISMATCHED * len(missed),
        shifts_are_shared=_shifts_are_shared(edited, beneath),
    )


def _is_borne_out(convention: Convention, wrong: list[Case]) -> bool:
    """Whether a convention that fits all of a file's wrong spans can hardly do so by chance."""
    moving_the_start = len(convention.rules) - convention.inclusive - convention.loose
    if len(wrong) > 1 or not moving_the_start:
        return moving_the_start <= len(wrong)  # more causes than that lead anywhere
    # A file's only wrong span may have come to rest on another copy, or inside a word.
    [(locator, mark)] = wrong
    copies = locator.positions_near(mark)
    is_one_cause = moving_the_start == 1 and not convention.loose
    return is_one_cause and len(copies) == 1 and not evidence.cuts_word(locator.text, copies[0])


def _shifts_are_shared(edited: list[_Text], convention: Convention) -> bool:
    found = (own for text in edited for own in shifts_of_copies(*text, convention))
    is_shared = [any(shifts.values()) for shifts in found if 0 not in shifts]
    return sum(is_shared) >= max(costs.SEVERAL, len(is_shared) / 2)


def _prices(
    found: list[Convention], votes: list[set[Convention]], assumed: Sequence[Convention]
) -> dict[Convention, float]:
    """The cost of each convention, from the texts that need it and those that it does not fit."""
    mends = {c: sum(c in fits and STORED not in fits for fits in votes) for c in found}
    leader = max(found, key=mends.__getitem__)
    prices = {}
    for each in found:
        # A text that the leader explains is no evidence for a convention that explains fewer.
        better = {leader if mends[each] < mends[leader] else STORED} - {each}
        needing = sum(each in fits and not better & fits for fits in votes)
        against = sum(each not in fits for fits in votes)
        # One text is left out of the count, since a text must not be the evidence for itself.
        total = max(needing + against - 1, 0) + costs.DEFAULT_WEIGHT
        default = costs.DEFAULT_WEIGHT * 2 ** (-costs.CAUSE * each.weight)
        prices[each] = log2(total / (max(needing - 1, 0) + default))
        if each in assumed and mends[each]:
            prices[each] -= costs.MARGIN + costs.CAUSE
    return prices


def _texts(sample: Sample, unit: Unit | None) -> Iterable[_Text]:
    """Of a text with many spans, a run of them around the first that is wrong."""
    for document in sample.documents:
        locator = Locator(document, unit)
        marks = [mark for mark in document.marks if mark.quote and mark.has_position]
        first = next((i for i, mark in enumerate(marks) if not locator.fit(mark, STORED)), 0)
        first = max(min(first - _SPANS // 4, len(marks) - _SPANS), 0)
        marks = [mark for mark in marks[first : first + _SPANS] if not locator.is_misquoted(mark)]
        if marks := sorted(marks, key=lambda mark: mark.offsets[0][0]):
            yield _Text(locator, marks)


def _exact_conventions(wrong: list[_Text], right: list[_Text]) -> list[Convention]:
    """Conventions that fit many spans with no shift, for each producer that has left some."""
    found: list[Convention] = []
    for _ in range(_ROUNDS):
        cases = _cases(wrong)
        more = best_conventions(cases + _cases(right))
        more = more or best_conventions(cases, misses=len(cases) * 2 // 3, max_causes=3)
        if set(more) <= {STORED, *found}:
            break
        found += more
        wrong, right = [text for text in wrong if not any(map(text.fits, more))], []
    return found


def _cases(texts: list[_Text]) -> list[Case]:
    """The last spans of each text, where a miscount has had most room to show."""
    last = ((t.locator, m) for t in texts[:_SEARCH_TEXTS] for m in t.marks[-SEARCH_SPANS:])
    return [(locator, mark) for locator, mark in last if locator.copies(mark)]


def _beneath_edits(texts: list[_Text], known: list[Convention]) -> Convention:
    """The convention under which most neighbours share a shift, built up one cause at a time."""
    texts = texts[:: sum(len(text.marks) for text in texts) // _SCORED_SPANS + 1]

    @cache
    def score(convention: Convention) -> float:
        in_line = 0
        for locator, marks in texts:
            before = {0}
            for mark, own in zip(marks, shifts_of_copies(locator, marks, convention), strict=True):
                shifts = {shift for shift in own if locator.fit(mark, convention, shift)}
                in_line += bool(shifts & before)
                before = shifts or before
        return in_line - costs.SPANS_PER_CAUSE * convention.weight

    best = None
    # Beside a shift, a cause that only adds a constant predicts nothing.
    while (better := max((c for c in known if not c.adds_constant), key=score)) is not best:
        best = better
        known = [best, *extended(best, (text.locator for text in texts))]
    return better


def _shared_shift(edited: list[_Text], texts: int, convention: Convention) -> list[Convention]:
    """The convention with a shift added, if most texts begin with it, as after a lost heading."""
    firsts = {(t.marks[0].offsets, t.marks[0].quote): t for t in edited}.values()
    shifts = Counter(
        shift
        for locator, marks in firsts
        for shift in shifts_of_copies(locator, marks[:1], convention)[0]
        if shift
    )
    enough = max(costs.SEVERAL, texts / 2)
    return [combine(convention.rules, shift) for shift, n in shifts.most_common(1) if n >= enough]
