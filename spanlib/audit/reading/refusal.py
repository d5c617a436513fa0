"""What to tell someone whose input cannot be read: what it seems to be, and what to try."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from spanlib.audit.model import Document, Path, Problem
from spanlib.audit.reading import formats, names
from spanlib.audit.reading.choice import choose_fields
from spanlib.audit.reading.documents import read_document
from spanlib.audit.reading.values import dotted, is_record, leaves, offset
from spanlib.spans import SpanError

KNOWN = (
    "The audit reads spanlib records, SQuAD, doccano, Prodigy, spaCy, Label Studio, brat, "
    "LangExtract, MRQA, ReCoRD, PubTator, "
    "and JSON, CSV or Parquet with the usual names (text, start, end, quote)."
)
_MANUAL = "book/reference/audit-files.md"
_RECIPE = f'Load it with {{}}, and call audit(records): see "Recipes" in {_MANUAL}.'
_CASSIS, _OPENPYXL = _RECIPE.format("dkpro-cassis"), _RECIPE.format("openpyxl")
BIOC = "BioC", _RECIPE.format("the bioc package")
#: How the first bytes of other files look, what such a file is, and what to do with it.
_OTHERS = (
    (rb"\W*<.*(BioC|<collection)", *BIOC),
    (rb"\W*<.*xmi:XMI", "UIMA XMI", _CASSIS),
    (rb"\W*<[?!A-Za-z]", "XML or HTML", _RECIPE.format("its own library")),
    (rb"PK\x03\x04.*(xl/|Content_Types|docProps/)", "an Office file (xlsx)", _OPENPYXL),
    (rb"PK\x03\x04", "a ZIP archive", "Unpack it, and audit the files in it."),
    (rb"\xd0\xcf\x11\xe0", "an old Office file (xls)", "Save it as CSV UTF-8."),
    (rb"\x89PNG|\xff\xd8\xff", "an image", KNOWN),
    (rb"%PDF", "a PDF", "Audit the file that holds its extracted text and the spans."),
    (rb"#FORMAT=WebAnno", "WebAnno TSV", f"Export the project as UIMA XMI. {_CASSIS}"),
    (
        rb"(#[^\n]*\n)*1(-[0-9]+)?\t([^\t\n]*\t){5}([0-9]+|_)\t([^\t\n]*\t){2}[^\t\n]*\n",
        "CoNLL-U",
        "It numbers words, not characters. If it has offsets too, load it and call audit(records).",
    ),
    (rb"T[0-9]+\t\S+ [0-9]+ [0-9]", "brat annotations", "Name it NAME.ann, beside NAME.txt."),
)
# Enough to see a pattern, and few enough that trying each field in each role stays quick.
_MAX_VALUES, _MAX_ITEMS, _MAX_LISTED = 200, 4, 30


def refuse_other_kinds(name: str, head: bytes) -> None:
    for pattern, kind, advice in _OTHERS:
        if re.match(pattern, head, re.DOTALL):
            raise no_reader(name, kind, advice)


def no_reader(name: str, kind: str, advice: str) -> SpanError:
    return SpanError(f"{name} seems to be {kind}, which the audit does not read. {advice}")


class UnknownFields(SpanError):
    """The input has records, but the audit cannot tell which fields are the text and the spans.

    ``found`` lists its fields. ``suggested`` is a value for ``fields=`` that was tried and that
    most quotes fit, or else empty. ``reason`` is the message without its advice.
    """

    def __init__(
        self, message: str, reason: str = "", found: Sequence[str] = (), **suggested: str
    ) -> None:
        super().__init__(message)
        self.reason, self.found, self.suggested = reason, list(found), suggested


def unknown_fields(
    name: str, kind: str, why: str, sample: Sequence[Any], suggested: dict[str, str]
) -> UnknownFields:
    paths = dict.fromkeys(dotted(path) for value in sample for path in _values_in(value) if path)
    found = [path for path in paths if not any(other.startswith(f"{path}.") for other in paths)]
    reason = f"{name or 'The input'} seems to be {kind}, in no known format. {why}".strip()
    if found:
        listed = ", ".join(field[:60] for field in found[:_MAX_LISTED])
        reason += f"\nIts fields are: {listed}{', ...' * (len(found) > _MAX_LISTED)}"
    reason += f"\n{KNOWN}" * (not suggested)
    advice = []
    if suggested:
        flags = (f"--field {_for_shell(f'{role}={field}')}" for role, field in suggested.items())
        advice = [f"Try: {' '.join(flags)}", f"In Python: fields={suggested}"]
    elif {"tokens", "words"} & {*found}:
        reason += "\nTags on tokens have no character offsets, so there may be nothing to audit."
    elif found:
        advice = ["Name them with --field ROLE=NAME, or load the file and call audit(records)."]
        advice += [f'If the texts are in another table, see "Two tables" in {_MANUAL}.']
    return UnknownFields("\n".join([reason, *advice]), reason, found, **suggested)


def _for_shell(argument: str) -> str:
    # Windows' shell knows only double quotes.
    return (
        f'"{argument}"' if re.fullmatch(r"[\w=.-]+( [\w.-]+)+", argument) else shlex.quote(argument)
    )


def suggest(sample: Sequence[Any]) -> dict[str, str]:
    """The fields under which most quotes start at their offsets, if there are such."""
    tally = Counter(fields for value in sample for fields in _fitting_fields(value))
    suggested = dict(max(tally, key=lambda fields: (tally[fields], len(fields)), default=()))
    return suggested if suggested and _is_borne_out(sample, suggested) else {}


def _values_in(value: Any) -> dict[Path, Any]:
    return dict(islice(leaves(value, (), _MAX_ITEMS), _MAX_VALUES))


def _fitting_fields(value: Any) -> Iterator[tuple[tuple[str, str], ...]]:
    """Each way to read a number as a start, and a string beside it as the quote that is there."""
    values = _values_in(value)
    numbers = {path: n for path in values if path and (n := offset(values[path])) is not None}
    strings = {p: each for p, each in values.items() if isinstance(each, str) and p not in numbers}
    for ((*span, start), at), (where, quote) in product(numbers.items(), strings.items()):
        route, size = dotted(span), len(quote)
        # At 0, any counter would fit a title that begins the text.
        is_beside = [*where[:-1]] in (span, span[:-1]) and at > 0 and size > 1
        if not is_beside or route.rpartition(".")[2] in names.SEGMENTS:
            continue
        beside = {str(p[-1]): n for p, n in numbers.items() if [*p[:-1]] == span and p[-1] != start}
        ends = [("end", key) for key, n in beside.items() if abs(n - at - size) <= 1]
        ends += [("length", key) for key, n in beside.items() if n == size]
        parts = *[("spans", route)] * bool(route), ("start", str(start)), *ends[:1]
        for path, text in strings.items():
            if text.startswith(quote, at):
                yield ("text", dotted(path)), *parts, ("quote", str(where[-1]))


def _is_borne_out(sample: Sequence[Any], fields: dict[str, str]) -> bool:
    """Read the sample as the audit would with these fields, and see whether most quotes fit."""
    named = names.made_relative(fields, {key for v in sample if is_record(v) for key in v})
    found = [reader for value in sample for reader in formats.readers(value, (), "", named)]
    choice = choose_fields(found)
    readers = (reader for reader in found if not isinstance(reader, Problem))
    items = (item for reader in readers for item in read_document(reader, choice))
    fits = [
        bool(mark.quote and item.text.startswith(mark.quote, mark.offsets[0][0]))
        for item in items
        if isinstance(item, Document)
        for mark in item.marks
        if mark.has_position
    ]
    return 2 * sum(fits) > len(fits)
