"""Find an audit's input on disk, and choose outputs that cannot harm it."""

import glob
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from spanlib._io.files import folded, is_read_only
from spanlib.audit.reading.files import InputFile
from spanlib.audit.reading.sources import open_file
from spanlib.audit.reading.sources.base import Source
from spanlib.audit.reading.sources.brat import BratFiles, has_suffix
from spanlib.spans import SpanError


class Input(NamedTuple):
    source: Source
    #: Every file that it reads or copies, under the name that its repaired copy goes by.
    paths: dict[str, Path]
    folder: Path | None = None


def open_inputs(paths: Iterable[Path | None], named: dict[str, str]) -> list[Input]:
    """Each input once, even if both files of a brat pair are named. None is standard input."""
    found: dict[object, Input] = {}
    for path in dict.fromkeys(paths):
        for given in [open_input(p, named) for p in _matches(path)] if path else [_piped(named)]:
            found.setdefault(frozenset(map(_identity, given.paths.values())), given)
    return list(found.values())


def _piped(named: dict[str, str]) -> Input:
    source = open_file(InputFile.from_stream("stdin", sys.stdin.buffer), named)
    # If the shell redirected a file here, this name leads to it, and so protects it.
    return Input(source, {source.name: Path("/dev/stdin")})


def _matches(path: Path) -> list[Path]:
    """The files that a wildcard stands for. Windows shells leave that to the program."""
    if os.path.lexists(path):
        return [path]
    # Only * and ? are wildcards on Windows, where a folder may well be called "labels [old]".
    return sorted(map(Path, glob.glob(str(path).replace("[", "[[]")))) or [path]


def open_input(path: Path, named: dict[str, str]) -> Input:
    if path.is_dir():
        paths = {p.relative_to(path).as_posix(): p for p in sorted(path.rglob("*")) if p.is_file()}
        if not any(has_suffix(name, ".ann") for name in paths):
            raise SpanError(
                f"{path} holds no .ann file. A folder is read as brat pairs: name other files "
                "one by one."
            )
        return _brat(path, paths, named, path)
    if path.suffix.lower() in (".ann", ".txt") and path.is_file():
        paths = {p.name: p for suffix in (".ann", ".txt") if (p := _sibling(path, suffix))}
        if len(paths) == 2:
            return _brat(next(iter(paths.values())), paths, named)
        if path.suffix.lower() == ".ann":
            raise SpanError(f"{path.with_suffix('.txt')} is missing. It holds the text of {path}.")
    return Input(open_file(InputFile.on_disk(path), named), {str(path): path})


def _sibling(path: Path, suffix: str) -> Path | None:
    spellings = (path.suffix, suffix, suffix.upper(), suffix.title())
    options = (path.with_suffix(s) for s in spellings if s.lower() == suffix)
    return next((option for option in options if option.is_file()), None)


def _brat(
    name: Path, paths: dict[str, Path], named: dict[str, str], folder: Path | None = None
) -> Input:
    files = {relative: InputFile.on_disk(path) for relative, path in paths.items()}
    return Input(BratFiles(str(name), files, named), paths, folder)


def destinations(given: Input, out: Path, *, several: bool) -> dict[str, Path]:
    """Where each file of a repaired copy goes. OUT is a folder unless it can be the one file."""
    if given.folder:
        root = out / given.folder.resolve().name if several else out
        if folded(root).is_relative_to(folded(given.folder)):
            raise SpanError(f"{out} is within the input {given.folder}. Choose another folder.")
        return {name: root / name for name in given.paths}
    if not several and not out.is_dir():
        if not isinstance(given.source, BratFiles):
            return {given.source.name: out}
        if out.suffix.lower() == ".ann":
            annotations, text = given.paths
            beside = out.with_suffix(".txt")
            if not beside.exists():
                return {annotations: out, text: beside}
            if beside.read_bytes() != given.paths[text].read_bytes():
                raise SpanError(f"{beside} holds another text. Choose another name than {out}.")
            return {annotations: out}
    return {name: out / Path(name).name for name in given.paths}


def check_outputs(outputs: Sequence[Path], inputs: Iterable[Path]) -> None:
    """Refuse an output that is an input under any name, or that would be written twice."""
    identities = {_identity(path): path for path in inputs}
    seen = set()
    for path in outputs:
        if _identity(path) in identities:
            same = identities[_identity(path)]
            raise SpanError(
                f"Writing {path} would overwrite the input {same}. Choose another name."
            )
        if path.exists() and not path.is_file():
            raise SpanError(f"{path} is not an ordinary file. Give the name of a file to write.")
        if is_read_only(path):
            raise SpanError(f"{path} is read-only. Make it writable, or choose another name.")
        if folded(path) in seen:
            raise SpanError(f"Two outputs would both be written to {path}. Name them apart.")
        seen.add(folded(path))


def _identity(path: Path) -> object:
    """What is equal for all the names of one file. Some file systems number no file."""
    status = path.stat() if path.exists() else None
    return (status.st_dev, status.st_ino) if status and status.st_ino else folded(path)
