"""One page for each learner. It is made from their own marks alone, so it names no one else."""

import re
import unicodedata
from collections.abc import Sequence

from spanlib._io.text import to_html
from spanlib.course.checking import BoundIt, BreakIt, Exercise, FoolIt, WriteIt
from spanlib.course.lesson import Lesson
from spanlib.course.local.grading import page
from spanlib.course.local.grading.results import Learner
from spanlib.course.local.grading.work import exercise_ids

# At four bytes to a character, a page's name still fits the usual limit of 255.
LONGEST_NAME = 50
# Windows keeps these names for devices, whatever follows the dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
REREAD = {
    WriteIt: "steps 1 and 2",
    BreakIt: "step 4",
    BoundIt: "step 5",
    FoolIt: "steps 3 and 5",
}


def file_names(learners: Sequence[str]) -> list[str]:
    """A name for each page that any system accepts, and that no system takes for another.

    >>> file_names(["Ana Lee", "a/b", "A:B", "con"])
    ['Ana Lee.html', 'a_b.html', 'A_B-2.html', '_con.html']
    """
    names: dict[str, str] = {}
    for learner in learners:
        stem = re.sub(r'[\x00-\x1f\x7f\ud800-\udfff<>:"/\\|?*]|^\.', "_", learner)[:LONGEST_NAME]
        stem = "_" * bool(_DEVICE.fullmatch(stem)) + unicodedata.normalize("NFC", stem)
        name, number = stem, 1
        while name.casefold() in names:
            number += 1
            name = f"{stem}-{number}"
        names[name.casefold()] = f"{name}.html"
    return list(names.values())


def to_page(learner: Learner, lessons: Sequence[Lesson]) -> str:
    required = exercise_ids(lessons, optional=False)
    body = f"<p>You passed <b>{learner.passes(required)} of {len(required)}</b> exercises.</p>"
    if learner.problems:
        notes = page.bullets(map(to_html, learner.problems))
        body += f"<h2>Notes on your files</h2>{notes}"
    body += "".join(_lesson(learner, lesson) for lesson in lessons)
    return page.document(f"Feedback for {learner.name}", body)


def _lesson(learner: Learner, lesson: Lesson) -> str:
    exercises = sorted(lesson.exercises, key=lambda exercise: exercise.optional)
    sections = "".join(_exercise(learner, lesson, exercise) for exercise in exercises)
    return f"<h2>Lesson {lesson.slug[:2]}: {to_html(lesson.title)}</h2>{sections}"


def _exercise(learner: Learner, lesson: Lesson, exercise: Exercise) -> str:
    mark = learner.mark(exercise.id)
    aside = " (optional, and not in your total)" if exercise.optional else ""
    parts = [f"<p>{page.sign(mark.status)}: <code>{exercise.id}</code>{aside}</p>"]
    if exercise.id in learner.overridden:
        parts.append(
            "<p>An earlier cell passed this, but the last check is the one that counts. "
            "If the later cell was only an experiment, delete it.</p>"
        )
    parts.append(mark.feedback)
    if mark.status == "failed":
        step = None if exercise.optional else REREAD.get(type(exercise))
        parts.append(
            f"<p><b>Reread</b> {f'{step} of ' if step else ''}lesson {lesson.slug[:2]}, "
            f"<code>{lesson.slug}.ipynb</code>. The hints are under the exercise.</p>"
        )
    return f"<section>{''.join(parts)}</section>"
