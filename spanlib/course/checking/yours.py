"""Run the reader's own function in an explorer, beside the right one.

``check`` hands each verdict to ``offer``. A lesson's ``Yours`` says how its explorer's
fields and that function's arguments stand for each other.
"""

import ast
import html
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from spanlib._internal.escapes import printable
from spanlib.course.checking import guard
from spanlib.course.checking.base import Exercise
from spanlib.course.checking.break_it import BreakIt
from spanlib.course.checking.fool_it import FoolIt
from spanlib.course.checking.values import (
    as_code,
    fresh,
    from_code,
    plain,
    same,
    show,
    type_mismatch,
)
from spanlib.course.checking.verdict import Observation, Verdict
from spanlib.course.checking.write_it import WriteIt
from spanlib.course.pictures import markup
from spanlib.course.pictures.columns import extent
from spanlib.course.pictures.controls import State
from spanlib.course.pictures.explorer import Comparison, Explorer, View
from spanlib.course.pictures.picture import Picture
from spanlib.course.pictures.rows import MOST_COLUMNS, Bar, Bars, Divider, no_span, numbers
from spanlib.spans import SpanError

MOST_BARS = 200  # of one result, which may be a list of any length

_answers: dict[str, Callable[..., Any]] = {}  # by exercise id, the latest last


def remember(exercise_id: str, function: Callable[..., Any] | None) -> None:
    """Keep the function that was just checked. None forgets the one before it."""
    _answers.pop(exercise_id, None)
    if function is not None:
        _answers[exercise_id] = function


def one_span(result: Any, **_fields: Any) -> list[Bar]:
    """``bars`` for a function that returns ``[start, end]`` in code points, or None."""
    return [] if result is None else [Bar(result[0], result[1], show(result, 30))]


