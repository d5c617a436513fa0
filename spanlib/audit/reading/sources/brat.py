"""brat standoff: ``T1<tab>Label 0 5;9 12<tab>quote`` lines in NAME.ann, about NAME.txt."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from spanlib.audit.model import Document, Mark, Path, Problem
from spanlib.audit.reading.files import InputFile
from spanlib.audit.reading.jsontext import Tree
from spanlib.audit.reading.sources.base import Item, Output, Source, ValueEdit, paired
from spanlib.audit.reading.values import offset

_SPAN = re.compile(r"\ufeff?(T[^\t ]*)[\t ]+[^\t ]+ +([^\t]*)(?:\t(.*))?")
# Events, relations, attributes, normalisations, notes and equivalences have no offsets.
_OTHER = re.compile(r"\ufeff?(?:[ERAMN#*][^\t ]*\t|[ERAMN#*][0-9]* |\s*$)")


def has_suffix(name: str, suffix: str) -> bool:
    # macOS leaves a "._NAME" of its own beside each file that it copies.
    return name.lower().endswith(suffix) and not PurePosixPath(name).name.startswith("._")


class BratFiles(Source):
    """Files by their relative names. Those that are not annotations are copied by a repair."""

    def __init__(self, name: str, files: Mapping[str, InputFile], named: dict[str, str]) -> None:
        self.name, self._files = name, files
        self.refuse_fields("brat", named)
        self._texts = {name[:-4]: file for name, file in files.items() if has_suffix(name, ".txt")}

    def items(self) -> Iterator[Item]:
        for index, (name, file) in enumerate(self._files.items()):
            if not has_suffix(name, ".ann"):
                continue
            source, text_name = self._texts.get(name[:-4]), f"{name[:-4]}.txt"
            if source is None:
                yield Problem(name, f"Its text, {text_name}, is missing. brat needs both files.")
                continue
            text, annotations = source.text(), file.text()
            if invalid := source.invalid(text):
                yield Problem(text_name, invalid)
            elif invalid := file.invalid(annotations):
                yield Problem(name, invalid)
            else:
                # In UTF-16 the first mark only gives the byte order. In UTF-8 brat counts it.
                text = text if source.encoding == "utf-8" else text.removeprefix("\ufeff")
                yield from _read(index, name, text, annotations)

    def repaired_files(self, edits: Iterable[ValueEdit]) -> Output:
        for (name, file), tree in paired(self._files.items(), edits):
            yield name, file.saved_alike([_patched(file.text(), tree)]) if tree else file.blocks()


def _lines(annotations: str) -> list[str]:
    """Lines and their ends in turn. ``splitlines`` would also cut a quote at U+2028."""
    return re.split(r"(\r*\n|\r$)" if "\n" in annotations else r"(\r)", annotations)


def _read(file: int, name: str, text: str, annotations: str) -> Iterator[Item]:
    marks = []
    for index, line in enumerate(_lines(annotations)[::2]):
        if mark := _mark(line, text, (file, index)):
            marks.append(mark)
        elif not _OTHER.match(line):
            form = "T1, a tab, a label with a start and an end, a tab, the quote"
            yield Problem(f"{name}, line {index + 1}", f"Not a brat annotation. A span is: {form}.")
    yield Document("brat", text, marks, name)


def _mark(line: str, text: str, path: Path) -> Mark | None:
    match = _SPAN.fullmatch(line)
    pairs = [[offset(n) for n in pair.split()] for pair in match[2].split(";")] if match else []
    offsets = [(p[0], p[1]) for p in pairs if len(p) == 2 and p[0] is not None and p[1] is not None]
    if not match or len(offsets) != len(pairs):
        return None
    return Mark(
        tuple(offsets),
        _quote(match[3] or "", text, offsets),
        ((path[:1], {path[1]: "fragments"}),),
        match[1],
    )


def _quote(tail: str, text: str, offsets: list[tuple[int, int]]) -> str | None:
    """The quote in the rest of a line. brat ignores what follows it after white space."""
    fragments = [text[start:end] for start, end in offsets]
    covered = " ".join(fragments)
    if tail == "".join(fragments):  # Before version 1.3 no space joined the fragments.
        return covered if tail else None
    size = sum(end - start + 1 for start, end in offsets) - 1
    quote, rest = tail[:size], tail[size:]
    if size > 0 and rest.isspace():
        return quote
    # Words that go on in the text are no such rest: the span stops short of its quote.
    if quote == covered and rest[:1].isspace() and tail.rstrip() not in text:
        return quote
    return (tail if tail in text else tail.partition("\t")[0].rstrip()) or None


def _patched(annotations: str, tree: Tree) -> str:
    parts = _lines(annotations)
    for index, fragments in tree.items():
        if match := _SPAN.fullmatch(line := parts[2 * index]):
            offsets = ";".join(f"{start} {end}" for start, end in fragments)
            parts[2 * index] = line[: match.start(2)] + offsets + line[match.end(2) :]
    return "".join(parts)
