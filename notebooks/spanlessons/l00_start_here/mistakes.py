"""Lesson 00: the wrong answers that the checker can explain, under each exercise's name."""

from spanlib.course import kit

WRITE = [
    kit.Misconception(
        "fitted one example",
        "It returns the same two numbers whatever it is given. They suit one example, and the "
        "check tries many.",
        "Which of the two arguments does your function look at?",
        [lambda _before, _quote: [0, 4]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "counted from one",
        "The start is one too high. Position 0 comes before the first character.",
        "If `before` is empty, where does the quote start?",
        [lambda b, q: [len(b) + 1, len(b + q) + 1], lambda b, q: [len(b) + 1, len(b + q)]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "stopped on the last letter",
        "The end names the quote's last character. It should be the position after it.",
        "How many characters does `text[3:3]` hold?",
        [lambda b, q: [len(b), len(b + q) - 1]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "length for end",
        "The second number is the quote's length. The end counts from the start of the text.",
        "Can a span end at a smaller number than it starts at?",
        [lambda b, q: [len(b), len(q)]],
        example=("Gate ", "12"),
    ),
    kit.Misconception(
        "found an earlier copy",
        "A search stops at the first copy of the quote, which may lie in `before`.",
        'What does your function give for `"a"` after `"a"`?',
        [lambda b, q: [(b + q).find(q), (b + q).find(q) + len(q)]],
        example=("ab", "a"),
    ),
]
