"""The checks that keep prose and library in step can fail. Each test spoils a copy of a lesson."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

LESSON = "notebooks/04-chunk-citations.ipynb"
pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("path", "old", "new", "complaint"),
    [
        ("spanlib/chunks.py", "[start - origin, end - origin]", "[start, end]", "outputs differ"),
        (LESSON, "` → `'Pier B'`", "` → `'Pier C'`", "The prose says"),
    ],
    ids=["a library result", "a figure in the prose"],
)
def test_a_change_on_one_side_fails(tmp_path, path, old, new, complaint):
    for folder in ("spanlib", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "tests").mkdir()
    for name in ("pyproject.toml", "conftest.py", "tests/__init__.py", "tests/prose.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    text = (tmp_path / path).read_text(encoding="utf-8")
    assert text.count(old) == 1
    (tmp_path / path).write_text(text.replace(old, new), encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", LESSON],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == pytest.ExitCode.TESTS_FAILED
    assert complaint in run.stdout
