"""How soon the book responds, from a host that compresses, over a link of 10 Mbit/s.

jupyter-book build . -W
python -m tests.benchmarks.book [SITE] [LESSON_NUMBER ...]
"""

import gzip
import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path

from playwright.sync_api import sync_playwright

from spanlib.course import catalog
from tests import lessons
from tests.book.building import SUB_PATH, Handler, serve
from tests.browser.conftest import NAMES, QUIET
from tests.support import ROOT

BYTES_PER_SECOND = 10_000_000 / 8
ROUND_TRIP_SECONDS = 0.04
COMPRESSED = {".html", ".css", ".js", ".mjs", ".json", ".svg", ".wasm"}

FIRST_DRAG_SECONDS = 1.5
FIRST_VERDICT_MEGABYTES = 8
FIRST_READY_SECONDS = 8
LATER_READY_SECONDS = 2
EXPLORER_MILLISECONDS = 100
LONG_TEXT = ("Zoë sent 2 🍕 to Tromsø, and the café wrote back. " * 50)[:2000]

NOTE_READY = """new MutationObserver(() => {
    if (document.querySelector("[data-state=ready]")) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""
# The reader moves the first handle the moment that it is there.
DRAG_AT_ONCE = """new MutationObserver((_, waiting) => {
    const handle = document.querySelector("[role=slider]");
    if (!handle) return;
    waiting.disconnect();
    new MutationObserver(() => {
        requestAnimationFrame(() => setTimeout(() => (window.answeredAt ??= performance.now())));
    }).observe(handle.closest(".spanlib-stage"), { childList: true, subtree: true });
    const key = handle.ariaValueNow === handle.ariaValueMin ? "ArrowRight" : "ArrowLeft";
    handle.dispatchEvent(new KeyboardEvent("keydown", { key }));
}).observe(document, { childList: true, subtree: true })"""
# Each time runs from a key press to the frame after Python's answer was drawn.
TIME_STEPS = """async (root, [longText, steps]) => {
    async function timed(act) {
        const drawn = new Promise((done, fail) => {
            const isAnswer = ({ target }) => target.closest?.(".spanlib-stage");
            new MutationObserver((changes, observer) => {
                if (changes.some(isAnswer)) done(observer.disconnect());
            }).observe(root, { childList: true, subtree: true });
            setTimeout(fail, 20000, new Error(`${root.dataset.explorer} drew nothing`));
        });
        const start = performance.now();
        act();
        await drawn;
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        return performance.now() - start;
    }
    async function repeated(act) {
        const times = [];
        for (let step = 0; step < steps; step++) times.push(await timed(() => act(step)));
        return times;
    }
    function type(box, text) {
        box.value = text;
        box.dispatchEvent(new Event("input"));
    }
    function drag() {
        const handle = root.querySelector("[role=slider]");
        const key = handle.ariaValueNow === handle.ariaValueMin ? "ArrowRight" : "ArrowLeft";
        handle.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }

    root.scrollIntoView({ behavior: "instant" });
    await timed(drag); // it waits behind the lesson's import and downloads
    // The reader's texts. A box with a higher limit is one that the explorer fills in.
    const boxes = JSON.parse(root.dataset.view).controls
        .filter(({ escapes, limit }) => escapes && limit <= 5000)
        .flatMap(({ key }) => [...root.querySelectorAll(`textarea[name=${key}]`)])
        .sort((a, b) => b.value.length - a.value.length);
    const [main] = boxes;
    for (const box of boxes.filter(({ value }) => 2 * value.length > main.value.length)) {
        await timed(() => type(box, `${box.value} ${longText}`));
    }
    const drags = await repeated(drag);
    return [drags, main ? await repeated((step) => type(main, main.value + "ab "[step % 3])) : []];
}"""
STEPS = 7


@cache
def body(path):
    return gzip.compress(path.read_bytes(), 6) if path.suffix in COMPRESSED else path.read_bytes()


class SlowHost(Handler):
    """Compresses and lets the browser cache, as GitHub Pages does. All requests share one link."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    lock, free_at, sent = threading.Lock(), 0.0, 0

    def do_GET(self):
        path = Path(self.translate_path("/" + self.path.removeprefix(SUB_PATH)))
        if not path.is_file():
            return self.send_error(404)
        time.sleep(ROUND_TRIP_SECONDS)
        content = body(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", len(content))
        self.send_header("Cache-Control", "max-age=600")
        if path.suffix in COMPRESSED:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(content), 32_768):
            self.trickle(content[start : start + 32_768])

    def trickle(self, block):
        with self.lock:
            begins = max(SlowHost.free_at, time.monotonic())
            SlowHost.free_at = arrives = begins + len(block) / BYTES_PER_SECOND
            SlowHost.sent += len(block)
        time.sleep(max(0, arrives - time.monotonic()))
        self.wfile.write(block)


