"""What lesson 16 says about windows, beyond the results that it quotes."""

import re
from itertools import product

import pytest

from spanlib import course
from spanlib.course import catalog, recorded
from spanlib.course.pictures.explorer import step
from spanlib.course.tools import libraries
from spanlib.course.tools.truncation import cuts
from tests.course.test_exercises import run_notebook
from tests.course.test_recorded import WINDOWED, download
from tests.lessons import markdown

EXPLORER, ANY_PART = catalog.explorer("windows"), "any part of a label"


def view(preset, **change):
    return step(EXPLORER, change=EXPLORER.presets[preset] | change)


def test_a_stride_is_sure_to_hold_one_token_more_than_itself_and_no_more():
    for room, stride in product(range(1, 9), range(8)):
        if stride < room:
            parts = cuts(30, room, stride)
            for size, is_sure in (stride + 1, True), (stride + 2, False):
                labels = [range(first, first + size) for first in range(31 - size)]
                held = [any(x[0] in part and x[-1] in part for part in parts) for x in labels]
                assert all(held) == is_sure


def test_the_answers_to_the_explorers_questions():
    tries = [(9, 0), (9, 1), (10, 1), (10, 2)]
    saved = [view("no overlap", length=length, stride=stride)["ok"] for length, stride in tries]
    assert saved == [False, True, False, True]
    assert "by 2 windows" in view("no overlap", stride=6, start=15, end=21)["message"]
    assert "Window 0 teaches 'New'" in view("no overlap", policy=ANY_PART, stride=2)["message"]


def test_the_edges_explorer_shows_the_label_that_a_space_loses():
    views = [step(catalog.explorer("edges"), change={"end": end}) for end in (10, 12, 13, 14)]
    assert [shown["ok"] for shown in views] == [True, True, False, True]
    assert "gives [None, None], but token_ranges gives [[1, 3], None]" in views[2]["message"]


def test_tokens_that_share_a_character_are_all_part_of_the_label():
    tokyo = {"tokenizer": "gpt2", "text": "We flew to 東京 in May.", "start": 11, "end": 13}
    shown = view("no overlap", policy=ANY_PART, length=7, stride=0, **tokyo)
    assert "It has only 4 of the 5 tokens of ' 東京'" in shown["message"]


def test_the_lesson_needs_neither_the_library_nor_a_download(monkeypatch):
    monkeypatch.delattr(libraries, "tokenizer")
    namespace, _ = run_notebook.__wrapped__("16-windows")
    assert len(namespace["windows"]) == 2
    for preset in EXPLORER.presets:
        assert view(preset, question="", length=9)["picture"]


@pytest.mark.slow
def test_the_lines_for_work_give_the_lessons_windows():
    download(libraries.MODELS["bert-base-cased"])
    at_work = markdown("16-windows").split("### At work")[1]
    names = {"text": WINDOWED[0], "token_ranges": catalog.exercise("window-ranges").oracle}
    exec(re.search(r"```python\n(.*?)```", at_work, re.DOTALL)[1], names)
    ours = recorded.windows("bert-base-cased", WINDOWED[0], 15, 2, "Where to?")
    assert [window.tokens for window in names["parts"]] == [window.pieces for window in ours]
    assert names["ranges"] == [None, [6, 9]]


def test_a_ruler_can_number_only_the_edges_of_its_spans():
    picture = course.ruler("a😀 boat", [1, 3], [4, 8], units=["utf16", "utf8"], edges_only=True)
    assert [list(row.axis) for row in picture.rows[1:3]] == [[1, 3, 4, 8], [1, 5, 6, 10]]
