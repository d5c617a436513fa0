"""The instructors' pages, slides and sheets against the course that they describe."""

import re
import shutil
from dataclasses import replace

import nbformat
import pytest
from bs4 import BeautifulSoup

import spanlib
from spanlib import course
from spanlib.course import catalog
from spanlib.course.checking.general_mistakes import GENERAL_MISTAKES
from tests.book.building import extension
from tests.prose import CLAIM

kit, notes, outline, pack, slides = map(extension, ["kit", "notes", "outline", "pack", "slides"])
each = pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.slug)


def text_of(markdown):
    return BeautifulSoup(outline.inline(markdown), "html.parser").text


def deck(lesson):
    return BeautifulSoup(slides.deck_files(lesson)[f"{lesson.slug}.html"], "html.parser")


@each
def test_a_note_names_real_presets(lesson):
    named = set(re.findall(r"\*\*(.+?)\*\*", "\n".join(notes.read(lesson).parts.values())))
    presets = {name for explorer in lesson.explorers for name in explorer.presets}
    assert named <= presets


@each
def test_a_note_names_code_that_is_in_its_lesson(lesson):
    said = "\n".join(notes.read(lesson).parts.values())
    notebook = (outline.NOTEBOOKS / f"{lesson.slug}.ipynb").read_text(encoding="utf-8")
    names = re.findall(r"`([A-Za-z]\w{3,})`", said)
    assert [name for name in names if not re.search(rf"\b{name}\b", notebook)] == []


@each
def test_a_note_holds_no_copy_of_the_vote_and_quotes_only_true_results(lesson):
    parts = notes.read(lesson).parts
    assert not {"Vote", "Answer"} & parts.keys()
    for expression, value in CLAIM.findall("\n".join(parts.values())):
        assert repr(eval(expression, {"spanlib": spanlib})) == value


@each
def test_a_room_is_slower_than_a_reader(lesson):
    assert notes.read(lesson).minutes > lesson.minutes


@each
def test_a_deck_is_about_a_dozen_slides_with_notes_and_the_answer_held_back(lesson):
    sections = deck(lesson).select("section")
    assert 12 <= len(sections) <= 17
    assert all(section.select_one("aside.notes").extract().text for section in sections)
    assert sections[1].mark, "the opening cell should have the wrong <mark>"
    question = outline.read(lesson).vote
    (vote,) = [section for section in sections if section.select(".choices")]
    letter = vote.select_one(".fragment").text[-2]
    assert question in lesson.questions
    assert question.options["ABCD".index(letter)] is question.right


@each
def test_no_slide_or_sheet_points_to_something_that_it_does_not_show(lesson):
    shown = [part.text for part in deck(lesson).select("section > .body:not(:has(iframe))")]
    shown.append(BeautifulSoup(pack.sheet(lesson.slug[:2]), "html.parser").text)
    pointing = r"\b(?:domain|cell|table|picture|explorer|code|example|rules?) (?:above|below)\b"
    assert re.findall(pointing, " ".join(shown)) == []


@each
def test_a_learners_sheet_has_the_questions_and_no_answer(lesson):
    note, sheet = notes.read(lesson), BeautifulSoup(pack.sheet(lesson.slug[:2]), "html.parser").text
    for part in ("Check", "Pairs", "Exit question"):
        assert text_of(note.shown(part)) in sheet
    vote = outline.read(lesson).vote
    assert text_of(vote.text) in sheet
    kept_back = [vote.right.why, *map(note.aside, ["Check", "Pairs", "Exit question"])]
    assert [text for text in kept_back if text and text_of(text) in sheet] == []


def test_a_printed_case_has_its_experiments_and_only_the_key_has_its_cause():
    sheets = BeautifulSoup(pack.case_sheets(), "html.parser")
    key = BeautifulSoup(pack.case_key(), "html.parser").select("tbody tr")
    for number, table, row in zip(pack.PAPER_CASES, sheets.select("tbody"), key, strict=True):
        case = course.case(number)
        stored = [cell.text for cell in table.select("td:last-child")]
        assert stored[1:] == [str(numbers) for _, _, numbers in case.experiments]
        assert text_of(case.shortest_way) in row.text
        assert text_of(case.shortest_way) not in sheets.text


