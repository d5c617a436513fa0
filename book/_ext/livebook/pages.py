"""Mark a lesson's cells and explorers for the page's script to find."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from livebook import cells, front, layout, views
from livebook.layout import html
from spanlib.course import catalog
from spanlib.course.checking.bound_it import BoundIt
from spanlib.course.pictures import explorer, markup
from spanlib.course.pictures.controls import State

EXPLORER = re.compile(r'\s*<div class="spanlib-explorer" data-explorer="([^"]+)"')
PHONE_COLUMNS = 30
FOLDED = {"setup": "Setup code", "figure": "Code"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NO_SCRIPT = (
    '<noscript><p class="live-warning">This part needs JavaScript to respond.</p></noscript>'
)
AUDIT_BOX = f'<div class="live-audit">{NO_SCRIPT}</div>'


def parts(node: nodes.Node, kind: str) -> list[nodes.container]:
    """The elements of one kind that MyST-NB made from a notebook."""
    return [part for part in node.findall(nodes.container) if part.get("nb_element") == kind]


def make_live(app: Sphinx, doctree: nodes.document) -> None:
    keep_spans_whole(doctree)
    widgets = take_widget_state(app)
    for node in list(doctree.findall(nodes.raw)):
        if found := EXPLORER.match(node.astext()):
            shown = front.SURPRISE if found[1] == front.SURPRISE.id else catalog.explorer(found[1])
            usual = explorer.step(shown)
            view = opening_view(node, widgets) or usual
            is_opening_figure = usual.get("compact") and view["state"] == usual["state"]
            worked_out = views.as_attributes(shown) if is_opening_figure else ""
            node.replace_self(html(live_explorer(found[1], view, node.astext(), worked_out)))

    slug = app.env.docname.removeprefix("notebooks/")
    lesson = next((each for each in catalog.lessons() if each.slug == slug), None)
    if lesson is None:
        return
    notebook = json.loads(Path(app.env.doc2path(app.env.docname)).read_bytes())
    runnable = {cell.index: cell for cell in cells.runnable(slug, notebook)}
    layout.lay_out(doctree, lesson, notebook, runnable)
    for node in parts(doctree, "cell_code"):
        cell = runnable[node["cell_index"]]
        if cells.only_call(cell.starter) == "claims":  # its exercise shows them, to be ticked
            node.parent.remove(node)
            continue
        drop_standby_outputs(node)
        replace_widgets(node, slug)
        mark_cell(node, cell)
    page = doctree.next_node(nodes.section)
    page.insert(1, html(lesson_links(slug)))
    page.append(html(lesson_end(slug)))
    # The rail of five steps takes the place of the contents list.
    app.env.metadata[app.env.docname]["html_theme.sidebar_secondary.remove"] = True


def keep_spans_whole(doctree: nodes.document) -> None:
    """Code such as `[4, 9]` is not broken across lines, if it is short enough for a phone."""
    for code in doctree.findall(nodes.literal):
        if re.search(r"\d, -?\d", code.astext()) and len(code.astext()) <= PHONE_COLUMNS:
            code["classes"].append("live-unbroken")


def take_widget_state(app: Sphinx) -> dict[str, Any]:
    """The widgets of the notebook just run, by model id. MyST-NB would put them in the page."""
    scripts = app.env.nb_metadata.get(app.env.docname, {}).get("js_files", {})
    _, script = scripts.pop("ipywidgets_state", (None, None))
    return json.loads(script["body"])["state"] if script else {}


def opening_view(picture: nodes.raw, widgets: dict[str, Any]) -> State | None:
    """The view that this output's widget held, since a lesson may open it in any state."""
    if picture.parent.get("mime_type"):
        for output in picture.parent.parent.children:
            if output["mime_type"] == WIDGET_VIEW:
                return next(
                    (w["state"]["view"] for id, w in widgets.items() if id in output.astext()), None
                )
    return None


