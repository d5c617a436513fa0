"""Every exercise of every lesson. The answers come from the notebooks and from ``answers/``.

There, RIGHT lists differently written right answers, WRONG lists (a learner's wrong function,
its misconception, an input that its counterexample is no larger than), and OUTSIDE lists
(an input, words of the rule that it breaks).
"""

import ast
import inspect
import json
import linecache
import re
from functools import cache

import pytest

import spanlib
from spanlib import course
from spanlib._internal.testing.shrinking import parts, size, texts_in
from spanlib.course import catalog
from spanlib.course.checking import BoundIt, BreakIt, FoolIt, WriteIt, guard
from spanlib.course.checking.inputs import LENGTHS, PIECES
from spanlib.course.checking.values import plain
from spanlib.course.checking.verdict import Observation
from spanlib.course.evidence import answer_in
from tests.course.answers import answers
from tests.lessons import notebook, tasks

PAIRS = [(lesson, exercise) for lesson in catalog.lessons() for exercise in lesson.exercises]
pytestmark = pytest.mark.slow
LONGEST = 2100  # characters of a text, or items of a list. Its square is a few seconds of work.


def each(kind=object):
    chosen = [
        pytest.param(lesson, e, id=f"{lesson.slug[:2]}-{e.id}")
        for lesson, e in PAIRS
        if isinstance(e, kind)
    ]
    return pytest.mark.parametrize(("lesson", "exercise"), chosen)


def task_of(lesson, exercise):
    return next(task for task in tasks(lesson.slug) if task.id == exercise.id)


def shown(verdict):
    """Both forms of a verdict, which Jupyter can carry only if they encode."""
    return (str(verdict) + verdict._repr_html_()).encode("utf-8").decode()


def test_ids_are_unique():
    ids = [exercise.id for _, exercise in PAIRS]
    assert len(set(ids)) == len(ids)


@each()
def test_starter_is_not_attempted(lesson, exercise):
    task = task_of(lesson, exercise)
    verdict = task.run(task.setup + task.starter)
    assert verdict.status == "not attempted"
    assert "\n" not in str(verdict)


@each()
def test_the_notebooks_solution_passes_and_so_does_its_evidence(lesson, exercise, monkeypatch):
    task, cell = task_of(lesson, exercise), f"<cell of {exercise.id}>"
    monkeypatch.setitem(linecache.cache, cell, (0, None, task.solution.splitlines(True), cell))
    verdict = task.run(compile(task.solution, cell, "exec"))
    assert verdict.passed, str(verdict)
    assert "Passed" in shown(verdict)
    record = json.loads(json.dumps(verdict.evidence()))
    assert course.check(exercise.id, answer_in(record, {})).passed


@each()
def test_a_wrong_answer_fails(lesson, exercise):
    task = task_of(lesson, exercise)
    verdict = task.run(task.wrong)
    assert verdict.status == "failed"
    assert "Not yet" in shown(verdict)
    if isinstance(exercise, WriteIt):
        assert verdict.misconception == exercise.misconceptions[0].name
        assert "spanlib-picture" in shown(verdict)
        assert exercise.call_text(exercise.misconceptions[0].example) in str(verdict)


@each((WriteIt, BreakIt, FoolIt))
def test_differently_written_right_answers_pass(lesson, exercise):
    right = answers(lesson.slug).RIGHT[exercise.id]
    assert len(right) >= 2
    for answer in right:
        verdict = course.check(exercise.id, answer)
        assert verdict.passed, str(verdict)


@each(WriteIt)
def test_learners_wrong_answers_get_their_name_and_smallest_counterexample(lesson, exercise):
    wrong = answers(lesson.slug).WRONG[exercise.id]
    assert wrong
    for answer, name, smallest in wrong:
        verdict = course.check(exercise.id, answer)
        assert (verdict.status, verdict.misconception) == ("failed", name)
        assert exercise.call_text(verdict.arguments) in verdict.counterexample
        assert exercise.allows(verdict.arguments)
        assert not exercise.try_on(answer, verdict.arguments).passed
        assert size(verdict.arguments) <= size(smallest), verdict.counterexample


