"""The one file writer, which every command and the checker use."""

import errno
import os
import stat
import subprocess
import sys

import pytest

from spanlib._output.files import folded, try_writing_in, write_all, write_atomically


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.json"
    path.write_bytes(b"old")
    return path


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and links need a privilege")
def test_a_link_stays_a_link_and_its_target_keeps_its_mode(old):
    link = old.with_name("link.json")
    link.symlink_to(old)
    old.chmod(0o600)
    write_atomically(link, "é")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"\xc3\xa9", 0o600)


def test_a_read_only_file_stops_every_write(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only") as caught:
        write_all([(old.parent / "new" / "a", [b"a"]), (old, [b"new"])])
    assert caught.value.filename == str(old)
    assert (os.listdir(old.parent), old.read_bytes()) == ([old.name], b"old")


def test_a_failure_half_way_names_the_file_and_changes_nothing(old):
    def blocks():
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space") as caught:
        write_all([(old, blocks())])
    assert caught.value.filename == str(old)
    assert (os.listdir(old.parent), old.read_bytes()) == ([old.name], b"old")


def test_a_killed_write_keeps_the_old_file_and_the_next_clears_its_draft(old):
    killed = (
        "import os, sys, pathlib; from spanlib._output.files import write_all\n"
        "write_all([(pathlib.Path(sys.argv[1]), map(os._exit, [9]))])"
    )
    assert subprocess.run([sys.executable, "-c", killed, old]).returncode == 9
    assert (len(os.listdir(old.parent)), old.read_bytes()) == (2, b"old")
    write_atomically(old, "new")
    assert (os.listdir(old.parent), old.read_bytes()) == ([old.name], b"new")


@pytest.mark.skipif(os.name == "nt", reason="Windows limits the whole path")
def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("😀" * 63)
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_trial_write_leaves_nothing_and_names_a_bad_folder(tmp_path):
    try_writing_in(tmp_path)
    assert not os.listdir(tmp_path)
    with pytest.raises(FileNotFoundError) as caught:
        try_writing_in(tmp_path / "gone")
    assert caught.value.filename == str(tmp_path / "gone")


def test_names_that_macos_takes_for_one_are_folded_alike(tmp_path):
    assert folded(tmp_path / "CAF\u00c9.json") == folded(tmp_path / "cafe\u0301.JSON")
    assert folded(tmp_path / "cafe.json") != folded(tmp_path / "caf\u00e9.json")
