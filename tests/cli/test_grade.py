"""Starting a run costs seconds, so each download is graded once, and many tests read its report."""

import csv
import io
import json
import os
import re
import runpy
import stat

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
from spanlib.course.local.grading.handins import Roster
from spanlib.course.local.grading.plan import NO_OWNER, GradingPlan
from spanlib.course.local.grading.results import Gradebook, Learner
from spanlib.course.local.grading.runner import Grade
from tests.cli.downloads import (
    BREAK,
    COPIES_OFFSETS,
    FAIL,
    PASS,
    WRITE,
    as_bytes,
    grade,
    notebook,
    write,
    zipped,
)
from tests.lessons import tasks
from tests.support import cases

BOUND, FOOL = "stitch-citation-bound", "stitch-citation-fool"
CRASH = "import os; os._exit(1)"
DEAF_LOOP = """import signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
while True: time.sleep(1)"""
MEDDLES = """import spanlib
course.check = course.checker.check = spanlib.Span = None"""
WHAT_A_KERNEL_ALLOWS = [
    "%pip install nothing",
    "!pip --version > made-by-pip",
    "import os; assert not os.path.exists('made-by-pip')",
    "import asyncio\nawait asyncio.sleep(0)",
    "display(_)",
    "%load_ext autoreload\n%autoreload 2",
    "%config Completer.use_jedi = False",
    "len?",
    "import time; time.sleep(2.2)  # as on a busy machine",
    f"%%time\n{PASS}",
]


