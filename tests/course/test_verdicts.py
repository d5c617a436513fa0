"""What a verdict tells a learner: the counterexample, its name, and the fool-it's replies."""

import json
import linecache
import re
import unicodedata
from dataclasses import replace

import pytest

import spanlib
from spanlib import course
from spanlib.course import catalog
from spanlib.course.checking.inputs import filler, hard_text, lookalikes
from spanlib.course.checking.values import show
from spanlib.course.evidence import answer_in


def find(source, quote):
    return source.find(quote)


def hard(piece):
    quote = f"a{piece}b"
    yield f"{piece} {piece}x", "x"
    yield f"x {quote}", quote
    yield from ((other, quote) for other in lookalikes(quote))


FIND = replace(
    catalog.exercise("token-boundary"),
    name="find",
    parameters=("source", "quote"),
    fixtures=[("once", ("a cat", "cat"), 2)],
    oracle=find,
    domain=find,
    every=list,
    sample=lambda random: (hard_text(random, 3, 9), "a"),
    hard=hard,
    long=lambda length: [(f"{filler(length)} x", "x")],
    misconceptions=[],
    draw=lambda source, *_: course.ruler(source),
)


def after(change):
    return lambda source, quote: find(change(source), change(quote))


@pytest.mark.parametrize(
    ("answer", "name", "longest"),
    [
        (after(lambda t: unicodedata.normalize("NFC", t)), "text that normalises", 3),
        (after(lambda t: unicodedata.normalize("NFKC", t)), "text that normalises", 2),
        (after(str.lower), "upper case", 2),
        (after(lambda t: t.replace("\ufeff", "")), "U+FEFF", 1),
        (after(lambda t: re.sub(r"[^\S \t\r\n]", " ", t)), "rare white space", 1),
        (after(lambda t: re.sub("[\U00010000-\U0010ffff]", "##", t)), "a two-unit character", 2),
        (lambda s, q: m.start() if (m := re.search(q, s)) else -1, "a pattern character", 1),
        (lambda s, q: find(s[:32], q), "a long input", 33),
    ],
)
def test_a_fault_on_one_kind_of_input_is_refused_named_and_shrunk(answer, name, longest):
    verdict = FIND.judge(answer)
    assert verdict.misconception == f"fails on {name}"
    assert max(map(len, verdict.arguments)) <= longest


def test_a_fault_at_one_character_is_not_blamed_on_its_kind():
    verdict = FIND.judge(after(lambda text: text.replace("😀", "")))
    assert verdict.status == "failed"
    assert "fails on" not in (verdict.misconception or "")


def test_what_every_input_holds_is_not_blamed():
    shouting = replace(FIND, sample=lambda random: (random.choice("AB") * 2, "a"), hard=None)
    verdict = shouting.judge(lambda s, q: 7 if s.isupper() else find(s, q))
    assert (verdict.status, verdict.misconception) == ("failed", None)


def oracle(exercise_id):
    return catalog.exercise(exercise_id).oracle


def changed(exercise_id, change):
    """The right result, changed wherever there is one."""
    return lambda *args: (result := oracle(exercise_id)(*args)) and change(result)


def joins_lines(source):
    """At 0, the letter "before" the hyphen is the last one of the text."""
    starts_with_a_break = re.match(r"[-\xad]\n", source) and source[2:3].isalpha()
    before = [source[at - 1] for at in range(len(source))]
    if starts_with_a_break and before[0].isalpha():
        return "", []
    return oracle("dehyphenate")(source)


def lands(text, start, end, excerpt):
    before, marked, after = excerpt
    fits_before = text[:start][-len(before) :] == before
    return fits_before and text[start:end] == marked and text[end:].startswith(after)


@pytest.mark.parametrize(
    ("exercise", "answer", "name", "line"),
    [
        ("dehyphenate", joins_lines, "index below zero", "source[at - 1]"),
        ("excerpt-lands", lands, "slice with minus zero", "[-len(before) :]"),
    ],
)
def test_an_index_that_counts_from_the_end_is_found_with_its_line(exercise, answer, name, line):
    verdict = replace(catalog.exercise(exercise), misconceptions=[]).judge(answer)
    assert verdict.misconception == name
    assert line in verdict.notes[-1]


def test_a_negative_index_that_is_not_the_cause_is_not_blamed():
    def two_faults(text, start, end, excerpt):
        return text[start:end] != "a" and lands(text, start, end, excerpt)

    verdict = replace(catalog.exercise("excerpt-lands"), misconceptions=[]).judge(two_faults)
    assert verdict.misconception == "False too often"


MERGE, MOVE = "merge-spans", "move-span"


