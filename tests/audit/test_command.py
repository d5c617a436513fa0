import errno
import io
import json
import os
import subprocess
import sys
import tracemalloc
from html.parser import HTMLParser

import pytest

from spanlib import SpanError, make_record
from spanlib.audit import Report, audit, audit_bytes
from spanlib.audit.diagnosis.causes import CAUSES
from spanlib.audit.model import STATUSES
from spanlib.audit.reading import jsontext
from spanlib.audit.reading.disk import open_input
from spanlib.cli import main
from tests.audit.faults import make_file
from tests.support import ROOT, symlink


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


@pytest.fixture
def faulty(tmp_path):
    path = tmp_path / "spans.jsonl"
    path.write_bytes(lines(make_file(0, ["utf16"], texts=3)[0]))
    return path


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "corpus"
    (folder / "part").mkdir(parents=True)
    (folder / "annotation.conf").write_bytes(b"[entities]\nLOC\n")
    (folder / "part" / "a.txt").write_bytes(b"To\r\nOslo")
    (folder / "part" / "a.ann").write_bytes(b"T1\tLOC 3 7\tOslo\n")
    return folder


def test_the_report_leads_with_the_conclusion(run, faulty):
    status, out, err = run(faulty)
    assert (status, err) == (1, "")
    assert "wrong because the offsets count UTF-16 units" in out.splitlines()[0]
    assert "01-utf16-offsets.ipynb" in out


def test_json_is_the_same_as_from_python(run, faulty):
    report = json.loads(run(faulty, "--json")[1])
    assert report == audit_bytes({str(faulty): faulty.read_bytes()}).to_json()
    assert report["version"] == 1


def test_a_repair_lists_what_it_left_alone(run, faulty, tmp_path):
    lost = {"text": "No city", "spans": [{"start": 0, "end": 4, "text": "Oslo"}]}
    faulty.write_bytes(faulty.read_bytes() + lines([lost] * 12))
    out = run(faulty, "--repair", tmp_path / "new.jsonl")[1].partition("Left alone: 12.")[2]
    assert [line.split(",")[0] for line in out.splitlines()[1:]] == [
        f"  line {number}" for number in range(4, 16)
    ]
    assert not json.loads(run(tmp_path / "new.jsonl", "--json")[1])["counts"]["repairable"]


@pytest.mark.parametrize("flag", ["--repair", "--html"])
@pytest.mark.parametrize("link", [None, os.link, symlink])
def test_the_input_is_never_overwritten(run, faulty, flag, link):
    before, out = faulty.read_bytes(), faulty.with_name("link") if link else faulty
    if link:
        link(faulty, out)
    status, _, err = run(faulty, flag, out)
    assert (status, faulty.read_bytes()) == (2, before)
    assert "would overwrite the input" in err


@pytest.mark.parametrize("flag", ["--repair", "--html"])
def test_a_wildcard_after_the_flag_does_not_cost_its_first_file(run, faulty, flag):
    dev = faulty.with_name("dev.jsonl")
    dev.write_bytes(before := lines([make_record("Oslo", [[0, 4]])]))
    status, _, err = run(flag, dev, faulty)
    assert (status, dev.read_bytes()) == (2, before)
    assert "--force" in err
    assert run(flag, dev, faulty, "--force")[0] == 1
    assert dev.read_bytes() != before
    assert run(flag, dev, faulty)[0] == 1  # Now it is the command's own output.


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_the_copy_and_the_report_of_a_private_file_are_private(run, faulty, tmp_path):
    faulty.chmod(0o600)
    run(faulty, "--repair", tmp_path / "copy", "--html", tmp_path / "page")
    assert [(tmp_path / name).stat().st_mode & 0o777 for name in ("copy", "page")] == [0o600] * 2


@pytest.mark.parametrize("flag", ["--repair", "--html"])
def test_an_output_that_is_a_link_stays_one(run, faulty, tmp_path, flag):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    symlink(target, link)
    run(faulty, flag, link, "--force")
    run(faulty, flag, tmp_path / "plain")
    assert link.is_symlink()
    assert target.read_bytes() == (tmp_path / "plain").read_bytes()


@pytest.mark.parametrize("flag", ["--repair", "--html"])
def test_a_read_only_output_is_refused(run, faulty, tmp_path, flag):
    out = tmp_path / "kept"
    out.write_bytes(b"old")
    out.chmod(0o444)
    status, _, err = run(faulty, flag, out)
    assert (status, out.read_bytes()) == (2, b"old")
    assert f"{out} is read-only" in err


