"""The workshop pack. The page holds every lesson's parts, and _static/pack.js shows a choice."""

import json
import re
from html import escape
from string import ascii_uppercase

from sphinx.application import Sphinx

from livebook import kit, notes, outline
from livebook.outline import inline
from spanlib import SpanError, course
from spanlib._io.tables import html_table
from spanlib._io.text import escape as as_escapes
from spanlib.course.pictures.markup import prose

PAPER_CASES = range(24, 30)  # each has one cause, and lesson 19 solves none of them
FOR_CASES = "pack-for pack-for-19 pack-for-cases"


def data() -> str:
    """What the script needs to offer the plans and to work out a timetable."""
    steps = {
        name: {
            "title": activity["title"],
            "minutes": activity["minutes"],
            "choice": activity.get("choice"),
        }
        for name, activity in kit.timings()["activities"].items()
    }
    for number in kit.numbers():
        lesson = kit.lesson(number)
        parts = outline.read(lesson)
        steps[number] = {
            "title": lesson.title,
            "minutes": kit.minutes(number),
            "alone": lesson.minutes,
            "slug": lesson.slug,
            "outcome": inline(parts.outcome[0].upper() + parts.outcome[1:]),
            "buildsOn": parts.builds_on,
        }
    weeks = {
        f"week-{number}": {"title": f"The whole course, week {number}", **week}
        for number, week in enumerate(kit.weeks(), start=1)
    }
    facts = {"steps": steps, "plans": kit.plans() | weeks}
    return f'<div id="pack-data" data-json="{escape(json.dumps(facts))}" hidden></div>'


def lesson_notes() -> str:
    return "\n\n".join(
        f"::::{{div}} pack-for pack-for-{number}\n<h3>Lesson {number}</h3>\n\n"
        f"<!-- generated: note {number} -->\n::::"
        for number in kit.numbers()
    )


def sheets() -> str:
    return "\n\n".join(map(sheet, kit.numbers()))


def sheet(number: str) -> str:
    """One side of paper for a learner. It has the questions, and none of their answers."""
    lesson = kit.lesson(number)
    parts, note = outline.read(lesson), notes.read(lesson)
    lettered = zip(ascii_uppercase, parts.vote.options, strict=False)
    choices = " ".join(
        f"<span>☐ <b>{letter}.</b> {prose(option.text)}</span>" for letter, option in lettered
    )
    picture = parts.vote.picture._repr_html_() if parts.vote.picture else ""
    blank = '<div class="pack-blank"></div>'
    html = (
        f'<div class="pack-sheet pack-lesson pack-for pack-for-{number}">'
        f"<h3>{number} {escape(lesson.title)}</h3>"
        f"{outline.to_html(parts.story)}"
        f"<p><b>Your guess.</b> What went wrong?</p>{blank}"
        f"<p><b>The predicate.</b> {inline(parts.predicate.replace('**', ''))}</p>"
        f"{outline.to_html(parts.first_task)}"
        f"<p><b>The check.</b> {inline(note.shown('Check'))}</p>{blank}"
        f"<p><b>Vote.</b> {prose(parts.vote.text)}</p>{outline.to_html(parts.vote_code)}{picture}"
        f'<p class="pack-choices">{choices}</p>'
        f"<p><b>In pairs.</b> {inline(note.shown('Pairs'))}</p>{blank}"
        f"<p><b>Your claim.</b> What does your pass show, and what was not tried?</p>{blank}"
        f"<p><b>Before you go.</b> {inline(note.shown('Exit question'))}</p>{blank}</div>"
    )
    return html.replace("\n", "&#10;")  # A blank line would end the HTML, for Markdown.


def case_sheets() -> str:
    """Two cases to a side of paper, each with enough experiments to solve it."""
    pairs = zip(PAPER_CASES[::2], PAPER_CASES[1::2], strict=True)
    return "\n\n".join(
        f'<div class="pack-sheet {FOR_CASES}">{_case(first)}{_case(second)}</div>'
        for first, second in pairs
    )


def _case(number: int) -> str:
    case = course.case(number)
    tried = [
        (case.text, case.selection, case.stored(case.text, *case.selection)),
        *case.experiments,
    ]
    rows = [
        [f"<code>{escape(as_escapes(text))}</code>", str(selection), str(stored)]
        for text, selection, stored in tried
    ]
    theories = "".join(f"<div>☐ {prose(theory)}</div>" for theory in case.theories)
    return (
        f"<h3>Case {number}</h3><p>{prose(case.report)}</p>"
        f"{html_table(rows, head=[['Text', 'Selected', 'Stored']], styled=False)}"
        f"<p><b>Which is the cause?</b> Mark the row that rules out each of the others.</p>"
        f"{theories}"
    ).replace("\n", "&#10;")


def case_key() -> str:
    rows = [
        [str(case.number), *map(prose, (case.cause, case.shortest_way, case.repair))]
        for case in map(course.case, PAPER_CASES)
    ]
    table = html_table(rows, head=[["Case", "Cause", "Shortest way", "Repair"]], styled=False)
    return f'<div class="case-key {FOR_CASES}"><h3>Key to the cases</h3>{table}</div>'


def quote(page: str, *heading: str) -> str:
    """The text under a heading of another instructors' page, as far as the next one."""
    text = (kit.TIMINGS.parent / page).read_text(encoding="utf-8")
    title = re.escape(" ".join(heading))
    if found := re.search(rf"^#+ {title}\n(.*?)(?=^#+ |\Z)", text, re.MULTILINE | re.DOTALL):
        return found[1].strip()
    raise SpanError(f"{page} has no heading {' '.join(heading)!r}.")


def note_sources(app: Sphinx, docname: str, _source: list[str]) -> None:
    """The instructors' pages quote each other, the notes and the notebooks, and follow them."""
    if docname.startswith("book/instructors/"):
        for path in (*kit.TIMINGS.parent.rglob("*.md"), *outline.NOTEBOOKS.glob("*.ipynb")):
            app.env.note_dependency(str(path))


GENERATORS = {
    "pack-cases": case_sheets,
    "pack-case-key": case_key,
    "pack-data": data,
    "pack-notes": lesson_notes,
    "pack-sheets": sheets,
    "quote": quote,
}
