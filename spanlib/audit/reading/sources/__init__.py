"""What can be audited, and how a repair is written back to it. Each can be read repeatedly."""

import re

from spanlib._io.decoding import UNICODE_OR_WINDOWS
from spanlib.audit.reading import refusal
from spanlib.audit.reading.files import InputFile
from spanlib.audit.reading.sources import csvfile, jsonfile, pubtator
from spanlib.audit.reading.sources.base import Source
from spanlib.audit.reading.sources.parquet import ParquetFile

_JSON_LINE = re.compile(r"^[\[{]\s*[\[{\"]", re.MULTILINE)


def open_file(file: InputFile, named: dict[str, str]) -> Source:
    """The content decides what a file is, whatever it is called."""
    if file.head.startswith(b"PAR1"):
        return ParquetFile(file, named)
    refusal.refuse_other_kinds(file.name, file.head)
    opening = file.head.decode(file.encoding, "ignore").lstrip("\ufeff \t\r\n")
    refusal.refuse_other_kinds(file.name, opening.encode())
    if opening[:1] in "[{":
        return jsonfile.JsonFile(file, named)
    if pubtator.claims(opening):
        return pubtator.PubTatorFile(file, named)
    header = csvfile.find_header(file, named)
    if not header.known and "\0" in opening:
        raise refusal.no_reader(file.name, "binary data", refusal.KNOWN)
    if not header.known and (_JSON_LINE.search(opening) or any(jsonfile.first_lines(file))):
        return jsonfile.JsonFile(file, named)  # Its first line is broken, or is not JSON.
    with file.open() as stream:  # A table may be Excel's plain CSV.
        file.encoding = file.codec_for(stream, UNICODE_OR_WINDOWS)
    return csvfile.CsvFile(file, csvfile.find_header(file, named), named)
