"""A report as HTML. Styles are inline, because Jupyter's sanitiser removes style sheets."""

import html
from collections.abc import Iterable, Sequence
from itertools import islice

from spanlib._internal.escapes import printable
from spanlib._io.tables import html_table
from spanlib._io.text import to_html
from spanlib.audit.model import Finding
from spanlib.audit.reporting import wording
from spanlib.audit.reporting.examples import Example, example
from spanlib.audit.reporting.summary import Summary

_MAX_EXAMPLES = 500
# Text keeps the theme's colour, and each role has its own underline as well as its own tint.
_MARKS = {
    "stored": "background-color:rgba(220,60,50,0.25);border-bottom:2px dotted #d23c32",
    "right": "background-color:rgba(30,160,90,0.25);border-bottom:2px solid #1e9a5a",
    "perhaps": "background-color:rgba(230,160,0,0.25);border-bottom:2px dashed #b98200",
}
_TEXT = "font-family:monospace;white-space:pre-wrap;unicode-bidi:isolate"


def _title(text: str) -> str:
    return f'<p style="margin:14px 0 2px"><strong>{to_html(text)}</strong></p>'


def _list(items: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


def _lesson(lesson: str, about: str, book: str) -> str:
    if not book:
        return wording.lesson_line(lesson, about)
    address = html.escape(f"{book.removesuffix('/')}/notebooks/{lesson}.html")
    return f'<a href="{address}">Lesson {lesson[:2]}</a> explains {about}.'


def _example(shown: Example) -> str:
    rows = []
    for role, offsets, parts in shown.rows:
        mark = f'<mark style="color:inherit;padding:0 1px;{_MARKS.get(role)}">'
        marked = (
            f"{mark}{part}</mark>" if i % 2 else part for i, part in enumerate(map(to_html, parts))
        )
        rows.append((role, offsets, f'<span style="{_TEXT}">{"".join(marked)}</span>'))
    note = f"<div>{to_html(shown.note)}</div>" if shown.note else ""
    return (
        '<div style="border-left:3px solid rgba(128,128,128,0.4);padding-left:12px;margin:12px 0">'
        f"<div>{to_html(shown.heading)}</div>{html_table(rows)}{note}</div>"
    )


def _headline(text: str, tag: str) -> str:
    return f'<{tag} style="font-size:1.25em;font-weight:bold">{to_html(text)}</{tag}>'


def fragment(
    summary: Summary, book: str = "", flagged: Iterable[Finding] | None = None, tag: str = "p"
) -> str:
    """The report with a few examples, or with the ``flagged`` spans at its end.

    ``book`` is the address of the book's root, for links to the lessons.
    """
    parts = [_headline(wording.conclusion(summary), tag)]
    is_one_span = summary.total == 1 and flagged is None  # The headline says it all.
    if not is_one_span:
        parts.append(f"<p>{'<br>'.join(map(to_html, wording.scope(summary)))}</p>")
        counts = wording.count_rows(summary)
        parts.append(
            html_table((f"{n:,}", f"<strong>{s}</strong>", words) for n, s, words in counts)
        )
    causes = [
        (f"{number:,}", "<br>".join(f"<code>{name}</code>: {to_html(said)}" for name, said in tie))
        for number, tie in wording.cause_rows(summary)
    ]
    parts += [_title("Causes"), html_table(causes)] if causes else []
    for title, lines in wording.remarks(summary).items():
        parts += [_title(title), _list(map(to_html, lines))]
    steps = list(map(to_html, wording.advice(summary)))
    steps += (_lesson(*pair, book) for pair in wording.lessons(summary).items())
    advice = [_title("What next"), _list(steps)] if steps else []
    findings = summary.examples() if flagged is None else islice(flagged, _MAX_EXAMPLES)
    shown = [_example(example(finding, summary.facts.unit)) for finding in findings]
    if shown and not is_one_span:
        shown.insert(0, _title(f"Examples ({len(shown):,} of {summary.flagged:,})"))
    parts += shown + advice if flagged is None else advice + shown
    return f'<div style="overflow-wrap:break-word;overflow-x:auto">{"".join(parts)}</div>'


def _several(files: Sequence[tuple[Summary, Iterable[Finding]]], book: str) -> str:
    """The overall result, a line for each file, and then each file's report."""
    rows, sections = [], []
    for number, (summary, flagged) in enumerate(files, 1):
        name, report = to_html(summary.name), fragment(summary, book, flagged)
        rows.append((f'<a href="#file-{number}">{name}</a>', to_html(wording.conclusion(summary))))
        sections.append(f'<hr>\n<section id="file-{number}"><h2>{name}</h2>{report}</section>')
    headline = _headline(wording.overall([summary for summary, _ in files]), "h1")
    return "\n".join([headline + html_table(rows, head=[("File", "Result")]), *sections])


def whole_page(files: Sequence[tuple[Summary, Iterable[Finding]]], book: str = "") -> str:
    """A page on each input's summary and its flagged spans."""
    name = html.escape(printable(", ".join(summary.name or "records" for summary, _ in files)))
    summary, flagged = files[0]
    body = _several(files, book) if len(files) > 1 else fragment(summary, book, flagged, "h1")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Span audit: {name}</title>
</head>
<body style="font:16px/1.5 system-ui,sans-serif;max-width:62em;margin:2em auto;padding:0 1em">
<main>
{body}
</main>
</body>
</html>
"""
