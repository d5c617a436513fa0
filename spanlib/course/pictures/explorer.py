"""An explorer is a pure function from a small state to a picture and a verdict.

``step`` is all that a front end needs. The widget calls it in the kernel, and the book calls
it in the reader's browser. ``book/writing-explorers.md`` says how to write one.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from spanlib._internal.escapes import printable
from spanlib._io.text import to_html
from spanlib.course.pictures import markup, phrases
from spanlib.course.pictures.controls import Control, Number, State, TextBox, as_typed
from spanlib.course.pictures.drawing import Drawing
from spanlib.course.pictures.picture import Picture
from spanlib.course.pictures.sections import ExplorerSection
from spanlib.spans import SpanError

# An explorer that runs the reader's function has this field too. While it is empty, or holds
# only a function's name, the input comes from the other fields.
CALL = TextBox("call", "the call (edit it to try any input)", escapes=False)
LOOK = "_look"  # in a change: the pixel of a long picture that the reader has scrolled to


@dataclass(frozen=True)
class Comparison:
    """What became of the reader's function, on the input that ``call`` spells out."""

    call: str
    ok: bool | None
    message: str
    facts: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class View:
    """What an explorer shows. ``ok`` is None when there is nothing to pass or fail.

    ``facts`` are (name, value) lines under the verdict. ``for_browser`` names checks in the
    lesson's JavaScript, each with its input. The reader's browser adds their facts.
    Every view of one explorer has the same number of ``sections``.
    """

    picture: Picture | None
    ok: bool | None
    message: str
    facts: Sequence[tuple[str, str]] = ()
    for_browser: Mapping[str, str] = field(default_factory=dict)
    sections: Sequence[ExplorerSection] = ()


class ReadersFunction(Protocol):
    """What an explorer asks of ``checking.yours.Yours``."""

    @property
    def exercise_id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def checked(self) -> int: ...

    @property
    def runs_unasked(self) -> bool: ...

    def is_named_in(self, call: str) -> bool: ...

    def fields_for(self, call: str) -> State | None: ...

    def is_shown_by(self, call: str, fields: State) -> bool: ...

    def beside(self, view: View, call: str, fields: State) -> tuple[View, Comparison]: ...


@dataclass(frozen=True)
class Explorer:
    """``show`` takes each control's value by its key. The first preset is the opening state.

    A *state* holds what was typed. *Fields* are what it means: escapes are read, and numbers lie
    within their limits. ``settle(state, changed_keys)`` may return further changes to a state,
    to keep controls in step. ``yours`` runs the reader's functions beside the right ones.
    ``Lesson`` fills ``other_functions``, with one for each exercise that ``yours`` leaves out.
    ``menu()`` gives all the views of a question or a worked example (see ``menus``).
    """

    id: str
    title: str
    controls: Sequence[Control]
    presets: Mapping[str, State]
    show: Callable[..., View]
    settle: Callable[[State, set[str]], State] | None = None
    yours: Sequence[ReadersFunction] = ()
    folded: Sequence[str] = ()  # the keys of the controls that wait under "More fields"
    compact: bool = False
    menu: Callable[[], State] | None = None
    other_functions: Sequence[ReadersFunction] = ()

    @cached_property
    def settled_presets(self) -> dict[str, State]:
        blank = {CALL.key: ""} if self.yours else {}
        return {
            name: self._settled(self._cleaned(preset | blank), set())
            for name, preset in self.presets.items()
        }

    def changed(self, state: State | None, change: State) -> State:
        opening = next(iter(self.settled_presets.values()))
        state = self._cleaned(opening | (state or {}) | change)
        if moved := change.keys() - {CALL.key}:
            state = self._settled(state, moved)
        if change.get(CALL.key):
            return self._showing_call(state)
        if not (moved and self.yours):
            return state
        # A function that was asked for by name keeps running, on the fields' new input.
        running, unasked = self.readers_function(state), self.readers_function({CALL.key: ""})
        return state | {CALL.key: "" if running is unasked else running.name}

    def fields(self, state: State) -> State:
        return self._read(state) | self._numbers_within_limits(state)

    def limits(self, state: State) -> dict[str, tuple[int, int]]:
        read = self._read(state)
        return {c.key: (c.low, c.highest(read)) for c in self.controls if isinstance(c, Number)}

    def view(self, state: State) -> View:
        try:
            fields = self.fields(state)
            for control in self.controls:
                if isinstance(control, TextBox):
                    control.check_length(fields[control.key])
            return self.show(**fields)
        except SpanError as error:
            return View(None, False, str(error))

    def readers_function(self, state: State) -> ReadersFunction:
        """The one that the call names, or else the required one that was checked last."""
        return max(
            (*self.yours, *self.other_functions),
            key=lambda one: (one.is_named_in(state[CALL.key]), one.runs_unasked, one.checked),
        )

    def _cleaned(self, state: State) -> State:
        controls = {c.key: c for c in (*self.controls, *([CALL] if self.yours else []))}
        if unknown := state.keys() - controls.keys():
            raise SpanError(f"{self.id} has no field {min(unknown)!r}. It has {list(controls)}.")
        return {key: controls[key].clean(value) for key, value in state.items()}

    def _read(self, state: State) -> State:
        return {
            c.key: c.read(state[c.key]) if isinstance(c, TextBox) else state[c.key]
            for c in self.controls
        }

    def _numbers_within_limits(self, state: State) -> State:
        limits = self.limits(state)
        return {key: min(max(state[key], low), high) for key, (low, high) in limits.items()}

    def _settled(self, state: State, changed: set[str]) -> State:
        if self.settle is None:
            return state
        limited = state | self._numbers_within_limits(state)
        further = self.settle(limited, changed)
        return state | {key: value for key, value in further.items() if value != limited[key]}

    def _showing_call(self, state: State) -> State:
        """The state whose other fields hold the call's input, if they can hold it exactly."""
        yours, call = self.readers_function(state), state[CALL.key]
        fields = yours.fields_for(call) or {}
        escaped = {c.key for c in self.controls if isinstance(c, TextBox) and c.escapes}
        typed = {key: as_typed(value) if key in escaped else value for key, value in fields.items()}
        moved = self._settled(self._cleaned(state | typed), set(typed)) if typed else state
        return moved if yours.is_shown_by(call, self.fields(moved)) else state


