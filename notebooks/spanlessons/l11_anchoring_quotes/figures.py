"""Lesson 11: the still pictures, and the two examples that are worked by hand."""

from spanlib.course import kit

from .exercises import sparse_ticks
from .reference import LONGER, POLICY, differences_oracle, every_match, paired


def three_quotes() -> kit.Picture:
    rows: list[kit.Row] = [kit.Text("policy", LONGER)]
    for quote in ("Boots: no", "30 days", "Boots: 30 days"):
        spans = every_match(LONGER, quote, "", "")
        tone: kit.Tone = "good" if len(spans) == 1 else "plain"
        bars = [kit.Bar(start, end, "match", tone) for start, end in spans]
        rows.append(kit.Bars(f"“{quote}”", bars or [kit.no_span("(no match anywhere)")]))
    alt = "“Boots: no” has one match, “30 days” has two, and “Boots: 30 days” has none."
    return kit.Picture(rows, alt)


def context() -> kit.Picture:
    parts = [kit.Bar(0, 7, "prefix"), kit.Bar(7, 14, "quote", "mark"), kit.Bar(14, 21, "suffix")]
    rows: list[kit.Row] = [
        kit.Text("policy", LONGER, marks=[(7, 14, "mark")]),
        kit.Bars("parts", parts),
    ]
    return kit.Picture(rows, "The prefix is just before the quote, and the suffix just after it.")


def three_results() -> kit.Picture:
    first, second = kit.Bar(7, 14, "7 to 14", "good"), kit.Bar(22, 29, "22 to 29", "good")
    rows: list[kit.Row] = [
        kit.Text("policy", LONGER),
        kit.Bars("one false", [kit.Bar(0, 14, "0 to 14", "bad"), second]),
        kit.Bars("one missed", [first]),
        kit.Bars("right", [first, second]),
    ]
    return kit.Picture(rows, "One result has a false span, one misses a match, and one is right.")


def invented_suffix() -> kit.Picture:
    rows = [
        kit.Text("policy", POLICY),
        kit.Text("quote", "30 days", 7, [(0, 7, "mark")]),
        kit.Text("suffix", ". Boots: yes", 14, [(0, 9, "good"), (9, 10, "bad")]),
    ]
    return kit.Picture(rows, "The suffix agrees with the policy up to the y of “yes”.")


def matches(source: str, quote: str) -> kit.Picture:
    spans = every_match(source, quote, "", "")
    rows: list[kit.Row] = [
        kit.Ticks("offset", {edge: edge for span in spans for edge in span}),
        kit.Text("source", source),
        kit.Bars(f"“{quote}”", [kit.Bar(start, end, "match") for start, end in spans]),
    ]
    return kit.Picture(rows, f"In {source!r}, the matches of {quote!r} are {spans}.")


def how_to_score() -> kit.Picture:
    passage, quote = POLICY[:14], "Boots: 30 days"
    marks: kit.Marks = [
        (n, n + 1, "good" if char == quote[n] else "bad") for n, char in enumerate(passage)
    ]
    rows = [kit.Text("policy", POLICY, marks=marks), kit.Text("quote", quote, marks=marks)]
    return kit.Picture(rows, "The first three characters differ, and the other 11 are the same.")


FIGURES = {
    "three-quotes": three_quotes,
    "prefix-and-suffix": context,
    "overlapping": lambda: matches("aaa", "aa"),
    "how-to-score": how_to_score,
    "three-results": three_results,
    "invented-suffix": invented_suffix,
    "cut-number": lambda: matches(POLICY, "0 days"),
}


