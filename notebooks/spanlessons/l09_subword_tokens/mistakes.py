"""Lesson 09: the wrong answers that the checker can explain, under each exercise's name."""

from collections.abc import Callable
from itertools import takewhile

from spanlib.course import kit

from . import reference


def first_equal(tokens: reference.Tokens, span: list[int]) -> reference.Range:
    found = reference.token_range_oracle(tokens, span)
    return found and [found[0], tokens.index(tokens[found[1] - 1]) + 1]


def counts_hits(tokens: reference.Tokens, span: list[int]) -> reference.Range:
    found = reference.token_range_oracle(tokens, span)
    return found and [found[0], found[0] + sum(reference.shares(*token, *span) for token in tokens)]


def stops_past_the_span(tokens: reference.Tokens, span: list[int]) -> reference.Range:
    return reference.token_range_oracle(
        list(takewhile(lambda token: token[0] < span[1], tokens)), span
    )


def every_index(tokens: reference.Tokens, span: list[int]) -> reference.Range:
    return [n for n, token in enumerate(tokens) if reference.shares(*token, *span)] or None


def in_characters(tokens: reference.Tokens, span: list[int]) -> reference.Range:
    found = reference.token_range_oracle(tokens, span)
    return found and [tokens[found[0]][0], tokens[found[1] - 1][1]]


