"""Sentences that quote the reader's text, written so that they can be read in any script."""

import re

from spanlib._internal.escapes import printable
from spanlib._io import text as safe

LONGEST_QUOTE = 60  # about a line of a message

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_KEPT_TOGETHER = re.compile(
    # A right-to-left run stops at the quotation marks and brackets that divide a list.
    rf"""([{_RTL}](?:[^'"\[\]|A-Za-z]*[{_RTL}])?)"""
    # A span may have a short label, or a third number.
    r"|(\[-?\d+, -?\d+(?:, [A-Za-z0-9'_ -]{1,14})?[\])]|-?\b\d+ to -?\d+)"
)


def quoted(text: str) -> str:
    """``repr(text)``, with the middle of a long text left out.

    >>> quoted("gate"), len(quoted("gate " * 400))
    ("'gate'", 63)
    """
    half = LONGEST_QUOTE // 2
    return repr(text if len(text) <= LONGEST_QUOTE else f"{text[:half]}…{text[-half:]}")


def to_html(text: str) -> str:
    """Escaped text in which a list keeps its order and a span stays on one line.

    Left alone, a browser joins neighbouring Hebrew or Arabic items, and shows the last first.

    >>> to_html("[3, 5]")
    '<span style="white-space:nowrap">[3, 5]</span>'
    """
    # split() gives, in turn: other text, a right-to-left run or None, and a span or None.
    wrappers = ("{}", "<bdi>{}</bdi>", '<span style="white-space:nowrap">{}</span>')
    parts = enumerate(_KEPT_TOGETHER.split(printable(text)))
    return "".join(wrappers[n % 3].format(safe.to_html(part)) for n, part in parts if part)
