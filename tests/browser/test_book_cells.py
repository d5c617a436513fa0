"""A page as a notebook. These tests type over a lesson's cells, so any lesson would do."""

import string

from playwright.sync_api import expect

from tests import lessons
from tests.browser.reading import move

pytest_plugins = ["tests.browser.reading"]

SLUG = "02-inclusive-ends"
PAGE = f"notebooks/{SLUG}.html"
TASK = lessons.tasks(SLUG)[0]
UNSTOPPABLE = "while True:\n    try:\n        pass\n    except:\n        pass"


def stored(page, key):
    return page.evaluate("key => JSON.parse(localStorage['off-by-a-little:' + key]).code", key)


def test_every_printable_key_types_itself(regular):
    page = regular.without_python().open(PAGE)
    keys = "".join(char for char in string.printable if char.isprintable())
    assert len(keys) == 95
    regular.type(TASK.id, keys)
    assert stored(page, TASK.id) == keys

    for key in ("ArrowLeft", "ArrowLeft", "ArrowRight", "Backspace", "Home", "Tab"):
        page.keyboard.press(key)
    assert stored(page, TASK.id) == f"    {keys[:-2]}{keys[-1]}"
    assert page.url.endswith(PAGE)


def test_cells_share_their_names_and_can_be_edited_and_reset(regular):
    reader, page = regular, regular.open(PAGE)
    first, *_, last = reader.examples()
    starter = first.get_attribute("data-starter")
    reader.write(first, f"{starter}\nruns = globals().get('runs', 0) + 1")
    expect(reader.submit(last, "print('a\\tb')\nruns")).to_have_text("a\tb1")
    expect(reader.submit(last)).to_have_text("a\tb1")
    reader.submit(first)
    expect(reader.submit(TASK.id, "print(runs, 'runs')")).to_contain_text("2 runs")

    failed = reader.submit(last, "x = 1\ny = x / 0\nz = 3")
    expect(failed).to_contain_text("ZeroDivisionError")
    expect(last.locator(".live-error-line")).to_have_text("y = x / 0")

    reader.submit(last, "open('out.txt', 'w').write('é');")
    assert reader.download(last.get_by_text("Download out.txt")) == ("out.txt", "é".encode())

    opener = page.locator(".live-cell:has([data-views])").first
    move(opener)
    moved = opener.locator(".live-explorer").inner_text()
    reader.submit(opener)
    assert opener.locator(".live-explorer").inner_text() == moved
    reader.submit(last, opener.get_attribute("data-starter"))
    move(last)

    page.reload()
    expect(first.get_by_role("textbox")).to_contain_text("runs")  # an edit is never folded away
    reader.press(first, "Reset")
    assert reader.result(first).get_attribute("data-status") == "done"
    expect(first.get_by_role("textbox")).not_to_contain_text("runs")
    assert f"off-by-a-little:{first.get_attribute('data-key')}" not in page.evaluate(
        "Object.keys(localStorage)"
    )


def test_a_change_makes_what_lies_below_it_stale_and_no_run_uses_what_is_stale(regular):
    reader, page = regular, regular.open(PAGE)
    top, middle, *_, bottom = reader.examples()
    reader.write(top, f"{top.get_attribute('data-starter')}\nmine = 'told not to pay'")
    reader.write(middle, f"{middle.get_attribute('data-starter')}\nat = mine.index('not')")
    expect(reader.submit(bottom, "mine[at:]")).to_have_text("'not to pay'")
    notice = bottom.locator(".live-stale")
    expect(notice).to_be_hidden()

    reader.submit(top, f"{top.get_attribute('data-starter')}\nmine = 'we were told not to go'")
    expect(notice).to_contain_text("Code above has changed")
    assert reader.accessibility_faults(["dark"]) == []
    notice.get_by_role("button").click()
    expect(reader.result(bottom)).to_have_text("'not to go'")
    expect(notice).to_be_hidden()

    reader.submit(bottom, "mine = 'a name that a later cell uses again'")
    expect(reader.submit(middle, "mine")).to_have_text("'we were told not to go'")

    reader.submit(bottom, "print('unrelated')")
    reader.write(TASK.id, "def to_inclusive(spans):\n    return 1")
    expect(notice).to_be_hidden()
    expect(reader.submit(bottom, "to_inclusive([])")).to_have_text("1")
    reader.write(TASK.id, "def to_inclusive(spans):\n    return 2")
    expect(notice).to_be_visible()

    reader.submit(bottom)
    reader.press(top, "Reset")
    expect(notice).to_be_visible()
    expect(page.locator(".live-cell:has([data-views]) .live-stale")).to_be_hidden()


