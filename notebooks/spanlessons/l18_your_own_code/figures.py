"""Lesson 18: the still pictures, and the example that is worked by hand."""

import html
from contextlib import suppress

from spanlib.course import kit
from spanlib.testing import for_all_spans

from .reference import REPORTS, Excerpt, email, oracle


def ticket_rows(text: str, start: int, end: int) -> list[kit.Row]:
    return [
        kit.Text("ticket", text, marks=[(start, end, "mark")]),
        kit.Ticks("", kit.numbers(0, len(text)), strong=(start, end)),
    ]


def excerpt_rows(
    text: str, start: int, end: int, excerpt: Excerpt, shown: int = 3
) -> list[kit.Row]:
    """Each piece under the characters that it must equal, in the order of comparing them."""
    before, marked, after = excerpt
    pieces = [
        ("marked", marked, start),
        ("before", before, start - len(before)),
        ("after", after, end),
    ]
    rows: list[kit.Row] = []
    for index, (name, piece, at) in enumerate(pieces):
        ok = at >= 0 and text.startswith(piece, at) and (index > 0 or at + len(piece) == end)
        marks: kit.Marks = [(0, len(piece), kit.tone_of(ok))] if index < shown else []
        rows.append(kit.Text(name, piece, at, marks))
    return [rows[1], rows[0], rows[2]]


def three_pieces() -> kit.Picture:
    text, start, end = REPORTS[1]
    excerpt = email(text, start, end, "repaired", "repaired")
    return kit.Picture(
        [*ticket_rows(text, start, end), *excerpt_rows(text, start, end, excerpt)],
        f"For {start} to {end} of {text!r}, the right excerpt is {excerpt}.",
    )


def report_rows(number: int) -> list[kit.Row]:
    text, start, end = REPORTS[number - 1]
    before, marked, after = email(text, start, end, "broken", "broken")
    mark = (len(before), len(before + marked), kit.tone_of(marked == text[start:end]))
    return [
        kit.Text(f"report {number}", text, marks=[(start, end, "mark")]),
        kit.Text("its e-mail", before + marked + after, 0 if before else start, [mark]),
    ]


def two_reports() -> kit.Picture:
    return kit.Picture(
        [*report_rows(1), kit.Divider(), *report_rows(2)],
        "For 'bill', the e-mail marks 'ill '. For 'refund', it marks 'et a r'.",
    )


def three_stages() -> kit.Picture:
    boxes = [
        kit.Box(0, 1, "selection →"),
        kit.Box(1, 2, "enqueue →", "mark", ["sends it"]),
        kit.Box(2, 3, "archive →", "mark", ["saves it"]),
        kit.Box(3, 4, "render →", "mark", ["makes HTML"]),
        kit.Box(4, 5, "excerpt"),
    ]
    alt = "A selection passes through enqueue, archive and render, and becomes an excerpt."
    return kit.Picture([kit.Boxes("", boxes)], alt)


def shrinking() -> kit.Picture:
    """The failing texts of the lesson's first stress test, in the order that it meets them."""
    failed: list[str] = []

    def holds(text: str, start: int, end: int) -> bool:
        ok = start == end or oracle(text, start, end, email(text, start, end, "broken", "broken"))
        if not ok and text not in failed:
            failed.append(text)
        return ok

    with suppress(AssertionError):
        for_all_spans(holds)
    labels = ["first failure", *["still fails"] * (len(failed) - 2), "smallest"]
    rows = [
        kit.Text(label, text, marks=[(text.index("\r"), text.index("\r") + 1, "bad")])
        for label, text in zip(labels, failed, strict=True)
    ]
    return kit.Picture(rows, f"The failing text shrinks from {failed[0]!r} to {failed[-1]!r}.")


def second_bug() -> kit.Picture:
    text, start, end = REPORTS[1]
    page = html.escape(text)
    rows = [*ticket_rows(text, start, end), kit.Text("as HTML", page, marks=[(start, end, "bad")])]
    return kit.Picture(rows, f"In {page!r}, {start} to {end} is {page[start:end]!r}.")


def worked_example(text: str = "I pay now, I pay later") -> list[kit.Step]:
    start, end, excerpt = 13, 16, ["I ", "pay", " now"]
    parts = [
        kit.Box(0, start, "head"),
        kit.Box(start, end, "middle"),
        kit.Box(end, len(text), "tail"),
    ]
    steps = [
        (
            "Cut the text in three",
            "The head is `text[:13]`, the middle is `text[13:16]`, and the tail is `text[16:]`.",
        ),
        (
            "Compare marked",
            "`marked` must equal the middle, and it does. But the other “pay” would pass this "
            "test too, so we go on.",
        ),
        ("Compare before", "The head must end with `before`, and it does."),
        (
            "Compare after",
            "The tail must start with `after`, and it does not. This e-mail shows the first "
            "“pay”, so the result is `False`.",
        ),
    ]
    top = [*ticket_rows(text, start, end), kit.Boxes("its parts", parts), kit.Divider()]
    return [
        kit.Step(name, said, kit.Picture([*top, *excerpt_rows(text, start, end, excerpt, n)], said))
        for n, (name, said) in enumerate(steps)
    ]


BY_HAND = kit.by_hand("excerpt-by-hand", "Is this excerpt right?", worked_example())
FIGURES = {
    "excerpt-pieces": three_pieces,
    "two-reports": two_reports,
    "three-stages": three_stages,
    "shrinking": shrinking,
    "second-bug": second_bug,
}
