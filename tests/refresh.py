"""Re-run notebooks and store their outputs, without what changes from run to run.

python -m tests.refresh [NOTEBOOK ...]
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tests.support import NOTEBOOKS

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        if cell.cell_type == "markdown" and "<details" in cell.source:
            # Or a double click would open its source, with every hint and the solution in view.
            cell.metadata["editable"] = False
        if "setup" in (tags or ()):
            cell.metadata["jupyter"] = {"source_hidden": True}  # JupyterLab shows its first line
        for output in cell.get("outputs", []):
            # A stored widget has no kernel behind it. Its still picture stays.
            output.get("data", {}).pop(WIDGET, None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    os.environ["SPANLIB_PROGRESS"] = "off"
    for notebook_path in [Path(name) for name in sys.argv[1:]] or NOTEBOOKS:
        refresh(notebook_path)
        print("refreshed", notebook_path.name)
