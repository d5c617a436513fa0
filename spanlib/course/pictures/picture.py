"""A picture, and all that a lesson needs to make one. ``rows`` describes the parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from spanlib._internal.escapes import printable
from spanlib._output.stdout import for_stdout
from spanlib.course.pictures.drawing import Drawing
from spanlib.course.pictures.rows import (
    Axis,
    Band,
    Bar,
    Bars,
    Divider,
    Row,
    Text,
    Ticks,
    no_span,
    numbers,
    result_bars,
    unit_axis,
)
from spanlib.spans import SpanError

__all__ = [
    "Axis",
    "Band",
    "Bar",
    "Bars",
    "Divider",
    "Picture",
    "Row",
    "Text",
    "Ticks",
    "no_span",
    "numbers",
    "result_bars",
    "unit_axis",
]


@dataclass(frozen=True, repr=False)
class Picture:
    """Rows from top to bottom, and a sentence for readers who cannot see them."""

    rows: Sequence[Row]
    alt: str

    def _repr_html_(self) -> str:
        try:
            return Drawing(self.rows, self.alt).html()
        except SpanError as too_wide:
            return f"<div>{too_wide}</div>"

    def __repr__(self) -> str:
        return for_stdout(printable(self.alt))
