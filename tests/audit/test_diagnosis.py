import copy
import random

import pytest

from spanlib import SpanError
from spanlib.audit import audit
from spanlib.records import make_record, read_record
from tests.audit.faults import FAULTS, NAMES, combination, make_file
from tests.support import cases


def record(text, *spans):
    return {"text": text, "spans": [{"start": s, "end": e, "text": q} for s, e, q in spans]}


def verdicts(*arguments, **options):
    return [(f.status, f.start, f.end) for f in audit(*arguments, **options).spans]


def assert_all_repaired(records, truth):
    before = copy.deepcopy(records)
    report = audit(records)
    assert [(found.start, found.end) for found in report.spans] == truth
    repaired = report.repaired()
    assert [(s["start"], s["end"]) for r in repaired for s in r["spans"]] == truth
    assert audit(repaired).passed
    assert records == before
    return report


#: A text that has lost its start gives no prediction: how much it lost is a free number.
PREDICTED = [fault for fault in FAULTS if fault != "stripped-text"]


@pytest.mark.parametrize("fault", PREDICTED)
def test_each_cause_is_named_and_repaired(fault):
    report = assert_all_repaired(*make_file(1, [fault]))
    wrong = [found for found in report.spans if found.status == "repairable"]
    assert wrong
    assert all(NAMES.get(fault, fault) in found.causes for found in wrong)


@pytest.mark.parametrize("seed", range(40))
def test_combined_causes_are_repaired(seed):
    assert_all_repaired(*make_file(seed, [f for f in combination(seed) if f in PREDICTED]))


def test_texts_that_lost_their_starts_move_by_their_shared_shifts():
    records, truth = make_file(1, ["stripped-text"])
    moved = [pair for pair in zip(audit(records).spans, truth, strict=True) if pair[0].repair]
    assert len(moved) > len(truth) / 3
    for found, true in moved:
        assert (found.start, found.end) == true
        assert found.causes == ["shifted"] or found.mark.offsets[0][0] == true[0] + 1


def test_five_causes_at_once():
    faults = ["utf8", "inclusive-end", "base-1", "crlf-as-one", "escaped"]
    assert_all_repaired(*make_file(0, faults))


@pytest.mark.slow
def test_one_span_to_a_text_is_never_repaired_wrongly():
    wrong = repaired = 0
    for seed in [*range(20), 25, 154, 289, 441, 492]:
        faults = combination(seed)
        records, truth = make_file(seed, faults, texts=40, spans=1)
        for found, true in zip(audit(records).spans, truth, strict=True):
            if found.status == "repairable":
                assert (found.start, found.end) == true
            if "stripped-text" not in faults:  # there, two lengths of trim can truly tie
                wrong += found.mark.offsets != (true,)
                repaired += found.status == "repairable"
    assert repaired >= 0.99 * wrong > 0


@pytest.mark.parametrize("seed", range(8))
def test_files_merged_from_several_producers(seed):
    rng, records, truth = random.Random(seed), [], []
    for faults in ([], [rng.choice(PREDICTED)], [rng.choice(PREDICTED)]):
        more, true = make_file(seed, faults, texts=rng.randint(2, 12))
        records, truth = records + more, truth + true
    assert_all_repaired(records, truth)


def test_a_cause_that_shows_in_one_text_of_many_is_found():
    plain, plain_truth = make_file(0, ["inclusive-end"], texts=300)
    rare, truth = make_file(1, ["inclusive-end", "utf16"], texts=1, spans=8)
    assert_all_repaired(plain + rare, plain_truth + truth)


LUCKY = record("😀😀😀 ha ha Oslo", (7, 9, "ha"), (13, 17, "Oslo"))


def test_a_span_that_reslices_by_luck_moves_with_its_file():
    assert verdicts(LUCKY) == [("repairable", 4, 6), ("repairable", 10, 14)]


def test_a_file_in_which_every_span_reslices_is_right():
    assert verdicts(record(LUCKY["text"], (7, 9, "ha"))) == [("ok", 7, 9)]


def test_one_wrong_end_does_not_move_the_right_spans_around_it():
    records, truth = make_file(0, [])
    records[3]["spans"][0]["end"] -= 1
    assert assert_all_repaired(records, truth).counts["repairable"] == 1


