"""Reasoning from the neighbours: shifts, deletions and spans that must be left alone."""

import itertools
import math
import random
from collections import Counter
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanlib import Span
from spanlib.audit import audit
from spanlib.audit.diagnosis import costs
from spanlib.audit.diagnosis.align import Placed, SpanOptions, align
from tests.audit import edits
from tests.audit.faults import combination, make_file
from tests.audit.test_diagnosis import record, verdicts
from tests.benchmarks.audit import outcomes

PROSE = edits.python_manual()
TRIP = "Ann met Bob in Rome. Then Ann flew to Oslo, and Bob took the train to Oslo."


def labelled(text, words, shift=0):
    """A span on each of these words, in order, with offsets that are ``shift`` too large."""
    spans, at = [], 0
    for word in words.split():
        at = text.index(word, at)
        spans.append((at + shift, at + len(word) + shift, word))
        at += len(word)
    return spans


def second_repairs(records):
    return audit(audit(records).repaired()).counts["repairable"]


@mock.patch.object(costs, "SIZE_OF_EDIT", 1.5)  # so that no path leaves the beam
@given(st.lists(st.sets(st.sampled_from([-9, 0, 7, 30]), max_size=3), min_size=1, max_size=4))
def test_each_choice_is_as_likely_as_all_the_assignments_that_make_it(shifts):
    steps = [
        SpanOptions([Placed((Span(50 + 9 * i - s, 53 + 9 * i - s),), s) for s in own], 2, edit=1)
        for i, own in enumerate(shifts)
    ]

    def cost(assignment):
        total, shift, start, in_gap = 0, 0, -1, False
        for match in assignment:
            if match is None:
                total, in_gap = total + 2 + (0 if in_gap else costs.DELETION), True
                continue
            if match.position[0].start <= start:
                return math.inf
            if in_gap:
                total += costs.SIZE_OF_EDIT + costs.REPLACED * (match.shift < shift)
            elif match.shift != shift:
                total += 1 + costs.SIZE_OF_EDIT
            shift, start, in_gap = match.shift, match.position[0].start, False
        return total

    odds = {a: 2 ** -cost(a) for a in itertools.product(*([*s.places, None] for s in steps))}
    total, found = align(steps, many_edits=False)
    assert 2**-total == pytest.approx(sum(odds.values()))
    for index, choices in enumerate(found):
        wanted = {c: sum(odds[a] for a in odds if a[index] == c) * 2**total for c in choices}
        assert choices == pytest.approx(wanted)
        assert sum(choices.values()) == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize("unit", ["codepoint", "utf16"])
def test_planted_edits_in_real_prose(unit):
    files = [edits.edited_file(1, PROSE, [edit], texts=12, unit=unit) for edit in edits.EDITS]
    each = [outcomes(*file) for file in files]
    counts = sum(each, Counter())
    assert counts["wrong repairs"] == 0 == sum(second_repairs(records) for records, _ in files)
    assert counts["repaired"] >= 0.9 * counts["movable"]
    assert all(one["repaired"] >= 0.7 * one["movable"] > 0 for one in each)


@pytest.mark.parametrize("edit", [edits.guessed, edits.removed_mention, edits.swapped])
@pytest.mark.parametrize("spans", [1, 5])
def test_no_span_moves_to_another_mention(edit, spans):
    records, truth = edits.edited_file(1, PROSE, [edit], texts=30, spans=spans)
    counts = outcomes(records, truth)
    assert counts["wrong repairs"] == 0 == second_repairs(records)
    assert counts["movable"] + counts["deleted"]


@pytest.mark.slow
def test_a_long_text_whose_shift_is_further_than_the_search_reaches():
    (long,), truth = edits.edited_file(2, PROSE, [edits.several], texts=1, spans=150, length=200)
    for span in long["spans"]:
        span.update(start=span["start"] + 9000, end=span["end"] + 9000)
    counts = outcomes([long], truth)
    assert counts["wrong repairs"] == 0
    assert counts["repaired"] >= 0.8 * counts["movable"]


