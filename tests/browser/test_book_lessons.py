"""Every page of the built book, as a reader meets it."""

import pytest
from playwright.sync_api import expect

from spanlib.course import catalog
from tests import lessons
from tests.browser.reading import move
from tests.support import ROOT

pytest_plugins = ["tests.browser.reading"]

PAGES = sorted(page.relative_to(ROOT).with_suffix(".html") for page in ROOT.glob("book/**/*.md"))
PAGES = [page for page in PAGES if page.parent.name != "notes"]  # those are parts of one page


# What sticks out of its box, or is wrapped, although it has no more than 79 columns.
CLIPPED = """() => [...document.querySelectorAll("article :is(pre, .cm-line)")].filter((part) => {
    if (!part.checkVisibility() || part.closest(".cell_output")) return false;
    if (part.textContent.split("\\n").some((line) => line.length > 79)) return false;
    const oneLine = parseFloat(getComputedStyle(part).lineHeight);
    const wraps = part.matches(".cm-line") && part.offsetHeight > 1.9 * oneLine;
    return wraps || part.scrollWidth > part.clientWidth;
}).map((part) => part.textContent)"""


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.slug)
def test_a_lesson_can_be_taken_on_its_page(regular, lesson):
    """One Python and one check for each exercise, since this runs for every lesson."""
    reader, tasks = regular, lessons.tasks(lesson.slug)
    reader.store({task.id: task.solution for task in tasks})
    page = reader.open(f"notebooks/{lesson.slug}.html")

    expect(page.locator(".live-rail a")).to_have_count(5)
    cards = page.locator(".live-card:has(.live-exercise):has(.live-help > details)")
    expect(cards).to_have_count(len(lesson.exercises))
    expect(page.locator("article details[open]:not(.live-optional)")).to_have_count(0)
    expect(page.locator(".live-python:visible")).to_have_count(1)

    for task in tasks:
        result = reader.submit(task.id)
        assert result.get_attribute("data-status") == "passed", result.inner_text()
    expect(page.locator(".bd-sidenav .current .live-mark").first).to_contain_text("✓")
    reader.unfold()
    # Running a cell runs those above it, but for the ones that need no other.
    for cell in [
        page.locator(".live-cell:not([data-alone])").last,
        *page.locator(".live-cell[data-alone]:not(.live-exercise, :has(.live-explorer))").all(),
    ]:
        reader.submit(cell)
    assert page.locator(".live-error").all_text_contents() == []
    assert not "".join(
        page.locator(".live-cell p.live-note:not(.live-audit *)").all_text_contents()
    )

    shown = page.locator(".live-explorer").evaluate_all("all => all.map((e) => e.dataset.explorer)")
    assert set(shown) >= {explorer.id for explorer in lesson.explorers}
    for explorer in page.locator(".live-explorer:has([role=slider], .spanlib-presets)").all():
        move(explorer)

    assert page.evaluate(CLIPPED) == []
    assert reader.sideways_scroll() == 0
    too_wide = "all => all.filter((pre) => pre.scrollWidth > pre.clientWidth + 1).length"
    assert page.locator(".live-help pre").evaluate_all(too_wide) == 0
    assert reader.accessibility_faults(["light"]) == []


def test_79_columns_fit_on_a_laptop_in_the_widest_common_font(reader):
    page = reader.without_python().open(f"notebooks/{catalog.lessons()[0].slug}.html")
    page.add_style_tag(content="html { --pst-font-family-monospace: 'DejaVu Sans Mono' }")
    reader.paste(page.locator(".live-exercise [role=textbox]").first, "\n" * 10 + "# " * 39 + "#")
    page.evaluate("""() => {
        for (const details of document.querySelectorAll("article details")) details.open = true;
        document.querySelector(".live-help pre").textContent = "#".repeat(79);
    }""")
    assert page.evaluate(CLIPPED) == []
    page.set_viewport_size({"width": 480, "height": 800})
    assert "# " * 39 + "#" in page.evaluate(CLIPPED)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_a_page_of_prose_fits_a_phone_and_is_accessible(regular, path):
    page = regular.without_python().open(path.as_posix())
    expect(page.locator("article h1")).to_have_count(1)
    assert page.evaluate(CLIPPED) == []
    assert regular.sideways_scroll() == 0
    # The other pages have no colours of their own.
    is_designed = path.stem in ("index", "troubleshooting", "pack", "cheat-sheet", "api")
    assert regular.accessibility_faults(["light", "dark"] if is_designed else ["light"]) == []


@pytest.mark.parametrize("words", ["highlight wrong", "troubleshooting", "emoji"])
def test_a_search_for_a_symptom_finds_the_troubleshooting_page_first(regular, words):
    found = regular.open(f"search.html?q={words}").locator("#search-results li").first
    expect(found.get_by_role("link")).to_contain_text("My highlight is off")


def test_search_quotes_a_lesson_and_not_its_contents_list(regular):
    page = regular.open("search.html?q=offsets")
    found = page.locator('#search-results li:has(a[href*="01-utf16-offsets"])').first
    expect(found.locator(".context")).to_contain_text("offsets")
    expect(found.locator(".context")).not_to_contain_text("Contents")
