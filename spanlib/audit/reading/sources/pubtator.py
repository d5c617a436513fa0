"""PubTator: ``ID|t|title``, ``ID|a|abstract``, then ``ID<tab>start<tab>end<tab>quote...`` lines."""

import re
from collections.abc import Iterable, Iterator

from spanlib.audit.model import Document, Mark, Problem
from spanlib.audit.reading.files import InputFile
from spanlib.audit.reading.jsontext import edited
from spanlib.audit.reading.sources.base import Item, Output, Source, ValueEdit, paired
from spanlib.audit.reading.values import offset

_PASSAGE = re.compile(r"\ufeff?([^|\t]+)\|([a-z])\|(.*)", re.DOTALL)
# A relation has its kind where a span has its start.
_RELATION = re.compile(r"[^\t]+\t[A-Za-z][^\t]*\t[^\t]+\t")


def claims(opening: str) -> bool:
    return bool(re.match(r"[^|\t\r\n,;]+\|t\|", opening))


class PubTatorFile(Source):
    def __init__(self, file: InputFile, named: dict[str, str]) -> None:
        self.name, self._file = file.name, file
        self.refuse_fields("PubTator", named)

    def items(self) -> Iterator[Item]:
        name, document = None, None
        for index, whole in enumerate(self._file.lines()):
            line, where = whole.rstrip("\r\n"), f"line {index + 1}"
            parts, passage = line.split("\t"), _PASSAGE.fullmatch(line)
            if invalid := self._file.invalid(line):
                yield Problem(where, invalid)
                name = None  # Its spans cannot be judged against a part of their text.
            elif passage and document and passage[1] == name and passage[2] != "t":
                document.text += f" {passage[3]}"  # Offsets count one space between passages.
            elif passage and passage[2] == "t":
                yield from [document] if document else []
                name, document = passage[1], Document("PubTator", passage[3], [], where)
            elif document and parts[0] == name and (mark := _mark(parts, index)):
                document.marks.append(mark)
            elif line.strip("\ufeff \t") and not _RELATION.match(line):
                form = "the id of the text above it, a start, an end and a quote, with tabs between"
                yield Problem(where, f"Not a PubTator line. A span is: {form}.")
        yield from [document] if document else []

    def repaired_files(self, edits: Iterable[ValueEdit]) -> Output:
        rows = paired((line.split("\t") for line in self._file.lines()), edits)
        yield self.name, self._file.saved_alike("\t".join(edited(*each)) for each in rows)


def _mark(parts: list[str], index: int) -> Mark | None:
    if len(parts) < 4 or (start := offset(parts[1])) is None or (end := offset(parts[2])) is None:
        return None
    slots = (((index,), {1: "start", 2: "end"}),)
    return Mark(((start, end),), parts[3] or None, slots, parts[0], where=f"line {index + 1}")
