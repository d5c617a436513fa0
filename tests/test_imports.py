"""The core and the checker also run in a browser, where Jupyter and the network are absent."""

import graphlib
import json
import subprocess
import sys

import grimp
import pytest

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
