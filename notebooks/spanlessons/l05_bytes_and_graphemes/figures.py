"""Lesson 05: bytes under characters, and the example that is worked by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from spanlib.course import kit

POST = "Brûlée 🍮 #baking at home"
COUNTRIES = {"🇪🇸": "Spain", "🇪🇪": "Estonia"}
NEARBY = 100  # boxes on each side of a span's edges: more than a screen shows


@dataclass(frozen=True)
class Enlarged(kit.Panel):
    """A short text in large type, so that flags and skin colours can be told apart."""

    caption: str
    text: str

    def html(self) -> str:
        shown = kit.to_html(self.text[:12]) + "…" * (len(self.text) > 12)
        large = f'<span style="font-size:40px;line-height:44px;white-space:pre">{shown}</span>'
        style = "display:flex;align-items:center;gap:16px;height:44px;overflow:hidden"
        return f'<div style="{style}">{kit.to_html(self.caption)}{large}</div>'


def nearby(axis: kit.Axis, edges: Sequence[int]) -> list[int]:
    """The units of ``axis`` that are near an edge. A long text has too many to draw them all."""
    near = {n for edge in edges for n in range(edge - NEARBY, edge + NEARBY)}
    return sorted(near.intersection(range(len(axis) - 1)))


def byte_boxes(axis: kit.Axis, span: Sequence[int] = (0, 0), tone: kit.Tone = "mark") -> kit.Boxes:
    """An empty box for each byte, since only their number matters."""
    # The spaces set the width, so that all bytes look alike and a short text fills the page.
    blank = " " * (5 if len(axis) <= 13 else 3 if len(axis) <= 17 else 1)
    boxes = [
        kit.Box(axis[n], axis[n + 1], blank, tone if span[0] <= n < span[1] else None)
        for n in nearby(axis, span)
    ]
    return kit.Boxes("bytes", boxes)


def grapheme_boxes(text: str, axis: kit.Axis, edges: Sequence[int] = (0,)) -> kit.Boxes:
    pairs = [(int(axis[n]), int(axis[n + 1])) for n in nearby(axis, edges)]
    boxes = [kit.Box(a, b, COUNTRIES.get(text[a:b], text[a:b])) for a, b in pairs]
    return kit.Boxes("graphemes", boxes)


def two_rulers(
    text: str, offset: int | None, result: int | None, cut: int = 0, tone: kit.Tone = "mark"
) -> list[kit.Row]:
    """Python's offsets above a text and byte offsets below it, with ``cut`` bytes coloured."""
    axis = kit.unit_axis(text, "utf8")
    return [
        kit.Ticks("Python offset", kit.unit_axis(text), [] if result is None else [result]),
        kit.Text("text", text, marks=[(0, result or 0, "good")] if cut else []),
        byte_boxes(axis, (0, cut), tone),
        kit.Ticks("byte offset", axis, [] if offset is None else [offset]),
    ]


def bytes_under_characters(text: str = "aé€😀") -> kit.Picture:
    rows, axis = two_rulers(text, 3, 2), kit.unit_axis(text, "utf8")
    boxes = [kit.Box(axis[n], axis[n + 1], f"{byte:^5}") for n, byte in enumerate(text.encode())]
    rows[2] = kit.Boxes("bytes", boxes)
    alt = "a takes one byte, é two, € three and 😀 four. Byte offset 3 is Python offset 2."
    return kit.Picture(rows, alt)


def named_graphemes(text: str, names: Sequence[str]) -> kit.Picture:
    edges = map(int, kit.unit_axis(text, "grapheme").values())
    named = zip(pairwise(edges), names, strict=True)
    rows: list[kit.Row] = [
        kit.Boxes("graphemes", [kit.Box(*span, name, "plain") for span, name in named]),
        kit.Text("code points", text),
    ]
    return kit.Picture(rows, f"{len(text)} code points make two graphemes: {', '.join(names)}.")


def worked_example(text: str = "€9 tea") -> list[kit.Step]:
    return [
        kit.Step(
            "Encode",
            "Turn the text into bytes. This text has 6 code points and 8 "
            "bytes, because the € takes three.",
            kit.Picture(two_rulers(text, None, None), "The text has 6 code points and 8 bytes."),
        ),
        kit.Step(
            "Check the offset",
            "The offset must be from 0 to 8. Ours is 5, so we go on. We test this ourselves, "
            "because a slice accepts 99 or -1 without an error.",
            kit.Picture(two_rulers(text, 5, None), "Byte offset 5 is between 0 and 8."),
        ),
        kit.Step(
            "Cut",
            "Keep the bytes that come before the offset: the first five bytes.",
            kit.Picture(two_rulers(text, 5, None, 5), "The first five bytes are kept."),
        ),
        kit.Step(
            "Decode and count",
            "Those bytes decode to three code points: the €, the 9 and a space. So the Python "
            "offset is 3.",
            kit.Picture(two_rulers(text, 5, 3, 5), "Byte offset 5 is Python offset 3."),
        ),
        kit.Step(
            "Catch a bad cut",
            "Now try byte offset 2. We keep only two of the three bytes of the €, so "
            "`decode()` raises `UnicodeDecodeError`. Catch that error with `try` and `except`, "
            "and return `None`.",
            kit.Picture(two_rulers(text, 2, None, 2, "bad"), "Byte offset 2 is inside the €."),
        ),
    ]


BY_HAND = kit.by_hand("bytes-by-hand", "Where is byte offset 5?", worked_example())
FIGURES = {
    "bytes-under-characters": bytes_under_characters,
    "long-graphemes": lambda: named_graphemes("e\u0301👩\u200d🚀", ["é", "astronaut"]),
}
