"""Lesson 13: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import TUESDAY
from .reference import CANCELLING, browser_slice, clean, run

PLACE_WITH_FIND = kit.Question(
    "place-with-find",
    "Remember lesson 10. We need the start of Tuesday's chunk 2 in the cleaned text. What does "
    "`cleaned.text.find(chunks[2])` give?",
    [
        kit.Option(
            "0, the start of chunk 0",
            "Chunks 0 and 2 have the same text, and `find` gives the first match. So we place "
            "all the chunks together, with `locate_chunks`.",
            value=0,
        ),
        kit.Option(
            "15, the start of chunk 2",
            "That is the start that we need. But `find` does not know which chunk we mean.",
            value=15,
        ),
        kit.Option(
            "-1, because there are two matches",
            "`find` gives -1 only when there is no match. It does not look for a second one.",
            value=-1,
        ),
    ],
    lambda: clean(TUESDAY).find("no fee."),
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

QUESTIONS = [PLACE_WITH_FIND, ONLY_SEND]
