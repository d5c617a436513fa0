"""The JavaScript and CSS of the widgets, for Jupyter and for the book.

anywidget loads a script from a blob, where it could not import its parts. So they are joined.
"""

from collections.abc import Iterable
from pathlib import Path

from spanlib.course import catalog

_STATIC = Path(__file__).parent / "pictures" / "static"


def script() -> str:
    """The explorer, and then the lessons' checks that run in the browser, as one ES module."""
    own = sorted(path for path in _STATIC.glob("*.js") if path.stem != "picker")
    return _joined([*own, *catalog.scripts()])


def picker_script() -> str:
    """The upload box's button, as one ES module."""
    return _joined(_STATIC / name for name in ("dom.js", "jupyter.js", "picker.js"))


def stylesheet() -> str:
    return _joined([_STATIC / "explorer.css"])


def _joined(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
