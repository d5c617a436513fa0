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
    look_up,
    shares,
    token_range_oracle,
)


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
    pieces = ["<s>", "New", "␣", "York", "</s>"]
    tokens = [[0, 0], [0, 3], [4, 4], [5, 9], [0, 0]]  # from roberta-base
    first, stop = token_range_oracle(tokens, [0, 9]) or (0, 0)
    marks: kit.Marks = [(n, n + 1, "good") for n, (a, b) in enumerate(tokens) if shares(a, b, 0, 9)]
    rows: list[kit.Row] = [
        kit.Ticks("index", kit.numbers(0, len(tokens) - 1, at=0.5)),
        kit.token_boxes("tokens", pieces, marks=marks, under=[tokens]),
        kit.Bars("range", [kit.Bar(first, stop, f"[{first}, {stop}]", "good")]),
    ]
    return kit.Picture(rows, "Tokens 0, 2 and 4 are empty. Token 1 is New, and token 3 is York.")


def teapot() -> kit.Picture:
    text = "Tea 🫖 time"
    pieces, tokens = kit.recorded.tokenize(GPT2, text)
    column = kit.unit_axis(text, "utf8")
    edges = pairwise(accumulate(map(len, pieces), initial=0))  # a piece has a letter for each byte
    boxes = []
    for index, ((left, right), (start, end)) in enumerate(zip(edges, tokens, strict=True)):
        tone: kit.Tone | None = "good" if shares(4, 5, start, end) else None
        boxes.append(kit.Box(column[left], column[right], f"token {index}", tone))
    its_bytes = [kit.Box(column[4 + n], column[5 + n], f"byte {n + 1}") for n in range(4)]
    rows = [
        *labelled(text, [4, 5], tokens),
        kit.Boxes("bytes", its_bytes),
        kit.Boxes("tokens", boxes),
    ]
    alt = "Token 1 has the space and two of the teapot's bytes. Tokens 2 and 3 have one byte each."
    return kit.Picture(rows, alt)


def shortcut() -> kit.Picture:
    text, label = "Tea 🫖 time", [4, 5]
    tokens = offsets(GPT2, text)
    taken = range(*look_up(tokens, label) or [0])
    rows = labelled(text, label, tokens)
    for index in range(*token_range_oracle(tokens, label) or [0]):
        start, end = tokens[index]
        note = "found" if index in taken else "missed"
        box = kit.Box(start, end, note, kit.tone_of(index in taken))
        rows.append(kit.Boxes(f"token {index}", [box]))
    return kit.Picture(rows, "Both searches stop at token 1. Tokens 2 and 3 are missed.")


def coverage(tokenizer: str, text: str, span: list[int]) -> kit.Picture:
    tokens = offsets(tokenizer, text)
    first, stop = token_range_oracle(tokens, span) or (0, 0)
    start, end = tokens[first][0], tokens[stop - 1][1]
    rows = [
        *labelled(text, span, tokens),
        token_row("tokens", text, tokens, [(first, stop, "good")]),
        kit.Bars("covered", [kit.Bar(start, end, text[start:end])]),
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
    "shortcut": shortcut,
    "tags-and-back": tags_and_back,
}


def range_steps() -> list[kit.Step]:
    tokens = offsets(GPT2, OPENING)
    parts = [(max(start, OSLO[0]), min(end, OSLO[1])) for start, end in tokens]
    first, stop = token_range_oracle(tokens, OSLO) or (0, 0)
    left, right = tokens[first]

    def picture(step: int, alt: str) -> kit.Picture:
        tests = [kit.GridCell("yes", "good") if a < b else kit.GridCell("no") for a, b in parts]
        grid = kit.Grid(
            "",
            ["index", *map(str, range(len(tokens)))],
            [
                ["token", *map(str, tokens)],
                ["later start", *(str(start) for start, _ in parts)],
                ["earlier end", *(str(end) for _, end in parts)],
                ["start < end?", *(tests if step > 1 else [""] * len(tokens))],
            ],
        )
        marks: kit.Marks = [(first, stop, "good")] if step > 1 else []
        shared = kit.Bars("shared", [kit.Bar(*parts[first], "{} to {}".format(*parts[first]))])
        result = kit.Bars("range", [kit.Bar(left, right, f"[{first}, {stop}]", "good")])
        indexes = [str(index) for index in range(len(tokens))]
        rows = [
            *labelled(OPENING, OSLO, tokens),
            token_row("tokens", OPENING, tokens, marks, indexes),
            result if step > 2 else shared,
            grid,
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Find each shared part",
            "Compare each token with the label. Take the later of the two starts, and the earlier "
            "of the two ends. For token 2, the shared part is 9 to 13.",
            picture(1, "A table gives the later start and the earlier end for each token."),
        ),
        kit.Step(
            "Keep the tokens that share",
            "Keep a token only if that start is less than that end. For token 3, both are 13. So "
            "token 3 touches the label, but shares no character.",
            picture(2, "Only token 2 shares a character with the label."),
        ),
        kit.Step(
            "Give the range",
            "The first index that we kept is 2, and so is the last. A slice stops one after its "
            "last item, so the range is `[2, 3]`. If we kept no token, there is no range.",
            picture(3, "The token range is 2 to 3."),
        ),
    ]


BY_HAND = kit.by_hand("token-range-by-hand", "Which tokens belong to “Oslo”?", range_steps())
