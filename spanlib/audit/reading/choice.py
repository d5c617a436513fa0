"""Settle, once for an input, what the names of its fields leave open.

No record gets a choice of its own: its stale span might happen to fit its title.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from spanlib.audit.model import Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.records import ROW, RecordReader
from spanlib.audit.reading.values import Record, is_blank, offset

#: How many spans the choice rests on, and how many from one list, so that many records count.
SAMPLE_SPANS, _FROM_ONE_LIST = 200, 20
#: What a usual name for the text is worth. A quote adds up to 2, and one or two may fit by chance.
_USUAL_NAME = 4.5
#: If a larger share of the quotes fit only some other field, they point into that field.
_BY_CHANCE = 0.25


class FieldChoice(NamedTuple):
    #: The field of the text, for each ``RecordReader.tag``.
    texts: dict[str, str | None]
    #: Each field that holds spans, with the key of the quote for spans that have no usual one.
    span_fields: dict[str, Any]
    #: For each field of spans, a key that may hold quotes and is not read.
    unread_quotes: dict[str, Any]
    #: Why no choice will do.
    conflicts: list[str]


class _Sampled(NamedTuple):
    reader: RecordReader
    field: str
    keys: names.SpanKeys
    span: Record
    start: int
    size: int | None

    def texts_beside(self, key: Any) -> dict[str, str]:
        """What could be the text if ``key`` is the quote, which in a row is a column like them."""
        return {n: text for n, text in self.reader.texts.items() if self.field != ROW or n != key}

    def is_as_long(self, value: Any) -> bool:
        """Whether the span has the length of a value, or would with an inclusive end."""
        return isinstance(value, str) and self.size is not None and abs(len(value) - self.size) < 2

    def could_quote(self, key: Any, texts: Collection[str]) -> bool:
        """Whether a value is in one of the texts, and as long as the span in some unit."""
        if not isinstance(value := self.span.get(key), str) or not (plain := _plain(value)):
            return False
        longest = len(value.encode("utf-8", "replace")) + 1
        if self.size is not None and not len(plain) - 1 <= self.size <= longest:
            return False
        return self.is_in_place(key, texts) or any(value in text for text in texts)

    def is_in_place(self, key: Any, texts: Collection[str]) -> bool:
        """Whether a value is at the span's start in one of the texts, in any case or form."""
        value = str(self.span.get(key))
        end = self.start + (self.size or len(value))
        slices = (text[self.start : stop] for text in texts for stop in (end, end + 1))
        return _plain(value) in map(_plain, slices)


def choose_fields(readers: Iterable[RecordReader | Problem]) -> FieldChoice:
    choice, sample = FieldChoice({}, {}, {}, []), _sample(readers)
    by_tag: dict[str, list[tuple[_Sampled, Any]]] = defaultdict(list)
    for field, spans in sample.items():
        unquoted = [each for each in spans if names.quote_key(each.keys, field == ROW) is None]
        choice.span_fields[field], choice.unread_quotes[field] = _quote_key(unquoted, field)
        for each in spans:
            quote = names.quote_key(each.keys, field == ROW, choice.span_fields[field])
            by_tag[each.reader.tag].append((each, quote))
    for tag, quoted in by_tag.items():
        choice.texts[tag], other = _text_field(quoted)
        if other and quoted[0][0].reader.text is None:
            both = f'"{choice.texts[tag]}", but many quotes fit only "{other}"'
            choice.conflicts.append(f"The text seems to be {both}. An audit reads one of them.")
    for field, spans in sample.items():
        # In a list of no usual name the numbers may be seconds, so its quotes must fit the text.
        is_known = field == ROW or field in spans[0].reader.span_fields
        if not is_known and not _most(_fits_text(each, choice) for each in spans):
            del choice.span_fields[field]
    return choice


