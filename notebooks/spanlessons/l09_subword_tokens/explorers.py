"""Lesson 09: the explorers."""

import ast
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE, label_bars, token_rows
from .figures import token_row
from .reference import (
    BERT,
    GPT2,
    JAPANESE,
    OPENING,
    XLM_R,
    Answer,
    Labels,
    Range,
    Tokens,
    covered,
    sharing,
    stop_at_the_end,
    touching,
)

# Each recorded text, with the span that the explorer starts from.
LABELS = {
    OPENING: (9, 13),
    JAPANESE: (7, 9),
    "Tea 🫖 time": (4, 5),
    "Peruvian coffee": (0, 4),
    "Meet Zoë in Tromsø": (12, 18),
    "A cafe\u0301 in Rio": (2, 7),
    "東京都に住む": (0, 2),
}
RULE, SHORTCUT = "share a character", "the shortcut"
METHODS: dict[str, Answer] = {RULE: sharing, SHORTCUT: stop_at_the_end, "touch": touching}
PASTED = "pasted offsets"
NAME = "CITY"
MOST_BOXES = 12


@lru_cache(maxsize=8)
def tokenized(text: str, tokenizer: str, offsets: str) -> Tokens:
    if tokenizer != PASTED:
        return kit.recorded.tokenize(tokenizer, text).offsets
    try:
        tokens = [list(token) for token in ast.literal_eval(offsets.strip())]
    except (SyntaxError, ValueError, TypeError):
        raise spanlib.SpanError(
            "Paste the offsets as a list of pairs, such as [(0, 3), (4, 8)]."
        ) from None
    spanlib.Tokens(tokens, text=text)  # It refuses tokens out of order, or outside the text.
    return tokens


def settle(state: kit.State, changed: set[str]) -> kit.State:
    """Pasted offsets are used until the text changes. A recorded text brings its own label."""
    new: kit.State = {}
    if "tokenizer" not in changed:
        if "offsets" in changed and state["offsets"]:
            new["tokenizer"] = PASTED
        elif "text" in changed and state["tokenizer"] == PASTED:
            new["tokenizer"] = GPT2
    if "text" in changed and not changed & {"start", "end"} and state["text"] in LABELS:
        new["start"], new["end"] = LABELS[state["text"]]
    return new


def in_bytes(text: str, tokenizer: str, tokens: Tokens) -> bool:
    """Whether the picture has a column for each byte: a short text with a character that is cut."""
    is_cut = any(right[0] < left[1] for left, right in pairwise(tokens))
    return tokenizer == GPT2 and is_cut and len(tokens) <= MOST_BOXES


def axis_of(text: str, tokenizer: str, tokens: Tokens) -> kit.Axis:
    if in_bytes(text, tokenizer, tokens):
        return dict(enumerate(accumulate((len(each.encode()) for each in text), initial=0)))
    return kit.numbers(0, len(text))


def byte_rows(
    text: str, tokens: Tokens, span: list[int], taken: range, wanted: range
) -> list[kit.Row]:
    """The characters, their bytes, and GPT-2's tokens, which spell each byte as one letter."""
    axis = axis_of(text, GPT2, tokens)
    characters = [
        kit.Box(
            axis[n], axis[n + 1], covered(text, [n, n + 1]), "mark" if n in range(*span) else None
        )
        for n in range(len(text))
    ]
    edges = accumulate(map(len, kit.recorded.tokenize(GPT2, text).pieces), initial=0)
    boxes = []
    for n, (left, right) in enumerate(pairwise(edges)):
        box = kit.Box(left, right, str(n), under=[str(list(tokens[n]))])
        if n in taken and n in wanted:
            box = replace(box, tone="good")
        elif n in taken:
            box = replace(box, tone="bad", under=[*box.under, "extra"])
        elif n in wanted:
            box = replace(box, tone="mark", under=[*box.under, "missed"])
        boxes.append(box)
    return [
        kit.Boxes("text", characters),
        kit.token_boxes("bytes", ["•"] * len(text.encode())),
        kit.Boxes("tokens", boxes),
    ]


def as_slice(found: Range) -> str:
    return f"tokens[{found[0]}:{found[1]}]" if found else "None"


