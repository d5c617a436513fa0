"""JSON Lines, which is streamed, or other JSON, which is read whole. The content decides."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any

from spanlib.audit.model import Path, Problem
from spanlib.audit.reading import jsontext
from spanlib.audit.reading.files import InputFile
from spanlib.audit.reading.sources.base import Entry, Output, RecordSource, ValueEdit, paired
from spanlib.audit.reading.values import is_pair
from spanlib.spans import SpanError

_BLANK = "\ufeff \t\r\n"
#: How many lines are looked at to tell JSON Lines from other JSON.
_FIRST_LINES = 50


def first_lines(file: InputFile) -> Iterator[bool]:
    """For each of the first lines, whether it is a whole record."""
    for line in islice((line for line in file.lines() if line.strip(_BLANK)), _FIRST_LINES):
        try:
            values = jsontext.parse(line)
        except ValueError:
            values = []
        yield bool(values) and isinstance(values[0][1], dict | list)


class JsonFile(RecordSource):
    def __init__(self, file: InputFile, named: dict[str, str]) -> None:
        self._file = file
        # Inside one JSON value, a comma or a bracket would follow each record.
        has_lines = any(first and second for first, second in pairwise(first_lines(file)))
        self._whole = None if has_lines else self._parse_whole()
        super().__init__(file.name, "JSON" if self._whole else "JSON Lines", named)

    def _parse_whole(self) -> tuple[str, list[tuple[int, Any]]] | None:
        file = self._file
        text = file.text()
        try:
            if not (invalid := file.invalid(text)):
                return text, jsontext.parse(text)
            failure = f"{file.name}: {invalid}"
        except ValueError as error:
            failure = f"{file.name} cannot be read as JSON: {error}."
        opening = text.lstrip(_BLANK)[:200].partition("\n")[0].strip()
        if opening not in ("[", "{") and any(first_lines(file)):
            return None
        raise SpanError(failure)

    def entries(self) -> Iterator[Entry]:
        """A path begins with the index of a piece of the file, and where in it the value starts."""
        if self._whole:
            text, values = self._whole
            is_lines = self.name.lower().removesuffix(".gz").endswith(".jsonl")
            line, counted = 1, 0
            for start, value in values:
                line, counted = line + text.count("\n", counted, start), start
                is_numbered = len(values) > 1 or (is_lines and not isinstance(value, list))
                yield from _records((0, start), f"line {line}" * is_numbered, value)
            return
        for index, text in enumerate(self._file.lines()):
            where = f"line {index + 1}"
            if invalid := self._file.invalid(text):
                yield Problem(where, invalid)
                continue
            try:
                for start, value in jsontext.parse(text):
                    yield from _records((index, start), where, value)
            except ValueError as error:
                yield Problem(where, f"Cannot be read as JSON: {error}.")

    def repaired_files(self, edits: Iterable[ValueEdit]) -> Output:
        pieces = paired([self._whole[0]] if self._whole else self._file.lines(), edits)
        texts = (jsontext.patch(text, trees) for text, trees in pieces)
        yield self.name, self._file.saved_alike(texts)


def _records(path: Path, where: str, value: Any) -> Iterable[Entry]:
    if type(value) is not list or is_pair(value):
        return [(path, where, value)]
    where = f"{where}, record".removeprefix(", ")
    return (((*path, index), f"{where} {index + 1}", each) for index, each in enumerate(value))
