"""Lesson 16: the wrong answers that the checker can explain, under each exercise's name."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from spanlib.course import kit

from . import reference


def shares(token: reference.Token, start: int, end: int) -> bool:
    return bool(token[0] == reference.TEXT and token[1] < end and start < token[2])


def answer(
    belongs: Callable[[reference.Token, int, int], bool] = shares,
    needed: Callable[[list[list[Any]]], int] = lambda seen: len(set().union(*seen)),
) -> Callable[[reference.Windows, list[int]], reference.Ranges]:
    """An answer with its own idea of which tokens are the label's, or of how many are enough."""

    def token_ranges(windows: reference.Windows, label: list[int]) -> reference.Ranges:
        found = [[i for i, token in enumerate(w) if belongs(token, *label)] for w in windows]
        enough = needed([[tuple(w[i]) for i in f] for w, f in zip(windows, found, strict=True)])
        return [[f[0], f[-1] + 1] if f and len(f) >= enough else None for f in found]

    return token_ranges


def by_offsets_alone(windows: reference.Windows, label: list[int]) -> reference.Ranges:
    as_text = [reference.in_text([token[1:] for token in window]) for window in windows]
    needed = {tuple(token) for window in as_text for token in window if shares(token, *label)}
    found = [[i for i, token in enumerate(window) if tuple(token) in needed] for window in as_text]
    return [[own[0], own[-1] + 1] if own and len(own) == len(needed) else None for own in found]


def collecting_by_offsets(windows: reference.Windows, label: list[int]) -> reference.Ranges:
    own = [t for window in windows for t in window if t[1] < label[1] and label[0] < t[2]]
    return [
        [w.index(own[0]), w.index(own[-1]) + 1] if own and own[0] in w and own[-1] in w else None
        for w in windows
    ]


def without_the_others(windows: reference.Windows, label: list[int]) -> reference.Ranges:
    return reference.ranges_oracle(
        [[token for token in window if token[0] == reference.TEXT] for window in windows], label
    )


def first_window_only(windows: reference.Windows, label: list[int]) -> reference.Ranges:
    found = reference.ranges_oracle(windows, label)
    return [None if any(found[:n]) else each for n, each in enumerate(found)]


def within_edges(windows: reference.Windows, label: list[int]) -> reference.Ranges:
    texts = [[token for token in window if token[0] == reference.TEXT] for window in windows]
    return [
        found if text[0][1] <= label[0] and label[1] <= text[-1][2] else None
        for text, found in zip(texts, reference.ranges_oracle(windows, label), strict=True)
    ]


def without_the_empty_case(windows: reference.Windows, label: list[int]) -> reference.Ranges:
    if not any(shares(token, *label) for window in windows for token in window):
        raise IndexError("list index out of range")
    return reference.ranges_oracle(windows, label)


def with_a_single_none(windows: reference.Windows, label: list[int]) -> reference.Ranges | None:
    has_tokens = any(shares(token, *label) for window in windows for token in window)
    return reference.ranges_oracle(windows, label) if has_tokens else None


def in_characters(windows: reference.Windows, label: list[int]) -> reference.Ranges:
    return [
        found and [window[found[0]][1], window[found[1] - 1][2]]
        for window, found in zip(windows, reference.ranges_oracle(windows, label), strict=True)
    ]


def looking_for(end: int) -> Callable[[reference.Windows, list[int]], reference.Ranges]:
    """An answer that tests for one of the label's end tokens, and then looks up both."""

    def token_ranges(windows: reference.Windows, label: list[int]) -> reference.Ranges:
        own = [token for window in windows for token in window if shares(token, *label)]
        return [
            [w.index(own[0]), w.index(own[-1]) + 1] if own and own[end] in w else None
            for w in windows
        ]

    return token_ranges


