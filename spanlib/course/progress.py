"""Which exercises a learner has passed, kept in one file beside the notebooks."""

import json
import os
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from spanlib._io.files import is_read_only, locked, write_atomically
from spanlib.course import catalog
from spanlib.spans import SpanError

FILE_NAME = "spanlib-progress.json"
MANIFEST_NAME = ".spanlib-lessons.json"
VERSION = 1

_found: Path | None = None


def passed(folder: Path) -> dict[str, str]:
    """When each exercise was first passed, by id. A damaged file raises ``SpanError``."""
    path = folder / FILE_NAME
    with ExitStack() as stack:
        # Windows cannot replace a file that is being read, so readers take the lock too.
        if path.exists():
            with suppress(OSError):  # A read-only folder has no lock, and no writer either.
                stack.enter_context(locked(path))
        return dict(_load(path)["passed"])


def record(exercise_id: str) -> str | None:
    """Note a pass. Never raises: if it cannot be saved, the result is a sentence that says why."""
    if os.environ.get("SPANLIB_PROGRESS", "").lower() == "off":
        return None
    try:
        if folder := _lesson_folder():
            _add(folder / FILE_NAME, exercise_id)
    except SpanError as error:
        return f"This pass was not saved: {error}"
    except TimeoutError:
        return f"This pass was not saved: another kernel is using {FILE_NAME}; run the cell again."
    except Exception as error:  # Whatever the disk does, the lesson goes on.
        reason = getattr(error, "strerror", None) or type(error).__name__
        return f"This pass was not saved: {FILE_NAME} cannot be written ({reason})."
    return None


def _lesson_folder() -> Path | None:
    """The folder of lessons that this process runs in, or last ran in. Elsewhere, nothing."""
    global _found
    here = Path.cwd()
    # Only `spanlib learn` writes a manifest, so it also claims the folders below it.
    owners = [folder for folder in (here, *here.parents) if os.path.exists(folder / MANIFEST_NAME)]
    if owners:
        _found = owners[0]
    elif (here / FILE_NAME).exists() or any(map(_is_lesson, here.glob("[0-9][0-9]-*.ipynb"))):
        _found = here
    return _found


def _is_lesson(notebook: Path) -> bool:
    # A renamed copy such as 04-chunk-citations-Copy1.ipynb counts too.
    return any(notebook.name.startswith(lesson.slug) for lesson in catalog.lessons())


def _add(path: Path, exercise_id: str) -> None:
    if exercise_id in passed(path.parent):
        return
    if is_read_only(path):
        raise SpanError(f"{FILE_NAME} is read-only; make it writable and run the cell again.")
    with locked(path):
        data = _load(path)  # Another kernel may have written since.
        data["passed"].setdefault(exercise_id, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))
        write_atomically(path, json.dumps(data, indent=1) + "\n")


def _load(path: Path) -> dict[str, Any]:
    def damaged(reason: str) -> SpanError:
        return SpanError(
            f"{FILE_NAME} is damaged ({reason}) and was left as it is; "
            "repair it, or rename it to start a new one."
        )

    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {"version": VERSION, "passed": {}}
    except json.JSONDecodeError as error:
        raise damaged(f"line {error.lineno} is not JSON") from None
    except (ValueError, RecursionError):
        raise damaged("it is not JSON in UTF-8") from None
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise damaged('it has no "version" number')
    if version > VERSION:
        raise SpanError(
            f"{FILE_NAME} has version {version} and this spanlib reads version {VERSION}; "
            "upgrade spanlib."
        )
    times = data.get("passed")
    if not isinstance(times, dict) or not all(isinstance(time, str) for time in times.values()):
        raise damaged('"passed" should map each exercise id to a time')
    return dict(data)
