"""Prodigy's tasks, and spaCy's ``Doc.to_json()``, ``docs_to_json`` and training pairs."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from spanlib.audit.model import Document, Mark, Path
from spanlib.audit.reading.records import RecordReader, Tool
from spanlib.audit.reading.values import Record, is_list, is_record, offset, walk
from spanlib.spans import Span, SpanError, Unit
from spanlib.units import Offsets

_EDGES = {"start": "start", "end": "end"}


def _claims(record: Record) -> bool:
    if isinstance(record.get("text"), str):
        return not record.keys().isdisjoint(("spans", "ents", "_task_hash", "sents"))
    return "raw" in record and "sentences" in record


def _finish(reader: RecordReader, document: Document) -> None:
    """Tie the copies of each span's position to it."""
    answer = reader.record.get("answer")
    tokens: Any = reader.record.get("tokens")
    if document.marks and isinstance(answer, str) and answer in ("reject", "ignore"):
        reader.notes.append("Rejected and ignored tasks are audited and repaired like the others.")
    if "relations" in reader.record:
        _tie_relations(reader, document.marks)
    if is_list(tokens) and "tokens" not in reader.span_fields and all(map(_has_edges, tokens)):
        reader.used.add("tokens")
        if (places := _token_places(document.text, tokens)) is None:
            _tie_edges(reader, document.marks, tokens)
        else:
            _quote_tokens(reader, document, tokens, places)
            document.further_edits = partial(_move_tokens, reader, document.text, places)


def _tie_relations(reader: RecordReader, marks: list[Mark]) -> None:
    """A relation repeats the offsets of its two spans."""
    by_edges: dict[object, Mark] = {mark.offsets[0]: mark for mark in marks if mark.offsets}
    for name in ("relations.head_span", "relations.child_span"):
        reader.used.add(name)
        for path, span in walk(reader.record, name, reader.path):
            if _has_edges(span) and (mark := by_edges.get(_edges(span))):
                mark.slots += ((path, _EDGES),)
            else:
                reader.used.discard(name)


def _quote_tokens(reader: RecordReader, document: Document, tokens: Any, at: list[Span]) -> None:
    """A span need not have a quote. If it begins and ends with tokens, they supply one."""
    starts, ends = ({_edges(t)[side]: n for n, t in enumerate(tokens)} for side in (0, 1))
    for _, _, span in reader.spans:
        # A span that names another first token has met this one's edge by chance.
        first = starts.get(start := offset(span.get("start")))
        if offset(span.get("token_start")) not in (None, first):
            starts.pop(start, None)
    for mark in document.marks:
        start, end = mark.offsets[0] if mark.offsets else (None, None)
        if mark.quote is None and start in starts and end in ends:
            mark.quote = document.text[at[starts[start]].start : at[ends[end]].end] or None


def _tie_edges(reader: RecordReader, marks: list[Mark], tokens: Any) -> None:
    """Tokens that cannot be placed by their own text move only where a span has their edge."""
    for side, role in enumerate(_EDGES):
        by_edge = {mark.offsets[0][side]: mark for mark in marks if mark.offsets}
        for index, token in enumerate(tokens):
            if mark := by_edge.get(offset(token[role])):
                mark.slots += (((*reader.path, "tokens", index), {role: role}),)
    if marks:
        reader.notes.append('Of "tokens", a repair moves only the edges that are also a span\'s.')


def _move_tokens(
    reader: RecordReader, text: str, places: list[Span], unit: Unit, moved: bool
) -> Iterator[tuple[Path, int]]:
    offsets = Offsets(text)
    for index, (token, place) in enumerate(zip(reader.record["tokens"], places, strict=True)):
        with suppress(SpanError):  # The token cuts a grapheme.
            for role, new in zip(
                _EDGES, offsets.convert_all(place, "codepoint", unit), strict=True
            ):
                if new != offset(token[role]):
                    yield (*reader.path, "tokens", index, role), new


def _edges(value: Record) -> tuple[int | None, int | None]:
    return offset(value.get("start")), offset(value.get("end"))


def _has_edges(value: Any) -> bool:
    return is_record(value) and None not in _edges(value)


def _token_places(text: str, tokens: Any) -> list[Span] | None:
    """Where each token is, if the tokens spell out the text with only white space between them."""
    places, done, stored_end = [], 0, 0
    for token in tokens:
        word = token.get("text")
        if not isinstance(word, str):
            return None
        # A token may itself be white space, so the stored gap says which of it comes first.
        gap = max((offset(token["start"]) or 0) - stored_end, 0)
        start = done + gap if word.isspace() and text[done : done + gap].isspace() else done
        start = text.find(word, start)
        if start < 0 or text[done:start].strip("\ufeff").strip():
            return None
        done, stored_end = start + len(word), offset(token["end"]) or 0
        places.append(Span(start, done))
    return places


TOOL = Tool("Prodigy or spaCy", _claims, finish=_finish)
