"""A case can be worked on the book's page, on a phone, with the keyboard alone."""

from playwright.sync_api import expect

pytest_plugins = ["tests.browser.reading"]


def test_a_case_is_solved_by_keyboard(regular):
    regular.page.set_viewport_size({"width": 390, "height": 800})
    page = regular.open("notebooks/19-clinic.html")
    page.get_by_text("Open this part").press("Enter")
    case, keys = page.locator('.live-explorer[data-explorer="case-7"]'), page.keyboard

    def press(name):
        case.get_by_role("button", name=name).press("Enter")

    case.get_by_label("go to case").fill("2")
    keys.press("Enter")
    expect(case).to_contain_text("A recruiter writes")
    press("Start this case")
    press("Keep the middle")
    expect(case).to_contain_text("This part gives an error")
    expect(case.get_by_role("button", name="Keep the middle")).to_be_focused()

    case.get_by_label("go to case").fill("11")
    keys.press("Enter")
    press("Start this case")
    text = case.get_by_role("textbox", name="before the selection")
    expect(text).to_be_hidden()
    press("Type my own text")
    press("Clear the text")
    expect(text).to_have_value("")
    text.press_sequentially("abc", delay=150)
    press("Insert LF")
    rows = case.get_by_role("group", name="Your experiments").get_by_role("row")
    expect(rows).to_contain_text(["text before", "'abc'", r"'abc\n'"])
    expect(rows).to_have_count(3)  # not one for each keystroke
    press("Go to stage 2")

    expect(case.locator(".spanlib-buttons [aria-pressed]").first).to_be_focused()
    case.get_by_role("button", name="line breaks at the start").press("Space")
    press("Test my theory")
    expect(case).to_contain_text("This theory is wrong")
    expect(case.get_by_role("button", name="Test my theory")).to_be_focused()

    press("Line breaks are not counted")
    press("Test my theory")
    lesson = case.get_by_role("link", name="Lesson 06")
    expect(lesson).to_have_attribute("href", "06-lines-and-newlines.html")
    press("Next case")
    expect(case.get_by_label("go to case")).to_have_value("12")
    assert regular.sideways_scroll() == 0