def test_no_exercise_above_blocks_a_cell_below(reader):
    reader.page.clock.install()
    page = reader.open(PAGE)
    exercise, below = reader.exercise(TASK.id), reader.examples()[-1]
    reader.write(below, "to_inclusive([])")
    expect(reader.submit(below)).to_have_text("Ellipsis")

    reader.write(TASK.id, "def to_inclusive(spans:")
    expect(reader.submit(below)).to_have_text("Ellipsis")
    expect(below).to_contain_text("raised an error, so the lesson's own version ran")

    reader.write(TASK.id, UNSTOPPABLE)
    with page.expect_worker():
        reader.press(below, "Run")
        page.clock.fast_forward(15_000)
    expect(reader.result(below)).to_have_text("Ellipsis")
    expect(below).to_contain_text("did not finish")
    expect(exercise.get_by_role("textbox")).to_contain_text("while True")


def test_stop_and_the_time_limit_work_for_any_cell(reader):
    reader.page.clock.install()
    page = reader.open(PAGE)
    cell = reader.examples()[0]
    ordinary = reader.submit(TASK.id, "def to_inclusive(spans):\n    while True: pass")
    assert ordinary.get_attribute("data-status") == "failed"

    reader.write(TASK.id, UNSTOPPABLE)
    reader.press(TASK.id, "Check")
    reader.press(cell, "Run")  # waits its turn, and can be stopped meanwhile
    reader.press(cell, "Stop")
    expect(cell).to_contain_text("You stopped it")
    reader.press(TASK.id, "Stop")
    expect(reader.exercise(TASK.id)).to_contain_text("You stopped it")

    reader.submit(cell, "1")
    reader.write(cell, f"print(6 * 7)\n{UNSTOPPABLE}")
    reader.press(cell, "Run")
    expect(cell.locator(".live-result")).to_have_text("42")
    page.clock.fast_forward(15_000)
    expect(cell).to_contain_text("a loop that never ends")
    expect(cell.locator(".live-result")).to_have_text("42")

    reader.write(cell, "while True: print('again')")
    reader.press(cell, "Run")
    expect(cell).to_contain_text("up to 100,000 characters")
    reader.press(cell, "Stop")
    assert reader.result(cell).inner_text().count("again") == 100_000 // len("again\n")

    reader.submit(cell, "import os\nos._exit(1)")
    expect(cell).to_contain_text("Python crashed")
    reader.forgive()

    move(page.locator(".live-explorer:has(.spanlib-yours)").first)
    assert reader.submit(TASK.id, TASK.solution).get_attribute("data-status") == "passed"


def test_a_failed_verdict_opens_in_the_explorer_which_recalls_the_function_after_a_reload(regular):
    reader, page = regular, regular.open(PAGE)
    comparison = page.locator(".spanlib-yours")
    reader.submit(TASK.id, "def to_inclusive(spans):\n    return spans")
    page.get_by_text("Open this input in the explorer").first.click()
    expect(comparison).to_contain_text("✗ Your to_inclusive differs")
    expect(comparison).to_be_in_viewport()
    comparison.get_by_role("button", name="Back to your code").click()
    expect(reader.exercise(TASK.id).get_by_role("textbox")).to_be_focused()

    page.reload()
    move(page.locator(".live-explorer", has=comparison))
    expect(comparison).to_contain_text("✗ Your to_inclusive differs")
