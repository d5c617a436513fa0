"""Writing and reading BIO tags, and the reasons for which a label is lost (lessons 09 and 16)."""

import inspect
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spanlib._internal.arguments import brief, is_sequence
from spanlib._internal.tokens.encodings import TokenTable, as_list
from spanlib.spans import Span, SpanError, as_span, flattened

_NO_TAG = (None, -100)  # PyTorch leaves -100 out of the loss
_MISALIGNED = "-"  # spaCy's tag for a token that a label cuts
# BILUO's Last and Unit are BIOES's End and Single.
_CONTINUING, _CLOSING = {"I", "L", "E"}, {"L", "E", "U", "S"}
_PREFIXES = {"B"} | _CONTINUING | _CLOSING


def labelled(spans: object, text: str | None) -> Iterator[tuple[str, Any, Span, str]]:
    """For each ``[start, end, label]``: its name in a message, itself, its span and its label."""
    for index, given in enumerate(as_list(spans, "spans")):
        name, item = f"Span {index} {brief(given)}", flattened(given)
        if not (is_sequence(item) and len(item) == 3 and isinstance(item[2], str) and item[2]):
            raise SpanError(f"{name} is not [start, end, label]. The label must be a str.")
        span = as_span(item[:2], None if text is None else len(text), f"Span {index}")
        yield name, given, span, item[2]


def tag(tags: list[str], token_range: tuple[int, int], label: str) -> str:
    """Write a label's tags, and return "". If a token is taken, write none, and say so."""
    first, stop = token_range
    for i in range(first, stop):
        if tags[i] != "O":
            return f"needs token {i}, which is {tags[i]}. Keep only one span."
    tags[first:stop] = [f"B-{label}"] + [f"I-{label}"] * (stop - first - 1)
    return ""


def untag(tags: list[Any], token_range: tuple[int, int]) -> None:
    """Take ``"O"`` off the tokens of a lost label: it would teach that they are no entity."""
    for i in range(*token_range):
        if tags[i] == "O":
            tags[i] = None


def is_tag(tag: object) -> bool:
    """False for each way of saying that a token's tag is not known."""
    return tag not in (*_NO_TAG, _MISALIGNED)


def on_first_pieces(tags: list[str], table: TokenTable) -> list[str | None]:
    """The same tags, with ``None`` for every token that does not start a word."""
    if not table.by_word:
        raise SpanError("first_piece needs to know the words. Pass word_ids to Tokens.")
    firsts = set(table.firsts)
    return [tag if i in firsts else None for i, tag in enumerate(tags)]


def why_no_tokens(span: Span, window: Span | None, held: bool, widened: Span | None) -> str:
    """Why a span got no tokens. ``widened`` is what ``"expand"`` would make of it."""
    if span.start == span.end:
        return "is empty, so no token can carry it."
    if window is None:
        return (
            "has no token, because no token holds a character. "
            "Check that the tokenizer gives offsets, and that they are this text's."
        )
    if widened is None and held:
        return "shares no character with a token: it lies between two, as white space does."
    if widened is None:
        return (
            f"shares no character with a token: they cover {list(window)}. Was the text truncated?"
        )
    if not held:
        return cut(window)
    return f'does not lie on token edges. mode="expand" gives {widened}.'


def cut(window: Span | None) -> str:
    return f"runs outside the tokens, which cover {list(window or ())}. Was the text truncated?"


def warn_of_cut(name: str, window: Span | None) -> None:
    """Warn at the line that called the library, whichever ``to_bio`` it called."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__") in (__name__, "spanlib.tokens"):
        frame, level = frame.f_back, level + 1
    message = f"{name} {cut(window)} Only a part is tagged. If the rest is white space, pass text=."
    warnings.warn(message, stacklevel=level)


def one_per_token(tags: object, table: TokenTable) -> Sequence[Any]:
    """The tags as a list, once it is known that each token has one."""
    tags = as_list(tags, "tags")
    if len(tags) != len(table.spans):
        raise SpanError(f"{len(tags)} tags for {len(table.spans)} tokens. Tag special tokens too.")
    return tags


def runs(tags: object, table: TokenTable) -> list[tuple[int, int, str]]:
    """``(first, stop, label)`` for each run of tokens that the tags make one span."""
    tags = one_per_token(tags, table)
    found: list[tuple[int, int, str]] = []
    open_label = None  # the label of the last run, while the next tag may continue it
    for first, stop in _words(table) if table.by_word else _tagged_pieces(tags, table.spans):
        prefix, label = _parse(tags[first], first)
        if prefix in _CONTINUING and label == open_label:
            found[-1] = (found[-1][0], stop, label)
        elif prefix != "O":
            found.append((first, stop, label))
        open_label = None if prefix == "O" or prefix in _CLOSING else label
    return found


def _words(table: TokenTable) -> Iterable[tuple[int, int]]:
    return zip(table.firsts, table.stops, strict=True)


def _tagged_pieces(tags: Sequence[Any], spans: list[Span]) -> list[tuple[int, int]]:
    """Each token as a range, but for those with no tag: they join the token that they touch."""
    ranges: list[tuple[int, int]] = []
    end = None  # where the last range's characters end, if it has any
    for i, (tag, span) in enumerate(zip(tags, spans, strict=True)):
        if tag not in _NO_TAG:
            ranges.append((i, i + 1))
            end = span.end if span != (0, 0) else None
        elif span.start < span.end:
            joins = end is not None and span.start <= end
            ranges.append((ranges.pop()[0] if joins else i, i + 1))
            end = span.end
    return ranges


def _parse(tag: object, index: int) -> tuple[str, str]:
    if tag == "O" or not is_tag(tag):
        return "O", ""
    if not isinstance(tag, str):
        raise SpanError(f"Tag {index} is {brief(tag)}, not a str. Look an id up in id2label first.")
    prefix, _, label = tag.partition("-")
    if prefix not in _PREFIXES or not label:
        raise SpanError(
            f'Tag {index} is {brief(tag)}. Use "O", or B, I, L, U, E or S with a label: "B-CITY".'
        )
    return prefix, label
