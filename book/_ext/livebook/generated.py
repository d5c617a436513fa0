"""Replace each `<!-- generated: NAME ARGUMENTS -->` in a Markdown page with facts from the code."""

import re
from html import escape

from sphinx.application import Sphinx
from sphinx.util import logging

from livebook import front, kit, pack, pages, tracks
from livebook.api import api_page
from spanlib import SpanError
from spanlib.course import catalog
from spanlib.course.pictures import explorer

logger = logging.getLogger(__name__)
MARKER = re.compile(r"(?<!`)<!-- generated: ([\w-]+)(.*?) -->")


def still_explorer(shown: explorer.Explorer) -> str:
    return explorer.static_html(shown.id, explorer.step(shown)).replace("\n", "&#10;")


def chosen(numbers: tuple[str, ...]) -> list[catalog.Lesson]:
    """The lessons with these numbers, or all of them."""
    return list(map(kit.lesson, numbers) if numbers else catalog.lessons())


def duration(*numbers: str) -> str:
    """Rounded to the half hour, since each lesson's time is an estimate."""
    minutes = sum(lesson.minutes for lesson in chosen(numbers))
    if minutes < 75:
        return f"{minutes} minutes"
    hours, half = divmod(round(minutes / 30), 2)
    return f"{hours}{'½' * half} hours"


def link(lesson: catalog.Lesson, text: str) -> str:
    return f"[{text}](/notebooks/{lesson.slug}.ipynb)"


def track(*caption: str) -> str:
    """One part of the course's map. The page's script marks the lessons that are finished."""
    lessons = tracks.track(" ".join(caption))
    stops = "".join(
        f'<li><a href="../notebooks/{lesson.slug}.html"><b>{lesson.slug[:2]}</b> '
        f"<span>{escape(lesson.title)}</span> <small>{lesson.minutes} min</small></a></li>"
        for lesson in lessons
    )
    return f'<ol class="live-track">{stops}</ol>'


def track_duration(*caption: str) -> str:
    return duration(*(lesson.slug[:2] for lesson in tracks.track(" ".join(caption))))


def clinic() -> str:
    [found] = [lesson for lesson in catalog.lessons() if lesson.cases]
    address = f"../notebooks/{found.slug}.html#case-1-your-turn"
    return f'Think you know this already? <a href="{address}">Try a case</a>.'


GENERATORS = {
    "audit-box": lambda: pages.AUDIT_BOX,
    "api": api_page,
    "clinic": clinic,
    "duration": duration,
    "explorer": lambda explorer_id: still_explorer(catalog.explorer(explorer_id)),
    "front-figure": lambda: still_explorer(front.SURPRISE),
    "track": track,
    "track-duration": track_duration,
    **kit.GENERATORS,
    **pack.GENERATORS,
}


def fill_in(app: Sphinx, docname: str, source: list[str]) -> None:
    def generate(marker: re.Match[str]) -> str:
        try:
            if marker[1] not in GENERATORS:
                raise SpanError(f"The names are: {', '.join(GENERATORS)}.")
            return MARKER.sub(generate, GENERATORS[marker[1]](*marker[2].split()))
        except SpanError as error:
            logger.warning("%s: %s", marker[0], error, location=docname)
            return ""

    if docname.startswith("book/"):
        source[0] = MARKER.sub(generate, source[0])
