"""From pieces of text, each with its place in the source, to a whole text and its offset map."""

from collections.abc import Iterator
from typing import NamedTuple

from spanlib._internal.mapping.changes import GivenChange
from spanlib.mapping import OffsetMap
from spanlib.revisions import Revision


class Piece(NamedTuple):
    """The source's ``[start, end)`` became ``text``: one for one, if the two are equally long."""

    start: int
    end: int
    text: str


def as_parsed(source: str) -> Revision:
    """The source as both parsers first prepare it: with no BOM, and LF for every line break."""
    return Revision.by_pattern(source, r"\A\ufeff|\r\n?", lambda m: "\n" if "\r" in m[0] else "")


def assemble(length: int, pieces: list[Piece]) -> tuple[str, OffsetMap]:
    """Join the pieces of a source of ``length``. They may be in any order, but never overlap."""
    order = sorted(range(len(pieces)), key=lambda n: (pieces[n].start, pieces[n].end))
    changes: list[GivenChange] = []
    done = 0
    for start, end, text in [*(pieces[n] for n in order), (length, length, "")]:
        if start != done:
            changes.append((done, start, 0))
        if len(text) != end - start:
            changes.append((start, end, len(text)))
        done = end
    whole = "".join(piece.text for piece in pieces)
    reordered = OffsetMap(len(whole), _reorderings(pieces, order))
    return whole, OffsetMap(length, changes).then(reordered)


def _reorderings(pieces: list[Piece], order: list[int]) -> Iterator[GivenChange]:
    """One change for each group of pieces that the source has in another order than the text."""
    places = [0]
    for piece in pieces:
        places.append(places[-1] + len(piece.text))
    first = furthest = 0
    for last, n in enumerate(order):
        furthest = max(furthest, n)
        if furthest == last:  # both orders have now used up the same pieces
            if first < last:
                start, end = places[first], places[last + 1]
                moved = [j for k in order[first : last + 1] for j in range(*places[k : k + 2])]
                yield start, end, end - start, [(i, j - start) for i, j in enumerate(moved)]
            first = last + 1
