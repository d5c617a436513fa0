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


def subtracts_the_cited_start(chunks: Chunks, citation: list[int]) -> Piece:
    return slip(chunks[citation[0]][0])(chunks, citation) if chunks else None


def keeps_the_start(chunks: Chunks, citation: list[int]) -> Piece:
    return oracle(chunks, citation) and never_refuses(chunks, citation)


def keeps_an_empty_citation(chunks: Chunks, citation: list[int]) -> Piece:
    whole = oracle(chunks, [citation[0], 0, citation[2]])
    return whole and unchecked(chunks, citation)


WRITE = [
    kit.Misconception(
        "copied local offsets",
        "You return the citation's own numbers. They count from the start of the cited chunk, "
        "but the result must count from the start of the stitched text.",
        "In the picture, where is the citation's 0? Where is the stitched text's 0?",
        [copy_offsets, lambda c, k: k[1:] if c and k[1] < k[2] else None],
        example=([[1, 6], [4, 9]], [1, 1, 4]),
    ),
    kit.Misconception(
        "stayed in source positions",
        "Subtract chunk 0's start. Your result counts from the start of the source, but the "
        "stitched text starts where chunk 0 starts.",
        "If chunk 0 starts at 100, what is the first offset of the stitched text?",
        [slip(0), slip(0, "previous"), slip(0, "nowhere")],
        example=([[3, 7]], [0, 1, 3]),
    ),
    kit.Misconception(
        "subtracted a constant",
        "You subtract 1. That works in the examples, because their chunk 0 starts at 1. In other "
        "inputs it starts somewhere else.",
        "Where did that 1 come from? Which argument has that number?",
        [slip(1), slip(1, "previous")],
        example=([[3, 7]], [0, 1, 3]),
    ),
    kit.Misconception(
        "subtracted the wrong start",
        "You subtract the start of the cited chunk. That only undoes your addition. The "
        "stitched text starts where chunk 0 starts.",
        "Which chunk gives the stitched text its first character?",
        [subtracts_the_cited_start],
        example=([[1, 6], [4, 9]], [1, 1, 4]),
    ),
    kit.Misconception(
        "previous end for furthest end",
        "Your cut looks only at the previous chunk. Use the largest end of all the earlier chunks.",
        "Can a later chunk end before an earlier one does?",
        [slip(clip="previous")],
        example=([[0, 6], [1, 3], [2, 8]], [2, 0, 6]),
    ),
    kit.Misconception(
        "kept the dropped part",
        "Your result includes characters that were dropped from the cited chunk. For the cut, "
        "move the start to the largest end of the earlier chunks.",
        "Which characters of chunk 1 are really in the stitched text?",
        [slip(clip="nowhere"), never_refuses, keeps_the_start],
        example=([[1, 6], [4, 9]], [1, 1, 4]),
    ),
    kit.Misconception(
        "counted the overlap twice",
        "You add the whole lengths of the earlier chunks. But where chunks overlap, the stitched "
        "text has those characters only once.",
        "Is the stitched text as long as all the chunks together?",
        [joined_whole, lambda c, k: joined_whole(c, k) if c and k[1] < k[2] else None],
        example=([[1, 6], [4, 9]], [1, 2, 5]),
    ),
    kit.Misconception(
        "added a negative length",
        "You add up what each chunk gives to the stitched text. A chunk inside an earlier chunk "
        "gives 0 characters, but your sum goes down.",
        "How many characters does `[1, 3]` add, after `[0, 6]`?",
        [short_chunks_subtract],
        example=([[0, 6], [1, 3], [6, 8]], [2, 0, 2]),
    ),
    kit.Misconception(
        "returned an empty span",
        "When the start equals the end, no character is left. Return `None` then.",
        "How many characters are in `[5, 5]`?",
        [kept_empty],
        example=([[1, 6], [4, 9]], [1, 0, 2]),
    ),
    kit.Misconception(
        "forgot the empty citation",
        "A citation can be empty before anything is dropped. After the cut, compare the start with "
        "the end, and return `None` if no character is between them.",
        "How many characters does the citation `[0, 2, 2]` cover?",
        [keeps_an_empty_citation],
        example=([[1, 6], [4, 9]], [1, 3, 3]),
    ),
    kit.Misconception(
        "returned a backwards span",
        "The cut can move the start to the end, or past the end. Then no character is left, so "
        "return `None`.",
        "After you have moved the start, what do you compare it with?",
        [unchecked],
        example=([[1, 6], [3, 9]], [1, 0, 1]),
    ),
    kit.Misconception(
        "forgot that there may be no chunks",
        "The list of chunks can be empty. Test for that first, and return `None`.",
        "What is `chunks[0]` when the list is empty?",
        [lambda c, k: oracle([c[0], *c[1:]], k)],
        example=([], [0, 0, 1]),
    ),
    kit.Misconception(
        "no chunk before the first",
        "Chunk 0 has no earlier chunks, so nothing is dropped from it. Note that `max` of an "
        "empty list raises an error.",
        "What is `chunks[:0]`? And `chunks[0 - 1]`?",
        [
            lambda c, k: max(c[: k[0]]) and oracle(c, k) if c else None,
            lambda c, k: oracle(c, k) if k[0] else None,
        ],
        example=([[1, 6], [4, 9]], [0, 1, 3]),
    ),
    kit.Misconception(
        "refused a partial citation",
        "You return `None` when only a part of the citation is dropped. Return the span of the "
        "part that is left.",
        "The citation “six from” loses “six”. What happens to “from”?",
        [all_or_nothing],
        example=([[1, 6], [4, 9]], [1, 1, 4]),
    ),
]
