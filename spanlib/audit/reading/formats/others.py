"""The tools and data sets that differ little from a record with the usual names."""

from typing import Any, ClassVar

from spanlib._internal.arguments import brief
from spanlib.audit.model import Document, Problem
from spanlib.audit.reading.records import RecordReader
from spanlib.audit.reading.values import Malformed, Record, first_of, is_list, is_record


class Squad(RecordReader):
    """A paragraph with its questions, or one of the flat rows of Hugging Face's ``datasets``."""

    format, text = "SQuAD", "context"

    @staticmethod
    def claims(record: Record) -> bool:
        if "context" in record:
            return "qas" in record or not isinstance(record.get("answers", ""), str)
        parts = record.get("data", record.get("paragraphs"))
        return type(parts) is list and not parts  # a set or an article with nothing in it

    def find(self) -> list[RecordReader]:
        if "context" not in self.record:
            return []
        self.where = self.where.replace("data ", "article ").replace("paragraphs ", "paragraph ")
        qas: Any = self.record.get("qas")
        nested = qas is not None
        if nested and not (is_list(qas) and all(map(is_record, qas))):
            raise Malformed(f'"qas" is {brief(qas)}, not a list of objects.')
        self.span_fields["answers"] = True  # even where no question has any
        for index, question in enumerate(qas if nested else [self.record]):
            before = len(self.spans)
            for key in (key for key in question if key in ("answers", "plausible_answers")):
                path = ("qas", index, key) if nested else (key,)
                self.add_spans(question[key], path, "qas." * nested + key, only_spans=True)
            about = {key: question.get(key) for key in ("id", "is_impossible")}
            self.spans[before:] = [
                (field, place, {**answer, **about}) for field, place, answer in self.spans[before:]
            ]
        return [self]

    def finish(self, document: Document) -> list[Document | Problem]:
        # Some sets write an empty answer for a question that has none.
        answers = [mark for mark in document.marks if mark.quote != ""]
        document.unanswered += len(document.marks) - len(answers)
        document.marks = answers
        return [document]


class Mrqa(RecordReader):
    """Its ``answers`` are plain strings. The offsets are in ``detected_answers``."""

    format, span_paths = "MRQA", ("qas.detected_answers.char_spans",)
    defaults: ClassVar = {"text": "context", "quote": "text"}

    @staticmethod
    def claims(record: Record) -> bool:
        question = first_of(record.get("qas"))
        return (is_record(question) and "detected_answers" in question) or [*record] == ["header"]

    def find_at(self, *fields: str) -> list[RecordReader]:
        return super().find_at(*fields) if "qas" in self.record else []


class ReCoRD(RecordReader):
    """Entities and answers point into one passage, so a repair must take both."""

    format, span_paths = "ReCoRD", ("passage.entities", "qas.answers")
    defaults: ClassVar = {"text": "passage.text"}

    @staticmethod
    def claims(record: Record) -> bool:
        return "qas" in record and is_record(record.get("passage"))


class LangExtract(RecordReader):
    format, span_paths = "LangExtract", ("extractions",)
    defaults: ClassVar = {
        "text": "text",
        "start": "char_interval.start_pos",
        "end": "char_interval.end_pos",
        "quote": "extraction_text",
    }

    @staticmethod
    def claims(record: Record) -> bool:
        first = first_of(record.get("extractions"))
        return is_record(first) and "char_interval" in first


class Rasa(RecordReader):
    """A training example, in which an entity's ``value`` may be a synonym of its words."""

    format = "Rasa"

    @staticmethod
    def claims(record: Record) -> bool:
        return "intent" in record and "entities" in record and "text" in record

    def finish(self, document: Document) -> list[Document | Problem]:
        """Taken for a quote, the value "north" would cut a right span on "northern" short."""
        if ("quote", "value") in document.fields and not self.named.quote:
            for mark in document.marks:
                start, end = mark.offsets[0] if mark.offsets else (0, None)
                quote = mark.quote or ""
                if end is not None and (len(quote) != end - start or quote not in document.text):
                    mark.quote = None
                    self.notes.append('A "value" that may be a synonym is not taken as a quote.')
        return [document]


class Doccano(RecordReader):
    """Triples, or objects with a ``start_offset``, under a key that depends on the version."""

    format = "doccano"

    @staticmethod
    def claims(record: Record) -> bool:
        for key in ("label", "labels", "entities", "annotations"):
            first = first_of(record[key]) if key in record else None
            if is_list(first) or (is_record(first) and "start_offset" in first):
                return "text" in record or "data" in record
        return False
