"""Lesson 06: the questions that `course.ask` shows."""

import io

from spanlib.course import kit

from .figures import PACKING
from .reference import oracle

COMPASS = "🧭 map"

COLUMN = kit.Question(
    "column-after-an-emoji",
    "A line is `🧭 map`. An editor that follows LSP puts its cursor at column 3. "
    "Where is the cursor?",
    [
        kit.Option(
            "Before the space",
            "That is column 2 if you count from 0. You get 3 only if you count from 1, as the "
            "numbers that an editor shows to people do.",
            value=1,
        ),
        kit.Option(
            "Before the m",
            "As in lesson 01, the emoji takes two UTF-16 units. The space takes one more. So "
            "column 3 is Python's index 2.",
            value=2,
        ),
        kit.Option(
            "Before the a",
            "That is Python's index 3. But a column counts UTF-16 units. How many does the "
            "emoji take?",
            value=3,
        ),
    ],
    lambda: oracle(COMPASS, 0, 3),
    picture=kit.Picture([kit.Text("line", COMPASS)], "A compass, a space and the word map."),
)


def as_open_reads_it() -> str:
    return io.TextIOWrapper(io.BytesIO(PACKING.encode()), "utf-8").read()


OPEN = kit.Question(
    "open-hides-the-bug",
    "You read the file with `text = open(path).read()`, and run the same script. It still says "
    "offset 20, but now it marks “Lapalnd”. What did `open` do?",
    [
        kit.Option(
            "It gave you the text exactly as it is in the file",
            "Then offset 20 would still be before `of`. The word has moved three places to the "
            "left, so three characters have disappeared.",
            value=PACKING,
        ),
        kit.Option(
            "It removed the line endings",
            "That would remove six characters, and leave only one line. The script would not "
            "find line 3.",
            value=PACKING.replace("\r\n", ""),
        ),
        kit.Option(
            "It turned each CRLF into LF",
            "Python does this without telling you, so adding 1 is right for your string. But "
            "in the file the word is still at offset 23. To get the real text, use "
            '`open(path, newline="")`.',
            value=PACKING.replace("\r\n", "\n"),
        ),
    ],
    as_open_reads_it,
)

QUESTIONS = [COLUMN, OPEN]
