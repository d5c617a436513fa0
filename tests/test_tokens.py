"""Token ranges and BIO tags, against an oracle that works on sets of characters."""

import re
import warnings
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spanlib import (
    SpanError,
    Tokens,
    from_bio,
    read_windows,
    span_to_tokens,
    to_bio,
    tokens_to_span,
)
from tests.strategies import every_span, texts
from tests.support import cases

REPORTS = {case["id"]: case for case in cases("field-reports")["cases"]}
WORDS = [(0, 0), (0, 2), (3, 9), (10, 18), (0, 0)]


@st.composite
def byte_tokens(draw):
    """Cut a text's UTF-8 anywhere, as a byte-level tokenizer does, and add empty tokens."""
    text = draw(texts(max_size=6))
    owners = [i for i, c in enumerate(text) for _ in c.encode("utf-8", "surrogatepass")]
    tokens, at = [(0, 0)], 0
    while piece := owners[at : at + draw(st.integers(1, 5))]:
        at += len(piece)
        usual, empty = (piece[0], piece[-1] + 1), (piece[0], piece[0])
        tokens += draw(st.sampled_from([[usual], [usual], [empty], [(0, 0), usual], []]))
    # A special token inside a character would be the start of a second text.
    held = [token for token in tokens if token[0] < token[1]]
    if any(a[1] > b[0] for a, b in pairwise(held)):
        tokens = [(0, 0), *(token for token in tokens if token != (0, 0))]
    return len(text), [*tokens, (0, 0)]


def naive(tokens, span, mode):
    wanted, held = set(range(*span)), [set(range(*token)) for token in tokens]
    hits = [i for i, c in enumerate(held) if c & wanted and (mode != "contract" or c <= wanted)]
    covered = set().union(*(held[i] for i in hits))
    if not hits or (mode == "strict" and (min(covered), max(covered) + 1) != span):
        return None
    return hits[0], hits[-1] + 1


@given(byte_tokens(), st.sampled_from(["strict", "contract", "expand"]))
def test_ranges_and_tags_match_the_oracle(case, mode):
    length, tokens = case
    for span in every_span(length):
        expected = naive(tokens, span, mode)
        assert span_to_tokens(tokens, span, mode) == expected
        if expected is None:
            with pytest.raises(SpanError, match="Span 0"):
                to_bio(tokens, [[*span, "A-B"]], mode)
        else:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                tags = to_bio(tokens, [[*span, "A-B"]], mode)
            held = [at for token in tokens for at in range(*token)]
            assert bool(caught) == (span[0] < min(held) or span[1] - 1 > max(held))
            assert [i for i, tag in enumerate(tags) if tag != "O"] == list(range(*expected))
            start, end = tokens[expected[0]][0], tokens[expected[1] - 1][1]
            assert from_bio(tokens, tags) == [[start, end, "A-B"]]


@given(byte_tokens())
def test_a_range_spans_its_characters(case):
    _, tokens = case
    for i, j in every_span(len(tokens)):
        held = [at for token in tokens[i:j] for at in range(*token)]
        assert tokens_to_span(tokens, (i, j)) == ((min(held), max(held) + 1) if held else None)


@pytest.mark.parametrize(
    ("report", "mode", "expected"),
    [
        ("spacy-inclusive", "strict", None),
        ("spacy-inclusive", "expand", "Nairobi"),
        ("spacy-padded", "strict", None),
        ("spacy-padded", "contract", "Basel Station"),
        ("spacy-mid-token", "strict", None),
        ("spacy-mid-token", "contract", None),
        ("spacy-mid-token", "expand", "Peruvian"),
        ("hf-shared-character", "strict", "🫖"),
    ],
)
def test_field_reports_snap(report, mode, expected):
    case = REPORTS[report]
    found = span_to_tokens(case["tokens"], (case["given_start"], case["given_end"]), mode)
    assert (found and tokens_to_span(case["tokens"], found).of(case["text"])) == expected


@pytest.mark.parametrize("report", ["hf-shared-character", "hf-special-token"])
def test_field_reports_token_ranges(report):
    case = REPORTS[report]
    span = tokens_to_span(case["tokens"], case["token_range"])
    assert span == (case["true_start"], case["true_end"])


