"""The words of saved pages, against Chromium's innerText: python -m tests.benchmarks.pages FOLDER

Each *.html under the folder is loaded with its own style elements. No script runs, and no request
leaves the browser.
"""

import shutil
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from spanlib import SpanError, normalize
from tests.benchmarks.timing import table
from tests.browser.conftest import NAMES, QUIET
from tests.browser.test_text_nodes import MODULE

STEPS = ("html", "text-nodes")
HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
}
ADDRESS = "http://localhost/page"
MODULE_CODE = MODULE.read_text(encoding="utf-8").replace("export function", "function")
TEXTS = f"() => {{ {MODULE_CODE}; return [document.body.innerText, textOf(document)]; }}"


def in_chromium(browser, html):
    """The page's innerText, and its text by spans.js."""

    def answer(route):
        if route.request.url == ADDRESS:
            route.fulfill(headers=HEADERS, body=html)
        else:
            route.fulfill(status=204)  # also keeps a page that redirects where it is

    with browser.new_page(offline=True) as page:
        page.route("**/*", answer)
        page.goto(ADDRESS, wait_until="domcontentloaded")
        return page.evaluate(TEXTS)


def compare(text, shown):
    """Count words, split at white space. Case is ignored, since a style sheet can change it."""
    words, theirs = Counter(text.casefold().split()), shown.casefold().split()
    extra = words - Counter(theirs)
    neighbours = {a + b for a, b in pairwise(theirs)} - set(theirs)
    fused = sum(count for word, count in extra.items() if word in neighbours)
    shared = words.total() - extra.total()
    return Counter(ours=words.total(), theirs=len(theirs), shared=shared, fused=fused)


def main(folder):
    counts = {step: [] for step in STEPS}
    refused = same = 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, NAMES))),
            args=[*QUIET, "--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        for path in sorted(Path(folder).rglob("*.html")):
            html = path.read_text(encoding="utf-8", errors="replace")
            try:
                texts = {step: normalize(html, step).text for step in STEPS}
            except SpanError as error:
                print(f"{path}: {error}")
                refused += 1
                continue
            shown, by_module = in_chromium(browser, html)
            if by_module == texts["html"]:
                same += 1
            else:
                print(f"{path}: spans.js gives another text")
            for step, text in texts.items():
                counts[step].append(compare(text, shown))
        version = browser.version
    rows = []
    for step, pages in counts.items():
        total = sum(pages, Counter())
        shares = (f"{total['shared'] / total[side]:.2%}" for side in ("theirs", "ours"))
        rows.append([step, *shares, total["fused"], sum(page["fused"] > 0 for page in pages)])
    title = f"Chromium {version}: {len(pages)} pages, {total['theirs']:,} words, {refused} refused"
    table(title, ["Step", "Its words found", "Our words shown", "Fused", "On pages"], rows)
    print(f"\nspans.js gave Python's text on {same} pages.")


if __name__ == "__main__":
    main(*sys.argv[1:])
