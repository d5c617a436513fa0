"""A span moves only on evidence, and a cause is named only if it predicts."""

import json
import random
import re

import pytest

from spanlib.audit import audit
from tests.audit.faults import make_file
from tests.audit.test_alignment import TRIP, labelled
from tests.audit.test_diagnosis import record, verdicts
from tests.support import cases

CLAIMS = {case["id"]: case for case in cases("audit-claims")["cases"]}
LONG = "The patient denies any chest pain at rest or on exertion, and has not fainted since May"


def report_on(name):
    (content,) = CLAIMS[name]["files"].values()
    return audit([json.loads(line) for line in content.splitlines()])


def test_a_span_that_stays_offers_its_copy():
    report = report_on("deleted-mention-with-a-second-copy")
    suggestion = report.to_json()["spans"][-1]["suggestion"]
    assert (suggestion["start"], suggestion["end"], suggestion["offsets"]) == (15, 25, [[15, 25]])
    assert re.search(r"perhaps 15\.\.25 +His father had \[chest pain\]", str(report))
    assert "The start is 4 too far" in str(report)
    assert report.to_json()["spans"][0]["suggestion"] is None


def test_one_of_several_copies_is_not_the_suggestion():
    (found,) = audit(record("We went to Oslo, Oslo", (4, 8, "Oslo"))).spans
    assert (len(found.candidates), found.suggestion) == (2, None)


@pytest.mark.parametrize("shift", [2, 3, 4, 7, 8, 30])
def test_a_shared_shift_is_repaired_and_no_cause_is_made_up(shift):
    report = audit(record(TRIP, *labelled(TRIP, "met Rome flew train", shift)))
    assert [found.causes for found in report.spans] == [["shifted"]] * 4
    assert report.counts["repairable"] == 4
    assert f"{shift} too far" in report.conclusion
    assert "the cause is not known" in report.conclusion


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("\tlet total = price * count;", lambda before: before.expandtabs(4)),
        ("\tlet total = price * count;", lambda before: before.expandtabs(3)),
        ("東京 has a price and a count", lambda before: before.replace("東京", "wide")),
        ('A "fair" price and a count', lambda before: json.dumps(before)[1:-1]),
    ],
    ids=["tab of 4", "tab of 3", "wide characters", "JSON escapes"],
)
@pytest.mark.parametrize("texts", [1, 5])
def test_no_stack_of_causes_is_made_up_for_a_small_shift(text, counted, texts):
    spans = [(len(counted(text[:i])), j - i, word) for i, j, word in labelled(text, "price count")]
    spans = [(start, start + size, word) for start, size, word in spans]
    report = audit(record(text + " " * n, *spans) for n in range(texts))
    assert [found.causes for found in report.spans] == [["shifted"]] * 2 * texts
    assert "the cause is not known" in report.conclusion


def test_a_copy_that_would_mix_two_conventions_is_announced():
    passage = {"text": "To Oslo by air", "entities": [{"start": 3, "end": 6}]}
    row = {"passage": passage, "qas": [{"answers": [{"start": 3, "end": 6, "text": "Oslo"}]}]}
    assert "mixes two conventions" in str(audit(row))
    assert "mixes two conventions" not in str(audit(row, assume="inclusive-end"))


def test_the_words_of_one_phrase_do_not_vouch_for_each_other():
    text = "His father had chest pain."
    assert not audit(record(text, *labelled(text, "chest pain", 4))).counts["repairable"]


def test_two_spans_on_one_word_do_not_vouch_for_each_other():
    text = "The APC gene was read, and no APC variant was found."
    assert not audit(record(text, *labelled(text, "APC APC", 70))).counts["repairable"]
    assert audit(record(text, *labelled(text, "APC variant found", 70))).counts["repairable"] == 3


def test_the_spans_of_a_deleted_step_do_not_move_to_its_twin():
    step, wash = "Spin the plate and discard the liquid. ", "Add buffer to each well and mix. "
    deleted = f"{step}Vortex gently. "
    counted = f"Start here. {wash}{deleted}{wash}Wait an hour. {step}{wash}"
    spans = labelled(counted, "Start here buffer Spin plate liquid Vortex gently")
    report = audit(record(counted.replace(deleted, ""), *spans))
    assert [found.status for found in report.spans] == ["ok"] * 3 + ["unresolved"] * 5


