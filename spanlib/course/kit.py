"""All that a lesson's code needs from the course: ``from spanlib.course import kit``."""

from spanlib._internal import words
from spanlib._internal.arguments import (
    as_int,
    as_sequence,
    as_text,
    brief,
    check_choice,
    is_sequence,
)
from spanlib._internal.escapes import encodable, escape, unescape
from spanlib._internal.search import find_all
from spanlib._internal.words import is_mark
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
from spanlib.course.checking.yours import Yours, one_span
from spanlib.course.lesson import Lesson
from spanlib.course.pictures.controls import Hidden
from spanlib.course.pictures.explorer import (
    Choice,
    Explorer,
    Number,
    State,
    TextBox,
    View,
    as_typed,
    compact,
    length_of,
    quoted,
)
from spanlib.course.pictures.markup import Tone, tone_of
from spanlib.course.pictures.menus import Option, Question, Step, by_hand
from spanlib.course.pictures.panels import Grid, GridCell, Listing, Marks, Sheet
from spanlib.course.pictures.picture import (
    Axis,
    Band,
    Bar,
    Bars,
    Divider,
    Picture,
    Row,
    Text,
    Ticks,
    no_span,
    numbers,
    result_bars,
    unit_axis,
)
from spanlib.course.pictures.rows import (
    UNIT_LABELS,
    Box,
    Boxes,
    Link,
    Links,
    token_boxes,
    unit_boxes,
)
from spanlib.course.pictures.sections import Button, Section
from spanlib.course.pictures.trees import Rendered, Tree, web_page
from spanlib.course.tools.plain import Token
from spanlib.course.tools.truncation import FRAMES, Frame, Window, cuts
from spanlib.mapping import Grow
from spanlib.normalization import Step as CleaningStep
from spanlib.spans import as_span
from spanlib.tokens import Mode

__all__ = [
    "FRAMES",
    "UNIT_LABELS",
    "Axis",
    "Band",
    "Bar",
    "Bars",
    "BoundIt",
    "Box",
    "Boxes",
    "BreakIt",
    "Button",
    "Choice",
    "Claim",
    "CleaningStep",
    "Divider",
    "Explorer",
    "Fixture",
    "FoolIt",
    "Frame",
    "Grid",
    "GridCell",
    "Grow",
    "Hidden",
    "Lesson",
    "Link",
    "Links",
    "Listing",
    "Marks",
    "Misconception",
    "Mode",
    "Number",
    "Option",
    "Picture",
    "Question",
    "Rendered",
    "Row",
    "Section",
    "Sheet",
    "State",
    "Step",
    "Text",
    "TextBox",
    "Ticks",
    "Token",
    "Tone",
    "Tree",
    "View",
    "Window",
    "WriteIt",
    "Yours",
    "as_int",
    "as_sequence",
    "as_span",
    "as_text",
    "as_typed",
    "brief",
    "by_hand",
    "check_choice",
    "compact",
    "cuts",
    "encodable",
    "escape",
    "filler",
    "find_all",
    "hard_text",
    "is_mark",
    "is_sequence",
    "length_of",
    "letters",
    "lookalikes",
    "no_span",
    "numbers",
    "one_span",
    "quoted",
    "random_span",
    "recorded",
    "result_bars",
    "show_value",
    "spans",
    "strings",
    "text_nodes",
    "token_boxes",
    "tone_of",
    "unescape",
    "unit_axis",
    "unit_boxes",
    "web_page",
    "words",
]


def text_nodes(html: str) -> list[str]:
    """The text of each text node that a browser makes of ``html``."""
    # Imported here, so that only a lesson that reads HTML waits for the parser.
    from spanlib._internal.normalization.from_html import nodes_of

    return nodes_of(html)
