"""Made-up hand-ins, and the folders and zips that they arrive in."""

import contextlib
import csv
import io
import json
import zipfile
from types import SimpleNamespace

from nbformat import v4

from spanlib.cli import main

WRITE, BREAK = "stitch-citation", "stitch-citation-break"
IMPORT = "from spanlib import course"
BREAKS_IT = "example = ([[0, 10], [2, 4], [3, 12]], [2, 0, 9])"
PASS = f"course.check({BREAK!r}, example)"
FAIL = f"course.check({BREAK!r}, ([[0, 4]], [0, 1, 3]))"
COPIES_OFFSETS = f"course.check({WRITE!r}, lambda chunks, cite: list(cite[1:]))"


def notebook(*sources):
    cells = [v4.new_code_cell(source) for source in (f"{IMPORT}\n{BREAKS_IT}", *sources)]
    kernel = {"name": "no-such-kernel", "display_name": "Mine"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return output.getvalue()


def grade(folder, files, *options):
    """Grade these files. Gives the exit status, the CSV's rows, the pages and what was printed."""
    outputs = {"--csv": "out.csv", "--html": "out.html", "--feedback": "new/pages"}
    flags = [f"{flag}={folder / name}" for flag, name in outputs.items()]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        status = main(["grade", str(write(folder / "class", files)), *flags, *options])
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["learner"]: row for row in csv.DictReader(file)}
    said = printed.getvalue()
    return SimpleNamespace(
        status=status,
        rows=rows,
        said=said,
        html=(folder / "out.html").read_text(encoding="utf-8"),
        pages={path.stem: path.read_text(encoding="utf-8") for path in folder.glob("new/pages/*")},
        problems=lambda name: [line for line in said.split("\n") if line.startswith(f"  {name}: ")],
    )
