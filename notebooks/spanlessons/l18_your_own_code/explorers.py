"""Lesson 18: the explorers."""

import html
import re
from itertools import product

from spanlib.course import kit

from .exercises import WRITE
from .reference import REPORT, VERSIONS, Excerpt, archive, email, oracle


def show(text: str, start: int, end: int, archiving: str, rendering: str) -> kit.View:
    if start > end:
        return backwards(text, start, end)
    archived = archive(text, archiving)
    copies = {"saved": archived} if archiving == "broken" else {}
    if rendering == "broken":
        copies["escaped"] = html.escape(archived)
    rows = selection(text, start, end)
    for name, copy in copies.items():
        if name == "escaped":
            rows.append(kit.Links(codes(archived)))
        rows.append(
            kit.Text(name, copy, marks=[(start, end, kit.tone_of(copy[:end] == text[:end]))])
        )
    excerpt = email(text, start, end, archiving, rendering)
    ok = oracle(text, start, end, excerpt)
    message = what_is_marked(text, start, end, excerpt)
    if rendering == "broken" and (code := code_that_is_cut(archived, start, end)):
        message += f" A cut breaks {code} into pieces, and the e-mail shows the pieces."
    elif not ok and excerpt[1] == text[start:end]:
        message += " But its context differs from the ticket."
    rows += [kit.Divider(), email_row(excerpt, ok)]
    return kit.View(kit.Picture(rows, message), ok, message)


def codes(text: str) -> list[kit.Link]:
    """A ribbon from each character that is escaped to its code."""
    links, added = [], 0
    for found in re.finditer("[&<>'\"]", text):
        at, length = found.start() + added, len(html.escape(found[0]))
        links.append(kit.Link(found.span(), (at, at + length)))
        added += length - 1
    return links


def code_that_is_cut(text: str, start: int, end: int) -> str | None:
    """The first code in the escaped text that has ``start`` or ``end`` inside it."""
    for code in re.finditer("&.*?;", html.escape(text)):
        if any(code.start() < cut < code.end() for cut in (start, end)):
            return code[0]
    return None


def selection(text: str, start: int, end: int) -> list[kit.Row]:
    return [
        kit.Bars(
            "selected", [kit.Bar(start, end, f"{start} to {end}", "mark", drag=("start", "end"))]
        ),
        kit.Text("ticket", text, marks=[(start, end, "mark")]),
    ]


def email_row(excerpt: Excerpt, ok: bool) -> kit.Row:
    before, marked, _ = excerpt
    mark = (len(before), len(before + marked), kit.tone_of(ok))
    return kit.Text("e-mail", "".join(excerpt), marks=[mark])


def what_is_marked(text: str, start: int, end: int, excerpt: Excerpt) -> str:
    selected, marked = kit.quoted(text[start:end]), kit.quoted(excerpt[1])
    return f"You select {selected}, and the e-mail marks {marked}."


def backwards(text: str, start: int, end: int) -> kit.View:
    message = "A selection cannot end before it starts."
    return kit.View(kit.Picture(selection(text, start, end), message), False, message)


def ticket(text: str, start: int, end: int) -> kit.State:
    return {
        "text": text,
        "start": start,
        "end": end,
        "archiving": "repaired",
        "rendering": "broken",
    }


def as_fields(text: str, start: int, end: int, excerpt: Excerpt) -> kit.State | None:
    """The fields can hold only an excerpt that some version of the system sends."""
    for archiving, rendering in product(VERSIONS, repeat=2):
        if email(text, start, end, archiving, rendering) == list(excerpt):
            span = {"text": text, "start": start, "end": end}
            return span | {"archiving": archiving, "rendering": rendering}
    return None


EXPLORER = kit.Explorer(
    id="stage-by-stage",
    title="Drag the selection onto the “t” of “Can't”. What does the e-mail mark?",
    controls=[
        kit.Choice("archiving", "save", VERSIONS),
        kit.Choice("rendering", "render", VERSIONS),
        kit.Number("start", "start", high=kit.length_of("text")),
        kit.Number("end", "end", high=kit.length_of("text")),
        kit.TextBox("text", "ticket", lines=2),
    ],
    presets={
        "the refund": ticket(*REPORT),
        "no apostrophe": ticket("Cant get a refund", 11, 17),
    },
    folded=["archiving", "rendering", "start", "end", "text"],
    show=show,
    yours=[
        kit.Yours(
            WRITE,
            arguments=lambda text, start, end, archiving, rendering, **_: (
                text,
                start,
                end,
                email(text, start, end, archiving, rendering),
            ),
            fields=as_fields,
        ),
    ],
)


def show_the_email(text: str, start: int, end: int) -> kit.View:
    if start > end:
        return backwards(text, start, end)
    excerpt = email(text, start, end)
    ok, message = excerpt[1] == text[start:end], what_is_marked(text, start, end, excerpt)
    row = email_row(excerpt, ok)
    if code_that_is_cut(text, start, end):  # the whole e-mail would show the cause too early
        row = kit.Text("marked", excerpt[1], start, [(0, len(excerpt[1]), kit.tone_of(ok))])
    rows = [*selection(text, start, end), kit.Divider(), row]
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "sometimes-wrong",
    "Drag the selection. Can you find letters that the e-mail marks correctly?",
    show_the_email,
    text=REPORT[0],
    start=12,
    end=18,
)
