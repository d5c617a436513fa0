"""Every case is fair, and can be worked in its explorer alone."""

import html
import json
import re
import unicodedata
from hashlib import sha256
from itertools import combinations

import pytest

from spanlessons.l19_clinic import dealing, explorers
from spanlessons.l19_clinic.faults import FAULTS
from spanlessons.l19_clinic.guides import GUIDES
from spanlessons.l19_clinic.reference import PLAIN, PROBES, Experiment, can_be_typed, system_of
from spanlib import SpanError, course
from spanlib.course import catalog, kit
from spanlib.course.pictures.explorer import static_html, step
from spanlib.course.web import outputs
from tests.course.answers.l19_clinic import by_trying
from tests.lessons import notebook, tasks

FIRST_300 = [course.case(number) for number in range(300)]
CASES = FIRST_300 + [
    course.case(number, upto=upto) for upto in ("02", "04", "08", "13") for number in range(1, 121)
]


def keys(system):
    return [
        fault.key if fault in FAULTS.values() else f"{fault.key}-{fault.shift[0]}"
        for fault in system.in_order
    ]


BEHAVIOURS = {"+".join(keys(case.system)): case for case in reversed(CASES)}


def behaviour(system):
    return tuple(tuple(system.stored(*probe)) for probe in PROBES)


class Sitting:
    """A reader who has only what the explorer shows."""

    def __init__(self, case):
        self.explorer = catalog.explorer(case.id)
        self.view = step(self.explorer)
        if "Start this case" in self.labels:
            self.press("Start this case")

    def change(self, **fields):
        state = json.loads(json.dumps(self.view["state"]))
        self.view = step(self.explorer, state, fields)
        return self.view

    def buttons(self):
        return [button for section in self.view["sections"] for button in section["buttons"]]

    def press(self, label):
        [button] = [each for each in self.buttons() if each["label"] == label]
        self.change(**button["change"])

    @property
    def labels(self):
        return [button["label"] for button in self.buttons()]

    def type(self, before):
        self.change(before=kit.escape(before), words="x")

    def offer(self, before):
        self.type(before)
        self.press("Go to stage 2")

    def test(self, *options):
        ticks = [each for each in self.buttons() if each["pressed"] is not None]
        for n, tick in sorted(enumerate(ticks), key=lambda each: each[0] in options):
            if tick["pressed"] != (n in options):
                self.change(**tick["change"])
        self.press("Test my theory")

    def section(self, heading):
        return next(each for each in self.view["sections"] if each["heading"].startswith(heading))

    @property
    def said(self):
        parts = ("heading", "paragraphs", "reply", "foot")
        sections = " ".join(section[part] for section in self.view["sections"] for part in parts)
        return html.unescape(re.sub("<[^>]*>", "", sections))


def test_the_first_300_cases_have_every_fault_and_many_behaviours():
    assert len(FAULTS) >= 20
    assert sum(fault.lesson is None for fault in FAULTS.values()) == 6
    assert {fault.key for case in FIRST_300 for fault in case.system.faults} == set(FAULTS)
    systems = {case.system for case in FIRST_300}
    assert len(set(map(behaviour, systems))) == len(systems) >= 60


def test_small_numbers_are_easier_and_upto_holds():
    slugs = [lesson.slug for lesson in catalog.lessons()]
    assert {fault.lesson for fault in FAULTS.values()} <= {None, *slugs}
    assert len({case.system for case in FIRST_300[:21]}) == 21
    for case in (case for case in CASES if not case.is_in_the_lesson):
        assert len(case.system.faults) == (1 if case.number <= 40 else 2)
        if case.number <= 20:
            assert all(fault.lesson for fault in case.system.faults)
        if case.upto:
            assert all(fault.lesson[:2] <= case.upto for fault in case.offered)


def test_the_exercises_are_three_taught_cases_with_one_pair_and_then_three_untaught():
    [lesson] = [lesson for lesson in catalog.lessons() if lesson.cases]
    assert [exercise.id for exercise in lesson.required] == [case.id for case in FIRST_300[1:7]]
    taught = [[bool(fault.lesson) for fault in case.system.faults] for case in FIRST_300[1:7]]
    assert taught == [[True], [True], [True, True], [False], [False], [False]]


