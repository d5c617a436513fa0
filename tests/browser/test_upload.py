"""Lesson 12's upload box, in JupyterLab and in JupyterLite."""

import gzip
import json
import zipfile

from playwright.sync_api import expect

from spanlib.audit import audit_bytes
from tests.browser import lab
from tests.course.test_upload import BRAT, NO_QUOTES, SAMPLE

pytest_plugins = ["tests.browser.reading"]

SLUG = "12-auditing-a-dataset"
TABLE = "body,a,z,says\n🎉 Oslo,3,7,Oslo\n🎉🎉 Rome,5,9,Rome\n".encode()
NOTE_SAVING = """() => void jupyterapp.commands.commandExecuted.connect((_, { id }) => {
    window.wasSaved ||= id === "docmanager:save";
})"""


def use_the_box(page, folder):
    """Run the last cell alone, as the lesson invites a hurried reader to, and upload files."""
    lab.go_to(page, "UploadBox()")
    lab.command(page, "notebook:run-cell")
    box = page.locator(".jp-OutputArea", has=page.locator(".spanlib-picker"))

    def says(words):
        expect(box).to_contain_text(words)

    def upload(files):
        for name, content in files.items():
            (folder / name).write_bytes(content)
        with page.expect_file_chooser() as chooser:
            box.get_by_role("button", name="Choose files").click()
        chooser.value.set_files([folder / name for name in files])

    def enter(name, text):
        lab.retype(box.get_by_role("textbox", name=name), text)
        page.keyboard.press("Enter")

    def download():
        with page.expect_download() as started:
            box.get_by_role("link", name="Download the repaired copy").click()
        return started.value.suggested_filename, started.value.path()

    upload({SAMPLE.name: SAMPLE.read_bytes()})
    says("12 of 23 spans")
    name, path = download()
    assert name == "travel-posts-repaired.json"
    assert audit_bytes({name: path.read_bytes()}).counts["ok"] == 22
    assert (folder / SAMPLE.name).read_bytes() == SAMPLE.read_bytes()

    upload({"photo.png": b"\x89PNG\r\n\x1a\n\x00\xff"})
    says("Could not audit photo.png")
    expect(box.get_by_role("link")).to_have_count(0)

    upload({"large.jsonl": b"\n" * 12_000_000})
    says("The box takes up to 10 MB")

    upload({"empty.jsonl": b""})
    says("No spans")

    upload(BRAT)
    says("crlf-as-one")
    with zipfile.ZipFile(download()[1]) as archive:
        assert archive.read("repaired/trip.ann") == b"T1\tCity 12 16\tOslo\n"

    upload({"posts.jsonl": NO_QUOTES})
    says("there is no repaired copy")
    enter("assume", "utf16")
    assert json.loads(download()[1].read_bytes().splitlines()[0])["label"] == [[5, 9, "PLACE"]]

    upload({"posts.jsonl": NO_QUOTES * 2})  # the same name again, after an edit
    says("6 texts")
    says("there is no repaired copy")
    expect(box.get_by_role("textbox", name="assume")).to_have_value("")

    upload({"table.csv.gz": gzip.compress(TABLE)})
    says("table.csv.gz")
    enter("fields", "text=body, start=a, end=z, quote=says")
    says("2 of 2 spans")
    upload({"table.csv.gz": gzip.compress(TABLE + "🎉 Lima,3,7,Lima\n".encode())})
    says("3 of 3 spans")  # the fields were kept
    page.evaluate(NOTE_SAVING)
    box.get_by_role("textbox", name="fields").press("ControlOrMeta+s")
    page.wait_for_function("window.wasSaved")
    name, path = download()
    assert name == "table-repaired.csv.gz"
    assert "🎉 Oslo,2,6,Oslo" in gzip.decompress(path.read_bytes()).decode()

    lab.restart_kernel(page)
    expect(box.get_by_role("alert")).to_contain_text("Run All Cells")
    expect(box.locator(":is(.spanlib-upload, .spanlib-picker):visible")).to_have_count(0)
    lab.go_to(page, "UploadBox()")
    lab.command(page, "notebook:run-cell")
    expect(box.get_by_role("button", name="Choose files")).to_be_visible()
    upload({SAMPLE.name: SAMPLE.read_bytes()})
    says(SAMPLE.name)


def test_in_jupyterlab(browser, tmp_path):
    with lab.serve(tmp_path) as url, browser.new_context() as context:
        page = context.new_page()
        lab.start(page, url)
        lab.open_lesson(page, SLUG)
        use_the_box(page, tmp_path)
        lab.close_lesson(page)


def test_in_jupyterlite(reader, tmp_path):
    use_the_box(lab.open_in_lite(reader, SLUG), tmp_path)
