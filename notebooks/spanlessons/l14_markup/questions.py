"""Lesson 14: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .reference import WITH_HEADING, pieces_oracle

PARCEL = ["Your ", "📦 is here"]

WHICH_PIECE = kit.Question(
    "which-piece",
    "The text below is stored in two nodes. Which piece covers the yellow word?",
    [
        kit.Option(
            "`[1, 7, 9]`",
            "Those are the offsets in the whole text. Node 1 counts from its own 0.",
            value=[[1, 7, 9]],
        ),
        kit.Option(
            "`[1, 2, 4]`",
            "That is how Python counts in node 1. For a browser, 📦 is two units, so this piece "
            "covers a space and `i`.",
            value=[[1, 2, 4]],
        ),
        kit.Option(
            "`[1, 3, 5]`",
            "Count from the start of node 1. The 📦 is two units and the space is one, so `is` "
            "starts at 3.",
            value=[[1, 3, 5]],
        ),
        kit.Option(
            "`[1, 8, 10]`",
            "Those are UTF-16 units, but they count from the start of the page. Node 1 counts "
            "from its own 0.",
            value=[[1, 8, 10]],
        ),
    ],
    lambda: pieces_oracle(PARCEL, 7, 9),
    picture=kit.Picture(
        [
            kit.Text("text", "".join(PARCEL), marks=[(7, 9, "mark")]),
            kit.Ticks("characters", kit.numbers(0, len("".join(PARCEL))), strong=(7, 9)),
            kit.Divider(),
            kit.Text("node 0", PARCEL[0]),
            kit.Text("node 1", PARCEL[1], len(PARCEL[0]), [(2, 4, "mark")]),
            kit.Ticks("characters", kit.numbers(0, len(PARCEL[1]), len(PARCEL[0]))),
        ],
        f"The nodes are {PARCEL}. In Python, the word is at 7 to 9 of their text.",
    ),
)

VISIBLE = spanlib.normalize(WITH_HEADING, "html").text
JOINED = spanlib.normalize(WITH_HEADING, "text-nodes").text
HEADING_END = len("Gifts")

SUBTRACT_TWO = kit.Question(
    "subtract-two",
    "We repair “You cannot return” by always subtracting 2 from both offsets before we call "
    "`node_pieces`. What is now highlighted for the quote “Gifts”?",
    [
        kit.Option(
            "`Gifts`",
            "That was the highlight before the repair. Now the script also subtracts 2 from this "
            "span, so the span ends at 3.",
            value="Gifts",
        ),
        kit.Option(
            "`Gif`",
            "0 to 5 becomes -2 to 3, and an offset below 0 becomes 0. No `LF` comes before "
            "“Gifts”, so this span needed no repair.",
            value="Gif",
        ),
        kit.Option(
            "`ftsYo`",
            "That is 2 to 7. Subtracting moves the span to the left.",
            value="ftsYo",
        ),
        kit.Option(
            "Nothing",
            "The start becomes -2, but `node_pieces` changes an offset below 0 to 0. The end is 3, "
            "so the piece is not empty.",
            value="",
        ),
    ],
    lambda: JOINED[: HEADING_END - 2],
    picture=kit.Picture(
        [
            kit.Text("visible text", VISIBLE, marks=[(0, HEADING_END, "mark")]),
            kit.Bars("span", [kit.Bar(0, HEADING_END, f"0 to {HEADING_END}")]),
            kit.Text("joined nodes", JOINED),
        ],
        f"Gifts is at 0 to 5 in the visible text, {VISIBLE!r}. The joined nodes are {JOINED!r}.",
    ),
)

QUESTIONS = [WHICH_PIECE, SUBTRACT_TWO]
