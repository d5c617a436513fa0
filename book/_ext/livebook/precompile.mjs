// Compile archives of Python to bytecode, with the very Pyodide that readers will run.
// Usage: node precompile.mjs PYODIDE_FOLDER SOURCE TARGET [SOURCE TARGET ...]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...paths] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide();

const precompile = pyodide.runPython(`
import importlib.util, pathlib, py_compile, zipfile

def precompile():
    with zipfile.ZipFile("/tmp/in") as old, zipfile.ZipFile("/tmp/out", "w") as new:
        def write(name, data):
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

        for name in old.namelist():
            data = old.read(name)
            if not name.endswith(".py"):
                write(name, data)
                continue
            pathlib.Path("/tmp/module.py").write_bytes(data)
            py_compile.compile(
                "/tmp/module.py", "/tmp/module.pyc", dfile=name, doraise=True,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            bytecode = pathlib.Path("/tmp/module.pyc").read_bytes()
            if name.startswith(("spanlib/", "spanlessons/")):  # learners read their source
                write(name, data)
                write(importlib.util.cache_from_source(name), bytecode)
            else:
                write(name + "c", bytecode)

precompile
`);

for (let i = 0; i < paths.length; i += 2) {
  pyodide.FS.writeFile("/tmp/in", readFileSync(paths[i]));
  precompile();
  writeFileSync(paths[i + 1], pyodide.FS.readFile("/tmp/out"));
}