def awkward_class():
    forged = notebook(PASS, FAIL, "print('✓ Passed.')", COPIES_OFFSETS)
    forged.cells[2].outputs = [v4.new_output("stream", text="✓ Passed.")]
    forged.cells[2].metadata.tags = ["skip-execution"]
    varied = notebook(
        "input()",
        "exit()",
        "import os, mine; os.remove('mine.py'); open('new.txt', 'w').close()",
        "from spanlib.course import check as c\n_ = c(answer=example, exercise_id=mine.ID);",
    )
    return {
        "forged/a.ipynb": forged,
        "forged/spanlib-progress.json": {"version": 1, "passed": {BREAK: "", WRITE: ""}},
        "forged/.ipynb_checkpoints/a-checkpoint.ipynb": notebook(PASS),
        "forged/old-copies/a.1.ipynb": notebook(PASS),
        "varied/deep/home work.txt": json.dumps(varied).encode("utf-16"),
        "varied/deep/mine.py": f"ID = {BREAK!r}",
        "varied/deep/spanlib.py": "raise ImportError",
        "modular/a.ipynb": notebook("import tests, yaml", "course.check(tests.ID, yaml.EXAMPLE)"),
        "modular/tests.py": f"ID = {BREAK!r}",
        "modular/yaml.py": "from __main__ import example as EXAMPLE",
        "magical/a.ipynb": notebook(*WHAT_A_KERNEL_ALLOWS),
        "typo/a.ipynb": notebook(PASS, f"def f(:\n{PASS}", COPIES_OFFSETS),
        "loop/a.ipynb": notebook("kept = example\nwhile True: print('x' * 99)", "kept", PASS),
        "deaf/a.ipynb": notebook(f"{DEAF_LOOP}\n{COPIES_OFFSETS}", PASS),
        "crasher/a.ipynb": notebook(f"{COPIES_OFFSETS}\n{CRASH}", PASS),
        "hopeless/a.ipynb": notebook(PASS, *[CRASH] * runner.MOST_STOPPED_CELLS, COPIES_OFFSETS),
        "halved/a.ipynb": json.dumps(notebook(COPIES_OFFSETS))[:-30],
        "resent/a.ipynb": json.dumps(notebook(COPIES_OFFSETS))[:-30],
        "resent/b.ipynb": notebook(PASS),
        "garbage/a.ipynb": "",
        "retyped/a.ipynb": json.dumps(notebook(PASS)).replace('"code"', '"Code"'),
        "twice/a.ipynb": notebook(PASS),
        "twice/b.ipynb": notebook(FAIL, f"course.check({BOUND!r}, 'ABCD')"),
        "zipped/work.zip": "PK",
        "meddler/a.ipynb": notebook(PASS, MEDDLES),
        "scratch/a.ipynb": notebook(PASS, FAIL),
        "lineless/a.ipynb": notebook(),
        "stray.ipynb": notebook(PASS),
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder, files = tmp_path_factory.mktemp("grade"), awkward_class()
    done = grade(folder, files, "--timeout", "2")
    kept = {p: p.read_bytes() for p in (folder / "class").rglob("*") if p.is_file()}
    done.unchanged = kept == {folder / "class" / name: as_bytes(files[name]) for name in files}
    return done


@pytest.mark.slow
class TestAClass:
    @pytest.mark.parametrize(
        ("learner", "written", "broken", "problem"),
        [
            ("forged", "failed", "failed", "passed in cell 2 of a.ipynb, but a later check"),
            ("meddler", "not attempted", "passed", ""),
            ("modular", "not attempted", "passed", ""),
            ("magical", "not attempted", "passed", ""),
            ("varied", "not attempted", "passed", "cell 2 (input()) raised EOFError"),
            ("typo", "failed", "error", "cell 3 (def f(:) raised SyntaxError"),
            ("loop", "not attempted", "passed", "cell 2 (kept = example) was stopped after 2 s"),
            ("deaf", "error", "passed", "was stopped after 2 s; the notebook was run again"),
            ("crasher", "failed", "passed", "crashed the kernel"),
            ("hopeless", "error", "passed", "not run to its end"),
            ("halved", "error", "error", "is not JSON. It should be sent again"),
            ("resent", "error", "passed", "a.ipynb is corrupt"),
            ("garbage", "error", "error", "the file is empty"),
            ("retyped", "error", "error", "unknown type"),
            ("twice", "not attempted", "passed", "passed in a.ipynb, failed in b.ipynb"),
            ("zipped", "error", "error", "Unpack the archive"),
            ("lineless", "not attempted", "not attempted", "none of its cells calls course.check"),
        ],
    )
    def test_a_fault_costs_only_what_it_breaks(self, graded, learner, written, broken, problem):
        assert (graded.rows[learner][WRITE], graded.rows[learner][BREAK]) == (written, broken)
        told = [line for line in graded.problems(learner) if "No cell checks" not in line]
        assert bool(told) == bool(problem)
        assert problem in "".join(told)
        assert (
            page.to_html(problem) in graded.html and page.to_html(problem) in graded.pages[learner]
        )

    def test_hand_ins_are_never_changed(self, graded):
        assert graded.unchanged

    def test_the_csv_keeps_its_first_columns_and_adds_a_total(self, graded):
        columns, released = list(graded.rows["typo"]), cases("grade-csv-1")
        # Lesson 13's columns keep their headings. Six are now optional, and so follow the total.
        in_place = released[: released.index("pipeline-read")]
        assert columns[: len(in_place)] == in_place
        assert set(released) <= set(columns)
        assert columns.index("pipeline") < columns.index("total") < columns.index("pipeline-read")
        assert columns.index("total") < columns.index(FOOL)
        assert (graded.rows["crasher"]["total"], graded.rows["forged"]["total"]) == ("1", "0")
        assert graded.rows["garbage"]["utf16-reslice"] == "not attempted"

    def test_a_truncated_notebook_is_to_be_sent_again(self, graded):
        assert graded.rows["halved"][BOUND] == "error" and "Send it again" in graded.pages["halved"]
        assert "restart the kernel" not in graded.pages["halved"]
        assert "restart the kernel" in graded.pages["typo"]

    def test_a_pass_that_a_scratch_cell_overrode_is_flagged(self, graded):
        assert re.search(r"(?m)^scratch .* pass overridden$", graded.said)
        assert not re.search(r"(?m)^twice .* pass overridden$", graded.said)
        assert 'title="failed: pass overridden"' in graded.html
        assert "An earlier cell passed this" in graded.pages["scratch"]

    def test_a_failure_with_no_name_explains_itself(self, graded):
        verdict = catalog.exercise(BREAK).judge(([[0, 4]], [0, 1, 3]))
        assert page.to_html(verdict.headline.replace("`", "")) in graded.html
        assert "Misjudged claim " in graded.html

    def test_each_learner_gets_a_page_that_names_no_one_else(self, graded):
        assert graded.pages.keys() == graded.rows.keys()
        for name, html in graded.pages.items():
            assert [other for other in graded.rows if re.search(rf"\b{other}\b", html)] == [name]
        verdict = catalog.exercise(WRITE).judge(lambda chunks, cite: list(cite[1:]))
        said = BeautifulSoup(graded.pages["typo"], "html.parser").text
        assert verdict.counterexample.split("\n")[0] in said
        assert "Reread steps 1 and 2 of lesson 04" in said
        assert "in the explorer" not in said, "a button that needs the lesson's page"

    def test_the_commonest_misconception_comes_first_with_its_counterexample(self, graded):
        verdict = catalog.exercise(WRITE).judge(lambda chunks, cite: list(cite[1:]))
        assert f"3 × {verdict.misconception} ({WRITE})" in graded.said
        first = graded.html.split("<section>")[1]
        assert verdict.misconception in first
        assert "crasher, forged, typo" in re.sub("<.*?>", "", first)
        assert page.to_html(verdict.counterexample.split("\n")[0]) in first

    def test_work_with_a_doubtful_owner_is_shown(self, graded):
        assert "stray.ipynb was not graded" in graded.said
        assert "twice/a.ipynb and b.ipynb were taken as one learner's" in graded.said


def lesson_file(number, solved=lambda task: False, checked=lambda task: True):
    """A lesson as the learner gets it, with the solutions to some of its exercises put in."""
    lesson = workspace.find_lesson(number)
    copy = nbformat.reads(workspace.fresh_copy(lesson), as_version=4)
    for task in filter(solved, tasks(lesson.slug)):
        cell = next(cell for cell in copy.cells if cell.source == task.starter + task.check)
        cell.source = f"{task.solution}\n{task.check * checked(task)}"
    return {f"{lesson.slug}.ipynb": copy}


def record(exercise, source, status="passed"):
    return {"version": 1, "exercise": exercise, "status": status, "source": source}


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    solved = lesson_file("04", solved=lambda task: task.id != FOOL)
    checks_another = f"course.check({BREAK!r}, ([[0, 10], [2, 4], [3, 12]], [2, 0, 9]))"
    files = {
        "ana.zip": zipped(solved),
        "whole.zip": zipped(solved | lesson_file("02") | lesson_file("00", lambda task: True)),
        "untouched.zip": zipped(lesson_file("04")),
        "mistaken.zip": zipped(lesson_file("02", lambda task: True)),
        "lineless.zip": zipped(lesson_file("04", lambda task: True, lambda task: task.id != WRITE)),
        "eager/a.ipynb": notebook(PASS, f"course.check({FOOL!r}, 1)"),
        "forged/a.json": record(WRITE, f"{checks_another}\ndef f(chunks, cite):\n  return 0"),
        "forged/b.json": record(BOUND, None),
        "modest/a.txt": record(BREAK, "[[[0, 10], [2, 4], [3, 12]], [2, 0, 9]]", "failed"),
        "newer/a.json": record(BREAK, "1") | {"version": 99},
    }
    for task in tasks("04-chunk-citations"):
        # A function's source can be found only if it was run from a file.
        script = write(folder, {f"{task.id}.py": task.solution}) / f"{task.id}.py"
        names = runpy.run_path(script, {"course": course, "spanlib": spanlib}, "__main__")
        files[f"saved/{task.id}.json"] = eval(task.check, names).evidence()
    return grade(folder, files, "--lessons", "4")


@pytest.mark.slow
class TestOneLesson:
    def test_a_whole_folder_does_not_change_what_the_totals_are_out_of(self, homework):
        assert len(re.findall(r"(?m)^(ana|whole) .* 3/3 ", homework.said)) == 2
        assert list(homework.rows["whole"])[:6] == ["learner", WRITE, BREAK, BOUND, "total", FOOL]
        assert "whole.zip/00-start-here.ipynb, 02-inclusive-ends.ipynb" in homework.said

    def test_an_untouched_lesson_is_not_attempted_and_does_nothing_forbidden(self, homework):
        assert re.search(r"(?m)^untouched +···  0/3", homework.said)
        assert homework.problems("untouched") == homework.problems("ana") == []

    @pytest.mark.parametrize(
        ("learner", "total", "cause"),
        [
            ("mistaken", "0", "No file checks lesson 04. What was handed in is lesson 02."),
            ("lineless", "2", f"No cell checks {WRITE}. An answer is marked only by its check"),
        ],
    )
    def test_both_are_told_why_marks_are_missing(self, homework, learner, total, cause):
        assert homework.rows[learner]["total"] == total
        assert cause in homework.problems(learner)[0] and cause in homework.pages[learner]

    def test_an_optional_exercise_is_shown_apart(self, homework):
        assert re.search(r"(?m)^eager .* 1/3 +✗", homework.said)

    def test_evidence_is_run_again_and_its_status_is_not_believed(self, homework):
        rows = homework.rows
        assert (rows["saved"]["total"], rows["saved"][FOOL]) == ("3", "passed")
        forged = [rows["forged"][id] for id in (WRITE, BREAK, BOUND)]
        assert forged == ["failed", "not attempted", "error"]
        assert "a.json says 'passed', but its source gives 'failed'" in homework.said
        assert (rows["modest"][BREAK], rows["newer"][BREAK]) == ("passed", "error")


@pytest.mark.slow
def test_on_blackboard_the_latest_attempt_counts_where_it_answers(tmp_path):
    name = "HW_{}_attempt_2026-03-0{}-10-00-00{}".format
    no_work = {name("bo", 1, end): "" for end in (".txt", "_a.html", "_a.pdf")}
    files = {
        name("al", 1, "_work.ipynb"): notebook(PASS, COPIES_OFFSETS),
        name("al", 2, "_work.ipynb"): notebook(FAIL),
    }
    done = grade(tmp_path, files | no_work)
    assert (done.rows["al"][BREAK], done.rows["al"][WRITE]) == ("failed", "failed")
    assert "passed in work.ipynb of 2026-03-01-10-00-00. The latest counts" in done.said
    told = "No notebook or evidence record was found, only a.html, a.pdf."
    assert told in done.said and told in done.pages["bo"]
    assert all(f"\n  {name}\n" in done.said for name in no_work)


@pytest.mark.slow
def test_on_canvas_files_were_handed_in_together_and_get_their_names_back(tmp_path, capsys):
    files = {
        "leeana_LATE_41_900_work.ipynb": notebook("import mine", "course.check(mine.ID, example)"),
        "leeana_LATE_41_901_mine.py": f"ID = {BREAK!r}",
        "wubo_42_700_part-1.ipynb": notebook(PASS),
        "wubo_42_902_part-2.ipynb": notebook(FAIL, f"course.check({FOOL!r}, 1)"),
    }
    done = grade(tmp_path, files)
    assert [row[BREAK] for row in done.rows.values()] == ["passed", "passed"]
    assert re.findall(r"(?m)^(\w+) .* late$", done.said) == ["leeana"]
    assert done.status == 0, "a failed optional exercise costs nothing"
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("roster", "not_graded", "is_well"),
    [
        (Roster("", [], []), {}, True),
        (Roster("", [], [], ["a doubt"]), {}, False),
        (Roster("", [], []), {NO_OWNER: ["mailed.ipynb"]}, False),
    ],
)
def test_work_without_a_sure_owner_fails_the_run(roster, not_graded, is_well):
    assert Gradebook(GradingPlan(roster, not_graded=not_graded), [], []).all_is_well() == is_well


