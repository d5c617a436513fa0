import json
import os
import subprocess
import sys

import pytest
from filelock import FileLock

from spanlib import SpanError
from spanlib._io import files
from spanlib.course import progress


@pytest.fixture
def file(tmp_path, monkeypatch):
    """The progress file of a folder of lessons that the test runs in."""
    (tmp_path / "04-chunk-citations.ipynb").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SPANLIB_PROGRESS")
    monkeypatch.setattr(progress, "_found", None)
    return tmp_path / progress.FILE_NAME


def test_a_pass_is_saved_with_a_version(file):
    assert progress.record("a") is None
    data = json.loads(file.read_bytes())
    assert (data["version"], list(data["passed"])) == (1, ["a"])


def test_earlier_passes_and_unknown_keys_are_kept(file):
    file.write_bytes(b'\xef\xbb\xbf{"version": 1, "passed": {"a": "then"}, "mine": 7}')
    progress.record("a")
    progress.record("b")
    data = json.loads(file.read_bytes())
    assert (data["passed"]["a"], data["mine"], list(data["passed"])) == ("then", 7, ["a", "b"])


def test_recording_can_be_turned_off(file, monkeypatch):
    monkeypatch.setenv("SPANLIB_PROGRESS", "off")
    assert progress.record("a") is None
    assert not file.exists()


def test_an_unrelated_folder_is_not_littered(file):
    (file.parent / "04-chunk-citations.ipynb").rename("01-my-analysis.ipynb")
    assert progress.record("a") is None
    assert os.listdir() == ["01-my-analysis.ipynb"]


def test_a_notebook_in_a_sub_folder_records_in_the_learners_folder(file, monkeypatch):
    (file.parent / progress.MANIFEST_NAME).touch()
    (file.parent / "done").mkdir()
    monkeypatch.chdir("done")
    progress.record("a")
    assert list(progress.passed(file.parent)) == ["a"]


def test_recording_goes_on_after_a_change_of_directory(file, monkeypatch, tmp_path_factory):
    progress.record("a")
    monkeypatch.chdir(tmp_path_factory.mktemp("data"))
    progress.record("b")
    assert list(progress.passed(file.parent)) == ["a", "b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1 is not JSON"),
        (b'{"version": 1,\n"passed": {"a"', "line 2 is not JSON"),
        (b'"\xe9"', "UTF-8"),
        (b"[]", '"version"'),
        (b'{"version": 1, "passed": ["a"]}', '"passed"'),
        (b'{"version": 2, "passed": {}}', "upgrade spanlib"),
    ],
)
def test_a_damaged_or_newer_file_is_left_alone(file, content, cause):
    file.write_bytes(content)
    assert cause in progress.record("a")
    assert file.read_bytes() == content
    with pytest.raises(SpanError, match=cause):
        progress.passed(file.parent)


def test_a_read_only_file_is_not_replaced(file):
    progress.record("a")
    file.chmod(0o444)
    assert "read-only" in progress.record("b")
    assert list(progress.passed(file.parent)) == ["a"]


def test_a_failed_write_leaves_the_old_file_and_no_draft(file, monkeypatch):
    def full(*paths):
        raise OSError(28, "No space left on device")

    progress.record("a")
    monkeypatch.setattr(os, "replace", full)
    assert "No space left" in progress.record("b")
    assert list(progress.passed(file.parent)) == ["a"]
    assert not [name for name in os.listdir() if name.endswith("~") and "lock" not in name]


def test_a_stuck_kernel_does_not_hang_this_one(file, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.05)
    with FileLock(f"{file}.lock~"):
        assert "another kernel" in progress.record("a")


def test_two_kernels_at_once_lose_nothing(file):
    script = (
        "import sys; from spanlib.course import progress; print(flush=True); input()\n"
        "for n in range(60): assert progress.record(f'{sys.argv[1]}{n}') is None"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "ab"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate()
    assert len(progress.passed(file.parent)) == 120


def test_a_browser_needs_no_lock(file, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "filelock", None)
    assert progress.record("a") is None
    assert list(progress.passed(file.parent)) == ["a"]


def test_the_file_is_only_read_under_its_lock(file, monkeypatch):
    load = progress._load

    def load_if_locked(path):
        with pytest.raises(TimeoutError):
            FileLock(f"{file}.lock~", timeout=0).acquire()
        return load(path)

    progress.record("a")
    monkeypatch.setattr(progress, "_load", load_if_locked)
    assert progress.record("b") is None
    assert list(progress.passed(file.parent)) == ["a", "b"]