def compact(id: str, title: str, show: Callable[..., View], **opening: int | str) -> Explorer:
    """A small explorer for the top of a lesson: a picture, its handles and one line of verdict."""
    controls = [
        TextBox(key, key) if isinstance(value, str) else Number(key, key.replace("_", " "))
        for key, value in opening.items()
    ]
    return Explorer(id, title, controls, {"opening": dict(opening)}, show, compact=True)


def step(explorer: Explorer, state: State | None = None, change: State | None = None) -> State:
    """Apply ``change`` to ``state`` and return all that the front end draws, ready for JSON."""
    change = dict(change or {})
    looking_at = change.pop(LOOK, None)
    state = explorer.changed(state, change)
    view, limits = explorer.view(state), explorer.limits(state)
    comparing: State = {"yours": None}
    if explorer.yours:
        yours = explorer.readers_function(state)
        view, comparison = yours.beside(view, state[CALL.key], explorer.fields(state))
        comparing = {
            "yours": {"control": _described(CALL, {}), "call": comparison.call} | _said(comparison),
        }
    notes = _limit_notes(explorer, state, change)
    try:
        drawn = _drawn(view.picture, looking_at, change)
    except SpanError as too_wide:
        drawn, notes = _drawn(None, None, {}), [*notes, str(too_wide)]
    return {
        "id": explorer.id,
        "title": explorer.title,
        "compact": explorer.compact,
        "menu": explorer.menu() if explorer.menu else None,
        "controls": [_described(control, limits) for control in explorer.controls],
        "folded": list(explorer.folded),
        "presets": [[name, preset] for name, preset in explorer.settled_presets.items()],
        "exercises": [each.exercise_id for each in explorer.yours if each.runs_unasked],
        "state": state,
        "notes": notes,
        "for_browser": list(view.for_browser.items()),
        "sections": [section.described() for section in view.sections],
        **drawn,
        **_said(view),
        **comparing,
    }


def _described(control: Control, limits: Mapping[str, tuple[int, int]]) -> State:
    described = {"kind": type(control).__name__, **vars(control)}
    if control.key in limits:
        described["low"], described["high"] = limits[control.key]
    return described


def _limit_notes(explorer: Explorer, state: State, change: State) -> list[str]:
    """A sentence for each number that is not shown as the reader gave it."""
    fields, notes = explorer.fields(state), []
    for control in (c for c in explorer.controls if isinstance(c, Number)):
        given, shown = change.get(control.key, state[control.key]), fields[control.key]
        if given != shown:
            limit = "at most" if given > shown else "at least"
            notes.append(
                f"Here {control.label} is {limit} {shown}, so {given} is shown as {shown}."
            )
    return notes


def _drawn(picture: Picture | None, looking_at: float | None, change: State) -> State:
    if picture is None:
        return {"picture": None, "handles": []}
    dragged = next(iter(change)) if len(change) == 1 else None
    drawing = Drawing(picture.rows, picture.alt, live=True, looking_at=looking_at, dragged=dragged)
    return {
        "picture": drawing.html(),
        "handles": drawing.handles,
        "left": drawing.left,
        "width": drawing.width,
        "reveal": drawing.span if looking_at is None else None,
    }


def _said(verdict: View | Comparison) -> dict[str, Any]:
    """A verdict and its facts, as plain text and as HTML."""
    message = markup.SIGNS.get(markup.tone_of(verdict.ok), "") + printable(verdict.message)
    facts = [[printable(name), printable(value)] for name, value in verdict.facts]
    return {
        "ok": verdict.ok,
        "message": message,
        "facts": facts,
        "message_html": phrases.to_html(message),
        "facts_html": [[phrases.to_html(part) for part in fact] for fact in facts],
    }


def still_html(view: State) -> str:
    """The title, picture and verdict of a view, without anything that needs JavaScript."""
    if view.get("menu"):
        return f'<div class="tex2jax_ignore mathjax_ignore">{view["menu"]["still"]}</div>'
    facts = "".join(markup.line(f"{to_html(k)}: {markup.code(v)}") for k, v in view["facts"])
    notes = "".join(markup.line(to_html(note)) for note in view["notes"])
    verdict = markup.line(view["message_html"]) + notes + facts
    lead = "".join(each["paragraphs"] for each in view["sections"] if each["above"])
    return (
        f"{markup.line('<strong>' + to_html(view['title']) + '</strong>')}{lead}"
        f"{view['picture'] or ''}{markup.panel(verdict, markup.tone_of(view['ok']))}"
    )


def static_html(explorer_id: str, view: State) -> str:
    """An explorer on a page with no kernel or no JavaScript."""
    still = still_html(view)
    if not view.get("menu"):
        still += markup.line("<em>A still picture. It moves once Python is running.</em>")
    return f'<div class="spanlib-explorer" data-explorer="{explorer_id}">{still}</div>'
