"""Lesson 09: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence

import spanlib
from spanlib.course import kit

from .reference import (
    BERT,
    GPT2,
    OPENING,
    OSLO,
    TWO_SPACES,
    Tokens,
    covered,
    token_range_oracle,
)

# A text with its tokens from gpt2.
BERGEN = "Kim flew to Bergen today", [[0, 3], [3, 8], [8, 11], [11, 15], [15, 18], [18, 24]]


def offsets(tokenizer: str, text: str) -> Tokens:
    return kit.recorded.tokenize(tokenizer, text).offsets


def token_row(
    label: str, text: str, tokens: Tokens, marks: kit.Marks = (), under: Sequence[str] = ()
) -> kit.Boxes:
    """Each token under the characters that it covers. ``marks`` count in tokens."""
    boxes = []
    for index, (start, end) in enumerate(tokens):
        tone = next((tone for first, stop, tone in marks if first <= index < stop), None)
        if start < end:
            name = covered(text, [start, end])
            boxes.append(kit.Box(start, end, name, tone, under[index : index + 1]))
    return kit.Boxes(label, boxes)


def labelled(text: str, span: list[int], tokens: Tokens) -> list[kit.Row]:
    edges = sorted({edge for each in [*tokens, span] for edge in each})
    return [
        kit.Ticks("offset", {edge: edge for edge in edges}, strong=span),
        kit.Text("text", text, marks=[(span[0], span[1], "mark")]),
    ]


def two_tokenizers() -> kit.Picture:
    bert, gpt2 = offsets(BERT, OPENING), offsets(GPT2, OPENING)
    rows = [
        *labelled(OPENING, OSLO, gpt2),
        token_row("BERT", OPENING, bert),
        token_row("GPT-2", OPENING, gpt2),
        kit.Band(*OSLO),
    ]
    alt = "BERT's tokens leave out the spaces. GPT-2's token for last starts where Oslo ends."
    return kit.Picture(rows, alt)


def empty_token() -> kit.Picture:
    text, tokens = TWO_SPACES
    rows = [
        *labelled(text, tokens[-1], tokens),
        token_row("tokens", text, tokens, under=[str(token) for token in tokens]),
        kit.Bars("empty token", [kit.Bar(a, b, str([a, b])) for a, b in tokens if a == b]),
    ]
    return kit.Picture(rows, "The token between the two spaces starts and ends at 9.")


def coverage(tokenizer: str, text: str, span: list[int]) -> kit.Picture:
    tokens = offsets(tokenizer, text)
    first, stop = token_range_oracle(tokens, span) or (0, 0)
    start, end = tokens[first][0], tokens[stop - 1][1]
    rows = [
        *labelled(text, span, tokens),
        token_row("tokens", text, tokens, [(first, stop, "good")]),
        kit.Bars("highlight", [kit.Bar(start, end, text[start:end])]),
    ]
    alt = f"The label is {text[span[0] : span[1]]}, and its tokens cover {text[start:end]}."
    return kit.Picture(rows, alt)


def tags_and_back() -> kit.Picture:
    text, peru = "Peruvian coffee", [0, 4]
    tokens = offsets(GPT2, text)
    tags = spanlib.to_bio(tokens, [[*peru, "PLACE"]], mode="expand")
    ((start, end, _),) = spanlib.from_bio(tokens, tags)
    rows = [
        *labelled(text, peru, tokens),
        token_row("tokens", text, tokens, under=tags),
        kit.Bars("from the tags", [kit.Bar(start, end, text[start:end])]),
    ]
    return kit.Picture(rows, f"The label Peru gets the tags {tags}, which mean {text[start:end]}.")


FIGURES = {
    "two-tokenizers": two_tokenizers,
    "empty-token": empty_token,
    "covers-more": lambda: coverage(GPT2, "Peruvian coffee", [0, 4]),
    "covers-less": lambda: coverage(BERT, OPENING, [9, 14]),
    "tags-and-back": tags_and_back,
}


def range_steps() -> list[kit.Step]:
    (text, tokens), label = BERGEN, [12, 18]
    parts = [(max(start, label[0]), min(end, label[1])) for start, end in tokens]
    first, stop = token_range_oracle(tokens, label) or (0, 0)
    indexes = [f"token {index}" for index in range(len(tokens))]

    def line(n: int, shown: range) -> list[str | kit.GridCell]:
        if n not in shown:
            return [indexes[n], " " * 16, " " * 16, ""]  # as wide as when it is filled
        (start, end), (later, earlier) = tokens[n], parts[n]
        return [
            indexes[n],
            f"max({start}, {label[0]}) = {later}",
            f"min({end}, {label[1]}) = {earlier}",
            kit.GridCell("yes", "good") if later < earlier else "no",
        ]

    def picture(shown: range, kept: range, bars: kit.Bars, alt: str) -> kit.Picture:
        heads = ["", "later start", "earlier end", "shares a character"]
        rows = [
            *labelled(text, label, tokens),
            token_row("tokens", text, tokens, [(kept.start, kept.stop, "good")], indexes),
            bars,
            kit.Grid("", heads, [line(n, shown) for n in range(first, len(tokens))]),
        ]
        return kit.Picture(rows, alt)

    one, every, kept = range(first, first + 1), range(len(tokens)), range(first, stop)
    shared = [kit.Bar(start, end, text[start:end]) for start, end in parts[first:stop]]
    result = kit.Bar(tokens[first][0], tokens[stop - 1][1], f"tokens[{first}:{stop}]", "good")
    return [
        kit.Step(
            "Find the shared part",
            "Token 3 is 11 to 15, and the label is 12 to 18. Their shared part begins at the later "
            "start, 12. It ends at the earlier end, 15.",
            picture(one, one, kit.Bars("shared", shared[:1]), "Token 3 shares 12 to 15."),
        ),
        kit.Step(
            "Keep the tokens that share",
            "Do the same for every token. If the later start is less than the earlier end, add the "
            "token's index to a list, `kept`. Here `kept` gets 3 and 4. For token 5, both numbers "
            "are 18: it only touches the label.",
            picture(every, kept, kit.Bars("shared", shared), "Tokens 3 and 4 share characters."),
        ),
        kit.Step(
            "Give the range",
            "The first index in `kept` is 3, and the last is 4. A slice must stop at 5 to include "
            "token 4. So the token range is `tokens[3:5]`.",
            picture(every, kept, kit.Bars("range", [result]), "The range is tokens 3 and 4."),
        ),
    ]


BY_HAND = kit.by_hand("token-range-by-hand", "Which tokens belong to “Bergen”?", range_steps())
