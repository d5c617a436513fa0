"""Lesson 19: the explorer in which a case is worked, and the small one that opens the lesson."""

import json
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from spanlib.course import kit

from .cases import HIGHEST, ClinicCase, case, shown
from .reference import PLAIN, PROBES, Experiment, System, system_of

SMALL_ENOUGH = 6  # characters of a failing text, after which the causes are offered
MOST_KEPT = 30
LONGEST_LISTED = 16  # characters, so that the error is in sight on a phone
# The same for every case, so they give nothing away.
INSERTS = [
    *((char, char) for char in ("é", "ß", "€", "ﬁ", "…", "中", "😀", "👍🏽")),
    ("accent", "\\u0301"),
    ("tab", "\\t"),
    ("LF", "\\n"),
    ("CRLF", "\\r\\n"),
    ("BOM", "\\ufeff"),
    ("colour", "\\x1b[31m"),
]


@dataclass
class Notes:
    """What the reader has done so far. It travels in the state, as JSON."""

    started: bool = False
    kept: list[list[Any]] = field(default_factory=list)
    hints: int = 0
    offer: list[Any] = field(default_factory=list)  # the last experiment offered as the smallest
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

    @property
    def experiments(self) -> list[Experiment]:
        return [Experiment(*each) for each in self.kept]

    def keep(self, experiment: Experiment) -> None:
        if list(experiment) not in self.kept:
            self.kept = [*self.kept, list(experiment)][-MOST_KEPT:]


def explorer_of(first: ClinicCase) -> kit.Explorer:
    return kit.Explorer(
        id=first.id,
        title=f"Case {first.number}",
        controls=[
            kit.TextBox("text", "text", inserts=INSERTS),
            kit.TextBox("words", "selected words"),
            kit.Number("start", "start"),
            kit.Number("end", "end"),
            kit.Number("number", "go to case", low=1, high=HIGHEST),
            kit.Hidden("opened"),  # the case that the notes are about
            kit.Hidden("notes"),
            kit.Hidden("pressed"),
        ],
        presets={"the report": at_the_report(first) | {"notes": "", "pressed": ""}},
        show=partial(show, first),
        settle=partial(settle, first.upto),
    )


def typed(experiment: Experiment) -> kit.State:
    text, start, end = experiment
    # With escapes, every invisible character can be seen and deleted.
    return {"text": kit.escape(text), "words": text[start:end], "start": start, "end": end}


def at_the_report(this: ClinicCase) -> kit.State:
    return typed(this.reported) | {"number": this.number, "opened": this.id}


def within(text: str, start: int, end: int) -> Experiment:
    """The fields have no limit of their own, or one would stay behind as the text is cut."""
    return Experiment(text, min(start, len(text)), min(end, len(text)))


# What a change does


def settle(upto: str | None, state: kit.State, changed: set[str]) -> kit.State:
    this = case(state["number"], upto)
    if state["opened"] != this.id:
        return at_the_report(this) | {"notes": ""}
    text, start, end = within(kit.unescape(state["text"]), state["start"], state["end"])
    if state["pressed"] == "report":
        return at_the_report(this) | {"pressed": ""}
    if state["pressed"] == "plain":
        notes = Notes.read(state["notes"])
        notes.keep(PLAIN)
        return typed(PLAIN) | {"notes": json.dumps(asdict(notes)), "pressed": ""}
    if state["pressed"]:
        notes = Notes.read(state["notes"])
        press(state["pressed"], this, notes, Experiment(text, start, end))
        return {"notes": json.dumps(asdict(notes)), "pressed": ""}
    if changed & {"start", "end"}:
        return {"words": kit.as_typed(text[start:end])}
    words = kit.unescape(state["words"])
    if not changed & {"text", "words"} or (
        words and text[start:end] == words and end == state["end"]
    ):
        return {}
    # The selection stays on its words while the reader deletes the text around them.
    if words and words in text:
        return {"start": text.rindex(words), "end": text.rindex(words) + len(words)}
    return {"start": 0, "end": len(text), "words": ""} if "text" in changed or not words else {}


def press(button: str, this: ClinicCase, notes: Notes, now: Experiment) -> None:
    ticks = [f"tick {n}" for n in range(len(this.offered))]
    if button in ("keep", "offer") and now.start < now.end:
        notes.keep(now)
    if button == "start":
        notes.started = True
    elif button == "offer":
        notes.offer = list(now)
        notes.is_small |= is_failing(this, now) and len(now.text) <= SMALL_ENOUGH
    elif button == "hint" and notes.hints < len(hints(this)):
        notes.hints += 1
    elif button == "hint":
        notes.ending = notes.ending or "shown"
    elif button in ticks and not notes.ending:
        notes.ticked, notes.tested = sorted({*notes.ticked} ^ {ticks.index(button)}), False
    elif button == "test":
        notes.tested = True
        if theory_in(this, notes) == this.system:
            notes.ending = notes.ending or "solved"
        elif len(notes.ticked) in (1, 2) and (refuting := refutation(this, notes)):
            notes.keep(refuting)


