"""Lesson 17: the wrong answers that the checker can explain, under each exercise's name."""

from collections.abc import Callable
from typing import Any

from spanlib.course import kit

from . import reference


def sweep(
    order: Callable[[reference.Spans], reference.Spans] = sorted,
    slack: int = 0,
    reach: Callable[[int, int], int] = max,
    keep_empty: bool = False,
) -> Callable[[reference.Spans], reference.Spans]:
    """The usual sweep from the left, with one of its parts changed."""

    def merge(given: reference.Spans) -> reference.Spans:
        blocks: reference.Spans = []
        for start, end in order([span for span in given if keep_empty or span[0] < span[1]]):
            if blocks and start < blocks[-1][1] + slack:
                blocks[-1][1] = reach(blocks[-1][1], end)
            else:
                blocks.append([start, end])
        return blocks

    return merge


def into_the_first_block(given: reference.Spans) -> reference.Spans:
    blocks: reference.Spans = []
    for start, end in (span for span in given if span[0] < span[1]):
        if block := next((b for b in blocks if start < b[1] and b[0] < end), None):
            block[:] = min(start, block[0]), max(end, block[1])
        else:
            blocks.append([start, end])
    return sorted(blocks)


WRITE = [
    kit.Misconception(
        "dropped the loser",
        "Of two spans that overlap, one was removed. The characters that only that span "
        "covered will leak.",
        "Which characters are in the shorter span alone? What hides them?",
        [
            reference.longest_only,
            sweep(reach=lambda old, new: old),
            sweep(
                order=lambda given: sorted(given, key=lambda span: (span[0], -span[1])),
                reach=lambda old, new: old,
            ),
        ],
        example=([[0, 4], [2, 5]],),
    ),
    kit.Misconception(
        "shrank the block",
        "The block took the end of a span that lies inside it. A block's end may only grow.",
        "The name ends before the address does. Where should their block end?",
        [sweep(reach=lambda old, new: new)],
        example=([[0, 9], [2, 5]],),
    ),
    kit.Misconception(
        "joined spans that only touch",
        "A span that starts where another ends shares no character with it. So the two "
        "stay separate blocks. Compare with `<`, not `<=`.",
        "Which character would `[0, 3]` and `[3, 5]` both hide?",
        [sweep(slack=1), sweep(slack=1, keep_empty=True)],
        example=([[0, 3], [3, 5]],),
    ),
    kit.Misconception(
        "trusted the order",
        "Each detector adds its own detections, so the list can be in any order. Sort it by "
        "start first.",
        "What if the second detector finds something at the start of the text?",
        [sweep(order=list)],
        example=([[4, 6], [0, 2]],),
    ),
    kit.Misconception(
        "sorted by the end",
        "Sorted by end, a long span comes after those inside it, although it starts before "
        "them. Sort by start.",
        "Which of these spans does your loop meet first?",
        [sweep(order=lambda given: sorted(given, key=lambda span: span[1]))],
        example=([[0, 9], [2, 5]],),
    ),
    kit.Misconception(
        "kept an empty span",
        "An empty span hides nothing. As a block, it would put a placeholder where there "
        "was no text.",
        "What does replacing `[4, 4]` do to a text?",
        [sweep(keep_empty=True)],
        example=([[4, 4]],),
    ),
    kit.Misconception(
        "compared with the previous span",
        "A span was compared with the one just before it. Compare it with the last block, "
        "which may end later.",
        "Which of the earlier spans has the largest end?",
        [reference.by_neighbours],
        example=([[0, 9], [1, 3], [5, 7]],),
    ),
    kit.Misconception(
        "assumed a first span",
        "A text may have no detections, or only empty ones. Then there are no blocks.",
        "What does your first line do with an empty list?",
        [
            lambda given: reference.merging_oracle([given[0], *given]),
            lambda given: [(blocks := reference.merging_oracle(given))[0], *blocks[1:]],
        ],
        example=([],),
    ),
    kit.Misconception(
        "joined a span to one block",
        "A span can share characters with two blocks, and then all three are one. Sorted by "
        "start, a span can only meet the last block.",
        "After this block has grown, does it overlap another?",
        [into_the_first_block],
        example=([[0, 3], [5, 8], [2, 6]],),
    ),
    kit.Misconception(
        "forgot the last block",
        "You add a block to the result when the next one starts. Nothing starts after the last "
        "block, so add that one after the loop.",
        "Where is your current block when the loop ends?",
        [lambda given: reference.merging_oracle(given)[:-1]],
        example=([[0, 2], [4, 6]],),
    ),
]


