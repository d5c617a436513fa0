"""Files with known faults, made the way a faulty producer makes them. Nothing here uses spanlib.

A text is a list of words and gaps. The producer changes the part before a span and measures it.
"""

import html
import random
import unicodedata

# Short and few, so that a wrong offset often lands on another copy of the quote.
PLAIN = ["a", "no", "ha", "ha", "cat", "cat", "Oslo"]
# Each spice is a list of its graphemes.
SPICES = {
    "utf16": [["😀"], ["😀", "𝒜"], ["🐝", "🐝", "🐝"]],
    "utf8": [["é"], ["€", "5"], ["東", "京"]],
    "grapheme": [["👩‍🚀"], ["🇳🇴"], ["q\u0323\u0307"]],
    "nfc": [["e\u0301"], ["e\u0323\u0302", "t"], ["\u1112\u1161\u11ab"]],
    "nfd": [["é"], ["ệ", "t"], ["한"]],
    "lower": [["İ", "z"], ["İ", "İ"]],
    "casefold": [["ß"], ["ﬁ", "n"], ["ﬃ"]],
    "escaped": [["&"], ["<", "3"], ["R", "&", "D"]],
    "escaped-quotes": [["&"], ['"'], ["'", "s"]],
    "decoded": [list("&amp;"), list("&lt;3"), list("&#233;")],
}
CHANGES = {
    "crlf-as-one": lambda text: text.replace("\r\n", "\n"),
    "lf-as-two": lambda text: text.replace("\n", "\r\n"),
    "bom-skipped": lambda text: text[1:],
    "stripped-copy": str.lstrip,
    "escaped": lambda text: html.escape(text, quote=False),
    "escaped-quotes": html.escape,
    "decoded": html.unescape,
    "nfc": lambda text: unicodedata.normalize("NFC", text),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "lower": str.lower,
    "casefold": str.casefold,
    "bom-counted": lambda text: "\ufeff" + text,
}
UNITS = ["utf16", "utf8", "grapheme"]
TEXT_FAULTS = [*CHANGES, "stripped-text"]
FAULTS = [*UNITS, "inclusive-end", "base-1", "padded", *TEXT_FAULTS]
#: The audit's name for a fault, where it differs.
NAMES = {
    "stripped-copy": "trimmed",
    "escaped": "html-entities",
    "escaped-quotes": "html-entities",
    "decoded": "html-entities",
    "padded": "edge-whitespace",
}


def measure(text, faults):
    for name, change in CHANGES.items():
        if name in faults:
            text = change(text)
    if "utf16" in faults:
        return len(text.encode("utf-16-le")) // 2
    if "utf8" in faults:
        return len(text.encode())
    if "grapheme" in faults:
        clusters = [c for spice in SPICES.values() for word in spice for c in word] + ["\r\n"]
        for form in ("NFC", "NFD"):
            for cluster in clusters:
                text = text.replace(unicodedata.normalize(form, cluster), "x")
        return len(text.replace("i\u0307", "x"))
    return len(text)


def make_text(rng, faults, words):
    """A text in which the faults matter, and the start and end of each plain word."""
    spices = ["".join(word) for fault in faults for word in SPICES.get(fault, [])]
    line_end = "\r\n" if "crlf-as-one" in faults else "\n"
    text = "\ufeff" * ("bom-skipped" in faults)
    if "stripped-copy" in faults:
        text += " " * rng.randint(0, 4)
    places = []
    for _ in range(words):
        if spices and rng.random() < 0.3:
            text += rng.choice(spices)
        else:
            word = rng.choice(PLAIN)
            places.append((len(text), len(text) + len(word)))
            text += word
        text += line_end if rng.random() < 0.15 else " "
    return text + "end", places


def miscount(text, start, end, faults, lost=0):
    """The offsets that the producer stores for ``text[start:end]``."""
    if "padded" in faults and text[end] == " ":
        end += 1
    shift = ("base-1" in faults) + lost
    first, last = measure(text[:start], faults), measure(text[:end], faults)
    return first + shift, last + shift - ("inclusive-end" in faults)


def make_file(seed, faults, *, texts=12, spans=4, words=24, quotes=True):
    """Prodigy records with these faults throughout, and each span's true start and end."""
    rng, records, truth = random.Random(seed), [], []
    for _ in range(texts):
        text, places = make_text(rng, faults, words)
        lost = rng.randint(0, 6) if "stripped-text" in faults else 0
        entries = []
        for start, end in sorted(rng.sample(places, min(spans, len(places)))):
            first, last = miscount(text, start, end, faults, lost)
            entries.append({"start": first, "end": last, "label": "X"})
            if quotes:
                entries[-1]["text"] = text[start:end]
            truth.append((start, end))
        records.append({"text": text, "spans": entries})
    return records, truth


def combination(seed):
    """A unit, ends, a base and a change to the text, each chosen or not."""
    rng = random.Random(seed)
    chosen = [rng.choice(UNITS), "inclusive-end", "base-1", rng.choice(TEXT_FAULTS)]
    return [
        fault for fault, odds in zip(chosen, (7, 4, 3, 8), strict=True) if rng.randrange(10) < odds
    ]
