"""Lesson 02: the wrong answers that the checker can explain, under each exercise's name."""

from spanlib.course import kit

from .reference import Spans, minus_one, oracle, unchanged


def removes_while_looping(given: Spans) -> Spans:
    kept = unchanged(given)
    for span in kept:
        if span[0] == span[1]:
            kept.remove(span)
    return minus_one(kept)


WRITE = [
    kit.Misconception(
        "end unchanged",
        "A half-open end is the position after the span. Read as an index, it takes in one "
        "more character.",
        'In `"cats"`, which letter has index 3? Is it in the span from 0 to 3?',
        [unchanged, lambda given: [span for span in given if span[0] < span[1]]],
        example=([[0, 3, "x"]],),
    ),
    kit.Misconception(
        "kept the empty span",
        "An empty span has no last character. Subtracting one makes it end before it starts.",
        "Which character is the last one in `[2, 2]`?",
        [minus_one, lambda given: [[s, max(s, e - 1), label] for s, e, label in given]],
        example=([[0, 3, "x"], [5, 5, "y"]],),
    ),
    kit.Misconception(
        "dropped single characters",
        "After the conversion, equal numbers mean one character. Only before it do they "
        "mean an empty span.",
        "Is your test for emptiness looking at the old end or the new one?",
        [lambda given: [span for span in minus_one(given) if span[0] < span[1]]],
        example=([[1, 2, "y"]],),
    ),
    kit.Misconception(
        "tidied the list",
        "The result is sorted or has lost a duplicate. The brief keeps both order and repeats.",
        "What should happen when two people give the same words the same label?",
        [
            lambda given: sorted(oracle(given), key=lambda span: span[:2]),
            lambda given: [list(span) for span in dict.fromkeys(map(tuple, oracle(given)))],
        ],
        example=([[4, 6, "x"], [0, 3, "x"], [4, 6, "x"]],),
    ),
    kit.Misconception(
        "removed while looping",
        "It removes spans from the list that it is looping over. The next span slides into "
        "the empty place, and is never looked at.",
        "Which span does the loop visit straight after a removal?",
        [removes_while_looping],
        example=([[2, 2, "x"], [4, 4, "y"]],),
    ),
    kit.Misconception(
        "moved the start",
        "Indexes count from 0, so the character just after position 5 has index 5. The "
        "start stays as it is, and only the end changes.",
        'In `"cats"`, what is the index of the first letter of the span from 0 to 3?',
        [
            lambda given: [[s + 1, e, label] for s, e, label in given if s < e],
            lambda given: [[s - 1, e - 1, label] for s, e, label in given if s < e],
        ],
        example=([[0, 3, "x"]],),
    ),
]
