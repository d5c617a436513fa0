"""The explorer's script at a real keyboard, in front of a Python that answers when it is let."""

import json

import pytest
from playwright.sync_api import expect

from spanlib import course
from spanlib.course import assets, catalog
from spanlib.course.pictures.controls import Number, TextBox, length_of
from spanlib.course.pictures.drawing import TEXT_HEIGHT
from spanlib.course.pictures.explorer import Explorer, View, compact, step
from spanlib.course.pictures.picture import Picture
from spanlib.course.pictures.rows import Bar, Bars, Text, Ticks, numbers

MOUNT = """async ([script, view]) => {
    const module = new Blob([script], {type: "text/javascript"});
    const { mount } = await import(URL.createObjectURL(module));
    window.gate = Promise.resolve();
    mount(document.querySelector("main"), JSON.parse(view), async (state, change) => {
        await gate;
        return JSON.parse(await python(state, change));
    });
}"""
HOLD = "() => { gate = new Promise((open) => (window.release = open)) }"
LONG = "".join(f"Gate {n} opens at nine. " for n in range(100))
ORDERED = Explorer(
    "ordered",
    "The end drags the start along",
    [Number("start", "start"), Number("end", "end")],
    {"opening": {"start": 10, "end": 15}},
    lambda start, end: View(None, None, f"from {start} until {end}"),
    settle=lambda state, _changed: {"start": min(state["start"], state["end"])},
)


def slicing(text, start, end, note):
    span = Bar(start, end, drag=("start", "end"))
    rows = [Text("text", text), Ticks("", numbers(0, len(text))), Bars("span", [span])]
    return View(Picture(rows, "A span"), None, f"It is {text[start:end]!r}, noted {note!r}.")


SLICER = Explorer(
    "slicer",
    "A span of a text",
    [
        *(Number(side, side, high=length_of("text")) for side in ("start", "end")),
        TextBox("text", "text"),
        TextBox("note", "note"),
    ],
    {
        "one copy": {"text": "Meet at gate 12.", "start": 9, "end": 13, "note": ""},
        "two copies": {"text": "30 days, 30 euros", "start": 0, "end": 4, "note": ""},
    },
    slicing,
)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 900, "height": 900}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors


def show(page, explorer, **fields):
    explorer = catalog.explorer(explorer) if isinstance(explorer, str) else explorer
    page.expose_function("python", lambda state, change: json.dumps(step(explorer, state, change)))
    page.set_content(f"<style>{assets.stylesheet()}</style><main></main><footer></footer>")
    page.evaluate(MOUNT, [assets.script(), json.dumps(step(explorer, change=fields))])
    return page.get_by_role("status")


def field(page, key):
    return page.locator(f"[name={key}]")


def retype(page, key, text):
    field(page, key).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def paste(page, key, text):
    """Through the real clipboard, which keeps carriage returns."""
    page.evaluate(
        """text => addEventListener("copy", (event) => {
            event.clipboardData.setData("text/plain", text);
            event.preventDefault();
        }, {once: true})""",
        text,
    )
    field(page, key).click()
    for shortcut in "acv":
        page.keyboard.press(f"ControlOrMeta+{shortcut}")


def test_24_is_not_settled_as_2(page):
    status = show(page, ORDERED)
    retype(page, "end", "2")
    expect(status).to_contain_text("Press Enter")  # so Python has answered, as in a long pause
    expect(field(page, "start")).to_have_value("10")
    page.keyboard.type("4")
    expect(status).to_have_text("from 10 until 24")


@pytest.mark.parametrize("key", ["Enter", "Tab"])
@pytest.mark.parametrize("slowly", [True, False])
def test_a_number_that_is_finished_moves_the_others(page, key, slowly):
    status = show(page, ORDERED)
    if not slowly:
        page.evaluate(HOLD)
    retype(page, "end", "2")
    expect(status).to_contain_text("Press Enter" if slowly else "until 15")
    page.keyboard.press(key)
    page.evaluate("window.release?.()")
    expect(status).to_have_text("from 2 until 2")
    expect(field(page, "start")).to_have_value("2")


def test_late_replies_alter_nothing_that_was_typed(page):
    status = show(page, SLICER)
    page.evaluate(HOLD)
    retype(page, "text", "मुझे पानी")
    retype(page, "end", "9")
    retype(page, "start", "5")
    retype(page, "note", "पा")
    page.evaluate("release()")
    expect(status).to_contain_text("noted 'पा'")
    page.keyboard.type("नी")
    expect(status).to_contain_text("It is 'पानी', noted 'पानी'.")
    expect(field(page, "text")).to_have_value("मुझे पानी")


def test_pasted_line_breaks_survive_and_backslashes_can(page):
    status = show(page, SLICER, start=0, end=99)
    paste(page, "text", "a\\\r\nb\nc")
    expect(status).to_contain_text(r"is 'a\\\r\nb\nc'")
    paste(page, "text", "C:\\new\r\n")
    expect(status).to_contain_text(r"is 'C:\new\r\n'")
    page.get_by_role("button", name="Keep the backslashes").click()
    expect(status).to_contain_text(r"is 'C:\\new\r\n'")


