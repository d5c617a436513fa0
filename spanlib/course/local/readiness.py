"""What ``spanlib doctor`` tries. Each check returns what it found, or raises."""

import json
import os
import platform
import socket
import sys
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from spanlib._io.files import is_read_only, try_writing_in
from spanlib.course import catalog, progress
from spanlib.course.local import workspace
from spanlib.spans import SpanError

REINSTALL = "Install the course again, in a new environment, with the command in its README."
WIDGET_EXTENSIONS = ("@jupyter-widgets/jupyterlab-manager", "anywidget")


def checks(folder: Path) -> list[tuple[str, Callable[[], str], str]]:
    """Each check with its name, and what to do if it fails."""
    return [
        ("Lessons", _lessons, REINSTALL),
        ("JupyterLab", _jupyterlab, REINSTALL),
        ("Widgets", _widgets, "Run `jupyter labextension list`: both must be there and enabled."),
        ("Local connection", _loopback, "Let Python accept local connections in your firewall."),
        ("Kernel", _kernel, f"If security software did not stop it: {REINSTALL}"),
        ("Your folder", lambda: _folder(folder), "Or use another folder: spanlib learn DIR"),
    ]


def _lessons() -> str:
    notebooks = [workspace.fresh_copy(lesson) for lesson in catalog.lessons()]
    return f"{len(notebooks)} notebooks in spanlib {version('spanlib')}"


def _jupyterlab() -> str:
    from jupyterlab.commands import get_app_dir

    static = Path(get_app_dir(), "static")
    if not (static / "index.html").is_file():
        hint = " Unset JUPYTERLAB_DIR." if "JUPYTERLAB_DIR" in os.environ else ""
        raise SpanError(f"its pages are missing from {static}.{hint}")
    return f"version {version('jupyterlab')}"


def _widgets() -> str:
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_page_config

    config = get_page_config(jupyter_path("labextensions"))
    installed = {extension["name"] for extension in config["federated_extensions"]}
    for name in WIDGET_EXTENSIONS:
        if name not in installed or name in config["disabledExtensions"]:
            state = "disabled" if name in installed else "missing"
            raise SpanError(f"the explorers need JupyterLab's {name} extension, which is {state}.")
    return f"ipywidgets {version('ipywidgets')} and anywidget {version('anywidget')}"


def _loopback() -> str:
    with socket.create_server(("127.0.0.1", 0)) as server:
        socket.create_connection(server.getsockname(), timeout=5).close()
    return "this computer can connect to itself"


def _kernel() -> str:
    from spanlib.course.local import kernels

    exercise = catalog.lessons()[0].exercises[0]
    trial = (
        "import anywidget\nfrom spanlib import course\n"
        f"assert not course.check({json.dumps(exercise.id)}, None).passed"
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        kernels.try_cell(trial, Path(scratch))
    return f"Python {platform.python_version()} started and checked an answer ({sys.executable})"


def _folder(folder: Path) -> str:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    try:
        try_writing_in(nearest)
    except OSError as error:
        raise SpanError(f"cannot write in {nearest} ({error.strerror}). Allow that.") from error
    progress.passed(folder)
    if is_read_only(folder / progress.FILE_NAME):
        raise SpanError(f"{folder / progress.FILE_NAME} is read-only. Make it writable.")
    return f"{folder} can be {'written' if nearest == folder else 'made'}"
