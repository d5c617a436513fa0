"""The audit box, on "My highlight is off" and in lesson 12."""

import json

from playwright.sync_api import expect

from spanlib.audit import audit_bytes
from tests.support import ROOT

pytest_plugins = ["tests.browser.reading"]

SAMPLE = ROOT / "book" / "instructors" / "samples" / "travel-posts.json"
DROP = """(box, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    box.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def report_in(page):
    report = page.locator(".live-report")
    expect(report).to_have_attribute("data-status", "done")
    return report


def ask(reader, text, start, end, quote):
    page = reader.page
    reader.paste(page.get_by_label("The whole text"), text)
    for typed in (str(start), str(end), quote):
        page.keyboard.press("Tab")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(typed)
    page.get_by_role("button", name="Find the cause").click()
    return report_in(page)


def test_a_pasted_span_gets_its_cause_its_lesson_and_its_repair(regular):
    reader, page = regular, regular.open("book/index.html")
    page.locator("article").get_by_role("link", name="My highlight is off").first.click()

    report = ask(reader, "🍕🍕🍕 <b>Naples</b> / Rome", 10, 16, "Naples")
    expect(report).to_contain_text("UTF-16")
    expect(report.get_by_text("Start at 7, and end at 13.")).to_be_in_viewport()
    assert report.locator("mark").all_text_contents() == ["les</b", "Naples"]
    expect(report.locator("b")).to_have_count(0)
    lesson = report.locator('a[href*="notebooks/"]').first.get_attribute("href")
    assert lesson == f"{reader.url}notebooks/01-utf16-offsets.html"
    repaired = json.loads(reader.download(report.get_by_text("Download the repaired copy"))[1])
    assert (repaired["start"], repaired["end"]) == (7, 13)
    assert reader.accessibility_faults() == []

    expect(ask(reader, "a\r\nb\r\nc\r\nmugs", 6, 10, "mugs")).to_contain_text("CRLF")
    expect(ask(reader, "🎁 mugs", 2, 6, "mugs")).to_contain_text("needs 3 to 7")
    page.get_by_label("as escapes").check()
    expect(ask(reader, r"\ufeffBig mugs", 4, 8, "mugs")).to_contain_text("byte order mark")
    text = """It's "5" o'clock\r\nmugs"""
    expect(ask(reader, repr(text), 18, 22, "mugs")).to_contain_text("counts this span the same way")
    assert reader.sideways_scroll() == 0


def test_lesson_12_audits_a_chosen_or_a_dropped_file(regular):
    reader, page = regular, regular.open("notebooks/12-auditing-a-dataset.html")
    reader.unfold()
    expected = audit_bytes({SAMPLE.name: SAMPLE.read_bytes()})
    page.get_by_label("Choose files").set_input_files(SAMPLE)
    report = report_in(page)
    expect(report).to_contain_text(expected.conclusion)
    _, copy = reader.download(report.get_by_text("Download the repaired copy"))
    assert copy == expected.repaired()[SAMPLE.name]

    reader.submit(page.locator(".live-cell:has(.live-audit)"))
    expect(report).to_contain_text(expected.conclusion)

    table = "body,a,z,says\n🎉 Oslo,2,6,Oslo\n🎉🎉 Rome,3,7,Rome\n"
    page.locator(".live-drop").evaluate(DROP, ["table.csv", list(table.encode())])
    advice = report_in(page).inner_text()
    assert "--" not in advice
    page.get_by_label("Fields").fill(advice.partition("press Enter: ")[2])
    page.keyboard.press("Enter")
    expect(report).to_contain_text("2 spans")

    page.locator(".live-drop").evaluate(DROP, ["photo.png", list(b"\x89PNG\r\n\x1a\n\xff")])
    expect(report_in(page)).to_contain_text("photo.png")
    expect(report).not_to_contain_text(expected.conclusion)
