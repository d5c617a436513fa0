"""Lesson 13: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import edges, ruler
from .reference import CANCELLING, STAGES, browser_slice, clean, run


def pieces_that_move_it_right() -> list[str]:
    late = []
    for piece in ("  ", "é", "ß", "🎁"):
        citation = f"a{piece}b mug".encode(), 0, "mug"
        if (run(*citation, STAGES).sent or []) > (run(*citation).sent or []):
            late.append(piece)
    return late


MOVES_IT_RIGHT = kit.Question(
    "which-moves-it-right",
    "Monday's highlight was too far to the left. One of these, before a quote, moves the old "
    "viewer's highlight to the right. Which one?",
    [
        kit.Option(
            "A double space",
            "Cleaning makes it one space. The cleaned text is shorter than the page, so its "
            "numbers are too small, and the highlight goes left.",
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
            "As in lesson 07, `casefold` turns `ß` into `ss`. The cleaned text is longer than "
            "the page, so its numbers are too large.",
            value=["ß"],
        ),
        kit.Option(
            "Another 🎁",
            "The browser counts it as two, and the old viewer counts it as one. So the numbers "
            "are too small, and the highlight goes left.",
            value=["🎁"],
        ),
    ],
    pieces_that_move_it_right,
)


def marked_with_send_repaired() -> str:
    bugs = [stage for stage in STAGES if stage != "send"]
    span = run(CANCELLING.encode(), 0, "noon", bugs).sent
    return browser_slice(CANCELLING, *span) if span else ""


ONLY_SEND = kit.Question(
    "repair-only-send",
    "On this page, the old viewer marks “noon” correctly. You repair the send stage. The trace "
    "stage is still missing, so 13 to 17 is used on the page. What does the browser mark now?",
    [
        kit.Option(
            "`noon`, as before",
            "The test passed only by luck. The `ß` moved the span one to the right, and the 🎁 "
            "moved it one to the left. You have removed only one of those two errors.",
            value="noon",
        ),
        kit.Option(
            "`oon.`",
            "Two bugs cancelled each other. The `ß` moved the span right, and the 🎁 moved it "
            "left. Now only the first error is left, so a correct fix has broken a test.",
            value="oon.",
        ),
        kit.Option(
            "A space and `noo`",
            "After an emoji, the browser's numbers are larger than Python's. So the send stage "
            "moves the span to the right.",
            value=" noo",
        ),
    ],
    marked_with_send_repaired,
    kit.Picture(
        [
            kit.Text("cleaned", clean(CANCELLING), marks=[(13, 17, "mark")]),
            edges(clean(CANCELLING), "codepoint", (13, 17)),
            kit.Divider(),
            kit.Text("page", CANCELLING),
            ruler("", CANCELLING, "codepoint"),
        ],
        f"The page is {CANCELLING!r}, and its cleaned text is {clean(CANCELLING)!r}.",
    ),
)

QUESTIONS = [MOVES_IT_RIGHT, ONLY_SEND]
