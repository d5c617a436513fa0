"""How long `spanlib grade` takes for thirty learners on lessons 00 to 04. The target is 40 s.

    python -m tests.benchmarks.grading [FOLDER]

The class is made up: 70% of answers are the solution, 20% are wrong and 10% are untouched, and
one learner leaves an endless loop in a cell. FOLDER keeps the hand-ins and the reports.
"""

import csv
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import nbformat

from spanlib.course import catalog
from spanlib.course.local import workspace
from tests.benchmarks.timing import table, verdict
from tests.lessons import tasks

LEARNERS = 30
TARGET_SECONDS = 40
PART_ONE = catalog.lessons()[:5]


def hand_in(folder, random, endless):
    """Write one learner's notebooks, and return the status that each answer should get."""
    folder.mkdir(parents=True)
    expected = {}
    for lesson in PART_ONE:
        notebook = nbformat.reads(workspace.fresh_copy(lesson), as_version=4)
        for task in tasks(lesson.slug):
            code = {"passed": task.solution, "failed": task.wrong, "not attempted": task.starter}
            (expected[task.id],) = random.choices(list(code), weights=[7, 2, 1])
            cell = next(c for c in notebook.cells if c.source == task.starter + task.check)
            cell.source = f"{code[expected[task.id]]}\n{task.check}"
        if endless and lesson is PART_ONE[0]:
            notebook.cells.insert(2, nbformat.v4.new_code_cell("while True: pass"))
        nbformat.write(notebook, workspace.notebook_path(folder, lesson))
    return expected


def main(folder):
    random, names = Random(0), [f"learner-{n:02}" for n in range(LEARNERS)]
    expected = {name: hand_in(folder / "class" / name, random, name == names[0]) for name in names}
    command = [sys.executable, "-m", "spanlib", "grade", "class"]
    outputs = ["--csv", "class.csv", "--html", "class.html", "--feedback", "feedback"]
    start, before = time.perf_counter(), os.times()
    subprocess.run(command + outputs, cwd=folder, stdout=subprocess.DEVNULL)
    seconds, after = time.perf_counter() - start, os.times()

    with (folder / "class.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["learner"]: row for row in csv.DictReader(file)}
    right = [rows[name][id] == status for name in names for id, status in expected[name].items()]
    table(
        f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores",
        ["notebooks", "results as expected", "wall time", "CPU time", "share of the target"],
        [
            [
                LEARNERS * len(PART_ONE),
                f"{sum(right)} of {len(right)}",
                f"{seconds:.0f} s",
                f"{sum(after[2:4]) - sum(before[2:4]):.0f} s",
                f"{seconds / TARGET_SECONDS:.2f} ({verdict(seconds < TARGET_SECONDS)})",
            ]
        ],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
