"""Lesson 19: what the reader has done in a case, and what each button or field changes."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from spanlib.course import kit

from .cases import HIGHEST, ClinicCase, case
from .faults import Fault
from .guides import GUIDES, Guide
from .reference import PLAIN, PROBES, Experiment, System, before_a_letter, system_of

SMALL_ENOUGH = 8  # characters of a failing text, besides its x, at which the causes are offered
MOST_KEPT = 30
CUTS = {"left": "Keep left half", "middle": "Keep the middle", "right": "Keep right half"}
HALVES = ("left", "right")


@dataclass
class Notes:
    """What the reader has done so far. It travels in the state, as JSON."""

    started: bool = False
    is_typing: bool = False  # whether stages 1 and 3 show the fields
    kept: list[list[Any]] = field(default_factory=list)
    uncut: list[list[Any]] = field(default_factory=list)  # the experiment before each cut
    said: str = ""  # about the last cut
    hints: int = 0  # given in this stage
    is_small: bool = False
    ticked: list[int] = field(default_factory=list)
    tested: bool = False  # whether the ticked theory has been
    ending: str = ""  # "solved" or "shown"

    @classmethod
    def read(cls, written: str) -> "Notes":
        try:
            return cls(**json.loads(written))
        except (ValueError, TypeError):
            return cls()

    def written(self) -> str:
        return json.dumps(asdict(self))

    @property
    def experiments(self) -> list[Experiment]:
        return [Experiment(*each) for each in self.kept]

    def keep(self, experiment: Experiment) -> None:
        if list(experiment) not in self.kept:
            self.kept = [*self.kept, list(experiment)][-MOST_KEPT:]


def guide_for(this: ClinicCase) -> Guide | None:
    return GUIDES.get(this.number) if this.is_in_the_lesson else None


def typed(experiment: Experiment) -> kit.State:
    text, start, end = experiment
    # With escapes, every invisible character can be seen and deleted.
    parts = {"text": text, "before": text[:start], "words": text[start:end]}
    return {key: kit.escape(part) for key, part in parts.items()} | {"start": start, "end": end}


def at_the_report(this: ClinicCase) -> kit.State:
    return typed(this.reported) | {"number": this.number, "opened": this.id}


def within(text: str, start: int, end: int) -> Experiment:
    """The fields have no limit of their own, or one would stay behind as the text is cut."""
    return Experiment(text, min(start, len(text)), min(end, len(text)))


def settle(upto: str | None, state: kit.State, changed: set[str]) -> kit.State:
    this = case(state["number"], upto)
    if state["opened"] != this.id:
        return at_the_report(this) | {"notes": ""}
    text, start, end = within(kit.unescape(state["text"]), state["start"], state["end"])
    if state["pressed"] == "next":
        notes = Notes(started=True, is_typing=upto is not None)
        return at_the_report(next_case(this)) | {"notes": notes.written(), "pressed": ""}
    if state["pressed"]:
        notes, now = Notes.read(state["notes"]), Experiment(text, start, end)
        press(state["pressed"], this, notes, now)
        other = go_to(state["pressed"], this, notes, now)
        return (typed(other) if other else {}) | {"notes": notes.written(), "pressed": ""}
    if changed & {"text", "start", "end"}:
        return {"before": kit.as_typed(text[:start]), "words": kit.as_typed(text[start:end])}
    before, words = kit.unescape(state["before"]), kit.unescape(state["words"])
    if not changed & {"before", "words"} or (before, words) == (text[:start], text[start:end]):
        return {}
    # Each keystroke starts from the state before the typing, so the list gains only one row.
    text, start, end = before + words, len(before), len(before + words)
    notes = Notes.read(state["notes"])
    notes.said = ""
    if words:
        notes.keep(Experiment(text, start, end))
    return {"text": kit.as_typed(text), "start": start, "end": end, "notes": notes.written()}


def next_case(this: ClinicCase) -> ClinicCase:
    """The lesson's own cases have their own boxes."""
    following = case(this.number % HIGHEST + 1, this.upto)
    return next_case(following) if following.is_in_the_lesson else following


