"""Work that earlier editions stored, work that leaves the page, and work that comes back."""

import csv
import io
import json
import subprocess
import sys
import zipfile

import nbformat
from playwright.sync_api import expect

from spanlib.course import catalog
from spanlib.course.local import workspace
from tests import lessons

pytest_plugins = ["tests.browser.reading"]

SLUG = "02-inclusive-ends"
PAGE = f"notebooks/{SLUG}.html"
# Keys and values as the first edition wrote them. The last answer ends in a check of its own.
RELEASED = {
    "off-by-a-little:inclusive-ends": '{"version":1,"code":"def to_inclusive(spans):\\n    # 😀\\n'
    '    return [[s, e - 1, x] for s, e, x in spans if s < e]","passed":true}',
    "off-by-a-little:inclusive-ends-break": '{"version":1,"code":"mine = [[0, 1, \'a\']]\\n'
    'course.check(\\"inclusive-ends-break\\", mine)","passed":false}',
}
WRITE, BREAK, BOUND = "inclusive-ends", "inclusive-ends-break", "inclusive-ends-bound"
GONE = f"cell:{SLUG}:0123456789ab:1"
# The second edition marked no cell. Its "cell-03" has been edited here, and "cell-23" has not.
SECOND_EDITION = {
    "cell-03": "note = 'my own note'",
    "cell-07": "def to_inclusive(spans):\n    return []\n\n\n"
    f'course.check("{WRITE}", to_inclusive)',
    "cell-21": "my_spans = ...  # a list of [start, end, label]\n\n"
    f'course.check("{BREAK}", my_spans)',
    "cell-23": 'spans = [[5, 7, "dose"], [9, 9, "cursor"]]\n'
    "spanlib.from_inclusive(spanlib.to_inclusive(spans))",
    "cell-25": f'supported = ["b", "D"]  # I think\n\n\ncourse.check("{BOUND}", supported)',
    "added-by-me": "print('<b>scratch</b>')",
}


def fresh():
    return nbformat.reads(workspace.fresh_copy(workspace.find_lesson(SLUG)), 4)


def stored(page):
    """The records, by key."""
    found = page.evaluate("({...localStorage})").items()
    return {key.partition(":")[2]: json.loads(value) for key, value in found if "little:" in key}


