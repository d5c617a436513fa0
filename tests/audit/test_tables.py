"""CSV, TSV, PubTator, gzip, Parquet and frames."""

import csv
import gzip
import io
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanlib import SpanError
from spanlib.audit import audit, audit_bytes
from tests.audit.conftest import library

TEXT = '😀😀 To "Oslo",\tby air;\r\nlate'
HEADER = ["id", "text", "start", "end", "quote"]


def rows(shift):
    return [
        [1, TEXT, 7 + shift, 11 + shift, "Oslo"],
        [2, "1969", 0, 4, "1969"],
        [3, "x", "", "", ""],
    ]


def saved(table, **dialect):
    out = io.StringIO(newline="")
    csv.writer(out, **dialect).writerows(table)
    return out.getvalue()


def in_a_cell(shift, write):
    spans = [{"start": 7 + shift, "end": 11 + shift, "text": "Oslo", "labels": ["LOC"]}]
    return saved([["annotation_id", "ner", "post"], [1, write(spans), TEXT], [2, "", "none"]])


TABLES = {
    "plain": lambda n: saved([HEADER, *rows(n)]).encode(),
    "excel": lambda n: saved([HEADER, *rows(n), [""] * 5], delimiter=";").encode("utf-8-sig"),
    "unicode text": lambda n: saved([HEADER, *rows(n)], delimiter="\t").encode("utf-16"),
    "all quoted": lambda n: saved([HEADER, *rows(n)], quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "sep": lambda n: ("sep=|\n" + saved([HEADER, *rows(n)], delimiter="|")).encode(),
    "titles": lambda n: saved([["Trips", *[""] * 4], ["By:", "x"], [], HEADER, *rows(n)]).encode(),
    "blank columns": lambda n: saved([["", *r, "", ""] for r in [HEADER, *rows(n)]]).encode(),
    "joined": lambda n: saved([HEADER, rows(n)[0], HEADER, *rows(n)[1:]]).encode(),
    "floats": lambda n: (
        f"text,start,end,quote\r😀😀😀😀😀😀 Oslo,{7 + 3 * n}.0,{11 + 3 * n}.0,Oslo".encode()
    ),
    "typed": lambda n: f'text, start, quote\n"😀😀 To, Oslo", {7 + n}, Oslo\n'.encode(),
    "bare quotes": lambda n: f'text\tstart\tquote\n"😀😀" a Oslo\t{7 + n}\tOslo\n'.encode(),
    "JSON in a cell": lambda n: in_a_cell(n, json.dumps).encode(),
    "Python in a cell": lambda n: in_a_cell(n, repr).encode(),
    "padded cell": lambda n: in_a_cell(n, lambda spans: f" {spans} ").encode(),
    "pandas' index": lambda n: saved(
        [["", "sentence", "ner"], [0, TEXT, [{"start": 7 + n, "end": 11 + n, "word": "Oslo"}]]]
    ).encode(),
    "NUL in a cell": lambda n: saved([HEADER, *rows(n), [4, "\0", "", "", ""]]).encode(),
    "PubTator": lambda n: (
        f"7|t|😀😀.\r\n7|a|To Oslo\r\n7\t{7 + n}\t{11 + n}\tOslo\tLOC\r\n7\tCID\tD1\tD2\r\n\r\n"
        "8|t|Rome\r\n8|a|\r\n8\t0\t4\tRome\tLOC\tD3"
    ).encode(),
}


@pytest.mark.parametrize("form", TABLES)
def test_a_repair_changes_only_the_numbers(form):
    report = audit_bytes({"a": TABLES[form](2)})
    assert not report.problems
    assert [(f.start, f.end) for f in report.spans if f.status != "ok"] == [(7, 11)]
    assert report.repaired() == {"a": TABLES[form](0)}


CELLS = st.text(st.sampled_from('a ,;\t"\r\n[{é'), max_size=6)


@given(before=CELLS, other=CELLS, delimiter=st.sampled_from(",;\t"))
def test_any_cell_that_a_spreadsheet_saves_is_read_back(before, other, delimiter):
    def table(end):
        row = [other, f"{before} Oslo", len(before) + 1, len(before) + end, "Oslo"]
        return saved([HEADER, row], delimiter=delimiter).encode()

    report = audit_bytes({"a": table(4)})
    assert report.spans[0].document.text == f"{before} Oslo"
    assert report.repaired() == {"a": table(5)}


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (b"To Oslo, by air,3,7,Oslo", "5 cells for 4 columns"),
        (b'"To" Oslo,5,9,Oslo', "quotation marks"),
        (b",3,7,Oslo", "not a string"),
    ],
)
def test_a_broken_row_is_numbered_kept_and_passed_over(broken, words):
    def table(end):
        return b'text,start,end,quote\n"To\nOslo",3,7,Oslo\n%s\nIn Rome,3,%d,Rome\n' % (broken, end)

    report = audit_bytes({"a": table(6)})
    [problem] = report.problems
    assert problem.where == "row 3"
    assert words in problem.message
    assert report.repaired() == {"a": table(7)}


