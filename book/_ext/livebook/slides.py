"""A reveal.js deck for each lesson, cut from its notebook and its teaching note."""

import shutil
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

from livebook import notes, npm, outline, pages
from livebook.notes import Note
from livebook.outline import Outline, inline
from spanlib import SpanError
from spanlib.course import catalog
from spanlib.course.checking import BoundIt
from spanlib.course.lesson import Lesson
from spanlib.course.pictures import explorer

logger = logging.getLogger(__name__)
SOURCES = npm.HERE / "deck"
REVEAL = ("dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js", "LICENSE")
# More than this does not fit on a slide in letters that the back row can read.
MOST_WORDS = 70
STEPS = ("Predicate", "Bounded task", "Independent check", "Counterexample", "Bounded claim")


def write_decks(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    folder = Path(shutil.copytree(SOURCES, Path(app.outdir, "slides"), dirs_exist_ok=True))
    (folder / "reveal").mkdir(exist_ok=True)
    for name in REVEAL:
        shutil.copy(npm.node_modules() / "reveal.js" / name, folder / "reveal")
    for lesson in catalog.lessons():
        try:
            for name, html in deck_files(lesson).items():
                (folder / name).write_text(html, encoding="utf-8")
        except SpanError as error:
            logger.warning("%s", error)


def deck_files(lesson: Lesson) -> dict[str, str]:
    """The deck, and the page that it frames for the explorer.

    In a frame of its own, the explorer is safe from the deck's keys, styles and scaling.
    """
    parts, note = outline.read(lesson), notes.read(lesson)
    view = explorer.step(catalog.explorer(parts.explorer))
    still = explorer.static_html(parts.explorer, view)
    deck = _page(
        f"Slides: {lesson.slug[:2]} {lesson.title}",
        ["reveal/reveal.css", "deck.css"],
        ["reveal/reveal.js", "reveal/notes.js", "deck.js"],
        '<main class="reveal"><div class="slides">\n'
        + "\n".join(_slides(lesson, parts, note, explorer.still_html(view)))
        + "\n</div></main>",
    )
    frame = _page(
        view["title"],
        ["../_static/explorer.css", "frame.css"],
        ["../_static/live.js", "frame.js"],
        f"<main>{pages.live_explorer(parts.explorer, view, still)}</main>",
    )
    return {f"{lesson.slug}.html": deck, f"{lesson.slug}-explorer.html": frame}


def _slides(lesson: Lesson, parts: Outline, note: Note, still: str) -> Iterator[str]:
    def step(number: int) -> str:
        subtitle = parts.subtitles.get(number)
        return f"{number}. {STEPS[number - 1]}" + (f": {inline(subtitle)}" if subtitle else "")

    others = [name for name in note.parts if name not in notes.PARTS]
    yield _title(lesson, [_told(note, name) for name in ("The one idea", *others, "When late")])
    yield _slide(
        "What went wrong?",
        f'<p class="story">{inline(parts.story)}</p>'
        f'<div class="highlight">{inline(parts.wrong_highlight)}</div>',
        ["Collect guesses before you explain.", parts.after_highlight],
    )
    yield _slide(
        step(1),
        f'<p class="large">{inline(parts.predicate)}</p>',
        ["Ask for a result that would make this false.", _told(note, "On the projector")],
    )
    if parts.picture:
        yield _slide(step(1), f'<div class="picture">{parts.picture}</div>', [parts.predicate])

    walk = ["Walk the room, and move on when about two thirds have passed."]
    if len(parts.tasks) == 1:
        yield from _lists(step(2), f"Write {parts.tasks[0]}", parts.brief, walk)
    else:
        yield from _lists(
            step(2), "Write these. Their briefs are in the lesson.", parts.tasks, walk
        )
    yield _question(f"3. {STEPS[2]}", note, "Check")  # The subtitle would answer it.
    yield _vote(note)
    yield _slide(
        f"4. {STEPS[3]}",  # The subtitle is of the step's story, which the explorer may not show.
        f'<iframe title="The explorer" data-src="{lesson.slug}-explorer.html" data-preload>'
        f'</iframe><div class="picture still">{still}</div>',
        [note.parts["On the projector"]],
        kind="explorer",
    )
    yield _question("In pairs", note, "Pairs")

    if parts.claims:
        *evidence, question = outline.sentences(parts.evidence)
        if evidence := " ".join([parts.tried, *evidence]).strip():
            yield _slide(step(5), f"<p>{inline(evidence)}</p>", ["This is all that was shown."])
        yield from _lists(step(5), question, parts.claims, _key_to_claims(lesson), "claims")
    else:
        yield _slide(step(5), f"<p>{inline(parts.bound)}</p>", [note.parts["The one idea"]])
    yield from _lists("Key points", "", parts.key_points, [_told(note, "The one idea")])
    yield _question("Before you go", note, "Exit question")


def _title(lesson: Lesson, said: Sequence[str]) -> str:
    return (
        f'<section class="title"><div class="body"><p>Off by a Little, lesson {lesson.slug[:2]}</p>'
        f"<h1>{escape(lesson.title)}</h1></div>"
        f'<p class="help"><kbd>→</kbd> next <kbd>S</kbd> notes <kbd>F</kbd> full screen '
        f'<a href="?print-pdf">Lay out for printing</a> '
        f'<a href="../notebooks/{lesson.slug}.html">The lesson</a>'
        f"</p>{_speaker_notes(said)}</section>"
    )


def _vote(note: Note) -> str:
    choices = "".join(f"<li>{inline(choice)}</li>" for choice in note.choices)
    return _slide(
        "Vote",
        f'<p>{inline(note.shown("Vote"))}</p><ol class="choices" type="A">{choices}</ol>'
        f'<p class="fragment answer">{inline(note.shown("Answer"))}</p>',
        [
            "Everyone votes alone, argues with a neighbour for a minute, and votes again. "
            "The next key press shows the answer.",
            note.parts["Answer"],
        ],
    )


def _question(heading: str, note: Note, part: str) -> str:
    return _slide(heading, f'<p class="large">{inline(note.shown(part))}</p>', [note.parts[part]])


def _lists(
    heading: str, lead: str, items: Sequence[str], said: Sequence[str], kind: str = ""
) -> Iterator[str]:
    """As few slides as hold the list, evenly filled. Each repeats the ``lead``."""
    room = max(MOST_WORDS - len(lead.split()), MOST_WORDS // 2)
    slides = min(len(items), -(-len(" ".join(items).split()) // room))
    each = -(-len(items) // slides)
    for start in range(0, len(items), each):
        bullets = "".join(f"<li>{inline(item)}</li>" for item in items[start : start + each])
        opening = f'<p class="lead">{inline(lead)}</p>' if lead else ""
        yield _slide(heading, f'{opening}<ul class="{kind}">{bullets}</ul>', said)


def _key_to_claims(lesson: Lesson) -> list[str]:
    bound = next((each for each in lesson.exercises if isinstance(each, BoundIt)), None)
    return [
        f"**{letter}: {'supported' if claim.supported else 'not supported'}.** {claim.why}"
        for letter, claim in (bound.lettered.items() if bound else ())
    ]


def _told(note: Note, part: str) -> str:
    return f"**{part}.** {note.parts[part]}"


def _slide(heading: str, body: str, said: Sequence[str], kind: str = "") -> str:
    return (
        f'<section class="{kind}"><h2>{heading}</h2><div class="body">{body}</div>'
        f"{_speaker_notes(said)}</section>"
    )


def _speaker_notes(said: Sequence[str]) -> str:
    paragraphs = "\n\n".join(said).split("\n\n")
    return f'<aside class="notes">{"".join(f"<p>{inline(p)}</p>" for p in paragraphs)}</aside>'


def _page(title: str, styles: Sequence[str], scripts: Sequence[str], body: str) -> str:
    head = "".join(f'<link rel="stylesheet" href="{style}">' for style in styles)
    head += "".join(f'<script defer src="{script}"></script>' for script in scripts)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{escape(title)}</title><link rel="icon" href="../_static/favicon.svg">{head}'
        f"</head>\n<body>{body}</body></html>\n"
    )
