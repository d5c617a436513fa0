"""Settings for the whole suite, the notebooks included."""

import os

import pytest
from hypothesis import HealthCheck, settings

from spanlib.course.checking import yours

pytest_plugins = ["tests.prose"]

MOST_WORKERS = 4  # Each may start a browser and a JupyterLab.

os.environ["SPANLIB_PROGRESS"] = "off"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_checked_functions(monkeypatch):
    """An explorer runs the function that was checked last, which may be another test's."""
    monkeypatch.setattr(yours, "_answers", {})


def pytest_xdist_auto_num_workers(config):
    """The whole suite gets a worker for each core. Files that are named run without workers."""
    if config.args_source == pytest.Config.ArgsSource.ARGS:
        return 0
    return min(os.cpu_count() or 1, MOST_WORKERS)


def pytest_collection_modifyitems(config, items):
    """Notebooks start kernels and the browser tests start a browser, so all of those are slow."""
    slow = [config.rootpath / "notebooks", config.rootpath / "tests" / "browser"]
    for item in items:
        if any(map(item.path.is_relative_to, slow)):
            item.add_marker("slow")
