"""Chromium as the oracle for normalize's markup steps, and for spans.js."""

import doctest
import json
import random
import re

import pytest

from spanlib import Offsets, SpanError, normalize
from spanlib.testing import TEXTS
from tests.support import ROOT
from tests.test_markup import READER_TEXTS, RENDERER

pytestmark = pytest.mark.slow

MODULE = ROOT / "spanlib" / "course" / "pictures" / "static" / "spans.js"
SET_UP = """async (source) => {
  window.spans = await import(URL.createObjectURL(new Blob([source], {type: "text/javascript"})));
  window.load = (html) => new Promise((done) => {  // a real page load, from bytes
    const frame = document.createElement("iframe");
    frame.src = URL.createObjectURL(new Blob([html], {type: "text/html;charset=utf-8"}));
    frame.onload = () => done(frame.contentDocument);
    document.body.replaceChildren(frame);
  });
  window.attempt = (call) => { try { return call(); } catch (error) { return error.name; } };
  window.nativeText = (range) => Range.prototype.toString.call(range);
  window.plainText = (node) => node.nodeType === Node.TEXT_NODE ? node.data
    : ["script", "style"].includes(node.localName) ? ""
    : [...node.childNodes].map(plainText).join("");
}"""
PAGES = [
    "\ufeff<!doctype html>\r\n<html>\r\n<head>\r\n<title>A &amp; B</title>\r\n</head>\r\n"
    "<body>\r\n<p>one\rtwo 😀</p>\r\n</body>\r\n</html>\r\n",
    " \n<p>a<style>p {}</style>b<script>'<p>'</script>c<!-- d -->😀<template>f</template>g",
    "<head><div>a</div>\n</head>\n<body>b</body> c </html> d",
    "<p>&lt &notit; &#x80; &#0; &#xD800; &#1; &#x1F600; &fjlig; &bogus; & &#; a<3 &#13;",
    "<pre>\n\na</pre><pre>&#10;b</pre><pre><!---->\nc</pre><textarea>\r\n<d>&lt;</textarea>",
    "a<table> <tr>&#13;\n<td>b</td>c<b>d</b></tr> <caption>😀</caption></table>f",
    "<b>a<p>b</b>c</p>d<a>e<div>f<a>g</div>h",
    "<p>a\0b<textarea>\0</textarea><svg>\0<style>c</style><title>d&lt;</title><![CDATA[&lt;]]>",
    "<p>a<noscript><b>b&lt;</b></noscript><xmp>&lt;</xmp><select> <option>c<b>d</b></select>",
    "<p hidden>a</p><math><mi>b</mi></math><?c?><!-- never closed",
    "<p>a<plaintext></p>&lt;",
    "",
]
SEPARATOR = r"[\s^_]"
TAGS = "html head body title p b a div pre textarea table tr td template svg math select li script"
SOUP = [
    *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
    *["\n", "\r\n", " ", "&amp;", "&lt", "&#10;", "&", "<", "\0", "😀", "<!-- c -->", "<![CDATA["],
]


