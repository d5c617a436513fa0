import json
import re
from collections import namedtuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanlib import SpanError
from spanlib.audit import audit, audit_bytes
from spanlib.audit.reading import files
from tests.support import real_file

TEXT = "😀😀 To Oslo\r\nby air"


def shapes(start, end):
    """One span, Oslo, in each shape of each JSON format."""
    span = {"start": start, "end": end, "text": "Oslo"}
    bare = {"start": start, "end": end, "label": "LOC"}
    entity = {"id": 0, "start_offset": start, "end_offset": end, "label": "LOC"}
    answer = {"text": "Oslo", "answer_start": start}
    region = {"id": "r", "to_name": "text", "type": "labels", "value": span}
    comment = region | {"type": "textarea", "value": span | {"text": ["a comment"]}}
    others = [{"type": "relation"}, {"type": "choices", "value": {"choices": ["Yes"]}}]
    paragraph = {"context": TEXT, "qas": [{"answers": [], "plausible_answers": [answer]}]}
    extraction = {"extraction_text": "Oslo", "char_interval": {"start_pos": start, "end_pos": end}}
    detected = {"text": "Oslo", "char_spans": [[start, end]], "token_spans": [[2, 2]]}
    return {
        "record": {"source": TEXT, "unit": "codepoint", "spans": [span]},
        "squad": {"version": "v2.0", "data": [{"paragraphs": [paragraph]}]},
        "squad rows": {"context": TEXT, "answers": {"text": ["Oslo"], "answer_start": [start]}},
        "doccano": {"text": TEXT, "label": [[start, end, "LOC"]], "Comments": []},
        "doccano data": {"data": TEXT, "label": [[start, end, "LOC"]]},
        "doccano labels": {"text": TEXT, "labels": [[start, end, "LOC"]]},
        "doccano entities": {"text": TEXT, "entities": [entity], "relations": []},
        "doccano annotations": {"text": TEXT, "annotations": [entity, {"label": 3}]},
        "prodigy": {
            "text": TEXT,
            "source": "x",
            "spans": [span],
            "relations": [{"head_span": bare}],
        },
        "spacy": {"text": TEXT, "ents": [bare], "spans": {}},
        "spacy groups": {"text": TEXT, "spans": {"sc": [bare]}},
        "spacy training": {
            "id": 0,
            "paragraphs": [{"raw": TEXT, "sentences": [], "entities": [[start, end, "LOC"]]}],
        },
        "spacy pair": [TEXT, {"entities": [[start, end, "LOC"]]}],
        "label studio": {
            "data": {"text": TEXT},
            "annotations": [{"result": [region, comment, *others]}],
            "predictions": [7],
        },
        "label studio predictions": {
            "data": {"title": "A trip", "body": TEXT},
            "predictions": [{"result": [region]}],
        },
        "json-min": {"id": 1, "body": TEXT, "ner": [span | {"labels": ["LOC"]}]},
        "langextract": {"text": TEXT, "extractions": [extraction]},
        "mrqa": {"context": TEXT, "qas": [{"answers": ["Oslo"], "detected_answers": [detected]}]},
        "record passage": {"passage": {"text": TEXT, "entities": []}, "qas": [{"answers": [span]}]},
        "row": {"text": TEXT, "start": start, "end": end, "quote": "Oslo", "label": "LOC"},
    }


