"""Lessons 09 and 10: the library against their oracles, and their explorers' things to try."""

from itertools import product

import pytest

import spanlib
from spanlessons.l09_subword_tokens import explorers as l09_explorers
from spanlessons.l09_subword_tokens import figures as l09_figures
from spanlessons.l09_subword_tokens import reference as l09_reference
from spanlessons.l10_locating_chunks import explorers as l10_explorers
from spanlessons.l10_locating_chunks import reference as l10_reference
from spanlib.course import recorded
from spanlib.course.checking.inputs import spans, strings
from spanlib.course.checking.values import plain
from spanlib.course.pictures.explorer import step
from spanlib.course.tools import libraries
from tests.course.test_recorded import download

TOKENIZERS = ["bert-base-cased", "gpt2", "xlm-roberta-base"]
PERU = {"text": "Peruvian coffee"}
EQUAL_CHUNKS = {"chunks": "|".join(["tea\ntea"] * 3)}


def after(explorer, preset, *changes):
    view = step(explorer, change=explorer.changed(explorer.presets[preset], {}))
    for change in changes:
        view = step(explorer, view["state"], change)
    return view


def on_peru(*changes):
    return after(l09_explorers.EXPLORER, "read every token", PERU, *changes)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_every_span_of_the_recorded_texts(tokenizer):
    for text in l09_explorers.LABELS:
        tokens = recorded.encode(tokenizer, text).offsets
        for span in spans(0, len(text)):
            expected = l09_reference.token_range_oracle(tokens, span)
            assert plain(spanlib.span_to_tokens(tokens, span)) == expected
            assert l09_reference.sharing(tokens, span) == expected
            assert l09_reference.stop_early(tokens, span) == expected  # no preset gives it away


@pytest.mark.slow
def test_the_figures_tokens_are_real():
    text, tokens = l09_figures.BERGEN
    assert plain(download("openai-community/gpt2").encode(text).offsets) == tokens
    text, tokens = l09_reference.TWO_SPACES
    roberta = download("FacebookAI/roberta-base")
    assert plain(roberta.encode(text, add_special_tokens=False).offsets) == tokens


def test_only_xlm_r_can_label_peru():
    views = [on_peru({"tokenizer": name}) for name in TOKENIZERS]
    assert ["is 'Peru'." in view["message"] for view in views] == [False, False, True]


def test_the_accent_is_lost():
    cafe = {"text": "A cafe\u0301 in Rio"}, {"tokenizer": "xlm-roberta-base"}
    assert "is 'cafe'." in on_peru(*cafe)["message"]


def test_far_tokens_share_a_bar_and_keep_their_tone():
    tokens = [[n, n + 1] for n in range(1000)]
    (row,) = l09_explorers.token_rows(tokens, [10, 900], [10, 500], [10, 900])
    assert len(row.bars) < 300
    tones = [bar.tone for bar in row.bars for _ in range(bar.start, bar.end)]
    assert tones == ["plain"] * 10 + ["good"] * 490 + ["mark"] * 400 + ["plain"] * 100


def test_the_shortcut_cuts_tokyo_unless_each_character_is_one_token():
    tokyo = after(l09_explorers.EXPLORER, "the shortcut")
    assert tokyo["ok"] is False
    assert tokyo["message"].endswith(
        "The range is tokens[2:6], and its highlight is '␣東京'. The correct range is tokens[2:7]."
    )
    assert (
        after(l09_explorers.EXPLORER, "the shortcut", {"tokenizer": "bert-base-cased"})["ok"]
        is True
    )


def test_one_step_to_the_left_drops_the_extra_token():
    views = [step(l09_explorers.FIRST, change={"end": end}) for end in (13, 12)]
    assert [view["ok"] for view in views] == [False, True]
    assert views[1]["message"].endswith("takes ' Oslo'.")


def test_a_new_text_brings_its_own_span():
    state = on_peru({"text": "Tea 🫖 time"})["state"]
    assert (state["start"], state["end"]) == (4, 5)


def test_a_counterexamples_tokens_go_when_the_reader_types_a_text():
    opened = {"call": "token_range([[0, 1], [1, 2]], [0, 1])"}
    assert on_peru(opened)["state"]["tokenizer"] == "pasted offsets"
    typed = on_peru(opened, {"text": "Peruvian coffee"})
    assert typed["message"] == on_peru()["message"]


