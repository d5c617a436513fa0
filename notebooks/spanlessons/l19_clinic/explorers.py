"""Lesson 19: what the explorer of a case shows, and two small explorers about case 0."""

import unicodedata
from functools import partial
from typing import Any

from spanlib.course import kit

from .cases import HIGHEST, ClinicCase, case, shown
from .dealing import WORKED
from .guides import GUIDES
from .mistakes import about_escapes
from .reference import INSERTS, PLAIN, Experiment, System, before_a_letter, system_of
from .repairs import counts
from .working import (
    CUTS,
    HALVES,
    SMALL_ENOUGH,
    Notes,
    at_the_report,
    error_of,
    guide_for,
    hints,
    is_failing,
    is_ready,
    is_the_first,
    listed_theories,
    refutation,
    settle,
    shows_the_cause,
    signed,
    still_fitting,
    theory_in,
    within,
)

LONGEST_COUNTED = 60  # characters of a text that is drawn with the count of each
LONGEST_LISTED = 16  # characters, so that the error is in sight on a phone
ABOUT_THE_INSERTS = (
    "LF and CRLF are line breaks. A BOM (byte order mark) is an invisible first character of some "
    "files. “colour” is a code that makes a terminal's text red."
)


def explorer_of(first: ClinicCase) -> kit.Explorer:
    labels = guide.inserts if (guide := guide_for(first)) else INSERTS
    inserts = [(label, kit.escape(INSERTS[label])) for label in labels]
    return kit.Explorer(
        id=first.id,
        title=f"Case {first.number}",
        controls=[
            kit.TextBox("text", "text"),
            kit.TextBox("before", "text before the selection", inserts=inserts),
            kit.TextBox("words", "selected"),
            kit.Number("start", "start"),
            kit.Number("end", "end"),
            kit.Number("number", "go to case", low=0, high=HIGHEST),
            kit.Hidden("opened"),  # the case that the notes are about
            kit.Hidden("notes"),
            kit.Hidden("pressed"),
        ],
        presets={"the report": at_the_report(first) | {"notes": "", "pressed": ""}},
        show=partial(show, first),
        settle=partial(settle, first.upto),
    )


def show(first: ClinicCase, text: str, start: int, end: int, **rest: Any) -> kit.View:
    this, notes = case(rest["number"], first.upto), Notes.read(rest["notes"])
    now = within(text, start, end)
    picture, ok, message = result(this, *now)
    if notes.is_small:
        ok = None  # From here on, red and green judge the theory, and not the experiment.
    if notes.ending and guide_for(this) and len(text) <= LONGEST_COUNTED:
        picture = kit.Picture(
            [*picture.rows[:2], counts(this.system, text), picture.rows[-1]], message
        )
    if max(start, end) > len(text):
        message = f"The text ends at {len(text)}, so the selection stops there. {message}"
    # A section with no heading hides its fields.
    is_open = notes.started or is_the_first(this)
    work = [
        cutting(this, notes, now),
        typing(first, this, notes),
        stage(first, this, notes, now),
        hints_so_far(this, notes),
        listed(this, notes),
    ]
    if not is_open:
        work = [kit.Section(fields=section.fields) for section in work]
    # The box of one of the lesson's cases stays with the exercise below it.
    number, unused = ([], ["number", "words"]) if first.is_in_the_lesson else (["number"], [])
    hidden = kit.Section(fields=["text", "start", "end", *unused])
    sections = [report(this, is_open, number), *work, hidden]
    return kit.View(picture, ok, message, sections=sections)


