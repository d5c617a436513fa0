"""Find which spans are wrong and why, and repair those that have one right position.

``reading`` turns files and records into texts with spans, ``diagnosis`` judges each span, and
``reporting`` puts the findings into words. A ``Report`` is the result.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from spanlib._internal.arguments import brief
from spanlib.audit.model import Finding
from spanlib.audit.reading.files import InputFile
from spanlib.audit.reading.names import check_fields
from spanlib.audit.reading.refusal import UnknownFields
from spanlib.audit.reading.sources import open_file
from spanlib.audit.reading.sources.brat import BratFiles, has_suffix
from spanlib.audit.reading.sources.memory import Records
from spanlib.audit.report import Report
from spanlib.spans import SpanError, Unit

__all__ = ["Finding", "Report", "UnknownFields", "audit", "audit_bytes"]


def audit(
    records: Any,
    *,
    unit: Unit | None = None,
    assume: str | Sequence[str] = (),
    fields: Mapping[str, str] | None = None,
) -> Report:
    """Audit one record, any iterable of records, or a frame of pandas, Polars or Arrow.

    ``fields`` names the fields that lack a usual name, such as ``{"text": "body"}``.

    >>> report = audit([{"text": "😀😀 Oslo", "spans": [{"start": 5, "end": 9, "text": "Oslo"}]}])
    >>> report.conclusion
    '1 of 1 span is wrong because the offsets count UTF-16 units; it can be repaired.'
    >>> report.repaired()[0]["spans"]
    [{'start': 3, 'end': 7, 'text': 'Oslo'}]
    """
    return Report(Records(records, check_fields(fields)), unit, assume)


def audit_bytes(
    files: Mapping[str, bytes],
    *,
    unit: Unit | None = None,
    assume: str | Sequence[str] = (),
    fields: Mapping[str, str] | None = None,
) -> Report:
    """Audit files held in memory, by name: one file in any known format, or brat pairs.

    >>> report = audit_bytes({"a.txt": b"To Oslo", "a.ann": b"T1\\tCity 3 6\\tOslo"})
    >>> report.repaired()["a.ann"]
    b'T1\\tCity 3 7\\tOslo'
    """
    if not isinstance(files, Mapping) or not all(
        isinstance(name, str) and isinstance(content, bytes | bytearray | memoryview)
        for name, content in files.items()
    ):
        raise SpanError(f"The files are {brief(files)}. Pass a dict of names and their bytes.")
    named = check_fields(fields)
    held = {name: InputFile.in_memory(name, bytes(content)) for name, content in files.items()}
    if annotations := [name for name in held if has_suffix(name, ".ann")]:
        name = annotations[0] if len(annotations) == 1 else f"{len(annotations)} .ann files"
        return Report(BratFiles(name, held, named), unit, assume)
    if len(held) != 1:
        raise SpanError(
            f"Got {len(held)} files and no .ann among them. "
            "Pass one file, or brat's .ann files with their .txt files."
        )
    [file] = held.values()
    return Report(open_file(file, named), unit, assume)
