"""Whose is each file of a download? No notebook is run here."""

import io
import os
import zipfile

import pytest

from spanlib import SpanError
from spanlib.course.local.grading import download, handins, plan
from tests.cli.downloads import BREAK, FAIL, PASS, notebook, write, zipped

A, B = notebook(PASS), notebook(FAIL)
OTHER_LESSON = notebook("course.check('utf16-reslice', ...)")
RECORD = {"version": 1, "exercise": BREAK, "source": "1"}
WHEN = "attempt_2026-03-01-10-00-00"
CANVAS = {"leeana_41_900_hw.ipynb": A, "wubo_LATE_42_901_hw_2_3_final.ipynb": B}
FOLDERS = {"ana/hw.ipynb": A, "bo/hw.ipynb": B}


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path):
    def run(files, depth=None):
        if request.param == "zip":
            files = {"download": zipped(files)}
        path = write(tmp_path, files if request.param == "zip" else under("download", files))
        (tmp_path / "scratch").mkdir(exist_ok=True)
        listed = download.list_files(path / "download", tmp_path / "scratch")
        return plan.make_plan(handins.find_hand_ins(listed, depth))

    return run


def work_of(found):
    """Each learner's name, with how many of their files will be graded."""
    owners = [job.hand_in.name for job in found.jobs]
    return {hand_in.name: owners.count(hand_in.name) for hand_in in found.roster.hand_ins}


LAYOUTS = {
    "folders": (FOLDERS, {"ana": 1, "bo": 1}),
    "a wrapper": (under("week 2", FOLDERS), {"ana": 1, "bo": 1}),
    "wrappers, and what a Mac adds": (
        under("a/b", FOLDERS) | {"__MACOSX/a/._b": "", "a/.DS_Store": "", "marks.csv": ""},
        {"ana": 1, "bo": 1},
    ),
    "a wrapper with a name like Canvas's": (under("CS_101_2026_hw", FOLDERS), {"ana": 1, "bo": 1}),
    "a zip in a folder": ({"all.zip": zipped(FOLDERS)}, {"ana": 1, "bo": 1}),
    "the book's zips": (
        {"ana.zip": zipped({"a.ipynb": A, "b.ipynb": OTHER_LESSON}), "bo/x.zip": zipped({"a": A})},
        {"ana": 2, "bo": 1},
    ),
    "one learner": ({"ana/spanlib-lessons/hw.ipynb": A, "ana/x.txt": ""}, {"ana": 1}),
    "two final versions": (
        {"w/ana final/hw.ipynb": A, "w/bo final/hw.ipynb": B},
        {"ana final": 1, "bo final": 1},
    ),
    "the lessons alone": (
        {"04-chunk-citations.ipynb": A, "01-utf16-offsets.ipynb": OTHER_LESSON},
        {"learner": 2},
    ),
    "the lessons, and evidence": (
        {"04-chunk-citations.ipynb": A, "e.json": RECORD},
        {"learner": 2},
    ),
    "two copies in one learner's folder": (
        FOLDERS | {"ana/Copy of hw.ipynb": B},
        {"ana": 2, "bo": 1},
    ),
    "a zip beside what it held": (
        {"ana/hw.zip": zipped({"x.ipynb": A}), "ana/hw/x.ipynb": A, "bo/hw.ipynb": B},
        {"ana": 2, "bo": 1},
    ),
    "a learner with no notebook": (
        under("w", FOLDERS | {"cy/essay.pdf": ""}),
        {"ana": 1, "bo": 1, "cy": 0},
    ),
    "saved zips from the book": (
        {f"w/off-by-a-little{number}.zip": zipped({"a.ipynb": A}) for number in ("", " (1)")},
        {"off-by-a-little": 1, "off-by-a-little (1)": 1},
    ),
    "a folder and a zip of one name": (
        {"ana/hw.ipynb": A, "Ana.zip": zipped({"hw.ipynb": B})},
        {"ana (ana)": 1, "Ana (Ana.zip)": 1},
    ),
    "folders of files with names like Canvas's": (
        {"ana/hw_2026_10_a.ipynb": A, "bo/hw_2026_10_a.ipynb": B},
        {"ana": 1, "bo": 1},
    ),
    "Canvas": (CANVAS, {"leeana": 1, "wubo": 1}),
    "Canvas, wrapped": ({"x/submissions.zip": zipped(CANVAS)}, {"leeana": 1, "wubo": 1}),
    "Canvas, twice": (
        {"submissions.zip": zipped(CANVAS), **under("submissions", CANVAS)},
        {"leeana": 1, "wubo": 1},
    ),
    "Canvas, two sections": (
        {"a.zip": zipped(CANVAS), "b.zip": zipped({"yu_43_902_hw.ipynb": A})},
        {"leeana": 1, "wubo": 1, "yu": 1},
    ),
    "Canvas namesakes, a zip and a typed answer": (
        {
            "leeana_41_900_hw.ipynb": A,
            "leeana_late_52_901_off-by-a-little.zip": zipped({"a.ipynb": B}),
            "müllerzoë_43_text.html": "",
        },
        {"leeana (41)": 1, "leeana (52)": 1, "müllerzoë": 0},
    ),
    "Canvas, one learner's parts": (
        {"leeana_41_900_part-1.ipynb": A, "leeana_41_901_part-2.ipynb": B},
        {"leeana": 2},
    ),
    "Canvas, anonymous": (
        {"anon_aB3xZ_900_hw.ipynb": A, "LATE_anon_ab3xz_901_hw.ipynb": B},
        {"anon_aB3xZ (anon_aB3xZ)": 1, "anon_ab3xz (anon_ab3xz)": 1},
    ),
    "Canvas, one learner's zip": ({"leeana_41_900_x.zip": zipped({"a.ipynb": A})}, {"leeana": 1}),
    "Moodle": (
        {
            "Ana Lee_41_assignsubmission_file/hw.ipynb": A,
            "Ana Lee_41_assignsubmission_onlinetext/onlinetext.html": "",
            "王 芳_42_assignsubmission_file_/hw.zip": zipped({"hw/a.ipynb": B}),
            "Cy Yu_43_assignsubmission_onlinetext_/onlinetext.html": "",
        },
        {"Ana Lee": 1, "王 芳": 1, "Cy Yu": 0},
    ),
    "Moodle, with a name that starts with a full stop": (
        {
            ". Lee_41_assignsubmission_file/hw.ipynb": A,
            "._. Lee_41_assignsubmission_file": "",
            "Bo_42_assignsubmission_file/hw.ipynb": B,
        },
        {". Lee": 1, "Bo": 1},
    ),
    "Blackboard, for an assignment that starts with a full stop": (
        {f".NET_{name}_{WHEN}_hw.ipynb": A for name in ("al", "bo")},
        {"al": 1, "bo": 1},
    ),
    "Moodle, flat and blind": (
        {f"Participant_{id}_assignsubmission_file_hw.ipynb": A for id in (41, 42)},
        {"Participant (41)": 1, "Participant (42)": 1},
    ),
    "Blackboard": (
        under(
            "gradebook_CS_1_Homework_2026-03-02-09-00-00",
            {
                f"Week_2_a_lee_{WHEN}_hw.ipynb": A,
                f"Week_2_a_lee_{WHEN}.txt": "\ufeffName: Ana Lee (a_lee)\r\nAssignment: Week_2\r\n",
                f"Week_2_b_lee_{WHEN}_hw.zip": zipped({"hw.ipynb": B}),
                f"Week_2_cy_{WHEN}.txt": "Name: Cy (Sam) Yu (cy)\n".encode("utf-16"),
            },
        ),
        {"Ana Lee": 1, "b_lee": 1, "Cy (Sam) Yu": 0},
    ),
}


