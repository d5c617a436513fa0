"""Lesson 19: which faults, story and theories a case's number stands for.

Every choice comes from SHA-256, so that it is the same on every machine and in every Python.
"""

from collections.abc import Sequence
from hashlib import sha256
from itertools import product
from typing import NamedTuple, TypeVar

from .faults import FAULTS, Fault, prefix_of
from .reference import Experiment, System, before_a_letter, system_of
from .rivals import RIVALS
from .stories import STORIES, Story

LAST_TAUGHT, LAST_SINGLE, LAST_EASY_PAIR = 20, 40, 100  # the numbers at which cases get harder
OFFERED = 6
WORKED = 0  # the case that the lesson solves


class Chosen(NamedTuple):
    """One of the lesson's own cases. Brackets mark the selection in its text."""

    faults: list[str]
    reporter: str
    text: str


IN_THE_LESSON = {
    WORKED: Chosen(["nfd"], "A translator", "🙂🙂 Déjà vu. The [valve] leaks"),
    1: Chosen(["crlf"], "A lawyer", "Dear Zoë,\r\nPay in [30 days]"),
    # The first cut splits the two spaces.
    2: Chosen(["collapsed"], "A recruiter", "Hello 🎉  I know [Kotlin]"),
    3: Chosen(["utf16", "prefix"], "A support agent", "Hi 🙂 Look:\n\nMy [router] is dead"),
    # At the start of a line, a tab fits the wrong theory too.
    4: Chosen(["tabs"], "A fact checker", "\tNo. 41: Rents [doubled] last year"),
    5: Chosen(["cells"], "A teacher", "東京 🙂 We [goed] to the zoo"),
    6: Chosen(["pictures"], "A cook", "Pie 🥧\n\n\nAdd [peanuts] now"),
}
# These are never paired with counting from 1. The first would then be the same as an editor's
# paragraphs, and the second would cancel out in every text that shows it.
_NOT_FROM_ONE = ("lf-as-two", "bom")
_PREFIX_LENGTHS = (3, 5, 6, 7, 9)
_ATTEMPTS = 100

_Item = TypeVar("_Item")


def shuffled(items: Sequence[_Item], *seed: object) -> list[_Item]:
    order = sorted(range(len(items)), key=lambda n: sha256(f"{seed} {n}".encode()).digest())
    return [items[n] for n in order]


def _dealt(items: Sequence[_Item], turn: int, *seed: object) -> _Item:
    """As from a pack of cards: every item comes once before any comes again."""
    pack, place = divmod(turn, len(items))
    return shuffled(items, pack, *seed)[place]


def is_in_the_lesson(number: int, upto: str | None) -> bool:
    return upto is None and number in IN_THE_LESSON


def known_by(upto: str | None) -> list[Fault]:
    return [f for f in FAULTS.values() if upto is None or (f.lesson and f.lesson[:2] <= upto)]


def system_for(number: int, upto: str | None) -> System:
    in_the_lesson = {} if upto else IN_THE_LESSON
    if number in in_the_lesson:
        return system_of(*(FAULTS[key] for key in in_the_lesson[number].faults))
    prefix = prefix_of(shuffled(_PREFIX_LENGTHS, number, upto, "prefix")[0])
    faults = [prefix if f.key == "prefix" else f for f in known_by(upto)]
    used = [chosen.faults for chosen in in_the_lesson.values()]
    fresh = [f for f in faults if [f.key] not in used]
    if number <= LAST_TAUGHT:
        systems = [system_of(f) for f in fresh if f.lesson]
        return _dealt(systems, number - 1 - max(in_the_lesson, default=0), upto)
    if number <= LAST_SINGLE:
        untaught = [f for f in fresh if not f.lesson]
        return system_of(_dealt(fresh + 2 * untaught, number, upto))

    shifts = [f for f in faults if f.kind == "shift"]
    units = [f for f in faults if f.key in ("utf16", "utf8", "nfd", "casefold")]
    drifts = [f for f in faults if f.shift == (0, 0)]
    pairs = [
        (drift, shift)
        for drift, shift in product(drifts, shifts)
        if not (shift.key == "from-one" and drift.key in _NOT_FROM_ONE)
    ]
    cleanings = [f for f in drifts if f.kind in ("lines", "spaces", "markup")]
    if number > LAST_EASY_PAIR and cleanings:
        pairs = list(product(cleanings, units))
    return system_of(*_dealt(pairs, number, upto))


