"""The page as a book: what is folded, where the reader is, and what answers without Python."""

import re

import pytest
from playwright.sync_api import expect

from spanlib import course
from spanlib.course import catalog
from tests import lessons
from tests.browser.reading import move

pytest_plugins = ["tests.browser.reading"]

SLUG = "01-utf16-offsets"
PAGE = f"notebooks/{SLUG}.html"
TASK = lessons.tasks(SLUG)[0]
PHONE, LAPTOP = {"width": 375, "height": 667}, {"width": 1280, "height": 720}
COLUMN_WIDTH = """() => [...document.querySelectorAll(".spanlib-drawing > div")]
    .find((box) => box.textContent === ".").getBoundingClientRect().width"""


@pytest.fixture
def reader(regular):
    return regular.without_python()


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_front_door_opens_on_a_figure_that_follows_the_mouse(reader, size):
    reader.page.set_viewport_size(size)
    page = reader.open("")
    verdict = page.locator(".spanlib-status")
    expect(verdict).to_have_text("✗ The browser selects '19.50'. Python slices '9.50 '.")
    handle = page.get_by_role("slider", name="start")
    expect(handle).to_be_in_viewport()
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + page.evaluate(COLUMN_WIDTH), y)
    page.mouse.up()
    expect(verdict).to_have_text("✗ The browser selects '9.50'. Python slices '.50 '.")
    handle.press("Home")
    page.get_by_role("slider", name="end").press("Home")
    page.get_by_role("slider", name="end").press("ArrowRight")
    expect(verdict).to_have_text("✓ The browser selects 'B'. Python slices 'B'.")


def test_an_opening_figure_answers_before_python_has_started(reader, book_folder):
    move(reader.open(PAGE).locator(".live-explorer[data-views]").first)
    for lesson in catalog.lessons():
        page = (book_folder / "notebooks" / f"{lesson.slug}.html").read_text(encoding="utf-8")
        assert page.count(" data-views=") >= sum(explorer.compact for explorer in lesson.explorers)


def test_a_still_figure_grows_where_there_is_room(reader):
    drawing = reader.open(PAGE).locator(".live-figure:not(:has(.live-explorer)) .spanlib-drawing")
    has_grown = "drawing => drawing.getBoundingClientRect().width > 1.1 * drawing.offsetWidth"
    reader.page.wait_for_function(has_grown, arg=drawing.first.element_handle())


def test_ribbons_have_no_card_behind_them_in_the_dark(reader):
    page = reader.open("notebooks/07-normalization.html")
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    ribbons = page.locator(".cell_output .spanlib-drawing img").first
    expect(ribbons).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(ribbons).to_have_css("padding-left", "0px")


def test_a_highlight_across_lines_keeps_the_reading_order(reader):
    shown = course.highlight("before one\ntwo after", 7, 14)._repr_html_()
    lines = reader.open(PAGE).evaluate(
        """(html) => {
            const output = document.querySelector("article .cell_output");
            output.innerHTML = html;
            return [...output.querySelector("mark").getClientRects()].map(({ left }) => left);
        }""",
        shown,
    )
    assert lines[-1] < lines[0]


def test_plumbing_is_folded_and_a_figures_code_is_one_click_off(reader):
    page = reader.open(PAGE)
    expect(page.locator(".live-setup").first).to_contain_text("import")
    expect(page.locator(":is(.live-setup, .live-figure) .cm-editor:visible")).to_have_count(0)
    figure = page.locator(".live-figure").first
    expect(figure.locator(".cell_output")).to_be_visible()
    figure.get_by_text("Code", exact=True).click()
    expect(figure.locator(".cm-content")).to_be_visible()


def test_optional_work_is_closed_unless_the_reader_has_begun_it(reader):
    lesson, optional = next(
        (lesson, each) for lesson in catalog.lessons() for each in lesson.exercises if each.optional
    )
    reader.open(f"notebooks/{lesson.slug}.html")
    expect(reader.card(optional.id)).to_contain_text("Optional exercise")
    expect(reader.card(optional.id)).to_be_hidden()
    reader.store({optional.id: "# begun"})
    reader.open(f"notebooks/{lesson.slug}.html")
    expect(reader.card(optional.id)).to_be_visible()


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_rail_says_where_the_reader_is_and_continue_leads_back_there(reader, size):
    reader.page.set_viewport_size(size)
    start = reader.open("book/index.html").locator(".live-start")
    expect(start).to_have_text("Start the course")

    page = reader.open(PAGE)
    page.add_style_tag(content="html { scroll-behavior: auto !important }")
    page.get_by_role("link", name="Step 4").click()
    current = page.locator('.live-rail [aria-current="step"] span')
    expect(current).to_have_text("Counterexample")
    expect(current).to_be_in_viewport()

    reader.open("book/index.html")
    expect(start).to_contain_text("Continue: 01")
    start.click()
    expect(page).to_have_url(re.compile(f"{SLUG}.html#counterexample"))


def test_the_map_shows_what_is_finished_and_continue_goes_on_through_the_core(reader):
    passes = {
        f"off-by-a-little:{exercise.id}": '{"version": 1, "code": "", "passed": true}'
        for lesson in catalog.lessons()[:3]
        for exercise in lesson.required
    }
    reader.open("edition.txt").evaluate("passes => Object.assign(localStorage, passes)", passes)
    page = reader.open("book/index.html")
    expect(page.locator(".live-track a")).to_have_count(len(catalog.lessons()))
    expect(page.locator('.live-track [data-progress="finished"] b')).to_have_text(
        ["00", "01", "02"]
    )
    expect(page.locator(".live-start")).to_contain_text("Continue: 04")
    assert reader.accessibility_faults() == []


def defined(code):
    return set(re.findall(r"(?m)^def (\w+)", code))


def test_the_outline_goes_into_the_editor_and_keeps_the_helpers_and_what_was_there(reader):
    page, card = reader.open(PAGE), reader.card(TASK.id)
    reader.write(TASK.id, "my = 'first try'\nmore = 1")
    card.get_by_text("Outline", exact=True).click()
    for _twice in range(2):
        card.get_by_role("button", name="Put the outline in the editor").click()
    code = page.evaluate("id => JSON.parse(localStorage[`off-by-a-little:${id}`]).code", TASK.id)
    assert code.count(TASK.outline.strip()) == 1
    assert defined(code) == defined(TASK.starter) | defined(TASK.outline)
    assert code.endswith("\n# my = 'first try'\n# more = 1")
    expect(card.get_by_role("textbox")).to_be_focused()


def test_a_term_shows_its_meaning_and_leads_to_the_glossary(reader):
    page = reader.open(PAGE)
    link = page.locator('article a[href*="glossary.html#"]').first
    meaning = link.get_attribute("title")
    link.click()
    expect(page.locator("dt:target + dd")).to_contain_text(meaning)
