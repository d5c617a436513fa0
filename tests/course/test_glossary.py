"""A learner's notebook carries the terms that it links to."""

import nbformat
import pytest
from markdown_it import MarkdownIt

from spanlib import SpanError
from spanlib.course import catalog
from spanlib.course.local import glossary, workspace

LINK = "[words](../book/reference/glossary.md#{})"


def carried(*anchors):
    source = [LINK.format(anchor) for anchor in anchors]
    notebook = {"cells": [{"cell_type": "markdown", "source": source}]}
    glossary.carry_terms(notebook)
    return [MarkdownIt().parse("".join(cell["source"])) for cell in notebook["cells"]]


def test_every_term_becomes_a_link_to_a_heading_in_the_notebook_with_its_meaning():
    text, terms = carried(*glossary.entries())
    links = [token for token in text[1].children if token.type == "link_open"]
    headings = {terms[at + 1].content for at, token in enumerate(terms) if token.tag == "h4"}
    for link, entry in zip(links, glossary.entries().values(), strict=True):
        assert link.attrs["href"] in {f"#{heading.replace(' ', '-')}" for heading in headings}
        assert link.attrs["title"] == entry.plain_meaning


def test_a_term_is_carried_once_and_only_if_it_is_linked():
    assert len(carried()) == 1
    _, terms = carried("span", "span")
    assert [token.type for token in terms].count("heading_open") == 2


def test_a_link_to_no_term_is_refused():
    with pytest.raises(SpanError, match="no term #nonsense"):
        carried("nonsense")


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.slug)
def test_a_learners_copy_has_no_link_into_the_book(lesson):
    copy = workspace.fresh_copy(lesson)
    assert "](../book/" not in copy
    nbformat.validate(nbformat.reads(copy, 4))
