"""Lesson 03: the wrong answers that the checker can explain, under each exercise's name."""

from spanlib.course import kit

from .reference import Tokens, add_widths, boundaries, oracle, previous_end


def just_index(tokens: Tokens, i: int) -> int:
    if i < len(tokens):
        return tokens[i][0]
    return tokens[-1][1] if tokens else 0


WRITE = [
    kit.Misconception(
        "added the lengths",
        "You add the lengths of the tokens. That leaves out the gaps before and between them.",
        "Which token does the space between two words belong to?",
        [
            add_widths,
            lambda t, i: sum(end - start for start, end in t[:i]),
            lambda t, i: add_widths(t, i) + (t[0][0] if t and 0 <= i <= len(t) else 0),
        ],
        example=([[0, 2], [5, 8], [9, 11]], 2),
    ),
    kit.Misconception(
        "did not check the boundary",
        "Check `i` before you read `tokens[i]`. Python accepts a negative `i`, but your function "
        "must return -1 for it. Check for an empty list too, because it has no token to read.",
        "Which values of `i` are valid for two tokens? What does yours do with the rest?",
        [
            just_index,
            lambda t, i: t[i][0],
            lambda t, i: -1 if i > len(t) else just_index(t, i),
        ],
        example=([[0, 2], [5, 8]], -1),
    ),
    kit.Misconception(
        "accepted a number that is too large",
        "When `i` is larger than `len(tokens)`, there is no such boundary. Return -1.",
        "Two tokens have three boundaries. What does yours say about a fourth?",
        [
            lambda t, i: -1 if i < 0 else just_index(t, i),
            lambda t, i: just_index(t, max(i, 0)),
        ],
        example=([[0, 2], [5, 8]], 3),
    ),
    kit.Misconception(
        "returned None",
        "Where there is no such boundary, return -1. A function that ends without a "
        "`return` gives `None`.",
        "Which `return` does an index of 9 reach?",
        [lambda t, i: boundaries(t).get(i)],
        example=([[0, 2], [5, 8]], 3),
    ),
    kit.Misconception(
        "previous token's end",
        "You return the end of the previous token. After a gap, the next token starts later.",
        "In `[[0, 2], [5, 8]]`, is boundary 1 before the gap or after it?",
        [previous_end],
        example=([[1, 2], [5, 8]], 1),
    ),
    kit.Misconception(
        "forgot the last boundary",
        "There is one more boundary than there are tokens: `i == len(tokens)` is valid.",
        "Which boundary would you use to say where the last token ends?",
        [
            lambda t, i: t[i][0] if 0 <= i < len(t) else -1,
            lambda t, i: t[i][0] if 0 <= i < len(t) else (0 if not t and i == 0 else -1),
        ],
        example=([[0, 2], [5, 8]], 2),
    ),
    kit.Misconception(
        "ended at the last start",
        "The last boundary is at the end of the last token. Only the others are at starts.",
        "Which of the last token's two numbers is furthest to the right?",
        [lambda t, i: t[-1][0] if t and i == len(t) else oracle(t, i)],
        example=([[0, 2], [6, 8]], 2),
    ),
    kit.Misconception(
        "forgot the empty list",
        "With no tokens there is no last token to look at. Boundary 0 still exists, and it "
        "is at offset 0.",
        "What is `tokens[-1]` when the list is empty?",
        [
            lambda t, i: t[-1][1] if i == len(t) else oracle(t, i),
            lambda t, i: oracle(t, i) if t else -1,
        ],
        example=([], 0),
    ),
    kit.Misconception(
        "no tokens, so any index",
        "With no tokens, you return 0 for every `i`. But only boundary 0 exists then, so the "
        "others must give -1.",
        "Which comes first in your code, the test of `i` or the test for an empty list?",
        [lambda t, i: oracle(t, i) if t else 0],
        example=([], -1),
    ),
    kit.Misconception(
        "first boundary at 0",
        "You put boundary 0 at offset 0. A text can begin with a gap, and then its first "
        "token starts later.",
        'Where does the first token of `"  Hi"` start?',
        [lambda t, i: oracle(t, i) if i else 0],
        example=([[2, 4]], 0),
    ),
]
