"""The install routes, from a copy of the checkout in which a learner has been working."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
import yaml

import spanlib
from tests.support import NOTEBOOKS, ROOT, missing, program

LESSONS = [path.name for path in NOTEBOOKS]
pytestmark = pytest.mark.slow
# Each line needs one of the library's own dependencies.
LIBRARY = """
import spanlib
assert spanlib.Offsets("e\\u0301x").convert(2, "codepoint", "grapheme") == 1
assert spanlib.Revision.by_diff("a colour", "a color").edits
assert spanlib.normalize("*a*", "markdown").text.strip() == "a"
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    if done.returncode and "Failed to fetch" in done.stderr:
        missing("no package index can be reached")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for name in ("spanlib", "notebooks", "book/reference"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    (copy / "notebooks" / ".ipynb_checkpoints").mkdir(exist_ok=True)
    for name in ("spanlib-progress.json", "Untitled.ipynb", ".ipynb_checkpoints/00-a.ipynb"):
        (copy / "notebooks" / name).write_text("{}", encoding="utf-8")
    return copy


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    output = tmp_path_factory.mktemp("dist")
    run(program("uv"), "build", "--wheel", "--out-dir", output, cwd=checkout)
    return next(output.glob("*.whl"))


def test_the_wheel_holds_the_lessons_and_none_of_the_learners_files(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = [name for name in archive.namelist() if "notebooks/" in name]
    assert sorted(packed) == [f"spanlessons/notebooks/{name}" for name in [*LESSONS, "glossary.md"]]


def test_the_wheel_alone_sets_up_the_course(wheel, tmp_path):
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(program("uv"), "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(program("uv"), "pip", "install", "--python", "env", wheel, cwd=tmp_path)
    assert "\nReady" in run(scripts / "spanlib", "doctor", "mine", cwd=tmp_path)
    run(scripts / "spanlib", "learn", "mine", "--copy-only", cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.glob("mine/*.ipynb")) == LESSONS


def test_the_readme_installs_the_library_and_the_audit_without_jupyter(checkout, tmp_path):
    line = re.search(r"`pip (install --no-deps [^`]+)`", (ROOT / "README.md").read_text("utf-8"))
    python = tmp_path / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(program("uv"), "venv", "--python", sys.executable, tmp_path, cwd=checkout)
    run(program("uv"), "pip", *line[1].split(), "--python", tmp_path, cwd=checkout)
    assert "jupyter" not in run(program("uv"), "pip", "list", "--python", ".", cwd=tmp_path)
    record = {"source": "😀 Oslo", "spans": [{"start": 3, "end": 7, "text": "Oslo"}]}
    (tmp_path / "a.json").write_text(json.dumps(record), encoding="utf-8")
    run(python, "-m", "spanlib", "check", "a.json", cwd=tmp_path)
    run(python, "-m", "spanlib", "audit", "a.json", "--unit", "utf16", cwd=tmp_path)
    run(python, "-c", LIBRARY, cwd=tmp_path)


def test_a_git_url_installs_the_lessons(checkout, tmp_path):
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *step, cwd=checkout)
    # The wheel's test covers the dependencies, so here this Python lends its own.
    install = [program("uv"), "pip", "install", "--python", sys.executable, "--no-deps"]
    run(*install, "--target", ".", f"git+{checkout.as_uri()}", cwd=tmp_path)
    where = "from spanlib.course.local.workspace import source_folder; print(source_folder())"
    assert run(sys.executable, "-c", where, cwd=tmp_path).startswith(str(tmp_path.resolve()))
    run(sys.executable, "-m", "spanlib", "learn", "mine", "--copy-only", cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.glob("mine/*.ipynb")) == LESSONS


def test_the_conda_environment_keeps_up_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    assert "-e ." in pip["pip"]
    groups = project["dependency-groups"]
    assert {*groups["tools"], *groups["book"]} <= {*conda, *pip["pip"]}


def test_the_package_reports_the_version_that_is_installed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert spanlib.__version__ == project["version"]
