"""The built book, and a reader whose browser records every fault.

A pytest plugin that the tests also import from, hence PYTEST_DONT_REWRITE.
"""

import contextlib
import os
import re
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.book.building import build, extension, serve
from tests.browser.conftest import PATIENCE
from tests.support import ROOT, missing, program

DRAWN = """(root) => [...root.querySelectorAll(".spanlib-drawing, .spanlib-status, .spanlib-facts")]
    .map((part) => part.innerHTML).join()"""


@pytest.fixture(scope="session")
def book_folder(tmp_path_factory):
    if given := os.environ.get("SPANLIB_SITE"):
        return Path(given).resolve()
    program("npm")
    shared = tmp_path_factory.getbasetemp()
    if os.environ.get("PYTEST_XDIST_WORKER"):
        shared = shared.parent  # one build serves every worker
    with FileLock(shared / "book.lock"):
        failure = shared / "book.log"
        if not failure.exists():
            result = build(ROOT, shared, "-W", "--keep-going")
            failure.write_text(result.stdout if result.returncode else "", encoding="utf-8")
    log = failure.read_text(encoding="utf-8")
    if "could not download" in log:
        missing(log[-500:])
    assert not log, log[-6000:]
    return shared / "_build" / "html"


@pytest.fixture(scope="session")
def book_url(book_folder):
    with serve(book_folder) as url:
        yield url


class Reader:
    """A fresh browser profile. Requests to any other host are blocked, and count as faults."""

    def __init__(self, browser, url):
        self.url = url
        self.faults = []
        self.context = browser.new_context(viewport={"width": 1280, "height": 800})
        self.context.set_default_timeout(PATIENCE)
        origin = re.match(r"http://[^/]+/", url)[0]
        self.context.route(re.compile(f"^(?!{re.escape(origin)}|blob:|data:)"), self._block)
        self.context.on("weberror", lambda event: self.faults.append(f"thrown: {event.error}"))
        self.context.on("console", self._hear)
        self.page = self.context.new_page()

    def _block(self, route):
        self.faults.append(f"third party: {route.request.url}")
        route.abort()

    def _hear(self, message):
        if message.type == "error":
            self.faults.append(f"console: {message.text} at {message.location['url']}")

    def open(self, path):
        self.page.goto(self.url + path)
        return self.page

    def without_python(self):
        """From now on, Python in this tab stays starting. That saves seconds in every test."""
        self.page.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")
        return self

    def card(self, exercise_id):
        return self.page.locator(".live-card", has=self.exercise(exercise_id))

    def exercise(self, exercise_id):
        return self.page.locator(f'.live-exercise[data-exercise="{exercise_id}"]')

    def examples(self):
        """The cells that are no exercise. A test that overwrites them needs nothing of a lesson."""
        self.unfold()
        plain = ".live-cell:not(.live-exercise, :has(.live-explorer))"
        ids = self.page.locator(plain).evaluate_all("cells => cells.map((cell) => cell.id)")
        return [self.page.locator(f"#{each}") for each in ids]

    def unfold(self):
        """Open the folded code, and the optional parts."""
        folds = self.page.locator(".live-code, .live-optional")
        folds.evaluate_all("folds => folds.forEach((fold) => (fold.open = true))")

    def _cell(self, cell):
        return self.exercise(cell) if isinstance(cell, str) else cell

    def write(self, cell, code):
        """Put code in a cell's editor at once. `cell` is a locator, or an exercise's id."""
        self._cell(cell).locator(".cm-content").fill(code)

    def type(self, cell, code):
        """Type over a cell's code, key by key."""
        keys = self.page.keyboard
        self._cell(cell).locator(".cm-content").click()
        keys.press("ControlOrMeta+a")
        for number, line in enumerate(code.split("\n")):
            if number:
                keys.press("Enter")
                keys.press("Shift+Home")  # so that the line replaces the editor's own indent
            keys.type(line) if line else keys.press("Delete")

    def paste(self, box, text):
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        box.click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("ControlOrMeta+v")

    def store(self, answers):
        """Put answers, by id, into storage as the first edition did. Open the page afterwards."""
        self.open("edition.txt").evaluate(
            """(answers) => Object.entries(answers).forEach(([id, code]) => localStorage.setItem(
                `off-by-a-little:${id}`, JSON.stringify({ version: 1, code, passed: false })))""",
            answers,
        )

    def press(self, cell, name):
        controls = self._cell(cell).locator(".live-source")
        controls.get_by_role("button", name=re.compile(f"^({name})$")).click()

    def submit(self, cell, code=None):
        """Press Check or Run, and return the result once it has come."""
        if code is not None:
            self.write(cell, code)
        self.press(cell, "Check|Run")
        return self.result(cell)

    def result(self, cell):
        result = self._cell(cell).locator(".live-result")
        expect(self._cell(cell)).not_to_have_class(re.compile("live-running"))
        expect(result).to_have_attribute("data-status", re.compile("."))
        return result

    def download(self, control):
        """The name and the bytes of what a click saves."""
        with self.page.expect_download() as download:
            control.click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def forgive(self):
        """Forget the errors that a test caused on purpose."""
        self.faults[:] = [fault for fault in self.faults if fault.startswith("third party")]

    def wait_for_python(self, state="ready"):
        line = self.page.locator(".live-python").first
        expect(line).to_have_attribute("data-state", state)
        return line

    def accessibility_faults(self, themes=("light", "dark")):
        """What axe-core finds serious or critical in the article."""
        self.page.add_script_tag(path=extension("npm").node_modules() / "axe-core" / "axe.min.js")
        self.page.add_style_tag(content="* { transition: none !important }")
        found = []
        for theme in themes:
            self.page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            report = self.page.evaluate("axe.run('article', {resultTypes: ['violations']})")
            found += [
                f"{theme}, {fault['id']}: {node['html'][:200]} {node['failureSummary']}"
                for fault in report["violations"]
                if fault["impact"] in ("serious", "critical")
                for node in fault["nodes"]
            ]
        return found

    def sideways_scroll(self):
        """How many pixels the page is too wide for a small phone, with every hint open."""
        self.page.set_viewport_size({"width": 375, "height": 700})
        return self.page.evaluate("""async () => {
            for (const details of document.querySelectorAll("article details")) details.open = true;
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            const boxes = [...document.querySelectorAll("html, .bd-article-container")];
            return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
        }""")


