"""Real prose, labelled and then edited, with the truth known. Nothing here uses spanlib.

An edit gives the text that was counted, the text that is stored, and for each character of the
first its index in the second, or None.
"""

import random
import re
from collections import Counter
from pydoc_data.topics import topics

_WORD = re.compile(r"[^\s.,;:()\[\]\"“”।]{3,}")
UNITS = {
    "codepoint": len,
    "utf16": lambda text: len(text.encode("utf-16-le")) // 2,
    "utf8": lambda text: len(text.encode()),
}


def sentences(prose):
    return [" ".join(s.split()) for s in re.split(r"(?<=[.!?।])\s+|\n\n", prose) if len(s) > 20]


def python_manual():
    """Prose that every machine has, and that repeats itself a great deal."""
    names = ("types", "specialnames", "execmodel", "exceptions", "objects", "import", "calls")
    return [s for name in names for s in sentences(topics[name]) if len(s) < 300 and "--" not in s]


def _kept(text, start=0):
    return list(range(start, start + len(text)))


def _spliced(parts, stored_only=(), counted_only=()):
    """Parts of a text, some of which are in only one of the two versions."""
    counted, stored, moved = "", "", []
    for index, part in enumerate(parts):
        if index not in stored_only:
            moved += [None] * len(part) if index in counted_only else _kept(part, len(stored))
            counted += part
        if index not in counted_only:
            stored += part
    return counted, stored, moved


def deletion(rng, parts):
    return _spliced(parts, counted_only={rng.randrange(len(parts))})


def insertion(rng, parts):
    return _spliced(parts, stored_only={rng.randrange(len(parts) - 1)})


def title(rng, parts):
    return _spliced(parts, counted_only={0})


def heading(rng, parts):
    """Every text has lost the same words, as when a prompt was counted."""
    return _spliced(["Read this, and answer: ", *parts], counted_only={0})


def several(rng, parts):
    chosen = rng.sample(range(len(parts)), max(3, len(parts) // 10))
    return _spliced(parts, set(chosen[::2]), set(chosen[1::2]))


def _tagged(rng, parts):
    pieces = []
    for word in "".join(parts).split(" "):
        tag = rng.choice(["b", "em", 'a href="/more"']) if rng.random() < 0.08 else None
        pieces += [f"<{tag}>", word, f"</{tag.split()[0]}>", " "] if tag else [word, " "]
    return pieces, {i for i, piece in enumerate(pieces) if re.fullmatch("</?(b|em|a.*)>", piece)}


def tags_added(rng, parts):
    pieces, tags = _tagged(rng, parts)
    return _spliced(pieces, stored_only=tags)


def tags_removed(rng, parts):
    pieces, tags = _tagged(rng, parts)
    return _spliced(pieces, counted_only=tags)


def line_relative(rng, parts):
    return _spliced([part[:-1] + rng.choice(" \n") for part in parts])


def guessed(rng, parts):
    """No edit: each span is off by its own few characters, as a language model's are."""
    return _spliced(parts)


def removed_mention(rng, parts):
    """A deletion that takes a labelled word, while another mention of it stays."""
    return deletion(rng, parts)


def swapped(rng, parts):
    """The labels belong to another text: no word of the counted half is stored."""
    half = len(parts) // 2
    return _spliced(parts, set(range(half)), set(range(half, len(parts))))


def unedited(rng, parts):
    return _spliced(parts)


#: The edits after which most spans have a place to be moved to.
EDITS = [deletion, insertion, title, heading, several, line_relative, tags_added, tags_removed]


def _mentions(rng, text, spans, share, labelled):
    """Mentions of a few terms, the repeated ones above all. Each is labelled with ``share``."""
    words = list(labelled.finditer(re.sub("<[^<>]*>", lambda tag: "." * len(tag[0]), text)))
    counts = Counter(word[0] for word in words)
    terms = sorted(counts, key=lambda term: rng.random() / min(counts[term], 4) ** 2)
    found = []
    for term in terms:
        if len(found) >= spans:
            break
        found += [word.span() for word in words if word[0] == term and rng.random() < share]
    return sorted(rng.sample(found, min(spans, len(found))))


def _removed(rng, counted, stored, moved, labelled):
    """A deleted word that the stored text has elsewhere, if there is one."""
    kept, words = set(labelled.findall(stored)), labelled.finditer(counted)
    gone = [w.span() for w in words if moved[w.start()] is None and w[0] in kept]
    return rng.sample(gone, min(len(gone), 1))


def edited_file(
    seed,
    prose,
    edits,
    *,
    texts=20,
    spans=14,
    length=8,
    unit="codepoint",
    share=1.0,
    edited=1.0,
    labelled=_WORD,
):
    """Records of ``length`` sentences, and each span's true place (None if it is gone).

    ``edited`` is the chance that a text is edited at all. ``labelled`` finds what may be a span.
    """
    rng, records, truth = random.Random(seed), [], []
    for _ in range(texts):
        edit = rng.choice(edits) if edited == 1 or rng.random() < edited else unedited
        size = length * (2 if edit is swapped else 1)
        first = rng.randrange(len(prose) - size)
        parts = [sentence + " " for sentence in prose[first : first + size]]
        if unit != "codepoint":
            parts = [part.replace(" ", " 😀 ", rng.random() < 0.3) for part in parts]
        counted, stored, moved = edit(rng, parts)
        forced = _removed(rng, counted, stored, moved, labelled) if edit is removed_mention else []
        entries = []
        others = _mentions(rng, counted, spans - len(forced), share, labelled)
        for start, end in sorted({*forced, *others}):
            origin = counted.rfind("\n", 0, start) + 1 if edit is line_relative else 0
            error = rng.randint(-min(start, 15), 15) if edit is guessed else 0
            first, last = (UNITS[unit](counted[origin:edge]) + error for edge in (start, end))
            entries.append({"start": first, "end": last, "text": counted[start:end]})
            gone = None in moved[start:end]
            truth.append(None if gone else (moved[start], moved[start] + end - start))
        records.append({"text": stored, "spans": entries})
    return records, truth


def have_neighbours(records, truth, unit):
    """For each span: whether it survives, and another of its text has the same true shift."""
    places = iter(truth)
    for record in records:
        shifts = [
            true and span["start"] - UNITS[unit](record["text"][: true[0]])
            for span, true in zip(record["spans"], places, strict=False)
        ]
        counts = Counter(shifts)
        yield from (shift is not None and counts[shift] > 1 for shift in shifts)