def test_field_report_leading_space():
    case = REPORTS["hf-leading-space"]
    london = case["true_start"], case["true_end"]
    assert span_to_tokens(case["tokens"], london, "strict") is None
    assert span_to_tokens(case["tokens"], london) == (3, 4)
    assert span_to_tokens(case["tokens_roberta"], london, "strict") == (4, 5)


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("O B-X B-X I-X O", [[0, 2, "X"], [3, 18, "X"]]),
        ("O I-X O I-X I-X", [[0, 2, "X"], [10, 18, "X"]]),
        ("B-Y B-X I-Y O B-X", [[0, 2, "X"], [3, 9, "Y"]]),
    ],
)
def test_tags_as_models_write_them(tags, spans):
    assert from_bio(WORDS, tags.split()) == spans


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (span_to_tokens, ([(0, 2), (3, 5), (0, 0), (0, 4)], (0, 1)), "one sequence"),
        (span_to_tokens, (WORDS, (0, 2), "outside"), "expand"),
        (span_to_tokens, (WORDS, (2, 0)), "reversed"),
        (tokens_to_span, (WORDS, (0, 6)), "out of range"),
        (to_bio, (WORDS, [[10, 14, "X"]]), "start=10, end=18"),
        (to_bio, (WORDS, [[30, 34, "X"]]), "truncated"),
        (to_bio, (WORDS, [[10, 12, "X"], [14, 18, "Y"]], "expand"), "needs token 3"),
        (to_bio, (WORDS, [[0, 2, 7]]), "label"),
        (from_bio, (WORDS, ["O"]), "1 tags for 5 tokens"),
        (from_bio, (WORDS, ["O", "X-X", "O", "O", "O"]), "Tag 1"),
        (from_bio, (WORDS, [0, 1, 0, 0, 0]), "id2label"),
        (to_bio, ([(0, 0), (0, 3), (0, 0), (0, 5), (6, 9)], []), "pair of texts"),
        (to_bio, ([(0, 0), (0, 1), (0, 0), (0, 0), (0, 1)], []), "pair of texts"),
        (to_bio, ([(0, 0), (2, 2)], [[0, 2, "X"]]), "no token holds a character"),
        (to_bio, (WORDS, [[2, 3, "X"]]), "lies between two"),
        (to_bio, (WORDS, [[4, 4, "X"]]), "is empty"),
        (to_bio, (WORDS, [[10, 24, "X"]]), "truncated"),
        (to_bio, (np.array([WORDS]), []), "batch"),
        (to_bio, (np.array(WORDS, dtype=float), []), "not an integer"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, message):
    with pytest.raises(SpanError, match=message):
        function(*arguments)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sequence_ids": [None, 0, 0, 1, None]}, "Say which one"),
        ({"sequence_ids": [None, 0, 0, 0, None], "sequence": 2}, "0 or 1"),
        ({"sequence": 1}, "needs the tokenizer's sequence_ids"),
        ({"word_ids": [0, 1]}, "2 word_ids for 5 tokens"),
        ({"word_ids": list}, "Call it"),
        ({"text": "We tasted"}, "Token 3 .* out of range"),
        ({"text": b"We"}, "decode"),
    ],
)
def test_a_bad_encoding_names_its_cause(options, message):
    with pytest.raises(SpanError, match=message):
        Tokens(WORDS, **options)


TRIP = "We saw New York City  "
UNCUT = [(0, 0), (0, 2), (3, 6), (7, 10), (11, 15), (16, 20), (0, 0)]


@pytest.mark.parametrize("mode", ["expand", "contract"])
@pytest.mark.parametrize("window", [UNCUT[:4], UNCUT[4:]], ids=["end", "start"])
def test_a_label_that_the_window_cuts_is_never_shortened_in_silence(window, mode):
    city = [7, 20, "CITY"]
    with pytest.raises(SpanError, match="truncated"):
        to_bio(window, [city], mode, text=TRIP)
    with pytest.warns(UserWarning, match="truncated") as caught:
        to_bio(window, [city], mode)
    assert caught[0].filename == __file__
    for text in TRIP, None:
        lost = {}
        tags = to_bio(window, [tuple(city)], mode, text=text, on_lost=lost.__setitem__)
        assert tags == [None if 7 <= start < 20 else "O" for start, _ in window]
        assert "truncated" in lost[tuple(city)]