def result(
    this: ClinicCase, text: str, start: int, end: int
) -> tuple[kit.Picture, bool | None, str]:
    selected = kit.Bar(
        start, end, f"{start}-{end}", "mark", kit.unit_axis(text), drag=("start", "end")
    )
    ok, stored, message = None, [], "Select at least one character."
    axis = kit.numbers(0, len(text))
    if start < end:
        first, last = this.system.stored(text, start, end)
        ok = [first, last] == [start, end]
        axis = kit.numbers(0, max(len(text), min(last, len(text) + 12)))
        stored = [kit.Bar(first, last, f"{first}-{last}", kit.tone_of(ok), axis)]
        marked = f", which highlights {shown(text[first:last])}" if text[first:last] else ""
        message = f"The system stores {first} to {last}{marked}. "
        message += error_in(this, Experiment(text, start, end))
    rows: list[kit.Row] = [
        kit.Bars("selected", [selected]),
        kit.Text("text", text, marks=[(start, end, "mark")]),
        # A short text's stored span is often past its end, where only a ruler can place it.
        *([kit.Ticks("position", axis)] if len(text) <= 2 * SMALL_ENOUGH else []),
        kit.Bars("stored", stored),
    ]
    return kit.Picture(rows, message), ok, message


def error_in(this: ClinicCase, experiment: Experiment) -> str:
    if not is_failing(this, experiment):
        return "There is no error."
    return f"Error: {error_of(this.system, experiment)}."


def table(this: ClinicCase, experiments: list[Experiment], theory: System) -> kit.Grid:
    """With a theory, each row also says whether the theory predicts that error."""
    rows = []
    for number, each in enumerate(experiments, start=1):
        text = shown(each.text[: each.start], LONGEST_LISTED)
        row: dict[str, str | kit.GridCell] = {"": str(number), "text before": text}
        row["error"] = error_of(this.system, each)
        if theory.faults:
            tone = kit.tone_of(not theory.differs(this.system, each))
            row["theory predicts"] = kit.GridCell(error_of(theory, each), tone)
        if not this.is_in_the_lesson:  # There, the selection is nearly always the x.
            row["selected"] = shown(each.text[each.start : each.end], LONGEST_LISTED)
        rows.append(row)
    return kit.Grid("", list(rows[0]), [list(row.values()) for row in rows])


def report(this: ClinicCase, is_open: bool, fields: list[str]) -> kit.Section:
    go = button("Back to the report", "report") if is_open else button("Start this case", "start")
    # The ruler shows only a part of a long text. The lesson's own cases have short ones.
    start, end = this.selection
    whole = kit.Listing("The report's text, and the selection", this.text, [(start, end, "good")])
    is_needed = is_open and not this.is_in_the_lesson
    picture = kit.Picture([whole], "The report's whole text.") if is_needed else None
    buttons = [] if is_the_first(this) else [go]
    return kit.Section(
        f"Case {this.number}", fields, [this.report], buttons, picture=picture, above=True
    )


def button(label: str, pressed: str) -> kit.Button:
    return kit.Button(label, {"pressed": pressed})


def cutting(this: ClinicCase, notes: Notes, now: Experiment) -> kit.Section:
    """It stays in stage 2 only if there is a second drift to look for."""
    if notes.ending or (notes.is_small and (any(this.system.shift) or not this.is_a_pair)):
        return kit.Section()
    sides = HALVES if is_the_first(this) else CUTS
    cuts = [button(CUTS[side], side) for side in sides]
    buttons = [button("Try plain text", "plain"), *cuts, button("Undo", "undo")]
    reply = [notes.said] if notes.said else []
    if notes.is_small:
        return kit.Section("Look for the other cause", buttons=buttons, reply=reply)
    if not is_the_first(this):
        buttons.append(typing_button(notes))
    if not reply and is_failing(this, now) and not shows_the_cause(this, now):
        reply = ["This text gives only the shift. The report has a drift too, so look for that."]
    goal = "that still gives an error"
    if PLAIN in notes.experiments and any(this.system.shift) and this.system.drifts(this.reported):
        goal = "that still shows the drift"
    return kit.Section(
        "Stage 1 of 3: make the text small",
        paragraphs=[f"Find a text of at most {SMALL_ENOUGH} characters {goal}."],
        buttons=[*buttons, hint_button(this, notes)],
        reply=reply,
    )


def typing_button(notes: Notes) -> kit.Button:
    return button("Hide the text box" if notes.is_typing else "Type my own text", "type")