@pytest.fixture(scope="module")
def run(browser):
    """Call a JavaScript function. JSON carries lone surrogates both ways."""
    page = browser.new_page()
    page.route("http://localhost/", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("http://localhost/")
    page.evaluate(SET_UP, MODULE.read_text(encoding="utf-8"))
    call = "async (given) => JSON.stringify(await ({})(JSON.parse(given)))"
    yield lambda code, given: json.loads(page.evaluate(call.format(code), json.dumps(given)))
    page.close()


@pytest.mark.parametrize("html", PAGES)
def test_a_loaded_page_has_the_same_text_and_every_span_selects_it(run, html):
    text = normalize(html, "text-nodes").text
    pairs = [[a, b] for a in range(len(text) + 1) for b in range(a, len(text) + 1)]
    script = """async ([html, pairs]) => {
      const page = await load(html), step = "text-nodes";
      return [plainText(page), spans.textOf(page, step), pairs.map((span) => [
        spans.toRanges(page, ...span, step).map(nativeText).join(""),
        spans.fromRange(page, spans.toRange(page, ...span, step), step),
      ])];
    }"""
    assert run(script, [html, pairs]) == [text, text, [[text[a:b], [a, b]] for a, b in pairs]]


@pytest.mark.parametrize("html", [*PAGES, *READER_TEXTS])
def test_the_module_marks_every_span_of_the_text_that_a_reader_would_copy(run, html):
    text = normalize(html, "html").text
    pairs = [[a, b] for a in range(len(text) + 1) for b in range(a, len(text) + 1)]
    script = """async ([html, pairs]) => {
      const page = await load(html);
      return [spans.textOf(page), pairs.map((span) => {
        const ranges = spans.toRanges(page, ...span), whole = spans.toRange(page, ...span);
        const marked = ranges.map(nativeText).join("");
        return [ranges.join(""), String(whole), marked, spans.fromRange(page, whole)];
      })];
    }"""
    found, results = run(script, [html, pairs])
    assert found == text
    for (start, end), (joined, whole, marked, back) in zip(pairs, results, strict=True):
        quote = text[start:end]
        assert joined == whole == quote
        assert re.sub(SEPARATOR, "", marked) == re.sub(SEPARATOR, "", quote)
        if quote and not re.search(SEPARATOR, quote[0] + quote[-1]):
            assert back == [start, end]


def test_the_module_and_python_lay_out_random_pages_alike(run):
    tags = "p div pre br table tr td sup sub del b button li video svg text"
    parts = [f"<{slash}{tag}>" for tag in tags.split() for slash in ("", "/")]
    parts += ["<i hidden>", "<span style='display:flex'>", "</span>", "<!---->"]
    parts += ["1", "a", "st", "😀", "-", " ", "\n", "&nbsp;"] * 4
    rng = random.Random(0)
    pages = ["<body>" + "".join(rng.choices(parts, k=16)) for _ in range(1500)]
    script = """(all) => all.map(
      (html) => spans.textOf(new DOMParser().parseFromString(html, "text/html")))"""
    for html, text in zip(pages, run(script, pages), strict=True):
        assert normalize(html, "html").text == text, html


def test_tag_soup_gives_chromium_s_text_or_is_refused(run):
    rng = random.Random(0)
    pages = [
        "".join(rng.choice([*SOUP, *[chr(ord("一") + n)] * 20]) for n in range(rng.randint(1, 14)))
        for _ in range(3000)
    ]
    script = (
        "(all) => all.map((html) => plainText(new DOMParser().parseFromString(html, 'text/html')))"
    )
    refused = 0
    for html, text in zip(pages, run(script, pages), strict=True):
        try:
            clean = normalize(html, "text-nodes")
        except SpanError:
            refused += 1
            continue
        assert clean.text == text, html
        for i, char in enumerate(text):
            if "一" <= char <= "丿":  # each occurs once
                assert clean.to_source(i, i + 1).start == html.index(char), html
    assert refused < len(pages) / 20


def test_markdown_has_the_text_of_the_element_that_it_is_put_into(run):
    source = "<!-- top -->\n" + (ROOT / "README.md").read_text(encoding="utf-8")
    script = """(html) => {
      const element = document.implementation.createHTMLDocument().createElement("div");
      element.innerHTML = html;
      return spans.textOf(element);
    }"""
    assert run(script, RENDERER.render(source)) == normalize(source, "markdown").text


@pytest.mark.parametrize("name", TEXTS)
def test_the_module_counts_as_python_does(run, name):
    text = json.loads(json.dumps(TEXTS[name]))  # two halves of a pair arrive as one character
    units = Offsets(text).convert_all(range(len(text) + 1), "codepoint", "utf16")
    script = """([text, length]) => {
      const upTo = (last) => Array.from({length: last + 3}, (_, n) => n - 1);
      const element = document.createElement("p");
      for (const char of text) element.appendChild(document.createElement("b")).append(char, "");
      return [
        upTo(length).map((n) => attempt(() => spans.toUtf16(text, n))),
        upTo(text.length).map((n) => attempt(() => spans.toCodePoints(text, n))),
        upTo(length).map((n) => attempt(() => nativeText(
          spans.toRange(element, n, length, "text-nodes")))),
      ];
    }"""
    assert run(script, [text, len(text)]) == [
        ["RangeError", *units, "RangeError"],
        [units.index(n) if n in units else "RangeError" for n in range(-1, units[-1] + 2)],
        ["RangeError", *(text[n:] for n in range(len(text) + 1)), "RangeError"],
    ]


def test_a_selection_by_elements_and_bad_input(run):
    script = """async (html) => {
      const page = await load(html), [first, second] = page.querySelectorAll("p");
      const range = page.createRange();
      range.selectNode(second);
      return [
        spans.fromRange(page, range),
        attempt(() => spans.fromRange(first, range)),
        ...[[2, 1], [0.5, 1], ["0", 1], [0]].map((s) => attempt(() => spans.toRange(page, ...s))),
      ];
    }"""
    assert run(script, "<p>😀a</p><p>b😀</p>c") == [[4, 6], *["RangeError"] * 5]


def test_the_example_on_the_reference_page_marks_its_quote(run):
    page = (ROOT / "book" / "reference" / "web-pages.md").read_text(encoding="utf-8")
    example = doctest.DocTestParser().get_doctest(page, {}, "web-pages", None, 0)
    assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
    code = page.split('from "./spans.js";')[1].split("```")[0]
    script = """async ([html, code]) => {
      new Function("toRanges", "document", code)(spans.toRanges, await load(html));
      return [...CSS.highlights.get("cited")].map(String);
    }"""
    assert run(script, [example.globs["html"], code]) == ["within ", "30\xa0days"]
