import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanlib import OffsetMap, SpanError
from tests.strategies import every_span


@st.composite
def changes(draw, length):
    cuts = sorted(draw(st.lists(st.integers(0, length), max_size=8)))
    return [(a, b, draw(st.integers(0, 3))) for a, b in zip(cuts[::2], cuts[1::2], strict=False)]


def makers(length, listed):
    """For each target character, the source range that made it. An insertion's is empty."""
    made, done = [], 0
    for start, end, size in [*listed, (length, length, 0)]:
        made += [(i, i + 1) for i in range(done, start)] + [(start, end)] * size
        done = end
    return made


@given(changes(7), st.sampled_from(["neither", "start", "end", "both"]))
def test_a_span_becomes_the_characters_that_it_made(listed, grow):
    mapping, made = OffsetMap(7, listed), makers(7, listed)
    assert mapping.target_length == len(made)
    for start, end in every_span(7):
        edges = {"neither": [], "start": [start], "end": [end], "both": [start, end]}[grow]
        expected = [
            j
            for j, (a, b) in enumerate(made)
            if (start < end and a < end and start < b) or (a == b and a in edges)
        ]
        assert list(range(*mapping.to_target(start, end, grow=grow))) == expected


@given(changes(7))
def test_the_way_back_holds_every_maker_and_ends_on_one(listed):
    mapping, made = OffsetMap(7, listed), makers(7, listed)
    for start, end in every_span(len(made)):
        back = mapping.to_source(start, end)
        assert back == mapping.inverse().to_target(start, end)
        if start == end:
            assert back.start == back.end
        elif all(a < b for a, b in (made[start], made[end - 1])):
            assert back == (made[start][0], made[end - 1][1])


@st.composite
def shuffles(draw, length):
    """Changes with links, and for each target character the source characters that it holds."""
    cuts = sorted(draw(st.sets(st.integers(0, length), max_size=4)))
    listed, holds, done = [], [], 0
    for start, end in zip(cuts[::2], cuts[1::2], strict=False):
        order = draw(st.permutations([*range(end - start), *draw(st.sampled_from([[], [0]]))]))
        listed.append((start, end, len(order), [(i, j) for j, i in enumerate(order)]))
        holds += [*range(done, start), *(start + i for i in order)]
        done = end
    return listed, [*holds, *range(done, length)]


@given(st.data())
def test_a_chain_of_maps_follows_each_character_through_every_stage(data):
    whole, origins = OffsetMap(6), list(range(6))
    for _ in range(3):
        listed, holds = data.draw(shuffles(len(origins)))
        whole = whole.then(OffsetMap(len(origins), listed))
        origins = [origins[i] for i in holds]
    for start, end in every_span(6):
        if made := [j for j, origin in enumerate(origins) if start <= origin < end]:
            assert whole.to_target(start, end) == (made[0], made[-1] + 1)
    for start, end in every_span(len(origins)):
        if under := origins[start:end]:
            assert whole.to_source(start, end) == (min(under), max(under) + 1)


@given(st.data())
def test_a_chain_of_replacements_takes_in_what_each_stage_made(data):
    stages = [data.draw(changes(6))]
    stages.append(data.draw(changes(len(makers(6, stages[0])))))
    whole = OffsetMap(6, stages[0]).then(OffsetMap(len(makers(6, stages[0])), stages[1]))
    for span in every_span(6):
        length, under = 6, range(*span)
        for listed in stages:
            made = makers(length, listed)
            under = [
                j for j, (a, b) in enumerate(made) if under and a <= under[-1] and under[0] < b
            ]
            length = len(made)
        assert list(range(*whole.to_target(*span))) == under


@given(changes(7), shuffles(7))
def test_the_repr_is_the_call_that_makes_an_equal_map(listed, shuffle):
    whole = OffsetMap(7, listed).inverse().then(OffsetMap(7, shuffle[0]))
    again = eval(repr(whole))
    assert again == whole == whole.inverse().inverse()
    assert hash(again) == hash(whole)


