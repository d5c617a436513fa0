"""What the capstone says about its own bugs, beyond the tests that every lesson gets."""

import json
import re
from ast import literal_eval
from itertools import combinations

import pytest

import spanlib
from spanlessons.l13_capstone import reference
from spanlessons.l13_capstone.exercises import BREAK, CHECK, REPAIRS, WHOLE
from spanlessons.l13_capstone.explorers import EXPLORER, FIRST, citation, preset
from spanlessons.l13_capstone.mistakes import cleaning_by
from spanlessons.l13_capstone.reference import POLICY, STAGES, browser_slice, run, with_bugs
from spanlib import course
from spanlib.course.checking import guard, yours
from spanlib.course.pictures.explorer import step
from tests.lessons import markdown, notebook, tasks

MIXES = [mix for count in range(1, 6) for mix in combinations(STAGES, count)]
TASKS = {task.id: task for task in tasks("13-capstone")}
CELLS = [cell.source for cell in notebook("13-capstone").cells if cell.cell_type == "code"]


def execute(*sources):
    names = {"__name__": "__main__"}
    with guard.quiet():
        for source in sources:
            if "course.explore(" not in source:
                exec(source, names)
    return names


@pytest.fixture(scope="module")
def lesson():
    return execute(*CELLS)


@pytest.fixture(scope="module")
def solved():
    return execute(CELLS[0], *(task.solution for task in TASKS.values()))


def test_the_bound_its_table_has_the_right_results():
    rows = re.findall(r"^\| `(.+)` \| (\d) \| `(.+)` \| `(.+)` \|$", markdown("13-capstone"), re.M)
    assert len(rows) == 4
    for row in rows:
        page, number, quote, result = map(literal_eval, row)
        assert run(page.encode(), number, quote).sent == result
        assert number == len(reference.split(page)) - 1  # claim A
        for wrong in (BREAK.suspect, cleaning_by("lower", "whitespace")):  # claims C and E
            assert wrong(page.encode(), number, quote) == result


PLANTED = [
    reference.translating_read,
    reference.find_the_first,
    reference.place_from_the_top,
    reference.unchanged,
    reference.unchanged,
]


@pytest.mark.parametrize(("stage", "repair"), [*zip(PLANTED, REPAIRS, strict=True)], ids=STAGES)
def test_each_planted_stage_is_caught_and_named(stage, repair):
    assert course.check(repair.id, stage).misconception == repair.misconceptions[0].name


def joined(repairs):
    """The viewer that the five optional exercises make together."""

    def cite(data, number, quote):
        page = repairs["read_page"](data)
        cleaned, chunks = reference.chunked(reference.clean(page))
        if (found := repairs["find_quote"](chunks[number], quote)) is None:
            return None
        zero = repairs["place_chunks"](cleaned, chunks)[number]
        span = repairs["trace_back"](page, zero + found[0], zero + found[1])
        return repairs["to_browser"](page, *span)

    return cite


def test_the_five_repairs_make_a_right_viewer(solved):
    assert course.check("pipeline", joined(solved)).passed


def with_nfkc(text, start, end):
    """Lesson 07's call, pasted into the repair of ``trace``."""
    return spanlib.normalize(text, "nfkc", "casefold", "whitespace").to_source(start, end)


def test_a_repair_that_also_normalises_brings_mondays_highlight_back_and_is_refused(solved):
    cite = joined(solved | {"trace_back": with_nfkc})
    page = "Mugs™, Cups™ and Jugs™ go back within 30 days or so."
    span = cite(page.encode(), 0, "30 days")
    assert browser_slice(page, *span) == "in 30 d"

    verdict = course.check("pipeline-trace", with_nfkc)
    assert (verdict.status, verdict.misconception) == ("failed", "cleaned more than clean does")
    assert course.check("pipeline", cite).status == "failed"
    assert solved["is_right"](page, 0, "30 days", span) is False


def test_only_a_file_can_start_with_a_bom():
    assert not CHECK.allows(("\ufeffa", 0, "a", [1, 2]))
    assert WHOLE.oracle("\ufeff\ufeffa".encode(), 0, "a") == [1, 2]