@pytest.fixture
def reader(browser, book_url):
    reader = Reader(browser, book_url)
    with contextlib.closing(reader.context):
        yield reader
    assert not reader.faults, "\n".join(reader.faults)


@pytest.fixture(scope="package")
def _regular(browser, book_url):
    reader = Reader(browser, book_url)
    with contextlib.closing(reader.context):
        yield reader


@pytest.fixture
def regular(_regular):
    """A reader with nothing stored but Python's snapshot, so that it starts in a fraction of the
    time. The profile is shared: a test that changes it, with a route or a clock, takes `reader`."""
    yield _regular
    _regular.page.close()
    _regular.page = _regular.context.new_page()
    _regular.open("edition.txt").evaluate("localStorage.clear()")
    faults, _regular.faults[:] = list(_regular.faults), []
    assert not faults, "\n".join(faults)


def move(explorer):
    """Change an explorer by keyboard, and wait until Python has drawn something else."""
    before = explorer.evaluate(DRAWN)
    handle = explorer.get_by_role("slider").first
    if handle.count():
        at_start = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin")
        handle.press("ArrowRight" if at_start else "ArrowLeft")
    else:
        explorer.locator('.spanlib-presets [aria-pressed="false"]').first.press("Enter")
    explorer.page.wait_for_function(
        f"""([root, before]) => {{
            const now = ({DRAWN})(root);
            return now !== before && !now.includes("Waiting for Python");
        }}""",
        arg=[explorer.element_handle(), before],
    )