@pytest.mark.parametrize(
    ("codec", "words"),
    [
        ("cp1252", "Il a dit « été », “5 €”"),
        ("cp1251", "Мы были в городе"),
        ("cp932", "東京に行きました。天気は晴れです"),
        ("gbk", "我们去了北京，天气很好"),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 12_000])
def test_excel_s_plain_csv_gives_what_its_utf8_twin_gives(codec, words, plain_rows):
    def table(end):
        last = [1, f"{words} Oslo", len(words) + 1, len(words) + end, "Oslo"]
        return saved([HEADER, *[[0, "no span in this row"]] * plain_rows, last])

    report = audit_bytes({"a": table(4).encode(codec)})
    assert report.to_json() == audit_bytes({"a": table(4).encode()}).to_json()
    assert report.repaired() == {"a": table(5).encode(codec)}


@pytest.mark.parametrize("first", ["utf-8", "cp1252"])
def test_a_row_in_another_encoding_is_a_problem_and_is_kept(run, tmp_path, first):
    other = "cp1252" if first == "utf-8" else "utf-8"
    row = "Un café à Lyon,10,14,Lyon\n"
    content = f"text,start,end,quote\n{row}".encode(first) + row.encode(other)
    (tmp_path / "a").write_bytes(content)
    out = run(tmp_path / "a", "--repair", tmp_path / "b")[1]
    assert f"row {2 if first == 'utf-8' else 3}: The file seems to be cp1252" in out
    assert "this row reads as UTF-8" in out
    assert "No wrong span was left alone" not in out
    assert (tmp_path / "b").read_bytes() == content


@pytest.mark.parametrize(
    ("codec", "name"), [("cp932", "東京"), ("gbk", "北京"), ("euc_kr", "서울")]
)
def test_right_spans_never_move_because_an_encoding_was_mistaken(codec, name):
    spans = [(11, 16, "Alice"), (21, 24, "Bob")]
    rows = [[n, f"{name} {n} says: Alice met Bob", *span] for n in range(10) for span in spans]
    assert audit_bytes({"a": saved([HEADER, *rows]).encode()}).passed
    content = saved([HEADER, *rows]).encode(codec)
    report = audit_bytes({"a": content})
    assert report.passed or 'Save it as "CSV UTF-8"' in report.problems[0].message
    assert report.repaired() == {"a": content}


def test_a_byte_that_is_not_utf8_costs_json_lines_only_its_line():
    line = '{"text": "Un café à Lyon", "spans": [{"start": 10, "end": %d, "text": "Lyon"}]}\n'

    def content(end):
        return (line % 14).encode("cp1252") + (line % end).encode()

    report = audit_bytes({"a": content(13)})
    assert [*map(str, report.problems)] == [
        "line 1: The byte 0xE9 is not UTF-8. Save the file as UTF-8."
    ]
    assert report.repaired() == {"a": content(14)}


def test_the_csv_module_s_limit_is_left_as_it_was():
    limit = csv.field_size_limit()
    table = saved([HEADER, [1, "Oslo " * limit, 0, 4, "Oslo"]]).encode()
    findings = audit_bytes({"a": table}).findings()
    assert next(findings).status == "ok"
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("start", ["1.000", "1,000", "1 000", "1E+03"])
def test_a_formatted_number_is_not_guessed_at(start):
    table = saved([HEADER, [1, "x" * 999 + " Oslo", start, 1004, "Oslo"]], delimiter=";")
    [found] = audit_bytes({"a": table.encode()}).spans
    assert (found.status, f"'{start}', not a whole number" in found.note) == ("unresolved", True)


@pytest.mark.parametrize("cell", [b"[[0, 4", b"[((0), 4)]", b"[(0, 4, 'a' 'b')]"])
def test_a_broken_cell_of_spans_is_a_problem(cell):
    [problem] = audit_bytes({"a": b'text,label\nOslo,"%s"\nOslo,"[[0, 4]]"' % cell}).problems
    assert "cannot be read as JSON" in problem.message


@pytest.mark.parametrize("more", ["", ",annotation_id,lead_time"])
def test_words_in_a_column_of_spans_are_a_problem(more):
    table = f"text,label{more}\nOslo,#VALUE!\n" + saved([["Oslo", [{"start": 0, "end": 4}]]])
    [problem] = audit_bytes({"a": table.encode()}).problems
    assert (problem.where, "not a list of spans" in problem.message) == ("row 2", True)


def test_an_empty_text_is_not_replaced_by_another_column():
    table = b"text,context,start,quote\nTo Oslo,Trips,3,Oslo\n,On Oslo trips,4,Oslo\n"
    report = audit_bytes({"a": table})
    assert [problem.where for problem in report.problems] == ["row 3"]
    assert report.repaired() == {"a": table}


