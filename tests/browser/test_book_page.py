"""What a live page does when things go wrong, and what it remembers."""

import json

import pytest
from playwright.sync_api import expect

from tests import lessons
from tests.browser.reading import move

pytest_plugins = ["tests.browser.reading"]

SLUG = "02-inclusive-ends"
PAGE = f"notebooks/{SLUG}.html"
TASK = lessons.tasks(SLUG)[0]
KEY = f"off-by-a-little:{TASK.id}"


def test_a_page_fetches_only_the_python_that_it_needs(reader):
    asked = []
    reader.context.on("request", lambda request: asked.append(request.url))
    move(reader.open("book/index.html").locator(".live-explorer"))
    reader.page.wait_for_load_state("networkidle")
    assert not [url for url in asked if "pyodide" in url]

    page = reader.open(PAGE)
    reader.wait_for_python()
    assert len(page.workers) == 1
    assert not [url for url in asked if ".whl" in url or "python_stdlib" in url or "/xml" in url]

    cell = reader.examples()[0]
    code = "from xml.dom import minidom\nminidom.Text().nodeName, 'é'.encode('cp850')"
    reader.context.route("**/later/xml-*", lambda route: route.abort(), times=1)
    expect(reader.submit(cell, code)).to_contain_text("xml could not be downloaded")
    reader.forgive()
    expect(reader.submit(cell)).to_have_text(r"('#text', b'\x82')")
    expect(reader.submit(cell, "import numpy")).to_contain_text("download your work")


def test_a_later_page_starts_from_a_snapshot_and_survives_a_damaged_one(reader):
    kept = """async () => {
        const cache = await caches.open("off-by-a-little-python");
        for (let tries = 0; !(await cache.keys()).length; tries++) {
            if (tries > 300) throw new Error("No snapshot was kept");
            await new Promise((done) => setTimeout(done, 100));
        }
        if (window.damage) await cache.put((await cache.keys())[0], new Response("x".repeat(99)));
    }"""
    page = reader.open(PAGE)
    cell, code = (
        reader.examples()[0],
        "import random\nprint(dir().count('x'))\nx = random.random()\nx",
    )
    seen = [reader.submit(cell, code).inner_text()]
    page.evaluate(kept)
    page.reload()
    seen.append(reader.submit(cell).inner_text())
    assert seen[0] != seen[1]
    assert seen[1].startswith("0")

    page.evaluate("window.damage = true")
    page.evaluate(kept)
    page.reload()
    reader.wait_for_python("failed").get_by_role("button", name="Try again").click()
    reader.wait_for_python()
    reader.forgive()


def test_answers_and_passes_survive_a_reload_until_cleared(regular):
    reader, page = regular, regular.open(PAGE)
    exercise, editor = reader.card(TASK.id), reader.exercise(TASK.id).get_by_role("textbox")
    reader.submit(TASK.id, TASK.solution)
    expect(page.get_by_role("link", name="Step 2: Bounded task, passed")).to_be_visible()
    page.reload()
    expect(exercise.locator(".live-badge")).to_have_text("✓ Passed")
    evidence = json.loads(reader.download(exercise.get_by_text("Download evidence"))[1])
    assert evidence["status"] == "passed"
    assert "def to_inclusive" in evidence["source"]

    saved = []
    page.on("download", lambda download: saved.append(download))
    reader.write(TASK.id, TASK.wrong)
    reader.press(TASK.id, "Download evidence")
    assert reader.result(TASK.id).get_attribute("data-status") == "failed"
    expect(exercise).to_contain_text("Nothing was saved")
    expect(exercise.locator(".live-badge")).to_have_text("Passed earlier")
    assert reader.accessibility_faults() == []
    assert not saved

    reader.write(TASK.id, "# 😀 never checked")
    page.reload()
    expect(editor).to_have_text("# 😀 never checked")
    expect(exercise.locator(".live-badge")).to_have_text("Passed earlier")
    stored = json.loads(page.evaluate("key => localStorage[key]", KEY))
    assert stored.pop("passed_code").split() == TASK.solution.split()
    assert stored == {"version": 1, "code": "# 😀 never checked", "passed": True}

    exercise.get_by_role("button", name="Restore starter").click()
    expect(editor).to_contain_text("def to_inclusive")
    editor.press("ControlOrMeta+z")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Clear my answers").click()
    expect(editor).to_have_text("# 😀 never checked")

    page.evaluate("localStorage['off-by-a-little:another-lesson'] = localStorage.other = '1'")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my answers").click()
    page.reload()
    expect(editor).to_contain_text("def to_inclusive")
    expect(exercise.locator(".live-badge")).to_be_empty()
    ours = "Object.keys(localStorage).filter((key) => /^other|little:/.test(key)).sort()"
    assert page.evaluate(ours) == ["off-by-a-little:another-lesson", "other"]

    reader.open("book/reference/storage.html").get_by_role("button", name="Clear my").click()
    assert page.evaluate(ours) == ["other"]


def test_an_unreadable_answer_is_not_overwritten(regular):
    reader, page = regular, regular.without_python().open(PAGE)
    for stored in ['{"version": 2, "code": "newer"}', "{damaged", "null"]:
        page.evaluate("([key, value]) => localStorage[key] = value", [KEY, stored])
        reader.write(TASK.id, f"x = {len(stored)}")
        expect(reader.exercise(TASK.id)).to_contain_text("left as it is")
        assert page.evaluate("key => localStorage[key]", KEY) == stored
    page.reload()
    expect(reader.exercise(TASK.id)).to_contain_text("left as it is")


BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError") },
})"""
FULL = """const { setItem } = Storage.prototype;
Storage.prototype.setItem = function (key, value) {
    if (key.startsWith("off-by")) throw new DOMException("Full.", "QuotaExceededError");
    setItem.call(this, key, value);
}"""


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_the_page_says_so_and_still_checks(regular, script):
    reader = regular
    reader.page.add_init_script(script)
    reader.page.set_viewport_size({"width": 375, "height": 700})
    page = reader.open(PAGE)
    assert reader.submit(TASK.id, TASK.solution).get_attribute("data-status") == "passed"
    expect(reader.exercise(TASK.id)).to_contain_text("will not store your answer")
    page.locator("button.primary-toggle:visible").click()
    expect(page.get_by_role("link", name="Start here").first).to_be_in_viewport()


@pytest.mark.parametrize(
    "file", ["pyodide.asm.wasm", "start-stdlib-*", "start-course-*", "worker.js*"]
)
def test_when_python_cannot_start_the_page_says_why_and_can_try_again(reader, file):
    reader.context.route(f"**/{file}", lambda route: route.fulfill(status=404))
    page = reader.open(PAGE)
    line = reader.wait_for_python("failed")
    expect(line).to_contain_text("worker script" if "worker" in file else file.rstrip("*"))
    explorer = page.locator(".live-explorer:not([data-complete]):has(.live-python)").last
    expect(explorer.locator(".spanlib-explorer")).to_be_visible()
    expect(explorer.get_by_role("slider")).to_have_count(0)
    reader.submit(TASK.id)
    expect(reader.exercise(TASK.id).get_by_text("Python could not start")).to_be_visible()
    page.get_by_text("Solution", exact=True).first.click()
    expect(page.locator("details[open] pre")).to_be_visible()
    reader.forgive()

    if file.endswith("wasm"):
        reader.context.unroute(f"**/{file}")
        line.get_by_role("button", name="Try again").click()
        reader.wait_for_python()
        move(explorer)


def test_a_page_that_a_new_edition_has_left_behind_offers_a_reload(reader):
    reader.context.route("**/start-course-*", lambda route: route.fulfill(status=404))
    reader.context.route("**/edition.txt*", lambda route: route.fulfill(body="a newer one"))
    reader.open(PAGE)
    reader.write(TASK.id, "# mine")
    line = reader.wait_for_python("outdated")
    expect(line).to_contain_text("new edition")
    reader.forgive()
    reader.context.unroute("**/start-course-*")
    line.get_by_role("button", name="Reload").click()
    reader.wait_for_python()
    expect(reader.exercise(TASK.id).get_by_role("textbox")).to_have_text("# mine")


def test_a_page_opened_from_the_disk_asks_for_a_server(browser, book_folder):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((book_folder / PAGE).as_uri())
        expect(page.locator(".live-python").first).to_contain_text("needs a web server")


def test_without_javascript_the_pictures_and_starters_show(browser, book_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(book_url + PAGE)
        expect(page.locator(".spanlib-explorer").first).to_be_visible()
        expect(page.locator(".live-exercise pre").first).to_contain_text("def to_inclusive")


def test_what_the_reader_types_stays_text(regular):
    reader = regular
    reader.open(PAGE)
    markup = "<img src=x><b>bold</b>"
    for code in (
        f"print('{markup}\\ud83d')\nraise ValueError('{markup}\\ud83d')",
        f"def to_inclusive(spans):\n    return '{markup}\\ud83d'",
    ):
        result = reader.submit(TASK.id, code)
        expect(result).to_contain_text(f"{markup}\\ud83d")
        expect(result.locator("img, b")).to_have_count(0)


def test_an_exercise_by_keyboard_alone(regular):
    reader, page = regular, regular.open(PAGE)
    exercise, keys = reader.exercise(TASK.id), page.keyboard
    editor = exercise.get_by_role("textbox")
    for _ in range(200):
        keys.press("Tab")
        if editor.evaluate("editor => editor === document.activeElement"):
            break
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "little:" in key]
    keys.press("ControlOrMeta+a")
    keys.type("def to_inclusive(spans):\nreturn [[s, e - 1, x] for s, e, x in spans if s < e]")
    keys.press("Shift+Enter")
    assert reader.result(TASK.id).get_attribute("data-status") == "passed"  # so Enter indented

    keys.press("Escape")
    keys.press("Tab")
    expect(exercise.get_by_role("button", name="Check")).to_be_focused()
    for _ in range(10):
        keys.press("Tab")
        if page.locator("summary:focus", has_text="Hint").count():
            break
    keys.press("Enter")
    expect(page.locator("article details[open]")).to_contain_text("Hint")


def test_a_request_to_another_host_would_be_noticed(reader):
    """The other host is this test's own server, under its other name."""
    page = reader.open(PAGE)
    reader.wait_for_python()
    other = reader.url.replace("127.0.0.1", "localhost")
    page.evaluate("url => fetch(url).catch(() => {})", other + "from-the-page")
    page.workers[0].evaluate("url => fetch(url).catch(() => {})", other + "from-the-worker")
    assert [fault for fault in reader.faults if fault.startswith("third party")] == [
        f"third party: {other}from-the-page",
        f"third party: {other}from-the-worker",
    ]
    page.close()
    reader.faults.clear()
