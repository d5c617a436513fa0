"""Lesson 08: the wrong answers that the checker can explain, under each exercise's name."""

from collections.abc import Callable, Sequence
from typing import Any

from spanlib.course import kit

from . import reference


def only_if_whole(span: list[int], edits: reference.Edits) -> list[int] | None:
    places = reference.survivors(span, reference.last_first(edits))
    whole = len(places) == span[1] - span[0] == places[-1] + 1 - places[0]
    return reference.around(places) if whole else None


def trimmed_each_time(span: list[int], edits: reference.Edits) -> list[int] | None:
    place: list[int] | None = span
    for edit in reference.last_first(edits):
        place = place and reference.several_oracle(place, [edit])
    return place


def one_sweep(span: list[int], edits: reference.Edits) -> list[int] | None:
    """Both edges step inwards in one pass from the left, so the end steps only once."""
    start, end = span
    for left, right, _ in reversed(reference.last_first(edits)):
        start = right if left <= start < right else start
        end = left if left < end <= right else end
    moved = [at + sum(len(t) + a - b for a, b, t in edits if b <= at) for at in (start, end - 1)]
    return reference.around(moved) if start < end else None


FOLLOW = [
    kit.Misconception(
        "gave up on a touched span",
        "It gives `None` as soon as an edit reaches into the span, as `move_span` did. Here "
        "one surviving character is enough.",
        "A typo is corrected inside a highlight. Which of its characters are left?",
        [only_if_whole],
        example=([4, 7], [[5, 6, "XY"]]),
    ),
    kit.Misconception(
        "let the edits go stale",
        "It makes one edit, and then reads the next one's offsets in the new text. They were "
        "all measured on the old text.",
        "After the first edit, where are the characters that the second one meant?",
        [
            lambda span, edits: reference.around(
                reference.survivors(span, reference.last_first(edits)[::-1])
            )
        ],
        example=([4, 7], [[0, 0, "XYZ"], [7, 8, ""]]),
    ),
    kit.Misconception(
        "trusted the order of the list",
        "It works from the end of the list, which is the end of the text only if the list is "
        "sorted.",
        "What does the brief say about the order of the edits?",
        [lambda span, edits: reference.around(reference.survivors(span, edits[::-1]))],
        example=([4, 7], [[8, 9, ""], [0, 0, "XY"], [5, 5, "Q"]]),
    ),
    kit.Misconception(
        "took new text for a survivor",
        "It follows the span through one edit at a time. Text that an edit puts inside the "
        "span then counts as the span's own, and is kept when the next edit removes its "
        "neighbours.",
        "After the first edit, how do you tell the span's characters from the new ones?",
        [trimmed_each_time],
        example=([4, 6], [[4, 5, ""], [5, 5, "XY"]]),
    ),
    kit.Misconception(
        "stepped back only once",
        "The end steps back past one deletion, and lands in another that touches it. Take the "
        "edits from the right for the end, and from the left for the start.",
        "Once the end has moved, which edits does your loop still look at?",
        [one_sweep],
        example=([4, 8], [[5, 7, ""], [7, 8, ""]]),
    ),
]


def shift_strictly_later(span: list[int], edit: Sequence[Any]) -> reference.Place:
    return reference.shifted(span, reference.growth(edit) if span[0] > edit[0] else 0)


def each_edge(span: list[int], edit: Sequence[Any]) -> reference.Place:
    return [edge + reference.growth(edit) if edge >= edit[1] else edge for edge in span]


def slip(
    margins: tuple[int, int] = (0, 0), by: Callable[[Sequence[Any]], int] = reference.growth
) -> reference.Mover:
    """An answer that wants ``margins`` between the edit and the span, or shifts ``by`` too much."""

    def move(span: list[int], edit: Sequence[Any]) -> reference.Place:
        if edit[1] + margins[0] <= span[0]:
            return reference.shifted(span, by(edit))
        return span if span[1] + margins[1] <= edit[0] else None

    return move


def removals_only(span: list[int], edit: Sequence[Any]) -> reference.Place:
    if max(span[0], edit[0]) < min(span[1], edit[1]):
        return None
    return reference.shifted(span, reference.growth(edit) if edit[1] <= span[0] else 0)


WRITE = [
    kit.Misconception(
        "left the span behind",
        "The span keeps its old numbers. An edit before it moves its words, unless the edit "
        "puts in exactly as much as it takes out.",
        "Add a word at the top of the page. What is at the old offsets now?",
        [reference.stay_put, slip(by=lambda edit: 0)],
        example=([4, 7], (1, 1, "XY")),
    ),
    kit.Misconception(
        "shifted whatever starts later",
        "It compares the two starts, and never asks whether the edit reaches into the span. "
        "Such an edit must give `None`.",
        "An edit starts before the span. Where might it end?",
        [reference.shift_later, shift_strictly_later],
        example=([4, 7], (2, 5, "")),
    ),
    kit.Misconception(
        "moved each edge alone",
        "Each edge is moved separately, so the span stretches or shrinks round an edit and "
        "quotes something new. The brief asks for the same characters, or `None`.",
        "Can the result ever be longer or shorter than the span was?",
        [each_edge],
        example=([4, 7], (5, 5, "X")),
    ),
    kit.Misconception(
        "forgot the removed text",
        "It shifts by the length of the new text. The edit also takes out the characters "
        "from its start to its end.",
        "If three letters replace three letters, how far does the rest move?",
        [slip(by=lambda edit: len(edit[2]))],
        example=([4, 7], (1, 2, "XYZ")),
    ),
    kit.Misconception(
        "edge taken for inside",
        "It refuses an edit that only meets the span at an edge. The span's characters are "
        "all still there, side by side.",
        "Type a letter just before the span. Which of its characters changed?",
        [
            slip((1, 1)),
            slip((1, 0)),
        ],
        example=([4, 7], (4, 4, "X")),
    ),
    kit.Misconception(
        "end taken for inside",
        "It refuses an edit that starts where the span ends. The character at that position "
        "is the first one outside the span.",
        "Which positions does `[4, 7]` cover? Is 7 among them?",
        [slip((0, 1))],
        example=([4, 7], (7, 7, "X")),
    ),
    kit.Misconception(
        "missed the insertion inside",
        "It refuses only when the edit removes some of the span. An insertion removes "
        "nothing, and can still split the span in two.",
        "How many characters does `(5, 5, 'X')` share with the span `[4, 7]`?",
        [removals_only],
        example=([4, 7], (5, 5, "X")),
    ),
    kit.Misconception(
        "same length, same characters",
        "It keeps the span whenever the edit leaves the length unchanged. Such an edit moves "
        "nothing, but it can still replace the span's characters.",
        "Someone changes a 5 to a 6 inside the span. Are those the same characters?",
        [lambda span, edit: reference.oracle(span, edit) if reference.growth(edit) else span],
        example=([4, 7], (5, 6, "X")),
    ),
    kit.Misconception(
        "missed the swallowed span",
        "It looks for an end of the edit inside the span. An edit that covers the whole "
        "span has neither end there.",
        "Select a paragraph that holds the span, and delete it. Where are the edit's ends?",
        [reference.guarded],
        example=([4, 7], (3, 8, "")),
    ),
]