def test_one_wrong_span_is_not_explained_away_as_trimmed():
    records, _ = make_file(0, ["utf16"], texts=3)
    lone = record("We said no, and then no again", (14, 16, "no"))
    assert verdicts([*records, lone])[-1] == ("unresolved", None, None)


@pytest.mark.slow
def test_offsets_that_are_off_at_random_are_not_repaired_by_chance_causes():
    rng, (records, truth) = random.Random(0), make_file(0, [], texts=60)
    for span in (span for record in records for span in record["spans"]):
        shift = rng.choice([-1, 1]) * rng.randint(2, 20)
        span.update(start=span["start"] + shift, end=span["end"] + shift)
    for (status, *position), true in zip(verdicts(records), truth, strict=True):
        assert status != "repairable" or tuple(position) == true
    assert not audit(records[:5]).passed


def test_equal_explanations_with_different_positions_are_listed():
    tie = record("😀😀 ab  ab", (9, 11, "ab"))
    (found,) = audit(tie).spans
    assert (found.status, found.start, found.end) == ("ambiguous", None, None)
    assert {c.position[0].start: c.explanations for c in found.candidates} == {
        7: (("utf16",),),
        3: (("utf8",),),
    }
    assert audit(tie).repaired() == tie
    assert verdicts(tie, assume="utf8") == [("repairable", 3, 5)]


def test_equal_explanations_with_one_position_are_all_named():
    (found,) = audit(record("To Oslo by air", (4, 8, "Oslo"))).spans
    assert (found.status, found.causes) == ("repairable", ["base-1", "bom-counted", "trimmed"])


@pytest.mark.parametrize("case", cases("field-reports")["cases"], ids=lambda case: case["id"])
def test_field_reports(case):
    given = (case["given_start"], case["given_end"], case["quote"])
    (found,) = audit(record(case["text"], given)).spans
    if case["cause"] == "first_occurrence":  # it re-slices, so a quote cannot settle it
        assert found.status == "ok"
    elif case["cause"] in ("stale_after_edit", "chunk_local_offsets"):  # a free number
        assert found.status == "unresolved"
        assert found.suggestion.position == ((case["true_start"], case["true_end"]),)
    else:
        assert (found.start, found.end) == (case["true_start"], case["true_end"])
    if "consumer_needs" in case:
        (span,) = audit(record(case["text"], given), unit=case["consumer_unit"]).repaired()["spans"]
        assert [span["start"], span["end"]] == case["consumer_needs"]


@pytest.mark.parametrize(
    ("text", "span", "status", "causes"),
    [
        ("We went to Oslo by air", (2, 6, "Oslo"), "unresolved", []),
        ("We went to Oslo, Oslo", (4, 8, "Oslo"), "unresolved", []),
        ("😀 Ann met Ann", (11, 14, "Ann"), "unresolved", []),
        (
            "😀 Bob met Ann",
            (11, 14, "Ann"),
            "repairable",
            ["utf16", "base-1", "bom-counted", "trimmed"],
        ),
        ("We said no, and then no again", (9, 11, "no"), "unresolved", []),
        ("😀😀 Rome and Oslo", (14, 17, "Oslo"), "repairable", ["utf16", "inclusive-end"]),
        ("We concatenate", (0, 3, "cat"), "unresolved", []),
        ("x " * 600 + "Oslo", (0, 4, "Oslo"), "unresolved", []),
        ("We went by air", (2, 6, "Oslo"), "unresolved", []),
        ("In New\n York, or New York", (3, 12, "New York"), "unresolved", ["inner-whitespace"]),
        ("😀😀 New\n York!", (5, 14, "New York"), "unresolved", ["utf16", "inner-whitespace"]),
        ("Paris, or paris", (0, 5, "paris"), "unresolved", ["lower"]),
        ("cafe\u0301 au lait", (0, 4, "café"), "unresolved", ["nfc"]),
        ("Oslo, by air", (0, 4, "Oslo "), "unresolved", ["edge-whitespace"]),
        ("To Oslo by air", (2, 8, " Oslo "), "ok", []),
        ("To Oslo", (-4, 7, "Oslo"), "unresolved", []),
        ("To Oslo", (3, 99, "Oslo"), "repairable", ["nearby"]),
        ("To Oslo", (3, 3, ""), "ok", []),
        ("To Oslo", (30, 30, ""), "unresolved", []),
        ("\ud83d Oslo", (4, 8, "Oslo"), "repairable", ["utf8"]),
    ],
)
def test_single_spans(text, span, status, causes):
    (found,) = audit(record(text, span)).spans
    assert (found.status, found.causes) == (status, causes)


