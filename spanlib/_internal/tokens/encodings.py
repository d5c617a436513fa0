"""A tokenizer's output, checked and laid out for ``Tokens`` to search."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from spanlib._internal.arguments import as_int, as_sequence, brief, is_sequence
from spanlib._internal.words import is_mark, splits_word, trimmed
from spanlib.spans import Span, SpanError, as_span

_SPECIAL = Span(0, 0)
# Like marks, these join the letter before: a Hangul syllable's later parts, and kana's voicing.
_JOINING_LETTER = re.compile("[\u1160-\u11ff\uff9e\uff9f]")


class TextToken(NamedTuple):
    """A token of the text, as the tokenizer gave it. Special tokens and a question have none."""

    token: int
    span: Span
    word: int | None


class TokenTable(NamedTuple):
    """A row for each token that holds characters or, given word ids, for each such word."""

    firsts: list[int]  # the index of the row's first token
    stops: list[int]  # the index after its last token
    starts: list[int]  # where its characters start
    ends: list[int]  # and where they end
    spans: list[Span]  # not a column: every token of the encoding, empty if it is left out
    pieces: list[TextToken]  # not a column either
    by_word: bool


def as_list(value: Any, what: str) -> Sequence[Any]:
    """A list or a tuple, from one of those or from an array or a tensor."""
    return as_sequence(value.tolist() if hasattr(value, "tolist") else value, what)


def read(
    offsets: object, sequence_ids: object, word_ids: object, sequence: object, text: str | None
) -> TokenTable:
    """The table for the arguments of ``Tokens``."""
    offsets = as_list(offsets, "tokens")
    if offsets and is_sequence(offsets[0]) and offsets[0] and is_sequence(offsets[0][0]):
        raise SpanError("The tokens are a batch of encodings. Pass one of them: offsets[0].")
    wanted = _in_sequence(sequence_ids, sequence, len(offsets))
    spans = [
        as_span(token, None if text is None else len(text), f"Token {i}") if wanted[i] else _SPECIAL
        for i, token in enumerate(offsets)
    ]
    _check_order(spans)
    by_word = word_ids is not None
    ids = _ids(word_ids, len(spans), "word_ids") if by_word else [None] * len(spans)
    pieces = [
        TextToken(i, span, word)
        for i, (span, word) in enumerate(zip(spans, ids, strict=True))
        if wanted[i] and (word is not None if by_word else span != _SPECIAL)
    ]
    if text is not None:
        spans = _with_dropped_marks(text, [trimmed(text, *span) for span in spans])
    table = TokenTable([], [], [], [], spans, pieces, by_word)
    for row in _words(pieces, spans, text) if by_word else ([piece.token] for piece in pieces):
        if held := [spans[i] for i in row if spans[i].start < spans[i].end]:
            table.firsts.append(row[0])
            table.stops.append(row[-1] + 1)
            table.starts.append(held[0].start)
            table.ends.append(held[-1].end)
    return table


def _with_dropped_marks(text: str, spans: list[Span]) -> list[Span]:
    """Give each token the marks that follow it, if the tokenizer left them out of its offsets."""
    grown, next_start = [], len(text)
    for start, end in reversed(spans):
        if start < end:
            while end < next_start and (is_mark(text[end]) or _JOINING_LETTER.match(text[end])):
                end += 1
            next_start = start
        grown.append(Span(start, end))
    return grown[::-1]


def _ids(ids: object, count: int, what: str) -> list[int | None]:
    if callable(ids):
        raise SpanError(f"{what} is a method. Call it: {what}().")
    ids = as_list(ids, what)
    if len(ids) != count:
        raise SpanError(f"{len(ids)} {what} for {count} tokens. Take both from one encoding.")
    return [None if n is None else as_int(n, f"{what}[{i}]") for i, n in enumerate(ids)]


def _in_sequence(sequence_ids: object, sequence: object, count: int) -> list[bool]:
    """For each token, whether it belongs to the text that the spans index."""
    if sequence_ids is None:
        if sequence is not None:
            raise SpanError(f"sequence={brief(sequence)} needs the tokenizer's sequence_ids too.")
        return [True] * count
    ids = _ids(sequence_ids, count, "sequence_ids")
    present = sorted({n for n in ids if n is not None})
    if sequence is None:
        if len(present) > 1:
            raise SpanError(
                "The encoding holds a pair of texts. Say which one the spans index: "
                "sequence=0 for the first, or sequence=1 for the second."
            )
        return [n is not None for n in ids]
    # An empty text has no tokens, so either text of a pair may be absent.
    if (chosen := as_int(sequence, "sequence")) not in {0, 1, *present}:
        raise SpanError(f"sequence is {chosen}, but sequence_ids holds {present}. Pass 0 or 1.")
    return [n == chosen for n in ids]


def _words(pieces: list[TextToken], spans: list[Span], text: str | None) -> Iterator[list[int]]:
    """The token indexes of each word.

    To T5 and XLM-R a word ends only at white space, so "Oslo," is one. Given the text, a word
    also ends where two of its pieces meet at a word's edge.
    """
    for _, group in groupby(pieces, lambda piece: piece.word):
        word: list[int] = []
        last_end = None
        for piece in group:
            start, end = spans[piece.token]
            if start < end:
                if text is not None and start == last_end and not splits_word(text, start):
                    yield word
                    word = []
                last_end = end
            word.append(piece.token)
        yield word


def _check_order(spans: list[Span]) -> None:
    """Refuse tokens that start again, as the second text of a pair does."""
    first, previous, separated = None, _SPECIAL, False
    for index, span in enumerate(spans):
        if span.start == span.end:
            separated = separated or span == _SPECIAL
            continue
        goes_back = span.start < previous.start or span.end < previous.end
        # After a first text of one token, the second need not go back: it only overlaps.
        repeats_first = separated and previous.start == first and span.start < previous.end
        if goes_back or repeats_first:
            fault = "goes back from" if goes_back else "follows a [0, 0] and overlaps the first,"
            raise SpanError(
                f"Token {index} {list(span)} {fault} {list(previous)}. Pass one sequence "
                "in order: for a pair of texts, use Tokens(offsets, sequence_ids=..., sequence=1). "
                "If the tokenizer was given a list of words, its offsets count within each word."
            )
        first = span.start if first is None else first
        previous, separated = span, False


def is_cut(text: str, start: int, end: int, window: Span) -> bool:
    """Whether a span has more than white space outside a window that left text out."""
    cut_before = text[max(start, 0) : window.start].strip() and _has_tokens(text[: window.start])
    cut_after = text[window.end : end].strip() and _has_tokens(text[window.end :])
    return bool(cut_before or cut_after)


def _has_tokens(text: str) -> bool:
    # Even without truncation, tokenizers drop controls, invisible characters and a last accent.
    return not all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf", "Mn") for c in text)


def as_disjoint(tokens: object) -> list[Span]:
    """The tokens, once they are known to ascend, hold characters and not overlap."""
    spans: list[Span] = []
    for index, token in enumerate(as_list(tokens, "tokens")):
        span = as_span(token, what=f"Token {index}")
        if span.start == span.end:
            raise SpanError(f"Token {index} {list(span)} is empty. Leave special tokens out.")
        if span.start < (spans[-1].end if spans else 0):
            before = f"token {index - 1} ends at {spans[-1].end}" if spans else "the text does"
            raise SpanError(
                f"Token {index} {list(span)} starts before {before}. "
                "Pass tokens in order from 0, without overlaps."
            )
        spans.append(span)
    return spans