def typing(first: ClinicCase, this: ClinicCase, notes: Notes) -> kit.Section:
    heading = "Try your own text" if notes.is_typing else ""
    buttons = [button("Clear the text", "empty")]
    if notes.is_small and not notes.ending:
        heading = "Stage 2 of 3: try similar texts, and choose a theory"
        buttons += [button("Try plain text", "plain")] if any(this.system.shift) else []
    about = [
        "Type, or press an Insert button. Each new text is an experiment, and is listed below."
    ]
    about += [] if first.is_in_the_lesson else [ABOUT_THE_INSERTS]
    fields = ["before"] if first.is_in_the_lesson else ["before", "words"]
    return kit.Section(heading, fields, about, buttons)


def listed(this: ClinicCase, notes: Notes) -> kit.Section:
    if not notes.kept:
        return kit.Section()
    theory = system_of() if notes.ending else theory_in(this, notes)
    rows = [table(this, notes.experiments, theory)]
    return kit.Section("Your experiments", picture=kit.Picture(rows, "Your list of experiments."))


def stage(first: ClinicCase, this: ClinicCase, notes: Notes, now: Experiment) -> kit.Section:
    """One section for all three stages, so that the keyboard's focus stays in it."""
    if notes.ending:
        return closing_note(first, this, notes)
    if notes.is_small:
        return theories(this, notes)
    if is_ready(this, now):
        return kit.Section("This text is small enough", buttons=[button("Go to stage 2", "offer")])
    return kit.Section()


def theories(this: ClinicCase, notes: Notes) -> kit.Section:
    theory = theory_in(this, notes)
    options = [
        kit.Button(cause, {"pressed": f"tick {n}"}, n in notes.ticked)
        for n, cause in enumerate(this.theories)
        if this.offered[n] in listed_theories(this)
    ]
    which = "Which two theories fit together?" if this.is_a_pair else "Which theory fits?"
    task = (
        f"Choose {'two' if this.is_a_pair else 'one'}. The table below shows what your choice "
        "predicts. If several theories fit, try a text for which they predict different errors."
    )
    return kit.Section(
        which,
        paragraphs=[task],
        buttons=[*options, button("Test my theory", "test"), hint_button(this, notes)],
        reply=[judgement(this, notes)] if notes.tested else [],
        ok=None if theory.faults <= this.system.faults else False,
        one_option=not this.is_a_pair,
    )


def judgement(this: ClinicCase, notes: Notes) -> str:
    theory = theory_in(this, notes)
    if len(notes.ticked) not in (1, 2):
        return "Choose two theories." if this.is_a_pair else "Choose a theory."
    if theory == this.system:
        other = still_fitting(this, notes)
        if other is None:
            return "Now only your theory fits. Press “Test my theory” again."
        return (
            f"Your theory fits your experiments, but so does this one: “{other.cause}” Type a "
            "text for which the two predict different errors."
        )
    refuting = refutation(this, notes)
    if refuting is None:
        return "These two give the right numbers, but one of them does so alone. Which one?"
    before = refuting.text[: refuting.start]
    is_half = theory.faults < this.system.faults
    opening = "That is one cause, but there is a second." if is_half else "✗ This theory is wrong."
    return (
        f"{opening} Look at the experiment with `{shown(before)}`. Your theory predicts "
        f"an error of {error_of(theory, refuting)}, but the system's error is "
        f"{error_of(this.system, refuting)}.{about_escapes(before)}"
    )


def hint_button(this: ClinicCase, notes: Notes) -> kit.Button:
    has_more = notes.hints < len(hints(this, notes))
    return button("Give me a hint" if has_more else "Show the answer", "hint")


def hints_so_far(this: ClinicCase, notes: Notes) -> kit.Section:
    if notes.ending or not notes.hints:
        return kit.Section()
    every = hints(this, notes)
    given = [f"{n}. {hint}" for n, hint in enumerate(every[: notes.hints], start=1)]
    tries = [button(f"Try `{shown(e.text)}`", f"try {n}") for n, e in enumerate(this.telling)]
    return kit.Section("Hints", buttons=tries[1:] if len(given) == len(every) else [], reply=given)


