"""What the manual's page on files says is run here."""

import re
import shlex

import pytest

from spanlib.audit import audit
from tests.audit.conftest import library
from tests.support import ROOT, real_file

PAGE = (ROOT / "book" / "reference" / "audit-files.md").read_text(encoding="utf-8")
BIOC = """<collection><source/><date/><key/><document><id>1</id>
<passage><offset>0</offset><text>A trip</text></passage>
<passage><offset>7</offset><text>😀 To Oslo</text>
<annotation id="a"><location offset="13" length="4"/><text>Oslo</text></annotation>
</passage></document></collection>"""
XMI = """<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
xmlns:ner="http:///de/tudarmstadt/ukp/dkpro/core/api/ner/type.ecore" xmi:version="2.0">
<cas:NULL xmi:id="0"/><ner:NamedEntity xmi:id="2" sofa="1" begin="6" end="10"/>
<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text" sofaString="😀 To Oslo"/>
<cas:View sofa="1" members="2"/></xmi:XMI>"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def recipe(title, package, *swaps):
    """Run the code under a heading, and give its report."""
    library(package)
    code, names = re.search(f"### {title}\n.*?```python\n(.*?)```", PAGE, re.DOTALL)[1], {}
    for old, new in swaps:
        code = code.replace(old, new)
    exec(code, names)
    return names["report"]


def places(report):
    return [(found.status, found.start, found.end) for found in report.spans]


@pytest.mark.slow
def test_the_bioc_recipe(tmp_path):
    (tmp_path / "corpus.xml").write_bytes(BIOC.encode())
    assert places(recipe("BioC", "bioc")) == [("repairable", 5, 9)]


@pytest.mark.slow
def test_the_bioc_recipe_on_real_json(tmp_path):
    (tmp_path / "corpus.xml").write_bytes(real_file("other/bioc_CRAFT-example.json").read_bytes())
    report = recipe("BioC", "bioc", ("biocxml", "biocjson"))
    assert report.passed
    assert report.counts["ok"] == 36


@pytest.mark.slow
def test_the_xmi_recipe(tmp_path):
    (tmp_path / "document.xmi").write_bytes(XMI.encode())
    assert places(recipe("UIMA XMI", "cassis")) == [("unverified", 5, 9)]


@pytest.mark.slow
def test_the_xmi_recipe_on_a_real_file(tmp_path):
    (tmp_path / "document.xmi").write_bytes(real_file("other/cas_with_smileys.xmi").read_bytes())
    assert recipe("UIMA XMI", "cassis").passed


@pytest.mark.slow
def test_the_excel_recipe(run):
    openpyxl = library("openpyxl")
    workbook = openpyxl.Workbook()
    for row in (["Text", "Start", "End", "Quote"], [], ["😀 To Oslo", 6, 10, "Oslo"]):
        workbook.active.append(row)
    workbook.save("labels.xlsx")
    assert "openpyxl" in run("labels.xlsx")[2]
    assert places(recipe("Excel", "openpyxl")) == [("repairable", 5, 9)]
    assert [*openpyxl.load_workbook("repaired.xlsx").active.values][2] == (
        "😀 To Oslo",
        5,
        9,
        "Oslo",
    )


@pytest.mark.slow
def test_the_recipe_for_two_tables(tmp_path):
    (tmp_path / "texts.csv").write_bytes("id,text\n01,😀 To Oslo\n02,NA\n".encode())
    (tmp_path / "spans.csv").write_bytes(b"id,start,end,quote\n02,0,2,NA\n01,6,10,Oslo\n03,0,1,a\n")
    report = recipe("Two tables", "pandas")
    assert places(report) == [("repairable", 5, 9), ("ok", 0, 2)]
    assert len(report.problems) == 1  # the span whose text is missing
    rows = (tmp_path / "repaired.csv").read_text(encoding="utf-8").split()
    assert rows == ["id,start,end,quote", "01,5,9,Oslo", "02,0,2,NA", "03,0,1,a"]


def test_the_refusal_is_the_one_shown(run, tmp_path):
    (tmp_path / "posts.csv").write_bytes(b"Post,From,To,Says\nTo Oslo by air,3,7,Oslo\n")
    shown = re.search(r"\$ spanlib audit posts.csv\n(.*?)```", PAGE, re.DOTALL)[1]
    assert run("posts.csv")[2].startswith(shown)
    assert run("posts.csv", *shlex.split(shown.partition("Try:")[2]))[0] == 0


def usual_names():
    table = PAGE.partition("| Role | Usual names |")[2].partition("\n\n")[0]
    rows = [re.findall("`(.+?)`", line) for line in table.splitlines()[2:]]
    return [(role, name) for role, *names in rows for name in names]


@pytest.mark.parametrize(("role", "name"), usual_names())
def test_each_usual_name_is_read(role, name):
    key = {each: each for each in ("text", "spans", "start", "end", "length", "quote")} | {
        role: name
    }
    size = {key["length"]: 4} if role == "length" else {key["end"]: 7}
    span = {key["start"]: 3, **size} | ({key["quote"]: "Oslo"} if role == "quote" else {})
    report = audit({key["text"]: "To Oslo", key["spans"]: [span]})
    assert report.passed
    assert f"{role}={name}" in report.to_json()["files"][0]["fields"][0]
