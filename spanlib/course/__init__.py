"""What the notebooks use: ``check`` for exercises, ``explore`` for widgets, and pictures."""

from typing import TYPE_CHECKING, Any

from spanlib.course import catalog, checker
from spanlib.course.catalog import figure
from spanlib.course.checker import check
from spanlib.course.checking.verdict import Verdict
from spanlib.course.demos import (
    claims,
    draw,
    fixtures,
    highlight,
    ruler,
    score,
    yours_or_ours,
)
from spanlib.course.lesson import Case

if TYPE_CHECKING:
    from spanlib.course.widget import ExplorerWidget

__all__ = [
    "Verdict",
    "ask",
    "case",
    "check",
    "claims",
    "draw",
    "explore",
    "figure",
    "fixtures",
    "highlight",
    "ruler",
    "score",
    "yours_or_ours",
]


def explore(explorer_id: str, **fields: Any) -> "ExplorerWidget":
    """A lesson's explorer, as an ipywidget. ``fields`` change the state that it opens in.

    Each field is a trait of the widget, so ``observe`` and ``link`` work on it.
    """
    # Imported here, so that the checker runs where Jupyter is not installed.
    from spanlib.course.widget import ExplorerWidget, redraw_after

    if redraw_after not in checker.observers:
        checker.observers.append(redraw_after)
    return ExplorerWidget(catalog.explorer(explorer_id), fields)


def ask(question_id: str) -> "ExplorerWidget":
    """A lesson's question. It explains the option that you choose, and records nothing."""
    return explore(catalog.question(question_id).id)


def case(number: int, *, upto: str | None = None) -> Case:
    """A bug to diagnose. A number gives the same case everywhere, and small ones are easier.

    The case displays as its explorer. ``.stored(text, start, end)`` gives the two numbers that
    its sealed system stores for a selection. ``.check(repair)`` judges a function from
    ``(text, start, end)`` as stored to the selection. With ``upto="08"``, the cause is one that
    lessons 00 to 08 teach.

    >>> case(1).stored("plain text", 6, 10)
    [6, 10]
    """
    return catalog.case(number, upto).for_a_notebook(check, explore)