@each(WriteIt)
def test_each_misconception_can_be_told_from_the_others(lesson, exercise):
    """A whole check of each would run it again, and spend most of its time on shrinking."""
    assert all(misconception.functions for misconception in exercise.misconceptions)
    for known in exercise.known_answers:
        seen = [
            Observation(name, args, known.failures.get(n) or guard.Outcome(expected), expected)
            for n, (name, args, expected) in enumerate(exercise.inputs)
        ]
        named, example = exercise.known_mistake(known.function, seen)
        assert (named and named.name) == known.misconception.name
        assert example.actual.problem != guard.CHANGED_AN_ARGUMENT
        assert "spanlib-picture" in exercise.present("", example)[1]._repr_html_()


@each(WriteIt)
def test_each_example_shows_its_own_misconception(lesson, exercise):
    """Its functions go wrong there, and no input would set it apart from more of the others."""

    def is_wrong(function, args):
        outcome = guard.call_ours(function, args)
        return not outcome.is_like(guard.call_ours(exercise.oracle, args))

    def confused_with(known, args):
        mine = guard.call_ours(known.functions[0], args)
        others = [other for other in exercise.misconceptions if other is not known]
        return [o.name for o in others if guard.call_ours(o.functions[0], args).is_like(mine)]

    for known in exercise.misconceptions:
        assert known.example, f"{known.name!r} has no example"
        exercise.domain(*known.example)
        assert all(is_wrong(f, known.example) for f in known.functions), known.name
        if confused := confused_with(known, known.example):
            for _, args, _ in exercise.inputs:
                if all(is_wrong(f, args) for f in known.functions):
                    advice = f"The example of {known.name!r} also shows {confused}. Try {args!a}."
                    assert len(confused_with(known, args)) >= len(confused), advice


@each(WriteIt)
def test_there_are_long_inputs_and_hard_text(lesson, exercise):
    assert exercise.long, "Give it long=."
    for length in LENGTHS:
        assert any(map(exercise.allows, exercise.long(length))), f"Nothing of length {length}."
    for _, args, _ in exercise.inputs:
        lengths = [len(part) for _, part in parts(args) if isinstance(part, str | bytes | list)]
        assert max(lengths, default=0) <= LONGEST, "A quadratic answer would run out of time."
    if any(texts_in(fixture.args) for fixture in exercise.fixtures):
        assert exercise.hard, "It takes text, so give it hard=."
        left_out = [
            piece for piece in PIECES if not any(map(exercise.allows, exercise.hard(piece)))
        ]
        assert len(left_out) < len(PIECES) / 2, f"The domain refuses {left_out!a}."


@each(WriteIt)
def test_inputs_are_in_the_domain_and_the_oracle_agrees_with_the_fixtures(lesson, exercise):
    for _, args, _ in exercise.inputs:
        exercise.domain(*args)
    for name, args, expected in exercise.fixtures:
        assert plain(exercise.oracle(*args)) == plain(expected), name


@each(WriteIt)
def test_a_result_of_any_shape_can_be_drawn(lesson, exercise):
    junk = [None, "x", 10**30, -5, 1.5, True, [], [None], [10**30, -(10**30)], [[1]], [["a", 2, 3]]]
    for _, args, expected in exercise.fixtures:
        for actual in [*junk, [9, 2], {"a": 1}]:
            assert "spanlib-picture" in exercise.draw(*args, actual, plain(expected))._repr_html_()


@pytest.mark.parametrize(
    "exercise",
    [e for _, e in PAIRS if getattr(e, "name", "") in spanlib.__all__],
    ids=lambda e: e.id,
)
def test_the_librarys_function_of_the_same_name_is_not_an_attempt(exercise):
    assert course.check(exercise.id, getattr(spanlib, exercise.name)).status == "not attempted"


@each(BreakIt)
def test_an_input_outside_the_domain_is_told_the_rule(lesson, exercise):
    outside = answers(lesson.slug).OUTSIDE[exercise.id]
    assert outside
    for answer, rule in outside:
        verdict = course.check(exercise.id, answer)
        assert verdict.status == "failed"
        assert "does not allow that input" in verdict.headline
        assert rule in str(verdict)


@each(BreakIt)
def test_an_answer_of_any_shape_gets_a_verdict(lesson, exercise):
    count = len(exercise.contract.parameters)
    good = exercise.contract.fixtures[0].args
    junk = [None, "x", 1.5, {"a": 1}, [None], [[None, None]], print, "\ud83d", [[]]]
    swapped = [(*good[:i], value, *good[i + 1 :]) for i in range(count) for value in junk]
    for answer in junk + [args if count > 1 else args[0] for args in swapped]:
        verdict = course.check(exercise.id, answer)
        assert ("Passed." if verdict.passed else "Not yet.") in shown(verdict)
        assert not verdict.passed or exercise.contract.allows(verdict.arguments)


