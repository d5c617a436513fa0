"""Lesson 09: the still pictures, and the example that is worked by hand."""

from collections.abc import Sequence

import spanlib
from spanlib.course import kit

from .reference import BERT, GPT2, OPENING, OSLO, Tokens, covered, shares, token_range_oracle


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


def real_list() -> kit.Picture:
    pieces, tokens = kit.recorded.tokenize(BERT, "Meet Zoë in Tromsø")
    cells = [
        kit.GridCell(piece, "mark" if shares(5, 8, *token) else None)
        for piece, token in zip(pieces, tokens, strict=True)
    ]
    grid = kit.Grid(
        "",
        ["index", *map(str, range(len(tokens)))],
        [
            ["token", *cells],
            ["start", *(str(start) for start, _ in tokens)],
            ["end", *(str(end) for _, end in tokens)],
        ],
    )
    return kit.Picture([grid], f"BERT's tokens are {' '.join(pieces)}. Zoë is tokens 2, 3 and 4.")


def teapot() -> kit.Picture:
    text = "Tea 🫖 time"
    tokens = offsets(GPT2, text)
    rows = labelled(text, [4, 5], tokens)
    for index, token in enumerate(tokens):
        tone: kit.Tone = "mark" if shares(4, 5, *token) else "plain"
        rows.append(kit.Bars(f"token {index}", [kit.Bar(token[0], token[1], tone=tone)]))
    return kit.Picture(rows, "Token 1 is at 3 to 5. Tokens 2 and 3 are both at 4 to 5.")


def tags_and_back() -> kit.Picture:
    text, peru = "Peruvian coffee", [0, 4]
    tokens = offsets(GPT2, text)
    tags = spanlib.to_bio(tokens, [[*peru, "PLACE"]], mode="expand")
    ((start, end, _),) = spanlib.from_bio(tokens, tags)
    rows = [
        *labelled(text, peru, tokens),
        token_row("tokens", text, tokens, under=tags),
        kit.Bars("from the tags", [kit.Bar(start, end, text[start:end], "bad")]),
    ]
    return kit.Picture(rows, f"The label Peru gets the tags {tags}, which mean {text[start:end]}.")


FIGURES = {
    "two-tokenizers": two_tokenizers,
    "real-token-list": real_list,
    "teapot-tokens": teapot,
    "tags-and-back": tags_and_back,
}


def range_steps() -> list[kit.Step]:
    tokens = offsets(GPT2, OPENING)
    parts = [(max(start, OSLO[0]), min(end, OSLO[1])) for start, end in tokens]
    first, stop = token_range_oracle(tokens, OSLO) or (0, 0)
    left, right = tokens[first]

    def picture(step: int, alt: str) -> kit.Picture:
        tests = [kit.GridCell(f"{a} < {b}", "good" if a < b else "dropped") for a, b in parts]
        grid = kit.Grid(
            "",
            ["index", *map(str, range(len(tokens)))],
            [
                ["token", *map(str, tokens)],
                ["later start", *(str(start) for start, _ in parts)],
                ["earlier end", *(str(end) for _, end in parts)],
                ["shares?", *(tests if step > 1 else [""] * len(tokens))],
            ],
        )
        marks: kit.Marks = [(first, stop, "good")] if step > 1 else []
        result = [kit.Bar(left, right, f"[{first}, {stop}]", "good")] if step > 2 else []
        indexes = [str(index) for index in range(len(tokens))]
        rows = [
            *labelled(OPENING, OSLO, tokens),
            token_row("tokens", OPENING, tokens, marks, indexes),
            kit.Bars("range", result),
            grid,
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Find each shared part",
            "The part that two spans share begins at the later start, and stops at the earlier "
            "end. For the token `[8, 13]` and the label `[9, 13]`, that is 9 to 13.",
            picture(1, "A table gives the later start and the earlier end for each token."),
        ),
        kit.Step(
            "Keep the tokens that share",
            "A shared part has characters only if its start is less than its end. Token 3 has "
            "the part 13 to 13. It touches the label, but shares no character.",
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