def _sample(readers: Iterable[RecordReader | Problem]) -> dict[str, list[_Sampled]]:
    """The first spans that have a start, by their field."""
    sample: dict[str, list[_Sampled]] = defaultdict(list)
    for reader in (each for each in readers if isinstance(each, RecordReader)):
        taken: Counter[str] = Counter()
        for field, _, span in reader.spans:
            for keys in reader.keys(span) if taken[field] < _FROM_ONE_LIST else ():
                if (start := offset(span.get(keys.start))) is not None:
                    end = offset(span.get(keys.end))
                    size = offset(span.get(keys.length)) if end is None else end - start
                    sample[field].append(_Sampled(reader, field, keys, span, start, size))
                    taken[field] += 1
        if sum(map(len, sample.values())) >= SAMPLE_SPANS:
            break
    return sample


def _quote_key(spans: list[_Sampled], field: str) -> tuple[Any, Any]:
    """For spans with no usual key for a quote: the key to read, or else one to tell the user of."""
    unread = None
    keys = dict.fromkeys(key for each in spans for key in each.span if not names.edge_of(key))
    for key in sorted(keys, key=lambda key: not names.may_be_quote(key)):
        filled = [each for each in spans if not is_blank(each.span.get(key))]
        if not filled or str(key) == filled[0].reader.named.text or key in filled[0].keys[:3]:
            continue
        fitting = [each.could_quote(key, each.texts_beside(key).values()) for each in filled]
        as_long = [each for each in filled if each.is_as_long(each.span[key])]
        if field == ROW and names.fold(key) == "text":
            # A span that is as long as this text, and starts inside it, cannot be a span of it.
            if _most(fitting) or 2 * sum(each.start > 1 for each in as_long) > len(filled):
                return key, None
        elif names.may_be_quote(key):
            if _most(fitting) or all(each.size is None for each in filled):
                return key, None
            if 2 * sum(not each.span[key].isupper() for each in as_long) > len(filled):
                unread = unread or key
        elif _most(each.is_in_place(key, each.texts_beside(key).values()) for each in filled):
            if all(fitting):  # A lemma or a synonym would fit most spans, but not all.
                return key, None
            unread = unread or key
        elif _most(fitting) and names.fold(key) not in names.SPANS | {"type", "tag"}:
            unread = unread or key
    return None, unread


def _text_field(spans: list[tuple[_Sampled, Any]]) -> tuple[str | None, str | None]:
    """The field that is the text, and another if many quotes fit only that one."""
    found: Counter[str] = Counter()
    too_short: Counter[str] = Counter()
    in_place: dict[str, set[int]] = defaultdict(set)
    for index, (each, key) in enumerate(spans):
        quote = each.span.get(key)
        for name, text in each.texts_beside(key).items():
            too_short[name] += each.start >= len(text)
            if isinstance(quote, str) and quote and quote != text and quote in text:
                found[name] += 1
                if text.startswith(quote, each.start):
                    in_place[name].add(index)
    reader = spans[0][0].reader

    def merit(name: str) -> tuple[float, int]:
        score, rank = found[name] + len(in_place[name]), reader.text_rank(name)
        if reader.is_surely_text(name):
            return score + _USUAL_NAME, rank
        return score, rank if 2 * too_short[name] <= len(spans) else 0

    best = max((name for name in too_short if any(merit(name))), key=merit, default=None)
    only_there = {name: in_place[name] - in_place[best or ""] for name in too_short}
    others = (name for name in only_there if len(only_there[name]) > _BY_CHANCE * len(spans))
    return best, next(others, None)


def _fits_text(each: _Sampled, choice: FieldChoice) -> bool:
    text = each.reader.texts.get(each.reader.text or choice.texts[each.reader.tag] or "", "")
    quote = names.quote_key(each.keys, False, choice.span_fields[each.field])
    return each.could_quote(quote, [text])


def _most(answers: Iterable[bool]) -> bool:
    counts = Counter(answers)
    return counts[True] >= counts[False] and counts[True] > 0


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().lower())
