"""Lesson 16: the still pictures, and the two examples that are worked by hand."""

import re
from collections.abc import Sequence

from spanlib.course import kit

from .reference import BERT, CITY, LOG, ranges_oracle

SHORT, ADA_KING = "Ask Ada King about it", (4, 12)
WORDS = list(re.finditer(r"\S+", SHORT))


def frame(
    number: int,
    pieces: Sequence[str],
    part: range,
    label: range,
    tone: kit.Tone = "mark",
    under: Sequence[Sequence[object]] = (),
) -> kit.Row:
    """One window in its frame, with the label's tokens in a tone."""
    marks = [(label.start - part.start, label.stop - part.start, tone)]
    own = [pieces[i] for i in part]
    return kit.token_boxes(f"window {number}", own, part.start, marks, under, framed=True)


def whole_text(pieces: Sequence[str], label: range) -> kit.Row:
    return kit.token_boxes("text", pieces, marks=[(label.start, label.stop, "mark")])


def voyage(room: int, numbered: bool = False) -> kit.Picture:
    """The lesson's text in two windows, which share two tokens."""
    pieces = [token.piece for token in kit.recorded.text_tokens(BERT, LOG)]
    city = range(pieces.index("New"), pieces.index("City") + 1)
    first, second = kit.cuts(len(pieces), room, 2)
    indexes = [range(room)] if numbered else []
    rows = [
        frame(0, pieces, first, city, "bad", indexes),
        frame(1, pieces, second, city, "good", indexes),
    ]
    alt = f"Window 0 ends with {pieces[first[-1]]}. Window 1 has all of New York City."
    overlap = kit.Bars("overlap", [kit.Bar(second.start, first.stop, "in both")])
    return kit.Picture(
        rows if numbered else [whole_text(pieces, city), rows[0], overlap, rows[1]], alt
    )


def word_boxes(
    label: str, notes: dict[int, str], tone: kit.Tone = "mark", framed: bool = True
) -> kit.Boxes:
    """Some words of the short text, by their index, each with a note under it."""
    boxes = []
    for index, note in notes.items():
        start, end = WORDS[index].span()
        in_label = ADA_KING[0] <= start < ADA_KING[1]
        under = [note] if note else []
        boxes.append(kit.Box(start, end, WORDS[index][0], tone if in_label else None, under))
    return kit.Boxes(label, boxes, framed)


def by_edges() -> kit.Picture:
    rows: list[kit.Row] = [
        kit.Ticks("offset", kit.numbers(0, len(SHORT)), strong=ADA_KING),
        kit.Text("text", SHORT, marks=[(*ADA_KING, "mark")]),
        word_boxes("window 0", dict.fromkeys(range(3), ""), "good"),
        word_boxes("window 1", dict.fromkeys(range(2, 5), ""), "bad"),
    ]
    return kit.Picture(rows, "The label is 4 to 12. Window 0 is 0 to 12, and window 1 is 8 to 21.")


def real_window() -> kit.Picture:
    window = kit.recorded.windows(BERT, LOG, 15, 2, "Where to?")[1]
    tokens = [[n, *span] for n, span in zip(window.sequence_ids, window.offsets, strict=True)]
    first, stop = ranges_oracle([tokens], CITY)[0] or (0, 0)
    indexes = range(len(tokens))
    sources = [kit.Bar(1, 4, "0: question"), kit.Bar(5, indexes[-1], "1: text")]
    sources += [kit.Bar(i, i + 1, "None") for i in indexes if tokens[i][0] is None]
    rows = [
        kit.Bars("sequence", sorted(sources, key=lambda bar: bar.start)),
        frame(1, window.pieces, indexes, range(first, stop), "good", [indexes]),
    ]
    return kit.Picture(rows, f"After the question, New York City has the range [{first}, {stop}].")


FIGURES = {
    "two-windows": lambda: voyage(9),
    "numbered-windows": lambda: voyage(9, numbered=True),
    "by-edges": by_edges,
    "worst-place": lambda: voyage(10),
    "real-window": real_window,
}