@dataclass(frozen=True)
class Yours:
    """Ties a write-it exercise to an explorer.

    ``arguments(**fields)`` is the input that the explorer shows, and ``fields(*arguments)`` goes
    back. Either returns None where the other side cannot hold it: such an input is drawn by the
    exercise's own ``draw``. ``bars(result, **fields)`` draws a result under the picture.
    ``right`` stands in for an oracle that is too slow for a long text. With a ``challenge``,
    the function is that break-it's suspect or that fool-it's answer.
    """

    exercise: WriteIt
    _: KW_ONLY
    arguments: Callable[..., Sequence[Any] | None] = lambda **_fields: None
    fields: Callable[..., State | None] = lambda *_arguments: None
    bars: Callable[..., Sequence[Bar]] | None = None
    right: Callable[..., Any] | None = None
    challenge: BreakIt | FoolIt | None = None

    @property
    def exercise_id(self) -> str:
        return (self.challenge or self.exercise).id

    @property
    def function(self) -> Callable[..., Any] | None:
        if isinstance(self.challenge, BreakIt):
            return self.challenge.suspect
        return _answers.get(self.exercise_id)

    @property
    def name(self) -> str:
        """What a call must begin with. No two functions of a lesson share it."""
        if isinstance(self.challenge, BreakIt):
            return self.challenge.suspect.__name__
        return f"wrong_{self.exercise.name}" if self.challenge else self.exercise.name

    @property
    def runs_unasked(self) -> bool:
        return not (self.challenge or self.exercise.optional)

    @property
    def checked(self) -> int:
        """0 if the reader has no function yet, and highest for the one checked last."""
        if self.exercise_id in _answers:
            return list(_answers).index(self.exercise_id) + 1
        return 1 if isinstance(self.challenge, BreakIt) else 0  # Its suspect is always there.

    def call_text(self, args: Sequence[Any]) -> str:
        return f"{self.name}({', '.join(map(as_code, args))})"

    def is_named_in(self, call: str) -> bool:
        return call.partition("(")[0].strip() == self.name

    def fields_for(self, call: str) -> State | None:
        try:
            args = self._parse(call)
        except SpanError:
            return None
        return self.fields(*args) if self.exercise.allows(args) else None

    def is_shown_by(self, call: str, fields: State) -> bool:
        try:
            return same(plain(self._parse(call)), plain(self.arguments(**fields)))
        except SpanError:
            return False

    def beside(self, view: View, call: str, fields: State) -> tuple[View, Comparison]:
        """The explorer's view with both results drawn in, and what to say about them."""
        call = "" if call.strip() == self.name else call
        try:
            args = self._parse(call) if call else self._shown_input(view, fields)
            if args is None:
                return view, Comparison("", None, self._without_input())
            text = call or self.call_text(args)
        except SpanError as error:
            return view, Comparison(call, None, str(error))
        if not call and not self.checked:
            return view, Comparison(text, None, self._invitation())
        try:
            self.exercise.domain(*fresh(args))
        except SpanError as error:
            return view, Comparison(text, None, f"The exercise rules this input out. {error}")

        expected = plain((self.right or self.exercise.oracle)(*fresh(args)))
        actual, comparison = self._compare(text, args, expected)
        if call and not self.is_shown_by(call, fields):
            picture = self.exercise.draw(*args, actual.to_draw, expected)
            message = "The handles cannot hold this input. Edit the call, or go back to a preset."
            return View(picture, None, message), comparison
        if view.ok and comparison.ok is False:  # That tick was earned by another function.
            view = replace(view, ok=None, message=f"With the lesson's own code: {view.message}")
        if view.picture and self.bars and self.checked and (call or not comparison.ok):
            picture = self._with_results(view.picture, fields, actual, expected)
            view = replace(view, picture=picture)
        return view, comparison

    def _shown_input(self, view: View, fields: State) -> Sequence[Any] | None:
        return self.arguments(**fields) if view.picture else None

    def _invitation(self) -> str:
        if self.challenge:
            return "After you check your wrong function, it is tested here too."
        return f"After you write and check {self.name}(), it is tested here too."

    def _without_input(self) -> str:
        if not self.checked:
            return self._invitation()
        return f"These fields give {self.name} no input. Change them, or choose a preset."

    def _parse(self, call: str) -> tuple[Any, ...]:
        """The arguments of a call. They are read as literals, so nothing typed here is run."""
        name, parameters = self.name, self.exercise.parameters
        wanted = f"Write the call as {name}({', '.join(parameters)}), with plain values."
        try:
            tree = ast.parse(call.strip(), mode="eval").body
            if not isinstance(tree, ast.Call) or not self.is_named_in(call) or tree.keywords:
                raise SpanError(wanted)
            args = tuple(map(from_code, tree.args))
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            raise SpanError(wanted) from None
        if len(args) != len(parameters):
            raise SpanError(wanted)
        written = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        if any(isinstance(n, int) and n > MOST_COLUMNS for n in written):
            raise SpanError(f"Keep the numbers within {MOST_COLUMNS:,}, so that they can be drawn.")
        return args

    def _compare(
        self, call: str, args: Sequence[Any], expected: Any
    ) -> tuple[guard.Outcome, Comparison]:
        facts = [("right", show(expected))]
        if self.function is None:
            return guard.Outcome(expected), Comparison(call, None, self._invitation(), facts)
        with guard.quiet() as printed:
            actual = guard.call(self.function, args)
        ok = Observation("", args, actual, expected).passed
        if actual.problem:
            said = f"{actual.problem}."
        elif mismatch := type_mismatch(actual.value, expected):
            said = f"gives {mismatch}."
        elif ok:
            said = "was tested on this input too, and it is correct."
        else:
            said = "differs from the correct result here."
        facts.append((self._whose, actual.detail or str(actual)))
        if actual.line:
            facts.append(("where", actual.line))
        if printed.getvalue():
            facts.append(("it printed", printed.getvalue().rstrip("\n")))
        return actual, Comparison(call, ok, f"{self._subject} {said}", facts)

    @property
    def _subject(self) -> str:
        if isinstance(self.challenge, BreakIt):
            return self.name
        return "Your wrong function" if self.challenge else f"Your {self.name}"

    @property
    def _whose(self) -> str:
        return "returned" if isinstance(self.challenge, BreakIt) else "yours"

    def _with_results(
        self, picture: Picture, fields: State, actual: guard.Outcome, expected: Any
    ) -> Picture:
        assert self.bars
        tone = markup.tone_of(same(actual.value, expected))
        try:
            yours = [] if actual.problem else list(self.bars(actual.value, **fields))[:MOST_BARS]
        except (TypeError, ValueError, LookupError, AttributeError):  # a result of another shape
            yours = []
        # On an axis, a number that is far off is drawn just past the end.
        axis = numbers(*extent(picture.rows))
        drawn = [
            replace(bar, tone=tone, axis=bar.axis or axis)
            for bar in yours
            if type(bar.start) is int and type(bar.end) is int
        ]
        drawn = drawn or [no_span(actual.problem or show(actual.value, 30), tone)]
        right = self.bars(expected, **fields) or [no_span(show(expected, 30))]
        rows = [*picture.rows, Divider(), Bars("right", right), Bars(self._whose, drawn)]
        results = f"Right: {show(expected)}. {self._whose.title()}: {actual}."
        return Picture(rows, f"{picture.alt} {results}")