def test_a_lone_span_on_a_repeated_word_is_offered_its_cause_and_moves_once_that_is_assumed():
    lone = record("😀😀 Oslo and Oslo", (5, 9, "Oslo"))
    (found,) = audit(lone).spans
    assert found.status == "unresolved"
    assert "fits if the offsets count UTF-16 units" in found.note
    (found,) = audit(lone, assume="utf16").spans
    assert (found.status, found.start, found.end) == ("repairable", 3, 7)


def test_the_declared_unit_is_the_expected_one():
    stored = make_record("😀😀 Oslo", [[3, 7]], "utf16")
    assert verdicts(stored) == [("ok", 3, 7)]
    broken = copy.deepcopy(stored)
    broken["spans"][0].update(start=3, end=7)
    assert audit(broken).spans[0].causes == ["codepoint", "grapheme"]
    assert audit(broken).repaired() == stored


@pytest.mark.parametrize("unit", ["codepoint", "utf8", "grapheme"])
def test_a_record_repaired_into_another_unit_says_so(unit):
    repaired = audit(make_record(LUCKY["text"], [[4, 6]], "utf16"), unit=unit).repaired()
    assert read_record(repaired) == make_record(LUCKY["text"], [[4, 6]], unit)


def test_a_stale_hash_is_reported_and_kept():
    stale = make_record("To Oslo", [[3, 7]]) | {"source": "To Oslo!"}
    report = audit(stale)
    assert not report.passed
    assert "source_sha256 does not match" in str(report)
    assert report.repaired() == stale


def test_a_quote_inside_a_grapheme_has_no_grapheme_offsets():
    assert (
        verdicts(record("To the e\u0301", (4, 5, "To the e")), unit="grapheme")[0][0]
        == "unresolved"
    )


@pytest.mark.parametrize("faults", [["utf16"], ["crlf-as-one"], ["utf8", "inclusive-end"]])
def test_without_quotes_a_cause_is_suggested_and_needs_confirming(faults):
    records, truth = make_file(2, faults, quotes=False)
    report = audit(records)
    assert report.counts["suspect"]
    assert [(found.start, found.end) for found in report.spans] == truth
    assert f"--assume {'+'.join(faults)}" in " ".join(str(report).split())
    assert "evidence, not proof" in report.conclusion
    assert report.repaired() == records

    repaired = audit(records, assume=faults).repaired()
    assert [(s["start"], s["end"]) for r in repaired for s in r["spans"]] == truth
    assert audit(repaired).counts["unverified"] == len(truth)
    again = audit(repaired, assume=faults)
    assert again.repaired() == repaired
    assert "was not assumed" in str(again)


def test_without_quotes_a_unit_that_few_texts_show_is_suggested_too():
    plain, _ = make_file(0, ["inclusive-end"], texts=300, quotes=False)
    rare, _ = make_file(0, ["inclusive-end", "utf16"], texts=2, quotes=False)
    assert "--assume utf16+inclusive-end" in " ".join(str(audit(plain + rare)).split())


def test_two_producers_with_one_span_to_a_text():
    files = [make_file(0, [fault], texts=15, spans=1) for fault in ("utf16", "inclusive-end")]
    assert_all_repaired(files[0][0] + files[1][0], files[0][1] + files[1][1])


def test_unspaced_scripts_raise_no_alarm_but_the_end_of_the_text_does():
    spans = [[0, 2, "LOC"], [3, 40, "LOC"]]
    assert verdicts({"text": "東京と大阪へ", "label": spans}) == [
        ("unverified", 0, 2),
        ("suspect", None, None),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"assume": "utf-16"}, "Choose from: .*utf16"),
        ({"assume": "utf16,utf8"}, "both utf16 and utf8"),
        ({"assume": 3}, "Pass a name"),
        ({"unit": "bytes"}, "Unknown unit"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(SpanError, match=message):
        audit(LUCKY, **options)
