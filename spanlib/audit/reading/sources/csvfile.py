"""CSV and TSV as spreadsheets save them. A repair rewrites numbers within each row's own text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from spanlib._io.decoding import WINDOWS
from spanlib.audit.model import Document, Problem
from spanlib.audit.reading import files, names, refusal
from spanlib.audit.reading.files import InputFile
from spanlib.audit.reading.jsontext import Tree, edited
from spanlib.audit.reading.sources.base import Entry, Item, Output, RecordSource, ValueEdit, paired
from spanlib.audit.reading.values import offset
from spanlib.spans import SpanError

#: How many lines of titles, or Excel's "sep=;", may stand above the header.
_TOP_LINES = 20


class Header(NamedTuple):
    #: How many of its names are usual or were given by the user.
    known: int
    columns: list[str]
    delimiter: str = ","
    #: Whether a space follows each delimiter, as in a file that was typed.
    spaced: bool = False
    #: How many lines it takes, with those above it.
    lines: int = 0


def find_header(file: InputFile, named: dict[str, str]) -> Header:
    """Of the top lines, split at each likely delimiter, the one that has most names of fields."""
    top = [line.removeprefix("\ufeff") for line in islice(file.lines(), _TOP_LINES)]
    given = {step for name in named.values() for step in (name, name.partition(".")[0])}
    found = [Header(0, [])]
    for delimiter in ",\t;|":
        reader = csv.reader(top, delimiter=delimiter)
        while isinstance(row := _next_row(reader), list):
            spaced = len(row) > 1 and all(cell.startswith(" ") for cell in row[1:])
            columns = [cell.strip().strip('"') if spaced else cell.strip() for cell in row]
            known = len({name for name in columns if name in given or _is_name(name)})
            found.append(Header(known, columns, delimiter, spaced, reader.line_num))
    # One known word is no evidence, since a row of data may have one too.
    return max(found, key=lambda each: (each.known * (each.known > 1), _width(each.columns)))


def _next_row(reader: Iterator[list[str]]) -> list[str] | csv.Error | None:
    # A whole text is one cell. The limit is the whole program's, so it is raised only meanwhile.
    limit = csv.field_size_limit(files.MAX_BYTES)
    try:
        return next(reader, None)
    except csv.Error as error:
        return error
    finally:
        csv.field_size_limit(limit)


def _width(cells: list[str]) -> tuple[bool, int]:
    """Whether a row could be a header, which has no numbers, and how many cells it fills."""
    filled = [cell for cell in cells if cell]
    return len(filled) > 1 and all(offset(cell) is None for cell in filled), len(filled)


def _is_name(cell: str) -> bool:
    return cell.count(" ") < 3 and names.is_usual(cell)


def _other_encoding(document: Document, read_as: str) -> str | None:
    """An encoding that is likelier for this row than its file's, in which its spans would move.

    A few words do not settle an encoding, and one bad byte makes UTF-8 pass for Windows-1252.
    """

    def again(text: str, encoding: str) -> str:
        return text.encode(read_as, "replace").decode(encoding, "replace")

    def is_right_in(encoding: str) -> bool:
        text = again(document.text, encoding)
        return "\ufffd" not in text and all(
            mark.quote and text.startswith(again(mark.quote, encoding), mark.offsets[0][0])
            for mark in document.marks
            if mark.has_position
        )

    if read_as.startswith("utf") or document.text.isascii():
        return None
    as_utf8 = again(document.text, "utf-8")
    if sum(char > "\x7f" for char in as_utf8) > 2 * as_utf8.count("\ufffd"):
        return "UTF-8"
    return None if is_right_in(read_as) else next(filter(is_right_in, WINDOWS), None)


class CsvFile(RecordSource):
    def __init__(self, file: InputFile, header: Header, named: dict[str, str]) -> None:
        self._file, self._header = file, header
        kind = "a table" if len(header.columns) > 1 else "plain text"
        for name, count in Counter(header.columns).items():
            if count > 1 and (_is_name(name) or name in named.values()):
                raise SpanError(f'{file.name} has {count} columns called "{name}". Rename one.')
        gap, plain = " *" * header.spaced, f"[^{header.delimiter}\r\n]*"
        self._quoted = True
        self._cell = re.compile(f'(?:^|(?<=[{header.delimiter}])){gap}("(?:[^"]|"")*+"|{plain})')
        if header.delimiter == "\t" and self._has_bare_quotes():
            self._quoted, self._cell = False, re.compile(f"(?:^|(?<=\t))({plain})")
        super().__init__(file.name, kind, named)
        if not header.known and not any(self.entries()):
            raise refusal.unknown_fields(file.name, kind, "", [dict.fromkeys(header.columns)], {})

    def _has_bare_quotes(self) -> bool:
        """Programs write TSV with no quoting, and spreadsheets with it. The first sign decides."""
        for text, row in self._rows():
            if isinstance(row, csv.Error):
                return "expected after" in str(row)
            for cell in self._cell.findall(text) if '"' in text else ():
                if '"' in cell[1:-1] or cell.startswith('"') != cell.endswith('"'):
                    return not cell.startswith('"')
        return False

    def _rows(self) -> Iterator[tuple[str, list[str] | csv.Error]]:
        """The text of each row below the header, and its cells."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            for line in islice(self._file.lines(), self._header.lines, None):
                taken.append(line)
                yield line

        reader = csv.reader(
            lines(),
            delimiter=self._header.delimiter,
            quoting=csv.QUOTE_MINIMAL if self._quoted else csv.QUOTE_NONE,
            skipinitialspace=self._header.spaced,
            strict=True,
        )
        while (row := _next_row(reader)) is not None:
            yield "".join(taken), row
            taken.clear()

    def entries(self) -> Iterator[Entry]:
        columns = self._header.columns
        for index, (text, row) in enumerate(self._rows()):
            where = f"row {self._header.lines + index + 1}"  # as a spreadsheet numbers it
            if invalid := self._file.invalid(text):
                yield Problem(where, f'{invalid} Excel calls that "CSV UTF-8".')
            elif isinstance(row, csv.Error):
                yield Problem(where, f"Its quotation marks are not those of CSV: {row}.")
            elif any(cell.strip() for cell in row[len(columns) :]):
                advice = "Is there a delimiter in a cell that is not in quotation marks?"
                yield Problem(
                    where, f"It has {len(row)} cells for {len(columns)} columns. {advice}"
                )
            elif any(map(str.strip, row)) and [*map(str.strip, row)] != columns:
                row += [""] * len(columns)
                yield (index,), where, {k: v or None for k, v in zip(columns, row, strict=False)}

    def items(self) -> Iterator[Item]:
        encoding = self._file.encoding
        for item in super().items():
            if isinstance(item, Document) and (other := _other_encoding(item, encoding)):
                doubt = f"The file seems to be {encoding}, but this row reads as {other}."
                item = Problem(item.where, f'{doubt} Save it as "CSV UTF-8".')
            yield item

    def repaired_files(self, edits: Iterable[ValueEdit]) -> Output:
        def texts() -> Iterator[str]:
            yield from islice(self._file.lines(), self._header.lines)
            for (text, _), tree in paired(self._rows(), edits):
                yield self._patched(text, tree) if tree else text

        yield self.name, self._file.saved_alike(texts())

    def _patched(self, text: str, tree: Tree) -> str:
        found = dict(zip(self._header.columns, self._cell.finditer(text), strict=False))
        for name in sorted(tree.keys() & found.keys(), key=lambda name: -found[name].start()):
            cell = found[name][1]
            if self._quoted and cell.startswith('"'):
                inner = edited(cell[1:-1].replace('""', '"'), tree[name])
                cell = '"' + inner.replace('"', '""') + '"'
            else:
                cell = edited(cell, tree[name])
            text = text[: found[name].start(1)] + cell + text[found[name].end(1) :]
        return text
