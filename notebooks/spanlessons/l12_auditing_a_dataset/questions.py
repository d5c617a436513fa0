"""Lesson 12: the questions that `course.ask` shows."""

from spanlib.course import kit

from .reference import EXPORT, nearest, oracle, with_quotes

OTHER_TEXT = "To Pisa now"
OFFSETS = kit.numbers(0, len(OTHER_TEXT))

WHICH_CONVENTION = kit.Question(
    "which-convention",
    "Another file has only one row, drawn below. Its span is 3 to 6, and its quote is `Pisa`. "
    "Which conventions fit that file?",
    [
        kit.Option(
            "Only `codepoint`",
            "Python's slice from 3 to 6 has three characters, `Pis`.",
            value=["codepoint"],
        ),
        kit.Option(
            "`codepoint`, `utf16` and `utf8`",
            "These three agree here, but they all read `Pis`. They would fit 3 to 7.",
            value=["codepoint", "utf16", "utf8"],
        ),
        kit.Option(
            "Only `inclusive-end`",
            "As in lesson 02, an inclusive end is the index of the last character. The `a` is "
            "`text[6]`. The other three conventions stop before it.",
            value=["inclusive-end"],
        ),
        kit.Option(
            "None of the four",
            "6 minus 3 is 3, and `Pisa` has four letters. But one convention also takes the "
            "character at the end.",
            value=[],
        ),
    ],
    lambda: oracle([[OTHER_TEXT, 3, 6, "Pisa"]]),
    kit.Picture(
        [kit.Ticks("offset", OFFSETS), kit.Text("text", OTHER_TEXT)],
        f"The text is {OTHER_TEXT!r}.",
    ),
)

AFTER_THE_NEAREST = kit.Question(
    "after-the-nearest-copy",
    "Someone repairs our five rows with this search, and deletes the original file. Later you run "
    "`fitting` on the repaired rows. What does it say?",
    [
        kit.Option(
            "Only `utf16` fits",
            "The repair replaced the tool's numbers with Python's. The file no longer shows "
            "how the tool counted.",
            value=["utf16"],
        ),
        kit.Option(
            "No convention fits",
            "`fitting` compares only the words. The city is spelt `Paris` too, so the wrong label "
            "gives its quote.",
            value=[],
        ),
        kit.Option(
            "Only `codepoint` fits",
            "Every span now gives its quote, so the file looks right. One label is wrong, but no "
            "check of the quotes can find it. Only the old numbers showed which Paris was meant.",
            value=["codepoint"],
        ),
    ],
    lambda: oracle([nearest(*row) for row in with_quotes(EXPORT)]),
)

QUESTIONS = [WHICH_CONVENTION, AFTER_THE_NEAREST]
