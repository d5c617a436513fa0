"""The two kinds of file that can be marked: notebooks and evidence records."""

import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spanlib._internal.arguments import brief
from spanlib._io.decoding import UNICODE, encoding_of
from spanlib.course import catalog
from spanlib.course.checking.verdict import EVIDENCE_VERSION
from spanlib.course.lesson import Lesson
from spanlib.course.local.ipynb import read_cells
from spanlib.spans import SpanError

# An id that is passed along with an answer, whatever name `check` goes by.
_CHECK = re.compile(
    r"""\(\s*["']([\w-]+)["']\s*,(?!\s*(?!answer)\w+\s*=)|exercise_id\s*=\s*["']([\w-]+)["']"""
)
_RECORD_OF = re.compile(r'"exercise"\s*:\s*"([\w-]+)"')


@dataclass(frozen=True)
class Work:
    """A notebook's ``code``, by each cell's place counted from 1, or else an evidence ``record``.

    ``exercises`` are those that it seems to check. ``fault`` says why it cannot be run.
    """

    exercises: frozenset[str]
    code: dict[int, str] = field(default_factory=dict)
    record: dict[str, Any] | None = None
    fault: str | None = None
    is_record: bool = False


def read_work(name: str, content: bytes) -> Work | None:
    """Mail programs and browsers rename files to .txt, so this goes by what is inside too."""
    remains = content.decode(encoding_of(io.BytesIO(content), UNICODE), errors="replace")
    is_json = remains.lstrip().startswith("{")
    if name.lower().endswith(".ipynb") or (is_json and '"cell_type"' in remains):
        return _notebook(content, remains)
    if is_json and '"source' in remains and _RECORD_OF.search(remains):
        return replace(_record(content, remains), is_record=True)
    return None


def checks_in(source: str) -> list[str]:
    """The ids that ``source`` seems to check. No pass or failure rests on this guess.

    >>> checks_in('course.check("a", f)  # course.check("b", f)')
    ['a']
    >>> checks_in("check(answer=f, exercise_id='c'); course.explore('d', start=1)")
    ['c']
    """
    uncommented = re.sub(r"(?m)(^|\s)#.*", "", source)
    return [first or second for first, second in _CHECK.findall(uncommented)]


def _notebook(content: bytes, remains: str) -> Work:
    try:
        cells = read_cells(content)
        if unknown := {cell.kind for cell in cells} - {"code", "markdown", "raw"}:
            raise SpanError(f"it has a cell of the unknown type {brief(min(unknown))}")
    except SpanError as error:
        exercises = _known(checks_in(remains.replace('\\"', '"')))
        return Work(exercises, fault=f"is corrupt: {error}. It should be sent again")
    code = {number: cell.source for number, cell in enumerate(cells, 1) if cell.kind == "code"}
    return Work(_known(checks_in("\n".join(code.values()))), code)


def _record(content: bytes, remains: str) -> Work:
    exercises = _known(_RECORD_OF.findall(remains)[:1])
    try:
        record = json.loads(content)
    except (ValueError, RecursionError):
        return Work(exercises, fault="is corrupt: it is not JSON. It should be sent again")
    version = record.get("version")
    if type(version) is not int or not 1 <= version <= EVIDENCE_VERSION:
        return Work(exercises, fault="is not a version of evidence record that this spanlib reads")
    if [record.get("exercise")] != list(exercises):
        return Work(exercises, fault="is evidence for no exercise of this course")
    if not isinstance(record.get("source"), str):
        return Work(exercises, fault="holds no source to run. Ask for the notebook")
    kept = {key: str(record.get(key)) for key in ("exercise", "source", "status")}
    return Work(exercises, record={"version": version, **kept})


def _known(ids: list[str]) -> frozenset[str]:
    return frozenset(ids).intersection(exercise_ids(catalog.lessons()))


def exercise_ids(lessons: Sequence[Lesson], optional: bool | None = None) -> list[str]:
    """All of them, or only those that are optional, or only those that are not."""
    exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
    return [each.id for each in exercises if optional in (None, each.optional)]


def lessons_with(ids: Iterable[str]) -> list[Lesson]:
    wanted = set(ids)
    return [lesson for lesson in catalog.lessons() if wanted.intersection(exercise_ids([lesson]))]
