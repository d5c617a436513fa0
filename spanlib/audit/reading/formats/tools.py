"""The tools and data sets that the audit knows, and how each differs from the usual names."""

from typing import Any

from spanlib._internal.arguments import brief
from spanlib.audit.model import Document
from spanlib.audit.reading.formats import labelstudio, prodigy, record
from spanlib.audit.reading.names import Fields
from spanlib.audit.reading.records import RecordReader, Tool
from spanlib.audit.reading.values import Malformed, Record, first_of, is_list, is_record


def _first_has(value: object, key: str) -> bool:
    return is_record(first := first_of(value)) and key in first


def _is_squad(record: Record) -> bool:
    """A paragraph with its questions, a flat row, or a set or an article with nothing in it."""
    if "context" in record:
        return "qas" in record or not isinstance(record.get("answers", ""), str)
    return type(parts := record.get("data", record.get("paragraphs"))) is list and not parts


def _finish_squad(reader: RecordReader, document: Document) -> None:
    qas: Any = reader.record.get("qas")
    if qas is not None and not (is_list(qas) and all(map(is_record, qas))):
        raise Malformed(f'"qas" is {brief(qas)}, not a list of objects.')
    document.where = reader.where.replace("data ", "article ").replace("paragraphs ", "paragraph ")


def _is_doccano(record: Record) -> bool:
    """Triples, or objects with a ``start_offset``, under a key that depends on the version."""
    lists = map(record.get, ("label", "labels", "entities", "annotations"))
    has_spans = any(is_list(first_of(each)) or _first_has(each, "start_offset") for each in lists)
    return has_spans and ("text" in record or "data" in record)


def _drop_synonyms(reader: RecordReader, document: Document) -> None:
    """Taken for a quote, Rasa's value "north" would cut a right span on "northern" short."""
    if ("quote", "value") in document.fields and not reader.named.quote:
        for mark in document.marks:
            start, end = mark.offsets[0] if mark.offsets else (0, None)
            quote = mark.quote or ""
            if end is not None and (len(quote) != end - start or quote not in document.text):
                mark.quote = None
                reader.notes.append('A "value" that may be a synonym is not taken as a quote.')


_INTERVAL = {"start": "char_interval.start_pos", "end": "char_interval.end_pos"}
#: The first to claim a record reads it.
TOOLS = (
    prodigy.TOOL,
    *record.TOOLS,
    Tool(
        "LangExtract",
        lambda record: _first_has(record.get("extractions"), "char_interval"),
        ("extractions",),
        Fields(text="text", quote="extraction_text", **_INTERVAL),
    ),
    labelstudio.TOOL,
    Tool(  # Its "answers" are plain strings.
        "MRQA",
        lambda record: _first_has(record.get("qas"), "detected_answers") or [*record] == ["header"],
        ("qas.detected_answers.char_spans",),
        Fields(text="context", quote="text"),
    ),
    Tool(  # Entities and answers point into one passage, so a repair must take both.
        "ReCoRD",
        lambda record: "qas" in record and is_record(record.get("passage")),
        ("passage.entities", "qas.answers"),
        Fields(text="passage.text"),
    ),
    Tool(
        "SQuAD",
        _is_squad,
        ("qas.answers", "qas.plausible_answers", "answers", "plausible_answers"),
        Fields(text="context"),
        inherited=("id", "is_impossible"),
        finish=_finish_squad,
    ),
    Tool("Rasa", lambda record: {"intent", "entities", "text"} <= {*record}, finish=_drop_synonyms),
    Tool("doccano", _is_doccano),
)
