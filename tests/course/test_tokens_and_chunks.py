"""Lessons 09 and 10: the library against their oracles, and their explorers' things to try."""

from itertools import product

import pytest

import spanlib
from spanlessons.l09_subword_tokens import explorers as l09_explorers
from spanlessons.l09_subword_tokens import reference as l09_reference
from spanlessons.l10_locating_chunks import explorers as l10_explorers
from spanlessons.l10_locating_chunks import reference as l10_reference
from spanlib.course import recorded
from spanlib.course.checking.inputs import spans, strings
from spanlib.course.checking.values import plain
from spanlib.course.pictures.explorer import step
from spanlib.course.tools import libraries

TOKENIZERS = ["bert-base-cased", "gpt2", "xlm-roberta-base"]


def after(explorer, preset, *changes):
    view = step(explorer, change=explorer.changed(explorer.presets[preset], {}))
    for change in changes:
        view = step(explorer, view["state"], change)
    return view


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_every_span_of_the_recorded_texts(tokenizer):
    for text in l09_explorers.LABELS:
        tokens = recorded.encode(tokenizer, text).offsets
        for span in spans(0, len(text)):
            expected = l09_reference.token_range_oracle(tokens, span)
            assert plain(spanlib.span_to_tokens(tokens, span)) == expected
            assert l09_reference.stop_early(tokens, span) == expected  # no preset gives it away


def test_only_xlm_r_can_label_peru():
    views = [after(l09_explorers.EXPLORER, "Peru", {"tokenizer": name}) for name in TOKENIZERS]
    assert ["come back as 'Peru'" in view["message"] for view in views] == [False, False, True]


def test_the_accent_is_lost_and_the_teapot_is_cut():
    assert "come back as 'cafe'." in after(l09_explorers.EXPLORER, "lost accent")["message"]
    teapot = after(l09_explorers.EXPLORER, "teapot")
    assert (teapot["ok"], dict(teapot["facts"])["tags"]) == (False, "O B O O O")


def test_a_new_text_brings_its_own_span():
    state = after(l09_explorers.EXPLORER, "one word too many", {"text": "Tea 🫖 time"})["state"]
    assert (state["start"], state["end"]) == (4, 5)


def test_the_teapot_takes_three_tokens_or_one_unknown():
    assert "tokens 1:4" in after(l09_explorers.EXPLORER, "teapot", {"method": "expand"})["message"]
    bert = after(l09_explorers.EXPLORER, "teapot", {"tokenizer": "bert-base-cased"})
    assert "'Tea', '[UNK]', 'time'" in dict(bert["facts"])["pieces"]


@pytest.mark.parametrize(
    ("offsets", "said"),
    [
        ("[(0, 0), (0, 10), (10, 22)]", "'Oslo' gets tokens 1:3"),
        ("0 3, 4 8", "a list of pairs"),
        ("[(0, 99)]", "Token 0"),
        ("[(4, 8), (0, 3)]", "goes back"),
    ],
)
def test_pasted_offsets_are_used_or_refused_with_the_reason(offsets, said):
    assert (
        said in after(l09_explorers.EXPLORER, "one word too many", {"offsets": offsets})["message"]
    )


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


def test_only_the_last_start_survives_both_presets_and_a_repeat_defeats_it():
    survivors = [
        method
        for method in l10_explorers.SEARCHES
        if all(
            after(l10_explorers.EXPLORER, p, {"method": method})["ok"]
            for p in ("the menu", "overlap")
        )
    ]
    assert survivors == ["find from the last start"]
    typed = {"method": survivors[0]}, {"source": "ho ho"}, {"chunks": "ho|ho"}
    assert "No chunk covers 'ho'" in after(l10_explorers.EXPLORER, "overlap", *typed)["message"]


def test_unequal_chunks_can_defeat_the_search_from_the_last_start():
    typed = {"method": "find from the last start"}, {"source": "go on on"}, {"chunks": "go on|on"}
    assert "No chunk covers 'on'" in after(l10_explorers.EXPLORER, "the menu", *typed)["message"]


def test_dragging_a_chunk_ends_the_search():
    view = after(l10_explorers.EXPLORER, "the menu", {"start3": 22})
    assert (view["state"]["method"], view["ok"]) == ("hand", True)
    assert after(l10_explorers.EXPLORER, "the menu", {"start3": 29})["message"] == view["message"]


def test_the_middle_of_three_alike_has_three_places():
    passing = [
        at for at in range(9) if after(l10_explorers.EXPLORER, "three alike", {"start1": at})["ok"]
    ]
    assert passing == [0, 4, 8]


def test_in_a_browser_our_splitter_takes_the_readers_text(monkeypatch):
    monkeypatch.setattr(libraries, "in_browser", lambda: True)
    view = after(
        l10_explorers.EXPLORER, "LangChain's starts", {"source": "a | b\n" * 400}, {"size": 50}
    )
    assert (view["state"]["splitter"], view["ok"]) == (l10_explorers.OURS, True)
    chosen = step(l10_explorers.EXPLORER, view["state"], {"splitter": l10_explorers.LANGCHAIN})
    assert "cannot run in a browser" in chosen["message"]
