"""Read one record as a text with its spans, by the choice that was made for its whole input."""

from collections.abc import Collection, Iterator
from typing import Any

from spanlib._internal.arguments import brief
from spanlib.audit.model import Document, Mark, Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.choice import FieldChoice
from spanlib.audit.reading.names import ROW, SpanKeys
from spanlib.audit.reading.records import Place, RecordReader
from spanlib.audit.reading.values import (
    SCALARS,
    Malformed,
    Record,
    dotted,
    first_of,
    is_blank,
    is_list,
    is_record,
    leaves,
    offset,
)

ROWS = "one span per row"
#: What question-answering sets write for the quote, or set to true, where there is no answer.
_NO_ANSWER = {"cannotanswer", "noanswer", "unanswerable", "isimpossible", "unknown"}


class UnknownRecord(Problem):
    """A value that is in no known format."""


def read_document(reader: RecordReader, choice: FieldChoice) -> list[Document | Problem]:
    record, tool, where = reader.record, reader.tool, reader.where
    for field in choice.span_fields:
        key = field.partition(".")[0]
        cell = record.get(key) if field != ROW else None
        if not (is_list(cell) or is_record(cell) or is_blank(cell) or not str(cell).strip()):
            return [Problem(where, f'"{key}" is {brief(cell)}, not a list of spans.')]
    document = Document(tool.name, "", [], where)
    _add_marks(document, reader, choice)
    name = _text_name(reader, choice)
    if not document.marks and tool.name and name not in reader.texts:
        # MRQA's header and a task on audio have no text, and need none.
        return [Document(tool.name, "", [], where, notes=(*reader.notes,))] * bool(reader.notes)
    if not (document.marks or reader.span_fields or tool.name) and _has_other_lists(record):
        return [_lacks("spans" if reader.texts else "text", reader)]
    if name not in reader.texts:
        if isinstance(value := record.get(name, ""), str):
            return [_lacks("text", reader)]
        found = "empty" if is_blank(value) else brief(value)
        return [UnknownRecord(where, f'"{name}" is {found}, not a string.')]
    document.text = reader.texts[name]
    if document.marks:
        document.format = document.format or "texts with spans"
        document.fields = (("text", str(name)), *dict.fromkeys(document.fields))
        if name != "text" and "text" in reader.texts:
            advice = 'To audit against "text", add --field text=text.'
            reader.notes.append(f'The quotes fit "{name}", not "text". {advice}')
    try:
        problem = tool.finish(reader, document)
    except Malformed as error:
        return [Problem(where, str(error))]
    if document.marks:
        reader.notes += unread_positions(record, {*reader.span_fields, *reader.used})
    if reader.notes:
        document.notes = tuple(dict.fromkeys(reader.notes))
    return [problem, document] if problem else [document]


def _text_name(reader: RecordReader, choice: FieldChoice) -> str:
    chosen = choice.texts.get(reader.tag)
    if chosen and (chosen in reader.texts or (chosen in reader.record and not reader.named.text)):
        return chosen
    # The record has no such field at all, as where two exports were joined. Names alone decide.
    is_only_text = len(reader.texts) == 1 and not choice.texts
    usual = filter(names.text_rank if is_only_text else names.is_text, reader.texts)
    return reader.named.text or max(usual, key=names.text_rank, default="text")


def _add_marks(document: Document, reader: RecordReader, choice: FieldChoice) -> None:
    last = None
    for field, place, span in reader.spans:
        if field == ROW and document.marks and document.format != ROWS:
            break  # Beside a list of spans, a record's own offsets say where its text is from.
        if field != ROW and field not in reader.span_fields:
            if field not in choice.span_fields:
                continue
            reader.used.add(field)
        found = reader.keys(field, span, choice.span_fields.get(field))
        if not found and (mark := _without_start(reader, choice, field, span)):
            document.marks.append(mark)
        for keys in found:
            if field == ROW and not _take_row(reader, keys, span):
                continue
            mark = _mark(span, place, keys)
            if not (mark.quote and mark.has_position) and _says_no_answer(span, keys):
                document.unanswered += 1
                continue
            document.marks.append(mark)
            if keys.others:
                reader.notes += _tie_copies(mark, span, place, keys)
            document.format = ROWS if field == ROW else document.format
            if keys is not last and mark.offsets:
                last, document.fields = keys, document.fields + keys.fields
            if keys.quote is None and (key := choice.unread_quotes.get(field)) is not None:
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


