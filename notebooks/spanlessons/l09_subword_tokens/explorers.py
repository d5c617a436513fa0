"""Lesson 09: the explorers."""

import ast
from functools import lru_cache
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
    shares,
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


def byte_notes(text: str, tokenizer: str, tokens: Tokens) -> list[str]:
    """How many bytes each of GPT-2's tokens holds, where a character is cut into several."""
    notes = [""] * len(tokens)
    if tokenizer == GPT2:  # it spells each byte as one letter, and a space as Ġ
        for n, piece in enumerate(kit.recorded.tokenize(GPT2, text).pieces):
            if any(shares(*tokens[n], *other) for other in tokens[:n] + tokens[n + 1 :]):
                count, space = len(piece.removeprefix("Ġ")), "␣ + " * piece.startswith("Ġ")
                notes[n] = f": {space}{count} byte{'s' * (count > 1)}"
    return notes


def token_boxes(tokens: Tokens, taken: range, wanted: range, notes: list[str]) -> list[kit.Row]:
    """Green tokens are taken, and red ones are mistakes. One that overlaps goes a line lower."""
    lines: list[list[kit.Box]] = []
    for index, (start, end) in enumerate(tokens):
        tone: kit.Tone | None = "good" if index in taken else None
        if (index in taken) != (index in wanted):
            tone = "bad"
        box = kit.Box(start, end, f"token {index}{notes[index]}", tone)
        if free := next((line for line in lines if line[-1].end <= start), None):
            free.append(box)
        else:
            lines.append([box])
    return [kit.Boxes("" if n else "tokens", line) for n, line in enumerate(lines)]


def as_slice(found: Range) -> str:
    return f"tokens[{found[0]}:{found[1]}]" if found else "None"


def show(
    text: str, tokenizer: str, method: str, start: int, end: int, offsets: str = ""
) -> kit.View:
    tokens, span = tokenized(text, tokenizer, offsets), [start, end]
    axis = kit.numbers(0, len(text))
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
        highlight = [kit.Bar(left, right, f"{left} to {right}")]
        shown = kit.quoted(covered(text, [left, right]))
        message = f"The range is {as_slice(actual)}, and its highlight is {shown}."
    else:
        highlight = []
        message = "The label gets no token."
    if actual != expected:
        message += f" The correct range is {as_slice(expected)}."
    if len(tokens) <= MOST_BOXES and all(left < right for left, right in tokens):
        notes = byte_notes(text, tokenizer, tokens)
        rows += token_boxes(tokens, range(*actual or [0]), range(*expected or [0]), notes)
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
    return [kit.Bar(held[0][0], held[-1][1], as_slice([i, j]))]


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
            bars=label_bars,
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
