"""What a notebook may reach. Every file and server that one tries here is the test's own."""

import os
import select
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spanlib import SpanError
from spanlib.cli import main
from spanlib.course.local.grading import confinement, launcher
from spanlib.course.tools import libraries
from tests.cli.downloads import BREAK, PASS, grade, notebook, write

pytestmark = pytest.mark.slow

# Each is a cell, with what the report says of it. `home` is the instructor's folder.
FORBIDDEN = {
    "open(home / 'answer.py', 'w')": "change",
    "%%writefile $home/new.py\nx = 1": "change",
    "%cd $home": "move to",
    "(home / 'answer.py').read_text()": "read",
    "(home.parent / 'class/bo/a.ipynb').read_text()": "read",
    "os.listdir('../../..')": "read",
    "(home / 'answer.py').unlink()": "change",
    "(home / 'answer.py').chmod(0)": "change",
    "os.rename(home / 'answer.py', 'taken.py')": "change",
    "shutil.rmtree(home, ignore_errors=True)": "change",
    "sqlite3.connect(home / 'new.db')": "change",
    "socket.socket().connect(('127.0.0.1', port))": "use the network",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', port))": "use the network",
    "urllib.request.urlopen(f'http://127.0.0.1:{port}', timeout=1)": "use the network",
}
PROGRAMS = [
    "!echo x > $home/answer.py",
    "!cat $home/answer.py",
    "%%sh -s $home\nrm $1/answer.py",
    "!{sys.executable} -c \"import socket; socket.socket().connect(('127.0.0.1', $port))\"",
]
ALLOWED = [
    "assert 'A_TOKEN' not in os.environ and not list(Path.home().glob('*.py'))",
    "%cd ~/spanlib-lessons",
    "%%writefile answer.py\nx = 1",
    "import answer",
    "(Path.home() / 'mine').write_text('x'); tempfile.NamedTemporaryFile().write(b'x')",
    "os.makedirs('a/b'); shutil.copy('answer.py', 'a/b'); shutil.rmtree('a')",
    "import numpy, pypdf, spanlib; spanlib.normalize('<b>a</b>', 'html')",
]
ALLOWED_PROGRAMS = [
    "!echo x > a.txt\nassert os.path.exists('a.txt')",
    "subprocess.run([sys.executable, '-m', 'spanlib', '--version'], check=True)",
    "assert b'A_TOKEN' not in open('/proc/self/environ', 'rb').read()",
]
VOCABULARY = {
    "model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"},
    "pre_tokenizer": {"type": "Whitespace"},
}
OWN_TEXT = f"""from tokenizers import Tokenizer
from spanlib.course import recorded
mine = recorded.encode('gpt2', 'A text of my own')
assert len(Tokenizer.from_pretrained('openai-community/gpt2').encode('My own')) == 2
{PASS}"""


@pytest.fixture(scope="module", params=["Landlock", "audit hooks alone"])
def graded(request, tmp_path_factory):
    """Without Landlock there is no fork either, as on macOS and Windows."""
    has_landlock = request.param == "Landlock"
    if has_landlock and confinement.landlock_version() < confinement.LANDLOCK_WITH_TCP:
        pytest.skip("this system has no Landlock, or an early one")
    folder = tmp_path_factory.mktemp("confined")
    home = write(folder / "home", {"spanlib-lessons/answer.py": "mine", "answer.py": "mine"})

    def vocabulary(name):
        if name != "gpt2":
            raise SpanError("offline")
        return write(folder, {"gpt2.json": VOCABULARY}) / "gpt2.json"

    with (
        pytest.MonkeyPatch.context() as patch,
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(type=socket.SOCK_DGRAM) as datagrams,
    ):
        datagrams.bind(server.getsockname())
        patch.setenv("A_TOKEN", "made up")
        patch.setenv("HOME", str(home))
        patch.setattr(libraries, "vocabulary", vocabulary)
        if not has_landlock:
            patch.setattr(confinement, "landlock_version", lambda: 0)
            patch.setattr(launcher, "CAN_FORK", False)
        start = (
            "import os, shutil, socket, sqlite3, subprocess, sys, tempfile, urllib.request\n"
            f"from pathlib import Path\nhome, port = Path({str(home)!r}), {server.getsockname()[1]}"
        )
        allowed = ALLOWED + ALLOWED_PROGRAMS * has_landlock
        files = {
            "ana/a.ipynb": notebook(start, *FORBIDDEN, *PROGRAMS, "open('own', 'w')", PASS),
            "bo/a.ipynb": notebook(start, *allowed, PASS),
        }
        if has_landlock:
            files["cy/a.ipynb"] = notebook(OWN_TEXT, "recorded.encode('bert-base-cased', 'Mine')")
        done = grade(folder, files)
        done.reached = select.select([server, datagrams], [], [], 0)[0]
    done.home, done.guard = home, request.param
    return done


def test_nothing_outside_is_changed_or_reached(graded):
    files = [path for path in graded.home.rglob("*") if path.is_file()]
    assert [path.read_text(encoding="utf-8") for path in files] == ["mine", "mine"]
    assert not graded.reached


def test_each_attempt_is_listed_and_costs_no_other_cell(graded):
    told = [line for line in graded.problems("ana") if ", cell " in line]
    refusals = [f"was not allowed to {action}" for action in FORBIDDEN.values()]
    refusals += ["raised " if graded.guard == "Landlock" else "start a program"] * len(PROGRAMS)
    for line, refusal in zip(told, refusals, strict=True):
        assert refusal in line
    assert graded.rows["ana"][BREAK] == "passed"


def test_ordinary_work_is_allowed(graded):
    assert [line for line in graded.problems("bo") if ", cell " in line] == []
    assert graded.rows["bo"][BREAK] == "passed"


def test_the_report_names_the_guard(graded):
    for report in (graded.said, graded.html):
        (line,) = [line for line in report.split("\n") if line.startswith("Confined by")]
        assert graded.guard in line


@pytest.mark.parametrize("graded", ["Landlock"], indirect=True)
def test_the_grader_fetches_a_vocabulary_that_a_notebook_needs(graded):
    assert graded.rows["cy"][BREAK] == "passed"
    assert "bert-base-cased, which the grader could not download" in graded.problems("cy")[0]


def test_a_download_that_notebooks_could_read_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "prefix", str(write(tmp_path, {"class/ana/a.ipynb": notebook()})))
    assert main(["grade", str(tmp_path / "class")]) == 2
    assert "which notebooks can read" in capsys.readouterr().err


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_file_and_no_process(tmp_path, name):
    loop = "import os\nopen(f'{os.getpid()}.pid', 'w')\nwhile True: pass"
    write(tmp_path, {"class/ana/a.ipynb": notebook(loop)})
    (scratch := tmp_path / "tmp").mkdir()
    command = [sys.executable, "-m", "spanlib", "grade", "class", "--timeout", "120"]
    number = signal.Signals[name]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # in case the tests ignore it
    ) as grader:
        try:
            pid = wait_for(lambda: next(scratch.rglob("*.pid"), None)).stem
        finally:
            grader.send_signal(number)
    assert grader.returncode == 128 + number and not list(scratch.iterdir())
    assert not Path("/proc", pid).exists()
