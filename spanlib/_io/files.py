"""The one file writer. A crash leaves the old contents or the new, never half of each.

Contents go to a temporary file in the same folder, and a rename then puts that in place.
"""

import contextlib
import errno
import os
import re
import stat
import sys
import unicodedata
import uuid
from collections.abc import Container, Iterable, Iterator, Sequence
from filecmp import cmp
from functools import partial
from pathlib import Path

from spanlib.spans import SpanError

LOCK_SECONDS = 3
# JupyterLab's file list leaves out names that end in a tilde.
TEMPORARY = re.compile(r"(?P<stem>.*)\.[0-9a-f]{32}~", re.DOTALL)
# At four bytes to a character, a temporary name still fits the usual limit of 255.
LONGEST_STEM = 55
# Enough for the head of a web page, or the header of a table.
SIGNATURE_BYTES = 4096


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write one file, in a folder that exists. Text is saved as UTF-8."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    write_all([(path, [data])], make_folders=False)


def write_all(
    outputs: Iterable[tuple[Path, Iterable[bytes]]],
    *,
    make_folders: bool = True,
    made_from: Iterable[Path] = (),
    keep: Container[Path] = (),
) -> None:
    """Write each path's blocks. No file changes until all the new ones are whole.

    A link stays a link, a read-only file is refused, and an ``OSError`` names the file.
    Whoever may not read one of ``made_from`` may not read what is written. A path in ``keep`` is
    refused if it already holds anything but what would be written to it.
    """
    sources = [path.stat() for path in made_from if path.exists()]
    targets: dict[Path, Path] = {}
    made: list[Path] = []
    try:
        for path, blocks in outputs:
            target = Path(os.path.realpath(path))
            temporary = target.with_name(f"{target.name[:LONGEST_STEM]}.{uuid.uuid4().hex}~")
            targets[temporary] = target
            with _naming(path, temporary):
                if is_read_only(target):
                    raise PermissionError(errno.EACCES, "It is read-only")
                if make_folders:
                    _make_folders(target.parent, made, sources)
                _write_temporary(temporary, target, blocks, sources)
                if path in keep and _has_content(target) and not cmp(temporary, target, False):
                    raise _not_replaced(path)
        for temporary, target in targets.items():
            with _naming(target, temporary):
                os.replace(temporary, target)
    except BaseException:
        _remove(targets)
        for folder in reversed(made):
            with contextlib.suppress(OSError):
                folder.rmdir()
        raise
    for folder in {target.parent for target in targets.values()}:
        clear_leftovers(folder, [each.name for each in targets.values() if each.parent == folder])


def refuse_to_replace(path: Path, *signatures: str) -> None:
    """Refuse an existing file, unless it is empty or has one of ``signatures`` near its top.

    A signature is text that only the command's own output has. ``--force`` skips this call.
    """
    if _has_content(path):
        with path.open("rb") as file:
            top = file.read(SIGNATURE_BYTES)
        if not any(signature.encode() in top for signature in signatures):
            raise _not_replaced(path)


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _not_replaced(path: Path) -> SpanError:
    return SpanError(
        f"{path} exists, and is not known to be this command's own output. Nothing was written. "
        "Choose another name, or add --force to replace it."
    )


def clear_leftovers(folder: Path, names: Iterable[str] | None = None) -> None:
    """Remove the temporary files that killed processes left: for these names, or for all."""
    stems = None if names is None else {name[:LONGEST_STEM] for name in names}
    with contextlib.suppress(OSError):
        matches = filter(None, map(TEMPORARY.fullmatch, os.listdir(folder)))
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


def _make_folders(folder: Path, made: list[Path], sources: Sequence[os.stat_result]) -> None:
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir(_allowed(sources, os.stat(missing.parent).st_gid))
        made.append(missing)


def _write_temporary(
    temporary: Path, target: Path, blocks: Iterable[bytes], sources: Sequence[os.stat_result]
) -> None:
    # A file that was opened while anyone could read it stays open, so it is private from the start.
    mode = 0o666 & _allowed(sources, os.stat(temporary.parent).st_gid)
    with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
        with contextlib.suppress(OSError):  # Not every file system has modes.
            created = temporary.stat()
            usual = target.stat().st_mode if target.exists() else created.st_mode
            temporary.chmod(usual & _allowed(sources, created.st_gid))
        file.writelines(blocks)
        file.flush()
        with contextlib.suppress(OSError):  # Not every file system can.
            os.fsync(file.fileno())


def _allowed(sources: Sequence[os.stat_result], group: int) -> int:
    """The widest mode for a new file in ``group`` that shows the sources to nobody new."""
    private = [source for source in sources if not source.st_mode & stat.S_IROTH]
    if not private:
        return 0o777
    shared = all(source.st_mode & stat.S_IRGRP and source.st_gid == group for source in private)
    return 0o770 if shared else 0o700


def _remove(temporaries: Iterable[Path]) -> None:
    for temporary in temporaries:
        with contextlib.suppress(OSError):
            temporary.unlink()


@contextlib.contextmanager
def _naming(path: Path, temporary: Path) -> Iterator[None]:
    """Blame ``path`` for an error that names its temporary file, or no file at all."""
    try:
        yield
    except OSError as error:
        if error.filename and Path(error.filename) != temporary:
            raise
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