def for_every_exercise(
    explorers: Sequence[Explorer], exercises: Sequence[Exercise]
) -> list[Explorer]:
    """The explorers, of which the first that runs a function can now open any counterexample."""
    ties = {tie.exercise_id: tie for e in explorers for tie in e.yours if isinstance(tie, Yours)}
    others = []
    for exercise in (exercise for exercise in exercises if exercise.id not in ties):
        if isinstance(exercise, WriteIt):
            others.append(Yours(exercise))
        elif isinstance(exercise, BreakIt | FoolIt):
            tie = ties.get(exercise.contract.id, Yours(exercise.contract))
            others.append(replace(tie, exercise=exercise.contract, challenge=exercise))
    main = next((explorer for explorer in explorers if explorer.yours), None)
    return [replace(e, other_functions=others) if e is main else e for e in explorers]


def offer(verdict: Verdict, explorers: Sequence[Explorer]) -> Verdict:
    """Give the judged function to the explorer that runs it, and its input a way to open there."""
    for explorer in explorers:
        for yours in (*explorer.yours, *explorer.other_functions):
            if isinstance(yours, Yours) and yours.exercise_id == verdict.exercise_id:
                remember(verdict.exercise_id, verdict.function)
                return _with_openers(verdict, explorer.id, yours)
    return verdict


def _with_openers(verdict: Verdict, explorer_id: str, yours: Yours) -> Verdict:
    if yours.challenge and verdict.arguments:
        return replace(verdict, opener=_opener(explorer_id, yours.call_text(verdict.arguments)))
    examples = {known.name: known.example for known in yours.exercise.misconceptions}
    example = examples.get(verdict.misconception or "")
    if not verdict.illustration and (fixture := _easier_to_explore(verdict, yours)):
        example = tuple(fixture.args)
        verdict = replace(verdict, illustration=yours.exercise.present("Also wrong", fixture))
    first, second = (
        _opener(explorer_id, yours.call_text(args)) if args else ""
        for args in (verdict.arguments, example)
    )
    return replace(verdict, opener=first, illustration_opener=second)


def _easier_to_explore(verdict: Verdict, yours: Yours) -> Observation | None:
    """A failing fixture that the handles can hold, if they cannot hold the smallest input."""
    if not (verdict.table and verdict.arguments):
        return None
    if yours.fields_for(yours.call_text(verdict.arguments)):
        return None
    failing = (o for o in verdict.table.observations if not o.passed and not o.actual.fatal)
    return next((o for o in failing if yours.fields_for(yours.call_text(o.args))), None)


def _opener(explorer_id: str, call: str) -> str:
    """A verdict's button. A live explorer takes the click; with none, it unfolds."""
    button = (
        "display:inline-block;cursor:pointer;padding:3px 12px;border-radius:13px;font-size:13px;"
        f"border:1px solid {markup.colour('plain')};background-color:{markup.colour('plain', 0.15)}"
    )
    data = f'data-opens="{explorer_id}" data-call="{html.escape(printable(call))}"'
    cell = markup.code(f'course.explore("{explorer_id}", call={call!r})')
    return (
        f'<details class="spanlib-opener"><summary {data} style="{button}">'
        "Open this input in the explorer</summary>"
        f"{markup.line('The explorer is not running. Run its cell and click again, or run:')}"
        f"{markup.line(cell)}</details>"
    )
