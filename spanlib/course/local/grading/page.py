"""A class's report as one HTML page, with no script and nothing to fetch."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path

from spanlib._io.tables import Cell, html_table
from spanlib._io.text import to_html
from spanlib.course import catalog
from spanlib.course.checking.general_mistakes import GENERAL_MISTAKES
from spanlib.course.lesson import Lesson
from spanlib.course.local.grading import confinement, table
from spanlib.course.local.grading.results import Gradebook, Learner, SharedMistake
from spanlib.course.local.grading.work import exercise_ids
from spanlib.course.pictures.markup import prose

# With the names and the totals, this many columns fit across a sheet of A4.
WIDEST_GRID = 18
# Every edition has had this on its pages, so it tells them from other files.
SIGNATURE = ": Off by a Little</title>\n<style>"


def document(title: str, body: str) -> str:
    """``title`` is text, and ``body`` is HTML."""
    style = files("spanlib.course.local.grading").joinpath("page.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{to_html(title)}: Off by a Little</title>
<style>{style}</style>
<main>
<h1>{to_html(title)}</h1>
{body}
</main>
</html>
"""


def is_feedback(path: Path) -> bool:
    content = path.read_bytes() if path.is_file() else b""
    return SIGNATURE.encode() in content and b"<title>Feedback for " in content


def bullets(items: Iterable[str]) -> str:
    """``items`` are HTML."""
    return f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


def name_html(name: str) -> str:
    """Isolated, or a name in Arabic would reorder the numbers beside it."""
    return f"<bdi>{to_html(name)}</bdi>"


def sign(status: str) -> str:
    return f'<span class="mark {status.replace(" ", "-")}">{table.SIGNS[status]}</span> {status}'


def to_page(book: Gradebook) -> str:
    warnings = "".join(f'<p class="warning">{to_html(text)}</p>' for text in table.warnings(book))
    legend = "".join(f"<li>{sign(status)}</li>" for status in table.SIGNS)
    if any(learner.overridden for learner in book.learners):
        legend += "<li>* passed, until a later check in the notebook</li>"
    optional = _grids(book, optional=True)
    mistakes = "".join(_mistake(mistake, len(book.learners)) for mistake in book.mistakes())
    problems = [
        f"{name_html(each.name)}: {to_html(problem)}"
        for each in book.learners
        for problem in each.problems
    ]
    not_graded = "".join(
        f"<h3>{reason}</h3>{bullets(map(to_html, table.listed(book.plan, paths)))}"
        for reason, paths in book.plan.left_out()
    )
    return document(
        "Class report",
        f"""<p>{to_html(table.reading(book.plan))} Each result comes from running the work again.
{to_html(confinement.describe(book.plan.landlock))}
Go to <a href="#reteach">what to reteach</a>, <a href="#problems">problems</a>
or <a href="#not-graded">files that were not graded</a>.</p>{warnings}
<h2>Who passed what</h2>
<ul class="legend">{legend}</ul>
{_grids(book, optional=False)}
{optional and f"<h2>Optional exercises</h2><p>These are not in the totals above.</p>{optional}"}
<h2 id="reteach">What to reteach</h2>
{mistakes or "<p>No checked answer failed.</p>"}
<h2 id="problems">Problems</h2>
{bullets(problems) if problems else "<p>Every cell ran to its end.</p>"}
<h2 id="not-graded">Files that were not graded</h2>
{not_graded or "<p>Every file was graded.</p>"}""",
    )


def _grids(book: Gradebook, optional: bool) -> str:
    """As many grids as it takes for none to be cut off. Each has the names and the totals."""
    groups: list[list[Lesson]] = []
    for lesson in book.lessons:
        if not exercise_ids([lesson], optional):
            continue
        if not groups or len(exercise_ids([*groups[-1], lesson], optional)) > WIDEST_GRID:
            groups.append([])
        groups[-1].append(lesson)
    return "".join(_grid(book, lessons, optional) for lessons in groups)


def _grid(book: Gradebook, lessons: Sequence[Lesson], optional: bool) -> str:
    ids, counted = exercise_ids(lessons, optional), exercise_ids(book.lessons, optional)
    both_rows = {"scope": "col", "rowspan": 2}
    numbers = [
        Cell(lesson.slug[:2], {"scope": "col", "colspan": len(exercise_ids([lesson], optional))})
        for lesson in lessons
    ]
    head = [
        [Cell("Learner", both_rows), Cell("Total", both_rows), *numbers],
        [Cell(f"<span>{id}</span>", {"scope": "col", "class": "exercise"}) for id in ids],
    ]
    rows = [
        [
            Cell(name_html(learner.name) + " <small>late</small>" * learner.late, {"scope": "row"}),
            Cell(f"{learner.passes(counted)}/{len(counted)}", {"class": "total"}),
            *(_cell(learner, id) for id in ids),
        ]
        for learner in book.learners
    ]
    label = Cell(f"Passed, of {len(book.learners)}", {"scope": "row", "colspan": 2})
    passes = [Cell(str(sum(each.passes([id]) for each in book.learners))) for id in ids]
    grid = html_table(rows, head=head, foot=[[label, *passes]], styled=False)
    name = f"{'Optional exercises' if optional else 'Results'} from lesson {lessons[0].slug[:2]}"
    return f'<div class="scroll" tabindex="0" role="region" aria-label="{name}">{grid}</div>'


def _cell(learner: Learner, exercise_id: str) -> Cell:
    mark, overridden = learner.mark(exercise_id), exercise_id in learner.overridden
    words = ": ".join(
        filter(None, [mark.status, mark.misconception, "pass overridden" * overridden])
    )
    shown = table.SIGNS[mark.status] + "*" * overridden
    return Cell(
        f'<span role="img" aria-label="{to_html(words)}">{shown}</span>',
        {"class": mark.status.replace(" ", "-"), "title": words},
    )


def _mistake(mistake: SharedMistake, class_size: int) -> str:
    lines = "\n".join(map(to_html, (mistake.counterexample or "").split("\n")))
    notes = "".join(
        f"<p>The verdict said: {prose(known.explanation)}</p><p><b>Ask:</b> {prose(known.ask)}</p>"
        for known in (*catalog.exercise(mistake.exercise_id).misconceptions, *GENERAL_MISTAKES)
        if known.name == mistake.name
    )
    return f"""<section>
<h3>{to_html(mistake.name or "Other wrong answers")}</h3>
<p><b>{len(mistake.learners)} of {class_size}</b> in <code>{mistake.exercise_id}</code></p>
{f"<pre>{lines}</pre>" if lines else ""}{notes}
<p class="who">Learners: {", ".join(map(name_html, mistake.learners))}</p>
</section>"""
