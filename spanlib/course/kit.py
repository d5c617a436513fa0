"""All that a lesson's code needs from the course: ``from spanlib.course import kit``.

Every name that is imported here is for the lessons.
"""

from spanlib._internal import words
from spanlib._internal.arguments import (
    as_int,
    as_sequence,
    as_text,
    brief,
    check_choice,
    is_sequence,
)
from spanlib._internal.escapes import encodable, printable
from spanlib._internal.search import find_all
from spanlib._internal.words import is_mark
from spanlib._io.text import escape, to_html, unescape
from spanlib.course import recorded
from spanlib.course.checking import BoundIt, BreakIt, Claim, Fixture, FoolIt, Misconception, WriteIt
from spanlib.course.checking.inputs import (
    filler,
    hard_text,
    letters,
    lookalikes,
    random_span,
    spans,
    strings,
)
from spanlib.course.checking.values import show as show_value
from spanlib.course.checking.verdict import Verdict
from spanlib.course.checking.yours import Yours, one_span
from spanlib.course.lesson import Lesson
from spanlib.course.pictures.controls import (
    Choice,
    Hidden,
    Number,
    State,
    TextBox,
    as_typed,
    length_of,
)
from spanlib.course.pictures.explorer import Explorer, View, compact
from spanlib.course.pictures.markup import MONO, Tone, colour, image, tone_of
from spanlib.course.pictures.menus import Option, Question, Step, by_hand
from spanlib.course.pictures.panels import (
    EDGE,
    FRAME,
    Grid,
    GridCell,
    Listing,
    Marks,
    Panel,
    marked,
)
from spanlib.course.pictures.phrases import quoted
from spanlib.course.pictures.picture import Picture
from spanlib.course.pictures.rows import (
    UNIT_LABELS,
    Axis,
    Band,
    Bar,
    Bars,
    Box,
    Boxes,
    Divider,
    Link,
    Links,
    Row,
    Text,
    Ticks,
    no_span,
    numbers,
    result_bars,
    token_boxes,
    unit_axis,
)
from spanlib.course.pictures.sections import Button
from spanlib.course.pictures.sections import ExplorerSection as Section
from spanlib.course.tools.plain import Token
from spanlib.course.tools.truncation import FRAMES, Frame, Window, cuts
from spanlib.mapping import Grow
from spanlib.normalization import Step as CleaningStep
from spanlib.spans import as_span


def text_nodes(html: str) -> list[str]:
    """The text of each text node that a browser makes of ``html``."""
    # Imported here, so that only a lesson that reads HTML waits for the parser.
    from spanlib._internal.normalization.from_html import nodes_of

    return nodes_of(html)