def test_high_numbers_are_harder():
    bands = [FIRST_300[7:21], FIRST_300[21:41], FIRST_300[41:101], FIRST_300[101:]]
    lengths = [sum(len(case.text) for case in band) / len(band) for band in bands]
    assert lengths == sorted(lengths) and lengths[-1] > 2 * lengths[0]
    assert all(not any(case.system.shift) for case in bands[-1])
    assert len({case.system.shift for case in bands[2]}) > 5
    for case in FIRST_300[4:7] + FIRST_300[21:]:
        rivals = set(case.offered) - case.system.faults
        for fault in (fault for fault in case.system.faults if fault.pieces):
            assert any(dealing.fits_the_smallest(rival, fault) for rival in rivals), case.id


def test_a_number_always_gives_the_same_case():
    """Instructors print cases, and readers compare them. A change here needs an upgrade step."""
    dealt = [(c.id, keys(c.system), c.reported, [f.key for f in c.offered]) for c in CASES]
    assert sha256(json.dumps(dealt).encode()).hexdigest()[:16] == "27c0c311647cf30e"


def test_each_report_shows_each_of_its_faults():
    for case in CASES:
        stored = case.stored(case.text, *case.selection)
        assert case.text[slice(*stored)] != case.text[slice(*case.selection)], case.id
        assert by_trying(*keys(case.system))(case.text, *stored) == case.selection, case.id
        for key in keys(case.system):
            others = [other for other in keys(case.system) if other != key]
            assert by_trying(*others)(case.text, *stored) != case.selection, case.id


def test_the_printed_experiments_rule_out_every_other_theory_on_offer():
    for case in CASES:
        assert min(6, len(dealing.known_by(case.upto))) <= len(case.offered) <= 6
        assert case.system.faults <= set(case.offered)
        assert len(case.experiments) <= 9
        assert all(can_be_typed(text) for text, _, _ in case.experiments), case.id
        for theory in case.every_theory():
            fits = all(theory.stored(t, *span) == stored for t, span, stored in case.experiments)
            # A needless second cause may do nothing at all, and the explorer then says so.
            assert not fits or theory.faults >= case.system.faults, (case.id, keys(theory))


def test_the_place_of_the_right_theory_tells_nothing():
    places = [n for case in FIRST_300 for n in range(6) if case.offered[n] in case.system.faults]
    assert all(0.1 < places.count(n) / len(places) < 0.23 for n in range(6))


@pytest.mark.slow
@pytest.mark.parametrize("case", BEHAVIOURS.values(), ids=BEHAVIOURS)
def test_only_the_repair_for_its_own_causes_is_right(case):
    inputs, own = case.exercise.inputs, keys(case.system)
    assert len({args[0] for _, args, _ in inputs}) > 100

    def first_failure(causes):
        repair = by_trying(*causes)
        return next((args for _, args, right in inputs if repair(*args) != right), None)

    assert first_failure(own) is None
    for other in [[], *([key] for key in FAULTS)]:
        assert other == own or first_failure(other), other


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_no_part_of_a_failing_text_is_shorter_than_the_smallest(fault):
    def fails(text):
        spans = kit.spans(0, len(text), empty=False)
        return any(system_of(fault).fails(Experiment(text, *span)) for span in spans)

    assert fails(fault.smallest)
    assert len(fault.smallest) <= explorers.SMALL_ENOUGH
    for text in [*fault.pieces, *fault.phrases, fault.smallest]:
        shorter = {"".join(c) for n in range(len(fault.smallest)) for c in combinations(text, n)}
        assert not any(map(fails, shorter))


