"""The core and the tracks. _toc.yml lists them, each as a part that holds lessons."""

from fnmatch import fnmatch

import yaml

from livebook import npm
from spanlib import SpanError
from spanlib.course import catalog

TOC = npm.HERE.parents[2] / "_toc.yml"


def tracks() -> dict[str, list[catalog.Lesson]]:
    """The lessons of each part, by its caption."""
    found = {}
    for part in yaml.safe_load(TOC.read_bytes())["parts"]:
        patterns = [chapter.get("glob", "") for chapter in part["chapters"]]
        lessons = [
            lesson
            for pattern in patterns
            for lesson in catalog.lessons()
            if fnmatch(f"notebooks/{lesson.slug}", pattern)
        ]
        if lessons:
            found[part["caption"]] = lessons
    return found


def track(caption: str) -> list[catalog.Lesson]:
    known = tracks()
    if caption not in known:
        raise SpanError(f"_toc.yml has no part {caption!r}. It has: {', '.join(known)}.")
    return known[caption]


def in_reading_order() -> list[catalog.Lesson]:
    return [lesson for lessons in tracks().values() for lesson in lessons]
