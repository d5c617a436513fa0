"""A function's source, with the imports, constants and helpers that it needs to run again.

It goes into the evidence record, and plays no part in the verdict.
"""

import ast
import dis
import inspect
import linecache
import sys
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from spanlib.course.checking.time_limit import LIBRARIES

# A record is checked again with these names bound to these modules, so it need not import them.
_ALWAYS_THERE = [("spanlib", "spanlib"), ("course", "spanlib.course")]


def source_of(function: Any, *more: Any) -> str | None:
    """Code whose last statement is ``function``, or a tuple of it and the plain values ``more``."""
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "answer"
    definitions = _Definitions()
    try:
        if not definitions.add(name, function, {}):
            return None
        last = [f"({', '.join([name, *map(repr, more)])})"] if more else []
    except (SyntaxError, ValueError, RecursionError):  # source that is not plain Python
        return None
    return "\n\n\n".join([*definitions.statements, *last]) + "\n"


class _Definitions:
    """Statements, each after those that it depends on."""

    def __init__(self) -> None:
        self.statements: list[str] = []
        self._names = {"__name__"}  # a class body reads it, and every namespace has one
        self._files: list[str] = []

    def add(self, name: str, value: Any, scope: Mapping[str, Any]) -> bool:
        self._names.add(name)
        if statement := _import(name, value) or _constant(name, value):
            self.statements.append(statement)
            return True
        function = inspect.unwrap(value) if inspect.isroutine(value) else value
        if isinstance(function, FunctionType):
            self._files.append(function.__code__.co_filename)
            scope = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
            statement = _definition(name, function)
        else:
            statement = self._statement_that_binds(name)
        if not statement:
            return False
        for needed in _global_names(compile(statement, "<source>", "exec")):
            is_new = needed in scope and needed not in self._names
            if is_new and (needed, getattr(scope[needed], "__name__", "")) not in _ALWAYS_THERE:
                self.add(needed, scope[needed], scope)
        self.statements.append(statement)
        return True

    def _statement_that_binds(self, name: str) -> str | None:
        """For a class or a computed value. A notebook's cells are in linecache, with no date."""
        cells = [file for file, entry in linecache.cache.items() if entry[1:2] == (None,)]
        for file in [*self._files, *reversed(cells)]:
            text = "".join(linecache.getlines(file))
            with suppress(SyntaxError):
                for node in reversed(ast.parse(text).body if name in text else []):
                    if name in _bound_by(node):
                        return _text_of(node, text)
        return None


def _import(name: str, value: Any) -> str | None:
    if isinstance(value, ModuleType):
        return f"import {name}" if value.__name__ == name else f"import {value.__name__} as {name}"
    module, own_name = str(getattr(value, "__module__", "")), getattr(value, "__name__", "")
    if module.partition(".")[0] in LIBRARIES and getattr(sys.modules[module], own_name, 0) is value:
        return f"from {module} import {own_name}" + (f" as {name}" if name != own_name else "")
    return None


def _constant(name: str, value: Any) -> str | None:
    if type(value) in (bool, int, float, str, bytes, list, tuple, set, dict, type(None)):
        with suppress(SyntaxError, ValueError):
            ast.literal_eval(repr(value))
            return f"{name} = {value!r}"
    return None


def _definition(name: str, function: FunctionType) -> str | None:
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename))
    starts = {(line, column) for line, _, column, _ in code.co_positions()}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef) and _first_line(node) == code.co_firstlineno:
            if node.name == code.co_name:
                return _text_of(node, text) + (
                    "" if name == node.name else f"\n{name} = {node.name}"
                )
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>":
            # Two lambdas can share a line, so look for this one's instructions in the body.
            body = [part for part in ast.walk(node.body) if isinstance(part, ast.expr)]
            inside = starts & {(part.lineno, part.col_offset) for part in body}
            if node.lineno == code.co_firstlineno and inside:
                return f"{name} = {ast.unparse(node)}"
    return None


def _bound_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.ClassDef(name=name):
            return [name]
        case ast.ImportFrom(names=names):
            return [alias.asname or alias.name for alias in names]
        case ast.Assign() | ast.AnnAssign():
            names_in = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
            return [part.id for part in names_in if isinstance(part.ctx, ast.Store)]
    return []


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _text_of(node: ast.stmt, text: str) -> str:
    return textwrap.dedent("\n".join(text.split("\n")[_first_line(node) - 1 : node.end_lineno]))


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
