"""Files whose fields an audit can misread, and so say more than it knows."""

import json

import pytest

from spanlib.audit import UnknownFields, audit, audit_bytes
from tests.support import cases

CASES = {case["id"]: case for case in cases("audit-claims")["cases"]}


def files(case):
    return {name: text.encode() for name, text in case["files"].items()}


def test_page_numbers_are_not_suggested_as_offsets():
    with pytest.raises(UnknownFields, match=r"audit\(records\)") as caught:
        audit_bytes(files(CASES["docling"]))
    assert caught.value.suggested == {}
    assert "texts.prov.charspan" in caught.value.found


def test_fields_are_suggested_only_if_most_quotes_fit():
    fits = {"post": "To Oslo by air", "a": 3, "z": 7, "says": "Oslo"}
    with pytest.raises(UnknownFields) as caught:
        audit([fits, fits, fits | {"a": 1}])
    assert caught.value.suggested == {"text": "post", "start": "a", "end": "z", "quote": "says"}
    assert "--field" not in caught.value.reason
    with pytest.raises(UnknownFields) as caught:
        audit([fits, fits | {"a": 2}, fits | {"a": 1}])
    assert caught.value.suggested == {}


def test_langextract_s_quotes_are_read_when_its_offsets_are_named():
    fields = {"spans": "extractions.char_interval", "start": "start_pos", "end": "end_pos"}
    report = audit_bytes(files(CASES["langextract"]), fields=fields)
    assert [found.quote for found in report.spans][-1] == "first group"


@pytest.mark.parametrize(
    "unanswered",
    [
        {"answer": "", "answer_start": -1},
        {"answer": "", "answer_start": 0},
        {"answer": "CANNOTANSWER", "answer_start": -1},
        {"answer": "Rome", "answer_start": None, "is_impossible": "True"},
        {"answers": {"text": [""], "answer_start": [-1]}},
    ],
)
def test_a_row_that_says_there_is_no_answer_is_counted_and_is_not_wrong(unanswered):
    row = {"context": "To Oslo", "answer": "Oslo", "answer_start": 3}
    report = audit([row, {"context": "To Oslo"} | unanswered])
    assert report.passed
    assert "no span to check: 1 row" in str(report)
    assert audit([row, row | {"answer_start": -1}]).counts["unresolved"] == 1


def test_a_quote_with_no_position_is_counted_and_a_plain_string_is_not():
    entities = [{"start": 3, "end": 7, "text": "Oslo"}, {"text": "Rome"}, "Kyiv", {"label": "trip"}]
    report = audit({"text": "To Oslo", "entities": entities})
    assert [(found.quote, found.status) for found in report.spans] == [
        ("Oslo", "ok"),
        ("Rome", "unresolved"),
    ]


@pytest.mark.parametrize(
    ("questions", "fields", "unread"),
    [
        ("qas", {"spans": "qas.answers"}, "passage.entities"),
        ("queries", {}, "queries.answers"),
        ("queries", {"records": "passage"}, "queries.answers"),
    ],
)
def test_offsets_that_a_repair_would_leave_behind_are_named(questions, fields, unread):
    passage = {"text": "To Oslo", "entities": [{"start": 3, "end": 6}]}
    record = {"passage": passage, questions: [{"answers": [{"start": 3, "text": "Oslo"}]}]}
    report = audit_bytes({"a": json.dumps(record).encode()}, fields=fields)
    assert f'positions in "{unread}"' in str(report)


def test_entities_and_answers_of_one_passage_are_repaired_together():
    def record(end):
        passage = {"text": "To Oslo by air", "entities": [{"start": 3, "end": end}]}
        return {
            "passage": passage,
            "qas": [{"answers": [{"start": 3, "end": end, "text": "Oslo"}]}],
        }

    assert audit(record(6), assume="inclusive-end").repaired() == record(7)


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("Ann met a person", {"start": 0, "end": 3, "label": "PER"}),
        ("Ann met a person", {"start": 0, "end": 3, "entity": "PER"}),
        ("The date is 1999", {"start": 12, "end": 16, "label": "date"}),
    ],
)
def test_a_label_that_is_also_in_the_text_is_not_a_quote(text, span):
    assert audit({"text": text, "spans": [span]}).conclusion.startswith("Nothing looks wrong")


@pytest.mark.parametrize("quote", ["?", "unknown"])
def test_a_lost_quote_is_not_taken_for_no_answer(quote):
    record = {"text": "Is it unknown?", "spans": [{"start": -1, "end": -1, "text": quote}]}
    assert audit(record).counts["unresolved"] == 1


def test_spans_are_found_beside_a_list_of_plain_strings():
    columns = {"text": ["Oslo"], "start": [3], "end": [7]}
    assert audit({"passage": "To Oslo", "entities": ["Oslo"], "entity_spans": columns}).passed


@pytest.mark.parametrize("place", range(65_533, 65_538))
def test_utf8_is_read_wherever_its_first_accent_falls(place):
    table = "start,end,quote,text\n0,1,x,".ljust(place, "x") + "é\n"
    assert audit_bytes({"a": table.encode()}).passed
