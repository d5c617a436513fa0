"""Lesson 18: its searches, the tests that it tells the reader to copy, and its explorer."""

import re

import pytest

from spanlessons.l18_your_own_code import EXPLORER, LESSON, reference
from spanlib.course.checking import guard
from spanlib.course.pictures.explorer import step
from spanlib.testing import for_all_spans
from tests.lessons import markdown, notebook, tasks

SLUG = LESSON.slug
CELLS = [cell.source for cell in notebook(SLUG).cells if cell.cell_type == "code"]
SEARCH = next(cell for cell in CELLS if "def search(" in cell)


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
    email, stages = names["email"], names["old_stages"]
    for_all_spans(lambda *note: email(note, stages) == reference.email(*note, "broken", "broken"))


@pytest.mark.parametrize(("with_lands", "first"), [(False, r"'\r'"), (True, r"'\ra'")])
def test_after_run_all_each_search_finds_what_the_text_says(names, capsys, with_lands, first):
    exec(tasks(SLUG)[0].solution, names)
    exec(SEARCH.replace("# return", "return") if with_lands else SEARCH, names)
    exec("search([enqueue, archive, render])", names)
    exec("search([enqueue, archive_keeping_lines, render])", names)
    exec(block_after("Our repair") + "search(my_stages)", names)
    old, second, last = capsys.readouterr().out.splitlines()
    assert old.startswith(f"holds({first},")
    assert second.startswith("holds('<',")
    assert last == "Held for 7,674 spans of 174 texts, of up to 1,173 characters."


def test_a_stricter_check_leaves_only_plain_letters(names, capsys):
    stricter = re.search(r"Make `holds` return `(.+?)`", markdown(SLUG))[1]
    exec(SEARCH.replace("excerpt[1] == text[start:end]", stricter) + "\nsearch(new_stages)", names)
    assert re.match(r"holds\('a+',", capsys.readouterr().out)


def test_only_an_escaped_sign_moves_the_mark():
    def is_right(sign):
        change = {"text": f"Can{sign}t get a refund"}
        return step(EXPLORER, EXPLORER.presets["report 2"], change)["ok"]

    assert [sign for sign in "é&<>'\"" if is_right(sign)] == ["é"]


@pytest.mark.parametrize("heading", ["### At work", "### With Hypothesis"])
def test_the_tests_to_copy_fail_until_the_system_is_repaired(names, heading):
    code = block_after(heading)
    exec(code, names)
    test = names[re.search(r"def (test_\w+)", code)[1]]
    test()
    names["new_stages"] = names["old_stages"]
    with pytest.raises(AssertionError):
        test()
