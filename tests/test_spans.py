import json

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spanlib
from spanlib import OffsetMap, Offsets, Revision, Span, SpanError, course, merge_spans


@given(st.lists(st.lists(st.integers(0, 12), min_size=2, max_size=2).map(sorted), max_size=6))
def test_merged_spans_part_only_where_no_span_runs_across(spans):
    covered = {i for start, end in spans for i in range(start, end)}
    crossed = {i for start, end in spans for i in range(start + 1, end)}
    starts = sorted(covered - crossed)
    ends = sorted({i + 1 for i in covered} - crossed)
    before = [list(span) for span in spans]
    assert merge_spans(spans) == list(zip(starts, ends, strict=True))
    assert spans == before


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([(0, 1), (3, 2)], r"Span 1 \[3, 2\] is reversed"),
        ([(-1, 3)], "before 0"),
        ([(0, 1, "PER", 2)], "Pass a pair"),
        ((0, 1), "Pass a pair"),
        ("01", "Pass a list"),
        (numpy.array(3), "Pass a list"),
        (numpy.array([[0.0, 1.0]]), "not an integer"),
        (numpy.zeros((1, 2, 2), int), "not an integer"),
        ([numpy.zeros((2, 2), int)], "not an integer"),
        ([numpy.array([False, True])], "not an integer"),
    ],
)
def test_bad_spans_are_named(spans, message):
    with pytest.raises(SpanError, match=message):
        merge_spans(spans)


def small(rows):
    """The narrowest type, in which a sum of offsets would wrap round."""
    return numpy.array(rows, numpy.uint8)


TEXT = "😀" * 255
CALLS = {
    "merge_spans": lambda given: merge_spans(given([[5, 255], [0, 6]])),
    "no spans": lambda given: merge_spans(given([])),
    "to_inclusive": lambda given: spanlib.to_inclusive(given([[0, 3, 7]])),
    "from_inclusive": lambda given: spanlib.from_inclusive(given([[0, 255, 7]])),
    "make_record": lambda given: spanlib.make_record(TEXT, given([[200, 255, 7]])),
    "convert_all": lambda given: Offsets(TEXT).convert_all(given([[255]])[0], "codepoint", "utf8"),
    "OffsetMap": lambda given: OffsetMap(255, given([[0, 1, 255]])).to_target(254, 255),
    "links": lambda given: OffsetMap(2, [(0, 2, 2, given([[0, 1], [1, 0]]))]).to_target(0, 1),
    "move": lambda given: Revision(TEXT + "!", [(254, 256, "")]).move(*given([[255, 255]])[0]),
    "token_boundary": lambda given: spanlib.token_boundary(given([[0, 2], [5, 8]]), 1),
    "stitch_citation": lambda given: spanlib.stitch_citation(
        given([[1, 6], [4, 9]]), given([[1, 1, 4]])[0]
    ),
}


@pytest.mark.parametrize("convert", [small, lambda rows: list(small(rows))], ids=["2d", "rows"])
@pytest.mark.parametrize("name", CALLS)
def test_numpy_arrays_do_for_lists_and_results_are_ready_for_json(name, convert):
    assert json.dumps(CALLS[name](convert)) == json.dumps(CALLS[name](list))


def test_arrays_of_objects_and_of_strings_do_for_lists():
    assert Revision("abc", numpy.array([(0, 1, "X")], object)).text == "Xbc"
    spans = numpy.array([{"start": numpy.int64(0), "end": numpy.int64(1), "text": "a"}])
    assert spanlib.evaluate(spanlib.read_record({"source": "ab", "spans": spans}))["pass"]
    chunks = ["one two", "two three"]
    found = spanlib.locate_chunks("one two three", numpy.array(chunks))
    assert found == spanlib.locate_chunks("one two three", chunks)


STREET, WORDS = "Die Straße da", [(0, 3), (4, 10), (11, 13)]
CLEAN, TOKENS = spanlib.normalize(STREET, "casefold"), spanlib.Tokens(WORDS)


@pytest.mark.parametrize(
    "call",
    [
        CLEAN.to_source,
        CLEAN.to_target,
        CLEAN.map.to_source,
        CLEAN.map.to_target,
        Revision(STREET, [(0, 3, "A")]).move,
        TOKENS.holds,
        TOKENS.span_to_tokens,
        lambda *span: TOKENS.span_to_tokens(*span, "contract"),
        lambda *span: spanlib.span_to_tokens(WORDS, *span, mode="strict"),
        lambda *span: spanlib.tokens_to_span(WORDS + [(0, 0)] * 9, *span),
        lambda *span: spanlib.stitch(STREET, [(1, 13)]).cite(0, *span),
        lambda *span: spanlib.stitch_citation([(1, 13)], [0, *span]),
        lambda *span: spanlib.to_bio(WORDS, [(*span, "X")], "expand"),
        lambda *span: spanlib.to_inclusive([(*span, "X")]),
        lambda *span: spanlib.make_record(STREET, [(*span, "X")]),
        lambda *span: merge_spans([(*span, "X")]),
        lambda *span: Revision(STREET, [(*span, "X")]).text,
        lambda *span: course.highlight(STREET, *span),
        lambda *span: repr(course.ruler(STREET, (*span, "X"))),
    ],
)
def test_a_span_may_come_whole_or_as_two_numbers(call):
    assert call(Span(2, 10)) == call([2, 10]) == call(numpy.array([2, 10])) == call(2, 10)


@pytest.mark.parametrize("call", [CLEAN.to_source, lambda span: course.highlight(STREET, span)])
@pytest.mark.parametrize("span", [None, 3])
def test_half_a_span_or_none_is_refused(call, span):
    with pytest.raises(SpanError, match=f"The span is {span}"):
        call(span)


def test_labelled_spans_merge():
    assert merge_spans([[0, 4, "PER"], (2, 6, "ORG"), (8, 9)]) == [(0, 6), (8, 9)]


def test_a_result_with_no_span_is_false():
    revision = Revision("a b", [(0, 1, "")])
    assert revision.move(2, 3) and not revision.move(0, 1)
    assert list(map(bool, spanlib.locate_chunks("a b", ["a", "z"]))) == [True, False]
    assert [bool(spanlib.anchor("a b b", quote)) for quote in "abz"] == [True, False, False]
