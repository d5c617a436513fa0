"""Read one record as a text with its spans, by the choice that was made for its whole input."""

from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from spanlib._internal.arguments import brief
from spanlib.audit.model import Document, Mark, Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.choice import FieldChoice
from spanlib.audit.reading.positions import holds_numbers, position_note, unread_positions
from spanlib.audit.reading.records import ROW, Place, RecordReader
from spanlib.audit.reading.values import Record, first_of, is_blank, is_list, is_record, offset

ROWS = "one span per row"
#: What question-answering sets write for the quote, or set to true, where there is no answer.
_NO_ANSWER = {"cannotanswer", "noanswer", "unanswerable", "isimpossible", "unknown"}


class UnknownRecord(Problem):
    """A value that is in no known format."""


class _SpanLayout(NamedTuple):
    """How to read one span from each object that has a certain field and certain keys."""

    keys: names.SpanKeys
    quote: Any
    #: The keys of the start, and of the end or length, each with its role.
    edges: dict[Any, str]
    #: Further keys whose names suggest a position.
    other_positions: list[Any]
    #: Each role with its field, for the report.
    fields: tuple[tuple[str, str], ...]


@lru_cache(maxsize=1024)
def _layouts(
    field: str, present: tuple[Any, ...], named: names.Fields, chosen_quote: Any
) -> list[_SpanLayout]:
    spans, layouts = names.span_keys(present, named), []
    taken = {key for keys in spans for key in (*keys[:3], *dict(keys.copies))}
    for keys in spans:
        quote = names.quote_key(keys, field == ROW, chosen_quote)
        edges = {key: role for key, role in zip(keys, names.EDGES, strict=False) if key is not None}
        others = [key for key in present if key not in (*taken, quote) and names.is_position(key)]
        roles = [(role, str(k)) for k, role in (*edges.items(), (quote, "quote")) if k in present]
        fields = (*[("spans", field)] * (field != ROW), *roles)
        layouts.append(_SpanLayout(keys, quote, edges, others, fields))
    return layouts


def read_document(reader: RecordReader, choice: FieldChoice) -> list[Document | Problem]:
    for field in choice.span_fields:
        cell = reader.record.get(field) if field != ROW else None
        if not (is_list(cell) or is_record(cell) or is_blank(cell) or not str(cell).strip()):
            return [Problem(reader.where, f'"{field}" is {brief(cell)}, not a list of spans.')]
    document = Document(reader.format, "", [], reader.where)
    _add_marks(document, reader, choice)
    if not (document.marks or reader.span_fields or _is_unlabelled(reader)):
        return [_lacks("spans" if reader.texts else "text", reader)]
    name = _text_name(reader, choice)
    if name not in reader.texts:
        value = reader.record.get(name, "")
        if isinstance(value, str):
            return [_lacks("text", reader)]
        found = "empty" if is_blank(value) else brief(value)
        return [UnknownRecord(reader.where, f'"{name}" is {found}, not a string.')]
    document.text = reader.texts[name]
    if document.marks:
        document.format = document.format or "texts with spans"
        document.fields = (("text", str(name)), *dict.fromkeys(document.fields))
        if reader.text is None and name != "text":
            usual = max(reader.texts, key=names.text_rank)
            if names.text_rank(usual) > names.text_rank(name) and usual not in names.TEXT_OR_ORIGIN:
                advice = f'To audit against "{usual}", add --field text={usual}.'
                reader.notes.append(f'The quotes fit "{name}", not "{usual}". {advice}')
    items = reader.finish(document)
    if document.marks:
        reader.notes += unread_positions(reader.record, {name, *reader.used})
    if reader.notes:
        document.notes = tuple(dict.fromkeys(reader.notes))
    return items


def _text_name(reader: RecordReader, choice: FieldChoice) -> str:
    if reader.text is not None:
        return reader.text
    chosen = choice.texts.get(reader.tag)
    if chosen and (chosen in reader.texts or chosen in reader.record):
        return chosen
    # The record has no such field at all, as where two exports were joined. Names alone decide.
    is_only_text = len(reader.texts) == 1 and not choice.texts
    usual = reader.texts if is_only_text else filter(reader.is_surely_text, reader.texts)
    return max(filter(reader.text_rank, usual), key=reader.text_rank, default="text")


def _add_marks(document: Document, reader: RecordReader, choice: FieldChoice) -> None:
    """Read the spans, a run of those with the same field and keys at a time."""
    for (field, *keys), run in groupby(reader.spans, key=lambda each: (each[0], *each[2])):
        if field == ROW and document.marks:
            continue  # Beside a list of spans, a record's own offsets say where its text is from.
        if field != ROW and field not in reader.span_fields:
            if field not in choice.span_fields:
                continue
            reader.used.add(field)
        layouts = _layouts(field, tuple(keys), reader.named, choice.span_fields.get(field))
        before = len(document.marks)
        for _, place, span in run:
            if not layouts and (mark := _without_start(reader, choice, field, span)):
                document.marks.append(mark)
            for layout in layouts:
                if field == ROW and not _take_row(reader, layout, span):
                    continue
                mark = _mark(span, place, layout)
                if not mark.has_position and _says_no_answer(span, layout):
                    document.unanswered += 1
                    continue
                document.marks.append(mark)
                if layout.keys.copies or layout.other_positions:
                    reader.notes += _tie_copies(mark, span, place, layout)
        for layout in layouts if len(document.marks) > before else ():
            document.fields += layout.fields
            document.format = ROWS if field == ROW else document.format
            if layout.quote is None and (key := choice.unread_quotes.get(field)) is not None:
                document.unread_quote = True
                reader.notes.append(f'"{key}" may hold the quotes. If so, add --field quote={key}.')