WRITE = [
    kit.Misconception(
        "touching for sharing",
        "It takes a token that only touches the label. Such a token has none of "
        "the label's characters.",
        "Which character is in both `[3, 6]` and `[6, 9]`?",
        [
            reference.touching,
            reference.taking(lambda left, right, start, end: left <= end and start < right),
            reference.taking(lambda left, right, start, end: left < end and start <= right),
            reference.taking(lambda left, right, s, e: left < right and left <= e and s <= right),
        ],
        example=([[0, 2], [3, 6], [8, 9]], [2, 3]),
    ),
    kit.Misconception(
        "one token per character",
        "It looks up the token for the first character and the token for the last. A "
        "character may be in several tokens, or in none.",
        "How many tokens can hold the last character? What if it is a space?",
        [
            reference.look_up,
            lambda tokens, span: reference.look_up(tokens, span) if span[0] < span[1] else None,
        ],
        example=([[0, 2], [1, 2], [1, 2]], [0, 2]),
    ),
    kit.Misconception(
        "shared with nothing",
        "An empty token or label has no characters, so it shares none. Compare the later start "
        "with the earlier end, and this case needs no extra code.",
        "Which character does `[1, 1]` hold?",
        [
            reference.taking(lambda left, right, start, end: left < end and start < right),
            reference.taking(lambda left, right, s, e: s < e and left < e and s < right),
        ],
        example=([[0, 0], [2, 2], [3, 5]], [0, 5]),
    ),
    kit.Misconception(
        "gave an empty span a token",
        "An empty span has no characters, so no token shares one with it, not even the "
        "token around it.",
        "Which character of `[0, 2]` is also in `[1, 1]`?",
        [reference.taking(lambda left, right, s, e: left < right and left < e and s < right)],
        example=([[0, 1], [0, 2]], [1, 1]),
    ),
    kit.Misconception(
        "whole tokens only",
        "It takes only the tokens that lie wholly inside the span. One shared character is enough.",
        "If a token is a space and a word, does it lie inside the word's span?",
        [
            reference.taking(lambda left, right, start, end: start <= left < right <= end),
            reference.taking(lambda left, right, start, end: start <= left and right <= end),
        ],
        example=([[0, 2], [2, 6]], [2, 4]),
    ),
    kit.Misconception(
        "stopped on the last token",
        "Your second number is the index of the last token. Add 1, because a slice does not "
        "include its stop.",
        "What is in `tokens[2:2]`?",
        [reference.taking(reference.shares, past_last=0)],
        example=([[0, 2], [3, 6]], [3, 6]),
    ),
    kit.Misconception(
        "renumbered the tokens",
        "It removes the empty tokens and then counts. The model still has them, so the "
        "numbers must count them too.",
        "Which token is number 0 for the model?",
        [
            lambda tokens, span: reference.token_range_oracle(
                [t for t in tokens if t[0] < t[1]], span
            ),
            lambda tokens, span: reference.token_range_oracle(
                [t for t in tokens if t[1] > 0], span
            ),
        ],
        example=([[0, 0], [0, 2], [3, 6]], [3, 6]),
    ),
    kit.Misconception(
        "stopped at an empty token",
        "It ends the range at the first token that shares nothing. An empty token shares "
        "nothing, and more of the label can follow it.",
        "Which tokens lie between the first that shares a character and the last?",
        [reference.stop_early],
        example=([[0, 2], [2, 2], [3, 6]], [0, 6]),
    ),
    kit.Misconception(
        "numbered a token by its span",
        "`tokens.index(token)` finds the first token with that span, and several can have the "
        "same one. Get the indexes from `enumerate`.",
        "What does `[[0, 1], [0, 1]].index([0, 1])` give for the second?",
        [first_equal],
        example=([[1, 2], [1, 2], [1, 2]], [0, 2]),
    ),
    kit.Misconception(
        "counted the tokens that share",
        "It counts the tokens that share, and adds that count to the first index. An empty token "
        "between them shares nothing, and is still in the range.",
        "How many tokens are in `tokens[0:3]`? Must they all share a character?",
        [counts_hits],
        example=([[0, 0], [0, 2], [2, 2], [2, 2], [3, 6], [6, 8]], [0, 8]),
    ),
    kit.Misconception(
        "trusted an empty token's position",
        "It stops looking at the first token that starts past the span. Only tokens with "
        "characters are in order. An empty one can have any position.",
        "Where in the list is `[SEP]`, and what are its offsets?",
        [stops_past_the_span],
        example=([[3, 3], [0, 3]], [0, 3]),
    ),
    kit.Misconception(
        "listed every index",
        "It returns the index of each of the label's tokens. A range has just two numbers: the "
        "first index, and one more than the last.",
        "Which slice of `tokens` gives the tokens 1, 2 and 3?",
        [every_index],
        example=([[0, 0], [0, 2], [2, 4], [4, 6]], [0, 6]),
    ),
    kit.Misconception(
        "gave offsets for indexes",
        "It finds the right tokens, but returns their offsets in the text. A range counts tokens.",
        "Does `tokens[first:stop]` give the label's tokens?",
        [in_characters],
        example=([[0, 2], [3, 6]], [3, 6]),
    ),
    kit.Misconception(
        "swapped min and max",
        "It takes the earlier start and the later end. That covers both spans. The shared part "
        "runs from the later start to the earlier end.",
        "Which part do `[0, 2]` and `[3, 6]` share? What does your code say?",
        [reference.taking(lambda left, right, start, end: min(left, start) < max(right, end))],
        example=([[0, 1], [2, 3], [4, 5]], [2, 3]),
    ),
    kit.Misconception(
        "looked only at the token's start",
        "It takes a token only if the token starts inside the label. A token can start earlier, "
        "and still share a character.",
        "The token `␣Oslo` starts at 8, and the label at 9. Do they share a character?",
        [reference.taking(lambda left, right, start, end: left < right and start <= left < end)],
        example=([[0, 2], [2, 6]], [1, 3]),
    ),
]


def careless(
    *slips: str, name_in: Callable[[str], str] = lambda tag: tag[2:]
) -> Callable[[reference.Tokens, reference.Labels], reference.Trip]:
    """An answer that writes tags and reads them back, with the named slips."""

    def write(tokens: reference.Tokens, labels: reference.Labels) -> list[str] | None:
        tags = ["O"] * len(tokens)
        for start, end, name in labels:
            held = [n for n, (a, b) in enumerate(tokens) if a < b and start < b and a < end]
            if not held or start == end:
                if "drops" in slips:
                    continue
                return None
            whole = range(held[0], held[-1] + 1)
            looked_at = (held[0], held[-1]) if "ends" in slips else whole
            for n in held if "holes" in slips else whole:
                if tags[n] != "O" and n in looked_at and "overwrites" not in slips:
                    return None
                tags[n] = f"I-{name}" if n > held[0] and "only B" not in slips else f"B-{name}"
        return tags

    def answer(tokens: reference.Tokens, labels: reference.Labels) -> reference.Trip:
        if (tags := write(tokens, labels)) is None:
            return None
        back: reference.Labels = []
        for (start, end), tag, before in zip(tokens, tags, ["O", *tags], strict=False):
            name = name_in(tag) if tag != "O" else ""
            if tag[0] == "I" or ("merges" in slips and tag != "O" and before[2:] == name):
                back[-1][1] = back[-1][1] if "ignores I" in slips else end
            elif tag != "O":
                back.append([start, end, name])
        return [tags, sorted(labels) if "echoes" in slips else back]

    return answer


