"""Lesson 18: the still pictures, and the example that is worked by hand."""

from spanlib.course import kit

from .reference import REPORT, Excerpt, email, oracle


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
        piece = piece if index < shown else ""
        rows.append(kit.Text(name, piece, at, [(0, len(piece), kit.tone_of(ok))]))
    return [rows[1], rows[0], rows[2]]


def three_pieces() -> kit.Picture:
    text, start, end = REPORT[0], 6, 9
    excerpt = [text[:start], text[start:end], text[end:]]
    return kit.Picture(
        [
            *ticket_rows(text, start, end),
            kit.Text("before", excerpt[0]),
            kit.Text("marked", excerpt[1], start, [(0, end - start, "mark")]),
            kit.Text("after", excerpt[2], end),
        ],
        f"For {start} to {end} of {text!r}, the excerpt {excerpt} is correct.",
    )


def shrinking() -> kit.Picture:
    """Each row is a ticket that was tried: the text before the selection, and the selection."""
    tries = [
        ("the ticket", "Can't get a ", "refund"),
        ("delete “efund”", "Can't get a ", "r"),
        ("delete “get a␣”", "Can't ", "r"),
        ("delete “Can't”", " ", "r"),
    ]
    rows: list[kit.Row] = []
    for change, before, selected in tries:
        case = before + selected, len(before), len(before + selected)
        excerpt = email(*case)
        ok = oracle(*case, excerpt)
        result = f"{'correct' if ok else 'wrong'}: the e-mail marks “{excerpt[1]}”"
        rows += [
            kit.Divider(),
            kit.Text(change, case[0], marks=[(case[1], case[2], "mark")]),
            kit.Bars("", [kit.Bar(0, len(REPORT[0]), result, kit.tone_of(ok))]),
        ]
    alt = "The ticket shrinks to “Can't r”, whose e-mail marks “2”. Without “Can't”, it works."
    return kit.Picture(rows[1:], alt)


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
            "`text[13:16]` must equal `marked`, and it does. But the first “pay” has the same "
            "letters, so we must compare the context too.",
        ),
        ("Compare before", "`text[:13]` must end with `before`, and it does."),
        (
            "Compare after",
            "`text[16:]` must start with `after`, and it does not. “now” follows the first “pay”, "
            "so the e-mail marked the wrong “pay”. The result is `False`.",
        ),
    ]
    top = [*ticket_rows(text, start, end), kit.Boxes("slices", parts), kit.Divider()]
    return [
        kit.Step(name, said, kit.Picture([*top, *excerpt_rows(text, start, end, excerpt, n)], said))
        for n, (name, said) in enumerate(steps, start=1)
    ]


BY_HAND = kit.by_hand("excerpt-by-hand", "Does the e-mail mark the second “pay”?", worked_example())
FIGURES = {"excerpt-pieces": three_pieces, "shrinking": shrinking}
