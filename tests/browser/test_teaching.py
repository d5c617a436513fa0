"""The slides, the workshop pack and the class's report, on a screen and on paper."""

import re

import pytest
from playwright.sync_api import expect

from spanlib.course import catalog
from spanlib.course.local.grading import page as class_page
from spanlib.course.local.grading.handins import Roster
from spanlib.course.local.grading.plan import GradingPlan
from spanlib.course.local.grading.results import Gradebook, Learner
from tests.book.building import extension
from tests.browser.reading import PATIENCE

pytest_plugins = ["tests.browser.reading"]
pytestmark = pytest.mark.slow

kit, notes = extension("kit"), extension("notes")
DECK, PACK = "slides/04-chunk-citations.html", "book/instructors/pack.html"
A4_WIDTH = 718  # in CSS pixels, less Chromium's margins
# In pixels of a slide. Words are 28 or more, and the numbers on a ruler are the smallest.
SMALLEST_LETTERS = 16
# What does not fit in `root`, and its smallest letters, for a page enlarged by `scale`.
MEASURE = """(root, scale) => {
    const parts = [root, ...root.querySelectorAll("*")].filter((part) => part.checkVisibility());
    const hasWords = (part) => [...part.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    const size = (part) => parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom;
    const tooWide = (part) => part.scrollWidth > part.clientWidth + 1;
    const room = root === document.body ? innerHeight : root.clientHeight;
    return {
        cut: root.scrollHeight > room + 1 || tooWide(root)
            || [...root.querySelectorAll(".spanlib-scroller")].some(tooWide),
        letters: Math.min(...parts.filter(hasWords).map(size)) * scale,
    };
}"""
NOT_BLACK_ON_WHITE = """() => [...document.querySelectorAll("body, article :is(p, td, li, pre)")]
    .filter((part) => part.checkVisibility())
    .map((part) => getComputedStyle(part))
    .filter((style) => style.color !== "rgb(0, 0, 0)" || style.colorScheme === "dark"
        || style.backgroundColor !== "rgba(0, 0, 0, 0)").length"""


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def open_deck(reader, path):
    page = reader.open(path)
    page.wait_for_function("Reveal.isReady()")
    return page


def press_until(page, selector):
    for _ in range(20):
        if page.locator(f"section.present{selector}").count():
            return
        page.keyboard.press("ArrowRight")
    pytest.fail(f"no slide is {selector}")


def frame_faults(page, frame, state):
    """Wait until the deck has stopped making room, and say what is still wrong."""
    scale, before = None, 0
    while scale != before:
        frame.evaluate(
            "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)))"
        )
        before, scale = (
            scale,
            frame.frame_element().evaluate("f => f.getBoundingClientRect().width / f.offsetWidth"),
        )
    return faults(state, frame.locator("body").evaluate(MEASURE, scale))


def faults(name, measured):
    small = measured["letters"] < SMALLEST_LETTERS
    return [f"{name}: cut off"] * measured["cut"] + [
        f"{name}: {measured['letters']:.0f} px"
    ] * small


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.slug)
def test_every_slide_fits_and_is_legible(regular, lesson):
    """Shorten a slide that is named here, or fold some of its explorer's fields."""
    regular.page.set_viewport_size({"width": 1280, "height": 720})
    page, found = open_deck(regular, f"slides/{lesson.slug}.html"), []
    for number, slide in enumerate(page.locator(".slides > section").all(), start=1):
        if not slide.locator("iframe").count():
            found += faults(f"slide {number}", slide.locator(".body").evaluate(MEASURE, 1))
            continue
        page.evaluate("n => Reveal.slide(n - 1)", number)
        frame = slide.locator("iframe").element_handle().content_frame()
        frame.locator(".spanlib-live").wait_for()
        found += frame_faults(page, frame, f"slide {number}")
        if frame.locator(".spanlib-presets").count():
            frame.locator('.live-python[data-state="ready"]').wait_for(state="attached")
            for state in visit_states(frame, notes.read(lesson).parts["On the projector"]):
                found += frame_faults(page, frame, state)
    assert not found, "\n".join(found)


def visit_states(frame, note):
    """Each preset that the note names, and from there each handle at both ends of its range."""
    for name in dict.fromkeys(re.findall(r"\*\*(.+?)\*\*", note)):
        preset = frame.get_by_role("button", name=name, exact=True)
        preset.click()
        expect(preset).to_have_attribute("aria-pressed", "true")
        yield name
        for index in range(frame.get_by_role("slider").count()):
            for key in ("Home", "End"):
                frame.get_by_role("slider").nth(index).press(key)
                frame.wait_for_timeout(100)
                yield f"{name}, handle {index + 1} at {key}"
                preset.click()
                expect(preset).to_have_attribute("aria-pressed", "true")


