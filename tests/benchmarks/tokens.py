"""Many spans on one encoding. Run ``python -m tests.benchmarks.tokens``."""

import re
from functools import partial

from spanlib import Tokens
from tests.benchmarks.texts import multilingual
from tests.benchmarks.timing import best, machine, ms, table, verdict


def encoding(count):
    """``count`` tokens of up to four characters, and a label on every twelfth."""
    text = multilingual(10 * count)
    offsets = [match.span() for match in re.finditer(r"\S{1,4}", text)][:count]
    return text, offsets, [(*token, "X") for token in offsets[::12]]


def prepared(text, offsets, labels):
    tokens = Tokens(offsets)
    return [tokens.span_to_tokens(label[:2]) for label in labels]


def round_trip(text, offsets, labels):
    tokens = Tokens(offsets, word_ids=list(range(len(offsets))), text=text)
    return tokens.from_bio(tokens.to_bio(labels, first_piece=True))


JOBS = {
    "Tokens.span_to_tokens": prepared,
    "to tags and back, with words": round_trip,
}


def main():
    cases, rows = (encoding(6_500), encoding(65_000)), []
    for name, job in JOBS.items():
        one, ten = (best(partial(job, *case), 3) for case in cases)
        rows.append([name, ms(one), ms(ten), f"{ten / one:.1f}", verdict(ten <= 15 * one)])
    header = ["Job", "6,500 tokens", "65,000 tokens", "Ratio", "At most 15"]
    table("One span for every twelve tokens", header, rows)


if __name__ == "__main__":
    print(machine())
    main()
