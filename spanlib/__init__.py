"""Text span offsets that can be checked: the companion library of the course.

Spans are half-open and count code points, unless a name says otherwise.
"""

from spanlib import testing as testing
from spanlib._internal.quotes.wording import Difference
from spanlib.chunks import Stitched, stitch, stitch_citation
from spanlib.ends import from_inclusive, to_inclusive
from spanlib.lines import Lines, Position
from spanlib.locating import Location, locate_chunks
from spanlib.mapping import OffsetMap
from spanlib.normalization import Normalized, normalize
from spanlib.quotes import Anchor, anchor
from spanlib.records import make_record, read_record, source_sha256
from spanlib.revisions import Edit, Moved, Revision
from spanlib.spans import Span, SpanError, Unit, merge_spans
from spanlib.tokens import (
    Tokens,
    from_bio,
    read_windows,
    span_to_tokens,
    to_bio,
    token_boundary,
    tokens_to_span,
)
from spanlib.units import Offsets
from spanlib.verify import evaluate

__version__ = "0.3.0"

__all__ = [
    "Anchor",
    "Difference",
    "Edit",
    "Lines",
    "Location",
    "Moved",
    "Normalized",
    "OffsetMap",
    "Offsets",
    "Position",
    "Revision",
    "Span",
    "SpanError",
    "Stitched",
    "Tokens",
    "Unit",
    "anchor",
    "evaluate",
    "from_bio",
    "from_inclusive",
    "locate_chunks",
    "make_record",
    "merge_spans",
    "normalize",
    "read_record",
    "read_windows",
    "source_sha256",
    "span_to_tokens",
    "stitch",
    "stitch_citation",
    "to_bio",
    "to_inclusive",
    "token_boundary",
    "tokens_to_span",
]
