"""What a cell shows on the page: its prints, its values, its error and the files that it wrote."""

import base64
import pprint
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from spanlib._internal.escapes import encodable
from spanlib._io.stdout import CappedOutput
from spanlib.course import catalog
from spanlib.course.lesson import Case
from spanlib.course.pictures import explorer

# More than these would make the page slow, and nobody would read them.
MOST_CHARACTERS = 100_000
MOST_DISPLAYS = 200
CUT = f"\n[The rest is left out: the page shows up to {MOST_CHARACTERS:,} characters.]"
TOO_MANY = f"[The rest is left out: a cell displays up to {MOST_DISPLAYS} values.]"
CELL_FILE = "<cell "
MOST_FRAMES = 6

Output = dict[str, Any]
Echo = Callable[[str], object] | None


class OpenExplorer:
    """What ``course.explore`` gives on the page, which draws the explorer by itself."""

    def __init__(self, explorer_id: str, **fields: Any) -> None:
        self.id = explorer_id
        self.view = explorer.step(catalog.explorer(explorer_id), change=fields)


class AuditBox:
    """What ``UploadBox()`` gives on the page, which has a box of its own."""


class _Echoed(CappedOutput):
    """Passes each print on at once, since a cell that is stopped never gives its outputs."""

    def __init__(self, echo: Echo) -> None:
        super().__init__(MOST_CHARACTERS)
        self._echo = echo

    def write(self, text: str) -> int:
        was_full, room = self.overflowed, self.limit - self.tell()
        written = super().write(text)
        if self._echo and not was_full:
            self._echo(encodable(text[:room]) + CUT * self.overflowed)
        return written


class Outputs:
    """Gathers prints and displayed values, in the order in which they came."""

    def __init__(self, echo: Echo = None) -> None:
        self.printed = _Echoed(echo)
        self._shown: list[Output] = []
        self._displays = 0
        self._taken = 0

    def add(self, output: Output) -> None:
        self._take_printed()
        self._shown.append(output)

    def display(self, value: object) -> None:
        self._displays += 1
        if self._displays <= MOST_DISPLAYS:
            self.add(of_value(value))

    def all(self) -> list[Output]:
        self._take_printed()
        notes = [CUT.strip()] * self.printed.overflowed
        notes += [TOO_MANY] * (self._displays > MOST_DISPLAYS)
        return self._shown + [_text("text", note) for note in notes]

    def _take_printed(self) -> None:
        if text := self.printed.getvalue()[self._taken :]:
            self._shown.append(_text("text", text.removesuffix("\n")))
            self._taken += len(text)


def of_value(value: Any) -> Output:
    if isinstance(value, Case) and not isinstance(value, type):
        value = OpenExplorer(value.explorer.id)
    if isinstance(value, OpenExplorer):
        return {"kind": "explorer", "id": value.id, "view": value.view}
    if isinstance(value, AuditBox):
        return {"kind": "audit"}
    if hasattr(type(value), "_repr_html_") and isinstance(html := value._repr_html_(), str):
        return {"kind": "html", "html": encodable(html)}
    if type(value) in (list, tuple, dict, set):  # Jupyter breaks these into lines too
        return _text("text", pprint.pformat(value, width=79, sort_dicts=False))
    return _text("text", repr(value))


def of_error(error: BaseException, file_name: str) -> Output:
    """The traceback through the page's own cells, and the last line of this cell in it."""
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if frame.filename.startswith(CELL_FILE)]
    lines = [frame.lineno for frame in frames if frame.filename == file_name]
    if isinstance(error, SyntaxError) and error.filename == file_name:
        lines.append(error.lineno)
    report.stack[:] = frames[-MOST_FRAMES:]
    text = "".join(report.format(chain=False)).rstrip()
    if isinstance(error, ModuleNotFoundError):
        text = f"{text.partition('ModuleNotFoundError')[0]}ModuleNotFoundError: {_lacks(error)}"
    return _text("error", text) | {"line": lines[-1] if lines else None}


def _lacks(error: ModuleNotFoundError) -> str:
    """In place of Pyodide's advice to install it, which would need another site."""
    return (
        f"No module named {error.name!r}. This page has the standard library, spanlib and the "
        "lessons' pure-Python packages. For any other, download your work and use JupyterLab."
    )


def of_file(path: Path) -> Output:
    content = base64.b64encode(path.read_bytes()).decode()
    return {"kind": "file", "name": encodable(path.name), "content": content}


def _text(kind: str, text: str) -> Output:
    shown = text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + CUT
    return {"kind": kind, "text": encodable(shown)}
