"""The page's script and the explorers' styles, written beside the theme's static files."""

import json
import shutil
import tempfile
from pathlib import Path

from livebook import npm
from spanlib.course import assets

SOURCES = npm.HERE / "js"
NOT_BUNDLED = {"axe-core", "esbuild", "pyodide", "reveal.js", "ws", "@esbuild", "@types"}


def write_scripts(static: Path, site_data: dict[str, object]) -> None:
    modules = npm.node_modules()
    static.mkdir(parents=True, exist_ok=True)
    (static / "explorer.css").write_text(assets.stylesheet(), encoding="utf-8")
    shutil.copy(SOURCES / "worker.js", static)
    (static / "live.js.LICENSE.txt").write_text(licences(modules), encoding="utf-8")

    # Beside node_modules, where esbuild looks for CodeMirror.
    with tempfile.TemporaryDirectory(dir=modules.parent) as name:
        scratch = Path(shutil.copytree(SOURCES, name, dirs_exist_ok=True))
        (scratch / "widget.js").write_text(assets.script(), encoding="utf-8")
        (scratch / "site.json").write_text(json.dumps(site_data), encoding="utf-8")
        npm.run(
            npm.program("node"),
            modules / "esbuild" / "bin" / "esbuild",
            "live=main.js",
            "--bundle",  # into a classic script, which can explain itself even from file://
            "--minify",
            "--alias:spanlib-explorer=./widget.js",
            "--alias:site-data=./site.json",
            "--banner:js=/*! For the code of others in here, see live.js.LICENSE.txt */",
            f"--outdir={static}",
            cwd=scratch,
        )


def licences(modules: Path) -> str:
    files = sorted([*modules.glob("*/LICENSE"), *modules.glob("@*/*/LICENSE")])
    return "\n\n".join(
        f"{file.parent.relative_to(modules).as_posix()}\n\n{file.read_text(encoding='utf-8')}"
        for file in files
        if file.relative_to(modules).parts[0] not in NOT_BUNDLED
    )
