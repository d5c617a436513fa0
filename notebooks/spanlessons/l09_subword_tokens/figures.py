"""Lesson 09: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import spanlib
from spanlib.course import kit

from .reference import (
    BERT,
    GPT2,
    OPENING,
    OSLO,
    XLM_R,
    Tokens,
    covered,
    shares,
    token_range_oracle,
)

# Texts with their tokens: from gpt2, and from roberta-base without its special tokens.
BERGEN = "Kim left Bergen last May", [[0, 3], [3, 8], [8, 12], [12, 15], [15, 20], [20, 24]]
NEW_YORK = "New  York", [[0, 3], [4, 4], [5, 9]]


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


def empty_tokens() -> kit.Picture:
    text, tokens = NEW_YORK
    rows: list[kit.Row] = [
        kit.Ticks("offset", {edge: edge for token in tokens for edge in token}),
        kit.Text("text", text),
        token_row("tokens", text, tokens, under=[str(token) for token in tokens]),
        kit.Bars("empty token", [kit.Bar(a, b, str([a, b])) for a, b in tokens if a == b]),
    ]
    return kit.Picture(rows, "New York with two spaces. An empty token lies between the two words.")


def teapot() -> kit.Picture:
    text = "Tea 🫖 time"
    pieces, tokens = kit.recorded.tokenize(GPT2, text)
    column = kit.unit_axis(text, "utf8")
    edges = pairwise(accumulate(map(len, pieces), initial=0))  # a piece has a letter for each byte
    boxes = []
    for index, ((left, right), (start, end)) in enumerate(zip(edges, tokens, strict=True)):
        tone: kit.Tone | None = "good" if shares(4, 5, start, end) else None
        span = str([start, end])
        boxes.append(kit.Box(column[left], column[right], f"token {index}", tone, [span]))
    its_bytes = [kit.Box(column[4 + n], column[5 + n], f"byte {n + 1}") for n in range(4)]
    rows = [
        *labelled(text, [4, 5], tokens),
        kit.Boxes("bytes", its_bytes),
        kit.Boxes("tokens", boxes),
    ]
    alt = "Token 1 has the space and two of the teapot's bytes. Tokens 2 and 3 have one byte each."
    return kit.Picture(rows, alt)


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
    "empty-tokens": empty_tokens,
    "covers-more": lambda: coverage(GPT2, "Peruvian coffee", [0, 4]),
    "covers-less": lambda: coverage(XLM_R, "A cafe\u0301 in Rio", [2, 7]),
    "teapot-tokens": teapot,
    "tags-and-back": tags_and_back,
}


def range_steps() -> list[kit.Step]:
    (text, tokens), label = BERGEN, [9, 15]
    parts = [(max(start, label[0]), min(end, label[1])) for start, end in tokens]
    first, stop = token_range_oracle(tokens, label) or (0, 0)
    indexes = [str(index) for index in range(len(tokens))]

    def picture(step: int, bars: kit.Bars, alt: str) -> kit.Picture:
        def row(name: str, cells: Sequence[str | kit.GridCell]) -> list[str | kit.GridCell]:
            return [name, *(cell if step > 1 or n == first else "" for n, cell in enumerate(cells))]

        tests = [kit.GridCell("yes", "good") if a < b else kit.GridCell("no") for a, b in parts]
        table = [
            row("later start", [str(start) for start, _ in parts]),
            row("earlier end", [str(end) for _, end in parts]),
            row("shares?", tests),
        ]
        marks: kit.Marks = [(first, stop if step > 1 else first + 1, "good")]
        rows = [
            *labelled(text, label, tokens),
            token_row("tokens", text, tokens, marks, indexes),
            bars,
            kit.Grid("", ["token", *indexes], table),
        ]
        return kit.Picture(rows, alt)

    shared = [kit.Bar(start, end, f"{start} to {end}") for start, end in parts[first:stop]]
    result = kit.Bar(tokens[first][0], tokens[stop - 1][1], f"tokens[{first}:{stop}]", "good")
    return [
        kit.Step(
            "Find the shared part",
            "Token 2 is `[8, 12]`, and the label is `[9, 15]`. Their shared part runs from the "
            "later start, `max(8, 9)`, to the earlier end, `min(12, 15)`. That is 9 to 12.",
            picture(1, kit.Bars("shared", shared[:1]), "Token 2 shares 9 to 12 with the label."),
        ),
        kit.Step(
            "Keep the tokens that share",
            "Do the same for every token. Keep the token if the later start is less than the "
            "earlier end. For token 4 both are 15, so it only touches the label. For tokens 0, 1 "
            "and 5 the start is after the end, so there is no shared part.",
            picture(2, kit.Bars("shared", shared), "Tokens 2 and 3 share characters."),
        ),
        kit.Step(
            "Give the range",
            "The first token that we kept is 2, and the last is 3. A slice stops one after its "
            "last item, so the token range is `[2, 4]`.",
            picture(3, kit.Bars("range", [result]), "The token range is 2 to 4."),
        ),
    ]


BY_HAND = kit.by_hand("token-range-by-hand", "Which tokens belong to “Bergen”?", range_steps())
