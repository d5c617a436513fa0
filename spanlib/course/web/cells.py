"""Run the cells of one page in one namespace, as a notebook's kernel would."""

import ast
import json
import linecache
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

import spanlib
from spanlib import course
from spanlib.course.web import outputs
from spanlib.course.web.outputs import Outputs


def checked_id(statement: ast.stmt) -> str | None:
    """The exercise's id, if ``statement`` is ``course.check("id", ...)``."""
    match statement:
        case ast.Expr(
            ast.Call(ast.Attribute(ast.Name("course"), "check"), [ast.Constant(str(id)), *_])
        ):
            return id
    return None


class Page:
    """The names that a page's cells have defined so far."""

    def __init__(self) -> None:
        self.module = ModuleType("__main__")
        self.names = vars(self.module)
        self.names.update(spanlib=spanlib, course=course, display=self._display)
        self._defined: dict[int, dict[str, Any]] = {}
        self._names_after: dict[int, dict[str, Any]] = {}
        self._outputs = Outputs()
        self.echo: outputs.Echo = None

    def run(
        self,
        cell: int,
        code: str,
        call: str = "",
        check: bool = True,
        evidence: bool = False,
        alone: bool = False,
    ) -> dict[str, Any]:
        """Run cell number ``cell``. An exercise has a closing ``call``, made if ``check`` is on.

        A cell that stands ``alone`` is run without those above it, and those below do not need it.
        """
        file_name = f"{outputs.CELL_FILE}{cell}>"
        self._outputs = shown = Outputs(self.echo)
        reply: dict[str, Any] = {"raised": False}
        files = _files()
        self._rewind_to(cell)
        try:
            with redirect_stdout(shown.printed), redirect_stderr(shown.printed):
                module = _parse(code, file_name)
                if not call:
                    self._run_and_show(module, file_name, silent=code.rstrip().endswith(";"))
                else:
                    closing = _take_check(module, call, file_name)
                    self._run_afresh(cell, module, file_name)
                    if check:
                        reply |= self._show_verdict(eval(closing, self.names), evidence)
            for path, _ in sorted(_files() - files):
                shown.add(outputs.of_file(path))
        except BaseException as error:  # Even sys.exit() must leave the worker running.
            shown.add(outputs.of_error(error, file_name))
            reply["raised"] = True
        if alone:
            self._names_after.pop(cell, None)
        else:
            self._names_after[cell] = dict(self.names)
        return reply | {"outputs": shown.all()}

    def _rewind_to(self, cell: int) -> None:
        """A name means what the cells above made it, even if one below has since used it again."""
        if above := [number for number in self._names_after if number < cell]:
            self.names.update(self._names_after[max(above)])

    def _run_and_show(self, module: ast.Module, file_name: str, silent: bool) -> None:
        last = module.body[-1] if module.body else None
        if silent or not isinstance(last, ast.Expr):
            exec(compile(module, file_name, "exec"), self.names)
            return
        exec(compile(ast.Module(module.body[:-1], []), file_name, "exec"), self.names)
        value = eval(compile(ast.Expression(last.value), file_name, "eval"), self.names)
        if value is not None:
            self._display(value)

    def _run_afresh(self, cell: int, module: ast.Module, file_name: str) -> None:
        """Forget what the exercise last defined: a pass must rest on what its editor holds."""
        for name, value in self._defined.pop(cell, {}).items():
            if name in self.names and self.names[name] is value:
                del self.names[name]
        before = set(self.names)
        try:
            exec(compile(module, file_name, "exec"), self.names)
        finally:
            self._defined[cell] = {name: self.names[name] for name in self.names.keys() - before}

    def _show_verdict(self, verdict: course.Verdict, evidence: bool) -> dict[str, Any]:
        self._display(verdict)
        reply: dict[str, Any] = {"status": verdict.status}
        if evidence and verdict.passed:
            reply["evidence"] = json.dumps(verdict.evidence(), indent=1)
        return reply

    def _display(self, *values: object) -> None:
        for value in values:
            self._outputs.display(value)


def _parse(code: str, file_name: str) -> ast.Module:
    # Tracebacks and evidence records read the source from linecache. splitlines() would also
    # break at U+2028, which Python's own count of lines does not.
    lines = [f"{line}\n" for line in code.split("\n")]
    linecache.cache[file_name] = (len(code), None, lines, file_name)
    return ast.parse(code, file_name)


def _take_check(module: ast.Module, call: str, file_name: str) -> Any:
    """The check to make: the reader's own, taken off the end of ``module``, or else ``call``.

    A pasted check of some other exercise stays where it is, and cannot earn this one's pass.
    """
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr) and checked_id(last) == checked_id(ast.parse(call).body[0]):
        module.body.pop()
        return compile(ast.Expression(last.value), file_name, "eval")
    return compile(call, "<check>", "eval")


def _files() -> set[tuple[Path, int]]:
    """The working folder is in the browser's memory, so what a cell writes is offered to save."""
    return {(path, path.stat().st_mtime_ns) for path in Path.cwd().iterdir() if path.is_file()}
