"""Lesson 16: the still pictures, and the two examples that are worked by hand."""

from collections.abc import Sequence

from spanlib.course import kit

from .exercises import edges_picture
from .reference import ADA_KING, BERT, CITY, LOG, SHORT, SHORT_TOKENS, ranges_oracle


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


def log_pieces() -> tuple[list[str], range]:
    """The tokens of the lesson's text, and which of them are the city."""
    pieces = [token.piece for token in kit.recorded.text_tokens(BERT, LOG)]
    return pieces, range(pieces.index("New"), pieces.index("City") + 1)


def voyage(numbered: bool = False) -> kit.Picture:
    """The lesson's text in two windows, which share two tokens."""
    pieces, city = log_pieces()
    first, second = kit.cuts(len(pieces), 9, 2)
    indexes = [first] if numbered else []
    rows = [
        frame(0, pieces, first, city, "bad", indexes),
        frame(1, pieces, second, city, "good", indexes),
    ]
    alt = f"Window 0 ends with {pieces[first[-1]]}. Window 1 has all of New York City."
    overlap = kit.Bars("overlap", [kit.Bar(second.start, first.stop, "in both")])
    return kit.Picture(
        rows if numbered else [whole_text(pieces, city), rows[0], overlap, rows[1]], alt
    )


def two_cuts() -> kit.Picture:
    pieces, city = log_pieces()
    rows: list[kit.Row] = []
    for overlap in (1, 2):
        first, second = kit.cuts(len(pieces), city.start + overlap, overlap)
        rows += [
            kit.Divider(),
            frame(0, pieces, first, city, "bad"),
            kit.Bars("overlap", [kit.Bar(second.start, first.stop, str(overlap))]),
            frame(1, pieces, second, city, "good"),
        ]
    return kit.Picture(rows[1:], "A cut after New needs an overlap of 1, and after York, of 2.")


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
    "two-windows": voyage,
    "numbered-windows": lambda: voyage(numbered=True),
    "edges": lambda: edges_picture(list(ADA_KING)),
    "two-cuts": two_cuts,
    "real-window": real_window,
}


def range_steps() -> list[kit.Step]:
    words, label = SHORT.split(), range(1, 3)
    spans = [f"{start} to {end}" for _, start, end in SHORT_TOKENS]
    found = "[Ada, King, King]"
    collected = kit.Grid("", ["collected"], [[found]])
    ends = kit.Grid("", ["collected", "first", "last"], [[found, "Ada", "King"]])
    result = kit.Grid("", ["", "window 0", "window 1"], [["result", "[1, 3]", "None"]])

    def picture(step: int, alt: str) -> kit.Picture:
        rows: list[kit.Row] = [
            kit.Bars(
                "label", [kit.Bar(label.start, label.stop, "{} to {}".format(*ADA_KING), "mark")]
            ),
            kit.token_boxes("tokens", words, under=[spans]),
        ]
        for n, names in enumerate([["", "first", "last"], ["last", "", ""]]):
            tone = kit.tone_of(n == 0) if step > 2 else "mark"
            notes = {3: [names], 4: [[f"index {i}" for i in range(3)]]}.get(step, [])
            rows.append(frame(n, words, range(2 * n, 2 * n + 3), label, tone, notes))
        below: list[kit.Row] = [collected, ends, ends, result]
        return kit.Picture([*rows, kit.Divider(), below[step - 1]], alt)

    return [
        kit.Step(
            "Collect the label's tokens",
            "The label is “Ada King”, characters 4 to 12. Your function gets only the windows, so "
            "look in each one. Window 0 gives `Ada` and `King`, and window 1 gives `King` again.",
            picture(1, "We collect Ada and King from window 0, and King from window 1."),
        ),
        kit.Step(
            "Take the first and last",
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
            "In window 0, `Ada` has the index 1 and `King` has the index 2. A slice ends after "
            "its last token, so the label is `window[1:3]`. We return that range as `[1, 3]`.",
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
