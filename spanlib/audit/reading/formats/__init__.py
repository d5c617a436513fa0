"""A reader for each record in a value. A tool's class holds what is peculiar to that tool."""

from typing import Any

from spanlib._internal.arguments import brief
from spanlib.audit.model import Path, Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.documents import UnknownRecord
from spanlib.audit.reading.formats.labelstudio import LabelStudio
from spanlib.audit.reading.formats.others import Doccano, LangExtract, Mrqa, Rasa, ReCoRD, Squad
from spanlib.audit.reading.formats.prodigy import Prodigy
from spanlib.audit.reading.formats.record import SpanRecord
from spanlib.audit.reading.jsontext import with_cells_read
from spanlib.audit.reading.positions import unread_positions
from spanlib.audit.reading.records import ROW, RecordReader
from spanlib.audit.reading.values import (
    SCALARS,
    Malformed,
    Record,
    dotted,
    is_list,
    is_pair,
    is_record,
    walk,
)

#: The first to claim a record reads it.
_TOOLS = (SpanRecord, LangExtract, Prodigy, LabelStudio, Mrqa, ReCoRD, Squad, Rasa, Doccano)
#: How many objects may be wrapped around the records.
_MAX_WRAPPERS = 4

Readers = list[RecordReader | Problem]


def readers(value: Any, path: Path, where: str, named: names.Fields) -> Readers:
    """What a value at the top of an input holds: one record, or those that the user named."""
    if not named.records:
        found = _readers(value, path, where, named, _MAX_WRAPPERS)
    elif lists := list(walk(value, named.records)):
        found = [each for at, held in lists for each in _listed(held, at, path, where, named, 0)]
    else:
        return [UnknownRecord(where, f'It has no "{named.records}".')]
    inner = [each for each in found if isinstance(each, RecordReader) and each.path != path]
    if inner and is_record(value):  # What is wrapped around the records may have positions too.
        inner[0].notes += unread_positions(value, {dotted(each.path) for each in inner})
    return found


def _listed(
    value: Any, at: Path, path: Path, where: str, named: names.Fields, depth: int
) -> Readers:
    """The readers of each record in a list, or of the one record that a value is."""
    several = is_list(value) and not is_pair(value)
    records = [((*at, i), each) for i, each in enumerate(value)] if several else [(at, value)]
    found = []
    for steps, record in records:
        words = (f" {step + 1}" if isinstance(step, int) else f", {step}" for step in steps)
        place = (where + "".join(words)).removeprefix(",").strip()
        found += _readers(record, path + steps, place, named, depth)
    return found


def _readers(value: Any, path: Path, where: str, named: names.Fields, depth: int) -> Readers:
    try:
        if is_record(value):
            record = with_cells_read(value, named)
            if _is_a_row(record, named):
                return [*RecordReader(record, path, where, named).find()]
            tool = next((tool for tool in _TOOLS if tool.claims(record)), RecordReader)
            reader = tool(record, path, where, named)
            if depth and tool is RecordReader and (wrapped := _wrapped(reader, depth - 1)):
                return wrapped
        elif is_pair(value):
            reader = Prodigy(value[1], (*path, 1), where, named)
            reader.text, reader.texts = "0", {"0": value[0]}
        else:
            return [UnknownRecord(where, f"Expected a record, but found {brief(value)}.")]
        return [*(reader.find_at(named.spans) if named.spans else reader.find())]
    except Malformed as error:
        return [Problem(where, str(error))]


def _is_a_row(record: Record, named: names.Fields) -> bool:
    """Whether it has offsets of its own and no list, and so is no tool's and no wrapper."""
    is_flat = SCALARS.issuperset(map(type, record.values()))
    return is_flat and not named.spans and bool(names.span_keys(tuple(record), named))


def _wrapped(outer: RecordReader, depth: int) -> Readers:
    """The records that an object is only a wrapper for, as in ``{"examples": [...]}``."""
    if _has_own_text(outer):
        return []  # Its parts may count their spans from the start of the whole.
    found: Readers = []
    for key, value in outer.record.items():
        if is_list(value) or is_record(value):
            inner = _listed(value, (key,), outer.path, outer.where, outer.named, depth)
            if any(isinstance(each, RecordReader) and _is_a_record(each, outer) for each in inner):
                found += inner
    return found


def _has_own_text(reader: RecordReader) -> bool:
    return any(map(reader.is_surely_text, reader.texts))


def _is_a_record(reader: RecordReader, outer: RecordReader) -> bool:
    """Whether an object inside another is a text with spans, and not one of the other's spans."""
    field, _, span = reader.spans[0] if reader.spans else (None, (), {})
    if field != ROW and reader.has_offsets(reader.record):
        return False  # It has a place in a longer text, and may count its spans from there.
    if field is None:
        return bool(reader.format) or (_has_own_text(reader) and not outer.texts)
    if field in reader.span_fields:
        return bool(reader.format or (reader.texts and reader.has_offsets(span)))
    quotes = (span[key] for key in span if names.is_quote(key) or names.may_be_quote(key))
    texts = reader.texts.values()
    return any(isinstance(q, str) and q != text and q in text for q in quotes for text in texts)
