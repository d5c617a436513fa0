"""Prodigy's tasks, and spaCy's ``Doc.to_json()``, ``docs_to_json`` and training pairs."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from spanlib.audit.model import Document, Mark, Path, Problem
from spanlib.audit.reading.records import RecordReader
from spanlib.audit.reading.values import Record, is_list, is_record, offset, walk
from spanlib.spans import Span, SpanError, Unit
from spanlib.units import Offsets

_EDGES = {"start": "start", "end": "end"}


class Prodigy(RecordReader):
    format = "Prodigy or spaCy"

    @staticmethod
    def claims(record: Record) -> bool:
        if "text" in record:
            return not record.keys().isdisjoint(("spans", "ents", "_task_hash", "sents"))
        return "raw" in record and "sentences" in record

    def finish(self, document: Document) -> list[Document | Problem]:
        """Tie the copies of each span's position to it."""
        answer, tokens = self.record.get("answer"), self.record.get("tokens")
        if document.marks and isinstance(answer, str) and answer in ("reject", "ignore"):
            self.notes.append(
                "Rejected and ignored tasks are audited and repaired like the others."
            )
        if "relations" in self.record:
            self._tie_relations(document.marks)
        if tokens is not None and "tokens" not in self.used and _have_edges(tokens):
            self.used.add("tokens")
            if (places := _token_places(document.text, tokens)) is None:
                self._tie_edges(document.marks, tokens)
            else:
                self._quote_tokens(document, tokens, places)
                document.further_edits = partial(self._move_tokens, document.text, places)
        return [document]

    def _tie_relations(self, marks: list[Mark]) -> None:
        """A relation repeats the offsets of its two spans."""
        by_edges: dict[object, Mark] = {mark.offsets[0]: mark for mark in marks if mark.offsets}
        copies = [
            (path, by_edges.get(_edges(span)))
            for name in ("relations.head_span", "relations.child_span")
            for path, span in walk(self.record, name, self.path)
            if _have_edges([span])
        ]
        for path, mark in copies:
            if mark:
                mark.slots += ((path, _EDGES),)
        if copies and all(mark for _, mark in copies):
            self.used.add("relations")

    def _quote_tokens(self, document: Document, tokens: Any, places: list[Span]) -> None:
        """A span need not have a quote. If it begins and ends with tokens, they supply one."""
        starts, ends = ({_edges(t)[side]: n for n, t in enumerate(tokens)} for side in (0, 1))
        for _, _, span in self.spans:
            # A span that names another first token has met this one's edge by chance.
            first = starts.get(start := offset(span.get("start")))
            if offset(span.get("token_start")) not in (None, first):
                starts.pop(start, None)
        for mark in document.marks:
            start, end = mark.offsets[0] if mark.offsets else (None, None)
            if mark.quote is None and start in starts and end in ends:
                mark.quote = (
                    document.text[places[starts[start]].start : places[ends[end]].end] or None
                )

    def _tie_edges(self, marks: list[Mark], tokens: Any) -> None:
        """Tokens that cannot be placed by their own text move only where a span has their edge."""
        for side, role in enumerate(_EDGES):
            by_edge = {mark.offsets[0][side]: mark for mark in marks if mark.offsets}
            for index, token in enumerate(tokens):
                if mark := by_edge.get(offset(token[role])):
                    mark.slots += (((*self.path, "tokens", index), {role: role}),)
        if marks:
            self.notes.append('Of "tokens", a repair moves only the edges that are also a span\'s.')

    def _move_tokens(
        self, text: str, places: list[Span], unit: Unit, moved: bool
    ) -> Iterator[tuple[Path, int]]:
        offsets = Offsets(text)
        for index, (token, place) in enumerate(zip(self.record["tokens"], places, strict=True)):
            try:
                right = offsets.convert_all(place, "codepoint", unit)
            except SpanError:  # The token cuts a grapheme.
                continue
            for role, old, new in zip(_EDGES, _edges(token), right, strict=True):
                if old != new:
                    yield (*self.path, "tokens", index, role), new


def _edges(value: Record) -> tuple[int | None, int | None]:
    return offset(value.get("start")), offset(value.get("end"))


def _have_edges(values: Any) -> bool:
    return is_list(values) and all(is_record(each) and None not in _edges(each) for each in values)


def _token_places(text: str, tokens: Any) -> list[Span] | None:
    """Where each token is, if the tokens spell out the text with only white space between them."""
    places, done, stored_end = [], 0, 0
    for token in tokens:
        word = token.get("text")
        if not isinstance(word, str):
            return None
        # A token may itself be white space, so the stored gap says which of it comes first.
        gap = max((offset(token["start"]) or 0) - stored_end, 0)
        start = done + gap if word.isspace() and text[done : done + gap].isspace() else done
        start = text.find(word, start)
        if start < 0 or text[done:start].strip("\ufeff").strip():
            return None
        done, stored_end = start + len(word), offset(token["end"]) or 0
        places.append(Span(start, done))
    return places
