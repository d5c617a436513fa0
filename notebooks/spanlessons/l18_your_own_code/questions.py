"""Lesson 18: the questions that `course.ask` shows."""

from spanlib.course import kit

from .figures import ticket_rows
from .reference import REPORT, Excerpt, email, oracle

TICKET = "pay the fee"
OPTIONS: list[tuple[Excerpt, str]] = [
    (
        ["y ", "the ", "f"],
        "This marks four characters. As in lesson 00, an offset is a position between two "
        "characters, so 4 to 7 covers three.",
    ),
    (
        ["pay", "the", "fee"],
        "The spaces are missing. The character just before “the” is a space, so `before` must end "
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
    "You select from 4 to 7 in this ticket. Which excerpt is correct?",
    [
        kit.Option(f"`{[piece.replace(' ', '␣') for piece in excerpt]}`", why, value=excerpt)
        for excerpt, why in OPTIONS
    ],
    right_excerpt,
    kit.Picture(ticket_rows(TICKET, 4, 7), f"The ticket is {TICKET!r}."),
)


def must_stay(before: str = "Can't ") -> str:
    """The characters before the selection that cannot be deleted without losing the bug."""
    cases = {
        char: (before.replace(char, "") + "r", len(before) - 1, len(before)) for char in before
    }
    return "".join(char for char, case in cases.items() if oracle(*case, email(*case)))


MUST_STAY = kit.Question(
    "which-must-stay",
    "The ticket is “Can't r”. Which character must you delete to remove the bug?",
    [
        kit.Option("The capital `C`", "`an't [r]` still gives a wrong e-mail.", value="C"),
        kit.Option(
            "The apostrophe",
            "`Cant [r]` gives a correct e-mail. With only the apostrophe before `[r]`, the "
            "e-mail is still wrong.",
            value="'",
        ),
        kit.Option("The space", "`Can't[r]` still gives a wrong e-mail.", value=" "),
    ],
    must_stay,
)

FUTURE_BUGS: list[tuple[str, Excerpt, str]] = [
    (
        "The e-mail marks one character too few",
        ["Can't get a ", "refun", "d"],
        "`marked` is then not the selected text, so `lands` returns `False`.",
    ),
    (
        "The e-mail loses all the context",
        ["", "refund", ""],
        "Every text starts and ends with the empty string, so `lands` returns `True`. More texts "
        "would not help. If customers need the context, the check needs a rule about its length.",
    ),
    (
        "The e-mail swaps `before` and `after`",
        ["", "refund", "Can't get a "],
        "The context then does not match the ticket, so `lands` returns `False`.",
    ),
]

MISSED = kit.Question(
    "which-is-missed",
    "Next month, someone changes the program, and customers complain. The stress test "
    "checks each e-mail with `lands`, and it still passes. Which change could it be?",
    [kit.Option(bug, why, value=excerpt) for bug, excerpt, why in FUTURE_BUGS],
    lambda: next(excerpt for _, excerpt, _ in FUTURE_BUGS if oracle(*REPORT, excerpt)),
)

QUESTIONS = [WHICH_EXCERPT, MUST_STAY, MISSED]
