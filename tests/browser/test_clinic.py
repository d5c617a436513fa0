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
    expect(case).to_contain_text("This part has a cause in it")
    expect(case.get_by_role("button", name="Keep the middle")).to_be_focused()

    case.get_by_label("go to case").fill("1")
    keys.press("Enter")
    expect(case).to_contain_text("A lawyer writes")
    text = case.get_by_role("textbox", name="text", exact=True)
    expect(text).to_be_hidden()
    press("Type my own text")
    expect(text).to_be_visible()
    text.press("ControlOrMeta+a")
    keys.press("Delete")
    press("Insert CRLF")
    press("Show the theories")
    expect(case).to_contain_text("is small, and has an error")

    expect(case.locator(".spanlib-buttons [aria-pressed]").first).to_be_focused()
    case.get_by_role("button", name="Several spaces").press("Space")
    press("Test my theory")
    expect(case).to_contain_text("An experiment rules this out")
    expect(case.get_by_role("button", name="Test my theory")).to_be_focused()

    press("A Windows line end")
    press("Test my theory")
    lesson = case.get_by_role("link", name="Lesson 06")
    expect(lesson).to_have_attribute("href", "06-lines-and-newlines.html")
    press("Next case")
    expect(case.get_by_label("go to case")).to_have_value("7")
    assert regular.sideways_scroll() == 0
