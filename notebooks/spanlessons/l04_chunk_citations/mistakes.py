"""Lesson 04: the wrong answers that the checker can explain, under each exercise's name."""

from itertools import accumulate

from spanlib.course import kit

from .reference import Chunks, Piece, copy_offsets, oracle, slip


def kept_empty(chunks: Chunks, citation: list[int]) -> Piece:
    piece = unchecked(chunks, citation)
    return piece if piece and piece[0] <= piece[1] else None


def unchecked(chunks: Chunks, citation: list[int]) -> Piece:
    if not chunks:
        return None
    (index, start, end), origin = citation, chunks[0][0]
    start = max([chunks[index][0] + start] + [chunk[1] for chunk in chunks[:index]])
    return [start - origin, chunks[index][0] + end - origin]


def never_refuses(chunks: Chunks, citation: list[int]) -> Piece:
    index, start, end = citation
    return [chunks[index][0] - chunks[0][0] + edge for edge in (start, end)] if chunks else None


def short_chunks_subtract(chunks: Chunks, citation: list[int]) -> Piece:
    ends = [end for _, end in chunks[: citation[0]]]
    lost = sum(reach - end for end, reach in zip(ends, accumulate(ends, max), strict=True))
    piece = oracle(chunks, citation)
    return piece and [edge - lost for edge in piece]


def joined_whole(chunks: Chunks, citation: list[int]) -> Piece:
    before = sum(end - start for start, end in chunks[: citation[0]])
    return [before + citation[1], before + citation[2]]


def all_or_nothing(chunks: Chunks, citation: list[int]) -> Piece:
    piece = oracle(chunks, citation)
    return piece if piece and piece[1] - piece[0] == citation[2] - citation[1] else None


WRITE = [
    kit.Misconception(
        "copied local offsets",
        "The citation counts from the start of its own chunk. In the stitched output, only "
        "chunk 0 starts at 0.",
        "In the picture, where is the citation's 0? Where is the stitched output's?",
        [copy_offsets, lambda c, k: k[1:] if c and k[1] < k[2] else None],
        example=([[1, 3], [3, 5]], [1, 0, 2]),
    ),
    kit.Misconception(
        "stayed in source positions",
        "The result counts from the start of the source. The stitched output starts where "
        "the first chunk does.",
        "If the first chunk starts at 100, what is the first position of the output?",
        [slip(0), slip(0, "previous"), slip(0, "nowhere")],
        example=([[3, 7]], [0, 1, 3]),
    ),
    kit.Misconception(
        "subtracted a constant",
        "It subtracts 1, which is where the first chunk starts in the fixtures. Other "
        "inputs start elsewhere.",
        "Where did that 1 come from? Which argument could tell you the same?",
        [slip(1), slip(1, "previous")],
        example=([[3, 7]], [0, 1, 3]),
    ),
    kit.Misconception(
        "previous end for furthest end",
        "It drops text only up to the end of the chunk just before. A chunk further back "
        "may reach further.",
        "Can a later chunk end before an earlier one does?",
        [slip(clip="previous")],
        example=([[0, 6], [1, 3], [2, 8]], [2, 0, 6]),
    ),
    kit.Misconception(
        "kept the dropped prefix",
        "The result includes characters that this chunk lost in stitching. The same words "
        "are there, but an earlier chunk supplied them.",
        "Which characters of chunk 1 really reach the output?",
        [slip(clip="nowhere"), never_refuses],
        example=([[1, 6], [4, 9]], [1, 1, 4]),
    ),
    kit.Misconception(
        "counted the overlap twice",
        "It adds up the whole lengths of the earlier chunks. Where they overlap, the output "
        "has those characters only once.",
        "Is the stitched text as long as all the chunks together?",
        [joined_whole, lambda c, k: joined_whole(c, k) if c and k[1] < k[2] else None],
        example=([[1, 6], [4, 9]], [1, 2, 5]),
    ),
    kit.Misconception(
        "retained less than nothing",
        "It adds up what each chunk retains. For a chunk that ends inside an earlier one, its "
        "sum goes down. Such a chunk retains 0 characters.",
        "How much does `[1, 3]` add to the output, after `[0, 6]`?",
        [short_chunks_subtract],
        example=([[0, 6], [1, 3], [6, 8]], [2, 0, 2]),
    ),
    kit.Misconception(
        "returned an empty piece",
        "When the start meets the end, nothing is retained. The brief asks for `None`.",
        "How many characters are in `[5, 5]`?",
        [kept_empty],
        example=([[1, 6], [4, 9]], [1, 0, 2]),
    ),
    kit.Misconception(
        "returned a backwards piece",
        "Clipping can push the start up to the end, or past it. Then nothing is retained, "
        "and the brief asks for `None`.",
        "After you have moved the start, what do you compare it with?",
        [unchecked],
        example=([[1, 6], [3, 9]], [1, 0, 1]),
    ),
    kit.Misconception(
        "forgot that there may be no chunks",
        "With no chunks there is no first chunk to look at. The brief asks for `None`.",
        "What is `chunks[0]` when the list is empty?",
        [lambda c, k: oracle([c[0], *c[1:]], k)],
        example=([], [0, 0, 1]),
    ),
    kit.Misconception(
        "no chunk before the first",
        "Chunk 0 has no earlier chunks, so there is no furthest end to take. Nothing of it "
        "is dropped.",
        "What is `chunks[:0]`? And `chunks[0 - 1]`?",
        [
            lambda c, k: max(c[: k[0]]) and oracle(c, k) if c else None,
            lambda c, k: oracle(c, k) if k[0] else None,
        ],
        example=([[1, 6], [4, 9]], [0, 1, 3]),
    ),
    kit.Misconception(
        "refused a partial citation",
        "It gives `None` as soon as any of the citation is dropped. If some of it is "
        "retained, the result is that piece.",
        "In step 1's picture the `f` is dropped. What happens to `gh`?",
        [all_or_nothing],
        example=([[1, 6], [4, 9]], [1, 1, 4]),
    ),
]