@pytest.mark.parametrize(
    "case", [FIRST_300[n] for n in (7, 13, 24, 31, 44, 103)], ids=lambda c: c.id
)
def test_a_case_is_worked_in_its_explorer(case):
    sitting = Sitting(case)
    right = [n for n, fault in enumerate(case.offered) if fault in case.system.faults]
    for _ in range(3):
        sitting.press("Give me a hint")
    assert "Go to stage 2" not in sitting.labels
    assert re.findall(r"Stage \d", sitting.said) == ["Stage 1"]
    before = json.dumps(sitting.view) + static_html(case.id, sitting.view) + repr(case)
    assert not [f.key for f in FAULTS.values() if f.cause[:24] in before or f.source in before]

    sitting.offer([*case.system.in_order[0].pieces, "a"][0])
    assert "Hints" not in sitting.said
    assert re.findall(r"Stage \d", sitting.said) == ["Stage 2"]
    for wrong in set(range(6)) - set(right):
        sitting.test(wrong)
        errors = re.search(r"an error of (.+?), but the system's error is (.+?)\.", sitting.said)
        assert errors[1] != errors[2]
        assert f"✗ {errors[1]}" in sitting.section("Your experiments")["foot"]
        assert "The cause" not in sitting.said
    sitting.test(*right)
    assert "Right." in sitting.said
    assert re.findall(r"Stage \d", sitting.said) == ["Stage 3"]
    note = sitting.section("Stage 3")["foot"]
    assert all(link in note for link in [*case.sources, *case.lessons])

    assert f"course.case({case.number}).check(repair)" in sitting.said
    sitting.press("Next case")
    assert sitting.view["state"] == Sitting(course.case(case.number + 1)).view["state"]


@pytest.mark.parametrize("case", FIRST_300[:7], ids=lambda case: case.id)
def test_the_lessons_cases_are_made_small_with_buttons_alone(case):
    sitting = Sitting(case)
    sitting.press("Try plain text")
    for _ in range(3):
        for label in ("Keep left half", "Keep right half", "Keep the middle"):
            sitting.press(label)
            if "instead" not in sitting.said:
                break
        if "Go to stage 2" in sitting.labels:
            break
    sitting.press("Go to stage 2")
    assert "Stage 2" in sitting.said


def test_case_1_refutes_a_wrong_theory_and_accepts_the_right_one_only_alone():
    case = course.case(1)
    sitting = Sitting(case)
    sitting.offer("\r\n")
    assert sum(button["pressed"] is not None for button in sitting.buttons()) == 3
    sitting.press(FAULTS["no-breaks"].cause)
    sitting.press("Test my theory")
    state = sitting.view["state"]
    drawn = Experiment(kit.unescape(state["text"]), state["start"], state["end"])
    assert system_of(FAULTS["no-breaks"]).differs(case.system, drawn)
    sitting.press(case.cause)
    sitting.press("Test my theory")
    assert f"but so does this one: “{FAULTS['collapsed'].cause}”" in sitting.said
    sitting.type("a  b")
    sitting.press("Test my theory")
    assert "Right." in sitting.said


@pytest.mark.parametrize("number", GUIDES)
def test_a_guide_keeps_the_right_theories_and_its_tips_are_true(number):
    case, guide = course.case(number), GUIDES[number]
    assert guide.unlisted < {fault.key for fault in case.offered if fault not in case.system.faults}
    names = {"re": re, "unicodedata": unicodedata, "char": "\u0301"}
    for call, result in re.findall(r"`([^`]+)` gives `([^`]+)`[.,]", " ".join(guide.tips)):
        assert eval(call, names) == eval(result.replace("␣", " "))


def test_a_pass_draws_the_repaired_report():
    verdict = course.case(1).check(by_trying("crlf"))
    assert verdict.passed and "18-25" in verdict._repr_html_()


def test_case_2_needs_the_middle():
    sitting = Sitting(course.case(2))
    for side in ("left", "right"):
        sitting.press(f"Keep {side} half")
        assert sitting.view["ok"]
        sitting.press("Undo")
    assert sitting.view["state"]["text"] == course.case(2).text
    sitting.press("Keep the middle")
    assert sitting.view["ok"] is False


def test_one_character_cannot_be_cut():
    sitting = Sitting(course.case(0))
    for side in ("left", "right", "left", "left", "left"):
        sitting.press(f"Keep {side} half")
    assert sitting.view["state"]["text"] == "éx"
    assert "too little text" in sitting.said


def test_a_shift_alone_is_not_enough_where_there_is_a_drift():
    sitting = Sitting(course.case(3))
    sitting.type("")
    assert "only the shift" in sitting.said and "Go to stage 2" not in sitting.labels
    sitting.offer("😀")
    assert "Stage 2" in sitting.said


def test_stage_two_has_its_own_hints_and_their_texts_are_buttons():
    case = course.case(4)
    sitting = Sitting(case)
    sitting.offer("\t")
    for _ in range(2):
        sitting.press("Give me a hint")
    assert "plain text" not in sitting.said
    tries = sitting.section("Hints")["buttons"]
    for button, (text, _, _) in zip(tries, case.experiments[1:], strict=True):
        assert kit.unescape(sitting.change(**button["change"])["state"]["text"]) == text