@pytest.mark.parametrize(
    ("shift", "words"),
    [(343, "343 too far, as if text was removed"), (-20, "20 too early, as if text was added")],
)
def test_a_shift_is_reported_with_its_amount_and_where_it_begins(shift, words):
    text = TRIP.replace("Then", "After a very long lunch,")
    spans = labelled(text, "Ann Bob Rome") + labelled(text, "flew Oslo Bob train", shift)
    report = audit(record(text, *spans))
    assert [found.causes for found in report.spans] == [[]] * 3 + [["shifted"]] * 4
    assert f"from character 50 on, spans are {words} between 19 and 50" in report.conclusion
    assert report.to_json()["spans"][-1]["shift"]["amount"] == shift


def test_a_repeated_word_beside_removed_text_may_have_gone_with_it():
    before = "It has one value. One object has this value. The object is named None. No value."
    after = before.replace("One object has this value. ", "")
    spans = [*labelled(before, "It"), *labelled(before, "this value named None")[1:]]
    statuses = [found.status for found in audit(record(after, *spans)).spans]
    assert statuses == ["ok", "unresolved", "repairable", "repairable"]


def test_two_repeated_words_move_where_the_other_texts_show_that_shifts_are_shared():
    text = " ".join(["Oslo", *PROSE[:4], "Oslo", *PROSE[4:8]])
    pair = record(text, *labelled(text, "Oslo Oslo", 40))
    shifted = [record(TRIP, *labelled(TRIP, "met train", n)) for n in (90, 95, 99)]
    lone = [record(TRIP, *labelled(TRIP, "train", n)) for n in (90, 95, 99)]
    assert audit([*shifted, pair]).counts["repairable"] == 8
    assert not audit([*lone, pair]).counts["repairable"]


def test_a_repeated_word_ends_a_run_after_an_insertion():
    spans = labelled(TRIP, "met Rome flew Oslo train Oslo", -3)
    assert verdicts(record(TRIP, *spans)) == [("repairable", i + 3, j + 3) for i, j, _ in spans]


def test_spans_do_not_move_to_a_passage_that_recurs():
    step = "Spin the plate, discard the liquid, and vortex gently. "
    spans = labelled(step, "plate liquid vortex", 200)
    assert audit(record(f"Mix. {step}", *spans)).counts["repairable"] == 3
    text = f"Mix. {step}Wait an hour. {step}"
    assert not audit(record(text, *spans, *labelled(text, "hour"))).counts["repairable"]


def test_quotes_in_another_case_do_not_pass_for_the_labels_of_other_texts():
    misquoted = [record(f"To Oslo {n}", (3, 7, "OSLO")) for n in range(9)]
    shifted = record(TRIP, *labelled(TRIP, "met Rome train", 90))
    assert audit([*misquoted, shifted]).counts["repairable"] == 3


def test_the_order_of_the_file_and_repeated_labels_do_not_matter():
    spans = labelled(TRIP, "Ann Bob Rome Ann Oslo Bob Oslo", 40) * 2
    random.Random(0).shuffle(spans)
    assert verdicts(record(TRIP, *spans)) == [("repairable", i - 40, j - 40) for i, j, _ in spans]


def test_a_heading_that_every_text_has_lost_moves_single_spans():
    spans = labelled(TRIP, "Ann Bob Rome Then Ann flew Oslo Bob took train Oslo", 31)
    records = [record(TRIP + " " * n, span) for n, span in enumerate(spans)]
    assert verdicts(records) == [("repairable", i - 31, j - 31) for i, j, _ in spans]


@pytest.mark.parametrize(("joint", "origin"), [("\n", "line"), (". ", "sentence")])
def test_offsets_that_count_from_each_line_or_sentence(joint, origin):
    lines = ["Add salt", "Add water", "Stir the water", "Add salt again"]
    words = ["Add salt", "Add water", "Stir water", "Add salt again"]
    spans = [span for line, own in zip(lines, words, strict=True) for span in labelled(line, own)]
    text = joint.join(lines)
    report = audit(record(text, *spans))
    assert [f.start for f in report.spans] == [i for i, _, _ in labelled(text, " ".join(words))]
    assert f"from the start of the {origin}" in str(report)


