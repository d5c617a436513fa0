"""Markup, hyphens, marks, merging and patterns: python -m tests.benchmarks.documents"""

import textwrap
from functools import partial

from markdown_it import MarkdownIt

from spanlib import Revision, merge_spans, normalize
from tests.benchmarks.texts import multilingual, random_spans
from tests.benchmarks.timing import best, machine, ms, table, verdict

SIZE = 100_000
BLOCKS = ["## {}", "{} & *more*", "- {}\n- [a link](#top)", "> {} `code`", "    {}"]


def markdown(size):
    lines = multilingual(size).splitlines()
    return "\n\n".join(BLOCKS[n % len(BLOCKS)].format(line) for n, line in enumerate(lines))


def html(size):
    return MarkdownIt().render(markdown(size))


def hyphenated(size):
    return "-\n".join(textwrap.wrap(multilingual(size), 60))


def cleaned(step, text):
    """The first look-up builds the way back, so it belongs to the cost."""
    normalize(text, step).to_source(0, 1)


def redacted(text):
    return Revision.by_pattern(text, r"\d+", "[NUMBER]")


# Each job, and what makes its input of a given size.
JOBS = {
    '"html"': (partial(cleaned, "html"), html),
    '"html", all of it misplaced in a table': (
        partial(cleaned, "html"),
        lambda size: "<table>" + "<tr><td>cell</td>stray</tr>" * (size // 27),
    ),
    '"text-nodes"': (partial(cleaned, "text-nodes"), html),
    '"markdown"': (partial(cleaned, "markdown"), markdown),
    '"markdown", unmatched *, in ten paragraphs': (
        partial(cleaned, "markdown"),
        lambda size: ("*a " * (size // 30) + "\n\n") * 10,
    ),
    '"hyphens"': (partial(cleaned, "hyphens"), hyphenated),
    '"marks"': (partial(cleaned, "marks"), multilingual),
    "merge_spans, a span to 20 bytes": (merge_spans, lambda size: random_spans(size, size // 20)),
    "Revision.by_pattern": (redacted, multilingual),
    "Revision.inverse": (Revision.inverse, lambda size: redacted(multilingual(size))),
}


def timed(job, small, large):
    """Ten small jobs in a row take turns with one large, so that both meet the same load."""
    rounds = [
        (best(lambda: [job(small) for _ in range(10)], 1) / 10, best(partial(job, large), 1))
        for _ in range(3)
    ]
    return min(one for one, _ in rounds), min(ten for _, ten in rounds)


def main():
    rows = []
    for name, (job, make) in JOBS.items():
        one, ten = timed(job, make(SIZE), make(10 * SIZE))
        rows.append([name, ms(one), ms(ten), f"{ten / one:.1f}", verdict(ten / one <= 15)])
    header = ["Job", "100 KB", "1 MB", "Ratio", "At most 15"]
    table(f"At ten times the size ({machine()})", header, rows)


if __name__ == "__main__":
    main()
