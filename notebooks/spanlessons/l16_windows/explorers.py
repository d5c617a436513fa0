"""Lesson 16: the explorers."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, MOST_DRAWN, WRITE, range_bar, stand_in_text
from .figures import frame, whole_text
from .reference import (
    BERT,
    CITY,
    LOG,
    QUESTION,
    TEXT,
    Windows,
)

AT_SPACES = "split at spaces"  # needs no vocabulary
ANY_PART, ONLY_WHOLE = "any part of a label", "only a whole label"
LONGEST = 512  # BERT's own limit


@lru_cache(maxsize=8)
def tokens_in(tokenizer: str, text: str) -> list[kit.Token]:
    if tokenizer == AT_SPACES:
        return [kit.Token(word[0], *word.span()) for word in re.finditer(r"\S+", text)]
    return kit.recorded.text_tokens(tokenizer, text)


@lru_cache(maxsize=8)
def token_axis(tokenizer: str, text: str) -> dict[int, float]:
    """Where each position of the text lies, in a picture that has one column for each token."""
    axis: dict[int, float] = {}
    tokens = tokens_in(tokenizer, text)
    for column, token in enumerate(tokens):
        for position in range(len(axis), token.end):
            axis[position] = column + max(position - token.start, 0) / max(
                token.end - token.start, 1
            )
    return axis | dict.fromkeys(range(len(axis), len(text) + 1), len(tokens))


class Scene(NamedTuple):
    """A text cut into windows. Each range counts in ``tokens``."""

    tokens: list[kit.Token]
    question: list[kit.Token]
    parts: list[range]
    label: range

    @property
    def touching(self) -> list[int]:
        return [n for n in range(len(self.parts)) if self.seen_by(n)]

    @property
    def drawn(self) -> range:
        """The windows around the label's start."""
        first = min(self.touching, default=0) - 1
        first = max(min(first, len(self.parts) - MOST_DRAWN), 0)
        return range(len(self.parts))[first : first + MOST_DRAWN]

    def seen_by(self, n: int) -> range:
        part = self.parts[n]
        return range(max(part.start, self.label.start), min(part.stop, self.label.stop))

    def span(self, part: range) -> tuple[int, int]:
        return self.tokens[part[0]].start, self.tokens[part[-1]].end

    def window(self, n: int) -> list[list[int]]:
        """Only the tokens that the picture draws, so no special ones."""
        asked = [[QUESTION, token.start, token.end] for token in self.question]
        return asked + [[TEXT, self.tokens[i].start, self.tokens[i].end] for i in self.parts[n]]

    def indexes(self, n: int) -> range:
        return range(len(self.question), len(self.question) + len(self.parts[n]))


def scene_of(
    tokenizer: str, text: str, question: str, length: int, stride: int, start: int, end: int
) -> Scene:
    tokens = tokens_in(tokenizer, text)
    asked = tokens_in(tokenizer, question) if question else []
    if stride >= length:
        raise spanlib.SpanError(f"The overlap must be less than the {length} tokens of a window.")
    parts = kit.cuts(len(tokens), length, stride)
    under = [i for i, token in enumerate(tokens) if max(token.start, start) < min(token.end, end)]
    label = range(under[0], under[-1] + 1) if under else range(0)
    return Scene(tokens, asked, parts if tokens else [], label)


def show(policy: str, **fields: Any) -> kit.View:
    scene, (text, start, end) = scene_of(**fields), (fields[k] for k in ("text", "start", "end"))
    whole = [n for n in scene.touching if scene.seen_by(n) == scene.label]
    taught = scene.touching if policy == ANY_PART else whole
    axis = token_axis(fields["tokenizer"], text)
    # A space has no column, so only the numbers show that a handle has crossed one.
    label = kit.Bar(start, end, f"{start} to {end}", "mark", axis, drag=("start", "end"))
    pieces = [token.piece for token in scene.tokens]
    tones = [kit.tone_of(n in whole) for n in range(len(scene.parts))]
    rows: list[kit.Row] = [kit.Bars("label", [label]), whole_text(pieces, scene.label)]
    if asked := [token.piece for token in scene.question]:
        rows.append(kit.token_boxes("question", asked, under=[range(len(asked))]))
    for n in scene.drawn:
        rows.append(frame(n, pieces, scene.parts[n], scene.label, tones[n], [scene.indexes(n)]))
    ok, message = verdict(scene, text, whole, taught)
    return kit.View(kit.Picture(rows, message), ok, message)


