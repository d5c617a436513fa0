"""The contracts of lessons 01 to 04: their fixtures in every variant, oracles and refusals."""

import copy

import pytest

import spanlib
from spanlib import SpanError
from spanlib.course import catalog
from tests.support import cases

CONTRACTS = cases("core-contracts")
EXERCISES = {
    "to_inclusive": "inclusive-ends",
    "token_boundary": "token-boundary",
    "stitch_citation": "stitch-citation",
}


def variant(function, case, by):
    """A case's arguments and result, moved as the data file's "about" lines describe."""
    args, expected = copy.deepcopy(case["args"]), case["expected"]
    moved = [[span[0] + by, span[1] + by, *span[2:]] for span in args[0] if function != "evaluate"]
    if function == "stitch_citation":
        args[0] = moved
    elif case["name"] == "one character":
        args[0], expected = moved, [[1 + by, 1 + by, "y"]]
    elif case["name"] in ("first token", "only token"):
        args[0], expected = moved, expected + by
    return args, expected


@pytest.mark.parametrize("by", range(5))
@pytest.mark.parametrize("function", ["evaluate", *EXERCISES])
def test_every_case_in_every_variant(function, by):
    for case in CONTRACTS[function]["cases"]:
        args, expected = variant(function, case, by)
        before = copy.deepcopy(args)
        assert getattr(spanlib, function)(*args) == expected, case["name"]
        assert args == before


@pytest.mark.parametrize("function", EXERCISES)
def test_the_lessons_fixtures_are_those_cases(function):
    fixtures = catalog.exercise(EXERCISES[function]).fixtures
    listed = [{"name": n, "args": list(args), "expected": e} for n, args, e in fixtures]
    assert listed == CONTRACTS[function]["cases"]


@pytest.mark.parametrize("function", EXERCISES)
def test_the_library_agrees_with_the_lessons_oracle(function):
    for _, args, expected in catalog.exercise(EXERCISES[function]).inputs:
        assert getattr(spanlib, function)(*args) == expected, args


def test_evaluate_agrees_with_the_lessons_oracle():
    for _, (source, start, end, text), expected in catalog.exercise("utf16-reslice").inputs:
        record = {"source": source, "spans": [{"start": start, "end": end, "text": text}]}
        assert spanlib.evaluate(record)["pass"] is expected, record


def test_the_round_trip_loses_only_empty_spans():
    for _, (spans,), _ in catalog.exercise("inclusive-ends").inputs:
        back = spanlib.from_inclusive(spanlib.to_inclusive(spans))
        assert back == [span for span in spans if span[0] < span[1]]


def test_tuples_do_for_lists():
    assert spanlib.to_inclusive(((0, 3, "x"),)) == [[0, 2, "x"]]
    assert spanlib.token_boundary(((0, 2), (5, 8)), 1) == 5
    assert spanlib.stitch_citation(((1, 6), (4, 9)), (1, 1, 4)) == [5, 7]


@pytest.mark.parametrize(
    ("function", "args", "words"),
    [
        ("to_inclusive", ([[3, 1, "x"]],), r"\[3, 1\] is reversed"),
        ("to_inclusive", ([[0, 1]],), r"start, end, label"),
        ("to_inclusive", ([[0, "1", "x"]],), "not an integer"),
        ("to_inclusive", (None,), "list or a tuple"),
        ("from_inclusive", ([[2, 1, "x"]],), "cannot be empty"),
        ("token_boundary", ([[3, 1]], 0), "reversed"),
        ("token_boundary", ([[0, 0]], 0), "empty"),
        ("token_boundary", ([[0, 3], [2, 4]], 0), "starts before token 0 ends"),
        ("token_boundary", ([[0, 3]], True), "not an integer"),
        ("stitch_citation", ([[0, 5], [6, 9]], [0, 0, 1]), "gap"),
        ("stitch_citation", ([[2, 5], [1, 9]], [0, 0, 1]), "Sort"),
        ("stitch_citation", ([[2, 2]], [0, 0, 0]), "empty"),
        ("stitch_citation", ([[0, 5]], [1, 0, 1]), "index 1 is out of range"),
        ("stitch_citation", ([[0, 5]], [-1, 0, 1]), "index -1 is out of range"),
        ("stitch_citation", ([[0, 5]], [0, 0, 6]), r"\[0, 6\] is out of range"),
        ("stitch_citation", ([[0, 5]], [0, -1, 2]), "out of range"),
        ("stitch_citation", ([[0, 5]], [0, 3, 2]), "reversed"),
        ("stitch_citation", ([[0, 5]], [0, 3]), "chunk, start, end"),
    ],
)
def test_input_outside_a_contract_is_refused_with_the_reason(function, args, words):
    with pytest.raises(SpanError, match=words):
        getattr(spanlib, function)(*args)


def test_an_error_message_never_holds_a_lone_surrogate():
    assert str(SpanError("half: \ud83d")) == r"half: \ud83d"