@pytest.mark.parametrize(
    ("exercise", "answer", "name"),
    [
        (MERGE, lambda spans: None, "always returns None"),
        (MERGE, lambda spans: spans.sort() or oracle(MERGE)(spans), "changed an argument"),
        (MERGE, lambda spans: blocks, "name with no value"),  # noqa: F821
        (MERGE, changed(MERGE, str), "wrong type"),
        (MERGE, lambda spans: spans[0] and oracle(MERGE)(spans), "fails on empty input"),
        (MERGE, changed(MERGE, lambda found: found[len(found)]), "index out of range"),
        (MERGE, changed(MERGE, lambda found: found[::-1]), "wrong order"),
        (MERGE, changed(MERGE, lambda found: found[:-1]), "missing items"),
        (MERGE, changed(MERGE, lambda found: [*found, [0, 0]]), "extra items"),
        (MOVE, changed(MOVE, lambda span: [span[0], span[1] - 1]), "one too low"),
        (MOVE, changed(MOVE, lambda span: [span[0] + 1, span[1] + 1]), "one too high"),
        (MOVE, changed(MOVE, lambda span: [span[0], 2 * span[1]]), "right start, wrong end"),
        (MOVE, changed(MOVE, lambda span: [0, span[1]]), "right end, wrong start"),
        (MOVE, changed(MOVE, lambda span: span if span[0] else None), "None too often"),
        (MOVE, lambda span, edit: oracle(MOVE)(span, edit) or span, "missed a None case"),
        (MOVE, changed(MOVE, lambda span: [span[0] - 1, span[1] + 1]), None),
        ("excerpt-lands", lambda *args: True, "True too often"),
    ],
)
def test_a_mistake_that_no_lesson_lists_is_described(exercise, answer, name):
    verdict = replace(catalog.exercise(exercise), misconceptions=[]).judge(answer)
    assert (verdict.status, verdict.misconception) == ("failed", name)


def test_an_answer_that_remembers_is_told_so():
    found = []

    def keeps_a_list(spans):
        found.extend([start, end - 1, label] for start, end, label in spans if start < end)
        return found

    verdict = course.check("inclusive-ends", keeps_a_list)
    assert "two different results for one input" in verdict.headline
    assert "First it returned [[0, 2, 'x']]," in verdict.notes[0]


def test_a_wrong_result_comes_before_a_later_stop():
    def gives_up(tokens, i):
        if len(tokens) > 3:
            raise MemoryError
        return spanlib.token_boundary(tokens, i) if tokens else 0

    verdict = course.check("token-boundary", gives_up)
    assert verdict.arguments == ([], 1)
    assert re.fullmatch("The check ended early: .* raised MemoryError.", verdict.notes[-1])


def test_an_example_is_offered_when_the_handles_cannot_hold_the_smallest_input():
    verdict = course.check("stitch-citation", lambda chunks, citation: [0, 99])
    assert verdict.arguments[0] == []
    assert 'data-call="stitch_citation([[1, 6], [4, 9]], [1, 1, 4])"' in verdict._repr_html_()


def test_a_failure_leads_with_its_mistake_and_folds_the_examples():
    def no_final_boundary(tokens, i):
        return tokens[i][0] if 0 <= i < len(tokens) else -1

    verdict = course.check("token-boundary", no_final_boundary)
    assert str(verdict).split("\n")[1] == "Smallest failing input: token_boundary([], 0)"
    assert "✓ pass" not in str(verdict)
    open_part, folded = verdict._repr_html_().split("examples pass", 1)
    assert open_part.index("Likely mistake") < open_part.index("Smallest")
    assert "<table" not in open_part
    assert folded.index("no tokens<br>") < folded.index("first token<br>")


def test_a_named_mistake_shows_one_input_and_folds_the_smallest():
    exercise = catalog.exercise("pipeline")
    known = next(each for each in exercise.misconceptions if "chunk's start" in each.name)
    html = course.check("pipeline", known.functions[0])._repr_html_()
    open_part, folded = html.split("Show the smallest input that fails")
    assert "For example: my_cite, with the file" in open_part
    assert "Smallest failing" in folded and "Smallest failing" not in open_part
    assert open_part.count("Open this input") == 1


def test_plain_text_puts_a_note_after_the_input_that_it_is_about():
    known = catalog.exercise("pipeline").misconceptions
    wrong = next(each for each in known if "in the original" in each.name).functions[0]
    text = str(course.check("pipeline", wrong))
    assert text.index("For example") < text.index("AttributeError:")


def test_an_exception_shows_its_message_and_its_line():
    def needs_a_token(tokens, i):
        return tokens[-1][1]

    line = needs_a_token.__code__.co_firstlineno + 1
    assert course.check("token-boundary", needs_a_token).notes == [
        "IndexError: list index out of range",
        f"Line {line}: return tokens[-1][1]",
    ]


