"""Give a lesson's page its shape: the five steps, a card for each exercise, and optional work."""

import re
from collections.abc import Mapping
from typing import Any

from docutils import nodes

from livebook.cells import Cell
from spanlib.course.catalog import Lesson

STEP = re.compile(r"(?P<number>[1-5])\. (?P<name>[^:]+): ")
OPTIONAL = " (optional)"
LINES_PER_CELL = 10_000  # MyST-NB numbers the lines of a notebook's first cell from here


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def lay_out(
    doctree: nodes.document, lesson: Lesson, notebook: dict[str, Any], code: Mapping[int, Cell]
) -> None:
    tags = [cell["metadata"].get("tags", []) for cell in notebook["cells"]]
    required = [exercise.id for exercise in lesson.required]
    exercises = [cell for cell in code.values() if cell.exercise]
    counted = [cell for cell in exercises if cell.exercise in required]
    repairs = [cell for cell in code.values() if "your-turn" in tags[cell.index]]

    for section in list(doctree.findall(nodes.section)):
        blocks = blocks_of(section)
        for tag in ("aim", "predicate"):
            if tagged := [block for block, index in blocks if tag in tags[index]]:
                wrap(tagged, f'<div class="live-{tag}">', "</div>")
        for cell in [*exercises, *repairs]:
            if card := card_of(cell, blocks, notebook):
                wrap(card, card_top(cell, counted), "</div>")
        mark_step(section)
        if OPTIONAL in section[0].astext():
            close_section(section)


def blocks_of(section: nodes.section) -> list[tuple[nodes.Element, int]]:
    """What stands directly under a heading, each with the index of the cell that it came from."""
    blocks, index = [], 0
    for child in section.children:
        if child.line:
            index = child.line // LINES_PER_CELL - 1
        if not isinstance(child, nodes.title | nodes.section):
            blocks.append((child, index))
    return blocks


def card_of(
    cell: Cell, blocks: list[tuple[nodes.Element, int]], notebook: dict[str, Any]
) -> list[nodes.Element]:
    """The task before an exercise's cell, the cell, and the help after it."""
    if cell.index not in [index for _, index in blocks]:
        return []
    above = notebook["cells"][: cell.index]
    task = max(index for index, each in enumerate(above) if each["cell_type"] == "markdown")
    card = [block for block, index in blocks if task <= index <= cell.index]
    after = [block for block, index in blocks if index == cell.index + 1]
    if after and after[0].astext().startswith("<details"):
        while "</details>" not in after[-1].astext():
            after.pop()
        card += wrap(after, '<div class="live-help">', "</div>")
    return card


def card_top(cell: Cell, counted: list[Cell]) -> str:
    name = "Optional exercise" if cell.exercise else "Your turn"
    if cell in counted:
        name = f"Exercise {counted.index(cell) + 1} of {len(counted)}"
    return (
        f'<div class="live-card" role="group" aria-label="{name}">'
        f'<p class="live-title"><span>{name}</span><span class="live-badge"></span></p>'
    )


def wrap(blocks: list[nodes.Element], before: str, after: str) -> list[nodes.Element]:
    parent, first, last = blocks[0].parent, html(before), html(after)
    parent.insert(position(blocks[0]), first)
    parent.insert(position(blocks[-1]) + 1, last)
    return [first, *blocks, last]


def position(node: nodes.Node) -> int:
    return next(at for at, child in enumerate(node.parent.children) if child is node)


def mark_step(section: nodes.section) -> None:
    """Set the step's name above its subtitle. The heading's text stays as it was written."""
    title = section[0]
    found = STEP.match(title[0].astext())
    if not found or isinstance(section.parent.parent, nodes.section):
        return
    section["classes"] += ["live-step", f"live-step-{found['number']}"]
    name = nodes.inline("", f"{found['number']}. {found['name']}", classes=["live-step-name"])
    colon = nodes.inline("", ": ", classes=["visually-hidden"])
    words = title[0].astext()[found.end() :]
    # A subtitle that opens with code must keep its case.
    kind = ["live-subtitle", "live-sentence"] if words else ["live-subtitle"]
    title[:] = [name, colon, nodes.inline("", words, *title[1:], classes=kind)]


def close_section(section: nodes.section) -> None:
    title = section[0]
    for text in list(title.findall(nodes.Text)):
        text.parent.replace(text, nodes.Text(text.replace(OPTIONAL, "")))
    title += [nodes.Text(" "), nodes.inline("", "optional", classes=["live-tag"])]
    section["classes"].append("live-extra")
    section.insert(1, html('<details class="live-optional"><summary>Open this part</summary>'))
    section.append(html("</details>"))
