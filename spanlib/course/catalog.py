"""The lessons, with their exercises and explorers. Each folder of ``spanlessons`` is one."""

import importlib
import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TypeVar

from spanlib._internal.arguments import brief
from spanlib.course.checking import Exercise
from spanlib.course.lesson import Case, Lesson
from spanlib.course.pictures.explorer import Explorer
from spanlib.course.pictures.menus import Question
from spanlib.course.pictures.picture import Picture
from spanlib.spans import SpanError

PACKAGE = "spanlessons"

_CASE_ID = re.compile(r"case-(\d+)(?:-upto-(\d\d))?")
_Part = TypeVar("_Part")


@cache
def _modules() -> list[str]:
    package = importlib.import_module(PACKAGE)
    return sorted(m.name for m in pkgutil.iter_modules(package.__path__, f"{package.__name__}."))


def _in_order() -> Iterator[Lesson]:
    # One at a time, so that a browser loads no lesson beyond the one it needs.
    for name in _modules():
        yield importlib.import_module(name).LESSON


def lessons() -> tuple[Lesson, ...]:
    return tuple(_in_order())


def scripts() -> list[Path]:
    """The JavaScript files in the lessons' folders."""
    return sorted(Path(importlib.import_module(PACKAGE).__path__[0]).glob("*/*.js"))


def exercise(exercise_id: str) -> Exercise:
    return _find("exercise", exercise_id, lambda lesson: {e.id: e for e in lesson.exercises})


def explorers_beside(exercise_id: str) -> Sequence[Explorer]:
    """The explorers of the lesson that sets this exercise."""
    setting = (lesson for lesson in _in_order() if exercise_id in [e.id for e in lesson.exercises])
    return next((lesson.explorers for lesson in setting), ())


def explorer(explorer_id: str) -> Explorer:
    """An explorer, the one that asks a question, or that of a case."""
    if found := _CASE_ID.fullmatch(str(explorer_id)):
        return case(int(found[1]), found[2]).explorer

    def by_id(lesson: Lesson) -> dict[str, Explorer]:
        return {e.id: e for e in (*lesson.explorers, *(q.explorer for q in lesson.questions))}

    return _find("explorer", explorer_id, by_id)


def case(number: int, upto: str | None) -> Case:
    # From the end, where the lesson with the cases is, so that a browser loads no other.
    backwards = (importlib.import_module(name).LESSON for name in reversed(_modules()))
    found: Case = next(lesson.cases for lesson in backwards if lesson.cases)(number, upto)
    return found


def question(question_id: str) -> Question:
    return _find("question", question_id, lambda lesson: {q.id: q for q in lesson.questions})


def figure(figure_id: str) -> Picture:
    """One of a lesson's still pictures."""
    found = _find("figure", figure_id, lambda lesson: lesson.figures)
    return found if isinstance(found, Picture) else found()


def _find(kind: str, name: str, by_id: Callable[[Lesson], Mapping[str, _Part]]) -> _Part:
    known: list[str] = []
    for parts in map(by_id, _in_order()):
        known += parts
        if name in known:
            return parts[name]
    close = get_close_matches(str(name), known, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"The ids are: {', '.join(known)}."
    raise SpanError(f"There is no {kind} called {brief(name)}. {advice}")
