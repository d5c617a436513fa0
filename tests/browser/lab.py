"""Drive a real JupyterLab on a copy of the notebooks, or the book's JupyterLite."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import expect

from spanlib.course import catalog
from tests import lessons
from tests.support import ROOT

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
FULL_EXPLORER = ".spanlib-live:has(.spanlib-presets)"
SHOWS = re.compile(r"\bcourse\.(?:ask|case|claims|draw|explore|highlight|ruler|score)\b")
PACKAGES = re.compile(r"(?m)^(?:from|import) (\w+)")
COURSE_MODULES = re.compile(r"\bspanlib\.course(?:\.| import )(\w+)")


def kinds_of_cell(lesson):
    """What the lesson's code cells call, import and put out, and its kinds of exercise."""
    kinds = {type(exercise).__name__ for exercise in lesson.exercises}
    for cell in lessons.notebook(lesson.slug).cells:
        if cell.cell_type == "code":
            kinds |= {*SHOWS.findall(cell.source), *{"by-hand"} & {*cell.metadata.get("tags", [])}}
            kinds |= {*COURSE_MODULES.findall(cell.source)}
            kinds |= {*PACKAGES.findall(cell.source)} - sys.stdlib_module_names
            kinds |= {kind for output in cell.outputs for kind in output.get("data", ["stream"])}
    return kinds


def lessons_with_every_kind_of_cell():
    """A few lessons that have them all. nbval and the book's pages run the other lessons."""
    kinds = {lesson.slug: kinds_of_cell(lesson) for lesson in catalog.lessons()}
    chosen, missing = set(), set().union(*kinds.values())
    while missing:
        best = max(kinds, key=lambda slug: len(kinds[slug] & missing))
        chosen.add(best)
        missing -= kinds[best]
    return [lesson for lesson in catalog.lessons() if lesson.slug in chosen]


@contextmanager
def serve(folder):
    """Yields the URL of a server that keeps all its files in ``folder``."""
    shutil.copytree(ROOT / "notebooks", folder / "notebooks")
    settings = folder / "settings" / "@jupyterlab"
    for name, value in {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        path = settings / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(value), encoding="utf-8")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    base, token = f"http://127.0.0.1:{port}", secrets.token_hex(16)
    private = ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    environment = os.environ | {name: str(folder / name) for name in private}
    environment |= {"JUPYTERLAB_SETTINGS_DIR": str(settings.parent), "JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--expose-app-in-browser", "--ip=127.0.0.1", f"--port={port}"]
    command += ["--LabApp.extension_manager=readonly"]
    with (folder / "log").open("wb") as log:
        server = subprocess.Popen(
            command, cwd=folder / "notebooks", env=environment, stdout=log, stderr=log
        )
    try:
        for _ in range(600):
            try:
                urllib.request.urlopen(f"{base}/api", timeout=5).close()
                break
            except OSError:
                assert server.poll() is None, (folder / "log").read_text(encoding="utf-8")
                time.sleep(0.2)
        yield f"{base}/lab?token={token}"
    finally:
        stop(server)


def stop(server):
    """Jupyter's server now and then hangs as it shuts down, after the tests are over."""
    server.terminate()
    try:
        server.wait(15)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()


def start(page, url):
    page.set_default_timeout(120_000)
    page.goto(url)
    page.wait_for_function("window.jupyterapp")
    page.evaluate("async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft() }")


def command(page, name, **args):
    page.evaluate("async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, args])


def current_panel(page):
    return page.locator(f"[id='{page.evaluate('jupyterapp.shell.currentWidget.id')}']")


def wait_for_kernel(page):
    page.wait_for_function(f"{KERNEL}?.status === 'idle'")


def open_in_lite(reader, slug):
    page = reader.open(f"notebooks/{slug}.html")
    page.get_by_role("link", name="Open in JupyterLite").click()
    wait_for_kernel(page)
    return page


def open_lesson(page, slug):
    command(page, "docmanager:open", path=f"{slug}.ipynb")
    wait_for_kernel(page)
    return current_panel(page)


def open_blank(page):
    """A notebook for `load_lesson`."""
    name = page.evaluate("jupyterapp.serviceManager.kernelspecs.specs.default")
    command(page, "notebook:create-new", kernelName=name)
    wait_for_kernel(page)


def load_lesson(page, slug):
    """Put a lesson into the open notebook, and empty its kernel: far quicker than a new one."""
    page.evaluate(
        f"""async (path) => {{
            const code = "%reset -f\\n__import__('ipywidgets').Widget.close_all()";
            await {KERNEL}.requestExecute({{ code, silent: true }}).done;
            const file = await jupyterapp.serviceManager.contents.get(path, {{ content: true }});
            {NOTEBOOK}.model.fromJSON(file.content);
        }}""",
        f"{slug}.ipynb",
    )
    return current_panel(page)


def run_cells(page, *sources):
    """Run these cells in the open notebook, in place of a whole lesson."""
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    page.evaluate(
        f"""cells => {{
            const model = {NOTEBOOK}.model;
            model.fromJSON({{ ...model.toJSON(), cells }});
        }}""",
        [code | {"source": source} for source in ("from spanlib import course", *sources)],
    )
    command(page, "notebook:run-all-cells")
    return current_panel(page)


def use_questions_and_steps(page):
    """Answer the notebook's first question, and turn to the second step of its first example."""
    sources = [cell["source"] for cell in cells(page) if cell["cell_type"] == "code"]
    if any("course.ask(" in source for source in sources):
        question = go_to(page, "course.ask(").locator(".spanlib-question")
        expect(question.get_by_role("status")).to_be_empty()
        question.get_by_role("button").first.press("Enter")
        expect(question.get_by_role("status")).not_to_be_empty()
    if any('-by-hand"' in source for source in sources):
        steps = go_to(page, '-by-hand"').locator(".spanlib-steps")
        steps.get_by_role("button").first.press("ArrowRight")
        expect(steps.get_by_role("status")).to_contain_text("Step 2 of")


def cells(page):
    return page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")


def go_to(page, text):
    """Select the code cell with this text. Cells out of sight may not be drawn."""
    index = next(
        number
        for number, cell in enumerate(cells(page))
        if cell["cell_type"] == "code" and text in cell["source"]
    )
    page.evaluate(
        f"""async (index) => {{
            {NOTEBOOK}.deselectAll();
            {NOTEBOOK}.activeCellIndex = index;
            await {NOTEBOOK}.scrollToItem(index, "start");
            // JupyterLab focuses the cell a frame later, and would take the focus from a control.
            for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
        }}""",
        index,
    )
    return page.locator(".jp-Cell.jp-mod-active")


def close_lesson(page):
    page.evaluate(
        """async () => {
            const panel = jupyterapp.shell.currentWidget;
            await panel.sessionContext.shutdown();
            panel.context.model.dirty = false;
            panel.dispose();
        }"""
    )


def restart_kernel(page):
    page.evaluate(
        "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"
    )
    wait_for_kernel(page)


@contextmanager
def cell_running(page):
    """Waits until the active cell has run again."""
    cell = page.evaluate_handle(f"{NOTEBOOK}.activeCell.model")
    before = cell.evaluate("cell => cell.executionCount")
    yield
    page.wait_for_function("([cell, before]) => cell.executionCount > before", arg=[cell, before])


def retype(field, text):
    field.click()
    field.press("ControlOrMeta+a")
    field.press_sequentially(text)
