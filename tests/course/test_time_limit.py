"""A verdict depends on the answer, and not on how busy the machine is."""

import os
import signal
import subprocess
import sys
import time
from itertools import count

import pytest

import spanlib
from spanlib import course
from spanlib.course import catalog
from spanlib.course.checking import guard, time_limit, write_it

PAUSED = """
import os, signal, spanlib
from spanlib import course
from spanlib.course.checking import guard

guard.SECONDS_PER_CALL, pauses = 0.5, [signal.SIGSTOP]

def answer(tokens, i):
    if pauses:
        os.kill(os.getpid(), pauses.pop())
    return spanlib.token_boundary(tokens, i)

print(course.check("token-boundary", answer).status)
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot pause a process")
def test_a_right_answer_passes_although_its_process_is_paused():
    with subprocess.Popen([sys.executable, "-c", PAUSED], stdout=subprocess.PIPE) as child:
        assert os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1])
        time.sleep(1.5)
        child.send_signal(signal.SIGCONT)
        assert child.stdout.read().split() == [b"passed"]


def test_a_pause_of_an_hour_is_left_out_where_there_is_only_a_wall_clock(monkeypatch):
    """Pyodide is such a place."""
    paused = []

    def wall():
        return time.monotonic() + sum(paused)

    monkeypatch.setattr(time_limit, "monotonic", wall)
    for clock in (time_limit._PROCESSOR, time_limit._WALL):
        monkeypatch.setattr(clock, "_read", wall)

    def answer():
        paused.append(3600)
        return "done"

    assert guard.call(answer, []).value == "done"


def test_an_answer_that_sleeps_for_ever_is_stopped_and_not_blamed_for_a_loop(monkeypatch):
    def sleeps(tokens, i):
        while True:
            time.sleep(0.05)

    monkeypatch.setattr(guard, "SECONDS_PER_CALL", 0.04)
    told = str(course.check("token-boundary", sleeps))
    assert "Does your function sleep" in told
    assert "endless loop" not in told


def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def test_a_long_input_gets_more_time(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_PER_CALL", 0.1)
    short, long = (guard.call(lambda _: work(0.2), ["a" * length]) for length in (10, 260))
    assert (short.problem, long.problem) == ("did not finish", None)


def test_a_right_answer_that_is_slow_on_every_input_is_told_so(monkeypatch):
    monkeypatch.setattr(write_it, "SECONDS_IN_ALL", 0.2)
    verdict = course.check("token-boundary", lambda *a: work(0.01) or spanlib.token_boundary(*a))
    assert "was too slow" in verdict.headline
    assert "It was right on the first" in verdict.notes[0]


@pytest.mark.parametrize("slow", ["on every input", "on long inputs"])
def test_a_wrong_and_slow_answer_gets_its_counterexample(slow, monkeypatch):
    def no_final_boundary(tokens, i):
        if slow == "on every input":
            work(0.002)
        elif len(tokens) > 100:
            for _ in count():
                pass
        return tokens[i][0] if 0 <= i < len(tokens) else -1

    monkeypatch.setattr(guard, "SECONDS_PER_CALL", 0.2)
    monkeypatch.setattr(write_it, "SECONDS_AFTER_A_FAILURE", 0.5)
    verdict = course.check("token-boundary", no_final_boundary)
    assert verdict.arguments == ([], 0)
    assert verdict.misconception == "forgot the last boundary"
    assert len(verdict.observations) < len(catalog.exercise("token-boundary").inputs)


def every_token_at_every_position(tokens, span):
    found = []
    for position in range(max((end for _, end in tokens), default=0)):
        for number, (start, end) in enumerate(tokens):
            if start <= position < end and span[0] <= position < span[1]:
                found.append(number)
    return [min(found), max(found) + 1] if found else None


def every_break_for_every_character(source):
    def is_dropped(position):
        for at in range(1, len(source) - 2):
            if position in (at, at + 1):
                before, hyphen, newline, after = source[at - 1 : at + 3]
                if before.isalpha() and hyphen in "-\xad" and newline == "\n" and after.isalpha():
                    return True
        return source[position] == "\xad"

    kept = [position for position in range(len(source)) if not is_dropped(position)]
    return "".join(source[position] for position in kept), kept


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("token-range", every_token_at_every_position),
        ("dehyphenate", every_break_for_every_character),
    ],
)
def test_a_plain_quadratic_answer_passes(exercise, answer):
    verdict = course.check(exercise, answer)
    assert verdict.passed, str(verdict)
