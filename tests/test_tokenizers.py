"""``Tokens`` on the windows of real tokenizers: truncated, overlapping, and after a question."""

import re

import numpy as np
import pytest

from spanlib import Tokens, read_windows
from tests.support import downloaded_tokenizer

pytestmark = pytest.mark.slow

MODELS = [
    "google-bert/bert-base-cased",
    "openai-community/gpt2",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "google-t5/t5-small",
]
PLACES = ["Tromsø", "New York  City", "São Tomé", "Reykjavík", "Kraków Główny"]
TEXT = "".join(
    f"On day {day} the 🫖 went to {place} by ferry.\r\n" for day, place in enumerate(PLACES * 3)
)
LABELS = [(*match.span(), "PLACE") for match in re.finditer("|".join(PLACES), TEXT)]


@pytest.fixture(scope="module", params=MODELS)
def tokenizer(request):
    return downloaded_tokenizer(request.param)


def windows(tokenizer, question):
    for size in range(26, 31):
        strategy = "only_second" if question else "only_first"
        tokenizer.enable_truncation(size, stride=10, strategy=strategy)
        first = tokenizer.encode(question, TEXT) if question else tokenizer.encode(TEXT)
        yield from [first, *first.overflowing]


@pytest.mark.parametrize("question", [None, "Where", "Where did it go?"])
def test_each_label_comes_back_whole_or_is_reported(tokenizer, question):
    found, cut = set(), 0
    for window in windows(tokenizer, question):
        tokens = Tokens(
            np.array(window.offsets),
            sequence_ids=window.sequence_ids,
            word_ids=window.word_ids,
            sequence=1 if question else 0,
            text=TEXT,
        )
        lost = {}
        tags = tokens.to_bio(LABELS, first_piece=True, on_lost=lost.__setitem__)
        back = [tuple(span) for span in tokens.from_bio([tag or "O" for tag in tags])]
        assert sorted([*back, *lost]) == LABELS
        found.update(back)
        cut += sum("runs outside" in reason for reason in lost.values())
    assert sorted(found) == LABELS and cut


@pytest.mark.parametrize("stride", [5, 8])
def test_labels_beside_punctuation_come_back_once_from_the_windows(tokenizer, stride):
    text = "Ask 🫖 Jose\u0301, of Tromsø's port (Oslo), or Bergen-based Ola. " * 4
    labels = [[*m.span(), "X"] for m in re.finditer("Jose\u0301|Tromsø|Oslo|Bergen|Ola", text)]
    for size in range(12, 18):
        tokenizer.enable_truncation(size, stride=stride)
        first, tagged = tokenizer.encode(text), []
        for window in [first, *first.overflowing]:
            tokens = Tokens(window.offsets, word_ids=window.word_ids, text=text)
            tags = tokens.to_bio(labels, first_piece=True, on_lost=lambda *_: None)
            tagged.append((tokens, tags))
        assert read_windows(tagged) == labels
