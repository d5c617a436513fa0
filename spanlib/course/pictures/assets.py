"""The JavaScript and CSS of the widgets, for Jupyter and for the book.

anywidget loads a script from a blob, where it could not import its parts. So they are joined.
"""

from importlib.resources import files

_EXPLORER = (
    "dom",
    "twin",
    "spans",
    "ranges",
    "handles",
    "controls",
    "edits",
    "stage",
    "menu",
    "sections",
    "explorer",
    "jupyter",
    "widget",
)


def _read(name: str) -> str:
    return (files("spanlib.course.pictures") / "static" / name).read_text(encoding="utf-8")


def script() -> str:
    """The explorer, as one ES module."""
    return "\n".join(_read(f"{part}.js") for part in _EXPLORER)


def picker_script() -> str:
    """The upload box's button, as one ES module."""
    return "\n".join(_read(f"{part}.js") for part in ("dom", "jupyter", "picker"))


def stylesheet() -> str:
    return _read("explorer.css")
