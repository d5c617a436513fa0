"""Put a name to a wrong answer, from the inputs that it gets wrong."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from spanlib._internal.testing.shrinking import parts, texts_in
from spanlib.course.checking.base import Misconception
from spanlib.course.checking.guard import Outcome, call_ours
from spanlib.course.checking.verdict import Observation

# The share of wrong results that an answer must have in common with a known wrong one. It is
# higher for True or False, where two unrelated mistakes give the same wrong result.
LIKENESS, YES_OR_NO_LIKENESS = 0.6, 0.85
_GLANCE = 30  # failures that are compared first, to rule a known answer out quickly
_SHORT = 10  # the lowest limit that people tend to write
_SMALL = range(-5, 257)  # Python keeps one object for each of these numbers
_USUAL = 0.9  # what this share of all the inputs holds cannot explain a failure


@dataclass(frozen=True)
class KnownAnswer:
    """One of a misconception's functions, with the exercise's ``(name, args, expected)`` inputs."""

    misconception: Misconception
    function: Callable[..., Any]
    inputs: Sequence[tuple[str, Any, Any]]

    @cached_property
    def failures(self) -> dict[int, Outcome]:
        outcomes = ((call_ours(self.function, args), right) for _, args, right in self.inputs)
        return {n: o for n, (o, right) in enumerate(outcomes) if o.problem or o.value != right}


def like(seen: Sequence[Observation], known: Sequence[KnownAnswer]) -> list[Misconception]:
    """The mistakes that go wrong on the same inputs and in the same way, the likeliest first."""
    mine = {n: o for n, o in enumerate(seen) if not o.passed}
    enough = YES_OR_NO_LIKENESS if type(seen[0].expected) is bool else LIKENESS
    glance = Random(0).sample(list(mine.values()), min(len(mine), _GLANCE))

    def likeness(other: KnownAnswer) -> float:
        # Running every known answer on every input would take most of a verdict's time.
        agree = sum(call_ours(other.function, o.args).is_like(o.actual) for o in glance)
        if agree < len(glance) * enough / 2:
            return 0
        theirs = other.failures
        alike = sum(n in theirs and o.actual.is_like(theirs[n]) for n, o in mine.items())
        return alike / len(mine.keys() | theirs.keys())

    shares = sorted(((likeness(other), other) for other in known), key=lambda pair: -pair[0])
    return [other.misconception for share, other in shares if share > enough]


# Mistakes that any exercise can meet. Each says what was seen, and only asks about the cause.
_BYTE_ORDER_MARK = Misconception(
    "tripped by U+FEFF",
    "Every input that it gets wrong holds U+FEFF. That is a byte order mark only in the first "
    "bytes of a file. Anywhere else, even first in a string, it is a character, and it counts.",
    "Does any line remove U+FEFF, or use a codec that does?",
)
_LONG_INPUT = Misconception(
    "tripped by a long input",
    "It goes wrong only where the input is long. Look for a limit that the brief does not have.",
    "Is there a number in your code that is not in the brief?",
)
_LARGE_NUMBER = Misconception(
    "tripped by a large number",
    "It goes wrong only with numbers far from 0. Look for a limit that the brief does not have, or "
    "for `is` where you mean `==`. With `is`, the same call may work when you type it in.",
    'What does `int("1000") is int("1000")` give?',
)
_BY_CHARACTER: list[tuple[Callable[[str], bool], Misconception]] = [
    (
        lambda char: char.isspace() and char not in " \t\r\n",
        Misconception(
            "tripped by rare white space",
            "Every input that it gets wrong holds white space other than a space, a tab, CR or "
            "LF. Does your code take that for white space, or for a line end? Should it?",
            'What do `"\\xa0".isspace()` and `"a\\fb".splitlines()` give?',
        ),
    ),
    (
        lambda char: char in ".^$*+?{}[]\\|()",
        Misconception(
            "tripped by a pattern character",
            "Every input that it gets wrong holds a character that means something in a regular "
            "expression. Text that goes into a pattern needs `re.escape`.",
            "What does the pattern `a.b` match, besides those three characters?",
        ),
    ),
    (
        lambda char: char > "\uffff",
        Misconception(
            "tripped by a two-unit character",
            "Every input that it gets wrong holds a character above U+FFFF. Emoji or not, each of "
            "those is one code point, two UTF-16 units and four bytes. See which the brief counts.",
            "How does your code decide how wide a character is?",
        ),
    ),
    (
        lambda char: unicodedata.normalize("NFKC", f"e{char}") != f"e{char}" or _is_jamo(char),
        Misconception(
            "tripped by text that normalises",
            "Every input that it gets wrong holds a character that NFC or NFKC would change. "
            "Normalise wherever the brief says to, and nowhere else.",
            "Which cleaning steps does the brief name? Which does your code apply?",
        ),
    ),
    (
        lambda char: char.casefold() != char,
        Misconception(
            "tripped by case",
            "Every input that it gets wrong holds a letter that case folding changes, perhaps into "
            "several. See what your code does about case, and what it should do.",
            "Are `a` and `A` the same here? Is `lower()` the same as `casefold()`?",
        ),
    ),
]
BLIND_SPOTS = [_BYTE_ORDER_MARK, *(known for _, known in _BY_CHARACTER), _LONG_INPUT, _LARGE_NUMBER]


def blind_spot(seen: Sequence[Observation]) -> Misconception | None:
    """Which of ``BLIND_SPOTS`` sets all the failing inputs apart. The smallest comes first."""
    alphabets = [set().union(*(text for _, text in texts_in(o.args))) for o in seen]
    failing = [alphabet for alphabet, o in zip(alphabets, seen, strict=True) if not o.passed]
    if all("\ufeff" in alphabet for alphabet in failing):
        return _BYTE_ORDER_MARK
    for belongs, known in _BY_CHARACTER:
        suspects = set(filter(belongs, set().union(*alphabets)))
        found = [alphabet & suspects for alphabet in failing]
        # If one character is in them all, the fault is about that one and not about its kind.
        if all(found) and not set.intersection(*found):
            holding = sum(not suspects.isdisjoint(alphabet) for alphabet in alphabets)
            if holding < _USUAL * len(seen):
                return known
    if all(_is_long(o.args) or _is_large(o.args) for o in seen if not o.passed):
        return _LONG_INPUT if _is_long(seen[0].args) else _LARGE_NUMBER
    return None


def _is_jamo(char: str) -> bool:
    return "\u1100" <= char <= "\u11ff"  # the letters that NFC joins into a Korean syllable


def _is_long(args: Sequence[Any]) -> bool:
    return any(isinstance(p, str | bytes | list) and len(p) > _SHORT for _, p in parts(args))


def _is_large(args: Sequence[Any]) -> bool:
    return any(isinstance(part, int) and part not in _SMALL for _, part in parts(args))
