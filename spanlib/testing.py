"""Test your own offset code on the texts that break offsets.

State what must be true of any span of any text, and hand it to ``for_all_spans``::

    def test_a_span_survives_the_trip_to_the_browser():
        def holds(text, start, end):
            return from_browser(text, *to_browser(text, start, end)) == (start, end)

        for_all_spans(holds)

For a property of a whole text, as of a splitter, there is ``for_all_texts``.
The course's exercises take their text from ``TEXTS`` too.
"""

import inspect
import re
from collections.abc import Callable, Iterable
from itertools import combinations_with_replacement
from random import Random
from typing import Any, NamedTuple

from spanlib._internal.arguments import as_int, as_text, brief
from spanlib._internal.escapes import printable
from spanlib._internal.testing.literals import literal
from spanlib._internal.testing.shrinking import Input, shrink
from spanlib.spans import SpanError

__all__ = ["TEXTS", "Tried", "for_all_spans", "for_all_texts"]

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
    # Ordinary prose
    "numbers": "1,500.50 or 1-5 mg",
    "hyphens and apostrophes": "it's a one-off, 'a'",
    "sentences": 'A cat can\'t, e.g. at 10:15. "A dog?" A well-fed one... A hen (no. 5) can!',
    "paragraphs and a list": "A list:\n\n1. A cat, too.\n- A dog -- or two.\n",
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
        spans = f"{self.spans:,} spans of " if self.spans else ""
        return f"Held for {spans}{self.texts:,} texts, of up to {self.longest:,} characters."


def for_all_spans(
    holds: Callable[[str, int, int], object],
    *,
    texts: Iterable[str] = (),
    mixtures: int = 100,
    seed: int = 0,
) -> Tried:
    """Call ``holds(text, start, end)`` on hard texts, and say what was tried.

    It tries ``TEXTS``, any ``texts`` of your own, seeded mixtures, and long texts whose hard
    part comes last. Spans are half-open, count code points, and may be empty. ``holds`` passes
    only by returning ``True`` or a regular expression's match, so one that asserts must end with
    ``return True``. A failure is shrunk, and then raised as an ``AssertionError``.

    >>> for_all_spans(lambda text, start, end: len(text[start:end].encode()) == end - start)
    Traceback (most recent call last):
    AssertionError: holds('é', 0, 1) returned False
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    random = Random(seed)
    chosen = _texts(texts, mixtures, random)
    cases = [(text, *span) for text in chosen for span in _spans(random, len(text))]
    _check(holds, cases, lambda text, start, end: 0 <= start <= end <= len(text))
    return Tried(len(chosen), len(cases), max(map(len, chosen)))


def for_all_texts(
    holds: Callable[[str], object], *, texts: Iterable[str] = (), mixtures: int = 100, seed: int = 0
) -> Tried:
    """Call ``holds(text)`` on the texts of ``for_all_spans``, and judge it in the same way.

    >>> for_all_texts(lambda text: len(text.lower()) == len(text))
    Traceback (most recent call last):
    AssertionError: holds('İ') returned False
    """
    __tracebackhide__ = True
    chosen = _texts(texts, mixtures, Random(seed))
    _check(holds, [(text,) for text in chosen], lambda text: True)
    return Tried(len(chosen), 0, max(map(len, chosen)))


def _check(holds: Callable[..., object], cases: list[Input], is_valid: Callable[..., bool]) -> None:
    """Raise an ``AssertionError`` that shows a small failing case, if any case fails."""
    __tracebackhide__ = True
    if not callable(holds):
        raise SpanError(f"holds is {brief(holds)}. Pass a function that returns True or False.")

    def fails(case: Input) -> bool:
        try:
            return is_valid(*case) and bool(_fault(holds(*case)))
        except Exception:
            return True

    if (failing := next(filter(fails, cases), None)) is None:
        return
    smallest = shrink(failing, fails)
    call = f"holds({', '.join(map(literal, smallest))})"
    try:
        fault = _fault(holds(*smallest)) or "failed once, and then passed"
    except Exception as error:
        raise AssertionError(f"{call} raised {printable(repr(error))}") from error
    raise AssertionError(f"{call} {fault}")


def _fault(result: Any) -> str:
    """Why a result is no pass, or "". Being truthy is not enough: ``(False, "why")`` is."""
    if isinstance(result, bool) or (getattr(result, "dtype", None) == "bool" and result.ndim == 0):
        return "" if result else "returned False"
    if isinstance(result, re.Match):
        return ""
    if inspect.iscoroutine(result) or inspect.isgenerator(result):
        result.close()
        return f"returned a {type(result).__name__}, so its body never ran. Use a plain function."
    return f"returned {brief(result)}. To pass, it must return True, even if it only asserts."


def _texts(own: Iterable[str], mixtures: int, random: Random) -> list[str]:
    named = list(TEXTS.values())
    given = [own] if isinstance(own, str) else [as_text(text, "A text") for text in own]
    mixed = [
        "".join(random.choices(named, k=random.randint(2, 5)))
        for _ in range(as_int(mixtures, "mixtures"))
    ]
    filler = ("and so on " * _LONG)[:_LONG]
    return [*named, *given, *mixed, *(filler + text for text in named)]


def _spans(random: Random, length: int) -> Iterable[tuple[int, ...]]:
    if length <= _SHORT:
        return combinations_with_replacement(range(length + 1), 2)
    # Half of them lie near the end, where every earlier character can have moved them.
    lowest = [0, length - _SHORT] * (_SPANS_PER_TEXT // 2)
    chosen = [tuple(sorted(random.choices(range(low, length + 1), k=2))) for low in lowest]
    return [(0, length), *chosen]
