"""The learner's folder: copy the lessons in and keep them up to date, without losing any work."""

import errno
import hashlib
import itertools
import json
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from spanlib._io.files import (
    clear_leftovers,
    is_read_only,
    locked,
    try_writing_in,
    write_atomically,
)
from spanlib.course import catalog
from spanlib.course.lesson import Lesson
from spanlib.course.local.glossary import carry_terms
from spanlib.course.local.ipynb import read_cells
from spanlib.course.progress import MANIFEST_NAME
from spanlib.spans import SpanError

OLD_COPIES = "old-copies"
MANIFEST_VERSION = 1
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}

Fingerprints = dict[str, str]
# For each lesson's slug, the fingerprints of the copy that the learner was given.
Manifest = dict[str, Fingerprints]


class Action(Enum):
    ADDED = auto()
    REFRESHED = auto()
    CURRENT = auto()
    EDITED = auto()  # Edited, and the course has nothing newer.
    OUTDATED = auto()  # Edited, and the course has a newer version.
    UNKNOWN = auto()  # It differs, and the manifest does not say what it started as.
    UNREADABLE = auto()


@dataclass(frozen=True)
class LessonUpdate:
    lesson: Lesson
    action: Action
    old_copy: Path | None = None


def source_folder() -> Path:
    """Where the course's own notebooks are."""
    return catalog.lessons()[0].notebook.parent


def default_folder() -> Path:
    """The learner's folder that we are in, or else one in their home folder."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / MANIFEST_NAME).exists():
            return folder
    return Path.home() / "spanlib-lessons"


def notebook_path(folder: Path, lesson: Lesson) -> Path:
    return folder / f"{lesson.slug}.ipynb"


def find_lesson(name: str) -> Lesson:
    """The lesson with this number, name or file name."""
    wanted = Path(name).name.lower().removesuffix(".ipynb")
    for lesson in catalog.lessons():
        number, _, words = lesson.slug.partition("-")
        if wanted in (lesson.slug, words, number, str(int(number))):
            return lesson
    slugs = "".join(f"\n  {lesson.slug}" for lesson in catalog.lessons())
    raise SpanError(f"There is no lesson {name!r}. Give the number or the name of one of:{slugs}")


def fresh_copy(lesson: Lesson) -> str:
    """The lesson's notebook as a learner first gets it: never run, and with the course's kernel."""
    notebook = json.loads(notebook_path(source_folder(), lesson).read_bytes())
    notebook["metadata"].pop("widgets", None)
    notebook["metadata"]["kernelspec"] = KERNEL
    for cell in notebook["cells"]:
        cell["metadata"].pop("execution", None)
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    carry_terms(notebook)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def update(folder: Path) -> list[LessonUpdate]:
    """Add the lessons that ``folder`` lacks, and refresh those that the learner has not edited."""
    _refuse_unusable(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if not _is_writable(folder):
        return [_leave_as_it_is(folder, lesson) for lesson in catalog.lessons()]
    with _manifest_of(folder) as manifest:
        return [_update_lesson(folder, lesson, manifest) for lesson in catalog.lessons()]


def reset(folder: Path, lesson: Lesson) -> Path | None:
    """Put a fresh copy of ``lesson`` in place. Returns where the old one went, if it differed."""
    _refuse_unusable(folder)
    path, fresh = notebook_path(folder, lesson), fresh_copy(lesson).encode()
    if not folder.is_dir():
        raise SpanError(f"There is no folder {folder}. `spanlib learn` makes one.")
    if not _is_writable(folder):
        raise SpanError(f"{folder} is read-only. Make it writable, or name another folder.")
    if (folder / MANIFEST_NAME).exists():
        with _manifest_of(folder) as manifest:
            old_copy = _replace(path, fresh)
            manifest[lesson.slug] = _fingerprints(fresh)
        return old_copy
    if not path.exists():
        raise SpanError(
            f"{folder} is not a folder of lessons, and has no {path.name} to reset. "
            "Name your folder of lessons, or make one with `spanlib learn`."
        )
    return _replace(path, fresh)  # No manifest is written: it would claim the whole folder.


def _refuse_unusable(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SpanError(f"{folder} is a file. Name a folder for the lessons.")
    if folder.exists() and folder.samefile(source_folder()):
        raise SpanError(f"{folder} holds the course's originals. Name a folder for your copies.")


def _is_writable(folder: Path) -> bool:
    try:
        try_writing_in(folder)
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return False
        raise
    return True


def _needed(path: Path, fresh: bytes, given: Fingerprints | None) -> Action:
    """What to do with the learner's copy at ``path``, which started out as ``given``."""
    if not path.exists() and not path.is_symlink():
        return Action.ADDED
    try:
        found = _fingerprints(path.read_bytes())
    except (OSError, SpanError):
        return Action.UNREADABLE
    newest = _fingerprints(fresh)
    if found["cells"] == newest["cells"]:
        return Action.CURRENT
    if given is None:
        return Action.UNKNOWN
    if given["cells"] == newest["cells"]:
        return Action.EDITED
    if found["cells"] != given["cells"] or path.is_symlink() or is_read_only(path):
        return Action.OUTDATED
    return Action.REFRESHED


