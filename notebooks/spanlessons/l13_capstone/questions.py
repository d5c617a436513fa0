"""Lesson 13: the questions that `course.ask` shows."""

from spanlib.course import kit

from .reference import CANCELLING, browser_slice, clean, run


def pieces_that_grow() -> list[str]:
    return [piece for piece in ("  ", "é", "ß", "🎁") if len(clean(piece)) > len(piece)]


MOVES_IT_RIGHT = kit.Question(
    "which-moves-it-right",
    "Cleaning can also make a text longer, as in lesson 07. Which of these becomes longer?",
    [
        kit.Option(
            "A double space",
            "Cleaning makes it one space. The cleaned text is shorter, so trace adds 1.",
            value=["  "],
        ),
        kit.Option(
            "The letter `é`",
            "It is one character before cleaning, and one after. It moves nothing.",
            value=["é"],
        ),
        kit.Option(
            "The German letter `ß`",
            "`casefold` turns `ß` into `ss`. The cleaned text is longer than "
            "the original, so trace subtracts 1.",
            value=["ß"],
        ),
        kit.Option(
            "The emoji 🎁",
            "Cleaning does not change it. It matters only in the convert stage, which adds 1.",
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
    "The test is “Straße 🎁 at noon.”, and the old viewer marks “noon”. You repair the "
    "convert stage, but not the trace stage. What does the viewer mark now?",
    [
        kit.Option(
            "`noon`, as before",
            "Convert now adds 1, and nothing subtracts 1. So the numbers cannot stay 13 to 17.",
            value="noon",
        ),
        kit.Option(
            "`oon.`",
            "Convert adds 1 to 13 and 17, which gives 14 to 18. Your fix is correct, but the test "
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
)

QUESTIONS = [MOVES_IT_RIGHT, ONLY_SEND]
