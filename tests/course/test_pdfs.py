"""Lesson 15's PDFs, and what the lesson says of them."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from spanlessons.l15_pdf_text.exercises import is_traced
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
    assert all(is_traced(*args, *expected) for _, args, expected in exercise.inputs)
    for _, (source,), (text, _) in exercise.fixtures:
        assert normalize(source, "hyphens").text == text


def test_one_too_far_goes_wrong_only_before_the_break():
    explorer = catalog.explorer("broken-words")
    state = explorer.presets["one too far"]
    assert [end for end in range(5, 19) if not step(explorer, state, {"end": end})["ok"]] == [7]
