"""Lesson 09: the explorers."""

import ast
from functools import lru_cache
from typing import Any, cast

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE, label_bars, label_rows, token_rows
from .reference import Answer, Labels, Range, Tokens, look_up, token_range_oracle, touching

OPENING = "Kim left Oslo last May"
# Each recorded text, with the span that the explorer starts from.
LABELS = {
    OPENING: (9, 13),
    "Fly to 東京 today": (7, 9),
    "Tea 🫖 time": (4, 5),
    "Peruvian coffee": (0, 4),
    "Meet Zoë in Tromsø": (12, 18),
    "A cafe\u0301 in Rio": (2, 7),
    "東京都に住む": (0, 2),
}
ATTEMPTS: dict[str, Answer] = {"touching": touching, "look up end - 1": look_up}
PASTED = "pasted offsets"
NAME = "CITY"
LISTED, LISTED_BEFORE = 24, 6  # tokens whose pieces and tags are spelt out, around the label


@lru_cache(maxsize=8)
def tokenized(text: str, tokenizer: str, offsets: str) -> kit.recorded.Tokenized:
    if tokenizer != PASTED:
        return kit.recorded.tokenize(tokenizer, text)
    try:
        tokens = [list(token) for token in ast.literal_eval(offsets.strip())]
    except (SyntaxError, ValueError, TypeError):
        raise spanlib.SpanError(
            "Paste the offsets as a list of pairs, such as [(0, 3), (4, 8)]."
        ) from None
    spanlib.Tokens(
        tokens, text=text
    )  # It refuses tokens that are out of order or outside the text.
    return kit.recorded.Tokenized([text[start:end] for start, end in tokens], tokens)


def settle(state: kit.State, changed: set[str]) -> kit.State:
    """Pasted offsets are put to use, and one of the lesson's texts brings its own span."""
    if "offsets" in changed and "tokenizer" not in changed and state["offsets"]:
        return {"tokenizer": PASTED}
    if "text" in changed and not changed & {"start", "end"} and state["text"] in LABELS:
        return dict(zip(("start", "end"), LABELS[state["text"]], strict=True))
    return {}


def show(
    text: str, tokenizer: str, method: str, start: int, end: int, offsets: str = ""
) -> kit.View:
    pieces, tokens = tokenized(text, tokenizer, offsets)
    span = [start, end]
    rows = label_rows(text, span, live=True)
    alt = (
        f"The span {span} of {kit.quoted(text)}, which has {len(tokens)} tokens under {tokenizer}."
    )
    if start > end:
        rows += token_rows(tokens, None, None, pieces)
        return kit.View(
            kit.Picture(rows, alt), None, "Outside the domain: the span ends before it starts."
        )
    if method in ATTEMPTS:
        actual, expected = ATTEMPTS[method](tokens, span), token_range_oracle(tokens, span)
    else:
        found = spanlib.span_to_tokens(tokens, span, cast(kit.Mode, method))
        actual = expected = list(found) if found else None
    i, j = actual or (0, 0)
    back = spanlib.tokens_to_span(tokens, (i, j)) if i < j else None
    message = f"{kit.quoted(text[start:end])} gets " + (f"tokens {i}:{j}" if actual else "no token")
    message += f", which come back as {kit.quoted(back.of(text))}." if back else "."
    if actual != expected:
        message += f" It should get {'{}:{}'.format(*expected) if expected else 'none'}."
    rows += token_rows(tokens, actual, expected, pieces)
    ok = actual == expected if method in ATTEMPTS else None
    return kit.View(kit.Picture(rows, alt), ok, message, listed(pieces, i, j))


def listed(pieces: list[str], i: int, j: int) -> list[tuple[str, str]]:
    first = max(min(i - LISTED_BEFORE, len(pieces) - LISTED), 0)
    shown = range(len(pieces))[first : first + LISTED]
    tags = ["B" if n == i < j else "I" if i < n < j else "O" for n in shown]
    which = f" {shown.start}:{shown.stop}" if len(shown) < len(pieces) else ""
    return [(f"pieces{which}", repr([pieces[n] for n in shown])), (f"tags{which}", " ".join(tags))]


def tokens_in(text: str, tokenizer: str, offsets: str, **_fields: Any) -> Tokens:
    return tokenized(text, tokenizer, offsets).offsets


def range_bars(result: Range, **fields: Any) -> list[kit.Bar]:
    if result is None:
        return []
    (i, j), tokens = result, tokens_in(**fields)
    held = [token for token in tokens[i:j] if token[0] < token[1]] or [[0, 0]]
    return [kit.Bar(held[0][0], held[-1][1], f"tokens {i}:{j}")]


def pasting(tokens: Tokens, span: list[int]) -> kit.State:
    """The fields that show an exercise's input, on a stand-in text."""
    text = kit.letters(max(end for _, end in [*tokens, span]))
    return preset(text, PASTED, "expand", span) | {"offsets": str(tokens)}


def pasting_one(tokens: Tokens, labels: Labels) -> kit.State | None:
    return pasting(tokens, labels[0][:2]) if len(labels) == 1 else None


def preset(text: str, tokenizer: str, method: str, span: list[int] | None = None) -> kit.State:
    start, end = span or LABELS[text]
    chosen = {"text": text, "tokenizer": tokenizer, "method": method}
    return chosen | {"start": start, "end": end, "offsets": ""}


EXPLORER = kit.Explorer(
    id="subwords",
    title="One label, three real tokenizers",
    controls=[
        kit.TextBox("text", "text"),
        kit.Choice(
            "tokenizer", "tokenizer", ["bert-base-cased", "gpt2", "xlm-roberta-base", PASTED]
        ),
        kit.Choice("method", "method", [*ATTEMPTS, "expand", "contract", "strict"]),
        kit.Number("start", "start", high=kit.length_of("text")),
        kit.Number("end", "end", high=kit.length_of("text")),
        kit.TextBox("offsets", "offsets from another tokenizer", escapes=False, limit=50_000),
    ],
    presets={
        "one word too many": preset(OPENING, "gpt2", "touching"),
        "teapot": preset("Tea 🫖 time", "gpt2", "look up end - 1"),
        "Peru": preset("Peruvian coffee", "bert-base-cased", "strict"),
        "lost accent": preset("A cafe\u0301 in Rio", "xlm-roberta-base", "expand"),
    },
    show=show,
    settle=settle,
    yours=[
        kit.Yours(
            WRITE,
            arguments=lambda start, end, **fields: (tokens_in(**fields), [start, end]),
            fields=pasting,
            bars=range_bars,
        ),
        kit.Yours(
            FURTHER,
            arguments=lambda start, end, **fields: (tokens_in(**fields), [[start, end, NAME]]),
            fields=pasting_one,
            bars=label_bars,
        ),
    ],
)


def show_first(start: int, end: int) -> kit.View:
    start, end = (min(edge, len(OPENING)) for edge in (start, end))
    view = show(OPENING, "gpt2", "touching", start, end)
    tokens = tokenized(OPENING, "gpt2", "").offsets
    if view.ok is None or not (taken := touching(tokens, [start, end])):
        return kit.View(view.picture, None, view.message)
    learnt = OPENING[tokens[taken[0]][0] : tokens[taken[1] - 1][1]]
    message = f"You label {OPENING[start:end]!r}. The model is taught {learnt!r}."
    return kit.View(view.picture, view.ok, message)


FIRST = kit.compact(
    "first-subwords",
    "Drag the label. When does the extra word go away? (Ġ stands for a space.)",
    show_first,
    start=9,
    end=13,
)
