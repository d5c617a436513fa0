"""Lesson 16: the still pictures, and the two examples that are worked by hand."""

import re
from collections.abc import Sequence

from spanlib.course import kit

from .reference import BERT, CITY, LOG, ranges_oracle

WORDS, NAME = ["Ask", "Ada", "King", "about", "it"], range(1, 3)
TOKENS = [str([1, *word.span()]) for word in re.finditer(r"\S+", " ".join(WORDS))]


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


def past_the_edge() -> kit.Picture:
    """Two texts that differ only in what follows window 0."""

    def rows(name: str, text: str, tone: kit.Tone) -> list[kit.Row]:
        tones: dict[str, kit.Tone] = {"Yahoo": tone, "!": tone}
        found = re.finditer(r"\w+|!", text)
        boxes = [kit.Box(each.start(), each.end(), each[0], tones.get(each[0])) for each in found]
        return [
            kit.Ticks("", kit.numbers(0, len(text)), strong=(4, 10)),
            kit.Text(name, text, marks=[(4, 10, "mark")]),
            kit.Boxes("window 0", boxes[:2], framed=True),
            kit.Boxes("window 1", boxes[2:], framed=True),
        ]

    return kit.Picture(
        [
            *rows("text A", "Ask Yahoo! now", "bad"),
            kit.Divider(),
            *rows("text B", "Ask Yahoo now", "good"),
        ],
        "Window 0 is Ask and Yahoo in both texts. The label's last character is an exclamation "
        "mark in text A, and a space in text B.",
    )


def early_and_late() -> kit.Picture:
    rows = [
        kit.Bars("label", [kit.Bar(1, 3, "4 to 12", "mark")]),
        frame(0, WORDS, range(3), NAME, under=[TOKENS]),
        kit.Bars("lists", [kit.Bar(0, 2, "early"), kit.Bar(2, 3, "late")]),
        kit.Bars("range", [kit.Bar(1, 3, "[1, 3]", "good")]),
    ]
    return kit.Picture(rows, "Ask and Ada are early, and King is late. The range is Ada King.")


def real_window() -> kit.Picture:
    window = kit.recorded.windows(BERT, LOG, 15, 2, "Where to?")[1]
    tokens = [[n, *span] for n, span in zip(window.sequence_ids, window.offsets, strict=True)]
    first, stop = ranges_oracle([tokens], CITY)[0] or (0, 0)
    indexes = range(len(tokens))
    rows = [
        kit.Bars("", [kit.Bar(1, 4, "question"), kit.Bar(5, indexes[-1], "text")]),
        frame(1, window.pieces, indexes, range(first, stop), "good", [indexes]),
    ]
    return kit.Picture(rows, f"After the question, New York City has the range [{first}, {stop}].")


FIGURES = {
    "two-windows": lambda: voyage(9),
    "past-the-edge": past_the_edge,
    "numbered-windows": lambda: voyage(9, numbered=True),
    "early-and-late": early_and_late,
    "worst-place": lambda: voyage(10),
    "real-window": real_window,
}


def range_steps() -> list[kit.Step]:
    def picture(step: int, alt: str) -> kit.Picture:
        rows: list[kit.Row] = [
            kit.Bars("label", [kit.Bar(1, 3, "4 to 12", "mark")]),
            whole_text(WORDS, NAME),
        ]
        for n, part in enumerate(kit.cuts(len(WORDS), 3, 1)):
            notes = {
                3: [["", "first", "last", "", ""][i] for i in part],
                4: [f"index {i}" for i in range(len(part))],
            }.get(step, [""] * len(part))
            tone = kit.tone_of(n == 0) if step >= 3 else "mark"
            rows.append(frame(n, WORDS, part, NAME, tone, [TOKENS[part.start :], notes]))
        marks: kit.Marks = [(0, 1, "mark"), (2, 3, "mark")] if step > 1 else [(0, 3, "mark")]
        ends = ["first", "", "last"] if step > 1 else [TOKENS[1], TOKENS[2], TOKENS[2]]
        collected = kit.token_boxes("collected", ["Ada", "King", "King"], 0, marks, [ends])
        return kit.Picture([*rows, kit.Divider(), collected], alt)

    return [
        kit.Step(
            "Collect the label's tokens",
            "The label is “Ada King”. Go through all the windows, and collect each token that "
            "shares a character with the label. `King` is in both windows, so we get it twice.",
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
            "Test `token in window` for each of the two. Window 0 has both. Window 1 does not "
            "have `Ada`, so it gets `None`.",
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
