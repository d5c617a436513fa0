"""The course's own record: ``{"version", "source", "source_sha256", "unit", "spans"}``."""

from collections.abc import Iterator

from spanlib.audit.model import Document, Path, Problem
from spanlib.audit.reading.names import Fields
from spanlib.audit.reading.records import RecordReader, Tool
from spanlib.audit.reading.values import Malformed, Record, is_blank
from spanlib.records import HashMismatch, read_record
from spanlib.spans import SpanError, Unit
from spanlib.units import Offsets

_HEADER = ("version", "unit", "source_sha256")
_OTHER_TEXT = (
    "source_sha256 does not match the source, so the spans were measured on another "
    "version of the text. A repair keeps the old hash: check the spans, then renew it."
)
_IN_UTF16 = (
    'A record with no "unit" is read in UTF-16 units, as spanlib check reads it, unless more of '
    "its spans fit code points. To convert it for Python, add --unit codepoint."
)


def _has_source(record: Record) -> bool:
    return "source" in record and "spans" in record and not isinstance(record.get("text"), str)


def _is_surely_one(record: Record) -> bool:
    """Other formats have a "source" too, which says where their text came from."""
    strings = (value for value in record.values() if isinstance(value, str))
    return _has_source(record) and (bool(record.keys() & _HEADER[1:]) or len([*strings]) <= 1)


def _finish(reader: RecordReader, document: Document) -> Problem | None:
    record, text, problem = reader.record, document.text, None
    if text is not record["source"]:
        document.format = "texts with spans"
        return None
    header = {key: record[key] for key in _HEADER if not is_blank(record.get(key))}
    try:
        read_record({**header, "source": text, "spans": []})
    except HashMismatch:
        problem = Problem(reader.where, _OTHER_TEXT)
    except SpanError as error:
        raise Malformed(error) from None
    document.unit = declared = header.get("unit")
    if not declared and _counts_utf16(document):
        document.unit = "utf16"
        reader.notes.append(_IN_UTF16)

    def declare(unit: Unit, moved: bool) -> Iterator[tuple[Path, str]]:
        # To spanlib check, a record that names no unit counts in UTF-16.
        if unit != (declared or "utf16") and (declared or (moved and _differs(text, unit))):
            yield (*reader.path, "unit"), unit

    document.further_edits = declare
    return problem


def _differs(text: str, unit: Unit) -> bool:
    """Whether any offset in the text is another in this unit than in UTF-16."""
    offsets = Offsets(text)
    return not offsets.length(unit) == offsets.length("utf16") == len(text)


def _counts_utf16(document: Document) -> bool:
    """Whether the unit matters, and as many quotes begin at their starts in UTF-16 as in Python."""
    text = document.text
    if text.isascii() or not _differs(text, "codepoint"):
        return False
    units, lead = text.encode("utf-16-le", "surrogatepass"), 0
    for mark in document.marks:
        if mark.quote and mark.has_position:
            start = mark.offsets[0][0]
            lead += units.startswith(mark.quote.encode("utf-16-le", "surrogatepass"), 2 * start)
            lead -= text.startswith(mark.quote, start)
    return lead >= 0 and any(mark.quote for mark in document.marks)


TOOLS = (
    Tool("spanlib record", _is_surely_one, fields=Fields(text="source"), finish=_finish),
    Tool("spanlib record", _has_source, finish=_finish),
)