@pytest.mark.parametrize("rest", ["  ", "\u0301", "\u200b\n"], ids=ascii)
def test_what_a_tokenizer_drops_at_the_end_is_no_cut(rest):
    text = TRIP.strip() + rest
    assert to_bio(UNCUT, [[16, len(text), "X"]], "expand", text=text)[5] == "B-X"


@pytest.mark.parametrize("mode", ["strict", "expand"])
@pytest.mark.parametrize("name", ["Jose\u0301", "Vie\u0323\u0302", "ソウ\u1109\u1165"], ids=ascii)
def test_a_mark_that_the_tokenizer_dropped_stays_with_its_letter(name, mode):
    text, end = f"{name} left", len(name)
    offsets = [(0, 4 if name[0] == "J" else 3), (end + 1, end + 5)]
    for tokens in Tokens(offsets, text=text), Tokens(offsets[:1], text=text):
        assert tokens.from_bio(tokens.to_bio([(0, end, "X")], mode)) == [[0, end, "X"]]


def test_an_accent_with_a_token_of_its_own_keeps_it():
    assert Tokens([(0, 4), (4, 5)], text="Jose\u0301").tokens_to_span((0, 1)) == (0, 4)


def test_given_the_text_a_word_ends_at_punctuation():
    offsets, word_ids = [(0, 1), (1, 3), (3, 5), (5, 7)], [0, 0, 0, 0]
    tokens = Tokens(offsets, word_ids=word_ids, text="(Oslo),")
    tags = tokens.to_bio([(1, 5, "X")], first_piece=True)
    assert tags == ["O", "B-X", None, "O"] and tokens.from_bio(tags) == [[1, 5, "X"]]
    assert Tokens(offsets, word_ids=word_ids).from_bio(["B-X", "O", "O", "O"]) == [[0, 7, "X"]]


def test_spacys_tag_for_a_cut_token_is_in_no_span():
    assert from_bio([(0, 4), (4, 5), (5, 9)], ["U-X", "-", "-"]) == [[0, 4, "X"]]


def test_on_lost_reports_each_kind_of_loss_and_keeps_the_rest():
    spans = [(0, 2, "A"), (0, 6, "B"), (3, 5, "C"), (7, 10, "D"), (16, 20, "E")]
    lost = {}
    assert to_bio(UNCUT[:4], spans, on_lost=lost.__setitem__) == ["O", "B-A", None, "B-D"]
    assert [label for _, _, label in lost] == ["B", "C", "E"]


@pytest.mark.parametrize(
    ("tags", "words"),
    [
        ("O U-X U-X B-X L-X", ["saw", "New", "York City"]),
        ("S-X B-X I-X E-X I-X", ["We", "saw New York", "City"]),
        ("L-X L-X O B-X U-X", ["We", "saw", "York", "City"]),
    ],
)
def test_biluo_and_bioes(tags, words):
    assert [TRIP[i:j] for i, j, _ in from_bio(UNCUT[1:-1], tags.split())] == words


@pytest.mark.parametrize("no_tag", [None, -100])
def test_an_untagged_piece_goes_with_the_piece_that_it_touches(no_tag):
    offsets = [(0, 0), (0, 1), (1, 4), (4, 6), (6, 7), (8, 12), (13, 15), (0, 0)]
    tags = [no_tag, "B-X", no_tag, no_tag, "O", "B-Y", no_tag, no_tag]
    assert from_bio(offsets, tags) == [[0, 6, "X"], [8, 12, "Y"]]  # Tromsø, Oslo is


@given(texts(["a", "b", " ", "\n", "𝒜"], 12), st.randoms(use_true_random=False))
def test_words_in_a_window_of_a_pair_match_the_oracle(text, rng):
    """Cut each word into pieces that keep the space before them, and show only some words."""
    words = list(re.finditer(r"\s*(\S+)", text))
    first, stop = sorted(rng.randint(0, len(words)) for _ in range(2))
    rows = [((0, 0), None, None), ((0, 9), 0, 0), ((0, 0), None, None)]
    for n in range(first, stop):
        start, end = words[n].span()
        edges = sorted({start, end, *(rng.randint(start, end) for _ in range(2))})
        rows += [(piece, 1, n) for piece in pairwise(edges)]
    offsets, sequence_ids, word_ids = zip(*rows, strict=True)
    tokens = Tokens(offsets, sequence_ids=sequence_ids, word_ids=word_ids, sequence=1, text=text)
    for i, j in every_span(len(words)):
        if i < j:
            label, lost = (words[i].start(1), words[j - 1].end(), "X"), {}
            tags = tokens.to_bio([label], first_piece=True, on_lost=lost.__setitem__)
            whole = first <= i and j <= stop
            assert tokens.holds(label[:2]) == whole == (not lost)
            expected = ["O"] * (stop - first)
            if whole:
                expected[i - first : j - first] = ["B-X"] + ["I-X"] * (j - i - 1)
                noise = [tag or rng.choice(["O", "B-Y", "I-X"]) for tag in tags]
                assert tokens.from_bio(noise) == [list(label)]
            else:
                expected = ["O" for n in range(first, stop) if not i <= n < j]
                assert tokens.from_bio(tags) == []
            assert [tag for tag in tags if tag] == expected