@cache
def run_notebook(slug):
    """The names that the lesson defines, and the arguments of each call that it spells out."""
    namespace, calls = {"__name__": "__main__"}, []
    for cell in notebook(slug).cells:
        if cell.cell_type == "code" and "course.explore(" not in cell.source:
            with guard.quiet():
                exec(cell.source, namespace)
            calls += [n.args for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.Call)]
    return namespace, calls


@each(BreakIt)
def test_the_suspect_is_the_one_shown_and_no_printed_input_breaks_it(lesson, exercise):
    contract = exercise.contract
    namespace, calls = run_notebook(lesson.slug)
    in_notebook = namespace[exercise.suspect.__name__]
    for _, args, _ in contract.inputs:
        assert guard.call_ours(in_notebook, args) == guard.call_ours(exercise.suspect, args), args

    printed, count = [fixture.args for fixture in contract.fixtures], len(contract.parameters)
    for nodes in calls:
        for first in range(len(nodes) - count + 1):
            try:
                printed.append([eval(ast.unparse(n), namespace) for n in nodes[first:][:count]])
            except Exception:
                continue  # it uses a function's local names, so it is no printed input
    for args in printed:
        assert not course.check(exercise.id, args if count > 1 else args[0]).passed, args


@each(FoolIt)
def test_the_small_check_is_the_one_shown_and_no_printed_function_fools_it(lesson, exercise):
    contract, (namespace, _) = exercise.contract, run_notebook(lesson.slug)
    in_notebook = namespace[exercise.check.__name__]

    def run(check, function):
        calls = []
        outcome = guard.call_ours(check, [lambda *a: calls.append(plain(a)) or plain(function(*a))])
        return outcome.value is True, calls

    accepted, calls = run(exercise.check, contract.oracle)
    assert accepted
    assert all(map(contract.allows, calls))
    known = [f for misconception in contract.misconceptions for f in misconception.functions]
    right = [function for function, *_ in answers(lesson.slug).RIGHT[exercise.id]]
    for function in [contract.oracle, *known, *right]:
        assert run(in_notebook, function) == run(exercise.check, function)
    for name, function in namespace.items():
        if inspect.isfunction(function) and run(in_notebook, function)[0]:
            assert contract.judge(function).passed, f"{name} can be pasted in as the answer."


HEDGES = r"probably|should|at least|likely|roughly|may|might|usually|most|mostly|some|often"
CERTAINTIES = r"every|all|any|always|never|cannot|exactly|none"


@each(BoundIt)
@pytest.mark.parametrize(
    ("words", "misjudged"),
    [("probably|should|at least", 2), (HEDGES, 2), (CERTAINTIES, 1)],
    ids=["three hedges", "hedges", "certainties"],
)
def test_the_wording_of_a_claim_does_not_tell_its_truth(lesson, exercise, words, misjudged):
    """Rejecting each claim with such a word misjudges so many, and accepting each misjudges one."""
    has = [bool(re.search(rf"\b({words})\b", c.text, re.IGNORECASE)) for c in exercise.claims]
    agree = sum(found == c.supported for found, c in zip(has, exercise.claims, strict=True))
    assert misjudged <= agree < len(has), "Hedge a supported claim, or state another one flatly."


@each(BoundIt)
def test_a_wrong_try_explains_one_claim(lesson, exercise):
    verdict = course.check(exercise.id, list(exercise.lettered))
    told = shown(verdict) + json.dumps(verdict.evidence(), ensure_ascii=False)
    assert sum(claim.why in told for claim in exercise.claims) == 1
    assert sum(claim.text in told for claim in exercise.claims) == 1


@each(BoundIt)
def test_claims_are_listed_and_only_the_supported_set_passes(lesson, exercise):
    right = {letter for letter, claim in exercise.lettered.items() if claim.supported}
    assert 0 < len(right) < len(exercise.claims)
    for letter, claim in exercise.lettered.items():
        assert f"{letter}. {claim.text}" in repr(course.claims(exercise.id))
        assert "`" not in course.claims(exercise.id)._repr_html_()
        assert claim.why in str(course.check(exercise.id, right))
        assert not course.check(exercise.id, right ^ {letter}).passed
