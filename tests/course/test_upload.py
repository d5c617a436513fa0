"""The upload box without a browser, and the sample file that workshops put into it."""

import base64
import html
import io
import json
import re
import zipfile

import pytest

from spanlib.audit import audit_bytes
from spanlib.course.pictures.audit_box import result_html
from spanlib.course.upload import UploadBox
from tests.refresh import WIDGET
from tests.support import ROOT

SAMPLE = ROOT / "book" / "instructors" / "samples" / "travel-posts.json"
BRAT = {"trip.txt": b"Day one\r\nTo Oslo\r\n", "trip.ann": b"T1\tCity 11 15\tOslo\n"}
NO_QUOTES = "".join(
    json.dumps({"text": f"🚲 to {city} now", "label": [[6, 6 + len(city), "PLACE"]]}) + "\n"
    for city in ("Oslo", "Lima", "Ghent")
).encode()


def downloads(page):
    links = re.findall(r'<a download="([^"]*)"[^>]* href="data:[^,]*,([^"]*)"', page)
    return {html.unescape(name): base64.b64decode(content) for name, content in links}


def test_the_sample_has_two_causes_and_one_span_beyond_repair():
    report = audit_bytes({SAMPLE.name: SAMPLE.read_bytes()})
    assert {k: n for k, n in report.counts.items() if n} == {
        "ok": 11,
        "repairable": 11,
        "unresolved": 1,
    }
    causes = [tuple(span.causes) for span in report.spans if span.status == "repairable"]
    assert causes == [("utf16",)] * 7 + [("inclusive-end",)] * 4
    assert [span.quote for span in report.spans if span.status == "unresolved"] == ["Helsinki"]
    # The nearest copy would put the fruit on the town.
    assert [span.start for span in report.spans if span.quote == "Orange"] == [7, 17]


def test_the_repaired_copy_has_a_new_name_and_nothing_left_to_repair():
    files = downloads(result_html({SAMPLE.name: SAMPLE.read_bytes()}))
    assert list(files) == ["travel-posts-repaired.json", "audit.html"]
    again = audit_bytes({"copy.json": files["travel-posts-repaired.json"]})
    assert (again.counts["ok"], again.counts["unresolved"]) == (22, 1)
    assert b"Helsinki" in files["audit.html"]


def test_a_brat_pair_comes_back_whole():
    with zipfile.ZipFile(io.BytesIO(downloads(result_html(BRAT))["repaired.zip"])) as archive:
        assert archive.read("repaired/trip.ann") == b"T1\tCity 12 16\tOslo\n"
        assert archive.read("repaired/trip.txt") == BRAT["trip.txt"]


def test_spans_without_quotes_move_only_once_the_cause_is_confirmed():
    assert list(downloads(result_html({"a.jsonl": NO_QUOTES}))) == ["audit.html"]
    copy = downloads(result_html({"a.jsonl": NO_QUOTES}, assume=" utf16 "))["a-repaired.jsonl"]
    assert json.loads(copy.splitlines()[0])["label"] == [[5, 9, "PLACE"]]


@pytest.mark.parametrize(
    ("files", "assume", "words"),
    [
        ({"photo.png": b"\x89PNG\r\n\x1a\n\x00\xff"}, "", "Could not audit photo.png"),
        ({"table.csv": b"city,year\nOslo,1048\n"}, "", "Label Studio"),
        ({"a.json": b"{}", "b.json": b"{}"}, "", "2 files"),
        ({"trip.ann": BRAT["trip.ann"]}, "", "trip.txt, is missing"),
        ({"empty.jsonl": b""}, "", "No spans"),
        ({"a.jsonl": NO_QUOTES}, "utf17", "utf17"),
    ],
)
def test_bad_input_gets_a_message_and_no_repaired_copy(files, assume, words):
    page = result_html(files, assume=assume)
    assert words in page
    assert set(downloads(page)) <= {"audit.html"}


def test_names_and_texts_stay_text():
    name = '"><b>x.json'
    record = {"text": "<b>Oslo</b>", "spans": [{"start": 3, "end": 6, "text": "Oslo"}]}
    page = result_html({name: json.dumps(record).encode()})
    assert '"><b>x-repaired.json' in downloads(page)
    assert "<b>" not in page + result_html({name: b"<b>"})


def test_without_a_kernel_it_says_where_to_go():
    bundle = UploadBox()._repr_mimebundle_()
    assert WIDGET in bundle
    assert bundle["text/plain"] == "An upload box that audits your own file."
    assert "JupyterLite" in bundle["text/html"]
    assert "spanlib audit" in bundle["text/html"]


def test_the_box_says_how_to_save_a_spreadsheet():
    said = result_html({"spans.xlsx": b"PK\x03\x04 xl/workbook.xml"})
    assert "Save the sheet as CSV" in said
    assert "audit(records)" not in said
