"""A reveal.js deck for each lesson, cut from its notebook and its teaching note."""

import shutil
from collections.abc import Iterator, Sequence
from html import escape
from math import ceil
from pathlib import Path
from string import ascii_uppercase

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
from spanlib.course.pictures.markup import prose
from spanlib.course.pictures.menus import Question

logger = logging.getLogger(__name__)
SOURCES = npm.HERE / "deck"
REVEAL = ("dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js", "LICENSE")
# What a slide holds in the smallest letters that deck.js allows.
MOST_LINES, LINE_LENGTH = 16, 78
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
    """The deck, and the pages that it frames for the worked example and the explorer.

    In a frame of its own, an explorer is safe from the deck's keys, styles and scaling.
    """
    parts, note = outline.read(lesson), notes.read(lesson)
    deck = _page(
        f"Slides: {lesson.slug[:2]} {lesson.title}",
        ["reveal/reveal.css", "deck.css"],
        ["reveal/reveal.js", "reveal/notes.js", "deck.js"],
        '<main class="reveal"><div class="slides">\n'
        + "\n".join(_slides(lesson, parts, note))
        + "\n</div></main>",
    )
    return {
        f"{lesson.slug}.html": deck,
        f"{lesson.slug}-by-hand.html": _frame_page(parts.by_hand),
        f"{lesson.slug}-explorer.html": _frame_page(parts.explorer),
    }


def _frame_page(explorer_id: str) -> str:
    view = explorer.step(catalog.explorer(explorer_id))
    live = pages.live_explorer(explorer_id, view, explorer.static_html(explorer_id, view))
    styles, scripts = ["../_static/explorer.css", "frame.css"], ["../_static/live.js", "frame.js"]
    return _page(view["title"], styles, scripts, f"<main>{live}</main>")


def _slides(lesson: Lesson, parts: Outline, note: Note) -> Iterator[str]:
    def step(number: int) -> str:
        subtitle = parts.subtitles.get(number)
        return f"{number}. {STEPS[number - 1]}" + (f": {inline(subtitle)}" if subtitle else "")

    others = [name for name in note.parts if name not in notes.PARTS]
    yield _title(lesson, [_told(note, name) for name in ("The one idea", *others, "When late")])
    guess = ["Collect guesses before you explain.", *parts.after_highlight]
    yield _slide("What went wrong?", outline.to_html(parts.story), guess, kind="story")
    yield _slide(step(1), f'<div class="picture">{parts.picture}</div>', [parts.predicate])
    falsify = ["Ask for a result that would make this false."]
    yield _slide(step(1), f'<p class="large">{inline(parts.predicate)}</p>', falsify)

    yield _by_hand(lesson, parts.by_hand)
    walk = ["Walk the room, and move on when about two thirds have passed."]
    yield from _filled(step(2), parts.first_task, walk)
    yield _question(f"3. {STEPS[2]}", note, "Check")  # The subtitle would answer it.
    if parts.vote_code:
        yield from _filled("The code for the vote", parts.vote_code, ["Read it aloud together."])
    yield _vote(parts.vote)
    still = explorer.still_html(explorer.step(catalog.explorer(parts.explorer)))
    projector = [note.parts["On the projector"]]
    yield _framed(f"4. {STEPS[3]}", f"{lesson.slug}-explorer.html", still, projector)
    yield _question("In pairs", note, "Pairs")

    for exercise in lesson.required:
        if isinstance(exercise, BoundIt):
            yield from _claims(step(5), exercise, parts.tasks[exercise.id])
    yield from _filled("Key points", parts.key_points, [_told(note, "The one idea")])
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


def _by_hand(lesson: Lesson, explorer_id: str) -> str:
    example = catalog.explorer(explorer_id)
    names = "".join(f"<li>{inline(step.name)}</li>" for step in example.steps)
    return _framed(
        f"By hand: {inline(example.title)}",
        f"{lesson.slug}-by-hand.html",
        f"<ol>{names}</ol>{example.steps[-1].picture._repr_html_()}",
        ["Before each step, ask the room what it will give."],
    )


def _framed(heading: str, page: str, still: str, said: Sequence[str]) -> str:
    """``still`` stands in for the page on paper."""
    frame = f'<iframe title="{escape(heading)}" data-src="{page}" data-preload></iframe>'
    return _slide(heading, f'{frame}<div class="picture still">{still}</div>', said, kind="framed")


def _vote(question: Question) -> str:
    lettered = list(zip(ascii_uppercase, question.options, strict=False))
    choices = "".join(f"<li>{prose(option.text)}</li>" for option in question.options)
    [answer] = [letter for letter, option in lettered if option is question.right]
    picture = question.picture and f'<div class="picture">{question.picture._repr_html_()}</div>'
    return _slide(
        "Vote",
        f'<p>{prose(question.text)}</p>{picture or ""}<ol class="choices" type="A">{choices}</ol>'
        f'<p class="fragment answer">The answer is {answer}.</p>',
        [
            "Everyone votes alone, argues with a neighbour for a minute, and votes again. "
            "The next key press shows the answer.",
            *(f"**{letter}.** {option.why}" for letter, option in lettered),
        ],
    )


def _question(heading: str, note: Note, part: str) -> str:
    return _slide(heading, f'<p class="large">{inline(note.shown(part))}</p>', [note.parts[part]])


def _filled(heading: str, blocks: Sequence[str], said: Sequence[str]) -> Iterator[str]:
    """As many slides as the blocks need, in letters that the back row can read."""
    slides: list[list[str]] = [[]]
    for block in blocks:
        if slides[-1] and sum(map(_lines, [*slides[-1], block])) > MOST_LINES:
            slides.append([])
        slides[-1].append(block)
    for shown in slides:
        yield _slide(heading, outline.to_html(shown), said)


def _lines(block: str) -> float:
    """An estimate, with half a line for the space that follows."""
    return 0.5 + sum(max(ceil(len(line) / LINE_LENGTH), 1) for line in block.split("\n"))


def _claims(heading: str, bound: BoundIt, task: Sequence[str]) -> Iterator[str]:
    claims = [f"**{letter}.** {claim.text}" for letter, claim in bound.lettered.items()]
    key = [
        f"**{letter}: {'supported' if claim.supported else 'not supported'}.** {claim.why}"
        for letter, claim in bound.lettered.items()
    ]
    together = sum(map(_lines, [*task, *claims])) <= MOST_LINES
    for blocks in [[*task, *claims]] if together else [task, claims]:
        yield from _filled(heading, blocks, key)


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
