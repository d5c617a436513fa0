"""Lessons in a real JupyterLab, opened straight from a copy of notebooks/."""

import json

import pytest
from playwright.sync_api import expect

from spanlib.course import catalog
from spanlib.course.pictures.explorer import step
from tests.browser import lab
from tests.browser.reading import move

MAIN = lab.FULL_EXPLORER
# Each drawn box's place, size and fill. Together they are the picture.
BOXES = """boxes => boxes.map(box => {
    const style = getComputedStyle(box);
    return ["position", "left", "top", "width", "height", "backgroundColor", "borderLeftStyle"]
        .map(name => style[name]).join(" ");
})"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    with lab.serve(tmp_path_factory.mktemp("lab")) as url:
        page = browser.new_page(viewport={"width": 1300, "height": 1000}, has_touch=True)
        lab.start(page, url)
        lab.open_blank(page)
        yield page
        page.close()


@pytest.fixture
def open_file(page):
    """For a test that needs the lesson's own file, and a kernel of its own."""
    yield lambda slug: lab.open_lesson(page, slug)
    lab.close_lesson(page)


def run_all(panel):
    lab.command(panel.page, "notebook:run-all-cells")
    panel.locator(".spanlib-live").first.wait_for()
    lab.wait_for_kernel(panel.page)
    return panel


def explore(page, explorer_id, *cells_before):
    return lab.run_cells(page, *cells_before, f"course.explore({explorer_id!r})").locator(MAIN)


def choose_another_preset(live, explorer_id):
    """Click the last preset, and wait for Python's message about it."""
    explorer = catalog.explorer(explorer_id)
    view = step(explorer)
    name, state = view["presets"][-1]
    message = step(explorer, view["state"], state)["message"]
    assert message != view["message"]
    live.get_by_role("button", name=name, exact=True).click()
    expect(live.get_by_role("status")).to_contain_text(message)


def centre(handle):
    handle.evaluate("node => node.scrollIntoView({block: 'center', inline: 'center'})")
    box = handle.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("lesson", lab.lessons_with_every_kind_of_cell(), ids=lambda x: x.slug)
def test_a_lesson_runs_and_its_widgets_are_live(page, lesson):
    panel = run_all(lab.load_lesson(page, lesson.slug))
    expect(panel.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(panel.locator(".jp-OutputArea strong", has_text="Not attempted")).to_have_count(
        len(lesson.exercises) + bool(lesson.cases)  # the clinic's last cell checks any case
    )
    move(panel.locator(MAIN).first)
    lab.use_questions_and_steps(page)


def test_an_explorer_answers_keys_and_mouse(page):
    explorer, live = catalog.explorer("utf16-ruler"), explore(page, "utf16-ruler")
    view = step(explorer)
    spec = view["handles"][0]
    handle, status = live.get_by_role("slider").first, live.get_by_role("status")
    here = [value for value, _ in spec["stops"]].index(spec["value"])
    moves = [
        (index - here, x - spec["x"], step(explorer, view["state"], {spec["key"]: value}))
        for index, (value, x) in enumerate(spec["stops"])
    ]
    changing = [each for each in moves if each[2]["message"] != view["message"]]
    presses, pixels, moved = min(changing, key=lambda each: abs(each[0]))

    handle.focus()
    for _ in range(abs(presses)):
        page.keyboard.press("ArrowRight" if presses > 0 else "ArrowLeft")
    expect(status).to_have_text(moved["message"])
    expect(handle).to_be_focused()

    live.get_by_role("button").first.click()
    expect(status).to_have_text(view["message"])
    x, y = centre(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y)
    page.mouse.up()
    expect(status).to_have_text(moved["message"])


def test_the_still_picture_survives_the_sanitiser(page, open_file):
    panel = open_file("04-chunk-citations")
    assert not page.evaluate("jupyterapp.shell.currentWidget.content.model.trusted")
    cell = panel.locator(".jp-CodeCell", has_text='course.explore("stitching")')
    still = cell.locator(".spanlib-explorer .spanlib-drawing > div")
    still.first.wait_for(state="attached")
    expect(panel.locator(".spanlib-standby:visible")).to_have_count(0)
    before = still.evaluate_all(BOXES)
    run_all(panel)
    live = cell.locator(".spanlib-live .spanlib-drawing > div")
    live.first.wait_for(state="attached")
    assert before == live.evaluate_all(BOXES)


def test_typing_touch_and_the_browsers_own_slice(page):
    live = explore(page, "utf16-ruler")
    status, facts = live.get_by_role("status"), live.locator(".spanlib-facts").first
    live.get_by_text("More fields").click()
    half = {"source": "A😀B", "spans": [{"start": 1, "end": 2, "text": "\ud83d"}]}
    live.get_by_role("textbox", name="the record").fill(json.dumps(half))
    expect(facts).to_contain_text(r'source.slice(1, 2) is "\ud83d", so the record passes')
    lab.retype(live.get_by_role("textbox", name="quote"), "😀")
    expect(facts).to_contain_text(r'source.slice(1, 2) is "\ud83d", so the record fails')

    x, y = centre(live.get_by_role("slider", name="end"))
    touch = page.context.new_cdp_session(page)
    for kind, points in [("Start", [x]), ("Move", [x + 16]), ("Move", [x + 32]), ("End", [])]:
        touched = [{"x": point, "y": y} for point in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touched})
    expect(status).to_contain_text("✓")
    expect(facts).to_contain_text('source.slice(1, 3) is "😀", so the record passes')

    lab.retype(live.get_by_role("spinbutton", name="end"), "9")
    expect(status).to_contain_text("is no span here")
    source = live.get_by_role("textbox", name="source", exact=True)
    lab.retype(source, r"<img src=x>\ud83d$a$")
    expect(live.get_by_role("textbox", name="JSON")).to_have_value(
        '{"source": "<img src=x>\\ud83d$a$",\n "spans": [{"start": 1, "end": 9, "text": "😀"}]}'
    )
    expect(source).to_have_value(r"<img src=x>\ud83d$a$")
    expect(live.locator("img, mjx-container")).to_have_count(0)