def is_failing(this: ClinicCase, experiment: Experiment) -> bool:
    return experiment.start < experiment.end and this.system.fails(experiment)


def theory_in(this: ClinicCase, notes: Notes) -> System:
    return system_of(*(this.offered[n] for n in notes.ticked))


def refutation(this: ClinicCase, notes: Notes) -> Experiment | None:
    """A short experiment of the reader's own, if one will do."""
    theory = theory_in(this, notes)
    own = [each for each in notes.experiments if len(each.text) <= 2 * SMALL_ENOUGH]
    return next((each for each in own + PROBES if theory.differs(this.system, each)), None)


# What is shown


def show(first: ClinicCase, text: str, start: int, end: int, **rest: Any) -> kit.View:
    this, notes = case(rest["number"], first.upto), Notes.read(rest["notes"])
    picture, ok, message = result(this, *within(text, start, end))
    if max(start, end) > len(text):
        message = f"The text ends at {len(text)}, so the selection stops there. {message}"
    words = rest["words"]
    if words not in text:
        ok, message = None, f"The text does not contain {kit.quoted(words)}. {message}"
    # A section hides its fields until the reader starts. A slide shows no sections, so the
    # worked case is open from the beginning, and has its fields outside them.
    is_worked = first == case(1)
    is_open = is_worked or notes.started
    fields = [] if is_worked else ["start", "end", "text", "words"]
    work = [experiments(this, notes, fields), stage(this, notes), hints_so_far(this, notes)]
    if not is_open:
        work = [kit.Section(fields=section.fields) for section in work]
    sections = [report(this, is_open), *work]
    return kit.View(picture, ok, message, sections=sections)


def result(
    this: ClinicCase, text: str, start: int, end: int
) -> tuple[kit.Picture, bool | None, str]:
    selected = kit.Bar(
        start, end, f"{start}-{end}", axis=kit.unit_axis(text), drag=("start", "end")
    )
    ok, stored, message = None, [], "Select at least one character."
    if start < end:
        first, last = this.system.stored(text, start, end)
        ok = [first, last] == [start, end]
        axis = kit.numbers(0, max(len(text), min(last, len(text) + 12)))
        stored = [kit.Bar(first, last, f"{first}-{last}", kit.tone_of(ok), axis)]
        marked = kit.quoted(text[first:last]) if text[first:last] else "nothing"
        message = f"The system stores {first} to {last}, which highlights {marked}. "
        error = f"Error: start {signed(first - start)}, end {signed(last - end)}."
        message += "That is right." if ok else error
    rows: list[kit.Row] = [
        kit.Bars("selected", [selected]),
        kit.Text("text", text, marks=[(bar.start, bar.end, "mark") for bar in stored]),
        kit.Bars("stored", stored),
    ]
    return kit.Picture(rows, message), ok, message


def signed(error: int) -> str:
    return f"{error:+}" if error else "0"


def table(system: System, experiments: list[Experiment]) -> kit.Grid:
    rows: list[list[str | kit.GridCell]] = []
    for number, (text, start, end) in enumerate(experiments, start=1):
        first, last = system.stored(text, start, end)
        tone = kit.tone_of((first, last) == (start, end))
        error = kit.GridCell(f"{signed(first - start)}, {signed(last - end)}", tone)
        rows.append(
            [str(number), shown(text, LONGEST_LISTED), error, f"{start}, {end}", f"{first}, {last}"]
        )
    return kit.Grid("", ["", "text", "error", "selected", "stored"], rows)


def report(this: ClinicCase, is_open: bool) -> kit.Section:
    go = button("Back to the report", "report") if is_open else button("Start this case", "start")
    return kit.Section(f"Case {this.number}", ["number"], [this.report], [go], above=True)


def button(label: str, pressed: str) -> kit.Button:
    return kit.Button(label, {"pressed": pressed})


def experiments(this: ClinicCase, notes: Notes, fields: list[str]) -> kit.Section:
    listed = kit.Picture([table(this.system, notes.experiments)], "The experiments that you kept.")
    return kit.Section(
        "Your experiments",
        fields,
        buttons=[button("Try plain text", "plain"), button("Keep this experiment", "keep")],
        picture=listed if notes.kept else None,
    )


def stage(this: ClinicCase, notes: Notes) -> kit.Section:
    """One section for all three stages, so that the keyboard's focus stays in it."""
    if notes.ending:
        return closing_note(this, notes)
    return theories(this, notes) if notes.is_small else smallest(this, notes)


