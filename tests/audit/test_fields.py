"""The general reader: usual names, named fields, and what it says about the rest."""

import ast
import json
import re
import shlex

import pytest

from spanlib import SpanError
from spanlib.audit import UnknownFields, audit, audit_bytes
from tests.support import real_file

TEXT = "😀😀 To Oslo by air"


def usual(start, end):
    """Oslo, under names that need no flag."""
    span = {"start": start, "end": end, "text": "Oslo"}
    spellings = {
        "start_char": {"start_char": start, "end_char": end, "mention": "Oslo"},
        "camel case": {"startIndex": start, "endIndex": end, "coveredText": "Oslo"},
        "capitals": {"BEGIN": start, "END": end, "WORD": "Oslo"},
        "length": {"offset": start, "length": end - start, "value": "Oslo", "entity": "LOC"},
        "no end": {"beginOffset": start, "quote": "Oslo"},
        "copies": span | {"start_offset": start, "end_offset": end, "len": end - start},
        "beside token numbers": span | {"start": 2, "end": 3, "char_start": start, "char_end": end},
    }
    return {name: {"text": TEXT, "entities": [each]} for name, each in spellings.items()} | {
        "one object": {"Sentence": TEXT, "Span": span},
        "object of lists": {"text": TEXT, "mentions": {key: [span[key]] for key in span}},
        "row of lists": {"text": TEXT, "start": [start], "end": [end], "word": ["Oslo"]},
        "row with an answer": {"context": TEXT, "answer": "Oslo", "answer_start": start},
        "row whose text is the quote": {"source": TEXT} | span,
        "row with prefixes": {"text": TEXT, "head": "Oslo", "head_start": start, "head_end": end},
        "other list": {"text": TEXT, "pii": [span]},
        "other text": {"title": "Oslo", "post": TEXT, "source": "web", "spans": [span]},
        "wrapped": {"set": {"examples": [{"text": TEXT, "spans": [span]}, {"text": "none"}]}},
        "JSON in a string": {"text": TEXT, "spans": json.dumps([span])},
        "Python in a string": {"text": TEXT, "spans": repr([{"é": "ü"} | span])},
    }


@pytest.mark.parametrize("shape", usual(0, 0))
def test_usual_names_need_no_flag(shape):
    wrong, right = usual(8, 12)[shape], usual(6, 10)[shape]
    assert audit(wrong).repaired() == right
    report = audit_bytes({"a": json.dumps(wrong).encode()})
    assert [(f.status, f.quote, f.start, f.end) for f in report.spans] == [
        ("repairable", "Oslo", 6, 10)
    ]
    assert report.repaired() == {"a": json.dumps(right).encode()}


def test_two_exports_that_were_joined_are_read_by_their_names():
    shapes = ["start_char", "one object", "row with an answer", "row with prefixes", "camel case"]
    wrong, right = ([usual(n, n + 4)[shape] for shape in shapes] for n in (8, 6))
    assert audit(wrong).repaired() == right


def test_a_length_is_repaired_too():
    record = {"text": "😀 To 😀😀 now", "entities": [{"offset": 6, "length": 4, "text": "😀😀"}]}
    assert audit(record).repaired()["entities"] == [{"offset": 5, "length": 2, "text": "😀😀"}]