def go_to(button: str, this: ClinicCase, notes: Notes, now: Experiment) -> Experiment | None:
    """The experiment that a button puts in the fields, if it is such a button."""
    notes.said = ""
    if button in CUTS:
        return cut(button, this, notes, now)
    if button == "undo":
        notes.said = "" if notes.uncut else "There is nothing to undo."
        return Experiment(*notes.uncut.pop()) if notes.uncut else None
    if button == "test" and notes.ending:
        guide = guide_for(this)
        return before_a_letter(guide.example) if guide and guide.example else this.reported
    if button == "test" and len(notes.ticked) in (1, 2):
        return refutation(this, notes)
    if button == "empty":
        return before_a_letter("")
    if button == "report":
        notes.uncut = []
        return this.reported
    ready = {"plain": PLAIN} | {f"try {n}": each for n, each in enumerate(this.telling)}
    if button == "plain":
        notes.uncut = [*notes.uncut, list(now)][-MOST_KEPT:] if now != PLAIN else notes.uncut
        notes.said = about_plain_text(this)
    if button in ready:
        notes.keep(ready[button])
    return ready.get(button)


def about_plain_text(this: ClinicCase) -> str:
    if not any(this.system.shift):
        return "Plain text has no error, so there is no shift. Now halve the report."
    shift = f"Plain text has an error ({error_of(this.system, PLAIN)}), so there is a shift."
    if not this.system.drifts(this.reported):
        return f"{shift} The report has the same error."
    return (
        f"{shift} The report's error is different ({error_of(this.system, this.reported)}), so "
        "there is a drift too. Halve the report to find the drift."
    )


def part_of(side: str, length: int) -> tuple[int, int]:
    """The middle is as long as a half, and has the place of the cut inside it."""
    middle, quarter = length // 2, max((length + 2) // 4, 1)
    parts = {"left": (0, middle), "right": (middle, length)}
    return parts.get(side, (middle - quarter, middle + quarter))


def cut(side: str, this: ClinicCase, notes: Notes, now: Experiment) -> Experiment | None:
    """One half of the text before the selection, in front of a selected ``x``."""
    has_lost_the_drift = this.system.drifts(this.reported) and not this.system.drifts(now)
    if now == PLAIN or (notes.uncut and has_lost_the_drift):  # nobody wants half of that
        now = Experiment(*notes.uncut.pop()) if notes.uncut else this.reported
    if now.start < 2:
        notes.said = "There is too little text before the selection to cut it in half."
        return now
    half = before_a_letter(now.text[slice(*part_of(side, now.start))])
    notes.uncut = [*notes.uncut, list(now)][-MOST_KEPT:]
    notes.keep(half)
    if this.system.drifts(half):
        found = "a drift as well as the shift" if any(this.system.shift) else "an error"
        notes.said = f"This part gives {found}."
        if not is_ready(this, half):
            notes.said += f" It has {half.start} characters, so make it smaller."
    else:
        found = "only the shift" if any(this.system.shift) else "no error"
        halves = [before_a_letter(now.text[slice(*part_of(s, now.start))]) for s in HALVES]
        is_split = all(h in notes.experiments and not this.system.drifts(h) for h in halves)
        other = "the middle" if is_split and side != "middle" else "another part"
        notes.said = f"This part gives {found}. Keep {other} instead."
    return half


