"""Packs the notebooks inside the lessons' package. Hatch's own settings cannot do that by glob."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Notebooks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # an editable install reads them from the checkout
            glossary = Path(self.root, "book", "reference", "glossary.md")  # they link to it
            for path in [*Path(self.root, "notebooks").glob("[0-9][0-9]-*.ipynb"), glossary]:
                build_data["force_include"][str(path)] = f"spanlessons/notebooks/{path.name}"
