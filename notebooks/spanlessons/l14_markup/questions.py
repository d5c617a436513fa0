"""Lesson 14: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .reference import QUOTE, WITH_HEADING, pieces_oracle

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
        ],
        f"The nodes are {PARCEL}. In Python, the word is at 7 to 9 of their text.",
    ),
)

LONGER = WITH_HEADING.replace("<p>", "<p>Sale!</p><p>")
VISIBLE = spanlib.normalize(LONGER, "html").text
JOINED = spanlib.normalize(LONGER, "text-nodes").text
START = VISIBLE.index("You")
END = START + QUOTE[1]

SUBTRACT_TWO = kit.Question(
    "subtract-two",
    "As a quick repair, the script subtracts 2 from both offsets. Then the shop adds the "
    f"paragraph “Sale!”, and the chatbot sends {START} to {END}. Where is the highlight now?",
    [
        kit.Option(
            "Exactly on the quote",
            "The new paragraph adds two more `LF`s, and no node contains them. So 2 is no "
            "longer enough.",
            value=0,
        ),
        kit.Option(
            "2 characters too far to the right",
            "Four `LF`s now come before the quote, and the script subtracts only 2. No number "
            "works on every page.",
            value=2,
        ),
        kit.Option(
            "4 characters too far to the right",
            "Four `LF`s come before the quote, but the script subtracts 2.",
            value=4,
        ),
        kit.Option(
            "5 characters too far to the left",
            "The 5 characters of `Sale!` are in both texts, so they cause no error. Only the "
            "`LF`s are missing from the nodes.",
            value=-5,
        ),
    ],
    lambda: START - 2 - JOINED.index("You"),
    picture=kit.Picture(
        [
            kit.Bars("span", [kit.Bar(START, END, f"{START} to {END}")]),
            kit.Text("visible text", f"{VISIBLE[:END]}…", marks=[(START, END, "mark")]),
            kit.Text("joined nodes", JOINED),
        ],
        f"The visible text is now {VISIBLE!r}, and the joined nodes are {JOINED!r}.",
    ),
)

QUESTIONS = [WHICH_PIECE, SUBTRACT_TWO]
