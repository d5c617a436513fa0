"""Lessons 07 and 08: spanlib against their oracles, and what their explorers say."""

import pytest

import spanlib
from spanlessons.l07_normalization import exercises as l07_exercises
from spanlessons.l07_normalization import explorers as l07_explorers
from spanlessons.l08_edits_and_revisions import exercises as l08_exercises
from spanlessons.l08_edits_and_revisions import explorers as l08_explorers
from spanlessons.l08_edits_and_revisions.figures import OLD
from spanlib import course
from spanlib._io.text import unescape
from spanlib.course.pictures.explorer import step

NOTICE = "The water is safe to drink."
DRINKS = "The water is safe to drinks."
STORIES = {
    "the ticket": l07_explorers.preset(
        l07_explorers.TICKET, "casefold", "the same offsets", 20, 28
    ),
    "equal lengths": l07_explorers.preset(
        "Straße 4471,  ok", "casefold and white space", "the same offsets", 8, 12
    ),
    "separate accents": l07_explorers.preset(
        r"Re\u0301sume\u0301 4471 sent", "NFC", "the same offsets", 7, 11
    ),
    "the post": l08_explorers.preset("stay_put", OLD, "#hiking", OLD.removeprefix("https://")),
    "the notice": l08_explorers.preset("move_span", NOTICE, "safe to drink", NOTICE),
    "the bridge": l08_explorers.preset(
        "shift_later", "Meet at the old stone bridge.", "stone bridge", "Meet at the bridge."
    ),
}


def said(lesson, preset, **change):
    view = step(lesson.EXPLORER, {**STORIES, **lesson.EXPLORER.presets}[preset], change)
    return view["ok"], view["message"]


def test_normalize_agrees_with_the_oracle():
    for _, (source, start, end), expected in l07_exercises.WRITE.inputs:
        assert list(spanlib.normalize(source, "casefold").to_source(start, end)) == expected


def test_revision_keeps_exactly_the_spans_that_the_oracle_keeps():
    for _, (span, edit), expected in l08_exercises.WRITE.inputs:
        source = "".join(map(chr, range(0x4E00, 0x4E01 + max(span[1], edit[1]))))  # no two alike
        status, moved = spanlib.Revision(source, [edit]).move(*span)
        assert (list(moved) if status == "kept" else None) == expected, (span, edit)


def test_no_preset_gives_away_a_break_it():
    for name, state in l07_explorers.EXPLORER.presets.items():
        match = unescape(state["source"]), state["start"], state["end"]
        assert "the right result" in course.check("unfold-span-break", match).headline, name
    for name, state in l08_explorers.EXPLORER.presets.items():
        for edit in spanlib.Revision.by_diff(state["before"], state["after"]).edits:
            verdict = course.check("move-span-break", ([state["start"], state["end"]], edit))
            assert "the right result" in verdict.headline, name


@pytest.mark.parametrize(
    ("preset", "change", "ok", "words"),
    [
        ("the ticket", {}, False, "'M' stays visible"),
        ("the ticket", {"start": 0, "end": 4}, True, "hides 'Stra'"),
        ("the ticket", {"start": 5}, False, "'ß' stays visible"),
        ("the ticket", {"start": 4}, False, "the right span is [4, 27]"),
        ("the ticket", {"start": 28}, None, "is empty"),
        ("the ticket", {"method": "one shift"}, True, "hides 'Marzipan'"),
        ("the ticket", {"method": "one shift", "start": 0, "end": 4}, False, "'a' stays visible"),
        ("the ticket", {"method": "an offset map", "start": 0, "end": 5}, True, "hides 'Straß'"),
        ("with growth_so_far", {}, True, "hides 'Marzipan'"),
        ("with growth_so_far", {"source": "Straße 5, password ßarzipan."}, False, "too much"),
        ("separate accents", {}, False, "'71' stays visible"),
        ("separate accents", {"method": "an offset map"}, True, "hides '4471'"),
        ("equal lengths", {}, False, "'4' stays visible"),
        ("equal lengths", {"method": "an offset map"}, True, "hides '4471'"),
    ],
)
def test_the_script_says_what_stays_visible(preset, change, ok, words):
    verdict, message = said(l07_explorers, preset, **change)
    assert verdict is ok
    assert words in message


@pytest.mark.parametrize(
    ("preset", "change", "ok", "words"),
    [
        ("the post", {}, False, "now on 'on Sund'"),
        ("change the hashtag", {}, True, "is removed"),
        ("no edit", {"after": "https://a.io Sunday"}, False, "The right result is None"),
        ("the post", {"rule": "move_span"}, True, "same '#hiking'"),
        ("the notice", {"after": "The water is saXfe to drink."}, True, "is removed"),
        ("the bridge", {}, False, "'t the bridge'. The right result is None"),
        ("the notice", {"rule": "stretch", "after": DRINKS}, True, "same 'safe to drink'"),
        (
            "the notice",
            {"rule": "stretch and grow at the end", "after": DRINKS},
            None,
            "drinks'",
        ),
        ("the notice", {"end": 13}, None, "is empty"),
    ],
)
def test_the_highlight_says_where_it_went(preset, change, ok, words):
    verdict, message = said(l08_explorers, preset, **change)
    assert verdict is ok
    assert words in message


@pytest.mark.parametrize("place", [0, 4, 13, 26, len(NOTICE)])
@pytest.mark.parametrize("typed", ["not ", " so they say, at any rate"])
def test_the_highlight_holds_at_each_keystroke_outside_it(place, typed):
    for count in range(len(typed) + 1):
        after = NOTICE[:place] + typed[:count] + NOTICE[place:]
        assert "same 'safe to drink'" in said(l08_explorers, "the notice", after=after)[1], after