def named(start, end):
    """Oslo, under names that only ``fields`` can explain."""
    span = {"a": start, "z": end, "says": "Oslo"}
    edges = {"start": "a", "end": "z", "quote": "says"}
    nested = {"docs": [{"b": TEXT, "marks": [{"at": [span]}]}]}
    return {
        "relative": (nested, {"records": "docs", "text": "b", "spans": "marks.at"} | edges),
        "from the top": (
            nested,
            {"text": "docs.b"} | {role: f"docs.marks.at.{key}" for role, key in edges.items()},
        ),
        "row": ({"b": TEXT} | span, edges),
        "dots in columns": (
            {"d.b": TEXT} | {f"m.{key}": span[key] for key in span},
            {"text": "d.b"} | {role: f"m.{key}" for role, key in edges.items()},
        ),
        "lists": (
            {"text": TEXT, "m": [["Oslo", start, end]]},
            {"spans": "m", "quote": "0", "start": "1", "end": "2"},
        ),
        "within the span": (
            {"text": TEXT, "spans": [{"from": {"i": start}, "to": {"i": end}, "word": "Oslo"}]},
            {"start": "from.i", "end": "to.i"},
        ),
        "quote around the offsets": (
            {"text": TEXT, "tags": [{"text": "Oslo", "indices": [start, end]}]},
            {"spans": "tags.indices", "quote": "text"},
        ),
        "length": (
            {"text": TEXT, "spans": [{"start": start, "n": end - start, "text": "Oslo"}]},
            {"length": "n"},
        ),
    }


@pytest.mark.parametrize("shape", named(0, 0))
def test_named_fields(shape):
    (wrong, fields), (right, _) = named(8, 12)[shape], named(6, 10)[shape]
    assert audit(wrong, fields=fields).repaired() == right
    repaired = audit_bytes({"a": json.dumps(wrong).encode()}, fields=fields).repaired()
    assert repaired == {"a": json.dumps(right).encode()}


@pytest.mark.parametrize("role", ["records", "text", "spans", "start", "end", "length", "quote"])
@pytest.mark.parametrize("shape", ["start_char", "row with an answer"])
def test_a_misspelt_name_is_refused(shape, role):
    with pytest.raises(SpanError, match="Its fields are"):
        audit(usual(6, 10)[shape], fields={role: "typo"})


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (["body"], "ROLE=NAME"),
        (["label=x"], "quote"),
        (["text=a", "text=b"], "twice"),
        (["text="], "Name a"),
        (["start=a", "end=a"], "one for each"),
    ],
)
def test_a_bad_field_flag_is_explained(run, typed, words):
    status, _, err = run("-", *(f"--field={each}" for each in typed))
    assert status == 2
    assert words in err


def test_a_plain_value_on_the_path_to_the_spans_is_a_problem():
    record, fields = named(6, 10)["quote around the offsets"]
    [problem] = audit([record, record | {"tags": "#VALUE!"}], fields=fields).problems
    assert str(problem) == "record 2: \"tags\" is '#VALUE!', not a list of spans."


def test_the_report_says_which_fields_it_read():
    report = audit(usual(6, 10)["length"])
    read = ["text=text", "spans=entities", "start=offset", "length=length", "quote=value"]
    assert ", ".join(read) in str(report)
    assert report.to_json()["files"][0]["fields"] == [read]


def test_the_quotes_of_the_whole_input_choose_the_text():
    span = {"start": 3, "end": 7, "text": "Oslo"}
    right = {"title": "A trip", "story": "To Oslo by air", "spans": [span]}
    cut = right | {"title": "Seeing Oslo", "story": "To Rome by air"}
    assert [found.status for found in audit([cut, right, right]).spans] == [
        "unresolved",
        "ok",
        "ok",
    ]
    # One record does not tip it either, against a field with a usual name.
    assert audit({"title": "Seeing Oslo", "text": "To Rome", "spans": [span]}).counts["unresolved"]


def test_a_few_lost_quotes_do_not_hand_the_text_to_a_usual_name():
    span = {"start": 3, "end": 7, "text": "Oslo"}
    posts = ["To Oslo", "To Rome", "To Oslo", "😀 To Oslo"]
    report = audit({"post": post, "source": "a long address", "spans": [span]} for post in posts)
    assert [found.document.text for found in report.spans] == posts


def test_rows_that_point_into_two_columns_are_refused():
    row = {"title": "Gout at sea", "abstract": "Of all ills, Gout is rare", "mention": "Gout"}
    with pytest.raises(UnknownFields, match='"abstract", but many quotes fit only "title"'):
        audit(row | {"start": start, "end": start + 4} for start in (0, 13, 13))


