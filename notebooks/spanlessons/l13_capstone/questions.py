"""Lesson 13: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import in_units
from .reference import CANCELLING, browser_slice, clean, run


def pieces_that_grow() -> list[str]:
    return [piece for piece in ("  ", "é", "ß", "🎁") if len(clean(piece)) > len(piece)]


MOVES_IT_RIGHT = kit.Question(
    "which-moves-it-right",
    "On Monday, cleaning made the text shorter, so the trace stage added 2. Remember lesson 07: "
    "which of these is longer after cleaning?",
    [
        kit.Option(
            "A double space",
            "Cleaning makes it one space. The cleaned text is shorter, so trace adds 1.",
            value=["  "],
        ),
        kit.Option(
            "The letter `é`",
            "It is one character on the page, one in the cleaned text, and one unit in the "
            "browser. It moves nothing.",
            value=["é"],
        ),
        kit.Option(
            "The German letter `ß`",
            "`casefold` turns `ß` into `ss`. The cleaned text is longer than "
            "the page, so trace subtracts 1.",
            value=["ß"],
        ),
        kit.Option(
            "Another 🎁",
            "Cleaning does not change it. It matters only in the send stage, which adds 1.",
            value=["🎁"],
        ),
    ],
    pieces_that_grow,
)


def marked_with_send_repaired() -> str:
    span = run(CANCELLING.encode(), 0, "noon", ["trace"]).sent
    return browser_slice(CANCELLING, *span) if span else ""


ONLY_SEND = kit.Question(
    "repair-only-send",
    "If you repair the old viewer's send stage, but not its trace stage, what does the browser "
    "mark?",
    [
        kit.Option(
            "`noon`, as before",
            "Send now adds 1, and nothing subtracts 1. So the numbers cannot stay 13 to 17.",
            value="noon",
        ),
        kit.Option(
            "`oon.`",
            "Send adds 1 to 13 and 17, which gives 14 to 18. Your fix is correct, but the test "
            "now fails.",
            value="oon.",
        ),
        kit.Option(
            "A space and `noo`",
            "That is 12 to 16, which you get if you repair only trace.",
            value=" noo",
        ),
    ],
    marked_with_send_repaired,
    kit.Picture(
        [
            kit.Text("browser", in_units(CANCELLING)),
            kit.Ticks("", kit.numbers(12, 18), (13, 17)),
        ],
        f"The browser has {CANCELLING!r}. The old viewer sends 13 to 17, which is “noon”.",
    ),
)

QUESTIONS = [MOVES_IT_RIGHT, ONLY_SEND]
