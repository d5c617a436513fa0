"""Records in memory, and the frames of pandas, Polars and Arrow, none of which is imported."""

import copy
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from spanlib._internal.arguments import brief
from spanlib.audit.reading.jsontext import edited
from spanlib.audit.reading.sources.base import Entry, RecordSource, ValueEdit, paired
from spanlib.audit.reading.values import SCALARS, is_list, is_pair, is_record
from spanlib.spans import SpanError


class Records(RecordSource):
    """The caller's records, copied, so that a later change to them cannot reach the report."""

    def __init__(self, given: Any, named: dict[str, str]) -> None:
        self._frame = None
        if hasattr(given, "columns") and hasattr(given, "iloc"):
            self._frame, given = given.copy(), given.to_dict("records")
        elif hasattr(given, "to_dicts"):
            self._frame, given = given.clone(), given.to_dicts()
        elif hasattr(given, "to_pylist") and hasattr(given, "schema"):
            self._frame, given = given, arrow_rows(given)
        elif hasattr(given, "iloc") and all(isinstance(key, str) for key in given.index):
            given = given.to_dict()  # one row of a DataFrame
        if isinstance(given, str | bytes) or not isinstance(given, Iterable):
            raise SpanError(
                f"The records are {brief(given)}. Pass a dict, a list of dicts or a frame. "
                "For a file, use audit_bytes({name: content})."
            )
        self._single = is_record(given) or (isinstance(given, list | tuple) and is_pair(given))
        self._records = [_snapshot(_plain(row)) for row in ([given] if self._single else given)]
        super().__init__("", "records", named)

    def entries(self) -> Iterator[Entry]:
        for index, record in enumerate(self._records):
            yield (index,), "" if self._single else f"record {index + 1}", record

    def repaired(self, edits: Iterable[ValueEdit]) -> Any:
        rows = [edited(_snapshot(row), tree) for row, tree in paired(self._records, edits)]
        return rows[0] if self._single else rows

    def repaired_frame(self, edits: Iterable[ValueEdit]) -> Any:
        frame = self._frame
        if frame is None:
            return super().repaired_frame(edits)
        edits = list(edits)
        rows, changed = self.repaired(edits), {path[1] for path, _ in edits}
        if hasattr(frame, "iloc"):
            return _pandas(frame.copy(), rows, changed)
        if hasattr(frame, "to_dicts"):
            series = sys.modules["polars"].Series
            return frame.with_columns(
                series(name, [row[name] for row in rows], dtype)
                for name, dtype in frame.schema.items()
                if name in changed
            )
        return arrow_with(frame, rows, changed)


def _pandas(frame: Any, rows: list[Any], changed: set[Any]) -> Any:
    for name, dtype in frame.dtypes.items():
        # A copy of a frame still shares the lists in its cells with the caller.
        if name in changed or dtype.name == "object":
            kind = "category" if dtype.name == "category" else dtype
            column = [row[name] for row in rows]
            frame[name] = sys.modules["pandas"].Series(column, frame.index, kind)
    return frame


def arrow_rows(table: Any) -> list[dict[str, Any]]:
    """The rows of an Arrow table or batch. A column that Python cannot hold is given as its error.

    So a timestamp in nanoseconds matters only if it is in a column that the audit needs.
    """
    rows: list[dict[str, Any]] = [{} for _ in range(len(table))]
    for name, column in zip(table.schema.names, table.columns, strict=True):
        try:
            cells = column.to_pylist()
        except (ValueError, OverflowError, LookupError, NotImplementedError) as error:
            cells = [error] * len(rows)
        for row, cell in zip(rows, cells, strict=True):
            row[name] = cell
    return rows


def arrow_with(table: Any, rows: list[Any], changed: set[Any]) -> Any:
    """An Arrow table or batch, with the columns that changed taken from the rows."""
    for index, field in enumerate(table.schema):
        if field.name in changed:
            column = sys.modules["pyarrow"].array([row[field.name] for row in rows], field.type)
            table = table.set_column(index, field, column)
    return table


def _plain(row: Any) -> Any:
    """A row of pandas, or a named tuple, as a dict."""
    if hasattr(row, "iloc"):
        return row.to_dict()
    return row._asdict() if hasattr(row, "_asdict") else row


def _snapshot(record: Any) -> Any:
    try:
        return _copied(record)
    except RecursionError:  # a span that refers back to its record
        return copy.deepcopy(record)


def _copied(value: Any) -> Any:
    """New containers around the same strings and numbers: several times as fast as deepcopy."""
    if is_record(value):
        return {key: v if type(v) in SCALARS else _copied(v) for key, v in value.items()}
    if type(value) in (list, tuple):
        return type(value)([v if type(v) in SCALARS else _copied(v) for v in value])
    return copy.deepcopy(value) if is_list(value) else value