@given(changes(8))
def test_a_stored_map_comes_back_equal(listed):
    first = OffsetMap(8, listed)
    swap = OffsetMap(first.target_length + 2, [(0, 2, 2, [(0, 1), (1, 0)])])
    whole = first.then(OffsetMap(first.target_length, [(0, 0, 2)])).then(swap)
    for mapping in first, whole, whole.inverse():
        stored = json.loads(json.dumps(mapping.to_json()))
        assert stored == mapping.to_json()
        back = OffsetMap.from_json(stored)
        assert (back, back.target_length) == (mapping, mapping.target_length)


def test_version_1_of_a_stored_map_opens():
    stages = [[[4, 5, 2]], [[0, 2, 2, [[0, 1], [1, 0]]]]]
    back = OffsetMap.from_json({"version": 1, "source_length": 6, "stages": stages})
    assert [back.to_target(0, 1), back.to_source(6, 7)] == [(1, 2), (5, 6)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "Upgrade"),
        ({"version": "1"}, "not an integer"),
        ({"source_length": None}, "length"),
        ({"stages": "[]"}, "stages"),
        ({"stages": [None]}, "not a map"),
        ({"stages": [[[4, 9, 1]]]}, "between 0 and 6"),
        ({"stages": [[[0, 1, 1, [[[0], 0]]]]]}, "link"),
    ],
)
def test_a_damaged_stored_map_is_refused(change, message):
    with pytest.raises(SpanError, match=message):
        OffsetMap.from_json(OffsetMap(6).to_json() | change)


def test_a_stored_map_that_is_still_text_is_refused():
    with pytest.raises(SpanError, match=r"json\.loads"):
        OffsetMap.from_json(json.dumps(OffsetMap(6).to_json()))


def test_maps_that_carry_spans_differently_are_unequal():
    swap = [(0, 1), (1, 0)]
    lists = [[], [(0, 2, 2)], [(1, 3, 2)], [(0, 2, 2, swap)], [(0, 2, 1)]]
    assert len({OffsetMap(4), *(OffsetMap(3, listed) for listed in lists)}) == 6
    assert OffsetMap(3).then(OffsetMap(3)) == OffsetMap(3) != 3


def test_a_long_repr_is_cut_short():
    shown = repr(OffsetMap(1000, [(n, n + 1, 2) for n in range(1000)]))
    assert shown.endswith("(5, 6, 2), ... 994 more])")


def test_where_an_empty_span_goes():
    mapping = OffsetMap(6, [(1, 1, 2), (3, 5, 4)])
    assert [mapping.to_target(i, i).start for i in range(7)] == [0, 3, 4, 5, 5, 9, 10]


def test_two_swaps_cancel():
    swap = OffsetMap(3, [(1, 3, 2, [(0, 1), (1, 0)])])
    assert swap.to_target(0, 2) == (0, 3)
    assert swap.then(swap).to_target(0, 2) == (0, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: OffsetMap(-1), "0 or more"),
        (lambda: OffsetMap(5, [(0, 3, 1), (2, 4, 1)]), "without overlap"),
        (lambda: OffsetMap(5, [(4, 6, 1)]), "between 0 and 5"),
        (lambda: OffsetMap(5, [(0, 1, "x")]), "not an integer"),
        (lambda: OffsetMap(5, [(0, 1)]), "new_length"),
        (lambda: OffsetMap(5, [(0, 2, 2, [(0, 2), (1, 0)])]), "links"),
        (lambda: OffsetMap(5, [(0, 2, 2, 7)]), "links"),
        (lambda: OffsetMap(5).to_target(3, 2), "reversed"),
        (lambda: OffsetMap(5, [(0, 2, 0)]).to_source(0, 4), "from 0 to 3"),
        (lambda: OffsetMap(5).to_target(0, 1, grow="left"), "Unknown grow"),
        (lambda: OffsetMap(5).then(OffsetMap(4)), "check the order"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(SpanError, match=message):
        call()
