"""Lesson 18: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import report_rows, ticket_rows
from .reference import REPORTS, Excerpt, email, oracle

TICKET = "pay the fee"
OPTIONS: list[tuple[Excerpt, str]] = [
    (
        ["y ", "the ", "f"],
        "This marks four characters. As in lesson 00, an offset is a position between two "
        "characters, so 4 to 7 covers three.",
    ),
    (
        ["pay", "the", "fee"],
        "The spaces are missing. The character just before `the` is a space, so `before` must end "
        "with a space.",
    ),
    (
        ["y ", "the", " f"],
        "The strings stand side by side in the ticket, and the middle one is `text[4:7]`. The "
        "context may be short.",
    ),
    (
        ["pa", "the", "ee"],
        "Each string is in the ticket, but there are gaps between them. The context must touch the "
        "marked words.",
    ),
]


def right_excerpt() -> Excerpt:
    return next(excerpt for excerpt, _ in OPTIONS if oracle(TICKET, 4, 7, excerpt))


WHICH_EXCERPT = kit.Question(
    "which-excerpt",
    "You select from 4 to 7 in the ticket `pay the fee`. Which excerpt is right? (␣ is a space.)",
    [
        kit.Option(f"`{[piece.replace(' ', '␣') for piece in excerpt]}`", why, value=excerpt)
        for excerpt, why in OPTIONS
    ],
    right_excerpt,
    kit.Picture(ticket_rows(TICKET, 4, 7), f"The ticket is {TICKET!r}."),
)


def what_would_find_it() -> str:
    """More inputs can help only if the check rejects the excerpt of report 3."""
    text, start, end = REPORTS[2]
    excerpt = email(text, start, end, "broken", "broken")
    return "another check" if oracle(text, start, end, excerpt) else "this ticket"


REPORT_THREE = kit.Question(
    "why-report-three",
    "This e-mail marks the right word, but “Ship to” is missing. Which change makes the stress "
    "test find this bug?",
    [
        kit.Option(
            "Add the Bergen ticket to its texts",
            "The test would try it, and it would pass. `before` is empty, and `lands` accepts "
            "an empty context.",
            value="this ticket",
        ),
        kit.Option(
            "Try a hundred times as many texts",
            "The test has already seen this bug many times, on spans near the start of a text. "
            "Each time, `lands` said that the excerpt was right.",
            value="more texts",
        ),
        kit.Option(
            "Make the check ask for more",
            "`lands` accepts an empty context, so no text can make it find this bug. The check "
            "must also test the length of `before`.",
            value="another check",
        ),
    ],
    what_would_find_it,
    kit.Picture(report_rows(3), "The e-mail marks 'Bergen', and shows nothing before it."),
)

QUESTIONS = [WHICH_EXCERPT, REPORT_THREE]
