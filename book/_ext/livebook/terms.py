"""Anchors for the glossary's terms, and links to them that show the meaning on hover."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging

from spanlib import SpanError
from spanlib.course.local import glossary

logger = logging.getLogger(__name__)
PAGE = "book/reference/glossary"


def link_terms(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname == PAGE:
        for term in doctree.findall(nodes.term):
            term["ids"].append(glossary.anchor_of(term.astext()))
    for link in list(doctree.findall(addnodes.pending_xref)):
        if link["reftarget"] != PAGE or not link.get("reftargetid"):
            continue
        try:
            entry = glossary.entry_at(link["reftargetid"])
        except SpanError as error:
            logger.warning("%s", error, location=link)
            continue
        page = app.builder.get_relative_uri(app.env.docname, PAGE)
        address = f"{page}#{glossary.anchor_of(entry.term)}"
        options = {"refuri": address, "reftitle": entry.plain_meaning, "internal": True}
        link.replace_self(nodes.reference("", "", *link[0].children, **options))
