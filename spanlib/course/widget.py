"""The one ipywidget that shows any explorer."""

from typing import Any
from weakref import WeakSet

import anywidget
import traitlets

from spanlib._io.stdout import for_stdout
from spanlib.course import assets
from spanlib.course.pictures.controls import State
from spanlib.course.pictures.explorer import Explorer, static_html, step, still_html
from spanlib.course.standby import display_with_standby
from spanlib.spans import SpanError

_open: "WeakSet[ExplorerWidget]" = WeakSet()


class ExplorerWidget(anywidget.AnyWidget):
    """Each control is a trait, so ``widget.start = 2``, ``observe`` and ``link`` all work."""

    _esm = assets.script()
    _css = assets.stylesheet()
    view = traitlets.Dict().tag(sync=True)

    def __init__(self, explorer: Explorer, change: State) -> None:
        view = step(explorer, change=change)
        super().__init__(view=view)
        self._explorer = explorer
        self.add_traits(**{key: traitlets.Any(value) for key, value in view["state"].items()})
        self.observe(self._on_trait, names=list(view["state"]))
        self.on_msg(self._on_request)
        _open.add(self)

    def _on_request(self, _widget: Any, request: Any, _buffers: Any) -> None:
        # The ticket tells the front end which request a view answers.
        self._apply(request["change"], request.get("state"), request.get("ticket"))

    def _on_trait(self, event: Any) -> None:
        key, current = event["name"], self.view["state"]
        if event["new"] != current[key]:
            try:
                self._apply({key: event["new"]})
            except SpanError:
                setattr(self, key, current[key])
                raise

    def _apply(self, change: State, state: State | None = None, ticket: str | None = None) -> None:
        self.view = step(self._explorer, state or self.view["state"], change) | {"ticket": ticket}
        for key in self.view["state"]:
            setattr(self, key, self.view["state"][key])

    def __repr__(self) -> str:
        return for_stdout(f"{self.view['title']}: {self.view['message']}")

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        still = {"text/plain": repr(self), "text/html": static_html(self._explorer.id, self.view)}
        return data | still, metadata

    def _ipython_display_(self) -> None:
        display_with_standby(self, still_html(self.view))


def redraw_after(verdict: Any) -> None:
    """Let the open explorers run the function that ``verdict`` has just judged."""
    for widget in list(_open):
        functions = (*widget._explorer.yours, *widget._explorer.other_functions)
        if any(each.exercise_id == verdict.exercise_id for each in functions):
            widget._apply({})
