"""Lesson 19: the ways in which a repair goes wrong. None tells a cause that the reader lacks."""

from collections.abc import Callable
from dataclasses import replace

from spanlib.course import kit

from .reference import PLAIN, PROBES, Experiment, System

COUNTS_DIFFERENTLY = kit.Misconception(
    "counts differently",
    "On this text, your code does not count as the system does. Type the text into the case, "
    "one character at a time.",
    "What does the system store for each character of this text? What do you count?",
)
TOO_MUCH, TOO_LITTLE = "counts too much", "counts too little"
ON_PLAIN_TEXT = "wrong count on plain text"
OUTER_QUOTES = "outer quotation marks counted"
EMPTY_LINES = "empty lines miscounted"
ABOUT_THE_COUNT = {TOO_MUCH, TOO_LITTLE, ON_PLAIN_TEXT, OUTER_QUOTES, EMPTY_LINES}
ABOUT_EMPTY_LINES = (
    'You have found the empty lines. Now count them exactly. `"a\\n\\n".split("\\n")` gives '
    '`["a", "", ""]`. Its last item is a line that has not ended yet, so do not count that item.'
)


def about_escapes(text: str) -> str:
    """These two escapes are hard to read."""
    names = {"\u0301": " `\\u0301` is a separate accent.", "\\": " `\\\\` is one backslash."}
    return "".join(said for char, said in names.items() if char in text)


def about_a_count(before: str, count: object, right: int, uses_json: bool) -> tuple[str, str]:
    """The mistake's name, and what to do about it."""
    if not isinstance(count, int):
        return "wrong type", "`counted` must return a whole number."
    size = f"Your count for the text below is {abs(count - right)} too "
    size += "high." if count > right else "low."
    if not PLAIN.text.startswith(before):
        advice = "Which characters give that difference? Try them alone, and after a letter."
        name = TOO_MUCH if count > right else TOO_LITTLE
        return name, f"{size} {advice}{about_escapes(before)}"
    if uses_json and count == right + 2:
        return OUTER_QUOTES, f"{size} `json.dumps` puts a quotation mark at each end of the text."
    return ON_PLAIN_TEXT, f"{size} That text is plain. What does your code add to it, or remove?"


def of_repairs(system: System, report: Experiment) -> list[kit.Misconception]:
    stored_start, stored_end = system.stored(*report)

    def unchanged(_text: str, start: int, end: int) -> list[int]:
        return [start, end]

    def fixed_shift(_text: str, start: int, end: int) -> list[int]:
        return [start + report.start - stored_start, end + report.end - stored_end]

    def wrong_direction(text: str, start: int, end: int) -> list[int]:
        return system.stored(text, min(start, len(text)), min(end, len(text)))

    def end_follows_start(text: str, start: int, end: int) -> list[int]:
        first, _ = system.selection(text, start, end)
        return [first, first + end - start]

    known = [
        kit.Misconception(
            "numbers unchanged",
            "Your function returns the stored numbers as they are. It must return the selection "
            "that they came from.",
            "Where in the report do the stored numbers and the selection differ?",
            [unchanged],
        ),
        kit.Misconception(
            "fixed shift",
            "Your function always moves the numbers by the amount that the report needs. Other "
            "texts need other amounts.",
            "Is the error the same on plain text?",
            [fixed_shift],
        ),
        kit.Misconception(
            "wrong direction",
            "Your function counts as the system does, so it makes the same error a second time. "
            "A repair goes the other way, from the system's number to Python's position.",
            "Which of your numbers are the system's, and which are Python's?",
            [wrong_direction],
        ),
        kit.Misconception(
            "end moved with the start",
            "Your start is right, and you move the end by the same amount. The error can change "
            "inside the selection, so repair each number on its own.",
            "What if the character that causes the error is selected?",
            [end_follows_start],
        ),
    ]
    example = _telling_example(system, [each.functions[0] for each in known])
    return [replace(each, example=example) for each in known]


def _telling_example(
    system: System, functions: list[Callable[..., list[int]]]
) -> tuple[str, int, int] | None:
    """An input on which each function is wrong in a way of its own."""
    for piece in (probe.text[:-1] for probe in PROBES[1:]):
        text = f"{piece}b{piece}c and so on, and so on"
        selected = Experiment(text, len(piece), 2 * len(piece) + 2)
        if system.can_be_repaired(selected):
            start, end = system.stored(*selected)
            results = {tuple(function(text, start, end)) for function in functions}
            if len(results - {selected[1:]}) == len(functions):
                return text, start, end
    return None
