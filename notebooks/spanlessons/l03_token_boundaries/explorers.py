"""Lesson 03: the explorers."""

from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import WRITE, measure_the_gap
from .figures import sum_row
from .reference import MESSAGE, TWO_SPACES, Tokens, add_widths, in_the_gaps, previous_end, tokenize

LONGEST_MADE_UP = 500  # characters of stand-in text for a counterexample


def measured_end(tokens: Tokens, j: int) -> int:
    if not 0 < j <= len(tokens):
        return -1
    start, end = tokens[j - 1]
    return measure_the_gap(tokens, j - 1) + end - start


# Each has a function for the start, and one for the end.
METHODS: dict[str, Any] = {
    "measure the gap": (measure_the_gap, measured_end),
    "add the lengths": (add_widths, add_widths),
    "always after the gap": (spanlib.token_boundary, spanlib.token_boundary),
    "look up both": (spanlib.token_boundary, previous_end),
}


def show(text: str, i: int, j: int, method: str) -> kit.View:
    tokens = tokenize(text)
    axis = in_the_gaps(tokens)
    find_start, find_end = METHODS[method]
    start, end = find_start(tokens, i), find_end(tokens, j)
    found = i in axis and j in axis and i < j
    strong = (start, end) if found else ()
    ok = found and (start, end) == (tokens[i][0], tokens[j - 1][1])
    rows: list[kit.Row] = [
        kit.Bars("the model", [kit.Bar(i, j, f"{i} to {j}", axis=axis, drag=("i", "j"))]),
        kit.Boxes("tokens", [kit.Box(left, right, text[left:right]) for left, right in tokens]),
        kit.Text("text", text, marks=[(start, end, "mark" if ok else "bad")] if found else []),
        kit.Ticks("offsets", {n: n for n in sorted({0, *strong}) if n <= len(text)}, strong=strong),
    ]
    measured = ""
    if found and find_start is measure_the_gap and len(tokens) > 1:
        gap = tokens[1][0] - tokens[0][1]
        rows.append(sum_row(tokens[:i], gap, len(text)))
        measured = f"The first gap is {gap} wide. "
    picture = kit.Picture(
        rows, f"{kit.quoted(text)} in {len(tokens)} tokens, from boundary {i} to {j}."
    )
    if not found:
        message = f"Choose at least one token, between the boundaries 0 and {len(tokens)}."
        return kit.View(picture, None, message)
    first, last = tokens[i][0], tokens[j - 1][1]
    shown = kit.quoted(text[start:end]) if start < len(text) else "outside the text"
    message = f"{measured}The highlight is {shown}, at {start} to {end}."
    if not ok:
        message += f" It should be {kit.quoted(text[first:last])}, at {first} to {last}."
    return kit.View(picture, ok, message)


def as_fields(tokens: Tokens, i: int) -> kit.State | None:
    """A text that has these tokens: a word for each, or a comma where it is one character."""
    if tokens and tokens[-1][1] > LONGEST_MADE_UP:
        return None
    text = ""
    for start, end in tokens:
        text = text.ljust(start) + ("," if end - start == 1 else kit.letters(end - start))
    fields = {"text": text, "i": i, "j": max(i, len(tokens)), "method": "look up both"}
    return fields if tokenize(text) == [list(token) for token in tokens] else None


def settle(state: kit.State, changed: set[str]) -> kit.State:
    """While the reader edits the message, the model still finds the city."""
    if "text" not in changed or changed & {"i", "j"}:
        return {}
    words = [state["text"][start:end] for start, end in tokenize(state["text"])]
    if "Oslo" not in words or "\\" in state["text"]:  # An escape is not read yet.
        return {}
    return {"i": words.index("Oslo"), "j": words.index("Oslo") + 1}


def preset(text: str, i: int) -> kit.State:
    return {"text": text, "i": i, "j": i + 1, "method": "measure the gap"}


EXPLORER = kit.Explorer(
    id="token-gaps",
    title="Where does the new guess put the highlight?",
    controls=[
        kit.Choice("method", "function", list(METHODS)),
        kit.Number("i", "from boundary", low=-9),
        kit.Number("j", "to boundary", low=-9),
        kit.TextBox("text", "text"),
    ],
    presets={
        "two spaces": preset(TWO_SPACES, 3),
        "one space": preset(MESSAGE, 3),
        "Rome,Oslo": preset("Rome,Oslo", 2),
    },
    folded=["method", "i", "j"],
    show=show,
    settle=settle,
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
    if not tokens:
        raise spanlib.SpanError("The message has no words.")
    starts = {n: start for n, (start, _) in enumerate(tokens)}
    ends = {n + 1: end for n, (_, end) in enumerate(tokens)}
    i, j = min(max(i, 0), len(tokens) - 1), min(max(j, 1), len(tokens))
    start, end = add_widths(tokens, i), add_widths(tokens, j)
    answer = kit.Bar(i, j, f"{i} to {j}", axis=starts, end_axis=ends, drag=("i", "j"))
    rows: list[kit.Row] = [
        kit.Bars("the model", [answer]),
        kit.Boxes("word number", [kit.Box(a, b, str(n)) for n, (a, b) in enumerate(tokens)]),
        kit.Text("the app", text, marks=[(start, end, "mark")]),
    ]
    meant = text[tokens[i][0] : tokens[j - 1][1]] if i < j else ""
    shown = kit.quoted(text[start:end])
    message = f"The model means {kit.quoted(meant)}, and the app highlights {shown}."
    if i >= j:
        message = "Choose at least one word."
    elif text[start:end] == meant:
        message += " It is the only word with no space before it."
    return kit.View(kit.Picture(rows, message), i < j and text[start:end] == meant, message)


FIRST = kit.compact(
    "falling-behind",
    "Drag the blue handles. Find the one word that the app highlights correctly.",
    show_the_app,
    text=MESSAGE,
    i=3,
    j=4,
)
