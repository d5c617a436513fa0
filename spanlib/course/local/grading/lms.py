"""The names that Canvas, Moodle and Blackboard give to the files in a class's download.

book/instructors/grading.md has an example of each, and says where it comes from.
"""

import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path, PurePosixPath

from spanlib._io.decoding import UNICODE_OR_WINDOWS, encoding_of

_CANVAS = re.compile(
    r"(?:(?P<name>.+?)_)??(?P<late>late_)?(?P<id>anon_[a-z0-9]+|(?<=_)[1-9]\d*)_"
    r"(?:[1-9]\d*_(?P<original>.+)|(?P<typed>text|link)\.html)",
    re.IGNORECASE,
)
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<original>.*)")
# Any word may stand for "attempt", in case a site has translated it.
_BLACKBOARD = re.compile(
    r"(?!gradebook_)(?P<prefix>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:_(?P<original>.+)|\.txt)"
)
_RECEIPT_NAME = re.compile(r"[^:]+: *(?P<name>.+) \((?P<username>.+)\)\s*$")


@dataclass(frozen=True)
class Label:
    """What a file's name says. ``name`` and ``id`` together are one learner.

    ``original`` is the learner's own name for the file. ``time`` is that of a Blackboard attempt.
    """

    name: str
    id: str
    original: str
    late: bool = False
    time: str = ""
    is_receipt: bool = False


Reader = Callable[[str], Label | None]


def canvas(part: str) -> Label | None:
    """
    >>> label = canvas("leeana_LATE_4021_77310_02-inclusive-ends-1.ipynb")
    >>> label.name, label.id, label.late, label.original
    ('leeana', '4021', True, '02-inclusive-ends-1.ipynb')
    """
    if not (match := _CANVAS.fullmatch(part)):
        return None
    name, original = match["name"] or match["id"], match["original"] or f"{match['typed']}.html"
    return Label(name, match["id"], original, bool(match["late"]))


def moodle(part: str) -> Label | None:
    """Of a learner's folder, or of one file if Moodle was told to make no folders.

    >>> moodle("Ana Lee_4021_assignsubmission_file").name
    'Ana Lee'
    """
    match = _MOODLE.fullmatch(part)
    return Label(match["name"], match["id"] or "", match["original"]) if match else None


def blackboard(files: Mapping[PurePosixPath, Path | None]) -> Reader:
    """A name starts with the assignment and the username, and either may hold underscores.

    So this needs the whole download: each attempt's receipt has the username and the real name.
    ``files`` says where each path's bytes are stored.
    """
    matches = [(path, _BLACKBOARD.fullmatch(part)) for path in files for part in path.parts]
    before_last = [match["prefix"].split("_")[:-1] for _, match in matches if match]
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*before_last, strict=False))
    usernames_start = sum(len(words[0]) + 1 for words in shared)
    learners = {}
    for path, match in matches:
        if match and not match["original"] and (stored := files[path]):
            content = stored.read_bytes()
            encoding = encoding_of(io.BytesIO(content), UNICODE_OR_WINDOWS)
            lines = content.decode(encoding, errors="replace").splitlines()
            said = _RECEIPT_NAME.match("".join(lines[:1]))
            if said and match["prefix"].endswith(f"_{said['username']}"):
                learners[match["prefix"]] = said["name"], said["username"]

    def read(part: str) -> Label | None:
        if not (match := _BLACKBOARD.fullmatch(part)):
            return None
        username = match["prefix"][usernames_start:]
        name, id = learners.get(match["prefix"], (username, match["prefix"]))
        original = match["original"]
        return Label(name, id, original or part, time=match["time"], is_receipt=not original)

    return read


def readers(files: Mapping[PurePosixPath, Path | None]) -> dict[str, Reader]:
    """Canvas comes last, because its names are the easiest to match by accident."""
    return {"Moodle": moodle, "Blackboard": blackboard(files), "Canvas": canvas}


def names_a_learner(name: str) -> bool:
    """Even if it starts with a full stop, as the name of a person or an assignment may."""
    is_mac_metadata = name.startswith("._")
    return not is_mac_metadata and bool(_MOODLE.fullmatch(name) or _BLACKBOARD.fullmatch(name))
