"""What the slides and the learner's sheet show of a lesson: its tagged cells, as Markdown."""

import ast
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt

from livebook import cells
from spanlib import SpanError
from spanlib.course.lesson import Lesson
from spanlib.course.pictures.menus import Question

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"
MARKDOWN = MarkdownIt("commonmark").enable("table")
NEEDED = (
    "opening",
    "aim",
    "predicate",
    "picture",
    "by-hand",
    "task",
    "explorer",
    "vote",
    "key-points",
)
SUBTITLE = re.compile(r"^## ([1-5])\. [^:\n]+: *(.+)", re.MULTILINE)
FIRST_ARGUMENT = re.compile(r"""course\.\w+\(\s*["']([^"']+)""")


@dataclass(frozen=True)
class Outline:
    """A list holds the blocks of one cell. ``tasks`` has such a list for each exercise's id."""

    story: list[str]
    after_highlight: list[str]
    outcome: str
    builds_on: list[str]
    subtitles: dict[int, str]
    predicate: str
    picture: str
    by_hand: str
    first_task: list[str]
    tasks: dict[str, list[str]]
    vote: Question
    vote_code: list[str]
    explorer: str
    key_points: list[str]


def read(lesson: Lesson) -> Outline:
    notebook = nbformat.read(NOTEBOOKS / f"{lesson.slug}.ipynb", as_version=4).cells
    tagged = {tag: cell for cell in reversed(notebook) for tag in cell.metadata.get("tags", [])}
    if missing := [tag for tag in NEEDED if tag not in tagged]:
        raise SpanError(f"For its slides, {lesson.slug}.ipynb needs a cell tagged {missing[0]}.")

    def shown_by(tag: str) -> str:
        if found := FIRST_ARGUMENT.search(tagged[tag].source):
            return found[1]
        raise SpanError(f"In {lesson.slug}.ipynb, the cell tagged {tag} needs a call with an id.")

    opening, aim = blocks(tagged["opening"].source), tagged["aim"].source
    highlight = max((n for n, block in enumerate(opening) if "<mark>" in block), default=0)
    prose = "\n".join(cell.source for cell in notebook if cell.cell_type == "markdown")
    vote = {question.id: question for question in lesson.questions}[shown_by("vote")]
    return Outline(
        story=opening[: highlight + 1],
        after_highlight=opening[highlight + 1 :],
        outcome=blocks(aim)[0].removeprefix("**You will**").strip(),
        builds_on=re.findall(r"\]\((\d\d)-", aim),
        subtitles={int(step): subtitle for step, subtitle in SUBTITLE.findall(prose)},
        predicate=re.sub(r"(?m)^> ?", "", tagged["predicate"].source),
        picture="".join(o.get("data", {}).get("text/html", "") for o in tagged["picture"].outputs),
        by_hand=shown_by("by-hand"),
        first_task=blocks(tagged["task"].source),
        tasks=_tasks(notebook),
        vote=vote,
        vote_code=_functions_named_in(vote, notebook),
        explorer=shown_by("explorer"),
        key_points=blocks(tagged["key-points"].source),
    )


def _tasks(notebook: list[nbformat.NotebookNode]) -> dict[str, list[str]]:
    kept = [cell for cell in notebook if cells.only_call(cell.source) != "claims"]
    return {
        exercise[0]: blocks(cell.source)
        for cell, following in pairwise(kept)
        if "task" in cell.metadata.get("tags", [])
        and (exercise := cells.split_exercise(following.source))
    }


def _functions_named_in(question: Question, notebook: list[nbformat.NotebookNode]) -> list[str]:
    """The lesson's own functions that a question is about, as blocks of code."""
    words = " ".join([question.text, *(option.text for option in question.options)])
    names = set(re.findall(r"`(\w+)[`(]", words))
    examples = [c.source for c in notebook if c.cell_type == "code"]
    return [
        f"```python\n{ast.get_source_segment(source, node)}\n```"
        for source in examples
        if not cells.split_exercise(source)
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef) and node.name in names
    ]


def blocks(markdown: str) -> list[str]:
    """Its paragraphs, quotes, tables, code and single list items, without its headings."""
    lines = markdown.split("\n")
    return [
        "\n".join(lines[slice(*token.map)]).strip()
        for token in MARKDOWN.parse(markdown)
        if token.map
        and (token.level == 0 or (token.level, token.type) == (1, "list_item_open"))
        and token.type not in ("heading_open", "bullet_list_open", "ordered_list_open")
    ]


def to_html(blocks: list[str]) -> str:
    return _without_links(MARKDOWN.render("\n\n".join(blocks)))


def inline(markdown: str) -> str:
    return _without_links(MARKDOWN.renderInline(markdown))


def _without_links(html: str) -> str:
    """They lead from the notebook or the note, and would lead nowhere from here."""
    return re.sub(r"</?a\b[^>]*>", "", html)