def closing_note(first: ClinicCase, this: ClinicCase, notes: Notes) -> kit.Section:
    solved, faults = notes.ending == "solved", this.system.in_order
    names = ["the cause"] if len(faults) == 1 else ["cause 1", "cause 2"]
    lines, links = ["✓ Right."] if solved else [], {}
    for name, fault in zip(names, faults, strict=True):
        lines.append(f"{name.capitalize()}: {fault.cause}")
        if fault.lesson:
            links[f"Lesson {fault.lesson[:2]} teaches {name}"] = fault.lesson
        links[f"Read about a real bug that had {name.replace('the', 'this')}"] = (
            f"https://github.com/{fault.source}"
        )
    is_the_exercise = this.id == first.id and this.is_in_the_lesson and this.number != WORKED
    if not (solved and is_the_exercise):
        lines.append(f"A quick way to find it: {this.shortest_way}")
    buttons = [typing_button(notes)]
    if is_the_exercise:
        lines += ["Now finish `counted`, in the exercise below. This Python will help:"]
        lines += GUIDES[this.number].tips
    else:
        upto = f', upto="{this.upto}"' if this.upto else ""
        lines += [
            f"How the system counts: {this.rule}",
            f"Your repair: {this.method} Check it with "
            f"`course.case({this.number}{upto}).check(repair)`, as the last cell of lesson 19 "
            "does.",
        ]
        buttons.insert(0, button("Next case", "next"))
    heading = "Stage 3 of 3: write the repair"
    return kit.Section(heading, buttons=buttons, reply=lines, ok=solved or None, links=links)


def show_first(text: str, start: int, end: int) -> kit.View:
    return kit.View(*result(case(WORKED), *within(text, start, end)))


FIRST = kit.compact(
    "sealed-system",
    "Drag the handles to the left. Where does the error begin?",
    show_first,
    **case(WORKED).reported._asdict(),
)


def by_alphabet(text: str) -> int:
    """The theory that every letter outside the English alphabet gives +1."""
    return sum(char.isalpha() and not char.isascii() for char in text)


def by_accents(text: str) -> int:
    """The theory that only a letter with an accent gives +1."""
    parts = (unicodedata.normalize("NFD", char)[1:] for char in text)
    return sum(any(map(unicodedata.combining, rest)) for rest in parts)


def show_theories(text: str, start: int, end: int) -> kit.View:
    _, start, end = within(text, start, end)
    selected = kit.Bar(start, end, " ", axis=kit.unit_axis(text), drag=("start", "end"))
    rows: list[kit.Row] = [kit.Bars("part", [selected]), kit.Text("text", text)]
    if start >= end:
        message = "Select at least one character."
        return kit.View(kit.Picture(rows, message), None, message)
    words = text[start:end]
    error = case(WORKED).stored(*before_a_letter(words))[0] - len(words)
    predicted = {"alphabet": by_alphabet(words), "accent": by_accents(words)}
    wrong = [name for name, each in predicted.items() if each != error]
    rows.append(kit.Boxes("real error", [kit.Box(start, end, signed(error))]))
    for name, each in predicted.items():
        sign = "✗" if name in wrong else "✓"
        box = kit.Box(start, end, f"{sign} {signed(each)}", kit.tone_of(name not in wrong))
        rows.append(kit.Boxes(name, [box]))
    message = f"error_of gives {signed(error)} for {kit.quoted(words)}. " + (
        " ".join(
            f"The {name} theory predicts {signed(predicted[name])}, so it is wrong."
            for name in wrong
        )
        or "Both theories predict that, so both still fit."
    )
    return kit.View(kit.Picture(rows, message), None, message)


TWO_THEORIES = kit.Explorer(
    id="two-theories",
    title="Drag the handles until the two theories disagree",
    controls=[kit.Number("start", "start"), kit.Number("end", "end"), kit.TextBox("text", "text")],
    presets={
        "an address": {"text": "Señor Müller, Poststraße", "start": 0, "end": 5},
        "a menu": {"text": "café, καφές, кофе", "start": 0, "end": 4},
    },
    show=show_theories,
    folded=["start", "end", "text"],
)
