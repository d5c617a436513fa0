"""A lesson's code cells, as its page and its downloads need them."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from livebook import npm
from spanlib.course.web.cells import checked_id

FIGURE_TAGS = {"figure", "picture"}
FIGURE_CALLS = {"ask", "case", "claims", "draw", "explore", "figure"}


@dataclass(frozen=True)
class Cell:
    """`key` names the stored edit. An exercise has an id, and a `call` that follows its editor."""

    index: int
    number: int
    key: str
    starter: str
    exercise: str = ""
    call: str = ""


def runnable(slug: str, notebook: dict[str, Any]) -> Iterator[Cell]:
    """Every code cell. `index` counts all cells, and `number` only these."""
    seen: Counter[str] = Counter()
    for index, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] != "code":
            continue
        source = "".join(cell["source"])
        seen[source] += 1
        if found := split_exercise(source):
            exercise, starter, call = found
            yield Cell(index, seen.total(), exercise, starter, exercise, call)
        else:
            # By content, so that a later edition never shows an edit in some other cell.
            key = f"cell:{slug}:{npm.digest(source.encode())}:{seen[source]}"
            yield Cell(index, seen.total(), key, source)


def role(source: str, tags: list[str]) -> str:
    """How the page shows a cell that is no exercise: as "setup", a "figure" or an "example"."""
    body = statements(source)
    only_imports = body and all(isinstance(each, ast.Import | ast.ImportFrom) for each in body)
    if "setup" in tags or only_imports:
        return "setup"
    is_figure = FIGURE_TAGS.intersection(tags) or only_call(source) in FIGURE_CALLS
    return "figure" if is_figure else "example"


def only_call(source: str) -> str | None:
    """The function's name, if the whole cell is one call of `course.function(...)`."""
    match statements(source):
        case [ast.Expr(ast.Call(ast.Attribute(ast.Name("course"), name)))]:
            return name
    return None


def stands_alone(source: str) -> bool:
    """Whether the cell is one call on literal values, so that no other cell bears on it."""
    if only_call(source) is None:
        return False
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    return names == {"course"}


def statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []


def split_exercise(source: str) -> tuple[str, str, str] | None:
    """The id, the editor's text and the closing call, if this cell is an exercise."""
    body = statements(source)
    exercise = checked_id(body[-1]) if body else None
    if exercise is None:
        return None
    last = body[-1]
    lines = source.split("\n")
    before = "\n".join(lines[: last.lineno - 1]).rstrip()
    # An answer written inside the call can only be edited there.
    named = any(isinstance(node, ast.Name) for arg in last.value.args for node in ast.walk(arg))
    return exercise, before if named and before else source, "\n".join(lines[last.lineno - 1 :])