@pytest.mark.parametrize(("files", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_each_learner_is_found_once(read, files, expected):
    assert work_of(read(files)) == expected


UNCLEAR = {
    "loose notebooks": ({"ana.ipynb": A, "bo.ipynb": B}, 1),
    "loose notebooks in a wrapper": ({"w/hw-ana.ipynb": A, "w/hw-bo.ipynb": B}, 2),
    "one of them final": ({"w/ana-final.ipynb": A, "w/bo.ipynb": B}, 2),
    "a section each": ({"x/ana.ipynb": A, "x/bo.ipynb": A, "y/cy.ipynb": A, "y/di.ipynb": A}, 2),
    "a wrapper beside a folder": (under("w", FOLDERS) | {"key/key.ipynb": A}, 2),
    "a wrapper beside a notebook": (under("w", FOLDERS) | {"key.ipynb": A}, 2),
    "numbered folders": (under("w", {"s1/a.ipynb": A, "s2/a.ipynb": A}) | {"x/a.ipynb": A}, 2),
    "no lesson in common": ({"w/ana/a.ipynb": A, "w/bo/b.ipynb": OTHER_LESSON}, 2),
    "names that only look like Canvas's": ({"hw_2_1_ana.ipynb": A, "hw_2_1_bo.ipynb": B}, 1),
    "dates that look like Canvas's ids": ({"hw_3_10_ana.ipynb": A, "hw_3_11_bo.ipynb": B}, 1),
    "saved attachments": ({"w/hw.ipynb": A, "w/hw (1).ipynb": B, "w/hw (2).ipynb": B}, 2),
    "loose evidence in a wrapper": ({"w/ana.json": RECORD, "w/bo.json": RECORD}, 2),
    "a notebook beside a folder": ({"w/ana.ipynb": A, "w/bo/hw.ipynb": B}, 2),
    "a copy": ({"w/X.ipynb": A, "w/Copy of X.ipynb": B}, 2),
    "a backup": ({"w/hw final.ipynb": A, "w/backup.ipynb": B}, 2),
    "a final copy beside a name": ({"w/hw-final.ipynb": A, "w/hw-bo.ipynb": B}, 2),
}


@pytest.mark.parametrize(("files", "depth"), UNCLEAR.values(), ids=UNCLEAR)
def test_what_could_be_two_learners_is_refused_with_a_way_on(read, files, depth):
    with pytest.raises(SpanError, match=f"--depth {depth}"):
        read(files)
    found = work_of(read(files, depth))
    assert len(found) > 1 and set(found.values()) == {1}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"ana/v1/hw.ipynb": A, "ana/v2/hw.ipynb": B, "bo/hw.ipynb": A}, {"ana": 2, "bo": 1}),
        ({"ana/lessons/hw.ipynb": A, "ana/data/x.txt": ""}, {"ana": 1}),
    ],
)
def test_sub_folders_are_one_learners_only_when_the_instructor_says_so(read, files, expected):
    with pytest.raises(SpanError, match="If one, add --depth 1"):
        read(files)
    assert work_of(read(files, 1)) == expected


