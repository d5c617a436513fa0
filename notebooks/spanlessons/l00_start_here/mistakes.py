"""Lesson 00: the wrong answers that the checker can explain, under each exercise's name."""

from spanlib.course import kit

from .reference import by_search

WRITE = [
    kit.Misconception(
        "fitted one example",
        "Your function always returns the same two numbers. The checker tries many inputs, so "
        "compute the numbers from `before` and `quote`.",
        "Which of the two arguments does your function look at?",
        [lambda _before, _quote: [0, 4]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "counted from one",
        "Your start is 1 too high. The start is the number of characters before the quote, with "
        "nothing added.",
        "If `before` is empty, where does the quote start?",
        [lambda b, q: [len(b) + 1, len(b + q) + 1], lambda b, q: [len(b) + 1, len(b + q)]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "started a character early",
        "Your start is 1 too low, so the span includes the last character of `before`. Offsets "
        "start at 0, but you do not need to subtract 1 from a length.",
        "How many characters are to the left of the quote?",
        [lambda b, q: [len(b) - 1, len(b + q) - 1], lambda b, q: [len(b) - 1, len(b + q)]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "stopped on the last letter",
        "Your end is 1 too low. The end is the offset after the quote's last character.",
        "How many characters does `text[3:3]` hold?",
        [lambda b, q: [len(b), len(b + q) - 1]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "length for end",
        "Your second number is the length of the quote. The end counts from the start of the "
        "whole text, so it also counts `before`.",
        "Can the end of a span be smaller than its start?",
        [lambda b, q: [len(b), len(q)]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "found an earlier copy",
        "A search stops at the first copy of the quote, and that copy can be inside `before`. "
        "Count the characters instead.",
        'What does your function give for `"a"` after `"a"`?',
        [by_search, lambda b, q: [(b + q).find(q), len(b + q)]],
        example=("ab", "a"),
    ),
]
