"""Lesson 08: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import HASHTAG
from .reference import oracle

AT_THE_END = kit.Question(
    "insert-at-the-end",
    'The span of `#hiking` is `[13, 20]`. The edit `(20, 20, "!")` inserts one character. '
    "Which result does the predicate ask for?",
    [
        kit.Option(
            "`[13, 21]`",
            "That span also covers the `!`, which is a new character. The predicate says: the "
            "same characters, and no others.",
            value=[13, 21],
        ),
        kit.Option(
            "`None`",
            "Remember lesson 02: an end is the position after the last character. So 20 is "
            "after the g, and the edit does not split the hashtag.",
            value=None,
        ),
        kit.Option(
            "`[13, 20]`",
            "Position 20 is just after the g. The edit touches the span, but it is outside, so "
            "the hashtag does not move or change.",
            value=[13, 20],
        ),
        kit.Option(
            "`[14, 21]`",
            "That would be right for an insertion at 13, just before the `#`. An edit moves "
            "only the characters after it.",
            value=[14, 21],
        ),
    ],
    lambda: oracle(list(HASHTAG), (20, 20, "!")),
)

HOURS = "Mon 9am-5pm"


def unnoticed() -> list[str]:
    insertions = ["Open: ", "Sun 9am-5pm, ", "Sun 9am-1pm, "]
    return [each for each in insertions if (each + HOURS)[4:11] == HOURS[4:11]]


RESLICE = kit.Question(
    "reslice-after-an-edit",
    "Monday's hours are highlighted at `[4, 11]`. Someone adds words at the start, and nobody "
    "moves the span. In which new text does the stale span still slice `9am-5pm`?",
    [
        kit.Option(
            "`Open: Mon 9am-5pm`",
            "The span now slices a part of `Open: Mon`. That differs from `9am-5pm`, so "
            "re-slicing finds the bug.",
            value=["Open: "],
        ),
        kit.Option(
            "`Sun 9am-1pm, Mon 9am-5pm`",
            "The span now slices `9am-1pm`. One different character is enough for re-slicing to "
            "find the bug.",
            value=["Sun 9am-1pm, "],
        ),
        kit.Option(
            "`Sun 9am-5pm, Mon 9am-5pm`",
            "The span slices `9am-5pm` again, but those are Sunday's hours. Equal letters are not "
            "always the same characters. Tables and logs often repeat themselves like this.",
            value=["Sun 9am-5pm, "],
        ),
        kit.Option(
            "In none of them",
            "Re-slicing compares only letters. Can the same letters arrive at the same offsets?",
            value=[],
        ),
    ],
    unnoticed,
    picture=kit.Picture(
        [
            kit.Text("old", HOURS, marks=[(4, 11, "mark")]),
            kit.Ticks("offset", kit.numbers(0, len(HOURS)), strong=(4, 11)),
        ],
        "In Mon 9am-5pm, the span 4 to 11 covers 9am-5pm.",
    ),
)


QUESTIONS = [AT_THE_END, RESLICE]
