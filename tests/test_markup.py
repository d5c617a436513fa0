"""The "html", "text-nodes" and "markdown" steps, on documents whose text is known."""

import re
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from spanlib import SpanError, normalize
from tests.strategies import every_span
from tests.support import ROOT

RENDERER = MarkdownIt().enable(["table", "strikethrough"])
# Each part is its source and the text that it gives.
HTML_PARTS = [
    *[(char, char) for char in "ab \n😀é>"],
    *[("\r\n", "\n"), ("\r", "\n"), ("&amp;", "&"), ("&semi;", ";"), ("&#x1F600;", "😀")],
    *[("&#128;", "€"), ("&#13;", "\r"), ("&NotEqualTilde;", "≂̸"), ("&eacute", "é")],
    *[(tag, "") for tag in ["<b>", "</b>", "<p>", "</p>", "</i>", "<br>", "<a title='a>b'>"]],
    *[(tag, "") for tag in ["<!-- a -->", "<script>a<b</script>", "<style>a</style>"]],
    ("<template>a</template>", ""),
]


def characters(source, step):
    """Each character of the text, with the source that it leads back to."""
    clean = normalize(source, step)
    return [(char, clean.to_source(i, i + 1).of(source)) for i, char in enumerate(clean.text)]


@pytest.mark.slow
@settings(max_examples=200)
@given(st.lists(st.sampled_from(HTML_PARTS), max_size=10))
def test_every_span_of_a_page_leads_back_to_the_parts_that_made_it(parts):
    source, made = "<body>", []
    for written, text in parts:
        if not (source.endswith("\r") and written == "\n"):
            made += [(char, len(source), len(source) + len(written)) for char in text]
            source += written
    clean = normalize(source, "text-nodes")
    assert clean.text == "".join(char for char, _, _ in made)
    for start, end in every_span(len(made)):
        if start < end:
            assert clean.to_source(start, end) == (made[start][1], made[end - 1][2])


@pytest.mark.parametrize(
    ("source", "step", "text", "match", "start", "end"),
    [
        ("\ufeff<p>a</p>", "text-nodes", "a", "a", 4, 5),
        ("<pre>\r\n\r\na</pre>", "text-nodes", "\na", "\n", 7, 9),
        ("<pre>&#10;\na</pre>", "text-nodes", "\na", "\n", 10, 11),
        ("<pre><!---->\na</pre>", "text-nodes", "\na", "\n", 12, 13),
        ("<textarea>&#10;<b>&lt;</textarea>", "text-nodes", "<b><", "><", 17, 22),
        ("<xmp>&amp;</xmp>", "text-nodes", "&amp;", "&", 5, 6),
        ("<svg><![CDATA[&amp;]]>&amp;", "text-nodes", "&amp;&", ";&", 18, 27),
        ("<p>&notit;", "text-nodes", "¬it;", "it", 7, 9),
        ("<p>a\0b<svg>\0", "text-nodes", "ab\ufffd", "b", 5, 6),
        ("<p title=a>a</p>", "text-nodes", "a", "a", 11, 12),
        ("a<table><tr><td>b</td>c</table>d", "text-nodes", "acbd", "c", 22, 23),
        ("a<table><tr><td>b</td>c</table>d", "text-nodes", "acbd", "cb", 16, 23),
        ("<h2>Returns</h2><p>Send it back</p>", "html", "Returns\n\nSend it back", "Send", 19, 23),
        ("<h2>Returns</h2><p>Send</p>", "html", "Returns\n\nSend", "Returns", 4, 11),
        ("<p> a \r\n <b> b</b>", "html", "a b", "b", 13, 14),
        ("10<sup>6</sup>", "html", "10^6", "10^6", 0, 8),
        ("a<table><tr><td>b</td>c</table>d", "html", "ac\nb\nd", "c", 22, 23),
        ("\ufeff# a #", "markdown", "a", "a", 3, 4),
        ("## # ##", "markdown", "#", "#", 3, 4),
        ("1. a\r\n1. 1", "markdown", "a\n1", "1", 9, 10),
        ("[a](a) a", "markdown", "a a", " a", 6, 8),
        ("![a](a)[a][a]\n\n[a]: a", "markdown", "a", "a", 8, 9),
        ("```a\na\n```", "markdown", "a\n", "a", 5, 6),
        ("> `` ` a\n> b ``", "markdown", "` a b", "a b", 7, 12),
        ("-\t\ta", "markdown", "  a\n", "  a", 2, 4),
        ("\\*a&ast;", "markdown", "*a*", "*a*", 0, 8),
        ("<http://a.b/%C3%A9>", "markdown", "http://a.b/é", "é", 1, 18),
        ("<!-- a -->\na", "markdown", "a", "a", 11, 12),
        ("1. x\n\n   1 | 1\\|2\n   -|-\n   3", "markdown", "x\n\n1\t1|2\n3", "1|2", 13, 17),
        ("---\r\na: a\r\n---\r\na", "markdown", "a", "a", 16, 17),
        ("a[^1]\n\n[^1]: 1 b", "markdown", "a[1]\n\n[1] 1 b", "1 b", 13, 16),
    ],
)
def test_named_cases(source, step, text, match, start, end):
    clean = normalize(source, step)
    assert clean.text == text
    at = text.index(match)
    assert clean.to_source(at, at + len(match)) == (start, end)


