"""Lesson 16: the still pictures, and the two examples that are worked by hand."""

import re
from collections.abc import Mapping, Sequence

from spanlib.course import kit

from .reference import BERT, LOG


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
    overlap = kit.Bars("", [kit.Bar(second.start, first.stop, "overlap")])
    return kit.Picture(rows if numbered else [whole_text(pieces, city), *rows, overlap], alt)


def inside_a_window() -> kit.Picture:
    tokens = [
        kit.Box(0, 1, "Where", under=["[0, 0, 5]", "index 0"]),
        kit.Box(1, 2, "[SEP]", under=["[None, 0, 0]", "index 1"]),
        kit.Box(2, 3, "to", "mark", under=["[1, 3, 5]", "index 2"]),
        kit.Box(3, 4, "Oslo", "mark", under=["[1, 6, 10]", "index 3"]),
    ]
    parts = [kit.Bar(0, 1, "question"), kit.Bar(1, 2, "marker"), kit.Bar(2, 4, "text")]
    rows: list[kit.Row] = [kit.Bars("", parts), kit.Boxes("window", tokens, framed=True)]
    return kit.Picture(rows, "A window holds the question Where, a marker, and the text to Oslo.")


FIGURES = {
    "two-windows": lambda: voyage(9),
    "inside-a-window": inside_a_window,
    "numbered-windows": lambda: voyage(9, numbered=True),
    "worst-place": lambda: voyage(10),
}


def range_steps() -> list[kit.Step]:
    words, name = ["Ask", "Ada", "King", "about", "it"], range(1, 3)
    offsets = [f"{w.start()} to {w.end()}" for w in re.finditer(r"\S+", " ".join(words))]
    parts = kit.cuts(len(words), 3, 2)

    def picture(
        alt: str, tones: Sequence[kit.Tone] = ("mark",) * 3, indexes: bool = False
    ) -> kit.Picture:
        under = [[f"index {i}" for i in range(3)] if indexes else offsets[p.start :] for p in parts]
        rows = [frame(n, words, part, name, tones[n], [under[n]]) for n, part in enumerate(parts)]
        return kit.Picture(rows, alt)

    return [
        kit.Step(
            "Mark the label's tokens",
            "The label is 4 to 12. A token shares a character with it if the token starts before "
            "12 and ends after 4. In code: `start < 12 and end > 4`.",
            picture("Ada is at 4 to 7, and King at 8 to 12. Both are marked in every window."),
        ),
        kit.Step(
            "Count each of them once",
            "Window 2 alone cannot know that `Ada` is missing, so we look at all the windows. "
            "There are five marks, but only 2 different pairs of offsets. The label has 2 tokens.",
            picture("The five marks have only two different pairs of offsets."),
        ),
        kit.Step(
            "List their indexes in each window",
            "Each window counts its tokens from 0. The marked indexes are 1 and 2 in window 0, "
            "0 and 1 in window 1, and only 0 in window 2.",
            picture("Each token has its index.", indexes=True),
        ),
        kit.Step(
            "Give a range, or None",
            "Windows 0 and 1 have both tokens, so both keep the label. A range stops after its "
            "last index. The result is `[[1, 3], [0, 2], None]`.",
            picture("Windows 0 and 1 keep the label.", ["good", "good", "bad"], indexes=True),
        ),
    ]


def tagged_row(
    label: str, tags: Mapping[str, str], at: int = 0, marks: kit.Marks = (), framed: bool = False
) -> kit.Row:
    return kit.token_boxes(label, list(tags), at, marks, [list(tags.values())], framed)


def read_back_steps() -> list[kit.Step]:
    first = {"We": "O", "saw": "O", "San": "B-LOC", "Fran": "I-LOC", "##cisco": "O", "Bay": "O"}
    second = {"Fran": "B-LOC", "##cisco": "O", "Bay": "I-LOC", "in": "O", "May": "O"}
    chosen = second | first | {"Bay": second["Bay"]}
    tokens = tagged_row("tokens", {piece: chosen[piece] for piece in [*first, "in", "May"]})
    words = kit.Boxes(
        "words",
        [
            kit.Box(0, 1, "We", under=["O"]),
            kit.Box(1, 2, "saw", under=["O"]),
            kit.Box(2, 3, "San", under=["B-LOC"]),
            kit.Box(3, 5, "Francisco", "mark", under=["I-LOC"]),
            kit.Box(5, 6, "Bay", under=["I-LOC"]),
            kit.Box(6, 7, "in", under=["O"]),
            kit.Box(7, 8, "May", under=["O"]),
        ],
    )
    name = kit.Boxes("names", [kit.Box(2, 6, "San Francisco Bay", "good", under=["LOC"])])
    windows = [
        tagged_row("window 0", first, marks=[(3, 4, "good"), (5, 6, "dropped")], framed=True),
        tagged_row("window 1", second, 3, [(0, 1, "dropped"), (2, 3, "good")], framed=True),
    ]
    return [
        kit.Step(
            "Choose one tag for each token",
            "The windows disagree twice. `Fran` is 2 tokens from the edge of window 0, and 0 from "
            "the edge of window 1, so we believe window 0. For `Bay` it is the other way round.",
            kit.Picture([*windows, tokens], "Each token takes the tag of one window."),
        ),
        kit.Step(
            "Join tokens into words",
            "A word takes the tag of its first token, and ends where its last token ends. The "
            "tag of `##cisco` is ignored.",
            kit.Picture([tokens, words], "Fran and ##cisco become one word, with the tag I-LOC."),
        ),
        kit.Step(
            "Join words into names",
            "`B-LOC` starts a name. Each `I-LOC` after it makes that name longer. A word with the "
            "tag `O` is in no name.",
            kit.Picture([words, name], "The three words become the name San Francisco Bay."),
        ),
    ]


BY_HAND = kit.by_hand("ranges-by-hand", "Which windows keep “Ada King”?", range_steps())
READ_BACK_BY_HAND = kit.by_hand(
    "read-back-by-hand", "From two windows' tags to one name", read_back_steps()
)
