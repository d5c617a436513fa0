"""Write a value as Python, so that a reader can count it, tell it apart and paste it."""

import re
import unicodedata

from spanlib._internal.escapes import printable

_RUN = re.compile(r"(.)\1{11,}", re.DOTALL)  # too many for the eye to count


def literal(value: object) -> str:
    r"""``repr`` on one line. In a text, runs are counted and look-alikes are spelled out.

    >>> print(literal("a" * 33 + "e\u0301"))
    'a' * 33 + 'e\u0301'
    """
    if not isinstance(value, str):
        return printable(repr(value))
    terms, done = [], 0
    for run in _RUN.finditer(value):
        terms += [_quoted(value[done : run.start()]), f"{_quoted(run[1])} * {len(run[0])}"]
        done = run.end()
    terms.append(_quoted(value[done:]))
    return " + ".join(term for term in terms if term != "''") or "''"


def _quoted(text: str) -> str:
    """A text that NFC would change looks just like the text that it would become."""
    shown = printable(repr(text))
    if shown.isascii():
        return shown
    composed = set(unicodedata.normalize("NFC", shown))
    hidden = not unicodedata.is_normalized("NFC", shown)
    shown = "".join(
        ascii(char)[1:-1]
        if not char.isascii() and (char not in composed or (hidden and unicodedata.combining(char)))
        else char
        for char in shown
    )
    # A mark with no letter before it would sit on the quotation mark.
    if unicodedata.category(shown[1]).startswith("M"):
        return shown[0] + ascii(shown[1])[1:-1] + shown[2:]
    return shown
