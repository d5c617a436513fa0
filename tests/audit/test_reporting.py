"""What a report says, and that it says no more than it knows."""

import re

import pytest

from spanlib.audit import audit, audit_bytes
from spanlib.audit.diagnosis.causes import CAUSES
from spanlib.audit.report import as_html, as_text
from tests.audit.test_diagnosis import record

EMOJI = record("😀😀 Oslo", (5, 9, "Oslo"))


@pytest.mark.parametrize(
    ("records", "headline"),
    [
        (
            record("In Oslo", (3, 7, "OSLO")),
            "1 of 1 span has the right offsets, but a quote that differs from the text in case.",
        ),
        (
            [EMOJI, record("New\nYork, Oslo", (0, 8, "New York"), (10, 14, "oslo"))],
            "1 of 3 spans is wrong because the offsets count UTF-16 units; it can be repaired, and "
            "2 more have the right offsets, but a quote that differs from the text in case or "
            "spacing.",
        ),
        (
            record("To Oslo by air", (4, 8, "Oslo")),
            "1 of 1 span is wrong: the offsets are 1 too large, which has several possible "
            "causes; it can be repaired.",
        ),
        (
            record("😀😀 To Oslo 😀😀 by air", (9, 13, "Oslo"), (22, 25, "air")),
            "2 of 2 spans are wrong, partly because the offsets count UTF-16 units; all can be "
            "repaired.",
        ),
        (record("😀😀 ab  ab", (9, 11, "ab")), "1 of 1 span is wrong; none can be repaired."),
        (
            record("€, to Oslo", (8, 11, "Oslo")),
            "1 of 1 span is wrong, probably because the offsets count UTF-8 bytes and the end is "
            "inclusive; it can be repaired.",
        ),
    ],
)
def test_headlines(records, headline):
    assert audit(records).conclusion == headline


def test_tied_causes_are_listed_once_each_and_none_is_preferred():
    report = audit(record("To Oslo by air", (4, 8, "Oslo")))
    names = ["base-1", "bom-counted", "trimmed"]
    assert re.findall(r"^ {6}(\S+): ", str(report), re.MULTILINE) == names
    assert re.findall("<code>(.*?)</code>", report.to_html()) == ["any of these", *names]
    assert "repairable (3 causes fit)" in str(report)


def test_the_whole_page_shows_more_spans_than_the_short_one():
    report = audit([EMOJI] * 501)
    assert "Examples (3 of 501)" in report.to_html(whole=False)
    assert "Examples (500 of 501)" in report.to_html()
    assert "Examples" not in audit(EMOJI).to_html(whole=False)


def test_a_cause_that_one_span_shows_stays_out_of_the_headline():
    short = [record(f"To Oslo {n}", (3, 6, "Oslo")) for n in range(30)]
    conclusion = audit([*short, record("😀😀 Oslo", (5, 8, "Oslo"))]).conclusion
    assert "mostly because the end is inclusive;" in conclusion


def test_a_span_that_may_be_right_is_not_called_wrong():
    spans = [(7, 10, "had"), (26, 29, "Ann"), (34, 37, "Bob"), (41, 45, "Rome")]
    conclusion = audit(record("It had had no effect. Ann met Bob in Rome.", *spans)).conclusion
    assert conclusion.startswith("3 of 4 spans are wrong")


def test_candidates_are_shown_in_the_expected_unit():
    report = audit(record("😀😀 We went to Oslo, Oslo", (7, 11, "Oslo")), unit="utf16")
    assert re.findall(r"perhaps +(\S+)", str(report)) == ["16..20", "22..26"]
    candidates = report.to_json()["spans"][0]["candidates"]
    assert [(c["start"], c["offsets"]) for c in candidates] == [(14, [[16, 20]]), (20, [[22, 26]])]


def test_the_json_report_keeps_every_key_of_version_1():
    report = audit([EMOJI, record("To Oslo", (9, 13, "Oslo")), 7]).to_json()
    keys = [
        (report, "version passed counts files problems spans"),
        (report["files"][0], "file conclusion formats units counts fields notes"),
        (report["problems"][0], "file where message"),
        (report["spans"][0], "file where id status start end explanations causes candidates"),
        (report["spans"][0], "stored quote note shift misquoted"),
        (report["spans"][1]["candidates"][0], "start end explanations offsets"),
    ]
    assert report["version"] == 1
    assert [name for entry, names in keys for name in names.split() if name not in entry] == []


def test_several_files_open_with_the_overall_result():
    right = audit_bytes({"a.ann": b"T1\tX 3 7\tOslo", "a.txt": b"To Oslo"})
    wrong = audit_bytes({"<b>.ann": b"T1\tX 3 6\tOslo", "<b>.txt": b"To Oslo"})
    lead = "1 of 2 files needs attention. 1 of 2 spans is wrong because the end is inclusive"
    page = as_html([right, wrong])
    assert [text[: len(lead)] for text in re.findall("<h1.*?>(.*?)</h1>", page)] == [lead]
    assert "<b>" not in page
    assert as_text([right, wrong]).startswith(lead)
    assert as_text([right, right]).startswith("All 2 files pass.")


def test_lessons_are_links_only_where_a_book_is_at_hand():
    report = audit(EMOJI)
    assert "<a " not in report.to_html()
    assert '<a href="../notebooks/01-utf16-offsets.html">' in report.to_html(book="../")
    assert 'href="&quot;x/notebooks' in report.to_html(book='"x', whole=False)


def test_a_cause_that_counts_can_be_assumed():
    for cause in CAUSES.values():
        if cause.rules:
            assert audit(EMOJI, assume=cause.name).spans[0].start == 3
