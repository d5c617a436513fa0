"""What the notebooks show things with. None of it counts as an answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from spanlib._internal.arguments import as_int, as_text, brief, is_sequence
from spanlib._internal.escapes import printable
from spanlib._io.stdout import for_stdout
from spanlib._io.text import to_html
from spanlib.course import catalog
from spanlib.course.checking import BoundIt, Fixture, WriteIt, guard
from spanlib.course.checking.values import fresh, plain
from spanlib.course.checking.verdict import Observation, Score
from spanlib.course.checking.write_it import observe
from spanlib.course.pictures import markup
from spanlib.course.pictures.picture import Picture
from spanlib.course.pictures.rows import UNIT_LABELS, Bar, Bars, Row, Text, Ticks, unit_axis
from spanlib.spans import UNITS, SpanError, SpanOrStart, as_pair, as_span, flattened


def ruler(
    text: str,
    *spans: Sequence[Any],
    units: Sequence[str] = ("codepoint",),
    edges_only: bool = False,
) -> Picture:
    """Draw ``text`` with a row of ticks for each unit, and ``[start, end, label]`` spans.

    The spans count in the first unit, and their labels are optional. ``edges_only`` numbers
    only the places where a span starts or ends, so that a longer text fits.

    >>> ruler("A😀B", [1, 3], units=["utf16", "codepoint"])
    A ruler for 'A😀B' (UTF-16, Python). Spans: 1 to 3.
    """
    if not units or not set(units) <= set(UNITS):
        raise SpanError(f"units is {brief(units)}. Pass a list of some of {list(UNITS)}.")
    axes = [unit_axis(as_text(text), unit) for unit in units]
    bars = []
    for span in map(flattened, spans):
        start, end = as_span(span[:2])
        bars.append(Bar(start, end, str(span[2]) if len(span) > 2 else "", axis=axes[0]))
    if edges_only:
        columns = {axes[0].get(edge) for bar in bars for edge in (bar.start, bar.end)}
        axes = [{n: column for n, column in axis.items() if column in columns} for axis in axes]
    labels = [UNIT_LABELS[unit] for unit in units]
    rows: list[Row] = [Text("text", text), *map(Ticks, labels, axes)]
    listed = ", ".join(f"{bar.label} {bar.start} to {bar.end}".strip() for bar in bars)
    alt = f"A ruler for {text!r} ({', '.join(labels)})." + (f" Spans: {listed}." if bars else "")
    return Picture([*rows, Bars("spans" if len(bars) > 1 else "span", bars)] if bars else rows, alt)


@dataclass(frozen=True, repr=False)
class Highlight:
    before: str
    inside: str
    after: str

    def __repr__(self) -> str:
        return for_stdout(printable(f"{self.before}[{self.inside}]{self.after}"))

    def _repr_html_(self) -> str:
        before, inside, after = (
            "<br>".join(map(to_html, part.split("\n")))
            for part in (self.before, self.inside, self.after)
        )
        mark = f'<mark style="background-color:#ffe066;color:#000;padding:1px 0">{inside}</mark>'
        text = f'<span style="white-space:pre-wrap;font-size:16px">{before}{mark}{after}</span>'
        return markup.panel(markup.line(text), "dropped")


def highlight(text: str, start: SpanOrStart, end: int | None = None) -> Highlight:
    """Show ``text`` as a viewer would: whatever ``text[start:end]`` slices is marked.

    >>> highlight("Take the ferry.", 9, 14)
    Take the [ferry].
    """
    pair = as_pair(start, end)
    if not is_sequence(pair) or len(pair) != 2:
        raise SpanError(f"The span is {brief(pair)}. Pass [start, end], or two numbers.")
    cut = slice(as_int(pair[0], "start"), as_int(pair[1], "end"))
    start, end, _ = cut.indices(len(as_text(text)))
    return Highlight(text[:start], text[start:end], text[max(start, end) :])


@dataclass(frozen=True, repr=False)
class ClaimList:
    exercise: BoundIt

    def __repr__(self) -> str:
        lines = (f"{letter}. {claim.text}" for letter, claim in self.exercise.lettered.items())
        return for_stdout("\n".join(lines))

    def _repr_html_(self) -> str:
        items = (f"<li>{markup.prose(claim.text)}</li>" for claim in self.exercise.claims)
        return f'<ol type="A" style="list-style-type:upper-alpha">{"".join(items)}</ol>'


def claims(exercise_id: str) -> ClaimList:
    """The lettered claims of a bound-it exercise, to choose from."""
    exercise = catalog.exercise(exercise_id)
    if not isinstance(exercise, BoundIt):
        raise SpanError(f"{exercise_id!r} has no claims. Name a bound-it exercise.")
    return ClaimList(exercise)


def _contract(exercise_id: str) -> WriteIt:
    exercise = catalog.exercise(exercise_id)
    if not isinstance(exercise, WriteIt):
        raise SpanError(f"{exercise_id!r} has no examples. Name a write-it exercise.")
    return exercise


def fixtures(exercise_id: str) -> list[Fixture]:
    """The named examples of a write-it exercise, as ``(name, args, expected)``.

    >>> fixtures("stitch-citation")[0].expected
    [5, 7]
    """
    return [Fixture(n, fresh(args), fresh(e)) for n, args, e in _contract(exercise_id).fixtures]


def score(function: Callable[..., Any], cases: Sequence[tuple[str, Any, Any]]) -> Score:
    """Run ``function`` on ``(name, args, expected)`` examples, and tabulate the results.

    >>> score(abs, [("negative", [-2], 2)]).passed
    1
    """
    with guard.quiet():
        return Score([Observation(n, a, guard.call(function, a), plain(e)) for n, a, e in cases])


def draw(exercise_id: str, *args: Any) -> Picture:
    """Picture one input of a write-it exercise, with the result that its contract demands.

    >>> draw("stitch-citation", [[1, 6], [4, 9]], [1, 1, 4])
    Chunks [[1, 6], [4, 9]] with citation [1, 1, 4]. Stitched, it is at [5, 7].
    """
    contract = _contract(exercise_id)
    contract.domain(*args)
    expected = plain(contract.oracle(*args))
    return contract.draw(*args, expected, expected)


def yours_or_ours(exercise_id: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """The reader's function or, while that is still the starter, the lesson's. It prints which.

    >>> span_after = yours_or_ours("first-span", lambda before, quote: ...)
    This uses the course's span_after(), until you write yours.
    >>> span_after("a ", "b")
    [2, 3]
    """
    exercise = _contract(exercise_id)
    with guard.quiet():
        seen = observe(function, fixtures(exercise_id))
    if function is exercise.oracle or any(each.actual.value is ... for each in seen):
        print(f"This uses the course's {exercise.name}(), until you write yours.")
        return exercise.oracle
    print(f"This uses your {exercise.name}().")
    return function