def range_steps() -> list[kit.Step]:
    edges = {edge: edge for word in WORDS for edge in word.span()}
    results = [kit.Bar(0, 12, "window 0: [1, 3]", "good"), kit.Bar(13, 21, "window 1: None")]

    def picture(step: int, alt: str) -> kit.Picture:
        ends = {1: "first", 2: "last"} if step > 1 else {1: "once", 2: "twice"}
        rows: list[kit.Row] = [
            kit.Ticks("offset", edges, strong=ADA_KING),
            kit.Text("text", SHORT, marks=[(*ADA_KING, "mark")]),
        ]
        for n, part in enumerate(kit.cuts(len(WORDS), 3, 1)):
            notes = {i: ends.get(i, "") if step == 3 else str(i - part.start) for i in part}
            rows.append(
                word_boxes(f"window {n}", notes, kit.tone_of(n == 0) if step > 2 else "mark")
            )
        collected = word_boxes("collected", ends, framed=False)
        last = kit.Bars("result", results) if step == 4 else collected
        return kit.Picture([*rows, kit.Divider(), last], alt)

    return [
        kit.Step(
            "Collect the label's tokens",
            "The label is “Ada King”. One window may have only a part of it, so go through all "
            "the windows. We find `Ada` once and `King` twice.",
            picture(1, "We collect Ada and King from window 0, and King from window 1."),
        ),
        kit.Step(
            "Take the two ends",
            "The first token that we collected is `Ada`, and the last is `King`. A window that "
            "has these two also has everything between them.",
            picture(2, "Ada is the first collected token, and King is the last."),
        ),
        kit.Step(
            "Look for both",
            "Window 0 has both `Ada` and `King`, so it keeps the label. Window 1 does not have "
            "`Ada`.",
            picture(3, "Window 0 has the first and the last token. Window 1 has only the last."),
        ),
        kit.Step(
            "Give the range",
            "`window.index(token)` finds `Ada` at 1 and `King` at 2. A range stops after its "
            "last token, so window 0 gets `[1, 3]`. The result is `[[1, 3], None]`.",
            picture(4, "In window 0, Ada has the index 1 and King has the index 2."),
        ),
    ]


def read_back_steps() -> list[kit.Step]:
    words, distances = ["to", "New", "York", "City"], ["distance 0", "distance 1", "distance 0"]
    tags = [['"O"', '"B-LOC"', '"O"'], ['"B-LOC"', '"I-LOC"', '"I-LOC"']]

    def windows(first: kit.Tone, second: kit.Tone) -> list[kit.Row]:
        return [
            frame(n, words, range(n, n + 3), range(2, 3), tone, [tags[n], distances])
            for n, tone in enumerate((first, second))
        ]

    chosen = kit.token_boxes("chosen", words, under=[tags[0][:2] + tags[1][1:]])
    name = kit.Bars("name", [kit.Bar(1, 4, "New York City", "good")])
    return [
        kit.Step(
            "Measure the distances",
            "These two small windows disagree about `York`. A token's distance is the number of "
            "tokens between it and the nearer edge of its window.",
            kit.Picture(windows("mark", "mark"), "York has distance 0 in window 0, and 1 in 1."),
        ),
        kit.Step(
            "Choose one tag",
            "`York` has the larger distance in window 1, so we keep its tag from there.",
            kit.Picture([*windows("dropped", "good"), chosen], "York gets the tag I-LOC."),
        ),
        kit.Step(
            "Join the tokens",
            "Each token now has one tag. `B-LOC` begins a name, and each `I-LOC` makes it longer.",
            kit.Picture([*windows("dropped", "good"), chosen, name], "The name is New York City."),
        ),
    ]


BY_HAND = kit.by_hand("ranges-by-hand", "Which window keeps “Ada King”?", range_steps())
READ_BACK_BY_HAND = kit.by_hand(
    "read-back-by-hand", "From two windows' tags to one name", read_back_steps()
)