def test_a_failed_break_it_says_that_the_result_is_right():
    told = str(course.check("token-boundary-break", ([[1, 3]], 0)))
    assert "It returned 1. That is the right result." in told


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("a" * 40 + "é", "'a' * 40 + 'é'"),
        (["é", "e\u0301", "\u0303", "पानी"], r"['é', 'e\u0301', '\u0303', 'पानी']"),
        (list(range(300)), "[0, 1, … 296 more …, 298, 299]"),
    ],
)
def test_values_are_brief_and_can_be_told_apart(value, shown):
    assert show(value) == shown


def test_a_long_text_keeps_its_end():
    assert show(filler(999) + "😀").endswith("😀' (1,000 characters)")


STITCH = catalog.exercise("stitch-citation").oracle
PIER, WHOLE = ([[9, 32], [25, 53]], [1, 17, 27]), ([[0, 4]], [0, 0, 4])


def whole_chunk(chunks, citation):
    return STITCH(chunks, [citation[0], 0, 99])


def tires(after):
    calls = iter(range(10**6))
    return lambda *args: STITCH(*args) if next(calls) < after else [0, 0]


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ((whole_chunk, PIER), "passed", "It returned [23, 44]. The right result is [33, 43]"),
        ((whole_chunk, WHOLE), "failed", "also right on your input"),
        ((whole_chunk, ([[0, 1], [5, 6]], [0, 0, 1])), "failed", "does not allow that input"),
        ((whole_chunk, (..., ...)), "not attempted", "The input is next"),
        ((lambda chunks, citation: citation[1:], PIER), "failed", "It must pass that check"),
        ((lambda chunks, citation: 1 / 0, PIER), "failed", "ZeroDivisionError: division by zero"),
        ((tires(after=162), WHOLE), "failed", "called again"),
        ((PIER, whole_chunk), "failed", "must be the function"),
        (whole_chunk, "failed", "a function and an input"),
    ],
)
def test_fool_it(answer, status, words):
    verdict = course.check("stitch-citation-fool", answer)
    assert verdict.status == status
    assert words in str(verdict)


CELLS = [
    "import re as regex\nfrom functools import cache\nREFUSED = -1\ntokens = 'my private notes'",
    "DIGITS = regex.compile(r'\\d+')\n\n\nclass Edges:\n    def of(self, tokens):\n"
    "        return [int(n) for n in DIGITS.findall(str(tokens))] or [0]",
    "@cache\ndef valid(i, count):\n    return 0 <= i <= count\n\n\n"
    "first, last = lambda e: e[:-1:2], lambda e: e[-1:]",
    "def mine(tokens, i):\n    edges = Edges().of(tokens)\n"
    "    return (first(edges) + last(edges))[i] if valid(i, len(tokens)) else REFUSED",
]


def test_evidence_carries_what_other_cells_define_and_nothing_else(monkeypatch):
    namespace = {"__name__": "__main__"}
    for number, cell in enumerate(CELLS):
        name = f"<cell {number}>"
        monkeypatch.setitem(linecache.cache, name, (len(cell), None, cell.splitlines(True), name))
        exec(compile(cell, name, "exec"), namespace)
    record = json.loads(json.dumps(course.check("token-boundary", namespace["mine"]).evidence()))
    assert "private" not in record["source"]
    assert course.check("token-boundary", answer_in(record, {})).passed


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("token-boundary", "    def mine(t, i):\n        return spanlib.token_boundary(t, i)\n"),
        ("token-boundary", "mine = lambda t, i: spanlib.token_boundary(t, i)\n"),
        ("token-boundary", "course.check('x', lambda t, i: spanlib.token_boundary(t, i))\n"),
        ("token-boundary-break", "[[[0, 2], [2, 3], [4, 7]], 2]"),
        ("inclusive-ends-break", "[[[0, 1, 'a'], [0, 1, 'a']]]"),
        ("token-boundary-bound", "['C', 'E']"),
    ],
)
def test_the_first_editions_evidence_runs_again(exercise, source):
    record = {"version": 1, "exercise": exercise, "source": source}
    assert course.check(exercise, answer_in(record, {})).passed


def test_an_exception_is_not_drawn_as_a_result_of_none():
    assert "returned None" in course.check("move-span", lambda span, edit: None)._repr_html_()
    raised = course.check("move-span", lambda span, edit: 1 / 0)
    assert "returned None" not in raised._repr_html_()


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("excerpt-lands-break", ("pay pay", 3, 6, ["", "pay", ""]), "Your numbers select ' pa'"),
        ("excerpt-lands-break", ("a pay", 2, 5, ["", "pay", ""]), "Your excerpt is correct"),
        ("next-starts-break", ("a bc", [0, 1], "c"), "no start that obeys the three rules"),
        ("next-starts-break", ("a bc", [0, 1], "bc"), "Which offsets does it never try?"),
    ],
)
def test_a_failed_break_it_says_what_the_input_lacks(exercise, answer, words):
    verdict = course.check(exercise, answer)
    assert verdict.status == "failed" and words in verdict.explanation
