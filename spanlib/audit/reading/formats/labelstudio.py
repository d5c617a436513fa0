"""Label Studio: tasks with annotations and predictions, and the flat JSON-MIN and CSV exports."""

import re
from collections.abc import Iterator

from spanlib.audit.model import Document, Mark, Path, Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.records import RecordReader
from spanlib.audit.reading.values import (
    SCALARS,
    Record,
    dotted,
    first_of,
    is_list,
    is_record,
    offset,
    walk,
)

_WORK = ("annotations", "predictions", "completions")
# These belong to regions whose start and end are seconds, paragraph numbers or XPaths.
_NOT_TEXT = {"startOffset", "globalOffsets", "channel", "instant", "original_length"}
_ADDRESS = re.compile(r"(?:[a-z0-9-]+://|/data/)\S+")


class LabelStudio(RecordReader):
    format = "Label Studio"

    @staticmethod
    def claims(record: Record) -> bool:
        if is_record(data := record.get("data")):
            # A task that nobody has opened may be its data alone.
            is_task = not record.keys().isdisjoint(_WORK) or not any(map(is_list, data.values()))
            return is_task and "text" not in record
        # The flat exports name their fields after the project's tags, so regions give them away.
        for field in record.values():
            first = first_of(field) if type(field) not in SCALARS else None
            if first is not None and is_record(first) and {"labels", "start"} <= first.keys():
                return True
        return "annotation_id" in record and "lead_time" in record

    def find(self) -> list[RecordReader]:
        """A reader for each tag of the labelling screen. A tag need not have its field's name."""
        texts = self.texts
        if is_record(data := self.record.get("data")):
            named = self.named.text.removeprefix("data.")
            texts = {name: text for name, text in _strings(data) if named in ("", name)}
        readers: dict[tuple[str, str], LabelStudio] = {}
        self.used.update((*_WORK, "data"))
        for path, result, value in self._results():
            if "start" not in value and "end" not in value:
                continue
            self.used.add(path[0])
            if _NOT_TEXT & {*result, *value}:
                self.notes.append("Regions in audio, HTML or paragraphs are not checked.")
                continue
            field = str(result.get("source")).removeprefix("$")
            tag = str(result.get("to_name", ""))
            if (field, tag) not in readers:
                reader = readers[field, tag] = LabelStudio(
                    self.record, self.path, self.where, self.named
                )
                reader.tag, reader.texts = tag, texts
                reader.notes, reader.used = self.notes, self.used
                reader.text = field if field in texts else None
            # In a comment on a region, "text" is a list of comments.
            span = {"end": None} | {key: v for key, v in value.items() if not is_list(v)}
            if isinstance(quote := span.get("text"), str) and "\\n" in quote:
                span["text"] = _with_line_breaks(quote, offset(span.get("start")) or 0, texts)
            readers[field, tag].add_spans(span | {"id": result.get("id")}, path, dotted(path), True)
        self.text, self.texts = "", {"": ""}
        return [*readers.values()] or [self]

    def _results(self) -> Iterator[tuple[Path, Record, Record]]:
        """Each value with its path and the result around it, which a flat export leaves out."""
        for key, field in self.record.items():
            if not is_record(self.record.get("data")):
                values = enumerate(field if is_list(field) else ())
                yield from (((key, i), {}, value) for i, value in values if is_record(value))
            elif key in _WORK:
                if any(value is True for _, value in walk(field, "was_cancelled")):
                    self.notes.append(
                        "Cancelled annotations are audited and repaired like the others."
                    )
                for path, results in walk(field, "result", (key,)):
                    for index, result in enumerate(results if is_list(results) else ()):
                        if is_record(result) and is_record(result.get("value")):
                            yield (*path, index, "value"), result, result["value"]

    def text_rank(self, name: str) -> int:
        is_likely = name == self.tag or len(self.texts) == 1
        return len(names.TEXTS) + 1 if is_likely else names.text_rank(name)

    def is_surely_text(self, name: str) -> bool:
        return len(self.texts) == 1  # The project's settings, which say, are not in the export.

    def finish(self, document: Document) -> list[Document | Problem]:
        text, marks = document.text, document.marks
        if (
            marks
            and _ADDRESS.fullmatch(text)
            and not any(m.quote and m.quote in text for m in marks)
        ):
            name = dict(document.fields)["text"]
            return [Problem(self.where, f'"{name}" holds an address. Put the text in its place.')]
        # Each further control on a region, such as a choice, repeats its id and offsets.
        regions: dict[object, Mark] = {}
        for mark in marks:
            work = mark.slots and mark.slots[0][0][: len(self.path) + 2]
            region = (work, str(mark.id), mark.offsets) if work and mark.id is not None else mark
            if (first := regions.setdefault(region, mark)) is not mark:
                first.slots += mark.slots
                first.quote = mark.quote if first.quote is None else first.quote
        document.marks = list(regions.values())
        return [document]


def _strings(data: Record, prefix: str = "") -> Iterator[tuple[str, str]]:
    """A tag may show a nested field, such as ``$doc.body``."""
    for key, value in data.items():
        if isinstance(value, str):
            yield f"{prefix}{key}", value
        elif is_record(value):
            yield from _strings(value, f"{prefix}{key}.")


def _with_line_breaks(quote: str, start: int, texts: dict[str, str]) -> str:
    """In a quote, the editor writes each CR and each LF as a backslash and an n."""
    either = re.compile(r"(?:\\n|[\r\n])".join(map(re.escape, quote.split("\\n"))))
    matches = [either.match(text, start) for text in texts.values()]
    matches += map(either.search, texts.values())
    return next((match[0] for match in matches if match), quote)
