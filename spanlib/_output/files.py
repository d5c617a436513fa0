"""The one file writer. A crash leaves the old contents or the new, never half of each.

Contents go to a draft beside the file, and a rename then puts the draft in its place.
"""

import contextlib
import errno
import os
import re
import shutil
import stat
import sys
import unicodedata
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path

LOCK_SECONDS = 3
# JupyterLab's file list leaves out names that end in a tilde.
DRAFT = re.compile(r"(?P<stem>.*)\.[0-9a-f]{32}~", re.DOTALL)
# At four bytes to a character, a draft's name still fits the usual limit of 255.
LONGEST_STEM = 55


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write one file, in a folder that exists. Text is saved as UTF-8."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    write_all([(path, [data])], make_folders=False)


def write_all(
    outputs: Iterable[tuple[Path, Iterable[bytes]]], *, make_folders: bool = True
) -> None:
    """Write each path's blocks. No file changes until all the drafts are whole.

    A link stays a link, a read-only file is refused, and an ``OSError`` names the file.
    """
    drafts: dict[Path, Path] = {}
    made: list[Path] = []
    try:
        for path, blocks in outputs:
            target = Path(os.path.realpath(path))
            draft = target.with_name(f"{target.name[:LONGEST_STEM]}.{uuid.uuid4().hex}~")
            drafts[draft] = target
            with _naming(path, draft):
                if is_read_only(target):
                    raise PermissionError(errno.EACCES, "It is read-only")
                if make_folders:
                    _make_folders(target.parent, made)
                _write_draft(draft, target, blocks)
        for draft, target in drafts.items():
            with _naming(target, draft):
                os.replace(draft, target)
    except BaseException:
        _remove(drafts)
        for folder in reversed(made):
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise
    for folder in {target.parent for target in drafts.values()}:
        clear_drafts(folder, [target.name for target in drafts.values() if target.parent == folder])


def clear_drafts(folder: Path, names: Iterable[str] | None = None) -> None:
    """Remove the drafts that killed processes left in ``folder``: of these files, or of all."""
    stems = None if names is None else {name[:LONGEST_STEM] for name in names}
    with contextlib.suppress(OSError):
        matches = filter(None, map(DRAFT.fullmatch, os.listdir(folder)))
        _remove(folder / m[0] for m in matches if stems is None or m["stem"] in stems)


def is_read_only(path: Path) -> bool:
    """Whether ``path`` is protected. Root could write it anyway, and so could a rename."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR)


def try_writing_in(folder: Path) -> None:
    """Raise ``OSError`` unless a file can be made in ``folder``.

    ``tempfile`` will not do: on Windows it answers a refusal by trying two billion other names.
    """
    trial = folder / f"trial.{uuid.uuid4().hex}~"
    with _naming(folder, trial):
        trial.touch(exist_ok=False)
        trial.unlink()


def folded(path: Path) -> Path:
    """``path`` with its links followed, spelt alike where macOS or Windows would see one name.

    Guards compare these on every system, since Linux also mounts disks that fold case.
    """
    return Path(unicodedata.normalize("NFC", os.path.realpath(path)).lower())


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from changing ``path``. Raises ``TimeoutError`` if one holds on."""
    if sys.platform == "emscripten":  # A browser has no file locks.
        yield
        return
    from filelock import FileLock

    with FileLock(f"{path}.lock~", timeout=LOCK_SECONDS):
        yield


def _make_folders(folder: Path, made: list[Path]) -> None:
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir()
        made.append(missing)


def _write_draft(draft: Path, target: Path, blocks: Iterable[bytes]) -> None:
    with draft.open("xb") as file:
        with contextlib.suppress(OSError):  # There may be no older file.
            shutil.copymode(target, draft)
        file.writelines(blocks)
        file.flush()
        with contextlib.suppress(OSError):  # Not every file system can.
            os.fsync(file.fileno())


def _remove(drafts: Iterable[Path]) -> None:
    for draft in drafts:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def _naming(path: Path, draft: Path) -> Iterator[None]:
    """Blame ``path`` for an error that names its draft, or no file at all."""
    try:
        yield
    except OSError as error:
        if error.filename and Path(error.filename) != draft:
            raise
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