def open_lesson(page, url, slug):
    """Seconds until Python is ready."""
    page.goto(f"{url}notebooks/{slug}.html")
    status = page.locator(".live-python:is([data-state=ready], [data-state=failed])").first
    assert status.get_attribute("data-state") == "ready", status.inner_text()
    return page.evaluate("window.readyAt") / 1000


def first_drag(browser, address):
    """Seconds from asking for a page, with nothing cached, to the picture that answers a drag."""
    with browser.new_context() as context:
        context.add_init_script(DRAG_AT_ONCE)
        page = context.new_page()
        page.goto(address)
        return page.wait_for_function("window.answeredAt").json_value() / 1000


def time_first_drags(playwright, path, url, slug):
    with playwright.chromium.launch(executable_path=path, args=QUIET) as browser:
        for name, page in [("the front page", "book/index"), (slug, f"notebooks/{slug}")]:
            seconds = statistics.median(first_drag(browser, f"{url}{page}.html") for _ in range(3))
            answered = judged(seconds, FIRST_DRAG_SECONDS, "s")
            print(f"First drag answered on {name}: {answered} (target {FIRST_DRAG_SECONDS} s)")
    time.sleep(max(0, SlowHost.free_at - time.monotonic()))
    SlowHost.sent = 0


def pass_an_exercise(page, slug):
    task = lessons.tasks(slug)[0]
    exercise = page.locator(f'[data-exercise="{task.id}"]')
    exercise.get_by_role("textbox").fill(task.solution)
    exercise.get_by_role("button", name="Check").click()
    exercise.locator("[data-status=passed]").wait_for()


def judged(value, target, unit, digits=1):
    return f"{value:.{digits}f} {unit}{'' if value <= target else ' MISSED'}"


def explorer_cells(page, explorer):
    """The median and the slowest drag, and the same for a keystroke if it has a text box."""
    root = page.locator(f'.live-explorer[data-explorer="{explorer.id}"]').first
    return [
        judged(pick(times), EXPLORER_MILLISECONDS, "ms", 0) if times else ""
        for times in root.evaluate(TIME_STEPS, [LONG_TEXT, STEPS])
        for pick in (statistics.median, max)
    ]


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main(site=ROOT / "_build" / "html", *numbers):
    chosen = [each for each in catalog.lessons() if not numbers or each.slug[:2] in numbers]
    site = Path(site).resolve()
    for file in site.glob("pyodide/pyodide.asm.*"):
        body(file)  # a host has these compressed already
    path = os.environ.get("SPANLIB_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)))
    with (
        serve(site, SlowHost) as url,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as profile,  # a private window has no cache on disk
        playwright.chromium.launch_persistent_context(
            profile, executable_path=path, args=QUIET
        ) as browser,
    ):
        time_first_drags(playwright, path, url, chosen[0].slug)
        browser.set_default_timeout(120_000)
        browser.add_init_script(NOTE_READY)
        page = browser.new_page()
        ready = judged(open_lesson(page, url, chosen[0].slug), FIRST_READY_SECONDS, "s")
        print(f"Python ready on the first page: {ready} (target {FIRST_READY_SECONDS} s)")
        pass_an_exercise(page, chosen[0].slug)
        sent = judged(SlowHost.sent / 1e6, FIRST_VERDICT_MEGABYTES, "MB")
        print(f"Sent for a first verdict: {sent} (target {FIRST_VERDICT_MEGABYTES} MB)")
        print(
            f"Targets below: {LATER_READY_SECONDS} s, and {EXPLORER_MILLISECONDS} ms. "
            f"An explorer with a text box has {len(LONG_TEXT):,} characters added to it.\n"
        )
        row("Lesson", "Python ready", "Explorer", "Drag", "slowest", "Keystroke", "slowest")
        row("---", "--:", "---", *["--:"] * 4)
        for lesson in chosen:
            ready = judged(open_lesson(page, url, lesson.slug), LATER_READY_SECONDS, "s")
            for explorer in lesson.explorers:
                if not page.locator(f'[data-explorer="{explorer.id}"] [role=slider]').count():
                    continue  # a worked example, which asks nothing of Python
                row(lesson.slug[:2], ready, explorer.id, *explorer_cells(page, explorer))
                ready = ""


if __name__ == "__main__":
    main(*sys.argv[1:])