def test_the_advice_for_an_inclusive_end_repairs_it():
    case = next(case for case in FIRST_300 if keys(case.system) == ["inclusive"])
    assert "`[start, end + 1]`" in case.repair
    assert case.check(lambda text, start, end: [start, end + 1]).passed


def test_a_case_shows_only_its_report_until_it_is_started():
    report, *hidden = step(course.case(2).explorer)["sections"]
    assert [button["label"] for button in report["buttons"]] == ["Start this case"]
    assert not any(section["heading"] for section in hidden)
    fields = {key for section in hidden for key in section["fields"]}
    assert fields == {"text", "before", "words", "start", "end", "number"}


def test_the_fields_wait_until_they_are_asked_for_or_needed():
    sitting = Sitting(course.case(2))
    for label in ("Type my own text", "Hide the text box"):
        assert ("Try your own text" in sitting.said) == label.startswith("Hide")
        sitting.press(label)
    sitting.offer("  ")
    assert sitting.section("Stage 2")["fields"] == ["before"]
    assert "Try your own text" in Sitting(course.case(2, upto="04")).said


def test_a_count_alone_is_an_answer_and_is_told_where_it_differs():
    assert course.case(1).check(lambda before: len(before) - before.count("\r\n")).passed
    verdict = course.case(1).check(lambda before: len(before))
    assert verdict.status == "failed"
    assert verdict.misconception == "counts too much"
    said = r"counted\('.*\\r\\n.*'\) returned (\d), but the system counts (\d)\."
    returned, counted = map(int, re.fullmatch(said, verdict.counterexample).groups())
    assert returned == counted + 1
    assert "1 too high" in verdict.explanation


@pytest.mark.parametrize(
    ("extra", "name"),
    [
        (lambda text: text.count("\n"), "counts too much"),
        (lambda text: text.count("\n\n"), "empty lines miscounted"),
        (lambda text: 2 * text.count("\n\n"), "empty lines miscounted"),
        (lambda text: text.split("\n").count(""), "empty lines miscounted"),
    ],
)
def test_only_a_count_that_has_found_the_empty_lines_is_told_about_them(extra, name):
    assert course.case(6).check(lambda before: len(before) + extra(before)).misconception == name


def test_a_wrong_count_on_plain_text_is_named():
    verdict = BEHAVIOURS["json"].check(lambda before: len(json.dumps(before, ensure_ascii=False)))
    assert verdict.misconception == "outer quotation marks counted"
    verdict = course.case(4).check(lambda before: len(before) + 2)
    assert verdict.misconception == "wrong count on plain text"
    assert "json" not in verdict.explanation


@pytest.mark.parametrize(
    "counted",
    [lambda before: None, lambda before: before, lambda before: [before], lambda before: 1 / 0],
)
def test_a_count_that_is_no_number_fails(counted):
    assert course.case(4).check(counted).status == "failed"


def test_a_count_may_not_ask_the_sealed_system():
    case = course.case(4)
    verdict = case.check(lambda before: case.stored(f"{before}x", len(before), len(before) + 1)[0])
    assert verdict.headline == "Your repair calls the sealed system."


def test_plain_text_has_an_error_only_where_there_is_a_shift():
    for case in BEHAVIOURS.values():
        sitting = Sitting(case)
        sitting.press("Try plain text")
        assert sitting.view["ok"] != any(any(fault.shift) for fault in case.system.faults)
        assert "one␣" in sitting.section("Your experiments")["foot"]


def test_a_reader_who_gives_up_is_told_the_lesson():
    sitting = Sitting(course.case(1))
    for label in ["Give me a hint"] * 3 + ["Show the answer"]:
        assert "Lesson 06" not in sitting.said
        sitting.press(label)
    assert "Lesson 06" in sitting.said
    assert "Right." not in sitting.said


def test_a_text_that_does_not_fail_opens_nothing():
    sitting = Sitting(course.case(2))
    sitting.type("ab")
    assert "Go to stage 2" not in sitting.labels
    sitting.change(pressed="offer")
    assert all(button["pressed"] is None for button in sitting.buttons())


