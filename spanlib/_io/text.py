"""Users' text on its way into a page or a terminal, and back from a box with escapes."""

import html
import re
import unicodedata

from spanlib._internal.escapes import printable

_ESCAPE = re.compile(
    r"\\(?:[nrt\\]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})"
)


def printable_lines(text: str) -> str:
    """``printable``, but a line feed stays a line break."""
    return "\n".join(map(printable, text.split("\n")))


def to_html(text: str) -> str:
    """``printable`` text for HTML. Each dollar sign gets an element, or Jupyter sees maths."""
    return html.escape(printable(text)).replace("$", "<span>$</span>")


def escape(text: str) -> str:
    r"""What to type to get ``text``. Combining marks are spelled out too.

    >>> print(escape("e\u0301\n"))
    e\u0301\n
    """
    return "".join(
        ascii(char)[1:-1] if char == "\\" or unicodedata.category(char) == "Mn" else printable(char)
        for char in text
    )


def unescape(typed: str) -> str:
    r"""The text that ``typed`` stands for. A backslash that starts no escape stays as it is.

    >>> unescape(r"a\nb \ud83d\ude00 C:\docs")
    'a\nb 😀 C:\\docs'
    """
    text = _ESCAPE.sub(lambda match: match[0].encode().decode("unicode_escape"), typed)
    # Two halves typed side by side make one character, as they do in JSON.
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