def with_old_offsets(text: str, detections: reference.Detections) -> list[Any]:
    blocks = reference.merging_oracle([each[:2] for each in detections])
    return [reference.redacting_oracle(text, detections)[0], [[a, b, text[a:b]] for a, b in blocks]]


def without_the_shift(text: str, detections: reference.Detections) -> list[Any]:
    redacted, undo = reference.redacting_oracle(text, detections)
    old = with_old_offsets(text, detections)[1]
    return [
        redacted,
        [[a, a + d - c, was] for (a, _, was), (c, d, _) in zip(old, undo, strict=True)],
    ]


def without_the_rest(text: str, detections: reference.Detections) -> list[Any]:
    redacted, undo = reference.redacting_oracle(text, detections)
    return [redacted[: undo[-1][1] if undo else 0], undo]


def without_brackets(text: str, detections: reference.Detections) -> list[Any]:
    redacted, undo = reference.redacting_oracle(text, detections)
    return [redacted, [[start, end - 2, was] for start, end, was in undo]]


def found_by_search(text: str, detections: reference.Detections) -> list[Any]:
    redacted, undo = reference.redacting_oracle(text, detections)
    starts = [redacted.index(redacted[start:end]) for start, end, _ in undo]
    return [redacted, [[n, n + b - a, was] for n, (a, b, was) in zip(starts, undo, strict=True)]]


FURTHER = [
    kit.Misconception(
        "offsets into the original",
        "The undo list will be applied to the redacted text, so it must say where each "
        "placeholder is in that text.",
        "Slice the redacted text with your first entry. Do you get a placeholder?",
        [with_old_offsets],
        example=reference.TWO_KINDS,
    ),
    kit.Misconception(
        "forgot the earlier placeholders",
        "A placeholder can be longer or shorter than what it hides, so it moves the later ones.",
        "How long is the redacted text at the moment when you add the second placeholder?",
        [without_the_shift],
        example=reference.TWO_KINDS,
    ),
    kit.Misconception(
        "searched for the placeholder",
        "The same placeholder can occur earlier, even in the original text. Note where each "
        "one goes as you write it.",
        "There are two `[ID]` in the result. Which does a search find?",
        [found_by_search],
        example=reference.TWICE,
    ),
    kit.Misconception(
        "named by the first to start",
        "A block takes the kind of its longest detection. Of equally long ones, it is the "
        "first in the list as it was given, before any sorting.",
        "Which detection is longest? If two are equally long, which did the caller list first?",
        [
            lambda text, found: reference.redacting_oracle(
                text, found, lambda members: min(members)[2]
            ),
            lambda text, found: reference.redacting_oracle(
                text, found, lambda members: reference.longest(sorted(members))
            ),
        ],
        example=("abcd", [[1, 3, "B"], [0, 2, "A"], [2, 4, "C"]]),
    ),
    kit.Misconception(
        "one placeholder for two blocks",
        "Detections that only touch are separate blocks, each with its own kind and entry.",
        "Do these two detections share a character?",
        [lambda text, found: reference.redacting_oracle(text, found, merge=sweep(slack=1))],
        example=("Kim42", [[0, 3, "NAME"], [3, 5, "AGE"]]),
    ),
    kit.Misconception(
        "gave a tie to the last",
        "Of equally long detections, the first in the list names the block. `max` keeps the "
        "first of equals, and `sorted(...)[-1]` the last.",
        "Two detectors found the same span. Whose kind do you take?",
        [
            lambda text, found: reference.redacting_oracle(
                text, found, lambda members: reference.longest(members[::-1])
            )
        ],
        example=("Kim", [[0, 3, "ID"], [0, 3, "NAME"]]),
    ),
    kit.Misconception(
        "lost the end of the text",
        "Your loop copies the text before each block. The text after the last block must be "
        "copied too.",
        "What is left of the text when the loop ends?",
        [without_the_rest],
        example=("Kim left", [[0, 3, "ID"]]),
    ),
    kit.Misconception(
        "did not count the brackets",
        "The brackets are part of the placeholder, so it is two characters longer than the kind.",
        "How long is `[ID]`?",
        [without_brackets],
        example=("Kim", [[0, 3, "ID"]]),
    ),
    kit.Misconception(
        "took the first kind in the list",
        "A block takes the kind of its longest detection. The order of the list decides only "
        "between equally long ones.",
        "Which of these detections covers more characters?",
        [lambda text, found: reference.redacting_oracle(text, found, lambda each: each[0][2])],
        example=("abcd", [[1, 2, "B"], [0, 4, "A"]]),
    ),
]