@pytest.mark.parametrize("flag", ["--repair", "--html"])
def test_a_write_error_names_the_file(run, faulty, tmp_path, monkeypatch, flag):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", full_disk)
    status, _, err = run(faulty, flag, tmp_path / "out")
    assert (status, err) == (2, f"spanlib: {tmp_path / 'out'}: No space left on device\n")
    assert list(tmp_path.iterdir()) == [faulty]


def test_wildcards_that_the_shell_left_are_expanded(run, faulty, tmp_path):
    folder = tmp_path / "labels [old]"
    folder.mkdir()
    for name in ("b.json", "a.json", "[a].json", "c.jsonl"):
        (folder / name).write_bytes(faulty.read_bytes())

    def audited(pattern):
        report = json.loads(run(folder / pattern, "--json")[1])
        return [os.path.basename(each["file"]) for each in report["files"]]

    assert audited("*.json") == ["[a].json", "a.json", "b.json"]
    assert audited("?.json") == ["a.json", "b.json"]
    assert audited("[a].json") == ["[a].json"]
    status, _, err = run(folder / "*.csv")
    assert status == 2
    assert "*.csv" in err


def test_a_tilde_is_the_home_folder_in_every_path(run, faulty, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert run("~/spans.*", "--repair", "~/out.jsonl", "--html", "~/out.html")[0] == 1
    assert sorted(os.listdir(tmp_path)) == ["out.html", "out.jsonl", "spans.jsonl"]
    (tmp_path / "one.json").write_bytes(lines([make_record("Oslo", [[0, 4]])]))
    assert main(["check", "~/one.json"]) == 0


@pytest.mark.parametrize("offsets", [(6, 10), (6, 9), (7, 11), (10, 14)])
def test_a_record_with_no_unit_passes_check_after_a_repair(run, tmp_path, offsets):
    span = {"start": offsets[0], "end": offsets[1], "text": "Oslo"}
    (tmp_path / "a.json").write_bytes(lines([{"source": "😀😀, Oslo by air", "spans": [span]}]))
    run(tmp_path / "a.json", "--repair", tmp_path / "b.json")
    assert main(["check", str(tmp_path / "b.json")]) == 0


def test_guards_hold_where_names_differ_only_in_case(run, faulty, corpus, tmp_path):
    assert "both be" in run(faulty, "--repair", tmp_path / "x", "--html", tmp_path / "X")[2]
    assert "within the input" in run(corpus, "--repair", tmp_path / "CORPUS" / "fixed")[2]


def test_a_report_is_untouched_by_later_changes_to_the_rows():
    rows, same = (make_file(0, ["utf16"], texts=3)[0] for _ in range(2))
    report, expected = audit(rows), audit(same)
    rows[0]["spans"][0]["start"] = 99
    rows[1]["spans"].clear()
    rows[2]["text"] = ""
    rows.append(7)
    report.repaired()[0]["spans"].clear()
    assert report.to_json() == expected.to_json()
    assert report.repaired() == expected.repaired()
    assert len(report.spans) == sum(report.counts.values()) == 12


def test_a_span_may_refer_back_to_its_record():
    record = {"text": "To Oslo", "spans": [{"start": 3, "end": 6, "text": "Oslo"}]}
    record["spans"][0]["record"] = record
    assert audit(record).repaired()["spans"][0]["end"] == 7


def test_a_file_that_changes_during_the_audit_is_refused(faulty):
    report = Report(open_input(faulty, {}).source)
    findings = report.findings()
    next(findings)
    with faulty.open("ab") as file:
        file.write(b"\n")
    for ask in (lambda: list(findings), lambda: report.spans, report.repaired):
        with pytest.raises(SpanError, match="changed during the audit"):
            ask()


def test_outputs_that_collide_are_refused(run, faulty, corpus, tmp_path):
    assert run(faulty, "--repair", tmp_path / "x", "--html", tmp_path / "x")[0] == 2
    assert run(faulty, "--repair", tmp_path)[0] == 2
    assert run(corpus, "--repair", corpus / "fixed")[0] == 2
    assert run(corpus / "part" / "a.ann", "--html", corpus / "part" / "a.txt")[0] == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus", "spans.jsonl"]


def test_an_interrupted_repair_leaves_nothing_behind(run, faulty, tmp_path, monkeypatch):
    def patch(text, trees, seen=[]):  # noqa: B006
        seen.append(text)
        if len(seen) > 1:
            raise KeyboardInterrupt
        return text

    monkeypatch.setattr(jsontext, "patch", patch)
    (tmp_path / "old").write_bytes(b"old")
    assert run(faulty, "--repair", tmp_path / "old")[0] == 130
    assert run(faulty, "--repair", tmp_path / "new" / "out.jsonl")[0] == 130
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old", "spans.jsonl"]
    assert (tmp_path / "old").read_bytes() == b"old"


def test_brat_is_repaired_as_a_folder_or_a_pair(run, corpus, tmp_path):
    run(corpus, "--repair", tmp_path / "fixed")
    assert (tmp_path / "fixed" / "part" / "a.ann").read_bytes() == b"T1\tLOC 4 8\tOslo\n"
    assert (tmp_path / "fixed" / "annotation.conf").exists()
    run(*(corpus / "part").iterdir(), "--repair", tmp_path / "b.ann")
    assert run(tmp_path / "b.ann")[0] == 0
    (tmp_path / "c.txt").write_bytes(b"mine")
    assert run(corpus / "part" / "a.ann", "--repair", tmp_path / "c.ann")[0] == 2


def test_several_files_are_repaired_into_a_folder(run, faulty, corpus, tmp_path):
    assert run(faulty, corpus, "--repair", tmp_path / "out")[0] == 1
    assert run(tmp_path / "out" / "spans.jsonl", tmp_path / "out" / "corpus")[0] == 0


def test_unusable_input(run, tmp_path):
    (tmp_path / "empty.jsonl").write_bytes(b"\n")
    (tmp_path / "a.ann").write_bytes(b"")
    assert run(tmp_path / "empty.jsonl", "--repair", tmp_path / "out")[0] == 2
    assert not (tmp_path / "out").exists()
    assert "a.txt is missing" in run(tmp_path / "a.ann")[2]
    assert run(tmp_path / "absent.json")[0] == 2


def test_long_work_shows_progress_in_a_terminal(run, faulty, tmp_path, monkeypatch):
    monkeypatch.setattr("spanlib.cli.audit.QUIET_SECONDS", 0)
    assert run(faulty)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    err = run(faulty, "--repair", tmp_path / "out")[2]
    assert "\rRepairing: " in err
    assert " 0/3 " in err
    assert err.endswith(" \r")


def test_standard_input(run, faulty, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(faulty.read_bytes()), "utf-8"))
    assert len(json.loads(run("-", "--json")[1])["spans"]) == 12


