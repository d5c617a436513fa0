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
        "It returns `None` when an edit reaches into the span, as `move_span` did. Here "
        "one remaining character is enough.",
        "A typo is corrected inside a highlight. Which of its characters are left?",
        [only_if_whole],
        example=([4, 7], [[5, 6, "XY"]]),
    ),
    kit.Misconception(
        "let the edits go stale",
        "It makes one edit, and then uses the offsets of the next edit on the changed "
        "text. All the edits were measured in the old text. Make them from right to left.",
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
        "It starts with the last edit of the list. That is the last edit in the text only "
        "if the list is sorted.",
        "What does the task say about the order of the edits?",
        [lambda span, edits: reference.around(reference.survivors(span, edits[::-1]))],
        example=([4, 7], [[8, 9, ""], [0, 0, "XY"], [5, 5, "Q"]]),
    ),
    kit.Misconception(
        "followed the inserted text",
        "It moves the span through one edit at a time. After an insertion inside the "
        "span, the inserted characters count as the span's own. They then keep the span "
        "alive when the old characters are removed.",
        "After the first edit, how do you tell the span's characters from the new ones?",
        [trimmed_each_time],
        example=([4, 6], [[4, 5, ""], [5, 5, "XY"]]),
    ),
    kit.Misconception(
        "stepped back only once",
        "The end moves left past one removed part, and stops inside another removed part "
        "next to it. For the end, go through the edits from right to left.",
        "Once the end has moved, which edits does your loop still look at?",
        [one_sweep],
        example=([4, 8], [[5, 7, ""], [7, 8, ""]]),
    ),
]


def shift_strictly_later(span: list[int], edit: Sequence[Any]) -> reference.Place:
    return reference.shifted(span, reference.growth(edit) if span[0] > edit[0] else 0)


def before_by_its_start(span: list[int], edit: Sequence[Any]) -> reference.Place:
    return None if span[0] < edit[0] < span[1] else reference.shift_later(span, edit)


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
        "The span keeps its old numbers. But an edit before the span moves its words, "
        "unless it inserts as many characters as it removes.",
        "Add a word at the top of the page. What is at the old offsets now?",
        [reference.stay_put, slip(by=lambda edit: 0)],
        example=([4, 7], (1, 1, "XYZ")),
    ),
    kit.Misconception(
        "shifted whatever starts later",
        "It compares only the two starts. An edit can start before the span and still "
        "reach into it. Then the result must be `None`.",
        "An edit starts before the span. Where might it end?",
        [reference.shift_later, shift_strictly_later, before_by_its_start],
        example=([4, 7], (2, 5, "")),
    ),
    kit.Misconception(
        "moved each edge alone",
        "It moves the start and the end separately, so the span can become longer or "
        "shorter. The task asks for the same characters, or `None`.",
        "Can the result ever be longer or shorter than the span was?",
        [each_edge],
        example=([4, 7], (5, 5, "X")),
    ),
    kit.Misconception(
        "forgot the removed text",
        "It shifts by the length of the inserted text. The edit also removes `edit_end - "
        "edit_start` characters.",
        "If three letters replace three letters, how far does the rest move?",
        [slip(by=lambda edit: len(edit[2]))],
        example=([4, 7], (1, 2, "XYZ")),
    ),
    kit.Misconception(
        "miscounted the removed text",
        "The number of removed characters is `edit_end - edit_start`. Subtract that whole "
        "number from `len(inserted)`, and remember the brackets.",
        'The edit `(2, 3, "")` removes one character. What shift does your code calculate?',
        [
            slip(by=lambda edit: len(edit[2]) - edit[1] - edit[0]),
            slip(by=lambda edit: len(edit[2]) - edit[1]),
        ],
        example=([4, 7], (2, 3, "")),
    ),
    kit.Misconception(
        "edge taken for inside",
        "It returns `None` for an edit that only touches the start or the end of the "
        "span. All the span's characters are still there, side by side.",
        "Type a letter just before the span. Which of its characters changed?",
        [
            slip((1, 1)),
            slip((1, 0)),
        ],
        example=([4, 7], (4, 4, "X")),
    ),
    kit.Misconception(
        "end taken for inside",
        "It returns `None` for an edit that starts where the span ends. The character at "
        "that index is the first one outside the span.",
        "Which indexes does `[4, 7]` cover? Is 7 one of them?",
        [slip((0, 1))],
        example=([4, 7], (7, 7, "X")),
    ),
    kit.Misconception(
        "missed the insertion inside",
        "It returns `None` only when the edit removes a part of the span. An insertion "
        "removes nothing, but it can split the span in two.",
        "How many characters does `(5, 5, 'X')` share with the span `[4, 7]`?",
        [removals_only],
        example=([4, 7], (5, 5, "X")),
    ),
    kit.Misconception(
        "same length, same characters",
        "It keeps the span when the edit does not change the length of the text. Such an "
        "edit moves nothing, but it can still replace characters of the span.",
        "Someone changes a 5 to a 6 inside the span. Are those the same characters?",
        [lambda span, edit: reference.oracle(span, edit) if reference.growth(edit) else span],
        example=([4, 7], (5, 6, "X")),
    ),
    kit.Misconception(
        "missed the removed span",
        "It asks whether the edit starts or ends inside the span. An edit that removes "
        "the whole span does neither.",
        "Select a paragraph that contains the span, and delete it. Where does that edit "
        "start and end?",
        [reference.guarded],
        example=([4, 7], (3, 8, "")),
    ),
]
