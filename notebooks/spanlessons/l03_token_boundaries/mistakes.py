"""Lesson 03: the wrong answers that the checker can explain, under each exercise's name."""

from spanlib.course import kit

from .reference import Tokens, add_widths, boundaries, oracle, previous_end


def just_index(tokens: Tokens, i: int) -> int:
    if i < len(tokens):
        return tokens[i][0]
    return tokens[-1][1] if tokens else 0


WRITE = [
    kit.Misconception(
        "added the widths",
        "The sum of the widths leaves out whatever lies before and between the tokens.",
        "Which token does the space between two words belong to?",
        [
            add_widths,
            lambda t, i: sum(end - start for start, end in t[:i]),
            lambda t, i: add_widths(t, i) + (t[0][0] if t and 0 <= i <= len(t) else 0),
        ],
        example=([[0, 2], [5, 8], [9, 11]], 2),
    ),
    kit.Misconception(
        "trusted the index",
        "Python counts a negative index from the back, so `tokens[-1]` is the last token. "
        "There is no boundary -1, and the brief says to refuse it.",
        "Which values of `i` are valid for two tokens? What does yours do with the rest?",
        [
            just_index,
            lambda t, i: t[i][0],
            lambda t, i: -1 if i > len(t) else just_index(t, i),
        ],
        example=([[0, 2], [5, 8]], -1),
    ),
    kit.Misconception(
        "clamped the index",
        "An index past the final boundary is not the final boundary. It must give -1.",
        "Two tokens have three boundaries. What does yours say about a fourth?",
        [
            lambda t, i: -1 if i < 0 else just_index(t, i),
            lambda t, i: just_index(t, max(i, 0)),
        ],
        example=([[0, 2], [5, 8]], 3),
    ),
    kit.Misconception(
        "refused with None",
        "Where there is no such boundary, the brief asks for -1. A function that runs off "
        "its last line returns `None`.",
        "Which `return` does an index of 9 reach?",
        [lambda t, i: boundaries(t).get(i)],
        example=([[0, 2], [5, 8]], 3),
    ),
    kit.Misconception(
        "previous token's end",
        "Where one token ends is where the next starts only if no gap lies between them.",
        "In `[[0, 2], [5, 8]]`, is boundary 1 before the gap or after it?",
        [previous_end],
        example=([[1, 2], [5, 8]], 1),
    ),
    kit.Misconception(
        "forgot the final boundary",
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
        "The final boundary is the only one that is the end of a token. All the others are starts.",
        "Which of the last token's two numbers is furthest to the right?",
        [lambda t, i: t[-1][0] if t and i == len(t) else oracle(t, i)],
        example=([[0, 2], [6, 8]], 2),
    ),
    kit.Misconception(
        "forgot the empty list",
        "With no tokens there is no last token to look at. Boundary 0 still exists, and it "
        "is at position 0.",
        "What is `tokens[-1]` when the list is empty?",
        [
            lambda t, i: t[-1][1] if i == len(t) else oracle(t, i),
            lambda t, i: oracle(t, i) if t else -1,
        ],
        example=([], 0),
    ),
    kit.Misconception(
        "no tokens, so any index",
        "With no tokens it gives 0 for every `i`. Only boundary 0 exists, and the rest are "
        "refused.",
        "Which comes first in your code, the test of `i` or the test for an empty list?",
        [lambda t, i: oracle(t, i) if t else 0],
        example=([], -1),
    ),
    kit.Misconception(
        "first boundary at 0",
        "It puts boundary 0 at position 0. A text can begin with a gap, and then its first "
        "token starts later.",
        'Where does the first token of `"  Hi"` start?',
        [lambda t, i: oracle(t, i) if i else 0],
        example=([[2, 4]], 0),
    ),
]
