"""The span record: offsets that say which text they belong to, and in which unit they count.

::

    {"source": "A😀B", "source_sha256": "aacf…",           which text
     "unit": "utf16",                                      how it was counted
     "spans": [{"start": 3, "end": 4, "text": "B"}]}       where, and what should be there
"""

import hashlib
from collections.abc import Sequence
from numbers import Real
from typing import Any

from spanlib._internal.arguments import as_sequence, as_text, brief, check_choice, is_sequence
from spanlib.spans import UNITS, SpanError, Unit, as_span, flattened
from spanlib.units import Offsets

RECORD_VERSION = 1


class HashMismatch(SpanError):
    """A record is in order but for its hash: its spans were measured on another text."""


def source_sha256(source: str) -> str:
    """The SHA-256 of ``source`` in UTF-8. Any edit to the text changes it.

    >>> source_sha256("abc")[:16]
    'ba7816bf8f01cfea'
    """
    return hashlib.sha256(as_text(source).encode("utf-8", "surrogatepass")).hexdigest()


def make_record(
    source: str, spans: Sequence[Sequence[Any]], unit: Unit = "utf16"
) -> dict[str, Any]:
    """A record for ``[start, end]`` or ``[start, end, id]`` spans, ready for JSON.

    The spans go in as Python counts them. They are stored in ``unit``, with their quotes.

    >>> make_record("A😀B", [[2, 3, "last"]])["spans"]
    [{'id': 'last', 'start': 3, 'end': 4, 'text': 'B'}]
    """
    check_choice(unit, UNITS, "unit")
    digest, offsets, entries = source_sha256(source), Offsets(source), []
    for number, given in enumerate(map(flattened, as_sequence(spans, "spans")), start=1):
        name: object = f"span {number}"
        if is_sequence(given) and len(given) == 3:
            *given, name = as_sequence(given, f"Span {number}")
        span = as_span(given, len(source), f"Span {number}")
        try:
            start, end = offsets.convert_all(span, "codepoint", unit)
        except SpanError:  # a span that fits the text can be counted in every unit but this one
            raise SpanError(
                f"Span {number} {list(span)} cuts a grapheme, so it has no offsets in that unit. "
                'Widen it to whole graphemes, or pass unit="codepoint".'
            ) from None
        entries.append({"id": name, "start": start, "end": end, "text": span.of(source)})
    return {
        "version": RECORD_VERSION,
        "source": source,
        "source_sha256": digest,
        "unit": unit,
        "spans": entries,
    }


def read_record(record: object) -> dict[str, Any]:
    """A parsed JSON record, once its version, unit and hash are found to be in order.

    Only ``source`` and ``spans`` are required. The spans are left for ``evaluate`` to judge.

    >>> read_record({"source": "A😀B", "spans": [], "unit": "utf16"})["unit"]
    'utf16'
    """
    if not isinstance(record, dict) or not (
        isinstance(record.get("source"), str) and is_sequence(record.get("spans"))
    ):
        raise SpanError('A record is an object with a "source" string and a "spans" array.')
    version, unit, digest = record.get("version"), record.get("unit"), record.get("source_sha256")
    if version is not None and not _is_our_version(version):
        raise SpanError(
            f"The record's version is {brief(version)}, and this spanlib reads version "
            f"{RECORD_VERSION}, written as a number. If a later spanlib wrote it, upgrade."
        )
    if unit is not None and not (isinstance(unit, str) and unit in UNITS):
        raise SpanError(f"The record's unit is {brief(unit)}. Use one of {', '.join(UNITS)}.")
    if digest is not None and str(digest).lower() != source_sha256(record["source"]):
        raise HashMismatch(
            f"The record's source_sha256 {brief(digest)} is not the hash of its source, so the "
            "spans were measured on another text. Restore that text, or measure them again."
        )
    return dict(record)


def _is_our_version(version: object) -> bool:
    """JSON has one kind of number, so 1.0 is 1. To Python True is 1 as well, but not to JSON."""
    if isinstance(version, str):
        return version == str(RECORD_VERSION)
    return not isinstance(version, bool) and isinstance(version, Real) and version == RECORD_VERSION
