"""Read a lesson's teaching note, from book/instructors/notes. Its parts stay Markdown."""

import re
from dataclasses import dataclass
from pathlib import Path

from spanlib import SpanError
from spanlib.course.lesson import Lesson

FOLDER = Path(__file__).parents[2] / "instructors" / "notes"
PARTS = ("The one idea", "On the projector", "Check", "Pairs", "Exit question", "When late")
TIME = re.compile(r"About (\d+) minutes with a room")


@dataclass(frozen=True)
class Note:
    """``parts`` has the text under each heading. A note may add headings of its own."""

    minutes: int
    parts: dict[str, str]

    def shown(self, part: str) -> str:
        """The first paragraph, which the room may see."""
        return self.parts[part].partition("\n\n")[0]

    def aside(self, part: str) -> str:
        """The rest, which is for the teacher."""
        return self.parts[part].partition("\n\n")[2]


def read(lesson: Lesson) -> Note:
    path = FOLDER / f"{lesson.slug}.md"
    name = f"book/instructors/notes/{path.name}"
    if not path.exists():
        raise SpanError(f"Lesson {lesson.slug[:2]} needs a teaching note, in {name}.")
    opening, *rest = re.split(r"^## +(.+?) *$", path.read_text(encoding="utf-8"), flags=re.M)
    parts = {heading: text.strip() for heading, text in zip(rest[::2], rest[1::2], strict=True)}
    time = TIME.search(opening)
    note = Note(int(time[1]) if time else 0, parts)
    missing = [f"'## {part}'" for part in PARTS if not parts.get(part)]
    if not time:
        missing.append("a first line such as 'About 45 minutes with a room.'")
    if missing:
        raise SpanError(f"{name} needs {' and '.join(missing)}")
    return note
