"""The book's audit box. It takes files, or one span that the reader has pasted into a form."""

import base64
import json
import re
from typing import Any

from spanlib import Offsets
from spanlib._io.text import unescape
from spanlib.audit import audit_bytes
from spanlib.course.pictures import markup
from spanlib.course.pictures.audit_box import downloads, result_html, roles_in
from spanlib.spans import Unit

_QUOTED = re.compile(r"""(['"])(?:\\.|(?!\1)[^\\])*\1""")
_OTHER_ESCAPE = re.compile(r"\\(.)")
_MEANS = {"'": "'", '"': '"', "/": "/", "b": "\b", "f": "\f"}  # those that `unescape` leaves


def audit_files(files: dict[str, str], fields: str, **options: Any) -> dict[str, str]:
    contents = {name: base64.b64decode(content) for name, content in files.items()}
    return {"html": result_html(contents, fields=roles_in(fields), **options)}


def audit_span(
    text: str,
    start: int,
    end: int,
    quote: str,
    escapes: bool,
    unit: Unit | None,
    assume: str,
    book: str,
) -> dict[str, str]:
    if escapes:
        text = from_literal(text)
        # Quotation marks around the words may be the text's own.
        quote = _unescaped(quote) if _unescaped(quote) in text else from_literal(quote)
    record = {"text": text, "start": start, "end": end, "quote": quote}
    files = {"span.json": json.dumps(record, indent=1).encode()}
    fields = {role: role for role in record}
    report = audit_bytes(files, unit=unit, assume=assume.strip() or (), fields=fields)
    shown = report.to_html(book=book, whole=False)
    if report.counts.get("repairable"):
        right = json.loads(report.repaired()["span.json"])
        answer = f"<strong>Start at {right['start']}, and end at {right['end']}.</strong>"
        shown = markup.panel(markup.line(answer), "good") + shown + downloads(report, book)
    elif report.spans[0].suggestion:
        [[(first, last)]] = report.spans[0].candidate_offsets
        answer = (
            f"<strong>Perhaps start at {first}, and end at {last}.</strong> "
            "One span cannot show that these are the words you meant, so check them below."
        )
        shown = markup.panel(markup.line(answer), "mark") + shown
    elif report.passed and unit is None:
        shown += _in_a_browser(text, start, end)
    return {"html": shown}


def from_literal(typed: str) -> str:
    """The text of a pasted ``repr`` or JSON string, with or without its quotes."""
    return _unescaped(typed.strip()[1:-1] if _QUOTED.fullmatch(typed.strip()) else typed)


def _unescaped(typed: str) -> str:
    return unescape(_OTHER_ESCAPE.sub(lambda found: _MEANS.get(found[1], found[0]), typed))


def _in_a_browser(text: str, start: int, end: int) -> str:
    """The reader came with a wrong highlight, so "the span is right" is only half an answer."""
    first, last = Offsets(text).convert_all([start, end], "codepoint", "utf16")
    if (first, last) == (start, end):
        words = "JavaScript counts this span the same way. Check that it has the very same text."
    else:
        words = (
            f"That is in Python. JavaScript counts UTF-16 units, and needs `{first}` to `{last}`. "
            "If the highlight is off in a browser, this is why: see lesson 01."
        )
    return markup.panel(markup.line(markup.prose(words)), "mark")
