"""A class's report as text for the terminal, and as CSV."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from wcwidth import wcswidth

from spanlib._internal.escapes import printable
from spanlib.course import catalog
from spanlib.course.local.grading import confinement
from spanlib.course.local.grading.plan import NO_OWNER, GradingPlan
from spanlib.course.local.grading.results import Gradebook, Learner
from spanlib.course.local.grading.work import exercise_ids

SIGNS = {"passed": "✓", "failed": "✗", "error": "!", "not attempted": "·"}
MISTAKES_SHOWN = 5


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def reading(plan: GradingPlan) -> str:
    learners, files = count(len(plan.roster.hand_ins), "learner"), count(len(plan.jobs), "file")
    return f"Read as {plan.roster.reading}: {learners}, with {files} to grade."


def listed(plan: GradingPlan, paths: Iterable[PurePosixPath]) -> list[str]:
    """A line for each file, but one for all those in a folder of a learner's."""
    roots = {root for hand_in in plan.roster.hand_ins for root in hand_in.roots}
    groups = defaultdict(list)
    for path in paths:
        groups[path if roots.isdisjoint(path.parents) else path.parent].append(path)
    return [
        ", ".join([str(first), *(path.name for path in rest)]) for first, *rest in groups.values()
    ]


def plan_to_text(plan: GradingPlan) -> str:
    lines = [reading(plan), confinement.describe(plan.landlock)]
    for reason, paths in plan.left_out():
        lines += ["", f"Not graded. {reason}:", *(f"  {line}" for line in listed(plan, paths))]
    return "\n".join(map(printable, lines))


def to_text(book: Gradebook) -> str:
    numbers = [lesson.slug[:2] for lesson in book.lessons]
    columns = [exercise_ids([lesson], optional=False) for lesson in book.lessons]
    rows = [["learner", *numbers, "passed", "optional" if book.optional else "", ""]]
    for learner in book.learners:
        rows.append(
            [
                printable(learner.name),
                *(_signs(learner, ids) for ids in columns),
                f"{learner.passes(book.required)}/{len(book.required)}",
                _signs(learner, book.optional),
                ", ".join(flags(learner)),
            ]
        )
    lines = [*_aligned(rows), "", "   ".join(f"{sign} {status}" for status, sign in SIGNS.items())]
    lines += [f"{number}: {', '.join(ids)}" for number, ids in zip(numbers, columns, strict=True)]
    if book.optional:
        lines.append(f"optional, and not in the totals: {', '.join(book.optional)}")

    if named := [mistake for mistake in book.mistakes() if mistake.name]:
        lines += ["", "Most common misconceptions"]
        lines += [
            f"{len(mistake.learners):4} × {mistake.name} ({mistake.exercise_id})"
            for mistake in named[:MISTAKES_SHOWN]
        ]
    if problems := [f"  {each.name}: {text}" for each in book.learners for text in each.problems]:
        lines += ["", "Problems", *problems]
    for warning in warnings(book):
        lines += ["", warning]
    return "\n".join(map(printable, lines))


def flags(learner: Learner) -> list[str]:
    return ["late"] * learner.late + ["pass overridden"] * bool(learner.overridden)


def warnings(book: Gradebook) -> list[str]:
    """What could make the whole table mislead."""
    unowned = [
        f"{path} was not graded: it is in no learner's hand-in."
        for path in book.plan.not_graded.get(NO_OWNER, [])
    ]
    return [*unowned, *book.plan.roster.doubts, *filter(None, [book.doubt()])]


def to_csv(book: Gradebook) -> str:
    """Unless lessons were named, the columns are the whole course's, and each week's line up.

    Optional exercises follow the total, so that adding one to a lesson moves no other column.
    """
    lessons = book.plan.lessons or catalog.lessons()
    required, optional = exercise_ids(lessons, optional=False), exercise_ids(lessons, optional=True)
    output = io.StringIO()
    csv.writer(output).writerow(["learner", *required, "total", *optional])
    # Quotes keep a name in one cell where a spreadsheet splits on semicolons.
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [
            _inert(learner.name),
            *(learner.mark(id).status for id in required),
            learner.passes(required),
            *(learner.mark(id).status for id in optional),
        ]
        for learner in book.learners
    )
    text = output.getvalue()
    # Excel reads UTF-8 only after a byte order mark. ASCII is spared it.
    return text if text.isascii() else "\ufeff" + text


def is_own_csv(path: Path) -> bool:
    """Whether ``to_csv`` wrote this. A copy that someone has added to is theirs."""
    text = path.read_bytes().decode(errors="replace") if path.is_file() else ""
    heading = "|".join(["total", *exercise_ids(catalog.lessons())])
    row = rf'".*"(,"({"|".join(SIGNS)})"|,\d+)+\r\n'
    return bool(re.fullmatch(rf"\ufeff?learner(,({heading}))+\r\n({row})*", text))


def _signs(learner: Learner, ids: Iterable[str]) -> str:
    return "".join(SIGNS[learner.mark(id).status] for id in ids)


def _inert(name: str) -> str:
    """``name`` as text that no spreadsheet takes for a formula.

    >>> print(_inert("=1+1"), _inert("Ana-Maria"))
    '=1+1 Ana-Maria
    """
    formula = unicodedata.normalize("NFKC", name).lstrip().startswith(("=", "+", "-", "@"))
    return "'" * formula + printable(name)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