@pytest.mark.parametrize(
    ("offsets", "said"),
    [
        ("[(0, 0), (0, 10), (10, 15)]", "The range is tokens[1:2]"),
        ("0 3, 4 8", "a list of pairs"),
        ("[(0, 99)]", "Token 0"),
        ("[(4, 8), (0, 3)]", "goes back"),
    ],
)
def test_pasted_offsets_are_used_or_refused_with_the_reason(offsets, said):
    assert said in on_peru({"offsets": offsets})["message"]


def placements(source, chunks, previous=(0, 0)):
    """Every way to chain lesson 10's oracle from the first chunk to the end of the source."""
    if not chunks:
        return [] if source[previous[1] :].strip() else [[]]
    return [
        [at, *rest]
        for at in l10_reference.next_starts_oracle(source, previous, chunks[0])
        for rest in placements(source, chunks[1:], (at, max(previous[1], at + len(chunks[0]))))
    ]


def test_locate_chunks_keeps_the_starts_that_the_oracle_can_chain():
    compared = 0
    for source, chunks in product(strings("a ", 5), product(["a", "aa", "a a", " a"], repeat=3)):
        if valid := placements(source, chunks):
            found = [[s.start for s in f.candidates] for f in spanlib.locate_chunks(source, chunks)]
            assert found == [sorted(set(starts)) for starts in zip(*valid, strict=True)]
            compared += 1
    assert compared > 300


def test_each_simple_search_breaks_a_rule():
    def said(preset, edge, *changes):
        method = {"method": f"find from the previous {edge}"}
        return after(l10_explorers.EXPLORER, preset, *changes, method)["message"]

    assert "Rule 2" in after(l10_explorers.EXPLORER, "the menu")["message"]
    assert "is valid" in said("the menu", "start")
    assert "[0, 0, 0]. Rule 3" in said("five teas", "start")
    assert "Rule 1" in said("five teas", "end", EQUAL_CHUNKS)


def test_the_five_teas_have_one_valid_placement():
    assert placements(l10_reference.TEAS, l10_reference.TEA_CHUNKS) == [[0, 8, 16]]


def test_typed_chunks_replace_the_splitter():
    typed = (
        {"method": "find from the previous start"},
        {"source": "go on on"},
        {"chunks": "go on|on"},
    )
    assert "no chunk covers 'on'" in after(l10_explorers.EXPLORER, "the menu", *typed)["message"]


@pytest.mark.parametrize("number", [{"size": 14}, {"overlap": 6}, {"start1": 2}])
def test_your_text_keeps_its_numbers(number):
    """The page remembers a state as "your text" only while its text boxes stay the same."""
    explorer, own = l10_explorers.EXPLORER, {"source": "one two six ten red tan"}
    typed, changed = after(explorer, "the menu", own), after(explorer, "the menu", own, number)
    assert all(changed["state"][box] == typed["state"][box] for box in ("source", "chunks"))
    back = after(explorer, "five teas", changed["state"])
    assert back["state"].items() >= number.items()
    assert back["message"] == changed["message"]


def test_dragging_a_chunk_ends_the_search():
    view = after(l10_explorers.EXPLORER, "the menu", {"start3": 22})
    assert (view["state"]["method"], view["ok"]) == ("hand", True)
    assert after(l10_explorers.EXPLORER, "the menu", {"start3": 29})["message"] == view["message"]


def test_the_middle_of_equal_chunks_has_two_places():
    passing = [
        at
        for at in range(9)
        if after(l10_explorers.EXPLORER, "five teas", EQUAL_CHUNKS, {"start1": at, "start2": 12})[
            "ok"
        ]
    ]
    assert passing == [4, 8]


def test_in_a_browser_our_splitter_takes_the_readers_text(monkeypatch):
    monkeypatch.setattr(libraries, "in_browser", lambda: True)
    changes = {"method": l10_explorers.REPORTED}, {"source": "a | b\n" * 400}, {"size": 50}
    view = after(l10_explorers.EXPLORER, "the menu", *changes)
    assert (view["state"]["splitter"], view["ok"]) == (l10_explorers.OURS, True)
    chosen = step(l10_explorers.EXPLORER, view["state"], {"splitter": l10_explorers.LANGCHAIN})
    assert "cannot run in a browser" in chosen["message"]
