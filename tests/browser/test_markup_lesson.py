"""What lesson 14 says of browsers, measured. And its explorer's real ranges."""

import re

import pytest
from playwright.sync_api import expect

from spanlessons.l14_markup.reference import PAGE
from spanlib import normalize
from spanlib._internal.normalization.from_html import nodes_of
from spanlib.course import catalog
from spanlib.course.pictures.controls import as_typed
from tests.browser.test_explorer import page, paste, show  # noqa: F401
from tests.browser.test_text_nodes import PAGES
from tests.course.test_exercises import run_notebook
from tests.lessons import markdown, tasks

pytestmark = pytest.mark.slow

[LESSON] = [lesson for lesson in catalog.lessons() if lesson.slug == "14-markup"]
NODES = """() => {
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return nodes.filter((node) => !node.parentNode.closest("style, script")).map((n) => n.data);
}"""
MARKED = "() => [...document.querySelectorAll('mark')].map((mark) => mark.textContent).join('')"


@pytest.fixture(scope="module")
def names():
    return run_notebook(LESSON.slug)[0]


@pytest.fixture
def tab(page):  # noqa: F811
    return page


def fact(tab, name):
    return tab.locator(f'dt:text-is("{name}") + dd')


def test_the_lessons_pages_have_those_nodes_and_that_copied_text(tab, names):
    tab.set_content(PAGE)
    assert tab.evaluate(NODES) == names["nodes"]
    html = names["source"]
    tab.set_content(html)
    assert "".join(tab.evaluate(NODES)) == normalize(html, "text-nodes").text
    assert tab.evaluate("document.body.innerText") == normalize(html, "html").text


def test_one_mark_ends_with_its_paragraph_and_the_solutions_marks_do_not(tab):
    [spliced] = re.findall(r"`(<p><mark>.*?)`", markdown(LESSON.slug))
    tab.set_content(spliced)
    assert tab.evaluate(MARKED) == "One"

    solved = {}
    exec(tasks(LESSON.slug)[-1].solution, solved)
    tab.set_content(solved["add_marks"](re.sub("</?mark>", "", spliced), 0, 6))
    assert tab.evaluate(MARKED) == "Onetwo"


def test_the_check_reads_pieces_as_a_range_does(tab, names):
    script = """(cases) => cases.map(([texts, pieces]) => pieces.map(([number, first, last]) => {
        const node = new Text(texts[number]), range = new Range();
        range.setStart(node, first);
        range.setEnd(node, last);
        return range.toString();
    }).join(""))"""
    inputs = catalog.exercise("node-pieces").inputs
    cases = [[args[0], pieces] for _, args, pieces in inputs]
    wanted = ["".join(nodes)[start:end] for _, (nodes, start, end), _ in inputs]
    assert tab.evaluate(script, cases) == [names["covered"](*case) for case in cases] == wanted


def test_the_explorer_answers_the_lessons_questions(tab):
    show(tab, "page-ranges")
    expect(tab.get_by_text("The page highlights 'u cannot return i'").first).to_be_visible()
    tab.get_by_role("slider").last.press("End")
    expect(tab.get_by_text("the joined nodes end at 26").first).to_be_visible()
    tab.get_by_role("button", name="this week").click()
    tab.get_by_text("More fields").click()
    tab.get_by_role("combobox").select_option("the joined nodes")
    expect(fact(tab, "They cover")).to_have_text('"u cannot return i"')


@pytest.mark.parametrize("html", [html for html in PAGES if html])
def test_the_browser_finds_the_nodes_that_the_explorer_draws(tab, html):
    length = len(normalize(html, "text-nodes").text)
    fields = {"html": as_typed(html), "extractor": "the joined nodes", "start": 0, "end": length}
    show(tab, "page-ranges", **fields)
    pieces = catalog.exercise("node-pieces").oracle(nodes_of(html), 0, length)
    expect(fact(tab, "Your browser's pieces")).to_have_text(str(pieces))
    expect(fact(tab, "Your browser's text")).to_have_count(0)


def test_pasted_html_runs_nothing_and_loads_nothing(tab):
    html = """<p>A saved page</p><script>window.ran = true</script><script src=/a.js></script>
        <img src=/b.png onerror="window.ran = true"><link rel=stylesheet href=/c.css>
        <iframe src=/d.html></iframe><video src=/e.mp4 poster=/f.png></video>
        <style>@import "/g.css";</style><svg onload="window.ran = true"><image href="/h.png"/></svg>
        <object data=/i.pdf></object><noscript><img src=/j.png></noscript>"""
    requests = []

    def answer(route):  # every request ends here, and none reaches a socket
        requests.append(route.request.url)
        route.fulfill(content_type="text/html", body="")

    tab.context.route("**/*", answer)
    tab.goto("http://localhost/")
    show(tab, "page-ranges", extractor="the joined nodes", start=3, end=9)
    tab.get_by_text("More fields").click()
    paste(tab, "html", html)
    expect(fact(tab, "They cover")).to_have_text('"aved p"')
    tab.wait_for_timeout(500)
    assert (requests, tab.evaluate("window.ran")) == (["http://localhost/"], None)

    # The same HTML does both once it is put into the page, so this test can fail.
    tab.locator("footer").evaluate("(footer, html) => { footer.innerHTML = html }", html)
    tab.wait_for_function("window.ran")
    assert "http://localhost/b.png" in requests
