"""The process that runs one learner's cells, in IPython as their kernel did.

A process runs one notebook and ends, so that nothing which one learner defines, patches or
breaks is there for the next.
"""

import contextlib
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from spanlib.course import checker
from spanlib.course.checking.verdict import Verdict
from spanlib.course.lesson import Lesson

TOO_LONG = "was stopped after"
LONGEST_MESSAGE = 200
# In bytes. A loop that only appends must not take the memory that other notebooks are using.
MOST_MEMORY = 4 * 2**30
# These are skipped: they would change the Python that the rest of the class is graded in.
INSTALLERS = ("pip", "pip3", "conda", "mamba", "micromamba", "uv")


@dataclass(frozen=True)
class Mark:
    """What became of one exercise. A failure keeps its whole ``verdict``, as HTML."""

    status: str
    misconception: str | None = None
    counterexample: str | None = None
    verdict: str = ""


def warm_up(lessons: Iterable[Lesson]) -> None:
    """Do once, before the fork, what would cost every notebook most of its time."""
    import spanlib.course.pictures.widget  # noqa: F401

    for lesson in lessons:
        for exercise in lesson.exercises:
            exercise.prepare()
    gc.freeze()  # or each child's collector would touch, and so copy, all of that


def run_cells(
    pipe: Connection, cells: list[str], folder: Path, scratch: Path, seconds: float
) -> None:
    """Send each verdict as ``(id, mark)``. After each cell, send what stopped it, or ``""``."""
    _leave_the_grader(folder)
    config = Config(HistoryManager={"enabled": False})
    shell = _Shell.instance(config=config, ipython_dir=str(scratch))
    checker.observers[:] = [lambda verdict: pipe.send((verdict.exercise_id, _mark(verdict)))]
    pipe.send("")
    for source in cells:
        pipe.send(_run_cell(shell, source, seconds))
    os._exit(0)  # without waiting for the learner's threads


def _leave_the_grader(folder: Path) -> None:
    if hasattr(os, "setsid"):
        os.setsid()  # so that whatever the cells start can be ended with them
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # The limit may be lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    os.chdir(folder)
    sys.path.append(str(folder))
    os.environ["SPANLIB_PROGRESS"] = "off"
    nowhere = open(os.devnull, "r+", encoding="utf-8", errors="replace")  # noqa: SIM115
    for descriptor in (0, 1, 2):
        os.dup2(nowhere.fileno(), descriptor)
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), nowhere, nowhere


class _Shell(InteractiveShell):
    """No one is here to see a result, a plot or a traceback."""

    def init_magics(self) -> None:
        super().init_magics()  # type: ignore[no-untyped-call]
        for name in INSTALLERS:
            self.register_magic_function(_ignore, magic_name=name)
        self.display_formatter.active_types = []  # type: ignore[union-attr]

    def system(self, cmd: str) -> None:
        """A line that starts with ``!``."""
        if not set(cmd.split()).intersection(INSTALLERS):
            super().system(cmd)  # type: ignore[no-untyped-call]

    def init_completer(self) -> None:
        pass  # It would be a quarter of the time that a notebook takes.

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        pass

    def ask_exit(self) -> None:
        pass


def _run_cell(shell: InteractiveShell, source: str, seconds: float) -> str:
    late = threading.Event()

    def interrupt() -> None:
        late.set()
        if hasattr(signal, "pthread_kill"):
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        else:
            signal.raise_signal(signal.SIGINT)

    timer = threading.Timer(seconds, interrupt)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    result = shell.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    timer.cancel()
    if late.is_set():
        return f"{TOO_LONG} {seconds:g} s"
    error = result.error_before_exec or result.error_in_exec
    if error is None:
        return ""
    message = f"{error.msg} (line {error.lineno})" if isinstance(error, SyntaxError) else str(error)
    return f"raised {type(error).__name__}: {message[:LONGEST_MESSAGE]}".removesuffix(": ")


def _mark(verdict: Verdict) -> Mark:
    if verdict.status != "failed":
        return Mark(verdict.status)
    misjudged = [f"Misjudged claim {claim}" for right, claim, _ in verdict.remarks if not right]
    # A named mistake is explained by its name. Any other needs the verdict's own words.
    lines = [] if verdict.misconception else [verdict.headline.replace("`", "")]
    lines += [verdict.counterexample or "", *misjudged[:1], *(verdict.illustration or ())[:1]]
    lines += [] if verdict.misconception else verdict.notes
    example = "\n".join(filter(None, lines))
    return Mark(
        verdict.status,
        verdict.misconception,
        example,
        replace(verdict, opener="", illustration_opener="", table=None)._repr_html_(),
    )


def _ignore(line: str) -> None:
    pass