def verdict(
    scene: Scene, text: str, whole: list[int], taught: list[int]
) -> tuple[bool | None, str]:
    def words(part: range) -> str:
        return kit.quoted(text[slice(*scene.span(part))])

    if not scene.label:
        return None, "The label has no tokens, so no window can keep it."
    for n in taught:
        if n not in whole:
            seen = scene.seen_by(n)
            return False, (
                f"Window {n} teaches {words(seen)}. It has only {len(seen)} of the "
                f"{len(scene.label)} tokens of {words(scene.label)}."
            )
    if not whole:
        return False, f"No window has all of {words(scene.label)}, so the label is lost."
    if len(whole) > 1:
        return (
            True,
            f"{len(whole)} windows keep {words(scene.label)}, so it gets {len(whole)} ranges.",
        )
    return True, f"Window {whole[0]} keeps {words(scene.label)}."


def as_arguments(policy: str, **fields: Any) -> tuple[Windows, list[int]] | None:
    """The windows in the picture, if they are all that have a part of the label."""
    scene = scene_of(**fields)
    if not scene.drawn or not set(scene.touching) <= set(scene.drawn):
        return None
    return [scene.window(n) for n in scene.drawn], [fields["start"], fields["end"]]


def as_fields(windows: Windows, label: list[int]) -> kit.State:
    """A text whose words are the tokens. That holds any input with no special or touching ones."""
    texts = [[tuple(t[1:]) for t in window if t[0] == TEXT] for window in windows]
    return {
        "tokenizer": AT_SPACES,
        "policy": ONLY_WHOLE,
        "text": stand_in_text([span for text in texts for span in text], label[1]),
        "question": stand_in_text([t[1:] for t in windows[0] if t[0] == QUESTION]),
        "length": len(texts[0]),
        "stride": len(set(texts[0]) & set(texts[1])) if texts[1:] else 0,
        "start": label[0],
        "end": label[1],
    }


def result_bars(ranges: Any, **fields: Any) -> list[kit.Bar]:
    windows, _ = as_arguments(**fields) or ([], [])
    pairs = [(window, found) for window, found in zip(windows, ranges, strict=True) if found]
    bars = [range_bar(window, found) for window, found in pairs]
    axis = token_axis(fields["tokenizer"], fields["text"])
    return [kit.Bar(bar.start, bar.end, bar.label, axis=axis, placed=bar.placed) for bar in bars]


def preset(policy: str, stride: int) -> kit.State:
    return {
        "tokenizer": BERT,
        "policy": policy,
        "text": LOG,
        "question": "",
        "length": 9,
        "stride": stride,
        "start": CITY[0],
        "end": CITY[1],
    }


EXPLORER = kit.Explorer(
    id="windows",
    title="Which overlap keeps the label?",
    controls=[
        kit.Choice("policy", "a window keeps", [ANY_PART, ONLY_WHOLE]),
        kit.Number("length", "window size", low=1, high=LONGEST),
        kit.Number("stride", "overlap", high=LONGEST),
        kit.Choice("tokenizer", "tokenizer", [BERT, "gpt2", AT_SPACES]),
        kit.Number("start", "label start", high=kit.length_of("text")),
        kit.Number("end", "label end", high=kit.length_of("text")),
        kit.TextBox("question", "question"),
        kit.TextBox("text", "text", lines=2),
    ],
    presets={
        "no overlap": preset(ONLY_WHOLE, 0),
        "large overlap": preset(ONLY_WHOLE, 4) | {"length": 12},
    },
    folded=["policy", "tokenizer", "start", "end", "question", "text"],
    show=show,
    yours=[
        kit.Yours(WRITE, arguments=as_arguments, fields=as_fields, bars=result_bars),
        kit.Yours(FURTHER),
    ],
)


def show_one_window(text: str, length: int) -> kit.View:
    pieces = [token.piece for token in tokens_in(BERT, text)]
    city = range(pieces.index("New"), pieces.index("New") + 3) if "New" in pieces else range(0)
    axis, seen = kit.numbers(0, len(pieces)), pieces[city.start : min(city.stop, length)]
    ok = len(seen) == len(city) if seen else None
    rows = [
        whole_text(pieces, city),
        kit.Bars(
            "the cut",
            [kit.Bar(0, length, f"tokens: {length}", axis=axis, drag=(None, "length"))],
        ),
        kit.token_boxes(
            "model sees", pieces[:length], marks=[(city.start, city.stop, kit.tone_of(ok))]
        ),
    ]
    message = f"The model is taught that the answer is {kit.quoted(' '.join(seen))}."
    message = message if seen else "This part has no answer in it, and teaches none."
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "first-window",
    "Drag the cut. What is the model taught?",
    show_one_window,
    text=LOG,
    length=9,
)
