"""Questions, worked examples and figures. ``-k NN-`` picks one lesson's."""

import re
from dataclasses import replace

import pytest

from spanlib import SpanError, course
from spanlib.course import catalog, kit
from spanlib.course.pictures.explorer import static_html, step
from spanlib.course.pictures.menus import ByHand
from tests.book.building import extension

each_lesson = pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.slug)

QUESTION = kit.Question(
    "which-length",
    "What does JavaScript give for `'🎁'.length`?",
    [
        kit.Option("1, as in Python", "That counts code points.", value=1),
        kit.Option("2", "It counts `<UTF-16>` units.", value=2),
        kit.Option("4", "That counts bytes.", value=4),
    ],
    answer=lambda: len("🎁".encode("utf-16-le")) // 2,
)
BY_HAND = kit.by_hand(
    "gate-by-hand",
    "Find “gate”",
    [
        kit.Step("Find the start", "Count what comes before.", course.ruler("at gate")),
        kit.Step("Count the word", "It has four letters.", course.ruler("at gate", [3, 7], [3, 4])),
        kit.Step("Add them", "The span is `[3, 7]`.", course.ruler("at gate", [3, 7])),
    ],
)


@each_lesson
def test_each_question_has_one_right_option_and_explains_them_all(lesson):
    for question in lesson.questions:
        options = question.options
        assert len(options) in (3, 4), question.id
        assert [option.value for option in options].count(question.answer()) == 1, question.id
        assert len({o.text for o in options}) == len({o.why for o in options}) == len(options)


@each_lesson
def test_worked_examples_and_figures_are_drawn(lesson):
    pictures = [course.figure(name) for name in lesson.figures]
    for example in (e for e in lesson.explorers if isinstance(e, ByHand)):
        assert 3 <= len(example.steps) <= 5, example.id
        pictures += [each.picture for each in example.steps]
    for picture in pictures:
        assert picture.alt
        assert "spanlib-picture" in picture._repr_html_()


def test_no_two_lessons_share_an_id():
    lessons = catalog.lessons()
    shown = [part.id for lesson in lessons for part in (*lesson.explorers, *lesson.questions)]
    for ids in (shown, [name for lesson in lessons for name in lesson.figures]):
        assert sorted(ids) == sorted(set(ids))


@pytest.mark.parametrize("values", [(1, 3, 4), (2, 2, 4)])
def test_a_question_needs_exactly_one_option_that_the_code_gives(values):
    options = [kit.Option(str(value), "", value=value) for value in values]
    with pytest.raises(SpanError, match="exactly one"):
        step(replace(QUESTION, options=options).explorer)


def test_a_question_gives_nothing_away_in_its_still_or_its_text(monkeypatch):
    lesson = replace(catalog.lessons()[0], questions=[QUESTION])
    monkeypatch.setattr(catalog, "_in_order", lambda: iter([lesson]))
    shown, _ = course.ask("which-length")._repr_mimebundle_()
    assert shown["text/plain"].endswith("(A) 1, as in Python  (B) 2  (C) 4")
    assert "&lt;UTF-16&gt;" in shown["text/html"]
    closed = re.sub("</summary>.*?</details>", "", shown["text/html"])
    assert not re.search("✓|✗|counts|Right", closed)
    with pytest.raises(SpanError, match="Did you mean 'which-length'"):
        course.ask("which-lenght")


def test_the_still_of_a_worked_example_has_every_step():
    still = static_html(BY_HAND.id, step(BY_HAND))
    assert all(each.name in still for each in BY_HAND.steps)
    assert still.count('role="img"') == 3


def test_every_view_reaches_each_pair_of_places_once():
    def show(start, end):
        bar = kit.Bar(start, end, drag=("start", "end"))
        return kit.View(kit.Picture([kit.Text("", "abc"), kit.Bars("", [bar])], ""), None, "")

    views = extension("views").every_view(kit.compact("small", "", show, start=1, end=2))
    states = [(view["state"]["start"], view["state"]["end"]) for view in views]
    assert sorted(states) == [(start, end) for start in range(4) for end in range(4)]
    assert all(start == 1 or end == 2 for start, end in states[:7])


def test_a_verdict_draws_the_first_three_examples_that_fail():
    shown = course.check("stitch-citation", lambda *_: [0, 0]).table.folded_html("")
    assert (shown.count("Picture of"), shown.count('role="img"')) == (3, 3)