def test_a_preset_does_not_cost_the_reader_their_text(page):
    status = show(page, SLICER)
    retype(page, "text", "my own words, at length")
    expect(status).to_contain_text("'rds,'")
    retype(page, "start", "3")
    page.get_by_role("button", name="two copies").click()
    expect(field(page, "text")).to_have_value("30 days, 30 euros")
    page.get_by_role("button", name="your text").click()
    expect(field(page, "text")).to_have_value("my own words, at length")
    expect(field(page, "start")).to_have_value("3")


def test_a_long_text_follows_the_span_the_keys_and_the_scroll_bar(page):
    status = show(page, SLICER)
    paste(page, "text", LONG)
    retype(page, "end", "1504")
    retype(page, "start", "1500")
    expect(status).to_contain_text(f"It is {LONG[1500:1504]!r}")
    end = page.get_by_role("slider", name="end")
    expect(end).to_be_in_viewport()
    end.press("End")
    expect(field(page, "end")).to_have_value(str(len(LONG)))
    expect(end).to_be_in_viewport()

    page.locator(".spanlib-scroller").hover()
    page.mouse.wheel(-page.evaluate("document.querySelector('.spanlib-scroller').scrollLeft"), 0)
    expect(page.locator(".spanlib-drawing").get_by_text("10", exact=True).first).to_be_in_viewport()

    retype(page, "end", "99999")
    expect(status).to_contain_text(f"end is at most {len(LONG)}")
    field(page, "end").blur()
    expect(field(page, "end")).to_have_value("99999")


def test_an_explorer_that_fits_asks_nothing_until_it_is_touched(page):
    asked = []
    page.expose_function("python", lambda *request: asked.append(request))
    page.set_content(f"<style>{assets.stylesheet()}</style><main></main>")
    page.evaluate(MOUNT, [assets.script(), json.dumps(step(SLICER))])
    page.evaluate("new Promise((done) => setTimeout(done, 100))")
    assert asked == []


def test_on_a_phone_the_picture_opens_on_its_span(page):
    page.set_viewport_size({"width": 360, "height": 700})
    show(page, SLICER, text=LONG[:90], start=70, end=74)
    for handle in page.get_by_role("slider").all():
        expect(handle).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_verdict_opens_its_counterexample_which_can_then_be_dragged(page):
    show(page, "two-ends")
    verdict = course.check("inclusive-ends", lambda spans: [[a, b - 1, c] for a, b, c in spans])
    page.locator("footer").evaluate("(node, html) => node.innerHTML = html", verdict._repr_html_())
    page.get_by_text("Show the smallest input that fails").click()
    page.get_by_text("Open this input in the explorer").last.click()
    comparison = page.locator(".spanlib-yours")
    expect(comparison).to_contain_text("✗ Your to_inclusive differs")
    expect(field(page, "call")).to_have_value(f"to_inclusive({verdict.arguments[0]!r})")
    page.get_by_role("slider", name="end").press("ArrowRight")
    expect(comparison).to_contain_text("✓ Your to_inclusive was tested")
    retype(page, "call", "to_inclusive([[3, 3, 'typed']])")
    expect(field(page, "label")).to_have_value("typed")
    expect(comparison).to_contain_text("[[3, 2, 'typed']]")


def test_on_a_phone_each_opening_figure_shows_a_handle(page):
    page.set_viewport_size({"width": 374, "height": 700})  # a 390 px page, less the book's margins
    page.set_content(f"<style>{assets.stylesheet()}</style><main></main>")
    for explorer in (e for lesson in catalog.lessons() for e in lesson.explorers if e.compact):
        page.evaluate(MOUNT, [assets.script(), json.dumps(step(explorer))])
        box = page.locator(".spanlib-scroller").bounding_box()
        handles = [handle.bounding_box() for handle in page.get_by_role("slider").all()]
        room = box["width"] - handles[0]["width"]
        assert any(0 <= handle["x"] - box["x"] <= room for handle in handles), explorer.id


def test_an_opening_figure_grows_and_its_handle_stays_under_the_pointer(page):
    def ruler(start):
        rows = [Text("text", "abcdefghijkl"), Bars("", [Bar(start, 12, drag=("start", None))])]
        return View(Picture(rows, "A text"), None, f"from {start}")

    status = show(page, compact("small", "Drag", ruler, start=1))
    b, k = (page.get_by_text(letter, exact=True).bounding_box() for letter in "bk")
    assert b["height"] > 1.3 * TEXT_HEIGHT
    page.get_by_role("slider").hover()
    page.mouse.down()
    page.mouse.move(k["x"] - 16, k["y"])
    expect(status).to_have_text("from 10")


def test_a_lessons_own_script_adds_its_facts(page):
    show(page, "utf16-ruler")
    page.get_by_text("More fields").click()
    said = page.locator("dt:text-is('Your browser') + dd")
    for start, end in ((0, 1), (1, 2)):
        retype(page, "start", str(start))
        retype(page, "end", str(end))
        expect(said).to_contain_text(f"source.slice({start}, {end}) is ")
