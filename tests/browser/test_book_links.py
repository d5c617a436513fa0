"""Every address in the built pages, read from the files."""

from functools import cache
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

import spanlib
import spanlib.audit
from spanlib import course

pytest_plugins = ["tests.browser.reading"]


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def fault(site, page, tag, address):
    url = urlsplit(address)
    if url.scheme or url.netloc:
        return None if tag == "a" or url.scheme == "data" else "loads from another host"
    target = (page.parent / unquote(url.path)).resolve() if url.path else page
    if not target.is_relative_to(site) or not target.is_file():
        return "leads nowhere"
    if url.fragment and not parsed(target).find(id=unquote(url.fragment)):
        return "names no heading"
    for notebook in parse_qs(url.query).get("path", []):
        if not (site / "lite" / "files" / notebook).is_file():
            return "is not in JupyterLite"
    return None


def test_no_link_is_broken_and_nothing_loads_from_elsewhere(book_folder):
    site = book_folder.resolve()
    pages = [*site.glob("*.html"), *site.glob("book/**/*.html"), *site.glob("notebooks/*.html")]
    links = [
        (page, tag.name, tag[attribute])
        for page in pages
        for attribute in ("href", "src")
        for tag in parsed(page).find_all(attrs={attribute: True})
    ]
    assert any("lite/lab" in address for _, _, address in links)
    faults = [f"{link[0].name}: {link[2]} {why}" for link in links if (why := fault(site, *link))]
    assert faults == []


def test_there_is_one_pyodide_and_no_stray_source(book_folder):
    assert len(list(book_folder.rglob("pyodide.asm.wasm"))) == 1
    assert not {".venv", ".cache", "tests", "spanlib"} & {p.name for p in book_folder.iterdir()}


@pytest.mark.parametrize("package", [spanlib, spanlib.audit, course], ids=lambda p: p.__name__)
def test_the_api_page_describes_every_public_name(book_folder, package):
    page = parsed(book_folder / "book" / "reference" / "api.html")
    for name in package.__all__:
        assert page.find(id=f"{package.__name__}.{name}").find_next_sibling("dd").text.strip(), name
    assert not [p.text for p in page.select("article p") if ">>>" in p.text]


def test_the_credits_lead_to_the_licences_that_the_site_must_carry(book_folder):
    page = book_folder / "book" / "credits.html"
    links = [link["href"] for link in parsed(page).select("article a[href$='.txt']")]
    texts = " ".join((page.parent / link).read_text(encoding="utf-8") for link in links)
    for words in ["Apache License", "OpenAI", "Mozilla Public", "PSF LICENSE", "Font Awesome"]:
        assert words.lower() in texts.lower()
