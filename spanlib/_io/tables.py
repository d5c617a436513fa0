"""The one HTML table, for verdicts, explorers, audit reports and class reports."""

import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from spanlib._internal.escapes import printable

_CELL_STYLE = (
    "text-align:left;vertical-align:top;padding:3px 14px 3px 0;font-size:13px;"
    "border-bottom:1px solid rgba(128,128,128,0.3)"
)
_STYLES = {
    "table": "margin:0;border-collapse:collapse;table-layout:auto",
    "tr": "background-color:transparent",  # or Jupyter stripes the rows
    "th": _CELL_STYLE,
    "td": _CELL_STYLE,
}


@dataclass(frozen=True)
class Cell:
    """A cell with attributes, whose values are plain text. One with a ``scope`` is a heading."""

    html: str
    attributes: Mapping[str, object] = field(default_factory=dict)


Rows = Iterable[Sequence[str | Cell]]


def html_table(rows: Rows, *, head: Rows = (), foot: Rows = (), styled: bool = True) -> str:
    """A table whose cells are already HTML, in a box that scrolls sideways.

    The styles are inline, because Jupyter's sanitiser removes style sheets. A page with a
    sheet of its own passes ``styled=False``, and gets the bare table.
    """

    def element(tag: str, inner: str, attributes: Mapping[str, object]) -> str:
        if styled and tag in _STYLES:
            attributes = {"style": _STYLES[tag], **attributes}
        pairs = (f' {name}="{html.escape(printable(str(v)))}"' for name, v in attributes.items())
        return f"<{tag}{''.join(pairs)}>{inner}</{tag}>"

    def cell(content: str | Cell, heading: bool) -> str:
        full = content if isinstance(content, Cell) else Cell(content)
        tag = "th" if heading or "scope" in full.attributes else "td"
        return element(tag, full.html, full.attributes)

    def section(tag: str, rows: Rows) -> str:
        lines = [element("tr", "".join(cell(c, tag == "thead") for c in row), {}) for row in rows]
        return element(tag, "".join(lines), {}) if lines else ""

    inner = section("thead", head) + section("tbody", rows) + section("tfoot", foot)
    if not inner:
        return ""
    table = element("table", inner, {})
    return (
        f'<div tabindex="0" style="overflow-x:auto;margin:6px 0">{table}</div>' if styled else table
    )
