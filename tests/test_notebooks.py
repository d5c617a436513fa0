"""What nbval cannot see: each notebook's shape, and that it was run from top to bottom."""

import re

import pytest
from wcwidth import wcswidth

from spanlib.course import catalog
from tests.lessons import SOLUTION, markdown, notebook, tasks
from tests.prose import CLAIM
from tests.refresh import METADATA, WIDGET
from tests.support import NOTEBOOKS, ROOT

HEADINGS = [
    "## 1. Predicate",
    "## 2. Bounded task",
    "## 3. Independent check",
    "## 4. Counterexample",
    "## 5. Bounded claim",
]
COLUMNS = 79  # what the book shows at 1,280 px
each = pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.slug)


def code_cells(lesson):
    return [cell for cell in notebook(lesson.slug).cells if cell.cell_type == "code"]


def test_each_notebook_has_a_lesson_module():
    assert [path.stem for path in NOTEBOOKS] == [lesson.slug for lesson in catalog.lessons()]


@each
def test_the_five_headings_come_in_order(lesson):
    assert re.findall(r"^## [^:\n]*", markdown(lesson.slug), re.MULTILINE) == HEADINGS


def test_each_heading_has_a_subtitle_of_its_own():
    texts = [markdown(lesson.slug) for lesson in catalog.lessons()]
    subtitles = re.findall(r"^## [^:\n]*: (.+)", "\n".join(texts), re.MULTILINE)
    assert len(set(subtitles)) == len(HEADINGS) * len(texts)


@each
def test_code_fits_the_page(lesson):
    blocks = re.findall(r"```python\n(.*?)```", markdown(lesson.slug), re.DOTALL)
    code = "\n".join([*blocks, *(cell.source for cell in code_cells(lesson))])
    assert [line for line in code.splitlines() if wcswidth(line) > COLUMNS] == []


@each
def test_it_opens_with_a_wrong_highlight_that_the_lesson_reproduces(lesson):
    opening = notebook(lesson.slug).cells[0].source
    assert opening.startswith(f"# {lesson.slug[:2]} · {lesson.title}\n")
    results = [value for _, value in CLAIM.findall(markdown(lesson.slug))]
    for cell in code_cells(lesson):
        results += [out.get("text") or out.data["text/plain"] for out in cell.outputs]
    marked = re.search(r"<mark>(.+?)</mark>", opening)[1]
    assert any(f"'{marked}'" in result or f"[{marked}]" in result for result in results)


@each
def test_it_was_run_top_to_bottom_and_stores_no_widget_state(lesson):
    cells = code_cells(lesson)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert notebook(lesson.slug).metadata == METADATA
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert WIDGET not in output.get("data", {})


@each
def test_no_cell_escapes_nbval(lesson):
    for cell in code_cells(lesson):
        assert set(cell.metadata.get("tags", [])) <= {"predict"}
        assert "NBVAL" not in cell.source.upper()


@each
def test_every_arrow_is_a_tested_claim(lesson):
    assert CLAIM.search(markdown(lesson.slug))
    assert "→" not in CLAIM.sub("", markdown(lesson.slug))


@each
def test_exercises_have_closed_hints_and_an_explained_solution(lesson):
    assert [task.id for task in tasks(lesson.slug)] == [e.id for e in lesson.exercises]
    assert "<details open" not in markdown(lesson.slug)
    for task in tasks(lesson.slug):
        assert task.help.count("<summary>Hint") >= 2, task.id
        assert SOLUTION.search(task.help)[2].strip(), task.id


@each
def test_its_explorers_are_shown_and_a_prediction_is_asked_for(lesson):
    code = "\n".join(cell.source for cell in code_cells(lesson))
    assert lesson.explorers
    assert set(re.findall(r'course\.explore\("([^"]+)"', code)) == {e.id for e in lesson.explorers}
    assert any(cell.metadata.get("tags") for cell in code_cells(lesson))
    assert not re.search(r"from spanlib import (?!course\b)", code)


@each
def test_links_to_other_lessons_lead_somewhere(lesson):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", markdown(lesson.slug))
    assert targets
    assert [t for t in targets if not (ROOT / "notebooks" / t).exists()] == []


def test_no_lesson_repeats_a_sentence_of_another():
    first_seen = {}
    for lesson in catalog.lessons():
        text = re.sub(r"```.*?```|<summary>.*?</summary>", "", markdown(lesson.slug), flags=re.S)
        for sentence in re.split(r"(?<=[.?!:])\s+|\n", text):
            # Lesson 00 shows the capstone's wrong highlight on purpose.
            shared = sentence.startswith("Builds on") or "<mark>" in sentence
            if len(sentence.split()) >= 8 and not shared:
                assert first_seen.setdefault(sentence, lesson.slug) == lesson.slug, sentence
