"""The book's glossary. A learner's notebook has no book beside it, so it carries its own terms."""

import html
import re
from functools import cache
from typing import Any, NamedTuple

from spanlib.course import catalog
from spanlib.spans import SpanError

ENTRY = re.compile(r"^(?P<term>\S.*)\n: (?P<meaning>.+(?:\n  .+)*)", re.MULTILINE)
LINK = re.compile(r"\]\(\.\./book/reference/glossary\.md#([^)]*)\)")
OTHER_PAGE = re.compile(r"\[([^]]+)\]\(\.\./book/[^)]*\)")
LESSON_NUMBERS = re.compile(r"[ ,]*\[\d\d\]")
ANY_LINK = re.compile(r"\[([^]]+)\]\([^)]*\)")


class Definition(NamedTuple):
    term: str
    meaning: str  # Markdown

    @property
    def name(self) -> str:
        """The term without an abbreviation in brackets."""
        return self.term.partition(" (")[0].replace("`", "")

    @property
    def plain_meaning(self) -> str:
        return self.meaning.replace("`", "").replace("**", "")


def anchor_of(words: str) -> str:
    """
    >>> anchor_of("Byte order mark (BOM)")
    'byte-order-mark-bom'
    """
    return "-".join(re.findall(r"\w+", words.lower()))


@cache
def entries() -> dict[str, Definition]:
    """By anchor. An entry also answers to each term that it defines in bold."""
    notebooks = catalog.lessons()[0].notebook.parent
    path = notebooks / "glossary.md"  # where an installed package has it
    if not path.exists():
        path = notebooks.parent / "book" / "reference" / "glossary.md"
    found: dict[str, Definition] = {}
    for term, text in ENTRY.findall(path.read_text(encoding="utf-8")):
        meaning = ANY_LINK.sub(r"\1", LESSON_NUMBERS.sub("", " ".join(text.split())))
        entry = Definition(term, meaning)
        for also in re.findall(r"\*\*(.+?)\*\*", meaning):
            found.setdefault(anchor_of(also), entry)
        found[anchor_of(term)] = found[anchor_of(entry.name)] = entry
    return found


def entry_at(anchor: str) -> Definition:
    if anchor not in entries():
        raise SpanError(f"The glossary has no term #{anchor}. Add it, or correct the link.")
    return entries()[anchor]


def carry_terms(notebook: dict[str, Any]) -> None:
    """Add a last cell with the terms that ``notebook`` links to, and point those links at it.

    A link to another page of the book becomes plain words.
    """
    used: set[Definition] = set()

    def point_inside(link: re.Match[str]) -> str:
        entry = entry_at(link[1])
        used.add(entry)
        tooltip = html.escape(entry.plain_meaning).replace("|", "&#124;").replace("\\", "&#92;")
        return f'](#{entry.name.replace(" ", "-")} "{tooltip}")'  # Jupyter's id for a heading

    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            lines = [LINK.sub(point_inside, line) for line in cell["source"]]
            cell["source"] = [OTHER_PAGE.sub(r"\1 (in the book)", line) for line in lines]
    if used:
        terms = [f"\n\n#### {entry.name}\n\n{entry.meaning}" for entry in sorted(used)]
        source = "".join(["### Terms in this lesson", *terms]).splitlines(keepends=True)
        cell = {"cell_type": "markdown", "id": "glossary-terms", "metadata": {}, "source": source}
        notebook["cells"].append(cell)
