"""A reader for each record in a value."""

from typing import Any

from spanlib._internal.arguments import brief
from spanlib.audit.model import Path, Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.documents import UnknownRecord, unread_positions
from spanlib.audit.reading.formats import labelstudio, prodigy
from spanlib.audit.reading.formats.tools import TOOLS
from spanlib.audit.reading.jsontext import with_cells_read
from spanlib.audit.reading.names import ROW, Fields
from spanlib.audit.reading.records import RecordReader, Tool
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

_NO_TOOL = Tool()
#: How many objects may be wrapped around the records.
_MAX_WRAPPERS = 4

Readers = list[RecordReader | Problem]


def readers(value: Any, path: Path, where: str, named: Fields) -> Readers:
    """What a value at the top of an input holds: one record, or those that the user named."""
    if not named.records:
        return _readers(value, path, where, named, _MAX_WRAPPERS)
    lists = [_listed(held, at, path, where, named, 0) for at, held in walk(value, named.records)]
    if not lists:
        return [UnknownRecord(where, f'It has no "{named.records}".')]
    return _unwrapped(value, path, lists)


def _readers(value: Any, path: Path, where: str, named: Fields, depth: int) -> Readers:
    try:
        if is_record(value):
            value = with_cells_read(value, named)
            reader = RecordReader(_tool_of(value, named), value, path, where, named)
        elif is_pair(value):
            reader = RecordReader(prodigy.TOOL, value[1], (*path, 1), where, named)
            reader.named, reader.texts = named._replace(text="0"), {"0": value[0]}
        else:
            return [UnknownRecord(where, f"Expected a record, but found {brief(value)}.")]
        if reader.tool is labelstudio.TOOL and not named.spans:
            return [*labelstudio.by_tag(reader)]
        # The parts of a record with a text of its own may count their spans from its start.
        if depth and reader.tool is _NO_TOOL and not any(map(names.is_text, reader.texts)):
            inner = (key for key in value if is_list(value[key]) or is_record(value[key]))
            lists = [_listed(value[key], (key,), path, where, named, depth - 1) for key in inner]
            if lists := [each for each in lists if any(_is_a_record(r, reader) for r in each)]:
                return _unwrapped(value, path, lists)
        return [reader.find()]
    except Malformed as error:
        return [Problem(where, str(error))]


def _tool_of(record: Record, named: Fields) -> Tool:
    """A flat record with offsets of its own is a row, whichever tool's keys it has."""
    is_row = not named.spans and names.span_keys(tuple(record), named, ROW, None)
    for tool in () if is_row and SCALARS.issuperset(map(type, record.values())) else TOOLS:
        if tool.claims(record):
            return tool
    return _NO_TOOL


def _listed(value: Any, at: Path, path: Path, where: str, named: Fields, depth: int) -> Readers:
    """The readers of each record in a list, or of the one record that a value is."""
    several = is_list(value) and not is_pair(value)
    records = [((*at, i), each) for i, each in enumerate(value)] if several else [(at, value)]
    found = []
    for steps, record in records:
        words = (f" {step + 1}" if isinstance(step, int) else f", {step}" for step in steps)
        place = (where + "".join(words)).removeprefix(",").strip()
        found += _readers(record, path + steps, place, named, depth)
    return found


def _unwrapped(wrapper: Any, path: Path, lists: list[Readers]) -> Readers:
    """The records of ``{"examples": [...]}``. What is around them may have positions too."""
    found = [each for inner in lists for each in inner]
    if (inner := [each for each in found if isinstance(each, RecordReader)]) and is_record(wrapper):
        inner[0].notes += unread_positions(wrapper, {dotted(r.path[len(path) :]) for r in inner})
    return found


def _is_a_record(reader: RecordReader | Problem, outer: RecordReader) -> bool:
    """Whether an object inside another is a text with spans, and not one of the other's spans."""
    if isinstance(reader, Problem):
        return False
    field, _, span = reader.spans[0] if reader.spans else (None, (), {})
    if field != ROW and reader.has_offsets(reader.record):
        return False  # It has a place in a longer text, and may count its spans from there.
    if field is None:
        return bool(reader.tool.name) or (any(map(names.is_text, reader.texts)) and not outer.texts)
    if field in reader.span_fields:
        return bool(reader.tool.name or (reader.texts and reader.has_offsets(span)))
    quotes = (span[key] for key in span if names.is_quote(key) or names.may_be_quote(key))
    texts = reader.texts.values()
    return any(isinstance(q, str) and q != text and q in text for q in quotes for text in texts)
