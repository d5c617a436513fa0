"""What the text itself says about a position: its quote, its edges, and copies of the quote."""

import re
import unicodedata
from itertools import combinations

from spanlib._internal.words import splits_word
from spanlib.audit.diagnosis.causes import CAUSES
from spanlib.audit.diagnosis.conventions import Convention
from spanlib.audit.model import Fragments, Mark
from spanlib.spans import Span

_STOPS = ".!?।。"
_SPACES = re.compile(r"\s*")


def covered(text: str, position: Fragments) -> str | None:
    """The text at a position. Fragments are joined by one space, as brat joins them."""
    if position[-1].end > len(text):
        return None
    if len(position) == 1:
        return text[position[0].start : position[0].end]
    return " ".join(text[start:end] for start, end in position)


def cuts_word(text: str, position: Fragments) -> bool:
    return splits_word(text, position[0].start) or splits_word(text, position[-1].end)


def is_first_word(text: str, span: Span) -> bool:
    """Whether a span is one word, and the first of its sentence."""
    before = text[max(span.start - 4, 0) : span.start].rstrip(" ")
    return " " not in span.of(text) and before[-1:] in f"\n{_STOPS}"


def flaw(text: str, position: Fragments, *, touches_another: bool) -> str:
    """Why a span with no quote looks wrong, or an empty string."""
    for start, end in position:
        if start == end:
            return "The span is empty."
        if splits_word(text, start) or splits_word(text, end):
            return "An edge falls inside a word."
        is_padded = text[start].isspace() or text[end - 1].isspace()
        if is_padded and not touches_another and not _is_segment(text, start, end):
            return "The span begins or ends with white space."
    return ""


def _is_segment(text: str, start: int, end: int) -> bool:
    """Whole lines, and a sentence with the white space after it, are spans that people mean."""
    ends_line = text[end - 1] == "\n" or text[end : end + 1] in "\r\n"
    if ends_line and (not start or text[start - 1] in "\r\n"):
        return True
    is_sentence = text[start:end].rstrip().rstrip("\"'”’)]").endswith(tuple(_STOPS))
    return is_sentence and not text[start].isspace() and (ends_line or not text[end].isspace())


def stripped(text: str, position: Fragments) -> Fragments:
    spans = []
    for start, end in position:
        piece = text[start:end]
        first = end - len(piece.lstrip())
        spans.append(Span(first, first + len(piece.strip())))
    return tuple(spans)


def move_edges(text: str, position: Fragments, mark: Mark) -> Fragments | None:
    """The literal quote's position, if the edges get there by crossing only white space."""
    quote = mark.quote or ""
    core = quote.strip()
    if not core:
        return None
    if len(position) > 1:
        position = stripped(text, position)
        return position if covered(text, position) == quote else None
    ((start, end),) = position
    if mark.offsets[0][1] is not None and text[start:end].strip() != core:
        return None
    spaces = _SPACES.match(text, start)
    start = (spaces.end() if spaces else start) - quote.index(core)
    found = start >= 0 and text.startswith(quote, start)
    return (Span(start, start + len(quote)),) if found else None


_FOLDS = {
    cause.name: cause.fold
    for cause in sorted(CAUSES.values(), key=lambda cause: cause.stage)
    if cause.fold
}


def _folded(text: str, causes: tuple[str, ...]) -> str:
    for cause in causes:
        text = _FOLDS[cause](text)
    return text


def difference(text: str, position: Fragments, mark: Mark) -> tuple[str, ...] | None:
    """The fewest causes that turn the text at a position into the quote, when it is not literal."""
    quote = mark.quote or ""
    open_ended = mark.offsets[0][1] is None
    start = position[0].start
    found = text[start : start + 2 * len(quote) + 16] if open_ended else covered(text, position)
    if found is None or found == quote or not quote.strip():
        return None

    def same(causes: tuple[str, ...]) -> bool:
        here, wanted = _folded(found, causes), _folded(quote, causes)
        return here.startswith(wanted) if open_ended else here == wanted

    if not same(tuple(_FOLDS)) or same(()) or move_edges(text, position, mark):
        return None
    subsets = (causes for n in range(len(_FOLDS)) for causes in combinations(_FOLDS, n + 1))
    causes = next(filter(same, subsets))
    # Folding shows what kind of difference it is. The quote shows which way it went.
    names = {} if unicodedata.is_normalized("NFC", quote) else {"nfc": "nfd"}
    if quote != quote.lower():
        names |= {"lower": "case", "casefold": "case"}
    return tuple(names.get(cause, cause) for cause in causes)


def first_part(mark: Mark) -> str:
    """The quote or, since a discontinuous span moves as one piece, that of its first fragment."""
    (start, end), quote = mark.offsets[0], mark.quote or ""
    if len(mark.offsets) == 1:
        return quote
    # The stored length may be in another unit, but the first word is sure to be in the fragment.
    return quote.split(" ")[0] if (end or 0) > start else ""


def has_wrong_length(mark: Mark, convention: Convention) -> bool:
    """Whether the stored length cannot be the quote's. Only plain ASCII is sure to show it."""
    (start, end), quote = mark.offsets[0], mark.quote or ""
    if end is None or len(mark.offsets) > 1 or not quote.isascii() or convention.loose:
        return False
    return end - start + convention.inclusive != len(quote)
