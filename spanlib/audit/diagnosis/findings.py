"""Each kind of finding, with its causes and its note. Only a cause that predicts is named."""

from collections.abc import Collection, Sequence

from spanlib.audit.diagnosis import evidence
from spanlib.audit.diagnosis.causes import Explanation, in_order, in_words
from spanlib.audit.diagnosis.conventions import STORED, combine
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.diagnosis.search import extended
from spanlib.audit.diagnosis.support import ShiftRun
from spanlib.audit.diagnosis.weigh import Weighing
from spanlib.audit.model import Candidate, Finding, Fragments, Mark, Shift
from spanlib.spans import SpanError

_UNKNOWN = (("nearby",),)
#: The copies of a quote that a finding offers.
_OFFERED = 4


def placed(
    locator: Locator,
    mark: Mark,
    position: Fragments,
    why: tuple[Explanation, ...] = (),
    shift: Shift | None = None,
) -> Finding:
    """A span whose place is known."""
    if locator.is_stored(mark, position):
        return Finding(locator.document, mark, "ok", position)
    return Finding(locator.document, mark, "repairable", position, why, shift=shift)


def moved(mark: Mark, text: Weighing, position: Fragments) -> Finding:
    finding = placed(text.locator, mark, *_candidate(mark, text, position))
    if finding.explanations == _UNKNOWN:
        finding.note = f"{_seen(text.locator, mark, position)}, and the cause is not known."
    elif "shifted" in finding.explanations[0] and (run := text.support.runs.get(mark)):
        finding.shift = shift_of(text.locator, run, text.locator.offset_of(0, text.best.convention))
    return finding


def in_doubt(mark: Mark, text: Weighing, likely: list[Fragments]) -> Finding:
    found = [_candidate(mark, text, position) for position in likely]
    return left_alone(text.locator, mark, found, text.taken)


def left_alone(
    locator: Locator, mark: Mark, likely: Sequence[Candidate], taken: Collection[Fragments] = ()
) -> Finding:
    """The span stays. Its likely places are offered, and the copies that no other span has."""
    if len(likely) > 1:
        why = tuple(dict.fromkeys(each for candidate in likely for each in candidate.explanations))
        note = "The quote fits in more than one place."
        return Finding(locator.document, mark, "ambiguous", (), why, likely, note)
    copies = locator.positions_near(mark)
    whole = [position for position in copies if not evidence.cuts_word(locator.text, position)]
    offered = [each for each in likely if not evidence.cuts_word(locator.text, each.position)]
    free = (at for at in whole if at not in taken and not (offered and at == offered[0].position))
    offered += [Candidate(position, _UNKNOWN) for position in free]
    if offered and len(copies) > 1 and offered[0].explanations not in ((), _UNKNOWN):
        note = (
            f"The first place fits if {in_words(offered[0].explanations[0])}. The quote has other "
            "copies, so that may be chance. More spans from the same program may settle it."
        )
    elif offered:
        copy = f"{'a' if len(copies) > 1 else 'the one'} copy of the quote"
        seen = _seen(locator, mark, offered[0].position)
        note = f"{seen} for {copy}. That may be another mention, so it is only a suggestion."
    elif whole:
        note = "Other spans have the copies of the quote. Its own words were probably deleted."
    elif copies:
        note = "The quote occurs nearby only as part of a longer word."
    else:
        note = "The quote is not in the text." if mark.quote else "The quote is empty."
    return Finding(locator.document, mark, "unresolved", candidates=offered[:_OFFERED], note=note)


def misquoted(mark: Mark, text: Weighing) -> Finding | None:
    """The offsets lead to the passage, so a literal copy elsewhere would be the wrong one."""
    locator = text.locator
    tries = [(text.best.convention, shift) for shift in text.shifts_beside(mark)] + [(STORED, 0)]
    if not text.taken and text.survey.edits_are_rare and not locator.copies(mark):
        tries += [(convention, 0) for convention in extended(STORED, [locator])]
    found: dict[Explanation, Fragments] = {}
    for convention, shift in tries:
        position = locator.place(mark, convention, shift)
        if position and (causes := evidence.difference(locator.text, position, mark)):
            if not locator.is_stored(mark, position):
                causes += locator.needed(mark, position, convention, shift).causes
                causes += ("shifted",) if shift else ()
            found[in_order(causes)] = position
    if not found:
        return None
    why = tuple(causes for causes in found if len(causes) == min(map(len, found)))
    finding = Finding(locator.document, mark, "unresolved", (), why)
    finding.misquoted = locator.is_stored(mark, found[why[0]])
    finding.candidates = [] if finding.misquoted else [Candidate(found[why[0]], why)]
    there = "The offsets are right" if finding.misquoted else "The passage is there"
    finding.note = f"{there}, but the quote is not a literal copy. Correct it."
    return finding


def no_position(locator: Locator, mark: Mark) -> Finding:
    if not mark.offsets:
        return Finding(locator.document, mark, "unresolved", note=mark.flaw)
    found = [Candidate(position, ()) for position in locator.positions_near(mark)[:_OFFERED]]
    note = "A start of -1 means that the producer had no position for it."
    return Finding(locator.document, mark, "unresolved", candidates=found, note=note)


def in_unit(locator: Locator, finding: Finding) -> Finding:
    """Add the numbers that the file would hold, for a repair and for each candidate."""
    if finding.status == "repairable":
        try:
            finding.repair = locator.in_unit(finding.position)
        except SpanError:
            finding.candidates = [Candidate(finding.position, finding.explanations)]
            finding.status, finding.position = "unresolved", ()
            finding.note = "An edge falls inside a grapheme, so it has no offset in that unit."
    if finding.candidates:
        places = (candidate.position for candidate in finding.candidates)
        finding.candidate_offsets = [locator.in_unit(at, widen=True) for at in places]
    return finding


def shift_of(locator: Locator, run: ShiftRun, in_file: int = 0, origin: str = "") -> Shift:
    start, after = (locator.offset_of(edge, STORED) for edge in (run.spans[0].start, run.after))
    removed = run.shift - run.before + (0 if after else in_file)
    return Shift(run.shift + in_file, start, after, removed, origin)


def _seen(locator: Locator, mark: Mark, position: Fragments) -> str:
    """How far the stored offsets are from a position."""
    (start, end), (first, last) = mark.offsets[0], locator.in_unit(position, widen=True)[0]
    edge, excess = ("start", start - first) if start != first else ("end", (end or 0) - last)
    return f"The {edge} is {abs(excess):,} too {'far' if excess > 0 else 'early'}"


def _candidate(mark: Mark, text: Weighing, position: Fragments) -> Candidate:
    locator, place, convention = text.locator, text.places[mark], text.best.convention
    if locator.is_stored(mark, position):
        return Candidate(position, ())
    if place and place.position == position and place.shift and text.support.runs[mark].is_shared:
        counted = STORED if convention in text.disproved else convention
        # Beside a shift, a cause that only adds a constant predicts nothing.
        rules = locator.needed(mark, position, counted, place.shift).rules
        causes = combine(rule for rule in rules if not (rule.base or rule.lost)).causes
        return Candidate(position, (in_order([*causes, "shifted"]),))
    if fitting := text.predicting(mark, position):
        return Candidate(position, locator.explanations(mark, position, fitting))
    return Candidate(position, _UNKNOWN)
