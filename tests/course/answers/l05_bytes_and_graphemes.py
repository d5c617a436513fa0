import unicodedata

import wcwidth

import spanlib


def by_search(text, offset):
    return next((i for i in range(len(text) + 1) if len(text[:i].encode()) == offset), None)


def by_first_bytes(text, offset):
    data = text.encode() + b"."
    if offset not in range(len(data)) or data[offset] >> 6 == 2:
        return None
    return sum(byte >> 6 != 2 for byte in data[:offset])


def ignores(text, offset):
    data = text.encode("utf-8")
    return len(data[:offset].decode("utf-8", "ignore")) if 0 <= offset <= len(data) else None


def only_catches(text, offset):
    try:
        return len(str(text.encode()[:offset], "utf-8"))
    except ValueError:
        return None


def walks(text, offset):
    seen = 0
    for index, char in enumerate(text):
        if seen == offset:
            return index
        seen += len(char.encode())
    return None


def walks_past(text, offset):
    index = seen = 0
    while seen < offset and index < len(text):
        seen, index = seen + len(text[index].encode()), index + 1
    return index if 0 <= offset <= seen else None


def by_the_library(text, budget):
    offsets = spanlib.Offsets(text)
    whole = offsets.convert(budget, "utf8", "grapheme", rounding="down")
    return text[: offsets.convert(whole, "grapheme", "codepoint")]


def backing_off(flags=lambda count: count % 2, after_joiner=True, crlf=True, also=lambda *_: False):
    def is_flag(char):
        return 0x1F1E6 <= ord(char) <= 0x1F1FF

    def splits(kept, char):
        count = next((n for n, c in enumerate(reversed(kept)) if not is_flag(c)), len(kept))
        return (
            unicodedata.category(char)[0] == "M"
            or char in "\u200d🏻🏼🏽🏾🏿"
            or (after_joiner and kept[-1] == "\u200d")
            or (crlf and kept[-1] + char == "\r\n")
            or (is_flag(char) and flags(count))
            or also(kept[-1], char)
        )

    def fit(text, budget):
        cut = len(text.encode()[:budget].decode(errors="ignore"))
        while 0 < cut < len(text) and splits(text[:cut], text[cut]):
            cut -= 1
        return text[:cut]

    return fit


def stops_too_late(text, budget):
    kept = ""
    for grapheme in wcwidth.iter_graphemes(text):
        if len(kept.encode()) <= budget:
            kept += grapheme
    return kept


RIGHT = {
    "fit-bytes": [by_the_library, backing_off()],
    "from-utf8": [by_search, by_first_bytes],
    "from-utf8-break": [("\ufffd", 3), ["a\ufffd😀b", 8]],
}
WRONG = {
    "from-utf8": [
        (lambda text, offset: offset, "bytes as code points", ("", 1)),
        (lambda text, n: len(text[:n].encode("utf-8")), "converted the wrong way", ("", 1)),
        (ignores, "silenced the decoder", ("é", 1)),
        (lambda t, n: len(t.encode()[:n].decode()), "raised inside a code point", ("", 1)),
        (only_catches, "unchecked byte range", ("", 1)),
        (walks, "stopped short of the last byte", ("", 0)),
        (walks_past, "counted a cut character", ("é", 1)),
    ],
    "fit-bytes": [
        (stops_too_late, "kept one grapheme too many", ("a", 0)),
        (
            lambda text, budget: text.encode()[:budget].decode(errors="ignore"),
            "cut between code points",
            ("\r\n", 1),
        ),
        (backing_off(flags=bool), "one long flag", ("🇪🇪🇪", 8)),
        (backing_off(flags=lambda count: False), "split a flag", ("🇪🇪", 4)),
        (backing_off(after_joiner=False), "glued on one side", ("👩\u200d👩", 7)),
        (backing_off(crlf=False), "split CRLF", ("\r\n", 1)),
        (backing_off(also=lambda _, char: unicodedata.category(char) == "Sk"), None, ("a^", 1)),
        (
            backing_off(also=lambda last, char: last + char == "\r\r"),
            "fails on a carriage return",
            ("\r\r", 1),
        ),
        (lambda text, budget: text[:budget], "budget in characters", ("é", 1)),
    ],
}
OUTSIDE = {
    "from-utf8-break": [
        (("\ud83d", 3), "half a surrogate pair"),
        ((b"abc", 1), "not a str"),
        (("\ufffd", 3.0), "not an integer"),
    ],
}