def live_explorer(explorer_id: str, view: State, picture: str, more: str = "") -> str:
    """The first view travels with the page, so the controls are there before Python is."""
    data = f'data-explorer="{explorer_id}" data-view="{escape(json.dumps(view))}"'
    return f'<div class="live-explorer" {data} {more}>{picture}{NO_SCRIPT}</div>'


def mark_cell(node: nodes.container, cell: cells.Cell) -> None:
    tags = node["cell_metadata"].get("tags", [])
    role = "exercise" if cell.exercise else cells.role(cell.starter, tags)
    data = {"number": str(cell.number), "key": cell.key, "starter": cell.starter}
    if cell.exercise:
        data |= {"exercise": cell.exercise, "call": cell.call}
        for output in parts(node, "cell_code_output"):  # "not attempted"
            output.parent.remove(output)
        if isinstance(exercise := catalog.exercise(cell.exercise), BoundIt):
            node.insert(0, html(tick_boxes(exercise)))
            data["alone"] = ""
        node.append(html(NO_SCRIPT))
    elif cells.stands_alone(cell.starter):
        data["alone"] = ""
    if role in FOLDED:
        fold_source(node, FOLDED[role])
    attributes = " ".join(f'data-{name}="{escape(value)}"' for name, value in data.items())
    node.insert(0, html(f'<div class="live-cell live-{role}" {attributes}>'))
    node.append(html("</div>"))


def fold_source(cell: nodes.container, label: str) -> None:
    """The output comes first, and the code is one click below it."""
    [source] = parts(cell, "cell_code_source")
    cell.remove(source)
    cell += [html(f'<details class="live-code"><summary>{label}</summary>'), source]
    cell += html("</details>")


def tick_boxes(exercise: BoundIt) -> str:
    boxes = "".join(
        f'<label><input type="checkbox" value="{letter}"><b>{letter}.</b> '
        f"<span>{markup.prose(claim.text)}</span></label>"
        for letter, claim in exercise.lettered.items()
    )
    legend = "<legend>Tick each claim that must be true</legend>"
    return f'<fieldset class="live-claims">{legend}{boxes}</fieldset>'


def drop_standby_outputs(cell: nodes.container) -> None:
    """They stand in for a widget whose kernel has gone, which happens only in JupyterLab."""
    for bundle in parts(cell, "mime_bundle"):
        if any('class="spanlib-standby' in child.astext() for child in bundle.children):
            bundle.parent.remove(bundle)


def replace_widgets(cell: nodes.container, slug: str) -> None:
    """The page has its own upload box. Any other widget needs a kernel: say where there is one."""
    for bundle in parts(cell, "mime_bundle"):
        outputs = {child["mime_type"]: child.astext() for child in bundle.children}
        if "UploadBox()" in parts(cell, "cell_code_source")[0].astext():
            bundle.replace_self(html(AUDIT_BOX))
        elif WIDGET_VIEW in outputs and "live-explorer" not in outputs.get("text/html", ""):
            link = f'<a href="{lite_address(slug)}">Open this lesson in JupyterLite</a>'
            note = html(
                f'<p class="live-note">{link} to use this part, with nothing to install.</p>'
            )
            bundle.replace_self([bundle.deepcopy(), note] if "text/html" in outputs else note)


def lite_address(slug: str) -> str:
    return f"../lite/lab/index.html?path={slug}.ipynb"


def lesson_links(slug: str) -> str:
    return (
        f'<p class="live-links" data-lesson="{slug}"><span class="live-python"></span>'
        f'<a href="{lite_address(slug)}">Open in JupyterLite</a>'
        f'<a href="{slug}.ipynb" download>Download the notebook</a></p>'
    )


def lesson_end(slug: str) -> str:
    return (
        f'<div class="live-work" data-lesson="{slug}"><p>What you type here is kept in this '
        'browser only: see <a href="../book/reference/storage.html">where your work is stored</a>.'
        "</p></div>"
    )
