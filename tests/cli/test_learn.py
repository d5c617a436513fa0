"""`learn --copy-only`, `reset` and `progress`, on a small course that a test can upgrade."""

import errno
import json
from types import SimpleNamespace

import nbformat
import pytest
from nbformat import v4

from spanlib._io import files
from spanlib.cli import main
from spanlib.course import catalog, progress
from spanlib.course.local import workspace
from tests.support import symlink


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Adds a lesson to the course, or changes one. The course starts with two."""
    source, lessons = tmp_path / "source", {}
    source.mkdir()
    monkeypatch.setattr(workspace, "source_folder", lambda: source)
    monkeypatch.setattr(catalog, "lessons", lambda: tuple(lessons.values()))
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))

    def publish(slug, prose):
        code = v4.new_code_cell("1", execution_count=1, outputs=[v4.new_output("stream", text="1")])
        notebook = v4.new_notebook(cells=[v4.new_markdown_cell(prose), code])
        notebook.metadata.kernelspec = {"name": "authors", "display_name": "Author's"}
        nbformat.write(notebook, source / f"{slug}.ipynb")
        exercises = [
            SimpleNamespace(id=slug[3:], optional=False),
            SimpleNamespace(id=f"further-{slug[3:]}", optional=True),
        ]
        lessons[slug] = catalog.Lesson(f"l{slug}", exercises, [])

    publish("00-start", "first 😀")
    publish("01-next", "first")
    return publish


@pytest.fixture
def spanlib(publish, capsys):
    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def learn(spanlib):
    return lambda **expected: spanlib("learn", "my work", "--copy-only", **expected)


@pytest.fixture
def lesson(tmp_path, learn):
    learn()
    return tmp_path / "my work" / "00-start.ipynb"


def save(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)
    return path.read_bytes()


def answer(notebook):
    notebook.cells[1].source += " + 1"


def run_all(notebook):
    notebook.metadata.language_info = {"name": "python", "version": "3.99"}
    notebook.cells[1].update(execution_count=4, outputs=[v4.new_output("stream", text="seen")])
    notebook.cells.append(v4.new_code_cell(""))


def prose(path):
    return nbformat.read(path, 4).cells[0].source


def old_copies(lesson):
    return [path.read_bytes() for path in sorted(lesson.parent.glob("old-copies/*.ipynb"))]


def test_a_copy_has_no_outputs_and_the_default_kernel(lesson):
    notebook = nbformat.read(lesson, 4)
    nbformat.validate(notebook)
    assert prose(lesson) == "first 😀"
    assert (notebook.cells[1].outputs, notebook.cells[1].execution_count) == ([], None)
    assert notebook.metadata.kernelspec.name == "python3"


@pytest.mark.parametrize("change", [answer, run_all])
def test_running_it_again_changes_nothing(lesson, learn, change):
    mine = save(lesson, change)
    assert "up to date" in learn()
    assert lesson.read_bytes() == mine


def test_an_upgrade_adds_refreshes_and_keeps(lesson, learn, publish):
    mine = save(lesson, answer)
    for slug in ("00-start", "01-next", "02-new"):
        publish(slug, "second")
    said = learn()
    assert lesson.read_bytes() == mine
    assert prose(lesson.with_stem("01-next")) == prose(lesson.with_stem("02-new")) == "second"
    assert "Refreshed 01-next" in said and "Added 02-new" in said
    assert "spanlib reset 00-start" in said
    assert "Kept your 00-start: the course has a newer version" in learn()
    assert old_copies(lesson) == []


def test_a_lesson_that_was_only_run_is_refreshed_and_its_outputs_kept(lesson, learn, publish):
    mine = save(lesson, run_all)
    publish("00-start", "second")
    assert "00-start.1.ipynb" in learn()
    assert (prose(lesson), old_copies(lesson)) == ("second", [mine])


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook: notebook.cells.append(v4.new_markdown_cell("my note")),
        lambda notebook: notebook.cells.reverse(),
        lambda notebook: notebook.cells.pop(),
    ],
)
def test_any_edit_protects_a_lesson(lesson, learn, publish, change):
    mine = save(lesson, change)
    publish("00-start", "second")
    learn()
    assert lesson.read_bytes() == mine


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"cell_', b"\xe9", b'{"cells": [3]}'])
def test_a_corrupt_notebook_is_kept_and_can_be_reset(lesson, learn, spanlib, content):
    lesson.write_bytes(content)
    assert "cannot be read" in learn()
    assert lesson.read_bytes() == content
    spanlib("reset", "0", lesson.parent)
    assert (prose(lesson), old_copies(lesson)) == ("first 😀", [content])


@pytest.mark.parametrize("manifest", [None, b"{", b'{"version": 1, "lessons": {"00-start": 3}}'])
def test_without_a_manifest_nothing_is_overwritten(lesson, learn, publish, manifest):
    mine, path = save(lesson, answer), lesson.parent / progress.MANIFEST_NAME
    path.write_bytes(manifest) if manifest else path.unlink()
    assert "Kept your 00-start" in learn()
    publish("00-start", "second")
    publish("01-next", "second")
    learn()
    assert lesson.read_bytes() == mine
    assert prose(lesson.with_stem("01-next")) == "second"


def test_a_newer_manifest_is_left_alone(lesson, learn):
    path = lesson.parent / progress.MANIFEST_NAME
    path.write_bytes(b'{"version": 2}')
    assert "Upgrade spanlib" in learn(status=2)
    assert path.read_bytes() == b'{"version": 2}'


def test_a_linked_notebook_is_never_written_through(lesson, learn, spanlib, publish, tmp_path):
    target = lesson.rename(tmp_path / "elsewhere.ipynb")
    symlink(target, lesson)
    publish("00-start", "second")
    learn()
    spanlib("reset", "00", lesson.parent)
    assert (prose(target), prose(lesson)) == ("first 😀", "second")


def test_every_reset_keeps_its_own_old_copy(lesson, spanlib):
    kept = []
    for name in ("0", "00", "start", "00-start.ipynb"):
        kept.append(save(lesson, answer))
        assert f"00-start.{len(kept)}.ipynb" in spanlib("reset", name, lesson.parent)
    assert "old copy" not in spanlib("reset", "0", lesson.parent)
    assert old_copies(lesson) == kept
    assert nbformat.read(lesson, 4).cells[1].source == "1"


def test_no_reset_without_a_place_for_the_old_copy(lesson, spanlib):
    mine = save(lesson, answer)
    (lesson.parent / "old-copies").touch()
    spanlib("reset", "0", lesson.parent, status=2)
    assert lesson.read_bytes() == mine


def test_unusable_calls_say_why(lesson, spanlib):
    assert "01-next" in spanlib("reset", "7", lesson.parent, status=2)
    assert "originals" in spanlib("reset", "0", "source", status=2)
    assert "originals" in spanlib("learn", "source", status=2)
    assert "is a file" in spanlib("learn", lesson, status=2)
    assert "no folder" in spanlib("progress", "typo", status=2)


def test_the_default_folder_is_at_home_unless_we_are_in_one(spanlib, lesson, tmp_path, monkeypatch):
    spanlib("learn", "--copy-only")
    assert (tmp_path / "home" / "spanlib-lessons" / lesson.name).exists()
    monkeypatch.chdir(lesson.parent)
    assert str(lesson.parent) in spanlib("learn", "--copy-only")


def test_progress_shows_passes_and_what_is_next(lesson, spanlib):
    path = lesson.parent / progress.FILE_NAME
    path.write_text(json.dumps({"version": 1, "passed": {"start": "", "gone": ""}}), "utf-8")
    said = spanlib("progress", lesson.parent)
    assert "✓ start" in said and "· next" in said and "· further-start" in said
    assert "1 of 2" in said and "Next: 01-next" in said
    path.write_bytes(b"{")
    assert "damaged" in spanlib("progress", lesson.parent, status=2)


@pytest.mark.parametrize(
    ("content", "opened"),
    [
        (b'{"version": 1, "passed": {"start": ""}}', "01-next"),
        (b'{"version": 1, "passed": {"start": "", "next": ""}}', "00-start"),
        (b"damaged", "00-start"),
    ],
)
def test_learn_opens_the_first_unfinished_lesson(lesson, spanlib, monkeypatch, content, opened):
    served = []
    monkeypatch.setattr("spanlib.course.local.lab.serve", lambda path, _: served.append(path))
    (lesson.parent / progress.FILE_NAME).write_bytes(content)
    spanlib("learn", lesson.parent)
    assert served == [lesson.with_stem(opened)]


@pytest.fixture
def write_protect(monkeypatch):
    """Refuses new files, as a read-only folder does. Permissions would not stop root."""

    def refuse(folder):
        raise PermissionError(errno.EACCES, "Permission denied", str(folder))

    return lambda: monkeypatch.setattr(workspace, "try_writing_in", refuse)


def test_a_read_only_folder_only_has_to_be_complete(lesson, learn, spanlib, publish, write_protect):
    before = {path: path.read_bytes() for path in lesson.parent.iterdir()}
    write_protect()
    assert "up to date" in learn()
    publish("00-start", "second")
    assert "Kept your 00-start" in learn()
    assert "read-only" in spanlib("reset", "0", lesson.parent, status=2)
    publish("02-new", "first")
    assert "read-only and lacks 02-new.ipynb" in learn(status=2)
    assert {path: path.read_bytes() for path in lesson.parent.iterdir()} == before


def test_read_only_files_are_up_to_date_too(lesson, learn):
    for path in lesson.parent.iterdir():
        path.chmod(0o444)
    assert "up to date" in learn()


def test_a_read_only_lesson_is_reset_to_a_writable_one(lesson, spanlib):
    mine = save(lesson, answer)
    lesson.chmod(0o444)
    spanlib("reset", "0", lesson.parent)
    assert old_copies(lesson) == [mine]
    assert not files.is_read_only(lesson)


def test_a_reset_on_a_full_disk_leaves_no_half_copy(lesson, spanlib, monkeypatch):
    def fill_up(draft, *_):
        draft.write_bytes(b'{"cel')
        raise OSError(errno.ENOSPC, "No space left on device")

    mine = save(lesson, answer)
    monkeypatch.setattr(files, "_write_temporary", fill_up)
    assert "00-start.1.ipynb: No space left" in spanlib("reset", "0", lesson.parent, status=2)
    assert lesson.read_bytes() == mine
    assert not list(lesson.parent.glob("old-copies/*"))


def test_the_drafts_of_a_killed_reset_are_cleared(lesson, learn):
    (lesson.parent / "old-copies").mkdir()
    names = [f"{name}.{'0' * 32}~" for name in (lesson.name, "old-copies/00-start.1.ipynb")]
    for name in (*names, "00-start.ipynb~"):
        (lesson.parent / name).touch()
    learn()
    assert [path.name for path in lesson.parent.rglob("00-*~")] == ["00-start.ipynb~"]


def test_reset_makes_no_folder_of_lessons(lesson, spanlib, tmp_path):
    downloads = tmp_path / "Downloads"
    downloads.mkdir()
    assert "not a folder of lessons" in spanlib("reset", "0", downloads, status=2)
    assert not list(downloads.iterdir())
    (downloads / lesson.name).write_bytes(save(lesson, answer))
    spanlib("reset", "0", downloads)
    assert sorted(path.name for path in downloads.iterdir()) == [lesson.name, "old-copies"]
