"""Read a learner's notebook. Only its cells matter, so faults in its metadata are forgiven."""

import json
from typing import NamedTuple

from spanlib.spans import SpanError


class NotebookCell(NamedTuple):
    kind: str
    source: str


def read_cells(content: bytes) -> list[NotebookCell]:
    try:
        notebook = json.loads(content)
    except json.JSONDecodeError as error:
        reason = f"line {error.lineno} is not JSON" if content.strip() else "the file is empty"
        raise SpanError(reason) from None
    except (ValueError, RecursionError):
        raise SpanError("it is not JSON in UTF-8") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise SpanError('it has no "cells" list')
    return [_cell(cell, number) for number, cell in enumerate(cells, 1)]


def _cell(cell: object, number: int) -> NotebookCell:
    match cell:
        case {"cell_type": str(kind), "source": str(source)}:
            return NotebookCell(kind, source)
        case {"cell_type": str(kind), "source": list(lines)} if all(
            isinstance(line, str) for line in lines
        ):
            return NotebookCell(kind, "".join(lines))
    raise SpanError(f"cell {number} has no type or no source")
