"""One Chromium for all the browser tests."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import missing

# The headless shell comes first because it is the same engine, and quicker.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE = 60_000  # milliseconds. Only a failure waits this long.

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("SPANLIB_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        missing("Chromium is not on PATH: install it, or set SPANLIB_CHROMIUM")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()