def show(
    text: str, tokenizer: str, method: str, start: int, end: int, offsets: str = ""
) -> kit.View:
    tokens, span = tokenized(text, tokenizer, offsets), [start, end]
    axis = axis_of(text, tokenizer, tokens) if start <= end else kit.numbers(0, len(text))
    label = kit.Bar(start, end, f"{start} to {end}", "mark", axis, drag=("start", "end"))
    rows: list[kit.Row] = [
        kit.Bars("label", [label]),
        kit.Ticks("offset", axis, strong=span),
        kit.Text("text", text, marks=[(start, end, "mark")]),
    ]
    alt = f"The label {span} in {kit.quoted(text)}, which has {len(tokens)} tokens."
    if start > end:
        rows += token_rows(tokens, span, None, None, text)
        return kit.View(kit.Picture(rows, alt), None, "The label ends before it starts.")
    actual, expected = METHODS[method](tokens, span), sharing(tokens, span)
    if actual and actual[0] < actual[1]:
        left, right = tokens[actual[0]][0], tokens[actual[1] - 1][1]
        highlight = [kit.Bar(left, right, f"{left} to {right}", axis=axis)]
        shown = kit.quoted(covered(text, [left, right]))
        message = f"The range is {as_slice(actual)}, and its highlight is {shown}."
    else:
        highlight = []
        message = "The label gets no token."
    if actual != expected:
        message += f" The correct range is {as_slice(expected)}."
    if in_bytes(text, tokenizer, tokens):
        rows[-1:] = byte_rows(text, tokens, span, range(*actual or [0]), range(*expected or [0]))
    else:
        rows += token_rows(tokens, span, actual, expected, text)
    rows.append(kit.Bars("highlight", highlight))
    return kit.View(kit.Picture(rows, alt), actual == expected, message)


def tokens_in(text: str, tokenizer: str, offsets: str, **_fields: Any) -> Tokens:
    return tokenized(text, tokenizer, offsets)


def range_bars(result: Range, **fields: Any) -> list[kit.Bar]:
    if result is None:
        return []
    (i, j), tokens = result, tokens_in(**fields)
    held = [token for token in tokens[i:j] if token[0] < token[1]] or [[0, 0]]
    axis = axis_of(fields["text"], fields["tokenizer"], tokens)
    return [kit.Bar(held[0][0], held[-1][1], as_slice([i, j]), axis=axis)]


def trip_bars(trip: Any, **fields: Any) -> list[kit.Bar]:
    axis = axis_of(fields["text"], fields["tokenizer"], tokens_in(**fields))
    return [replace(bar, axis=axis) for bar in label_bars(trip)]


def pasting(tokens: Tokens, span: list[int]) -> kit.State:
    """The fields that show an exercise's input, on a stand-in text."""
    text = kit.letters(max(end for _, end in [*tokens, span]))
    return preset(text, PASTED, RULE, span) | {"offsets": str(tokens)}


def pasting_one(tokens: Tokens, labels: Labels) -> kit.State | None:
    return pasting(tokens, labels[0][:2]) if len(labels) == 1 else None


def preset(text: str, tokenizer: str, method: str, span: list[int] | None = None) -> kit.State:
    start, end = span or LABELS[text]
    chosen = {"text": text, "tokenizer": tokenizer, "method": method}
    return chosen | {"start": start, "end": end, "offsets": ""}


EXPLORER = kit.Explorer(
    id="subwords",
    title="Which tokens does the label get?",
    controls=[
        kit.Choice("tokenizer", "tokenizer", [BERT, GPT2, XLM_R, PASTED]),
        kit.Choice("method", "method", list(METHODS)),
        kit.TextBox("text", "text"),
        kit.Number("start", "start", high=kit.length_of("text")),
        kit.Number("end", "end", high=kit.length_of("text")),
        kit.TextBox("offsets", "offsets from another tokenizer", escapes=False, limit=50_000),
    ],
    folded=["tokenizer", "method", "text", "start", "end", "offsets"],
    presets={
        "the shortcut": preset(JAPANESE, GPT2, SHORTCUT),
        "read every token": preset(JAPANESE, GPT2, RULE),
    },
    show=show,
    settle=settle,
    yours=[
        kit.Yours(
            WRITE,
            arguments=lambda start, end, **fields: (tokens_in(**fields), [start, end]),
            fields=pasting,
            bars=range_bars,
            right=sharing,
        ),
        kit.Yours(
            FURTHER,
            arguments=lambda start, end, **fields: (tokens_in(**fields), [[start, end, NAME]]),
            fields=pasting_one,
            bars=trip_bars,
        ),
    ],
)


def show_first(start: int, end: int) -> kit.View:
    start, end = (min(edge, len(OPENING)) for edge in (start, end))
    tokens, axis = tokenized(OPENING, GPT2, ""), kit.numbers(0, len(OPENING))
    first, stop = touching(tokens, [start, end]) or (0, 0)
    right = sharing(tokens, [start, end]) or [0, 0]
    marks: kit.Marks = [(right[0], right[1], "good"), (first, stop, "bad")]
    label = kit.Bar(start, end, f"{start} to {end}", "mark", axis, drag=("start", "end"))
    rows: list[kit.Row] = [
        kit.Bars("label", [label]),
        kit.Ticks("offset", axis, strong=(start, end)),
        kit.Text("text", OPENING),
        token_row("tokens", OPENING, tokens, marks),
    ]
    taken = "".join(OPENING[left:right] for left, right in tokens[first:stop])
    message = f"The label is {OPENING[start:end]!r}. The script takes {taken!r}."
    if [first, stop] != right:
        message += " A red token is outside the label."
    return kit.View(kit.Picture(rows, message), [first, stop] == right, message)


FIRST = kit.compact(
    "first-subwords",
    "Drag the label onto “left”. Does the script fail there too? (␣ is a space)",
    show_first,
    start=9,
    end=13,
)
