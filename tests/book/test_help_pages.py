"""The cheat sheet and the troubleshooting page: their code runs, and their claims hold."""

import ast
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spanlib
from tests.prose import CLAIM
from tests.support import ROOT

FOLDER = ROOT / "book" / "reference"
PAGES = {
    name: (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    for name in ("cheat-sheet", "troubleshooting")
}
BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)
TESTS = dict(
    re.findall(r"^\*\*(.+?)\.\*\*.*\n\n```python\n([^`]*)\n```", PAGES["troubleshooting"], re.M)
)

# For each cause, a text and the offsets that it would give for the last "mugs".
MISSED = {
    "The end is inclusive": ("Big mugs here", 4, 7),
    "Counting began at 1": ("Big mugs here", 5, 9),
    "Your text has a byte order mark": ("\ufeffBig mugs here", 4, 8),
    "The span took in a space": ("Big mugs here", 3, 8),
    "UTF-16 units": ("🎁🎁 mugs here", 5, 9),
    "UTF-8 bytes": ("Café crème mugs here", 13, 17),
    "Graphemes": ("🇳🇴🇸🇪 mugs here", 3, 7),
    "CRLF was counted as one": ("🇳🇴\r\n\r\nb\r\nmugs here", 6, 10),
    "Your copy has lost its CRs": ("a\nb\nmugs here", 6, 10),
    "The case was changed": ("ﬁve ﬁne mugs here", 10, 14),
    "White space was collapsed or trimmed": (" Big  red mugs here", 8, 12),
    "Accents were composed": ("🇳🇴 Cafe\u0301 mugs here", 8, 12),
    "HTML was escaped": ("Cups & mugs here", 11, 15),
    "Tags were left out": ("<p>Big <b>mugs</b> here", 4, 8),
    "Broken words were joined": ("Por-\ncelain mugs here", 10, 14),
    "The offsets count from the start of a chunk": ("We sell tea. Big mugs here", 4, 8),
    "The text was edited": ("We now sell big mugs here", 12, 16),
    "The numbers count tokens": ("We sell mugs here", 2, 3),
}
SLICED = {
    "The browser counts differently": ("🎁 mugs", 2, 6),
    "It may be the wrong copy": ("mugs and mugs", 0, 4),
    "An edge is inside a token": ("Big teamugs", 7, 11),
}
ABSENT = {"The quote was reworded": ("Big Mugs here", 0, 4)}
RARER = {
    "A tab was counted as columns": ("a\tmugs here", 8, 12),
    "A terminal's cells were counted": ("東京 mugs here", 5, 9),
    "Colour codes were left out": ("\x1b[1mBig\x1b[0m mugs here", 4, 8),
    "The JSON string was counted": ('"Big" mugs here', 8, 12),
    "An editor counted its paragraphs": ("a\nb\nmugs here", 7, 11),
    "An editor counted its pictures": ("a\n\nb\n\nmugs here", 8, 12),
}


def set_up(page):
    names = {}
    exec(BLOCK.search(PAGES[page])[1], names)
    return names


def fitting(causes, text, start, end, quote="mugs"):
    names = set_up("troubleshooting") | {
        "text": text,
        "start": start,
        "end": end,
        "quote": quote,
        "chunks": text.split(". "),
        "old_text": text.replace("now ", ""),
        "tokens": [word.span() for word in re.finditer(r"\S+", text)],
    }
    results = {cause: eval(test, names) for cause, test in TESTS.items()}
    assert {type(result) for result in results.values()} == {bool}
    return [cause for cause in causes if results[cause]]


@pytest.mark.parametrize(
    ("page", "expression", "value"),
    [(page, *claim) for page, text in PAGES.items() for claim in CLAIM.findall(text)],
)
def test_a_claim_holds(page, expression, value):
    assert eval(expression, set_up(page)) == ast.literal_eval(value)


@pytest.mark.parametrize("page", PAGES)
def test_no_arrow_block_or_name_goes_unchecked(page):
    text = PAGES[page]
    assert "→" not in CLAIM.sub("", text)
    assert {block.strip() for block in BLOCK.findall(text)[1:]} <= set(TESTS.values())
    assert set(re.findall(r"\bspanlib\.(\w+)", text)) <= set(spanlib.__all__)


def test_every_cause_has_an_example():
    assert list(TESTS) == [*MISSED, *SLICED, *ABSENT, *RARER]


@pytest.mark.parametrize("cause", TESTS)
def test_a_test_tells_its_cause_from_the_others(cause):
    text, start, end = (MISSED | SLICED | ABSENT | RARER)[cause]
    assert (text[start:end] == "mugs") == (cause in SLICED)
    # The page warns that a rarer cause can fit a common one's span.
    rivals = MISSED | ABSENT | (RARER if cause in RARER else {})
    assert fitting(SLICED if cause in SLICED else rivals, text, start, end) == [cause]


TEXT = st.lists(st.sampled_from("a ß\r\n\u0301\ufeff\ud83d🍕&"), max_size=6).map("".join)


@given(TEXT, st.integers(-9, 30), st.integers(-9, 30), TEXT)
def test_no_test_raises_with_only_the_four_variables_changed(text, start, end, quote):
    names = set_up("troubleshooting") | {"text": text, "start": start, "end": end, "quote": quote}
    assert {type(eval(test, names)) for test in TESTS.values()} == {bool}
    fitting(TESTS, text, start, end, quote)  # and with chunks, tokens and an old text


def test_the_opening_example_has_one_cause():
    example = [set_up("troubleshooting")[name] for name in ("text", "start", "end", "quote")]
    assert fitting(MISSED, *example) == ["UTF-16 units"]


@pytest.mark.parametrize(
    ("text", "start", "causes"),
    [
        ("🎁 mugs here", 3, ["Counting began at 1", "UTF-16 units"]),
        ("Große Maß mugs here", 12, ["UTF-8 bytes", "The case was changed"]),
        ("a\r\n\r\nmugs here", 3, ["Graphemes", "CRLF was counted as one"]),
    ],
)
def test_the_look_alikes_that_the_page_warns_of(text, start, causes):
    assert fitting(MISSED, text, start, start + 4) == causes


def test_the_cure_for_crlf_works():
    text, start, end = MISSED["CRLF was counted as one"]
    cure = re.search(r"`([^`]+)` gives the right span", PAGES["troubleshooting"])[1]
    span = eval(cure, {"spanlib": spanlib, "text": text, "start": start, "end": end})
    assert span.of(text) == "mugs"
