"""Lesson 18: its stress tests, the tests that it tells the reader to copy, and its explorer."""

import re

import pytest

from spanlessons.l18_your_own_code import EXPLORER, LESSON, WRITE, figures, reference
from spanlib.course.checking import guard
from spanlib.course.pictures.explorer import step
from spanlib.testing import for_all_spans
from tests.lessons import markdown, notebook, tasks

SLUG = LESSON.slug
CELLS = [cell.source for cell in notebook(SLUG).cells if cell.cell_type == "code"]


def block_after(words):
    return re.search(r"```python\n(.*?)```", markdown(SLUG).split(words)[1], re.DOTALL)[1]


@pytest.fixture(scope="module")
def after_run_all():
    names = {"__name__": "__main__"}
    with guard.quiet():
        for cell in CELLS:
            if not cell.startswith("course."):
                exec(cell, names)
    return names


@pytest.fixture
def names(after_run_all):
    return dict(after_run_all)


def test_the_explorer_runs_the_notebooks_system(names):
    email, stages = names["email"], names["stages"]
    for_all_spans(lambda *note: email(*note, stages) == reference.email(*note, "broken", "broken"))


@pytest.mark.parametrize("check", ["our_lands", "lands"])
def test_after_run_all_each_stress_test_finds_what_the_text_says(names, capsys, check):
    exec(tasks(SLUG)[0].solution, names)
    exec(block_after("Our repair"), names)
    for stages in ("save, render", "fixed_save, render", "fixed_save, my_render"):
        exec(f"stress_test([send, {stages}], {check})", names)
    assert capsys.readouterr().out.splitlines() == [
        r"Failed on ('\r', 0, 1)",
        "Failed on ('<', 0, 1)",
        "Passed on 174 texts.",
    ]


def test_the_stress_test_tries_the_texts_that_the_shrinking_table_shows(names):
    tried = []
    with guard.quiet():
        names["stress_test"](
            names["stages"], lambda *case: tried.append(case[0]) or reference.oracle(*case)
        )
    in_order = iter(tried)
    assert all(text in in_order for text in figures.SHRINKING.values())


def test_the_lessons_own_check_is_right(names):
    assert WRITE.judge(names["our_lands"]).passed


def test_a_stricter_check_leaves_only_plain_letters(names, capsys):
    exec("stress_test(new_stages, has_context)", names)
    assert re.match(r"Failed on \('a+',", capsys.readouterr().out)


def test_the_check_sees_a_line_end_lost_from_the_context():
    view = step(EXPLORER, EXPLORER.presets["a line end"], {"start": 0, "end": 5})
    assert view["ok"] is False
    assert "marks 'Hello'. But its context differs" in view["message"]


def test_only_an_escaped_sign_moves_the_mark():
    def is_right(sign):
        change = {"text": f"Can{sign}t get a refund"}
        return step(EXPLORER, EXPLORER.presets["the refund"], change)["ok"]

    assert [sign for sign in "é&<>'\"" if is_right(sign)] == ["é"]


@pytest.mark.parametrize("heading", ["### At work", "### With the Hypothesis"])
def test_the_tests_to_copy_fail_until_the_system_is_repaired(names, heading):
    exec(tasks(SLUG)[0].solution, names)
    code = block_after(heading)
    exec(code, names)
    test = names[re.search(r"def (test_\w+)", code)[1]]
    test()
    names["final_stages"] = names["stages"]
    with pytest.raises(AssertionError):
        test()