def test_each_of_the_31_mixes_of_bugs_fails_a_fixture():
    assert len(MIXES) == 31
    for mix in MIXES:
        assert course.score(with_bugs(*mix), WHOLE.fixtures).passed < len(WHOLE.fixtures), mix


def test_mondays_highlight_needs_three_repairs(lesson):
    assert lesson["monday"] == POLICY
    monday = POLICY.encode(), 1, "30 days"
    harmless = [mix for mix in MIXES if run(*monday, mix).sent == run(*monday).sent]
    assert harmless == [("find",), ("place",), ("find", "place")]


@pytest.mark.parametrize("stage", STAGES)
def test_the_checks_fixtures_are_what_the_bugs_really_give(lesson, stage):
    page, number, quote, span = next(a for name, a, _ in CHECK.fixtures if name.endswith(stage))
    assert span == run(page.encode(), number, quote, [stage]).sent
    assert lesson["looks_right"](page, number, quote, span) == (stage == "find")


def test_the_solutions_check_catches_the_sixth_bug(solved):
    data, number, quote = (solved[f"my_{name}"] for name in WHOLE.parameters)
    for viewer, right in [(BREAK.suspect, False), (solved["my_cite"], True)]:
        span = viewer(data, number, quote)
        assert solved["is_right"](data.decode(), number, quote, span) is right


def test_a_quote_across_a_line_end_is_among_the_inputs():
    assert ("", (b"a\r\na", 0, "a a"), [0, 4]) in WHOLE.inputs


def monday(*repaired):
    bugs = {"trace", "send"} - set(repaired)
    return step(EXPLORER, change=preset(POLICY, 16, 23, bugs))


def test_the_explorers_things_to_try():
    assert "[18, 25]" in monday("trace")["message"]
    assert monday("trace", "send")["ok"]
    views = [step(EXPLORER, change=state) for state in EXPLORER.presets.values()]
    assert [view["ok"] for view in views] == [True, False, True]


def test_the_span_in_the_break_its_solution_grows():
    assert run(POLICY.encode(), 1, "return 🎁 in")[1:] == ([4, 15], [5, 17], [5, 18])


def test_the_readers_check_is_shown_the_bug_that_it_misses(lesson):
    yours.remember(CHECK.id, lesson["looks_right"])
    view = step(EXPLORER, change={"call": "is_right('No, no', 0, 'no', [0, 2])"})
    assert (view["state"]["find_stage"], view["yours"]["ok"]) == ("broken", False)


def test_the_small_explorer_shows_the_old_viewer():
    opening = step(FIRST)
    assert "'30 days'. The customer sees 'in 30 d'" in opening["message"]
    assert "marks 'in 30 d'" in monday()["message"]
    assert step(FIRST, change={"start": 0, "end": 3})["ok"] is True


def test_no_preset_gives_away_the_sixth_bug():
    for state in EXPLORER.presets.values():
        data, number, quote = citation(**EXPLORER.fields(state))
        assert BREAK.suspect(data, number, quote) == run(data, number, quote).sent


def test_the_counterexample_to_claim_e():
    assert cleaning_by("lower", "whitespace")("Straße".encode(), 0, "strasse") is None


def test_evidence_is_saved_only_with_a_pass_and_a_claim(tmp_path, monkeypatch):
    folder = tmp_path / "lessons"
    folder.mkdir()
    monkeypatch.chdir(folder)
    saving = next(cell for cell in CELLS if ".save(" in cell)
    names = execute(*CELLS, TASKS["pipeline"].solution, saving)
    assert not list(folder.iterdir())

    # From a file, because the record holds the source, and exec alone keeps none.
    answer = tmp_path / "answer.py"
    claimed = TASKS["pipeline"].solution.replace(
        "quote):\n    original", 'quote):\n    """My claim."""\n    original'
    )
    answer.write_text(claimed, encoding="utf-8")
    exec(compile(claimed, answer, "exec"), names)
    exec(saving, names)
    record = json.loads((folder / "citation-evidence.json").read_bytes())
    assert (record["status"], len(record["observations"])) == ("passed", len(WHOLE.inputs))
    assert "My claim." in record["source"]
