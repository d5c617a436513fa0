"""Lesson 16: the still pictures, and the two examples that are worked by hand."""

from collections.abc import Mapping, Sequence

from spanlib.course import kit

from .reference import BERT, LOG


def frames(
    pieces: Sequence[str],
    parts: Sequence[range],
    label: range,
    tones: Sequence[kit.Tone] = (),
    numbered: bool = False,
) -> list[kit.Row]:
    """Each window in a frame. The label's tokens are marked, or take their window's tone."""
    return [
        kit.token_boxes(
            f"window {n}",
            [pieces[i] for i in part],
            at=part.start,
            marks=[
                (label.start - part.start, label.stop - part.start, tones[n] if tones else "mark")
            ],
            under=[range(len(part))] if numbered else (),
            framed=True,
        )
        for n, part in enumerate(parts)
    ]


def whole_text(pieces: Sequence[str], label: range) -> kit.Row:
    return kit.token_boxes("text", pieces, marks=[(label.start, label.stop, "mark")])


def two_windows() -> kit.Picture:
    pieces = [token.piece for token in kit.recorded.text_tokens(BERT, LOG)]
    city = range(pieces.index("New"), pieces.index("City") + 1)
    rows = frames(pieces, kit.cuts(len(pieces), 9, 2), city, ["bad", "good"])
    alt = "Window 0 ends with New. Window 1 repeats to and New, and has all of New York City."
    return kit.Picture([whole_text(pieces, city), *rows], alt)


def inside_a_window() -> kit.Picture:
    window = kit.recorded.windows(BERT, LOG, 15, 2, "Where to?")[1]
    first = window.pieces.index("New")
    city = range(first, first + 3)
    rows: list[list[str | kit.GridCell]] = [
        [
            "token",
            *(kit.GridCell(p, "mark" if i in city else None) for i, p in enumerate(window.pieces)),
        ],
        ["sequence", *map(str, window.sequence_ids)],
        ["start", *(str(start) for start, _ in window.offsets)],
        ["end", *(str(end) for _, end in window.offsets)],
    ]
    head = ["index", *map(str, range(len(window.pieces)))]
    alt = f"Window 1 is {' '.join(window.pieces)}. New is at index {first}."
    return kit.Picture([kit.Grid("", head, rows)], alt)


def worst_place() -> kit.Picture:
    pieces, city = ["We", "sailed", "to", "New", "York", "City", "today"], range(3, 6)
    rows = frames(pieces, kit.cuts(len(pieces), 5, 2), city, ["bad", "good"])
    alt = "Window 0 lacks only City. Window 1 repeats New and York, so it has the whole label."
    return kit.Picture([whole_text(pieces, city), *rows], alt)


FIGURES = {
    "two-windows": two_windows,
    "inside-a-window": inside_a_window,
    "worst-place": worst_place,
}


def range_steps() -> list[kit.Step]:
    words, city = ["We", "sailed", "to", "New", "York", "in", "May"], range(3, 5)
    parts = kit.cuts(len(words), 4, 2)
    once = kit.token_boxes("label", ["New", "York"], at=city.start, marks=[(0, 2, "mark")])
    return [
        kit.Step(
            "Mark the label's tokens",
            "In every window, mark each token that shares a character with the label.",
            kit.Picture(frames(words, parts, city), "New and York are marked in three windows."),
        ),
        kit.Step(
            "Count each of them once",
            "There are four marks, but `New` and `York` each appear twice, with the same offsets. "
            "So the label has 2 tokens.",
            kit.Picture([*frames(words, parts, city), once], "The label has two tokens."),
        ),
        kit.Step(
            "List their indexes in each window",
            "Each window counts from its own 0. Window 0 has a marked token at index 3, window 1 "
            "at indexes 1 and 2, and window 2 at index 0.",
            kit.Picture(frames(words, parts, city, numbered=True), "Each token has its index."),
        ),
        kit.Step(
            "Give a range, or None",
            "Only window 1 has both tokens. Its range starts at index 1 and stops after index 2, "
            "so it is `[1, 3]`. The result is `[None, [1, 3], None]`.",
            kit.Picture(
                frames(words, parts, city, ["bad", "good", "bad"], numbered=True),
                "Only window 1 keeps the label.",
            ),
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
            "The windows disagree twice. `Fran` is at the very edge of window 1, so we believe "
            "window 0. `Bay` is at the very edge of window 0, so we believe window 1.",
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
            "`B-LOC` starts a name of the kind `LOC`, and each `I-LOC` after it moves the name's "
            "end. `O` is no part of any name.",
            kit.Picture([words, name], "The three words become the name San Francisco Bay."),
        ),
    ]


BY_HAND = kit.by_hand("ranges-by-hand", "Which windows keep “New York”?", range_steps())
READ_BACK_BY_HAND = kit.by_hand(
    "read-back-by-hand", "From two windows' tags to one name", read_back_steps()
)