def test_spans_follow_an_insertion_into_a_form_that_repeats_itself():
    visits = zip(["Ann", "Bob", "Ann", "Eve"], ["Oslo", "Rome", "Lima", "Oslo"], strict=True)
    lines = [f"The patient that we saw today was {name}, from {city}. " for name, city in visits]
    spans = labelled("".join(lines), "Ann Oslo Bob Rome Ann Lima Eve Oslo")
    report = audit(record("".join([*lines[:2], "Then we had lunch. ", *lines[2:]]), *spans))
    assert [found.status for found in report.spans] == ["ok"] * 4 + ["repairable"] * 4


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("😀😀 We met. The end", "unresolved"),  # "The start. " may have stood before it
        ("😀😀 We met, The end", "repairable"),
        ("😀😀 We met, The end of The Times", "unresolved"),
    ],
)
def test_in_an_edited_file_a_cause_moves_no_lone_span_that_may_be_another_mention(text, status):
    counted = [record(f"😀😀 To Oslo {n}", (8, 12, "Oslo")) for n in range(30)]
    edited = [record(f"To Rome {n}", (20 + 7 * n, 24 + 7 * n, "Rome")) for n in range(6)]
    assert verdicts([*counted, *edited, record(text, (13, 16, "The"))])[-1][0] == status


def test_two_chance_fits_do_not_make_a_convention_for_an_edited_file():
    edited = [record(f"To Rome {n}", (20 + 7 * n, 24 + 7 * n, "Rome")) for n in range(30)]
    chance = [record(f"Wright's friend {name}", (21, 25, name)) for name in ("Anna", "Carl")]
    assert not audit([*edited, *chance]).counts["repairable"]


def test_a_long_quote_moves_to_its_only_copy():
    span = (90, 90 + len(LONG), LONG)
    assert verdicts(record(f"Seen today. {LONG}.", span)) == [("repairable", 12, 12 + len(LONG))]
    assert not audit(record(f"{LONG}. {LONG}.", span)).counts["repairable"]


def test_a_long_name_may_have_another_mention():
    name = "deficiency of the second component of complement"
    assert not audit(record(f"We studied {name}.", (90, 90 + len(name), name))).counts["repairable"]


def test_a_cause_gains_nothing_from_the_texts_that_a_better_one_explains():
    counted = [record(f"{'😀' * n} To Oslo {n}", (2 * n + 4, 2 * n + 8, "Oslo")) for n in (1, 2, 3)]
    alike = [record(f"😀 To Oslo {n}0", (6, 10, "Oslo")) for n in range(4)]
    edited = [record(f"To Rome {n}", (20 + 7 * n, 24 + 7 * n, "Rome")) for n in range(30)]
    lone = record("His father had gout.", (16, 20, "gout"))
    assert verdicts([*counted, *alike, *edited, lone])[-1][0] == "unresolved"


def test_boilerplate_does_not_move_the_labels_of_another_note():
    start = "Seen in clinic today with mother. "
    other = f"Asthma, fever and a cough at night. {start}Takes insulin and aspirin."
    note = f"{start}Has gout. No fever, and no cough."
    spans = labelled(other, "Asthma fever cough Seen clinic mother insulin")
    assert not audit(record(note, *spans)).counts["repairable"]


def test_nothing_moves_where_the_labels_belong_to_other_texts():
    spans = [(90, 90 + len(LONG), LONG), (5, 10, "fever"), (20, 25, "cough")]
    assert not audit(record(f"Seen today. {LONG}.", *spans)).counts["repairable"]


@pytest.mark.parametrize("right", ["Rye", "Rye oats wheat barley field"])
def test_a_right_span_disproves_a_cause_however_many_fit_it(right):
    text = "Rye gave 41% and oats gave 37%, while wheat gave 52% and barley gave 18% of the field."
    short = [(start, end - 1, quote) for start, end, quote in labelled(text, "41% 37% 52% 18%")]
    found = audit(record(text, *short, *labelled(text, right))).spans[:4]
    assert [each.causes for each in found] == [["nearby"]] * 4
    assert found[0].note == "The end is 1 too early, and the cause is not known."


