"""A picture. ``rows`` and ``panels`` describe its parts, and ``drawing`` lays them out."""

from collections.abc import Sequence
from dataclasses import dataclass

from spanlib._internal.escapes import printable
from spanlib._io.stdout import for_stdout
from spanlib.course.pictures.drawing import Drawing
from spanlib.course.pictures.rows import Row
from spanlib.spans import SpanError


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
