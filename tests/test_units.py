import pytest
import wcwidth
from hypothesis import given
from hypothesis import strategies as st

from spanlib import Offsets, SpanError
from spanlib.spans import UNITS
from tests.strategies import texts
from tests.support import cases, real_file

REPORTS = {case["id"]: case for case in cases("field-reports")["cases"]}


def ticks(text, unit):
    """Python index -> offset, at each place where the unit has a boundary, by plain counting."""
    if unit == "grapheme":
        clusters = list(wcwidth.iter_graphemes(text))
        return {len("".join(clusters[:n])): n for n in range(len(clusters) + 1)}
    limits = {"codepoint": [], "utf16": [0x10000], "utf8": [0x80, 0x800, 0x10000]}[unit]
    sizes = [1 + sum(ord(char) >= limit for limit in limits) for char in text]
    return {i: sum(sizes[:i]) for i in range(len(text) + 1)}


@given(texts(), st.sampled_from([0, 120, 127, 128, 256]), st.sampled_from(UNITS))
def test_every_offset_converts_rounds_or_raises_as_a_counter_says(text, padding, source):
    text = "é" * padding + text
    offsets, before = Offsets(text), ticks(text, source)
    assert offsets.length(source) == before[len(text)]
    for target in UNITS:
        after = ticks(text, target)
        common = {before[i]: after[i] for i in before if i in after}
        for n in range(before[max(padding - 2, 0)] - 1, before[len(text)] + 2):
            down = common[max((m for m in common if m <= n), default=0)]
            up = common[min((m for m in common if m >= n), default=max(common))]
            assert offsets.convert(n, source, target, rounding="down") == down
            assert offsets.convert(n, source, target, rounding="up") == up
            if n in common:
                assert offsets.convert(n, source, target) == common[n]
            else:
                with pytest.raises(SpanError, match=f"offset {n} (falls inside|is out of range)"):
                    offsets.convert(n, source, target)


@pytest.mark.parametrize(
    ("unit", "codec", "width"), [("utf16", "utf-16-le", 2), ("utf8", "utf-8", 1)]
)
@pytest.mark.parametrize("tail", ["", "😀" * 64, "é" * 64, "a" * 128, "😀" + "a" * 126])
def test_narrow_and_wide_blocks_side_by_side(unit, codec, width, tail):
    # Some tails are shorter than a block, yet have exactly as many units as a narrow one.
    text = "a" * 128 + "😀é" * 64 + "b" * 128 + tail
    indices = list(range(len(text) + 1))
    counts = [len(text[:index].encode(codec)) // width for index in indices]
    assert Offsets(text).convert_all(indices, "codepoint", unit) == counts
    assert Offsets(text).convert_all(counts, unit, "codepoint") == indices


def test_convert_all_keeps_order_and_repeats():
    assert Offsets("a😀b").convert_all(iter([4, 0, 3, 3]), "utf16", "utf8") == [6, 0, 5, 5]
    assert Offsets("").convert_all([], "utf8", "grapheme") == []


def test_graphemes_pass_the_unicode_test_file():
    path = real_file("unicode/GraphemeBreakTest-18.0.0-dev.txt")
    assert Offsets.unicode_version == "18.0.0"
    rules = [line.split("#")[0] for line in path.read_text(encoding="utf-8").split("\n")]
    rules = [rule.split() for rule in rules if rule.strip()]
    assert len(rules) == 853
    for rule in rules:
        offsets = Offsets("".join(chr(int(code, 16)) for code in rule[1::2]))
        every = range(offsets.length("grapheme") + 1)
        expected = [i for i, mark in enumerate(rule[::2]) if mark == "÷"]
        assert offsets.convert_all(every, "grapheme", "codepoint") == expected, rule


def test_a_family_has_four_lengths():
    family = Offsets("👩\u200d👩\u200d👧")
    assert [family.length(unit) for unit in UNITS] == [5, 8, 18, 1]


@pytest.mark.parametrize(
    ("piece", "graphemes"),
    [("a", 100_000), ("🇳🇱", 100_000), ("\u0301", 1), ("👩\u200d", 1), ("क\u094d", 1)],
)
def test_long_runs_finish(piece, graphemes):
    offsets = Offsets(piece * 100_000)
    assert offsets.convert(offsets.length("utf8"), "utf8", "grapheme") == graphemes


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("labelstudio-utf16", "utf16"),
        ("lsp-utf16-column", "utf16"),
        ("bluesky-utf8", "utf8"),
        ("ast-utf8", "utf8"),
    ],
)
def test_reported_offsets_convert_to_the_quote(name, unit):
    case = REPORTS[name]
    reported = case["given_start"], case["given_end"]
    found = Offsets(case["text"]).convert_all(reported, unit, "codepoint")
    assert found == [case["true_start"], case["true_end"]]


def test_a_javascript_consumer_gets_the_offsets_it_needs():
    case = REPORTS["presidio-in-js"]
    span = case["true_start"], case["true_end"]
    assert Offsets(case["text"]).convert_all(span, "codepoint", "utf16") == case["consumer_needs"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Offsets(b"a"), "decode it first"),
        (lambda: Offsets("a").convert(True, "utf8", "utf16"), "not an integer"),
        (lambda: Offsets("a").convert(1.0, "utf8", "utf16"), "not an integer"),
        (lambda: Offsets("a").convert(0, "utf-8", "utf16"), "Unknown unit 'utf-8'"),
        (lambda: Offsets("a").convert_all([], "utf8", "bytes"), "Unknown unit 'bytes'"),
        (lambda: Offsets("a").convert(0, "utf8", "utf16", rounding="near"), "'down', 'up'"),
        (lambda: Offsets("a").convert_all(1, "utf8", "utf16"), "list of integers"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(SpanError, match=message):
        call()
