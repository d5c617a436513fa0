"""What nbval cannot see: each notebook's shape, and that it was run from top to bottom."""

import re
from collections import Counter
from importlib import resources
from itertools import pairwise
from pathlib import Path

import pytest
from wcwidth import wcswidth

from spanlib.course import catalog
from spanlib.course.checking import BoundIt, WriteIt
from spanlib.course.local import glossary
from tests.lessons import CHECK, SOLUTION, STEP, markdown, notebook, tasks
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
# The book and the slides find their parts by these. Each is on exactly one cell.
TAGGED_ONCE = {"opening", "aim", "predicate", "picture", "explorer", "vote", "key-points"}
TAGS = TAGGED_ONCE | {"setup", "your-turn", "figure", "by-hand", "task"}
COLUMNS = 79  # what the book shows at 1,280 px
each = pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.slug)


def code_cells(lesson):
    return [cell for cell in notebook(lesson.slug).cells if cell.cell_type == "code"]


def tags(cell):
    return cell.metadata.get("tags", [])


def shown_ids(lesson, function):
    code = "\n".join(cell.source for cell in code_cells(lesson))
    return re.findall(rf'course\.{function}\("([^"]+)"', code)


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
        assert set(tags(cell)) <= TAGS
        assert "NBVAL" not in cell.source.upper()


@each
def test_setup_code_is_folded_behind_a_line_that_says_so(lesson):
    for cell in (cell for cell in code_cells(lesson) if "setup" in tags(cell)):
        assert cell.metadata["jupyter"] == {"source_hidden": True}
        assert cell.source.startswith(
            "# Setup code. Run this cell, but you do not need to read it."
        )


@each
def test_every_arrow_is_a_tested_claim(lesson):
    assert CLAIM.search(markdown(lesson.slug))
    assert "→" not in CLAIM.sub("", markdown(lesson.slug))


@each
def test_exercises_have_closed_hints_and_an_explained_solution(lesson):
    assert [task.id for task in tasks(lesson.slug)] == [e.id for e in lesson.exercises]
    assert "<details open" not in markdown(lesson.slug)
    for task in tasks(lesson.slug):
        assert "<summary>Hint" in task.help, task.id
        assert SOLUTION.search(task.help)[2].strip(), task.id


@each
def test_cells_have_the_tags_that_the_book_and_the_slides_need(lesson):
    cells = notebook(lesson.slug).cells
    counts = Counter(tag for cell in cells for tag in tags(cell))
    assert counts.keys() <= TAGS
    assert {tag: counts[tag] for tag in TAGGED_ONCE} == dict.fromkeys(TAGGED_ONCE, 1)
    kept = [cell for cell in cells if not cell.source.startswith("course.claims(")]
    after_tasks = [after for cell, after in pairwise(kept) if "task" in tags(cell)]
    assert after_tasks == [cell for cell in code_cells(lesson) if CHECK.search(cell.source)]


@each
def test_all_that_its_folder_holds_is_shown(lesson):
    assert set(shown_ids(lesson, "explore")) == {e.id for e in lesson.explorers}
    assert set(shown_ids(lesson, "figure")) == set(lesson.figures)
    assert sorted(shown_ids(lesson, "ask")) == sorted(q.id for q in lesson.questions)
    assert 1 <= len(lesson.questions) <= 3
    bound = [e.id for e in lesson.exercises if isinstance(e, BoundIt)]
    assert shown_ids(lesson, "claims") == bound


@each
def test_its_folder_has_the_usual_shape(lesson):
    names = {path.stem for path in Path(str(resources.files(lesson.package))).glob("*.py")}
    assert names >= {"reference", "mistakes", "exercises", "explorers", "figures", "questions"}


@each
def test_each_outline_is_its_solution_with_the_thinking_left_out(lesson):
    for task in tasks(lesson.slug):
        if isinstance(catalog.exercise(task.id), WriteIt):
            summaries = re.findall(r"<summary>(\w+)", task.help)
            assert summaries[0] == "Hint" and summaries[-2:] == ["Outline", "Solution"], task.id
            assert "..." in task.outline, task.id
            gaps = ".+?".join(map(re.escape, task.outline.split("...")))
            assert re.fullmatch(gaps, task.model, re.DOTALL), task.id
            assert STEP.findall(task.outline) == STEP.findall(task.model) != [], task.id
            compile(task.outline, task.id, "exec")


@each
def test_the_steps_done_by_hand_are_those_of_an_outline(lesson):
    step_two = markdown(lesson.slug).split(HEADINGS[1])[1].split(HEADINGS[2])[0]
    assert re.findall(r"^### .*", step_two, re.MULTILINE)[0] == "### By hand"
    first = next(cell for cell in code_cells(lesson) if "by-hand" in tags(cell))
    names = [step.name for step in catalog.explorer(first.source.split('"')[1]).steps]
    assert 3 <= len(names) <= 5
    outlines = [task.outline for task in tasks(lesson.slug) if task.outline]
    assert names in map(STEP.findall, outlines)


@each
def test_optional_work_is_marked_and_comes_last(lesson):
    optional, seen = False, {}
    for cell in notebook(lesson.slug).cells:
        if cell.cell_type == "markdown":
            for heading in re.findall(r"^###? .*", cell.source, re.MULTILINE):
                assert heading.endswith("(optional)") or not optional, heading
                optional = heading.endswith("(optional)")
        elif found := CHECK.search(cell.source):
            seen[found[1]] = optional
    assert seen == {exercise.id: exercise.optional for exercise in lesson.exercises}


@each
def test_terms_are_linked_to_entries_of_the_glossary(lesson):
    linked = set(glossary.LINK.findall(markdown(lesson.slug)))
    assert linked
    assert linked <= glossary.entries().keys()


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
