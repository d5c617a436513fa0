"""Lesson 03: the explorers."""

from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import WRITE, measure_the_gap
from .reference import MESSAGE, Tokens, add_widths, boundaries, oracle, previous_end, tokenize

LONGEST_MADE_UP = 500  # characters of stand-in text for a counterexample

METHODS: dict[str, Any] = {
    "add the lengths": add_widths,
    "previous end": previous_end,
    "measure_the_gap": measure_the_gap,
    "look it up": spanlib.token_boundary,
}


def show(text: str, i: int, j: int, method: str) -> kit.View:
    tokens = tokenize(text)
    axis = boundaries(tokens)
    start, end = METHODS[method](tokens, i), METHODS[method](tokens, j)
    want = [oracle(tokens, i), oracle(tokens, j)]
    ok, found = [start, end] == want, -1 not in want and i <= j
    rows: list[kit.Row] = [
        kit.Bars("the model", [kit.Bar(i, j, axis=axis, drag=("i", "j"))]),
        kit.Ticks("boundaries", axis, strong=(i, j)),
        kit.Bars("tokens", [kit.Bar(left, right, tone="dropped") for left, right in tokens]),
        kit.Text("text", text, marks=[(start, end, "mark")] if found else []),
        kit.Ticks("offsets", kit.numbers(0, len(text)), strong=(start, end)),
    ]
    picture = kit.Picture(
        rows, f"{kit.quoted(text)} in {len(tokens)} tokens, from boundary {i} to {j}."
    )
    message = f"For the boundaries {i} and {j}, this method gives {start} and {end}."
    if -1 in want:
        return kit.View(picture, None, f"{message} Only the boundaries 0 to {len(tokens)} exist.")
    if not ok:
        message += f" The right offsets are {want[0]} and {want[1]}."
    facts = [("highlight", kit.quoted(text[start:end])), ("tokens", kit.show_value(tokens))]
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
        kit.Number("i", "from boundary", low=-9),
        kit.Number("j", "to boundary", low=-9),
        kit.TextBox("text", "text"),
    ],
    presets={
        "the app": {"text": MESSAGE, "i": 3, "j": 4, "method": "add the lengths"},
        "previous end": {"text": MESSAGE, "i": 3, "j": 4, "method": "previous end"},
        "look it up": {"text": MESSAGE, "i": 3, "j": 4, "method": "look it up"},
    },
    folded=["i", "j"],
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
        kit.Ticks("words", axis, strong=(i, j)),
        kit.Text("the app", text, marks=[(start, end, "mark")]),
    ]
    meant = text[tokens[i][0] : tokens[j - 1][1]] if i < j else ""
    shown = kit.quoted(text[start:end])
    message = f"The model means {kit.quoted(meant)}, and the app highlights {shown}."
    return kit.View(kit.Picture(rows, message), i < j and text[start:end] == meant, message)


FIRST = kit.compact(
    "falling-behind",
    "Drag the handles to other words. Find the word that the app gets right",
    show_the_app,
    text=MESSAGE,
    i=3,
    j=4,
)
