"""What every explorer owes its reader. ``-k NN-`` picks one lesson's."""

import json
import re
import sys
from html import unescape

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanlib import course
from spanlib.course import catalog
from spanlib.course.checking import BoundIt, BreakIt, WriteIt, yours
from spanlib.course.checking.values import plain
from spanlib.course.pictures.controls import Choice, Number, TextBox
from spanlib.course.pictures.explorer import static_html, step
from spanlib.course.tools.libraries import MODELS
from tests import lessons
from tests.course.test_recorded import download

LESSONS = catalog.lessons()
PIECES = [
    "a",
    " ",
    "😀",
    r"\r\n",
    r"\ud83d",
    "\ud83d",
    "e\u0301",
    "שלום",
    "<b>",
    "$",
    '"',
    "\\",
    "1",
]
HINDI = "मुझे पानी चाहिए, क्\u200dया है"
SENTENCES = "Gate {0} opens at nine, by the café 🎁. मुझे पानी चाहिए।\n"
LONG = "".join(SENTENCES.format(n) for n in range(50))[:2000]
# Counting Python calls needs no clock. This many are over the target of 100 ms in a browser.
MOST_CALLS = 60_000


def each_explorer(wanted=lambda explorer: True):
    pairs = [(lesson, e) for lesson in LESSONS for e in lesson.explorers if not e.menu]
    pairs = [(lesson, e) for lesson, e in pairs if wanted(e)]
    names = [f"{lesson.slug}-{explorer.id}" for lesson, explorer in pairs]
    return pytest.mark.parametrize("explorer", [explorer for _, explorer in pairs], ids=names)


def text_keys(explorer):
    return [c.key for c in explorer.controls if isinstance(c, TextBox) and c.escapes]


def main_text(explorer):
    """The key of the box whose text is longest in the opening state."""
    return max(text_keys(explorer), key=lambda key: len(step(explorer)["state"][key]))


def with_long_text(explorer):
    """The opening view, with more text after each text that begins as the main one does."""
    state = step(explorer)["state"]
    main = state[main_text(explorer)]
    alike = [key for key in text_keys(explorer) if 2 * len(state[key]) > len(main)]
    return step(explorer, state, {key: f"{state[key]} {LONG}" for key in alike})


each = each_explorer()
each_with_text = each_explorer(lambda explorer: not explorer.compact and text_keys(explorer))
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)


@pytest.fixture(autouse=True)
def vocabularies(request):
    """Two lessons tokenize whatever is typed, which takes a download."""
    if re.search(r"\b(09-subword|16-windows)", request.node.name):
        for model in MODELS.values():
            download(model)


def values(control):
    if isinstance(control, Number):
        return st.integers(control.low - 2, 40) | st.just(10**9)
    if isinstance(control, Choice):
        return st.sampled_from(control.options)
    return st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@each
def test_each_preset_draws_a_picture(explorer):
    for name, preset in explorer.presets.items():
        view = step(explorer, change=preset)
        assert view["picture"], name
        assert view["message"], name
        assert {handle["key"] for handle in view["handles"]} <= view["state"].keys()


@each
def test_the_first_handle_changes_what_is_said(explorer):
    view = step(explorer)
    handle = view["handles"][0]
    moved = [step(explorer, view["state"], {handle["key"]: n}) for n, _ in handle["stops"]]
    assert len({other["message"] for other in moved}) > 1


@each
@settings(max_examples=40)
@given(data=st.data())
def test_no_input_raises_or_becomes_markup(explorer, data):
    for tie in explorer.yours:
        yours.remember(tie.exercise_id, lambda *args: list(args))
    view = step(explorer, change=data.draw(st.sampled_from(list(explorer.presets.values()))))
    for control in data.draw(st.lists(st.sampled_from(explorer.controls), min_size=1, max_size=4)):
        view = step(explorer, view["state"], {control.key: data.draw(values(control))})
        json.dumps(view, ensure_ascii=False).encode("utf-8")
        assert "<b>" not in static_html(explorer.id, view)


@each
def test_fields_do_not_shadow_the_widgets_own_names(explorer):
    widget = course.explore(explorer.id)
    taken = set(dir(ipywidgets.DOMWidget)) | {"view", "call"}
    assert not taken & {control.key for control in explorer.controls}
    assert explorer.title in widget._repr_mimebundle_()[0]["text/plain"]


@each_with_text
def test_2000_characters_are_drawn_and_a_handle_reaches_their_end(explorer):
    view = with_long_text(explorer)
    assert view["picture"], view["message"]
    assert view["width"] > 20_000
    handle = max(view["handles"], key=lambda handle: handle["ends"][1][1])
    farthest = handle["ends"][1][0]
    moved = step(explorer, view["state"], {handle["key"]: farthest})
    assert moved["picture"], moved["message"]
    assert farthest > 99
    assert not [note for note in moved["notes"] if re.search(r"at most (60|80|99|100|240),", note)]
    assert len(moved["message"]) < 600, "quote the reader's text with quoted()"


@each_with_text
def test_a_step_on_2000_characters_is_little_work(explorer):
    for tie in explorer.yours:
        yours.remember(tie.exercise_id, lambda *args: None)
    view = with_long_text(explorer)
    handle, calls = view["handles"][0], 0

    def count(_frame, event, _arg):
        nonlocal calls
        calls += event == "call"
        assert calls < MOST_CALLS, "too slow for a drag: see 'Speed' in writing-explorers.md"

    for change in [{handle["key"]: handle["value"] + 1}, *menu_changes(explorer)]:
        step(explorer, view["state"], change)  # fills the caches, as the step before would
        calls = 0
        sys.setprofile(count)
        try:
            step(explorer, view["state"], change)
        finally:
            sys.setprofile(None)
        assert 0 < calls < MOST_CALLS, change


