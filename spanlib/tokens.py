"""Between token indexes and character positions (lessons 03, 09 and 16).

A token is a ``[start, end]`` pair. Subword tokenizers give pairs that do not tile the text::

    text              T e a   🫖   t i m e
                     0 1 2 3 4  5 6 7 8 9 10
    token 1          [-----)
    tokens 2, 3, 4           [--)              three byte pieces share one character
    token 5                       [-------)    tokens 0 and 6 are special, at (0, 0)

An empty token holds no character, so it never starts or ends a range.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, get_args

from spanlib._internal.arguments import as_int, as_text, brief, check_choice, is_sequence
from spanlib._internal.tokens import bio, encodings
from spanlib.spans import Span, SpanError, SpanOrStart, as_pair, as_span

Mode = Literal["strict", "contract", "expand"]
Pairs = Sequence[Sequence[int]]
OnLost = Callable[[Any, str], object]

_ONE_ENCODING = "Tokenize the whole text once, and pass its overflowing windows, each made alike."


class Tokens:
    """One encoding, prepared once for many spans. All but ``offsets`` is optional.

    ``sequence_ids`` and ``word_ids`` are the tokenizer's own. For a pair of texts, ``sequence``
    says which one the spans index. With ``word_ids``, the pieces of a word stay together. With
    the ``text``, tokens lose the white space at their edges, such as GPT-2's leading space,
    and regain an accent that the tokenizer dropped. A word then also ends at punctuation, though
    T5 and XLM-R count "Oslo," as one, and at each piece of Korean or a script without spaces.

    >>> offsets = [(0, 2), (2, 4), (4, 7), (7, 9)]  # "In", " T", "rom", "sø"
    >>> tokens = Tokens(offsets, word_ids=[0, 1, 1, 1], text="In Tromsø")
    >>> tokens.to_bio([[3, 9, "CITY"]], first_piece=True)
    ['O', 'B-CITY', None, None]
    >>> tokens.from_bio(["O", "B-CITY", "O", "O"])
    [[3, 9, 'CITY']]
    """

    def __init__(
        self,
        offsets: Pairs,
        *,
        sequence_ids: Sequence[int | None] | None = None,
        word_ids: Sequence[int | None] | None = None,
        sequence: int | None = None,
        text: str | None = None,
    ) -> None:
        self._text = None if text is None else as_text(text)
        # The tokens (or words) that hold characters, as sorted columns to search by bisection.
        self._table = encodings.read(offsets, sequence_ids, word_ids, sequence, self._text)

    @property
    def window(self) -> Span | None:
        """From the first character that a token holds to the last, if there is any."""
        return self.tokens_to_span((0, len(self._table.spans)))

    def holds(self, span: SpanOrStart, end: int | None = None) -> bool:
        """Whether the span is inside the window. Given the text, white space may stick out.

        It goes by characters, so it cannot see a window that ends between two byte pieces of one.
        """
        (start, end), window = as_span(as_pair(span, end)), self.window
        if window is None or end <= window.start or window.end <= start:
            return False
        if window.start <= start and end <= window.end:
            return True
        return self._text is not None and not encodings.is_cut(self._text, start, end, window)

    def span_to_tokens(
        self, span: SpanOrStart, end: int | Mode | None = None, mode: Mode = "expand"
    ) -> tuple[int, int] | None:
        """The half-open range of tokens for a span of characters, or ``None`` if there is none.

        ``"expand"`` takes the tokens that share a character with the span, and ``"contract"``
        those wholly inside it. ``"strict"`` is ``"expand"``, but only if neither edge has to move.
        A span that the window cuts gets the tokens that are there, so ask ``holds`` first.
        Without the text, an accent that the tokenizer dropped cannot be told from white space.
        """
        if isinstance(end, str):  # a whole span came first, so this is the mode
            mode = end
            end = None
        check_choice(mode, get_args(Mode), "mode")
        (start, end), table = as_span(as_pair(span, end)), self._table
        if mode == "contract":
            first, stop = bisect_left(table.starts, start), bisect_right(table.ends, end)
        else:
            first, stop = bisect_right(table.ends, start), bisect_left(table.starts, end)
        if first >= stop or start == end:
            return None
        if mode == "strict" and (table.starts[first], table.ends[stop - 1]) != (start, end):
            return None
        return table.firsts[first], table.stops[stop - 1]

    def tokens_to_span(self, token_range: SpanOrStart, stop: int | None = None) -> Span | None:
        """The characters under a half-open range of tokens, or ``None`` if all are empty."""
        table = self._table
        i, j = as_span(as_pair(token_range, stop), len(table.spans), "The token range")
        first, stop = bisect_right(table.stops, i), bisect_left(table.firsts, j)
        return Span(table.starts[first], table.ends[stop - 1]) if first < stop and i < j else None

    def to_bio(
        self,
        spans: Sequence[Sequence[Any]],
        mode: Mode = "strict",
        *,
        first_piece: bool = False,
        on_lost: OnLost | None = None,
    ) -> list[Any]:
        """One tag per token, for ``[start, end, label]`` spans: Beginning, Inside or Outside.

        No label is lost in silence. It is an error if a span gets no token under ``mode``, needs
        another's token, or is cut by the window. Without the text, a cut cannot be told from
        white space, so that is a warning. With ``on_lost``, each such span is left out and passed
        to ``on_lost(span, reason)``, and its tokens get ``None``, since ``"O"`` would be untrue.
        With ``first_piece``, only the first piece of each word has a tag, and every other token
        has ``None``.
        """
        check_choice(mode, get_args(Mode), "mode")
        tags = ["O"] * len(self._table.spans)
        lost = []
        for name, item, span, label in bio.labelled(spans, self._text):
            found = self.span_to_tokens(span, mode)
            if found is None:
                reason = bio.why_no_tokens(span, self.window, self.holds(span), self._widen(span))
            elif self.holds(span):
                reason = bio.tag(tags, found, label)
            elif self._text is None and on_lost is None:
                bio.warn_of_cut(name, self.window)
                reason = bio.tag(tags, found, label)
            else:
                reason = bio.cut(self.window)
            if reason and on_lost:
                on_lost(item, f"{name} {reason}")
                lost.append(span)
            elif reason:
                advice = "" if self.holds(span) else " To carry on without it, pass on_lost."
                raise SpanError(f"{name} {reason}{advice}")
        for token_range in filter(None, map(self.span_to_tokens, lost)):
            bio.untag(tags, token_range)
        return bio.on_first_pieces(tags, self._table) if first_piece else tags

    def from_bio(self, tags: Sequence[Any]) -> list[list[Any]]:
        """The ``[start, end, label]`` spans that one tag per token stands for.

        Tags may be BIO, BILUO or BIOES. An ``I-`` that continues nothing starts a span, and tags
        on empty tokens alone give none. A piece with ``None`` or -100 goes with the piece that it
        touches on its left. With ``word_ids``, the first piece speaks for its whole word.
        spaCy's ``"-"``, for a token that a label cuts, is in no span.
        """
        runs = bio.runs(tags, self._table)
        return [[*span, label] for i, j, label in runs if (span := self.tokens_to_span((i, j)))]

    def _widen(self, span: Span) -> Span | None:
        found = self.span_to_tokens(span, "expand")
        return self.tokens_to_span(found) if found else None


def span_to_tokens(
    tokens: Pairs, span: SpanOrStart, end: int | Mode | None = None, mode: Mode = "expand"
) -> tuple[int, int] | None:
    """The half-open range of tokens for a span of characters. See ``Tokens.span_to_tokens``.

    Each call reads all the tokens. In a loop over many spans, make one ``Tokens`` and ask that.

    >>> tokens = [(0, 0), (0, 2), (3, 9), (10, 18), (0, 0)]  # We tasted Peruvian
    >>> [span_to_tokens(tokens, (3, 14), mode) for mode in ("expand", "contract", "strict")]
    [(2, 4), (2, 3), None]
    """
    return Tokens(tokens).span_to_tokens(span, end, mode)


def tokens_to_span(tokens: Pairs, token_range: SpanOrStart, stop: int | None = None) -> Span | None:
    """The characters under a half-open range of tokens, or ``None`` if all of them are empty.

    >>> tokens_to_span([(0, 0), (0, 2), (3, 6), (0, 0)], (1, 4))
    Span(start=0, end=6)
    """
    return Tokens(tokens).tokens_to_span(token_range, stop)


def to_bio(
    tokens: Pairs,
    spans: Sequence[Sequence[Any]],
    mode: Mode = "strict",
    *,
    text: str | None = None,
    on_lost: OnLost | None = None,
) -> list[Any]:
    """One tag per token, for ``[start, end, label]`` spans. See ``Tokens.to_bio``.

    >>> to_bio([(0, 0), (0, 2), (3, 6), (7, 11), (0, 0)], [[3, 11, "CITY"]])
    ['O', 'O', 'B-CITY', 'I-CITY', 'O']
    """
    return Tokens(tokens, text=text).to_bio(spans, mode, on_lost=on_lost)


def from_bio(
    tokens: Pairs,
    tags: Sequence[Any],
    *,
    text: str | None = None,
    word_ids: Sequence[int | None] | None = None,
) -> list[list[Any]]:
    """The ``[start, end, label]`` spans for one tag per token. See ``Tokens.from_bio``.

    >>> from_bio([(0, 0), (0, 2), (3, 6), (7, 11)], ["O", "O", "B-CITY", "I-CITY"])
    [[3, 11, 'CITY']]
    """
    return Tokens(tokens, text=text, word_ids=word_ids).from_bio(tags)


def read_windows(windows: Iterable[tuple[Tokens, Sequence[Any]]]) -> list[list[Any]]:
    """The ``[start, end, label]`` spans of one text, from a ``(Tokens, tags)`` for each window.

    Each entity comes once, in order, even if no window holds all of it. A token takes its tag
    from the window in which it lies furthest from an edge, or from the first of those that tie.
    ``None`` never beats a tag. The tags are then read as ``Tokens.from_bio`` reads them, so give
    each ``Tokens`` its ``word_ids`` and the ``text``, and no entity will cut a word.

    >>> first = Tokens([(0, 2), (3, 6), (7, 11)]), ["O", "B-LOC", "O"]  # In New York
    >>> second = Tokens([(3, 6), (7, 11), (12, 16)]), ["O", "I-LOC", "I-LOC"]  # New York City
    >>> read_windows([first, second])
    [[3, 16, 'LOC']]
    """
    # A token is known by its span and by a count, since the byte pieces of a character share one.
    best: dict[tuple[Span, int], _Vote] = {}
    text, by_word = None, False
    for number, (tokens, tags) in enumerate(_as_windows(windows)):
        if number and tokens._text != text:
            raise SpanError(f"Window {number} has another text than window 0. {_ONE_ENCODING}")
        text, by_word, pieces = tokens._text, tokens._table.by_word, tokens._table.pieces
        seen: Counter[Span] = Counter()
        for i, (index, span, word) in enumerate(pieces):
            seen[span] += 1
            margin = min(i, len(pieces) - 1 - i)
            vote = _Vote((bio.is_tag(tags[index]), margin), tags[index], word)
            earlier = best.setdefault((span, seen[span]), vote)
            # A window may open among the pieces of one character, and then miscounts them.
            if earlier.word != word and span != pieces[0].span:
                raise SpanError(
                    f"The token at {list(span)} is in word {word} in window {number}, "
                    f"but in word {earlier.word} before. {_ONE_ENCODING}"
                )
            if vote.rank > earlier.rank:
                best[span, seen[span]] = vote
    keys = sorted(best)
    word_ids = [best[key].word for key in keys] if by_word else None
    whole = Tokens([span for span, _ in keys], word_ids=word_ids, text=text)
    return whole.from_bio([best[key].tag for key in keys])


class _Vote(NamedTuple):
    rank: tuple[bool, int]  # whether there is a tag, then how many tokens lie to the nearer edge
    tag: Any
    word: int | None


def _as_windows(windows: Any) -> Iterator[tuple[Tokens, Sequence[Any]]]:
    if not isinstance(windows, Iterable):
        raise SpanError(f"windows is {brief(windows)}. Pass a list of (Tokens, tags) pairs.")
    for number, window in enumerate(windows):
        if not (is_sequence(window) and len(window) == 2 and isinstance(window[0], Tokens)):
            raise SpanError(f"Window {number} is {brief(window)}. Pass a pair: (Tokens, tags).")
        yield window[0], bio.one_per_token(window[1], window[0]._table)


def token_boundary(tokens: Pairs, i: int) -> int:
    """Where token ``i`` starts, for ascending, non-empty tokens that do not overlap.

    ``i == len(tokens)`` gives the last end (0 with no tokens). Any other index gives -1.

    >>> [token_boundary([[0, 2], [5, 8]], i) for i in (-1, 0, 1, 2, 3)]
    [-1, 0, 5, 8, -1]
    """
    spans, i = encodings.as_disjoint(tokens), as_int(i, "The token index")
    if 0 <= i < len(spans):
        return spans[i].start
    if i == len(spans):
        return spans[-1].end if spans else 0
    return -1