WRONG, RIGHT = shapes(8, 12), shapes(6, 10)
LAYOUTS = {
    "lines": lambda r: f"{json.dumps(r)}\n{json.dumps(r)}".encode(),
    "bom, crlf, blank lines": lambda r: (f"\r\n{json.dumps(r)}\r\n \r\n" * 2).encode("utf-8-sig"),
    "utf-16": lambda r: (f"{json.dumps(r, ensure_ascii=False)}\n" * 2).encode("utf-16"),
    "utf-16-be": lambda r: (f"{json.dumps(r)}\r" * 2).encode("utf-16-be"),
    "utf-16-be, marked": lambda r: f"\ufeff{json.dumps([r, r])}".encode("utf-16-be"),
    "array": lambda r: json.dumps([r, r], separators=(",", ":")).encode(),
    "indented": lambda r: json.dumps([r, r], indent="\t", ensure_ascii=False).encode("utf-8-sig"),
    "one after another": lambda r: (json.dumps(r, indent=1) * 2).encode(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shape", WRONG)
def test_a_repair_changes_the_offsets_and_no_other_byte(shape, layout):
    report = audit_bytes({"A.JSONL": LAYOUTS[layout](WRONG[shape])}, assume="utf16")
    assert [(f.status, f.start, f.end) for f in report.spans] == [("repairable", 6, 10)] * 2
    assert report.repaired() == {"A.JSONL": LAYOUTS[layout](RIGHT[shape])}
    assert audit_bytes(report.repaired()).passed


@pytest.mark.parametrize("kind", [int, str, float])
@pytest.mark.parametrize("shape", WRONG)
def test_offsets_keep_their_type(shape, kind):
    wrong, right = shapes(kind(8), kind(12))[shape], shapes(kind(6), kind(10))[shape]
    assert repr(audit(wrong, assume="utf16").repaired()) == repr(right)
    repaired = audit_bytes({"a": json.dumps(wrong).encode()}, assume="utf16").repaired()
    assert repaired == {"a": json.dumps(right).encode()}


def test_numpy_values_and_generators():
    numpy = pytest.importorskip("numpy")
    answers = {"text": numpy.array(["Oslo"]), "answer_start": numpy.array([8], dtype="int32")}
    rows = [
        {"context": TEXT, "answers": answers, "id": numpy.int64(1)},
        shapes(numpy.int64(8), numpy.float32(12))["row"],
        {"text": TEXT, "spans": float("nan")},
        namedtuple("Row", "text start end")(TEXT, float("nan"), float("nan")),
    ]
    report = audit(row for row in rows)
    assert [s["start"] for s in json.loads(json.dumps(report.to_json()))["spans"]] == [6, 6]
    assert audit(report.repaired()).passed
    assert answers["answer_start"][0] == 8


@pytest.mark.parametrize(
    ("version", "taken"),
    [(1, True), (1.0, True), ("1", True), (None, True), (True, False), ("1.0", False), (2, False)],
)
def test_a_record_is_validated_as_the_library_validates_it(version, taken):
    report = audit(RIGHT["record"] | {"version": version})
    assert report.passed == taken
    assert taken or "version" in report.problems[0].message


def test_odd_json_survives_a_repair():
    line = (
        '{"n": 1e400, "x": 0.10, "text": "Oslo\u2028", "spans": [{"end": 9, "start": 0, "end": %d, '
    )
    line += '"text": "\\u004fslo"}]}\n'
    assert audit_bytes({"a": (line % 3).encode()}).repaired() == {"a": (line % 4).encode()}


def test_label_studio_newlines_audio_and_addresses():
    def task(data, value, **more):
        return {"data": data, "annotations": [{"result": [{"value": value, **more}]}]}

    assert audit(task({"text": "a\nb"}, {"start": 0, "end": 3, "text": "a\\nb"})).passed
    assert not audit(task({"audio": "a.wav"}, {"start": 0.5, "end": 2}, original_length=9)).spans
    (problem,) = audit(task({"text": "s3://bucket/a.txt"}, {"start": 0, "end": 3})).problems
    assert "holds an address" in problem.message


def test_label_studio_regions_that_are_not_checked_are_named():
    region = {"start": "0", "end": "0", "startOffset": 3, "endOffset": 7}
    dialogue = task({"lines": [{"text": "To Oslo"}]}, region)
    report = audit([task({"text": "To Oslo"}, {"start": 3, "end": 7, "text": "Oslo"}), dialogue])
    assert report.counts["ok"] == 1
    assert "paragraphs are not checked" in str(report)


def task(data, *values, **more):
    results = [{"to_name": "text", "value": value} for value in values]
    return {"data": data, "annotations": [{"result": results, **more}]}


def test_label_studio_finds_the_field_that_each_tag_shows():
    data = {"text": "Oslo by air", "doc": {"body": "😀😀 To Rome"}}
    report = audit(task(data, {"start": 8, "end": 12, "text": "Rome"}), fields={"text": "doc.body"})
    assert [(f.start, f.end) for f in report.spans] == [(6, 10)]
    both = task(
        data, {"start": 0, "end": 4, "text": "Oslo"}, {"start": 6, "end": 10, "text": "Rome"}
    )
    both["annotations"][0]["result"][1]["to_name"] = "second"
    assert audit(both).counts["ok"] == 2


def test_a_label_studio_quote_with_line_breaks_is_repaired():
    wrong, right = ({"start": n, "end": n + 8, "text": "Oslo\\n\\nby"} for n in (8, 6))
    assert audit(task({"text": TEXT}, wrong)).repaired() == task({"text": TEXT}, right)


def test_cancelled_and_rejected_work_is_audited_and_the_report_says_so():
    span = {"start": 8, "end": 12, "text": "Oslo"}
    cancelled = audit(task({"text": TEXT}, span, was_cancelled=True))
    rejected = audit({"text": TEXT, "spans": [span], "answer": "reject"})
    assert cancelled.counts["repairable"] == rejected.counts["repairable"] == 1
    assert "Cancelled annotations are audited" in str(cancelled)
    assert "Rejected and ignored tasks are audited" in str(rejected)


def prodigy(shift, text="😀😀 To  Oslo now"):
    words = [
        ("😀😀", 0),
        ("To", 3 + shift),
        (" ", 6 + shift),
        ("Oslo", 7 + shift),
        ("now", 12 + shift),
    ]
    tokens = [{"text": word, "start": at, "end": at + len(word)} for word, at in words]
    tokens[0]["end"] += shift
    span = {"start": 7 + shift, "end": 11 + shift, "token_start": 3, "token_end": 3}
    return {"text": text, "tokens": tokens, "spans": [span]}


def test_prodigy_tokens_supply_the_quote_and_move_with_it():
    report = audit(prodigy(2))
    assert (report.spans[0].quote, report.summary.notes) == ("Oslo", {})
    assert report.repaired() == prodigy(0)
    assert audit(prodigy(0), unit="utf16").repaired() == prodigy(2)


def test_a_span_that_names_other_tokens_takes_no_quote_from_those_at_its_offsets():
    record = prodigy(0)
    record["spans"][0] |= {"token_start": 1, "token_end": 1}
    assert audit(record).spans[0].quote is None


def test_tokens_that_do_not_spell_the_text_move_only_with_a_span():
    record = prodigy(2, "😀😀 At  Oslo now")
    record["spans"][0]["text"] = "Oslo"
    report = audit(record)
    assert [token["start"] for token in report.repaired()["tokens"]] == [0, 5, 8, 7, 14]
    assert "moves only the edges" in str(report)


def test_a_rasa_synonym_is_not_a_quote():
    entities = [{"start": 5, "end": 9, "value": "Oslo"}, {"start": 13, "end": 17, "value": "Rome"}]
    entities += [{"start": 19, "end": 27, "value": "north"}]
    example = {"text": "From Oslo to Rome, northern route", "intent": "go", "entities": entities}
    assert [found.status for found in audit([example] * 2).spans] == ["ok", "ok", "unverified"] * 2


def test_spacy_documents_without_entities_and_tags_are_not_faults():
    bare = {"text": "To Oslo", "tokens": [{"id": 0, "start": 0, "end": 2}]}
    assert audit([bare, bare | {"sents": [{"start": 0, "end": 7}]}, RIGHT["spacy"]]).passed
    report = audit(("To New York", {"entities": ["O", "B-GPE", "L-GPE", None]}))
    assert not report.spans
    assert "tags for tokens" in str(report)


@pytest.mark.parametrize(
    ("stored", "options", "after", "unit"),
    [
        ((8, 12), {}, (8, 12), None),
        ((8, 12), {"unit": "codepoint"}, (6, 10), "codepoint"),
        ((8, 11), {}, (8, 12), None),
        ((3, 7), {}, (3, 7), None),
        ((6, 9), {}, (6, 10), "codepoint"),
        ((6, 10), {}, (6, 10), None),
        ((6, 10), {"unit": "utf16"}, (8, 12), None),
    ],
)
def test_a_record_with_no_unit_stays_utf16_or_says_what_it_became(stored, options, after, unit):
    def record(start, end):
        return {"source": TEXT, "spans": [{"start": start, "end": end, "text": "Oslo"}]}

    expected = ({"unit": unit} if unit else {}) | record(*after)
    assert audit(record(*stored), **options).repaired() == expected
    repaired = audit_bytes(
        {"a": json.dumps(record(*stored), indent=1).encode()}, **options
    ).repaired()
    assert repaired == {"a": json.dumps(expected, indent=1).encode()}


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("3 6\tNew York", "3 11\tNew York"),
        ("4 12\tNew York\tchecked", "3 11\tNew York\tchecked"),
        ("4 12\tNew York ", "3 11\tNew York "),
        ("17 20\tair  ", "16 19\tair  "),
        ("16 18\tair ", "16 19\tair "),
        ("3 11\tNew York (sic)", "3 11\tNew York (sic)"),
        ("0 2;7 11\tToYork", "0 2;7 11\tToYork"),
    ],
)
def test_brat_ignores_what_follows_a_quote(line, right):
    report = audit_bytes({"a.txt": b"To New York, by air", "a.ann": f"T1\tLOC {line}".encode()})
    assert report.repaired()["a.ann"] == f"T1\tLOC {right}".encode()
    assert audit_bytes(report.repaired()).passed


