"""Parquet, where pyarrow is installed. It is read and written a batch of rows at a time."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import islice, repeat
from typing import Any

from spanlib.audit.reading.files import InputFile
from spanlib.audit.reading.jsontext import edited
from spanlib.audit.reading.sources.base import Entry, Output, RecordSource, ValueEdit, paired
from spanlib.audit.reading.sources.memory import arrow_rows, arrow_with
from spanlib.spans import SpanError

_BATCH_ROWS = 1000


class ParquetFile(RecordSource):
    def __init__(self, file: InputFile, named: dict[str, str]) -> None:
        try:
            self._arrow, self._parquet = map(import_module, ("pyarrow", "pyarrow.parquet"))
        except ImportError:
            raise SpanError(
                f"{file.name} is Parquet, which needs pyarrow. Run: pip install pyarrow. "
                "In a browser, use a copy saved as JSON Lines or CSV."
            ) from None
        self._file = file
        super().__init__(file.name, "a Parquet table", named)

    @contextmanager
    def _open(self) -> Iterator[Any]:
        try:
            with self._file.open() as stream:
                yield self._parquet.ParquetFile(stream)
        except (self._arrow.ArrowException, OSError) as error:
            raise SpanError(f"{self.name} cannot be read as Parquet: {error}") from None

    def entries(self) -> Iterator[Entry]:
        with self._open() as table:
            batches = table.iter_batches(_BATCH_ROWS)
            for index, row in enumerate(row for batch in batches for row in arrow_rows(batch)):
                yield (index,), f"row {index + 1}", row

    def repaired_files(self, edits: Iterable[ValueEdit]) -> Output:
        yield self.name, self._blocks(edits)

    def _blocks(self, edits: Iterable[ValueEdit]) -> Iterator[bytes]:
        trees, sink = (tree for _, tree in paired(repeat(None), edits)), io.BytesIO()
        with self._open() as table, self._parquet.ParquetWriter(sink, table.schema_arrow) as writer:
            for batch in table.iter_batches(_BATCH_ROWS):
                due = list(islice(trees, len(batch)))
                rows = list(map(edited, arrow_rows(batch), due))
                writer.write_batch(arrow_with(batch, rows, set().union(*due)))
                yield _drained(sink)
        yield _drained(sink)


def _drained(sink: io.BytesIO) -> bytes:
    content = sink.getvalue()
    sink.seek(0)
    sink.truncate()
    return content
