"""Lesson 06: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import PACKING, as_open_reads
from .reference import oracle

CAP = "🧢 cap"

COLUMN = kit.Question(
    "column-after-an-emoji",
    "Where is column 5 of this line?",
    [
        kit.Option(
            "Before the a",
            "That is column 4. Columns count from 0, and the emoji takes columns 0 and 1.",
            value=3,
        ),
        kit.Option(
            "Before the p",
            "As in lesson 01, the emoji takes two UTF-16 units. The space, the c and the a take "
            "three more. So 4 Python characters come before column 5.",
            value=4,
        ),
        kit.Option(
            "After the p",
            "That counts 5 Python characters. But a column counts UTF-16 units. How many does the "
            "emoji take?",
            value=5,
        ),
    ],
    lambda: oracle(CAP, 0, 5),
    picture=kit.Picture([kit.Text("line", CAP)], "An emoji, a space and the word cap."),
)


def marked_in_the_file() -> str:
    start = oracle(as_open_reads(PACKING), 3, 7)
    return PACKING[start:][:7]


OPEN = kit.Question(
    "open-hides-the-bug",
    "You read the whole packing list with `open(path).read()`. Your `to_offset` finds “Lapalnd” "
    "in that string. Another program uses your offset on the file itself. What does that "
    "program mark?",
    [
        kit.Option(
            "`Lapalnd`",
            "Your offset is correct for your string. But the file has three more characters "
            "before the word.",
            value="Lapalnd",
        ),
        kit.Option(
            "`of Lapa`",
            "Your string has lost three CRs, so your function says 20. In the file the word is "
            "at 23. The bug from the story is back, although your function is correct.",
            value="of Lapa",
        ),
        kit.Option(
            "`alnd`",
            "That is three characters too far to the right. Your string is shorter than the "
            "file, so your offset is too low, not too high.",
            value="alnd",
        ),
    ],
    marked_in_the_file,
)

QUESTIONS = [COLUMN, OPEN]