def _harmless_phrases(number: int) -> int:
    """How many a report has. The more there are, the harder it is to guess the cause by eye."""
    if number <= LAST_TAUGHT:
        return 1
    return 2 if number <= LAST_SINGLE else 4 if number <= LAST_EASY_PAIR else 6


def story_for(number: int, upto: str | None) -> Story:
    if is_in_the_lesson(number, upto):
        return next(each for each in STORIES if each.reporter == IN_THE_LESSON[number].reporter)
    return _dealt(STORIES, number, upto, "story")


def report_for(system: System, number: int, upto: str | None) -> Experiment:
    """A text in which every fault shows, and which also has something unusual and harmless."""
    if is_in_the_lesson(number, upto):
        before, quote, after = _at_the_brackets(IN_THE_LESSON[number].text)
        return Experiment(before + quote + after, len(before), len(before + quote))
    before, quote, after = _at_the_brackets(story_for(number, upto).sentence)
    others = [f for f in known_by(upto) if f.phrases and not f.opens_the_text]
    harmless = [
        phrase
        for fault in others
        for phrase in fault.phrases
        if not any(_drifts(each, f"a {phrase}") for each in system.faults)
    ]
    shown = [fault for fault in system.in_order if fault.phrases]
    for attempt in range(_ATTEMPTS):
        seed = (number, upto, attempt)
        phrases = [shuffled(fault.phrases, *seed)[0] for fault in shown]
        if attempt >= _ATTEMPTS // 2:  # the two errors keep cancelling, so double one of them
            phrases.append(phrases[-1])
        phrases += list(dict.fromkeys(shuffled(harmless, *seed)))[: _harmless_phrases(number)]
        first = phrases[:1] if any(fault.opens_the_text for fault in shown) else []
        opening = "".join([*first, *shuffled(phrases[len(first) :], *seed), before])
        report = Experiment(opening + quote + after, len(opening), len(opening + quote))
        if _is_fair(system, report):
            return report
    raise AssertionError(f"No report shows every fault of case {number}.")


def _at_the_brackets(sentence: str) -> list[str]:
    return sentence.replace("]", "[").split("[")


def _drifts(fault: Fault, piece: str) -> bool:
    return system_of(fault).drifts(before_a_letter(piece))


def _is_fair(system: System, report: Experiment) -> bool:
    text, start, end = report
    each_matters = all(system.differs(System(system.faults - {f}), report) for f in system.faults)
    is_seen = text[slice(*system.stored(*report))].strip() != text[start:end]
    return each_matters and is_seen and system.can_be_repaired(report)


def fits_the_smallest(theory: Fault, fault: Fault) -> bool:
    return not system_of(theory).differs(system_of(fault), before_a_letter(fault.smallest))


def theories_for(system: System, report: Experiment, number: int, upto: str | None) -> list[Fault]:
    """The real causes, and the others that are hardest to rule out, in no telling order."""
    own = [fault.key for fault in system.in_order]
    others = [fault for fault in known_by(upto) if fault.key not in own]
    if number > LAST_TAUGHT or not all(fault.lesson for fault in system.faults):
        others += [RIVALS[key] for key in own if key in RIVALS]
    if FAULTS["paragraphs"] in system.faults:
        others.remove(FAULTS["lf-as-two"])  # with counting from 1, it gives the same numbers
    if FAULTS["from-one"] in system.faults and len(system.faults) == 2:
        others = [fault for fault in others if fault.key != "paragraphs"]  # and so may this

    def likeness(other: Fault) -> int:
        same_trigger = any(_drifts(other, fault.smallest) for fault in system.faults)
        same_trigger |= any(other.shift) and any(any(fault.shift) for fault in system.faults)
        same_kind = any(other.kind == fault.kind for fault in system.faults)
        fits = any(fits_the_smallest(other, fault) for fault in system.faults)
        in_report = _drifts(other, report.text[: report.start])
        return (
            10 * (other in RIVALS.values())
            + 7 * fits
            + 3 * same_trigger
            + 2 * in_report
            + same_kind
        )

    rivals = sorted(shuffled(others, number, upto), key=likeness, reverse=True)
    return shuffled([*system.in_order, *rivals][:OFFERED], number, upto, "order")
