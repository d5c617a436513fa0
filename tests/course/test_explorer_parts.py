"""The explorer's own machinery, on the explorers of lessons 00 to 02."""

import json
import re
from html import unescape

import ipywidgets
import pytest

from spanlib import SpanError, course
from spanlib.course import catalog
from spanlib.course.checking import FoolIt, guard, yours
from spanlib.course.pictures import phrases
from spanlib.course.pictures.controls import Number, as_typed
from spanlib.course.pictures.explorer import Explorer, View, step

POSITIONS, UTF16, ENDS = map(catalog.explorer, ["positions", "utf16-ruler", "two-ends"])
LONG = "x" * 1500 + "gate" + "y" * 1500


def letters(picture):
    return "".join(re.findall(r'line-height:26px">(.)</div>', picture))


def test_observe_and_link_work_both_ways():
    widget, slider, heard = course.explore("utf16-ruler"), ipywidgets.IntSlider(9), []
    ipywidgets.link((slider, "value"), (widget, "end"))
    widget.observe(lambda event: heard.append(event["new"]), "end")
    assert widget.view["ok"] is False
    slider.value = 11
    assert widget.view["ok"] is True
    widget._handle_custom_msg({"change": {"end": 12}}, [])
    assert (slider.value, heard) == (12, [11, 12])


def test_a_bad_field_is_named_and_changes_nothing():
    widget = course.explore("positions", start=21, end=27)
    with pytest.raises(SpanError, match="not an integer"):
        widget.start = "x"
    assert (widget.start, widget.view["ok"]) == (21, True)
    with pytest.raises(SpanError, match="no field 'begin'"):
        course.explore("positions", begin=1)


def test_invisible_characters_are_drawn_with_names():
    picture = step(POSITIONS, change={"text": r"\r\n\ufeff\u200d\xa0e\u0301\ud83d"})["picture"]
    for name in ("CR", "LF", "BOM", "ZWJ", "NBSP", "acute", "D83D"):
        assert f">{name}<" in picture


@pytest.mark.parametrize("text", ["a\r\nb", "a\\\r\nb", "C:\\new", "\ud83d\\", "\\\\r", "مرحبا\t"])
def test_as_typed_means_its_text_and_fits_a_text_box(text):
    state = step(POSITIONS, change={"text": as_typed(text)})["state"]
    assert POSITIONS.fields(state)["text"] == text
    assert "\r" not in state["text"]


def test_a_carriage_return_from_python_survives_the_text_box():
    assert course.explore("positions", text="a\\\r\nb").text == "a\\\\\\r\nb"


def test_a_number_beyond_its_limit_is_kept_and_the_limit_is_named():
    view = step(ENDS, change={"end": 500})
    assert view["notes"] == ["Here end is at most 10, so 500 is shown as 10."]
    view = step(ENDS, view["state"], {"text": LONG})
    assert (view["notes"], view["handles"][1]["value"]) == ([], 500)


def test_a_number_that_settle_overrules_is_named():
    capped = Explorer(
        "capped",
        "Capped",
        [Number("n", "n")],
        {"one": {"n": 1}},
        lambda n: View(None, None, str(n)),
        settle=lambda state, _changed: {"n": min(state["n"], 5)},
    )
    assert step(capped, change={"n": 24})["notes"] == ["Here n is at most 5, so 24 is shown as 5."]


def test_a_long_text_is_drawn_around_its_span_or_where_the_reader_looks():
    view = step(POSITIONS, change={"text": LONG, "quote": "gate", "start": 1500, "end": 1504})
    assert view["ok"]
    assert letters(view["picture"]) == LONG[1420:1580]
    assert list(view["reveal"]) == [handle["x"] for handle in view["handles"]]
    elsewhere = step(POSITIONS, view["state"], {"_look": view["width"]})
    assert letters(elsewhere["picture"]) == "y" * 160
    assert (elsewhere["state"], elsewhere["reveal"]) == (view["state"], None)
    assert "gate" in letters(
        step(POSITIONS, view["state"] | {"start": 0}, {"end": 1504})["picture"]
    )


def test_a_still_picture_of_a_long_text_begins_near_its_span_and_says_so():
    html = course.ruler(LONG, [1500, 1504])._repr_html_()
    assert letters(html).startswith("xxxxxxxxgate")
    assert "Only characters 1,492 to 1,892 of 3,004 are drawn." in html


def test_right_to_left_items_are_kept_apart_and_a_sentence_whole():
    html = phrases.to_html(repr(["שלום", "مرحبا بك، 2 يوم"]))
    assert re.findall("<bdi>(.*?)</bdi>", html) == ["שלום", "مرحبا بك، 2 يوم"]


def test_a_span_stays_on_one_line_with_its_label():
    html = phrases.to_html("[[0, 2, 'x'], [1, 5, 7]] is [3, 10], or 3 to 10")
    spans = ["[0, 2, &#x27;x&#x27;]", "[1, 5, 7]", "[3, 10]", "3 to 10"]
    assert re.findall('nowrap">(.*?)</span>', html) == spans


def test_the_record_and_the_handles_follow_each_other():
    record = {"source": "😀x", "spans": [{"id": "mine", "start": 2, "end": 3, "text": "x"}]}
    view = step(UTF16, change={"record": json.dumps(record)})
    assert (view["ok"], view["state"]["start"], view["state"]["source"]) == (True, 2, "😀x")
    view = step(UTF16, view["state"], {"start": 1})
    assert view["ok"] is False
    assert json.loads(view["state"]["record"])["spans"] == [record["spans"][0] | {"start": 1}]
    view = step(UTF16, view["state"], {"record": "{oops"})
    assert "not JSON" in view["message"]
    assert step(UTF16, view["state"], {"_look": 0})["state"]["record"] == "{oops"


