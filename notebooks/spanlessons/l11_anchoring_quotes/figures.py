"""Lesson 11: the still pictures, and the two examples that are worked by hand."""

from spanlib.course import kit

from .exercises import sparse_ticks
from .reference import LONGER, POLICY, differences_oracle, every_match, paired, similarity


def three_quotes() -> kit.Picture:
    rows: list[kit.Row] = [kit.Text("policy", LONGER)]
    for quote in ("Boots: no", "30 days", "Boots: 30 days"):
        spans = every_match(LONGER, quote, "", "")
        tone: kit.Tone = "good" if len(spans) == 1 else "plain"
        bars = [kit.Bar(start, end, "match", tone) for start, end in spans]
        rows.append(kit.Bars(f"“{quote}”", bars or [kit.Bar(0, 0, "no match", placed=False)]))
    alt = "“Boots: no” has one match, “30 days” has two, and “Boots: 30 days” has none."
    return kit.Picture(rows, alt)


def context() -> kit.Picture:
    parts = [kit.Bar(0, 7, "prefix"), kit.Bar(7, 14, "quote", "mark"), kit.Bar(14, 21, "suffix")]
    rows: list[kit.Row] = [
        kit.Text("policy", LONGER, marks=[(7, 14, "mark")]),
        kit.Bars("parts", parts),
    ]
    return kit.Picture(rows, "The prefix is just before the quote, and the suffix just after it.")


def same_score() -> kit.Picture:
    rule = POLICY[:14]
    quotes = {
        "Tents: 90 days": "no",
        "Tents: 30 dais": "yes, with a typo",
        "Boots: 30 days": "no",
        "Tents: thirty days": "yes",
    }
    rows: list[list[str | kit.GridCell]] = [
        [
            quote,
            f"{similarity(rule, quote):.2f}",
            kit.GridCell(true, "bad" if true == "no" else "good"),
        ]
        for quote, true in quotes.items()
    ]
    grid = kit.Grid("", ["quote", "score", "true to the policy?"], rows)
    return kit.Picture([grid], "Sorted by score, false quotes and true quotes take turns.")


FIGURES = {"three-quotes": three_quotes, "prefix-and-suffix": context, "same-score": same_score}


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
        return kit.Text(f"try at {position}", joined, position, marks)

    def parts(position: int) -> kit.Bars:
        left, right = position + len(prefix), position + len(prefix + quote)
        bars = [kit.Bar(position, left, "prefix"), kit.Bar(left, right, "quote", "mark")]
        return kit.Bars("parts", [*bars, kit.Bar(right, right + len(suffix), "suffix")])

    return [
        kit.Step(
            "Join the three parts",
            "In the source, the prefix, the quote and the suffix stand side by side. So join "
            "them, and you have only one string to look for.",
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
    passage, quote = "Boots are not refundable", "Tents are refundable now"
    ours, theirs = passage.split(), quote.split()
    pairs = paired(tuple(ours), tuple(theirs))
    spans = [[passage.index(word), passage.index(word) + len(word)] for word in ours]
    found = differences_oracle(passage, quote)

    def picture(step: int, alt: str) -> kit.Picture:
        def row(label: str, words: list[str], side: int, notes: list[list[int]]) -> kit.Boxes:
            left_over = set(range(len(words))) - {pair[side] for pair in pairs}
            marks: kit.Marks = [(n, n + 1, "mark") for n in left_over] if step > 2 else []
            boxes = [*words, "END"] if step > 1 else words
            under = [[*notes, ""]] if notes else []
            return kit.token_boxes(label, boxes, marks=marks, under=under)

        shown = [*pairs, (len(ours), len(theirs))] if step > 1 else pairs
        links = kit.Links([kit.Link((i, i + 1), (j, j + 1), "good") for i, j in shown])
        return kit.Picture(
            [row("passage", ours, 0, spans), links, row("quote", theirs, 1, [])], alt
        )

    return [
        kit.Step(
            "Pair the equal words",
            "Join as many equal words as you can, with no lines that cross. A pair is two word "
            f"indexes, one in the passage and one in the quote. Here the pairs are `{pairs}`.",
            picture(1, "The words are and refundable are paired."),
        ),
        kit.Step(
            "Add a pair at the end",
            "Add the pair `(4, 4)`, just after the last word of each text. Now every word with no "
            "partner comes before some pair, even `now`.",
            picture(2, "One more pair stands after both texts."),
        ),
        kit.Step(
            "Report the words before each pair",
            f"Before the first pair, `Boots` became `Tents`: `{found[0]}`. Before the second, "
            f"`not` is gone: `{found[1]}`. Before the last, `now` was added, so the span is empty: "
            f"`{found[2]}`.",
            picture(3, "Boots, not, Tents and now have no partner."),
        ),
    ]


BY_HAND = kit.by_hand("matches-by-hand", "Where is “30 days” after “Maps: ”?", match_steps())
DIFFERENCES_BY_HAND = kit.by_hand(
    "differences-by-hand", "What did the quote change?", difference_steps()
)
