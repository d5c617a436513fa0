"""Run notebooks and evidence records, each on a copy of its hand-in, and collect their verdicts."""

import contextlib
import json
import os
import shutil
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from spanlib._io.files import write_atomically
from spanlib.course.local.grading.launcher import WALL_FACTOR, Launcher
from spanlib.course.local.grading.plan import GradingPlan, Job
from spanlib.course.local.grading.work import checks_in, exercise_ids, lessons_with
from spanlib.course.local.ipynb import read_cells
from spanlib.course.tools import libraries
from spanlib.spans import SpanError

MOST_PROCESSES = 8
START_SECONDS = 60
INTERRUPT_SECONDS = 3
POLL_SECONDS = 0.01
# How many cells may hang or crash before the rest of a notebook is given up.
MOST_STOPPED_CELLS = 5
# The first edition's evidence holds a function without the imports above it.
USUAL_IMPORTS = "bisect, codecs, collections, functools, io, itertools, math, re, unicodedata"


@dataclass(frozen=True)
class Grade:
    """What became of one exercise. ``feedback`` is for the learner, as HTML."""

    status: str
    misconception: str | None = None
    counterexample: str | None = None
    feedback: str = ""


NOT_REACHED = Grade(
    "error",
    feedback="<p>When your work was run again from its first cell, this check was never reached. "
    "To see that for yourself, restart the kernel and run all cells.</p>",
)
NOT_READ = Grade("error", feedback="<p>A file of yours could not be read. Send it again.</p>")


@dataclass
class MarkedFile:
    """``overridden`` has the exercises that passed in one cell, and not in a later one."""

    job: Job
    marks: dict[str, Grade] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    overridden: set[str] = field(default_factory=set)


@dataclass
class _CellRun:
    """A ``fatal`` cell took its process with it. ``note`` is the first thing it was refused."""

    source: str
    marks: list[tuple[str, Grade]] = field(default_factory=list)
    fault: str = ""
    note: str = ""
    ended: bool = False
    fatal: bool = False


def run_all(
    plan: GradingPlan, scratch: Path, seconds: float, tick: Callable[[], object]
) -> list[MarkedFile]:
    """``seconds`` is the limit for one cell. ``tick`` is called for each file that is done."""
    handed_in = Counter(id for job in plan.jobs for id in job.work.exercises)
    launcher = Launcher(scratch, [id for id, count in handed_in.items() if count > 1])
    runner = _Runner(launcher, scratch, seconds, plan.landlock > 0)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(min(cores or 1, MOST_PROCESSES))
    try:
        futures = [pool.submit(runner.mark, job) for job in plan.jobs]
        for future in futures:
            future.add_done_callback(lambda done: done.cancelled() or tick())
        return [future.result() for future in futures]
    finally:
        runner.stopping.set()
        pool.shutdown(cancel_futures=True)
        launcher.close()


class _Runner:
    def __init__(self, launcher: Launcher, scratch: Path, seconds: float, landlock: bool) -> None:
        self.launcher, self.scratch, self.seconds = launcher, scratch, seconds
        self.shared = scratch / "vocabularies"
        self.shared.mkdir()
        self.settings = {"seconds": seconds, "landlock": landlock, "shared": str(self.shared)}
        self.stopping, self.downloading = threading.Event(), threading.Lock()
        self.fetch_once = cache(self._fetch)

    def mark(self, job: Job) -> MarkedFile:
        marked, work = MarkedFile(job), job.work
        if work.fault:
            lost = work.exercises if work.is_record else exercise_ids(lessons_with(work.exercises))
            marked.marks = dict.fromkeys(lost, NOT_READ)
            marked.problems.append(f"{job.item.name} {work.fault}.")
            return marked
        code = _cells_for_record(work.record) if work.record else work.code
        cells = {number: _CellRun(source) for number, source in code.items()}
        try:
            # Later cells need what earlier ones defined, so a lost process means starting again.
            while not self._from_the_top(job, list(cells.values())):
                pass
        except (OSError, SpanError) as error:
            marked.problems.append(f"{job.item.name} was not run to its end: {error}")
        (_mark_record if work.record else _mark_notebook)(marked, cells)
        return marked

    def _from_the_top(self, job: Job, cells: list[_CellRun]) -> bool:
        to_run = [cell for cell in cells if not cell.fatal]
        with self._started(job, [cell.source for cell in to_run]) as receive:
            if receive(time.monotonic() + START_SECONDS)[0] != "end":
                raise SpanError("Python would not start.")
            for cell in to_run:
                stopped = sum(each.fatal or each.fault.startswith("was stopped") for each in cells)
                if stopped >= MOST_STOPPED_CELLS:
                    raise SpanError(f"{stopped} of its cells hung or crashed.")
                if not self._follow(cell, receive):
                    return False
        return True

    def _follow(self, cell: _CellRun, receive: Callable[[float], Any]) -> bool:
        """Take in one cell's messages. Returns whether the notebook can go on from there."""
        cell.marks, cell.fault, cell.note = [], "", ""
        deadline = time.monotonic() + self.seconds * WALL_FACTOR + INTERRUPT_SECONDS
        while True:
            match receive(deadline):
                case "grade", [id, *fields]:
                    cell.marks.append((id, Grade(*fields)))
                case "note", text:
                    cell.note = cell.note or text
                case "vocabulary", name if name in libraries.MODELS:
                    with self.downloading:
                        cell.note = self.fetch_once(name)
                    if not cell.note:
                        return False
                    deadline = time.monotonic() + self.seconds * WALL_FACTOR + INTERRUPT_SECONDS
                case "end", fault:
                    cell.fault, cell.ended = fault, True
                    return True
                case "lost", how:
                    cell.fault, cell.fatal = f"{how}; the notebook was run again without it", True
                    return False

    def _fetch(self, name: str) -> str:
        """Notebooks have no network, so the grader downloads for them. Returns what went wrong."""
        try:
            write_atomically(self.shared / name, libraries.vocabulary(name).read_bytes())
        except (SpanError, ImportError):
            return f"needs the vocabulary of {name}, which the grader could not download"
        return ""

    @contextlib.contextmanager
    def _started(self, job: Job, cells: list[str]) -> Iterator[Callable[[float], Any]]:
        """Gives a function that waits, until a deadline, for the worker's next message."""

        def receive(deadline: float) -> Any:
            line = b""
            while not self.stopping.is_set():
                was_running = is_running()
                if (line := line + messages.readline()).endswith(b"\n"):
                    return json.loads(line)
                if not was_running:
                    return "lost", "crashed the kernel"
                if time.monotonic() > deadline:
                    return "lost", f"was stopped after {self.seconds:g} s"
                time.sleep(POLL_SECONDS)
            raise CancelledError

        with tempfile.TemporaryDirectory(dir=self.scratch, ignore_cleanup_errors=True) as name:
            folder = Path(name)
            start_in = _copy(job, folder / "own" / "hand-in")
            task = {"cells": cells, "start_in": str(start_in), **self.settings}
            (folder / "task.json").write_text(json.dumps(task), encoding="ascii")
            (folder / "messages.jsonl").touch()
            with (
                (folder / "messages.jsonl").open("rb") as messages,
                self.launcher.started(folder) as is_running,
            ):
                yield receive


