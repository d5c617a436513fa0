"""``anchor``, with the word splitting and the passage search that lie under it."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from spanlib import SpanError, anchor
from spanlib._internal.quotes.passages import prepared
from tests.strategies import PIECES, every_span, texts
from tests.support import cases

LEASE = (
    "The tenant’s deposit is not refundable after 30 days.\r\n"
    "Rent of €1,500 — payable to the ofﬁce in Große Straße — is due on the first of the month.\r\n"
    "The cellar is kept at -5 degrees and measures 10² feet. Pets need a written agree\u00adment. "
    "The cafe\u0301 🫖 closes at noon, and the landlord may visit with a week of notice.\n"
    "東京の市場は朝早く開き、新鮮な魚と\n野菜を売っています。休みは毎月１２日です。\n"
    "ตลาดน้ำเปิดทุกเช้าและไม่ขายผลไม้สดให้นักท่องเที่ยว\n"
    "नदी के किनारे बच्चे सुबह विद्यालय नहीं जाते हैं।"
)
WORDY = texts(
    [*PIECES, " the ", " cat ", "The", "30", "...", " … ", "“", '"', "東", "น้ำ", "-\n", "'"], 14
)


@given(texts(["東", "東", "京", "\r\n", "😀", "!", "\ud83d"]).filter(bool), st.data())
def test_literal_matches_are_those_found_by_trying_every_position(source, data):
    start, end = data.draw(st.sampled_from([(i, j) for i, j in every_span(len(source)) if i < j]))
    quote = source[start:end]
    prefix = source[data.draw(st.integers(0, start)) : start]
    suffix = source[end : data.draw(st.integers(end, len(source)))]
    expected = tuple(
        (i, j)
        for i, j in every_span(len(source))
        if source[i:j] == quote and source[:i].endswith(prefix) and source[j:].startswith(suffix)
    )
    verdict = ("exact", (start, end)) if len(expected) == 1 else ("ambiguous", None)
    assert anchor(source, quote, prefix, suffix) == (*verdict, expected, ())


@settings(max_examples=400)
@given(texts(["a", "a", "b", " ", " ", "\n"], 12), texts(["a", "a", "b", " "], 4), st.booleans())
def test_whole_words_match_the_oracle(source, quote, whole_words):
    quote = quote.strip()
    source += quote  # so that it occurs, perhaps inside a word
    assume(quote)
    words = list(re.finditer(r"\S+", source))
    whole = [(a.start(), b.end()) for a in words for b in words if a.start() <= b.start()]
    literal = [(i, j) for i, j in every_span(len(source)) if source[i:j] == quote]
    literal_whole = [span for span in literal if span in whole]
    respaced = [(i, j) for i, j in whole if "".join(source[i:j].split()) == quote.replace(" ", "")]
    if whole_words:
        expected = literal_whole or respaced
    else:
        expected = literal if literal_whole else respaced or literal
    found = anchor(source, quote, whole_words=whole_words)
    assert list(found.candidates) == (expected or literal)
    assert (found.status == "missing") == (not expected)
    if found.status == "exact":
        assert bool(found.differences) == (found.span not in whole)


@pytest.mark.parametrize("gap", ["\n", "\r\n", "  ", "\t", "\u00a0"], ids=ascii)
@pytest.mark.parametrize("word", ["enforceable", "enforce-\nable", "enforce\u00adable"], ids=ascii)
def test_a_cut_word_does_not_hide_a_whole_one(word, gap):
    source = f"The contract is unenforceable in Ohio. It is {word}{gap}in Ohio only if signed."
    for text in source, source + " Unenforceable in Ohio.":
        found = anchor(text, "enforceable in Ohio")
        assert (found.status, found.span.of(text)) == ("approximate", f"{word}{gap}in Ohio")


def test_a_cut_that_the_context_shows_is_meant():
    assert anchor("un done, or undone", "done", prefix="un").span == (14, 18)


@pytest.mark.parametrize(
    ("before", "quote", "after", "kind"),
    [
        ("un", "enforceable", "", "word"),
        ("", "You can", "'t", "word"),
        ("", "You can’", "t", "word"),
        ("l’", "école", "", "word"),
        ("", "cafe", "\u0301", "word"),
        ("", "पान", "ी", "word"),
        ("", "agree", "\u00adment", "word"),
        ("indem-\r\n  ", "nification", "", "word"),
        ("", "indem-", "\nnification", "word"),
        ("1", "30 days", "", "number"),
        ("2.", "5 mg", "", "number"),
        (".", "5 mg", "", "number"),
        ("", "pay 1", ",500", "number"),
        ("", "pay 1", "\u202f500", "number"),
        ("-", "5 degrees", "", "number"),
        ("−", "5 degrees", "", "number"),
        ("–", "5 degrees", "", "number"),
        ("+", "5 degrees", "", "number"),
        ("-", "$5", "", "number"),
        ("1/", "2 cup", "", "number"),
        ("1e-", "3 m", "", "number"),
        ("", "10", "²", "number"),
        ("１", "２日", "", "number"),
    ],
    ids=ascii,
)
def test_a_match_that_cuts_a_word_says_so_or_is_refused(before, quote, after, kind):
    source = f"So: {before}{quote}{after} (here)"
    found = anchor(source, quote)
    assert (found.status, found.span.of(source)) == ("exact", quote)
    assert [difference[:3] for difference in found.differences] == [(kind, "", before + after)]
    assert anchor(source, quote, whole_words=True) == ("missing", None, (found.span,), ())


@pytest.mark.parametrize(
    ("source", "quote"),
    [
        ("東京都に住む", "京都"),
        ("서울에서", "서울"),
        ("ตลาดเปิด", "ตลาด"),
        ("新しいiPhoneを", "iPhone"),
        ("3-5 mg", "5 mg"),
        ("It ended.5 left", "5 left"),
        ("It was 5. Then", "was 5"),
        ("the dogs' 'bowl'", "dogs"),
        ("the dogs' 'bowl'", "bowl"),
        ("an Oslo-based firm", "Oslo"),
    ],
    ids=ascii,
)
def test_these_edges_cut_nothing(source, quote):
    found = anchor(source, quote, whole_words=True)
    assert (found.status, found.differences) == ("exact", ())


@pytest.mark.parametrize("quote", ["you CAN", "You can ... home", "Yuo can"])
def test_every_step_knows_a_cut_word(quote):
    source = "You can't ever go home."
    assert "'t" in [difference.source for difference in anchor(source, quote).differences]
    assert anchor(source, quote, whole_words=True).status == "missing"


@pytest.mark.parametrize("number", ["-5", "–5", "+5", ".5", "0.5"])
def test_a_lost_sign_or_point_is_a_changed_number(number):
    found = anchor(f"Keep it at {number} degrees all night.", "Keep it at 5 degrees all night")
    assert [difference.kind for difference in found.differences] == ["number"]


@pytest.mark.parametrize("hyphen", ["-\n", "-\r\n   ", "\u2010\n", "\u00ad\n", "- \n\f"], ids=ascii)
def test_a_word_broken_at_the_end_of_a_line_is_found_whole(hyphen):
    whole = "a well-known indemnification clause"
    broken = f"a well-\nknown indem{hyphen}nification clause"
    for source, quote in (broken, whole), (whole, broken):
        found = anchor(f"See {source}.", quote)
        assert found.span == (4, 4 + len(source))
        assert {difference.kind for difference in found.differences} == {"spacing", "typography"}
    for quote in "indemnification", "indemnifcation":
        assert anchor(broken, quote).span.of(broken) == f"indem{hyphen}nification"
    assert anchor(broken, "clause", prefix="indemnification ").status == "exact"


def test_a_hyphen_inside_a_line_is_the_authors():
    found = anchor("They re-sign the con-\ntract today.", "They resign the contract")
    assert [difference.kind for difference in found.differences] == ["punctuation", "typography"]


@settings(max_examples=400)
@given(
    WORDY, WORDY, texts([*PIECES, "..."], 2), st.integers(0, 20), st.integers(0, 2), st.booleans()
)
def test_the_differences_turn_the_passage_into_the_quote(start, passage, noise, at, cut, shout):
    source = f"{start} {passage}"
    quote = passage[:at] + noise + passage[at + cut :]
    quote = quote.upper() if shout else quote
    found = anchor(source, quote)
    assert (found.span is None) == (found.status in ("ambiguous", "missing"))
    if found.span:
        start, end = found.span
        inner = [d for d in found.differences if d.quote or start <= d.span.start < end]
        assert bool(inner) == (found.status == "approximate")
        rebuilt, done = "", found.span.start
        for difference in found.differences:
            assert difference.span.of(source) == difference.source
            rebuilt += source[done : difference.span.start] + difference.quote
            done = difference.span.end
        assert rebuilt + source[done : found.span.end] == quote


@pytest.mark.parametrize(
    ("quote", "passage", "kinds"),
    [
        ("the tenant's deposit", "The tenant’s deposit", "case typography"),
        ("30 days. Rent", "30 days.\r\nRent", "spacing"),
        ("€1,500 -- payable to the office", "€1,500 — payable to the ofﬁce", "typography"),
        ("GROSSE STRASSE", "Große Straße", "case"),
        ("a written agreement", "a written agree\u00adment", "typography"),
        ("The café 🫖", "The cafe\u0301 🫖", "typography"),
        ('"the landlord may visit."', "the landlord may visit", "punctuation"),
        ("deposit is refundable", "deposit is not refundable", "word"),
        ("is refundable after", "is not refundable after", "word"),
        ("not refundable after 90 days", "not refundable after 30 days", "number"),
        ("deposit is not refundable after 45", "deposit is not refundable after 30", "number"),
        ("Rent of €1.500 — payable", "Rent of €1,500 — payable", "number"),
        ("cellar is kept at 5 degrees", "cellar is kept at -5 degrees", "number"),
        ("and measures 102 feet", "and measures 10² feet", "number"),
        ("refundible", "refundable", "word"),
        ("Pets need a agreement", "Pets need a written agree\u00adment", "typography word"),
        ("Ptes need a written", "Pets need a written", "word"),
        (
            "Rent of ... is due",
            "Rent of €1,500 — payable to the ofﬁce in Große Straße — is due",
            "elision",
        ),
        ("deposit is […] refundable", "deposit is not refundable", "elision"),
        (
            "…closes at noon . . . may vist with a…",
            "closes at noon, and the landlord may visit with a",
            "elision word",
        ),
        ("新鮮な魚と野菜", "新鮮な魚と\n野菜", "spacing"),
        ("休みは毎月12日です", "休みは毎月１２日です", "typography"),
        ("休みは毎月13日です。", "休みは毎月１２日です。", "number"),
        ("西京の市場は朝早く開き、新鮮な魚", "東京の市場は朝早く開き、新鮮な魚", "word"),
        ("東京の市場は……新鮮な魚", "東京の市場は朝早く開き、新鮮な魚", "elision"),
        ("เปิดทุกเช้าและขายผลไม้สด", "เปิดทุกเช้าและไม่ขายผลไม้สด", "word"),
        ("बच्चे सुबह विद्यालय जाते हैं", "बच्चे सुबह विद्यालय नहीं जाते हैं", "word"),
    ],
)
def test_an_inexact_quote_has_exact_edges_and_says_what_differs(quote, passage, kinds):
    found = anchor(LEASE, quote)
    assert found.status == "approximate"
    assert found.span.of(LEASE) == passage
    assert {difference.kind for difference in found.differences} == set(kinds.split())


@pytest.mark.parametrize(
    "quote",
    [
        "",
        "\t\t",
        "...",
        "The landlord pays for all repairs to the roof.",
        "The tenant’s deposit is kept in a bank.",
        "the first of the tenants is due a week",
        "Pets need ... the first of the month",
        "Rent of ... is waived in winter",
        "大阪の市場は夜遅く閉まります。",
        "ตลาดนัดปิดทุกเย็นวันจันทร์",
    ],
)
def test_an_invented_quote_is_missing(quote):
    assert anchor(LEASE, quote) == ("missing", None, (), ())


@pytest.mark.parametrize(
    "quote", ["Rinse the pan well", "rinse the  pan", "Rinse the pna well", "Rinse ... well"]
)
def test_context_settles_a_repeat_at_every_step(quote):
    source = "One: Rinse the pan well. Two:\r\n\tRinse the pan well! Done."
    assert [span.start for span in anchor(source, quote).candidates] == [5, 32]
    assert anchor(source, quote).status == "ambiguous"
    assert anchor(source, quote, prefix="wo: ").span.start == 32
    assert anchor(source, quote, prefix="ONE:").span.start == 5
    assert anchor(source, quote, prefix="Three: ").status == "missing"


def test_a_changed_number_does_not_choose_between_two_clauses():
    source = "Give notice within 30 days of moving. Give notice within 45 days of moving."
    assert anchor(source, "Give notice within 90 days of moving").status == "ambiguous"
    assert anchor(source, "Give notcie within 45 days of moving").span.start == 38


def test_context_finds_an_inexact_quote_among_many_copies():
    source = "".join(f"Step {n}: rinse the pan well. " for n in range(200))
    found = anchor(source, "rinse the pna well", prefix="Step 150: ")
    assert found.span.start == source.index("150: ") + 5


def test_an_ellipsis_has_a_limit():
    near, far = (f"Begin here{' la' * n} end there" for n in (600, 700))
    assert anchor(near, "Begin here ... end there").span == (0, len(near))
    assert anchor(far, "Begin here ... end there").status == "missing"


def test_field_report_lookalike():
    case = next(c for c in cases("field-reports")["cases"] if c["id"] == "hypothesis-lookalike")
    selector = case["quote"], case["prefix"], case["suffix"]
    assert anchor(case["producer_text"], *selector).span == (case["old_start"], case["old_end"])
    found = anchor(case["text"], *selector)
    assert (found.status, found.span) == ("missing", None)
    assert [span.of(case["text"]) for span in found.candidates] == ["closed for repairs until June"]


def test_every_single_typo_or_dropped_word_keeps_its_edges():
    passage = "the landlord may visit with a week of notice"
    words = passage.split()
    damaged = [" ".join(words[:i] + words[i + 1 :]) for i in range(1, len(words) - 1)]
    for i in range(1, len(passage) - 1):
        damaged += [passage[:i] + new + passage[i + 1 :] for new in ("", "x", "x" + passage[i])]
    assert [quote for quote in damaged if anchor(LEASE, quote).span.of(LEASE) != passage] == []


def test_a_source_is_prepared_once():
    prepared.cache_clear()
    for quote in "Ptes need a written", "deposit is refundable", "GROSSE STRASSE":
        anchor(LEASE, quote)
    assert prepared.cache_info().misses == 1


@pytest.mark.parametrize(
    "unit", ["a", "a ", "🇳🇱", "\u0301\u0323", "ก", "1", ".", "\ud83d"], ids=ascii
)
def test_long_runs_finish(unit):
    source = unit * 20_000
    assert len(anchor(source, unit * 500).candidates) == 19_501
    assert anchor(source, unit * 500 + "x" + unit * 500).span is None


@pytest.mark.parametrize("position", range(4))
def test_bytes_are_refused(position):
    arguments = ["a", "a", "", ""]
    arguments[position] = b"a"
    with pytest.raises(SpanError, match="decode"):
        anchor(*arguments)


@pytest.mark.parametrize(
    ("source", "quote", "passage"),
    [
        ("def f():\n    x = “a”\n    return x\n", '    x = "a"\n', "    x = “a”\n"),
        ("def f():\r\n\tx = “a” \r\n\treturn x", '    x = "a"\n', "\tx = “a” \r\n"),
        ("a\r\n\r\n  x = “a”\n\nb", '\n  x = "a"\n', "\r\n  x = “a”\n"),
        ("a\nx = “a”", '    x = "a"\n', "x = “a”"),
        ("We saw\r\nthe big dog run", " the bigg dog ", "\r\nthe big dog "),
        ("f\n  one two\n  three four\ng", "  one ... four\n", "  one two\n  three four\n"),
        ("f\n  one two\n  three four\ng", " ... two ... ", "two"),
    ],
)
def test_white_space_at_an_edge_is_kept(source, quote, passage):
    found = anchor(source, quote)
    assert found.span.of(source) == passage
    if "\t" not in source and passage.startswith("    "):
        assert found.span == (9, 21) and {d.kind for d in found.differences} == {"typography"}


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u2007", "\u2009", "\u202f", "\n"], ids=ascii)
def test_any_space_may_group_digits(space):
    number = f"1{space}000{space}000"
    for quote in "000 euros", "Pay 1":
        found = anchor(f"Pay {number} euros", quote)
        assert [d.kind for d in found.differences] == ["number"]
        assert not anchor(f"Pay {number} euros", quote, whole_words=True)
    assert anchor(f"In 2019{space}100 came", "100 came").differences == ()


@pytest.mark.parametrize(
    ("source", "quote", "kind"),
    [
        ("It gives 5 mW.", "gives 5 MW", "word"),
        ("It gives 5mW.", "gives 5mw", "word"),
        ("Take 5 mg.", "5 Mg", "word"),
        ("Speeds are in Mbps.", "in MBps", "word"),
        ("It is not able to.", "is notable to", "word"),
        ("A notable man.", "Not able man", "word"),
        ("Ask the rapist.", "therapist", "word"),
        ("Within 30 days.", "30 DAYS", "case"),
        ("Ask McDonald.", "MCDONALD", "case"),
        ("It gives 5 mW.", "gives 5mW", "spacing"),
    ],
)
def test_a_change_of_form_that_changes_the_word(source, quote, kind):
    assert [d.kind for d in anchor(source, quote).differences] == [kind]


@pytest.mark.parametrize(
    ("prefix", "suffix", "fits"),
    [
        ("Plan A costs 30 euros", "", True),
        ("costs 30 eruos. ", "", True),
        ("sts 30 euro.", " Tehn go", True),
        ("", "Then we go", False),
        ("costs 90 euros. ", "", False),
        ("Plan B costs 30 euros. ", "", False),
        ("costs 30 pounds. ", "", False),
    ],
)
def test_context_may_lack_punctuation_or_have_a_typo(prefix, suffix, fits):
    source = "Plan A costs 30 euros. Pay at the door. Then go in."
    found = anchor(source, "Pay at the door", prefix, suffix)
    assert (found.status, found.candidates) == ("exact" if fits else "missing", ((23, 38),))


def test_context_that_fits_beats_context_that_nearly_fits():
    assert anchor("Bat: run. Cat: run.", "run", "Cat: ").span == (15, 18)


@pytest.mark.parametrize(
    ("quote", "passage", "differences"),
    [
        (
            "[T]he board approved [the deal] on Monday",
            "The board approved the merger on Monday",
            [("[T]he", "The"), ("[the deal]", "the merger")],
        ),
        (
            "[They] approved the [sic] merger",
            "approved the merger",
            [("[They] ", ""), ("[sic] ", "")],
        ),
        ("[M]erger on Monday", "merger on Monday", [("[M]erger", "merger")]),
        ("board [met and] ... Monday", "board approved the merger on Monday", None),
    ],
)
def test_an_editors_brackets(quote, passage, differences):
    source = "It rained. The board approved the merger on Monday, and left."
    found = anchor(source, quote)
    assert found.span.of(source) == passage
    assert differences in (None, [(d.quote, d.source) for d in found.differences])


def test_brackets_stand_for_a_phrase_at_most():
    assert not anchor(f"The board met{' la' * 40} on Monday", "board met [them] on Monday")


@pytest.mark.parametrize(
    "quote", ["Rinse the pan", "rinse the  pan", "Rinse the pna", "Rinse ... pan"]
)
def test_within_limits_every_step_and_keeps_positions(quote):
    source = "One: Rinse the pan. Two: Rinse the pan. Three: dry it."
    assert not anchor(source, quote)
    assert anchor(source, quote, within=(20, 39)).span == (25, 38)
    assert anchor(source, quote, "Two: ", ". Three", within=(25, 38)).span == (25, 38)
    assert anchor(source, quote, within=(39, 54)).status == "missing"


def test_within_still_sees_the_word_that_it_cuts():
    assert anchor("in 130 days", "30 days", within=(4, 11)).differences[0].source == "1"
    with pytest.raises(SpanError, match=r"within .* out of range"):
        anchor("abc", "a", within=(0, 4))


@pytest.mark.parametrize("quote", ["too late go to", "to go the", "very very very good and"])
def test_two_overlapping_candidates_are_one_passage(quote):
    found = anchor("It is very very good and it is not too late to go to the shop.", quote)
    assert (found.status, len(found.candidates)) == ("approximate", 1)
