"""Label Studio: tasks with annotations and predictions, and the flat JSON-MIN and CSV exports."""

import copy
import re
from collections.abc import Iterator

from spanlib.audit.model import Document, Mark, Path
from spanlib.audit.reading.records import RecordReader, Tool
from spanlib.audit.reading.values import (
    Malformed,
    Record,
    dotted,
    first_of,
    is_list,
    is_record,
    leaves,
    offset,
    walk,
)

_WORK = ("annotations", "predictions", "completions")
# These belong to regions whose start and end are seconds, paragraph numbers or XPaths.
_NOT_TEXT = {"startOffset", "globalOffsets", "channel", "instant", "original_length"}
_ADDRESS = re.compile(r"(?:[a-z0-9-]+://|/data/)\S+")


def _claims(record: Record) -> bool:
    if is_record(data := record.get("data")):
        # A task that nobody has opened may be its data alone.
        is_task = not record.keys().isdisjoint(_WORK) or not any(map(is_list, data.values()))
        return is_task and "text" not in record
    # The flat exports name their fields after the project's tags, so regions give them away.
    firsts = (first_of(field) for field in record.values() if type(field) is not str)
    has_regions = any(is_record(first) and {"labels", "start"} <= first.keys() for first in firsts)
    return has_regions or ("annotation_id" in record and "lead_time" in record)


def by_tag(task: RecordReader) -> list[RecordReader]:
    """A reader for each tag of the labelling screen. A tag need not have its field's name."""
    if is_record(data := task.record.get("data")):
        named = task.named.text.removeprefix("data.")
        strings = {dotted(path): v for path, v in leaves(data, items=0) if isinstance(v, str)}
        task.texts = {name: text for name, text in strings.items() if named in ("", name)}
    if len(task.texts) == 1:
        task.named = task.named._replace(text=next(iter(task.texts)))
    if any(value is True for _, value in walk(task.record, "annotations.was_cancelled")):
        task.notes.append("Cancelled annotations are audited and repaired like the others.")
    readers: dict[str, RecordReader] = {}
    task.used.update((*_WORK, "data"))
    for path, result, value in _results(task.record):
        if "start" not in value and "end" not in value:
            continue
        task.used.add(path[0])
        if _NOT_TEXT & {*result, *value}:
            task.notes.append("Regions in audio, HTML or paragraphs are not checked.")
            continue
        if (tag := str(result.get("to_name", "text" if result else ""))) not in readers:
            readers[tag] = copy.copy(task)
            readers[tag].tag, readers[tag].spans = tag, []
        # In a comment on a region, "text" is a list of comments.
        span = {"end": None} | {key: v for key, v in value.items() if not is_list(v)}
        if isinstance(quote := span.get("text"), str) and "\\n" in quote:
            span["text"] = _with_line_breaks(quote, offset(span.get("start")) or 0, task.texts)
        task.span_fields[dotted(path)] = True
        readers[tag].add(span | {"id": result.get("id")}, task.path + path, dotted(path))
    return [*readers.values()] or [task]


def _results(task: Record) -> Iterator[tuple[Path, Record, Record]]:
    """Each value with its path and the result around it, which a flat export leaves out."""
    is_flat = not is_record(task.get("data"))
    for key in task if is_flat else filter(_WORK.__contains__, task):
        for path, items in walk(task[key], "" if is_flat else "result", (key,)):
            for index, item in enumerate(items if is_list(items) else ()):
                if is_record(item) and is_flat:
                    yield (*path, index), {}, item
                elif is_record(item) and is_record(item.get("value")):
                    yield (*path, index, "value"), item, item["value"]


def _finish(reader: RecordReader, document: Document) -> None:
    text, marks = document.text, document.marks
    if marks and _ADDRESS.fullmatch(text) and not any(m.quote and m.quote in text for m in marks):
        name = dict(document.fields)["text"]
        raise Malformed(f'"{name}" holds an address. Put the text in its place.')
    # Each further control on a region, such as a choice, repeats its id and offsets.
    regions: dict[object, Mark] = {}
    for mark in marks:
        work = mark.slots and mark.slots[0][0][: len(reader.path) + 2]
        region = (work, str(mark.id), mark.offsets) if work and mark.id is not None else mark
        if (first := regions.setdefault(region, mark)) is not mark:
            first.slots += mark.slots
            first.quote = mark.quote if first.quote is None else first.quote
    document.marks = list(regions.values())


def _with_line_breaks(quote: str, start: int, texts: dict[str, str]) -> str:
    """In a quote, the editor writes each CR and each LF as a backslash and an n."""
    either = re.compile(r"(?:\\n|[\r\n])".join(map(re.escape, quote.split("\\n"))))
    matches = [either.match(text, start) for text in texts.values()]
    matches += map(either.search, texts.values())
    return next((match[0] for match in matches if match), quote)


TOOL = Tool("Label Studio", _claims, finish=_finish)
