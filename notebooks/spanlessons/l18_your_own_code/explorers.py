"""Lesson 18: the explorers."""

import html
from itertools import product

from spanlib.course import kit

from .exercises import CONTEXT, FURTHER, VERSIONS, WRITE, archive, email, excerpt_rows
from .reference import Excerpt, oracle

# Explorers


def show(text: str, start: int, end: int, archiving: str, rendering: str) -> kit.View:
    if start > end:
        return backwards(text, start, end)
    archived = archive(text, archiving)
    cut = archived if rendering == "repaired" else html.escape(archived)
    stages = {"archive": archived, "render": cut}
    excerpt = email(text, start, end, archiving, rendering)
    ok = oracle(text, start, end, excerpt)
    rows = selection(text, start, end)
    for name, copy in stages.items():
        is_in_place = copy[:end] == text[:end]
        rows.append(kit.Text(f"in {name}", copy, marks=[(start, end, kit.tone_of(is_in_place))]))
    rows += [kit.Divider(), *excerpt_rows(text, start, excerpt, ok)]
    message = f"The e-mail marks {kit.quoted(excerpt[1])}."
    if not ok:
        reach = end + CONTEXT
        culprit = "archive" if archived[:reach] != text[:reach] else "render"
        message += f" Its excerpt does not land: {culprit} is the first stage to change the text."
    facts = [("before the mark", kit.quoted(excerpt[0])), ("after it", kit.quoted(excerpt[2]))]
    return kit.View(kit.Picture(rows, message), ok, message, facts)


def selection(text: str, start: int, end: int) -> list[kit.Row]:
    axis = kit.numbers(0, len(text))
    return [
        kit.Bars("selected", [kit.Bar(start, end, axis=axis, drag=("start", "end"))]),
        kit.Text("ticket", text, marks=[(start, end, "mark")]),
        kit.Ticks("position", axis, strong=(start, end)),
    ]


def backwards(text: str, start: int, end: int) -> kit.View:
    message = "A selection cannot end before it starts."
    return kit.View(kit.Picture(selection(text, start, end), message), False, message)


def ticket(text: str, word: str) -> kit.State:
    start = text.index(word)
    as_shipped = dict.fromkeys(["archiving", "rendering"], "as shipped")
    return {"text": text, "start": start, "end": start + len(word), **as_shipped}


def as_fields(text: str, start: int, end: int, excerpt: Excerpt) -> kit.State | None:
    """The fields can hold only an excerpt that some version of the system sends."""
    for archiving, rendering in product(VERSIONS, repeat=2):
        if email(text, start, end, archiving, rendering) == list(excerpt):
            span = {"text": text, "start": start, "end": end}
            return span | {"archiving": archiving, "rendering": rendering}
    return None


EXPLORER = kit.Explorer(
    id="stage-by-stage",
    title="The same two numbers, on each stage's copy of the text",
    controls=[
        kit.Choice("archiving", "archive", VERSIONS),
        kit.Choice("rendering", "render", VERSIONS),
        kit.Number("start", "start", high=kit.length_of("text")),
        kit.Number("end", "end", high=kit.length_of("text")),
        kit.TextBox("text", "ticket", lines=2),
    ],
    presets={
        "report 1": ticket("Hi,\nthe invoice is wrong", "invoice"),
        "report 2": ticket("We can't find the refund form", "refund"),
        "report 3": ticket("Ship to Bergen, not to Oslo", "Bergen"),
    },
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
        kit.Yours(FURTHER),
    ],
)


def show_the_email(text: str, start: int, end: int) -> kit.View:
    if start > end:
        return backwards(text, start, end)
    excerpt = email(text, start, end, "as shipped", "as shipped")
    ok = excerpt[1] == text[start:end]
    message = (
        f"You select {kit.quoted(text[start:end])}, and the e-mail marks {kit.quoted(excerpt[1])}."
    )
    before = excerpt[0]
    mark = (len(before), len(before + excerpt[1]), kit.tone_of(ok))
    rows = [
        *selection(text, start, end),
        kit.Divider(),
        kit.Text("e-mail", "".join(excerpt), marks=[mark]),
    ]
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "sometimes-wrong",
    "Drag the selection about. Where does the e-mail get it right?",
    show_the_email,
    text="We can't find the refund form",
    start=18,
    end=24,
)