def test_the_two_fields_and_the_handles_agree():
    sitting = Sitting(course.case(0))

    def after(**fields):
        state = sitting.change(**fields)["state"]
        return [state[key] for key in ("text", "start", "end", "before", "words")]

    assert after(before="é ") == ["é valve", 2, 7, "é ", "valve"]
    assert after(start=3, end=5) == ["é valve", 3, 5, "é v", "al"]
    assert after(words="x") == ["é vx", 3, 4, "é v", "x"]
    assert after(before=r"a\t") == ["a\tx", 2, 3, r"a\t", "x"]
    assert after(words="") == ["a\t", 2, 2, r"a\t", ""]
    assert "Select at least one character" in sitting.view["message"]


def test_a_ticked_theory_is_compared_with_each_typed_experiment():
    case = course.case(4)
    sitting = Sitting(case)
    sitting.offer("\t")
    sitting.press("A tab always counts as 8.")
    assert "✓ +7" in sitting.section("Your experiments")["foot"]
    assert "✗" not in sitting.section("Your experiments")["foot"]
    sitting.type("a\t")
    assert "✗ +7" in sitting.section("Your experiments")["foot"]


def test_spaces_that_are_easy_to_miss_are_drawn():
    assert "'␣30 day'" in course.case(1).report
    assert explorers.shown("a  b c ") == "'a␣␣b c␣'"


def test_a_repair_around_a_wrong_count_is_told_about_the_count():
    [task] = [task for task in tasks("19-clinic") if task.id == "case-1"]
    names = {}
    exec(task.model.replace(r'"\r\n", "\n"', r'"\r", ""'), names)
    verdict = course.case(1).check(names["repair"])
    assert verdict.counterexample == r"counted('a\r') returned 1, but the system counts 2."


@pytest.mark.parametrize("hides_it", [False, True])
def test_a_repair_may_not_search_with_a_sealed_system(hides_it):
    case = course.case(13)

    def searching(text, start, end):
        try:
            spans = kit.spans(0, len(text), empty=False)
            return next(span for span in spans if case.stored(text, *span) == [start, end])
        except BaseException:
            if hides_it:
                return by_trying(*keys(case.system))(text, start, end)
            raise

    verdict = case.check(searching)
    assert (verdict.status, verdict.headline) == ("failed", "Your repair calls the sealed system.")
    assert case.stored(*PLAIN) == case.system.stored(*PLAIN)
    assert case.check(by_trying(*keys(case.system))).passed


def test_no_verdict_names_a_cause():
    for case in (FIRST_300[n] for n in (7, 16, 43)):
        for repair in (by_trying(), by_trying("nfd"), lambda text, start, end: [0, 1]):
            verdict = case.check(repair)
            assert verdict.status == "failed"
            assert not re.search("UTF|byte|fold|normal|white space", verdict.explanation)


def test_the_lesson_names_its_cases_causes_only_in_outlines_and_solutions():
    cells = notebook("19-clinic").cells
    first = next(n for n, cell in enumerate(cells) if cell.source.startswith("### Case 1"))
    seen = " ".join(cell.source.partition("<summary>Outline")[0] for cell in cells[first:])
    seen = seen.replace("TAB in the picture", "")  # the name of a sign in a report
    assert not re.search(r"(?i)\b(crlf|windows|spaces?|tabs?|json|wide|cells?|utf|prefix)\b", seen)


@pytest.mark.parametrize(
    ("number", "upto", "words"),
    [
        (-1, None, "from 0 to 9999"),
        (10_000, None, "from 0 to 9999"),
        ("3", None, "number"),
        (2.5, None, "number"),
        (True, None, "number"),
        (3, 8, "in quotes"),
        (3, "8", "in quotes"),
        (3, "00", "from '02'"),
        (3, ["08"], "in quotes"),
    ],
)
def test_a_bad_number_gets_a_clear_error(number, upto, words):
    with pytest.raises(SpanError, match=words):
        course.case(number, upto=upto)


@pytest.mark.parametrize("args", [("ab", 1, 1), ("ab", -1, 1), ("ab", 0, 3), (b"ab", 0, 1)])
def test_the_system_takes_only_a_selection(args):
    with pytest.raises(SpanError):
        course.case(1).stored(*args)


def test_the_book_shows_a_case_as_its_explorer():
    shown = outputs.of_value(course.case(7, upto="08"))
    assert (shown["kind"], shown["id"]) == ("explorer", "case-7-upto-08")
    assert shown["view"]["state"]["number"] == 7
