"""A short journey in Firefox, and in WebKit, which stands in for Safari."""

import contextlib
import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import PATIENCE
from tests.support import missing, program

pytest_plugins = ["tests.browser.reading"]

EXERCISE = '[data-exercise="inclusive-ends"]'
# The editor indents the second line. Sphinx would take the slashes for its search.
TYPED = "def to_inclusive(spans):\nreturn [[s, e - 2 // 2, x] for s, e, x in spans if s < e]"


@contextlib.contextmanager
def firefox(_monkeypatch):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit(monkeypatch):
    options = webdriver.WebKitGTKOptions()
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    found = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    options.binary_location = str(found or missing("WebKit's MiniBrowser is not installed"))
    options.add_argument("--automation")
    # It has no headless mode. Xvfb picks a free display, and prints its number.
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            service.env = dict(os.environ)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_type_check_drag_and_reload(launch, book_url, monkeypatch):
    with launch(monkeypatch) as driver:
        wait = WebDriverWait(driver, PATIENCE / 1000).until

        def find(selector):
            element = wait(lambda _: driver.find_element(By.CSS_SELECTOR, selector))
            centre = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
            driver.execute_script(centre, element)
            return element

        driver.set_window_size(1280, 900)
        driver.get(f"{book_url}notebooks/02-inclusive-ends.html")
        find(f"{EXERCISE} .cm-content").click()
        keys = ActionChains(driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
        keys.send_keys(TYPED.replace("\n", Keys.RETURN))
        keys.key_down(Keys.SHIFT).send_keys(Keys.RETURN).key_up(Keys.SHIFT).perform()
        result = find(f"{EXERCISE} .live-result")
        assert wait(lambda _: result.get_attribute("data-status")) == "passed", result.text

        handle = find(".live-explorer [role=slider]")
        drawing = "return document.querySelector('.live-explorer .spanlib-drawing').innerHTML"
        before = driver.execute_script(drawing)
        at_start = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin")
        ActionChains(driver).drag_and_drop_by_offset(handle, 60 if at_start else -60, 0).perform()
        wait(lambda _: driver.execute_script(drawing) != before)

        driver.refresh()
        assert "e - 2 // 2" in find(f"{EXERCISE} .cm-content").text
        assert find(f".live-card:has({EXERCISE}) .live-badge").text == "✓ Passed"
        find(f"{EXERCISE} .live-primary").click()  # this Python starts from the snapshot
        result = find(f"{EXERCISE} .live-result")
        assert wait(lambda _: result.get_attribute("data-status")) == "passed", result.text
