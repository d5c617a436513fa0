"""Lessons 07 and 08: spanlib against their oracles, and what their explorers say."""

import pytest

import spanlib
from spanlessons.l07_normalization import exercises as l07_exercises
from spanlessons.l07_normalization import explorers as l07_explorers
from spanlessons.l08_edits_and_revisions import exercises as l08_exercises
from spanlessons.l08_edits_and_revisions import explorers as l08_explorers
from spanlib import course
from spanlib._internal.escapes import unescape
from spanlib.course.pictures.explorer import step


def said(lesson, preset, **change):
    view = step(lesson.EXPLORER, lesson.EXPLORER.presets[preset], change)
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
        ("leaked letter", {}, False, "leaks 'M'"),
        ("leaked letter", {"start": 0, "end": 4}, True, "hides 'Stra'"),
        ("leaked letter", {"start": 5}, False, "leaks 'ß'"),
        ("leaked letter", {"start": 4}, False, "should be [4, 18]"),
        ("leaked letter", {"start": 19}, None, "is empty"),
        ("half a letter", {}, True, "hides 'Straß'"),
        ("loose accents", {}, False, "leaks '71'"),
        ("trade mark", {}, False, "For the match '30 days', the redactor hides '0 days '"),
        ("trade mark", {"cleaning": "NFC", "start": 7, "end": 14}, True, "hides '30 days'"),
        ("equal lengths", {}, False, "leaks '1'"),
        ("equal lengths", {"method": "an offset map"}, True, "hides '12'"),
    ],
)
def test_the_redactor_says_what_it_leaks(preset, change, ok, words):
    verdict, message = said(l07_explorers, preset, **change)
    assert verdict is ok
    assert words in message


@pytest.mark.parametrize(
    ("preset", "change", "ok", "words"),
    [
        ("stale tag", {}, False, "now on 'on Sund'"),
        ("stale tag", {"rule": "move_span"}, True, "same '#hiking'"),
        ("untouched", {"after": "The well is saXfe to drink from."}, True, "is dropped"),
        ("cut across the start", {}, False, "should be dropped"),
        ("at the edge", {"rule": "stretch"}, True, "same 'map'"),
        ("at the edge", {"rule": "stretch and grow at the end"}, None, "now on 'maps'"),
        ("at the edge", {"end": 10}, None, "is empty"),
    ],
)
def test_the_highlight_says_where_it_went(preset, change, ok, words):
    verdict, message = said(l08_explorers, preset, **change)
    assert verdict is ok
    assert words in message


@pytest.mark.parametrize("place", [0, 4, 12, 25, len(l08_explorers.NOTICE)])
@pytest.mark.parametrize("typed", ["not ", " so they say, at any rate"])
def test_the_highlight_holds_at_each_keystroke_outside_it(place, typed):
    for count in range(len(typed) + 1):
        after = l08_explorers.NOTICE[:place] + typed[:count] + l08_explorers.NOTICE[place:]
        assert "same 'safe to drink'" in said(l08_explorers, "untouched", after=after)[1], after
