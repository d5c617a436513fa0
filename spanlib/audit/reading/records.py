"""Find the spans of one record by the names of its fields.

A span is an object, a ``[start, end, ...]`` list, one index of an object of lists, or the record
itself, as in a table with one span to a row.
"""

from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

from spanlib._internal.arguments import brief
from spanlib.audit.model import Document, Path, Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.names import ROW, Fields, SpanKeys
from spanlib.audit.reading.values import (
    SCALARS,
    Malformed,
    Record,
    is_blank,
    is_list,
    is_record,
    offset,
    walk,
)
from spanlib.spans import SpanError

#: The path of a span or, if its parts were gathered from several places, the path of each.
Place = Path | dict[Any, Path]


class Tool(NamedTuple):
    """What is peculiar to one tool's records. The defaults are for the usual names."""

    name: str = ""
    claims: Callable[[Record], bool] = bool
    #: The paths of its spans, and its own name for each other role.
    spans: tuple[str, ...] = ()
    fields: Fields = Fields()
    #: Keys that a span takes from the objects around it.
    inherited: tuple[str, ...] = ()
    #: Adjusts a document once it is read, and gives a problem that does not stop its audit.
    finish: Callable[["RecordReader", Document], Problem | None] = lambda reader, document: None


class RecordReader:
    #: Label Studio's name for the text. One of its tasks may have several.
    tag = ""

    def __init__(self, tool: Tool, record: Record, path: Path, where: str, named: Fields) -> None:
        if tool.fields.text:
            named = names.with_defaults(named, tool.fields)
        self.tool, self.record, self.path, self.where, self.named = tool, record, path, where, named
        #: The strings that could be the text.
        self.texts = {key: value for key, value in record.items() if isinstance(value, str)}
        if named.text:
            found = [value for _, value in walk(record, named.text) if isinstance(value, str)]
            self.texts = {named.text: found[0]} if len(found) == 1 else {}
        #: The field, the place and the content of each object that could be a span.
        self.spans: list[tuple[str, Place, Record]] = []
        #: The fields that hold spans by their names, each with whether it may hold only spans.
        self.span_fields: dict[str, bool] = {}
        #: The dotted names of any other fields that have been read.
        self.used: set[Any] = set()
        self.notes: list[str] = []

    def find(self) -> "RecordReader":
        """Fill ``spans``."""
        if fields := (self.named.spans,) if self.named.spans else self.tool.spans:
            for field in fields:
                for path, value in walk(self.record, field, self.path):
                    self.span_fields[field] = True
                    self.add(value, path, field)
            return self
        for key, value in self.record.items():
            name = names.fold(key) if type(value) not in SCALARS or key in names.ONLY_SPANS else ""
            if name in names.SPANS:
                self.span_fields[key] = name in names.ONLY_SPANS
                self.add(value, (*self.path, key), key)
        for field, _, span in self.spans:
            if self.keys(field, span):
                return self  # Other fields are read only if no usual one holds spans.
        for key, value in self.record.items():
            is_other = type(value) not in SCALARS and key not in self.span_fields
            if is_other and names.fold(key) not in names.SEGMENTS:
                self.add(value, (*self.path, key), str(key))
        self._add_object(self.record, self.path, ROW)
        return self

    def keys(self, field: str, span: Record, chosen_quote: Any = None) -> list[SpanKeys]:
        return names.span_keys(tuple(span), self.named, field, chosen_quote)

    def has_offsets(self, span: Record) -> bool:
        return any(offset(span.get(keys.start)) is not None for keys in self.keys(ROW, span))

    def add(self, value: Any, path: Path, field: str) -> None:
        """Take the spans in a value."""
        if is_list(value):
            self._add_list(value, path, field)
        elif is_record(value):
            if not self._add_object(value, path, field) and field in self.span_fields:
                for key in value:  # spaCy's named groups of spans
                    self.add(value[key], (*path, key), field)
        elif self.span_fields.get(field) and not is_blank(value):
            raise Malformed(f'"{field}" is {brief(value)}, not a list.')

    def _add_list(self, spans: Any, path: Path, field: str) -> None:
        first = offset(spans[0]) if len(spans) > 1 and type(spans[0]) is not dict else None
        if first is not None and (self.span_fields.get(field) or names.fold(field) == "span"):
            if self.named.parts or len(spans) == 2 or offset(spans[2]) is None:
                self._add_object(dict(enumerate(spans)), path, field)
                return
            # In such a file a list of two is no start and end either, so none of it is read.
            if [*map(offset, spans[1:3])] == [first + 1, first + 2]:
                raise SpanError(
                    f'"{field}" is {brief(spans)}, which numbers each character or token. '
                    "Make a [start, end] of each run of characters, and call audit(records)."
                )
        for index, span in enumerate(spans):
            if type(span) is dict or not isinstance(span, str | Real):
                if type(span) is not dict and not is_record(span):
                    span = dict(enumerate(span)) if is_list(span) else {}
                self.spans.append((field, *self._gathered(span, (*path, index))))
            elif self.span_fields.get(field) or (type(span) is str and field in self.span_fields):
                self.notes.append(f'"{field}" holds plain values or tags for tokens, not spans.')

    def _add_object(self, value: Record, path: Path, field: str) -> bool:
        """Take an object that is one span, or has a list for each part. False if it is neither."""
        place, value = self._gathered(value, path)
        if not (found := self.keys(field, value)):
            return False
        starts: Any = value.get(found[0].start)
        if not is_list(starts):
            self.spans.append((field, place, value))
            return True
        columns = [key for key in value if is_list(value[key]) and len(value[key]) == len(starts)]
        for key in (*found[0].edges, found[0].quote):
            if is_list(value.get(key)) and key not in columns:
                raise Malformed(f'There are {len(starts)} starts for {len(value[key])} of "{key}".')
        shared = {key: value[key] for key in self.tool.inherited if key in value}
        for index in range(len(starts)):
            places = {key: (*path_of(place, key), index) for key in columns}
            self.spans.append((field, places, shared | {key: value[key][index] for key in columns}))
        return True

    def _gathered(self, span: Record, path: Path) -> tuple[Place, Record]:
        """Bring into a span each named part that is deeper in it, and what it takes from around."""
        if not self.tool.inherited and not any(self.named[3:]):
            return path, span
        places, gathered = {key: (*path, key) for key in span}, dict(span)
        for name in {*self.named.parts.values()} - {*map(str, span)}:
            if len(within := list(walk(span, name, path))) == 1:
                [(places[name], gathered[name])] = within
        around: dict[str, Any] = {}
        outer = self.record
        wanted = {self.named.quote, *self.tool.inherited} - {*map(str, gathered)}
        for step in path[len(self.path) :]:
            if is_record(outer):
                text = {self.named.text or "text"} if outer is self.record else set()
                around |= {name: outer[name] for name in wanted - text if name in outer}
            outer = outer[step]
        return places, gathered | around


def path_of(place: Place, key: Any) -> Path:
    """The path of one part of a span."""
    return place[key] if isinstance(place, dict) else (*place, key)
