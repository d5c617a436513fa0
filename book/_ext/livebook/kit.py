"""The computed parts of the instructors' pages: timetables, notes, the key, the paper ruler."""

import re
import tomllib
from collections import defaultdict
from html import escape
from pathlib import Path
from typing import Any

from livebook import notes
from spanlib import SpanError
from spanlib._io.tables import Cell, html_table
from spanlib.audit import audit_bytes
from spanlib.course import catalog
from spanlib.course.checking.general_mistakes import GENERAL_MISTAKES
from spanlib.course.pictures.picture import Picture
from spanlib.course.pictures.rows import Text, Ticks, unit_axis

TIMINGS = Path(__file__).parents[2] / "instructors" / "timings.toml"
RULER_TEXT = "🙂 not ok"
# A name that this many lessons share is not particular to any of them.
MANY_LESSONS = 4


def timings() -> dict[str, Any]:
    return tomllib.loads(TIMINGS.read_text(encoding="utf-8"))


def numbers() -> list[str]:
    return [each.slug[:2] for each in catalog.lessons()]


def lesson(number: str) -> catalog.Lesson:
    if number not in numbers():
        raise SpanError(f"There is no lesson {number}.")
    return catalog.lessons()[numbers().index(number)]


def plans() -> dict[str, dict[str, Any]]:
    """The plans for one session. A book that leaves out a lesson leaves out its plans."""
    known = {*numbers(), *timings()["activities"]}
    for name, plan in timings()["plans"].items():
        if unknown := [step for step in plan["steps"] if step not in known and not step.isdigit()]:
            raise SpanError(f"The plan {name} in {TIMINGS.name} has no activity {unknown[0]!r}.")
    return {name: plan for name, plan in timings()["plans"].items() if known >= {*plan["steps"]}}


def weeks() -> list[dict[str, list[str]]]:
    """Each week's ``steps`` in class, and its ``homework``."""
    found, review = [], []
    for week in timings()["weeks"]:
        taught, homework = (
            [n for n in week[key] if n in numbers()] for key in ("taught", "homework")
        )
        if taught or homework:
            found.append({"steps": review + taught, "homework": homework})
            review = ["review"] if homework else []
    return found


def minutes(step: str) -> int:
    """A step is a lesson's number, or the name of an activity."""
    if step.isdigit():
        return notes.read(lesson(step)).minutes
    return timings()["activities"][step]["minutes"]


def step_link(step: str) -> str:
    if not step.isdigit():
        activity = timings()["activities"][step]
        return (
            f"[{activity['title']}]({activity['see']})" if "see" in activity else activity["title"]
        )
    return f"[{step} {lesson(step).title}](/book/instructors/notes.md#lesson-{step})"


def clock(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def table(head: str, rows: list[str]) -> str:
    return "\n".join([f"| {head} |", "|---" * len(head.split("|")) + "|", *rows])


def run_sheet(name: str) -> str:
    rows, now = [], 0
    for step in plans()[name]["steps"]:
        opening = "Set-up, the [paper ruler](/book/instructors/paper-ruler.md) and " * (
            step == "00"
        )
        rows.append(f"| {clock(now)} | {minutes(step)} | {opening}{step_link(step)} |")
        now += minutes(step)
    return table("Start | Minutes | What", [*rows, f"| **{clock(now)}** | **{now}** | End |"])


def run_sheets() -> str:
    return "\n\n".join(
        f"## {plan['title']}\n\n{plan['audience']}\n\n{run_sheet(name)}"
        for name, plan in plans().items()
    )


def weeks_table() -> str:
    rows, in_class, at_home = [], 0, 0
    for number, week in enumerate(weeks(), start=1):
        together = sum(map(minutes, week["steps"]))
        alone = sum(lesson(each).minutes for each in week["homework"])
        agenda = "; ".join(map(step_link, week["steps"]))
        homework = "; ".join(map(step_link, week["homework"])) + f" ({alone})" if alone else "None"
        rows.append(f"| {number} | {agenda} | {together} | {homework} |")
        in_class += together
        at_home += alone
    total = f"| All | | **{in_class}** | **{at_home}** |"
    return table("Week | In class | Minutes | Homework (minutes)", [*rows, total])


def note(number: str) -> str:
    """A teaching note, with its headings as the terms of a definition list."""
    each = lesson(number)
    read = notes.read(each)
    opening = (
        f"**{each.title}.** About {read.minutes} minutes with a room, and {each.minutes} alone. "
        f"[Open the lesson](/notebooks/{each.slug}.ipynb) or "
        f'<a href="../../slides/{each.slug}.html">its slides</a>.'
    )
    parts = [f"{name}\n: " + text.replace("\n", "\n  ") for name, text in read.parts.items()]
    return "\n\n".join([opening, *parts])


def all_notes() -> str:
    """Each has a marker of its own, so that the build names every note that has a fault."""
    return "\n\n".join(f"## Lesson {n}\n\n<!-- generated: note {n} -->" for n in numbers())


def decks() -> str:
    return "\n".join(
        f'- <a href="../../slides/{each.slug}.html">{each.slug[:2]} {escape(each.title)}</a>'
        for each in catalog.lessons()
    )


def helper_key() -> str:
    """One row for each name that a verdict can show, in alphabetical order."""

    def prose(text: str) -> str:
        return re.sub(r"`(.+?)`", r"<code>\1</code>", escape(text))

    found: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for each in catalog.lessons():
        for exercise in each.exercises:
            for known in (*exercise.misconceptions, *GENERAL_MISTAKES):
                found[known.name, known.explanation, known.ask].add(each.slug[:2])
    rows = []
    for (name, explanation, ask), used in sorted(found.items(), key=lambda f: f[0][0].lower()):
        where = ", ".join(sorted(used)) if len(used) < MANY_LESSONS else "many lessons"
        first = Cell(f"<b>{escape(name)}</b> ({where})", {"data-lessons": " ".join(sorted(used))})
        rows.append([first, prose(explanation), prose(ask)])
    head = [["Name (lesson)", "What is wrong", "Ask the learner"]]
    return html_table(rows, head=head, styled=False)


def paper_ruler() -> str:
    rows: list[Text | Ticks] = [Text("text", RULER_TEXT)]
    for label, unit in (("Python", "codepoint"), ("browser", "utf16")):
        axis = unit_axis(RULER_TEXT, unit)
        blanks = {number: "___" for number in axis if number}
        rows.append(Ticks(label, axis, names=blanks))
    return Picture(rows, f"The text {RULER_TEXT!r}, over two rows of ticks.")._repr_html_()


def audit_says(name: str) -> str:
    return audit_bytes({name: (TIMINGS.parent / "samples" / name).read_bytes()}).conclusion


GENERATORS = {
    "audit-says": audit_says,
    "decks": decks,
    "helper-key": helper_key,
    "note": note,
    "notes": all_notes,
    "paper-ruler": paper_ruler,
    "run-sheets": run_sheets,
    "weeks": weeks_table,
}
