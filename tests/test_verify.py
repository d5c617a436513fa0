"""``evaluate`` against its twin, in a real JavaScript engine."""

import json
import subprocess
from random import Random

from spanlib import evaluate
from tests.support import ROOT, cases, program

DRIVER = """
import { readFileSync } from "node:fs";
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(evaluate)));
"""
ODD = [None, True, False, 0, -0.0, 1.0, 1.5, -1, 2**53, 1e300, "", "1", "x", [], {}, [1], {"a": 1}]


def generated(random):
    source = "".join(random.choices("ab😀𠮷é\u0301\r\n\ud83d\ude00", k=random.randint(0, 6)))
    units = source.encode("utf-16-le", "surrogatepass")

    def span():
        start, end = (random.randint(-1, len(units) // 2 + 1) for _ in range(2))
        text = units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
        return spoil({"id": random.choice(ODD), "start": start, "end": end, "text": text})

    def spoil(fields):
        roll, key = random.random(), random.choice(list(fields))
        if roll < 0.1:
            fields[key] = random.choice(ODD)
        elif roll < 0.15:
            del fields[key]
        return random.choice(ODD) if roll > 0.97 else fields

    return spoil({"source": source, "spans": [span() for _ in range(random.randint(0, 3))]})


def test_evaluate_agrees_with_javascript(tmp_path):
    random = Random(1)
    records = [case["args"][0] for case in cases("core-contracts")["evaluate"]["cases"]]
    records += [generated(random) for _ in range(5000)]
    twin = (ROOT / "notebooks/spanlessons/l01_utf16_offsets/twin.js").read_text(encoding="utf-8")
    script = tmp_path / "twin.mjs"
    script.write_text("const browserChecks = {};\n" + twin + DRIVER, encoding="utf-8")
    node = subprocess.run(
        [program("node"), script], input=json.dumps(records).encode(), capture_output=True
    )
    assert node.returncode == 0, node.stderr
    results = json.loads(node.stdout)
    for record, theirs in zip(records, results, strict=True):
        assert evaluate(record) == theirs, record
    outcomes = [check["pass"] for result in results for check in result["checks"]]
    assert min(outcomes.count(True), outcomes.count(False)) > 1000
