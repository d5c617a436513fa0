"""Make any text safe to show.

A lone surrogate breaks Jupyter's output, and a control character can drive a terminal.
"""


def printable(text: str) -> str:
    r"""``text`` on one line, with each invisible or control character as its Python escape.

    >>> print(printable("a\r\nb\ud83d"))
    a\r\nb\ud83d
    """
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def encodable(text: str) -> str:
    r"""``text`` with only its lone surrogates as escapes, since UTF-8 cannot carry them.

    >>> encodable("é\n\ud83d")
    'é\n\\ud83d'
    """
    return text.encode("utf-8", "backslashreplace").decode("utf-8")
