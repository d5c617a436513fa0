"""Test your own offset code on the texts that break offsets.

State what must be true of any span of any text, and hand it to ``for_all_spans``::

    def test_a_span_survives_the_trip_to_the_browser():
        def holds(text, start, end):
            return from_browser(text, *to_browser(text, start, end)) == (start, end)

        for_all_spans(holds)

The course's exercises take their text from ``TEXTS`` too.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations_with_replacement
from random import Random
from typing import Any, NamedTuple

from spanlib._internal.arguments import as_int, as_text, brief
from spanlib._internal.escapes import printable
from spanlib._internal.testing.literals import literal
from spanlib._internal.testing.shrinking import shrink
from spanlib.spans import SpanError

__all__ = ["TEXTS", "Tried", "for_all_spans"]

#: One short text for each way in which offsets break. None holds half a surrogate pair.
TEXTS: dict[str, str] = {
    "empty": "",
    "plain": "a cat",
    "repeated word": "no no no",
    "overlapping copies": "hahaha",
    # One character, several units
    "accent": "café au lait",
    "three bytes": "to 東京 by",
    "emoji": "a 😀 b",
    "two units, no emoji": "𠮷 and 𝒜 b",
    "one unit, an emoji": "a ☕ b",
    "edges of the encodings": "\x7f\x80\u07ff\u0800\uffff\U00010000a",
    "replacement character": "a\ufffdb",
    # Several characters, one grapheme
    "combining accent": "cafe\u0301 au",
    "skin tone": "a 👍🏽 b",
    "joined emoji": "a 👩\u200d🚀 b",
    "flags": "🇳🇴🇸🇪 a",
    "vowel signs": "पानी a",
    # Lines and white space
    "Windows line end": "a\r\nb\r\nc",
    "mixed line ends": "a\nb\rc\n",
    "rare line breaks": "a\fb\x85c\u2028d",
    "runs of white space": " a \t  b ",
    "white space beyond ASCII": "a\xa0b\u2003c\u3000d",
    "byte order mark": "\ufeffa\ufeffb",
    "invisible characters": "co\xadop\u200ba",
    # Text that cleaning changes
    "capitals": "A cat a",
    "case changes the length": "maß İ ΐ a",
    "final sigma": "ΟΣ ος a",
    "ligatures": "ﬁne oﬃce",
    "changed by NFKC": "a™ ½ Ａ… b",
    "changed by NFC": "\u212b \u1112\u1161\u11ab a",
    "curly quotes and dashes": "it’s a–b",
    # Text that a program may take for something else
    "regular expression": "a.b (c+ [d* \\?",
    "markup": "<b>&amp; a",
    "right to left": "a אב b",
}

_SPANS_PER_TEXT = 20  # where a text has too many to try them all
_SHORT = 20  # up to this length, every span is tried
_LONG = 1100  # past the usual sizes of a window or a buffer, up to 1,024


class Tried(NamedTuple):
    """What a pass rests on: how many texts and spans, and the longest text's length."""

    texts: int
    spans: int
    longest: int

    def __repr__(self) -> str:
        return (
            f"Held for {self.spans:,} spans of {self.texts:,} texts, "
            f"of up to {self.longest:,} characters."
        )


def for_all_spans(
    holds: Callable[[str, int, int], object],
    *,
    texts: Iterable[str] = (),
    mixtures: int = 100,
    seed: int = 0,
) -> Tried:
    """Call ``holds(text, start, end)`` on hard texts, and say what was tried.

    It tries ``TEXTS``, any ``texts`` of your own, seeded mixtures, and long texts whose hard
    part comes last. Spans are half-open, count code points, and may be empty. ``holds`` fails
    by raising or by returning something false. One that only asserts may return None
    throughout. A failure is shrunk, and then raised as an ``AssertionError``.

    >>> for_all_spans(lambda text, start, end: len(text[start:end].encode()) == end - start)
    Traceback (most recent call last):
    AssertionError: holds('é', 0, 1) returned False
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    if not callable(holds):
        raise SpanError(f"holds is {brief(holds)}. Pass a function of (text, start, end).")
    own = [texts] if isinstance(texts, str) else [as_text(text, "A text") for text in texts]
    random = Random(seed)
    chosen = [*TEXTS.values(), *own, *_mixtures(random, as_int(mixtures, "mixtures"))]
    cases = [(text, *span) for text in chosen for span in _spans(random, len(text))]
    returns_values = False

    def fails(case: tuple[Any, ...]) -> bool:
        nonlocal returns_values
        text, start, end = case
        if not 0 <= start <= end <= len(text):
            return False
        try:
            result = holds(text, start, end)
        except Exception:
            return True
        returns_values |= result is not None
        return returns_values and not result

    # A None counts as false once holds has returned anything else, as re.match does.
    failing = next(filter(fails, cases), None)
    if failing is None and returns_values and fails(cases[0]):
        failing = cases[0]
    if failing is None:
        return Tried(len(chosen), len(cases), max(map(len, chosen)))
    smallest = shrink(failing, fails)
    call = f"holds({', '.join(map(literal, smallest))})"
    try:
        result = holds(*smallest)
    except Exception as error:
        raise AssertionError(f"{call} raised {printable(repr(error))}") from error
    raise AssertionError(f"{call} returned {brief(result)}")


def _mixtures(random: Random, count: int) -> Iterator[str]:
    named = list(TEXTS.values())
    for _ in range(count):
        yield "".join(random.choices(named, k=random.randint(2, 5)))
    for text in named:
        yield ("and so on " * _LONG)[:_LONG] + text


def _spans(random: Random, length: int) -> Iterable[tuple[int, ...]]:
    if length <= _SHORT:
        return combinations_with_replacement(range(length + 1), 2)
    # Half of them lie near the end, where every earlier character can have moved them.
    lowest = [0, length - _SHORT] * (_SPANS_PER_TEXT // 2)
    chosen = [tuple(sorted(random.choices(range(low, length + 1), k=2))) for low in lowest]
    return [(0, length), *chosen]
