"""What an audit box shows, in a notebook and in the book: the report, and its downloads."""

import base64
import html
import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from spanlib._internal.escapes import printable
from spanlib._io.text import to_html
from spanlib.audit import Report, UnknownFields, audit_bytes
from spanlib.course.pictures import markup
from spanlib.spans import SpanError, Unit

NAME_THE_FIELDS = "Name them in Fields, as in: text=NAME, start=NAME, end=NAME, quote=NAME"
_FLAGS = {
    r"add --field (.+)\.$": r"add \1 to Fields.",
    r"add --unit (\w+)": r"choose \1 under Unit",
    r"Leave out --field\b": "Empty Fields",
    r"Load it with openpyxl.*": "Save the sheet as CSV UTF-8, and choose that file.",
}


def result_html(
    files: Mapping[str, bytes],
    unit: Unit | None = None,
    assume: str = "",
    *,
    fields: Mapping[str, str] | None = None,
    book: str = "",
) -> str:
    """The report and its downloads, or a plain message if the files cannot be audited.

    With the address of a ``book``, the lessons that the report names are links.
    """
    try:
        report = audit_bytes(files, unit=unit, assume=assume.strip() or (), fields=fields)
        return downloads(report, book) + _short_report(report, book)
    except UnknownFields as error:
        typed = ", ".join(f"{role}={name}" for role, name in error.suggested.items())
        advice = f"Type this into Fields, and press Enter: {typed}" if typed else NAME_THE_FIELDS
        return refusal(files, f"{error.reason}\n{advice if error.found else ''}")
    except SpanError as error:
        return refusal(files, _for_the_box(str(error)))


def _short_report(report: Report, book: str) -> str:
    report.summary.notes = dict.fromkeys(map(_for_the_box, report.summary.notes))
    return report.to_html(book=book, whole=False)


def _for_the_box(advice: str) -> str:
    """The audit words its advice for the command line.

    >>> _for_the_box("If so, add --field quote=says.")
    'If so, add quote=says to Fields.'
    """
    for flag, control in _FLAGS.items():
        advice = re.sub(flag, control, advice)
    return advice


def roles_in(typed: str) -> dict[str, str]:
    """The fields, as the box takes them.

    >>> roles_in("text=the body, start = from")
    {'text': 'the body', 'start': 'from'}
    """
    pairs = [part.partition("=") for part in typed.split(",") if part.strip()]
    roles = {role.strip(): name.strip() for role, _, name in pairs}
    if len(roles) < len(pairs) or not all(roles.values()):
        raise SpanError("Give each field once, as ROLE=NAME, such as: text=body, start=from")
    return roles


def refusal(names: Iterable[str], reason: str) -> str:
    lines = [f"Could not audit {', '.join(names)}.", *reason.splitlines()]
    return markup.panel("".join(markup.line(to_html(line)) for line in lines), "bad")


def downloads(report: Report, book: str) -> str:
    page = _link("Download the full report", "audit.html", report.to_html(book=book).encode())
    if report.counts.get("repairable"):
        copy = _link("Download the repaired copy", *_one_file(report.repaired())) + " ·"
    else:
        copy = "No span was moved, so there is no repaired copy."
    return markup.panel(markup.line(f"{copy} {page}"), "plain")


def _one_file(files: Mapping[str, bytes]) -> tuple[str, bytes]:
    """A new name and the content. brat pairs its files by name, so they keep theirs in a ZIP."""
    if len(files) == 1:
        [(name, content)] = files.items()
        path, packing = PurePosixPath(name.removesuffix(".gz")), ".gz" * name.endswith(".gz")
        return f"{path.stem}-repaired{path.suffix}{packing}", content
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"repaired/{name}", content)
    return "repaired.zip", packed.getvalue()


def _link(words: str, name: str, content: bytes) -> str:
    address = f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"
    style = "color:var(--jp-content-link-color);text-decoration:underline"
    saved_as = html.escape(printable(name))
    return f'<a download="{saved_as}" style="{style}" href="{address}">{words}</a>'