#: The browser tests hold spans.js to these too.
READER_TEXTS = {
    "<table><tr><td>12</td><td>50</td><tr><td><td>3</table>": "12\t50\n\t3",
    "<ul><li>12<li>50</ul>a<br>b<br><br>c<hr>d": "12\n50\na\nb\n\nc\nd",
    "<p>un<b>believ</b><!-- -->able H<sub>2</sub>O 1<sup>st</sup>": "unbelievable H2O 1st",
    "10<sup>6</sup>5 2<sup><i>n</i></sup> 10<sup>&minus;3</sup>.": "10^6 5 2^n 10^−3.",
    "2020.<sup>1</sup> Oslo<sup>[2]</sup> <sup>3</sup>Ibid": "2020.^1 Oslo[2] 3 Ibid",
    "101<sub>2</sub> <del>12</del>9 <s>a</s>b": "101_2 12 9 ab",
    "<math><msup><mn>10</mn><mn>6</mn></msup><annotation>x</annotation></math>": "10 6",
    "<button>Yes</button><button>No</button>1<img>2<select><option>a<option>b": "Yes No 1 2\na\nb",
    "<title>a</title><p>b<noscript><img src=c></noscript><iframe><p>d</iframe>": "b",
    "<body hidden>a<p hidden>b</p><i style='DISPLAY: none'>c</i><dialog>d</dialog>": "a",
    "<details><summary>a</summary>b</details><p hidden=until-found>c": "a\nb\n\nc",
    "<p style='display:flex'><i>1</i><i>2</i></p>3<a style='display:block'>4": "1\n2\n\n3\n4",
    " a \n b&nbsp; 😀<pre>\n c\n  d\n</pre>e ": "a b\xa0 😀\n c\n  d\ne",
    "<p style='white-space: pre-wrap'>a  b": "a  b",
}


@pytest.mark.parametrize(("html", "text"), READER_TEXTS.items())
def test_html_is_what_a_reader_would_copy(html, text):
    assert normalize(html, "html").text == text
    for char, written in characters(html, "html"):
        assert written == char or written[:1] == "&" or char.isspace() or char in "^_"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("| a | b |\n|---|--:|\n| 12 | `50` |", "a\tb\n12\t50"),
        ("> a | b\n> -|-\n> ", "a\tb"),
        ("~~old~~ new", "old new"),
        ("[^1]: Conditionally", "[1] Conditionally"),
        ("a[^n]\n\n[^n]: *b*\n\n    *c*\n[^m]: d", "a[n]\n\n[n] b\n\nc\n\n[m] d"),
        ("---\n# note\ntitle: a\n---\nb", "b"),
        ("+++\ntitle = 'a'\n+++\nb", "b"),
        ("---\n---\nb", "b"),
        ("---\nHello\n---\nb", "Hello\n\nb"),
        ("---\n# Hello\n---\nb", "Hello\n\nb"),
        ("Use a <script> tag.\n\nMore", "Use a <script> tag.\n\nMore"),
        ("From <style> to </style>.", "From <style> to </style>."),
        ("A <template>, a <TEXTAREA>\n\nb", "A <template>, a <TEXTAREA>\n\nb"),
        ("<noscript>\n\nb", "<noscript>\n\nb"),
        ("<style>\np {}\n</style>\n\na <video>b</video>", "a"),
        ("**50€**net", "50€net"),  # bold in CommonMark 0.30, and not in 0.31
        ("# #", ""),
    ],
)
def test_markdown_as_people_write_it(source, text):
    assert normalize(source, "markdown").text == text


