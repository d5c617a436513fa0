"""A lesson: its notebook, and the code behind it."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import resources
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from spanlib.course.checking import Exercise, yours
from spanlib.course.checking.verdict import Verdict
from spanlib.course.pictures.explorer import Explorer
from spanlib.course.pictures.menus import Question
from spanlib.course.pictures.picture import Picture
from spanlib.spans import SpanError


@runtime_checkable
class Case(Protocol):
    """A bug report and a sealed system. It displays as its explorer."""

    @property
    def explorer(self) -> Explorer: ...

    def stored(self, text: str, start: int, end: int) -> list[int]: ...

    def check(self, repair: object) -> Verdict: ...

    def for_a_notebook(
        self, check: Callable[[str, object], Verdict], explore: Callable[[str], Any]
    ) -> "Case":
        """The case with ``course.check`` and ``course.explore``, which a lesson cannot import."""


@dataclass(frozen=True)
class Lesson:
    """``package`` is the ``__name__`` of the lesson's folder, which is named after its notebook."""

    package: str
    exercises: Sequence[Exercise]
    explorers: Sequence[Explorer]
    questions: Sequence[Question] = ()
    figures: Mapping[str, Picture | Callable[[], Picture]] = field(default_factory=dict)
    cases: Callable[[int, str | None], Case] | None = None  # from a number and ``upto``

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "explorers", yours.for_every_exercise(self.explorers, self.exercises)
        )

    @property
    def slug(self) -> str:
        """The notebook's name: ``01-utf16-offsets`` for the folder ``l01_utf16_offsets``."""
        return self.package.rpartition(".")[2].removeprefix("l").replace("_", "-")

    @property
    def required(self) -> list[Exercise]:
        """The exercises that it takes to finish the lesson."""
        return [exercise for exercise in self.exercises if not exercise.optional]

    @property
    def notebook(self) -> Path:
        """A wheel keeps the notebooks inside the lessons' package, and a checkout beside it."""
        lessons = Path(str(resources.files(self.package))).parent
        installed = lessons / "notebooks"
        return (installed if installed.is_dir() else lessons.parent) / f"{self.slug}.ipynb"

    @cached_property
    def title(self) -> str:
        return self._stated(r"^# \d+ · (.+)", "# NN · Title")

    @cached_property
    def minutes(self) -> int:
        """An estimate for one reader."""
        return int(self._stated(r"^About (\d+) minutes", "About N minutes"))

    def _stated(self, pattern: str, form: str) -> str:
        for cell in json.loads(self.notebook.read_bytes())["cells"]:
            if found := re.search(pattern, "".join(cell["source"]), re.MULTILINE):
                return found[1]
        raise SpanError(f"{self.notebook.name} needs a line that begins {form!r}.")