def test_an_open_explorer_runs_the_function_that_was_checked_last():
    widget = course.explore("positions")
    assert widget.view["yours"]["ok"] is None
    course.check("first-span", lambda before, quote: [len(before), len(quote)])
    assert widget.view["yours"]["facts"] == [["right", "[7, 13]"], ["yours", "[7, 6]"]]
    assert "✗ " in widget.view["picture"]
    course.check("first-span", lambda before, quote: (len(before), len(before + quote)))
    assert widget.view["yours"]["ok"] is True
    course.check("first-span", lambda before, quote: ...)
    assert widget.view["yours"]["ok"] is None


def endless(before, quote):
    while True:
        pass


def noisy(before, quote):
    print("here")
    return 1 // 0


@pytest.mark.parametrize(
    ("function", "words"),
    [(endless, ["did not finish"]), (noisy, ["ZeroDivisionError", "return 1 // 0", "here"])],
)
def test_a_loop_or_an_error_in_the_readers_function_is_told(function, words, monkeypatch, capsys):
    monkeypatch.setattr(guard, "SECONDS_PER_CALL", 0.2)
    yours.remember("first-span", function)
    told = step(POSITIONS)["yours"]
    assert told["ok"] is False
    assert all(word in f"{told['message']} {told['facts']}" for word in words)
    assert not capsys.readouterr().out


def test_an_input_that_the_handles_cannot_hold_is_drawn_until_a_field_moves():
    yours.remember("inclusive-ends", lambda spans: spans)
    opening = step(ENDS)["state"]
    view = step(ENDS, change={"call": "to_inclusive([[0, 1, 'a'], [-2, 0, None]])"})
    assert (view["handles"], view["yours"]["ok"]) == ([], False)
    assert view["state"] | {"call": ""} == opening
    assert step(ENDS, view["state"], {"end": 9})["yours"]["call"] == "to_inclusive([[5, 9, 'x']])"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("to_inclusive([[0, 1", "Write the call as"),
        ("to_inclusive(print('ran'))", "Write the call as"),
        ("to_inclusive([], [])", "Write the call as"),
        ("to_inclusive([[3, 1, 'x']])", "rules this input out"),
        ("to_inclusive([[0, 1000000000000, 'x']])", "Keep the numbers within"),
    ],
)
def test_a_call_that_cannot_be_made_is_kept_and_explained(call, words, capsys):
    view = step(ENDS, change={"call": call})
    assert words in view["yours"]["message"]
    assert (view["yours"]["call"], capsys.readouterr().out) == (call, "")


CITATION = catalog.explorers_beside("stitch-citation")[0]


def opened(verdict):
    call = re.search('data-call="(.*?)"', verdict._repr_html_())[1]
    return step(CITATION, change={"call": unescape(call)})


def dragged(view):
    handle = view["handles"][-1]
    return step(CITATION, view["state"], {handle["key"]: handle["value"] - 1})


def test_a_suspect_keeps_running_through_a_drag_and_until_a_preset():
    suspect = catalog.exercise("stitch-citation-break").suspect.__name__
    yours.remember("stitch-citation", lambda *_: None)
    view = dragged(opened(course.check("stitch-citation-break", ([[0, 4]], [0, 1, 3]))))
    assert view["yours"]["call"].startswith(f"{suspect}(")
    assert ["returned", "[1, 2]"] in view["yours"]["facts"]
    view = step(CITATION, view["state"], view["presets"][0][1])
    assert ["yours", "None"] in view["yours"]["facts"]


def test_a_fool_its_function_opens_on_its_input():
    [fool] = [
        tie.challenge for tie in CITATION.other_functions if isinstance(tie.challenge, FoolIt)
    ]
    view = opened(course.check(fool.id, (lambda *_: [0, 0], ([[0, 4]], [0, 1, 3]))))
    assert view["yours"]["message"].startswith("✗ Your wrong function differs")
    assert ["yours", "[0, 0]"] in view["yours"]["facts"]


def test_none_is_written_in_its_row_and_gets_no_tick_from_the_right_function():
    right = next(
        preset for _, preset in step(POSITIONS)["presets"] if step(POSITIONS, preset)["ok"]
    )
    yours.remember("first-span", lambda *_: None)
    view = step(POSITIONS, right)
    assert ">✗ None<" in view["picture"]
    assert (view["ok"], view["yours"]["ok"]) == (None, False)
    assert "✓" not in view["message"]


def test_an_optional_function_runs_only_when_it_is_called():
    explorer = catalog.explorers_beside("merge-spans")[0]
    ties = (*explorer.yours, *explorer.other_functions)
    optional = next(tie for tie in ties if tie.exercise.optional and not tie.challenge)
    before = step(explorer)
    yours.remember(optional.exercise_id, optional.exercise.oracle)
    assert step(explorer) == before
    call = optional.call_text(optional.exercise.fixtures[0].args)
    assert step(explorer, change={"call": call})["yours"]["ok"] is True


def test_a_function_that_agrees_adds_no_rows_to_the_picture():
    plain = step(catalog.explorer("positions"))["picture"]
    course.check("first-span", lambda before, quote: [len(before), len(before + quote)])
    assert step(catalog.explorer("positions"))["picture"] == plain


def test_bytes_are_shown_as_their_text_and_the_explorer_reads_them_back():
    call = "my_cite('ß🎁'.encode(), 0, '🎁')"
    exercise = catalog.exercise("pipeline")
    assert yours.Yours(exercise).call_text(["ß🎁".encode(), 0, "🎁"]) == call
    assert yours.Yours(exercise)._parse(call) == ("ß🎁".encode(), 0, "🎁")
