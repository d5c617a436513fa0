"""Find the spans of one record by the names of its fields.

A span is an object, a ``[start, end, ...]`` list, one index of an object of lists, or the record
itself, as in a table with one span to a row. Each tool in ``formats`` subclasses the reader.
"""

from typing import Any, ClassVar

from spanlib._internal.arguments import brief
from spanlib.audit.model import Document, Path, Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.values import (
    SCALARS,
    Malformed,
    Record,
    dotted,
    first_of,
    is_blank,
    is_list,
    is_record,
    offset,
    walk,
)

#: Stands for the field of a span that is its own record.
ROW = ""
#: The path of a span or, if its parts were gathered from several places, the path of each.
Place = Path | dict[Any, Path]


class RecordReader:
    #: The tool that wrote the record, if that is known.
    format = ""
    #: The tool's own name for each role that has no usual one, and the paths of its spans.
    defaults: ClassVar[dict[str, str]] = {}
    span_paths: tuple[str, ...] = ()
    #: The field that holds the text, if the tool or the user has named it.
    text: str | None = None
    #: Label Studio's name for the text. One of its records may have several.
    tag = ""

    def __init__(self, record: Record, path: Path, where: str, named: names.Fields) -> None:
        if self.defaults:
            # A tool's names for the edges hold only for the tool's own spans.
            roles = (role for role in self.defaults if not (named.spans and role in names.EDGES))
            named = named._replace(**{r: getattr(named, r) or self.defaults[r] for r in roles})
        self.record, self.path, self.where, self.named = record, path, where, named
        #: The strings that could be the text.
        self.texts: dict[str, str] = {k: v for k, v in record.items() if isinstance(v, str)}
        #: The field, the place and the content of each object that could be a span.
        self.spans: list[tuple[str, Place, Record]] = []
        #: The fields that are known to hold spans, each with whether it may hold only spans.
        self.span_fields: dict[str, bool] = {}
        #: The dotted names of the fields that have been read.
        self.used: set[Any] = set()
        self.notes: list[str] = []
        #: The given names that begin at a span.
        self._parts = tuple(filter(None, (named.start, named.end, named.length, named.quote)))
        if named.text:
            found = [value for _, value in walk(record, named.text) if isinstance(value, str)]
            self.text, self.texts = named.text, {named.text: found[0]} if len(found) == 1 else {}

    @staticmethod
    def claims(record: Record) -> bool:
        return True

    def find(self) -> list["RecordReader"]:
        """Fill ``spans``, and give a reader for each text that the record has."""
        if self.span_paths:
            return self.find_at(*self.span_paths)
        record, others = self.record, []
        for key, value in record.items():
            if type(value) not in SCALARS or key in names.ONLY_SPANS:
                if (name := names.fold(key)) in names.SPANS:
                    self.add_spans(value, (key,), str(key), only_spans=name in names.ONLY_SPANS)
                elif name not in names.SEGMENTS:
                    others.append(key)
        # Other lists are read only if no usual field holds spans.
        if others and all(isinstance(first_of(record.get(key)), str) for key in self.span_fields):
            for key in others:
                self._add(record[key], (*self.path, key), str(key))
        if self.named.start or self.keys(record):
            self._add_object(record, self.path, ROW)
        return [self]

    def find_at(self, *fields: str) -> list["RecordReader"]:
        for field in fields:
            for path, value in walk(self.record, field):
                self.add_spans(value, path, field, only_spans=True)
        return [self]

    def finish(self, document: Document) -> list[Document | Problem]:
        """Adjust the document for what is peculiar to the tool."""
        return [document]

    def text_rank(self, name: str) -> int:
        return names.text_rank(name)

    def is_surely_text(self, name: str) -> bool:
        return bool(names.text_rank(name)) and names.fold(name) not in names.TEXT_OR_ORIGIN

    def keys(self, span: Record) -> list[names.SpanKeys]:
        return names.span_keys(tuple(span), self.named)

    def has_offsets(self, span: Record) -> bool:
        return any(offset(span.get(keys.start)) is not None for keys in self.keys(span))

    def add_spans(self, value: Any, path: Path, field: str, only_spans: bool) -> None:
        """Take the spans at a path. Unless ``only_spans``, the text's own labels may be there."""
        self.span_fields[field] = only_spans
        self.used.add(dotted(path))
        self._add(value, self.path + path, field)

    def _add(self, value: Any, path: Path, field: str) -> None:
        if is_list(value):
            self._add_list(value, path, field)
        elif is_record(value):
            if not self._add_object(value, path, field) and field in self.span_fields:
                for key in value:  # spaCy's named groups of spans
                    self._add(value[key], (*path, key), field)
        elif self.span_fields.get(field) and not is_blank(value):
            raise Malformed(f'"{field}" is {brief(value)}, not a list.')

    def _add_list(self, spans: Any, path: Path, field: str) -> None:
        if len(spans) > 1 and type(spans[0]) is not dict and offset(spans[0]) is not None:
            # A longer run of numbers is no span, but perhaps the index of each marked character.
            is_one = self._parts or len(spans) == 2 or offset(spans[2]) is None
            if is_one and (self.span_fields.get(field) or names.fold(field) == "span"):
                self._add_object(dict(enumerate(spans)), path, field)
                return
        for index, span in enumerate(spans):
            if isinstance(span, str):
                if field in self.span_fields:
                    self.notes.append(f'"{field}" holds strings or tags for tokens, not offsets.')
                continue
            if type(span) is not dict and not is_record(span):
                span = dict(enumerate(span)) if is_list(span) else {}
            place: Place = (*path, index)
            if self._parts:
                place, span = self._with_named_parts(span, (*path, index))
            self.spans.append((field, place, span))

    def _add_object(self, value: Record, path: Path, field: str) -> bool:
        """Take an object that is one span, or has a list for each part. False if it is neither."""
        place, value = self._with_named_parts(value, path) if self._parts else (path, value)
        if not (found := self.keys(value)):
            return False
        keys = found[0]
        starts: Any = value.get(keys.start)
        if not is_list(starts):
            self.spans.append((field, place, value))
            return True
        columns = {key: column for key, column in value.items() if is_list(column)}
        for key in [key for key in columns if len(columns[key]) != len(starts)]:
            if key in (keys.end, keys.length, *keys.quotes):
                raise Malformed(f'There are {len(starts)} starts for {len(value[key])} of "{key}".')
            del columns[key]
        for index in range(len(starts)):
            places = {key: (*path_of(place, key), index) for key in columns}
            self.spans.append((field, places, {key: columns[key][index] for key in columns}))
        return True

    def _with_named_parts(self, span: Record, path: Path) -> tuple[Place, Record]:
        """Bring into a span each named part that is deeper in it, or a quote that is around it."""
        found = {}
        for name in self._parts:
            if name not in map(str, span):
                within = list(walk(span, name, path))
                around = self._around(path, name) if name == self.named.quote else []
                if len(values := within or around) == 1:
                    found[name] = values[0]
        if not found:
            return path, span
        places = {key: (*path, key) for key in span} | {k: at for k, (at, _) in found.items()}
        return places, {**span, **{key: value for key, (_, value) in found.items()}}

    def _around(self, path: Path, name: str) -> list[tuple[Path, Any]]:
        """The value under ``name`` in the nearest object around a span."""
        found: list[tuple[Path, Any]] = []
        outer = self.record
        for step in path[len(self.path) :]:
            is_text = outer is self.record and name == (self.text or "text")
            if is_record(outer) and name in outer and not is_text:
                found = [((), outer[name])]
            outer = outer[step]
        return found


def path_of(place: Place, key: Any) -> Path:
    """The path of one part of a span."""
    return place[key] if isinstance(place, dict) else (*place, key)