def _copy(job: Job, target: Path) -> Path:
    """Copy the learner's files, for their own modules and data. Returns the folder of the work."""
    target.mkdir(parents=True)
    around_work = {folder for item in job.hand_in.work for folder in item.file.path.parents}
    # Where two attempts have a file of one name, the work's own is copied last.
    for item in sorted(job.hand_in.items, key=lambda item: item.attempt == job.item.attempt):
        if item.file.stored and item.file.path not in around_work:
            with contextlib.suppress(OSError):  # A name that this system refuses costs one file.
                (target / item.place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(item.file.stored, target / item.place)
    folder = target / job.item.place.parent
    return folder if folder.is_dir() else target


def _mark_notebook(marked: MarkedFile, cells: dict[int, _CellRun]) -> None:
    name = marked.job.item.name
    passed_in, last_in = {}, {}
    for number, cell in cells.items():
        if cell.fault or not cell.ended:
            unreached = Counter(checks_in(cell.source)) - Counter(id for id, _ in cell.marks)
            cell.marks += [(id, NOT_REACHED) for id in unreached]
        for id, mark in cell.marks:
            marked.marks[id], last_in[id] = mark, number
            if mark.status == "passed":
                passed_in[id] = number
        if problem := _problem(cell):
            opening = cell.source.strip().partition("\n")[0]
            opening = opening if len(opening) <= 40 else opening[:39] + "…"
            marked.problems.append(f"{name}, cell {number} ({opening}) {problem}")
    for id, number in passed_in.items():
        if (status := marked.marks[id].status) != "passed":
            marked.overridden.add(id)
            marked.problems.append(
                f"{id} passed in cell {number} of {name}, but a later check in cell "
                f"{last_in[id]} overrode that with '{status}'. The last check counts."
            )
    if not marked.marks:
        marked.problems.append(f"{name} checks no exercise: none of its cells calls course.check.")


def _problem(cell: _CellRun) -> str:
    if cell.note and cell.fault.startswith("raised PermissionError"):
        return cell.note  # The error would say the same again.
    return ", and ".join(filter(None, [cell.note, cell.fault]))


def _cells_for_record(record: dict[str, Any]) -> dict[int, str]:
    """The lesson as far as the exercise, whose helpers an answer may use, and then the record."""
    id, cells = record["exercise"], [f"import {USUAL_IMPORTS}"]
    for cell in read_cells(lessons_with({id})[0].notebook.read_bytes()):
        if cell.kind == "code":
            cells.append(cell.source)
            if f'check("{id}"' in "".join(cell.source.split()):
                break
    cells.append(
        "from spanlib import course\nfrom spanlib.course.evidence import answer_in\n"
        f"course.check({id!a}, answer_in({record!a}, globals()))"
    )
    return dict(enumerate(cells, 1))


def _mark_record(marked: MarkedFile, cells: dict[int, _CellRun]) -> None:
    """Only the last check of the last cell counts: the others are the lesson's, or the source's."""
    name, record, last = marked.job.item.name, marked.job.work.record or {}, cells[len(cells)]
    mark = NOT_REACHED if last.fault else dict(last.marks).get(record["exercise"], NOT_REACHED)
    marked.marks[record["exercise"]] = mark
    if problem := _problem(last):
        marked.problems.append(f"The source in {name} {problem}")
    if record["status"] == "passed" and mark.status != "passed":
        marked.problems.append(
            f"{name} says 'passed', but its source gives '{mark.status}' when run again. "
            "If the answer needs other cells, ask for the notebook."
        )