def _without_start(
    reader: RecordReader, choice: FieldChoice, field: str, span: Record
) -> Mark | None:
    """An object with no start is a span all the same, unless it may be a label of the text."""
    keys = (reader.named.quote, *filter(names.is_quote, span), choice.span_fields.get(field))
    quote = next((span[key] for key in keys if isinstance(span.get(key), str)), None)
    is_span = reader.span_fields.get(field) or (quote and field in choice.span_fields)
    return Mark((), quote, id=span.get("id"), flaw="It has no start.") if is_span else None


def _take_row(reader: RecordReader, layout: _SpanLayout, span: Record) -> bool:
    """Set aside the columns of a row's span, and say whether they hold one."""
    if layout.quote is None:
        # A lone "offset", or one beside an empty list of spans, says where the text is from.
        is_lone = len(layout.edges) == 1 and layout.keys.start != "start"
        lists = (reader.record[field] for field in reader.span_fields)
        if is_lone or any(is_list(each) and not len(each) for each in lists):
            return False
    parts = (*layout.edges, layout.quote)
    reader.used.update(parts, dict(layout.keys.copies), layout.other_positions)
    if layout.quote != reader.text:
        reader.texts.pop(layout.quote, None)
    return not all(map(is_blank, map(span.get, parts)))


def _says_no_answer(span: Record, layout: _SpanLayout) -> bool:
    quote, start = span.get(layout.quote), span.get(layout.keys.start)
    if not is_blank(start) and offset(start) != -1:
        return False
    if layout.quote in span and (is_blank(quote) or not str(quote).strip()):
        return True
    words = [key for key, value in span.items() if str(value).lower() in ("true", "1")]
    if any("answer" in name.lower() for _, name in layout.fields):
        words.append(str(quote))
    return any(names.fold(word) in _NO_ANSWER for word in words)


def _mark(span: Record, place: Place, layout: _SpanLayout) -> Mark:
    keys, name, quote = layout.keys, span.get("id"), span.get(layout.quote)
    slots = ((place, layout.edges),)
    start, end = span.get(keys.start), span.get(keys.end)
    if type(start) is str:
        start, end = offset(start), offset(end)
    if type(start) is int and type(end) is int and (type(quote) is str or quote is None):
        return Mark(((start, end),), quote, slots, name)
    if not (is_blank(quote) or isinstance(quote, str) or type(quote) is int):  # as in 1969
        return Mark((), None, id=name, flaw=f"Its quote is {brief(quote)}, not a string.")
    quote, found = None if is_blank(quote) else str(quote), {}
    for key, role in layout.edges.items():
        if key not in span:
            return Mark((), quote, id=name, flaw=f"It has no {role}.")
        if (number := offset(span[key])) is None:
            flaw = f"Its {role} is {brief(span[key])}, not a whole number in plain digits."
            return Mark((), quote, id=name, flaw=flaw)
        found[role] = number
    end = found["start"] + found["length"] if "length" in found else found.get("end")
    if end is None and quote is None:
        return Mark((), None, id=name, flaw="It has neither an end nor a quote.")
    return Mark(((found["start"], end),), quote, slots, name)


def numbers(start: int, end: int | None) -> dict[str, int | None]:
    """What a span stores for each role."""
    return {"start": start, "end": end, "length": None if end is None else end - start}


def _tie_copies(mark: Mark, span: Record, place: Place, layout: _SpanLayout) -> list[str]:
    """Let each copy of an edge move with its span. Give a note for each position that will not."""
    unmoved = list(layout.other_positions)
    for key, role in layout.keys.copies if mark.offsets else ():
        if offset(span[key]) == numbers(*mark.offsets[0])[role]:
            mark.slots += ((place, {key: role}),)
        else:
            unmoved.append(key)
    return [position_note(key) for key in unmoved if holds_numbers(span[key])]


def _is_unlabelled(reader: RecordReader) -> bool:
    """A text that nobody has labelled, unless a list under an unknown key could hold its spans."""
    lists = (v for key, v in reader.record.items() if names.fold(key) not in names.SEGMENTS)
    firsts = map(first_of, lists)
    return bool(reader.format) or not any(is_record(first) or is_list(first) for first in firsts)


def _lacks(what: str, reader: RecordReader) -> UnknownRecord:
    keys = brief(list(reader.record))
    return UnknownRecord(reader.where, f"Found no {what} under the keys {keys}.")
