"""Wheels for the browser, packed from the packages that are installed here.

So readers run the versions that the tests ran.
"""

import hashlib
import io
import urllib.request
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata, util
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from livebook import npm, packages
from livebook.npm import BuildError
from spanlib._io.files import write_atomically
from spanlib.course import catalog

# spanlib's other requirements serve its commands, which do not run in a browser.
SPANLIB_NEEDS = [
    "chardet",
    "diff-match-patch",
    "justhtml",
    "markdown-it-py",
    "mdit-py-plugins",
    "wcwidth",
]
# Required by ipywidgets, but they hold only JavaScript, which JupyterLite copies for itself.
FRONT_END_ONLY = {"jupyterlab-widgets", "widgetsnbextension"}
BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "os_name": "posix",
    "python_version": "3.14",
    "python_full_version": "3.14.2",
    "extra": "",
}
LEFT_OUT = (
    "/__pycache__/",
    "/tests/",
    "jedi/third_party/typeshed/stubs/",
    "jedi/third_party/django-stubs/",
    "spanlib/cli/",
    "spanlib/course/local/",
    "spanlessons/notebooks/",
    "wcwidth/table_grapheme_overrides/_known_",  # how wide each terminal draws an emoji
)
NATIVE = {".so", ".pyd", ".dylib", ".dll"}


@dataclass(frozen=True)
class Wheel:
    name: str
    version: str
    depends: list[str]
    data: bytes


def for_lessons() -> list[Wheel]:
    """spanlib, and all that packages.py names."""
    data = [pack_data(name, *source) for name, source in packages.DATA.items()]
    return with_dependencies(["spanlib", *packages.PACKAGES]) + data


def with_dependencies(names: Iterable[str]) -> list[Wheel]:
    wheels: dict[str, Wheel] = {}
    waiting = [str(canonicalize_name(name)) for name in names]
    while waiting:
        name = waiting.pop()
        if name not in wheels:
            wheels[name] = pack(name)
            waiting += wheels[name].depends
    return list(wheels.values())


def pack(name: str) -> Wheel:
    try:
        installed = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        raise BuildError(
            f"{name} is not installed. Run `uv sync`, or update the conda environment from "
            "environment.yml, then build again."
        ) from None
    info = f"{name.replace('-', '_')}-{installed.version}.dist-info"
    files = {
        path: file.read_bytes() for module in modules(name) for path, file in module_files(module)
    }
    if not files:
        raise BuildError(f"{name} has no pure-Python module, so it cannot run in a browser.")
    files[f"{info}/METADATA"] = (installed.read_text("METADATA") or "").encode()
    for file in installed.files or []:
        is_licence = file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
        if is_licence and file.parts[0].endswith(".dist-info"):
            files[f"{info}/licenses/{file.name}"] = file.read_binary()
    depends = SPANLIB_NEEDS if name == "spanlib" else requirements(installed)
    return Wheel(name, installed.version, depends, zipped(files))


def pack_data(name: str, address: str, sha256: str) -> Wheel:
    """A package that holds one file, so that data travels as code does."""
    files = {
        f"{name}/__init__.py": b"",
        f"{name}/data": download(address, sha256),
        f"{name}-1.dist-info/METADATA": f"Name: {name}\nVersion: 1\n".encode(),
    }
    return Wheel(canonicalize_name(name), "1", [], zipped(files))


def download(address: str, sha256: str) -> bytes:
    path = npm.CACHE / f"data-{sha256}"
    with npm.locked_cache():
        if not path.exists():
            try:
                with urllib.request.urlopen(address, timeout=60) as response:
                    content = response.read()
            except OSError as error:
                raise BuildError(f"The build could not download {address}: {error}") from None
            if (found := hashlib.sha256(content).hexdigest()) != sha256:
                raise BuildError(f"The SHA-256 of {address} is {found}, not {sha256}.")
            write_atomically(path, content)
    return path.read_bytes()


def zipped(files: dict[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):  # no dates: same files, same bytes
            archive.writestr(zipfile.ZipInfo(path), files[path], compression)
    return buffer.getvalue()


_installed_modules = cache(metadata.packages_distributions)


def modules(name: str) -> list[str]:
    """The names by which a package is imported."""
    if name == "spanlib":  # an editable install does not list them
        return ["spanlib", catalog.PACKAGE]
    found = [
        module
        for module, owners in _installed_modules().items()
        if name in map(canonicalize_name, owners) and module.isidentifier() and module[0] != "_"
    ]
    return found or [name.replace("-", "_")]


def module_files(module: str) -> Iterator[tuple[str, Path]]:
    """The files that `import` would read, which for spanlib is the checkout."""
    spec = util.find_spec(module)
    if spec is None or spec.origin is None or Path(spec.origin).suffix in NATIVE:
        return
    origin = Path(spec.origin)
    if not spec.submodule_search_locations:
        yield origin.name, origin
        return
    for file in origin.parent.rglob("*"):
        path = file.relative_to(origin.parents[1]).as_posix()
        if file.is_file() and file.suffix not in NATIVE and not any(p in path for p in LEFT_OUT):
            yield path, file


def requirements(installed: metadata.Distribution) -> list[str]:
    wanted = map(Requirement, installed.requires or [])
    names = {
        canonicalize_name(each.name)
        for each in wanted
        if each.marker is None or each.marker.evaluate(BROWSER)
    }
    return sorted(names - FRONT_END_ONLY)
