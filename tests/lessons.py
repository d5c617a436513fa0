"""Reads the lessons' notebooks for the tests: exercise cells, hints and solutions."""

import ast
import re
import symtable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import nbformat

import spanlib
from spanlib import course
from spanlib.course import catalog
from spanlib.course.checking import BoundIt, BreakIt, FoolIt
from tests.support import ROOT

CHECK = re.compile(r'^course\.check\(\s*"([^"]+)",', re.MULTILINE)
SOLUTION = re.compile(
    r"<summary>Solution</summary>\s*```python\n(.*?)```(.*?)</details>", re.DOTALL
)
OUTLINE = re.compile(r"<summary>Outline</summary>.*?```python\n(.*?)```", re.DOTALL)
STEP = re.compile(r"^ *# \d\. (.+)", re.MULTILINE)


@dataclass(frozen=True)
class Task:
    """One exercise as its notebook has it. The code leaves out the closing ``check`` call."""

    id: str
    starter: str
    check: str
    help: str
    setup: str = ""  # the helpers that the starter and the solution take from the cells above

    @property
    def solution(self):
        """The setup and the starter, for their helpers, and then the solution's code."""
        return f"{self.setup}{self.starter}\n{self.model}"

    @property
    def model(self):
        return SOLUTION.search(self.help)[1]

    @property
    def outline(self):
        found = OUTLINE.search(self.help)
        return found[1] if found else ""

    @property
    def handed_in(self):
        """The expression that the cell hands to ``check``."""
        return ast.unparse(ast.parse(self.check).body[0].value.args[1])

    @property
    def wrong(self):
        """Code for an answer that a learner might give, and that fails."""
        exercise, names = catalog.exercise(self.id), self.handed_in
        if isinstance(exercise, BoundIt):
            value = [letter for letter, claim in exercise.lettered.items() if not claim.supported]
        elif isinstance(exercise, BreakIt):
            args = exercise.contract.fixtures[0].args
            value = args if len(args) > 1 else args[0]
        elif isinstance(exercise, FoolIt):  # a function that is simply right
            args = exercise.contract.fixtures[0].args
            oracle = f"course.catalog.exercise({self.id!r}).contract.oracle"
            return f"{names} = {oracle}, {args if len(args) > 1 else args[0]!a}\n"
        else:
            known = f"course.catalog.exercise({self.id!r}).misconceptions[0]"
            return f"{names} = {known}.functions[0]\n"
        return f"{names} = {value!a}\n"

    def run(self, code):
        """The verdict on ``code``, with nothing in scope but what the book's editor has."""
        namespace = {"__name__": "__main__", "spanlib": spanlib, "course": course}
        exec(code, namespace)
        return eval(self.check, namespace)


@cache
def notebook(slug):
    return nbformat.read(ROOT / "notebooks" / f"{slug}.ipynb", as_version=4)


@cache
def tasks(slug):
    cells, found = notebook(slug).cells, []
    for n, (cell, following) in enumerate(pairwise(cells)):
        if cell.cell_type == "code" and (match := CHECK.search(cell.source)):
            starter, check = cell.source[: match.start()], cell.source[match.start() :]
            setup = helpers(starter + SOLUTION.search(following.source)[1], cells[:n])
            found.append(Task(match[1], starter, check, following.source, setup))
    return found


def helpers(code, cells_above):
    """The statements that define what `code` uses, and what those use in turn."""
    sources = [cell.source for cell in cells_above if cell.cell_type == "code"]
    statements = [
        ast.get_source_segment(source, node)
        for source in sources
        if not CHECK.search(source)
        for node in ast.parse(source).body
    ]
    defined, used = global_names(code)
    needed, kept = used - defined, ""
    for statement in reversed(statements):
        defined, used = global_names(statement)
        if defined & needed:
            needed = (needed - defined) | used
            kept = f"{statement}\n{kept}"
    return kept


def global_names(code):
    """Those that `code` defines, and those that it uses but the book's editor lacks."""
    tables = [symtable.symtable(code, "cell", "exec")]
    defined = {s.get_name() for s in tables[0].get_symbols() if s.is_assigned() or s.is_imported()}
    for table in tables:
        tables += table.get_children()
    symbols = [symbol for table in tables for symbol in table.get_symbols()]
    used = {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}
    return defined, used - {"spanlib", "course"}


def markdown(slug):
    return "\n\n".join(c.source for c in notebook(slug).cells if c.cell_type == "markdown")
