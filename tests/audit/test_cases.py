"""Small files on which an audit can go wrong, each with the right place for every span."""

import json

import pytest

from tests.support import cases

CASES = cases("audit-cases")["cases"] + cases("audit-claims")["cases"]
PLACED = ("ok", "repairable", "unverified")


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_each_span_ends_up_in_its_place_or_is_left_alone(run, tmp_path, case):
    encoding = case.get("encoding", "utf-8")
    for name, content in case["files"].items():
        (tmp_path / name).write_bytes(content.encode(encoding))
    first, out = next(iter(case["files"])), tmp_path / "out"
    out.mkdir()
    status, printed, error = run(tmp_path / first, *case["args"], "--json", "--repair", out)
    if case["id"] == "docling":
        assert (status, "Try:" in error) == (2, False)
        assert not list(out.iterdir())
        return
    found = json.loads(printed)
    again = json.loads(run(out / first, *case["args"], "--json")[1])

    assert not found["problems"]
    assert status == case.get("exit", status)
    rows = zip(found["spans"], again["spans"], case["want"], strict=True)
    for number, (span, after, want) in enumerate(rows):
        if span["status"] in PLACED:
            assert [span["start"], span["end"]] == want
            assert after["stored"][0] in (want, [want[0], None])
        else:
            assert want is None or number in case.get("may_leave", ())
            assert after["stored"] == span["stored"]
        assert not set(span["causes"]) & set(case.get("not_causes", ()))
    assert not again["counts"]["repairable"]
    for name, content in case.get("repaired", {}).items():
        assert (out / name).read_bytes() == content.encode(encoding)