def smallest(this: ClinicCase, notes: Notes) -> kit.Section:
    task = (
        f"Find a text of {SMALL_ENOUGH} characters or fewer that still has an error. "
        "You may delete the selected words too."
    )
    return kit.Section(
        "Stage 1 of 3: make the text small",
        paragraphs=[task],
        buttons=[button("This is my smallest", "offer"), hint_button(this, notes)],
        reply=[about_the_offer(this, Experiment(*notes.offer))] if notes.offer else [],
    )


def about_the_offer(this: ClinicCase, offer: Experiment) -> str:
    said, length = f"`{shown(offer.text)}`", len(offer.text)
    if not is_failing(this, offer):
        return f"That selection in {said} has no error. Go back to a text that has one."
    if length <= len(this.smallest):
        return f"✓ {said} has an error, and no shorter text does."
    if length <= SMALL_ENOUGH:
        return f"✓ {said} has an error. A shorter text has one too, but yours is short enough."
    return f"{said} has an error, but it has {length} characters. Delete more."


def theories(this: ClinicCase, notes: Notes) -> kit.Section:
    theory = theory_in(this, notes)
    options = [
        kit.Button(cause, {"pressed": f"tick {n}"}, n in notes.ticked)
        for n, cause in enumerate(this.theories)
    ]
    task = "Which theory fits? Try more texts to find out. Tick two if the system has two causes."
    return kit.Section(
        "Stage 2 of 3: choose a theory",
        paragraphs=[about_the_offer(this, Experiment(*notes.offer)), task],
        buttons=[*options, button("Test my theory", "test"), hint_button(this, notes)],
        reply=[judgement(this, notes)] if notes.tested else [],
        ok=None if theory.faults < this.system.faults else False,
    )


def judgement(this: ClinicCase, notes: Notes) -> str:
    theory = theory_in(this, notes)
    if len(notes.ticked) not in (1, 2):
        return "Tick one theory, or two."
    refuting = refutation(this, notes)
    if refuting is None:
        return "These two give the right numbers, but one of them does so alone. Which one?"
    text, start, end = refuting
    predicted, stored = theory.stored(*refuting), this.system.stored(*refuting)
    is_half = theory.faults < this.system.faults
    opening = (
        "That is one cause, but there is a second."
        if is_half
        else "✗ An experiment rules this out."
    )
    return (
        f"{opening} Select {start} to {end} in `{shown(text)}`. Your theory "
        f"predicts {predicted[0]} to {predicted[1]}, but the system stores {stored[0]} to "
        f"{stored[1]}. It is in your list of experiments."
    )


def hints(this: ClinicCase) -> list[str]:
    first = "Press “Try plain text”. Is there still an error?"
    if this.system.fails(PLAIN):
        second = (
            "Plain text has an error, so there is a shift. Go back to the report. If its error "
            "is different, there is a drift too. Delete parts of it until the error changes."
        )
    else:
        second = (
            "Go back to the report, and move the start handle to the left, one step at a time. "
            "Where does the start's error change? Try the characters there on their own."
        )
    texts = ", ".join(f"`{shown(each.text)}`" for each in this.telling[1:])
    return [first, second, f"Select the `x` in each of these, and compare the errors: {texts}."]


def hint_button(this: ClinicCase, notes: Notes) -> kit.Button:
    return button("Give me a hint" if notes.hints < len(hints(this)) else "Show the answer", "hint")


def hints_so_far(this: ClinicCase, notes: Notes) -> kit.Section:
    if notes.ending or not notes.hints:
        return kit.Section()
    given = [f"{n}. {hint}" for n, hint in enumerate(hints(this)[: notes.hints], start=1)]
    return kit.Section("Hints", reply=given)


def closing_note(this: ClinicCase, notes: Notes) -> kit.Section:
    solved, is_pair = notes.ending == "solved", len(this.system.faults) > 1
    lines = [
        "✓ Right. " * solved + f"{'The causes' if is_pair else 'The cause'}: {this.cause}",
        f"The rule for your repair: {this.rule}",
        f"A quick way to find it: {this.shortest_way}",
    ]
    it = "one of these causes" if is_pair else "this cause"
    if not all(fault.lesson for fault in this.system.faults):
        lines.append(f"No lesson teaches {it}." + " You found it yourself." * solved)
    links = {f"Lesson {slug[:2]} teaches {it}": slug for slug in this.lessons}
    for source in this.sources:
        links[f"A real bug like this one: {'/'.join(source.split('/')[3:5])}"] = source
    return kit.Section(
        "Stage 3 of 3: write the repair", reply=lines, ok=solved or None, links=links
    )


def show_first(text: str, start: int, end: int) -> kit.View:
    return kit.View(*result(case(1), *within(text, start, end)))


FIRST = kit.compact(
    "sealed-system",
    "Drag the handles. Which selections are stored correctly?",
    show_first,
    text="🙂 Déjà vu: valve two",
    start=11,
    end=16,
)
