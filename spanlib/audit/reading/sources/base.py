"""What all sources do, and what those made of records do alike."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any, TypeVar

from spanlib.audit.model import Document, Finding, Path, Problem
from spanlib.audit.reading import formats, names, refusal
from spanlib.audit.reading.choice import SAMPLE_SPANS, choose_fields
from spanlib.audit.reading.documents import ROWS, UnknownRecord, numbers, read_document
from spanlib.audit.reading.jsontext import Tree, with_cells_read
from spanlib.audit.reading.records import RecordReader, path_of
from spanlib.audit.reading.values import Malformed, is_record
from spanlib.spans import SpanError, Unit

Item = Document | Problem
#: A record with its path and its place in words, or why a part of the input gave no record.
Entry = tuple[Path, str, Any] | Problem
#: A path, which begins with the index of a piece of the input such as a line, and its new value.
ValueEdit = tuple[Path, Any]
#: The name and the content of each file of a repaired copy.
Output = Iterator[tuple[str, Iterable[bytes]]]
Piece = TypeVar("Piece")

#: How many records a refusal is worked out from.
_SAMPLE = 20
#: How many rows are judged together, so that memory stays flat when a file has only one text.
_MAX_ROWS = 2000
_IN_ROWS = (ROWS, "SQuAD")


class Source:
    name = ""

    def items(self) -> Iterator[Item]:
        """Its documents and problems, in order."""
        raise NotImplementedError

    def refuse_fields(self, kind: str, named: dict[str, str]) -> None:
        if named:
            raise SpanError(f"{self.name} is {kind}, which has no fields. Leave out --field.")

    def repaired_files(self, edits: Iterable[ValueEdit]) -> Output:
        raise SpanError("This is a report on records, not files. Use repaired().")

    def repaired(self, edits: Iterable[ValueEdit]) -> Any:
        return {name: b"".join(blocks) for name, blocks in self.repaired_files(edits)}

    def repaired_frame(self, edits: Iterable[ValueEdit]) -> Any:
        raise SpanError("This is not a report on a frame or a table. Use repaired().")


class RecordSource(Source):
    """A source whose records are read by the names of their fields."""

    def __init__(self, name: str, kind: str, named: dict[str, str]) -> None:
        """``kind`` is what to call it in a refusal."""
        self.name = name
        values = (entry[2] for entry in self.entries() if not isinstance(entry, Problem))
        sample = [_with_cells(value) for value in islice(values, _SAMPLE)]
        columns = {key for value in sample if is_record(value) for key in value}
        if "infons" in columns and columns & {"documents", "passages"}:
            # Its offsets count from the document, so a repair within a passage would break them.
            raise refusal.no_reader(name or "The input", *refusal.BIOC)
        self._named = names.made_relative(named, columns)
        self._choice = choose_fields(self._readers())
        reason, is_certain = self._reason_to_refuse()
        suggested = refusal.suggest(sample) if reason else {}
        if is_certain or suggested:
            raise refusal.unknown_fields(name, kind, reason, sample, suggested)

    def entries(self) -> Iterator[Entry]:
        raise NotImplementedError

    def _readers(self) -> Iterator[RecordReader | Problem]:
        for entry in self.entries():
            if isinstance(entry, Problem):
                yield entry
            else:
                path, where, value = entry
                yield from formats.readers(value, path, where, self._named)

    def items(self) -> Iterator[Item]:
        """Rows that follow one another with the same text are one document, and so neighbours."""
        held: Document | None = None
        for reader in self._readers():
            items = [reader] if isinstance(reader, Problem) else read_document(reader, self._choice)
            for item in items:
                row = item if isinstance(item, Document) and item.format in _IN_ROWS else None
                if held and row and row.text == held.text and len(held.marks) < _MAX_ROWS:
                    _join(held, row)
                    continue
                if held:
                    yield held
                if not (held := row):
                    yield item
        if held:
            yield held

    def _reason_to_refuse(self) -> tuple[str, bool]:
        """What is missing, if anything, and False if the input may merely be unlabelled."""
        if self._choice.conflicts:
            return self._choice.conflicts[0], True
        named = {role: name for role, name in self._named._asdict().items() if name}
        roles, spans = {"records"}, 0
        unknown, known, explained = "", False, False
        for count, item in enumerate(self.items()):
            if isinstance(item, UnknownRecord):
                unknown = unknown or str(item)
                continue
            known, explained = True, explained or isinstance(item, Problem) or bool(item.notes)
            if isinstance(item, Document):
                roles.update(role for role, _ in item.fields)
                spans += sum(bool(mark.offsets) for mark in item.marks)
                if spans and max(spans, count) >= SAMPLE_SPANS:
                    break
        if spans:
            absent = [f'No span has the {r} "{named[r]}".' for r in named if r not in roles]
            return (absent[0], True) if absent else ("", False)
        if not known:
            return unknown, bool(unknown)
        if named and not explained:
            return "No spans were found under those names.", True
        return "No spans were found.", False


def _with_cells(value: Any) -> Any:
    try:
        return with_cells_read(value, names.Fields()) if is_record(value) else value
    except Malformed:
        return value


def _join(held: Document, row: Document) -> None:
    for mark in row.marks:
        mark.where = row.where
    held.marks += row.marks
    held.fields = held.fields or row.fields
    held.notes += tuple(note for note in row.notes if note not in held.notes)
    held.unread_quote |= row.unread_quote
    held.unanswered += row.unanswered


def edits_of(document: Document, findings: list[Finding], unit: Unit | None) -> Iterator[ValueEdit]:
    """Which numbers of an input a repair changes, and to what."""
    repaired = [finding for finding in findings if finding.repair]
    for finding in repaired:
        old, new = numbers(*finding.mark.offsets[0]), numbers(*finding.repair[0])
        for place, roles in finding.mark.slots:
            for key, role in roles.items():
                if role == "fragments":
                    yield path_of(place, key), finding.repair
                elif old[role] != new[role]:
                    yield path_of(place, key), new[role]
    if document.further_edits:
        yield from document.further_edits(unit or document.unit or "codepoint", bool(repaired))


def paired(pieces: Iterable[Piece], edits: Iterable[ValueEdit]) -> Iterator[tuple[Piece, Tree]]:
    """Each piece of an input with its edits."""
    groups = groupby(edits, key=lambda edit: edit[0][0])
    due, group = next(groups, (None, iter(())))
    for index, piece in enumerate(pieces):
        tree: Tree = {}
        if index == due:
            for (_, *steps, last), value in group:
                branch = tree
                for step in steps:
                    branch = branch.setdefault(step, {})
                branch[last] = value
            due, group = next(groups, (None, iter(())))
        yield piece, tree