def _take_row(reader: RecordReader, keys: SpanKeys, span: Record) -> bool:
    """Set aside the columns of a row's span, and say whether they hold one."""
    if keys.quote is None:
        # A lone "offset", or one beside an empty list of spans, says where the text is from.
        is_lone = len(keys.edges) == 1 and keys.start != "start"
        lists = (reader.record[field] for field in reader.span_fields)
        if is_lone or any(is_list(each) and not len(each) for each in lists):
            return False
    parts = (*keys.edges, keys.quote)
    reader.used.update(parts, keys.others)
    if keys.quote != reader.named.text:
        reader.texts.pop(keys.quote, None)
    return not all(map(is_blank, map(span.get, parts)))


def _says_no_answer(span: Record, keys: SpanKeys) -> bool:
    quote, start = span.get(keys.quote), span.get(keys.start)
    if not is_blank(start) and offset(start) != -1:
        return quote == "" and _is_answer(keys)
    if keys.quote in span and (is_blank(quote) or not str(quote).strip()):
        return True
    words = [key for key, value in span.items() if str(value).lower() in ("true", "1")]
    return any(names.fold(word) in _NO_ANSWER for word in words + [str(quote)] * _is_answer(keys))


def _is_answer(keys: SpanKeys) -> bool:
    return any("answer" in name.lower() for _, name in keys.fields)


def _mark(span: Record, place: Place, keys: SpanKeys) -> Mark:
    name, quote, slots = span.get("id"), span.get(keys.quote), ((place, keys.edges),)
    start, end = offset(span.get(keys.start)), offset(span.get(keys.end))
    if start is not None and end is not None and (quote is None or type(quote) is str):
        return Mark(((start, end),), quote, slots, name)
    if not (is_blank(quote) or isinstance(quote, str) or type(quote) is int):  # as in 1969
        return Mark((), None, id=name, flaw=f"Its quote is {brief(quote)}, not a string.")
    quote, found = None if is_blank(quote) else str(quote), {}
    for key, role in keys.edges.items():
        if (number := offset(span.get(key))) is None:
            flaw = f"Its {role} is {brief(span.get(key))}, not a whole number in plain digits."
            return Mark((), quote, id=name, flaw=flaw if key in span else f"It has no {role}.")
        found[role] = number
    end = found["start"] + found["length"] if "length" in found else found.get("end")
    if end is None and quote is None:
        return Mark((), None, id=name, flaw="It has neither an end nor a quote.")
    return Mark(((found["start"], end),), quote, slots, name)


def numbers(start: int, end: int | None) -> dict[str, int | None]:
    """What a span stores for each role."""
    return {"start": start, "end": end, "length": None if end is None else end - start}


def _tie_copies(mark: Mark, span: Record, place: Place, keys: SpanKeys) -> Iterator[str]:
    """Let each copy of an edge move with its span. Give a note for each position that will not."""
    for key, role in keys.others.items() if mark.offsets else ():
        if role and offset(span[key]) == numbers(*mark.offsets[0])[role]:
            mark.slots += ((place, {key: role}),)
        elif any(offset(value) is not None for _, value in leaves(span[key])):
            yield _not_moved(key)


def unread_positions(record: Record, used: Collection[Any]) -> Iterator[str]:
    """A note for each field with positions in it that is not within the dotted names ``used``."""
    for key, field in record.items():
        if key not in used and (type(field) not in SCALARS or names.is_position(key)):
            for path, value in leaves(field, (str(key),)):
                holder, _, last = (name := dotted(path)).rpartition(".")
                is_position = names.is_position(last) and offset(value) is not None
                if is_position and not any(f"{name}.".startswith(f"{each}.") for each in used):
                    yield _not_moved(holder or last)


def _not_moved(name: object) -> str:
    return f'There seem to be positions in "{name}". They are not checked or moved.'


def _has_other_lists(record: Record) -> bool:
    """Whether a list under an unknown key could hold spans. If not, the text is just unlabelled."""
    firsts = (first_of(v) for key, v in record.items() if names.fold(key) not in names.SEGMENTS)
    return any(is_record(first) or is_list(first) for first in firsts)


def _lacks(what: str, reader: RecordReader) -> UnknownRecord:
    keys = brief(list(reader.record))
    return UnknownRecord(reader.where, f"Found no {what} under the keys {keys}.")
