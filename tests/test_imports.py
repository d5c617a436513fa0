"""The core and the checker also run in a browser, where Jupyter and the network are absent."""

import ast
import graphlib
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import grimp
import pytest

import spanlib

PROBE = """
import json, sys
sockets = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and sockets.append(event))
before = set(sys.modules)
{code}
loaded = {{name.partition(".")[0] for name in set(sys.modules) - before}}
print(json.dumps([sorted(loaded - sys.stdlib_module_names), sockets]))
"""
COURSE = """
from spanlib import audit, course
from spanlib.course import catalog
from spanlib.course.pictures import explorer
for lesson in catalog.lessons():
    [str(course.check(e.id, ...)) for e in lesson.exercises]
    [explorer.step(e) for e in lesson.explorers]
"""


@pytest.mark.parametrize(
    ("code", "parsers"), [("import spanlib", []), (COURSE, ["justhtml"])], ids=["core", "course"]
)
def test_only_pure_python_packages_load_and_no_socket_opens(code, parsers):
    output = subprocess.check_output([sys.executable, "-c", PROBE.format(code=code)])
    packages, sockets = json.loads(output)
    assert "spanlib" in packages
    assert set(packages) <= {"spanlib", "spanlessons", "wcwidth", "diff_match_patch", *parsers}
    assert sockets == []


def test_no_import_runs_in_a_circle():
    """Imports inside a function or under TYPE_CHECKING count too."""
    graph = grimp.build_graph("spanlib", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())  # raises on a circle
    assert order.index("spanlib.spans") < order.index("spanlib.cli")


def test_each_class_has_a_name_of_its_own():
    modules = [ast.parse(path.read_bytes()) for path in Path(spanlib.__file__).parent.rglob("*.py")]
    nodes = [node for module in modules for node in ast.walk(module)]
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