def test_brat_fragments_other_lines_and_line_ends():
    text = "\ufeffNorth and\r\nSouth 😀 America\u2028x"
    lines = (
        "\ufeffT1\tLOC %s\tNorth America\r\nR1\tIn Arg1:T1 Arg2:T2\t\r\n\r\nT2\tLOC %s\ta\u2028x"
    )
    wrong, right = lines % ("1 6;19 26", "25 28"), lines % ("1 6;20 27", "26 29")
    report = audit_bytes({"a.TXT": text.encode(), "a.ANN": wrong.encode()})
    assert report.to_json()["spans"][0]["fragments"] == [[1, 6], [20, 27]]
    assert report.repaired() == {"a.TXT": text.encode(), "a.ANN": right.encode()}


def test_brat_problems_do_not_stop_the_rest():
    annotations = b"T1\tLOC x 4\tOslo\nT2\tLOC 0 4\tOslo\n"
    report = audit_bytes({"a.txt": "Oslo".encode("utf-16"), "a.ann": annotations, "b.ann": b""})
    assert [problem.where for problem in report.problems] == ["a.ann, line 1", "b.ann"]
    assert report.counts["ok"] == 1


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "broken",
    [
        b'{"text": "cut',
        b"[" * 9999,
        b"7",
        b'{"text": 1, "spans": []}',
        b"9" * 9999,
    ],
    ids=["cut", "deep", "number", "no text", "long number"],
)
def test_a_broken_line_is_numbered_kept_and_passed_over(broken, place):
    def content(record):
        lines = [json.dumps(record).encode()] * 2
        return b"\n".join([*lines[:place], broken, *lines[place:]])

    report = audit_bytes({"a.jsonl": content(WRONG["record"])})
    assert [problem.where for problem in report.problems] == [f"line {place + 1}"]
    assert report.repaired() == {"a.jsonl": content(RIGHT["record"])}


