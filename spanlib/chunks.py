"""Citations across overlapping chunks (lessons 04 and 10).

::

    source     1 2 3 4 5 6 7 8 9
    chunk 0    [---------)
    chunk 1          [...|-----)      the dotted prefix is already covered, so it is dropped
    stitched   0 1 2 3 4 5 6 7 8
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spanlib._internal.arguments import as_int, as_sequence, as_text, brief, is_sequence
from spanlib.mapping import OffsetMap
from spanlib.spans import Span, SpanError, SpanOrStart, as_span


class Stitched(NamedTuple):
    """What ``stitch`` made: the ``text``, the ``map`` from the source to it, and the ``chunks``."""

    text: str
    map: OffsetMap
    chunks: tuple[Span, ...]

    def cite(
        self,
        chunk: int,
        start: SpanOrStart,
        end: int | None = None,
        *,
        end_chunk: int | None = None,
    ) -> Span:
        """Where a citation that counts from the start of a chunk is in the stitched text.

        For one that crosses chunks, ``end`` counts from the start of ``end_chunk``. Words in an
        overlap are found in the copy that was kept, where ``stitch_citation`` would drop them.
        """
        if end is None:
            start, end = as_span(start, what="The citation")
        last = chunk if end_chunk is None else end_chunk
        span = self._in_source(chunk, start), self._in_source(last, end)
        return self.map.to_target(*as_span(span, what="In the source, the citation"))

    def _in_source(self, chunk: int, offset: object) -> int:
        index = as_int(chunk, "The chunk index")
        if not 0 <= index < len(self.chunks):
            raise SpanError(f"Chunk index {index} is out of range: there are {len(self.chunks)}.")
        start, end = self.chunks[index]
        offset = as_int(offset, "The offset")
        if not 0 <= offset <= end - start:
            raise SpanError(
                f"Offset {offset} is outside chunk {index}, whose positions run from 0 to "
                f"{end - start}. If the citation ends in a later chunk, pass end_chunk."
            )
        return start + offset


def stitch(source: str, chunks: Sequence[Sequence[int]], separator: str = "") -> Stitched:
    """Join the ``[start, end]`` chunks of a source, each character once, in the source's order.

    Chunks may overlap, nest, leave gaps and come in any order, as they do from a retriever.
    ``separator`` stands in for each gap between two of them.

    >>> stitched = stitch("one two three four", [[4, 13], [0, 7], [14, 18]], separator="|")
    >>> stitched.text
    'one two three|four'
    >>> stitched.cite(0, 4, 4, end_chunk=2).of(stitched.text)
    'three|four'
    >>> stitched.map.to_source(14, 18)
    Span(start=14, end=18)
    """
    source, separator = as_text(source, "The source"), as_text(separator, "The separator")
    spans = tuple(
        as_span(chunk, len(source), f"Chunk {index}")
        for index, chunk in enumerate(as_sequence(chunks, "chunks"))
    )
    pieces: list[str] = []
    gaps = []  # each is (start, end, the length of what stands in for it)
    covered = 0
    for start, end in sorted(span for span in spans if span.start < span.end):
        if start > covered:
            filler = separator if pieces else ""
            pieces.append(filler)
            gaps.append((covered, start, len(filler)))
        pieces.append(source[max(start, covered) : end])
        covered = max(covered, end)
    if covered < len(source):
        gaps.append((covered, len(source), 0))
    return Stitched("".join(pieces), OffsetMap(len(source), gaps), spans)


def stitch_citation(chunks: Sequence[Sequence[int]], citation: Sequence[Any]) -> list[int] | None:
    """Where the retained piece of a ``[chunk, start, end]`` citation is in the stitched output.

    Chunks are non-empty ``[start, end]`` spans of the source. Their starts never decrease, and
    they leave no gap. The result is ``None`` with no chunks, or when nothing is retained.

    >>> stitch_citation([[1, 6], [4, 9]], [1, 1, 4])
    [5, 7]
    >>> stitch_citation([[1, 6], [4, 9]], [1, 0, 2]) is None
    True
    """
    spans = _as_gapless_chunks(chunks)
    if is_sequence(citation) and len(citation) == 2 and is_sequence(citation[1]):
        citation = [citation[0], *citation[1]]
    if not is_sequence(citation) or len(citation) != 3:
        raise SpanError(f"The citation is {brief(citation)}. Pass [chunk, start, end].")
    index = as_int(citation[0], "The citation's chunk index")
    local = as_span(citation[1:], what="The citation")
    if not spans:
        return None
    if not 0 <= index < len(spans):
        raise SpanError(
            f"Chunk index {index} is out of range: the chunks are numbered 0 to {len(spans) - 1}."
        )
    chunk, origin = spans[index], spans[0].start
    as_span(local, chunk.end - chunk.start, f"In chunk {index}, the citation")
    covered = max((span.end for span in spans[:index]), default=origin)
    start, end = max(chunk.start + local.start, covered), chunk.start + local.end
    return [start - origin, end - origin] if start < end else None


def _as_gapless_chunks(chunks: object) -> list[Span]:
    spans = [
        as_span(chunk, what=f"Chunk {index}")
        for index, chunk in enumerate(as_sequence(chunks, "chunks"))
    ]
    previous = covered = spans[0].start if spans else 0
    for index, (start, end) in enumerate(spans):
        what = f"Chunk {index} [{start}, {end}]"
        if start == end:
            raise SpanError(f"{what} is empty. Leave it out.")
        if start < previous:
            raise SpanError(f"{what} starts before chunk {index - 1}. Sort the chunks by start.")
        if start > covered:
            raise SpanError(
                f"{what} leaves a gap: the chunks before it reach only {covered}. "
                "For chunks with gaps, use spanlib.stitch."
            )
        previous, covered = start, max(covered, end)
    return spans
