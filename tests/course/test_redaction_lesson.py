"""What lesson 17 says about redactors, beyond the results that it quotes."""

import spanlib
from spanlessons.l17_overlapping_spans.explorers import LONGEST, MERGED
from spanlib import course
from spanlib.course import catalog
from spanlib.course.pictures.explorer import step

EXPLORER = catalog.explorer("redactor")


def view(preset, **change):
    return step(EXPLORER, change=EXPLORER.presets[preset] | change)


def test_the_answers_to_the_explorers_questions():
    assert "loses ' not'." in view("not to pay")["message"]
    assert "leaks 'est'." in view("not to pay", placeholder="[REDACTED]")["message"]
    assert [n for n in range(12) if view("not to pay", placeholder="*" * n)["ok"]] == [7]
    places = [(13, 20), (8, 27), (0, 12), (8, 15), (20, 27)]
    enough = [view("the street", start_a=start, end_a=end)["ok"] for start, end in places]
    assert enough == [True, True, True, False, False]
    assert view("not to pay", method=LONGEST)["ok"]
    assert "leaks 'Kim '." in view("the street")["message"]
    assert all(view(preset, method=MERGED)["ok"] for preset in EXPLORER.presets)


def test_returning_only_the_first_block_fools_the_privacy_test():
    answer = (lambda spans: spanlib.merge_spans(spans)[:1], [[0, 1], [2, 3]])
    assert course.check("merge-spans-fool", answer).passed


def test_the_undo_list_restores_the_text():
    for _, (text, _), (redacted, undo) in catalog.exercise("redact-and-undo").inputs:
        assert spanlib.Revision(redacted, undo).text == text


def test_checking_the_optional_exercise_leaves_the_explorer_to_the_main_one():
    course.check("merge-spans", lambda spans: spanlib.merge_spans(spans))
    course.check("redact-and-undo", lambda text, detections: (text, []))
    shown = view("not to pay")["yours"]
    assert (shown["call"], shown["ok"]) == ("merge_spans([[5, 22], [8, 15]])", True)