FURTHER = [
    kit.Misconception(
        "dropped a label",
        "A label that gets no token is lost, but the tags look complete. Return `None`.",
        "How would anyone learn that the training data had lost that label?",
        [careless("drops")],
        example=(reference.WORDS, [[4, 5, "PER"]]),
    ),
    kit.Misconception(
        "overwrote a tag",
        "Two labels need one token, and the later one takes it. They need not overlap for "
        "that to happen.",
        "What was that token's tag before you wrote to it?",
        [careless("overwrites"), careless("overwrites", "drops")],
        example=(reference.WORDS, [[0, 2, "PER"], [2, 4, "CITY"]]),
    ),
    kit.Misconception(
        "looked only at the ends",
        "It checks that a label's first and last tokens are free. Another label may lie "
        "wholly between them.",
        "Which of the tags that you write did you look at first?",
        [careless("ends")],
        example=([[0, 1], [1, 2], [2, 3]], [[1, 2, "CITY"], [0, 3, "PER"]]),
    ),
    kit.Misconception(
        "merged two neighbours",
        "Two labels with one name come back as one. A B starts a new label, whatever is before it.",
        "Why does BIO have both B and I?",
        [careless("merges")],
        example=(reference.WORDS, [[0, 4, "PER"], [5, 9, "PER"]]),
    ),
    kit.Misconception(
        "left a hole in a label",
        "An empty token in the middle of a label is tagged O, which ends the label. Every "
        "token in the range gets a tag.",
        "What does a reader of tags make of B, O, I?",
        [careless("holes")],
        example=([[0, 4], [4, 4], [5, 9]], [[0, 9, "CITY"]]),
    ),
    kit.Misconception(
        "cut the name at a hyphen",
        "Only the first hyphen of a tag divides it. The name may hold more.",
        'What does `"B-WORK-OF-ART".split("-")` give?',
        [careless(name_in=lambda tag: tag.split("-")[1])],
        example=(reference.WORDS, [[0, 4, "WORK-OF-ART"]]),
    ),
    kit.Misconception(
        "took too much off the name",
        "`lstrip` and `replace` can remove letters of the name too. The "
        "prefix is the tag's first two characters.",
        'What do `"B-BRAND".lstrip("BI-")` and `"B-SUB-TYPE".replace("B-", "")` give?',
        [
            careless(name_in=lambda tag: tag.lstrip("BI-")),
            careless(name_in=lambda tag: tag.replace("B-", "")),
        ],
        example=(reference.WORDS, [[0, 4, "B-MOVIE"]]),
    ),
    kit.Misconception(
        "handed the labels back",
        "The labels come back just as they went in. Tags know only whole tokens, so the "
        "edges have to be the tokens' edges.",
        "Could you find those offsets from the tokens and the tags alone?",
        [careless("echoes")],
        example=(reference.WORDS, [[5, 7, "PER"]]),
    ),
    kit.Misconception(
        "wrote B for every token",
        "Only the first token of a label gets a B. With a B on each token, one label comes back "
        "as several.",
        "Which tag does the label's second token get?",
        [careless("only B")],
        example=(reference.WORDS, [[0, 9, "CITY"]]),
    ),
    kit.Misconception(
        "did not read the I tags",
        "Each label comes back as its first token only. An I moves the end of the newest label.",
        "Where does a label with the tags B, I end?",
        [careless("ignores I")],
        example=(reference.WORDS, [[0, 9, "CITY"]]),
    ),
    kit.Misconception(
        "kept the B in the name",
        "The name comes back with `B-` in front of it. The name is `tag[2:]`.",
        "Which name went in, and which came back?",
        [careless(name_in=lambda tag: tag)],
        example=(reference.WORDS, [[0, 4, "CITY"]]),
    ),
]
