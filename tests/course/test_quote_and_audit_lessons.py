"""Lessons 11 and 12: the library against their oracles, and what their explorers promise."""

import re

import spanlib
from spanlessons.l11_anchoring_quotes import exercises as l11_exercises
from spanlessons.l11_anchoring_quotes import explorers as l11_explorers
from spanlessons.l11_anchoring_quotes import mistakes as l11_mistakes
from spanlessons.l12_auditing_a_dataset import exercises as l12_exercises
from spanlessons.l12_auditing_a_dataset import explorers as l12_explorers
from spanlessons.l12_auditing_a_dataset import reference as l12_reference
from spanlib import course
from spanlib._internal.words import splits_word
from spanlib.audit import audit
from spanlib.course.pictures.explorer import step


def test_anchor_agrees_with_the_oracle_wherever_there_is_a_literal_match():
    for _, args, expected in l11_exercises.WRITE.inputs:
        found = spanlib.anchor(*args)
        if expected and all(any(splits_word(args[0], at) for at in span) for span in expected):
            assert found.status != "missing", args  # whole words in other spacing may win
        elif expected:
            assert found.status == ("exact" if len(expected) == 1 else "ambiguous"), args
            assert [list(span) for span in found.candidates] == expected, args
        elif not args[2] and not args[3]:
            assert found.status != "exact", args


def test_a_full_stop_as_the_only_wildcard_fails_the_check():
    answer = l11_mistakes.by_pattern(
        lambda text: f"(?={'.'.join(map(re.escape, text.split('.')))})"
    )
    assert course.check("quote-matches", answer).status == "failed"


def test_the_audit_passes_a_file_exactly_when_code_points_fit():
    for _, (rows,), expected in l12_exercises.WRITE.inputs:
        records = [
            {"text": text, "spans": [{"start": start, "end": end, "text": quote}]}
            for text, start, end, quote in l12_reference.with_quotes(rows)
        ]
        assert audit(records).passed == ("codepoint" in (expected or [])), rows


def after(explorer, preset, **change):
    return step(explorer, explorer.presets[preset], change)


def test_two_copies_take_four_characters_of_prefix():
    oks = [after(l11_explorers.EXPLORER, "two copies", left=22 - n)["ok"] for n in range(6)]
    assert oks == [None, None, None, None, True, True]


def searched(matcher, quote):
    return after(l11_explorers.EXPLORER, "invented quote", matcher=matcher, quote=quote)


def test_no_minimum_keeps_the_typo_and_rejects_the_lie():
    assert not any(step(l11_explorers.MINIMUM, change={"raised": n})["ok"] for n in range(26))


def test_a_wrong_number_scores_as_a_typo_does_and_only_the_fuzzy_search_hides_it():
    for quote in ("Tents: 90 days", "Tents: 30 dais"):
        assert "0.93" in searched("fuzzy", quote)["message"]
    matchers = l11_explorers.EXPLORER.controls[0].options
    views = {name: searched(name, "Tents: 90 days") for name in matchers}
    assert [name for name, view in views.items() if view["ok"] is False] == ["fuzzy"]
    assert ["number", "'90' in the quote, '30' in the source"] in views["spanlib.anchor"]["facts"]


def test_a_cut_number_is_an_exact_match_that_anchor_warns_of():
    assert "One match" in searched("exact", "0 days")["message"]
    view = searched("spanlib.anchor", "0 days")
    assert ["number", "'' in the quote, '3' in the source"] in view["facts"]


def test_the_best_match_for_the_boots_is_about_tents():
    assert (
        "0.79 out of 1. That is the best"
        in after(l11_explorers.FIRST, "opening", start=0, end=14)["message"]
    )


def test_a_passage_that_is_moved_is_quoted_afresh():
    view = after(l11_explorers.EXPLORER, "two copies", start=16)
    assert (view["state"]["quote"], view["ok"]) == ("Maps: 30 days", True)


def test_conventions_drop_out_at_the_accent_and_the_emoji():
    explorer = l12_explorers.EXPLORER
    said = [after(explorer, "before the emoji", end=n)["message"] for n in (8, 9, 11)]
    assert "'é' counts as 1 in codepoint, 1 in utf16 and 2 in utf8" in said[1]
    said = [message.partition(".")[0] for message in said]
    assert [("utf8" in s, "codepoint" in s) for s in said] == [
        (True, True),
        (False, True),
        (False, False),
    ]


def test_codepoint_fits_by_luck_only_after_nine_emoji():
    views = [step(l12_explorers.LUCK, change={"hearts": n}) for n in range(11)]
    assert [n for n, view in enumerate(views) if "by luck" in view["message"]] == [9]


def test_the_break_it_needs_nine_emoji_and_one_of_them_before_noor():
    def breaks(*hearts):
        return course.check("fitting-conventions-break", l12_exercises.two_people(*hearts)).passed

    found = [(a, b) for a in range(11) for b in range(11) if breaks(a, b)]
    assert found == [(a, 9 - a) for a in range(1, 10)]


def test_a_quote_settles_what_word_edges_cannot():
    explorer, tie = l12_explorers.EXPLORER, "codepoint, utf16. They read different places"
    paris = {"text": "😍" * 9 + " Paris in Paris!", "start": 10, "end": 15}
    assert tie in after(explorer, "after the emoji", **paris)["message"]
    assert after(explorer, "after the emoji")["ok"] is True
    assert "utf8. This selection does not" in after(explorer, "before the emoji")["message"]
    party = {"text": "🎉🎉🎉🎉🎉 Oslo soon", "start": 6, "end": 10}
    assert tie in after(explorer, "after the emoji", stores="offsets only", **party)["message"]
    assert after(explorer, "after the emoji", **party)["ok"] is True