def match_steps() -> list[kit.Step]:
    quote, prefix, suffix = "30 days", "Maps: ", "."
    joined = prefix + quote + suffix
    [[start, end]] = every_match(LONGER, quote, prefix, suffix)
    at = start - len(prefix)
    source = kit.Text("source", LONGER)

    def laid(position: int) -> kit.Text:
        marks: list[tuple[int, int, kit.Tone]] = [
            (n, n + 1, "good" if LONGER[position + n] == char else "bad")
            for n, char in enumerate(joined)
        ]
        return kit.Text(f"try {position}", joined, position, marks)

    def parts(position: int) -> kit.Bars:
        left, right = position + len(prefix), position + len(prefix + quote)
        bars = [kit.Bar(position, left, "prefix"), kit.Bar(left, right, "quote", "mark")]
        return kit.Bars("parts", [*bars, kit.Bar(right, right + len(suffix), "suffix")])

    return [
        kit.Step(
            "Join the three parts",
            "A match has the prefix, then the quote, then the suffix, with nothing between them. "
            "So join them, and you have only one string to look for.",
            kit.Picture(
                [sparse_ticks(0), source, kit.Text("joined", joined), parts(0)],
                f"The joined text is {joined!r}.",
            ),
        ),
        kit.Step(
            "Try every position",
            "Put the joined text at 0, at 1, at 2, and so on. At 1 the quote fits, but the prefix "
            f"does not. At {at} everything fits. Go on to the end, because there may be a second "
            "match.",
            kit.Picture(
                [sparse_ticks(1, at), source, laid(1), laid(at)],
                f"The joined text is at {at}, and not at 1.",
            ),
        ),
        kit.Step(
            "Leave the context out",
            f"We highlight only the quote. The prefix has 6 characters, so the start is {at} + 6 "
            f"= {start}. The quote has 7, so the end is {end}. The result is `[[{start}, {end}]]`.",
            kit.Picture(
                [
                    sparse_ticks(at, start, end),
                    kit.Text("source", LONGER, marks=[(start, end, "mark")]),
                    laid(at),
                    parts(at),
                ],
                f"The quote is at {start} to {end}.",
            ),
        ),
    ]


def difference_steps() -> list[kit.Step]:
    passage, quote = "Boots are not refundable", "Tents are refundable today"
    ours, theirs = passage.split(), quote.split()
    pairs = paired(tuple(ours), tuple(theirs))
    spans = [[passage.index(word), passage.index(word) + len(word)] for word in ours]
    found = differences_oracle(passage, quote)

    def picture(step: int, alt: str) -> kit.Picture:
        # The changed words that each step is about, in the passage and in the quote.
        above, below = {1: ([0, 2], [0, 3]), 2: ([0, 2], [0]), 3: ([], [3])}[step]

        def row(label: str, words: list[str], marked: list[int], notes: list[str]) -> kit.Boxes:
            marks: kit.Marks = [(n, n + 1, "mark") for n in marked]
            return kit.token_boxes(label, words, marks=marks, under=[notes])

        indexes = [f"word {n}" for n in range(4)]
        offsets = [f"{start} to {end}" for start, end in spans]
        rows: list[kit.Row] = [
            row("passage", ours, above, offsets if step > 1 else indexes),
            kit.Links([kit.Link((i, i + 1), (j, j + 1), "good") for i, j in pairs]),
            row("quote", theirs, below, indexes),
        ]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Find the changes",
            "Join the equal words. The yellow words are left, and they make three changes. "
            "`Boots` became `Tents`, `not` is gone, and `today` was added.",
            picture(1, "Boots, not, Tents and today have no partner."),
        ),
        kit.Step(
            "Turn words into a span",
            f"A highlight needs offsets, so look up each changed word's span. `Boots` gives "
            f"`{found[0]}`. For `not`, the quote said nothing: `{found[1]}`.",
            picture(2, "Boots is at 0 to 5, and not is at 10 to 13."),
        ),
        kit.Step(
            "Place added words",
            "`today` is not in the passage, so it gets an empty span. Put that span where the "
            f"previous word, `refundable`, ends: `{found[2]}`.",
            picture(3, "The word today comes after refundable, which ends at 24."),
        ),
    ]


BY_HAND = kit.by_hand("matches-by-hand", "Where is “30 days” after “Maps: ”?", match_steps())
DIFFERENCES_BY_HAND = kit.by_hand(
    "differences-by-hand", "What did the quote change?", difference_steps()
)