MARKDOWN = [
    *["\n", "\n\n", "\r\n", " ", "  \n", "\t", "    ", "\xa0", "> ", "- ", "1. ", "# ", " #"],
    *["```", "`", "*", "**", "_", "[", "](u 't\nu')", "![", "[r]", "\n\n[r]: u\n", "===", "---"],
    *["<", ">", "<b>", "<div>", "<a@b.c>", "&amp;", "&#35;", "&", "\\", "\\*", '"', "😀"],
    *["|", "\\|", "\n-|-\n", "\n|-|\n", "~~", "~"],
]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.lists(st.sampled_from(MARKDOWN) | st.none(), max_size=14))
def test_markdown_gives_the_text_of_its_html_and_each_letter_leads_back_to_itself(parts):
    # Each None becomes a letter that occurs once, so a search finds its true place.
    source = "".join(part or chr(ord("一") + n) for n, part in enumerate(parts))
    clean = normalize(source, "markdown")
    assert clean.text == normalize("<body>" + RENDERER.render(source), "html").text
    for letter in re.finditer("[一-丿]", clean.text):
        at = source.index(letter[0])
        assert clean.to_source(*letter.span()) == (at, at + 1)
        assert clean.to_target(at, at + 1) == letter.span()


@pytest.mark.parametrize("name", ["README.md", "book/reference/formats.md"])
def test_each_character_of_a_real_document_leads_back_to_how_it_was_written(name):
    found = characters((ROOT / name).read_text(encoding="utf-8"), "markdown")
    assert len(found) > 1000
    for char, written in found:
        assert written in (char, "\\" + char) or written[:1] == "&" or char.isspace()


def test_a_step_after_html_leads_back_through_both():
    source = "<p>Gro&szlig;e\r\n  <b>Stra</b>&szlig;e</p>"
    clean = normalize(source, "html", "whitespace", "casefold")
    assert clean.text == "grosse strasse"
    assert clean.to_source(7, 12).of(source) == "Stra</b>&szlig;"


@pytest.mark.parametrize(
    ("source", "step", "message"),
    [
        ("<frameset> <frame src=a> </frameset>", "text-nodes", "frames"),
        ("<p>a</p>".encode("utf-16-le").decode(), "text-nodes", "how the file was decoded"),
        ("&#10;a", "text-nodes", "before its body"),
        ("<table> < <tr>", "text-nodes", "&lt;"),
        ("<select><button><selectedcontent></button><option>a", "text-nodes", "selectedcontent"),
        ("".join(f"<p><font size={n}>x" for n in range(1000)), "html", "too many tags"),
        ("<b>" + "<div>" * 2000 + "</b>" * 2000, "html", "too many tags"),
        ("[" * 5000, "markdown", "unclosed"),
        ("a <?" * 5000, "markdown", "too long"),
        ("a " * 200_000, "markdown", "250,000 characters"),
        ("|a" * 1000 + "\n" + "|-" * 1000 + "\n" + "a\n" * 1000, "markdown", "wide table"),
        ("[a\n===\n" * 2000, "markdown", "tangled"),
        (">" * 120 + " a", "markdown", "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_mapped_is_refused(source, step, message):
    with pytest.raises(SpanError, match=message):
        normalize(source, step)


def test_unmatched_emphasis_needs_little_memory():
    normalize("a", "markdown")  # loads the parser
    tracemalloc.start()
    try:
        assert normalize("*a " * 4000, "markdown").text == ("*a " * 4000).strip()
        assert tracemalloc.get_traced_memory()[1] < 15e6  # joining the fragments takes 50 MB
    finally:
        tracemalloc.stop()


def test_a_long_list_of_link_definitions_is_read():
    source = "[v7]\n\n" + "".join(f"[v{n}]: /{n}\n" for n in range(2000))
    assert normalize(source, "markdown").text == "v7"


def test_deep_nesting_loses_no_text():
    assert normalize("<div>" * 2000 + "a", "html").text == "a"
    assert normalize("- " * 30 + "a", "markdown").text.strip() == "a"


@pytest.mark.parametrize(
    "piece", ["<td>12</td><td>50</td>", "<TR><th>12<td>50</tr>", "12</td>\r\n<td a=b>50</td></tr>"]
)
def test_cells_that_were_cut_out_of_their_table_stay_apart(piece):
    page = normalize(piece, "html")
    assert page.text == "12\t50"
    assert [page.to_source(*span).of(piece) for span in [(0, 2), (3, 5)]] == ["12", "50"]
