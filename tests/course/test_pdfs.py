"""Lesson 15's PDFs, and what the lesson says of them."""

from io import BytesIO
from string import ascii_lowercase, ascii_uppercase

import pdfplumber
import pypdfium2
import pytest
from pypdf import PdfReader

from spanlessons.l15_pdf_text import paper
from spanlessons.l15_pdf_text.exercises import positions_are_right
from spanlessons.l15_pdf_text.reference import FROM_PDFIUM, NOTICE
from spanlib import SpanError, normalize
from spanlib.course import catalog
from spanlib.course.pdfs import make_pdf
from spanlib.course.pictures.explorer import step


def extracted(pages):
    return [page.extract_text() for page in PdfReader(BytesIO(make_pdf(pages)), strict=True).pages]


@pytest.mark.parametrize(
    "line", ["(a) \\003 b) Tj (", "café, 5 € – “ok”", "ﬁne ﬂy", "with\xadin", "with\xad", "a" * 300]
)
def test_a_line_comes_back_as_it_was_given(line):
    assert extracted([[line, "end"], [], ["next"]]) == [f"{line}\nend", "", "next"]


@pytest.mark.parametrize(
    ("pages", "words"),
    [([["東京"]], "has no '東'"), ([["a\nb"]], "has no"), (["a line"], "list of lines")],
)
def test_what_cannot_be_drawn_is_refused(pages, words):
    with pytest.raises(SpanError, match=words):
        make_pdf(pages)


def test_the_exercise_keeps_the_predicate_and_agrees_with_the_library_on_its_fixtures():
    exercise = catalog.exercise("dehyphenate")
    assert all(positions_are_right(*args, *expected) for _, args, expected in exercise.inputs)
    for _, (source,), (text, _) in exercise.fixtures:
        assert normalize(source, "hyphens").text == text


def test_another_extractor_gives_the_string_that_the_lesson_draws():
    with pypdfium2.PdfDocument(make_pdf([NOTICE.split("\n")])) as pdf:
        assert pdf[0].get_textpage().get_text_range() == FROM_PDFIUM


def test_only_a_span_with_the_clubs_own_hyphen_is_shown_as_wrong():
    explorer = catalog.explorer("broken-words")
    verdicts = {name: step(explorer, state, {})["ok"] for name, state in explorer.presets.items()}
    assert verdicts == {"resign": False, "Players": True}


def test_the_shorter_formula_goes_wrong_only_before_a_break():
    explorer = catalog.explorer("broken-words")
    state = {**explorer.presets["Players"], "way_back": "positions[end]"}
    wrong = [end for end in range(1, 23) if not step(explorer, state, {"end": end})["ok"]]
    assert wrong == [len("Play"), len("Players re")]


@pytest.mark.parametrize("source", [NOTICE, f"{ascii_lowercase}\n{ascii_uppercase}\n(1-2), x!"])
def test_the_drawn_page_has_each_character_where_the_pdf_has_it(source):
    with pdfplumber.open(BytesIO(make_pdf([source.split("\n")]))) as pdf:
        real = [(c["x0"], c["top"], c["x1"], c["bottom"]) for c in pdf.pages[0].chars]
    drawn = [box for at in range(len(source)) for box in paper.rectangles(source, at, at + 1)]
    assert drawn == [pytest.approx(box, abs=0.01) for box in real]


def test_the_drawn_page_follows_a_highlight_down_a_long_source():
    source = "".join(f"line {n}\n" for n in range(50))
    start = source.index("line 30")
    sheet = paper.sheet("", source, [(start + 5, start + 7, "mark")])
    [(box, _)] = sheet.highlights
    assert ("30", box) in sheet.words
