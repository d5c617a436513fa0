"""The notebooks that leave the book: to the reader's disk, and into JupyterLite."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from livebook import cells, npm
from spanlib.course.lesson import Lesson
from spanlib.course.local import workspace

MARK_VERSION = 1
# The first two editions marked no cell. This has the digest of each of theirs, by lesson and id.
UNMARKED = npm.HERE / "unmarked-cells.json"


def write_notebooks(folder: Path, lessons: Sequence[Lesson]) -> None:
    """Each lesson, and all of them in one file for the page to put answers into."""
    folder.mkdir(exist_ok=True)
    unmarked = json.loads(UNMARKED.read_bytes())
    together = {}
    for lesson in lessons:
        notebook = json.loads(workspace.fresh_copy(lesson))
        editable = list(cells.runnable(lesson.slug, notebook))
        notebook["metadata"]["spanlib"] = {"version": MARK_VERSION, "lesson": lesson.slug}
        for cell in editable:  # so that "Open my work" can tell, in any edition, what was edited
            original = notebook["cells"][cell.index]
            digest = npm.digest("".join(original["source"]).encode())
            original["metadata"]["spanlib"] = {"key": cell.key, "digest": digest}
        text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
        (folder / f"{lesson.slug}.ipynb").write_text(text, encoding="utf-8")
        together[lesson.slug] = {
            "notebook": notebook,
            "cells": list(map(asdict, editable)),
            "unmarked": unmarked.get(lesson.slug, {}),
        }
    (folder / "all.json").write_text(json.dumps(together), encoding="utf-8")
