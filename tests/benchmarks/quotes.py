"""Inexact quotes: ``anchor`` against reanchor. Run ``python -m tests.benchmarks.quotes``."""

import random
import re
from functools import partial
from importlib.metadata import version

from reanchor import TextQuoteSelector, resolve_quotes

from spanlib import anchor
from spanlib._internal.quotes.passages import prepared
from tests.benchmarks.texts import multilingual
from tests.benchmarks.timing import best, machine, ms, table, verdict

# Text between spaces, or up to two Japanese characters. Not the library's own idea of a word.
JAPANESE = "\u3040-\u9fff"
WORD = re.compile(rf"[{JAPANESE}]{{1,2}}|[^\s{JAPANESE}]+")


def typo(rng, source, words):
    """Swap, drop, double or replace a letter in any word, the first and the last included."""
    quote = source[words[0].start() : words[-1].end()]
    places = [i for i in range(1, len(quote) - 1) if quote[i - 1 : i + 2].isalpha()]
    if not places:
        return quote
    i = rng.choice(places)
    a, b = quote[i : i + 2]
    return quote[:i] + rng.choice([b + a, b, a + a + b, "x" + b]) + quote[i + 2 :]


def dropped_word(rng, source, words):
    """Leave out any word but the first or the last, which would leave an exact quote."""
    i = rng.randrange(1, len(words) - 1)
    return (
        source[words[0].start() : words[i].start()]
        + (source[words[i + 1].start() : words[-1].end()])
    )


def typos(rng, source, words, every):
    return " ".join(w[0] if i % every else typo(rng, source, [w]) for i, w in enumerate(words))


def damaged(source, damage, count, seed=0, sizes=(8, 25)):
    """``count`` pairs of a quote that is not in the source and the one span it was made from."""
    rng, words, made = random.Random(seed), list(WORD.finditer(source)), []
    while len(made) < count:
        first = rng.randrange(len(words) - sizes[1])
        chosen = words[first : first + rng.randint(*sizes)]
        start, end = chosen[0].start(), chosen[-1].end()
        quote = damage(rng, source, chosen)
        if quote not in source and source.count(source[start:end]) == 1:
            made.append((quote, (start, end)))
    return made


def ours(source, quotes):
    prepared.cache_clear()  # so that each run pays for preparing the source
    return [anchor(source, quote).span for quote, _ in quotes]


def theirs(source, quotes):
    found = resolve_quotes(source, [TextQuoteSelector(exact=quote) for quote, _ in quotes])
    return [match and (match.start, match.end) for match in found]


def right(find, source, quotes):
    spans = find(source, quotes)
    return sum(span == true for span, (_, true) in zip(spans, quotes, strict=True)) / len(quotes)


def speed():
    times, rows = [], []
    for name, size in ("100 KB", 100_000), ("1 MB", 1_000_000):
        source = multilingual(size)
        quotes = damaged(source, typo, 50) + damaged(source, dropped_word, 50, seed=1)
        mine, peer = (best(partial(find, source, quotes), 3) for find in (ours, theirs))
        times.append(mine)
        target = ["under 1", verdict(mine < peer)] if size == 100_000 else ["none", ""]
        rows.append([name, ms(mine), ms(peer), f"{mine / peer:.2f}", *target])
    growth = times[1] / times[0]
    rows.append(["1 MB / 100 KB", "", "", f"{growth:.1f}", "at most 15", verdict(growth <= 15)])
    header = ["Source", "spanlib", "reanchor", "Ratio", "Target", ""]
    table("100 inexact quotes, with the time to prepare the source", header, rows)


def edges():
    source, rows = multilingual(100_000), []
    # Very short quotes need words that occur once, which the generated text lacks.
    rng = random.Random(0)
    names = " ".join("".join(rng.choices("abcdefghiklmnoprstu", k=10)) for _ in range(9000))
    for name, text, damage, sizes, target in [
        ("a typo", source, typo, (8, 25), 0.98),
        ("a dropped word", source, dropped_word, (8, 25), 0.98),
        ("a typo in every third word", source, partial(typos, every=3), (8, 25), None),
        ("three words, each misspelt", names, partial(typos, every=1), (3, 3), None),
        ("one word only, misspelt", names, typo, (1, 1), None),
    ]:
        quotes = damaged(text, damage, 500, seed=2, sizes=sizes)
        mine, peer = right(ours, text, quotes), right(theirs, text, quotes)
        goal = [f"{target:.0%}", verdict(mine >= target)] if target else ["none", ""]
        winner = "spanlib" if mine > peer else "reanchor" if peer > mine else "tie"
        rows.append([name, f"{mine:.1%}", f"{peer:.1%}", winner, *goal])
    header = ["Quote", "spanlib", "reanchor", "Better", "Target", ""]
    table("Both edges exact, of 500 quotes in 100 KB (8 to 25 words unless stated)", header, rows)


def runs():
    rows = []
    for name, unit in ("one letter", "a"), ("flags", "🇳🇱"), ("marks", "\u0323\u0301"):
        quotes = [(unit * 20, None), (unit * 20 + "x" + unit * 20, None)]
        small, large = (best(partial(ours, unit * n, quotes), 3) for n in (10_000, 100_000))
        rows.append([name, ms(small), ms(large), f"{large / small:.1f}"])
    table(
        "An exact and an inexact quote in one long run", ["Run", "10,000", "100,000", "Ratio"], rows
    )


if __name__ == "__main__":
    print(f"{machine()}, reanchor {version('reanchor')}")
    speed()
    edges()
    runs()