def test_text_from_the_file_stays_text(run, tmp_path):
    markup = "<img src=x>\x1b[2J\u202e\ud83d$a$"
    span = {"id": markup, "start": 0, "end": 1, "text": markup}
    records = [{"text": markup, "spans": [span, span | {"start": markup}]}, {markup: 1}]
    (tmp_path / "a.jsonl").write_bytes(lines(records))
    _, out, _ = run(tmp_path / "a.jsonl", "--html", tmp_path / "a.html", "--repair", tmp_path / "b")
    assert "\\x1b[2J" in out
    assert all(line.isprintable() for line in out.split("\n"))
    for page in ((tmp_path / "a.html").read_text(encoding="utf-8"), audit(records)._repr_html_()):
        tags, parser = set(), HTMLParser()
        parser.handle_starttag = lambda tag, _, tags=tags: tags.add(tag)
        parser.feed(page)
        assert "mark" in tags
        assert not tags & {"img", "script", "style", "link"}
        assert "&lt;img" in page


@pytest.mark.parametrize("faults", [[], ["inclusive-end"]])
def test_memory_stays_flat_at_ten_times_the_size(run, tmp_path, faults):
    def peak(repeats):
        (tmp_path / "a.jsonl").write_bytes(lines(make_file(0, faults, texts=150)[0]) * repeats)
        tracemalloc.start()
        run(tmp_path / "a.jsonl")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    peak(1)  # imports and caches
    assert peak(10) < 1.5 * peak(1)


def test_the_audit_imports_nothing_that_a_browser_lacks():
    code = "import sys, spanlib.audit; print({'tqdm', 'IPython', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


WITHOUT_JUPYTER = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[2:]))  # importing any of these fails
sys.stderr.isatty = lambda: True  # so that progress is wanted
from tests.support import symlink
from spanlib.cli import main
sys.exit(main(["check", sys.argv[1]]) + main(["audit", sys.argv[1]]))
"""


def test_audit_and_check_run_without_jupyter(tmp_path):
    (tmp_path / "a.json").write_bytes(lines([make_record("Oslo", [[0, 4]])]))
    absent = "IPython anywidget filelock ipykernel ipywidgets jupyter_client jupyter_core "
    absent += "jupyterlab nbclient nbformat traitlets"
    command = [sys.executable, "-c", WITHOUT_JUPYTER, tmp_path / "a.json", *absent.split()]
    assert b"The one span is right" in subprocess.check_output(command)


def test_the_manual_names_every_cause_and_status():
    manual = (ROOT / "book" / "reference" / "audit.md").read_text(encoding="utf-8")
    assert [name for name in (*CAUSES, *STATUSES) if f"`{name}`" not in manual] == []