@pytest.fixture
def copied(tmp_path, monkeypatch):
    """Lesson 04, with a notebook and a note that a test may change."""
    lesson = kit.lesson("04")
    notebook = shutil.copy(outline.NOTEBOOKS / f"{lesson.slug}.ipynb", tmp_path)
    note = tmp_path / f"{lesson.slug}.md"
    shutil.copy(notes.FOLDER / note.name, note)
    monkeypatch.setattr(outline, "NOTEBOOKS", tmp_path)
    monkeypatch.setattr(notes, "FOLDER", tmp_path)

    def edit(pattern, new):
        read = nbformat.read(notebook, as_version=4)
        for cell in read.cells:
            cell.source = re.sub(pattern, new, cell.source)
            cell.metadata["tags"] = [re.sub(pattern, new, t) for t in cell.metadata.get("tags", [])]
        nbformat.write(read, notebook)
        note.write_text(re.sub(pattern, new, note.read_text(encoding="utf-8")), encoding="utf-8")
        return lesson

    return edit


def test_a_deck_follows_its_notebook(copied):
    copied(r"(?m)^> \*\*.*", "> **Both ends are\n> `a<b`.**")
    lesson = copied(r"(?m)^## 1\. Predicate.*", "## 1. Predicate: *three* numbers")
    slide = deck(lesson).select("section")[3]
    assert slide.h2.text == "1. Predicate: three numbers"
    assert slide.p.text == "Both ends are\na<b."


@pytest.mark.parametrize(
    ("pattern", "named"),
    [
        ("^predicate$", "tagged predicate"),
        ("^by-hand$", "tagged by-hand"),
        (r"course\.ask", "a call with an id"),
        ("## Pairs", "'## Pairs'"),
        ("minutes with a room", "a first line"),
    ],
)
def test_the_build_names_what_a_deck_lacks(copied, pattern, named):
    with pytest.raises(spanlib.SpanError, match=f"04-chunk-citations.*needs.*{named}"):
        deck(copied(pattern, ""))


def test_no_rewording_of_the_prose_breaks_a_deck(copied):
    lesson = copied(r"You will|Write|Key points|Builds on|Which of", "Other words")
    assert "Other words" in deck(lesson).text


def test_a_lesson_without_a_note_is_named():
    with pytest.raises(spanlib.SpanError, match=r"notes/99-new\.md"):
        notes.read(replace(kit.lesson("04"), package="spanlessons.l99_new"))


def test_the_run_sheets_add_up_and_fit_their_titles():
    longest = {"90 minutes": 90, "Half a day": 240, "A day": 450}
    for name, plan in kit.plans().items():
        *steps, total = map(int, re.findall(r"\| \**(\d+)\** \|", kit.run_sheet(name)))
        assert sum(steps) == total <= longest[plan["title"].partition(":")[0]], name


def test_the_weeks_cover_each_lesson_once():
    planned = [step for week in kit.weeks() for step in week["steps"] + week["homework"]]
    assert [step for step in planned if step != "review"] == kit.numbers()


def test_a_plan_names_only_lessons_of_the_course():
    weeks = kit.timings()["weeks"]
    taught = {number for week in weeks for number in week["taught"] + week["homework"]}
    steps = {step for plan in kit.timings()["plans"].values() for step in plan["steps"]}
    assert steps - kit.timings()["activities"].keys() <= taught


def test_a_plan_teaches_what_each_of_its_lessons_builds_on_first():
    for name, plan in kit.plans().items():
        taught = [step for step in plan["steps"] if step.isdigit()]
        for place, number in enumerate(taught):
            assert {*outline.read(kit.lesson(number)).builds_on} <= {*taught[:place]}, (
                name,
                number,
            )


def test_the_key_has_one_row_for_each_name_that_a_verdict_can_show():
    known = [m for lesson in catalog.lessons() for e in lesson.exercises for m in e.misconceptions]
    known += GENERAL_MISTAKES
    rows = [name.text for name in BeautifulSoup(kit.helper_key(), "html.parser").select("td b")]
    # Two lessons may give one name to mistakes that they explain differently.
    names = [name for name, _, _ in {(m.name, m.explanation, m.ask) for m in known}]
    assert rows == sorted(names, key=str.lower)
    assert all("?" in m.ask for m in known)


def test_the_paper_ruler_leaves_the_numbers_to_the_learner():
    ticks = re.findall(r">(\d+|___)<", kit.paper_ruler())
    assert set(ticks) == {"0", "___"}
