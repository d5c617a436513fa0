"""Lesson 12's upload box: the audit, for a file that the reader picks in the browser.

Nothing here touches a disk. The repaired copy is a download, so it cannot replace the original.
"""

from typing import Any

import anywidget
import ipywidgets
import traitlets

from spanlib.course import assets
from spanlib.course.pictures import markup
from spanlib.course.pictures.audit_box import refusal, result_html, roles_in
from spanlib.course.standby import display_with_standby
from spanlib.spans import UNITS, SpanError

MOST_BYTES = 10_000_000  # Jupyter's server drops the connection at a message of over 10 MiB
INVITATION = (
    "Choose one JSON, JSON Lines, CSV, TSV, PubTator or Parquet file, gzipped or not, or brat's "
    "`.ann` and `.txt` files together. If its fields have names of their own, give them below."
)
TOO_LARGE = f"The box takes up to {MOST_BYTES / 1e6:g} MB. In a terminal, run: spanlib audit FILE"
STILL = (
    "The upload box needs a running notebook. Run this cell in JupyterLab, or follow the "
    "JupyterLite link at the top of this lesson in the book. In a terminal, "
    "`spanlib audit FILE --repair COPY` does the same job."
)


class _Picker(anywidget.AnyWidget):
    """ipywidgets' FileUpload sends a file of any size, and a large one leaves it dead."""

    _esm = assets.picker_script()
    limit = traitlets.Int(MOST_BYTES).tag(sync=True)


class UploadBox(ipywidgets.VBox):  # type: ignore[misc]
    """Audits each upload, and again when the unit, the assumed cause or the fields change."""

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._picker = _Picker()
        self._unit = ipywidgets.Dropdown(
            description="Unit",
            options=[("as declared, or codepoint", None), *zip(UNITS, UNITS, strict=True)],
        )
        self._assume = ipywidgets.Text(
            description="Assume", placeholder="a cause, then Enter", continuous_update=False
        )
        self._fields = ipywidgets.Text(
            description="Fields", placeholder="text=body, start=from", continuous_update=False
        )
        self._result = ipywidgets.HTML()
        controls = [self._picker, self._unit, self._assume, self._fields]
        super().__init__(
            [
                ipywidgets.HTML(markup.prose(INVITATION)),
                ipywidgets.Box(controls, layout={"flex_flow": "row wrap"}),
                self._result,
            ]
        )
        self.add_class("spanlib-upload-box")
        self._picker.on_msg(self._on_upload)
        for option in (self._unit, self._assume, self._fields):
            option.observe(self._audit, "value")

    def _on_upload(self, _picker: Any, message: Any, contents: list[memoryview]) -> None:
        self._files = {}
        # A cause confirmed for one file says nothing about the next. The fields stay, since the
        # next file is often the same one, corrected.
        self._assume.value = ""
        names = message["names"]
        if message["size"] > MOST_BYTES:
            self._show(refusal(names, TOO_LARGE))
        else:
            self._files = dict(zip(names, map(bytes, contents), strict=True))
            self._audit()

    def _audit(self, _change: Any = None) -> None:
        if not self._files:
            return
        try:
            fields = roles_in(self._fields.value)
        except SpanError as error:
            self._show(refusal(self._files, str(error)))
            return
        self._show(markup.line("Auditing…"))
        self._show(result_html(self._files, self._unit.value, self._assume.value, fields=fields))

    def _show(self, inner: str) -> None:
        self._result.value = (
            '<div class="spanlib-upload tex2jax_ignore mathjax_ignore" '
            f'style="line-height:1.45;font-size:14px">{inner}</div>'
        )

    def _ipython_display_(self) -> None:
        display_with_standby(self, markup.line(repr(self)))

    def __repr__(self) -> str:
        return "An upload box that audits your own file."

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        still = markup.panel(markup.line(markup.prose(STILL)), "dropped")
        live: dict[str, Any] = super()._repr_mimebundle_(**kwargs)
        return live | {"text/plain": repr(self), "text/html": still}
