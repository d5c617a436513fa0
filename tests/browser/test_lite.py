"""Lessons in JupyterLite."""

import contextlib
import json

import pytest
from playwright.sync_api import expect

from tests import lessons
from tests.browser import lab
from tests.browser.reading import Reader, move

pytest_plugins = ["tests.browser.reading"]


@pytest.fixture(scope="module")
def shared(browser, book_url):
    """One JupyterLite, with one kernel."""
    reader = Reader(browser, book_url)
    with contextlib.closing(reader.context):
        lab.start(reader.page, f"{book_url}lite/lab/index.html")
        lab.open_blank(reader.page)
        yield reader


def answer(page, task):
    cell = lab.go_to(page, task.check.strip())
    source = f"{task.solution}\n{task.check}"
    page.evaluate(f"text => {lab.NOTEBOOK}.activeCell.model.sharedModel.setSource(text)", source)
    lab.command(page, "notebook:run-cell")
    return cell.locator(".jp-OutputArea")


def plain(outputs):
    """What was printed, and the plain text of each value. JupyterLab keeps CRLF as LF."""
    texts = (output.get("text") or output.get("data", {}).get("text/plain") for output in outputs)
    return "".join("".join(text or "") for text in texts).replace("\r\n", "\n")


@pytest.mark.parametrize("lesson", lab.lessons_with_every_kind_of_cell(), ids=lambda x: x.slug)
def test_run_all_gives_the_lessons_own_outputs(shared, lesson):
    page = shared.page
    lab.load_lesson(page, lesson.slug)
    assert not any(cell.get("outputs") for cell in lab.cells(page))

    lab.command(page, "notebook:run-all-cells")
    lab.wait_for_kernel(page)
    for ran, saved in zip(lab.cells(page), lessons.notebook(lesson.slug).cells, strict=False):
        if saved.cell_type == "code":
            assert ran["execution_count"], saved.source
            assert [out for out in ran["outputs"] if out["output_type"] == "error"] == []
            assert plain(ran["outputs"]) == plain(saved.outputs), saved.source

    if any("course.explore(" in cell["source"] for cell in lab.cells(page)):
        explorer = lab.go_to(page, "course.explore(").locator(".spanlib-live")
        expect(explorer).to_be_visible()
        move(explorer)
    lab.use_questions_and_steps(page)
    for task in lessons.tasks(lesson.slug)[:1]:
        expect(answer(page, task)).to_contain_text("Passed")
    assert shared.faults == []


def test_a_pause_does_not_fail_an_answer_and_an_endless_loop_is_stopped(shared):
    """Pyodide has no processor clock. The sleep stands for a tab that the browser froze."""
    paused = (
        "import time\npauses = [3]\n"
        "def span_after(before, quote):\n"
        "    if pauses: time.sleep(pauses.pop())\n"
        "    return [len(before), len(before + quote)]\n"
    )
    endless = "def span_after(before, quote):\n    while True: pass\n"
    check = "course.check('first-span', span_after)"
    verdicts = lab.run_cells(shared.page, paused + check, endless + check).locator(".jp-OutputArea")
    expect(verdicts.nth(1)).to_contain_text("Passed")
    expect(verdicts.nth(2)).to_contain_text("Look for an endless loop")


def test_a_pass_survives_a_reload_unsaved_and_an_explorer_leaves_its_picture(reader):
    slug = "02-inclusive-ends"
    task = lessons.tasks(slug)[0]
    page = lab.open_in_lite(reader, slug)
    lab.go_to(page, "import course")
    lab.command(page, "notebook:run-cell")
    lab.go_to(page, "course.explore(")
    lab.command(page, "notebook:run-cell")
    expect(answer(page, task)).to_contain_text("Passed")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty", timeout=20_000)

    page.reload()
    lab.wait_for_kernel(page)
    assert any(task.solution in cell["source"] for cell in lab.cells(page))
    explorer = lab.go_to(page, "course.explore(")
    expect(explorer.locator(".spanlib-drawing:visible")).to_have_count(1)
    expect(explorer.get_by_text("Loading widget")).to_be_hidden()
    expect(explorer.get_by_text("Run All Cells")).to_be_visible()
    page.locator("summary", has_text="Hint").first.dblclick()
    expect(page.locator(".jp-MarkdownCell .cm-content:visible")).to_have_count(0)
    read = "name => jupyterapp.serviceManager.contents.get(name, {content: true, format: 'text'})"
    progress = page.evaluate(read, "spanlib-progress.json")["content"]
    assert task.id in (json.loads(progress) if isinstance(progress, str) else progress)["passed"]

    page.evaluate("name => jupyterapp.serviceManager.contents.delete(name)", f"{slug}.ipynb")
    original = page.evaluate(read.replace(", format: 'text'", ""), f"{slug}.ipynb")["content"]
    assert not any(task.solution in "".join(cell["source"]) for cell in original["cells"])