def _update_lesson(folder: Path, lesson: Lesson, manifest: Manifest) -> LessonUpdate:
    path, fresh = notebook_path(folder, lesson), fresh_copy(lesson).encode()
    action, old_copy = _needed(path, fresh, manifest.get(lesson.slug)), None
    if action is Action.REFRESHED:
        # No cell was edited, but the learner may still want the outputs of a run.
        was_saved = _fingerprints(path.read_bytes()) != manifest[lesson.slug]
        old_copy = _keep_old_copy(path) if was_saved else None
    if action in (Action.ADDED, Action.REFRESHED):
        write_atomically(path, fresh)
    if action in (Action.ADDED, Action.REFRESHED, Action.CURRENT):
        manifest[lesson.slug] = _fingerprints(fresh)
    return LessonUpdate(lesson, action, old_copy)


def _leave_as_it_is(folder: Path, lesson: Lesson) -> LessonUpdate:
    """In a read-only folder, a lesson only has to be there."""
    path, given = notebook_path(folder, lesson), _read_manifest(folder).get(lesson.slug)
    action = _needed(path, fresh_copy(lesson).encode(), given)
    if action is Action.ADDED:
        raise SpanError(
            f"{folder} is read-only and lacks {path.name}. "
            "Make it writable, or name another folder."
        )
    return LessonUpdate(lesson, Action.OUTDATED if action is Action.REFRESHED else action)


def _replace(path: Path, fresh: bytes) -> Path | None:
    differs = path.exists() and path.read_bytes() != fresh
    old_copy = _keep_old_copy(path) if differs else None
    if path.is_symlink():
        path.unlink()  # Its target may be someone else's.
    elif is_read_only(path):
        path.chmod(path.stat().st_mode | stat.S_IWUSR)  # A fresh lesson must be writable.
    write_atomically(path, fresh)
    return old_copy


def _fingerprints(content: bytes) -> Fingerprints:
    """Saving or running a notebook changes "file". Only editing it changes "cells"."""
    # Shift+Enter in the last cell adds an empty one.
    cells = [cell for cell in read_cells(content) if cell.source.strip()]
    return {
        "cells": hashlib.sha256(json.dumps(cells).encode()).hexdigest(),
        "file": hashlib.sha256(content).hexdigest(),
    }


def _keep_old_copy(path: Path) -> Path:
    content, shelf = path.read_bytes(), path.parent / OLD_COPIES
    shelf.mkdir(exist_ok=True)
    names = (shelf / f"{path.stem}.{number}{path.suffix}" for number in itertools.count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    write_atomically(copy, content)
    return copy


def _read_manifest(folder: Path) -> Manifest:
    """A lost or damaged manifest reads as empty. That is safe: nothing then counts as untouched."""
    path = folder / MANIFEST_NAME
    try:
        data = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError, RecursionError):
        return {}
    match data:
        case {"version": int(version)} if version > MANIFEST_VERSION:
            raise SpanError(
                f"{path} has version {version} and this spanlib reads version {MANIFEST_VERSION}. "
                "Upgrade spanlib, or name another folder."
            )
        case {"version": int(), "lessons": dict(lessons)}:
            return {
                slug: entry
                for slug, entry in lessons.items()
                if isinstance(entry, dict) and {"cells", "file"} <= entry.keys()
            }
    return {}


@contextmanager
def _manifest_of(folder: Path) -> Iterator[Manifest]:
    """Lock the folder and lend its manifest. Changes are saved, even if a later step fails."""
    path = folder / MANIFEST_NAME
    with locked(path):
        clear_leftovers(
            folder, [notebook_path(folder, lesson).name for lesson in catalog.lessons()]
        )
        clear_leftovers(folder / OLD_COPIES)
        before = _read_manifest(folder)
        manifest = dict(before)
        try:
            yield manifest
        finally:
            # A stale manifest is safe: a copy that it does not describe counts as edited.
            if manifest != before and not is_read_only(path):
                data = {"version": MANIFEST_VERSION, "lessons": manifest}
                write_atomically(path, json.dumps(data, indent=1) + "\n")
