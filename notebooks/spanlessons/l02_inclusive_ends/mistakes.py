"""Lesson 02: the wrong answers that the checker can explain, under each exercise's name."""

from itertools import takewhile

from spanlib.course import kit

from .reference import Spans, minus_one, oracle, unchanged


def removes_while_looping(given: Spans) -> Spans:
    kept = unchanged(given)
    for span in kept:
        if span[0] == span[1]:
            kept.remove(span)
    return minus_one(kept)


def stops_at_an_empty_span(given: Spans) -> Spans:
    return minus_one(list(takewhile(lambda span: span[0] < span[1], given)))


WRITE = [
    kit.Misconception(
        "end unchanged",
        "Your end is still the offset after the span. The tool reads it as an index, and so it "
        "highlights one more character.",
        'In `"cats"`, which letter has index 3? Is it in the span from 0 to 3?',
        [unchanged, lambda given: [span for span in given if span[0] < span[1]]],
        example=([[0, 3, "x"]],),
    ),
    kit.Misconception(
        "added 1 to the end",
        "Adding 1 converts in the other direction, from inclusive to half-open. The last "
        "character comes before the half-open end, so its index is smaller.",
        'In `"cats"`, what is the index of the last letter of the span from 0 to 3?',
        [lambda given: [[s, e + 1, label] for s, e, label in given if s < e]],
        example=([[0, 3, "x"]],),
    ),
    kit.Misconception(
        "kept the empty span",
        "An empty span has no last character, so no inclusive span means the same. Leave it out.",
        "Which character is the last one in `[2, 2]`?",
        [minus_one, lambda given: [[s, max(s, e - 1), label] for s, e, label in given]],
        example=([[0, 3, "x"], [5, 5, "y"]],),
    ),
    kit.Misconception(
        "dropped single characters",
        "After you subtract 1, two equal numbers mean one character. Test for an empty span "
        "before you subtract.",
        "Does your test for an empty span look at the old end, or at the new one?",
        [lambda given: [span for span in minus_one(given) if span[0] < span[1]]],
        example=([[1, 2, "y"]],),
    ),
    kit.Misconception(
        "stopped at an empty span",
        "Your loop ends at the first empty span, so the later spans are lost. Skip only that one "
        "span: use `continue`, not `break` or `return`.",
        "What happens to the span that comes after an empty one?",
        [stops_at_an_empty_span],
        example=([[2, 2, "x"], [4, 6, "y"]],),
    ),
    kit.Misconception(
        "tidied the list",
        "Your result is sorted, or has lost a repeated span. Keep the order, and keep repeats.",
        "What should happen when two people give the same words the same label?",
        [
            lambda given: sorted(oracle(given), key=lambda span: span[:2]),
            lambda given: [list(span) for span in dict.fromkeys(map(tuple, oracle(given)))],
        ],
        example=([[4, 6, "x"], [0, 3, "x"], [4, 6, "x"]],),
    ),
    kit.Misconception(
        "removed while looping",
        "You remove spans from the list that you are looping over. Python then skips the next "
        "span. Build a new list instead.",
        "Which span does the loop visit just after you remove one?",
        [removes_while_looping],
        example=([[2, 2, "x"], [4, 4, "y"]],),
    ),
    kit.Misconception(
        "moved the start",
        "The character just after offset 5 has index 5. So the start stays the same, and only "
        "the end changes.",
        'In `"cats"`, what is the index of the first letter of the span from 0 to 3?',
        [
            lambda given: [[s + 1, e, label] for s, e, label in given if s < e],
            lambda given: [[s - 1, e - 1, label] for s, e, label in given if s < e],
        ],
        example=([[0, 3, "x"]],),
    ),
]