def menu_changes(explorer):
    menus = [control for control in explorer.controls if isinstance(control, Choice)]
    return [{menu.key: option} for menu in menus for option in menu.options]


@each_with_text
def test_hindi_and_line_breaks_stay_as_they_were_typed(explorer):
    key, typed = main_text(explorer), f"{HINDI}\\r\n{HINDI}\n{HINDI}"
    view = step(explorer, change={key: typed})
    assert explorer.fields(view["state"])[key] == f"{HINDI}\r\n{HINDI}\n{HINDI}"
    changes = [{handle["key"]: handle["stops"][-1][0]} for handle in view["handles"]]
    for change in [{}, *changes, *({other: view["state"][other]} for other in view["state"])]:
        state = step(explorer, view["state"], change)["state"]
        assert state[key] == typed, change
        assert "\\u09" not in str(list(state.values())).replace("\\\\", "\\"), "use as_typed()"


@each_with_text
def test_a_text_over_the_limit_is_kept_and_the_limit_is_named(explorer):
    key = main_text(explorer)
    [limit] = [control.limit for control in explorer.controls if control.key == key]
    view = step(explorer, change={key: "a" * (limit + 1)})
    assert limit >= 2000
    assert f"{limit:,} fit here" in view["message"]
    assert view["state"][key] == "a" * (limit + 1)


@each_lesson
def test_a_lesson_opens_with_something_small_to_drag(lesson):
    small = next(explorer for explorer in lesson.explorers if explorer.compact)
    before_step_one = "".join(cell.source for cell in lessons.notebook(lesson.slug).cells)
    assert f'course.explore("{small.id}")' in before_step_one.partition("## 1.")[0]
    assert not lesson.explorers[0].compact
    assert len(step(small)["message"]) <= 100


@pytest.mark.slow
@each_lesson
def test_a_failed_verdict_opens_its_input_beside_the_right_result(lesson):
    ties = [(explorer, tie) for explorer in lesson.explorers for tie in explorer.yours]
    # The right repair, drawn beside the reader's at every step, would solve a case for them.
    assert ties or lesson.cases or not any(isinstance(e, WriteIt) for e in lesson.required)
    for explorer, tie in ties:
        for misconception in tie.exercise.misconceptions[:1]:
            for function in misconception.functions[:1]:
                html = course.check(tie.exercise_id, function)._repr_html_()
                calls = re.findall(f'data-opens="{explorer.id}" data-call="(.*?)"', html)
                assert calls
                for call in calls:
                    view = step(explorer, change={"call": unescape(call)})
                    assert view["picture"], call
                    assert view["yours"]["ok"] is False, call
                    assert not view["ok"], "no tick above the reader's failure"


@each_lesson
def test_every_exercise_with_a_function_has_its_own_name_in_the_explorer(lesson):
    ties = [tie for e in lesson.explorers for tie in (*e.yours, *e.other_functions)]
    wanted = {exercise.id for exercise in lesson.exercises if not isinstance(exercise, BoundIt)}
    assert not ties or {tie.exercise_id for tie in ties} == wanted
    assert len({tie.name for tie in ties}) == len(ties)


@each_explorer(lambda explorer: explorer.other_functions)
def test_a_break_its_input_opens_with_the_suspect(explorer):
    for tie in (tie for tie in explorer.other_functions if isinstance(tie.challenge, BreakIt)):
        args = tie.exercise.fixtures[0].args
        verdict = course.check(tie.exercise_id, args if len(args) > 1 else args[0])
        [call] = re.findall(f'data-opens="{explorer.id}" data-call="(.*?)"', verdict._repr_html_())
        view = step(explorer, change={"call": unescape(call)})
        assert view["picture"], call
        assert view["yours"]["message"][2:].startswith(tie.challenge.suspect.__name__)
        assert view["yours"]["ok"] is not verdict.passed


@each_explorer(lambda explorer: explorer.yours)
def test_the_exercises_inputs_open_and_some_land_on_the_handles(explorer):
    for tie in explorer.yours:
        yours.remember(tie.exercise_id, tie.exercise.oracle)
        inputs = tie.exercise.inputs
        named = inputs[: len(tie.exercise.fixtures)]
        on_handles = 0
        for _, args, _ in named + inputs[:: max(len(inputs) // 20, 1)]:
            view = step(explorer, change={"call": tie.call_text(args)})
            assert view["picture"], args
            assert view["yours"]["ok"] is True, (args, view["yours"])
            if view["handles"]:
                assert plain(tie.arguments(**explorer.fields(view["state"]))) == plain(args)
                on_handles += 1
        assert on_handles or tie is not explorer.yours[0]


@each_explorer(lambda explorer: explorer.yours)
@pytest.mark.parametrize(
    "result", [None, 7, "ab", [], [[]], [1.5, "x"], {"a": 1}, [10**30, -(10**30)], [[1, 2, 3]]]
)
def test_a_result_of_any_shape_is_shown(explorer, result):
    tie = explorer.yours[0]
    yours.remember(tie.exercise_id, lambda *args: result)
    views = [step(explorer, change=preset) for preset in explorer.presets.values()]
    assert all(view["picture"] for view in views)
    assert any(["yours", repr(result)] in view["yours"]["facts"] for view in views)
