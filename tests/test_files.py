"""The one file writer, which every command and the checker use."""

import errno
import io
import os
import stat
import subprocess
import sys

import pytest

from spanlib import SpanError
from spanlib._io.decoding import UNICODE_OR_WINDOWS, encoding_of
from spanlib._io.files import (
    folded,
    refuse_to_replace,
    try_writing_in,
    write_all,
    write_atomically,
)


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


def test_a_killed_write_keeps_the_old_file_and_the_next_clears_what_it_left(old):
    killed = (
        "import os, sys, pathlib; from spanlib._io.files import write_all\n"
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


def test_only_a_file_with_the_signature_or_with_nothing_in_it_may_be_replaced(old):
    refuse_to_replace(old.with_name("new"), "ours")
    refuse_to_replace(old, "ours", "old")
    with pytest.raises(SpanError, match="--force"):
        refuse_to_replace(old, "ours")
    old.write_bytes(b"")
    refuse_to_replace(old, "ours")


def test_a_kept_file_is_replaced_only_by_its_own_content(old):
    write_all([(old, [b"old"])], keep=[old])
    with pytest.raises(SpanError, match="--force"):
        write_all([(old.with_name("other"), [b"a"]), (old, [b"new"])], keep=[old])
    assert (os.listdir(old.parent), old.read_bytes()) == ([old.name], b"old")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_an_output_is_no_more_readable_than_its_input(old, mode):
    private, new = old.with_name("private"), old.parent / "out" / "new"
    private.touch()
    private.chmod(mode)
    old.chmod(0o644)
    write_all([(old, [b"a"]), (new, [b"a"])], made_from=[private])
    assert stat.S_IMODE(old.stat().st_mode) == mode
    assert [path.stat().st_mode & 0o044 & ~mode for path in (new, new.parent)] == [0, 0]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("words", ["Un café à Lyon", "It’s 5 €", "Zoë", "plain", "µg ± 3°"])
def test_a_short_table_is_read_in_the_encoding_that_it_was_saved_in(words, codec):
    text = f"text,start,end\r\n{words},0,2\r\n"
    content = text.encode(codec)
    assert content.decode(encoding_of(io.BytesIO(content), UNICODE_OR_WINDOWS)) == text


@pytest.mark.parametrize(
    "text",
    ["", "Ã©", "+AGE- ~{ab~}", "\x1b[31mred", '<meta charset="cp1252">é', "a" * 300_000 + "é"],
    ids=lambda text: ascii(text[:12]),
)
def test_valid_utf8_is_not_taken_for_anything_else(text):
    assert encoding_of(io.BytesIO(text.encode()), UNICODE_OR_WINDOWS) == "utf-8"
