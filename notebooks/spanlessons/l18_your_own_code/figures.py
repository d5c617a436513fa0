"""Lesson 18: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from .reference import CONTEXT, REPORTS, Excerpt, email, oracle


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
        kit.Text("ticket", text, marks=[(start, end, "mark")]),
        kit.Text("e-mail", before + marked + after, 0 if before else start, [mark]),
    ]


def rejected_excerpt() -> kit.Picture:
    text, start, end = REPORTS[1]
    excerpt = email(text, start, end, "broken", "broken")
    return kit.Picture(
        [*ticket_rows(text, start, end), *excerpt_rows(text, start, end, excerpt)],
        f"The program's excerpt, {excerpt}, does not match the ticket.",
    )


# Some of the texts that the lesson's first stress test tries, in its order.
SHRINKING = {
    "none yet": "a\r\nb\r\nc",
    "replace each LF": "a\rab\rac",
    "replace each CR": "aaabaac",
    "replace b and c": "a\raa\raa",
    "remove a part": "\raa",
    "remove the letters": "\r",
}


def shrinking() -> kit.Picture:
    rows: list[list[str | kit.GridCell]] = []
    for change, text in SHRINKING.items():
        span = (0, len(text))
        passes = oracle(text, *span, email(text, *span, "broken", "broken"))
        spelled = " ".join(text).replace("\r", "CR").replace("\n", "LF")
        if passes:
            rows.append([change, kit.GridCell(spelled, "dropped"), "no, so undo the change"])
        else:
            rows.append([change, spelled, "yes"])
    grid = kit.Grid("", ["change", "text", "Is the bug still there?"], rows)
    return kit.Picture([grid], "The text shrinks to one CR. With no CR, the check passes.")


def negative_index() -> kit.Picture:
    text, start, end = REPORTS[2]
    first = start - CONTEXT
    edges = {start: start, first: len(text) + first}
    names = {first: f"starts at {first}", start: f"ends at {start}"}
    rows: list[kit.Row] = [
        kit.Text("ticket", text, marks=[(start, end, "mark")]),
        kit.Ticks("the slice", edges, strong=(first, start), names=names),
    ]
    return kit.Picture(rows, f"Index {first} is near the end of {text!r}, after index {start}.")


def worked_example(text: str = "I pay now, I pay later") -> list[kit.Step]:
    start, end, excerpt = 13, 16, ["I ", "pay", " now"]
    parts = [
        kit.Box(0, start, f"text[:{start}]"),
        kit.Box(start, end, f"[{start}:{end}]"),
        kit.Box(end, len(text), f"text[{end}:]"),
    ]
    steps = [
        (
            "Compare marked",
            "`text[13:16]` must equal `marked`, and it does. But the other “pay” would pass this "
            "test too, so we continue.",
        ),
        ("Compare before", "`text[:13]` must end with `before`, and it does."),
        (
            "Compare after",
            "`text[16:]` must start with `after`, and it does not. This e-mail shows the first "
            "“pay”, so the result is `False`.",
        ),
    ]
    top = [*ticket_rows(text, start, end), kit.Boxes("slices", parts), kit.Divider()]
    return [
        kit.Step(name, said, kit.Picture([*top, *excerpt_rows(text, start, end, excerpt, n)], said))
        for n, (name, said) in enumerate(steps, start=1)
    ]


BY_HAND = kit.by_hand("excerpt-by-hand", "Is this excerpt right?", worked_example())
FIGURES = {
    "excerpt-pieces": three_pieces,
    "rejected-excerpt": rejected_excerpt,
    "shrinking": shrinking,
    "negative-index": negative_index,
}
