"""The Sphinx extension that makes the book live. book/publishing.md has an overview."""

import os
from importlib import resources
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

import spanlib
from livebook import (
    api,
    bundle,
    downloads,
    generated,
    kit,
    lite,
    npm,
    pack,
    pages,
    runtime,
    slides,
    start,
    terms,
    tracks,
    wheels,
)
from spanlib.course import catalog
from spanlib.course.local import glossary


def is_draft() -> bool:
    return os.environ.get("SPANLIB_DRAFT", "") not in ("", "0")


def configure(app: Sphinx, config: Config) -> None:
    os.environ["SPANLIB_PROGRESS"] = "off"  # the lessons' kernels inherit it
    if is_draft():
        config.nb_execution_mode = "off"
    # Sphinx reads every page again when a setting changes, so no output outlives its code.
    lessons = Path(str(resources.files(catalog.PACKAGE)))
    folders = Path(spanlib.__file__).parent, lessons, npm.HERE, kit.TIMINGS.parent
    files = sorted(file for folder in folders for file in folder.rglob("*") if file.is_file())
    files.append(tracks.TOC)
    config.livebook_code = npm.digest(
        *(file.read_bytes() for file in files if file.suffix not in (".pyc", ".md")),
        repr(glossary.entries()).encode(),
    )


def write_python(app: Sphinx) -> None:
    """Runs before the pages, so that a missing program is reported at once."""
    if app.builder.format != "html":
        return
    site = Path(app.outdir)
    lessons = [each for each in tracks.in_reading_order() if notebook_of(app, each).exists()]
    with_lite = lessons and not is_draft()
    for_pages = wheels.for_lessons()
    for_lite = lite.lite_wheels() if with_lite else []
    every = {wheel.name: wheel for wheel in for_pages + for_lite}
    stamp = runtime.write_runtime(site / "pyodide", list(every.values()))
    first = start.write_start(site / "pyodide", for_pages)

    edition = stamp + app.config.livebook_code
    (site / "edition.txt").write_text(edition, encoding="utf-8")  # an open page compares its own
    listed = [
        {"slug": each.slug, "title": each.title, "exercises": [task.id for task in each.required]}
        for each in lessons
    ]
    bundle.write_scripts(site / "_static", {"stamp": edition, "start": first, "lessons": listed})
    downloads.write_notebooks(site / "notebooks", lessons)
    if with_lite:
        fresh = [site / "notebooks" / f"{lesson.slug}.ipynb" for lesson in lessons]
        lite.write_lite(site / "lite", fresh, stamp)


def survive_blocked_storage(
    app: Sphinx, _page: str, _template: str, context: dict, _: object
) -> None:
    script = (bundle.SOURCES / "no-storage.js").read_text(encoding="utf-8")
    context["metatags"] = f"{context.get('metatags', '')}<script>{script}</script>"


def drop_icon_script(app: Sphinx, _error: Exception | None) -> None:
    """The theme sends its icons twice: as a font, and as 1.5 MB of script that blocks the page."""
    script = Path(app.outdir, "_static", "scripts", "fontawesome.js")
    if script.exists():
        script.write_text("// The icons come from the theme's font.\n", encoding="utf-8")


def write_front_door(app: Sphinx) -> None:
    """The site's own address leads to the landing page, which lives in book/."""
    if app.builder.format == "html":
        landing = f"{app.config.root_doc}.html"
        Path(app.outdir, "index.html").write_text(
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            f'<title>{app.config.html_title}</title><link rel="icon" href="_static/favicon.svg">'
            f'<meta http-equiv="refresh" content="0; url={landing}">'
            f'<a href="{landing}">{app.config.html_title}</a></html>',
            encoding="utf-8",
        )


def notebook_of(app: Sphinx, lesson: catalog.Lesson) -> Path:
    return Path(app.srcdir, "notebooks", f"{lesson.slug}.ipynb")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("livebook_code", "", "env")
    api.setup(app)
    app.add_css_file("explorer.css")
    app.add_js_file("live.js", loading_method="defer")
    app.connect("config-inited", configure)
    app.connect("builder-inited", write_python)
    app.connect("builder-inited", write_front_door)
    app.connect("builder-inited", slides.write_decks)
    app.connect("source-read", generated.fill_in)
    app.connect("source-read", pack.note_sources)
    app.connect("doctree-read", terms.link_terms)
    app.connect("doctree-read", pages.make_live)
    app.connect("html-page-context", survive_blocked_storage)
    app.connect("build-finished", drop_icon_script)
    return {"parallel_read_safe": True}
