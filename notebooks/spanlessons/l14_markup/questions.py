"""Lesson 14: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .reference import pieces_oracle

GIFT = ["Your ", "🎁 is here"]

WHICH_PIECE = kit.Question(
    "which-piece",
    "The text below is stored in two nodes. Which piece marks the yellow word?",
    [
        kit.Option(
            "`[1, 7, 9]`",
            "Those are the offsets in the whole text. Node 1 counts from its own 0.",
            value=[[1, 7, 9]],
        ),
        kit.Option(
            "`[1, 2, 4]`",
            "That is how Python counts in node 1. For a browser, 🎁 is two units, so this piece "
            "marks a space and `i`.",
            value=[[1, 2, 4]],
        ),
        kit.Option(
            "`[1, 3, 5]`",
            "Count from the start of node 1. The 🎁 is two units and the space is one, so `is` "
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
    lambda: pieces_oracle(GIFT, 7, 9),
    picture=kit.Picture(
        [
            kit.Text("text", "".join(GIFT), marks=[(7, 9, "mark")]),
            kit.Ticks("code points", kit.numbers(0, len("".join(GIFT))), strong=(7, 9)),
            kit.Text("node 0", GIFT[0]),
            kit.Text("node 1", GIFT[1], len(GIFT[0]), [(2, 4, "mark")]),
        ],
        f"The nodes are {GIFT}. In Python, the word is at 7 to 9 of their text.",
    ),
)

# Each option's value is the start that its fix gives to "now" on this page.
HARDER = "<h2>Gifts</h2><p>Ask</p><p>Pay  now.</p>"

WHICH_FIX = kit.Question(
    "which-text-to-search",
    "The highlight moved to the right after a heading, and to the left after extra "
    "spaces. Which fix works on every page?",
    [
        kit.Option(
            "Subtract 2 from both offsets",
            "That fixes the page with a heading. On the page with extra spaces, it moves the "
            "highlight further from the right word.",
            value=14,
        ),
        kit.Option(
            "Remove the line feeds from the server's text",
            "That fixes the page with a heading. The page with extra spaces has no line feeds, "
            "so its highlight stays wrong.",
            value=12,
        ),
        kit.Option(
            "Convert the span to UTF-16 units on the server",
            "These pages have no emoji, so the numbers would not change. The unit is right, and "
            "the text is wrong.",
            value=16,
        ),
        kit.Option(
            "Let the server send the offsets that the quote has in the joined nodes",
            "Then the span and the pieces count in the same text. It no longer matters how the "
            "visible text differs.",
            value=13,
        ),
    ],
    lambda: spanlib.normalize(HARDER, "text-nodes").text.index("now"),
)

QUESTIONS = [WHICH_PIECE, WHICH_FIX]