def test_a_download_inside_a_hand_in_is_refused(read):
    with pytest.raises(SpanError, match="late seems to hold a Canvas download"):
        read(FOLDERS | {"cy/hw.ipynb": A} | under("late", CANVAS))


def test_a_folder_of_late_learners_is_not_one_learner(read):
    with pytest.raises(SpanError, match="late/cy\n  late/di"):
        read(FOLDERS | {"late/cy/hw.ipynb": A, "late/di/hw.ipynb": B})


def test_the_reading_is_stated_and_every_file_is_accounted_for(read):
    others = {
        "leeana_41_902_notes.pdf": plan.NOT_WORK,
        "wubo_LATE_42_903_more.zip": plan.UNREADABLE,
        "mailed.ipynb": plan.NO_OWNER,
        "late.7z": plan.NO_OWNER,
        ".DS_Store": plan.CLUTTER,
    }
    found = read(under("w", CANVAS | dict.fromkeys(others, "x")))
    assert found.roster.reading == "a Canvas download, inside w"
    assert {path.name: why for why, paths in found.left_out() for path in paths} == others
    assert [hand_in.late for hand_in in found.roster.hand_ins] == [False, True]


def test_a_zip_cannot_name_a_place_outside_itself(read, tmp_path):
    names = ["../../out.ipynb", f"{tmp_path}/out.ipynb", "C:/out.ipynb", "a\\..\\..\\out.ipynb"]
    found = read({"ana.zip": zipped(dict.fromkeys([*names, "a\\hw.ipynb"], A)), "bo/b.ipynb": B})
    assert [job.item.name for job in found.jobs] == ["a/hw.ipynb", "b.ipynb"]
    assert ["leads out" in problem for problem in found.problems["ana"]] == [True] * len(names)
    assert not list(tmp_path.rglob("out.ipynb"))


def test_a_zip_that_is_too_large_or_too_deep_costs_only_its_owner(read, monkeypatch):
    monkeypatch.setattr(download, "LARGEST_ZIP", 50_000)
    deep = zipped({"hw.ipynb": A})
    for _ in range(download.DEEPEST_ZIP):
        deep = zipped({"in.zip": deep})
    large = zipped({"hw.ipynb": A, "zeros": bytes(50_000)})
    found = read({"ana.zip": large, "bo/hw.ipynb": B, "cy.zip": deep})
    assert work_of(found) == {"ana": 0, "bo": 1, "cy": 0}
    assert found.lost_work == {"ana", "cy"} and "unpacks to more" in found.problems["ana"][0]


def test_zips_that_are_too_large_together_are_refused(read, monkeypatch):
    monkeypatch.setattr(download, "LARGEST_DOWNLOAD", 50_000)
    with pytest.raises(SpanError, match="in all"):
        read({f"{name}.zip": zipped({"a.ipynb": A, "zeros": bytes(30_000)}) for name in "ab"})


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_are_read_when_a_zip_does_not_state_their_encoding(read, encoding):
    name = "Zoë".encode(encoding)
    stand_in = "Q" * len(name)
    content = zipped({f"{stand_in}/a.ipynb": A, "bo/b.ipynb": B}).replace(stand_in.encode(), name)
    assert work_of(read({"all.zip": content})) == {"Zoë": 1, "bo": 1}


def test_two_files_of_one_name_in_a_zip_are_both_kept(read):
    content = zipped({"hw.ipynb": A, "QQ.ipynb": OTHER_LESSON}).replace(b"QQ.ipynb", b"hw.ipynb")
    assert len(zipfile.ZipFile(io.BytesIO(content)).namelist()) == 2
    assert work_of(read({"ana.zip": content, "bo/b.ipynb": B}))["ana"] == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes in folders")
def test_links_out_of_a_hand_in_and_pipes_are_left_out(tmp_path):
    write(tmp_path, {"a/own.ipynb": A, "b/theirs.ipynb": A})
    links = {"alias.ipynb": "own.ipynb", "x.ipynb": "../b/theirs.ipynb", "up": "..", "o": "o"}
    for name, target in links.items():
        (tmp_path / "a" / name).symlink_to(target)
    os.mkfifo(tmp_path / "a" / "pipe.ipynb")
    found = plan.make_plan(handins.find_hand_ins(download.list_files(tmp_path, tmp_path)))
    assert [job.item.name for job in found.jobs] == ["alias.ipynb", "own.ipynb", "theirs.ipynb"]
    assert [line.split()[0] for line in found.problems["a"]] == ["o", "pipe.ipynb", "up", "x.ipynb"]