def press(button: str, this: ClinicCase, notes: Notes, now: Experiment) -> None:
    ticks = [f"tick {n}" for n in range(len(this.offered))]
    if button == "start":
        # The earlier lessons have not taught halving, and ask the reader to type.
        notes.started, notes.is_typing = True, this.upto is not None
    elif button == "type":
        notes.is_typing = not notes.is_typing
    elif button == "offer" and is_ready(this, now):
        notes.keep(now)
        notes.is_small, notes.hints = True, 0
    elif button == "hint" and notes.hints < len(hints(this, notes)):
        notes.hints += 1
    elif button == "hint":
        notes.ending, notes.is_typing = notes.ending or "shown", False
    elif button in ticks and not notes.ending:
        tick = {ticks.index(button)}
        ticked = {*notes.ticked} ^ tick if this.is_a_pair else tick
        notes.ticked, notes.tested = sorted(ticked), False
    elif button == "test":
        notes.tested = True
        if theory_in(this, notes) == this.system and not still_fitting(this, notes):
            notes.ending, notes.is_typing = notes.ending or "solved", False
        elif len(notes.ticked) in (1, 2) and (refuting := refutation(this, notes)):
            notes.keep(refuting)


def is_failing(this: ClinicCase, experiment: Experiment) -> bool:
    return experiment.start < experiment.end and this.system.fails(experiment)


def shows_the_cause(this: ClinicCase, experiment: Experiment) -> bool:
    """Any letter shows a shift. If there is a drift too, the text must show that."""
    if experiment.start < experiment.end and this.system.drifts(this.reported):
        return this.system.drifts(experiment)
    return is_failing(this, experiment)


def is_ready(this: ClinicCase, experiment: Experiment) -> bool:
    return len(experiment.text) <= SMALL_ENOUGH + 1 and shows_the_cause(this, experiment)


def theory_in(this: ClinicCase, notes: Notes) -> System:
    return system_of(*(this.offered[n] for n in notes.ticked))


def listed_theories(this: ClinicCase) -> list[Fault]:
    guide = guide_for(this)
    return [fault for fault in this.offered if not guide or fault.key not in guide.unlisted]


def still_fitting(this: ClinicCase, notes: Notes) -> Fault | None:
    """In the lesson's own cases, a wrong theory that the reader's experiments leave open."""
    for other in listed_theories(this) if guide_for(this) else ():
        for own in this.system.faults if other not in this.system.faults else ():
            theory = system_of(other, *this.system.faults - {own})
            if not any(theory.differs(this.system, each) for each in notes.experiments):
                return other
    return None


def refutation(this: ClinicCase, notes: Notes) -> Experiment | None:
    """A short experiment of the reader's own, if one will do."""
    theory = theory_in(this, notes)
    own = [each for each in notes.experiments if len(each.text) <= 2 * SMALL_ENOUGH]
    own.sort(key=lambda each: len(each.text))
    return next((each for each in own + PROBES if theory.differs(this.system, each)), None)


def is_the_first(this: ClinicCase) -> bool:
    """The reader's first case is open from the beginning, and has fewer buttons."""
    return this.id == case(1).id


def error_of(system: System, experiment: Experiment) -> str:
    """One number, unless the two ends have different errors."""
    first, last = system.stored(*experiment)
    start, end = signed(first - experiment.start), signed(last - experiment.end)
    return start if start == end else f"start {start}, end {end}"


def signed(error: int) -> str:
    return f"{error:+}" if error else "0"


def hints(this: ClinicCase, notes: Notes) -> list[str]:
    """The hints of the stage that the reader is in. The last one comes with buttons."""
    compare = "Press each “Try” button above, and compare the errors in the table."
    if notes.is_small:
        predict = (
            "Each theory names some characters. Press “Clear the text”, and try one of those "
            "characters. Does it give an error?"
        )
        second = "Your small text may show only one of the two causes. Look for the other one too."
        return [predict, second, compare] if this.is_a_pair else [predict, compare]
    halve = "Halve the report with “Keep left half” and “Keep right half”. "
    if any(this.system.shift):
        halve = (
            "Plain text has an error, so there is a shift. If the report's error is different, "
            f"there is a drift too. {halve}Keep a half whose error differs from the shift."
        )
    else:
        halve += "If a half has no error, keep the other half instead."
        halve += "" if is_the_first(this) else " If neither has an error, keep the middle."
    return ["Press “Try plain text”. Is there still an error?", halve, compare]
