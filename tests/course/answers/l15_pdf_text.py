import re


def by_searching_afterwards(source):
    def mend(match):
        before, after = source[: match.start()][-1:], source[match.end() :][:1]
        return "" if before.isalpha() and after.isalpha() else match[0]

    text, positions = re.sub("[-\xad]\n", mend, source).replace("\xad", ""), [-1]
    for char in text:
        positions.append(source.index(char, positions[-1] + 1))
    return [text, positions[1:]]


def by_walking(source, is_letter=str.isalpha, breaks=("-\n", "\xad\n")):
    text, positions, at = "", [], 0
    while at < len(source):
        before, after = source[:at][-1:], source[at + 2 : at + 3]
        if source.startswith(breaks, at) and is_letter(before) and is_letter(after):
            at += 1
        elif source[at] != "\xad":
            text += source[at]
            positions.append(at)
        at += 1
    return text, positions


def forgets_the_map(source):
    text = by_walking(source)[0]
    return text, [at for at, _ in enumerate(text)]


def any_neighbours(source):
    return by_walking(source, lambda char: True)


def only_ascii(source):
    return by_walking(source, lambda char: char.isalpha() and char.isascii())


def only_breaks(source):
    dropped = {at for m in re.finditer("[-\xad]\n", source) for at in range(*m.span())}
    positions = [at for at in range(len(source)) if at not in dropped]
    return "".join(source[at] for at in positions), positions


def by_pattern(pages, quote, first_page=1):
    places = [(n, at) for n, page in enumerate(pages, first_page) for at in range(len(page))]
    whole = "".join(re.sub(r"\A.*", lambda m: " " * len(m[0]), page) for page in pages)
    match = re.search(r"[-\xad\s]*".join(map(re.escape, re.sub(r"[-\xad\s]", "", quote))), whole)
    if match:
        page, last = places[match.end() - 1]
        return places[match.start()], (page, last + 1)
    return None


def by_counting(pages, quote):
    def squeezed(text):
        return "".join(text.split()).replace("-", "").replace("\xad", "")

    bodies = [page.split("\n", 1)[1] for page in pages]
    whole, wanted = squeezed("".join(bodies)), squeezed(quote)
    if wanted not in whole:
        return None

    def place(count, past):
        for number, (page, body) in enumerate(zip(pages, bodies, strict=True), 1):
            for at, char in enumerate(body, len(page) - len(body)):
                count -= len(squeezed(char))
                if count < 0:
                    return [number, at + past]

    return [place(whole.index(wanted), 0), place(whole.index(wanted) + len(wanted) - 1, 1)]


def each_page_alone(pages, quote):
    found = (by_pattern([page], quote, number) for number, page in enumerate(pages, 1))
    return next(filter(None, found), None)


def any_hyphen(pages, quote):
    quote = quote.replace("\u2010", "-")
    return by_pattern([page.replace("\u2010", "-") for page in pages], quote)


def cleaning(source, is_break, size=2):
    gone = {i for i, char in enumerate(source) if char == "\xad"}
    for i in range(len(source) - 2):
        if is_break(i):
            gone.update(range(i, i + size))
    positions = [i for i in range(len(source)) if i not in gone]
    return "".join(source[i] for i in positions), positions


def has_break(source, i):
    pair = source[i] in "-\xad" and source[i + 1] == "\n"
    return pair and source[i - 1].isalpha() and source[i + 2].isalpha()


def wraps_round(source):
    return cleaning(source, lambda i: has_break(source, i))


def leaves_the_line_feed(source):
    return cleaning(source, lambda i: i > 0 and has_break(source, i), size=1)


def looks_only_before(source):
    return cleaning(
        source,
        lambda i: i > 0 and source[i : i + 2] in ("-\n", "\xad\n") and source[i - 1].isalpha(),
    )


def plain_hyphens_only(source):
    return cleaning(source, lambda i: i > 0 and source[i] == "-" and has_break(source, i))


def finding(pages, quote, first_page=1, skip=True, after=1, clean_quote=True):
    text, places = "", []
    for number, page in enumerate(pages, first_page):
        for i in range(page.index("\n") if skip else 0, len(page)):
            if page[i] not in "-\xad" and not page[i].isspace():
                text += page[i]
                places.append([number, i])
    if clean_quote:
        quote = "".join(c for c in quote if c not in "-\xad" and not c.isspace())
    if (at := text.find(quote)) < 0:
        return None
    number, last = places[at + len(quote) - 1]
    return [places[at], [number, last + after]]


def pages_from_zero(pages, quote):
    return finding(pages, quote, first_page=0)


def reads_the_headers(pages, quote):
    return finding(pages, quote, skip=False)


def ends_on_the_last(pages, quote):
    return finding(pages, quote, after=0)


def quote_as_given(pages, quote):
    return finding(pages, quote, clean_quote=False)


RIGHT = {
    "dehyphenate": [by_searching_afterwards, by_walking],
    "dehyphenate-break": ["a\xad\nb", "a\xad-\nb"],
    "dehyphenate-fool": [(any_neighbours, "pages 10-\n20"), (only_breaks, "with\xadin")],
    "find-on-pages": [by_pattern, by_counting],
}
WRONG = {
    "dehyphenate": [
        (wraps_round, "looked before the first character", ("-\na",)),
        (leaves_the_line_feed, "kept the line feed", ("a-\na",)),
        (looks_only_before, "looked only before the hyphen", ("a-\n-",)),
        (plain_hyphens_only, "missed a break at a soft hyphen", ("a\xad\na",)),
        (forgets_the_map, "numbered the cleaned text", ("\xada",)),
        (any_neighbours, "joined without looking for letters", ("-\n",)),
        (only_ascii, "knew only English letters", ("a-\n\u212b",)),
        (lambda source: by_walking(source, str.isalnum), "took a digit for a letter", ("1-\n2",)),
        (
            lambda source: by_walking(source, breaks="-\n"),
            "missed a break at a soft hyphen",
            ("a\xad\nb",),
        ),
        (
            lambda source: by_walking(source, breaks=("-\n", "\xad\n", "\u2010\n")),
            None,
            ("a\u2010\nb",),
        ),
    ],
    "find-on-pages": [
        (pages_from_zero, "numbered the pages from 0", (["\na"], "a")),
        (reads_the_headers, "searched the headers", (["a\n"], "a")),
        (ends_on_the_last, "ended on the last character", (["\na"], "a")),
        (quote_as_given, "cleaned only the pages", (["\na"], "a\xad")),
        (lambda *args: by_pattern(*args, 0), "numbered the pages from 0", (["\na"], "a")),
        (each_page_alone, "searched one page at a time", (["\na", "\nb"], "ab")),
        (any_hyphen, None, (["\na\u2010b"], "ab")),
    ],
}
OUTSIDE = {"dehyphenate-break": [(7, "The source"), (["a-", "b"], "The source")]}