def test_a_lesson_that_few_attempted_is_pointed_out():
    first = catalog.lessons()[0]
    marks = {WRITE: Grade("passed")}
    eager = Learner("a", marks | {first.exercises[0].id: Grade("passed")}, [])
    lessons = [first, workspace.find_lesson("04")]
    book = Gradebook(GradingPlan(Roster("", [], [])), [eager, Learner("b", marks, [])], lessons)
    assert "The totals include 00," in table.to_text(book)


# These hand-ins are empty files, so that no time goes on running them.


@pytest.mark.parametrize("name", ["out.csv", "out.html", "new/pages/ana.html"])
def test_only_its_own_output_is_replaced(tmp_path, capsys, name):
    files = {"ana/a.ipynb": ""}
    assert grade(tmp_path, files).status == grade(tmp_path, files, "--lessons", "4").status == 1
    mine = "learner,total,comment\r\n" if name == "out.csv" else "<title>My notes</title>"
    write(tmp_path, {name: mine})
    assert grade(tmp_path, files).status == 2 and "--force" in capsys.readouterr().err
    assert (tmp_path / name).read_bytes() == mine.encode()
    assert grade(tmp_path, files, "--force").status == 1
    assert (tmp_path / name).read_bytes() != mine.encode()


def test_the_last_class_does_not_stay_in_the_feedback_folder(tmp_path, capsys):
    grade(tmp_path, {"ana/a.ipynb": ""})
    (tmp_path / "class" / "ana").rename(tmp_path / "class" / "bo")
    write(tmp_path, {"new/pages/mine.html": "<title>Feedback for everyone</title>"})
    assert grade(tmp_path, {}).status == 2 and "such as ana.html" in capsys.readouterr().err
    done = grade(tmp_path, {}, "--force")
    assert done.pages.keys() == {"bo", "mine"} and "Removed" in done.said


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("private", ["class", "class/ana/a.ipynb"])
def test_reports_are_as_private_as_the_download(tmp_path, private):
    (write(tmp_path, {"class/ana/a.ipynb": ""}) / private).chmod(0o700)
    grade(tmp_path, {})
    for name in ("out.csv", "out.html", "new/pages/ana.html"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600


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
    learner = Learner(name, {WRITE: Grade("failed", name, name)}, [name])
    report = Gradebook(GradingPlan(Roster(name, [], [])), [learner], catalog.lessons())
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
