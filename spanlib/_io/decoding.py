"""Bytes to text, for every file that people hand to a command."""

# Unicode, and what Excel's plain "CSV" is in the West and in East Asia. Given every encoding to
# choose from, chardet takes most short Western files for something else.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp1252", "cp932", "gb18030", "cp950", "euc_kr"),
)


def encoding_of(content: bytes) -> str:
    """The name of the codec that reads ``content``."""
    from chardet import detect  # A browser fetches it on this line.

    found = detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return found["encoding"] or "utf-8"
