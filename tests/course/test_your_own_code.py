"""Lesson 18: the tests that it tells the reader to copy, and the system that it draws."""

import re

import pytest

from spanlessons.l18_your_own_code import LESSON
from spanlessons.l18_your_own_code import exercises as l18_exercises
from spanlib.testing import for_all_spans
from tests.lessons import markdown, notebook

SLUG = LESSON.slug


def system(*, repaired):
    """The notebook's functions, as first defined or with every later definition too."""
    cells = [cell.source for cell in notebook(SLUG).cells if cell.cell_type == "code"]
    stages = [code for code in cells if re.search(r"^def (archive|render)\(", code, re.MULTILINE)]
    namespace = {"search": lambda: None}
    for code in stages if repaired else stages[:1]:
        exec(code, namespace)
    return namespace


def test_the_explorer_runs_the_notebooks_system():
    email = system(repaired=False)["email"]
    for_all_spans(
        lambda *span: email(*span) == l18_exercises.email(*span, "as shipped", "as shipped")
    )


@pytest.mark.parametrize("block", [0, 1], ids=["pytest", "hypothesis"])
def test_the_tests_to_copy_fail_until_the_system_is_repaired(block):
    code = re.findall(r"```python\n(.*?)```", markdown(SLUG).split("### At work")[1], re.S)[block]
    name = re.search(r"def (test_\w+)", code)[1]
    broken, repaired = system(repaired=False), system(repaired=True)
    exec(code, broken)
    exec(code, repaired)
    with pytest.raises(AssertionError):
        broken[name]()
    repaired[name]()
