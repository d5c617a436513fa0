"""One class of awkward hand-ins is graded once. Most tests read that report."""

import csv
import io
import json
import os
import re
import runpy
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4

import spanlib
from spanlib import course
from spanlib.cli import main
from spanlib.course import catalog
from spanlib.course.local import workspace
from spanlib.course.local.grading import feedback, page, runner, table
from spanlib.course.local.grading.handins import Layout
from spanlib.course.local.grading.plan import Plan
from spanlib.course.local.grading.results import Gradebook, Learner
from spanlib.course.local.grading.worker import Mark
from tests.cli.downloads import BREAK, COPIES_OFFSETS, FAIL, PASS, WRITE, notebook, write, zipped
from tests.lessons import tasks
from tests.support import cases

FOOL = "stitch-citation-fool"
DEAF_LOOP = """import signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
while True: time.sleep(1)"""


MEDDLES = """import spanlib
course.check = course.checker.check = spanlib.Span = None"""


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("grade")
    forged = notebook(PASS, FAIL, "print('✓ Passed.')", COPIES_OFFSETS)
    forged.cells[2].outputs = [v4.new_output("stream", text="✓ Passed.")]
    forged.cells[2].metadata.tags = ["skip-execution"]
    varied = notebook(
        "input()",
        "exit()",
        "import os, mine; os.remove('mine.py'); open('new.txt', 'w').close()",
        "from spanlib.course import check as c\n_ = c(answer=example, exercise_id=mine.ID);",
    )
    files = {
        "forged/a.ipynb": forged,
        "forged/spanlib-progress.json": {"version": 1, "passed": {BREAK: "", WRITE: ""}},
        "forged/.ipynb_checkpoints/a-checkpoint.ipynb": notebook(PASS),
        "forged/old-copies/a.1.ipynb": notebook(PASS),
        "varied/deep/home work.txt": varied,
        "varied/deep/mine.py": f"ID = {BREAK!r}",
        "varied/deep/spanlib.py": "raise ImportError",
        "typo/a.ipynb": notebook(PASS, f"def f(:\n{PASS}", COPIES_OFFSETS),
        "loop/a.ipynb": notebook("kept = example\nwhile True: print('x' * 99)", "kept", PASS),
        "deaf/a.ipynb": notebook(f"{DEAF_LOOP}\n{COPIES_OFFSETS}", PASS),
        "crash/a.ipynb": notebook(f"{COPIES_OFFSETS}\nimport os; os._exit(1)", PASS),
        "corrupt/a.ipynb": json.dumps(notebook(COPIES_OFFSETS))[:-30],
        "corrupt/b.ipynb": notebook(PASS),
        "garbage/a.ipynb": "",
        "twice/a.ipynb": notebook(PASS),
        "twice/b.ipynb": notebook(FAIL, f"course.check('{WRITE}-bound', 'ABCD')"),
        "zipped/work.zip": "PK",
        "meddler/a.ipynb": notebook(PASS, MEDDLES),
        "scratch/a.ipynb": notebook(PASS, FAIL),
        "stray.ipynb": notebook(PASS),
    }
    before = snapshot(write(root / "class", files))
    options = [
        "--csv",
        "out.csv",
        "--html",
        "out.html",
        "--feedback",
        "new/pages",
        "--timeout",
        "4",
    ]
    done = subprocess.run(
        [sys.executable, "-m", "spanlib", "grade", "class", *options],
        cwd=root,
        env=os.environ | {"SPANLIB_PROGRESS": "on"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    with (root / "out.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["learner"]: row for row in csv.DictReader(file)}
    html = (root / "out.html").read_text(encoding="utf-8")
    pages = {path.stem: path.read_text(encoding="utf-8") for path in root.glob("new/pages/*")}
    unchanged = snapshot(root / "class") == before
    return SimpleNamespace(done=done, rows=rows, html=html, pages=pages, unchanged=unchanged)


@pytest.mark.slow
class TestAClass:
    @pytest.mark.parametrize(
        ("learner", "written", "broken", "problem"),
        [
            ("forged", "failed", "failed", "passed in cell 2 of a.ipynb, but a later check"),
            ("meddler", "not attempted", "passed", ""),
            ("varied", "not attempted", "passed", "cell 2 (input()) raised EOFError"),
            ("typo", "failed", "error", "cell 3 (def f(:) raised SyntaxError"),
            ("loop", "not attempted", "passed", "cell 2 (kept = example) was stopped after 4 s"),
            ("deaf", "error", "passed", "was stopped after 4 s; the notebook was run again"),
            ("crash", "failed", "passed", "crashed the kernel"),
            ("corrupt", "error", "passed", "a.ipynb is corrupt"),
            ("garbage", "error", "error", "the file is empty"),
            ("twice", "not attempted", "passed", "passed in a.ipynb, failed in b.ipynb"),
            ("zipped", "error", "error", "Unpack the archive"),
        ],
    )
    def test_a_fault_costs_only_what_it_breaks(self, graded, learner, written, broken, problem):
        assert (graded.rows[learner][WRITE], graded.rows[learner][BREAK]) == (written, broken)
        told = [line for line in graded.done.stdout.split("\n") if f"  {learner}: " in line]
        assert bool(told) == bool(problem)
        assert problem in "".join(told) and page.to_html(problem) in graded.html

    def test_hand_ins_are_never_changed(self, graded):
        assert graded.unchanged

    def test_the_csv_keeps_its_first_columns_and_adds_a_total(self, graded):
        columns, released = list(graded.rows["typo"]), cases("grade-csv-1")
        assert columns[: len(released)] == released
        assert columns.index("total") < columns.index(FOOL)
        assert (graded.rows["crash"]["total"], graded.rows["forged"]["total"]) == ("1", "0")
        assert graded.rows["garbage"]["utf16-reslice"] == "not attempted"

    def test_a_pass_that_a_scratch_cell_overrode_is_flagged(self, graded):
        assert re.search(r"(?m)^scratch .* pass overridden$", graded.done.stdout)
        assert not re.search(r"(?m)^twice .* pass overridden$", graded.done.stdout)
        assert 'title="failed: pass overridden"' in graded.html
        assert "An earlier cell passed this" in graded.pages["scratch"]

    def test_a_failed_break_it_explains_itself(self, graded):
        assert "but reviewed returns the right result" in graded.html

    def test_each_learner_gets_a_page_that_names_no_one_else(self, graded):
        assert graded.pages.keys() == graded.rows.keys()
        for name, html in graded.pages.items():
            html = html.replace("is corrupt", "")  # which is also a learner here
            assert [other for other in graded.rows if re.search(rf"\b{other}\b", html)] == [name]
        verdict = catalog.exercise(WRITE).judge(lambda chunks, cite: list(cite[1:]))
        said = BeautifulSoup(graded.pages["typo"], "html.parser").text
        assert verdict.counterexample.split("\n")[0] in said
        assert "Reread steps 1 and 2 of lesson 04" in said
        assert "in the explorer" not in said, "a button that needs the lesson's page"

    def test_the_commonest_misconception_comes_first_with_its_counterexample(self, graded):
        verdict = catalog.exercise(WRITE).judge(lambda chunks, cite: list(cite[1:]))
        assert f"3 × {verdict.misconception} ({WRITE})" in graded.done.stdout
        first = graded.html.split("<section>")[1]
        assert verdict.misconception in first and "crash, forged, typo" in re.sub(
            "<.*?>", "", first
        )
        assert page.to_html(verdict.counterexample.split("\n")[0]) in first

    def test_a_wrong_bound_shows_the_claim(self, graded):
        assert "Misjudged claim " in graded.html

    def test_strays_and_progress_are_shown(self, graded):
        assert "stray.ipynb was not graded" in graded.done.stdout
        assert "twice/a.ipynb and b.ipynb were taken as one learner's" in graded.done.stdout
        assert "13/13" in graded.done.stderr


@pytest.fixture
def grade(tmp_path, capsys):
    """Grade these files as a zip. Gives the exit status, the CSV's rows and what was printed."""

    def run(files, *options):
        download, out = tmp_path / "download.zip", tmp_path / "out.csv"
        download.write_bytes(zipped(files))
        status = main(["grade", str(download), "--csv", str(out), *options])
        with out.open(encoding="utf-8-sig", newline="") as file:
            rows = {row["learner"]: row for row in csv.DictReader(file)}
        return SimpleNamespace(status=status, rows=rows, said=capsys.readouterr().out)

    return run


def test_a_notebook_that_keeps_crashing_is_given_up(grade, monkeypatch):
    monkeypatch.setattr(runner, "PATIENCE", 1)
    done = grade({"a/a.ipynb": notebook(PASS, "import os; os._exit(1)", COPIES_OFFSETS)})
    assert (done.rows["a"][BREAK], done.rows["a"][WRITE]) == ("passed", "error")
    assert "not run to its end" in done.said


@pytest.mark.slow
def test_grading_works_where_there_is_no_fork(grade, monkeypatch):
    monkeypatch.setattr(runner, "START_METHOD", "spawn")
    done = grade({"a/a.ipynb": notebook("while True: pass", PASS)}, "--timeout", "3")
    assert done.rows["a"][BREAK] == "passed" and "was stopped after 3 s" in done.said


def test_a_cell_of_an_unknown_type_is_not_skipped_in_silence(grade):
    done = grade({"a/a.ipynb": json.dumps(notebook(PASS)).replace('"code"', '"Code"')})
    assert done.rows["a"][BREAK] == "error" and "unknown type 'Code'" in done.said


def test_what_a_kernel_allows_is_allowed(grade):
    cells = ["%pip install nothing", "import asyncio\nawait asyncio.sleep(0)", "display(_)"]
    cells += ["%load_ext autoreload\n%autoreload 2", "%config Completer.use_jedi = False", "len?"]
    done = grade({"a/a.ipynb": notebook(*cells, f"%%time\n{PASS}")})
    assert done.rows["a"][BREAK] == "passed" and "Problems" not in done.said


def test_an_installer_is_skipped_and_other_commands_are_run(grade):
    made = "import os; assert os.listdir().count('a') == 1 and 'b' not in os.listdir()"
    done = grade({"a/a.ipynb": notebook("!echo > a", "!pip --version > b", f"{made}\n{PASS}")})
    assert done.rows["a"][BREAK] == "passed"


def lesson_file(number, solved=lambda task: False):
    """A lesson as the learner gets it, with the solutions to some of its exercises put in."""
    lesson = workspace.find_lesson(number)
    copy = nbformat.reads(workspace.fresh_copy(lesson), as_version=4)
    for task in filter(solved, tasks(lesson.slug)):
        cell = next(cell for cell in copy.cells if cell.source == task.starter + task.check)
        cell.source = f"{task.solution}\n{task.check}"
    return {f"{lesson.slug}.ipynb": copy}


def test_an_untouched_lesson_is_not_attempted(grade):
    done = grade({"a.zip": zipped(lesson_file("04"))})
    assert done.status == 0 and "···  0/3" in done.said and "Problems" not in done.said


@pytest.mark.slow
def test_one_whole_folder_does_not_change_what_the_totals_are_out_of(grade):
    homework = lesson_file("04", solved=lambda task: task.id != FOOL)
    whole = homework | lesson_file("02") | lesson_file("00", solved=lambda task: True)
    files = {"ana.zip": zipped(homework), "bo.zip": zipped(whole)}
    done = grade(files, "--lessons", "4")
    assert done.said.count(" 3/3 ") == 2 and done.status == 0
    required = [WRITE, BREAK, f"{WRITE}-bound"]
    assert list(done.rows["bo"])[:6] == ["learner", *required, "total", FOOL]
    assert "bo.zip/00-start-here.ipynb, 02-inclusive-ends.ipynb" in done.said
    unsaid = grade(files).said
    assert " 3/4 " in unsaid and "The totals include 00," in unsaid


def test_an_optional_exercise_is_shown_apart_and_costs_nothing(grade):
    done = grade({"a/a.ipynb": notebook(PASS, f"course.check({FOOL!r}, 1)")})
    assert (done.status, done.rows["a"]["total"], done.rows["a"][FOOL]) == (0, "1", "failed")
    assert re.search(r"1/3 +✗", done.said)


def test_the_latest_attempt_counts_where_it_answers(grade):
    first, second = (f"HW_al_attempt_2026-03-0{day}-10-00-00_work.ipynb" for day in (1, 2))
    done = grade({first: notebook(PASS, COPIES_OFFSETS), second: notebook(FAIL)})
    assert (done.rows["al"][BREAK], done.rows["al"][WRITE]) == ("failed", "failed")
    assert "passed in work.ipynb of 2026-03-01-10-00-00. The latest counts" in done.said


def test_a_learner_with_no_work_is_told_what_came_instead(grade, tmp_path):
    start = "HW_{}_attempt_2026-03-01-10-00-00"
    files = {f"{start.format('al')}_a.ipynb": notebook(PASS), f"{start.format('bo')}.txt": ""}
    files |= {f"{start.format('bo')}_a.{kind}": "" for kind in ("html", "pdf")}
    done = grade(files, "--feedback", str(tmp_path / "pages"))
    told = "No notebook or evidence record was found, only a.html, a.pdf."
    assert told in done.said and told in (tmp_path / "pages" / "bo.html").read_text("utf-8")
    assert all(f"\n  {name}\n" in done.said for name in list(files)[1:])


def test_a_canvas_file_gets_its_own_name_back_and_lateness_is_shown(grade):
    done = grade(
        {
            "leeana_LATE_41_900_work.ipynb": notebook(
                "import mine", "course.check(mine.ID, example)"
            ),
            "leeana_LATE_41_901_mine.py": f"ID = {BREAK!r}",
            "wubo_42_700_work.ipynb": notebook(PASS),
            "wubo_42_902_work-1.ipynb": notebook(FAIL),
        }
    )
    assert [row[BREAK] for row in done.rows.values()] == ["passed", "failed"]
    assert re.findall(r"(?m)^(\w+) .* late$", done.said) == ["leeana"]


def test_work_that_has_no_owner_fails_the_run(grade):
    done = grade({"wubo_42_7_a.ipynb": notebook(PASS), "mailed.ipynb": notebook(PASS)})
    assert done.status == 1 and "mailed.ipynb was not graded" in done.said


def record(exercise, source, status="passed"):
    return {"version": 1, "exercise": exercise, "status": status, "source": source}


@pytest.mark.slow
def test_evidence_is_run_again_and_its_status_is_not_believed(grade, tmp_path):
    saved = {}
    for task in tasks("04-chunk-citations"):
        # A function's source can be found only if it was run from a file.
        script = write(tmp_path, {f"{task.id}.py": task.solution}) / f"{task.id}.py"
        names = runpy.run_path(script, {"course": course, "spanlib": spanlib}, "__main__")
        saved[f"saved/{task.id}.json"] = eval(task.check, names).evidence()
    checks_another = f"course.check({BREAK!r}, ([[0, 10], [2, 4], [3, 12]], [2, 0, 9]))"
    done = grade(
        saved
        | {
            "forged/a.json": record(WRITE, f"{checks_another}\ndef f(chunks, cite):\n  return 0"),
            "forged/b.json": record(f"{WRITE}-bound", None),
            "modest/a.txt": record(BREAK, "[[[0, 10], [2, 4], [3, 12]], [2, 0, 9]]", "failed"),
            "newer/a.json": record(BREAK, "1") | {"version": 99},
        }
    )
    assert (done.rows["saved"]["total"], done.rows["saved"][FOOL]) == ("3", "passed")
    forged = [done.rows["forged"][id] for id in (WRITE, BREAK, f"{WRITE}-bound")]
    assert forged == ["failed", "not attempted", "error"]
    assert "a.json says 'passed', but its source gives 'failed'" in done.said
    assert (done.rows["modest"][BREAK], done.rows["newer"][BREAK]) == ("passed", "error")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @a", "' @a"),
        ("\t-1", "'\\t-1"),
        ("＋1", "'＋1"),
        ('a;=1,"b"', 'a;=1,"b"'),
        ("<b>\x1b[2J\n\udce9", "<b>\\x1b[2J\\n\\udce9"),
    ],
)
def test_odd_names_stay_text(name, cell):
    learner = Learner(name, {WRITE: Mark("failed", name, name)}, [name])
    report = Gradebook(Plan(Layout(name, [], [])), [learner], catalog.lessons())
    rows = list(csv.reader(io.StringIO(table.to_csv(report).encode().decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["learner", cell]
    assert table.to_text(report).replace("\n", "").isprintable()
    assert b"<b>\\x1b" not in page.to_page(report).encode()
    assert b"<b>\\x1b" not in feedback.to_page(learner, report.lessons).encode()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("nowhere", "nowhere"),
        ("class/a", "No sub-folder"),
        ("class --csv class/a/out.csv", "never changed"),
        ("class --html typo/out.html", "cannot be written"),
        ("class --html class", "not a file"),
        ("class/a/a.ipynb", "a folder or a zip"),
        ("class --lessons 04,99", "no lesson '99'"),
        ("class --feedback class/pages", "inside the download"),
        ("class --csv out --feedback out", "same file"),
        ("class --html out/A.html --feedback out", "same file"),
        ("class --csv out --html out", "same file"),
        ("class --csv out --html OUT", "same file"),
        ("class --csv CLASS/A/out.csv", "never changed"),
        ("~/class --csv ~/class/a/out.csv", "never changed"),
    ],
)
def test_an_unusable_call_is_refused_before_anything_runs(
    tmp_path, monkeypatch, capsys, words, cause
):
    monkeypatch.chdir(write(tmp_path, {"class/a/a.ipynb": notebook()}))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert main(["grade", *words.split()]) == 2
    said = capsys.readouterr().err
    assert cause in said and "Grading" not in said