@pytest.mark.parametrize(
    ("text", "spans", "status"),
    [
        ("One thing. Another.", [[0, 11]], "unverified"),
        ("Title \nBody", [[0, 6]], "unverified"),
        ("to Oslo now", [[0, 2], [2, 7], [7, 11]], "unverified"),
        ("to Oslo now", [[3, 8]], "suspect"),
        ("One thing. Another.", [[10, 19]], "suspect"),
    ],
)
def test_white_space_at_an_edge_is_no_flaw_in_a_segment(text, spans, status):
    assert {found.status for found in audit({"text": text, "spans": spans}).spans} == {status}


def test_tied_causes_are_each_advised_and_none_leads_the_report():
    rows = [{"text": f"😀 To Oslo {n}", "label": [[6, 10, "X"]]} for n in range(5)]
    report = audit(rows)
    advised = re.findall(r"--assume\s+([\w+-]+)", str(report))
    assert advised == ["utf16", "base-1", "bom-counted", "trimmed"]
    assert "because" not in report.conclusion


def test_no_cause_is_advised_that_fits_only_a_few_edges():
    rng, (records, _) = random.Random(0), make_file(0, [], texts=30, quotes=False)
    for span in (span for each in records for span in each["spans"]):
        shift = rng.randint(0, 9)
        span.update(start=span["start"] + shift, end=span["end"] + shift)
    report = audit(records)
    assert report.counts["suspect"]
    assert "--assume" not in str(report)


@pytest.mark.parametrize(
    "counted", ["Tea\n\nAnn met Bob\n\nand Ann left", "TeaAnn met Boband Ann left"]
)
def test_markup_is_named_for_a_reader_s_text_and_for_the_text_nodes(counted):
    text = "<h1>Tea</h1><p>Ann met <b>Bob</b></p><p>and Ann left</p>"
    found = audit(record(text, *labelled(counted, "met Ann left"))).spans
    assert [(f.start, f.causes) for f in found] == [
        (start, ["markup"]) for start, _, _ in labelled(text, "met Ann left")
    ]


@pytest.mark.parametrize(
    "text",
    ["*a " * 20_000, "".join(f"<p><font size={n}>x" for n in range(3000)), "[a](" * 20_000],
    ids=["emphasis", "fonts", "links"],
)
def test_markup_that_is_hard_to_parse_does_not_stop_an_audit(text):
    (found,) = audit(record(f"{text} Oslo", (len(text) + 1, len(text) + 4, "Oslo"))).spans
    assert found.causes == ["inclusive-end"]


def test_a_padded_span_does_not_put_the_segments_of_its_file_in_doubt():
    rows = [{"text": f"to Oslo {n}", "spans": [[3, 8]]} for n in range(5)]
    report = audit([*rows, {"text": "Title \nBody", "spans": [[0, 6]]}])
    assert [found.status for found in report.spans] == ["suspect"] * 5 + ["unverified"]
    assert "quote" not in report.conclusion


def test_a_span_with_no_start_is_counted_and_is_not_called_wrong():
    # Protocol buffers leave out a start of 0.
    spans = [{"endIndex": 2}, {"startIndex": 3, "endIndex": 7}]
    report = audit([{"text": "To Oslo", "spans": spans[:1]}, {"text": "To Rome", "spans": spans}])
    assert report.conclusion == "2 of 3 spans have no readable position."
    assert not report.passed
    assert str(report).count("start=startIndex") == 1


def test_a_span_on_a_line_break_does_not_hide_the_field_of_the_quotes():
    parts = [(0, 3, "BUY"), (3, 4, "\n"), (4, 7, "NOW")]
    labels = [{"start": start, "end": end, "text_fragment": quote} for start, end, quote in parts]
    assert audit({"text": "BUY\nNOW", "labels": labels}).counts["ok"] == 3