def open_work(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Open my work").set_input_files(file)
    return page.locator(".live-work [role=status]")


def ticked(reader):
    return reader.exercise(BOUND).locator(":checked").evaluate_all("all => all.map((b) => b.value)")


def test_answers_from_the_first_edition_open_and_leave_as_a_notebook_that_grade_marks(
    regular, tmp_path
):
    reader = regular
    reader.open("edition.txt").evaluate("old => Object.assign(localStorage, old)", RELEASED)
    page = reader.open(PAGE)
    exercise = reader.card("inclusive-ends")
    expect(exercise.get_by_role("textbox")).to_contain_text("# 😀")
    expect(exercise.locator(".live-badge")).to_have_text("Passed earlier")
    assert page.evaluate("({...localStorage})").items() >= RELEASED.items()
    assert reader.submit("inclusive-ends").get_attribute("data-status") == "passed"
    assert reader.submit("inclusive-ends-break").get_attribute("data-status") == "failed"
    reader.write(reader.examples()[-1], "print('my own cell')")

    name, content = reader.download(page.get_by_role("button", name="Download my work"))
    assert name == f"{SLUG}.ipynb"
    notebook = nbformat.reads(content.decode(), 4)
    nbformat.validate(notebook)
    pairs = zip(notebook.cells, fresh().cells, strict=True)
    changed = [mine.source for mine, original in pairs if mine.source != original.source]
    assert [source.count("course.check") for source in changed] == [1, 1, 0]

    (tmp_path / "class" / "ada").mkdir(parents=True)
    (tmp_path / "class" / "ada" / name).write_bytes(content)
    command = [sys.executable, "-m", "spanlib", "grade", "class", "--csv", "marks.csv"]
    graded = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (tmp_path / "marks.csv").exists(), graded.stderr
    [marks] = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert (marks["inclusive-ends"], marks["inclusive-ends-break"]) == ("passed", "failed")

    untouched = json.loads(
        reader.download(page.get_by_role("link", name="Download the notebook"))[1]
    )
    assert "😀" not in str([cell for cell in untouched["cells"] if "def to_inc" in str(cell)])
    assert not any(cell.get("outputs") for cell in untouched["cells"])

    page = reader.open("book/reference/storage.html")
    _, packed = reader.download(page.get_by_role("button", name="Download all lessons"))
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        assert archive.namelist() == [f"{lesson.slug}.ipynb" for lesson in catalog.lessons()]
        assert archive.read(name) == content


def test_bound_it_is_ticked_and_stored_as_its_letters(regular):
    regular.store({BOUND: "supported = ['a']  # my reason"})
    page, exercise = regular.open(PAGE), regular.exercise(BOUND)
    assert ticked(regular) == ["A"]
    expect(exercise.get_by_role("textbox")).to_be_hidden()
    for letter, claim in catalog.exercise(BOUND).lettered.items():
        exercise.locator(f"[value={letter}]").set_checked(claim.supported)
    assert regular.submit(BOUND).get_attribute("data-status") == "passed"
    _, content = regular.download(page.get_by_role("button", name="Download my work"))
    assert 'supported = ["B", "D"]  # my reason\n' in sources(content)

    regular.store({BOUND: "supported = list('BD')"})  # more than ticks can show
    regular.open(PAGE)
    expect(exercise.get_by_role("textbox")).to_have_text("supported = list('BD')")


def sources(content):
    return "\n".join(cell.source for cell in nbformat.reads(content.decode(), 4).cells)


def test_all_work_comes_back_from_the_zip_in_another_browser(regular, reader):
    other = lessons.tasks("01-utf16-offsets")[0].id
    regular.store({other: "# 😀 begun", GONE: "an_old_edit = 1", BOUND: 'supported = ["C"]'})
    page = regular.open(PAGE)
    expect(page.locator(".live-kept pre")).to_have_text("an_old_edit = 1")
    regular.submit(WRITE, lessons.tasks(SLUG)[0].model.strip())
    regular.write(regular.examples()[-1], "print('my own cell')")
    name, packed = regular.download(page.get_by_role("button", name="Download all lessons"))
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        nbformat.validate(nbformat.reads(archive.read(f"{SLUG}.ipynb").decode(), 4))

    elsewhere = reader.without_python().open(PAGE)
    expect(open_work(elsewhere, name, packed)).to_contain_text("5 cells in lessons 01, 02")
    assert stored(elsewhere) == stored(page)
    assert ticked(reader) == ["C"]
    expect(reader.card(WRITE).locator(".live-badge")).to_have_text("✓ Passed")
    expect(elsewhere.locator(".live-running")).to_have_count(0)


def test_a_notebook_of_the_last_edition_opens_and_replaces_nothing_unasked(regular):
    cells = [nbformat.v4.new_code_cell(code, id=name) for name, code in SECOND_EDITION.items()]
    content = nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()
    regular.without_python().store({WRITE: "# newer"})
    page, editor = regular.open(PAGE), regular.exercise(WRITE).get_by_role("textbox")

    page.once("dialog", lambda dialog: dialog.dismiss())
    expect(open_work(page, "renamed (1).ipynb", content)).to_contain_text("Kept what was here")
    expect(editor).to_have_text("# newer")
    assert ticked(regular) == ["B", "D"]
    for own in ("my own note", "<b>scratch</b>"):
        expect(page.locator(":is(pre, .cm-content):visible", has_text=own)).to_have_count(1)

    page.once("dialog", lambda dialog: dialog.accept())
    expect(open_work(page, "again.ipynb", content)).to_contain_text("Restored 4 cells")
    assert stored(page)[WRITE]["code"] == "def to_inclusive(spans):\n    return []"

    before = stored(page)
    for name, bad, words in [
        ("cut.ipynb", content[:-20], "is damaged"),
        ("cut.zip", b"PK", "is damaged"),
        ("list.ipynb", b"[]", "is not a notebook"),
        ("other.ipynb", b'{"cells": []}', "is not one of this course's lessons"),
    ]:
        expect(open_work(page, name, bad)).to_contain_text(f"{name} {words}")
    said = open_work(page, "untouched.ipynb", nbformat.writes(fresh()).encode())
    expect(said).to_contain_text("no answers or edits")
    assert stored(page) == before


def test_two_tabs_of_one_lesson_hold_the_same_answer(regular):
    older = regular.without_python().open(PAGE)
    regular.page = regular.context.new_page()
    regular.without_python().open(PAGE)
    regular.write(WRITE, "# the newer answer")
    regular.page.close()

    regular.page, editor = older, older.locator(f'[data-exercise="{WRITE}"] .cm-content')
    expect(editor).to_have_text("# the newer answer")
    editor.press("End")
    editor.press("!")
    assert stored(older)[WRITE]["code"] == "# the newer answer!"
    _, content = regular.download(older.get_by_role("button", name="Download my work"))
    assert "# the newer answer!" in sources(content)