WRITE = [
    kit.Misconception(
        "taught part of a label",
        "You gave a range to a window that has only some of the label's tokens. That window "
        "must get `None`. First collect the label's tokens from all the windows.",
        "How many tokens does the label have? How many of them are in this window?",
        [answer(needed=lambda seen: 1)],
        example=(reference.OVERLAPPING, [6, 11]),
    ),
    kit.Misconception(
        "chose the window with the most tokens",
        "The window with the most of the label's tokens may still lack one. Sometimes no window "
        "has all of them.",
        "Two windows each have one token of a two-token label. Which of them holds it?",
        [answer(needed=lambda seen: max(map(len, seen)))],
        example=(reference.cut(reference.FOUR, 3, 0), [0, 11]),
    ),
    kit.Misconception(
        "counted a shared token twice",
        "A token in an overlap is in two windows, but it is one token of the label.",
        "If you add up what each window has of the label, can any window reach that sum?",
        [answer(needed=lambda seen: sum(map(len, seen)))],
        example=(reference.OVERLAPPING, [6, 11]),
    ),
    kit.Misconception(
        "took the question for the text",
        "In some tests, a window also holds the question's tokens. They are never part "
        "of the label. Use `in_label`, which gives `False` for them.",
        "Two tokens of one window start at 0. What tells them apart?",
        [
            answer(lambda t, start, end: t[1] < end and start < t[2]),
            by_offsets_alone,
            collecting_by_offsets,
        ],
        example=(reference.framed(reference.APART, [0, 4]), [0, 2]),
    ),
    kit.Misconception(
        "counted from the text's first token",
        "The indexes count everything in the window. The question and any special tokens "
        "have indexes too, so do not remove them before you count.",
        "What is at index 0 of this window?",
        [without_the_others],
        example=(reference.framed(reference.APART, [0, 4]), [6, 8]),
    ),
    kit.Misconception(
        "gave the last token's index",
        "`window[i:j]` must be the label's tokens, so `j` is the index of the last token plus 1.",
        "What does your range slice out of the window, for a label of one token?",
        [
            lambda *args: [
                found and [found[0], found[1] - 1] for found in reference.ranges_oracle(*args)
            ]
        ],
        example=(reference.APART, [0, 5]),
    ),
    kit.Misconception(
        "left out a partly covered token",
        "A token belongs to the label if the label covers any part of it. It need not be "
        "completely inside the label.",
        "The label ends in the middle of a token. Which token has the label's last character?",
        [answer(lambda t, start, end: t[0] == reference.TEXT and start <= t[1] and t[2] <= end)],
        example=(reference.APART, [1, 5]),
    ),
    kit.Misconception(
        "took a token that only touches",
        "A token that ends where the label starts, or starts where it ends, shares no "
        "character with it.",
        "Which character is in both `[0, 2]` and `[2, 4]`?",
        [
            answer(lambda t, start, end: t[0] == reference.TEXT and t[1] <= end and start <= t[2]),
            answer(lambda t, start, end: t[0] == reference.TEXT and t[1] <= end and start < t[2]),
            answer(lambda t, start, end: t[0] == reference.TEXT and t[1] < end and start <= t[2]),
        ],
        example=([reference.in_text([[0, 2], [2, 4], [4, 6]])], [2, 4]),
    ),
    kit.Misconception(
        "stopped at the first window",
        "A label inside an overlap is whole in more than one window, and each gets a range.",
        "If the second window gets `None`, what is it taught about those words?",
        [first_window_only],
        example=(reference.OVERLAPPING, [3, 8]),
    ),
    kit.Misconception(
        "forgot a label with no tokens",
        "A label can have no tokens. Then your list is empty, and has no first item. Test for "
        "an empty list, and give `None` for every window.",
        "Which tokens does a label have if it covers only a space?",
        [without_the_empty_case],
        example=(reference.APART, [2, 3]),
    ),
    kit.Misconception(
        "one None for all the windows",
        "When the label has no tokens, you return a single `None`. Return a list, with one `None` "
        "for each window: `[None] * len(windows)`.",
        "How many results does the caller expect?",
        [with_a_single_none],
        example=(reference.APART, [2, 3]),
    ),
    kit.Misconception(
        "asked for every character",
        "A window needs every token of the label. Some of the label's characters may be in "
        "no token, such as a space at its edge.",
        "Which token holds the label's last character?",
        [within_edges, reference.by_edges],
        example=([reference.FOUR[:2]], [0, 6]),
    ),
    kit.Misconception(
        "gave character offsets",
        "A range holds indexes into the window, and not the tokens' offsets in the text. "
        "`window.index(token)` gives a token's index.",
        "What does `window[i:j]` give with your two numbers?",
        [in_characters],
        example=(reference.APART, [6, 11]),
    ),
    kit.Misconception(
        "looked for only one end",
        "A window needs both the first and the last token. Test each of them: "
        "`a and b in window` looks only for `b`.",
        "Which of the two tokens does your `if` look for?",
        [looking_for(-1), looking_for(0)],
        example=(reference.APART, [3, 8]),
    ),
]


def trusting(
    choose: Callable[[list[reference.Vote]], str],
) -> Callable[[reference.Windows], reference.Entities]:
    return lambda windows: reference.entities(reference.tagged_words(windows, choose))


def window_by_window(windows: reference.Windows) -> reference.Entities:
    return [entity for window in windows for entity in reference.read_back_oracle([window])]


def piece_by_piece(windows: reference.Windows) -> reference.Entities:
    return reference.read_back_oracle(
        [[[start, end, start, tag] for start, end, _, tag in w] for w in windows]
    )


def ends_at_a_first_piece(windows: reference.Windows) -> reference.Entities:
    first_ends = {start: end for window in windows for start, end, _, _ in window}
    return reference.entities(
        [[start, first_ends[start], tag] for start, _, tag in reference.tagged_words(windows)]
    )


def needs_a_beginning(windows: reference.Windows) -> reference.Entities:
    begun = {start for start, _, tag in reference.tagged_words(windows) if tag[0] == "B"}
    return [entity for entity in reference.read_back_oracle(windows) if entity[0] in begun]


