"""Settle, once for an input, what the names of its fields leave open: the text and the quote.

No record gets a choice of its own: its stale span might happen to fit its title.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from spanlib.audit.model import Problem
from spanlib.audit.reading import names
from spanlib.audit.reading.names import ROW
from spanlib.audit.reading.records import RecordReader
from spanlib.audit.reading.values import Record, is_blank, offset

#: How many spans the choice rests on, and how many from one list, so that many records count.
SAMPLE_SPANS, _FROM_ONE_LIST = 200, 20
#: How well a quote fits a text, if at all: it is somewhere in it, or it is at its offsets.
_ELSEWHERE, _IN_PLACE = 1, 2
#: What a usual name for the text is worth: more than two quotes, which may fit by chance.
_USUAL_NAME = 2 * _IN_PLACE + 0.5
#: If a larger share of the quotes fit only some other field, they point into that field.
_BY_CHANCE = 0.25


class FieldChoice(NamedTuple):
    #: The field of the text, for each ``RecordReader.tag``.
    texts: dict[str, str]
    #: Each field that holds spans, with the key of the quote for spans that have no usual one.
    span_fields: dict[str, Any]
    #: For each field of spans, a key that may hold quotes and is not read.
    unread_quotes: dict[str, Any]
    #: Why no choice will do.
    conflicts: list[str]


class _Sampled(NamedTuple):
    reader: RecordReader
    field: str
    span: Record
    #: The key of its quote, or None.
    quote: Any
    start: int
    size: int | None

    def fits(self, key: Any) -> dict[str, int]:
        """How well the value under ``key`` fits each field that could then be the text."""
        found = {n: 0 for n in self.reader.texts if self.field != ROW or n != key}
        if isinstance(quote := self.span.get(key), str) and quote.strip():
            end = self.start + (self.size or len(quote))
            for name in found:
                text = self.reader.texts[name]
                there = _plain(quote) in (_plain(text[self.start : end + n]) for n in (0, 1))
                found[name] = _IN_PLACE if there else _ELSEWHERE * (text != quote and quote in text)
        return found

    def could_quote(self, key: Any) -> int:
        """How well a value fits any text, provided that it is as long as the span in some unit."""
        value = str(self.span.get(key))
        sizes = range(len(_plain(value)) - 1, len(value.encode("utf-8", "replace")) + 2)
        return max(self.fits(key).values(), default=0) * (self.size is None or self.size in sizes)

    def is_as_long(self, key: Any) -> bool:
        """Whether the span has the length of a value, or would with an inclusive end."""
        value = self.span[key]
        return isinstance(value, str) and self.size is not None and abs(len(value) - self.size) < 2


def choose_fields(readers: Iterable[RecordReader | Problem]) -> FieldChoice:
    choice, sample = FieldChoice({}, {}, {}, []), _sample(readers)
    by_tag: dict[str, list[_Sampled]] = defaultdict(list)
    usual = [field for field, spans in sample.items() if field in spans[0].reader.span_fields]
    for field, spans in sample.items():
        key, unread = _quote_key([each for each in spans if each.quote is None], field)
        spans = [each._replace(quote=key) if each.quote is None else each for each in spans]
        # In a list of no usual name the numbers may be seconds, so its quotes must fit.
        if field in (ROW, *usual) or (not usual and _most(s.could_quote(s.quote) for s in spans)):
            choice.span_fields[field], choice.unread_quotes[field] = key, unread
            for each in spans:
                by_tag[each.reader.tag].append(each)
    for tag, spans in by_tag.items():
        choice.texts[tag], other = _text_field(spans)
        if other:
            both = f'"{choice.texts[tag]}", but many quotes fit only "{other}"'
            choice.conflicts.append(f"The text seems to be {both}. An audit reads one of them.")
    return choice


def _sample(readers: Iterable[RecordReader | Problem]) -> dict[str, list[_Sampled]]:
    """The first spans that have a start, by their field."""
    sample: dict[str, list[_Sampled]] = defaultdict(list)
    for reader in (each for each in readers if isinstance(each, RecordReader)):
        taken: Counter[str] = Counter()
        for field, _, span in reader.spans:
            for keys in reader.keys(field, span) if taken[field] < _FROM_ONE_LIST else ():
                if (start := offset(span.get(keys.start))) is not None:
                    end = offset(span.get(keys.end))
                    size = offset(span.get(keys.length)) if end is None else end - start
                    sample[field].append(_Sampled(reader, field, span, keys.quote, start, size))
                    taken[field] += 1
        if sum(map(len, sample.values())) >= SAMPLE_SPANS:
            break
    return sample


def _quote_key(spans: list[_Sampled], field: str) -> tuple[Any, Any]:
    """For spans with no usual key for a quote: the key to read, or else one to tell the user of."""
    unread = None
    keys = dict.fromkeys(key for each in spans for key in each.span if not names.edge_of(key))
    for key in sorted(keys, key=lambda key: not names.may_be_quote(key)):
        filled = [s for s in spans if not is_blank(s.span.get(key)) and str(s.span[key]).strip()]
        if not filled or str(key) in filled[0].reader.named:
            continue
        fits = [each.could_quote(key) for each in filled]
        if field == ROW and names.fold(key) == "text":
            # A span that is as long as this text, and starts inside it, cannot be a span of it.
            is_quote = _most(fits) or _most(s.is_as_long(key) and s.start > 1 for s in filled)
            is_likely = False
        elif names.may_be_quote(key):
            is_quote = _most(fits) or all(each.size is None for each in filled)
            is_likely = _most(s.is_as_long(key) and not s.span[key].isupper() for s in filled)
        else:  # A lemma or a synonym would fit most spans, but not all.
            is_quote = all(fits) and _most(fit == _IN_PLACE for fit in fits)
            is_likely = _most(fits) and names.fold(key) not in {*names.SPANS, "type", "tag"}
        if is_quote:
            return key, None
        unread = key if is_likely and unread is None else unread
    return None, unread


def _text_field(spans: list[_Sampled]) -> tuple[str, str]:
    """The field that is the text, and another if many quotes fit only that one."""
    fits = [each.fits(each.quote) for each in spans]
    tag = spans[0].reader.tag
    merits = {}
    for name in dict.fromkeys(name for fit in fits for name in fit):
        texts = [(each.reader.texts.get(name, ""), each) for each in spans]
        score: float = sum(fit.get(name, 0) for fit in fits)
        # Label Studio's export lacks the project's settings, which say what a tag shows.
        score += _USUAL_NAME * (names.is_text(name) and not tag)
        is_likely = name == tag or names.text_rank(name)
        if score or (is_likely and _most(each.start < len(text) for text, each in texts)):
            merits[name] = score, name == tag, names.text_rank(name)
    best = max(merits, key=merits.__getitem__, default="")
    others = (fit for fit in fits if fit.get(best, _IN_PLACE) != _IN_PLACE)
    only_there = Counter(name for fit in others for name in fit if fit[name] == _IN_PLACE)
    return best, next((n for n in only_there if only_there[n] > _BY_CHANCE * len(spans)), "")


def _most(answers: Iterable[object]) -> bool:
    counts = Counter(map(bool, answers))
    return counts[True] >= counts[False] and counts[True] > 0


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().lower())