def test_a_teacher_goes_through_a_deck(reader):
    page = open_deck(reader, DECK)
    press_until(page, ":has(.answer)")
    expect(page.locator(".answer")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.locator(".answer")).to_be_visible()

    press_until(page, ".framed")
    frame = page.frame_locator("section.present iframe")
    handle = frame.get_by_role("slider").last
    frame.locator('.live-python[data-state="ready"]').wait_for(state="attached")
    before, box = handle.get_attribute("aria-valuenow"), handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 45, y, steps=4)  # about one character, at the slide's scale
    page.mouse.up()
    expect(handle).to_have_attribute("aria-valuenow", str(int(before) - 1), timeout=PATIENCE)
    page.keyboard.press("ArrowRight")
    expect(handle).to_have_attribute("aria-valuenow", before, timeout=PATIENCE)
    expect(page.locator("section.present h2")).to_contain_text("Counterexample")
    page.keyboard.press("PageDown")
    expect(page.locator("section.present h2")).to_have_text("In pairs")

    reader.context.route("**/*-explorer.html", lambda route: route.fulfill(body=""))
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    said = page.locator("section.present .notes p").last.text_content()
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text(said, timeout=PATIENCE)


def test_a_deck_prints_a_slide_to_a_page_and_the_vote_twice(reader):
    page = reader.open(f"{DECK}?print-pdf")
    expect(page.locator(".pdf-page .still").last).to_be_visible(timeout=PATIENCE)
    slides = len(set(page.locator("section").all_text_contents()))
    assert pages_in(page.pdf(prefer_css_page_size=True)) == slides + 1


def test_the_pack_follows_the_instructors_choices(reader):
    page = reader.open(PACK)
    page.locator('[name="plan"]').select_option("own")
    for number in ("00", "01", "04", "02", "09"):
        page.locator(f'[name="lesson"][value="{number}"]').click()
    page.get_by_role("textbox", name="Starts at").fill("23:50")
    page.get_by_label("a local install").check()
    page.get_by_label("The repository's address").press_sequentially("host/<b>$&.git")
    page.keyboard.press("Tab")
    page.reload()

    expect(page.locator('[name="plan"]')).to_have_value("own")
    rows = [row.split("\t") for row in page.locator("#pack-timetable tbody tr").all_inner_texts()]
    assert [what[:2] for _, _, what in rows if what[0].isdigit()] == ["02", "04", "09"]
    assert rows[1][0] == f"00:{kit.minutes('02') - 10}" and "Break" in [row[2] for row in rows]
    expect(page.locator("#pack-advice")).to_contain_text("builds on 00")
    expect(page.locator("#pack-announcement li")).to_have_count(3)
    expect(page.locator(".pack-message:visible")).to_contain_text("git clone host/<b>$&.git")
    for part in ("#your-notes", "#learners-sheets"):
        headings = page.locator(f"{part} h3:visible").all_inner_texts()
        assert re.findall(r"\d\d", " ".join(headings)) == ["02", "04", "09"]
    names = set(page.locator(".helper-key td b:visible").all_inner_texts())
    own = {
        number: {m.name for e in kit.lesson(number).exercises for m in e.misconceptions}
        for number in ("01", "02", "04", "09")
    }
    wanted = own["02"] | own["04"] | own["09"]
    assert wanted <= names and not names & (own["01"] - wanted)


def test_a_changed_tick_keeps_the_plans_activity_and_breaks(reader):
    page = reader.open(f"{PACK}?plan=half-day")

    def toggle(*values):
        for value in values:
            page.locator(f'[name="lesson"][value="{value}"]').click()
        return page.locator("#pack-timetable td:last-child").all_inner_texts()

    planned = toggle()
    assert toggle("11") == [step for step in planned if not step.startswith("11")]
    assert toggle("11") == planned
    assert [step for step in toggle("02") if not step.startswith("02")] == planned
    page.locator('[name="plan"]').select_option("own")
    assert "Audit the supplied file, on the projector" in toggle("audit-in-pairs", "audit-together")
    expect(page.locator(".pack-for-audit-together")).to_be_visible()


def test_each_learners_sheet_prints_on_one_side(reader):
    page = reader.open(f"{PACK}?plan=own" + "".join(f"&lesson={n}" for n in kit.numbers()))
    page.evaluate("window.print = () => {}")
    page.get_by_role("button", name="Print the learners' sheets").click()
    sheets = page.locator(".pack-sheet").count()
    assert pages_in(page.pdf(format="Letter")) == sheets > len(kit.numbers())


@pytest.mark.parametrize(
    "path",
    [
        "instructors/pack",
        "instructors/helper-key",
        "instructors/paper-ruler",
        "reference/cheat-sheet",
    ],
)
def test_a_handout_prints_black_on_white_from_the_dark_theme(reader, path):
    reader.page.emulate_media(color_scheme="dark")
    page = reader.open(f"book/{path}.html")
    assert page.evaluate(NOT_BLACK_ON_WHITE) > 0
    page.emulate_media(media="print")
    assert page.evaluate(NOT_BLACK_ON_WHITE) == 0


@pytest.mark.parametrize(("media", "width"), [("screen", 1280), ("print", A4_WIDTH)])
def test_the_class_page_shows_every_column_of_the_whole_course(browser, media, width):
    learner = Learner("Participant with a name that goes on and on (4021)", {}, [], late=True)
    book = Gradebook(GradingPlan(Roster("", [], [])), [learner], catalog.lessons())
    with browser.new_context(viewport={"width": width, "height": 800}) as context:
        page = context.new_page()
        page.emulate_media(media=media)
        page.set_content(class_page.to_page(book))
        right = "(cells) => cells.map((cell) => cell.getBoundingClientRect().right)"
        edges = page.locator("td").evaluate_all(right)
    assert len(edges) > len(book.required) and max(edges) <= width
