"""Lesson 18: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from .reference import REPORTS, Excerpt, email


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


def three_reports() -> kit.Picture:
    rows: list[kit.Row] = []
    for number, (text, start, end) in enumerate(REPORTS, start=1):
        before, marked, after = email(text, start, end, "broken", "broken")
        mark = (len(before), len(before + marked), kit.tone_of(marked == text[start:end]))
        rows += [
            kit.Divider(),
            kit.Text(f"report {number}", text, marks=[(start, end, "mark")]),
            kit.Text("its e-mail", before + marked + after, 0 if before else start, [mark]),
        ]
    return kit.Picture(
        rows[1:],
        "For 'bill', the e-mail marks 'ill '. For 'refund', it marks 'et a r'. For 'Bergen', it "
        "marks the right word, and shows nothing before it.",
    )


def worked_example(text: str = "I pay now, I pay later") -> list[kit.Step]:
    start, end, excerpt = 13, 16, ["I ", "pay", " now"]
    parts = [
        kit.Box(0, start, "left"),
        kit.Box(start, end, "middle"),
        kit.Box(end, len(text), "right"),
    ]
    steps = [
        (
            "Cut the text in three",
            "The left part is `text[:13]`, the middle is `text[13:16]`, and the right part is "
            "`text[16:]`.",
        ),
        (
            "Compare marked",
            "`marked` must equal the middle, and it does. But the other “pay” would pass this "
            "test too, so we go on.",
        ),
        ("Compare before", "The left part must end with `before`, and it does."),
        (
            "Compare after",
            "The right part must start with `after`, and it does not. This e-mail shows the first "
            "“pay”, so the result is `False`.",
        ),
    ]
    top = [*ticket_rows(text, start, end), kit.Boxes("its parts", parts), kit.Divider()]
    return [
        kit.Step(name, said, kit.Picture([*top, *excerpt_rows(text, start, end, excerpt, n)], said))
        for n, (name, said) in enumerate(steps)
    ]


BY_HAND = kit.by_hand("excerpt-by-hand", "Is this excerpt right?", worked_example())
FIGURES = {"excerpt-pieces": three_pieces, "three-reports": three_reports}
