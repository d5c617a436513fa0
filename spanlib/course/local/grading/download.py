"""List every file of a download, reading each zip as if it were a folder.

Nothing here writes to the download. What a zip holds is stored under a number, so the names
in an archive never choose where a file goes.
"""

import hashlib
import itertools
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from spanlib.course.local.grading.lms import names_a_learner
from spanlib.course.local.grading.work import Work, read_work
from spanlib.course.local.workspace import OLD_COPIES
from spanlib.spans import SpanError

MB = 2**20
# A run notebook is well under 1 MB, so these leave room for hundreds of learners.
LARGEST_FILE = 100 * MB
LARGEST_ZIP = 500 * MB
LARGEST_DOWNLOAD = 2000 * MB
MOST_FILES_IN_ZIP = 50_000
DEEPEST_ZIP = 4

NOT_WORK = {OLD_COPIES, "__MACOSX", "__pycache__", "node_modules", "_build", "site-packages"}
OTHER_ARCHIVES = {".tar", ".gz", ".tgz", ".7z", ".rar"}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


@dataclass(frozen=True)
class Entry:
    """``path`` leads from the top of the download, through any zips. The bytes are at ``stored``.

    A folder has an entry too, so that an empty one is seen. Whatever could not be read has a
    ``problem``. Clutter, such as checkpoints and backups, holds stale answers and is not read.
    """

    path: PurePosixPath
    stored: Path | None = None
    work: Work | None = None
    digest: bytes = b""
    is_folder: bool = False
    is_clutter: bool = False
    problem: str | None = None

    @property
    def is_archive(self) -> bool:
        return self.path.suffix.lower() in {".zip", *OTHER_ARCHIVES}


def list_files(download: Path, scratch: Path) -> list[Entry]:
    """The files of a folder or a zip. Zips are unpacked into ``scratch``."""
    lister, top = _Lister(scratch), PurePosixPath()
    if stat.S_ISDIR(download.stat().st_mode):
        files = list(lister.folder(download, top))
    else:
        try:
            files = lister.zip(download, top, depth=1)
        except _Unreadable as error:
            raise SpanError(f"{download} cannot be read as a folder or a zip: {error}.") from None
    return sorted(files, key=lambda file: [(part.casefold(), part) for part in file.path.parts])


class _Unreadable(Exception):
    """One file is left out, and the rest of the class is graded."""


class _Lister:
    def __init__(self, scratch: Path) -> None:
        self.places = (scratch / str(number) for number in itertools.count())
        self.unpacked = 0

    def folder(self, folder: Path, path: PurePosixPath) -> Iterator[Entry]:
        for child in sorted(folder.iterdir()):
            name = path / child.name
            try:
                if _is_clutter(child.name) or os.path.exists(child / "pyvenv.cfg"):
                    yield Entry(name, is_clutter=True)
                    continue
                # A link at the top is the instructor's own. Further down it may be a learner's.
                if path.parts and child.is_symlink():
                    _refuse_unless_own_file(child, folder)
                if child.is_dir():
                    yield from [Entry(name, is_folder=True), *self.folder(child, name)]
                else:
                    yield from self.file(child, name, depth=0)
            except (OSError, _Unreadable) as error:
                yield Entry(name, is_folder=os.path.isdir(child), problem=_reason(error))

    def file(self, stored: Path, path: PurePosixPath, depth: int) -> list[Entry]:
        if not stored.is_file():
            raise _Unreadable("it is not an ordinary file")
        if path.suffix.lower() == ".zip":
            return [Entry(path, stored, is_folder=True), *self.zip(stored, path, depth + 1)]
        if stored.stat().st_size > LARGEST_FILE:
            raise _Unreadable(f"it is larger than {LARGEST_FILE // MB} MB")
        content = stored.read_bytes()
        return [
            Entry(path, stored, read_work(path.name, content), hashlib.sha256(content).digest())
        ]

    def zip(self, stored: Path, path: PurePosixPath, depth: int) -> list[Entry]:
        if depth > DEEPEST_ZIP:
            raise _Unreadable(f"it is a zip inside {DEEPEST_ZIP} others")
        try:
            with _open_zip(stored) as archive:
                members, clutter = _members(archive)
                self._make_room([member for _, member in members])
                files = [Entry(path / name, is_clutter=True) for name in clutter]
                for name, member in members:
                    files += self._member(archive, member, path, name, depth)
                return files
        except SpanError:
            raise
        except _ZIP_ERRORS:
            raise _Unreadable("it is not a whole zip file") from None

    def _make_room(self, members: list[zipfile.ZipInfo]) -> None:
        # zipfile stops reading at the size that a member declares, so these sizes bind.
        size = sum(member.file_size for member in members)
        if size > LARGEST_ZIP or len(members) > MOST_FILES_IN_ZIP:
            raise _Unreadable(
                f"it unpacks to more than {LARGEST_ZIP // MB} MB or {MOST_FILES_IN_ZIP:,} files"
            )
        self.unpacked += size
        if self.unpacked > LARGEST_DOWNLOAD:
            raise SpanError(
                f"The zips unpack to more than {LARGEST_DOWNLOAD // MB:,} MB in all. "
                "Grade the class in parts."
            )

    def _member(
        self,
        archive: zipfile.ZipFile,
        member: zipfile.ZipInfo,
        path: PurePosixPath,
        name: PurePosixPath,
        depth: int,
    ) -> list[Entry]:
        if ".." in name.parts or PureWindowsPath(name).anchor:
            # Its name is made one part, so that the file stays with the zip that held it.
            flat = str(name).replace("/", "\\")
            return [Entry(path / flat, problem="its name leads out of the zip")]
        if member.filename.endswith(("/", "\\")):
            return [Entry(path / name, is_folder=True)]
        try:
            if member.flag_bits & 1:
                raise _Unreadable("it needs a password")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _Unreadable("it is compressed in an unusual way")
            stored = next(self.places)
            with archive.open(member) as source, stored.open("wb") as target:
                target.writelines(iter(lambda: source.read(MB), b""))
            return self.file(stored, path / name, depth)
        except SpanError:
            raise
        except _Unreadable as error:
            return [Entry(path / name, problem=str(error))]
        except _ZIP_ERRORS:
            return [Entry(path / name, problem="its part of the zip is damaged")]


def _open_zip(stored: Path) -> zipfile.ZipFile:
    # A zip need not say how its names are encoded: macOS writes UTF-8, and Windows a code page.
    try:
        return zipfile.ZipFile(stored, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(stored)


def _members(
    archive: zipfile.ZipFile,
) -> tuple[list[tuple[PurePosixPath, zipfile.ZipInfo]], set[PurePosixPath]]:
    """The members that are worth unpacking, with their names, and the clutter among the rest."""
    members, clutter = [], set()
    for member in archive.infolist():
        name = PurePosixPath(member.filename.replace("\\", "/"))  # as older PowerShell writes them
        if skipped := [each for each in (name, *name.parents) if _is_clutter(each.name)]:
            clutter.add(skipped[-1].relative_to(name.anchor))
        elif name.parts:
            members.append((name, member))
    return members, clutter


def _is_clutter(name: str) -> bool:
    hidden = name.startswith(".") and name != ".." and not names_a_learner(name)
    return hidden or name.endswith("~") or name in NOT_WORK


def _refuse_unless_own_file(link: Path, folder: Path) -> None:
    if not (link.is_file() and link.resolve().is_relative_to(folder.resolve())):
        raise _Unreadable("it is a link, and not to a file in its own folder")


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
