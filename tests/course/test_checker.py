"""What the checker makes of answers that misbehave, and the evidence that it saves."""

import builtins
import contextlib
import hashlib
import io
import json
import sys

import pytest

import spanlib
from spanlib import SpanError, course
from spanlib.course.checking import guard


def right(tokens, i):
    return spanlib.token_boundary(tokens, i)


def raises(tokens, i):
    raise ValueError("<script>\ud83d")


def changes_an_argument(tokens, i):
    result = right(tokens, i)
    tokens.append([0, 0])
    return result


def spins(tokens, i):
    while True: pass  # fmt: skip  # noqa: E701


def spins_and_catches(tokens, i):
    while True:
        try:
            print(i)
        except Exception:
            continue


def spins_under_a_bare_except(tokens, i):
    while True:
        try:
            while True: pass  # fmt: skip  # noqa: E701
        except:  # noqa: E722
            pass


def retries_for_ever(tokens, i):
    errors = []
    while True:
        try:
            return spins(tokens, i)
        except BaseException as error:
            errors.append(error)


def spins_under_suppress(tokens, i):
    while True:
        with contextlib.suppress(BaseException):
            spins(tokens, i)


def gives_up_when_stopped(tokens, i):
    try:
        spins(tokens, i)
    except:  # noqa: E722
        return right(tokens, i)


def recurses(tokens, i):
    return recurses(tokens, i)


def yields(tokens, i):
    yield right(tokens, i)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (raises, "raised ValueError"),
        (changes_an_argument, "changed an argument"),
        (spins, "endless loop"),
        (spins_and_catches, "endless loop"),
        (spins_under_a_bare_except, "endless loop"),
        (spins_under_suppress, "endless loop"),
        (retries_for_ever, "endless loop"),
        (gives_up_when_stopped, "endless loop"),
        (recurses, "RecursionError"),
        (yields, "generator in place of int"),
        (lambda tokens, i: str(right(tokens, i)), "str in place of int"),
        (lambda tokens, i: float(right(tokens, i)), "float in place of int"),
        (lambda tokens, i: print(right(tokens, i)), "Is a `return` missing?"),
        (lambda tokens, i: input("?"), "called input()"),
        (lambda tokens, i: sys.exit(3), "called sys.exit()"),
        (lambda tokens, i: 10**5000, "a huge number"),
        (lambda tokens, i: tokens[i][0] if 0 <= i < len(tokens) else ..., "three dots"),
        (lambda tokens: 0, "token_boundary(tokens, i)"),
        (5, "with no `()`"),
    ],
)
def test_a_misbehaving_answer_gets_a_plain_verdict(answer, words, capsys, monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_PER_CALL", 0.2)
    before = builtins.input, sys.gettrace(), sys.stdout
    verdict = course.check("token-boundary", answer)
    assert verdict.status == "failed"
    assert words in str(verdict)
    assert b"<script>" not in verdict._repr_html_().encode("utf-8")
    assert (builtins.input, sys.gettrace(), sys.stdout) == before
    assert sys.exception() is None
    assert capsys.readouterr().out == ""


def test_a_right_answer_that_prints_passes_with_a_note(capsys):
    verdict = course.check("token-boundary", lambda t, i: print("debug", i) or right(t, i))
    assert verdict.passed
    assert "Your function printed 'debug 0'" in str(verdict)
    assert capsys.readouterr().out == ""


def test_a_pass_says_how_much_was_tried_and_what_was_not():
    verdict = course.check("token-boundary", right)
    assert f"right on {len(verdict.observations):,} inputs" in str(verdict)
    assert "Not tested:" in str(verdict)


def test_passing_the_examples_by_heart_is_not_enough():
    known = {repr(args): expected for _, args, expected in course.fixtures("token-boundary")}
    verdict = course.check("token-boundary", lambda *args: known.get(repr(args), -1))
    assert (verdict.table.passed, verdict.passed) == (len(known), False)
    for shown in (str(verdict), verdict._repr_html_()):
        assert "examples do not show this problem" in shown
        assert "examples pass" not in shown


def test_a_changed_argument_is_not_compared_with_the_right_result():
    lines = str(course.check("token-boundary", changes_an_argument)).split("\n")
    assert lines[2:4] == [
        "Your function changed an argument.",
        "After the call, the arguments were [[0, 0]], 0.",
    ]
    assert lines[-1].endswith(": changed an argument")


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "utf-8"])
def test_everything_prints_to_a_pipe_in_any_code_page(encoding, monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    print(course.check("token-boundary", right))
    print(course.check("utf16-reslice", lambda source, start, end, text: False))
    print(course.check("stitch-citation-bound", "A"))
    print(course.ruler("A😀B", [1, 2]), course.highlight("東京", 0, 1))
    print(course.explore("token-gaps"), course.score(len, [("emoji", ["😀"], "😀")]))
    printed = pipe.buffer.getvalue().decode(encoding)
    assert printed.startswith("✓ Passed." if encoding == "utf-8" else "Passed.")
    assert ("A😀B" if encoding == "utf-8" else r"A\U0001f600B") in printed


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(SpanError, match="Did you mean 'token-boundary'"):
        course.check("token_boundary", right)


@pytest.mark.parametrize("answer", ["BD", "b, d", "B and D", ("d", "b"), {"B", "D"}])
def test_letters_may_be_written_in_several_ways(answer):
    assert course.check("stitch-citation-bound", answer).passed


@pytest.mark.parametrize(
    ("answer", "name"), [("B", "claimed too little"), ("ABD", "claimed too much"), ([2], None)]
)
def test_wrong_letters(answer, name):
    verdict = course.check("stitch-citation-bound", answer)
    assert (verdict.status, verdict.misconception) == ("failed", name)


def test_the_evidence_record(tmp_path):
    verdict, path = course.check("token-boundary", right), tmp_path / "evidence.json"
    verdict.save(path)
    verdict.save(path)
    record = json.loads(path.read_text(encoding="utf-8"))
    assert (record["version"], record["status"]) == (1, "passed")
    assert record["source"].startswith("def right(")
    assert record["source_sha256"] == hashlib.sha256(record["source"].encode()).hexdigest()
    assert record["python"] == sys.version.split()[0]
    assert len(record["observations"]) == len(verdict.observations)
    first = {"input": "([[1, 3], [6, 8]], 0)", "actual": "1", "expected": "1", "passed": True}
    assert record["observations"][0] == {"name": "first token"} | first


def test_evidence_never_replaces_another_kind_of_file(tmp_path):
    path = tmp_path / "lesson.ipynb"
    path.write_text('{"cells": []}', encoding="utf-8")
    with pytest.raises(SpanError, match="another name"):
        course.check("token-boundary", right).save(path)
    assert path.read_text(encoding="utf-8") == '{"cells": []}'
