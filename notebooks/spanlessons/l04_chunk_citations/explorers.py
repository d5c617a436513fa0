"""Lesson 04: the explorers."""

from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import WRITE, chunk_rows, reviewed, source_for
from .reference import CHUNKS, CITATION, SOURCE, Chunks, Piece, oracle, slip

SIDES = ("start", "end")
MOST_CHUNKS = 3  # in the explorer
EDGES = [f"{side}{n}" for n in range(MOST_CHUNKS) for side in SIDES]
LONGEST_MADE_UP = 500  # characters of stand-in text for a counterexample

METHODS: dict[str, Any] = {
    "minus_one": slip(1),
    "reviewed": reviewed,
    "the three moves": spanlib.stitch_citation,
}


def as_arguments(count: int, chunk: int, start: int, end: int, **fields: Any) -> tuple[Any, ...]:
    return [[fields[f"start{n}"], fields[f"end{n}"]] for n in range(count)], [chunk, start, end]


def cited_length(**fields: Any) -> int:
    cited = min(max(fields["chunk"], 0), fields["count"] - 1, MOST_CHUNKS - 1)
    return max(int(fields[f"end{max(cited, 0)}"] - fields[f"start{max(cited, 0)}"]), 0)


def show(text: str, method: str, **fields: Any) -> kit.View:
    chunks, citation = as_arguments(**fields)
    story = method == "minus_one" or (text == SOURCE and chunks[1:] == CHUNKS[1:])
    handles = ["start0"] if story else [*EDGES, *SIDES]
    rows = chunk_rows(text, 0, chunks, citation, handles)
    alt = f"Chunks {chunks} of {kit.quoted(text)}, with citation {citation}."
    origin, reach = chunks[0][0], max(last for _, last in chunks)
    try:
        spanlib.stitch_citation(chunks, citation)
        if reach > len(text):
            raise spanlib.SpanError(f"A chunk ends at {reach}, but the source ends at {len(text)}.")
    except spanlib.SpanError as error:
        return kit.View(
            kit.Picture(rows, alt), None, f"The task does not allow this input. {error}"
        )
    stitched, expected = text[origin:reach], oracle(chunks, citation)
    actual = METHODS[method](chunks, citation)
    marks: kit.Marks = [(actual[0], actual[1], kit.tone_of(actual == expected))] if actual else []
    axis, tone = kit.numbers(0, len(stitched), at=origin), kit.tone_of(actual == expected)
    bar = kit.no_span("None", tone)
    if actual:
        bar = kit.Bar(actual[0], actual[1], f"{actual[0]} to {actual[1]}", tone, axis)
    rows += [
        kit.Divider(),
        kit.Text("stitched", stitched, origin, marks),
        kit.Ticks("", {n: axis[n] for n in (0, *(expected or ()), len(stitched))}),
        kit.Bars("result", [bar]),
    ]
    if story:  # Room for a result beyond the text, so that a drag does not rescale the picture.
        rows.append(kit.Text("", "", len(text) + 3))

    def words(piece: Piece) -> str:
        return kit.quoted(stitched[piece[0] : piece[1]]) if piece else "nothing"

    message = f"The app highlights {words(actual)}."
    if actual != expected:
        message += f" It should highlight {words(expected)}."
    elif method == "minus_one" and origin == 1:
        message += " Chunk 0 starts at 1, so subtracting 1 is right."
    if expected is None:
        message += " Nothing is left of this citation."
    return kit.View(kit.Picture(rows, alt), actual == expected, message)


def preset(method: str, chunks: Chunks, citation: list[int]) -> kit.State:
    edges: kit.State = {"count": len(chunks)}
    for n in range(MOST_CHUNKS):
        edges[f"start{n}"], edges[f"end{n}"] = chunks[min(n, len(chunks) - 1)]
    cited = dict(zip(("chunk", *SIDES), citation, strict=True))
    return {"text": SOURCE, "method": method} | cited | edges


def as_fields(chunks: Chunks, citation: list[int]) -> kit.State | None:
    reach = max((end for _, end in chunks), default=0)
    if not 1 <= len(chunks) <= MOST_CHUNKS or chunks[0][0] < 0 or reach > LONGEST_MADE_UP:
        return None
    text = source_for(chunks) or kit.letters(reach + 1)
    return preset("the three moves", chunks, citation) | {"text": text}


def stitched_bar(piece: Piece, start0: int, **_: Any) -> list[kit.Bar]:
    """The stitched text is drawn under the source, from where the first chunk starts."""
    return [kit.Bar(piece[0] + start0, piece[1] + start0, str(list(piece)))] if piece else []


EXPLORER = kit.Explorer(
    id="stitching",
    title="Drag the blue handle until “Pier B” is highlighted",
    controls=[
        kit.Choice("method", "the app uses", list(METHODS)),
        kit.Number("count", "chunks", low=1, high=MOST_CHUNKS),
        kit.Number(
            "chunk", "cited chunk", high=lambda count, **_: min(max(count, 1), MOST_CHUNKS) - 1
        ),
        *(kit.Number(side, f"citation {side}", high=cited_length) for side in SIDES),
        kit.TextBox("text", "source"),
        *(
            kit.Number(f"{side}{n}", f"chunk {n} {side}", high=kit.length_of("text"))
            for n in range(MOST_CHUNKS)
            for side in SIDES
        ),
    ],
    presets={
        "minus_one": preset("minus_one", CHUNKS, CITATION),
        "a correct function": preset("the three moves", CHUNKS, CITATION),
    },
    show=show,
    folded=["method", "count", "chunk", *SIDES, "text", *EDGES],
    yours=[kit.Yours(WRITE, arguments=as_arguments, fields=as_fields, bars=stitched_bar)],
)


def show_the_app(text: str, at: int, start: int, end: int) -> kit.View:
    at, (_, first, last) = min(at, len(text)), CITATION
    chunk, axis = text[at:], kit.numbers(0, len(text))
    rows: list[kit.Row] = [
        kit.Text("chunk", chunk, at),
        kit.Ticks("", kit.numbers(0, len(chunk), at=at), strong=(first, last)),
        kit.Bars("chatbot", [kit.Bar(at + first, at + last, f"{first} to {last}", "mark")]),
        kit.Divider(),
        kit.Text("the app", text, marks=[(start, end, "mark")]),
        kit.Ticks("", axis, strong=(start, end)),
        kit.Bars("", [kit.Bar(start, end, f"{start} to {end}", axis=axis, drag=("start", "end"))]),
    ]
    ok = (start, end) == (at + first, at + last)
    message = f"The app highlights {kit.quoted(text[start:end])}."
    if ok:
        message = f"The same words are {first} to {last} in the chunk, and {start} to {end} here."
    return kit.View(kit.Picture(rows, message), ok, message)


FIRST = kit.compact(
    "two-rulers",
    "Drag the app's highlight to “Pier B”. Which numbers does it need?",
    show_the_app,
    text=SOURCE[5:],
    at=8,
    start=9,
    end=15,
)
