"""The lessons, with their exercises and explorers. Each folder of ``spanlessons`` is one."""

import importlib
import pkgutil
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from typing import NoReturn

from spanlib._internal.arguments import brief
from spanlib.course.checking import Exercise
from spanlib.course.lesson import Lesson
from spanlib.course.pictures.explorer import Explorer
from spanlib.spans import SpanError

PACKAGE = "spanlessons"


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


def exercise(exercise_id: str) -> Exercise:
    found = (e for lesson in _in_order() for e in lesson.exercises if e.id == exercise_id)
    return next(found, None) or _unknown(
        "exercise", exercise_id, [e.id for lesson in lessons() for e in lesson.exercises]
    )


def explorers_beside(exercise_id: str) -> Sequence[Explorer]:
    """The explorers of the lesson that sets this exercise."""
    setting = (lesson for lesson in _in_order() if exercise_id in [e.id for e in lesson.exercises])
    return next((lesson.explorers for lesson in setting), ())


def explorer(explorer_id: str) -> Explorer:
    found = (e for lesson in _in_order() for e in lesson.explorers if e.id == explorer_id)
    return next(found, None) or _unknown(
        "explorer", explorer_id, [e.id for lesson in lessons() for e in lesson.explorers]
    )


def _unknown(kind: str, name: object, known: list[str]) -> NoReturn:
    close = get_close_matches(str(name), known, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"The ids are: {', '.join(known)}."
    raise SpanError(f"There is no {kind} called {brief(name)}. {advice}")
