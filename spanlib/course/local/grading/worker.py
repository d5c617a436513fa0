"""The process that runs one learner's cells, in IPython as their kernel did, and then ends.

It reads task.json in the folder that it is given, and appends to messages.jsonl there. Each
message is a kind and a value: a ``grade``, a ``note``, a ``vocabulary`` that is needed, or the
``end`` of a cell with what stopped it.
"""

import contextlib
import gc
import io
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from time import monotonic, process_time
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from spanlib.course import catalog, checker
from spanlib.course.checking.verdict import Verdict
from spanlib.course.local.grading import confinement
from spanlib.course.local.grading.launcher import WALL_FACTOR
from spanlib.course.tools.libraries import MODELS, VOCABULARY_FILE

LONGEST_MESSAGE = 200
# In bytes. A loop that only appends must not take the memory that other notebooks are using.
MOST_MEMORY = 4 * 2**30
# These lines are skipped: they could only fail, and the course's packages are there already.
INSTALLERS = ("pip", "pip3", "conda", "mamba", "micromamba", "uv")
# How a shell, most programs, and those that use the network say that they were refused.
DENIALS = re.compile("permission denied|not permitted|resolve|connect", re.IGNORECASE)


def fork_for_each_task(exercises: list[str]) -> None:
    """Read a folder from each line, and answer with the id of the process that runs its task."""
    import spanlib.course.widget  # noqa: F401

    confinement.landlock_version()  # Its first call is slow.
    for id in exercises:
        catalog.exercise(id).prepare()
    gc.freeze()  # or each child's collector would touch, and so copy, all of that
    signal.signal(signal.SIGCHLD, _collect_ended_children)
    for line in sys.stdin.buffer:
        if pid := os.fork():
            with contextlib.suppress(ProcessLookupError):
                os.setpgid(pid, pid)
            print(pid, flush=True)
        else:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setpgid(0, 0)
            run_task(Path(os.fsdecode(line[:-1])))


def _collect_ended_children(number: int, frame: object) -> None:
    """Until then they seem to the grader to be running."""
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def run_task(folder: Path) -> None:
    task = json.loads((folder / "task.json").read_bytes())
    messages = (folder / "messages.jsonl").open("ab", buffering=0)

    def send(kind: str, value: object) -> None:
        messages.write(json.dumps([kind, value]).encode() + b"\n")

    def stored_vocabulary(repo_id: str, filename: str, **options: object) -> str:
        """Stands in for a download. The grader fetches the lessons' vocabularies when asked."""
        for name, model in MODELS.items():
            if repo_id in (name, model) and filename == VOCABULARY_FILE:
                if (stored := Path(task["shared"], name)).exists():
                    return str(stored)
                send("vocabulary", name)
        raise PermissionError(f"{filename} of {repo_id} cannot be downloaded during grading")

    _move_in(folder / "own", task["start_in"])
    with contextlib.suppress(ImportError):
        hub = vars(import_module("huggingface_hub"))
        hub["hf_hub_download"] = stored_vocabulary
        hub["get_hf_file_metadata"] = lambda *_, **__: None  # The course asks this first.
    shell = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
    checker.observers[:] = [lambda verdict: send("grade", _grade(verdict))]
    confinement.confine(
        folder / "own", Path(task["shared"]), task["landlock"], lambda text: send("note", text)
    )
    nowhere = open(os.devnull, "r+", encoding="utf-8", errors="replace")  # noqa: SIM115
    for descriptor in (0, 1, 2):
        os.dup2(nowhere.fileno(), descriptor)
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), nowhere, nowhere
    send("end", "")
    for source in task["cells"]:
        send("end", _run_cell(shell, source, task["seconds"]))
    os._exit(0)  # without waiting for the learner's threads


def _move_in(own: Path, start_in: str) -> None:
    os.environ.update(confinement.environment(own / "home"), PYTHONPATH=str(own / "packages"))
    tempfile.tempdir, sys.dont_write_bytecode = None, True
    os.chdir(start_in)
    python = confinement.python_folders()
    sys.path[:] = [each for each in sys.path if confinement.is_within(each, python)]
    # As in Jupyter, a learner's modules come after the standard library and before all others.
    installed = (n for n, each in enumerate(sys.path) if each.endswith("-packages"))
    sys.path.insert(next(installed, len(sys.path)), "")
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # The limit may be lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        (own / "packages").mkdir()
        for package in confinement.outside_packages():  # for a Python that the notebook starts
            (own / "packages" / package.name).symlink_to(package)


class _Shell(InteractiveShell):
    """No one is here to see a result, a plot or a traceback."""

    def init_magics(self) -> None:
        super().init_magics()  # type: ignore[no-untyped-call]
        for name in INSTALLERS:
            self.register_magic_function(self._ignore, magic_name=name)
        self.display_formatter.active_types = []  # type: ignore[union-attr]

    def system(self, cmd: str) -> None:
        """A line that starts with ``!``. Only its own words can tell that Landlock stopped it."""
        if set(cmd.split()).isdisjoint(INSTALLERS):
            line = self.var_expand(cmd, depth=1)  # type: ignore[no-untyped-call]
            done = subprocess.run(line, shell=True, stderr=subprocess.PIPE)
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            if done.returncode and DENIALS.search(said):
                raise PermissionError(said)

    def _ignore(self, *arguments: Any, **options: Any) -> None:
        pass

    # Setting up the completer would be a quarter of the time that a notebook takes.
    init_completer = enable_gui = showtraceback = ask_exit = _ignore


def _run_cell(shell: InteractiveShell, source: str, seconds: float) -> str:
    late, ended = threading.Event(), threading.Event()
    processor_end, wall_end = process_time() + seconds, monotonic() + seconds * WALL_FACTOR

    def interrupt_when_late() -> None:
        while process_time() < processor_end and monotonic() < wall_end:
            if ended.wait(0.1):
                return
        late.set()
        if hasattr(signal, "pthread_kill"):
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        else:
            signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_when_late).start()
    result = shell.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    ended.set()
    if late.is_set():
        return f"was stopped after {seconds:g} s"
    error = result.error_before_exec or result.error_in_exec
    if error is None:
        return ""
    message = f"{error.msg} (line {error.lineno})" if isinstance(error, SyntaxError) else str(error)
    return f"raised {type(error).__name__}: {message[:LONGEST_MESSAGE]}".removesuffix(": ")


def _grade(verdict: Verdict) -> list[str | None]:
    """The exercise's id, and then the fields of a ``Grade``."""
    if verdict.status != "failed":
        return [verdict.exercise_id, verdict.status]
    misjudged = [f"Misjudged claim {claim}" for right, claim, _ in verdict.remarks if not right]
    # A named mistake is explained by its name. Any other needs the verdict's own words.
    lines = [] if verdict.misconception else [verdict.headline.replace("`", "")]
    lines += [verdict.counterexample or "", *misjudged[:1], *(verdict.illustration or ())[:1]]
    lines += [] if verdict.misconception else verdict.notes
    example = "\n".join(filter(None, lines))
    html = replace(verdict, opener="", illustration_opener="", table=None)._repr_html_()
    return [verdict.exercise_id, verdict.status, verdict.misconception, example, html]


if __name__ == "__main__":
    catalog.lessons()  # Load them while the folder that holds them can still be listed.
    if sys.argv[1] == "--fork":
        fork_for_each_task(sys.argv[2:])
    else:
        run_task(Path(sys.argv[1]))
