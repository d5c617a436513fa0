"""Lesson 03: the explorers."""

from functools import lru_cache
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import WRITE, token_bars
from .reference import Tokens, add_widths, boundaries, oracle, previous_end

LONGEST_MADE_UP = 500  # characters of stand-in text for a counterexample

METHODS: dict[str, Any] = {
    "add the widths": add_widths,
    "previous end": previous_end,
    "look it up": spanlib.token_boundary,
}


@lru_cache(maxsize=4)  # a drag asks again for the same text
def tokenize(text: str) -> Tokens:
    return [list(word) for word in kit.words.split(text)]


def show(text: str, i: int, j: int, method: str) -> kit.View:
    tokens = tokenize(text)
    axis = boundaries(tokens)
    start, end = METHODS[method](tokens, i), METHODS[method](tokens, j)
    want = [oracle(tokens, i), oracle(tokens, j)]
    ok, found = [start, end] == want, -1 not in want and i <= j
    rows: list[kit.Row] = [
        token_bars(tokens),
        kit.Text("text", text, marks=[(start, end, "mark")] if found else []),
        kit.Ticks("position", kit.numbers(0, len(text)), strong=(start, end)),
        kit.Bars(
            "result", [kit.Bar(start, end, f"[{start}, {end}]", kit.tone_of(ok))] if found else []
        ),
        kit.Divider(),
        kit.Ticks("boundary", axis, strong=(i, j)),
        kit.Bars("i to j", [kit.Bar(i, j, axis=axis, drag=("i", "j"))]),
    ]
    picture = kit.Picture(
        rows, f"{kit.quoted(text)} in {len(tokens)} tokens, from boundary {i} to {j}."
    )
    message = f"Boundaries {i} and {j} come out as {start} and {end}"
    if -1 in want:
        return kit.View(
            picture, None, f"{message}. Only 0 to {len(tokens)} exist; the rest give -1."
        )
    message += ", as they should." if ok else f". They are at {want[0]} and {want[1]}."
    covered = text[tokens[i][0] : tokens[j - 1][1]] if i < j else ""
    facts = [
        (f"text[{start}:{end}]", kit.quoted(text[start:end])),
        (f"tokens {i}:{j}", kit.quoted(covered)),
    ]
    return kit.View(picture, ok, message, facts)


def as_fields(tokens: Tokens, i: int) -> kit.State | None:
    """A text that has these tokens: a word for each, or a comma where it is one character."""
    if tokens and tokens[-1][1] > LONGEST_MADE_UP:
        return None
    text = ""
    for start, end in tokens:
        text = text.ljust(start) + ("," if end - start == 1 else kit.letters(end - start))
    fields = {"text": text, "i": i, "j": max(i, len(tokens)), "method": "look it up"}
    return fields if tokenize(text) == [list(token) for token in tokens] else None


EXPLORER = kit.Explorer(
    id="token-gaps",
    title="Tokens, and the gaps between them",
    controls=[
        kit.Choice("method", "method", list(METHODS)),
        kit.Number("i", "i", low=-9),
        kit.Number("j", "j", low=-9),
        kit.TextBox("text", "text"),
    ],
    presets={
        "the drift": {"text": "We fly to Oslo at six", "i": 3, "j": 4, "method": "add the widths"},
        "no gaps": {"text": "12+30=42", "i": 2, "j": 3, "method": "previous end"},
        "stray space": {"text": "We fly to Oslo at six", "i": 3, "j": 4, "method": "look it up"},
    },
    show=show,
    yours=[
        kit.Yours(
            WRITE,
            arguments=lambda text, i, **_: (tokenize(text), i),
            fields=as_fields,
            bars=lambda position, **_: [] if position == -1 else [kit.Bar(position, position)],
        )
    ],
)


def show_the_app(text: str, i: int, j: int) -> kit.View:
    tokens = tokenize(text)
    i, j = sorted(min(max(number, 0), len(tokens)) for number in (i, j))
    axis, start, end = boundaries(tokens), add_widths(tokens, i), add_widths(tokens, j)
    rows: list[kit.Row] = [
        kit.Bars("the model", [kit.Bar(i, j, axis=axis, drag=("i", "j"))]),
        kit.Ticks("word", axis, strong=(i, j)),
        kit.Text("the app", text, marks=[(start, end, "mark")]),
    ]
    meant = text[tokens[i][0] : tokens[j - 1][1]] if i < j else ""
    message = (
        f"The model means {kit.quoted(meant)}, and the app marks {kit.quoted(text[start:end])}."
    )
    return kit.View(kit.Picture(rows, message), text[start:end] == meant, message)


FIRST = kit.compact(
    "falling-behind",
    "Drag the handles to another word. Which one does the app get right?",
    show_the_app,
    text="We fly to Oslo at six",
    i=3,
    j=4,
)