def ignores_the_kind(windows: reference.Windows) -> reference.Entities:
    words = reference.tagged_words(windows)
    for before, word in pairwise(words):
        if word[2][0] == "I" and before[2] != "O":
            word[2] = "I" + before[2][1:]
    return reference.entities(words)


def reading_kinds(
    kind_of: Callable[[str], str],
) -> Callable[[reference.Windows], reference.Entities]:
    def answer(windows: reference.Windows) -> reference.Entities:
        words = reference.tagged_words(windows)
        return reference.entities(
            [[a, b, tag if tag == "O" else tag[:2] + kind_of(tag)] for a, b, tag in words]
        )

    return answer


def without_the_edges(windows: reference.Windows) -> reference.Entities:
    inner = {token[0] for window in windows for token in window[1:-1]}
    kept = [token for token in chosen_tokens(windows) if token[0] in inner]
    return reference.read_back_oracle([kept])


def chosen_tokens(windows: reference.Windows) -> list[reference.Token]:
    word_at = {token[0]: token[2] for window in windows for token in window}
    apart = [[[start, end, start, tag] for start, end, _, tag in w] for w in windows]
    return [[start, end, word_at[start], tag] for start, end, tag in reference.tagged_words(apart)]


FURTHER = [
    kit.Misconception(
        "read each window alone",
        "Your function makes names inside each window. Then a name can appear twice, or in "
        "halves. First choose one tag for each token of the text.",
        "Which window could see that this name goes on?",
        [
            window_by_window,
            lambda windows: sorted(map(list, set(map(tuple, window_by_window(windows))))),
        ],
        example=reference.ACROSS,
    ),
    kit.Misconception(
        "used the tag of a later token",
        "A word takes the tag of its first token. Ignore the tags of its other tokens.",
        "Which two tokens have the same word number?",
        [piece_by_piece],
        example=reference.tagged(2, 0, "O B-X", words=[0, 0]),
    ),
    kit.Misconception(
        "ended at a word's first token",
        "The tag comes from a word's first token, but the word ends where its last token ends.",
        "Would this give Tromsø, or T?",
        [ends_at_a_first_piece],
        example=reference.tagged(2, 0, "B-X I-X", words=[0, 0]),
    ),
    kit.Misconception(
        "always believed the same window",
        "Where two windows have a token, believe the one in which the token is further from the "
        "nearer edge. That can be the earlier window or the later one.",
        "How many tokens lie between this one and the nearer edge, in each window?",
        [trusting(lambda votes: votes[0][1]), trusting(lambda votes: votes[-1][1])],
        example=reference.DISPUTED,
    ),
    kit.Misconception(
        "gave a tie to the later window",
        "If the token is equally far from an edge in both windows, the earlier window wins.",
        "Does your comparison replace a tag when the distances are equal?",
        [trusting(lambda votes: reference.widest(votes[::-1]))],
        example=reference.tagged(4, 3, "O O B-X O", "O B-Y O O"),
    ),
    kit.Misconception(
        "kept the smallest distance",
        "The largest distance wins, because there the model saw more words around the token.",
        "Which way does your comparison point?",
        [trusting(lambda votes: min(votes, key=lambda vote: vote[0])[1])],
        example=reference.tagged(3, 2, "O B-X O", "O B-Y O"),
    ),
    kit.Misconception(
        "lost the tokens at an edge",
        "A token at the edge has distance 0, and it may be in no other window. Always keep a "
        "token the first time that you see its start.",
        "What does your code do with the first token of the first window?",
        [without_the_edges],
        example=reference.tagged(2, 0, "B-X O"),
    ),
    kit.Misconception(
        "dropped an I- with no B-",
        "If an `I-` has nothing to continue, it starts a new name.",
        "What should happen to a word whose tag is `I-X`, after an `O`?",
        [needs_a_beginning],
        example=reference.tagged(3, 0, "O I-X O"),
    ),
    kit.Misconception(
        "continued another kind",
        "An `I-` continues a name only if their kinds are the same.",
        "Is `B-X I-Y` one name, or two?",
        [ignores_the_kind],
        example=reference.tagged(2, 0, "B-X I-Y"),
    ),
    kit.Misconception(
        "cut the kind short",
        "The kind is all of the tag after its first two characters. It may have a hyphen, "
        "a B or an I of its own.",
        "What do `split`, `lstrip` and `replace` make of this tag?",
        [
            reading_kinds(lambda tag: tag.split("-")[1]),
            reading_kinds(lambda tag: tag.split("-")[-1]),
            reading_kinds(lambda tag: tag.lstrip("BI-")),
            reading_kinds(lambda tag: tag.replace("B-", "").replace("I-", "")),
        ],
        example=reference.tagged(1, 0, "B-BI-WEEKLY"),
    ),
]