@given(st.lists(st.integers(1, 3), max_size=6), st.randoms(use_true_random=False))
def test_windows_are_read_by_the_largest_margin(sizes, rng):
    """Words of one-letter pieces, cut anywhere, and each window tagged at random."""
    text = " ".join("a" * size for size in sizes)
    words = [range(*match.span()) for match in re.finditer("a+", text)]
    pieces = [(at, n) for n, word in enumerate(words) for at in word]
    room = rng.randint(1, 5)
    windows, votes = [], {at: [] for at, _ in pieces}
    for first in range(0, len(pieces), rng.randint(1, room)):
        shown = pieces[first : first + room]
        tags = [rng.choice(["O", "B-X", "I-X", "I-Y"]) for _ in shown]
        for i, (at, _) in enumerate(shown):
            votes[at].append((min(i, len(shown) - 1 - i), -first, tags[i]))
        tokens = Tokens(
            [(0, 3), (0, 0), *((at, at + 1) for at, _ in shown)],
            sequence_ids=[0, None] + [1] * len(shown),
            word_ids=[0, None, *(n for _, n in shown)],
            sequence=1,
            text=text,
        )
        windows.append((tokens, ["B-Q", "B-Q", *tags]))
    agreed = [max(votes[word.start])[2] for word in words]
    assert read_windows(windows) == from_bio([(w.start, w.stop) for w in words], agreed)


def test_a_window_that_lost_a_label_does_not_outvote_one_that_holds_it():
    windows = [Tokens(UNCUT[1:5], text=TRIP), Tokens(UNCUT[3:6], text=TRIP)]
    tags = [each.to_bio([(7, 20, "X")], on_lost=lambda *_: None) for each in windows]
    assert read_windows(zip(windows, tags, strict=True)) == [[7, 20, "X"]]


@pytest.mark.parametrize(
    ("windows", "message"),
    [
        (None, "pairs"),
        ([(WORDS, ["O"] * 5)], "Window 0 .* Pass a pair"),
        ([(Tokens(WORDS), ["O"])], "1 tags for 5 tokens"),
        ([(Tokens([(0, 1)], text=text), ["O"]) for text in "ab"], "another text"),
        ([(Tokens(WORDS[1:3], word_ids=[n, n + 1]), ["O"] * 2) for n in (4, 0)], "in word 5"),
    ],
)
def test_bad_windows_name_their_cause(windows, message):
    with pytest.raises(SpanError, match=message):
        read_windows(windows)


def test_numpy_goes_in_and_plain_integers_come_out():
    offsets = np.array(WORDS, dtype=np.int32)
    assert span_to_tokens(offsets, (3, 9)) == (2, 3)
    tags = to_bio(offsets, [[np.int64(3), np.int64(18), "X"]])
    assert repr(from_bio(offsets, np.array(tags))) == "[[3, 18, 'X']]"


@pytest.mark.parametrize("count", [6, 600])
def test_a_list_put_out_of_order_in_place_is_refused_as_its_copy_is(count):
    tokens = [[4 * i, 4 * i + 2] for i in range(count)]
    assert span_to_tokens(tokens, (0, 1)) == (0, 1)
    tokens[-1][:] = [1, 2]
    for same in (tokens, list(tokens)):
        with pytest.raises(SpanError, match="order"):
            span_to_tokens(same, (0, 1))


def test_floats_are_refused():
    with pytest.raises(SpanError, match="not an integer"):
        span_to_tokens([(0, 2.0)], (0, 1))
