"""``for_all_spans`` finds the bugs of this course, and shows each on a tiny input."""

import re
import unicodedata

import numpy as np
import pytest

import spanlib
from spanlib.testing import TEXTS, for_all_spans, for_all_texts


def units(text):
    return len(text.encode("utf-16-le")) // 2


def emoji_units(text):
    return sum(2 if "\U0001f000" <= char <= "\U0001faff" else 1 for char in text)


@pytest.mark.parametrize(
    ("holds", "message"),
    [
        (lambda t, s, e: units(t[:e]) == e, "holds('😀', 0, 1) returned False"),
        (lambda t, s, e: units(t) == emoji_units(t), "holds('𠮷', 0, 0) returned False"),
        (lambda t, s, e: t.lower()[s:e] == t[s:e].lower(), "holds('İ', 0, 1) returned False"),
        (lambda t, s, e: s == e or t.find(t[s:e]) == s, "holds('aa', 1, 2) returned False"),
        (lambda t, s, e: len(unicodedata.normalize("NFC", t)) == len(t), r"holds('a\u0301', 0, 0)"),
        (lambda t, s, e: len(t.replace("\r\n", "\n")) == len(t), r"holds('\r\n', 0, 0)"),
        (lambda t, s, e: "\ufeff" not in t[1:], r"holds('a\ufeff', 0, 0)"),
        (lambda t, s, e: t[:512][s:e] == t[s:e], "holds('a' * 513, 0, 513)"),
        (lambda t, s, e: bool(re.compile(t[s:e])), "holds('(', 0, 1) raised "),
        (lambda t, s, e: re.search("a", t), "holds('', 0, 0) returned None"),
    ],
)
def test_a_bug_is_found_and_shrunk(holds, message):
    with pytest.raises(AssertionError, match=re.escape(message)):
        for_all_spans(holds)


def test_a_pass_counts_the_calls_and_they_are_the_same_each_time():
    def calls(**options):
        seen = []
        return for_all_spans(lambda *case: seen.append(case) is None, **options), seen

    tried, seen = calls()
    assert (tried.spans, tried.longest) == (len(seen), max(len(text) for text, _, _ in seen))
    assert all(0 <= start <= end <= len(text) for text, start, end in seen)
    assert set(TEXTS.values()) <= {text for text, _, _ in seen}
    assert seen == calls()[1] != calls(seed=1)[1]


def test_a_function_that_asserts_keeps_its_own_error():
    def holds(text, start, end):
        assert "zebra" not in text, "striped"
        return True

    assert for_all_spans(holds).spans
    with pytest.raises(AssertionError, match=r"holds\('zebra', 0, 0\) raised.*striped") as caught:
        for_all_spans(holds, texts=["a long text of my own, with one zebra in it"])
    assert "striped" in str(caught.value.__cause__)


def test_the_library_holds():
    def holds(text, start, end):
        return spanlib.Offsets(text).convert(end, "codepoint", "utf16") == units(text[:end])

    assert for_all_spans(holds, mixtures=10).texts == 2 * len(TEXTS) + 10


def test_something_that_is_no_function_is_refused():
    with pytest.raises(spanlib.SpanError, match="Pass a function"):
        for_all_spans(True)


async def never_awaited(*case):
    return True


@pytest.mark.parametrize("for_all", [for_all_spans, for_all_texts])
@pytest.mark.parametrize(
    ("holds", "message"),
    [
        (lambda *case: None, "returned None. To pass, it must return True"),
        (lambda text, *span: re.match("zebra", text), "returned None"),
        (never_awaited, "returned a coroutine"),
        (lambda *case: (yield True), "returned a generator"),
        (lambda *case: (False, "why"), "returned .False, 'why'"),
        (lambda *case: [False], "must return True"),
        (lambda *case: ..., "must return True"),
        (lambda *case: np.array([True, False]), "must return True"),
        (lambda *case: np.False_, "returned False"),
    ],
)
def test_a_check_that_cannot_have_held_fails(for_all, holds, message):
    with pytest.raises(AssertionError, match=message):
        for_all(holds)


@pytest.mark.parametrize("result", [True, np.True_, re.match("", "")])
def test_a_pass_on_whole_texts_counts_no_spans(result):
    tried = for_all_texts(lambda text: result, mixtures=0)
    assert repr(tried).startswith(f"Held for {2 * len(TEXTS)} texts, of up to 1,1")


@pytest.mark.parametrize("char", "1,-'")
def test_a_fault_on_ordinary_prose_is_found(char):
    with pytest.raises(AssertionError, match=re.escape(f"holds({char!r})")):
        for_all_texts(lambda text: len(text.replace(char, "")) == len(text))
