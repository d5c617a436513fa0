"""Bytes to text, for every file that people hand to a command."""

import re
from collections.abc import Sequence
from functools import partial
from typing import BinaryIO

UNICODE = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)
#: What Windows saves in the West and in East Asia, as for Excel's plain "CSV". Given every
#: encoding to choose from, chardet takes most short Western files for something else.
WINDOWS = ("cp1252", "cp932", "gb18030", "cp950", "euc_kr")
UNICODE_OR_WINDOWS = (*UNICODE, *WINDOWS)

_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")


def encoding_of(stream: BinaryIO, encodings: Sequence[str]) -> str:
    """Which of the codecs reads the stream. UTF-8 stands for none, and then fails to decode it."""
    from chardet import UniversalDetector  # A browser fetches it on this line.

    detector = UniversalDetector(
        include_encodings=encodings, no_match_encoding="utf-8", compat_names=False
    )
    # It weighs only the first 16 kB that it is fed, so lines of ASCII must not fill them.
    for line in filter(_NOT_ASCII.search, iter(partial(stream.readline, 4096), b"")):
        detector.feed(line)
        if detector.done:
            break
    return detector.close()["encoding"] or "utf-8"