@pytest.mark.parametrize("key", ["text", "content", "story"])
@pytest.mark.parametrize("place", [0, 7])
def test_a_stale_span_that_fits_its_title_is_still_wrong(key, place):
    def record(title, text, start):
        return {"title": title, key: text, "spans": [{"start": start, "text": "Oslo"}]}

    records = [record("A trip", "To Oslo by air", 3)] * 7
    records.insert(place, record("Oslo again", "Late: Oslo by air", 0))
    statuses = [found.status == "ok" for found in audit(records).spans]
    assert statuses == [number != place for number in range(8)]


@pytest.mark.parametrize(("start", "end"), [(-5, -1), (7, 3), (0, 90)])
def test_wild_offsets_do_not_make_a_row_s_quote_its_text(start, end):
    row = {"source": "To Oslo by air", "text": "Oslo", "start": 3, "end": 7}
    found = audit([row | {"start": start, "end": end}, row, row]).spans[0]
    assert (found.document.text, found.quote) == ("To Oslo by air", "Oslo")


def test_lists_of_marked_characters_are_refused_and_not_called_wrong_spans():
    table = b'spans,text\n"[3, 4]",Go on\n"[3, 4, 5, 6]",To Oslo\n'
    with pytest.raises(SpanError, match="numbers each character"):
        audit_bytes({"a": table})


def test_other_plain_numbers_are_not_spans():
    report = audit({"text": TEXT, "spans": [0, 0, 5, 0]})
    assert (report.spans, "holds plain values" in str(report)) == ([], True)


def test_passing_over_a_field_called_text_takes_many_quotes_and_is_said():
    record = {"text": "RT: To Oslo", "clean": "To Oslo", "spans": [{"start": 3, "text": "Oslo"}]}
    assert '"clean", not "text"' in str(audit([record] * 5))
    assert not audit(record, fields={"text": "text"}).passed
    with pytest.raises(UnknownFields, match='fit only "clean"'):
        audit(record)


@pytest.mark.parametrize(
    ("key", "values"),
    [("lemma", ["Oslo", "Oslo", "city"]), ("value", ["Rome"]), ("entity", ["Rome"])],
)
def test_a_likely_quote_is_never_passed_over_in_silence(key, values):
    report = audit({"text": TEXT, "spans": [{"start": 6, "end": 10, key: v}]} for v in values)
    assert "Nothing looks wrong" not in report.conclusion
    assert f"--field quote={key}" in " ".join(str(report).split())


def test_a_label_is_not_taken_for_a_quote():
    report = audit({"text": "Ann met LOC", "spans": [{"start": 4, "end": 7, "entity": "PER"}]})
    assert report.conclusion.startswith("Nothing looks wrong")


@pytest.mark.parametrize(
    ("in_span", "in_record", "name"),
    [
        ({"start_byte": 12}, {}, "start_byte"),
        ({"length": 9}, {}, "length"),
        ({}, {"sents": [{"start": 0, "end": 19}]}, "sents"),
        ({}, {"meta": {"sentence_offset": 120}}, "meta"),
    ],
)
def test_positions_that_are_not_understood_are_named_and_kept(in_span, in_record, name):
    def record(start):
        span = {"start": start, "end": start + 4, "text": "Oslo"}
        return {"text": TEXT, "spans": [span | in_span]} | in_record

    report = audit(record(8))
    assert f'positions in "{name}"' in str(report)
    assert report.repaired() == record(6)


@pytest.mark.parametrize(
    "record",
    [
        {"text": "To Oslo by air", "segments": [{"start": 2.0, "end": 3.0, "text": "by air"}]},
        {"file": "a.txt", "start": 13, "end": 17, "text": "Oslo"},
        {"parts": [{"offset": 50, "text": "To Oslo", "spans": [{"start": 53, "text": "Oslo"}]}]},
        {
            "text": "Hi. To Oslo",
            "sentences": [{"text": "To Oslo", "entities": [{"start": 7, "text": "Oslo"}]}],
        },
    ],
    ids=["seconds", "no text", "counted from outside", "counted from the whole text"],
)
def test_numbers_that_are_not_offsets_into_the_text_are_never_repaired(record):
    with pytest.raises(SpanError, match="no known format") as refusal:
        audit(record)
    assert "segments --field" not in str(refusal.value)


