"""Split the Python that a page may need into what it starts with, and what it fetches later."""

import gzip
import io
import json
import re
import sys
import zipfile
from collections import defaultdict
from pathlib import Path

from livebook import npm
from livebook.runtime import STDLIB, WASM, file_name
from livebook.wheels import Wheel, zipped

WHEELS_AT_START = {"spanlib", "wcwidth", "diff-match-patch"}  # `import spanlib` needs them
LATER = ("spanlib/audit/",)  # most pages have no use for it


def write_start(folder: Path, wheels: list[Wheel]) -> dict[str, object]:
    """`folder` holds the runtime. Return what worker.js needs to know of the files written."""
    stdlib: dict[str, bytes] = {}
    course: dict[str, bytes] = {}
    later: dict[str, dict[str, bytes]] = defaultdict(dict)  # by top-level name
    index: dict[str, str] = {}  # for each top-level name, the archive that holds the rest of it

    needed = needed_by([wheel for wheel in wheels if wheel.name in WHEELS_AT_START])
    for path, content in unzipped(folder / STDLIB).items():
        (stdlib if path.removesuffix(".pyc") in needed else later[top_name(path)])[path] = content
    for wheel in wheels:
        for path, content in unzipped(folder / file_name(wheel)).items():
            if wheel.name not in WHEELS_AT_START:
                index[top_name(path)] = file_name(wheel)
            elif path.startswith(LATER):
                later[top_name(path)][path] = content
            else:
                course[beside_source(path)] = content

    (folder / "later").mkdir()
    for name, files in later.items():
        # Named by content, so that an open page never mixes in the code of a newer edition.
        index[name] = f"later/{name}-{npm.digest(*files.values())}.zip"
        (folder / index[name]).write_bytes(zipped(files, zipfile.ZIP_DEFLATED))
    stdlib["on_demand.py"] = (npm.HERE / "on_demand.py").read_bytes()
    course["on_demand.json"] = json.dumps(index).encode()

    first, second = write_packed(folder, "stdlib", stdlib), write_packed(folder, "course", course)
    size = sum(path.stat().st_size for path in (first, second, folder / WASM))
    return {"stdlib": first.name, "course": second.name, "bytes": size}


def write_packed(folder: Path, name: str, files: dict[str, bytes]) -> Path:
    """A zip compressed as a whole, which is a tenth smaller. As .gz, a host might unpack it."""
    data = zipped(files)
    path = folder / f"start-{name}-{npm.digest(data)}.bin"
    path.write_bytes(gzip.compress(data, 6, mtime=0))
    return path


def needed_by(wheels: list[Wheel]) -> set[str]:
    """The standard library's files that Pyodide loads by itself, or that these wheels import."""
    files = [file for wheel in wheels for file in unzipped(io.BytesIO(wheel.data)).items()]
    sources = b"\n".join(content for path, content in files if path.endswith(".py"))
    imports = set(re.findall(r"(?m)^(?:import|from) ([\w.]+)", sources.decode()))
    modules = sorted(name for name in imports if top_name(name) in sys.stdlib_module_names)
    pyodide = npm.node_modules() / "pyodide"
    script = npm.HERE / "imported.mjs"
    key = npm.digest(script.read_bytes(), *map(str.encode, modules))
    found = pyodide.parents[1] / f"imported-{key}.json"
    with npm.locked_cache():
        if not found.exists():
            npm.run(npm.program("node"), script, pyodide, found, *modules, cwd=npm.CACHE)
    return set(json.loads(found.read_bytes()))


def unzipped(file: Path | io.BytesIO) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def top_name(path: str) -> str:
    return re.split(r"[/.]", path)[0]


def beside_source(path: str) -> str:
    """Where Python looks for bytecode inside a zip file."""
    return re.sub(r"__pycache__/(\w+)\.[\w-]+\.pyc$", r"\1.pyc", path)
