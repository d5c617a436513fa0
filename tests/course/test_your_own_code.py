"""Lesson 18: its stress tests, the tests that it tells the reader to copy, and its explorer."""

import re

import pytest

from spanlessons.l18_your_own_code import EXPLORER, FIRST, LESSON, reference
from spanlib.course.checking import guard
from spanlib.course.pictures.explorer import step
from spanlib.testing import for_all_spans
from tests.lessons import markdown, notebook, tasks

SLUG = LESSON.slug
CELLS = [cell.source for cell in notebook(SLUG).cells if cell.cell_type == "code"]


def block_after(words):
    return re.search(r"```python\n(.*?)```", markdown(SLUG).split(words)[1], re.DOTALL)[1]


@pytest.fixture
def names():
    names = {"__name__": "__main__"}
    with guard.quiet():
        for cell in CELLS:
            if not cell.startswith("course."):
                exec(cell, names)
    return names


def test_the_explorer_runs_the_notebooks_system(names):
    email, render = names["email"], names["render"]
    for_all_spans(lambda *note: email(render, *note) == reference.email(*note))


def test_the_render_that_is_shown_is_the_one_that_runs():
    shown = block_after("our program writes HTML").removeprefix("import html")
    assert any(shown in cell for cell in CELLS)


@pytest.mark.parametrize("written", [False, True])
def test_each_stress_test_finds_what_the_text_says(names, capsys, written):
    if written:
        exec(tasks(SLUG)[0].solution, names)
    exec(block_after("Our repair"), names)
    for program in ("render", "quick_fix", "my_render", "save_and_render"):
        names["stress_test"](names[program])
    names["stress_test"](lambda text, start, end: ["", names["my_render"](text, start, end)[1], ""])
    ran = "your lands()." if written else "the course's lands(), until you write yours."
    ran = f"This uses {ran}"
    escaping = [ran, "Failed on the ticket '<'.", "You select '<', and the e-mail marks '&'."]
    passed = [ran, "Passed on 174 texts."]
    assert capsys.readouterr().out.splitlines() == [
        *escaping,
        *escaping,
        *passed,
        ran,
        r"Failed on the ticket '\r'.",
        r"You select '\r', and the e-mail marks ''.",
        *passed,
    ]


def test_a_repair_that_forgets_to_escape_is_told_which_string(names, capsys):
    names["stress_test"](lambda text, start, end: ["", text[start:end], ""])
    assert "marked is not escaped.\nIt is '<'" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "said"),
    [("'[r]", "Wrong."), ("Cant [r]", "Correct."), ("Can't r", "Put [ and ]"), ("[r", "Put [")],
)
def test_shrinking_by_hand(names, capsys, typed, said):
    names["try_ticket"](typed)
    assert capsys.readouterr().out.splitlines()[-1].startswith(said)


def test_the_check_sees_a_line_end_lost_from_the_context():
    change = {"text": "Hello,\nyou", "start": 0, "end": 5, "archiving": "broken"}
    view = step(EXPLORER, change=change)
    assert view["ok"] is False
    assert "marks 'Hello'. But its context differs" in view["message"]


def test_only_an_escaped_sign_moves_the_mark():
    def is_right(sign):
        change = {"text": f"Can{sign}t get a refund"}
        return step(EXPLORER, EXPLORER.presets["the refund"], change)["ok"]

    assert [sign for sign in "é&<>'\"" if is_right(sign)] == ["é"]


@pytest.mark.parametrize(("start", "end", "is_cut"), [(4, 5, True), (0, 5, True), (3, 9, False)])
def test_only_the_main_explorer_names_a_code_that_is_cut(start, end, is_cut):
    change = {"start": start, "end": end}
    assert ("breaks &#x27;" in step(EXPLORER, change=change)["message"]) == is_cut
    assert "x27" not in step(FIRST, change=change)["message"]


@pytest.fixture
def at_work():
    names = {}
    exec(next(cell for cell in CELLS if "def hide" in cell), names)
    exec(block_after("Our check"), names)
    return names


def test_the_check_for_hide_fails_as_the_text_says(at_work):
    with pytest.raises(AssertionError) as failure:
        for_all_spans(at_work["holds"])
    assert f"`{failure.value}`" in markdown(SLUG)


def test_the_tests_to_copy_tell_a_right_program_from_a_wrong_one(at_work):
    names = at_work
    exec(block_after("### With the Hypothesis"), names)
    names["hide"] = lambda text, start, end: text[:start] + "*" * (end - start) + text[end:]
    for_all_spans(names["holds"])
    names["test_words_after_a_hard_text"]()
    names["hide"] = lambda text, start, end: "*" * len(text)
    with pytest.raises(AssertionError):
        names["test_words_after_a_hard_text"]()