def test_an_explorer_recovers_from_a_lost_message(page):
    live = explore(page, "positions")
    live.wait_for()
    page.evaluate(
        f"""() => {{
            const kernel = {lab.KERNEL};
            const send = kernel.sendShellMessage;
            kernel.sendShellMessage = function (message, ...rest) {{
                const isChange = message.content?.data?.content?.change;
                if (!isChange) return send.call(this, message, ...rest);
                kernel.sendShellMessage = send;
                window.lost = true;
                return {{ msg: message, done: new Promise(() => {{}}) }};
            }};
        }}"""
    )
    choose_another_preset(live, "positions")
    assert page.evaluate("window.lost")


def test_a_failed_verdict_opens_in_the_explorer_and_a_repaired_function_follows(page):
    panel = lab.run_cells(page, 'course.check("first-span", ...)', 'course.explore("positions")')
    panel.locator(MAIN).wait_for()
    comparison = panel.locator(".spanlib-yours")
    cell = panel.locator(".jp-CodeCell", has_text="course.check(")
    check = "course.check('first-span', lambda before, quote: [len(before), len({})])"

    def answer(code):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(code)
        page.keyboard.press("Control+Enter")

    cell.locator(".cm-content").click()
    answer(check.format("quote"))
    opener = panel.get_by_text("Open this input in the explorer").first
    opener.click()
    expect(comparison.get_by_role("button", name="Back to your code")).to_be_in_viewport()
    expect(comparison).to_contain_text("✗ Your span_after differs")
    expect(comparison.get_by_role("textbox")).to_have_value(opener.get_attribute("data-call"))
    comparison.get_by_role("button", name="Back to your code").click()
    answer(check.format("before + quote"))
    expect(comparison).to_contain_text("✓ Your span_after was tested")
    panel.locator(".spanlib-presets button").first.press("Enter")
    cell.locator(".cm-content").click()
    answer(check.format("before + quote"))
    expect(comparison.locator(".spanlib-facts")).to_be_hidden()


@pytest.mark.parametrize("unmarked", [False, True], ids=["before any run", "first edition"])
def test_a_double_click_leaves_the_solution_folded(page, unmarked):
    panel = lab.load_lesson(page, "02-inclusive-ends")
    if unmarked:
        cells = f"[...{lab.NOTEBOOK}.model.cells]"
        page.evaluate(f"{cells}.forEach((cell) => cell.deleteMetadata('editable'))")
        run_all(panel)
    panel.locator("summary", has_text="Hint").first.dblclick()
    expect(panel.locator(".jp-MarkdownCell .cm-content:visible")).to_have_count(0)
    panel.locator("h1").dblclick()
    expect(panel.locator(".jp-MarkdownCell .cm-content:visible")).to_have_count(1)


def test_save_from_inside_an_explorer_then_restart_and_reopen(page, open_file):
    slug = "03-token-boundaries"
    panel = run_all(open_file(slug))
    cell = panel.locator(".jp-CodeCell", has_text='course.explore("token-gaps")')
    live, standby = cell.locator(MAIN), cell.locator(".spanlib-standby")
    expect(standby).to_be_hidden()
    text = live.get_by_role("textbox", name="text", exact=True)

    for control in (live.get_by_role("slider").first, text):
        page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty = true")
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and slug in reply.url
        ):
            control.press("ControlOrMeta+s")
        expect(control).to_be_focused()

    active = f"{lab.NOTEBOOK}.activeCellIndex"
    for control in (live.get_by_role("slider").first, text):
        control.click()
        before = page.evaluate(active)
        with lab.cell_running(page):
            page.keyboard.press("Shift+Enter")
        assert page.evaluate(active) == before + 1

    lab.retype(text, "my own words")
    lab.restart_kernel(page)
    expect(live).to_contain_text("Run All Cells")
    expect(text).to_have_value("my own words")

    lab.command(page, "docmanager:save")
    lab.close_lesson(page)
    panel = lab.open_lesson(page, slug)
    cell = panel.locator(".jp-CodeCell", has_text='course.explore("token-gaps")')
    live, standby = cell.locator(MAIN), cell.locator(".spanlib-standby")
    expect(standby.get_by_text("Run All Cells")).to_be_visible()
    expect(standby.locator(".spanlib-drawing")).to_be_visible()
    dead = cell.get_by_text("model not found")
    expect(dead).to_be_attached()
    expect(dead).to_be_hidden()

    lab.command(page, "notebook:run-all-cells")
    expect(live).to_be_visible()
    expect(standby).to_be_hidden()


def test_an_explorer_that_was_slow_to_load_still_answers(page):
    """anywidget gives a model two seconds. Here it has none."""
    page.evaluate("""() => {
        window.timeout = AbortSignal.timeout;
        AbortSignal.timeout = () => timeout.call(AbortSignal, 0);
    }""")
    try:
        live = explore(page, "positions")
        live.wait_for()
    finally:
        page.evaluate("() => { AbortSignal.timeout = window.timeout }")
    choose_another_preset(live, "positions")