@pytest.mark.parametrize("value", [1.5, True, None, "x", [1], float("inf"), 1e300])
def test_an_unreadable_offset_is_one_unresolved_span(value):
    report = audit([shapes(value, 10)["record"], RIGHT["record"]])
    assert [found.status for found in report.spans] == ["unresolved", "ok"]
    assert "not a whole number" in report.spans[0].note


@pytest.mark.parametrize(
    "content", [b"a,b\n1,2\n", b'{"a": 1}', b"\x89PNG\xff", b'{"text": "a", "places": [[0, 1]]}']
)
def test_an_unknown_format_lists_the_known_ones(content):
    with pytest.raises(SpanError, match=r"(?s)SQuAD.*doccano.*Prodigy.*Label Studio.*brat"):
        audit_bytes({"a": content})


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"data": []}', b'{"text": "a"}', b'{"text": "a", "label": ["x"]}']
)
def test_no_spans_is_not_clean(content):
    report = audit_bytes({"a": content})
    assert not report.passed
    assert report.conclusion.startswith("No spans")


def test_limits(monkeypatch):
    with pytest.raises(SpanError, match="limit of 100 levels"):
        audit_bytes({"a": b"[" * 100_000})
    assert audit_bytes({"a": json.dumps(RIGHT["record"] | {"x": "[" * 999}).encode()}).passed
    monkeypatch.setattr(files, "MAX_BYTES", 150)
    assert audit_bytes({"a": LAYOUTS["lines"](RIGHT["record"])}).passed
    for layout in ("array", "indented"):
        with pytest.raises(SpanError, match="over the limit"):
            audit_bytes({"a": LAYOUTS[layout](RIGHT["record"])})


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", " ", "Oslo", "7"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["start", "end", "text", "value", "id"]), inner, max_size=3
        )
    ),
    max_leaves=4,
)


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("shape", WRONG)
@given(data=st.data(), junk=JUNK)
def test_any_value_anywhere_gives_a_report_or_a_clear_error(shape, data, junk):
    record = json.loads(json.dumps(WRONG[shape]))
    parent, key = data.draw(st.sampled_from(list(places(record))))
    parent[key] = junk
    try:
        report = audit_bytes({"a": json.dumps(record).encode()}, assume="utf16")
    except SpanError as error:
        assert "known format" in str(error)
    else:
        assert report.conclusion in str(report)
        assert len(json.loads(json.dumps(report.to_json()))["spans"]) == sum(report.counts.values())
        assert not audit_bytes(report.repaired()).counts["repairable"]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("brat/wlp_protocol_551.ann", {"ok": 125}),
        ("brat/wlp_protocol_235.ann", {"ok": 270, "repairable": 2}),
        ("brat/brat_tutorial_000-introduction.txt", {"ok": 7}),
        ("brat", {"ok": 402, "repairable": 2}),
        ("labelstudio/frontend_named_entity_tasks.json", {"ok": 1}),
        ("doccano/entities_doccano_example.jsonl", {"unverified": 4}),
        ("doccano/entities_medkit_crlf.jsonl", {"unverified": 1, "suspect": 1}),
        ("doccano/legacy_annotations.jsonl", {"unverified": 16}),
        ("doccano/legacy_labels.jsonl", {"unverified": 11}),
        ("prodigy/emerson.jsonl", {"ok": 30}),
        ("squad/xquad_hi_excerpt.json", {"ok": 105}),
        ("squad/covidqa_200423_excerpt.json", {"ok": 73, "repairable": 17}),
    ],
)
def test_real_files(run, tmp_path, name, counts):
    status, out, _ = run(real_file(name), "--json", "--repair", tmp_path / "out")
    report = json.loads(out)
    assert {status: n for status, n in report["counts"].items() if n} == counts
    assert status == bool({"repairable", "suspect"} & set(counts))
    for span in report["spans"]:
        assert span["status"] != "repairable" or span["causes"] == ["edge-whitespace"]
    again = json.loads(run(tmp_path / "out", "--json")[1])["counts"]
    assert again["ok"] == counts.get("ok", 0) + counts.get("repairable", 0)


def test_the_real_crlf_file_is_repaired_once_confirmed():
    content = real_file("doccano/entities_medkit_crlf.jsonl").read_bytes()
    (repaired,) = audit_bytes({"a": content}, assume="crlf-as-one").repaired().values()
    assert re.findall(rb"_offset\": (\d+)", repaired) == [b"0", b"6", b"23", b"27"]
