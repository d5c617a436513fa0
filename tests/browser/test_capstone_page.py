"""The capstone's stand-in for a browser, against a real one."""

from spanlessons.l13_capstone.exercises import WHOLE
from spanlessons.l13_capstone.reference import browser_slice, clean, read

MARK = """cases => Promise.all(cases.map(async ([bytes, start, end]) => {
    const page = await new Response(Uint8Array.from(bytes)).text();
    return [page, page.slice(start, end)];
}))"""


def test_a_real_browser_reads_the_same_page_and_marks_the_quote(browser):
    cited = [(args[0], args[2], span) for _, args, span in WHOLE.inputs if span]
    with browser.new_page() as page:
        seen = page.evaluate(MARK, [[list(data), *span] for data, _, span in cited])
    assert cited
    for (data, quote, span), (text, marked) in zip(cited, seen, strict=True):
        assert (text, marked) == (read(data), browser_slice(text, *span))
        assert clean(marked) == quote
