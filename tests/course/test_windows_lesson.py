"""What lesson 16 says about windows, beyond the results that it quotes."""

import re
from itertools import combinations, product
from types import SimpleNamespace

import pytest

from spanlessons.l16_windows.reference import SHORT_WINDOWS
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
    assert "2 windows keep 'Tromsø'" in view("no overlap", stride=6, start=15, end=21)["message"]
    assert "Window 0 teaches 'New'" in view("no overlap", policy=ANY_PART, stride=2)["message"]


@pytest.mark.parametrize(
    ("question", "ranges"), [("", [[8, 11], [0, 3]]), ("Where to?", [[11, 14], [3, 6]])]
)
def test_the_explorers_ranges_count_the_tokens_that_it_draws(question, ranges):
    fields, yours = EXPLORER.presets["large overlap"] | {"question": question}, EXPLORER.yours[0]
    assert yours.exercise.oracle(*yours.arguments(**fields)) == ranges
    rows = {row.label: row for row in EXPLORER.show(**fields).picture.rows}
    assert ("question" in rows) == bool(question)
    for n, (i, j) in enumerate(ranges):
        drawn = {int(box.under[0]): box.text for box in rows[f"window {n}"].boxes}
        assert [drawn[index] for index in range(i, j)] == ["New", "York", "City"]


def test_only_a_label_with_a_space_at_its_end_breaks_by_edges():
    verdicts = [course.check("window-ranges-break", (SHORT_WINDOWS, [4, end])) for end in (12, 13)]
    assert [verdict.passed for verdict in verdicts] == [False, True]
    said = "by_edges, with the windows [[Ask, Ada, King], [King, about, it]] and the label [4, 13]"
    assert verdicts[1].counterexample.startswith(said)


def test_the_lessons_own_cut_is_the_tokenizers():
    cut = run_notebook("16-windows")[0]["cut"]
    for count, size, overlap in product(range(6, 15), range(2, 7), range(5)):
        if overlap < size:
            tokens = list(range(count))
            assert cut(tokens, size, overlap) == list(map(list, cuts(count, size, overlap)))


def test_tokens_that_share_a_character_are_all_part_of_the_label():
    tokyo = {"tokenizer": "gpt2", "text": "We flew to 東京 in May.", "start": 11, "end": 13}
    shown = view("no overlap", policy=ANY_PART, length=7, stride=0, **tokyo)
    assert "It has only 4 of the 5 tokens of ' 東京'" in shown["message"]


def test_the_lesson_needs_neither_the_library_nor_a_download(monkeypatch):
    monkeypatch.delattr(libraries, "tokenizer")
    namespace, _ = run_notebook.__wrapped__("16-windows")
    assert namespace["ranges"] == [None, [1, 4]]
    for preset in EXPLORER.presets:
        assert view(preset, question="", length=9)["picture"]


def lines_for_work():
    at_work = markdown("16-windows").split("### At work")[1]
    return re.search(r"```python\n(.*?)```", at_work, re.DOTALL)[1]


def solved():
    """The lesson's own in_label, with the printed solution."""
    blocks = re.findall(r"```python\n(.*?)```", markdown("16-windows"), re.DOTALL)
    names = {"in_label": run_notebook("16-windows")[0]["in_label"]}
    exec([block for block in blocks if block.startswith("def token_ranges")][-1], names)
    return names


def test_positions_make_the_solution_right_for_tokens_with_the_same_span():
    tokens = recorded.text_tokens("gpt2", "We flew to 東京 in May.")
    offsets = [(token.start, token.end) for token in tokens]
    assert len(set(offsets)) < len(offsets)
    loop, names = lines_for_work().split("\n\n")[2], solved()
    for room in range(3, len(tokens) + 1):
        parts = cuts(len(tokens), room, 2)
        names["parts"] = [
            SimpleNamespace(
                sequence_ids=[0] + [1] * len(part), offsets=[(0, 5), *(offsets[i] for i in part)]
            )
            for part in parts
        ]
        exec(loop, names)
        for start, end in combinations(range(tokens[-1].end + 1), 2):
            own = [i for i, (a, b) in enumerate(offsets) if a < end and start < b]
            assert names["token_ranges"](names["windows"], [start, end]) == [
                [own[0] - part.start + 1, own[-1] - part.start + 2] if {*own} <= {*part} else None
                for part in parts
            ]


@pytest.mark.slow
def test_the_lines_for_work_give_the_lessons_windows():
    download(libraries.MODELS["bert-base-cased"])
    names = solved() | {"text": WINDOWED[0]}
    exec(lines_for_work(), names)
    ours = recorded.windows("bert-base-cased", WINDOWED[0], 15, 2, "Where to?")
    assert [window.tokens for window in names["parts"]] == [window.pieces for window in ours]
    assert names["ranges"] == [None, [6, 9]]


def test_a_ruler_can_number_only_the_edges_of_its_spans():
    picture = course.ruler("a😀 boat", [1, 3], [4, 8], units=["utf16", "utf8"], edges_only=True)
    assert [list(row.axis) for row in picture.rows[1:3]] == [[1, 3, 4, 8], [1, 5, 6, 10]]
