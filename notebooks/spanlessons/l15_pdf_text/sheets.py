"""Lesson 15: a panel that draws a sheet of paper."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from spanlib.course import kit

Rectangle: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Sheet(kit.Panel):
    """A sheet of paper, with ``words`` (or lines, or letters) that each fill a rectangle.

    Rectangles count from the top left corner, in the unit of ``width`` and ``height``.
    """

    width: float
    height: float
    words: Sequence[tuple[str, Rectangle]]
    highlights: Sequence[tuple[Rectangle, kit.Tone]] = ()
    narrowest: ClassVar[int] = 300
    widest: ClassVar[int] = 480

    def html(self) -> str:
        shapes = ['<rect width="100%" height="100%" fill="#fffefa"/>']
        for (left, top, right, bottom), tone in self.highlights:
            dashes = "4 3" if tone in ("bad", "dropped") else "none"
            shapes.append(
                f'<rect x="{left:g}" y="{top:g}" width="{right - left:g}" '
                f'height="{bottom - top:g}" fill="{kit.colour(tone, 0.3)}" '
                f'stroke="{kit.colour(tone)}" stroke-dasharray="{dashes}" '
                'vector-effect="non-scaling-stroke"/>'
            )
        for words, (left, top, right, bottom) in self.words:
            size = bottom - top
            baseline = bottom - 0.22 * size  # the rest is for the tails of g and y
            shapes.append(
                f'<text x="{left:g}" y="{baseline:g}" font-size="{size:g}" '
                f'textLength="{right - left:g}" lengthAdjust="spacingAndGlyphs" fill="#222" '
                f'font-family="Helvetica,Arial,sans-serif" xml:space="preserve">'
                f"{html.escape(kit.printable(words))}</text>"
            )
        style = f"width:100%;max-width:{self.widest}px;box-sizing:border-box;border:{kit.EDGE};"
        style += "box-shadow:0 1px 4px rgba(0,0,0,0.2)"
        alt = "A page that reads: " + " ".join(words for words, _ in self.words)
        return kit.image("".join(shapes), self.width, self.height, style, alt)
