import json

import pytest

from spanlib import SpanError
from spanlib.cli import main
from spanlib.course.local import kernels


@pytest.fixture
def doctor(tmp_path, capsys):
    def run(status):
        assert main(["doctor", str(tmp_path / "lessons")]) == status
        return capsys.readouterr().out.splitlines()

    return run


def test_a_working_laptop_is_ready_and_unchanged(doctor, tmp_path):
    advice = doctor(0)[-1]
    assert advice.startswith("Ready")
    assert f"spanlib learn {tmp_path / 'lessons'}" in advice
    assert not list(tmp_path.iterdir())


def test_a_trial_cell_that_raises_is_a_fault(tmp_path):
    with pytest.raises(SpanError, match="a trial cell raised ZeroDivisionError"):
        kernels.try_cell("1 / 0", tmp_path)


def test_each_fault_is_named(doctor, tmp_path, monkeypatch):
    files = {
        "shadow/ipykernel_launcher.py": "raise ImportError('the kernel is broken')",
        "lessons/spanlib-progress.json": "{",
        "config/labconfig/page_config.json": json.dumps(
            {"disabledExtensions": {"anywidget": True}}
        ),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "shadow"))
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("JUPYTERLAB_DIR", str(tmp_path))
    lines = doctor(1)
    faults = [line for line in lines if line.startswith("FIX")]
    causes = ["Unset JUPYTERLAB_DIR", "disabled", "the kernel is broken", "damaged"]
    assert all(cause in fault for cause, fault in zip(causes, faults, strict=True)), faults
    assert lines[-1].startswith("Not ready")