@pytest.mark.parametrize("rest", ["Then Ada flew to Oslo with Bob and Kim.", "Ada, Bob, Oslo, Kim"])
def test_a_deleted_span_does_not_move_to_an_unlabelled_copy(rest):
    before = f"Ann met Eve. Bob slept all day long. {rest}"
    after = before.replace("Bob slept all day long. ", "")
    report = audit(record(after, *labelled(before, "Ann Eve Bob Ada Oslo Kim")))
    statuses = ["ok", "ok", "unresolved", "repairable", "repairable", "repairable"]
    assert [found.status for found in report.spans] == statuses
    assert audit(report.repaired()).counts["repairable"] == 0


@pytest.mark.parametrize("seed", [1, 9, 36])
def test_a_few_texts_show_their_convention_though_its_variants_tie(seed):
    counts = outcomes(*make_file(seed, combination(seed), texts=5, spans=1))
    assert counts["repaired"] == counts["movable"] == 5


def test_a_lone_span_in_an_edited_file_is_not_moved_by_a_cause_that_fits_by_chance():
    records, _ = edits.edited_file(1, PROSE, [edits.deletion], texts=12)
    lone = record("😀 We said no, and then yes again", (11, 13, "no"))
    assert verdicts(lone) == [("repairable", 10, 12)]
    assert verdicts([*records, lone])[-1][0] != "repairable"


def test_a_lone_span_is_not_moved_into_a_word_by_a_stack_of_causes():
    (found,) = audit(record("é, concatenate", (8, 10, "cat"))).spans
    assert found.status == "unresolved"


def test_a_lone_span_is_not_moved_to_one_of_several_copies_by_a_unit_and_loose_edges():
    assert not audit(record("Oslo, éééé Oslo by air", (14, 19, "Oslo"))).counts["repairable"]


@pytest.mark.parametrize("end", [-1, 2])
def test_minus_one_is_no_position(end):
    report = audit(record("Oslo or Rome", (-1, end, "Oslo")), assume="base-1")
    (found,) = report.spans
    assert (found.status, found.candidates[0].position) == ("unresolved", ((0, 4),))
    assert verdicts({"text": "Oslo", "label": [[-1, end, "X"]]})[0][0] == "unresolved"


def test_a_lower_cased_quote_is_not_moved_to_a_literal_copy_in_a_shifted_text():
    text = "Paris is big, and Lyon is not. We like paris and Nice."
    spans = labelled(text, "Paris big Lyon Nice", 25)
    spans[0] = (25, 30, "paris")
    found = audit(record(text, *spans)).spans[0]
    assert (found.status, found.causes) == ("unresolved", ["lower", "shifted"])
    assert not found.misquoted


@pytest.mark.parametrize(
    ("text", "counted", "cause"),
    [
        (
            "<p>Tea &amp; <b>Ann</b> met Bob, and Ann left</p>",
            "Tea & Ann met Bob, and Ann",
            "markup",
        ),
        ("# Tea\n\n**Ann** met [Bob](/b), and Ann left", "Tea\nAnn met Bob, and Ann", "markup"),
        (
            "In-\ndeed Ann met Bob some-\nwhere, and Ann",
            "Indeed Ann met Bob somewhere, and Ann",
            "hyphens",
        ),
    ],
)
def test_markup_and_hyphens_are_named(text, counted, cause):
    found = audit(record(text, *labelled(counted, "Ann Bob Ann"))).spans
    assert [f.start for f in found] == [start for start, _, _ in labelled(text, "Ann Bob Ann")]
    assert [f.causes for f in found] == [[cause]] * 3


def test_a_long_file_whose_head_misleads_is_surveyed_whole():
    head = [record(f"😀 {n} Oslo", (4 + len(str(n)), 8 + len(str(n)), "Oslo")) for n in range(320)]
    tail = [
        record(f"ééé ha ha {n}", (7, 9, "ha"), (13, 13 + len(str(n)), str(n))) for n in range(40)
    ]
    report = audit(head + tail)
    assert {found.start for found in report.spans[320::2]} == {4}
    assert report.counts["repairable"] == 400
