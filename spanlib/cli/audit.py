"""``spanlib audit``: say which spans in a file are wrong and why, and write a repaired copy."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from spanlib._internal.escapes import printable
from spanlib._io.files import refuse_to_replace, write_all
from spanlib.cli.options import Commands, user_path
from spanlib.spans import UNITS, SpanError

_PAGE_SIGNATURE = "\n<title>Span audit: "
#: Shorter work shows no progress bar.
QUIET_SECONDS = 2


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "audit",
        help="say which spans in a file are wrong and why",
        description="Say which spans in a file are wrong and why. Reads spanlib records, SQuAD, "
        "doccano, Prodigy, spaCy, Label Studio, brat, LangExtract, PubTator, and any table of "
        "spans as JSON, CSV, TSV or Parquet, also gzipped.",
        epilog="Exit status: 0 nothing is wrong, 1 spans are wrong or suspect or lines are broken, "
        "2 the input is unusable or has no spans.",
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a file, a brat folder, or - for standard input")
    add(
        "--unit",
        choices=UNITS,
        help="the unit that the offsets should be in (default: the record's own, else codepoint)",
    )
    add(
        "--assume",
        action="append",
        default=[],
        metavar="CAUSE",
        help="confirm a cause, such as utf16 or utf8+base-1, to repair spans that have no quote",
    )
    add(
        "--field",
        action="append",
        default=[],
        metavar="ROLE=NAME",
        help="name a column or a dotted path for one of: records, text, spans, start, end, "
        "length, quote",
    )
    add("--json", action="store_true", help="print one entry for each span, as JSON")
    add(
        "--html", type=user_path, metavar="OUT", help="write a page of highlighted before and after"
    )
    add("--repair", metavar="OUT", help="write a repaired copy (a folder, for several files)")
    add("--force", action="store_true", help="replace an existing OUT, unless it is an input")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from spanlib.audit import Report
    from spanlib.audit.reading import disk
    from spanlib.audit.report import after_repair, as_html, as_json, as_text

    inputs = disk.open_inputs(map(_path, arguments.files), _fields(arguments.field))
    targets: list[dict[str, Path]] = [{} for _ in inputs]
    if arguments.repair is not None:
        out, typed_as_folder = user_path(arguments.repair), arguments.repair[-1:] in "/\\"
        several = len(inputs) > 1 or (typed_as_folder and not inputs[0].folder)
        targets = [disk.destinations(given, out, several=several) for given in inputs]
    outputs = [path for target in targets for path in target.values()]
    read = [path for given in inputs for path in given.paths.values() if path.exists()]
    disk.check_outputs(outputs + [arguments.html] * bool(arguments.html), read)
    if arguments.html and not arguments.force:
        refuse_to_replace(arguments.html, _PAGE_SIGNATURE)

    progress = partial(tqdm, delay=QUIET_SECONDS, leave=False, unit=" texts", disable=None)
    reports = [Report(i.source, arguments.unit, arguments.assume, progress) for i in inputs]
    empty = not any(any(report.counts.values()) for report in reports)

    def files() -> Iterator[tuple[Path, Iterable[bytes]]]:
        for report, target in zip(reports, targets, strict=True):
            for name, blocks in report.repaired_files() if target and not empty else ():
                if name in target:
                    yield target[name], blocks
        if arguments.html:
            yield arguments.html, [as_html(reports).encode()]

    # A repaired copy looks like any other data, so only an identical file is known to be ours.
    keep = set() if arguments.force else set(outputs)
    folders = [given.folder for given in inputs if given.folder]
    write_all(files(), made_from=[*read, *folders], keep=keep)

    if arguments.json:
        _print_json(as_json(reports))
    else:
        print(as_text(reports))
    notes = sys.stderr if arguments.json else sys.stdout
    if outputs and not empty:
        print(file=notes)
        notes.writelines(f"{printable(line)}\n" for line in after_repair(reports, arguments.repair))
    elif not arguments.json and any(report.counts["repairable"] for report in reports):
        print("To write a repaired copy, add --repair OUT.")
    if arguments.html:
        print(printable(f"Wrote {arguments.html}."), file=notes)
    return 2 if empty else 0 if all(report.passed for report in reports) else 1


def _path(typed: str) -> Path | None:
    if not typed:
        raise SpanError("A file name is empty.")
    return None if typed == "-" else user_path(typed)


def _fields(typed: list[str]) -> dict[str, str]:
    from spanlib.audit.reading.names import check_fields

    fields: dict[str, str] = {}
    for each in typed:
        role, equals, name = each.partition("=")
        if not equals:
            raise SpanError(f"--field {each} lacks a role. Write ROLE=NAME, such as text=body.")
        if fields.setdefault(role, name) != name:
            raise SpanError(f"--field names {role} twice. Run the audit once for each.")
    return check_fields(fields)


def _print_json(report: dict[str, Any]) -> None:
    """One span to a line, written as it is judged. ASCII only, so that it is safe in a terminal."""
    for index, (key, value) in enumerate(report.items()):
        sys.stdout.write(f'{"," if index else "{"}\n  "{key}": ')
        if isinstance(value, Iterator):
            sys.stdout.write("[")
            for number, entry in enumerate(value):
                sys.stdout.write(f"{',' * bool(number)}\n    {json.dumps(entry)}")
            sys.stdout.write("\n  ]")
        else:
            sys.stdout.write(json.dumps(value))
    sys.stdout.write("\n}\n")
