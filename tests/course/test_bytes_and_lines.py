"""Lessons 05 and 06: the oracles agree with the library, and the explorers say what is so."""

import pytest

from spanlessons.l06_lines_and_newlines.explorers import METHODS, preset
from spanlessons.l06_lines_and_newlines.figures import PACKING
from spanlib import Lines, Offsets, SpanError, course
from spanlib.course import catalog
from spanlib.course.pictures.explorer import step


def or_none(function, *args):
    try:
        return function(*args)
    except SpanError:
        return None


def test_offsets_agrees_with_the_byte_oracle():
    for _, (text, offset), expected in catalog.exercise("from-utf8").inputs:
        assert or_none(Offsets(text).convert, offset, "utf8", "codepoint") == expected


@pytest.mark.parametrize(
    "name", ["silenced the decoder", "counted a cut character", "raised inside a code point"]
)
def test_a_mistake_about_a_cut_character_is_shown_on_one(name):
    [known] = [m for m in catalog.exercise("from-utf8").misconceptions if m.name == name]
    for function in known.functions:
        verdict = course.check("from-utf8", function)
        assert "is inside a code point" in verdict._repr_html_()


def test_lines_agrees_with_the_cursor_oracle():
    for _, (text, line, column), expected in catalog.exercise("lsp-offset").inputs:
        assert or_none(Lines(text).offset, line, column, "utf16") == expected


@pytest.mark.parametrize(
    ("change", "place", "said"),
    [
        ({"column": 9}, (0, 9, 4), "the end of its line"),
        ({"offset": 5}, (0, 4, 5), "between CR and LF"),
        ({"offset": 7}, (1, 1, 7), "finds offset 7"),
    ],
)
def test_the_position_and_the_offset_move_each_other(change, place, said):
    explorer = catalog.explorer("line-and-column")
    view = step(explorer, preset("LSP's rules", "tent\r\nmap", 0, 3), change)
    assert tuple(view["state"][key] for key in ("line", "column", "offset")) == place
    assert said in view["message"]


@pytest.mark.parametrize(
    ("change", "ok", "said"),
    [
        ({"end": 6}, False, "inside the code point"),
        ({"end": 7}, False, "The end is inside a grapheme"),
        ({"end": 11}, True, "'👍🏽', from 3 to 5"),
        ({"end": 13}, None, "not a span"),
        ({"start": 6, "rounding": "out to graphemes"}, True, "'👍🏽'"),
    ],
)
def test_four_rulers_tells_a_cut_code_point_from_a_cut_grapheme(change, ok, said):
    explorer = catalog.explorer("four-rulers")
    view = step(explorer, explorer.presets["thumbs up"], change)
    assert view["ok"] is ok
    assert said in view["message"]


def test_the_explorer_has_the_script_from_the_story():
    assert METHODS["plus_one"](PACKING, 3, 7) == 20


def test_keep_ends_repairs_the_packing_list_and_fails_at_a_page_break():
    explorer = catalog.explorer("line-and-column")
    states = [preset("keep_ends", PACKING, 3, 7), preset("keep_ends", "hat\ftent\nmug", 1, 2)]
    assert [step(explorer, state)["ok"] for state in states] == [True, False]


def test_counting_two_is_right_on_windows_and_three_too_far_on_linux():
    explorer = catalog.explorer("line-and-column")
    linux, windows = (step(explorer, state) for state in explorer.presets.values())
    assert windows["ok"] is True
    assert "finds offset 23" in linux["message"]
    assert "correct result is offset 20" in linux["message"]


def test_no_preset_gives_away_the_input_that_breaks_the_suspect():
    exercise = catalog.exercise("lsp-offset-break")
    explorer = catalog.explorer("line-and-column")
    for state in explorer.presets.values():
        text = explorer.controls[-1].read(state["text"])
        for line in range(4):
            assert not exercise.judge((text, line, 9)).passed
