"""What a newcomer meets after `spanlib learn`, on a machine whose own `python3` kernel is wrong."""

import json
import os
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from spanlib.course import progress
from tests.browser import lab

ANSWER = (
    "from spanlib import course; "
    "course.check('stitch-citation-break', ([[0, 10], [2, 4], [3, 12]], [2, 0, 9]))"
)
BUSY = "import time; print('asleep', flush=True); time.sleep(100)"


@pytest.fixture
def server(tmp_path):
    other = tmp_path / "jupyter" / "kernels" / "python3"
    other.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Another Python", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    settings = {
        "BROWSER": "true",
        "JUPYTER_PATH": str(tmp_path / "jupyter"),
        "JUPYTER_CONFIG_DIR": str(tmp_path / "config"),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "SPANLIB_PROGRESS": "on",
    }
    command = [sys.executable, "-m", "spanlib", "learn", tmp_path / "my lessons"]
    with subprocess.Popen(
        command,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as server:
        try:
            yield server
        finally:
            lab.stop(server)


def test_a_newcomer_passes_an_exercise_and_stops_while_a_cell_runs(browser, server, tmp_path):
    address = next(line.strip() for line in server.stdout if "http://" in line)
    with browser.new_context() as context:
        page, requests = context.new_page(), []
        page.set_default_timeout(90_000)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()

        cells = json.loads((tmp_path / "my lessons" / "00-start-here.ipynb").read_bytes())["cells"]
        texts = sum(cell["cell_type"] == "markdown" for cell in cells)
        expect(page.locator(".jp-MarkdownCell .jp-RenderedMarkdown")).to_have_count(texts)
        expect(page.locator(".jp-Notebook h1")).to_be_in_viewport()
        expect(page.locator(".jp-Dialog, .Toastify__toast, .jp-OutputArea-child")).to_have_count(0)

        page.locator("summary", has_text="Hint").first.dblclick()
        expect(page.locator(".jp-MarkdownCell .cm-content:visible")).to_have_count(0)

        for code, words in [(ANSWER, "Passed."), (BUSY, "asleep")]:
            lab.retype(page.locator(".jp-CodeCell .cm-content").first, code)
            page.keyboard.press("Control+Enter")
            page.locator(".jp-OutputArea-output").get_by_text(words).wait_for()

        if sys.platform != "win32":  # where a test cannot press Ctrl+C for another process
            server.send_signal(signal.SIGINT)
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[0]
            assert server.returncode == 0

    assert list(progress.passed(tmp_path / "my lessons")) == ["stitch-citation-break"]
    assert not [url for url in requests if url.startswith("http") and "//localhost:" not in url]