def test_a_decomposed_quote_is_still_taken_for_one():
    word = "Pe\u0301re\u0301"
    [found] = audit({"sentence": f"{word} left", "entity": word, "start": 0, "end": 4}).spans
    assert (found.quote, found.status, found.end) == (word, "repairable", 6)


def test_a_text_may_be_long_or_look_like_json():
    text = json.dumps([{"a": "Oslo " * 40_000}])
    assert audit_bytes({"a": saved([HEADER, [1, text, 1, 5, '{"a"']]).encode()}).passed


def test_two_columns_with_one_name_are_refused():
    with pytest.raises(SpanError, match='2 columns called "start"'):
        audit_bytes({"a": b"text,start,start,quote\nTo Oslo,3,1,Oslo\n"})


def test_a_pubtator_span_under_another_text_is_a_problem():
    report = audit_bytes({"a": b"7|t|Oslo\n7|a|x\n8\t0\t4\tRome\tLOC\n7\t0\t4\tOslo\tLOC\n"})
    assert [problem.where for problem in report.problems] == ["line 3"]
    assert [(found.where, found.status) for found in report.spans] == [("line 4", "ok")]


def records(shift):
    span = {"start": 7 + shift, "end": 11 + shift, "text": "Oslo"}
    return [{"n": 1, "text": TEXT, "spans": [span]}, {"n": None, "text": "none", "spans": []}]


def flat(shift):
    return [dict(zip(HEADER, row, strict=True)) for row in rows(shift)[:2]]


@pytest.mark.parametrize(
    "content", [TABLES["excel"], TABLES["PubTator"], lambda n: json.dumps(records(n)).encode()]
)
def test_gzip_is_repaired_as_gzip(content):
    repaired = audit_bytes({"a.gz": gzip.compress(content(2))}).repaired()
    assert gzip.decompress(repaired["a.gz"]) == content(0)
    with pytest.raises(SpanError, match="damaged gzip"):
        audit_bytes({"a.gz": gzip.compress(content(2))[:-9]})


@pytest.mark.slow
@pytest.mark.parametrize("make", [records, flat])
def test_parquet_keeps_its_schema(run, tmp_path, make):
    arrow, parquet = library("pyarrow"), library("pyarrow.parquet")
    wrong, right = (arrow.Table.from_pylist(make(n) * 600) for n in (2, 0))
    parquet.write_table(wrong.replace_schema_metadata({"made by": "a test"}), tmp_path / "a")
    assert run(tmp_path / "a", "--repair", tmp_path / "b")[0] == 1
    assert parquet.read_table(tmp_path / "b").equals(right)
    assert parquet.read_schema(tmp_path / "b").metadata[b"made by"] == b"a test"
    with pytest.raises(SpanError, match="cannot be read as Parquet"):
        audit_bytes({"a": (tmp_path / "a").read_bytes()[:-20]})


@pytest.mark.slow
def test_a_parquet_column_that_python_cannot_hold_is_only_copied():
    arrow, parquet = library("pyarrow"), library("pyarrow.parquet")

    def table(shift):
        after_the_year_9999 = arrow.array([10**15] * 2, arrow.timestamp("ms"))
        nanoseconds = arrow.array([1, 2], arrow.timestamp("ns"))
        plain = arrow.Table.from_pylist(flat(shift))
        return plain.append_column("due", after_the_year_9999).append_column("at", nanoseconds)

    parquet.write_table(table(2), stored := io.BytesIO())
    repaired = audit_bytes({"a": stored.getvalue()}).repaired()["a"]
    assert parquet.read_table(io.BytesIO(repaired)).equals(table(0))
    assert audit(table(2)).repaired_frame().equals(table(0))


def test_parquet_without_pyarrow_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(SpanError, match="pip install pyarrow"):
        audit_bytes({"a": b"PAR1"})


@pytest.mark.slow
@pytest.mark.parametrize("make", [records, flat])
@pytest.mark.parametrize("name", ["pandas", "polars", "pyarrow"])
def test_a_frame_comes_back_as_a_frame(name, make):
    module = library(name)
    frame = module.Table.from_pylist if name == "pyarrow" else module.DataFrame
    wrong = frame(make(2))
    repaired = audit(wrong).repaired_frame()
    assert type(repaired) is type(wrong)
    assert repaired.equals(frame(make(0)))
    assert wrong.equals(frame(make(2)))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["int16", "Int64", "float64", "category", "string"])
def test_a_pandas_frame_keeps_its_index_and_types(kind):
    def frame(shift):
        return library("pandas").DataFrame(flat(shift), index=["b", "b"]).astype({"start": kind})

    wrong = frame(2)
    report = audit(wrong)
    wrong["id"] = 0
    assert report.repaired_frame().equals(frame(0))


def test_only_a_frame_gives_a_frame():
    with pytest.raises(SpanError, match=r"Use repaired\(\)"):
        audit(records(2)).repaired_frame()
