"""Start and end the processes that run notebooks.

None is a fork of the grader, whose memory holds the instructor's keys and the whole class's work.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from spanlib.course.local.grading import confinement
from spanlib.spans import SpanError

# A fork of one worker starts with the course loaded. Windows has no fork, and macOS's is unsafe.
CAN_FORK = sys.platform == "linux"
# A cell's limit is in processor time, so that a busy machine costs no marks. A cell that only
# waits is stopped by the clock, after this many times as long.
WALL_FACTOR = 3
END_SECONDS = 5  # A folder is removed only once nothing can write in it.


class Launcher:
    """``exercises`` are worth preparing once for everyone."""

    def __init__(self, scratch: Path, exercises: Sequence[str]) -> None:
        self._environment = confinement.environment(scratch / "home")
        self._environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        self._lock = threading.Lock()
        self._forker = self._worker("--fork", *exercises) if CAN_FORK else None

    def close(self) -> None:
        if self._forker:
            self._forker.kill()
            self._forker.communicate()

    @contextlib.contextmanager
    def started(self, folder: Path) -> Iterator[Callable[[], bool]]:
        """Run the task in ``folder``. Gives a function that tells whether it is still running."""
        if not self._forker:
            with self._worker(str(folder)) as process:
                try:
                    yield lambda: process.poll() is None
                finally:
                    process.kill()
            return
        assert self._forker.stdin and self._forker.stdout
        with self._lock:
            self._forker.stdin.write(os.fsencode(folder) + b"\n")
            self._forker.stdin.flush()
            if not (pid := int(self._forker.stdout.readline() or 0)):
                raise SpanError("Python would not start.")
        is_running = Path("/proc", str(pid)).exists
        try:
            yield is_running
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)  # with whatever its cells started
            deadline = time.monotonic() + END_SECONDS
            while is_running() and time.monotonic() < deadline:
                time.sleep(0.001)

    def _worker(self, *arguments: str) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", *arguments],
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # Ctrl+C is for the grader, which then ends this.
        )