def test_rows_with_one_text_are_judged_together_and_keep_their_places():
    rows = [
        {"text": TEXT, "start": s, "end": s + 2, "quote": q} for s, q in [(3, "To"), (11, "by")]
    ]
    first, second = audit(rows).spans
    assert first.document.marks == [first.mark, second.mark]
    assert (first.where, second.where) == ("record 1", "record 2")


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.csv", "Post,From char,To char,Says\nTo Oslo by air,3,7,Oslo\n", "a table"),
        (
            "a",
            {"turns": [{"u": "To Oslo", "at": [{"id": 0, "a": 3, "n": 4, "s": "Oslo"}]}]},
            "JSON",
        ),
        ("a", {"text": "To Oslo", "tags": [{"s": "Oslo", "indices": [3, 7]}]}, "JSON"),
        ("a", {"text": "To Oslo", "entities": [["Oslo", 3, 7, "LOC"]]}, "JSON"),
    ],
)
def test_a_refusal_suggests_a_line_that_works(run, tmp_path, name, content, kind):
    path = tmp_path / name
    path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    status, _, err = run(path)
    assert status == 2
    assert f"seems to be {kind}" in err
    assert "Its fields are: " in err
    assert "The one span is right" in run(path, *shlex.split(re.search("Try: (.*)", err)[1]))[1]
    fields = ast.literal_eval(re.search("fields=(.*)", err)[1])
    assert audit_bytes({name: path.read_bytes()}, fields=fields).counts["ok"] == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'<?xml version="1.0"?>\n<collection><source/></collection>', "BioC.*Recipes"),
        ('<xmi:XMI xmlns:xmi="x"/>'.encode("utf-16"), "XMI.*dkpro-cassis"),
        (b'{"infons": {}, "documents": []}', "BioC.*Recipes"),
        (b"PK\x03\x04\x14\x00[Content_Types].xml", "xlsx.*openpyxl"),
        (b"PK\x03\x04\x14\x00all.jsonl", "ZIP"),
        (b"T1\tLOC 3 7\tOslo\n", "brat.*NAME.ann"),
        (b"#FORMAT=WebAnno TSV 3.3\n\n#Text=Oslo\n1-1\t0-4\tOslo\t\n", "WebAnno TSV.*XMI"),
        (b"# text = Oslo\r\n1\tOslo\tOslo\tPROPN\t_\t_\t0\troot\t_\t_\r\n", "CoNLL-U"),
        (b"doc,start,end,text\na,13,17,Oslo\n", "Found no text.*Two tables"),
        (b"source,start,end,mention\nweb,13,17,Oslo\n", "Found no text.*Two tables"),
        (b"SQLite format 3\x00\x10\x00", "binary"),
        (b"Only some words.\nAnd more.\n", "plain text"),
        (b'```json\n{\n "text": "a"\n}\n```', r"as JSON.*line 1,"),
        (b"One line", "plain text"),
        (b'{"tokens": ["To", "Oslo"], "ner_tags": [0, 5]}', "no character offsets"),
    ],
)
def test_a_refusal_names_what_the_file_seems_to_be(content, words):
    with pytest.raises(SpanError, match=f"(?s){words}"):
        audit_bytes({"a": content})


@pytest.mark.parametrize(
    ("name", "spans"), [("gap_validation_excerpt.tsv", 120), ("presidio_synth_excerpt.json", 77)]
)
def test_real_files_of_no_known_tool(name, spans):
    report = audit_bytes({name: real_file(f"other/{name}").read_bytes()})
    assert report.passed
    assert report.counts["ok"] == spans
    assert not report.summary.notes
