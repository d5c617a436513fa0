"""The parts of the Sphinx extension that need no build."""

import hashlib
import io
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from spanlib import SpanError
from spanlib.course import catalog
from tests.book.building import extension, serve

cells, generated, npm, packages, start, wheels = map(
    extension, ["cells", "generated", "npm", "packages", "start", "wheels"]
)


@pytest.mark.parametrize(
    ("cell", "editor"),
    [
        ('x = ...  # a guess\n\n\ncourse.check("a", x)', "x = ...  # a guess"),
        ('x = "\u2028"\ny = 2\ncourse.check(\n    "a",\n    (x, y),\n)\n', 'x = "\u2028"\ny = 2'),
        ('import re\ncourse.check("a", [])', 'import re\ncourse.check("a", [])'),
    ],
)
def test_the_editor_holds_all_that_the_reader_must_edit(cell, editor):
    assert cells.split_exercise(cell)[:2] == ("a", editor)


@pytest.mark.parametrize("cell", ["", "%time 1", 'course.check("a", x).passed', "check('a', x)"])
def test_other_cells_are_not_exercises(cell):
    assert cells.split_exercise(cell) is None


@pytest.mark.parametrize(
    ("minutes", "words"), [([10, 35], "45 minutes"), ([40, 45], "1½ hours"), ([60, 55], "2 hours")]
)
def test_the_time_is_added_up_from_the_lessons(monkeypatch, minutes, words):
    lessons = [SimpleNamespace(slug=f"0{n}-x", minutes=each) for n, each in enumerate(minutes)]
    monkeypatch.setattr(catalog, "lessons", lambda: lessons)
    assert generated.duration() == words
    with pytest.raises(SpanError, match="no lesson 07"):
        generated.duration("00", "07")


def test_a_missing_npm_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setattr(npm, "CACHE", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(npm.BuildError, match=r"npm is not on PATH.*Install Node\.js"):
        npm.node_modules()


def test_the_pages_worker_gets_no_jupyter():
    packed = {wheel.name for wheel in wheels.with_dependencies(["spanlib"])}
    assert packed >= start.WHEELS_AT_START
    assert not packed & {"anywidget", "ipython", "jupyterlab"}


def test_one_line_adds_a_package_or_a_data_file(monkeypatch, tmp_path):
    content = "[UNK]\né\r\n".encode()
    (tmp_path / "vocab.txt").write_bytes(content)
    monkeypatch.setattr(npm, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(packages, "PACKAGES", ["Markdown_It_Py"])
    with serve(tmp_path) as url:
        source = f"{url}vocab.txt", hashlib.sha256(content).hexdigest()
        monkeypatch.setattr(packages, "DATA", {"my_vocab": source})
        packed = {w.name: start.unzipped(io.BytesIO(w.data)) for w in wheels.for_lessons()}
        with pytest.raises(npm.BuildError, match="SHA-256"):
            wheels.download(source[0], "0" * 64)
        with pytest.raises(npm.BuildError, match="could not download"):
            wheels.download(f"{url}gone.txt", "0" * 64)
    assert set(packages.names()) <= set(packed)
    assert "markdown_it/main.py" in packed["markdown-it-py"]
    assert "mdurl/__init__.py" in packed["mdurl"]
    assert packed["my-vocab"]["my_vocab/data"] == content == wheels.download(*source)


def test_cells_with_the_same_code_store_their_edits_apart():
    notebook = new_notebook(cells=[new_markdown_cell("# A"), *map(new_code_cell, "11")])
    first, second = cells.runnable("a", notebook)
    assert [(cell.index, cell.number) for cell in (first, second)] == [(1, 1), (2, 2)]
    assert first.key != second.key


def test_pyodide_is_the_version_that_jupyterlites_kernel_expects():
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    assert f'"pyodide": "{PYODIDE_VERSION}"' in (npm.HERE / "package.json").read_text("utf-8")
