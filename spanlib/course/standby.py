"""What JupyterLab shows in place of a saved widget whose kernel is gone.

Such a widget reads "model not found", or loads for ever, and none of our scripts run. So a still
copy is saved as the output before it, hidden, with a style rule that swaps the two.
"""

from typing import Any

from IPython.display import display

from spanlib.course.pictures import markup

RUN_ALL = "This was saved earlier. Choose Run > Run All Cells to make it work again."

_STANDBY = ".jp-OutputArea-child:has(.spanlib-standby)"
_WIDGET = ".jp-OutputArea-output.lm-Panel"
_LIVE = ":is(.spanlib-live,.spanlib-picker)"
_RULES = (
    f"{_STANDBY}+* {_WIDGET}:not(:has({_LIVE})){{height:0;overflow:hidden;visibility:hidden}}"
    f".jp-OutputArea-child:has(+* {_WIDGET}):not(:has(+* {_LIVE})) .spanlib-standby"
    "{display:block!important}"
    # A live widget takes a moment to arrive, and must not be called dead meanwhile.
    ".spanlib-run-all{animation:spanlib-wait 1.5s step-end}"
    "@keyframes spanlib-wait{from{visibility:hidden}}"
)


def display_with_standby(widget: Any, still: str) -> None:
    """Display ``widget`` after the still HTML that stands in for it."""
    notice = f'<div class="spanlib-run-all">{markup.panel(markup.line(RUN_ALL), "mark")}</div>'
    standby = f'<div class="spanlib-standby" style="display:none">{still}{notice}</div>'
    bundle = widget._repr_mimebundle_()
    data = bundle[0] if isinstance(bundle, tuple) else bundle
    hidden = {"text/html": f"{standby}<style>{_RULES}</style>", "text/plain": ""}
    display(hidden, data, raw=True)  # type: ignore[no-untyped-call]
